/* Compares the optimized Kruskal's algorithm with a reference implementation. */
#include "support/random_bitmap.h"

#include "base/math.h"
#include "base/processor.h"
#include "base/sort.h"
#include "base/union_find.h"
#include "kinds/level/kruskal/tile.h"
#include "kinds/level/level.h"
#include "support/task_runners.h"

typedef struct test_case {
    wr_arena arena;
    wr_kruskal_options options;
    wr_bitmap cells, last_resort, preferred, open[2], barred[2], expected[2];
} test_case;

/* Fills `fixture` with random input. Open edges, barred edges, missing cells, last-resort cells and
 * preferred cells are each absent, sparse or dense. */
static void init_test_case(test_case *fixture, int32_t width, int32_t height, wr_seed seed) {
    static const double densities[] = {0, 0, 0.1, 0.55};
    int32_t left = wr_random_int(wr_advance_seed(&seed), 0, 1) * 61;
    int32_t top = wr_random_int(wr_advance_seed(&seed), 0, 2);
    double open = densities[wr_random_index(wr_advance_seed(&seed), 4)];
    double barred = densities[wr_random_index(wr_advance_seed(&seed), 4)];
    double missing_density = densities[wr_random_index(wr_advance_seed(&seed), 4)];
    double last_resort_density = densities[wr_random_index(wr_advance_seed(&seed), 4)];
    double preferred = densities[wr_random_index(wr_advance_seed(&seed), 4)];
    fixture->arena = wr_make_arena(NULL);
    for (int side = WR_WEST; side <= WR_NORTH; side++) {
        wr_cell size = {left + width + (side == WR_WEST), top + height + (side == WR_NORTH)};
        wr_seed open_seed = wr_advance_seed(&seed);
        fixture->open[side] =
            test_make_random_bitmap(&fixture->arena, size.x, size.y, open, open_seed);
        fixture->expected[side] =
            test_make_random_bitmap(&fixture->arena, size.x, size.y, open, open_seed);
        fixture->barred[side] = test_make_random_bitmap(&fixture->arena, size.x, size.y, barred,
                                                        wr_advance_seed(&seed));
    }
    fixture->cells = test_make_random_bitmap(&fixture->arena, width, height, 1 - missing_density,
                                             wr_advance_seed(&seed));
    fixture->last_resort = test_make_random_bitmap(&fixture->arena, left + width, top + height,
                                                   last_resort_density, wr_advance_seed(&seed));
    fixture->preferred = test_make_random_bitmap(&fixture->arena, left + width, top + height,
                                                 preferred, wr_advance_seed(&seed));
    fixture->options =
        (wr_kruskal_options){.shape = {{left, top, left + width, top + height},
                                       NULL,
                                       missing_density > 0 ? &fixture->cells : NULL},
                             .west = &fixture->open[WR_WEST],
                             .north = &fixture->open[WR_NORTH],
                             .barred_west = barred > 0 ? &fixture->barred[WR_WEST] : NULL,
                             .barred_north = barred > 0 ? &fixture->barred[WR_NORTH] : NULL,
                             .straightness = wr_random_index(wr_advance_seed(&seed), 3) / 2.0,
                             .seed = seed,
                             .last_resort = last_resort_density > 0 ? &fixture->last_resort : NULL,
                             .preferred = preferred > 0 ? &fixture->preferred : NULL};
}

/* Stores in `edges` the usable edges of `tile`, keyed by weight, and returns their number. */
static size_t list_tile_edges(const test_case *fixture, const wr_tile *tile, wr_sort_entry *edges) {
    const wr_shape *shape = &fixture->options.shape;
    size_t count = 0;
    for (int32_t i = 2 * tile->stride; i < 2 * tile->cell_count; i++) {
        int32_t side = i % 2;
        int32_t x = tile->rect.left + i / 2 % tile->stride - 1;
        int32_t y = tile->rect.top + i / 2 / tile->stride - 1;
        if (x < tile->rect.left || !wr_shape_has_cell(shape, x, y) ||
            !wr_shape_has_cell(shape, x - !side, y - side)) {
            continue;
        }
        uint32_t index = (uint32_t)(2 * (y * fixture->open[WR_WEST].width + x) + side);
        uint64_t weight = (uint64_t)tile->weights[side][WR_TILE_MARGIN + i / 2] + 1;
        if (wr_bitmap_get_bit(&fixture->last_resort, x, y) ||
            wr_bitmap_get_bit(&fixture->last_resort, x - !side, y - side)) {
            weight += WR_WEIGHT_LAST_RESORT;
        } else if (wr_bitmap_get_bit(&fixture->preferred, x, y) &&
                   wr_bitmap_get_bit(&fixture->preferred, x - !side, y - side)) {
            weight = (weight - 1) % (WR_WEIGHT_PREFERRED_MASK + 1) + 1;
        }
        if (wr_bitmap_get_bit(&fixture->open[side], x, y)) {
            edges[count++] = (wr_sort_entry){index, index};
        } else if (!wr_bitmap_get_bit(&fixture->barred[side], x, y)) {
            edges[count++] = (wr_sort_entry){weight << 32 | index, index};
        }
    }
    return count;
}

/* Opens edges in `fixture->expected` by the reference algorithm, and returns the number of
 * connected components left. */
static size_t run_reference_kruskal(test_case *fixture) {
    wr_rect bounds = wr_box_to_rect(fixture->options.shape.box);
    uint32_t stride = (uint32_t)fixture->open[WR_WEST].width;
    size_t area = stride * (size_t)bounds.bottom;
    wr_sort_entry *edges = WR_NEW(&fixture->arena, wr_sort_entry, 2 * area);
    wr_tile *tile = WR_NEW_ZEROED(&fixture->arena, wr_tile, 1);
    size_t count = 0;
    size_t component_count = 0;
    for (int32_t y = bounds.top; y < bounds.bottom; y++) {
        for (int32_t x = bounds.left; x < bounds.right; x++) {
            component_count += wr_shape_has_cell(&fixture->options.shape, x, y);
            if ((x - bounds.left) % WR_TILE_SIDE == 0 && (y - bounds.top) % WR_TILE_SIDE == 0) {
                wr_generate_tile_weights(tile, &fixture->options,
                                         (wr_rect){x, y, WR_MIN(x + WR_TILE_SIDE, bounds.right),
                                                   WR_MIN(y + WR_TILE_SIDE, bounds.bottom)});
                count += list_tile_edges(fixture, tile, edges + count);
            }
        }
    }
    wr_union_find sets;
    assert_true(wr_sort_entries(edges, count, &fixture->arena));
    assert_true(wr_union_find_init(&sets, &fixture->arena, area));
    for (size_t i = 0; i < count; i++) {
        uint32_t side = edges[i].index % 2;
        uint32_t cell = edges[i].index / 2;
        if (wr_unite_sets(&sets, cell, cell - (side == WR_WEST ? 1 : stride))) {
            wr_bitmap_set_bit(&fixture->expected[side], (int32_t)(cell % stride),
                              (int32_t)(cell / stride));
            component_count--;
        }
    }
    return component_count;
}

/* Asserts that both implementations open the same edges of a random `width` by `height` input. */
static void assert_matches_reference(int32_t width, int32_t height, uint64_t seed,
                                     warren_task_runner runner) {
    test_case fixture;
    init_test_case(&fixture, width, height,
                   wr_derive_seed((wr_seed)width << 32 | (wr_seed)height, seed));
    fixture.options.task_runner = runner;
    size_t expected_count = run_reference_kruskal(&fixture);
    size_t component_count = 0;
    assert_true(wr_run_kruskal(&fixture.options, &fixture.arena, &component_count));
    assert_int_equal(component_count, expected_count);
    for (int side = WR_WEST; side <= WR_NORTH; side++) {
        size_t size =
            fixture.open[side].stride * (size_t)fixture.open[side].height * sizeof(uint64_t);
        assert_memory_equal(fixture.open[side].words, fixture.expected[side].words, size);
    }
    wr_arena_free(&fixture.arena);
}

static void test_small_shapes_match_reference(void **) {
    for (int32_t i = 0; i < 4 * 16 * 16; i++) {
        assert_matches_reference(1 + i % 16, 1 + i / 16 % 16, (uint64_t)i, (warren_task_runner){});
    }
}

static void test_multi_tile_shapes_match_reference(void **) {
    static const int32_t sides[] = {1, 2, 64, 65, 126, 127, 128, 129, 254, 255, 400};
    for (size_t i = 0; i < WR_COUNT_OF(sides) * WR_COUNT_OF(sides); i++) {
        assert_matches_reference(sides[i % WR_COUNT_OF(sides)], sides[i / WR_COUNT_OF(sides)], i,
                                 (warren_task_runner){});
    }
}

static void test_task_runners_match_reference(void **) {
    static const size_t worker_counts[] = {2, 3, 5, 100};
    for (size_t i = 0; i < WR_COUNT_OF(worker_counts); i++) {
        size_t task_count = 0;
        assert_matches_reference(130, 1200, i,
                                 test_make_reversing_runner(worker_counts[i], &task_count));
        assert_true(task_count >= 9);
        assert_matches_reference(260, 400, i, test_make_threaded_runner(worker_counts[i]));
    }
}

/* The other tests use AVX2 if the processor has it. */
static void test_portable_kernel_matches_avx2(void **) {
    if (!wr_has_avx2()) {
        skip();
    }
    for (int32_t i = 0; i < 100; i++) {
        test_case fixture;
        init_test_case(&fixture, WR_TILE_SIDE - i, 1 + i * 37 % WR_TILE_SIDE,
                       wr_mix_bits((uint64_t)i));
        wr_tile *tiles = WR_NEW_ZEROED(&fixture.arena, wr_tile, 2);
        for (wr_tile *tile = tiles; tile < tiles + 2; tile++) {
            tile->uses_avx2 = tile == tiles;
            wr_generate_tile_weights(tile, &fixture.options,
                                     wr_box_to_rect(fixture.options.shape.box));
            wr_constrain_tile_weights(tile, &fixture.options);
            for (; tile->seam_count < (uint32_t)tile->stride; tile->seam_count++) {
                tile->seam_cells[tile->seam_count] =
                    (uint16_t)((uint32_t)tile->stride + tile->seam_count);
            }
            wr_select_tile_edges(tile);
        }
        assert_memory_equal(tiles[0].selected, tiles[1].selected, sizeof tiles->selected);
        assert_int_equal(tiles[0].deferred_count, tiles[1].deferred_count);
        assert_memory_equal(tiles[0].deferred, tiles[1].deferred, sizeof tiles->deferred);
        wr_arena_free(&fixture.arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_small_shapes_match_reference),
        cmocka_unit_test(test_multi_tile_shapes_match_reference),
        cmocka_unit_test(test_task_runners_match_reference),
        cmocka_unit_test(test_portable_kernel_matches_avx2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
