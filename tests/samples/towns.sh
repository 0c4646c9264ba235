#!/bin/bash
# Usage: towns.sh DATA_DIRECTORY
# Generates a town in each boundaries/*.geojson, and validates its geometry with GDAL.
set -euo pipefail

temp_dir=$(mktemp -d)
trap 'rm -r "$temp_dir"' EXIT

for boundary in "$1"/boundaries/*.geojson; do
    # A city is too large for a town, so its outline is shrunk to a tenth around its first point.
    jq 'first(.. | arrays | select(.[0] | type == "number")) as [$x, $y] |
        (.. | objects | select(has("coordinates")).coordinates | .. | arrays |
         select(.[0] | type == "number")) |= [$x + (.[0] - $x) / 10, $y + (.[1] - $y) / 10]' \
        "$boundary" >"$temp_dir/outline.geojson"
    "$WARREN" town --boundary "$temp_dir/outline.geojson" --seed 1 -o "$temp_dir/town.geojson" >/dev/null
    jq --slurpfile input "$temp_dir/outline.geojson" '.features += [{type: "Feature", properties: {kind: "input"},
        geometry: first($input | .. | objects | select(has("coordinates")))}]' \
        "$temp_dir/town.geojson" >"$temp_dir/both.geojson"
    ogrinfo -q "$temp_dir/both.geojson" -dialect sqlite -sql "
        select sum(kind != 'input' and not ST_IsValid(geometry)) as invalid,
               sum(kind = 'building') > 1000 as is_built,
               sum(kind = 'building' and not ST_Within(geometry,
                   (select ST_MakeValid(geometry) from both where kind = 'input'))) as outside
        from both" >"$temp_dir/report"
    grep -q 'invalid (Integer) = 0' "$temp_dir/report"
    grep -q 'is_built (Integer) = 1' "$temp_dir/report"
    grep -q 'outside (Integer) = 0' "$temp_dir/report"
    echo "$(basename "$boundary"): filled"
done
