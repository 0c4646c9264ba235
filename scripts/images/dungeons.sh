#!/bin/sh
# Generates the images of docs/dungeons.md and docs/graphs.md.
set -eu
warren=${WARREN:-build/warren}
temp_dir=$(mktemp -d)
trap 'rm -r "$temp_dir"' EXIT

write_montage() {
    name=$1
    shift
    (cd "$temp_dir" &&
        montage "$@" -tile 2x -geometry '560x410>+0+0' -background '#f3ebdb' montage.png)
    convert "$temp_dir/montage.png" +dither -colors 24 -strip "PNG8:docs/images/$name.png"
}

"$warren" dungeon --size 60x44 --seed 3 -o "$temp_dir/dungeon.png"
"$warren" undercity --seed 4 -o "$temp_dir/undercity.png"
write_montage levels dungeon.png undercity.png
for split in whirl grid growth bent; do
    "$warren" dungeon --size 60x40 --split $split --seed 2 -o "$temp_dir/$split.png"
done
write_montage dungeon-splits whirl.png grid.png growth.png bent.png
sed -n '/^```css temple.css/,/^```$/p' docs/graphs.md | sed '1d;$d' > "$temp_dir/temple.css"
for seed in 1 2; do
    "$warren" "$temp_dir/temple.css" --seed $seed -o "$temp_dir/temple-$seed.png"
done
write_montage graphs temple-1.png temple-2.png
