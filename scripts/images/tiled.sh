#!/bin/sh
# Generates docs/images/tiled.png: a Tiled export, as Tiled's own rasteriser shows it.
set -eu
temp_dir=$(mktemp -d)
trap 'rm -r "$temp_dir"' EXIT
"${WARREN:-build/warren}" dungeon --size 48x26 --seed 3 -o "$temp_dir/map.tmj"
QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR=$temp_dir \
    tmxrasterizer --hide-layer objects "$temp_dir/map.tmj" "$temp_dir/map.png"
convert "$temp_dir/map.png" -strip PNG8:docs/images/tiled.png
