/* Round rooms: their drawn walls, their pillars and their stairs. */
#include <math.h>

#include "kinds/level/draw/wall_geometry.h"
#include "support/allocator.h"
#include "support/test.h"

/* Returns a level of `walls` with one room of `side` cells that has `declarations`. */
static warren_map *generate_room(const char *walls, int side, const char *declarations, long seed) {
    char recipe[256];
    snprintf(recipe, sizeof recipe,
             "l { display: level; walls: %s; size: %d; justify: center; body: room; } room { size: "
             "%d; %s }",
             walls, side + 2, side, declarations);
    return test_compile_and_generate(recipe, seed, "");
}

/* Asserts that all wall nodes of the only room of `level` are equally far from its center. */
static void assert_walls_form_circle(const wr_level *level) {
    test_allocation_tracker tracker = {};
    warren_allocator allocator = test_make_tracking_allocator(&tracker);
    wr_arena arena = wr_make_arena(&allocator);
    wr_wall_geometry geometry = {.level = level};
    assert_true(
        wr_build_wall_geometry(&geometry, level->is_thick ? WR_MAX_TREAD_LENGTH : 3, &arena));
    wr_box box = level->rooms.items[0].shape.box;
    double min_radius = INFINITY;
    double max_radius = 0;
    for (int i = 0; i < 2 * level->width * level->height; i++) {
        wr_side side = (wr_side)(i % 2);
        int x = i / 2 % level->width;
        int y = i / 2 / level->width;
        if (wr_level_is_floor(level, x, y) ==
            wr_level_is_floor(level, x - (side == WR_WEST), y - (side == WR_NORTH))) {
            continue;
        }
        wr_point points[WR_EDGE_NODE_COUNT];
        wr_get_edge_points(&geometry, x, y, side, points);
        for (int j = 0; j < WR_EDGE_NODE_COUNT; j++) {
            double radius = hypot(points[j].x - (box.left + box.right) / 2,
                                  points[j].y - (box.top + box.bottom) / 2);
            min_radius = fmin(min_radius, radius);
            max_radius = fmax(max_radius, radius);
        }
    }
    if (!(fabs(max_radius - min_radius) < 0.03)) {
        fail_msg("a room of %g has radii from %g to %g", box.right - box.left, min_radius,
                 max_radius);
    }
    wr_arena_free(&arena);
}

static void test_wall_is_a_circle_despite_stairs(void **) {
    for (int side = 5; side <= 60; side++) {
        warren_map *map = generate_room("thick", side, "shape: round; pillars: ring", side);
        assert_walls_form_circle(wr_get_levels(map));
        warren_map_free(map);
    }
}

static void test_stairs_from_above_keep_off_the_wall(void **) {
    for (long seed = 0; seed < test_scale_iterations(30); seed++) {
        warren_map *map = test_compile_and_generate(
            "l { display: level; size: 40x30; levels: 4; body: b; } room { shape: round; size: "
            "90%; }"
            "b { display: bsp-tree; leaf-count: 4; min-width: 12; min-height: 12; body: room; }",
            seed, "");
        for (const wr_level *level = wr_get_levels(map); level < wr_get_levels(map) + 4; level++) {
            for (size_t i = 0; i < level->features.count * level->rooms.count; i++) {
                wr_cell cell = level->features.items[i / level->rooms.count].cell;
                const wr_room *room = &level->rooms.items[i % level->rooms.count];
                for (int j = 0;
                     room->is_round && wr_shape_has_cell(&room->shape, cell.x, cell.y) && j < 9;
                     j++) {
                    assert_true(
                        wr_shape_has_cell(&room->shape, cell.x - 1 + j % 3, cell.y - 1 + j / 3));
                }
            }
        }
        warren_map_free(map);
    }
}

static void test_every_shape_gets_its_pillars(void **) {
    static const char *const shapes[] = {"round", "octagon", "cross", "plain"};
    static const char *const layouts[] = {"ring", "rows", "grid"};
    for (int side = 5; side <= 20; side++) {
        for (size_t i = 0; i < WR_COUNT_OF(shapes) * WR_COUNT_OF(layouts); i++) {
            char declarations[64];
            snprintf(declarations, sizeof declarations, "shape: %s; pillars: %s", shapes[i / 3],
                     layouts[i % 3]);
            warren_map *map = generate_room(side % 3 ? "thick" : "thin", side, declarations, 1);
            const wr_level *level = wr_get_levels(map);
            size_t pillar_count = 0;
            for (size_t j = 0; j < level->features.count; j++) {
                pillar_count += level->features.items[j].kind == WR_PILLAR;
            }
            if (pillar_count < (i < WR_COUNT_OF(layouts) ? 4 : 1)) {
                fail_msg("%s at size %d has %zu pillars", declarations, side, pillar_count);
            }
            warren_map_free(map);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_wall_is_a_circle_despite_stairs),
        cmocka_unit_test(test_stairs_from_above_keep_off_the_wall),
        cmocka_unit_test(test_every_shape_gets_its_pillars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
