# --tileset and --tile-size. tests/python/test_tileset.py checks which tiles are chosen.

load ../support/helpers

# Writes a tileset with the XML elements $2 to the file $1.
write_tileset() {
    printf '<tileset tilewidth="8" tileheight="8">\n%s\n</tileset>\n' "$2" >"$1"
}

list_files() {
    find . -type f | LC_ALL=C sort | xargs
}

@test "a tile size scales the map and its tileset" {
    export QT_QPA_PLATFORM=offscreen
    "$WARREN" dungeon --seed 1 --size 24x20 -o small.tmx
    "$WARREN" dungeon --seed 1 --size 24x20 --tile-size 48 -o large.tmj
    tmxrasterizer --hide-layer objects --no-smoothing --scale 3 small.tmx small.png
    tmxrasterizer --hide-layer objects large.tmj large.png
    compare -metric AE small.png large.png null:
    jq -e '.layers[3].objects[] | select(.type == "stairs-up") | .width == 48 and .x % 48 == 0' large.tmj
    assert_rejected 2 "--tile-size must be an integer from 1 to 512" maze --tile-size 513 -o a.tmj
    assert_rejected 2 "--tile-size has no effect on svg output" maze --tile-size 8 -o a.svg
}

@test "the maps of a batch share one tileset image" {
    mkdir 1 2
    "$WARREN" maze --size 4x4 --seed 1 --count 2 -o 'a-{seed}.tmj' -o '{seed}/b.tmx'
    [ "$(list_files)" = "./1/b.tmx ./2/b.tmx ./a-1.tmj ./a-2.tmj ./a-tiles.png ./tiles.png" ]
    [ "$(jq -r '.tilesets[0].image' a-2.tmj)" = a-tiles.png ]
    grep 'source="../tiles.png"' 2/b.tmx
}

@test "a map refers to the user's tileset by a relative path, and cannot replace it" {
    mkdir -p art maps/deep
    write_tileset 'art/a & b.tsx' '<tile id="0" type="wall"/><tile id="200" class="Floor"/>'
    "$WARREN" maze --size 4x4 --seed 1 --tileset "$PWD/art/a & b.tsx" -o maps/deep/a.tmx
    [ "$(xmllint --xpath 'string(//tileset/@source)' maps/deep/a.tmx)" = '../../art/a & b.tsx' ]
    grep -q ',201,' maps/deep/a.tmx
    [ "$(ls maps/deep)" = a.tmx ]
    assert_rejected 2 "would replace the input" maze --tileset art/*.tsx --format tmx -o art/*.tsx
}

@test "an invalid tileset is an error with its line" {
    assert_tileset_rejected() {
        write_tileset a.tsx "$2"
        assert_rejected 1 "$1" maze --seed 1 --tileset a.tsx --format tmx
    }
    assert_tileset_rejected "a.tsx:3:3: error: cannot parse the tileset as XML" '<tile id="0">'
    assert_tileset_rejected "a.tsx:2: error: 'id' must be an integer" '<tile id="-1"/>'
    assert_tileset_rejected "'probability' must be" '<tile id="1" probability="0,5"/>'
    assert_tileset_rejected "as Tiled 1.5 and later" '<wangset><wangtile wangid="0x1010"/></wangset>'
    assert_tileset_rejected "numbers from 0 to 0" '<wangset><wangtile wangid="1,0,0,0,0,0,0,0"/></wangset>'
    assert_tileset_rejected "no tile for 'floor'" '<tile id="0" type="wall"/>'
    "$WARREN" maze --seed 1 -o map.tmx
    assert_rejected 1 "not a Tiled tileset" maze --tileset map.tmx -o b.tmx
    assert_rejected 1 "cannot read 'absent.tsx'" maze --tileset absent.tsx -o b.tmx
}
