#!/bin/bash
# Usage: sketches.sh DATA_DIRECTORY
# Completing a real sketch preserves every fixed tile; an unreachable area is rejected.
set -euo pipefail
sketches=$1/sketches

for recipe in dungeon undercity; do
    for seed in $(seq 100); do
        level=$("$WARREN" $recipe --from "$sketches/crypt.txt" --seed "$seed")
        # In a glob pattern, as in a sketch, ? matches any one character.
        # shellcheck disable=SC2053
        [[ $level == $(<"$sketches/crypt.txt") ]]
    done
    error_text=$("$WARREN" $recipe --from "$sketches/sealed.txt" --seed 1 2>&1) && exit 1
    [[ $error_text == *"sealed.txt:4:5: error:"* ]]
    echo "ok $recipe"
done
