load ../support/helpers

@test "a saved building converts to the same files" {
    for type in inn tower keep; do
        "$WARREN" building --type $type --seed 2 -o made.json -o made-{level}.svg -o made.md -o made.glb
        "$WARREN" convert made.json -o opened.json -o opened-{level}.svg -o opened.md -o opened.glb
        for name in .json -1.svg -2.svg .md .glb; do
            cmp made$name opened$name
        done
    done
}

@test "a building is written in every level format, style and view" {
    "$WARREN" building --type keep --seed 1 --level 1 -o a.txt -o a.tmx -o a.tmj -o a.geojson -o a.stats
    "$WARREN" building --type shop --seed 1 --level 1 --scale 20 -o a.uvtt -o a.foundry.json -o a.roll20.json
    grep -q '"window"' a.tmx a.geojson
    for style in ink classic print plotter; do
        "$WARREN" building --type tower --seed 1 --style $style --view player -o a-{level}.svg -o a.pdf
        xmllint --noout a-1.svg
        qpdf --check a.pdf
    done
}

@test "the key names each floor, and where its stairs and outer doors lead" {
    run "$WARREN" building --type inn --seed 1 --format md
    [[ $output == *"## Level 1: Ground floor"*"## Level 2: Upper floor"*": Cellar"* ]]
    [[ $output == *"Stairs up in room 1"*"to room 1 on level 2"* ]]
    [[ $output == *"door to the outside"* && $output != *"off the map"* ]]
}

@test "a saved town has the same interiors" {
    "$WARREN" town --seed 5 --population 900 -o town.json
    "$WARREN" town --seed 5 --population 900 --enter 2 -o made.json
    "$WARREN" convert town.json --enter 2 -o opened.json
    cmp made.json opened.json
    "$WARREN" convert made.json -o again.json
    cmp made.json again.json
}

@test "--enter reports what cannot be entered" {
    run "$WARREN" town --seed 5 --population 900 --enter 999 -o a.png
    [[ $status == 2 && $output == *"this town has 1 to"* ]]
    "$WARREN" town --seed 5 --population 900 --view player -o player.json
    run "$WARREN" convert player.json --enter 1 -o a.png
    [[ $status == 2 && $output == *"saved in the player view"* ]]
    run "$WARREN" maze --seed 1 --enter 1
    [[ $status == 2 && $output == *"only a town has buildings to enter"* ]]
}
