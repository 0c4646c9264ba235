/* Tests of the sort, the string interner and dynamic arrays. */
#include "support/test.h"

#include "base/interner.h"
#include "base/seed.h"
#include "base/sort.h"

static int compare_key_then_index(const void *left, const void *right) {
    const wr_sort_entry *a = left;
    const wr_sort_entry *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->index > b->index) - (a->index < b->index);
}

static void test_sort_is_stable_and_matches_qsort([[maybe_unused]] void **state) {
    wr_arena arena = wr_make_arena(NULL);
    for (uint64_t iteration = 0; iteration < 300; iteration++) {
        wr_seed stream = iteration;
        size_t count = wr_random_index(wr_advance_seed(&stream), iteration % 10 == 0 ? 20000 : 200);
        wr_sort_entry *items = WR_NEW(&arena, wr_sort_entry, count);
        for (uint32_t i = 0; i < count; i++) {
            /* Keys of very different magnitudes give unbalanced buckets and many ties. */
            uint32_t shift =
                wr_random_index(wr_advance_seed(&stream), (uint32_t)iteration % 64 + 1);
            items[i] = (wr_sort_entry){wr_advance_seed(&stream) >> shift >> iteration % 3 * 25, i};
        }
        wr_sort_entry *expected = wr_copy_items(&arena, items, count, sizeof *items);
        qsort(expected, count, sizeof *expected, compare_key_then_index);
        assert_true(wr_sort_entries(items, count, &arena));
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(items[i].index, expected[i].index);
        }
    }
    assert_true(wr_double_to_sort_key(-2) < wr_double_to_sort_key(-1) &&
                wr_double_to_sort_key(-1) < wr_double_to_sort_key(0));
    assert_true(wr_double_to_sort_key(-0.0) == wr_double_to_sort_key(0) &&
                wr_double_to_sort_key(0) < wr_double_to_sort_key(1e-300));
    wr_arena_free(&arena);
}

static void test_interner_assigns_consecutive_ids([[maybe_unused]] void **state) {
    wr_arena arena = wr_make_arena(NULL);
    wr_interner interner = {0};
    for (uint32_t i = 0; i < 20000; i++) {
        char name[32];
        size_t length = (size_t)sprintf(name, "a long name %u", i % 10000);
        assert_int_equal(wr_find_interned_string(&interner, name, length),
                         i < 10000 ? WR_NO_STRING_ID : i % 10000);
        assert_int_equal(wr_intern_string(&interner, &arena, name, length), i % 10000);
    }
    wr_arena_free(&arena);
}

static void test_array_survives_growth_and_rewind([[maybe_unused]] void **state) {
    wr_arena arena = wr_make_arena(NULL);
    WR_ARRAY(uint32_t) numbers = {0};
    for (uint32_t i = 0; i < 100000; i++) {
        assert_true(WR_PUSH(&arena, &numbers, i));
        if (i % 1000 == 0) {
            wr_arena_mark mark = wr_arena_get_mark(&arena);
            assert_non_null(WR_NEW_ZEROED(&arena, char, i));
            wr_arena_rewind(&arena, mark);
            assert_non_null(WR_NEW_ZEROED(&arena, char, i / 4));
        }
    }
    for (uint32_t i = 0; i < numbers.count; i++) {
        assert_int_equal(numbers.items[i], i);
    }
    assert_null(wr_allocate(&arena, SIZE_MAX / 2, 4));
    assert_null(wr_allocate(&arena, SIZE_MAX / 4 + 1, 4)); /* The product wraps to 0. */
    wr_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_sort_is_stable_and_matches_qsort),
        cmocka_unit_test(test_interner_assigns_consecutive_ids),
        cmocka_unit_test(test_array_survives_growth_and_rewind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
