#include "support/reroll_oracle.h"

#include "kinds/level/grid/cell_set.h"
#include "map/map.h"
#include "support/route_oracle.h"

static constexpr int REROLLS_PER_MAP = 3;

/* One level before and after a reroll. */
typedef struct level_pair {
    const wr_level *before, *after;
    tile_grid old_grid, grid;
    wr_shape region; /* Empty on the other levels. */
} level_pair;

warren_map *generate_with_rerolls(const char *recipe, const char *settings, const char *rerolls,
                                  long seed) {
    char text[4096];
    snprintf(text, sizeof text, "%s :root { reroll: %s; }", recipe, *rerolls ? rerolls : "none");
    return test_compile_and_generate(text, seed, "%s", settings);
}

static bool is_in_region(const level_pair *pair, int x, int y) {
    return wr_shape_has_cell(&pair->region, x, y);
}

/* Returns whether a cell of `rect` that is also in `shape`, unless that is NULL, is outside the
 * region. */
static bool reaches_outside(const level_pair *pair, wr_rect rect, const wr_shape *shape) {
    for (int y = rect.top; y < rect.bottom; y++) {
        for (int x = rect.left; x < rect.right; x++) {
            if (!is_in_region(pair, x, y) && (!shape || wr_shape_has_cell(shape, x, y))) {
                return true;
            }
        }
    }
    return false;
}

static bool are_texts_equal(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* In a thin level, the tiles of the walls around the region may change too. */
static void assert_tiles_unchanged(const level_pair *pair) {
    for (int y = 0; y < pair->grid.height; y++) {
        for (int x = 0; x < pair->grid.width; x++) {
            bool may_change = pair->before->is_thick
                                  ? is_in_region(pair, x, y)
                                  : is_in_region(pair, x / 2, y / 2) ||
                                        is_in_region(pair, (x - 1) / 2, y / 2) ||
                                        is_in_region(pair, x / 2, (y - 1) / 2) ||
                                        is_in_region(pair, (x - 1) / 2, (y - 1) / 2);
            tile_grid_assert(&pair->grid,
                             may_change || tile_grid_get_tile(&pair->grid, x, y) ==
                                               tile_grid_get_tile(&pair->old_grid, x, y));
        }
    }
}

/* Returns the number of rooms that were wholly in the region. */
static int assert_rooms_unchanged(const level_pair *pair) {
    int inside_count = 0;
    for (size_t i = 0; i < pair->before->rooms.count; i++) {
        const wr_room *old = &pair->before->rooms.items[i];
        if (!reaches_outside(pair, wr_box_to_rect(old->shape.box), &old->shape)) {
            inside_count++;
            continue;
        }
        tile_grid_assert(&pair->grid, i < pair->after->rooms.count);
        const wr_room *room = &pair->after->rooms.items[i];
        wr_box box = room->shape.box, old_box = old->shape.box;
        tile_grid_assert(&pair->grid, box.left == old_box.left && box.top == old_box.top &&
                                          box.right == old_box.right &&
                                          box.bottom == old_box.bottom);
        tile_grid_assert(&pair->grid, are_texts_equal(room->name, old->name));
        /* A note that cites another room follows the map; tests/text checks that it is true. */
        tile_grid_assert(&pair->grid, are_texts_equal(room->note, old->note) ||
                                          (old->note && strstr(old->note, " room ")));
        tile_grid_assert(&pair->grid, room->kind == old->kind);
    }
    for (size_t i = 0; i < pair->after->rooms.count; i++) {
        tile_grid_assert(&pair->grid, pair->after->rooms.items[i].number == i + 1);
    }
    return inside_count;
}

/* Returns a digest of the doors, features, props and terrain of `level` outside the region, which
 * does not depend on their order. */
static uint64_t hash_outside_contents(const level_pair *pair, const wr_level *level) {
    uint64_t sum = 0;
#define ADD_TO_SUM(text, ...)                                                                      \
    sum +=                                                                                         \
        wr_hash_text((const char *)(int64_t[]){__VA_ARGS__}, sizeof((int64_t[]){__VA_ARGS__})) ^   \
        wr_hash_text(text, strlen(text))
    for (size_t i = 0; i < level->doors.count; i++) {
        wr_door door = level->doors.items[i];
        wr_cell before =
            level->is_thick ? door.cell : wr_get_cell_before_edge((wr_edge){door.cell, door.side});
        if (!is_in_region(pair, door.cell.x, door.cell.y) &&
            !is_in_region(pair, before.x, before.y)) {
            ADD_TO_SUM("door", door.cell.x, door.cell.y, door.side, door.kind, door.lock);
        }
    }
    for (size_t i = 0; i < level->features.count; i++) {
        wr_feature feature = level->features.items[i];
        if (!is_in_region(pair, feature.cell.x, feature.cell.y)) {
            ADD_TO_SUM("feature", feature.cell.x, feature.cell.y, feature.kind, feature.lock);
        }
    }
    for (size_t i = 0; i < level->props.count; i++) {
        const wr_prop *prop = &level->props.items[i];
        if (reaches_outside(pair, prop->rect, NULL)) {
            ADD_TO_SUM(prop->kind, prop->rect.left, prop->rect.top, prop->rotation, prop->room);
        }
    }
    for (size_t i = 0; i < level->terrain.count; i++) {
        const wr_terrain *terrain = &level->terrain.items[i];
        for (size_t j = 0; j < terrain->cells.count; j++) {
            wr_cell cell = terrain->cells.items[j];
            if (!is_in_region(pair, cell.x, cell.y)) {
                ADD_TO_SUM(terrain->kind, cell.x, cell.y);
            }
        }
    }
#undef ADD_TO_SUM
    return sum;
}

/* Returns the number of floor tiles that are not stairs and have one neighbor that is not wall. */
static int count_dead_ends(const tile_grid *grid) {
    int count = 0;
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            count += tile_grid_get_tile(grid, x, y) == '.' &&
                     (tile_grid_get_tile(grid, x - 1, y) != '#') +
                             (tile_grid_get_tile(grid, x + 1, y) != '#') +
                             (tile_grid_get_tile(grid, x, y - 1) != '#') +
                             (tile_grid_get_tile(grid, x, y + 1) != '#') ==
                         1;
        }
    }
    return count;
}

static void assert_guarantees(level_pair *pair, const warren_map *map, size_t level,
                              const char *settings) {
    tile_grid *grid = &pair->grid;
    const char *loops = strstr(settings, "loops=");
    int loop_count = tile_grid_count_loops(grid, "#");
    long requested_count = loops ? strtol(loops + strlen("loops="), NULL, 10) : -1;
    tile_grid_assert(grid, requested_count == 0 ? loop_count == 0 : loop_count >= requested_count);
    tile_grid_assert(grid, !strstr(settings, "rooms=") ||
                               pair->after->rooms.count == pair->before->rooms.count);
    tile_grid_assert(grid, !strstr(settings, "dead-ends=0") ||
                               count_dead_ends(grid) <= count_dead_ends(&pair->old_grid));
    for (size_t i = 0; i < pair->after->rooms.count; i++) {
        const wr_room *room = &pair->after->rooms.items[i];
        tile_grid_assert(grid, room->region == WR_NO_REGION || room->region < map->tree.count);
    }
    assert_routes_are_valid(map, level, grid);
    const char *stairs = strstr(settings, "stairs=");
    grid->extra_flight_count = stairs ? (int)strtol(stairs + strlen("stairs="), NULL, 10) - 1 : 0;
    assert_doors_are_spaced(map, level, grid);
    const char *width = strstr(settings, "corridor-width=");
    if (width) {
        assert_body_reaches_everything(map, level, grid,
                                       (int)strtol(strchr(width, '=') + 1, NULL, 10));
    } else {
        tile_grid_open_irregular_secret_doors(grid);
        tile_grid_assert_invariants(grid);
    }
}

/* Returns the index of a random region of `map` below the root. */
static uint32_t choose_region(const warren_map *map, wr_seed seed) {
    constexpr uint32_t MAX_DEPTH = 6;
    uint32_t region = 0;
    for (uint32_t depth = 1 + wr_random_index(wr_advance_seed(&seed), MAX_DEPTH);
         depth > 0 && map->tree.items[region].child_count > 0; depth--) {
        region = map->tree.items[region].first_child +
                 wr_random_index(wr_advance_seed(&seed), map->tree.items[region].child_count);
    }
    return region;
}

/* Compares `after` with `before`, whose region at `path` it rerolls. A leaf's body may move within
 * the leaf. */
static void assert_reroll_is_local(const warren_map *before, const warren_map *after,
                                   uint32_t region, const char *path, const char *settings,
                                   const char *label, reroll_counts *counts) {
    const wr_region *regions = before->tree.items;
    size_t level_count = warren_map_level_count(before);
    size_t rerolled_level = level_count > 1 ? strtoul(path + 2, NULL, 10) : 0;
    uint32_t parent = regions[region].parent;
    for (size_t i = 0; i < level_count; i++) {
        level_pair pair = {&wr_get_levels(before)[i], &wr_get_levels(after)[i],
                           tile_grid_from_level(before, i, "%s", label),
                           tile_grid_from_level(after, i, "%s, level %zu", label, i + 1)};
        if (i == rerolled_level) {
            pair.region =
                wr_get_region_shape(&regions[regions[parent].child_count == 1 ? parent : region]);
        }
        assert_tiles_unchanged(&pair);
        tile_grid_assert(&pair.grid, hash_outside_contents(&pair, pair.before) ==
                                         hash_outside_contents(&pair, pair.after));
        if (assert_rooms_unchanged(&pair) >= 2) {
            counts->count++;
            counts->changed_count += strcmp(pair.grid.tiles, pair.old_grid.tiles) != 0;
        }
        assert_guarantees(&pair, after, i, settings);
        free(pair.grid.tiles);
        free(pair.old_grid.tiles);
    }
    assert_stairs_align(after);
}

void assert_rerolls_are_local(const char *recipe, const char *settings, long first_seed,
                              long seed_count, reroll_counts *counts) {
    for (long seed = first_seed; seed < first_seed + seed_count; seed++) {
        char rerolls[256] = "";
        warren_map *map = generate_with_rerolls(recipe, settings, rerolls, seed);
        for (int step = 0; step < REROLLS_PER_MAP; step++) {
            uint32_t region =
                choose_region(map, wr_derive_seed(wr_hash_text(settings, strlen(settings)),
                                                  (uint64_t)(8 * seed + step)));
            char path[64], label[512];
            warren_region_path(map, region, path, sizeof path);
            snprintf(rerolls + strlen(rerolls), sizeof rerolls - strlen(rerolls), "%s\"%s\"",
                     step > 0 ? ", " : "", path);
            snprintf(label, sizeof label, "%.24s %s, seed %ld, %s", recipe, settings, seed,
                     rerolls);
            warren_map *rerolled = generate_with_rerolls(recipe, settings, rerolls, seed);
            assert_reroll_is_local(map, rerolled, region, path, settings, label, counts);
            warren_map_free(map);
            map = rerolled;
        }
        warren_map_free(map);
    }
}
