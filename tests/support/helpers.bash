# Shared by the tests of the command. Each test runs in an empty directory.
bats_require_minimum_version 1.5.0

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir work && cd work || return
}

# assert_rejected STATUS TEXT ARGUMENT...: the command exits with STATUS, reports TEXT, and prints no output.
assert_rejected() {
    run --separate-stderr "$WARREN" "${@:3}" </dev/null
    echo "status $status: $stderr"
    [ "$status" -eq "$1" ] && [[ $stderr == *"$2"* ]] && [ -z "$output" ]
}

# Runs a command line on its own pseudo-terminal.
run_on_terminal() {
    script --quiet --return --command "$1" /dev/null </dev/null
}
