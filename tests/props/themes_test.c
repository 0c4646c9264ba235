/* Tests the built-in themes, through the saved map. */
#include "base/math.h"
#include "props/furnished.h"
#include "support/allocator.h"

static const char *const themes[] = {"tomb", "temple", "fortress", "prison",
                                     "mine", "cave",   "sewer",    "laboratory"};

/* Returns level `index` of the saved map of `recipe` and `seed`. The caller releases it. */
static json_t *generate_level(const warren_recipe *recipe, long seed, size_t index) {
    warren_map *map = test_generate_map(recipe, seed);
    json_t *saved = furnished_save_map(map, WARREN_VIEW_GM);
    json_t *level = json_incref(json_array_get(json_object_get(saved, "levels"), index));
    json_decref(saved);
    warren_map_free(map);
    return level;
}

static bool has_text(const json_t *object, const char *key, const char *text) {
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, text) == 0;
}

static bool has_role(const json_t *room, const char *role) {
    const json_t *roles = json_object_get(room, "roles");
    bool is_found = false;
    for (size_t i = 0; i < json_array_size(roles); i++) {
        is_found |= strcmp(json_string_value(json_array_get(roles, i)), role) == 0;
    }
    return is_found;
}

/* Returns the number of props of `kind` in room `index` of `level`, or for NULL of visible ones. */
static int count_props(const json_t *level, size_t index, const char *kind) {
    const json_t *props = json_object_get(level, "props");
    int count = 0;
    for (size_t i = 0; i < json_array_size(props); i++) {
        const json_t *prop = json_array_get(props, i);
        const json_t *room = json_object_get(prop, "room");
        count += room && (size_t)json_integer_value(room) == index &&
                 (kind ? has_text(prop, "kind", kind) : !json_object_get(prop, "hidden"));
    }
    return count;
}

/* Returns the area of the bounding box of `room`. */
static double get_box_area(const json_t *room) {
    double box[4];
    for (size_t i = 0; i < WR_COUNT_OF(box); i++) {
        box[i] = json_number_value(json_array_get(json_object_get(room, "box"), i));
    }
    return (box[2] - box[0]) * (box[3] - box[1]);
}

/* Counts over the rooms of many levels. */
typedef struct room_counts {
    int total, furnished, small, great;
    int guarded, rewarded; /* Secret or locked rooms, and those of them that have treasure. */
    int min_per_level, max_per_level;
} room_counts;

static void count_rooms(const json_t *level, room_counts *counts) {
    const json_t *rooms = json_object_get(level, "rooms");
    for (size_t i = 0; i < json_array_size(rooms); i++) {
        const json_t *room = json_array_get(rooms, i);
        bool is_guarded = has_role(room, "secret") || has_role(room, "locked");
        counts->total++;
        counts->furnished += count_props(level, i, NULL) > 0;
        counts->small += get_box_area(room) <= 36;
        counts->great += get_box_area(room) >= 48;
        counts->guarded += is_guarded;
        counts->rewarded += is_guarded && count_props(level, i, "treasure") > 0;
        assert_int_equal(count_props(level, i, "boss"), has_role(room, "goal"));
    }
    int count = (int)json_array_size(rooms);
    counts->min_per_level = count < counts->min_per_level ? count : counts->min_per_level;
    counts->max_per_level = count > counts->max_per_level ? count : counts->max_per_level;
}

static void test_themes_are_compact_furnished_and_stocked(void **) {
    for (size_t theme = 0; theme < WR_COUNT_OF(themes); theme++) {
        warren_recipe *recipe = test_compile_recipe("dungeon", "theme=%s", themes[theme]);
        room_counts counts = {.min_per_level = INT32_MAX};
        long seed_count = test_scale_iterations(30);
        for (long seed = 0; seed < seed_count; seed++) {
            json_t *level = generate_level(recipe, seed, 0);
            furnished_check_routes(level, themes[theme]);
            count_rooms(level, &counts);
            json_decref(level);
        }
        print_message("%s: %d to %d rooms, %d%% furnished\n", themes[theme], counts.min_per_level,
                      counts.max_per_level, 100 * counts.furnished / WR_MAX(counts.total, 1));
        assert_in_range(counts.total / WR_MAX(seed_count, 1), 12, 22);
        assert_true(counts.max_per_level - counts.min_per_level >= 6);
        assert_true(100 * counts.furnished >= 85 * counts.total);
        assert_true(2 * counts.small > counts.total && counts.great >= seed_count);
        assert_true(counts.guarded > 0);
        assert_int_equal(counts.rewarded, counts.guarded);
        warren_recipe_free(recipe);
    }
}

static void test_undercities_and_worlds_are_furnished(void **) {
    static const char *const names[] = {"undercity", "world"};
    for (size_t i = 0; i < WR_COUNT_OF(names); i++) {
        warren_recipe *recipe = test_compile_recipe(names[i], "");
        size_t room_count = 0;
        size_t furnished_count = 0;
        for (long seed = 0; seed < 12; seed++) {
            json_t *level = generate_level(recipe, seed, 0);
            furnished_check_routes(level, names[i]);
            for (size_t room = 0; room < json_array_size(json_object_get(level, "rooms")); room++) {
                room_count++;
                furnished_count += count_props(level, room, NULL) > 0;
            }
            json_decref(level);
        }
        assert_true(room_count > 0 && 100 * furnished_count >= 85 * room_count);
        warren_recipe_free(recipe);
    }
}

static void test_purposes_have_their_furniture(void **) {
    static const struct {
        const char *theme, *purpose, *prop;
        int min_count;
    } cases[] = {{"fortress", "forge", "anvil", 1},
                 {"fortress", "forge", "hearth", 1},
                 {"tomb", "crypt", "sarcophagus", 3},
                 {"temple", "nave", "altar", 1},
                 {"prison", "cell-block", "cage", 3},
                 {"mine", "adit", "rails", 1},
                 {"mine", "smithy", "anvil", 1},
                 {"mine", "bunkhouse", "bunk", 1},
                 {"temple", "sanctum", "idol", 1},
                 {"laboratory", "library", "bookcase", 3},
                 {"laboratory", "summoning-room", "circle", 1}};
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        char text[128];
        snprintf(text, sizeof text, "@import \"dungeon\"; %s { --is-tested: yes }",
                 cases[i].purpose);
        warren_recipe *recipe = test_compile_recipe(text, "theme=%s", cases[i].theme);
        int room_count = 0;
        int complete_count = 0;
        for (long seed = 0; seed < 30; seed++) {
            json_t *level = generate_level(recipe, seed, 0);
            const json_t *rooms = json_object_get(level, "rooms");
            for (size_t room = 0; room < json_array_size(rooms); room++) {
                const json_t *data = json_object_get(json_array_get(rooms, room), "data");
                bool is_tested = json_object_get(data, "is-tested") != NULL;
                room_count += is_tested;
                complete_count +=
                    is_tested && count_props(level, room, cases[i].prop) >= cases[i].min_count;
            }
            json_decref(level);
        }
        if (room_count < 5 || 10 * complete_count < 9 * room_count) {
            fail_msg("%d of %d rooms '%s' have '%s'", complete_count, room_count, cases[i].purpose,
                     cases[i].prop);
        }
        warren_recipe_free(recipe);
    }
}

static void test_pews_face_their_altar(void **) {
    long pew_count = 0;
    for (size_t theme = 0; theme < 3; theme++) {
        warren_recipe *recipe = test_compile_recipe("dungeon", "theme=%s", themes[theme]);
        for (long seed = 0; seed < 20; seed++) {
            json_t *level = generate_level(recipe, seed, 0);
            const json_t *props = json_object_get(level, "props");
            const json_t *altar = NULL;
            for (size_t i = 0; i < json_array_size(props); i++) {
                const json_t *prop = json_array_get(props, i);
                altar = has_text(prop, "kind", "altar") ? prop : altar;
                if (has_text(prop, "kind", "pew")) {
                    assert_int_equal(furnished_get_integer(prop, "room"),
                                     furnished_get_integer(altar, "room"));
                    assert_int_equal(furnished_get_integer(prop, "rotation"),
                                     (furnished_get_integer(altar, "rotation") + 180) % 360);
                    pew_count++;
                }
            }
            json_decref(level);
        }
        warren_recipe_free(recipe);
    }
    assert_true(pew_count > 200);
}

static void test_room_count_never_omits_the_keep(void **) {
    warren_recipe *recipe = test_compile_recipe("dungeon", "theme=fortress rooms=12");
    for (long seed = 0; seed < 40; seed++) {
        json_t *level = generate_level(recipe, seed, 0);
        room_counts counts = {};
        count_rooms(level, &counts);
        assert_true(counts.great > 0);
        json_decref(level);
    }
    warren_recipe_free(recipe);
}

static void test_room_count_fits_its_automatic_size_with_any_splitter(void **) {
    static const char *const splitters[] = {"bsp-tree", "whirl", "voronoi", "slice"};
    for (size_t i = 0; i < WR_COUNT_OF(themes) * WR_COUNT_OF(splitters); i++) {
        int expected_count = i % 2 ? 25 : 12;
        warren_recipe *recipe = test_compile_recipe(
            "dungeon", "theme=%s split=%s rooms=%d", themes[i / WR_COUNT_OF(splitters)],
            splitters[i % WR_COUNT_OF(splitters)], expected_count);
        for (long seed = 1; seed <= 7; seed++) {
            warren_map *map = test_generate_map(recipe, seed);
            warren_room room;
            assert_true(warren_level_room_at(map, warren_map_level_at(map, 0),
                                             (size_t)expected_count - 1, &room));
            warren_map_free(map);
        }
        warren_recipe_free(recipe);
    }
}

static void test_stairs_down_are_near_a_corner(void **) {
    warren_recipe *recipe = test_compile_recipe("dungeon", "theme=prison");
    for (long seed = 0; seed < 40; seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        const warren_level *level = warren_map_level_at(map, 0);
        warren_feature stairs;
        for (size_t i = 0;
             warren_level_feature_at(level, i, &stairs) && stairs.kind != WARREN_STAIRS_DOWN; i++) {
        }
        warren_room room;
        for (size_t i = 0; warren_level_room_at(map, level, i, &room) &&
                           !warren_level_room_has_cell(level, i, stairs.cell);
             i++) {
        }
        double x_offset =
            WR_MIN(stairs.cell.x - room.bounds.left, room.bounds.right - 1 - stairs.cell.x);
        double y_offset =
            WR_MIN(stairs.cell.y - room.bounds.top, room.bounds.bottom - 1 - stairs.cell.y);
        assert_true(x_offset >= 0 && x_offset <= 2 && y_offset == 0);
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

/* On these seeds a corridor leads from the entrance's room to the farthest large room. */
static void test_goal_is_not_adjacent_to_entrance(void **) {
    static const long seeds[] = {257, 587, 606, 657, 764, 784, 1219, 1316};
    warren_recipe *recipe = test_compile_recipe("dungeon", "");
    for (size_t i = 0; i < WR_COUNT_OF(seeds); i++) {
        json_t *level = generate_level(recipe, seeds[i], 0);
        const json_t *rooms = json_object_get(level, "rooms");
        json_int_t goal_depth = 0;
        for (size_t index = 0; index < json_array_size(rooms); index++) {
            const json_t *room = json_array_get(rooms, index);
            goal_depth +=
                has_role(room, "goal") * json_integer_value(json_object_get(room, "depth"));
        }
        assert_true(goal_depth >= 2);
        json_decref(level);
    }
    warren_recipe_free(recipe);
}

static void test_default_map_is_that_of_one_theme(void **) {
    enum { SEED_COUNT = 48 };
    warren_recipe *recipe = test_compile_recipe("dungeon", "");
    json_t *levels[SEED_COUNT];
    for (long seed = 0; seed < SEED_COUNT; seed++) {
        levels[seed] = generate_level(recipe, seed, 0);
    }
    warren_recipe_free(recipe);
    int total_count = 0;
    for (size_t theme = 0; theme < WR_COUNT_OF(themes); theme++) {
        recipe = test_compile_recipe("dungeon", "theme=%s", themes[theme]);
        int match_count = 0;
        for (long seed = 0; seed < SEED_COUNT; seed++) {
            json_t *level = generate_level(recipe, seed, 0);
            match_count += json_equal(level, levels[seed]);
            json_decref(level);
        }
        assert_true(match_count > 0);
        total_count += match_count;
        warren_recipe_free(recipe);
    }
    assert_int_equal(total_count, SEED_COUNT);
    for (long seed = 0; seed < SEED_COUNT; seed++) {
        json_decref(levels[seed]);
    }
}

/* Returns the peak memory of compiling the dungeon recipe with `theme`. */
static size_t measure_compilation(const char *theme) {
    test_allocation_tracker tracker = {};
    const warren_recipe_options options = {.settings = &(warren_setting){"theme", theme},
                                           .setting_count = 1,
                                           .allocator = test_make_tracking_allocator(&tracker)};
    warren_recipe *recipe = warren_recipe_builtin("dungeon", &options, NULL);
    assert_non_null(recipe);
    warren_recipe_free(recipe);
    assert_int_equal(tracker.live_bytes, 0);
    return tracker.peak_bytes;
}

static void test_unused_themes_are_not_compiled(void **) {
    size_t one_theme_bytes = measure_compilation("tomb");
    assert_true(5 * measure_compilation("none") < one_theme_bytes);
    assert_true(measure_compilation("choice(tomb, mine, cave)") < one_theme_bytes * 5 / 4);
}

static void test_no_theme_gives_bare_geometry(void **) {
    static const char *const names[] = {"dungeon", "undercity", "world"};
    static const char *const members[] = {"\"hook\"", "\"note\"", "\"symbols\"", "\"material\""};
    for (size_t i = 0; i < WR_COUNT_OF(names); i++) {
        warren_map *map = test_compile_and_generate(names[i], 1, "theme=none");
        char *text = test_write_map(map, "json", NULL);
        for (size_t member = 0; member < WR_COUNT_OF(members); member++) {
            assert_null(strstr(text, members[member]));
        }
        free(text);
        warren_map_free(map);
    }
}

static void test_flags_work_with_every_theme(void **) {
    static const char *const settings[] = {
        "size=5x5 levels=2", "loops=20 highlight-loops=yes", "loops=0 doors=0 secret-doors=0",
        "locks=5 doors=100% secret-doors=100% title=Ash cell-label=2m grid-lines=no"};
    for (size_t theme = 0; theme < WR_COUNT_OF(themes); theme++) {
        for (size_t i = 0; i < WR_COUNT_OF(settings) + 2; i++) {
            warren_recipe *recipe =
                i < WR_COUNT_OF(settings)
                    ? test_compile_recipe("dungeon", "theme=%s %s", themes[theme], settings[i])
                    : test_compile_recipe("dungeon", "theme=%s split=%s", themes[theme],
                                          test_get_cyclic_splitter_name(theme + 4 * i + i / 5));
            for (long seed = 0; seed < 4; seed++) {
                json_t *level = generate_level(recipe, seed, 0);
                furnished_check_routes(level, themes[theme]);
                json_decref(level);
            }
            warren_recipe_free(recipe);
        }
    }
}

/* Returns whether a visible prop of `level` covers the cell (`x`, `y`). */
static bool is_covered(const json_t *level, int x, int y) {
    const json_t *props = json_object_get(level, "props");
    for (size_t i = 0; i < json_array_size(props); i++) {
        const json_t *prop = json_array_get(props, i);
        int left = furnished_get_integer(prop, "x");
        int top = furnished_get_integer(prop, "y");
        if (x >= left && x < left + furnished_get_integer(prop, "width") && y >= top &&
            y < top + furnished_get_integer(prop, "height") && !json_object_get(prop, "hidden")) {
            return true;
        }
    }
    return false;
}

/* Adds to `counts[0]` the gaps of one cell between the props along a west-to-east wall of the thick
 * `level`, and to `counts[1]` those that are in front of a secret door. */
static void count_gaps(const json_t *level, int counts[2]) {
    const json_t *rows = json_object_get(level, "tiles");
    for (size_t y = 1; y + 1 < json_array_size(rows); y++) {
        const char *row = json_string_value(json_array_get(rows, y));
        for (size_t wall_y = y - 1; wall_y <= y + 1; wall_y += 2) {
            const char *wall = json_string_value(json_array_get(rows, wall_y));
            for (int x = 1; row[x + 1]; x++) {
                bool is_gap = row[x] == '.' && strchr("#s", wall[x]) &&
                              is_covered(level, x - 1, (int)y) && !is_covered(level, x, (int)y) &&
                              is_covered(level, x + 1, (int)y);
                counts[0] += is_gap;
                counts[1] += is_gap && wall[x] == 's';
            }
        }
    }
}

static void test_gap_between_props_does_not_predict_secret_door(void **) {
    warren_recipe *recipe = test_compile_recipe("dungeon", "");
    int counts[2] = {};
    for (long seed = 0; seed < 80; seed++) {
        json_t *level = generate_level(recipe, seed, 0);
        count_gaps(level, counts);
        json_decref(level);
    }
    print_message("%d of %d gaps are at a secret door\n", counts[1], counts[0]);
    assert_true(counts[0] >= 200 && 12 * counts[1] <= counts[0]);
    warren_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_themes_are_compact_furnished_and_stocked),
        cmocka_unit_test(test_undercities_and_worlds_are_furnished),
        cmocka_unit_test(test_purposes_have_their_furniture),
        cmocka_unit_test(test_pews_face_their_altar),
        cmocka_unit_test(test_room_count_never_omits_the_keep),
        cmocka_unit_test(test_room_count_fits_its_automatic_size_with_any_splitter),
        cmocka_unit_test(test_stairs_down_are_near_a_corner),
        cmocka_unit_test(test_goal_is_not_adjacent_to_entrance),
        cmocka_unit_test(test_default_map_is_that_of_one_theme),
        cmocka_unit_test(test_unused_themes_are_not_compiled),
        cmocka_unit_test(test_no_theme_gives_bare_geometry),
        cmocka_unit_test(test_flags_work_with_every_theme),
        cmocka_unit_test(test_gap_between_props_does_not_predict_secret_door),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
