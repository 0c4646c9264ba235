# The --budget flag.

load ../support/helpers

@test "--budget limits the work of a map and does not change the map" {
    run -1 "$WARREN" partition --seed 1 --budget 100 -o map.geojson
    [[ $output == *"'region' exceeds the work budget of 100 units"* ]]
    "$WARREN" partition --seed 1 --budget 5e9 -o raised.geojson
    "$WARREN" partition --seed 1 -o default.geojson
    cmp raised.geojson default.geojson
}

@test "--budget must be a positive integer" {
    for budget in 0 -1 1.5 many 1e99 nan; do
        run -2 "$WARREN" partition --budget "$budget"
        [[ $output == *"--budget must be an integer"* ]]
    done
}
