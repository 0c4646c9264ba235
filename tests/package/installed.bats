# The installed files, used from outside the checkout.

setup_file() {
    export build_directory prefix
    build_directory=$(dirname "$WARREN")
    prefix=$BATS_FILE_TMPDIR/prefix
    cmake --install "$build_directory" --prefix "$prefix" >/dev/null
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
}

@test "a C11 CMake project finds the package and generates a dungeon" {
    cmake -S tests/portable/consumer -B "$BATS_TEST_TMPDIR" -G Ninja \
        -DCMAKE_PREFIX_PATH="$prefix" -DWARREN_REQUIRED_VERSION="$(pkg-config --modversion warren)"
    cmake --build "$BATS_TEST_TMPDIR"
    cd "$BATS_TEST_TMPDIR"
    diff <(./dungeon 7 | head -24) <("$prefix/bin/warren" dungeon --seed 7 --size 60x24 --loops 2)
    ./save-with-io static.png
    ./save-with-io-shared shared.png
    pngcheck static.png
    cmp static.png shared.png
}

@test "pkg-config builds the example against the shared and the static library" {
    cc -std=c11 examples/dungeon.c $(pkg-config --cflags --libs warren) \
        -o "$BATS_TEST_TMPDIR/shared"
    cc -static examples/dungeon.c $(pkg-config --static --cflags --libs warren) \
        -o "$BATS_TEST_TMPDIR/static"
    cc tests/portable/consumer/save_image.c $(pkg-config --cflags --libs warren-io) -o /dev/null
    LD_LIBRARY_PATH=$prefix/lib "$BATS_TEST_TMPDIR/shared" | grep ' 1\. '
    "$BATS_TEST_TMPDIR/static" | grep ' 1\. '
}

@test "the libraries export what the headers declare, and nothing else" {
    declared=$(cat "$prefix"/include/warren/*.h | cc -E -P -I"$prefix/include" - |
        grep -vE '^(static inline|typedef)' | grep -oE '\bwarren_[a-z_]+\(' | tr -d '(' | sort -u)
    list_symbols() { nm --defined-only "$@" | awk 'NF == 3 { print $3 }' | sort -u; }
    diff <(echo "$declared") <(list_symbols --extern-only "$prefix"/lib/libwarren{,-io}.a)
    diff <(echo "$declared") <(list_symbols --dynamic "$prefix"/lib/libwarren{,-io}.so)
}

@test "the core has no writable globals, and imports only pure functions from libc" {
    size -A "$prefix/lib/libwarren.a" | awk '$1 ~ /^\.t?(data|bss)$/ && $2 > 0 { exit 1 }'
    imported=$(nm --undefined-only "$prefix/lib/libwarren.a" | awk 'NF == 2 { print $2 }')
    libc_functions='mem.*|str(n?cmp|len|r?chr|c?spn|str|pbrk|tod|n?cpy|n?cat)|v?snprintf'
    libc_functions+='|malloc|realloc|free|madvise|posix_memalign'
    exact_math_functions='sqrt|floor|ceil|l?round|trunc|fmod|ldexp|ilogb|nextafter|fabs|fmin|fmax'
    run grep -vxE "$libc_functions|$exact_math_functions|_.*" <<<"$imported"
    [ -z "$output" ]
}

@test "each header compiles alone as strict C11, C23, C++11 and C++23" {
    for compiler in gcc clang-22; do
        for standard in c11 c23 c++11 c++23; do
            for header in "$prefix"/include/warren/*.h; do
                $compiler -x "${standard%??}" -std=$standard -pedantic-errors -Wall -Wextra \
                    -Werror -fsyntax-only -I"$prefix/include" - <<<"#include \"$header\""
            done
        done
    done
}

@test "the man page has the options, and each example on a line of its own" {
    groff -man -ww -Tascii -P-cbou "$prefix/share/man/man1/warren.1" >"$BATS_TEST_TMPDIR/page"
    grep -x ' *--seed TEXT' "$BATS_TEST_TMPDIR/page"
    grep -x ' *$ warren dungeon --seed crypt -o crypt.png' "$BATS_TEST_TMPDIR/page"
}

@test "bash, zsh and fish complete a flag's keywords" {
    source "$prefix/share/bash-completion/completions/warren"
    COMP_WORDS=(warren dungeon --split gr) COMP_CWORD=3
    _warren "$prefix/bin/warren" gr
    [ "$(printf '%s\n' "${COMPREPLY[@]}" | sort | xargs)" = "grid growth" ]
    PATH=$prefix/bin:$PATH
    zsh -f -c "fpath=('$prefix/share/zsh/site-functions'); autoload _warren
        compadd() { print -l \${(P)2} }; words=(warren dungeon --split gr) CURRENT=4; _warren" |
        grep -x growth
    HOME=$BATS_TEST_TMPDIR fish --no-config -c "
        source '$prefix/share/fish/vendor_completions.d/warren.fish'
        complete --do-complete 'warren dungeon --split gr'" | grep -x growth
}

@test "CPack builds a .deb and a tarball whose commands run" {
    cd "$BATS_TEST_TMPDIR"
    cpack --config "$build_directory/CPackConfig.cmake" >/dev/null
    dpkg-deb --field warren_*.deb Depends | grep libisal | grep libpangocairo | grep libharfbuzz-subset
    dpkg-deb --extract warren_*.deb deb
    tar -xf warren-*.tar.gz
    diff <(deb/usr/bin/warren maze --seed 1) <(warren-*/bin/warren maze --seed 1)
}
