#!/bin/sh
# Generates the images of docs/towns.md and docs/treemaps.md.
set -eu
warren=${WARREN:-build/warren}
temp_dir=$(mktemp -d)
trap 'rm -r "$temp_dir"' EXIT

"$warren" town --seed 4 --size 900x760 --coast -o "$temp_dir/town.png"
convert "$temp_dir/town.png" -resize 860x -quality 72 -strip docs/images/town.jpg
"$warren" town --seed 6 --population 60 -o "$temp_dir/1.png"
"$warren" town --seed 10 --population 400 -o "$temp_dir/2.png"
"$warren" town --seed 3 --population 2000 -o "$temp_dir/3.png"
convert "$temp_dir"/[123].png -resize x360 +append -quality 72 -strip docs/images/settlements.jpg
"$warren" treemap --data examples/pantry.csv --size 1200x560 --padding 3 --header 16 \
    --scale 0.7 -o "$temp_dir/treemap.png"
convert "$temp_dir/treemap.png" +dither -colors 64 -strip PNG8:docs/images/treemap.png
