/* The behavior specific to each splitter, and the properties that they share. */
#include "geometry/borders.h"
#include "geometry/measure.h"
#include "kinds/partition/ops.h"
#include "layout/generate.h"
#include "recipe/recipe.h"
#include "split/shapes.h"
#include "split/split.h"

/* Generates a map whose root has `splitter`, a size of 600x400 and `declarations`. */
static warren_map *generate_division(const char *splitter, long seed, const char *declarations) {
    char recipe[1024];
    snprintf(recipe, sizeof recipe, "land { display: %s; size: 600x400; %s }", splitter,
             declarations);
    return test_compile_and_generate(recipe, seed, "");
}

/* Stores in `*leaf` the first leaf at or after region `*index`, and advances `*index` past it.
 * Returns false if there is none. */
static bool get_next_leaf(const warren_map *map, uint32_t *index, warren_region *leaf) {
    while (warren_region_get(map, (*index)++, leaf)) {
        if (leaf->child_count == 0) {
            return true;
        }
    }
    return false;
}

/* Returns the number of leaves in `map`, and frees it. */
static size_t count_leaves(warren_map *map) {
    size_t count = 0;
    warren_region leaf;
    for (uint32_t index = 0; get_next_leaf(map, &index, &leaf);) {
        count++;
    }
    warren_map_free(map);
    return count;
}

static void test_count_gives_similar_leaf_count_for_every_splitter(void **) {
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        bool is_whirl = strcmp(splitter, "whirl") == 0;
        for (long seed = 0; seed < 5; seed++) {
            assert_int_equal(count_leaves(generate_division(splitter, seed, "iterations-count: 1")),
                             1);
            assert_int_equal(count_leaves(generate_division(splitter, seed, "iterations-count: 2")),
                             is_whirl ? 5 : 2);
            assert_in_range(count_leaves(generate_division(splitter, seed, "iterations-count: 6")),
                            28, is_whirl ? 1365 : 37);
            assert_in_range(count_leaves(generate_division(splitter, seed, "leaf-count: 100")), 90,
                            112);
            assert_in_range(count_leaves(generate_division(splitter, seed,
                                                           "leaf-count: 100; stop-chance: 0.9999")),
                            2, 12);
            assert_int_equal(count_leaves(generate_division(splitter, seed, "stop-chance: 100%")),
                             1);
        }
    }
}

static void test_max_size_bounds_every_leaf(void **) {
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        warren_map *map =
            generate_division(splitter, 1,
                              "iterations-count: 1; max-width: 90; max-height: 60; max-area: 3000;"
                              "stop-chance: 0.5");
        warren_region leaf;
        for (uint32_t index = 0; get_next_leaf(map, &index, &leaf);) {
            assert_true(wr_get_box_width(leaf.box) <= 90 && wr_get_box_depth(leaf.box) <= 60);
            assert_true(leaf.area <= 3000);
        }
        assert_in_range(count_leaves(map), 80, 400);
    }
}

static void test_min_size_prevents_split_below_twice_minimum(void **) {
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        assert_int_equal(
            count_leaves(generate_division(splitter, 1, "min-width: 301; min-height: 201")), 1);
        assert_int_equal(
            count_leaves(generate_division(splitter, 1, "min-width: 10; min-height: 401")), 1);
        assert_int_equal(
            count_leaves(generate_division(splitter, 1, "min-width: 300; min-height: 400")), 2);
    }
}

/* Returns the GeoJSON of a bsp-tree with `declarations`, and stores the budget that it consumed in
 * `*consumed_budget`. Unless `uses_kernel`, the compiled recipe gets a copy of the splitter without
 * the capability that selects the kernel, so that the driver makes every cut. */
static char *write_bsp_tree(const char *declarations, long seed, bool uses_kernel,
                            int64_t *consumed_budget) {
    char text[512];
    snprintf(text, sizeof text, "land { display: bsp-tree; size: 600x400; axis: random; %s }",
             declarations);
    warren_recipe *recipe = test_compile_recipe(text, "");
    wr_value *value = (wr_value *)recipe->root->values[WR_P_DISPLAY];
    wr_display display = *(const wr_display *)value->display;
    wr_splitter splitter = {.split = display.splitter->split, .fallback = display.splitter};
    if (!uses_kernel) {
        display.splitter = &splitter;
        value->display = &display.info;
    }
    wr_generation_options options = {.default_kind = &wr_partition_ops,
                                     .max_pass_count = SIZE_MAX,
                                     .consumed_budget = consumed_budget};
    snprintf(text, sizeof text, "%ld", seed);
    warren_map *map = wr_generate_map(recipe, text, &options, NULL);
    assert_non_null(map);
    char *geojson = test_write_map(map, "geojson", NULL);
    warren_map_free(map);
    warren_recipe_free(recipe);
    return geojson;
}

static void test_bsp_kernel_matches_driver(void **) {
    static const char *const cases[] = {
        "iterations-count: 12",
        "iterations-count: 1; max-area: 700",
        "iterations-count: 15; size: 9x7; axis: weighted",
        "iterations-count: 9; axis: longer; ratio: 0, 1; stop-chance: 0.2; min-width: 7.5",
        "iterations-count: 2; max-width: 40; max-height: 30.5; padding: 2; body: lot",
        "iterations-count: 200; axis: x; ratio: 0; min-height: 400",
        "iterations-count: 8; ratio: 0.5; min-width: 2.3; min-height: 9.1"};
    for (long seed = 0; seed < 21; seed++) {
        const char *declarations = cases[(size_t)seed % WR_COUNT_OF(cases)];
        int64_t kernel_budget = 0;
        int64_t driver_budget = 0;
        char *actual = write_bsp_tree(declarations, seed, true, &kernel_budget);
        char *expected = write_bsp_tree(declarations, seed, false, &driver_budget);
        assert_true(strcmp(actual, expected) == 0);
        /* The driver also pays for each attempt, which shows that the two paths differ. */
        assert_true(kernel_budget < driver_budget);
        free(actual);
        free(expected);
    }
}

static bool is_perpendicular_to_outline(const wr_shape *shape, wr_point end, wr_point kink) {
    wr_box_outline storage;
    wr_hit hit = wr_find_nearest_outline_point(shape, end);
    wr_segment edge = wr_get_ring_edge(&wr_get_outline(shape, &storage)->rings[hit.ring], hit.edge);
    double cosine = wr_dot(wr_normalize_point(wr_subtract_points(edge.to, edge.from)),
                           wr_normalize_point(wr_subtract_points(kink, end)));
    return hit.distance < 1e-9 && fabs(cosine) < 1e-9;
}

/* Asserts that the cut of `region` is straight or has one kink and perpendicular ends. Returns
 * its segment count. */
static size_t check_bent_cut(const warren_map *map, const wr_region *region) {
    wr_arena arena = wr_make_arena(NULL);
    const wr_region *halves = &map->tree.items[region->first_child];
    const wr_shape pair[] = {wr_get_region_shape(&halves[0]), wr_get_region_shape(&halves[1])};
    wr_borders cut = {0};
    assert_true(wr_find_borders(&(wr_workspace){&arena, &arena}, pair, 2, &cut));
    assert_in_range(cut.count, 1, 2);
    if (cut.count == 2) {
        size_t first =
            wr_are_points_equal(cut.items[0].segment.to, cut.items[1].segment.from) ? 0 : 1;
        wr_segment in = cut.items[first].segment;
        wr_segment out = cut.items[!first].segment;
        wr_shape whole = wr_get_region_shape(region);
        assert_true(wr_are_points_equal(in.to, out.from) &&
                    !wr_is_near_segment((wr_segment){in.from, out.to}, in.to, 0.01));
        assert_true(is_perpendicular_to_outline(&whole, in.from, in.to));
        assert_true(is_perpendicular_to_outline(&whole, out.to, out.from));
    }
    wr_arena_free(&arena);
    return cut.count;
}

static void test_bent_cut_has_one_kink_and_perpendicular_ends(void **) {
    for (int shape = 0; shape < 2; shape++) {
        const char *file = test_create_boundary_file(test_boundaries[shape].coordinates);
        size_t cuts_by_segment_count[3] = {0};
        for (long seed = 0; seed < 60; seed++) {
            warren_map *map = test_compile_and_generate(
                "partition", seed, "split=bent iterations=5 boundary=%s", file);
            assert_int_equal(check_bent_cut(map, map->tree.items), 2);
            for (size_t i = 0; i < map->tree.count; i++) {
                const wr_region *region = &map->tree.items[i];
                cuts_by_segment_count[region->child_count == 2 ? check_bent_cut(map, region) : 0]++;
            }
            warren_map_free(map);
        }
        assert_true(cuts_by_segment_count[2] > 3 * cuts_by_segment_count[1]);
    }
}

static void test_slice_preserves_convexity(void **) {
    warren_map *map = generate_division("slice", 1, "leaf-count: 300");
    for (size_t i = 1; i < map->tree.count; i++) {
        wr_shape shape = wr_get_region_shape(&map->tree.items[i]);
        assert_true(shape.polygon && wr_shape_is_convex(&shape));
    }
    warren_map_free(map);
}

static void test_whirl_has_four_arms_and_center_body(void **) {
    for (long seed = 0; seed < 20; seed++) {
        warren_map *map =
            generate_division("whirl", seed, "iterations-count: 2; center: court; body: wing");
        for (uint32_t index = 1; index <= 5; index++) {
            warren_region piece;
            warren_region body;
            assert_true(warren_region_get(map, index, &piece));
            assert_true(warren_region_get(map, piece.first_child, &body));
            int sides = (piece.box.left == 0) + (piece.box.top == 0) + (piece.box.right == 600) +
                        (piece.box.bottom == 400);
            assert_int_equal(sides, piece.is_center ? 0 : 2);
            assert_true(wr_get_box_width(piece.box) < 600 && wr_get_box_depth(piece.box) < 400);
            assert_string_equal(body.name, index == 1 ? "court" : "wing");
        }
        warren_map_free(map);
    }
}

static void test_grid_cell_types_match_probabilities(void **) {
    warren_map *map =
        generate_division("grid", 1,
                          "columns: 60; rows: 40; empty-chance: 10%; passage-chance: 20%;"
                          "merge-chance: 25%");
    double count = map->tree.items->child_count;
    double empty = 0;
    double passages = 0;
    double merged = 0;
    warren_region leaf;
    for (uint32_t index = 0; get_next_leaf(map, &index, &leaf);) {
        bool is_passage = map->tree.items[index - 1].flags & WR_REGION_PASSAGE;
        assert_true(leaf.parent == 0 && (leaf.area == 100 || (leaf.area == 200 && !leaf.is_empty)));
        empty += leaf.is_empty && !is_passage;
        passages += is_passage;
        merged += leaf.area == 200;
    }
    assert_true(fabs(empty / count - 0.1) < 0.02 && fabs(passages / count - 0.2) < 0.03);
    assert_true(fabs(merged / (count - empty - passages) - 0.25) < 0.04);
    warren_map_free(map);
}

static void test_offgrid_sides_vary_within_unevenness(void **) {
    warren_map *map = generate_division("offgrid", 1, "columns: 60; rows: 40");
    double shortest = INFINITY;
    double longest = 0;
    warren_region leaf;
    for (uint32_t index = 0; get_next_leaf(map, &index, &leaf);) {
        shortest = fmin(shortest, fmin(wr_get_box_width(leaf.box), wr_get_box_depth(leaf.box)));
        longest = fmax(longest, fmax(wr_get_box_width(leaf.box), wr_get_box_depth(leaf.box)));
    }
    assert_true(shortest >= 2 && shortest < 3 && longest > 17 && longest <= 18);
    assert_int_equal(count_leaves(map), 2400);

    map = generate_division("offgrid", 1, "columns: 6; rows: 4; unevenness: 0.1");
    for (uint32_t index = 0; get_next_leaf(map, &index, &leaf);) {
        assert_in_range(wr_get_box_width(leaf.box), 90, 110);
    }
    warren_map_free(map);
}

/* Returns the variance of the areas of the 200 leaves of `map`, and frees it. */
static double compute_area_variance(warren_map *map) {
    double sum = 0;
    warren_region leaf;
    for (uint32_t index = 0; get_next_leaf(map, &index, &leaf);) {
        sum += (leaf.area - 1200) * (leaf.area - 1200);
    }
    assert_int_equal(count_leaves(map), 200);
    return sum / 200;
}

static void test_voronoi_relaxation_reduces_area_variance(void **) {
    double unrelaxed =
        compute_area_variance(generate_division("voronoi", 1, "seeds: 200; relaxation: 0"));
    double default_variance = compute_area_variance(generate_division("voronoi", 1, "seeds: 200"));
    double relaxed =
        compute_area_variance(generate_division("voronoi", 1, "seeds: 200; relaxation: 30"));
    assert_true(default_variance < unrelaxed / 2 && relaxed < default_variance / 2);
    assert_int_equal(count_leaves(generate_division("growth", 1, "seeds: 7")), 7);
}

static void test_body_keeps_size_in_irregular_leaf(void **) {
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        warren_map *map = generate_division(
            splitter, 2, "justify: random; padding: 2; body: hut; hut { size: 12x8 }");
        warren_region hut;
        for (uint32_t index = 0; get_next_leaf(map, &index, &hut);) {
            assert_true(fabs(hut.area - 96) < 1e-6 && strcmp(hut.name, "hut") == 0);
            wr_shape leaf = wr_get_region_shape(&map->tree.items[hut.parent]);
            assert_true(wr_shape_contains(&leaf, wr_get_box_center(hut.box)));
        }
        warren_map_free(map);
    }
}

static void test_identical_siblings_are_divided_differently(void **) {
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        char declarations[200];
        snprintf(declarations, sizeof declarations,
                 "iterations-count: 2; axis: x; ratio: 0.5; body: half;"
                 "half { display: %s; leaf-count: 30; %s }",
                 splitter, strcmp(splitter, "grid") == 0 ? "merge-chance: 40%" : "");
        warren_map *map = generate_division("bsp-tree", 1, declarations);
        double moments[2] = {0, 0};
        warren_region leaf;
        for (uint32_t index = 0; get_next_leaf(map, &index, &leaf);) {
            wr_point center = wr_get_box_center(leaf.box);
            moments[center.x > 300] += fmod(center.x, 300) * center.y;
        }
        assert_true(fabs(moments[0] - moments[1]) > 1);
        warren_map_free(map);
    }
}

static void test_border_selector_includes_hole_outline(void **) {
    const char *file = test_create_boundary_file("[[[[0,0],[90,0],[90,90],[0,90]],"
                                                 "[[40,40],[50,40],[50,50],[40,50]]]]");
    warren_map *map = test_compile_and_generate(
        ":root { --file: none; }"
        "land { boundary: var(--file); display: grid; columns: 9; rows: 9;"
        "       body: lot; }"
        "lot:border { body: shore; }",
        1, "file=%s", file);
    size_t shore_count = 0;
    warren_region leaf;
    for (uint32_t index = 0; get_next_leaf(map, &index, &leaf);) {
        shore_count += strcmp(leaf.name, "shore") == 0;
    }
    assert_int_equal(shore_count, 32 + 4);
    warren_map_free(map);
}

static void test_impossible_division_is_rejected(void **) {
    assert_contains(test_expect_error("partition", "padding=350").message,
                    "padding of 350 leaves nothing");
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        assert_int_equal(
            test_expect_error("partition", "split=%s iterations=1000", splitter).status,
            WARREN_ERROR_LIMIT);
        assert_int_equal(test_expect_error("partition", "split=%s max-size=0", splitter).status,
                         WARREN_ERROR_LIMIT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_count_gives_similar_leaf_count_for_every_splitter),
        cmocka_unit_test(test_max_size_bounds_every_leaf),
        cmocka_unit_test(test_min_size_prevents_split_below_twice_minimum),
        cmocka_unit_test(test_bsp_kernel_matches_driver),
        cmocka_unit_test(test_bent_cut_has_one_kink_and_perpendicular_ends),
        cmocka_unit_test(test_slice_preserves_convexity),
        cmocka_unit_test(test_whirl_has_four_arms_and_center_body),
        cmocka_unit_test(test_grid_cell_types_match_probabilities),
        cmocka_unit_test(test_offgrid_sides_vary_within_unevenness),
        cmocka_unit_test(test_voronoi_relaxation_reduces_area_variance),
        cmocka_unit_test(test_body_keeps_size_in_irregular_leaf),
        cmocka_unit_test(test_identical_siblings_are_divided_differently),
        cmocka_unit_test(test_border_selector_includes_hole_outline),
        cmocka_unit_test(test_impossible_division_is_rejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
