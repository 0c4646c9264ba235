# Files are written atomically, under the names that the docs give.

load ../support/helpers

run_dungeon() {
    "$WARREN" dungeon --size 24x20 --seed 1 "$@"
}

list_files() {
    find . -mindepth 1 -printf '%P\n' | LC_ALL=C sort | paste -sd ' '
}

@test "the extension chooses the format, in any case" {
    run_dungeon --scale 8 -o a.TXT -o b.dd2vtt -o c.foundry.json -o d.stats.json -o e.json
    run_dungeon --format text | cmp - a.TXT
    [ "$(jq .format b.dd2vtt)" = 0.3 ]
    [ "$(jq -r .background.src c.foundry.json)" = c-foundry.png ]
    [ "$(jq -r .format e.json)" = warren-map ]
    [ "$(list_files)" = "a.TXT b.dd2vtt c-foundry.png c.foundry.json d.stats.json e.json" ]
}

@test "an unknown extension is rejected with a suggestion" {
    run -2 run_dungeon -o map.pgn
    [[ $output == *"did you mean 'png'"* ]]
    [ -z "$(list_files)" ]
}

@test "several levels give several files, and share a tileset" {
    run_dungeon --scale 8 --levels 2 -o a.png -o b.tmj -o 'c{level}x{level}.foundry' -o d.txt
    [ "$(list_files)" = "a-1.png a-2.png b-1.tmj b-2.tmj b-tiles.png c1x1-foundry.png c1x1.foundry c2x2-foundry.png c2x2.foundry d.txt" ]
    run_dungeon --scale 8 --levels 2 --level 2 -o one.png
    cmp one.png a-2.png
}

@test "a stream cannot hold two scenes" {
    run -2 run_dungeon --levels 2 --format uvtt
    [[ $output == *"uvtt holds one level and the map has 2"* ]]
}

@test "a write that fails leaves the old file, and no other" {
    echo old >map.json
    run -1 bash -c "ulimit -f 4; '$WARREN' dungeon --seed 1 -o map.json"
    [[ $output == *"map.json: error: cannot write: File too large"* ]]
    [ "$(cat map.json)" = old ]
    [ "$(list_files)" = map.json ]
}

@test "when one file of a set fails, none appears" {
    mkdir map-2.tmj
    run -1 run_dungeon --levels 2 -o map.tmj
    [[ $output == *"map-2.tmj: error: cannot write: Is a directory"* ]]
    [ "$(list_files)" = map-2.tmj ]
}

@test "a full device and a missing directory are errors" {
    run -1 run_dungeon --format text -o /dev/full
    [[ $output == *"No space left on device"* ]]
    run -1 run_dungeon -o missing/map.svg
    [[ $output == *"missing/map.svg: error: cannot write: No such file or directory"* ]]
}

@test "a signal during the write leaves the old file, and no other" {
    echo old >map.tmx
    for signal in INT TERM HUP; do
        env --default-signal "$WARREN" maze --size 3000x3000 --seed 1 -o map.tmx &
        until compgen -G '.warren-*' >/dev/null; do kill -0 $!; done
        kill -$signal $!
        ended=0
        wait $! || ended=$?
        [ "$(kill -l $ended)" = $signal ]
        [ "$(cat map.tmx)" = old ]
        [ "$(list_files)" = map.tmx ]
    done
}

@test "a symbolic link is followed, even to a file that is not there yet" {
    mkdir real links
    ln -s ../real/map.txt links/first.txt
    ln -s first.txt links/second.txt
    run_dungeon -o links/second.txt
    [ -L links/first.txt ]
    [ -L links/second.txt ]
    run_dungeon --format text | cmp - real/map.txt
    ln -s loop.txt loop.txt
    run -1 run_dungeon -o loop.txt
}

@test "a new file obeys the umask and an old one keeps its mode" {
    umask 027
    install -m 604 /dev/null old.txt
    run_dungeon -o new.txt -o old.txt
    [ "$(stat -c %a new.txt old.txt | paste -sd ' ')" = "640 604" ]
}

@test "standard output is appended to, and a pipe is written in place" {
    run_dungeon -o plain.txt
    echo before >log
    run_dungeon --format text -o /dev/stdout >>log
    { echo before; cat plain.txt; } | cmp - log
    mkfifo pipe.txt
    run_dungeon -o pipe.txt &
    cmp pipe.txt plain.txt
    wait $!
    [ -p pipe.txt ]
}

@test "a saved map converts to the same images and scenes" {
    mkdir made converted
    for extension in png pdf uvtt foundry tmx; do
        run_dungeon -o map.json
        run_dungeon --style classic --scale 8 -o made/map.$extension -o made/map.svg
        "$WARREN" convert - --style classic --scale 8 -o converted/map.$extension \
            -o converted/map.svg <map.json
    done
    diff -r made converted
}

@test "a player's images can be made from the player's saved map alone" {
    mkdir made converted
    for extension in png pdf uvtt; do
        run_dungeon --secret-doors 80% --view player -o made/map.$extension -o map.json
        "$WARREN" convert map.json -o converted/map.$extension
    done
    diff -r made converted
}
