#!/bin/sh
# Usage: setup.sh GROUP...
# Checks the toolchain that the groups require, then installs their missing Debian packages.
# The C compiler, CMake and Node.js are only checked, never installed: Debian's are too old.
set -eu

GCC_VERSION=16
CLANG_VERSION=22
CMAKE_VERSION=4.4
NODE_VERSION=26

# Prints the Debian packages of group $1.
list_packages() {
    case $1 in
    build) echo libc6-dev binutils ninja-build pkg-config help2man libexpat1-dev libpng-dev \
        libisal-dev zlib1g-dev libharfbuzz-dev libcairo2-dev libpango1.0-dev fonts-dejavu-core \
        fonts-dejavu-extra fonts-sil-gentiumplus fonts-noto-core fonts-noto-cjk \
        fonts-noto-color-emoji ;;
    web) echo ninja-build clang-22 lld-22 llvm-22 wasi-libc libclang-rt-22-dev-wasm32 ;;
    python) echo python3-dev python3-venv ;;
    test) echo g++ git ccache clang-22 lld-22 llvm-22 clang-format-22 clang-tidy-22 \
        libclang-rt-22-dev libomp-22-dev shellcheck libcmocka-dev libgeos-dev libtcod-dev bats jq \
        libxml2-utils imagemagick librsvg2-bin cairosvg poppler-utils qpdf pngcheck tiled gdal-bin parallel \
        chromium firefox-esr locales file dpkg-dev bsdutils cmark-gfm groff-base zsh fish \
        libjansson-dev gcc-mingw-w64-x86-64-win32 ;;
    bench) echo libgeos-dev libtcod-dev ;;
    portability) echo clang-22 lld-22 llvm-22 libc6-dev-arm64-cross libgcc-12-dev-arm64-cross \
        qemu-user gcc-mingw-w64-x86-64-win32 wine wine64 ;;
    *) echo "usage: $0 build|web|python|test|bench|portability..." >&2 && exit 2 ;;
    esac
}

# Prints the first dotted number in the output of the command "$@", or nothing if it cannot run.
get_version() {
    "$@" 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)*' | head -n 1
}

# check_version NAME MIN_VERSION COMMAND...
# Reports an error and clears is_toolchain_valid unless COMMAND prints MIN_VERSION or later.
check_version() {
    name=$1 min_version=$2
    shift 2
    version=$(get_version "$@")
    if [ -z "$version" ]; then
        problem="'$1' was not found on PATH"
    elif ! printf '%s\n' "$min_version" "$version" | sort -C -V; then
        problem="$(command -v "$1") is version $version"
    else
        return 0
    fi
    echo "error: $name $min_version or later is required; $problem" >&2
    is_toolchain_valid=false
}

# Checks the compiler that CMake selects: $CC, which may include arguments, or else cc.
check_compiler() {
    # shellcheck disable=SC2086
    set -- ${CC:-cc}
    if "$@" --version 2>/dev/null | grep -q clang; then
        check_version Clang $CLANG_VERSION "$@" -dumpversion
    else
        check_version GCC $GCC_VERSION "$@" -dumpfullversion
    fi
}

# Succeeds if package $1 is installed, or if its program is on PATH from another source.
is_installed() {
    case $1 in
    g++) command -v c++ ;;
    chromium) command -v chromium ;;
    firefox-esr) command -v firefox-esr || command -v firefox ;;
    *) dpkg-query -W -f '${Status}' "$1" 2>&1 | grep 'ok installed' ;;
    esac >/dev/null
}

run_as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

required_packages=
for group; do
    required_packages="$required_packages $(list_packages "$group")"
done
required_packages=$(echo "$required_packages" | xargs -n 1 | sort -u)

is_toolchain_valid=true
check_version CMake $CMAKE_VERSION cmake --version
case " $* " in *" build "*) check_compiler ;; esac
case " $* " in *" web "*) check_version Node.js $NODE_VERSION node --version ;; esac
$is_toolchain_valid || exit 1

if ! command -v apt-get >/dev/null; then
    echo "apt-get was not found, so nothing was installed. Install the equivalents of:"
    echo "$required_packages" | xargs | fold -s
    exit 0
fi

set --
for package in $required_packages; do
    is_installed "$package" || set -- "$@" "$package"
done
[ $# -gt 0 ] || exit 0

echo "Installing: $*"
run_as_root apt-get update -qq
run_as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
