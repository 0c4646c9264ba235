# Scenes through the command: texture files, scaling, saving and the plan view.

bats_require_minimum_version 1.5.0

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir art
    convert -size 4x4 xc:red -fill blue -draw 'point 1,1' art/dots.png
    write_recipe dots.png
}

write_recipe() {
    printf 'cube { size: 30x20; height: 16; wall: wall; roof: wall; }\nwall { texture: "%s"; }\n' \
        "$1" >art/box.css
}

@test "a texture is found beside the recipe" {
    "$WARREN" art/box.css --seed 1 -o box.png
    [ "$(convert box.png -format '%[fx:p{12,24}.r > 0.5 && p{13,27}.b > 0.5]' info:)" = 1 ]
}

@test "a missing texture is an error with a source location" {
    write_recipe gone.png
    run -1 "$WARREN" art/box.css --seed 1 -o box.png
    [[ "$output" == *"box.css:2:17: error:"*gone.png* ]]
    [ ! -e box.png ]
}

@test "a texture outside the assets directory is an error with a source location" {
    cp art/dots.png outside.png
    write_recipe ../outside.png
    run -1 "$WARREN" art/box.css --seed 1 -o box.png
    [[ "$output" == *"box.css:2:17: error:"* ]]
}

@test "an integer scale uses nearest-neighbour sampling" {
    "$WARREN" art/box.css --seed 1 -o small.png
    "$WARREN" art/box.css --seed 1 --scale 3 -o large.png
    convert small.png -sample 300% expected.png
    compare -metric AE large.png expected.png null:
}

@test "a saved scene converts to the same bytes without its textures" {
    "$WARREN" art/box.css --seed 1 -o box.json -o box.png -o box.glb -o box.svg
    rm -r art
    for extension in json png glb svg; do
        "$WARREN" convert box.json -o "again.$extension"
        cmp "box.$extension" "again.$extension"
    done
}

@test "a corrupt saved scene reports the invalid member" {
    "$WARREN" art/box.css --seed 1 -o box.json
    for damage in 'faces[0].ground = 9' 'faces[0].region = 9' 'faces[0].corners[0][0] = 1e9' \
        'faces[0].patch_count = 1' 'patterns[0].width = 5' 'sprites = [[0, 0, 0, 0, 99]]'; do
        jq ".scene.$damage" box.json >damaged.json
        run -1 "$WARREN" convert damaged.json -o box.png
        [[ "$output" == *"scene.${damage%%[[ ]*}"* ]]
    done
}

@test "the 2D formats show the plan view" {
    "$WARREN" village --size 400x400 --seed 1 -o plan.svg -o plan.geojson
    xmllint --noout plan.svg
    run ! grep -q '<image' plan.svg
    jq -e 'any(.features[]; .properties.kind == "awning")' plan.geojson
}

@test "an oversize scale is an error and writes no file" {
    run -1 "$WARREN" village --seed 1 --scale 1000 -o village.png
    [[ "$output" == *pixels* ]]
    [ ! -e village.png ]
}
