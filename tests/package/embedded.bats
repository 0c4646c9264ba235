# The core as a subproject, built with only a C compiler and CMake.
bats_require_minimum_version 1.5.0

# copy_core DIRECTORY: creates DIRECTORY with only the files that the core's build may use.
copy_core() {
    mkdir "$1"
    cp -R CMakeLists.txt cmake include src recipes "$1"
}

# configure_consumer SOURCE_DIRECTORY CMAKE_ARGUMENT...
configure_consumer() {
    cmake -S "$1" -B "$BATS_TEST_TMPDIR" -G Ninja -DWARREN_WERROR=ON \
        -DWARREN_URL="file://$repository" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON "${@:2}"
}

# build_consumer SOURCE_DIRECTORY CMAKE_ARGUMENT...
build_consumer() {
    configure_consumer "$@"
    cmake --build "$BATS_TEST_TMPDIR"
}

setup_file() {
    export repository=$BATS_FILE_TMPDIR/warren
    copy_core "$repository"
    git -C "$repository" init --quiet --initial-branch=main
    git -C "$repository" add .
    git -C "$repository" -c user.name=test -c user.email=test@example.com commit --quiet -m Test
}

@test "a C11 project gets the golden maps through FetchContent, without optimization" {
    build_consumer tests/portable/consumer -DCMAKE_C_FLAGS=-O0
    "$BATS_TEST_TMPDIR/dungeon" | grep ' 1\. '
    "$BATS_TEST_TMPDIR/print-golden" | diff - tests/portable/golden.txt
}

# The parent's options arrive by every route that CMake has. Linking with -ffast-math also enables
# flush-to-zero for the whole process, which check-fast-math confirms.
@test "a parent project's fast-math options do not change the maps" {
    build_consumer tests/portable/consumer -DCMAKE_C_FLAGS='-Ofast -march=native' \
        -DCMAKE_PROJECT_consumer_INCLUDE="$PWD/tests/package/fast_math/options.cmake"
    "$BATS_TEST_TMPDIR/check-fast-math"
    "$BATS_TEST_TMPDIR/print-golden" | diff - tests/portable/golden.txt
}

@test "another build system cannot compile the core with fast-math options" {
    for option in -ffast-math -Ofast -ffinite-math-only -funsafe-math-optimizations; do
        run ! gcc -std=c23 -fsyntax-only $option src/base/ieee754.c
        [[ $output == *"requires IEEE 754 arithmetic"* ]]
    done
}

@test "a C++ project links the core through FetchContent" {
    build_consumer tests/package/cxx_consumer
    "$BATS_TEST_TMPDIR/print-maze" | diff - <("$WARREN" maze --seed 1 --format text)
}

@test "the core cross-compiles for Windows" {
    build_consumer tests/portable/consumer --toolchain "$PWD/cmake/windows.cmake"
    file "$BATS_TEST_TMPDIR/dungeon.exe" | grep PE32
}

@test "an outdated compiler is rejected with its version" {
    CC='gcc -U__GNUC__ -D__GNUC__=15' run ! configure_consumer tests/portable/consumer
    [[ $(tr -s ' \n' ' ' <<<"$output") == *"requires GCC 16 or Clang 22"*" is GNU 15."* ]]
}

@test "editing a built-in recipe recompiles it, also under ccache" {
    copy_core "$BATS_TEST_TMPDIR/source"
    cd "$BATS_TEST_TMPDIR"
    export CCACHE_DIR=$PWD/ccache
    # Without this, ccache disables its direct mode because the headers were only just copied.
    export CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime
    cmake -S source -B build -G Ninja -DWARREN_IO=OFF -DCMAKE_C_COMPILER_LAUNCHER=ccache
    object=$(cd source && find src -name builtin.c -printf 'CMakeFiles/warren.dir/%p.o')
    ninja -C build "$object"
    echo '/* edited recipe */' >>source/recipes/maze.css
    ninja -C build "$object"
    grep 'edited recipe' "build/$object"
}

@test "every file in recipes/ is built in, byte for byte" {
    for recipe in recipes/*.css recipes/*/*.css; do
        name=${recipe#recipes/}
        "$WARREN" show "${name%.css}" | cmp - "$recipe"
    done
}
