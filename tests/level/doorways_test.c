/* Compares the word-parallel scan for doorways with a test of each step out of each room. */
#include "kinds/level/furnish/doorways.h"
#include "support/tile_grid.h"

/* Rooms of every outline, narrower and wider than the eight cells that the scan reads at once. */
static const char recipe_text[] =
    ":root { --walls: thick; }"
    "a { display: level; size: 90x50; walls: var(--walls); loops: 12; body: b; }"
    "b { display: bsp-tree; iterations-count: 5; min-width: 5; min-height: 5; body: room; }"
    "room { size: random(50%, 100%); shape: choice(plain, ell, cross, octagon, round, cave); }";

/* Returns how many doorways of `analysis` leave `room` from `cell` in `direction`. */
static size_t count_doorways(const wr_level_analysis *analysis, uint32_t room, wr_cell cell,
                             wr_direction direction) {
    size_t count = 0;
    for (size_t i = 0; i < analysis->doorways.count; i++) {
        wr_doorway doorway = analysis->doorways.items[i];
        count += doorway.room == room && doorway.direction == direction &&
                 wr_are_cells_equal(doorway.inside, cell);
    }
    return count;
}

/* Asserts that `analysis` has one doorway for each step out of `room`, and returns their number. */
static size_t assert_room_doorways(const wr_level *level, const wr_level_analysis *analysis,
                                   uint32_t room) {
    const wr_shape *shape = &level->rooms.items[room].shape;
    wr_rect rect = wr_box_to_rect(shape->box);
    size_t exit_count = 0;
    for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            for (wr_direction direction = 0; direction < 4; direction++) {
                wr_cell next = wr_step_cell(cell, direction, 1);
                if (wr_shape_has_cell(shape, cell.x, cell.y) &&
                    !wr_shape_has_cell(shape, next.x, next.y) &&
                    wr_can_step(level, cell, direction)) {
                    assert_int_equal(count_doorways(analysis, room, cell, direction), 1);
                    exit_count++;
                }
            }
        }
    }
    return exit_count;
}

static void test_doorway_scan_matches_reference(void **) {
    for (long seed = 0; seed < test_scale_iterations(20); seed++) {
        warren_map *map =
            test_compile_and_generate(recipe_text, seed, "walls=%s", seed % 2 ? "thin" : "thick");
        wr_level *level = wr_get_levels(map);
        wr_layout layout = {.scratch = wr_make_arena(NULL)};
        wr_level_context context = {.layout = &layout, .level = level, .arena = &layout.scratch};
        wr_level_analysis analysis = {};
        assert_true(wr_ensure_doorways(&context, &analysis));
        size_t expected_count = 0;
        for (uint32_t room = 0; room < level->rooms.count; room++) {
            expected_count += assert_room_doorways(level, &analysis, room);
        }
        assert_true(expected_count > 0);
        assert_int_equal(analysis.doorways.count, expected_count);
        wr_arena_free(&layout.scratch);
        warren_map_free(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_doorway_scan_matches_reference)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
