/* The two-seed kernel of growth, checked cell by cell against its specification, and the word
 * operations that splitters on the lattice share. */
#include "split/two_seed_growth.h"

#include "base/bit_rank.h"
#include "geometry/cells.h"
#include "geometry/measure.h"
#include "support/random_bitmap.h"
#include "support/test.h"

static size_t count_components(wr_arena *arena, const wr_bitmap *cells) {
    wr_runs runs = {0};
    uint32_t *labels = NULL;
    size_t count = 0;
    assert_true(wr_append_shape_runs(arena, &(wr_shape){.cells = cells}, &runs));
    assert_true(wr_label_run_components(arena, &runs, &labels, &count));
    return count;
}

/* Grows `sides` through `cells` from two opposite corners, which it adds to `cells`. */
static void grow_from_corners(wr_arena *arena, wr_bitmap *cells, wr_seed seed, wr_bitmap sides[2]) {
    for (int32_t side = 0; side < 2; side++) {
        assert_true(wr_bitmap_init(&sides[side], arena, cells->width, cells->height));
        wr_bitmap_set_bit(&sides[side], side * (cells->width - 1), side * (cells->height - 1));
        wr_bitmap_set_bit(cells, side * (cells->width - 1), side * (cells->height - 1));
    }
    assert_true(wr_grow_two_seeds(arena, cells, seed, sides));
}

static bool has_set_neighbor(const wr_bitmap *cells, int32_t x, int32_t y) {
    return wr_bitmap_has_bit(cells, x - 1, y) || wr_bitmap_has_bit(cells, x + 1, y) ||
           wr_bitmap_has_bit(cells, x, y - 1) || wr_bitmap_has_bit(cells, x, y + 1);
}

static void test_kernel_assigns_reachable_cells_to_connected_sides(void **) {
    for (int32_t index = 0; index < 300; index++) {
        wr_arena arena = wr_make_arena(NULL);
        wr_seed seed = wr_mix_bits((uint64_t)index);
        wr_bitmap cells = test_make_random_bitmap(&arena, 2 + index % 140, 1 + index % 53,
                                                  0.7 + index % 4 / 10.0, seed);
        wr_bitmap sides[2];
        grow_from_corners(&arena, &cells, seed, sides);
        for (int32_t i = 0; i < cells.width * cells.height; i++) {
            int32_t x = i % cells.width;
            int32_t y = i / cells.width;
            int owner_count =
                wr_bitmap_get_bit(&sides[0], x, y) + wr_bitmap_get_bit(&sides[1], x, y);
            bool is_reached = owner_count > 0 || has_set_neighbor(&sides[0], x, y) ||
                              has_set_neighbor(&sides[1], x, y);
            assert_int_equal(owner_count, wr_bitmap_get_bit(&cells, x, y) && is_reached);
        }
        assert_int_equal(count_components(&arena, &sides[0]), 1);
        assert_int_equal(count_components(&arena, &sides[1]), 1);
        wr_arena_free(&arena);
    }
}

static void test_kernel_is_unbiased(void **) {
    constexpr int TRIAL_COUNT = 400;
    constexpr int WIDTH = 40;
    constexpr int HEIGHT = 24;
    double fraction = 0;
    for (uint64_t index = 0; index < TRIAL_COUNT; index++) {
        wr_arena arena = wr_make_arena(NULL);
        wr_bitmap cells = test_make_random_bitmap(&arena, WIDTH, HEIGHT, 1, 0);
        wr_bitmap sides[2];
        grow_from_corners(&arena, &cells, wr_mix_bits(index), sides);
        fraction += (double)wr_bitmap_count_bits(&sides[0]) / (WIDTH * HEIGHT * TRIAL_COUNT);
        wr_arena_free(&arena);
    }
    assert_true(fabs(fraction - 0.5) < 0.02);
}

static void test_nth_bit_matches_a_scan(void **) {
    for (uint64_t index = 0; index < 1000; index++) {
        uint64_t word = index == 0 ? UINT64_MAX : wr_mix_bits(index) & wr_mix_bits(index / 2 + 1);
        uint32_t rank = 0;
        for (int bit = 0; bit < 64; bit++) {
            if (word >> bit & 1) {
                assert_int_equal(wr_find_nth_bit(word, rank++), bit);
            }
        }
    }
}

static void test_trivially_connected_cells_have_one_component(void **) {
    size_t connected_count = 0;
    for (int32_t index = 0; index < 5000; index++) {
        wr_arena arena = wr_make_arena(NULL);
        wr_bitmap cells = test_make_random_bitmap(
            &arena, index % 2 ? 1 + index % 7 : 61 + index % 5, 1 + index % 11 / 2,
            0.5 + index % 13 / 25.0, wr_mix_bits((uint64_t)index));
        if (wr_is_trivially_connected(&cells)) {
            assert_int_equal(count_components(&arena, &cells), 1);
            connected_count++;
        }
        wr_arena_free(&arena);
    }
    assert_true(connected_count > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_kernel_assigns_reachable_cells_to_connected_sides),
        cmocka_unit_test(test_kernel_is_unbiased),
        cmocka_unit_test(test_nth_bit_matches_a_scan),
        cmocka_unit_test(test_trivially_connected_cells_have_one_component),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
