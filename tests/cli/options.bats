# A flag either affects an output of the run, or is an error that names it.

load ../support/helpers

write_flags=('--style print' '--scale 3' '--view player' '--level 2' '--paper letter' --battle-map
    '--battle-rooms 1')

# print_output_checksum FORMAT [FLAG]...: converts map.json, and prints one checksum of all the files.
print_output_checksum() {
    rm -f out/*
    "$WARREN" convert map.json --format "$1" -o out/a "${@:2}" 2>log && cat out/* | cksum
}

# sweep_flags RECIPE [ARGUMENT]...: tries every flag with every format of that map.
sweep_flags() {
    local format flag expected actual format_count=0
    mkdir -p out
    "$WARREN" "$@" --seed 1 -o map.json
    for format in $("$WARREN" --complete convert map.json --format); do
        if ! expected=$(print_output_checksum "$format"); then
            grep "cannot be written as $format" log
            continue
        fi
        format_count=$((format_count + 1))
        for flag in "${write_flags[@]}"; do
            echo "$1 $flag to $format"
            if actual=$(print_output_checksum "$format" $flag); then
                [ "$actual" != "$expected" ]
            else
                grep -- "${flag% *} has no effect on $format output: ." log
            fi
        done
    done
    [ "$format_count" -ge 6 ]
}

@test "each write flag changes the bytes of levels, or is rejected" {
    sweep_flags dungeon --size 24x20 --levels 2 --secret-doors 100% --locks 1
}

@test "each write flag changes the bytes of other kinds of map, or is rejected" {
    echo a,1 >a.csv
    sweep_flags partition --size 90x60
    sweep_flags treemap --data a.csv --size 90x60
    sweep_flags town --size 150x150
    sweep_flags village --size 160x160
}

@test "a write flag is accepted if any output uses it" {
    "$WARREN" dungeon --seed 1 --size 20x20 --scale 9 --battle-map -o a.txt -o a.png -o a.pdf
    assert_rejected 2 "--scale has no effect on any output" dungeon --scale 9 -o b.tmx -o b.pdf
}

@test "the default output is checked like any other" {
    assert_rejected 2 "--style has no effect on text output" dungeon --style print
    assert_rejected 2 "--style has no effect on png output: a scene's" village --style print
    assert_rejected 2 "--view has no effect on png output" town --view player
    assert_rejected 2 "--level has no effect on png output" partition --level 1
    echo 'a { display: choice(maze, level); size: 9x9; }' >a.css
    assert_rejected 2 "--paper has no effect on text output" a.css --paper a4
    [ "$(ls -A)" = a.css ]
}

@test "the number of threads changes no byte" {
    for jobs in 1 3; do
        "$WARREN" maze --seed 1 --size 900x700 --split none --jobs $jobs -o $jobs.json -o $jobs.png
    done
    cmp 1.json 3.json
    cmp 1.png 3.png
    "$WARREN" convert 1.json --jobs 2 -o 2.png
    cmp 1.png 2.png
}

@test "a seed is rejected if no part of the recipe is random" {
    printf 'a,1\nb,2\n' >a.csv
    assert_rejected 2 "--seed has no effect: every seed" treemap --data a.csv --seed 2
    assert_rejected 2 "--count has no effect: every seed" treemap --data a.csv --count 2 -o 'a{seed}.svg'
    local flags=(--data a.csv --size 'random(100, 900), 500' --format svg)
    [ "$("$WARREN" treemap "${flags[@]}" --seed 1)" != "$("$WARREN" treemap "${flags[@]}" --seed 2)" ]
}

@test "a flag that depends on another, or on a recipe file, is rejected without it" {
    assert_rejected 2 "--tries has no effect: it needs --require" dungeon --tries 5
    assert_rejected 2 "--assets has no effect" dungeon --assets .
    echo 'a { display: maze; size: 9x9; }' >a.css
    assert_rejected 2 "--assets has no effect: 'a.css' names no files" a.css --assets .
    assert_rejected 2 "--format has no effect" dungeon --format svg -o a.txt -o a.png
    assert_rejected 2 "takes no arguments" properties --format json
    "$WARREN" dungeon --seed 1 --view player -o player.json
    assert_rejected 2 "--view gm has no effect" convert player.json --view gm
    "$WARREN" convert player.json --view player
}
