/* The message, status and source location of each kind of recipe error. */
#include "support/test.h"

static void test_error_has_location_and_suggestion(void **) {
    /* A byte-order mark, CR LF and a tab must not shift the location. */
    warren_error error =
        test_expect_error("\xef\xbb\xbf/* é */ a {\r\n\t/* é */ min-widht: 6;\r\n}", "");
    char text[WARREN_ERROR_TEXT_SIZE];
    assert_string_equal(warren_error_format(&error, text),
                        "test.css:2:10: error: unknown property 'min-widht'; did you mean "
                        "'min-width'?\n"
                        "    2 |  /* é */ min-widht: 6;\n"
                        "      |          ^~~~~~~~~\n");
}

static void test_errors_name_cause_and_column(void **) {
    static const struct {
        const char *text;
        uint32_t column;
        const char *message;
    } cases[] = {
        {"a { display: bsp-tre }", 14, "did you mean 'bsp-tree'?"},
        {"a { axis: longest }", 11, "did you mean 'longer'?"},
        {"a { color: glod }", 12, "did you mean 'gold'?"},
        {"a { color: #12 }", 12, "expected a colour"},
        {"a { width: \"5\" }", 12, "a number or a percentage for 'width'"},
        {"a { width: 5px }", 13, "no unit"},
        {"a { width: -5 }", 12, "cannot be negative"},
        {"a { width: 1e999 }", 12, "too large"},
        {"a { width: 1, 2 }", 12, "takes one value"},
        {"a { width: 5 depth: 4; }", 12, "expected ';' after '5'"},
        {"a { width 5; }", 11, "expected ':'"},
        {"a { width: ; }", 12, "expected a value"},
        {"a { width: (5 }", 15, "expected ')'"},
        {"a { width: 5 / (2 - 2) }", 17, "divides by zero"},
        {"a { width: 5 / random(0, 3) }", 16, "for some seeds"},
        {"a { width: 50% * 50% }", 12, "percentages"},
        {"a { width: randon(1, 2) }", 12, "did you mean 'random'?"},
        {"a { width: random(1) }", 12, "two numbers"},
        {"a { width: choice(1 0, 2 0) }", 12, "every weight"},
        {"a { width: var(--sise) } :root { --size: 1 }", 16, "did you mean 'size'?"},
        {"a { width: var(--a) } :root { --a: var(--b); --b: var(--a) }", 55, "in terms of itself"},
        {"a { --size: 1 }", 5, "only in ':root"},
        {"a { stop-chance: 25 }", 18, "from 0% to 100%"},
        {"a { iterations-count: 2.5 }", 23, "must be an integer"},
        {"a { iterations-count: random(0, 3) }", 23, "but this can be 0"},
        {"a { name: “x” }", 11, "straight quotes"},
        {"a { name: \"x }", 11, "no closing quote"},
        {"a { name: \"\xe9\" }", 12, "not UTF-8"},
        {"a { title: \"C:\\maps\" }", 15, "invalid escape '\\m'"},
        {"a { title: \"\\0\" }", 13, "invalid escape"},
        {"a { title: \"\\d800\" }", 13, "invalid escape"},
        {"a { color: rgb(1 2 3 0.5) }", 22, "expected '/' or ')'"},
        {"a { color: rgb(1, 2, 3 / 0.5) }", 24, "expected ',' or ')'"},
        {"a { color: rgb(1, 2 3) }", 21, "expected ','"},
        {"a { color: rgb(9 -2 3) }", 18, "from 0 to 255"},
        {"a { color: hsl(0 0% 0%) }", 12, "unknown function 'hsl'"},
        {"a { color: currentcolor }", 12, "unknown colour"},
        {"a { padding: 10 -2 }", 17, "ambiguous"},
        {"a { padding: 1 2 }", 16, "the end of the value"},
        {"a { width: 5 !important }", 14, "'!important' is not supported"},
        {"a { body: inherit }", 11, "CSS keyword 'inherit'"},
        {"a { width: var(--n, 1) } :root { --n: 1 }", 19, "no fallback"},
        {"a { width: calc(var(--n) * 3) } :root { --n: 1 + 2 }", 21, "in brackets"},
        {"a { width: calc(8 / var(--n)) } :root { --n: 2 * 2 }", 25, "in brackets"},
        {"@media print {}", 1, "at-rule"},
        {"a { size: 1 } b:root { --n: 1 }", 24, "only in ':root"},
        {"a + b { }", 3, "expected a selector"},
        {"a[b] { }", 2, "after a selector"},
        {"a { &b { } }", 6, "after a selector"},
        {"a b { c & { } }", 9, "must come first"},
        {"a:nth-child(2 of .b) { }", 13, "odd, even"},
        {"a::before { }", 3, "expected a name"},
        {"a { size: 5; reroll: \"0.x\" }", 22, "the path of a region"},
        {"a:frist-child { }", 3, "did you mean 'first-child'?"},
        {"a:nth-child(x) { }", 13, "odd, even"},
        {"a { width: 5;", 3, "never closed"},
        {"a { } }", 7, "expected a selector"},
        {"a { } /* b", 7, "never closed"},
        {"width: 5;", 1, "outside any rule"},
        {"a { width: 9; height: 9 }", 15, "along y is 'depth'"},
        {"a { display: bsp-tree }", 1, "needs a size"},
        {"a { size: 5; boundary: \"missing.json\" }", 24, "no file 'missing.json'"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        warren_error error = test_expect_error(cases[i].text, "");
        assert_contains(error.message, cases[i].message);
        assert_int_equal(error.status, WARREN_ERROR_INPUT);
        assert_int_equal(error.line, 1);
        assert_int_equal(error.column, cases[i].column);
    }
    assert_contains(test_expect_error("/* nothing */", "").message, "no element to start from");
}

static void test_invalid_setting_is_named(void **) {
    const char *text = ":root { --size: 5 } a { size: var(--size) }";
    assert_contains(test_expect_error(text, "size=big").message, "--size big: expected a number");
    assert_contains(test_expect_error(text, "size=5;").message, "--size 5;: expected");
    assert_int_equal(test_expect_error(text, "siez=5").status, WARREN_ERROR_USAGE);
}

/* Returns the error for `start` followed by `count` copies of the format `repeated`, which
 * receives i, i + 1 and i + 1. */
static warren_error get_repeated_text_error(const char *start, const char *repeated, int count) {
    test_buffer text = {0};
    warren_sink sink = test_make_buffer_sink(&text);
    sink.write(sink.user, start, strlen(start));
    for (int i = 0; i < count; i++) {
        char piece[128];
        sink.write(sink.user, piece,
                   (size_t)snprintf(piece, sizeof piece, repeated, i, i + 1, i + 1));
    }
    sink.write(sink.user, "--v40: 1; }", strlen("--v40: 1; }"));
    warren_error error = test_expect_error(text.bytes, "");
    free(text.bytes);
    return error;
}

static void test_unbounded_recipes_exceed_a_limit(void **) {
    const warren_error errors[] = {
        test_expect_error("a { size: 5; body: a }", ""),
        test_expect_error("a { size: 100% ; body: a, a } :root { size: 5 }", ""),
        test_expect_error("a { display: bsp-tree; size: 1e9; iterations-count: 60 }", ""),
        test_expect_error("a { size: 1e10 }", ""),
        get_repeated_text_error(":root { --v: 1 } a { width: 1 } :root { --x: 1; width: ", "(",
                                200000),
        get_repeated_text_error("", "a {", 200000),
        get_repeated_text_error("", "a, b {", 60),
        get_repeated_text_error("a { size: var(--v0) } :root {", "--v%d: var(--v%d), var(--v%d);",
                                40),
        get_repeated_text_error("a {", "/* a long, long comment */", 200000),
    };
    for (size_t i = 0; i < WR_COUNT_OF(errors); i++) {
        if (errors[i].status != WARREN_ERROR_LIMIT) {
            fail_msg("case %zu: %s", i, errors[i].message);
        }
    }
    assert_contains(errors[0].message, "does 'a' contain itself?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_error_has_location_and_suggestion),
        cmocka_unit_test(test_errors_name_cause_and_column),
        cmocka_unit_test(test_invalid_setting_is_named),
        cmocka_unit_test(test_unbounded_recipes_exceed_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
