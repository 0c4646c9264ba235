/* The error for an invalid saved map names the member and the cause. */
#include "support/formats.h"

static const char valid_map[] =
    "{'format':'warren-map','version':1,'kind':'levels','seed':'1','bounds':[0,0,2,1],"
    "'elements':[{'name':'a','classes':[],'line':1}],"
    "'regions':[{'element':0,'children':[1],'box':[0,0,2,1]},"
    "{'element':0,'parent':0,'box':[0,0,1,1]}],"
    "'levels':[{'width':2,'height':1,'walls':'thin','tiles':['#####','#<+.#','#####'],"
    "'rooms':[{'number':1,'element':0,'region':1,'box':[1,0,2,1]}],"
    "'doors':[{'kind':'plain','x':1,'y':0,'side':'west'}],"
    "'features':[{'kind':'stairs-up','x':0,'y':0}],'solution':[[0,0],[1,0]]}]}";

static warren_map *load_with_replacement(const char *part, const char *replacement,
                                         warren_error *error) {
    char text[2 * sizeof valid_map];
    const char *match = strstr(valid_map, part);
    assert_non_null(match);
    snprintf(text, sizeof text, "%.*s%s%s", (int)(match - valid_map), valid_map, replacement,
             match + strlen(part));
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return test_load_map(text, error);
}

static void test_invalid_member_error_has_path(void **) {
    static const char *const cases[][3] = {
        {"'warren-map'", "'other'", "this is not a saved map"},
        {"'version':1", "'version':2", "saved in version 2 of the format"},
        {"'version':1", "'version':0", "version is 0, and must be from 1"},
        {"'seed':'1'", "'seed':1", "seed must be a string"},
        {"'kind':'levels'", "'kind':'castle'", "kind must be \"regions\", \"levels\","},
        {"'kind':'levels'", "'kind':'scene'", "scene is missing"},
        {"[0,0,2,1]", "[0,0,2]", "bounds has 3 items, and must have 4"},
        {"[0,0,2,1]", "[0,0,3,1]", "levels[0] must have the size of the map's bounds"},
        {"[0,0,1,1]", "[1,0,0,1]", "regions[1].box must be left, top, right and bottom"},
        {"[0,0,1,1]", "[0,0,1e300,1]", "regions[1].box[2] is 1"},
        {"[0,0,1,1]", "[0,0,1,1],'cells':['..']", "regions[1].cells[0] must have a '.' or a '#'"},
        {"[0,0,1,1]", "[0,0,1,1],'polygon':[[[[0,0],[1,1]]]]",
         "regions[1].polygon[0][0] has 2 items"},
        {"[0,0,1,1]", "[0,0,1,1],'polygon':[[[[0,0],[1,1],[0,9]]]]", "has a point outside"},
        {"'parent':0", "'parent':1", "regions[1].parent is 1, and must be from 0 to 0"},
        {"'children':[1]", "'children':[]", "regions[0].children must list"},
        {"'width':2", "'width':2000000000", "levels[0].width is 2000000000"},
        {"'width':2", "'width':1.5", "levels[0].width must be an integer"},
        {",'#####']", "]", "levels[0].tiles has 2 items, and must have 3"},
        {"#<+.#", "#<+.", "levels[0].tiles[1] must be 5 characters long"},
        {"#<+.#", "#<..#", "levels[0].tiles[1] must have '+' as character 3"},
        {"#<+.#", "#<+x#", "levels[0].tiles[1] must have '.' as character 4"},
        {"#<+.#", "#<+##", "levels[0].tiles[1] has rock with an open side at character 4"},
        {"#<+.#", "#<#.#", "levels[0].doors[0] must not be in a wall"},
        {"[1,0,2,1]", "[1,0,3,1]", "levels[0].rooms[0] must be whole cells within the level"},
        {"'region':1", "'region':2", "levels[0].rooms[0].region is 2"},
        {"'side':'west'", "'side':'east'", "levels[0].doors[0].side must be \"west\" or \"north\""},
        {"'x':0,'y':0", "'x':2,'y':0", "levels[0].features[0] must be on the floor"},
        {"[[0,0],[1,0]]", "[[0,0],[0,0]]",
         "levels[0].solution[1] must be adjacent to the previous cell"},
        {"'rooms':[", "'rooms':[7,", "levels[0].rooms[0] must be an object"},
        {"]]}]}", "]]}", "cut short"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        warren_error error;
        assert_null(load_with_replacement(cases[i][0], cases[i][1], &error));
        assert_int_equal(error.status, WARREN_ERROR_INPUT);
        assert_contains(error.message, cases[i][2]);
        assert_contains(error.file, "saved.json");
    }
}

static void test_unknown_members_are_ignored(void **) {
    warren_map *map = load_with_replacement("'number':1", "'number':1,'monsters':[{'hp':3}]", NULL);
    assert_non_null(map);
    char *text = test_write_map(map, "text", NULL);
    assert_string_equal(text, "#####\n#<+.#\n#####\n");
    free(text);
    warren_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_invalid_member_error_has_path),
        cmocka_unit_test(test_unknown_members_are_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
