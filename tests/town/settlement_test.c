/* Tests what a settlement has at each population and on each site, and its key. */
#include <math.h>

#include <warren/regions.h>
#include <warren/town.h>

#include "kinds/town/premises.h"
#include "support/test.h"

static size_t count_pois(const warren_map *map, const char *type) {
    size_t count = 0;
    warren_town_poi poi;
    for (size_t i = 0; warren_town_poi_at(map, i, &poi); i++) {
        count += strcmp(poi.type, type) == 0;
    }
    return count;
}

static bool has_suffix(const char *text, const char *suffix) {
    return strlen(text) >= strlen(suffix) &&
           strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

/* Returns whether `region` is inside an element called `name`. */
static bool has_ancestor(const warren_map *map, uint32_t region, const char *name) {
    warren_region info;
    for (; warren_region_get(map, region, &info); region = info.parent) {
        if (strcmp(info.name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void test_hamlet_is_a_dozen_houses(void **) {
    warren_recipe *recipe = test_compile_recipe("town", "population=60");
    for (long seed = 0; seed < test_scale_iterations(12); seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        assert_in_range((long)test_get_stat(map, "buildings"), 10, 12);
        assert_true(test_get_stat(map, "towers") == 0 && warren_map_bounds(map).right <= 300);
        assert_int_equal(count_pois(map, "keep") + count_pois(map, "temple"), 0);
        assert_int_equal(count_pois(map, "inn"), 1);
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

static void test_name_suits_site(void **) {
    for (int site = 0; site < 4; site++) {
        bool has_coast = site % 2;
        bool has_river = site / 2;
        warren_recipe *recipe =
            test_compile_recipe("town", "population=20 coast=%d river=%d", has_coast, has_river);
        size_t haven_count = 0;
        size_t crossing_count = 0;
        for (long seed = 0; seed < 60; seed++) {
            warren_map *map = test_generate_map(recipe, seed);
            const char *name = warren_town_name(map);
            haven_count += has_suffix(name, "haven") || has_suffix(name, "port");
            crossing_count += has_suffix(name, "ford") || has_suffix(name, "bridge");
            warren_map_free(map);
        }
        assert_int_equal(haven_count > 0, has_coast);
        assert_int_equal(crossing_count > 0, has_river && !has_coast);
        warren_recipe_free(recipe);
    }
}

/* Returns whether the town itself has walls of two widths. The inner wall is the thinner. */
static bool has_inner_wall(const warren_map *map) {
    warren_town_part part;
    double widths[2] = {INFINITY, 0};
    for (size_t i = 0; warren_town_part_at(map, i, &part); i++) {
        if (part.kind == WARREN_TOWN_WALL && part.region == 0) {
            widths[0] = fmin(widths[0], part.width);
            widths[1] = fmax(widths[1], part.width);
        }
    }
    return widths[0] < widths[1];
}

static size_t count_markets(const warren_map *map) {
    size_t count = 0;
    warren_town_part part;
    for (size_t i = 0; warren_town_part_at(map, i, &part); i++) {
        count += part.ground && strcmp(part.ground, "market") == 0;
    }
    return count;
}

static void test_cities_differ_in_structure_and_have_every_use(void **) {
    static const char *const types[] = {"inn", "smithy", "temple", "guildhall", "shop"};
    constexpr long SEED_COUNT = 16;
    warren_recipe *recipe = test_compile_recipe("town", "");
    long counts[4] = {};
    for (long seed = 0; seed < SEED_COUNT; seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        bool has_coast = test_get_stat(map, "piers") > 0;
        counts[0] += has_coast;
        counts[1] += count_pois(map, "keep") > 0;
        counts[2] += has_inner_wall(map);
        counts[3] += count_markets(map) > 1U + has_coast;
        for (size_t i = 0; i < WR_COUNT_OF(types); i++) {
            assert_true(count_pois(map, types[i]) > 0);
        }
        warren_map_free(map);
    }
    for (size_t i = 0; i < WR_COUNT_OF(counts); i++) {
        assert_in_range(counts[i], 2, SEED_COUNT - 2);
    }
    warren_recipe_free(recipe);
}

/* Returns the number of references such as "(7)" in the note of `poi`, and checks that each follows
 * the name or the owner of that point of interest. */
static size_t check_references(const warren_map *map, const warren_town_poi *poi) {
    size_t count = 0;
    for (const char *cursor = strchr(poi->note, '('); cursor; cursor = strchr(cursor + 1, '(')) {
        warren_town_poi other;
        assert_true(warren_town_poi_at(map, strtoul(cursor + 1, NULL, 10) - 1, &other));
        char before[600];
        (void)snprintf(before, sizeof before, "%.*s", (int)(cursor - 1 - poi->note), poi->note);
        assert_true(other.number != poi->number &&
                    (has_suffix(before, other.name) || has_suffix(before, other.owner)));
        count++;
    }
    return count;
}

static void test_key_and_map_have_every_poi(void **) {
    for (long seed = 0; seed < test_scale_iterations(4); seed++) {
        warren_map *map = test_compile_and_generate("town", seed, "population=%d coast=yes",
                                                    seed % 2 ? 400 : 6000);
        char *key = test_write_map(map, "md", NULL);
        char *svg = test_write_map(map, "svg", NULL);
        warren_write_options player = {.view = WARREN_VIEW_PLAYER};
        char *views[] = {test_write_map(map, "md", &player), test_write_map(map, "json", &player),
                         test_write_map(map, "geojson", &player)};
        size_t reference_count = 0;
        warren_town_poi poi;
        for (size_t i = 0; warren_town_poi_at(map, i, &poi); i++) {
            char expected[200];
            (void)snprintf(expected, sizeof expected, "\n## %u. %s\n", (unsigned)poi.number,
                           poi.name);
            assert_contains(key, expected);
            assert_contains(key, poi.owner);
            assert_contains(key, poi.note);
            (void)snprintf(expected, sizeof expected, ">%u</text>", (unsigned)poi.number);
            assert_contains(svg, expected);
            for (size_t view = 0; view < WR_COUNT_OF(views); view++) {
                assert_contains(views[view], poi.name);
                assert_null(strstr(views[view], poi.note));
            }
            assert_true(!has_suffix(poi.name, "Chandlery") ||
                        has_ancestor(map, poi.region, "docks"));
            reference_count += check_references(map, &poi);
        }
        assert_true(reference_count > 0);
        for (size_t view = 0; view < WR_COUNT_OF(views); view++) {
            free(views[view]);
        }
        free(svg);
        free(key);
        warren_map_free(map);
    }
}

static void test_poi_names_are_distinct(void **) {
    warren_recipe *recipe = test_compile_recipe("town", "");
    for (long seed = 0; seed < test_scale_iterations(8); seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        warren_town_poi poi, other;
        for (size_t i = 0; warren_town_poi_at(map, i, &poi); i++) {
            for (size_t j = i + 1; warren_town_poi_at(map, j, &other); j++) {
                assert_string_not_equal(poi.name, other.name);
            }
        }
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

static void test_landmark_without_building_has_no_name_or_wall(void **) {
    for (int padding = 0; padding <= 200; padding += 200) {
        char recipe[300];
        (void)snprintf(recipe, sizeof recipe,
                       "town { size: 500x500; body: block; landmarks: castle; main-streets: 4; }"
                       "castle { display: ward; name: 'Red Keep'; town-wall: yes; body: keep; }"
                       "keep { display: building; plan: keep; padding: %d; }",
                       padding);
        warren_map *map = test_compile_and_generate(recipe, 1, "");
        char *svg = test_write_map(map, "svg", NULL);
        assert_int_equal(test_get_stat(map, "buildings") > 0, padding == 0);
        assert_int_equal(test_get_stat(map, "towers") > 0, padding == 0);
        assert_int_equal(strstr(svg, "Red Keep") != NULL, padding == 0);
        free(svg);
        warren_map_free(map);
    }
}

static void test_premises_are_found_by_number_or_path(void **) {
    warren_map *map = test_compile_and_generate("town", 1, "population=1500");
    warren_error error;
    warren_town_poi poi;
    wr_premises by_number;
    wr_premises by_path;
    size_t count = 0;
    for (; warren_town_poi_at(map, count, &poi); count++) {
        char selector[100];
        (void)snprintf(selector, sizeof selector, "%u", (unsigned)poi.number);
        assert_true(wr_find_premises(map, selector, &by_number, &error));
        warren_region_path(map, poi.region, selector, sizeof selector);
        assert_true(wr_find_premises(map, selector, &by_path, &error));
        assert_true(by_number.region == poi.region && by_path.number == poi.number);
        assert_string_equal(by_path.type, poi.type);
        assert_string_equal(by_path.owner, poi.owner);
    }
    char expected[40];
    (void)snprintf(expected, sizeof expected, "this town has 1 to %zu", count);
    assert_false(wr_find_premises(map, "99999999999999999999999", &by_number, &error));
    assert_contains(error.message, expected);
    assert_false(wr_find_premises(map, "0.1", &by_path, &error));
    assert_contains(error.message, "not a building");
    warren_map_free(map);
}

static void test_contradictory_settings_are_rejected(void **) {
    static const char *const cases[][2] = {
        {"population=5", "from 20 to"},
        {"population=60 wall=yes", "a wall needs a population of at least 250"},
        {"population=60 split=grid", "only houses along its lanes"},
        {"population=60 lot-split=grid", "only houses along its lanes"},
        {"population=60 sprawl=2", "only houses along its lanes"},
        {"population=9000 size=300x300", "needs a size of at least"},
        {"population=9000 size=2000x2000 extent=0.5", "together determine the extent"},
        {"population=9000 extent=2", "must be at most 0.9"},
        {"population=9000 boundary=%s", "fills all of a boundary"},
        {"coast=yes boundary=%s", "the boundary determines"},
    };
    const char *path = test_create_file(
        "land.geojson",
        "{\"type\": \"Polygon\", \"coordinates\": [[[0,0],[900,0],[0,900],[0,0]]]}");
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        assert_contains(test_expect_error("town", cases[i][0], path).message, cases[i][1]);
    }
    assert_contains(test_expect_error("town { size: 300x300; body: ward; points-of-interest: inn; }"
                                      "inn { wards: 'wadr'; }",
                                      "")
                        .message,
                    "no such element");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_hamlet_is_a_dozen_houses),
        cmocka_unit_test(test_name_suits_site),
        cmocka_unit_test(test_cities_differ_in_structure_and_have_every_use),
        cmocka_unit_test(test_key_and_map_have_every_poi),
        cmocka_unit_test(test_poi_names_are_distinct),
        cmocka_unit_test(test_landmark_without_building_has_no_name_or_wall),
        cmocka_unit_test(test_premises_are_found_by_number_or_path),
        cmocka_unit_test(test_contradictory_settings_are_rejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
