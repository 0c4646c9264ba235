load ../support/helpers

@test "du is read from a pipe, and the leaves add up to its total" {
    mkdir -p tree/src
    head -c 50000 /dev/urandom >tree/src/main.c
    head -c 20000 /dev/urandom >"tree/read me, first.txt"
    du -a tree | "$WARREN" treemap -o piped.geojson -o piped.svg
    du -a tree | "$WARREN" treemap --data - -o named.geojson
    cmp piped.geojson named.geojson
    xmllint --noout piped.svg
    [ "$(jq '[.features[].properties.value] | add' piped.geojson)" = "$(du -s tree | cut -f1)" ]
    jq -e '[.features[].properties.full_name] | index("src/main.c") and index("read me, first.txt")' piped.geojson
}

@test "a chart has no seed to report, and is the same each time" {
    run --separate-stderr "$WARREN" treemap <<<a,1
    [ "$output" = treemap.png ]
    [[ $stderr != *seed* ]]
    cmp <(echo a,1 | "$WARREN" treemap --format json) <(echo a,1 | "$WARREN" treemap --format json)
}

@test "one line on standard error gives the columns, the total and the rows left out" {
    printf 'Ort;Menge\nK\366ln;120\nUlm;45\nSumme;165\n' | iconv -f latin1 -t utf-16 >values.csv
    run --separate-stderr "$WARREN" treemap --data values.csv --encoding utf-16 --format geojson
    [ "$stderr" = "data: names from 'Ort'; values from 'Menge'; total 165; left out as totals: 'Summe' (line 4)" ]
    [ "$(jq -c '[.features[].properties.name]' <<<"$output")" = '["Köln","Ulm"]' ]
    assert_rejected 1 "--encoding" treemap --data values.csv -o chart.svg
}

@test "a bad value is reported at its file and line" {
    printf 'name,value\na,1\nb,-2\n' >values.csv
    assert_rejected 1 "values.csv:3: error: the value '-2' of 'b' is negative" treemap --data values.csv -o chart.svg
    printf '{"name": "a\\"}", "children": [\n {"name": "b", "value": 1},\n\n {"name": "c", "value": -2}]}' >tree.json
    assert_rejected 1 "tree.json:4: error: " treemap --data tree.json -o chart.svg
    echo '{"a": 1, "a": 2}' >twice.json
    assert_rejected 1 "duplicate" treemap --data twice.json -o chart.svg
    [ ! -e chart.svg ]
}

@test "a saved treemap gives the same image" {
    printf 'a/x,1\na/y,2\nb,3\n' >values.csv
    "$WARREN" treemap --data values.csv --padding 3 --header 14 -o chart.json -o generated.svg
    "$WARREN" convert chart.json -o loaded.svg
    cmp generated.svg loaded.svg
}

@test "a plotter's chart has only strokes, in its thousands too" {
    printf 'name,value\na,1234567\n' | "$WARREN" treemap --style plotter -o chart.svg
    run ! grep -q '<text' chart.svg
}

@test "a header that no group can have is an error" {
    printf 'a,1\nb,22\n' >flat.csv
    printf 'x/a,1\nx/b,2\ny/c,22\n' >groups.csv
    assert_rejected 2 "the data has no groups" treemap --data flat.csv --header 16
    assert_rejected 2 "no group is a rectangle" treemap --data groups.csv --header 400
}
