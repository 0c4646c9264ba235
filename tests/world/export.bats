load ../support/helpers

@test "levels exported in parallel concatenate to the window" {
    PARALLEL_HOME=$PWD parallel "$WARREN" world --seed deep --at '{1},{2}' -o 'level-{1}-{2}.txt' \
        ::: 15 16 17 ::: 63 64
    # Adjacent levels share a border, so it is removed from all but the first.
    for y in 63 64; do
        paste -d '' "level-15-$y.txt" <(cut -c 2- "level-16-$y.txt") <(cut -c 2- "level-17-$y.txt") |
            tail -n "+$((y - 62))"
    done >joined.txt
    "$WARREN" world --seed deep --at 15,63 --window 3x2 | cmp - joined.txt
}
