# GeoJSON as GDAL sees it.

load ../support/helpers

# The values of a query's one row on map.geojson, separated by commas.
query_map() {
    ogr2ogr -f CSV /vsistdout/ map.geojson -dialect sqlite -sql "select $1" | tail -n 1 | tr -d '"\r'
}

is_valid='min(ST_IsValid(geometry) and ST_IsPolygonCCW(geometry))'

@test "the district of the bsp-tree article has at most 8 lots, none small and none near another" {
    echo 'district { display: bsp-tree; body: house; iterations-count: 4; padding: 10;
        justify: center; width: 500; depth: 500; min-width: 100; min-height: 100; }' >district.css
    "$WARREN" district.css --seed 1 -o map.geojson
    [ "$(query_map "$is_valid, count(*) between 2 and 8, min(kind), max(kind),
        min(min(MbrMaxX(geometry) - MbrMinX(geometry), MbrMaxY(geometry) - MbrMinY(geometry))) >= 100,
        (select min(ST_Distance(a.geometry, b.geometry)) = 20 from map a, map b where a.path < b.path)
        from map")" = 1,1,house,house,1,1 ]
}

@test "regions lie on a boundary in degrees, with its hole and its island" {
    echo '{"type": "MultiPolygon", "coordinates": [
        [[[8.1, 47.1], [8.1, 47.3], [8.3, 47.2], [8.5, 47.3], [8.5, 47.1], [8.1, 47.1]],
         [[8.15, 47.15], [8.25, 47.15], [8.15, 47.2], [8.15, 47.15]]],
        [[[8.6, 47.1], [8.7, 47.1], [8.7, 47.2], [8.6, 47.1]]]]}' >land.geojson
    for split in bent growth voronoi; do
        "$WARREN" partition --boundary land.geojson --split $split --seed 1 -o map.geojson
        [ "$(query_map "$is_valid, abs(sum(ST_Area(map.geometry)) - 0.0625) < 1e-12,
            sum(ST_Area(map.geometry) - ST_Area(ST_Intersection(map.geometry,
                (select geometry from 'land.geojson'.land)))) < 1e-12 from map")" = 1,1,1 ]
    done
}

@test "a level gives its floor, rooms and doors, as many as the text has" {
    "$WARREN" dungeon --split growth --seed 1 -o map.geojson -o map.txt
    floor=$(tr -d '#\n' <map.txt | wc -c)
    doors=$(tr -cd '+s' <map.txt | wc -c)
    [ "$(query_map "min(ST_IsValid(geometry)), sum((kind = 'floor') * ST_Area(geometry)) = $floor,
        sum(kind = 'door') = $doors, sum(kind = 'room') = max(number),
        min(kind <> 'room' or ST_Within(geometry, (select geometry from map where kind = 'floor')))
        from map")" = 1,1,1,1,1 ]
}

@test "a declared crs is written back, also from a saved map" {
    echo '{"type": "Polygon", "crs": {"type": "name", "properties": {"name": "EPSG:2263"}},
        "coordinates": [[[980000, 190000], [983000, 190000], [983000, 192000], [980000, 192000]]]}' >in.geojson
    "$WARREN" partition --boundary in.geojson --seed 1 -o saved.json
    "$WARREN" convert saved.json -o map.geojson
    [ "$(gdalsrsinfo -o epsg map.geojson | tr -d '\n')" = EPSG:2263 ]
    [ "$(query_map 'round(sum(ST_Area(geometry))) from map')" = 6000000 ]
}

@test "a town across the antimeridian is cut there, also from a saved map" {
    echo '{"type": "Polygon", "coordinates": [[[179.996, -16.806], [-179.996, -16.806],
        [-179.996, -16.8], [179.996, -16.8]]]}' >in.geojson
    run -0 "$WARREN" town --boundary in.geojson --seed 1 -o saved.json
    [[ $output == *"in.geojson: read as longitude and latitude, 853 by 664 m"* ]]
    "$WARREN" convert saved.json -o map.geojson
    [ "$(query_map 'min(ST_IsValid(geometry)), min(ST_MinX(geometry)), max(ST_MaxX(geometry)),
        max(ST_Length(geometry)) < 0.1, max(ST_Area(geometry)) < 0.001 from map')" = 1,-180,180,1,1 ]
}
