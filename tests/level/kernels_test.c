/* Compares each optimized grid algorithm with a reference implementation, on random levels. */
#include "support/random_bitmap.h"

#include "kinds/level/grid/bfs.h"
#include "kinds/level/grid/components.h"
#include "kinds/level/grid/counts.h"
#include "kinds/level/grid/crossing.h"
#include "kinds/level/grid/detour.h"
#include "kinds/level/grid/flood.h"

constexpr int TRIAL_COUNT = 400;

/* Returns a thin or thick level of random density, whose width is often near a multiple of 64. */
static wr_level make_random_level(wr_arena *arena, uint64_t seed) {
    static const int32_t widths[] = {1, 2, 7, 30, 63, 64, 65, 127, 128, 131};
    wr_seed stream = wr_mix_bits(seed);
    wr_level level = {widths[seed % WR_COUNT_OF(widths)],
                      wr_random_int(wr_advance_seed(&stream), 1, 36), wr_advance_seed(&stream) & 1};
    double density = wr_lerp(0.5, 1, wr_random_unit(wr_advance_seed(&stream)));
    int32_t width = level.width;
    int32_t height = level.height;
    level.floor =
        test_make_random_bitmap(arena, width, height, level.is_thick ? density : 1, stream);
    level.west =
        test_make_random_bitmap(arena, width + 1, height, density, wr_derive_seed(stream, 0));
    level.north =
        test_make_random_bitmap(arena, width, height + 1, density, wr_derive_seed(stream, 1));
    for (int32_t side = 0; side < 2; side++) {
        wr_bitmap_fill_rect(&level.west, side * width, 0, side * width + 1, height, false);
        wr_bitmap_fill_rect(&level.north, 0, side * height, width, side * height + 1, false);
        wr_bitmap_fill_rect(&level.floor, side * (width - 1), 0, side * (width - 1) + 1, height,
                            !level.is_thick);
    }
    return level;
}

static uint32_t count_cells(const wr_level *level) {
    return (uint32_t)(level->width * level->height);
}

static wr_cell choose_cell(const wr_level *level, wr_seed seed) {
    return wr_get_cell_at_index(level, wr_random_index(seed, count_cells(level)));
}

/* Returns the distance from `start` to each cell, by a textbook breadth-first search. */
static uint32_t *compute_reference_distances(const wr_level *level, wr_cell start,
                                             wr_arena *arena) {
    uint32_t *distances = WR_NEW(arena, uint32_t, count_cells(level));
    wr_cell *queue = WR_NEW(arena, wr_cell, count_cells(level));
    memset(distances, 0xff, count_cells(level) * sizeof *distances);
    distances[wr_get_cell_index(level, start)] = 0;
    queue[0] = start;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        for (wr_direction direction = 0; direction < 4; direction++) {
            wr_cell next = wr_step_cell(queue[head], direction, 1);
            if (wr_can_step(level, queue[head], direction) &&
                distances[wr_get_cell_index(level, next)] == WR_UNREACHED) {
                distances[wr_get_cell_index(level, next)] =
                    distances[wr_get_cell_index(level, queue[head])] + 1;
                queue[tail++] = next;
            }
        }
    }
    return distances;
}

/* Calls `check` on each of a fixed sequence of random levels. */
static void for_each_level(void (*check)(const wr_level *level, wr_seed stream, wr_arena *arena)) {
    for (uint64_t seed = 0; seed < (uint64_t)test_scale_iterations(TRIAL_COUNT); seed++) {
        wr_arena arena = wr_make_arena(NULL);
        wr_level level = make_random_level(&arena, seed);
        check(&level, wr_derive_seed(WR_SEED_INCREMENT, seed), &arena);
        wr_arena_free(&arena);
    }
}

static void check_exit_masks(const wr_level *level, wr_seed, wr_arena *arena) {
    static const wr_cell corners[] = {{1, 0}, {0, 0}, {1, 1}, {0, 1}};
    const uint8_t *exits = wr_compute_exit_masks(level, arena);
    for (uint32_t i = 0; i < count_cells(level); i++) {
        wr_cell cell = wr_get_cell_at_index(level, i);
        unsigned expected = 0;
        for (wr_direction direction = 0; direction < 4; direction++) {
            wr_cell corner = {cell.x + corners[direction].x, cell.y + corners[direction].y};
            expected |= (unsigned)wr_can_step(level, cell, direction) << direction;
            expected |=
                wr_corner_has_wall(level, corner) ? 0 : (unsigned)WR_CLEAR_NORTH_EAST << direction;
        }
        assert_int_equal(exits[i], expected);
    }
}

static void test_exit_masks_match_reference(void **) {
    for_each_level(check_exit_masks);
}

/* Every step is a branch entry, so each cell is a branch whose parent is one step nearer to the
 * start. */
static void check_bfs(const wr_level *level, wr_seed stream, wr_arena *arena) {
    wr_cell start = choose_cell(level, stream);
    const uint32_t *expected = compute_reference_distances(level, start, arena);
    uint8_t *branch_entries =
        memset(WR_NEW(arena, uint8_t, count_cells(level)), WR_EXIT_BITS, count_cells(level));
    uint32_t *depths = WR_NEW_ZEROED(arena, uint32_t, count_cells(level));
    wr_bfs bfs;
    assert_true(
        wr_run_bfs(level, wr_compute_exit_masks(level, arena), branch_entries, start, arena, &bfs));
    for (size_t i = 1; i < bfs.branches.count; i++) {
        assert_in_range(bfs.branches.items[i].parent, 0, i - 1);
        depths[i] = depths[bfs.branches.items[i].parent] + 1;
    }
    size_t reached_count = 0;
    for (uint32_t i = 0; i < count_cells(level); i++) {
        assert_int_equal(bfs.visits[i].distance, expected[i]);
        if (expected[i] != WR_UNREACHED) {
            assert_int_equal(depths[bfs.visits[i].branch], expected[i]);
            assert_int_equal(bfs.branches.items[bfs.visits[i].branch].cell_count, 1);
            reached_count++;
        }
    }
    assert_int_equal(bfs.branches.count, reached_count);
}

static void test_bfs_matches_reference(void **) {
    for_each_level(check_bfs);
}

static void check_bounded_reachability(const wr_level *level, wr_seed stream, wr_arena *arena) {
    wr_cell from = choose_cell(level, stream);
    const uint32_t *distances = compute_reference_distances(level, from, arena);
    for (int i = 0; i < 2 * WR_MAX_DETOUR_LENGTH && wr_level_is_floor(level, from.x, from.y); i++) {
        wr_cell to = wr_step_cell(from, i % 2 ? WR_TO_EAST : WR_TO_SOUTH, 1 + i / 4);
        for (uint32_t steps = 2; steps <= WR_MAX_DETOUR_LENGTH; steps += 2) {
            assert_true(!wr_level_is_floor(level, to.x, to.y) ||
                        wr_is_reachable_within(level, from, to, (int32_t)steps) ==
                            (distances[wr_get_cell_index(level, to)] <= steps));
        }
    }
}

static void test_bounded_reachability_matches_reference(void **) {
    for_each_level(check_bounded_reachability);
}

/* Asserts that `components` equals the partition of the cells, or of the corners if
 * `is_corner_grid`, by union-find over single edges. Returns the number of floor components. */
static size_t assert_components_match(const wr_level *level, wr_grid_components *components,
                                      bool is_corner_grid, wr_arena *arena) {
    const wr_level grid = {level->width + is_corner_grid, level->height + is_corner_grid};
    wr_union_find sets;
    assert_true(wr_union_find_init(&sets, arena, count_cells(&grid)));
    for (uint32_t i = 0; i < 2 * count_cells(&grid); i++) {
        wr_edge edge = {wr_get_cell_at_index(&grid, i / 2), (wr_side)(i % 2)};
        wr_cell before = wr_get_cell_before_edge(edge);
        if (before.x >= 0 && before.y >= 0 &&
            (is_corner_grid ? !wr_level_is_passable(level, before.x, before.y, (wr_side)!edge.side)
                            : wr_can_step(level, edge.cell, (wr_direction)edge.side))) {
            wr_unite_sets(&sets, i / 2, wr_get_cell_index(&grid, before));
        }
    }
    bool *is_used = WR_NEW_ZEROED(arena, bool, count_cells(&grid));
    size_t floor_component_count = 0;
    for (uint32_t i = 0; i < count_cells(&grid); i++) {
        wr_cell point = wr_get_cell_at_index(&grid, i);
        uint32_t root = wr_find_set(&sets, i);
        uint32_t component = wr_find_component(components, point);
        assert_int_equal(component,
                         wr_find_component(components, wr_get_cell_at_index(&grid, root)));
        if (root == i) {
            assert_false(is_used[component]);
            is_used[component] = true;
            floor_component_count += wr_level_is_floor(level, point.x, point.y);
        }
    }
    return floor_component_count;
}

static void check_components(const wr_level *level, wr_seed, wr_arena *arena) {
    wr_grid_components components;
    size_t component_count = 0;
    assert_true(wr_find_floor_components(level, arena, &components, &component_count));
    assert_int_equal(component_count, assert_components_match(level, &components, false, arena));
    assert_true(wr_find_wall_components(level, arena, &components));
    assert_components_match(level, &components, true, arena);
}

static void test_components_match_reference(void **) {
    for_each_level(check_components);
}

static void check_flood(const wr_level *level, wr_seed stream, wr_arena *arena) {
    wr_cell start = choose_cell(level, stream);
    const uint32_t *expected = compute_reference_distances(level, start, arena);
    wr_flood flood;
    assert_true(wr_flood_init(&flood, level, arena));
    /* An earlier fill of the same component must not affect the result. */
    assert_true(wr_flood_from(&flood, start) && wr_flood_from(&flood, flood.farthest));
    assert_true(wr_flood_from(&flood, start));
    assert_int_equal(flood.max_distance, expected[wr_get_cell_index(level, flood.farthest)]);
    for (uint32_t i = 0; i < count_cells(level); i++) {
        wr_cell cell = wr_get_cell_at_index(level, i);
        assert_int_equal(wr_was_flooded(&flood, cell), expected[i] != WR_UNREACHED);
        if (expected[i] != WR_UNREACHED) {
            assert_true(expected[i] <= flood.max_distance);
            assert_int_equal(wr_trace_flood_path(&flood, cell, NULL), expected[i] + 1);
        }
    }
}

static void test_flood_matches_reference(void **) {
    for_each_level(check_flood);
}

static void check_counts(const wr_level *level, wr_seed, wr_arena *) {
    wr_level_counts expected = {};
    for (uint32_t i = 0; i < count_cells(level); i++) {
        wr_cell cell = wr_get_cell_at_index(level, i);
        expected.cell_count += wr_level_is_floor(level, cell.x, cell.y);
        expected.edge_count +=
            wr_can_step(level, cell, WR_TO_WEST) + wr_can_step(level, cell, WR_TO_NORTH);
        expected.corner_count += !wr_corner_has_wall(level, cell);
    }
    wr_level_counts actual = wr_count_level_elements(level);
    assert_memory_equal(&actual, &expected, sizeof expected);
}

static void test_counts_match_reference(void **) {
    for_each_level(check_counts);
}

/* Returns a thick level of rock with a few small rectangles of floor, so that scans are long. */
static wr_level make_sparse_level(wr_seed *stream, wr_arena *arena) {
    wr_level level = {.width = 140, .height = 24, .is_thick = true};
    assert_true(wr_bitmap_init(&level.floor, arena, level.width, level.height));
    for (int i = 0; i < 12; i++) {
        wr_cell cell = choose_cell(&level, wr_advance_seed(stream));
        wr_rect rect = wr_inflate_rect(wr_make_rect_from_cells(cell, cell), i % 3);
        rect = wr_intersect_rects(rect, wr_get_level_interior(&level));
        wr_bitmap_fill_rect(&level.floor, rect.left, rect.top, rect.right, rect.bottom, true);
    }
    return level;
}

/* The reference implementation of wr_probe_for_floor without solid rock, one tile at a time. */
static int32_t probe_by_reference(const wr_level *level, wr_cell from, wr_direction direction,
                                  int32_t max_steps) {
    for (int32_t steps = 0; steps <= max_steps; steps++) {
        wr_cell cell = wr_step_cell(from, direction, steps);
        if (wr_is_cell_set(&level->floor, cell)) {
            return steps;
        }
        wr_direction across = wr_rotate_clockwise(direction, 1);
        if (wr_is_cell_set(&level->floor, wr_step_cell(cell, across, 1)) ||
            wr_is_cell_set(&level->floor, wr_step_cell(cell, across, -1))) {
            return 0;
        }
    }
    return 0;
}

static void test_probe_matches_reference(void **) {
    wr_seed stream = 1;
    for (int trial = 0; trial < test_scale_iterations(10); trial++) {
        wr_arena arena = wr_make_arena(NULL);
        wr_level level = make_sparse_level(&stream, &arena);
        for (uint32_t i = 0; i < 4 * count_cells(&level); i++) {
            wr_cell from = wr_get_cell_at_index(&level, i / 4);
            wr_direction direction = (wr_direction)(i % 4);
            int32_t max_steps = wr_random_int(wr_advance_seed(&stream), 0, level.width);
            int32_t expected = wr_rect_has_cell(wr_get_level_interior(&level), from)
                                   ? probe_by_reference(&level, from, direction, max_steps)
                                   : 0;
            assert_int_equal(wr_probe_for_floor(&level, &(wr_bitmap){}, from, direction, max_steps),
                             expected);
        }
        wr_arena_free(&arena);
    }
}

/* Returns the rectangle of `length` cells from `start` along `axis`, and `width` cells from
 * `offset` across it. */
static wr_rect make_axis_rect(wr_axis axis, int32_t start, int32_t length, int32_t offset,
                              int32_t width) {
    return axis == WR_X ? (wr_rect){start, offset, start + length, offset + width}
                        : (wr_rect){offset, start, offset + width, start + length};
}

/* Sets each cell of `rect` with probability 2/3. */
static void fill_rect_randomly(wr_bitmap *floor, wr_rect rect, wr_seed *stream) {
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            if (wr_random_index(wr_advance_seed(stream), 3) > 0) {
                wr_bitmap_set_bit(floor, x, y);
            }
        }
    }
}

/* A crossing is the passage that two reference probes from the gap would find. */
static void test_crossing_matches_reference(void **) {
    constexpr int32_t SIDE = 100;
    constexpr int32_t DEPTH = 5;
    wr_seed stream = 1;
    long trial_count = test_scale_iterations(4000);
    int found_count = 0;
    for (int trial = 0; trial < trial_count; trial++) {
        wr_arena arena = wr_make_arena(NULL);
        wr_level level = {.width = SIDE, .height = SIDE, .is_thick = true};
        assert_true(wr_bitmap_init(&level.floor, &arena, SIDE, SIDE));
        wr_axis axis = trial % 2 ? WR_X : WR_Y;
        int32_t gap_start = wr_random_int(wr_advance_seed(&stream), DEPTH + 1, 80);
        int32_t gap_length = wr_random_int(wr_advance_seed(&stream), 1, 5);
        int32_t offset = wr_random_int(wr_advance_seed(&stream), 1, 80);
        int32_t width = wr_random_int(wr_advance_seed(&stream), 1, 10);
        wr_rect near = make_axis_rect(axis, gap_start - DEPTH, DEPTH, offset, width);
        wr_rect far = make_axis_rect(axis, gap_start + gap_length, DEPTH, offset, width);
        fill_rect_randomly(&level.floor, near, &stream);
        fill_rect_randomly(&level.floor, far, &stream);
        wr_rect passage;
        if (wr_find_crossing(&level.floor, near, far, axis, false, wr_advance_seed(&stream),
                             &passage)) {
            wr_direction backward = axis == WR_X ? WR_TO_WEST : WR_TO_NORTH;
            wr_direction forward = wr_rotate_clockwise(backward, 2);
            wr_cell start = axis == WR_X ? (wr_cell){gap_start, passage.top}
                                         : (wr_cell){passage.left, gap_start};
            int32_t steps_before = probe_by_reference(&level, start, backward, SIDE);
            int32_t steps_after = probe_by_reference(&level, start, forward, SIDE);
            assert_true(steps_before > 0 && steps_after > 0);
            wr_rect expected = wr_make_rect_from_cells(wr_step_cell(start, backward, steps_before),
                                                       wr_step_cell(start, forward, steps_after));
            assert_memory_equal(&passage, &expected, sizeof expected);
            found_count++;
        }
        wr_arena_free(&arena);
    }
    assert_true(found_count > trial_count / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_exit_masks_match_reference),
        cmocka_unit_test(test_bfs_matches_reference),
        cmocka_unit_test(test_bounded_reachability_matches_reference),
        cmocka_unit_test(test_components_match_reference),
        cmocka_unit_test(test_flood_matches_reference),
        cmocka_unit_test(test_counts_match_reference),
        cmocka_unit_test(test_probe_matches_reference),
        cmocka_unit_test(test_crossing_matches_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
