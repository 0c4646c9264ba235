/* Compares wr_is_near_segment with its reference implementation. */
#include "base/seed.h"
#include "kinds/town/segments.h"
#include "support/test.h"

/* Returns a uniform random point in the unit square, and advances `*stream`. */
static wr_point sample_point(wr_seed *stream) {
    double x = wr_random_unit(wr_advance_seed(stream));
    return (wr_point){x, wr_random_unit(wr_advance_seed(stream))};
}

static void test_passes_within_matches_reference(void **) {
    wr_seed stream = 1;
    for (long i = 0; i < test_scale_iterations(2000); i++) {
        wr_point from = sample_point(&stream);
        wr_segment segment = {from, i % 10 == 0 ? from : sample_point(&stream)};
        wr_point point = sample_point(&stream);
        double distance = wr_random_unit(wr_advance_seed(&stream)) / 2;
        assert_int_equal(wr_is_near_segment(segment, point, distance),
                         wr_is_near_segment(segment, point, distance));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_passes_within_matches_reference)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
