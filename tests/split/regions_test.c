/* The region tree through the public API. */
#include "geometry/measure.h"
#include "map/map.h"
#include "split/shapes.h"
#include "support/geos.h"

static const char TWO_LEVEL_RECIPE[] =
    ":root { --split: bsp-tree; }"
    "keep { display: level; walls: thin; size: 24x18; levels: 2; connect: maze; body: wards; }"
    "wards { display: var(--split); leaf-count: 8; min-width: 3; min-height: 3; body: room; }";

static const GEOSGeometry *get_region_geometry(const warren_map *map, uint32_t index) {
    warren_outline *outline = warren_region_outline(map, index, NULL);
    wr_ring rings[16];
    assert_in_range(outline->ring_count, 1, WR_COUNT_OF(rings));
    for (uint32_t i = 0; i < outline->ring_count; i++) {
        const warren_ring *ring = &outline->rings[i];
        rings[i] = (wr_ring){ring->points, ring->count, ring->is_hole};
    }
    const GEOSGeometry *geometry =
        geos_from_shape(&(wr_shape){.polygon = &(wr_polygon){rings, outline->ring_count}});
    warren_outline_free(outline);
    return geometry;
}

static bool is_leaf_piece(const warren_map *map, uint32_t index) {
    warren_region region;
    warren_region child;
    return warren_region_get(map, index, &region) && region.is_piece &&
           !(region.child_count > 0 && warren_region_get(map, region.first_child, &child) &&
             child.is_piece);
}

static uint32_t get_level_region(const warren_map *map, uint32_t index) {
    while (map->level_count > 1 && map->tree.items[index].parent != 0) {
        index = map->tree.items[index].parent;
    }
    return map->level_count > 1 ? index : 0;
}

/* Compares the adjacency of `map` with GEOS for every pair of leaves, and frees the map. The
 * shared border of a pair is the part of one's outline inside a thin buffer around the other. */
static void check_adjacency(warren_map *map) {
    warren_adjacency *adjacency = warren_map_adjacency(map, NULL);
    size_t next = 0;
    for (uint32_t a = 0; a < warren_region_count(map); a++) {
        const GEOSGeometry *band =
            is_leaf_piece(map, a) ? geos_retain(GEOSBuffer(get_region_geometry(map, a), 1e-7, 1))
                                  : NULL;
        for (uint32_t b = a + 1; band && b < warren_region_count(map); b++) {
            double expected = 0;
            if (is_leaf_piece(map, b) && get_level_region(map, a) == get_level_region(map, b)) {
                const GEOSGeometry *edge = geos_retain(GEOSBoundary(get_region_geometry(map, b)));
                assert_true(GEOSLength(geos_retain(GEOSIntersection(band, edge)), &expected));
            }
            bool is_listed = next < adjacency->count && adjacency->contacts[next].first == a &&
                             adjacency->contacts[next].second == b;
            double length = is_listed ? adjacency->contacts[next++].length : 0;
            assert_true(fabs(length - expected) < 1e-4 && is_listed == (expected > 1e-4));
        }
        geos_clear();
    }
    assert_true(next == adjacency->count && next > 0);
    warren_adjacency_free(adjacency);
    warren_map_free(map);
}

static void test_adjacency_matches_geos(void **) {
    const char *file = test_create_boundary_file(test_boundaries[8].coordinates);
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        check_adjacency(
            test_compile_and_generate("partition", 1, "split=%s regions=20 padding=3", splitter));
        check_adjacency(test_compile_and_generate("partition", 2, "split=%s regions=16 boundary=%s",
                                                  splitter, file));
        check_adjacency(test_compile_and_generate(TWO_LEVEL_RECIPE, 3, "split=%s", splitter));
    }
}

static void test_region_is_found_by_path_and_by_point(void **) {
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        warren_map *map = test_compile_and_generate("partition", 1, "split=%s", splitter);
        warren_region region;
        for (uint32_t index = 0; warren_region_get(map, index, &region); index++) {
            char path[128];
            size_t length = warren_region_path(map, index, path, sizeof path);
            assert_int_equal(length, strlen(path));
            assert_int_equal(warren_region_find(map, path), index);
            wr_shape shape = wr_get_region_shape(&map->tree.items[index]);
            uint32_t found = warren_region_at(map, wr_find_inner_point(&shape));
            assert_true(region.child_count > 0 ? found > index : found == index);
        }
        warren_map_free(map);
    }
}

static void test_missing_region_is_not_found(void **) {
    warren_map *map = test_compile_and_generate("\n\nland { display: bsp-tree; size: 10; }", 1, "");
    static const char *const paths[] = {"",     "1",       "0.",   "0.2",
                                        "0..1", "0.1.1.0", "0.1x", "0.99999999999999999999"};
    for (size_t i = 0; i < WR_COUNT_OF(paths); i++) {
        assert_int_equal(warren_region_find(map, paths[i]), WARREN_NO_REGION);
    }
    assert_int_equal(warren_region_at(map, (warren_point){10, 5}), WARREN_NO_REGION);
    assert_int_equal(warren_region_at(map, (warren_point){NAN, 5}), WARREN_NO_REGION);
    assert_int_equal(warren_region_under(map, WARREN_NO_REGION, (warren_point){5, 5}),
                     WARREN_NO_REGION);
    char too_short[5] = "kept";
    assert_int_equal(warren_region_path(map, 6, too_short, sizeof too_short), 5);
    assert_string_equal(too_short, "kept");
    warren_region region;
    assert_true(warren_region_get(map, 6, &region) && region.line == 3);
    assert_false(warren_region_get(map, 7, &region));
    warren_error error;
    assert_null(warren_region_outline(map, 7, &error));
    assert_contains(error.message, "no region 7");
    warren_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_adjacency_matches_geos),
        cmocka_unit_test(test_region_is_found_by_path_and_by_point),
        cmocka_unit_test(test_missing_region_is_not_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
