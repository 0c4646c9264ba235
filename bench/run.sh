#!/bin/sh
# Usage: run.sh BUILD_DIRECTORY
# Prints the table of docs/speed.md. BENCH_ONLY=TEXT selects the matching rows.
# BENCH_BASELINE=PATH names another build's command, with which convert.mjs compares this one.
set -eu
build_directory=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

echo '| Job | Warren | Peer | Ratio | Target |'
echo '|---|---|---|---|---|'
for program in "$build_directory"/bench/bench-*; do
    "$program"
done
node bench/convert.mjs "$build_directory"
WARREN=$build_directory/warren npm run --silent bench
