#!/bin/sh
# Generates the image of docs/buildings.md.
set -eu
warren=${WARREN:-build/warren}
temp_dir=$(mktemp -d)
trap 'rm -r "$temp_dir"' EXIT

cat >"$temp_dir/plain.css" <<'END'
@import "building";
plot { legend: no; hook: ""; }
END
"$warren" "$temp_dir/plain.css" --type inn --seed 1 --scale 24 -o "$temp_dir/inn-{level}.png"
for type in temple keep tower; do
    "$warren" "$temp_dir/plain.css" --type $type --seed 1 --level 1 --scale 20 -o "$temp_dir/$type.png"
done
cd "$temp_dir"
convert -background '#f3ecdc' -gravity center \( inn-1.png inn-2.png inn-4.png +append \) \
    \( temple.png keep.png tower.png +append \) -append +dither -colors 96 -strip \
    "PNG8:$OLDPWD/docs/images/buildings.png"
