# After an intended change to a map or a format, regenerate the golden file:
#     build/tests/print-golden > tests/portable/golden.txt

setup() {
    print_golden=$(dirname "$WARREN")/tests/print-golden
}

@test "this build generates the golden maps" {
    "$print_golden" | diff - tests/portable/golden.txt
}

@test "a locale with a decimal comma does not change the maps" {
    localedef -i de_DE -f ISO-8859-1 "$BATS_TEST_TMPDIR/de_DE"
    LOCPATH=$BATS_TEST_TMPDIR LC_ALL=de_DE "$print_golden" , | diff - tests/portable/golden.txt
}
