/* The game queries, against oracles that know only the text format and the public accessors. */
#include "support/allocator.h"
#include "support/tile_grid.h"

/* The oracle's tiles for what blocks movement, and for a locked door. */
constexpr char OBSTACLE = 'O';
constexpr char LOCKED_DOOR = 'L';

static const char furnished_recipe[] =
    ":root { --walls: thick; }"
    "a { display: level; size: 41x31; walls: var(--walls); doors: 100%; secret-doors: 30%;"
    "    locks: 3; loop-density: 2; body: b; }"
    "b { display: bsp-tree; max-width: 11; max-height: 11; min-width: 6; min-height: 6; body: c; }"
    "c { display: room; shape: choice(plain, ell, cave); props: crate, rug; terrain: pool; }"
    "crate { blocks: yes; count: 2; } rug { blocks: no; }"
    "pool { material: lava; }";

typedef struct fixture {
    warren_map *map;
    const warren_level *level;
    warren_level_info info;
    warren_grid *grid;
    tile_grid oracle;
} fixture;

static char *get_oracle_tile(const fixture *f, warren_cell cell) {
    return &f->oracle.tiles[tile_grid_get_cell_index(&f->oracle, f->level, cell)];
}

static void mark_obstacles(const fixture *f) {
    warren_prop prop;
    for (size_t i = 0; warren_level_prop_at(f->level, i, &prop); i++) {
        for (int32_t j = 0; j < prop.width * prop.height; j++) {
            *get_oracle_tile(
                f, (warren_cell){prop.cell.x + j % prop.width, prop.cell.y + j / prop.width}) =
                prop.blocks_movement ? OBSTACLE : 'p';
        }
    }
    warren_terrain terrain;
    warren_cell cell;
    for (size_t i = 0; warren_level_terrain_at(f->level, i, &terrain); i++) {
        for (size_t j = 0; warren_level_terrain_cell_at(f->level, i, j, &cell); j++) {
            *get_oracle_tile(f, cell) = terrain.blocks_movement ? OBSTACLE : 'p';
        }
    }
}

/* Returns the oracle's tile of `door`. */
static char *get_door_tile(const fixture *f, const warren_door *door) {
    int offset = door->side == WARREN_WEST ? 1 : f->oracle.width;
    return get_oracle_tile(f, door->cell) - (f->info.is_thick ? 0 : offset);
}

static fixture create_fixture(int seed) {
    fixture f = {.map = test_compile_and_generate(furnished_recipe, seed, "walls=%s",
                                                  seed % 2 ? "thin" : "thick")};
    f.level = warren_map_level_at(f.map, 0);
    f.info = warren_level_describe(f.level);
    f.grid = warren_grid_create(f.map, f.level, NULL);
    f.oracle = tile_grid_from_level(f.map, 0, "seed %d", seed);
    for (int i = 0; f.oracle.tiles[i]; i++) {
        warren_cell tile = {i % f.oracle.width, i / f.oracle.width};
        assert_int_equal(warren_grid_get_tile(f.grid, tile), f.oracle.tiles[i]);
    }
    mark_obstacles(&f);
    warren_door door;
    for (size_t i = 0; warren_level_door_at(f.level, i, &door); i++) {
        if (door.kind == WARREN_DOOR_LOCKED) {
            *get_door_tile(&f, &door) = LOCKED_DOOR;
        }
    }
    return f;
}

static void free_fixture(fixture *f) {
    warren_grid_free(f->grid);
    warren_map_free(f->map);
    free(f->oracle.tiles);
}

static warren_cell find_feature(const fixture *f, warren_feature_kind kind) {
    warren_feature feature = {};
    for (size_t i = 0; warren_level_feature_at(f->level, i, &feature) && feature.kind != kind;
         i++) {
    }
    assert_int_equal(feature.kind, kind);
    return feature.cell;
}

/* Returns the oracle's tile that a step from `from` to the adjacent cell `to` passes. */
static char *get_crossed_tile(const fixture *f, warren_cell from, warren_cell to) {
    assert_int_equal(abs(from.x - to.x) + abs(from.y - to.y), 1);
    char *target = get_oracle_tile(f, to);
    return f->info.is_thick ? target : target + (get_oracle_tile(f, from) - target) / 2;
}

static void assert_distances_match(const fixture *f, warren_walk_options options,
                                   const char *barriers) {
    warren_cell start = find_feature(f, WARREN_STAIRS_UP);
    warren_cell end = find_feature(f, WARREN_STAIRS_DOWN);
    /* A corner of a thin level is no cell, so the oracle must not walk across one. */
    for (int i = 0; !f->info.is_thick && f->oracle.tiles[i]; i++) {
        if (i % f->oracle.width % 2 == 0 && i / f->oracle.width % 2 == 0) {
            f->oracle.tiles[i] = '#';
        }
    }
    int *expected = tile_grid_compute_distances(
        &f->oracle, tile_grid_get_cell_index(&f->oracle, f->level, start), barriers);
    uint32_t *actual = calloc((size_t)f->info.width * (size_t)f->info.height, sizeof *actual);
    assert_true(warren_grid_compute_distances(f->grid, &start, 1, &options, actual, NULL));
    for (int32_t i = 0; i < f->info.width * f->info.height; i++) {
        warren_cell cell = {i % f->info.width, i / f->info.width};
        int tile_steps = expected[tile_grid_get_cell_index(&f->oracle, f->level, cell)];
        assert_int_equal(actual[i],
                         tile_steps < 0 ? WARREN_NONE : (uint32_t)tile_steps >> !f->info.is_thick);
    }
    warren_path *path = warren_grid_find_path(f->grid, start, end, &options, NULL);
    assert_int_equal(path->count, (uint32_t)(actual[end.y * f->info.width + end.x] + 1));
    for (size_t i = 1; i < path->count; i++) {
        assert_null(strchr(barriers, *get_crossed_tile(f, path->cells[i - 1], path->cells[i])));
        assert_null(strchr(barriers, *get_oracle_tile(f, path->cells[i])));
    }
    warren_path_free(path);
    free(actual);
    free(expected);
}

static void test_distances_and_paths_match_oracle(void **) {
    for (int seed = 0; seed < test_scale_iterations(30); seed++) {
        fixture f = create_fixture(seed);
        assert_true(tile_grid_count_tiles(&f.oracle, "O") > 0);
        assert_distances_match(&f, (warren_walk_options){}, "#O");
        assert_distances_match(&f, (warren_walk_options){.ignores_obstacles = true}, "#");
        assert_distances_match(&f, (warren_walk_options){.avoids_secret_doors = true}, "#Os");
        assert_distances_match(&f, (warren_walk_options){.avoids_locked_doors = true}, "#OL");
        assert_distances_match(&f, (warren_walk_options){false, true, (uint32_t[]){3, 1, 2}, 3},
                               "#O");
        free_fixture(&f);
    }
}

/* Unlocks, in the oracle, the doors of any key on `cell`. Returns whether there is one. */
static bool collect_key(const fixture *f, warren_cell cell) {
    warren_feature key;
    warren_door door;
    bool is_found = false;
    for (size_t i = 0; warren_level_feature_at(f->level, i, &key); i++) {
        bool is_here = key.kind == WARREN_KEY && key.cell.x == cell.x && key.cell.y == cell.y;
        for (size_t j = 0; is_here && warren_level_door_at(f->level, j, &door); j++) {
            *get_door_tile(f, &door) = door.lock == key.lock ? '+' : *get_door_tile(f, &door);
        }
        is_found |= is_here;
    }
    return is_found;
}

static void test_critical_path_collects_keys_before_locks(void **) {
    int key_count = 0;
    for (int seed = 0; seed < test_scale_iterations(60); seed++) {
        fixture f = create_fixture(seed);
        warren_cell ends[] = {find_feature(&f, WARREN_STAIRS_UP),
                              find_feature(&f, WARREN_STAIRS_DOWN)};
        warren_path *path = warren_grid_find_critical_path(f.grid, NULL);
        warren_path *keyless = warren_grid_find_path(f.grid, ends[0], ends[1],
                                                     &(warren_walk_options){true, true}, NULL);
        assert_true(path->count > 0 && (keyless->count == 0 || keyless->count == path->count));
        assert_memory_equal(&path->cells[0], &ends[0], sizeof *ends);
        assert_memory_equal(&path->cells[path->count - 1], &ends[1], sizeof *ends);
        for (size_t i = 1; i < path->count; i++) {
            assert_null(strchr("#OLs", *get_crossed_tile(&f, path->cells[i - 1], path->cells[i])));
            key_count += collect_key(&f, path->cells[i]);
        }
        warren_path_free(keyless);
        warren_path_free(path);
        free_fixture(&f);
    }
    assert_true(key_count > 10);
}

static void assert_room_queries(const fixture *f, uint32_t room) {
    warren_cell cells[256];
    size_t count = warren_grid_list_room_cells(f->grid, room, cells, WR_COUNT_OF(cells));
    size_t expected_count = 0;
    for (int32_t i = 0; i < f->info.width * f->info.height; i++) {
        warren_cell cell = {i % f->info.width, i / f->info.width};
        bool is_in_room = warren_level_room_has_cell(f->level, room, cell);
        assert_int_equal(warren_grid_find_room(f->grid, cell) == room, is_in_room);
        if (is_in_room) {
            assert_memory_equal(&cells[expected_count++], &cell, sizeof cell);
        }
    }
    assert_int_equal(count, expected_count);
    warren_cell picks[3];
    assert_true(warren_grid_find_room_center(f->grid, room, &picks[0]));
    assert_true(warren_grid_is_walkable(f->grid, picks[0]));
    if (warren_grid_pick_free_cell(f->grid, room, "a", &picks[1])) {
        assert_true(warren_grid_pick_free_cell(f->grid, room, "a", &picks[2]));
        assert_memory_equal(&picks[1], &picks[2], sizeof *picks);
        for (size_t i = 0; i < 2; i++) {
            assert_int_equal(*get_oracle_tile(f, picks[i]), '.');
            assert_true(warren_level_room_has_cell(f->level, room, picks[i]));
        }
    }
}

static void test_room_cells_centers_and_free_cells(void **) {
    for (int seed = 0; seed < test_scale_iterations(10); seed++) {
        fixture f = create_fixture(seed);
        for (uint32_t room = 0; room < f.info.room_count; room++) {
            assert_room_queries(&f, room);
        }
        warren_cell cell;
        assert_false(warren_grid_find_room_center(f.grid, f.info.room_count, &cell));
        assert_false(warren_grid_pick_free_cell(f.grid, (uint32_t)f.info.room_count, "", &cell));
        assert_int_equal(warren_grid_list_room_cells(f.grid, WARREN_NONE, NULL, 0), 0);
        free_fixture(&f);
    }
}

static void test_positions_outside_level(void **) {
    fixture f = create_fixture(1);
    warren_cell cell = {-1, INT32_MAX};
    warren_error error;
    assert_int_equal(warren_grid_get_tile(f.grid, cell), WARREN_TILE_WALL);
    assert_int_equal(warren_grid_find_room(f.grid, cell), WARREN_NONE);
    assert_false(warren_grid_is_walkable(f.grid, cell));
    assert_null(warren_grid_find_path(f.grid, (warren_cell){}, (warren_cell){41, 0}, NULL, &error));
    assert_contains(error.message, "from 0,0 to 40,30; got 41,0");
    assert_false(warren_level_tile_to_cell(f.level, (warren_cell){2, 1}, &cell));
    assert_false(warren_level_tile_to_cell(f.level, (warren_cell){-1, 1}, &cell));
    assert_true(warren_level_tile_to_cell(
        f.level, warren_level_cell_to_tile(f.level, (warren_cell){40, 7}), &cell));
    assert_true(cell.x == 40 && cell.y == 7);
    free_fixture(&f);
}

/* Runs each query that allocates on the map `user`. */
static bool run_queries(const void *user, warren_error *error) {
    const warren_map *map = user;
    static uint32_t distances[41 * 31];
    static uint8_t masks[41 * 31];
    warren_stat stats[WARREN_MAX_STAT_COUNT];
    warren_grid *grid = warren_grid_create(map, warren_map_level_at(map, 0), error);
    warren_path *path = grid ? warren_grid_find_critical_path(grid, error) : NULL;
    warren_path *direct_path =
        path ? warren_grid_find_path(grid, path->cells[0], path->cells[9], NULL, error) : NULL;
    bool ok = direct_path &&
              warren_grid_compute_distances(grid, path->cells, 2, NULL, distances, error) &&
              warren_grid_compute_autotile_masks(grid, WARREN_AUTOTILE_BLOB, masks, error) &&
              warren_map_list_stats(map, stats, error) > 0;
    warren_path_free(direct_path);
    warren_path_free(path);
    warren_grid_free(grid);
    return ok;
}

static void test_query_allocation_failure(void **) {
    test_allocation_tracker tracker = {.label = "queries"};
    warren_recipe_options options = {.allocator = test_make_tracking_allocator(&tracker)};
    warren_recipe *recipe =
        warren_recipe_compile(furnished_recipe, strlen(furnished_recipe), "a.css", &options, NULL);
    warren_map *map = test_generate_map(recipe, 2);
    test_fail_each_allocation(&tracker, run_queries, map);
    warren_map_free(map);
    warren_recipe_free(recipe);
}

typedef struct buffer_job {
    const warren_map *map;
    warren_allocator allocator;
} buffer_job;

static bool write_svg_to_buffer(const void *user, warren_error *error) {
    const buffer_job *job = user;
    warren_buffer buffer = {.allocator = job->allocator};
    bool ok = warren_write_to_buffer(job->map, "text", NULL, &buffer, error) &&
              warren_write_to_buffer(job->map, "svg", NULL, &buffer, error);
    if (ok) {
        char *expected = test_write_map(job->map, "svg", NULL);
        assert_string_equal(buffer.bytes, expected);
        assert_int_equal(buffer.size, strlen(expected));
        free(expected);
        warren_buffer_free(&buffer);
    }
    return ok;
}

static void test_buffer_and_stats_match_formats(void **) {
    fixture f = create_fixture(2);
    test_allocation_tracker tracker = {.label = "buffer"};
    test_fail_each_allocation(&tracker, write_svg_to_buffer,
                              &(buffer_job){f.map, test_make_tracking_allocator(&tracker)});
    warren_stat stats[WARREN_MAX_STAT_COUNT];
    size_t count = warren_map_list_stats(f.map, stats, NULL);
    assert_true(count > 10);
    for (size_t i = 0; i < count; i++) {
        assert_true(stats[i].value == test_get_stat(f.map, stats[i].name));
    }
    free_fixture(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_distances_and_paths_match_oracle),
        cmocka_unit_test(test_critical_path_collects_keys_before_locks),
        cmocka_unit_test(test_room_cells_centers_and_free_cells),
        cmocka_unit_test(test_positions_outside_level),
        cmocka_unit_test(test_query_allocation_failure),
        cmocka_unit_test(test_buffer_and_stats_match_formats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
