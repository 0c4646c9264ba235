# scripts/setup.sh, with a PATH that holds only mock programs and the utilities that it calls.
bats_require_minimum_version 1.5.0

# create_mock NAME BODY: creates a shell script NAME on the mock PATH.
create_mock() {
    printf '#!/bin/sh\n%s\n' "$2" >"$mock_directory/$1"
    chmod +x "$mock_directory/$1"
}

# create_mock_compiler NAME BANNER VERSION
create_mock_compiler() {
    create_mock "$1" "case \$* in *--version) echo '$2 $3' ;; *) echo $3 ;; esac"
}

# run_setup GROUP...: runs the script, with CC set to $mock_cc.
run_setup() {
    run --separate-stderr env PATH="$mock_directory" CC="${mock_cc:-}" scripts/setup.sh "$@"
}

setup() {
    mock_directory=$BATS_TEST_TMPDIR/bin
    apt_log=$BATS_TEST_TMPDIR/apt.log
    mkdir "$mock_directory"
    for utility in echo env fold grep head sort xargs; do
        ln -s "$(type -P $utility)" "$mock_directory"
    done
    create_mock id 'echo 0'
    create_mock apt-get "echo \"\$*\" >>'$apt_log'"
    create_mock dpkg-query 'exit 1'
    create_mock_compiler cc 'x86_64-linux-gnu-gcc (Debian)' 16.1.0
    create_mock c++ ''
    create_mock cmake 'echo cmake version 4.4.0'
    create_mock node 'echo v26.0.0'
}

@test "a valid toolchain is kept, and only the other packages are installed" {
    run_setup build web python test bench portability
    [ "$status" = 0 ]
    grep '^install .* clang-22 .* libpng-dev ' "$apt_log"
    run ! grep -E ' (gcc|g\+\+|clang|cmake|nodejs|npm)( |$)' "$apt_log"
}

@test "versions are compared numerically" {
    create_mock_compiler cc gcc 100.1.0
    create_mock cmake 'echo cmake version 4.10.1'
    create_mock node 'echo v101.0.0'
    run_setup build web
    [ "$status" = 0 ]
}

@test "each outdated tool is reported with its version, and nothing is installed" {
    create_mock_compiler cc 'x86_64-linux-gnu-gcc (Debian)' 9.5.0
    create_mock cmake 'echo cmake version 4.3.9'
    create_mock node 'echo v20.20.2'
    run_setup build web
    [ "$status" = 1 ]
    [[ $stderr == *"GCC 16 or later is required; $mock_directory/cc is version 9.5.0"* ]]
    [[ $stderr == *"CMake 4.4 or later is required; $mock_directory/cmake is version 4.3.9"* ]]
    [[ $stderr == *"Node.js 26 or later is required; $mock_directory/node is version 20.20.2"* ]]
    [ ! -e "$apt_log" ]
}

@test "a missing tool is an error only for a group that requires it" {
    rm "$mock_directory/node"
    run_setup web
    [ "$status" = 1 ]
    [ "$stderr" = "error: Node.js 26 or later is required; 'node' was not found on PATH" ]
    run_setup build
    [ "$status" = 0 ]
}

@test "CC selects the compiler, and Clang has its own minimum version" {
    mock_cc='clang -m64'
    create_mock_compiler clang 'Debian clang version' 21.1.0
    run_setup build
    [ "$status" = 1 ]
    [[ $stderr == *"Clang 22 or later is required; $mock_directory/clang is version 21.1.0" ]]
    create_mock_compiler clang 'Debian clang version' 22.1.8
    run_setup build
    [ "$status" = 0 ]
}

@test "apt-get is not run when every package is installed" {
    create_mock dpkg-query 'echo install ok installed'
    run_setup build web
    [ "$status" = 0 ]
    [ ! -e "$apt_log" ]
}

@test "a user other than root installs through sudo" {
    create_mock id 'echo 1000'
    create_mock sudo "echo \"sudo \$*\" >>'$apt_log'"
    run_setup bench
    grep '^sudo .* apt-get install .* libgeos-dev libtcod-dev$' "$apt_log"
}

@test "without apt-get the packages are listed" {
    rm "$mock_directory/apt-get"
    run_setup build
    [ "$status" = 0 ]
    [[ $output == *libisal-dev* ]]
}

@test "an unknown group is a usage error" {
    run_setup build unknown
    [ "$status" = 2 ]
    [[ $stderr == usage:* ]]
    [ ! -e "$apt_log" ]
}
