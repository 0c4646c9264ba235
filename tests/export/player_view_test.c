/* Tests that the player view shows what is reachable without secret doors, and reveals nothing
 * else. */
#include "support/formats.h"
#include "support/tile_grid.h"

static const char *const recipes[] = {"dungeon", "undercity"};

static void test_player_view_shows_exactly_reachable_tiles([[maybe_unused]] void **state) {
    int hidden_count = 0;
    for (long seed = 0; seed < 200; seed++) {
        warren_map *map = test_compile_and_generate(recipes[seed % 2], seed,
                                                    "size=%ldx30 secret-doors=50%%", 30 + seed / 4);
        warren_map *player_map = test_round_trip_map(map, WARREN_VIEW_PLAYER);
        tile_grid full = tile_grid_from_level(map, 0, "seed %ld", seed);
        tile_grid visible =
            tile_grid_from_level(player_map, 0, "the player's view of seed %ld", seed);
        int *distances = tile_grid_compute_distances(&full, tile_grid_find_tile(&full, '<'), "#s");
        tile_grid_assert(&visible, visible.width == full.width && visible.height == full.height);
        for (int i = 0; full.tiles[i]; i++) {
            tile_grid_assert(&visible,
                             visible.tiles[i] == (distances[i] < 0 ? '#' : full.tiles[i]));
            hidden_count += full.tiles[i] == '.' && distances[i] < 0;
        }
        free(distances);
        free(visible.tiles);
        free(full.tiles);
        warren_map_free(player_map);
        warren_map_free(map);
    }
    assert_true(hidden_count > 1000);
}

/* If every format can be reproduced from the saved player view alone, none contains more
 * information than that. */
static void test_player_formats_depend_only_on_visible_data([[maybe_unused]] void **state) {
    for (long seed = 0; seed < 4; seed++) {
        warren_map *map = test_compile_and_generate(recipes[seed % 2], seed,
                                                    "size=36x28 secret-doors=50%% levels=2");
        warren_map *visible = test_round_trip_map(map, WARREN_VIEW_PLAYER);
        test_assert_same_formats(map, WARREN_VIEW_PLAYER, visible, WARREN_VIEW_GM, 2);
        warren_map_free(visible);
        warren_map_free(map);
    }
}

static void test_saved_player_view_omits_secret_members([[maybe_unused]] void **state) {
    static const char *const secrets[] = {"\"seed\"", "\"recipe\"", "\"passes\"", "\"number\"",
                                          "\"note\"", "\"secret\"", "\"locked\"", "\"lock\"",
                                          "\"key\"",  "\"region\"", "\"parent\""};
    for (size_t i = 0; i < 2; i++) {
        warren_map *map =
            test_compile_and_generate(recipes[i], 987654321, "%s secret-doors=50%% locks=2",
                                      i == 0 ? "theme=prison size=70x50" : "");
        char *full = test_write_map(map, "json", NULL);
        char *visible =
            test_write_map(map, "json", &(warren_write_options){.view = WARREN_VIEW_PLAYER});
        for (size_t j = 0; j < WR_COUNT_OF(secrets); j++) {
            assert_contains(full, secrets[j]);
            assert_null(strstr(visible, secrets[j]));
        }
        assert_null(strstr(visible, "987654321"));
        free(full);
        free(visible);
        warren_map_free(map);
    }
}

static void test_player_view_omits_seed_and_recipe([[maybe_unused]] void **state) {
    const warren_builtin *builtin = NULL;
    for (size_t i = 0; (builtin = warren_builtin_at(i)); i++) {
        warren_map *map = test_generate_builtin(builtin->name, 1);
        warren_map *visible = test_round_trip_map(map, WARREN_VIEW_PLAYER);
        assert_null(warren_map_seed(visible));
        char *text = test_write_map(visible, "json", NULL);
        assert_null(strstr(text, "\"recipe\""));
        free(text);
        warren_map_free(visible);
        warren_map_free(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_player_view_shows_exactly_reachable_tiles),
        cmocka_unit_test(test_player_formats_depend_only_on_visible_data),
        cmocka_unit_test(test_saved_player_view_omits_secret_members),
        cmocka_unit_test(test_player_view_omits_seed_and_recipe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
