/* Tests text() and @words on small recipes. */
#include "props/furnished.h"
#include "support/allocator.h"

/* A row of six rooms. */
static const char level_rules[] = "a { display: level; walls: thin; size: 30x5; body: row; }"
                                  "row { display: grid; columns: 6; rows: 1; body: room; }";
constexpr size_t ROOM_COUNT = 6;

/* Returns `level_rules` followed by `rules`, in a static buffer. */
static const char *make_recipe(const char *rules) {
    static char recipe[1 << 14];
    assert_true((size_t)snprintf(recipe, sizeof recipe, "%s %s", level_rules, rules) <
                sizeof recipe);
    return recipe;
}

static warren_room get_room(const warren_map *map, size_t level, size_t index) {
    warren_room room;
    assert_true(warren_level_room_at(map, warren_map_level_at(map, level), index, &room));
    return room;
}

/* Asserts that, with `rules`, the first room's note is `expected` for several seeds. */
static void assert_note(const char *rules, const char *expected) {
    warren_recipe *recipe = test_compile_recipe(make_recipe(rules), "");
    for (long seed = 0; seed < 6; seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        const char *note = get_room(map, 0, 0).note;
        assert_string_equal(note ? note : "(none)", expected);
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

static void test_templates_expand_to_expected_text(void **) {
    static const char *const cases[][2] = {
        {"note: \"{x} [a|b]\"", "{x} [a|b]"},
        {"note: text(\"\\[a|b> \\{c\\} caf\\e9\")", "[a|b> {c} caf\xc3\xa9"},
        {"note: text(\"[[x|x]|[x]]y\")", "Xy"},
        {"note: text(\"one. two! three? it's\")", "One. Two! Three? It's"},
        {"note: \"lower\", text(\"case.\"), \"stays.\", text(\"not this\")",
         "lower case. stays. Not this"},
        {"note: text(\" a [|] b [|] \"), text(\"\"), \"c\"", "A b c"},
        {"note: text(\"{7-7} {words 7-7} {words 21-21}\")", "7 seven 21"},
        {"note: text(\"[{@anvil}|{@pew}>empty]\")", "Empty"},
        {"note: text(\"the {@anvil}\")", "(none)"},
        {"props: anvil; note: text(\"[{@anvil}|{@pew}>empty]\")", "Anvil"},
        {"props: anvil; note: text(\"{count @anvil}, {the @anvil}, {one @anvil}, {prop}\")",
         "An anvil, the anvil, the anvil, anvil"},
        {"props: pew; note: text(\"{count @pew}, {the @pew}, {one @pew}, {count prop}\")",
         "Two pews, the pews, a pew, two pews"},
        {"props: pew; note: text(\"[{?@pew>2}a|{?@pew<2}b|{!@pew}c|{?@pew>1}d]\")", "D"},
        {"props: spy; note: text(\"[{prop}>{@spy}, hidden]\")", "Spy, hidden"},
        {"props: map-table; note: text(\"{title a @map-table}\")", "A Map Table"},
        {"terrain: lava; note: text(\"{terrain} {@lava}\")", "Lava lava"},
        {"name: \"Hall\"; note: text(\"{room} {room.number} at {room.depth}{?room.entrance}\")",
         "Hall 1 at 0"},
        {"name: text(\"hall\"); note: text(\"{?room=Hall}{!room=Hal}{entrance.name}\")", "Hall"},
        {"note: text(\"{level.number}{?level.last}{!town}{!secret}{!key}{!lock}\")", "1"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        char rules[512];
        snprintf(rules, sizeof rules,
                 "room { %s } anvil, map-table { blocks: no; } pew { count: 2; }"
                 "spy { hidden: yes; }",
                 cases[i][0]);
        assert_note(rules, cases[i][1]);
    }
}

static void test_modifiers_inflect_english(void **) {
    static const char *const cases[][3] = {
        {"a", "urn", "an urn"},
        {"a", "unicorn", "a unicorn"},
        {"a", "uninvited guest", "an uninvited guest"},
        {"a", "hourglass", "an hourglass"},
        {"a", "one-eyed cat", "a one-eyed cat"},
        {"a", "Ewer", "a Ewer"},
        {"a", "18 ft pole", "an 18 ft pole"},
        {"a", "180 ft rope", "a 180 ft rope"},
        {"plural", "torch", "torches"},
        {"plural", "ruby", "rubies"},
        {"plural", "turnkey", "turnkeys"},
        {"plural", "lizardman", "lizardmen"},
        {"plural", "shaman", "shamans"},
        {"plural", "thief", "thieves"},
        {"plural", "chief", "chiefs"},
        {"plural", "fishwife", "fishwives"},
        {"plural", "rock louse", "rock lice"},
        {"plural", "ox", "oxen"},
        {"plural", "box", "boxes"},
        {"plural", "glass", "glasses"},
        {"plural", "bones", "bones"},
        {"plural", "debris", "debris"},
        {"plural", "store", "stores"},
        {"plural", "sarcophagus", "sarcophagi"},
        {"plural", "jar of eyes", "jars of eyes"},
        {"plural", "man-at-arms", "men-at-arms"},
        {"possessive", "Ada", "Ada's"},
        {"possessive", "Marcus", "Marcus's"},
        {"possessive plural", "tanner", "tanners'"},
        {"possessive plural", "child", "children's"},
        {"capital", "old hall", "Old hall"},
        {"title", "the hall of the rat-king", "The Hall of the Rat-King"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        char rules[256];
        char expected[64];
        snprintf(rules, sizeof rules, "@words w { \"%s\" } room { note: text(\"- {%s w}\"); }",
                 cases[i][1], cases[i][0]);
        snprintf(expected, sizeof expected, "- %s", cases[i][2]);
        assert_note(rules, expected);
    }
}

static void test_fields_follow_their_entry(void **) {
    assert_note(
        "@words w per-map { \"cat\" { cry: \"mew\"; }, \"dog\" { cry: \"woof\"; }, \"eel\" }"
        "room { note: text(\"[{?w=cat}{?w.cry=mew}|{?w=dog}{?w.cry=woof}|{?w=eel}{!w.cry}]"
        "ok\"); }",
        "Ok");
    assert_note("@words w { \"replaced\" } @words w per-map { \"die\" { plural: \"dice\"; } }"
                "room { note: text(\"{w}, {plural w}\"); }",
                "Die, dice");
}

static void test_lists_are_sampled_without_replacement_and_keep_their_scope(void **) {
    warren_recipe *recipe = test_compile_recipe(
        make_recipe("a { levels: 2; } @words m per-map { \"{1-999999}\" }"
                    "@words l per-level { \"{1-999999}\" } @words e per-element { \"{1-999999}\" }"
                    "@words w { \"A\", \"B\", \"C\", \"D\", \"E\", \"F\", \"G\", \"H\", \"I\", "
                    "\"J\", \"K\", \"L\" }"
                    "room { name: text(\"{e}\"); note: text(\"{w} {m} {l} {e}\"); }"),
        "");
    for (long seed = 0; seed < 20; seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        unsigned letters = 0;
        long values[2 * ROOM_COUNT][3];
        for (size_t i = 0; i < 2 * ROOM_COUNT; i++) {
            warren_room room = get_room(map, i / ROOM_COUNT, i % ROOM_COUNT);
            letters |= 1U << (room.note[0] - 'A');
            char *cursor = (char *)room.note + 1;
            for (size_t scope = 0; scope < 3; scope++) {
                values[i][scope] = strtol(cursor, &cursor, 10);
            }
            assert_int_equal(values[i][0], values[0][0]);
            assert_int_equal(values[i][1] == values[0][1], i < ROOM_COUNT);
            assert_int_equal(values[i][2] == values[0][2], i == 0);
            assert_int_equal(values[i][2], strtol(room.name, NULL, 10));
        }
        assert_int_equal(letters, (1U << 2 * ROOM_COUNT) - 1);
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

static void test_neighbor_and_goal_match_the_geometry(void **) {
    warren_recipe *recipe = test_compile_recipe(
        make_recipe("room { name: text(\"- {neighbor.wall} {neighbor.number}\");"
                    "note: text(\"- [{goal.direction}>here] {goal.number}\"); }"),
        "");
    for (size_t i = 0; i < 10 * ROOM_COUNT; i++) {
        warren_map *map = test_generate_map(recipe, (long)(i / ROOM_COUNT));
        warren_room room = get_room(map, 0, i % ROOM_COUNT);
        warren_room neighbor = get_room(map, 0, strtoul(strrchr(room.name, ' '), NULL, 10) - 1);
        warren_room goal = get_room(map, 0, strtoul(strrchr(room.note, ' '), NULL, 10) - 1);
        assert_true(strstr(room.name, "east") ? neighbor.bounds.left == room.bounds.right
                                              : neighbor.bounds.right == room.bounds.left);
        assert_contains(room.note, goal.number == room.number            ? "here"
                                   : goal.bounds.left > room.bounds.left ? "east"
                                                                         : "west");
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

static void test_invalid_templates_are_located(void **) {
    static const struct {
        const char *rules, *message, *located_text;
    } cases[] = {
        {"room { note: text(\"a [b|c\"); }", "never closed", "[b|c"},
        {"room { note: text(\"a ] b\"); }", "closes nothing", "] b"},
        {"room { note: text(\"{}\"); }", "expected a name", "}\""},
        {"room { note: text(\"{room.number\"); }", "expected '}'", "{room.n"},
        {"@words foe { \"x\" } room { note: text(\"{foes}\"); }", "did you mean 'foe'", "foes"},
        {"room { note: text(\"{goal.wall}\"); }", "has no attribute 'wall'", "wall}"},
        {"room { note: text(\"{@anvil}\"); }", "no prop or terrain", "anvil"},
        {"room { note: text(\"{big room}\"); }", "unknown modifier", "big"},
        {"room { note: text(\"{the room}\"); }", "only to a prop", "{the"},
        {"room { note: text(\"{6-2}\"); }", "lower first", "6-2"},
        {"room { note: text(\"a\", \"b\"); }", "after one string", ", \"b"},
        {"a { cell-label: text(\"x\"); }", "cannot give a value", "text"},
        {"@words x { \"{y}\" } @words y { \"[{x}]\" }", "in terms of itself", "x {"},
        {"@words x per-map { \"a\" { f: \"{x.f}\"; } }", "in terms of itself", "f: "},
        {"@words x per-map { \"a\" { plural: \"{plural x}\"; } }", "in terms of itself", "plural:"},
        {"@words x { \"a\" { f: \"b\"; } }", "fields need", "{ f:"},
        {"@words x per-map { \"a\" } room { note: text(\"{x.f}\"); }", "has the field", "f}"},
        {"@words x once { \"a\" }", "per-map", "once"},
        {"@words x { }", "text in straight quotes", "}"},
        {"@words goal { \"a\" }", "name of a fact", "goal"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        const char *recipe = make_recipe(cases[i].rules);
        warren_error error = test_expect_error(recipe, "");
        assert_contains(error.message, cases[i].message);
        assert_memory_equal(recipe + error.column - 1, cases[i].located_text,
                            strlen(cases[i].located_text));
    }
}

/* Returns the error of a chain of `count` lists, each of which names the next twice, as
 * alternatives if `is_choice`. The list after them has `last_entry`. */
static warren_error get_chain_error(int count, bool is_choice, const char *last_entry) {
    char rules[1 << 13];
    int length = snprintf(rules, sizeof rules, "room { note: text(\"{w0}\"); }");
    for (int i = 0; i < count; i++) {
        length += snprintf(rules + length, sizeof rules - (size_t)length,
                           "@words w%d { \"%s{w%d}%s{w%d}%s\" }", i, is_choice ? "[" : "", i + 1,
                           is_choice ? "|" : "", i + 1, is_choice ? "]" : "");
    }
    snprintf(rules + length, sizeof rules - (size_t)length, "@words w%d { \"%s\" }", count,
             last_entry);
    return test_expect_error(make_recipe(rules), "");
}

static void test_exponential_and_deep_lists_are_limited(void **) {
    assert_contains(get_chain_error(30, false, "x").message, "at most 65536 bytes");
    assert_contains(get_chain_error(30, false, "").message, "steps");
    assert_contains(get_chain_error(30, true, "{town}").message, "steps");
    assert_contains(get_chain_error(70, false, "x").message, "nested more than 64");
}

static const char story_rules[] =
    ":root { --title: text(\"{w}\"); } @words w per-map { \"known\" }"
    "a { title: var(--title); player-hook: text(\"{w}.\"); hook: \"Secret *plot*.\";"
    "wandering: text(\"secret rats\"), text(\"{town}\"), \"secret <b>\"; }"
    "room { props: p; note: text(\"secret {one @p}\"); }";

static void test_player_view_keeps_only_the_player_hook(void **) {
    warren_map *map = test_compile_and_generate(make_recipe(story_rules), 1, "title={w}");
    assert_string_equal(warren_map_hook(map), "Known. Secret *plot*.");
    assert_string_equal(warren_map_player_hook(map), "Known.");
    assert_string_equal(warren_level_wandering_at(warren_map_level_at(map, 0), 1), "secret <b>");
    assert_null(warren_level_wandering_at(warren_map_level_at(map, 0), 2));
    char *key = test_write_map(map, "md", NULL);
    assert_contains(key, "# \\{w\\}\n\nKnown. Secret \\*plot\\*.\n");
    assert_contains(key, "Wandering (d2):\n\n1. Secret rats\n2. secret &lt;b&gt;\n");
    free(key);
    static const char *const formats[] = {"md", "json", "svg", "geojson", "tmj"};
    for (size_t i = 0; i < WR_COUNT_OF(formats); i++) {
        char *text =
            test_write_map(map, formats[i], &(warren_write_options){.view = WARREN_VIEW_PLAYER});
        assert_null(strstr(text, "ecret "));
        free(text);
    }
    json_t *saved = furnished_save_map(map, WARREN_VIEW_PLAYER);
    assert_string_equal(json_string_value(json_object_get(saved, "hook")), "Known.");
    json_decref(saved);
    warren_map_free(map);
}

/* Compiles a recipe with every kind of template, and writes its key, with the allocator `user`. */
static bool run_story(const void *user, warren_error *error) {
    static const char text[] =
        "@words w per-element { \"a\\[\" { f: \"[b|{?room.goal}>c]\"; } }"
        "a { display: level; walls: thin; size: 24x12; roads: 1; doors: 100%; locks: 1; body: b;"
        "street-name: text(\"{w}\"); wandering: \"x\"; hook: \"x\"; player-hook: text(\"y\"); }"
        "b { display: grid; columns: 3; rows: 1; body: room; }"
        "room { props: p; terrain: lava; note: text(\"{w.f} {@p}\"); }";
    warren_recipe_options options = {.allocator = *(const warren_allocator *)user};
    warren_recipe *recipe = warren_recipe_compile(text, strlen(text), "test.css", &options, error);
    warren_map *map = recipe ? warren_generate(recipe, "1", error) : NULL;
    test_buffer buffer = {};
    bool ok = map && warren_write(map, "md", NULL, test_make_buffer_sink(&buffer), error);
    free(buffer.bytes);
    warren_map_free(map);
    warren_recipe_free(recipe);
    return ok;
}

static void test_allocation_failure_is_reported_without_leak(void **) {
    test_allocation_tracker tracker = {.label = "composed text"};
    warren_allocator allocator = test_make_tracking_allocator(&tracker);
    test_fail_each_allocation(&tracker, run_story, &allocator);
    assert_int_equal(tracker.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_templates_expand_to_expected_text),
        cmocka_unit_test(test_modifiers_inflect_english),
        cmocka_unit_test(test_fields_follow_their_entry),
        cmocka_unit_test(test_lists_are_sampled_without_replacement_and_keep_their_scope),
        cmocka_unit_test(test_neighbor_and_goal_match_the_geometry),
        cmocka_unit_test(test_invalid_templates_are_located),
        cmocka_unit_test(test_exponential_and_deep_lists_are_limited),
        cmocka_unit_test(test_player_view_keeps_only_the_player_hook),
        cmocka_unit_test(test_allocation_failure_is_reported_without_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
