# A user's own recipes, through the command.

load ../support/helpers

@test "the published bsp-tree example satisfies its constraints" {
    echo 'district { display: bsp-tree; body: house; iterations-count: 4; padding: 10;
        justify: center; width: 500; depth: 500; min-width: 100; min-height: 100; }' >district.css
    "$WARREN" district.css --seed 1 --count 200 --format geojson | jq --slurp --exit-status '
        def box: .geometry.coordinates[0] | [(map(.[0]) | min, max), (map(.[1]) | min, max)];
        length == 200 and all(.features | (map(.properties.kind) | unique) == ["house"] and
            (map(box) | length >= 2 and length <= 8 and
                all(.[1] - .[0] >= 100 and .[3] - .[2] >= 100) and
                all(.[] as $a | .[] | select(. != $a) |
                    [.[0] - $a[1], $a[0] - .[1], .[2] - $a[3], $a[2] - .[3]]; max >= 20)))'
}

@test "files that a recipe names cannot leave its directory" {
    mkdir inner
    echo '{"type": "Polygon", "coordinates": [[[0,0], [900,0], [0,900], [0,0]]]}' >outer.json
    ln -s ../outer.json inner/link.json
    for path in ../outer.json "$PWD/outer.json" link.json; do
        echo "a { boundary: \"$path\" }" >inner/a.css
        assert_rejected 1 "inner/a.css:1:15: error: '$path' is outside" inner/a.css --format svg
    done
    echo 'a { boundary: "outer.json" }' >inner/a.css
    "$WARREN" inner/a.css --assets . --format geojson | jq --exit-status '.features | length == 1'
}

@test "a plain area is drawn in its own colour, from the saved map too" {
    echo 'a { display: bsp-tree; size: 90; color: #123456; body: b } b:first-child { color: gold }' >a.css
    "$WARREN" a.css --seed 1 -o a.svg -o a.json
    grep -q '#123456' a.svg
    grep -q '#ffd700' a.svg
    "$WARREN" convert a.json --format svg | cmp - a.svg
}

@test "a warning is printed once on standard error, and the maps are still written" {
    printf 'a { size: 9; body: house }\n  huose { color: red }\n' >a.css
    "$WARREN" a.css --seed 1 --count 2 --format stats >stats.jsonl 2>errors.txt
    [ "$(jq --slurp length stats.jsonl)" = 2 ]
    [ "$(grep -c "^a.css:2:3: warning: .*did you mean 'house'" errors.txt)" = 1 ]
}

@test "a flag that has no effect is a usage error that names both flags" {
    assert_rejected 2 "--locks 3: this has no effect with --doors 0" dungeon --doors 0 --locks 3
}
