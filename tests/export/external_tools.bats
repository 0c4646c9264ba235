# Tests the exported files with third-party programs.

load ../support/helpers

export QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR=$BATS_RUN_TMPDIR

# Samples one pixel of each 16-pixel tile of the image $1, and prints "." for floor or "#" for wall.
# Only floor pixels are much more red than blue.
classify_tiles() {
    convert "$1" -alpha off -sample '6.25%' -fx 'r > b + 0.1 ? 0 : 1' -compress none pbm:- |
        tail -n +3 | tr -d ' \n' | tr 10 '.#'
}

@test "Tiled shows floor exactly where the text has it, in JSON and XML" {
    for recipe in dungeon undercity maze; do
        "$WARREN" $recipe --size 30x22 --seed 5 -o a.tmj -o b.tmx -o map.txt
        tmxrasterizer --hide-layer features --hide-layer objects a.tmj ground.png
        [ "$(classify_tiles ground.png)" = "$(tr -d '\n' <map.txt | tr '+s<>' .)" ]
        tmxrasterizer a.tmj a.png
        tmxrasterizer b.tmx b.png
        compare -metric AE a.png b.png null:
    done
}

@test "Tiled has an object on each door and stair, and one for each room" {
    "$WARREN" undercity --seed 5 --secret-doors 30% -o map.tmj -o map.json
    jq -e --slurpfile saved map.json '
        $saved[0].levels[0] as $level | .layers[3].objects as $objects
        | {door: "+", "locked-door": "+", "secret-door": "s", "stairs-up": "<", "stairs-down": ">"} as $letter
        | [$objects[] | select($letter[.type])] as $marks
        | all($marks[]; $level.tiles[.y / 16][.x / 16:.x / 16 + 1] == $letter[.type])
          and ($marks | length) == ($level.tiles | add | gsub("[#.]"; "") | length)
          and [$objects[] | select(.type == "room").name] == [$level.rooms[].name // ""]' map.tmj
}

@test "Tiled objects are areas for Godot's importer, and wall collision shapes are not" {
    "$WARREN" dungeon --seed 2 --locks 2 -o map.tmj -o map.tmx
    jq -e '.layers[3].objects | length > 0 and all(.type as $type | .properties
        | all(.name != "godot_node_type" or .type == "string")
          and (from_entries | .godot_node_type == "area" and .kind == $type))' map.tmj
    jq -e '[.tilesets[0].tiles[].objectgroup.objects[]?] | length == 47 and all(.properties == null)' map.tmj
    area_count=$(xmllint --xpath 'count(//object[.//property[@name="godot_node_type"]/@value="area"])' map.tmx)
    [ "$area_count" = "$(jq '.layers[3].objects | length' map.tmj)" ]
}

@test "the Roll20 files are a Universal VTT document and its image, separated" {
    "$WARREN" dungeon --size 24x16 --seed 5 -o map.roll20.json -o map.uvtt
    jq -r .image map.uvtt | base64 -d | cmp - map-roll20.png
    [ "$(jq -c 'del(.image)' map.uvtt)" = "$(jq -c . map.roll20.json)" ]
    [ "$(identify -format '%w %h' map-roll20.png)" = "$((24 * 70)) $((16 * 70))" ]
}

@test "a room's outline in Tiled encloses its floor" {
    "$WARREN" dungeon --split growth --seed 5 -o map.tmj -o map.json
    jq -e --slurpfile saved map.json '
        def area: . as $p | [range(length) | $p[. - 1].x * $p[.].y - $p[.].x * $p[. - 1].y] | add / 512;
        [[.layers[3].objects[] | select(.type == "room")], $saved[0].levels[0].rooms] | transpose
        | map(select(.[0].polygon) | (.[0].polygon | area) - (.[1].cells | add | gsub("#"; "") | length))
        | length > 0 and min == 0' map.tmj
}

@test "a tabletop's image fits its grid, and is the same in both formats" {
    "$WARREN" dungeon --size 31x17 --seed 5 --scale 50 -o map.uvtt -o map.foundry.json
    jq -r .image map.uvtt | base64 -d >embedded.png
    pngcheck -q embedded.png
    cmp embedded.png map-foundry.png
    [ "$(identify -format '%w %h' embedded.png)" = "1550 850" ]
    [ "$(jq -c '.resolution | [.map_size.x, .map_size.y, .pixels_per_grid]' map.uvtt)" = "[31,17,50]" ]
    [ "$(jq -c '[.width, .height, .grid.size, .padding]' map.foundry.json)" = "[1550,850,50,0]" ]
}

@test "an image file name with special characters is escaped" {
    "$WARREN" dungeon --size 20x20 --seed 5 --scale 8 -o 'a "b" & #é.foundry' -o 'a "b" & #é.tmx'
    [ "$(jq -r '.levels[0].background.src' ./*.foundry)" = 'a%20%22b%22%20%26%20%23%C3%A9-foundry.png' ]
    [ -f "$(xmllint --xpath 'string(//image/@source)' ./*.tmx)" ]
}

@test "names and notes are escaped in every format" {
    name='<b>R&D</b> "q" | *x* _y_ [a](b) `c` \ 墓所 قبر #'
    note='1. <script>alert(1)</script> &amp; ![i](j) ~~k~~'
    cat >odd.css <<'END'
:root { --name: "a"; --note: "b"; }
cellar { display: level; walls: thick; size: 12x12; body: hall; title: var(--name); }
hall { display: room; name: var(--name); note: var(--note); }
END
    "$WARREN" odd.css --seed 1 --scale 8 --name "$name" --note "$note" \
        -o map.md -o map.tmj -o map.tmx -o map.json -o map.foundry
    [ "$(jq -r '.levels[0].rooms[0] | .name + .note' map.json)" = "$name$note" ]
    [ "$(jq -r '.layers[3].objects[0] | .name + .properties[1].value' map.tmj)" = "$name$note" ]
    [ "$(jq -r .name map.foundry)" = "$name" ]
    [ "$(xmllint --xpath 'concat(//object[@type="room"]/@name, //property[@name="note"]/@value)' map.tmx)" = "$name$note" ]
    { echo '<page>'; cmark-gfm --unsafe -e table -e strikethrough map.md; echo '</page>'; } >page.xml
    [ "$(xmllint --xpath 'concat(//h1, //h2, //p)' page.xml)" = "${name}1. $name$note" ]
    [ "$(xmllint --xpath 'count(//h1/* | //h2/* | //p/*)' page.xml)" = 0 ]
}
