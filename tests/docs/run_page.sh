#!/bin/bash
# Usage: run_page.sh PAGE WORKING_DIRECTORY
# Runs a page's code blocks in order, with $WARREN on PATH. A block opened as ```LANGUAGE NAME is
# saved as NAME. `sh` blocks are executed, `css` blocks must generate a map, and `c` blocks that
# define main must compile and run.
set -eu
root=$PWD
page=$1
mkdir -p "$2"
cd "$2"
ln -s "$root/examples" examples
build=$(dirname "$WARREN")
PATH=$build:$PATH
read -ra libraries <<<"-L$build/io -L$build -l:libwarren-io.a -l:libwarren.a -lm $(pkg-config --libs expat libpng libisal zlib)"

run_block() {
    printf '%s' "$text" >"$name"
    case $language in
    sh) bash -e "$name" ;;
    css) warren "$name" --seed 1 --format json ;;
    c) ! grep -q 'int main' "$name" || {
        cc -std=c11 -Wall -Werror -I"$root/include" -x c "$name" "${libraries[@]}" && ./a.out
    } ;;
    esac </dev/null >.output 2>.errors || {
        echo "$page:$start_line: this block failed:" && cat .errors && exit 1
    }
}

line_number=0 start_line=0
while IFS= read -r line; do
    line_number=$((line_number + 1))
    if [[ $line != '```'* ]]; then
        text+=$line$'\n'
    elif ((start_line == 0)); then
        read -r language name <<<"${line#'```'}"
        start_line=$line_number text='' name=${name:-.block.$language}
    else
        run_block
        start_line=0
    fi
done <"$root/$page"
