#!/bin/sh
# Generates the strip of three maps in the README.
set -eu
warren=${WARREN:-build/warren}
temp_dir=$(mktemp -d)
trap 'rm -r "$temp_dir"' EXIT

"$warren" dungeon --seed 1 --size 52x44 -o "$temp_dir/1.png"
"$warren" undercity --seed 4 --size 36x30 -o "$temp_dir/2.png"
"$warren" town --seed 3 -o "$temp_dir/3.png"
convert "$temp_dir"/[123].png -resize x520 +append -strip -quality 72 docs/images/overview.jpg
