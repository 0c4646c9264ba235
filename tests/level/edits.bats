# Edits change exactly what they name, and never break a level.

load ../support/helpers

# Generates base.json: two rooms, x 1 to 5 and 7 to 11, with a door at (6, 2).
create_map() {
    printf '%s\n' '#############' '#<....#.....#' '#.....+.....#' '#.....#....>#' '#############' >rooms.txt
    "$WARREN" dungeon --theme none --from rooms.txt --locks 0 --seed 1 -o base.json
}

# apply_edits JSON: converts base.json with those edits to edited.json.
apply_edits() {
    echo "$1" >edits.json
    "$WARREN" convert base.json --edits edits.json -o edited.json
}

# assert_edit_rejected MESSAGE JSON
assert_edit_rejected() {
    echo "$2" >edits.json
    assert_rejected 1 "$1" convert base.json --edits edits.json -o edited.json
}

@test "a room edit replaces only the name and the note, in a recipe and in a saved map" {
    echo '[{"edit": "room", "level": 2, "room": 3, "name": "<Vault>", "note": ""}]' >edits.json
    "$WARREN" dungeon --seed 4 --levels 2 -o base.json
    "$WARREN" dungeon --seed 4 --levels 2 --edits edits.json -o generated.json
    "$WARREN" convert base.json --edits edits.json -o converted.json
    cmp generated.json converted.json
    [ "$(jq -c '.levels[1].rooms[2] | [.name, .note]' generated.json)" = '["<Vault>",null]' ]
    filter='del(.levels[1].rooms[2].name, .levels[1].rooms[2].note)'
    [ "$(jq "$filter" base.json)" = "$(jq "$filter" generated.json)" ]
}

@test "a locked door gets a key before it, which goes with the lock" {
    create_map
    apply_edits '[{"edit": "door", "at": [6, 2], "kind": "locked"}]'
    jq -e '.levels[0] | .doors[0].lock == 1 and (.rooms[1].roles | index("locked")) and
        ([.features[] | select(.kind == "key" and .lock == 1 and .x < 6)] | length == 1)' edited.json
    mv edited.json base.json
    apply_edits '[{"edit": "door", "at": [6, 2], "kind": "secret"}]'
    jq -e '.levels[0] | .tiles[2] == "#.....s.....#" and all(.features[]; .kind != "key")' edited.json
}

@test "a prop of the library is added, moved, rotated and removed" {
    create_map
    apply_edits '[{"edit": "add-prop", "kind": "bed", "at": [3, 1]},
        {"edit": "add-prop", "kind": "barrel", "at": [1, 3]},
        {"edit": "move-prop", "at": [3, 2], "to": [8, 1], "rotation": 90},
        {"edit": "remove-prop", "at": [1, 3]}]'
    [ "$(jq -c '[.levels[0].props[] | [.kind, .x, .y, .width, .height, .room]]' edited.json)" = \
        '[["bed",8,1,2,1,1]]' ]
    "$WARREN" convert edited.json --format md | grep -i bed
}

@test "every prop of the library can be added" {
    echo 'hall { display: level; size: 9; stairs: no; body: room; } room { size: 100%; }' >hall.css
    "$WARREN" hall.css --seed 1 -o base.json
    "$WARREN" show library/props | sed -n 's/^\([a-z-]*\) {$/\1/p' >kinds.txt
    [ "$(wc -l <kinds.txt)" -ge 60 ]
    apply_edits "$(jq -Rn '[inputs | {edit: "add-prop", kind: ., at: [2, 2]}, {edit: "remove-prop", at: [2, 2]}]' kinds.txt)"
}

@test "an edit that would break the level is an error that names it" {
    create_map
    add='{"edit": "add-prop", "kind": "barrel", "at":'
    assert_edit_rejected '[0].at would put the barrel on a wall' "[$add [6, 1]}]"
    assert_edit_rejected 'on a doorway' "[$add [5, 2]}]"
    assert_edit_rejected 'on stairs' "[$add [1, 1]}]"
    assert_edit_rejected '[1].at would put the barrel on another prop' "[$add [3, 1]}, $add [3, 1]}]"
    assert_edit_rejected '[2].at would make the barrel cut off' "[$add [3, 1]}, $add [3, 2]}, $add [3, 3]}]"
    assert_edit_rejected "got 'barel'" '[{"edit": "add-prop", "kind": "barel", "at": [3, 1]}]'
    assert_edit_rejected 'must be the cell of a door' '[{"edit": "door", "at": [3, 1], "kind": "arch"}]'
    assert_edit_rejected '[0].nmae is not a member' '[{"edit": "room", "room": 1, "nmae": "a"}]'
    assert_edit_rejected "level's 2 rooms; got 3" '[{"edit": "room", "room": 3, "name": "a"}]'
    assert_edit_rejected 'must be an array' '{}'
    assert_rejected 2 'has none' partition --edits edits.json
}

@test "a saved map keeps the style that it was saved with" {
    "$WARREN" dungeon --seed 1 --rooms 4 --style classic -o map.json -o map.svg
    "$WARREN" convert map.json --format svg | cmp - map.svg
}
