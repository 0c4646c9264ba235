/* Benchmarks bsp-tree against libtcod, polygon cuts against GEOS, and Voronoi cells against d3. */
#include <stdio.h>
#include <stdlib.h>

#include <geos_c.h>
#include <libtcod/bsp.h>
#include <libtcod/mersenne.h>

#include "bench.h"

/* From this depth on, one round of the benchmark is a single tree. */
constexpr int LARGE_DEPTH = 16;

typedef struct tree_options {
    int width, height, depth;
    TCOD_random_t random;
} tree_options;

/* A bench_function that builds and frees the BSP tree that the tree_options `context` describes. */
static void split_with_libtcod(void *context, unsigned) {
    const tree_options *options = context;
    TCOD_bsp_t *root = TCOD_bsp_new_with_size(0, 0, options->width, options->height);
    TCOD_bsp_split_recursive(root, options->random, options->depth, 1, 1, 1.5F, 1.5F);
    TCOD_bsp_delete(root);
    /* malloc defers coalescing the freed nodes until a large block is requested. After one large
     * tree, that cost would fall in Warren's next round, so the request is made here. */
    if (options->depth >= LARGE_DEPTH) {
        void *volatile block = malloc(4096);
        free(block);
    }
}

/* Prints the row for a BSP tree, with times per node of a full tree. libtcod's cuts are less
 * even, so where leaves become too small to split it stops earlier and creates fewer nodes than
 * Warren. */
static void report_tree(const char *label, tree_options options, const char *settings,
                        double target_ratio) {
    options.random = TCOD_random_new_from_seed(TCOD_RNG_CMWC, 1);
    warren_recipe *recipe = bench_compile_recipe("partition", settings);
    bench_report_row((bench_row){.label = label,
                                 .unit_count = (2 << options.depth) - 1,
                                 .unit = "node",
                                 .warren = {"Warren", bench_run_generator, recipe},
                                 .peer = {"libtcod", split_with_libtcod, &options},
                                 .target_ratio = target_ratio});
    warren_recipe_free(recipe);
    TCOD_random_delete(options.random);
}

constexpr int CUT_DEPTH = 10;

static double sample_uniform(double low, double high, unsigned *state) {
    return low + (high - low) * rand_r(state) / RAND_MAX;
}

/* Returns a rectangle that stands for the half-plane through (`origin_x`, `origin_y`) with the
 * inward normal (`normal_x`, `normal_y`). It extends `extent` from the origin. */
static GEOSGeometry *create_half_plane(double origin_x, double origin_y, double normal_x,
                                       double normal_y, double extent) {
    static const double corners[5][2] = {{0, 1}, {0, -1}, {1, -1}, {1, 1}, {0, 1}};
    GEOSCoordSequence *ring = GEOSCoordSeq_create(5, 2);
    for (unsigned i = 0; i < 5; i++) {
        GEOSCoordSeq_setXY(
            ring, i, origin_x + extent * (corners[i][0] * normal_x - corners[i][1] * normal_y),
            origin_y + extent * (corners[i][0] * normal_y + corners[i][1] * normal_x));
    }
    return GEOSGeom_createPolygon(GEOSGeom_createLinearRing(ring), NULL, 0);
}

/* Recursively cuts `polygon` across the longer side of its bounds at a random slant, as the
 * slice splitter does, to `depth` levels. Frees `polygon`. */
static void slice_with_geos(GEOSGeometry *polygon, int depth, unsigned *state) {
    warren_box box;
    if (depth > 0 && GEOSGeom_getExtent(polygon, &box.left, &box.top, &box.right, &box.bottom)) {
        double width = box.right - box.left;
        double height = box.bottom - box.top;
        double fraction = sample_uniform(0.3, 0.7, state);
        double slant = sample_uniform(-0.2, 0.2, state);
        for (int side = -1; side <= 1; side += 2) {
            GEOSGeometry *half =
                create_half_plane(box.left + fraction * width, box.top + fraction * height,
                                  side * (width > height ? 1 : slant),
                                  side * (width > height ? slant : 1), width + height);
            slice_with_geos(GEOSIntersection(polygon, half), depth - 1, state);
            GEOSGeom_destroy(half);
        }
    }
    GEOSGeom_destroy(polygon);
}

/* A bench_function that slices a rectangle to CUT_DEPTH levels. */
static void cut_with_geos(void *, unsigned iteration) {
    slice_with_geos(GEOSGeom_createRectangle(0, 0, 1000, 700), CUT_DEPTH, &iteration);
}

static void report_cuts(void) {
    initGEOS(NULL, NULL);
    warren_recipe *recipe = bench_compile_recipe("partition", "split=slice iterations=11");
    bench_report_row((bench_row){.label = "Polygon cut",
                                 .unit_count = (1 << CUT_DEPTH) - 1,
                                 .unit = "cut",
                                 .warren = {"Warren", bench_run_generator, recipe},
                                 .peer = {"GEOS", cut_with_geos, NULL},
                                 .target_ratio = 30});
    warren_recipe_free(recipe);
    finishGEOS();
}

constexpr unsigned VORONOI_ROUND_COUNT = 8;

static void report_voronoi(void) {
    const char *label = "Voronoi cells, 100,000";
    if (!bench_is_selected(label)) {
        return;
    }
    double peer_ms = 0;
    bench_run_peer("node bench/peers/voronoi.mjs", &peer_ms, 1);
    warren_recipe *recipe = bench_compile_recipe(
        "land { display: voronoi; size: 1000; seeds: 100000; relaxation: 0; }", "");
    double warren_ms = bench_measure_generation_ms(recipe, VORONOI_ROUND_COUNT);
    warren_recipe_free(recipe);
    printf("| %s | %.0f ms | d3-delaunay: %.0f ms | %.1fx | 2x%s |\n", label, warren_ms, peer_ms,
           peer_ms / warren_ms, peer_ms / warren_ms < 2 ? ", missed" : "");
}

int main(void) {
    report_tree("bsp-tree, 80x50, depth 8", (tree_options){80, 50, 8},
                "size=80x50 iterations=9 min-size=1", 2);
    report_tree("bsp-tree, a million leaves", (tree_options){100000000, 100000000, 20},
                "size=100000000 iterations=21 min-size=1", 5);
    report_cuts();
    report_voronoi();
    return 0;
}
