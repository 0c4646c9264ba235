/* Benchmarks dungeons against libtcod's BSP tree with a room in each leaf and a corridor between
 * siblings, as in its tutorial. Both split until no leaf can hold two leaves of the minimum
 * size, and both fill an array with a byte for each tile. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <libtcod.h>

#include "bench.h"

constexpr int MIN_LEAF_SIZE = 5;
constexpr int MIN_ROOM_SIZE = 3;
constexpr int MAX_DEPTH = 100;
constexpr float MAX_ASPECT_RATIO = 1.5F;

static const char minimal_recipe[] =
    ":root { --size: 80x50; }"
    "dungeon { display: level; size: var(--size); stairs: no; body: quarters; }"
    "quarters { display: bsp-tree; iterations-count: 100; axis: longer; ratio: 0, 1; min-width: 5;"
    "  min-height: 5; justify: random; body: room; }"
    "room { size: random(60%, 90%); }";

typedef struct libtcod_dungeon {
    int width, height;
    TCOD_Random *random;
    char *tiles;
} libtcod_dungeon;

/* Sets to floor the rectangle with the inclusive opposite corners (`x0`, `y0`) and (`x1`, `y1`),
 * in either order. */
static void carve_rectangle(libtcod_dungeon *dungeon, int x0, int y0, int x1, int y1) {
    for (int y = y0 < y1 ? y0 : y1; y <= (y0 < y1 ? y1 : y0); y++) {
        for (int x = x0 < x1 ? x0 : x1; x <= (x0 < x1 ? x1 : x0); x++) {
            dungeon->tiles[y * dungeon->width + x] = 1;
        }
    }
}

/* A post-order callback. Shrinks a leaf `node` to a random room and carves it. For an inner
 * `node`, carves a corridor between its children and adopts the first child's room as its own. */
static bool carve_node(TCOD_bsp_t *node, void *context) {
    libtcod_dungeon *dungeon = context;
    if (TCOD_bsp_is_leaf(node)) {
        int width = TCOD_random_get_int(dungeon->random, MIN_ROOM_SIZE, node->w - 1);
        int height = TCOD_random_get_int(dungeon->random, MIN_ROOM_SIZE, node->h - 1);
        node->x += TCOD_random_get_int(dungeon->random, 0, node->w - 1 - width);
        node->y += TCOD_random_get_int(dungeon->random, 0, node->h - 1 - height);
        node->w = width;
        node->h = height;
        carve_rectangle(dungeon, node->x, node->y, node->x + width - 1, node->y + height - 1);
        return true;
    }
    const TCOD_bsp_t *first = TCOD_bsp_left(node);
    const TCOD_bsp_t *second = TCOD_bsp_right(node);
    int from_x = TCOD_random_get_int(dungeon->random, first->x, first->x + first->w - 1);
    int from_y = TCOD_random_get_int(dungeon->random, first->y, first->y + first->h - 1);
    int to_x = TCOD_random_get_int(dungeon->random, second->x, second->x + second->w - 1);
    int to_y = TCOD_random_get_int(dungeon->random, second->y, second->y + second->h - 1);
    carve_rectangle(dungeon, from_x, from_y, to_x, from_y);
    carve_rectangle(dungeon, to_x, from_y, to_x, to_y);
    node->x = first->x;
    node->y = first->y;
    node->w = first->w;
    node->h = first->h;
    return true;
}

/* A bench_function that generates and frees the libtcod_dungeon `context`. The random generator
 * is not reseeded, because that would cost more than generating the map. */
static void generate_with_libtcod(void *context, unsigned) {
    libtcod_dungeon *dungeon = context;
    dungeon->tiles = calloc((size_t)dungeon->width, (size_t)dungeon->height);
    TCOD_bsp_t *root = TCOD_bsp_new_with_size(1, 1, dungeon->width - 1, dungeon->height - 1);
    TCOD_bsp_split_recursive(root, dungeon->random, MAX_DEPTH, MIN_LEAF_SIZE, MIN_LEAF_SIZE,
                             MAX_ASPECT_RATIO, MAX_ASPECT_RATIO);
    TCOD_bsp_traverse_post_order(root, carve_node, dungeon);
    TCOD_bsp_delete(root);
    free(dungeon->tiles);
}

/* Prints the row that compares `minimal_recipe` with libtcod at `width` x `height` cells. */
static void report_comparison(int width, int height) {
    char text[96];
    snprintf(text, sizeof text, "size=%dx%d", width, height);
    warren_recipe *recipe = bench_compile_recipe(minimal_recipe, text);
    warren_map *map = bench_generate_map(recipe, 0);
    snprintf(text, sizeof text, "Dungeon, %dx%d, %zu rooms, no doors or loops", width, height,
             warren_level_describe(warren_map_level_at(map, 0)).room_count);
    warren_map_free(map);
    libtcod_dungeon dungeon = {width, height, TCOD_random_new_from_seed(TCOD_RNG_CMWC, 1)};
    bench_report_row((bench_row){.label = text,
                                 .warren = {NULL, bench_run_tile_generator, recipe},
                                 .peer = {"libtcod", generate_with_libtcod, &dungeon},
                                 .target_ratio = 2});
    TCOD_random_delete(dungeon.random);
    warren_recipe_free(recipe);
}

/* Prints a row, without a peer, for the built-in recipe `name` at `size`, with
 * its default theme or with none. */
static void report_builtin(const char *name, const char *size, bool is_bare) {
    char text[96];
    snprintf(text, sizeof text, "size=%s%s", size, is_bare ? " theme=none" : "");
    warren_recipe *recipe = bench_compile_recipe(name, text);
    snprintf(text, sizeof text, "%s %s, %s", is_bare ? "Bare" : "Furnished", name, size);
    bench_report_row((bench_row){.label = text, .warren = {NULL, bench_run_generator, recipe}});
    warren_recipe_free(recipe);
}

int main(void) {
    report_comparison(80, 50);
    report_comparison(1000, 1000);
    for (int is_bare = true; is_bare >= false; is_bare--) {
        report_builtin("dungeon", "1001x1001", is_bare);
        report_builtin("undercity", "1001x1001", is_bare);
    }
    return 0;
}
