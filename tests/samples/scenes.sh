#!/bin/bash
# Usage: scenes.sh DATA_DIRECTORY
# Renders each Pixelopolis scene in pixelopolis/scenes unmodified. If a scene's geometry is not
# random, its silhouette must match that of the reference image rendered by Pixelopolis.
set -euo pipefail

samples=$1/pixelopolis
temp_dir=$(mktemp -d)
trap 'rm -r "$temp_dir"' EXIT

# The reference images have a black background, and isolated black pixels inside their solids.
close_holes() {
    convert "$@" -morphology Close Square:2 miff:-
}

status=0
for scene in "$samples"/scenes/*; do
    name=$(basename "${scene%.*}")
    expected=$samples/pictures/$name.png
    "$WARREN" "$scene" --assets "$samples" --seed 1 -o "$temp_dir/actual.png" >/dev/null
    [ "$(identify -format %wx%h "$temp_dir/actual.png")" = \
        "$(identify -format %wx%h "$expected")" ]
    if grep -qE 'random|bsp-tree' "$scene"; then
        echo "$name: rendered"
        continue
    fi
    close_holes "$temp_dir/actual.png" -alpha extract >"$temp_dir/actual.miff"
    close_holes "$expected" -fill white +opaque black >"$temp_dir/expected.miff"
    # The number of differing pixels per thousand pixels of the reference silhouette.
    difference_count=$(compare -metric AE "$temp_dir/actual.miff" "$temp_dir/expected.miff" \
        null: 2>&1 || true)
    per_mille=$(convert "$temp_dir/expected.miff" \
        -format "%[fx:round(1000 * $difference_count / (mean * w * h))]" info:)
    echo "$name: $per_mille in 1000 pixels differ"
    [ "$per_mille" -le 30 ] || status=1
done
exit $status
