#!/usr/bin/env bats
# The @import rule: paths, the root, variables, cycles and error locations.

bats_require_minimum_version 1.5.0

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir -p recipe/lib
}

@test "importing a built-in recipe gives its map and its flags" {
    echo '@import "dungeon"; room:goal { --boss: yes }' >recipe/a.css
    [ "$("$WARREN" recipe/a.css --size 50x30 --seed 3)" = "$("$WARREN" dungeon --size 50x30 --seed 3)" ]
}

@test "paths are relative to the importing file, and a library does not supply the root" {
    echo '@import "lib/rooms.css"; crypt { display: level; size: 20x14; body: tomb }' >recipe/a.css
    echo '@import "./text.css"; tomb { display: stamp; from: "tomb.txt"; name: var(--name) }' >recipe/lib/rooms.css
    echo ':root { --name: "Tomb" }' >recipe/lib/text.css
    printf '.....\n..o..\n.....\n' >recipe/lib/tomb.txt
    run -0 "$WARREN" recipe/a.css --name Vault --seed 1 --format md
    [[ $output == *"1. Vault"*"1 pillar"* ]]
    cp recipe/a.css elsewhere.css
    run -0 "$WARREN" elsewhere.css --assets recipe --name Vault --seed 1
}

@test "an error is located in the imported file" {
    echo '@import "lib/bad.css"; a { display: level; size: 9x9 }' >recipe/a.css
    printf '\nroom { shap: round }\n' >recipe/lib/bad.css
    run ! "$WARREN" recipe/a.css
    [[ $output == *"lib/bad.css:2:8: error: unknown property"* ]]
}

@test "a cycle is an error, and a repeated import is not" {
    echo '@import "lib/b.css"; @import "lib/../lib/b.css"; a { display: level; size: 9x9 }' >recipe/a.css
    : >recipe/lib/b.css
    run -0 "$WARREN" recipe/a.css
    echo '@import "../a.css";' >recipe/lib/b.css
    run ! "$WARREN" recipe/a.css
    [[ $output == *"cycle"* ]]
}

@test "an import cannot leave the recipe's directory" {
    echo 'a { display: level; size: 9x9 }' >outside.css
    echo '@import "../outside.css";' >recipe/a.css
    run ! "$WARREN" recipe/a.css
    [[ $output == *"a.css:1:9: error:"*"outside the assets directory"* ]]
}

write_seasons() {
    cat >recipe/a.css <<'CSS'
:root { --season: choice(summer, winter 2); }
a { display: level; size: 9x9; body: room }
@import "lib/summer.css" (--season: summer);
@import "lib/winter.css" (--season: winter);
@import "lib/missing.css" (--season: spring);
CSS
    echo 'room { name: "Summer" }' >recipe/lib/summer.css
    echo 'room { name: "Winter" }' >recipe/lib/winter.css
}

@test "a conditional import is read only for its keyword, and a choice follows the seed" {
    write_seasons
    run -0 "$WARREN" recipe/a.css --season summer --seed 1 --format md
    [[ $output == *Summer* ]]
    seasons=$(for seed in $(seq 12); do
        "$WARREN" recipe/a.css --seed "$seed" --format md | grep -oE 'Summer|Winter'
    done | sort -u | xargs)
    [ "$seasons" = "Summer Winter" ]
    run ! "$WARREN" recipe/a.css --season spring
    [[ $output == *missing.css* ]]
}

@test "a tested variable rejects other keywords, and an error in any variant is found at once" {
    write_seasons
    run ! "$WARREN" recipe/a.css --season wintr
    [[ $output == *"one of summer, winter, spring, not 'wintr'; did you mean 'winter'?"* ]]
    echo 'room { shap: round }' >recipe/lib/winter.css
    run ! "$WARREN" recipe/a.css --help
    [[ $output == *"winter.css:1:8: error: unknown property 'shap'"* ]]
    echo '@import "summer.css" (--size: big);' >recipe/lib/winter.css
    run ! "$WARREN" recipe/a.css
    [[ $output == *"cannot add a condition of its own"* ]]
}

@test "every theme of a dungeon completes one sketch from standard input" {
    printf '%s\n' '###########' '#?????????#' '#?????????#' '#??.....??#' '#??.....??#' '###########' >sketch.txt
    run -0 "$WARREN" dungeon --from - --seed 1 --count 16 -o '{seed}.txt' <sketch.txt
    [ -s 16.txt ]
}
