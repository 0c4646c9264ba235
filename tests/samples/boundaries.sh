#!/bin/sh
# Usage: boundaries.sh DATA_DIRECTORY
# Partitions each boundaries/*.geojson with each splitter. GDAL checks that the regions are valid
# and cover the boundary without gaps or overlaps.
set -eu
temp_dir=$(mktemp -d)
trap 'rm -r "$temp_dir"' EXIT

for file in "$1"/boundaries/*.geojson; do
    cp "$file" "$temp_dir/boundary.geojson"
    for split in bsp-tree slice bent growth whirl grid offgrid voronoi; do
        "$WARREN" partition --boundary "$file" --split $split --regions 200 --seed 1 \
            -o "$temp_dir/map.geojson"
        is_covered=$(ogr2ogr -f CSV /vsistdout/ "$temp_dir/map.geojson" -dialect sqlite -sql "
            select min(ST_IsValid(geometry) and ST_IsPolygonCCW(geometry))
                and abs(sum(ST_Area(geometry)) / ST_Area(outline) - 1) < 1e-9
                and ST_Area(ST_Intersection(ST_Union(geometry), outline)) / ST_Area(outline)
                    > 1 - 1e-9
            from map, (select ST_Union(ST_MakeValid(geometry)) as outline
                       from '$temp_dir/boundary.geojson'.boundary)" |
            tail -n 1 | tr -d '",\r')
        [ "$is_covered" = 1 ] || { echo "$file is not covered by $split" >&2; exit 1; }
    done
done
