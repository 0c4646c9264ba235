#!/bin/sh
# Generates docs/images/style-*.png: one small dungeon in each style.
set -eu
for style in ink classic print plotter; do
    "${WARREN:-build/warren}" dungeon --size 32x22 --secret-doors 60% --seed 2 --style $style \
        --scale 24 -o docs/images/style-$style.png
done
