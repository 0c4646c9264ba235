# Lattice mazes and books through the command, read back by other programs.

load ../support/helpers

# print_page FILE NUMBER: prints the text of one page of a PDF on one line.
print_page() {
    pdftotext -layout -f "$2" -l "$2" "$1" - | tr -s ' \n\f' ' '
}

count_pages() {
    qpdf --show-npages "$1"
}

# count_accent_pixels FILE PAGE: counts the reddish pixels of a page.
count_accent_pixels() {
    pdftoppm -r 40 -f "$2" -l "$2" "$1" | convert - -fx 'r > g + 0.2' -format '%[fx:round(mean*w*h)]' info:
}

@test "a book numbers its mazes, and has their solutions at the back" {
    "$WARREN" maze --lattice hex --size 12x12 --seed 7 --count 6 --per-page 4 --title Hives -o book.pdf
    qpdf --check book.pdf
    [ "$(count_pages book.pdf)" = 4 ]
    [[ $(print_page book.pdf 1) = *Hives*"Maze 1 seed 7"*"page 3"*"Maze 4 seed 10"* ]]
    [[ $(print_page book.pdf 2) = *"Maze 5"*"page 4"*"Maze 6"* ]]
    [[ $(print_page book.pdf 4) = *Solutions*"Solution 5 from page 2"*"Solution 6"* ]]
    [ "$(count_accent_pixels book.pdf 3)" -gt $((5 * $(count_accent_pixels book.pdf 1))) ]
}

@test "a book is the same on any number of threads, and never shows a solution early" {
    "$WARREN" maze --seed 1 --count 5 --jobs 1 -o a.pdf
    "$WARREN" maze --seed 1 --count 5 --jobs 3 --solution --format pdf >b.pdf
    cmp a.pdf b.pdf
    [ "$(count_pages a.pdf)" = 6 ]
    "$WARREN" maze --seed 1 --count 5 --no-solution -o c.pdf -o 'c-{seed}.svg'
    [ "$(count_pages c.pdf)" = 3 ] && [ -s c-5.svg ]
}

@test "any batch makes a book, with room keys at the back" {
    "$WARREN" dungeon --size 30x24 --seed 1 --count 2 --levels 2 --per-page 4 -o book.pdf
    [[ $(print_page book.pdf 1) = *"Map 1, level 1"*"page 2"*"Map 2, level 2"* ]]
    [[ $(print_page book.pdf 2) = *"Map 1, level 1"* ]]
    "$WARREN" partition --seed 1 --count 3 -o regions.pdf
    [ "$(count_pages regions.pdf)" = 3 ]
}

@test "a book that cannot be printed is rejected, and leaves no file" {
    assert_rejected 2 "--per-page has no effect" maze --per-page 4 -o a.pdf
    assert_rejected 2 "--per-page has no effect" maze --count 4 --per-page 4 -o 'a-{seed}.pdf'
    assert_rejected 2 "from 1 to 36" maze --count 4 --per-page 0 -o a.pdf
    assert_rejected 1 "at most 1000 maps" maze --count 1001 -o a.pdf
    assert_rejected 1 "fewer to a page" maze --size 200x200 --count 9 --per-page 9 -o a.pdf
    assert_rejected 1 "cells in all" maze --size 200x200 --count 1000 -o a.pdf
    assert_rejected 2 "battle map" maze --count 2 --battle-map -o a.pdf
    [ -z "$(ls -A)" ]
}

@test "convert adds and removes the solution of a saved maze" {
    for lattice in square polar; do
        "$WARREN" maze --lattice $lattice --seed 1 -o plain.json -o plain.svg
        "$WARREN" maze --lattice $lattice --seed 1 --solution -o solved.json -o solved.svg
        "$WARREN" convert plain.json --solution --format svg | cmp - solved.svg
        "$WARREN" convert solved.json --no-solution --format svg | cmp - plain.svg
    done
    "$WARREN" partition --seed 1 -o regions.json
    assert_rejected 2 "only mazes and levels have a solution" convert regions.json --solution -o a.svg
}

@test "--require selects by solution length and difficulty" {
    for lattice in square hex; do
        "$WARREN" maze --lattice $lattice --algorithm wilson --seed 1 --format stats \
            --require 'solution>=100,difficulty>=20' | jq -e '.solution >= 100 and .difficulty >= 20'
    done
}

@test "a format that needs square tiles says so" {
    for format in text tmj tmx uvtt md; do
        assert_rejected 2 "without square tiles" maze --lattice hex --format $format
    done
}

@test "GeoJSON has valid cells, and passages between cells that touch" {
    "$WARREN" maze --lattice polar --size 8x8 --seed 1 -o maze.geojson
    run ogrinfo -q -dialect sqlite maze.geojson -sql "
        SELECT (SELECT COUNT(*) FROM maze WHERE kind = 'cell'
                AND ST_IsValid(geometry) AND ST_IsPolygonCCW(geometry)) AS cells,
               (SELECT COUNT(*) FROM maze p, maze a, maze b
                WHERE p.kind = 'passage' AND a.id = p.\"from\" AND b.id = p.\"to\"
                AND ST_Length(ST_Intersection(a.geometry, b.geometry)) > 0.4) AS passages"
    [[ $output = *"cells (Integer) = 67"*"passages (Integer) = 66"* ]]
}

@test "GeoJSON of a square maze has each wall of the text" {
    "$WARREN" maze --size 9x7 --seed 3 -o maze.geojson -o maze.txt
    length=$(jq '[.features[] | select(.properties.kind == "wall") | .geometry.coordinates |
        .[1][0] - .[0][0] + .[1][1] - .[0][1]] | add' maze.geojson)
    # The edges of cells are the characters whose row and column differ in parity.
    expected=$(awk '{ for (x = 1; x <= length; x++) count += (x + NR) % 2 && substr($0, x, 1) == "#" }
        END { print count }' maze.txt)
    [ "$length" = "$expected" ]
}

@test "the text of a maze in several parts has two ends for each part" {
    echo '{"type": "MultiPolygon", "coordinates": [[[[0, 0], [400, 0], [400, 400], [0, 400]]],
        [[[500, 150], [700, 150], [700, 300], [500, 300]]],
        [[[800, 0], [1200, 0], [1200, 400], [800, 400]]]]}' >parts.geojson
    "$WARREN" maze --boundary parts.geojson --coordinates plain --seed 1 -o maze.txt
    stair_count=$(tr -cd '<>' <maze.txt | wc -c)
    gap_count=$({ sed -n '1p;$p' maze.txt; sed 's/^\(.\).*\(.\)$/\1\2/' maze.txt; } | tr -cd . | wc -c)
    [ "$stair_count" -ge 2 ]
    [ $((stair_count + gap_count)) = 6 ]
}

@test "an image given as a boundary is an error that names --mask" {
    "$WARREN" maze --seed 1 -o image.png
    assert_rejected 1 "--mask" maze --boundary image.png
}
