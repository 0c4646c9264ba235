#!/bin/sh
# Usage: python_environment.sh DIRECTORY
# Creates in DIRECTORY a Python environment with the tools that build and check the package, unless
# it is up to date. It uses micromamba if that is installed, and otherwise venv and pip.
set -eu
directory=$1
requirements=$(dirname "$0")/../python/requirements-dev.txt
OLDEST_PYTHON=3.11

cmp -s "$requirements" "$directory/requirements.txt" && exit
rm -rf "$directory"
if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$directory" --channel conda-forge \
        --file "$requirements" python=$OLDEST_PYTHON pip
else
    python3 -m venv "$directory"
    "$directory/bin/pip" install --quiet --requirement "$requirements"
fi
cp "$requirements" "$directory/requirements.txt"
