#!/bin/bash
# Usage: treemaps.sh DATA_DIRECTORY
# The treemaps of treemap/flare.json and treemap/flare.csv have the leaves of the JSON file.
set -euo pipefail

list_leaves() {
    "$WARREN" treemap --format geojson --data "$@" </dev/null |
        jq -c '[.features[].properties | [.name, .value]] | sort'
}

expected=$(jq -c '[.. | objects | select(.value) | [.name, .value]] | sort' "$1/treemap/flare.json")
[ "$(list_leaves "$1/treemap/flare.json")" = "$expected" ]
[ "$(list_leaves "$1/treemap/flare.csv")" = "$expected" ]
for boundary in "$1"/boundaries/*.geojson; do
    [ "$(list_leaves "$1/treemap/flare.csv" --boundary "$boundary")" = "$expected" ]
done
echo "flare: the same leaves from both files, and in each boundary"
