load ../support/helpers

@test "help lists every recipe, and a recipe's help its variables" {
    for name in maze dungeon undercity world partition town treemap village; do
        "$WARREN" --help | grep "^  $name  *[A-Z]"
        "$WARREN" "$name" --help | grep -- '^  --size '
    done
    "$WARREN" dungeon --help | grep 'Default: 80x50'
    "$WARREN" help dungeon | cmp - <("$WARREN" dungeon --help)
    "$WARREN" convert --help | grep -- --view
    "$WARREN" --version | grep -E '^warren [0-9.]+$'
}

@test "bad usage exits with 2 and suggests the nearest name" {
    assert_rejected 2 "name a recipe"
    assert_rejected 2 "did you mean 'dungeon'?" dungoen
    assert_rejected 2 "did you mean 'maze'?" show mase
    assert_rejected 2 "did you mean '--size'?" dungeon --sise 9x9
    assert_rejected 2 "did you mean '--loops'?" dungeon --loop 1
    assert_rejected 2 "did you mean 'svg'?" dungeon --format sgv
    assert_rejected 2 "did you mean 'ink'?" dungeon --seed 1 --style inc
    assert_rejected 2 "whole number, not 1.5" village --seed 1 --scale 1.5 -o a.png
    assert_rejected 2 "--size needs a value" dungeon --size
    assert_rejected 2 "takes no value" dungeon --battle-map=1
    assert_rejected 2 "write -o before" dungeon map.png
    assert_rejected 2 "needs quotes" dungeon --title The Well
    assert_rejected 2 "did you mean '--view player'?" dungeon --player
    assert_rejected 2 "did you mean '--split whirl'?" dungeon --whirl
    assert_rejected 2 "did you mean '--seed'?" dungeon -seed 1
    assert_rejected 2 "--help lists them" dungeon --goblins 12
    assert_rejected 2 "end it in .png" dungeon -o map.bmp
    assert_rejected 2 "warren convert map.json" map.json
    assert_rejected 2 "a saved map keeps its seed" convert map.json --seed 1
    assert_rejected 2 "comes before" --seed 1 dungeon
    assert_rejected 2 "--count must be an integer" dungeon --count 0
    assert_rejected 2 "--scale must be a number above 0" dungeon --scale nan
    assert_rejected 2 "gm or player" dungeon --view both
    assert_rejected 2 "{seed}" dungeon --count 2 -o map.txt
    assert_rejected 2 "map.xyz" dungeon -o map.xyz
    [ -z "$(ls)" ]
}

@test "bad input exits with 1 and gives its location" {
    printf 'plan {\n  size: 9x9;\n  min-widht: 6;\n}\n' >plan.css
    assert_rejected 1 "plan.css:3:3: error: unknown property 'min-widht'; did you mean 'min-width'?" plan.css
    assert_rejected 1 "cannot read 'absent.css'" absent.css
    assert_rejected 1 "--size big: " dungeon --size big
    assert_rejected 1 "did you mean 'whirl'?" dungeon --split wirl
    assert_rejected 1 "cannot read 'absent.txt'" dungeon --from absent.txt
    assert_rejected 1 "no/directory.txt" dungeon --seed 1 -o no/directory.txt
}

@test "a shown recipe makes the same map as the built-in one" {
    for name in maze dungeon undercity world partition town village; do
        "$WARREN" show "$name" >mine.css
        cmp <("$WARREN" "$name" --seed 5 --format svg) <("$WARREN" mine.css --seed 5 --format svg)
    done
    cmp <("$WARREN" maze --seed 5) <("$WARREN" <("$WARREN" show maze) --seed 5)
}

@test "a random seed is printed, and reproduces the map" {
    "$WARREN" dungeon >first.txt 2>log
    "$WARREN" dungeon --seed "$(sed -n 's/^seed: //p' log)" 2>log | cmp - first.txt
    [ ! -s log ]
}

@test "a switch can be written in four ways" {
    "$WARREN" maze --seed 1 --solution --format svg >shown.svg
    "$WARREN" maze --seed 1 --solution yes --format svg | cmp - shown.svg
    "$WARREN" maze --seed 1 --solution=on --format svg | cmp - shown.svg
    "$WARREN" maze --seed 1 --solution --no-solution --format svg >hidden.svg
    "$WARREN" maze --seed 1 --format svg | cmp - hidden.svg
    run ! cmp -s shown.svg hidden.svg
}

@test "a level accepts --no-grid-lines and a cell label in metres" {
    for name in dungeon undercity world; do
        "$WARREN" $name --seed 1 --no-grid-lines --cell-label '2 m' -o a.svg -o a.md
        grep -q 'Size: .* m ' a.md
        run ! grep -q 'id="grid"' a.svg
    done
}

@test "each recipe that takes a boundary accepts --coordinates" {
    echo '{"type": "Polygon", "coordinates": [[[0,0], [900,0], [0,900]]]}' >land.json
    echo a,1 >a.csv
    for arguments in partition town village 'treemap --data a.csv'; do
        assert_rejected 1 "not longitude" $arguments --boundary land.json --coordinates degrees --format stats
    done
}

@test "a recipe's variable overrides a flag of the same name" {
    echo ':root { --count: 2 } a { display: bsp-tree; size: 99; iterations-count: var(--count) }' >a.css
    [ "$("$WARREN" a.css --count 3 --seed 1 --format geojson | jq '.features | length')" = 4 ]
}
