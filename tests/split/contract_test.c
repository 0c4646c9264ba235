/* The guarantees of every splitter on every shape, with GEOS as the oracle. */
#include "base/seed.h"
#include "geometry/point.h"
#include "map/map.h"
#include "split/shapes.h"
#include "support/geos.h"

constexpr size_t MAX_CHILD_COUNT = 4096;

/* A recipe's size limits. */
typedef struct size_limits {
    double min_width, min_depth, padding;
} size_limits;

typedef struct test_case {
    const warren_map *map;
    size_limits size_limits;
    bool in_level;
    char context[160];
} test_case;

#define check(current, condition)                                                                  \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("%s: not %s", (current)->context, #condition);                                \
        }                                                                                          \
    } while (0)

static bool is_piece(const test_case *current, uint32_t index) {
    return current->map->tree.items[index].flags & WR_REGION_PIECE;
}

static wr_shape get_shape(const test_case *current, uint32_t index) {
    return wr_get_region_shape(&current->map->tree.items[index]);
}

static bool satisfies_minimum(const test_case *current, wr_box box) {
    return wr_get_box_width(box) >= current->size_limits.min_width - 1e-9 &&
           wr_get_box_depth(box) >= current->size_limits.min_depth - 1e-9;
}

/* Asserts that the children of region `index` tile it. Pieces whose areas sum to their parent's,
 * and whose union is the parent, cannot overlap. */
static void check_split(const test_case *current, uint32_t index) {
    static const GEOSGeometry *pieces[MAX_CHILD_COUNT];
    const wr_region *region = &current->map->tree.items[index];
    wr_shape shape = get_shape(current, index);
    const GEOSGeometry *parent_geometry = geos_from_valid_shape(&shape, current->context);
    check(current, region->child_count >= 2 && region->child_count <= MAX_CHILD_COUNT);
    double area = 0;
    for (uint32_t i = 0; i < region->child_count; i++) {
        wr_shape piece = get_shape(current, region->first_child + i);
        pieces[i] = geos_from_valid_shape(&piece, current->context);
        area += geos_get_area(pieces[i]);
        check(current, GEOSGetNumGeometries(pieces[i]) == 1 && geos_get_area(pieces[i]) > 0);
        check(current,
              GEOSGetNumGeometries(parent_geometry) > 1 || satisfies_minimum(current, piece.box));
        check(current,
              !current->in_level || (!piece.polygon && piece.box.left == floor(piece.box.left) &&
                                     piece.box.bottom == floor(piece.box.bottom)));
    }
    check(current, fabs(area - geos_get_area(parent_geometry)) < 1e-5);
    check(current,
          geos_get_mismatch_area(parent_geometry, geos_unite(pieces, region->child_count)) < 1e-4);
}

/* Asserts that the body of `leaf` is inside it, and satisfies the padding and the minimum size. */
static void check_body(const test_case *current, uint32_t leaf) {
    const wr_region *region = &current->map->tree.items[leaf];
    wr_shape outer = get_shape(current, leaf);
    wr_shape inner = get_shape(current, region->first_child);
    const GEOSGeometry *body = geos_from_valid_shape(&inner, current->context);
    const GEOSGeometry *container = geos_from_shape(&outer);
    double gap = 0;
    check(current, geos_get_area(geos_subtract(body, container)) < 1e-5);
    check(current, GEOSDistance(body, geos_retain(GEOSBoundary(container)), &gap));
    check(current, gap >= current->size_limits.padding - 1e-6);
    wr_shape parent = get_shape(current, region->parent);
    bool is_part_of_input = GEOSGetNumGeometries(geos_from_shape(&parent)) > 1;
    check(current, is_part_of_input || satisfies_minimum(current, inner.box));
}

/* Checks every split and body of the map, and returns the number of splits. */
static size_t check_tree(const test_case *current) {
    size_t split_count = 0;
    for (uint32_t i = 0; i < current->map->tree.count; i++) {
        const wr_region *region = &current->map->tree.items[i];
        if (region->child_count > 0 && is_piece(current, region->first_child)) {
            check_split(current, i);
            split_count++;
        } else if (region->child_count > 0 && is_piece(current, i)) {
            check_body(current, i);
        }
        geos_clear();
    }
    return split_count;
}

/* Checks the maps of `recipe` for `seed_count` seeds, frees it, and returns the number of
 * splits. */
static size_t check_seeds(warren_recipe *recipe, test_case current, long seed_count,
                          const char *splitter, const char *shape) {
    size_t split_count = 0;
    for (long seed = 0; seed < test_scale_iterations(seed_count); seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        current.map = map;
        snprintf(current.context, sizeof current.context, "%s on %s, seed %ld", splitter, shape,
                 seed);
        split_count += check_tree(&current);
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
    return split_count;
}

static const char BOUNDARY_RECIPE[] =
    ":root { --split: bsp-tree; --boundary: none; --width: 0; --depth: 0; --padding: 0;"
    "        --leaves: 12; --stop: 0; --inner: null; }"
    "land { boundary: var(--boundary); coordinates: plain; display: var(--split);"
    "       leaf-count: var(--leaves); stop-chance: var(--stop); body: var(--inner);"
    "       min-width: var(--width); min-height: var(--depth); padding: var(--padding);"
    "       merge-chance: 20%; }"
    "land > * { leaf-count: 5; }";

static void test_pieces_tile_every_boundary(void **) {
    for (const test_boundary *shape = test_boundaries; shape->name; shape++) {
        const char *file = test_create_boundary_file(shape->coordinates);
        const char *splitter = NULL;
        for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
            warren_recipe *recipe =
                test_compile_recipe(BOUNDARY_RECIPE, "split=%s boundary=%s", splitter, file);
            assert_true(check_seeds(recipe, (test_case){0}, 4, splitter, shape->name) >= 4);
        }
    }
}

static void test_minimum_holds_after_padding(void **) {
    for (const test_boundary *shape = test_boundaries; shape->name; shape++) {
        if (strcmp(shape->name, "sliver") == 0) {
            continue;
        }
        const char *file = test_create_boundary_file(shape->coordinates);
        const char *splitter = NULL;
        for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
            warren_recipe *recipe = test_compile_recipe(
                BOUNDARY_RECIPE,
                "split=%s boundary=%s width=14 depth=8 padding=1 leaves=500 stop=0.1", splitter,
                file);
            size_t split_count = check_seeds(recipe, (test_case){.size_limits = {14, 8, 1}}, 1,
                                             splitter, shape->name);
            assert_true(split_count > 0);
        }
    }
}

/* Rings drawn at random on a coarse grid cross and touch themselves, and line up with the cuts. */
static void test_pieces_tile_self_intersecting_boundary(void **) {
    wr_seed random_state = 1;
    for (long index = 0; index < test_scale_iterations(40); index++) {
        char rings[512] = "[[[[0,0],[60,0],[60,30]";
        for (int point = 0; point < 4 + index % 13; point++) {
            uint32_t vertex = wr_random_index(wr_advance_seed(&random_state), 49);
            size_t length = strlen(rings);
            snprintf(rings + length, sizeof rings - length, ",[%u,%u]", vertex % 7 * 10,
                     vertex / 7 * 10);
        }
        char file[sizeof rings + 4];
        snprintf(file, sizeof file, "%s]]]", rings);
        const char *splitter = test_get_cyclic_splitter_name((size_t)index);
        warren_recipe *recipe =
            test_compile_recipe(BOUNDARY_RECIPE, "split=%s boundary=%s leaves=30", splitter,
                                test_create_boundary_file(file));
        warren_map *map = test_generate_map(recipe, index);
        test_case current = {map};
        snprintf(current.context, sizeof current.context, "%s on random ring %ld", splitter, index);
        assert_true(check_tree(&current) > 0);
        warren_map_free(map);
        warren_recipe_free(recipe);
    }
}

static void test_splitters_nest_in_any_order(void **) {
    const char *file = test_create_boundary_file(test_boundaries[1].coordinates);
    const char *outer = NULL;
    const char *inner = NULL;
    for (size_t i = 0; (outer = test_get_splitter_name(i)); i++) {
        for (size_t j = 0; (inner = test_get_splitter_name(j)); j++) {
            warren_recipe *recipe = test_compile_recipe(
                BOUNDARY_RECIPE, "split=%s boundary=%s leaves=4 inner=%s", outer, file, inner);
            assert_true(check_seeds(recipe, (test_case){0}, 1, outer, inner) >= 3);
        }
    }
}

static const char LEVEL_RECIPE[] =
    ":root { --outer: bsp-tree; --inner: bsp-tree; --size: 30x20; --width: 0; --depth: 0;"
    "        --padding: 0; --leaves: 8; }"
    "floor { display: level; walls: thin; connect: maze; stairs: no; size: var(--size);"
    "        body: outer; }"
    "outer { display: var(--outer); leaf-count: 3; body: inner; }"
    "inner { display: var(--inner); leaf-count: var(--leaves); body: null; }"
    "outer, inner { min-width: var(--width); min-height: var(--depth); padding: var(--padding); }";

static void test_lattice_pieces_are_connected_cells(void **) {
    const char *outer = NULL;
    const char *inner = NULL;
    for (size_t i = 0; (outer = test_get_splitter_name(i)); i++) {
        for (size_t j = 0; (inner = test_get_splitter_name(j)); j++) {
            warren_recipe *recipe = test_compile_recipe(
                LEVEL_RECIPE, "outer=%s inner=%s size=14x11 leaves=6", outer, inner);
            assert_true(check_seeds(recipe, (test_case){.in_level = true}, 1, outer, inner) >= 3);
        }
        warren_recipe *recipe = test_compile_recipe(
            LEVEL_RECIPE, "outer=growth inner=%s size=36x24 width=3 depth=2 padding=1 leaves=99",
            outer);
        test_case padded = {.size_limits = {3, 2, 1}, .in_level = true};
        assert_true(check_seeds(recipe, padded, 2, outer, "padded cells") >= 4);
    }
}

static void test_lattice_divides_down_to_single_cells(void **) {
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        for (int size = 0; size < 49; size++) {
            int width = 1 + size % 7 * 2;
            int depth = 2 + size / 7;
            warren_map *map = test_compile_and_generate(
                ":root { --split: bent; --size: 1; }"
                "floor { display: level; walls: thin; connect: maze; stairs: no; size: var(--size);"
                "        body: all; }"
                "all { display: var(--split); max-width: 1; max-height: 1; body: null; }",
                size, "split=%s size=%dx%d", splitter, width, depth);
            int leaves = 0;
            for (size_t index = 0; index < map->tree.count; index++) {
                leaves += map->tree.items[index].child_count == 0;
            }
            assert_int_equal(leaves, width * depth);
            warren_map_free(map);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_pieces_tile_every_boundary),
        cmocka_unit_test(test_minimum_holds_after_padding),
        cmocka_unit_test(test_pieces_tile_self_intersecting_boundary),
        cmocka_unit_test(test_splitters_nest_in_any_order),
        cmocka_unit_test(test_lattice_pieces_are_connected_cells),
        cmocka_unit_test(test_lattice_divides_down_to_single_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
