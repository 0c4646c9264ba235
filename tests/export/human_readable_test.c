/* Tests the human-readable outputs: the room key and the terminal rendering. */
#include "support/formats.h"

static const char cellar[] =
    "{\"format\":\"warren-map\",\"version\":1,\"kind\":\"levels\",\"seed\":\"1\",\"bounds\":[0,0,"
    "13,7],"
    "\"look\":{\"style\":\"ink\",\"title\":\"Cellar\",\"cell_label\":\"1.5 m\"},"
    "\"elements\":[{\"name\":\"a\",\"line\":1}],\"regions\":[{\"element\":0,\"box\":[0,0,13,7]}],"
    "\"levels\":[{\"width\":13,\"height\":7,\"walls\":\"thick\",\"tiles\":["
    "\"#############\","
    "\"#<..###.....#\","
    "\"#...+.......#\","
    "\"#...###.....#\","
    "\"##s#####.####\","
    "\"#...####.####\","
    "\"#############\"],\"rooms\":["
    "{\"number\":1,\"name\":\"Stair\",\"note\":\"- "
    "Damp.\\nCold.\",\"element\":0,\"box\":[1,1,4,4]},"
    "{\"number\":12,\"element\":0,\"box\":[7,1,12,4]},"
    "{\"number\":103,\"name\":\"Cache\",\"element\":0,\"box\":[1,5,4,6]}],\"doors\":["
    "{\"kind\":\"locked\",\"x\":4,\"y\":2,\"side\":\"west\",\"lock\":1},"
    "{\"kind\":\"secret\",\"x\":2,\"y\":4,\"side\":\"north\"}],\"features\":["
    "{\"kind\":\"stairs-up\",\"x\":1,\"y\":1},{\"kind\":\"key\",\"x\":3,\"y\":3,\"lock\":1},"
    "{\"kind\":\"pillar\",\"x\":9,\"y\":2}]}]}";

static int load_cellar(void **state) {
    *state = test_load_map(cellar, NULL);
    return *state == NULL;
}

static int free_cellar(void **state) {
    warren_map_free(*state);
    return 0;
}

static void assert_text_and_free(char *text, const char *expected) {
    assert_string_equal(text, expected);
    free(text);
}

/* Returns the terminal rendering of `view` of `map`. The caller frees it. */
static char *print_to_string(const warren_map *map, warren_view view, warren_terminal terminal) {
    test_buffer buffer = {0};
    assert_true(warren_write_terminal(map, &(warren_write_options){.view = view}, terminal,
                                      test_make_buffer_sink(&buffer), NULL));
    return buffer.bytes;
}

static void test_room_key_lists_sizes_contents_and_exits(void **state) {
    assert_text_and_free(
        test_write_map(*state, "md", NULL),
        "# Cellar\n\n"
        "- Stairs up in room 1 (column 2, row 2): the entrance\n\n"
        "## 1. Stair\n\n"
        "\\- Damp. Cold.\n\n"
        "- Size: 4.5 by 4.5 m (3 by 3 cells)\n"
        "- Depth: 0 (entrance, main path)\n"
        "- Holds: stairs up, key 1\n"
        "- Exits:\n"
        "    - East: locked door (key 1, in room 1) to a passage that leads to room 12\n"
        "    - South: secret door to room 103\n\n"
        "## Room 12\n\n"
        "- Size: 7.5 by 4.5 m (5 by 3 cells)\n"
        "- Depth: 1 (goal, main path, locked)\n"
        "- Holds: 1 pillar\n"
        "- Exits:\n"
        "    - South: opening to a dead end\n"
        "    - West: opening to a passage that leads to room 1\n\n"
        "## 103. Cache\n\n"
        "- Size: 4.5 by 1.5 m (3 by 1 cells)\n"
        "- Depth: 1 (dead end, secret)\n"
        "- Exits:\n"
        "    - North: secret door to room 1\n");
}

static void test_terminal_draws_walls_and_room_numbers(void **state) {
    assert_text_and_free(print_to_string(*state, WARREN_VIEW_GM, (warren_terminal){.columns = 24}),
                         "┌───┐ ┌─────┐\n"
                         "│<··├─┘·····│\n"
                         "│·1·+····o··│\n"
                         "│··k├─┐··12·│\n"
                         "├─s─┤ └┐·┌──┘\n"
                         "│103│  │·│\n"
                         "└───┘  └─┘\n");
    assert_text_and_free(
        print_to_string(*state, WARREN_VIEW_PLAYER, (warren_terminal){.columns = 25}),
        "┌───────┐   ┌───────────┐\n"
        "│ < · · ├───┘ · · · · · │\n"
        "│ · · · + · · · · o · · │\n"
        "│ · · · ├───┐ · · · · · │\n"
        "└───────┘   └─┐ · ┌─────┘\n"
        "              │ · │\n"
        "              └───┘\n");
}

static void test_terminal_color_adds_only_escapes_and_resets_each_line(void **state) {
    char *colored = print_to_string(*state, WARREN_VIEW_GM, (warren_terminal){true, 80});
    assert_contains(colored, "\33[0;33m+");
    char *output = colored;
    bool is_default_color = true;
    for (const char *cursor = colored; *cursor; cursor++) {
        if (*cursor == '\33') {
            is_default_color = strncmp(cursor, "\33[0m", 4) == 0;
            cursor = strchr(cursor, 'm');
        } else {
            assert_true(*cursor != '\n' || is_default_color);
            *output++ = *cursor;
        }
    }
    *output = '\0';
    assert_text_and_free(print_to_string(*state, WARREN_VIEW_GM, (warren_terminal){false, 80}),
                         colored);
    free(colored);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_room_key_lists_sizes_contents_and_exits),
        cmocka_unit_test(test_terminal_draws_walls_and_room_numbers),
        cmocka_unit_test(test_terminal_color_adds_only_escapes_and_resets_each_line),
    };
    return cmocka_run_group_tests(tests, load_cellar, free_cellar);
}
