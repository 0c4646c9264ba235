#!/bin/sh
# Usage: install.sh PYTHON
# Installs the committed package from git into an empty directory, and compares a map with that of
# $WARREN. PYTHON must have the build requirements.
set -eu
root=$PWD
directory=$(mktemp -d)
trap 'rm -rf "$directory"' EXIT
cd "$directory"

"$1" -m pip install --quiet --no-build-isolation --no-deps --target . "git+file://$root"
"$1" -c 'import warren_maps; warren_maps.generate("dungeon", 42).save("actual.png")'
test -f warren_maps/py.typed
"$WARREN" dungeon --seed 42 -o expected.png
cmp expected.png actual.png
