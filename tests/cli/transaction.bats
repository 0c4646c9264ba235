# A run replaces no input, writes no path twice, and saves all of its files or none.

load ../support/helpers

# Prints the name and checksum of every file, hidden ones included.
print_checksums() {
    find . -type f -exec cksum {} + | sort
}

# assert_unchanged STATUS TEXT COMMAND_LINE: the shell command line, in which `warren` is the command,
# exits with STATUS, reports TEXT and changes no file.
assert_unchanged() {
    local before
    before=$(print_checksums)
    run "-$1" bash -c "warren() { \"\$WARREN\" \"\$@\"; }; $3"
    echo "$3: $output"
    [[ $output == *"$2"* ]] && [ "$(print_checksums)" = "$before" ]
}

# Waits until the background job has created a temporary file.
wait_for_temporary_file() {
    until compgen -G '.warren-*' >/dev/null; do kill -0 $!; done
}

@test "an output never replaces an input, by any name or redirection" {
    "$WARREN" dungeon --seed 1 --size 20x12 -o map.json -o sketch.txt
    "$WARREN" show maze >maze.css
    echo '{"a": 1}' >data.json
    ln -s map.json link.json
    ln map.json hard.json
    cp sketch.txt sketch-2.txt
    for command_line in \
        'convert map.json --view player -o link.json' \
        'convert link.json -o hard.json' \
        'convert - --view player -o map.json <map.json' \
        'convert /dev/stdin -o map.json <map.json' \
        'convert /dev/fd/5 -o map.json 5<map.json' \
        'convert map.json >>map.json' \
        'convert map.json --format json -o /dev/fd/5 5>>map.json' \
        'treemap -o data.json <data.json' \
        'treemap --data - -o data.json <data.json' \
        'maze.css --format svg -o maze.css' \
        'dungeon --from sketch.txt -o new.svg -o ./sketch.txt' \
        'dungeon --from - -o sketch.txt <sketch.txt' \
        'dungeon --from sketch-2.txt --seed 1 --count 3 -o sketch-{seed}.txt' \
        'dungeon --from sketch-2.txt --levels 2 -o sketch-{level}.txt'; do
        assert_unchanged 2 "would replace the input" "warren $command_line"
    done
}

@test "an output never replaces an asset of the recipe" {
    mkdir assets
    "$WARREN" maze --seed 1 --size 2x2 -o assets/a-tiles.png
    echo 'a { display: cube; size: 9x9; height: 9; wall: brick; } brick { texture: "a-tiles.png"; }' | tee assets/a.css >b.css
    assert_unchanged 2 "would replace the input" 'warren assets/a.css -o assets/a-tiles.png'
    assert_unchanged 2 "would replace the input" \
        'warren b.css --assets assets --seed tiles -o assets/a-{seed}.png'
}

@test "colliding outputs are found before any map is generated" {
    mkdir real
    ln -s real link
    ln -s a.txt dangling.txt
    for outputs in \
        '-o a.txt -o a.txt' '-o a.txt -o ./a.txt' '-o a.txt -o real/../a.txt' \
        '-o real/a.txt -o link/a.txt' '-o dangling.txt -o a.txt' \
        '-o z.tmx -o z-tiles.png' '-o z-tiles.png -o z.tmj' '-o z.foundry.json -o z-foundry.png' \
        '--levels 2 -o a.png -o a-2.pdf -o a-{level}.png' \
        '--count 11 --levels 11 -o m{seed}{level}.svg' \
        '--count 2 -o {seed}/../1.txt -o {seed}.txt'; do
        mkdir -p 1 2
        # Generating a map would exceed this budget, and exit with 1.
        assert_unchanged 2 "output" "warren dungeon --seed 1 --budget 1 $outputs"
    done
    touch a.txt
    assert_unchanged 2 "same file" 'warren maze --seed 1 -o a.txt -o - >>a.txt'
}

@test "a collision that depends on the generated maps is found too" {
    echo 'a { display: level; size: 20x20; levels: random(11, 12); body: room; }' >a.css
    assert_unchanged 2 "two outputs" 'warren a.css --seed 1 --count 11 -o m{seed}{level}.txt'
    assert_unchanged 2 "same file" 'warren maze --seed 1 --require "loops>=0" -o {seed}.txt -o ./1.txt'
    "$WARREN" a.css --seed 1 -o a.json
    assert_unchanged 2 "two outputs" 'warren convert a.json -o b.svg -o b-{level}.svg'
}

@test "Tiled maps share one tileset, and {level} splits any format" {
    "$WARREN" dungeon --seed 1 --size 20x20 --levels 2 -o z.tmx -o z.tmj -o 'key{level}.md'
    [ "$(ls -A | LC_ALL=C sort | xargs)" = "key1.md key2.md z-1.tmj z-1.tmx z-2.tmj z-2.tmx z-tiles.png" ]
    "$WARREN" dungeon --seed 1 --size 20x20 --levels 2 --level 2 --format md | cmp - key2.md
}

@test "a run that fails replaces none of its files" {
    echo old | tee a.md 1.txt 2.txt >/dev/null
    assert_unchanged 1 "No such file" 'warren dungeon -o a.md -o missing/a.png'
    assert_unchanged 1 "No space left" 'warren dungeon -o a.md -o b.png --format text -o /dev/full'
    assert_unchanged 1 "File too large" 'ulimit -f 40; warren dungeon -o a.md -o b.png'
    assert_unchanged 0 "Broken pipe" 'warren maze --size 900x900 -o 1.txt -o - | head -c 1'
    # Some seeds request more loops than fit, but not the first two.
    echo 'maze { size: 4x4; loops: choice(0 9, 99 1); }' >a.css
    "$WARREN" a.css --seed 1 --count 2 >/dev/null
    for jobs in 1 4; do
        assert_unchanged 1 "batch stopped" "warren a.css --seed 1 --count 99 --jobs $jobs -o {seed}.txt"
    done
}

@test "a rename that fails restores the files that were already replaced" {
    echo old >a.txt
    mkfifo pipe.txt
    "$WARREN" maze --seed 1 -o a.txt -o b.txt -o c.txt -o d.txt -o pipe.txt &
    # The run waits at the pipe, after it has written the files.
    until [ "$(compgen -G '.warren-*' | wc -l)" = 4 ]; do kill -0 $!; done
    mkdir c.txt
    cat pipe.txt >/dev/null
    wait $! || status=$?
    [ "$status" = 1 ]
    [ "$(cat a.txt)" = old ]
    [ "$(ls -A | xargs)" = "a.txt c.txt pipe.txt" ]
}

@test "a signal ends a batch or a blocked run, and leaves only the old files" {
    echo old >1.txt
    mkfifo pipe.txt
    for outputs in '--count 3000 --jobs 3 -o {seed}.txt' '-o 1.txt -o pipe.txt'; do
        "$WARREN" maze --seed 1 --size 900x900 $outputs &
        wait_for_temporary_file
        kill -TERM $!
        status=0
        wait $! || status=$?
        [ "$status" = 143 ]
        [ "$(cat 1.txt)" = old ]
        [ "$(ls -A | xargs)" = "1.txt pipe.txt" ]
    done
}

@test "an ignored signal, as under nohup, stops no run" {
    mkfifo pipe.txt
    (trap '' HUP && exec "$WARREN" maze --seed 1 -o a.txt -o pipe.txt) &
    wait_for_temporary_file
    kill -HUP $!
    cat pipe.txt >piped.txt
    wait $!
    cmp a.txt piped.txt
}

@test "the default images of a batch get distinct names, which are printed" {
    echo a,1 >a.csv
    touch treemap_2.png
    [ "$("$WARREN" treemap --data a.csv --size 'random(90, 200)' --count 2 2>/dev/null | xargs)" = "treemap.png treemap_3.png" ]
    pngcheck -q treemap.png treemap_3.png
}
