#!/bin/sh
# Generates the images of docs/themes.md and docs/props.md, and the dungeon in the README.
set -eu
warren=${WARREN:-build/warren}
temp_dir=$(mktemp -d)
trap 'rm -r "$temp_dir"' EXIT

"$warren" dungeon --theme tomb --seed 10 -o "$temp_dir/dungeon.png"
convert "$temp_dir/dungeon.png" -resize 1200x -strip -quality 80 docs/images/dungeon.jpg

echo '@import "dungeon"; :root { legend: no; hook: none; player-hook: none; }' >"$temp_dir/plain.css"
set --
for theme in tomb temple fortress prison mine cave sewer laboratory; do
    "$warren" "$temp_dir/plain.css" --theme $theme --title $theme --size 38x30 --seed 1 --scale 20 \
        -o "$temp_dir/$theme.png"
    set -- "$@" "$temp_dir/$theme.png"
done
montage "$@" -tile 2x -geometry '480x420+0+0' -background '#f3ebdb' -strip -quality 62 \
    docs/images/themes.jpg

props=$("$warren" show library/props | sed -n 's/^\([a-z-]*\) {$/\1/p' | paste -sd, -)
cat >"$temp_dir/props.css" <<CSS
@import "library/props";
sheet { display: level; walls: thin; stairs: no; size: 48x26; room-numbers: no; body: room; }
room { props: $props; }
room > * { placement: scattered; rotation: 0; spacing: 1; count: 1; props: null; }
CSS
"$warren" "$temp_dir/props.css" --seed 1 --scale 36 -o "$temp_dir/props.png"
convert "$temp_dir/props.png" +dither -colors 64 -strip PNG8:docs/images/props.png
