#!/bin/sh
# Usage: lint.sh BUILD_DIRECTORY JOB_COUNT    checks all C and shell code
#        lint.sh --format                     reformats the C code
set -eu
cd "$(dirname "$0")/.."

# Prints the null-terminated paths of the source files that match the glob $1.
list_sources() {
    find include src io cli js python examples tests fuzz bench scripts -name node_modules -prune -o \
        -name "$1" -print0
}

if [ "$1" = --format ]; then
    list_sources '*.[ch]' | xargs -0 clang-format-22 -i
    exit
fi
build_directory=$1
job_count=$2

list_sources '*.[ch]' | xargs -0 clang-format-22 --dry-run --Werror
list_sources '*.sh' | xargs -0 shellcheck --severity=warning .ci/run

# Checks the files named on stdin with the compilation database in directory $1.
run_clang_tidy() {
    xargs -0 -n 1 -P "$job_count" clang-tidy-22 -p "$1" --quiet
}
list_sources '*.c' | grep -zv -e '^js/' -e '^python/' | run_clang_tidy "$build_directory"
list_sources '*.c' | grep -z '^js/' | run_clang_tidy build-wasm
list_sources '*.c' | grep -z '^python/' | run_clang_tidy build/python/wheel
