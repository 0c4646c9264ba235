load ../support/helpers

@test "one run writes several formats, and convert gives the same bytes" {
    "$WARREN" dungeon --seed 9007199254740993 -o a.json -o a.txt -o a.svg -o a.png
    "$WARREN" convert a.json -o b.json -o b.txt -o b.svg -o b.png
    for extension in json txt svg png; do cmp "a.$extension" "b.$extension"; done
    [ "$(jq .seed a.json)" = '"9007199254740993"' ]
    "$WARREN" convert - <a.json | cmp - a.txt
}

@test "with no output named, a PNG is saved and never replaces another" {
    [ "$("$WARREN" partition --seed a/b)" = partition-a_b.png ]
    [ "$("$WARREN" partition --seed a/b --split whirl)" = partition-a_b_2.png ]
    pngcheck partition-a_b.png partition-a_b_2.png
}

@test "an output that does not suit the map stops all of them" {
    assert_rejected 2 "text" partition --seed 1 -o a.svg -o a.txt
    [ -z "$(ls)" ]
}

@test "a batch gives the same files for any number of jobs, and each seed its own map" {
    mkdir one four
    "$WARREN" undercity --seed 098 --count 12 --jobs 1 -o 'one/{seed}.txt' -o 'one/{seed}.svg'
    "$WARREN" undercity --seed 098 --count 12 --jobs 4 -o 'four/{seed}.txt' -o 'four/{seed}.svg'
    diff -r one four
    [ "$(cksum one/*.txt | cut -d' ' -f1 | sort -u | wc -l)" = 12 ]
    "$WARREN" undercity --seed 100 | cmp - one/100.txt
    "$WARREN" undercity --seed 098 --count 12 --jobs 4 --format text |
        cmp - <(for map in one/*.txt; do cat "$map" && echo; done | head -n -1)
}

@test "a full standard output is an error" {
    for arguments in 'maze --seed 1' 'show maze' --help; do
        run bash -c "\"\$WARREN\" $arguments >/dev/full"
        [ "$status" = 1 ]
    done
}

@test "a terminal gets box drawing, colour and a progress bar; a pipe gets none" {
    TERM=xterm NO_COLOR= run_on_terminal "$WARREN dungeon --seed 1" >coloured
    TERM=xterm NO_COLOR=1 run_on_terminal "$WARREN dungeon --seed 1" >plain
    grep -q $'\e\\[' coloured
    grep -q '─' plain
    run ! grep -q $'\e' plain
    run_on_terminal "$WARREN maze --seed 1 --format text" | tr -d '\r' | cmp - <("$WARREN" maze --seed 1)
    run_on_terminal "$WARREN maze --seed 1 --count 5 -o {seed}.txt" | grep '#\] 5/5'
    run -2 run_on_terminal "$WARREN maze --seed 1 --format png"
    [ -z "$("$WARREN" maze --seed 1 --count 5 -o '{seed}.txt' 2>&1)" ]
}

@test "--require reports the seed that it found, or the closest result" {
    "$WARREN" dungeon --seed 1 --require 'rooms>=22,loops>=4' -o found.json 2>log
    "$WARREN" dungeon --seed "$(sed -n 's/^seed: //p' log)" --format stats |
        jq --exit-status '.rooms >= 22 and .loops >= 4'
    assert_rejected 1 "rooms" dungeon --seed 1 --require 'rooms>=900' --tries 5
}

@test "an output past its format's limit is rejected before generation" {
    # Any generation would exceed a budget of 1, and report that instead.
    for case in 'uvtt:4194304 cells' 'png:32000 a side' 'pdf:134217728 cells' 'json:1024 MB' \
        'glb:50000000 vertices'; do
        assert_rejected 1 "${case#*:}" maze --size 16384x16384 --budget 1 -o "a.${case%:*}"
    done
    assert_rejected 1 "32000 a side" town --scale 900 --budget 1
    [ -z "$(ls -A)" ]
}
