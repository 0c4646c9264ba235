#!/bin/sh
# Generates docs/images/village.png, quantized to reduce its size.
set -eu
"${WARREN:-build/warren}" village --seed 14 --format png |
    convert - +dither -colors 120 -strip -quality 90 PNG8:docs/images/village.png
