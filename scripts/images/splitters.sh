#!/bin/sh
# Generates the images of docs/splitters.md from the recipes on that page.
set -eu
warren=${WARREN:-build/warren}
temp_dir=$(mktemp -d)
trap 'rm -r "$temp_dir"' EXIT

awk -v directory="$temp_dir" '
    /^```/ { file = $1 == "```css" ? directory "/" $2 : ""; next }
    file { print >file }' docs/splitters.md
for recipe in "$temp_dir"/*.css; do
    "$warren" "$recipe" --seed 2 --scale 0.9 -o "$temp_dir/image.png"
    convert "$temp_dir/image.png" +dither -colors 96 -strip \
        "PNG8:docs/images/split-$(basename "$recipe" .css).png"
done
