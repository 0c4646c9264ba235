#!/usr/bin/env bats
# The direction of includes. The table under "Layers" in docs/architecture.md is the specification.

# Prints "DIRECTORY INCLUDED_DIRECTORY FILE" for each include between two directories of tree $1.
list_dependencies() {
    (cd "$1" && grep -rE '^ *# *include "' .) | awk -F'"' '
        function get_directory(path) {
            if (path ~ /\.\./) return path
            return match(path, /^(kinds\/)?[a-z_]+\//) ? substr(path, 1, RLENGTH - 1) : "top"
        }
        {
            file = substr($1, 3, index($1, ":") - 3)
            if (get_directory(file) != get_directory($2)) print get_directory(file), get_directory($2), file
        }'
}

# Prints "DIRECTORY ALLOWED_DIRECTORY" for each entry in the last column of the table.
list_documented_dependencies() {
    awk -F'|' '$2 ~ /^ `src\/.*\/` $/ {
        gsub(/[` ]|src\/|\/`/, "", $2)
        gsub(/[` ]/, "", $4)
        count = split($4, allowed, ",")
        for (i = 1; i <= count; i++) print $2, allowed[i]
    }' docs/architecture.md
}

# Prints each include of tree $1 that the table does not allow. The files directly in src/ are the
# top layer, and every kind of map may use the shared layers.
find_violations() {
    list_dependencies "$1" | awk '
        NR == FNR { allowed[$1 " " $2]; next }
        $1 == "top" || ($1 ~ /^kinds/ && $2 ~ /^[a-z]+$/ && $2 != "top") { next }
        !(($1 " " $2) in allowed) { print $3 " includes from " $2 }
    ' <(list_documented_dependencies) -
}

@test "src/ has no include that the architecture forbids" {
    run find_violations src
    echo "$output"
    [ "$status" = 0 ] && [ -z "$output" ]
}

@test "every documented dependency exists" {
    run comm -23 <(list_documented_dependencies | sort) \
        <(list_dependencies src | cut -d' ' -f1,2 | sort -u)
    echo "$output"
    [ -z "$output" ]
}

@test "the documented dependencies have no cycle" {
    [ "$(list_documented_dependencies | wc -l)" -gt 10 ]
    list_documented_dependencies | tsort
}

@test "an include in the wrong direction is detected" {
    cd "$BATS_TEST_TMPDIR"
    mkdir -p base kinds/level
    echo '#include "map/map.h"' >base/a.c
    printf '#include "%s"\n' kinds/world/world.h registry.h ../town/town.h map/map.h >kinds/level/b.c
    cd "$OLDPWD"
    run find_violations "$BATS_TEST_TMPDIR"
    [ "$(sort <<<"$output")" = "base/a.c includes from map
kinds/level/b.c includes from ../town/town.h
kinds/level/b.c includes from kinds/world
kinds/level/b.c includes from top" ]
}

@test "the hosts include no private header of the core" {
    run grep -rE '^ *# *include "[^"]*/' cli io js/glue python/extension examples
    echo "$output"
    [ -z "$output" ]
}
