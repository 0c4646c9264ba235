#!/bin/sh
# Usage: run.sh SECONDS [NAME...]
# Runs each named fuzzer (default: all) for SECONDS. A failing input is written to
# build/fuzzing/artifacts/; after fixing the bug, add it to fuzz/inputs/NAME/ as a regression test.
set -eu
cd "$(dirname "$0")/.."
seconds=$1
shift
[ $# -gt 0 ] || set -- recipe properties sketch saved_map boundary table image edits tileset

# The default budget is lowered, so that a timeout indicates work that does not consume the budget.
cmake -S . -B build/fuzzing -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang-22 \
    -DCMAKE_C_FLAGS='-O1 -gline-tables-only -DWR_DEFAULT_BUDGET=3000000' -DCMAKE_BUILD_TYPE=Checked \
    -DWARREN_TESTS=ON -DWARREN_SANITIZE=fuzzer-no-link,address,undefined
cmake --build build/fuzzing --target fuzzers
cd build/fuzzing
mkdir -p artifacts corpus/recipe corpus/saved_map

find ../../recipes ../../examples -name '*.css' -exec cp {} corpus/recipe ';'
find ../../tests/save -name '*.json' -exec cp {} corpus/saved_map ';'
{
    ./warren properties | grep -oE '[a-z][a-z-]+' | sort -u
    grep -rohE '(@[a-z]+|:[a-z][a-z-]+|[a-z]+\()' ../../recipes | sort -u
    (cd ../../recipes && find . -name '*.css' | sed -E 's|^\./(.*)\.css$|\1|')
    grep -ohE '"[a-z_]+"' ../../schema/*.json | tr -d '"' | sort -u
} | sed 's/.*/"&"/' >dictionary

for name; do
    mkdir -p "corpus/$name"
    "fuzz/fuzz-$name" "corpus/$name" "../../fuzz/inputs/$name" -dict=dictionary -max_len=16384 \
        -max_total_time="$seconds" -timeout=25 -artifact_prefix="artifacts/$name-" \
        -print_final_stats=1 -print_funcs=0 -verbosity=0
done
