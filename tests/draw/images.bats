# Checks SVG, PNG and PDF output with independent tools.

load ../support/helpers

styles="ink classic print plotter"

# get_pixel FILE X Y: prints the colour of one pixel as rrggbb.
get_pixel() {
    convert "$1" -crop "1x1+$2+$3" -depth 8 rgb:- | od -An -tx1 | tr -d ' '
}

# Succeeds if two images of one size differ by a mean error below $3.
assert_similar() {
    difference=$(convert "$1" "$2" -background white -alpha remove -alpha off \
        -metric MAE -compare -format '%[distortion]' info:)
    echo "$1 and $2 differ by $difference"
    awk "BEGIN { exit !($difference < $3) }"
}

# Prints a recipe for one room, with the declarations $1 on the root and $2 on the room.
print_one_room_recipe() {
    echo "hall { display: level; walls: thick; size: 12x9; body: room; stairs: no; $1 }"
    echo "room { $2 }"
}

@test "SVG and PNG show the same image in every style" {
    for style in $styles; do
        "$WARREN" dungeon --theme none --size 30x20 --seed 1 --scale 20 --style "$style" -o a.svg -o a.png
        pngcheck -q a.png
        rsvg-convert a.svg -o b.png
        [ "$(identify -format %wx%h a.png)" = "$(identify -format %wx%h b.png)" ]
        assert_similar a.png b.png 0.006
    done
}

@test "an image of several strips has no seams" {
    "$WARREN" dungeon --size 60x50 --split growth --seed 2 --scale 26 -o a.svg -o a.png
    rsvg-convert a.svg -o b.png
    worst_row=$(convert a.png b.png -compose difference -composite -colorspace gray \
        -scale '1x!' -format '%[fx:maxima]' info:)
    awk "BEGIN { exit !($worst_row < 0.02) }"
}

@test "mazes and partitions are the same in SVG and PNG" {
    for map in "maze --solution --scale 12" "partition --split voronoi --scale 0.5" \
        "maze --size 150x100 --scale 3"; do
        # shellcheck disable=SC2086
        "$WARREN" $map --seed 1 -o a.svg -o a.png
        rsvg-convert a.svg -o b.png
        assert_similar a.png b.png 0.006
    done
}

@test "the style never changes the map" {
    for style in $styles; do
        { "$WARREN" show dungeon && echo ":root { style: $style; }"; } >styled.css
        "$WARREN" styled.css --seed 3 -o "$style.txt" -o "$style.svg"
        "$WARREN" dungeon --seed 3 --style "$style" --format svg | cmp - "$style.svg"
        cmp ink.txt "$style.txt"
    done
    [ "$(cksum ./*.svg | cut -d' ' -f1 | sort -u | wc -l)" = 4 ]
}

@test "a recipe sets the colours, and a saved map keeps them" {
    print_one_room_recipe 'paper-color: #102030; floor-color: gold; ink-color: #ff0000; legend: no;
              room-numbers: no; grid-lines: no; cell-label: "2 m";' '' >hall.css
    "$WARREN" hall.css --seed 1 -o a.png -o a.json -o a.svg
    read -r width height < <(identify -format '%w %h\n' a.png)
    [ "$(get_pixel a.png 1 1)" = 102030 ]
    [ "$(get_pixel a.png $((width / 2)) $((height / 2)))" = ffd700 ]
    [ "$(xmllint --xpath 'string(//*[@id="walls"]/*/@stroke)' a.svg)" = '#ff0000' ]
    [ "$(xmllint --xpath 'count(//*[local-name()="text"] | //*[@id="grid"])' a.svg)" = 0 ]
    "$WARREN" convert a.json --format png | cmp - a.png
}

@test "paper can be transparent" {
    print_one_room_recipe 'paper-color: transparent;' '' >hall.css
    "$WARREN" hall.css --seed 1 -o a.png
    [ "$(convert a.png -format '%[fx:p{1,1}.a] %[fx:p{w/2,h/3}.a]' info:)" = "0 1" ]
}

@test "SVG has a physical size and named layers" {
    "$WARREN" dungeon --seed 1 -o a.svg
    [[ $(xmllint --xpath 'string(/*/@width)' a.svg) == *mm ]]
    for layer in floor grid hatching walls doors features numbers title legend; do
        [ "$(xmllint --xpath "count(//*[@id='$layer'][@*[local-name()='groupmode']='layer'])" a.svg)" = 1 ]
    done
}

@test "haloed text is readable in a renderer that ignores paint-order" {
    print_one_room_recipe 'legend: no; grid-lines: no; ink-color: #ff0000;' '' >hall.css
    "$WARREN" hall.css --seed 1 -o a.svg
    cairosvg a.svg -o cairosvg.png
    rsvg-convert a.svg -o rsvg.png
    # The fraction of red pixels around the room's number.
    for renderer in cairosvg rsvg; do
        convert $renderer.png -gravity center -crop 30%x30%+0+0 +repage \
            -fx 'r - g > 0.5' -format '%[fx:mean]\n' info:
    done | xargs | awk '{ print; exit !($2 > 0.005 && $1 > 0.8 * $2) }'
    "$WARREN" town --size 300x300 --seed 1 -o town.svg
    [ "$(xmllint --xpath 'count(//*[local-name()="text"][@stroke])' town.svg)" -gt 0 ]
    [ "$(xmllint --xpath 'count(//*[local-name()="text"][@stroke][@fill])' town.svg)" = 0 ]
}

@test "--paper centres an SVG on the page, as large as the margins allow" {
    while read -r paper width height map; do
        # shellcheck disable=SC2086
        "$WARREN" $map --seed 1 --style plotter --paper "$paper" --format svg >a.svg
        [ "$(xmllint --xpath 'concat(/*/@width, " ", /*/@height)' a.svg)" = "${width}mm ${height}mm" ]
        # At 50.8 dpi a pixel is half a millimetre. Each margin is at least 6 mm, and the ink spans
        # most of the page along one axis.
        rsvg-convert -b white -d 50.8 -p 50.8 a.svg | convert - -format '%w %h %@' info: | tr 'x+' '  ' |
            awk '{ print; right = $1 - $3 - $5; bottom = $2 - $4 - $6
                   exit !($5 >= 12 && $6 >= 12 && right >= 12 && bottom >= 12 &&
                          ($3 > 0.75 * $1 || $4 > 0.75 * $2) && ($5 - right) ^ 2 < (0.1 * $1) ^ 2) }'
    done <<'END'
a4 297 210 maze --size 60x30
a4 210 297 maze --size 30x60
letter 279.4 215.9 dungeon --size 40x24
letter 215.9 279.4 undercity --size 20x30
a4 297 210 dungeon --size 30x20 --levels 4
a4 210 297 town --size 300x300
a4 297 210 partition --size 4x1
END
}

@test "--scale with --paper keeps its physical size, or is an error if the map does not fit" {
    print_one_room_recipe 'legend: no; room-numbers: no;' '' >hall.css
    "$WARREN" hall.css --seed 1 --style plotter --scale 48 -o free.svg
    "$WARREN" hall.css --seed 1 --style plotter --scale 48 --paper a4 -o page.svg
    for name in free page; do
        rsvg-convert -b white $name.svg | convert - -trim -format '%w\n' info:
    done | xargs | awk '{ print; exit !($1 > 400 && ($1 - $2) ^ 2 <= 9) }'
    run -2 "$WARREN" hall.css --seed 1 --scale 200 --paper a4 -o large.svg
    [[ $output =~ "does not fit a4 paper".*"at most "([0-9.]+) ]]
    "$WARREN" hall.css --seed 1 --scale "${BASH_REMATCH[1]}" --paper a4 -o large.svg
}

@test "a plot contains only strokes" {
    "$WARREN" dungeon --seed 1 --style plotter -o a.svg
    [ "$(xmllint --xpath 'count(/*//*[@fill or @clip-path or @stroke-dasharray])' a.svg)" = 0 ]
    [ "$(xmllint --xpath 'count(/*/*/*[local-name() != "path"])' a.svg)" = 0 ]
}

@test "markup, quotes and other scripts stay text" {
    title="</text><b> & 'Ωμέγα' ]]> Подвал"
    print_one_room_recipe "title: \"$title\";" "name: 'A \"(vault)\" | <i>'; note: 'Crème & <script> Ж';" >hall.css
    "$WARREN" hall.css --seed 1 -o a.svg -o a.pdf -o a.png
    [ "$(xmllint --xpath 'string(//*[@id="title"]/*[local-name()="text"])' a.svg)" = "$title" ]
    qpdf --check a.pdf
    pdfinfo a.pdf | grep -F "$title"
    pdftotext a.pdf a.txt
    grep -F '1. A "(vault)" | <i>' a.txt
    grep -F 'Crème & <script> Ж' a.txt
}

@test "a long word of a note is broken, and stays on the page" {
    print_one_room_recipe '' "note: '$(printf 'x%.0s' {1..9000})';" >hall.css
    "$WARREN" hall.css --seed 1 -o a.pdf
    [ "$(pdftotext a.pdf - | tr -cd x | wc -c)" -ge 9000 ]
}

@test "a PDF has a page for each small level and its key, and the same bytes each time" {
    "$WARREN" dungeon --rooms 9 --levels 2 --seed 1 -o a.pdf -o a.json -o a.md
    qpdf --check a.pdf
    pdfinfo a.pdf | grep -E '^Pages: +2$'
    pdfinfo a.pdf | grep -F '(A4)'
    run ! grep -a Date a.pdf
    pdftotext -f 2 -l 2 a.pdf - | grep -F 'Level 2'
    pdftotext a.pdf a.txt
    jq -r '.levels[].rooms[] | "\(.number). \(.name)"' a.json >headings
    [ -s headings ]
    while read -r heading; do grep -qF "$heading" a.txt; done <headings
    "$WARREN" convert a.json --format pdf | cmp - a.pdf
}

@test "the players' images have no key, numbers or secrets" {
    "$WARREN" dungeon --size 40x30 --secret-doors 100% --seed 1 -o gm.pdf
    "$WARREN" dungeon --size 40x30 --secret-doors 100% --seed 1 --view player -o a.pdf -o a.svg
    pdftotext gm.pdf - | grep 'Secret door'
    pdfinfo a.pdf | grep -E '^Pages: +1$'
    run ! grep -E 'Secret|id="numbers"' a.svg
    [ "$(pdftotext a.pdf - | grep -cE 'Secret|^[0-9]+$')" = 0 ]
}

@test "a battle map has one inch per cell on either paper" {
    print_one_room_recipe 'room-numbers: no; style: print; grid-color: #0000ff;' '' >hall.css
    for paper in a4 letter; do
        "$WARREN" hall.css --seed 1 --battle-map --paper "$paper" -o a.pdf
        qpdf --check a.pdf
        pdfinfo a.pdf | grep -iE "^Page size:.*$paper"
        pdfinfo a.pdf | grep -E '^Pages: +3$'
        pdftotext -f 3 a.pdf - | grep -F 'row 1 of 1, column 2 of 2'
        pdftoppm -r 100 -f 2 -l 2 -singlefile -png a.pdf page
        # The gaps between the vertical grid lines, along one row of pixels.
        gaps=$(convert page.png -crop x1+0+430 +repage -depth 8 rgb:- | od -An -v -tu1 -w3 |
            awk '{ blue = $3 - $1 > 150 } blue && !was { if (last) print NR - last; last = NR }
                 { was = blue }' | uniq -c | xargs)
        [[ $gaps == [45]" 100" ]]
    done
}

@test "a battle map of chosen rooms has an overview and their sheets alone" {
    "$WARREN" dungeon --rooms 9 --seed 1 --battle-rooms 2,4-5 -o a.pdf
    pdftotext -l 1 a.pdf - | grep -F Overview
    [ "$(pdftotext a.pdf - | grep -oE '1, room [0-9]+,' | uniq | tr -cd '0-9\n' | xargs)" = "12 14 15" ]
    assert_rejected 2 "no room 10" dungeon --rooms 9 --seed 1 --battle-rooms 10 -o b.pdf
    assert_rejected 2 "only pdf" dungeon --seed 1 --battle-rooms 1 -o b.png
}

@test "text is set in Gentium, without Pango or cairo unless it needs another font" {
    LD_DEBUG=files "$WARREN" dungeon --rooms 5 --seed 1 --title 'Tomb of Ærøn – Ж' -o a.pdf \
        -o a.png -o a.svg 2>log
    grep -m1 libharfbuzz log
    run ! grep -E 'libpango|libcairo|libfontconfig' log
    grep -F "font-family=\"'Gentium Book Plus'," a.svg
    [ "$(pdffonts a.pdf | tail -n +3 | grep -vc GentiumBookPlus)" = 0 ]
    pdftotext a.pdf - | grep -F 'Tomb of Ærøn – Ж'
}

@test "wrapped text is no wider in the typeface than the core measures it" {
    for text in 'The quick brown fox, jumping (twice); 1234567890!' 'WAVY MUMMIES & @ %' \
        'fjord‘s “æon” — ßœ àéîõü ÆŒŴ' 'Щит жжёт, ΜΩ ψω'; do
        words=$(for _ in {1..5}; do printf '%s ' "$text"; done)
        print_one_room_recipe 'legend: no;' "note: '$(printf "%s" "$words"{,,,,,,,,,,,,,,,})';" >hall.css
        "$WARREN" hall.css --seed 1 -o a.pdf
        # Words that start in the first column end in it.
        pdftotext -bbox a.pdf - | awk -F '"' '
            /<page / { width = $2 > $4 ? 183.5 : 167.1 }
            /<word / && $2 < 33 + width - 10 && $4 > 60 { count++; if ($6 > 33 + width) wide++ }
            END { print count, wide; exit !(count > 20 && !wide) }'
    done
}

@test "other scripts and emoji are drawn in PNG and PDF" {
    title='東京 서울 दिल्ली القاهرة กรุงเทพ 🐉'
    "$WARREN" maze --seed 1 --style print --title "$title"$'\xe2\x80\xa8' -o a.png -o a.pdf -o a.json
    for family in CJK Devanagari Thai; do pdffonts a.pdf | grep "$family"; done
    pdftotext a.pdf - | grep -F '東京 서울 दिल्ली'
    "$WARREN" convert a.json --style print --format pdf | cmp - a.pdf
    # Everything but the dragon is grey.
    pdftoppm -singlefile -png a.pdf page
    pdftocairo -singlefile -png a.pdf cairo-page
    for image in a.png page.png cairo-page.png; do
        [ "$(convert $image -colorspace HCL -format '%[fx:maxima.g > 0.4]' info:)" = 1 ]
    done
}

@test "characters that share a glyph are copied from a PDF as they were written" {
    # Gentium draws the Greek question mark as a semicolon, and ffi as one glyph.
    text=$'a;b a\xcd\xbeb office'
    print_one_room_recipe '' "note: '$text';" >hall.css
    "$WARREN" hall.css --seed 1 -o a.pdf
    qpdf --check a.pdf
    pdftotext a.pdf - | grep -F "$text"
}

@test "a character that no font has is an error that names it and its text" {
    title=$'Crypt \xf4\x8f\xbf\xbd'
    for extension in png pdf; do
        assert_rejected 1 "U+10FFFD" maze --seed 1 --title "$title" -o a.svg -o "a.$extension"
        [[ $stderr == *"\"$title\""* ]]
    done
    print_one_room_recipe '' "note: '$title';" >hall.css
    assert_rejected 1 "U+10FFFD" hall.css --seed 1 -o a.pdf
    [ "$(ls -A)" = hall.css ]
    "$WARREN" maze --seed 1 --title "$title" -o a.svg
}
