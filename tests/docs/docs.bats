# Runs the manual's code blocks. See run_page.sh.

@test "the commands and recipes of every page succeed" {
    for page in README.md docs/*.md; do
        tests/docs/run_page.sh "$page" "$BATS_TEST_TMPDIR/$(basename "$page" .md)"
    done
}

@test "the property reference is up to date" {
    "$WARREN" properties | diff - docs/properties.md
}

@test "every example recipe generates a map" {
    for recipe in examples/*.css; do
        "$WARREN" "$recipe" --seed 1 --format svg | xmllint --noout --huge -
    done
}

@test "the target of every relative link exists" {
    for page in README.md docs/*.md; do
        for target in $(grep -oE '\]\([^)#:]+[)#]' "$page" | sed -E 's/^..|.$//g'); do
            [ -e "$(dirname "$page")/$target" ] || { echo "$page: $target" && false; }
        done
    done
}
