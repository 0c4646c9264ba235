#!/bin/bash
# Usage: saved.sh DATA_DIRECTORY
# Maps generated from real boundaries, tables and sketches export the same bytes after a round trip.
set -euo pipefail
data=$1
temp_dir=$(mktemp -d)
trap 'rm -r "$temp_dir"' EXIT

check_round_trip() {
    local generated=() converted=()
    mkdir "$temp_dir/generated" "$temp_dir/converted"
    for extension in json stats svg png geojson; do
        generated+=(-o "$temp_dir/generated/map.$extension")
        converted+=(-o "$temp_dir/converted/map.$extension")
    done
    "$WARREN" "$@" --seed 1 "${generated[@]}"
    "$WARREN" convert "$temp_dir/generated/map.json" "${converted[@]}"
    diff -rq "$temp_dir/generated" "$temp_dir/converted"
    rm -r "$temp_dir/generated" "$temp_dir/converted"
    echo "ok $*"
}

for boundary in "$data"/boundaries/*.geojson; do
    for split in bsp-tree slice bent growth whirl grid offgrid voronoi; do
        check_round_trip partition --boundary "$boundary" --split $split
    done
    check_round_trip treemap --boundary "$boundary" --data "$data/treemap/flare.csv"
    check_round_trip town --boundary "$boundary" --size 2000
done
check_round_trip treemap --data "$data/treemap/flare.json"
check_round_trip dungeon --from "$data/sketches/crypt.txt"
check_round_trip undercity --from "$data/sketches/crypt.txt"
