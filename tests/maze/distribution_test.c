/* The probability distributions of mazes. A broken random source still makes perfect mazes, so the
 * other tests would not detect it. */
#include "maze/perfect.h"

#include <math.h>

#include "kinds/level/grid/dig.h"
#include "kinds/level/kruskal/connect.h"
#include "kinds/maze/division.h"
#include "kinds/maze/thin_level.h"

/* Asserts that the mean percentages of dead ends and of solution cells over `sample_count` mazes of
 * 100x100 are within four standard errors of the expected ones. For one maze, the first has the
 * standard deviation `deviation`, and the second at most a third of its mean. */
static void assert_mean_statistics(const char *settings, int sample_count,
                                   double expected_dead_ends, double deviation,
                                   double expected_solution) {
    warren_recipe *recipe = test_compile_recipe("maze", "size=100x100 %s", settings);
    double dead_end_sum = 0;
    double solution_sum = 0;
    for (int seed = 0; seed < sample_count; seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        dead_end_sum += 100 * test_get_stat(map, "dead_end_share");
        solution_sum += 100 * test_get_stat(map, "solution_share");
        warren_map_free(map);
    }
    assert_true(fabs(dead_end_sum / sample_count - expected_dead_ends) <
                4 * deviation / sqrt(sample_count));
    assert_true(fabs(solution_sum / sample_count - expected_solution) <
                4 * expected_solution / 3 / sqrt(sample_count));
    warren_recipe_free(recipe);
}

static void test_maze_statistics_match_known_values(void **) {
    assert_mean_statistics("split=none", 100, 30.57, 0.3, 4.08);
    assert_mean_statistics("axis=weighted", 100, 23.40, 0.5, 7.11);
    assert_mean_statistics("axis=longer", 100, 26.94, 0.3, 5.71);
    assert_mean_statistics("axis=random", 100, 14.32, 1.5, 10.61);
    assert_mean_statistics("split=growth", 30, 27.21, 0.3, 5.85);
    assert_mean_statistics("split=bent", 30, 29.05, 0.3, 4.75);
}

/* Generates a small maze by Kruskal's algorithm, and returns a bit for each inner edge that is
 * open. */
static unsigned generate_edge_bits(int32_t width, int32_t height, uint64_t seed, wr_arena *arena) {
    wr_arena_mark mark = wr_arena_get_mark(arena);
    wr_level grid;
    size_t component_count = 0;
    assert_true(wr_init_thin_level(&grid, arena, width, height));
    wr_kruskal_options options = {
        {{0, 0, width, height}}, &grid.west, &grid.north, .seed = wr_mix_bits(seed)};
    assert_true(wr_run_kruskal(&options, arena, &component_count));
    unsigned edges = 0;
    for (int32_t y = 0; y < height; y++) {
        edges = edges << (width - 1) | (unsigned)(wr_bitmap_get_row(&grid.west, y)[0] >> 1);
    }
    for (int32_t y = 1; y < height; y++) {
        edges = edges << width | (unsigned)wr_bitmap_get_row(&grid.north, y)[0];
    }
    wr_arena_rewind(arena, mark);
    return edges;
}

/* A spanning tree without the middle edge has probability 5/84, and one with it 6/84. */
static void test_kruskal_2x3_distribution(void **) {
    constexpr int SAMPLE_COUNT = 84 * 300;
    constexpr int MIDDLE_EDGE = 1 << 5;
    wr_arena arena = wr_make_arena(NULL);
    int counts[1 << 7] = {0};
    for (uint64_t seed = 0; seed < SAMPLE_COUNT; seed++) {
        counts[generate_edge_bits(2, 3, seed, &arena)]++;
    }
    int tree_counts[2] = {0, 0};
    double chi_squared = 0;
    for (int edges = 0; edges < 1 << 7; edges++) {
        bool has_middle_edge = edges & MIDDLE_EDGE;
        double expected = SAMPLE_COUNT * (5.0 + has_middle_edge) / 84;
        tree_counts[has_middle_edge] += counts[edges] > 0;
        chi_squared += counts[edges] > 0 ? pow(counts[edges] - expected, 2) / expected : 0;
    }
    assert_int_equal(tree_counts[false], 6);
    assert_int_equal(tree_counts[true], 9);
    /* The 99.9th percentile for 14 degrees of freedom. A uniform distribution scores about 200. */
    assert_true(chi_squared < 36.1);
    wr_arena_free(&arena);
}

static void test_kruskal_generates_every_3x3_maze(void **) {
    wr_arena arena = wr_make_arena(NULL);
    bool is_seen[1 << 12] = {false};
    int trees = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        unsigned edges = generate_edge_bits(3, 3, seed, &arena);
        trees += !is_seen[edges];
        is_seen[edges] = true;
    }
    assert_int_equal(trees, 192);
    wr_arena_free(&arena);
}

static void test_straightness_halves_turn_count(void **) {
    warren_map *baseline = test_compile_and_generate("maze", 1, "size=200x200 split=none");
    warren_map *straight =
        test_compile_and_generate("maze", 1, "size=200x200 split=none straightness=50%%");
    assert_true(test_get_stat(straight, "turn_share") < test_get_stat(baseline, "turn_share") / 2);
    warren_map_free(baseline);
    warren_map_free(straight);
}

/* The reference implementation of wr_carve_by_division: breadth first, with one random word per
 * cut, whose bits it uses as the kernel does. */
static void divide_by_reference(wr_level *grid, wr_axis_bias bias, wr_seed stream) {
    struct {
        int32_t starts[2], sizes[2];
        wr_axis axis;
    } queue[64 * 64] = {{{0, 0}, {grid->width, grid->height}, WR_X}};
    wr_carve_shape(grid, &(wr_shape){.box = {0, 0, grid->width, grid->height}});
    for (size_t next = 0, count = 1; next < count; next++) {
        const int32_t *starts = queue[next].starts;
        const int32_t *sizes = queue[next].sizes;
        if (sizes[WR_X] == 1 || sizes[WR_Y] == 1) {
            continue;
        }
        wr_seed random_bits = wr_advance_seed(&stream);
        wr_axis axis = queue[next].axis;
        int32_t sum = sizes[WR_X] + sizes[WR_Y];
        axis ^= (uint16_t)random_bits * 2 * sum >> 16 >=
                sum + (int32_t)bias * (sizes[axis] - sizes[!axis]);
        int32_t position = 1 + ((uint16_t)(random_bits >> 16) * (sizes[axis] - 1) >> 16);
        int32_t opening = (uint16_t)(random_bits >> 32) * sizes[!axis] >> 16;
        for (int32_t i = 0; i < sizes[!axis]; i++) {
            if (i != opening) {
                wr_bitmap_clear_bit(axis == WR_X ? &grid->west : &grid->north,
                                    starts[WR_X] + (axis == WR_X ? position : i),
                                    starts[WR_Y] + (axis == WR_X ? i : position));
            }
        }
        queue[next].axis = axis;
        queue[count] = queue[count + 1] = queue[next];
        queue[count++].sizes[axis] = position;
        queue[count].starts[axis] += position;
        queue[count++].sizes[axis] -= position;
    }
}

static void test_division_kernel_matches_reference(void **) {
    static const int32_t sides[] = {1, 2, 3, 8, 17, 33, 63, 64};
    const wr_axis_bias biases[] = {WR_AXIS_BIAS_RANDOM, WR_AXIS_BIAS_WEIGHTED, WR_AXIS_BIAS_LONGER};
    const size_t count = WR_COUNT_OF(sides);
    for (size_t i = 0; i < count * count * WR_COUNT_OF(biases); i++) {
        int32_t width = sides[i % count];
        int32_t height = sides[i / count % count];
        wr_arena arena = wr_make_arena(NULL);
        wr_level actual;
        wr_level expected;
        assert_true(wr_init_thin_level(&actual, &arena, width, height));
        assert_true(wr_init_thin_level(&expected, &arena, width, height));
        wr_carve_by_division(&actual, biases[i / count / count], i);
        divide_by_reference(&expected, biases[i / count / count], i);
        size_t column_size = sizeof(uint64_t) * (size_t)height;
        assert_memory_equal(actual.west.words, expected.west.words,
                            actual.west.stride * column_size);
        assert_memory_equal(actual.north.words, expected.north.words,
                            actual.north.stride * column_size);
        wr_arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_maze_statistics_match_known_values),
        cmocka_unit_test(test_kruskal_2x3_distribution),
        cmocka_unit_test(test_kruskal_generates_every_3x3_maze),
        cmocka_unit_test(test_straightness_halves_turn_count),
        cmocka_unit_test(test_division_kernel_matches_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
