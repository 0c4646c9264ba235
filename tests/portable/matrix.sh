#!/bin/sh
# Usage: matrix.sh [CONFIGURATION...]
# Builds the core in each configuration (default: all) and compares its maps with golden.txt.
set -eu
cd "$(dirname "$0")/../.."
root=$PWD

# build_consumer CMAKE_ARGUMENT...: builds print-golden in $build_directory.
build_consumer() {
    mkdir -p "$build_directory"
    {
        cmake -S tests/portable/consumer -B "$build_directory" -G Ninja -DWARREN_WERROR=ON \
            -DWARREN_URL="$root" -DFETCHCONTENT_SOURCE_DIR_WARREN="$root" "$@" &&
            cmake --build "$build_directory" --target print-golden
    } >"$build_directory/build.log" 2>&1 || { cat "$build_directory/build.log" >&2 && exit 1; }
}

# cross_compile NAME: builds print-golden with the toolchain file cmake/NAME.cmake.
cross_compile() {
    build_consumer --toolchain "$root/cmake/$1.cmake" -DCMAKE_BUILD_TYPE=Release
}

# Runs the Windows program $1 in a private Wine prefix, without Mono, Gecko or desktop menus.
run_in_wine() {
    WINEPREFIX=$build_directory/wine WINEDEBUG=-all \
        WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe= wine "$1"
}

# Builds and runs print-golden in configuration $1.
print_maps() {
    program=$build_directory/print-golden
    case $1 in
    gcc-O0) build_consumer -DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=Checked && "$program" ;;
    gcc-O3) build_consumer -DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=Release && "$program" ;;
    clang-O0) build_consumer -DCMAKE_C_COMPILER=clang-22 -DCMAKE_BUILD_TYPE=Checked && "$program" ;;
    clang-O3) build_consumer -DCMAKE_C_COMPILER=clang-22 -DCMAKE_BUILD_TYPE=Release && "$program" ;;
    aarch64) cross_compile aarch64 && qemu-aarch64 "$program" ;;
    windows) cross_compile windows && run_in_wine "$program.exe" ;;
    wasm) cross_compile wasm && node --no-warnings tests/portable/run_wasi.mjs "$program" ;;
    *) echo "error: unknown configuration '$1'; expected one of: $CONFIGURATIONS" >&2 && exit 2 ;;
    esac
}

CONFIGURATIONS='gcc-O0 gcc-O3 clang-O0 clang-O3 aarch64 windows wasm'
# shellcheck disable=SC2086
[ $# -gt 0 ] || set -- $CONFIGURATIONS
for configuration; do
    build_directory=$root/build/portability/$configuration
    maps=$(print_maps "$configuration") || { echo "$configuration: exit status $?" >&2 && exit 1; }
    # On Windows, stdout is in text mode and ends each line with CR LF.
    printf '%s\n' "$maps" | diff --strip-trailing-cr - tests/portable/golden.txt
    echo "$configuration: the golden maps match"
done
