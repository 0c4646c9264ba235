load ../support/helpers

@test "GDAL finds every feature of a town valid" {
    "$WARREN" town --seed 1 --size 600x500 --coast -o town.geojson
    run ogrinfo -q town.geojson -dialect sqlite -sql \
        "select count(distinct kind) as kinds, sum(not ST_IsValid(geometry)) as invalid from town"
    [[ $output == *"kinds (Integer) = 14"* && $output == *"invalid (Integer) = 0"* ]]
}

@test "a saved town gives the same picture and features" {
    "$WARREN" town --seed 2 --size 500x400 --coast -o town.json -o made.svg -o made.geojson \
        -o made.md -o made.glb
    "$WARREN" convert town.json -o opened.svg -o opened.geojson -o opened.md -o opened.glb
    for extension in svg geojson md glb; do
        cmp made.$extension opened.$extension
    done
}

@test "a town draws in every style" {
    for style in ink classic print plotter; do
        "$WARREN" town --seed 3 --size 300x300 --coast --style $style -o town.svg -o town.pdf
        xmllint --noout town.svg
        qpdf --check town.pdf
    done
}

@test "the PDF's key names every point of interest" {
    "$WARREN" town --seed 5 --population 2000 -o town.pdf -o town.geojson
    pdftotext town.pdf town.txt
    jq -r '.features[].properties | select(.kind == "poi") | "\(.number). \(.name)"' town.geojson >headings
    [ "$(wc -l <headings)" -ge 5 ]
    while read -r heading; do
        grep -qF "$heading" town.txt
    done <headings
}
