#!/bin/sh
# Usage: demo.sh WARREN OUTPUT_DIRECTORY
# Generates a map of each kind.
set -eu
warren=$1
output_directory=$2
mkdir -p "$output_directory"

"$warren" dungeon --seed demo -o "$output_directory/dungeon.png" -o "$output_directory/dungeon.pdf"
"$warren" dungeon --seed demo --split growth -o "$output_directory/caves.png"
"$warren" undercity --seed demo -o "$output_directory/undercity.png" \
    -o "$output_directory/undercity-key.md"
"$warren" maze --seed demo --solution -o "$output_directory/maze.png"
"$warren" town --seed demo -o "$output_directory/town.png"
"$warren" village --seed demo -o "$output_directory/village.png"
du -ab src | "$warren" treemap -o "$output_directory/treemap.svg"

echo "Generated:"
ls -1 "$output_directory"/*
