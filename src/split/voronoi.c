/* The voronoi splitter: each piece is the area nearest to one random site. Lloyd's relaxation
 * moves each site to the centroid of its cell, which makes the cells more even. */
#include "geometry/voronoi.h"
#include "geometry/clip.h"
#include "split/tiles.h"

/* Budget units for each site in each construction of the diagram. */
constexpr int64_t SITE_COST = 40;

constexpr int MAX_SAMPLES_PER_SITE = 64;

/* The mean cell area is kept between these multiples of the areas of the minimum and the maximum
 * size, so that most cells satisfy the size limits without merging or further splits. */
constexpr double MIN_AREA_FACTOR = 1.5;
constexpr double MAX_AREA_FACTOR = 0.5;

/* Returns the number of sites in the shape: the requested count, adjusted to the size limits. */
static double count_sites(const wr_split *split) {
    const wr_split_settings *settings = split->settings;
    wr_element element = wr_get_split_element(split);
    wr_box box = split->shape.box;
    double area = wr_get_shape_area(&split->shape);
    double count = split->target_count > 0 ? split->target_count : WR_DEFAULT_PIECE_COUNT;
    if (wr_has_value(&element, WR_P_SEEDS) && !split->only_oversize) {
        count = wr_get_requested_seed_count(split);
    } else if (wr_get_box_width(box) > settings->max_size[WR_X] ||
               wr_get_box_depth(box) > settings->max_size[WR_Y]) {
        double side = WR_MIN(settings->max_size[WR_X], settings->max_size[WR_Y]);
        count = WR_MAX(count, area / (side * side * MAX_AREA_FACTOR));
    }
    double max_count =
        area / (settings->min_size[WR_X] * settings->min_size[WR_Y] * MIN_AREA_FACTOR);
    return WR_MAX(WR_MIN(count, max_count), 2);
}

/* Stores `count` uniformly distributed points of the convex `domain` in `sites`, by rejection
 * sampling in its oriented box `frame`. */
static void sample_sites(const wr_shape *domain, wr_oriented_box frame, wr_seed random_state,
                         wr_point *sites, size_t count) {
    for (size_t i = 0; i < count; i++) {
        /* A convex shape fills at least half of its frame. */
        for (int attempt = 0; attempt < MAX_SAMPLES_PER_SITE; attempt++) {
            double x = wr_lerp(frame.box.left, frame.box.right,
                               wr_random_unit(wr_advance_seed(&random_state)));
            double y = wr_lerp(frame.box.top, frame.box.bottom,
                               wr_random_unit(wr_advance_seed(&random_state)));
            sites[i] = wr_rotate_point((wr_point){x, y}, frame.axis);
            if (!domain->polygon || wr_shape_contains(domain, sites[i])) {
                break;
            }
        }
    }
}

/* Divides the shape into Voronoi cells; see wr_splitter.split. The diagram's domain must be
 * convex, so it is the shape itself or else its oriented box. */
[[nodiscard]] static bool split_voronoi(wr_split *split) {
    wr_oriented_box frame = wr_find_oriented_box(&split->shape);
    bool is_shape_domain = wr_is_small_and_convex(&split->shape);
    double count =
        round(count_sites(split) * (is_shape_domain ? 1 : wr_get_frame_area_ratio(split, frame)));
    wr_element element = wr_get_split_element(split);
    int64_t relaxation_count = wr_get_integer(&element, WR_P_RELAXATION);
    wr_shape domain = is_shape_domain ? split->shape : (wr_shape){.box = frame.box};
    if (!wr_reserve_tiles(split, count, false) ||
        !wr_workspace_consume_budget(&split->workspace,
                                     (int64_t)count * (relaxation_count + 1) * SITE_COST) ||
        (!is_shape_domain && !wr_transform_shape(split->workspace.scratch, &domain, frame.axis,
                                                 (wr_point){0, 0}, &domain))) {
        return false;
    }
    wr_point *sites = WR_NEW(split->workspace.scratch, wr_point, split->tile_count);
    if (!sites) {
        return false;
    }
    sample_sites(&domain, frame, WR_DERIVE_NAMED_SEED(split->seed, "sites"), sites,
                 split->tile_count);
    for (int64_t round = 0; round < relaxation_count; round++) {
        if (!wr_relax_sites(&split->workspace, &domain, sites, split->tile_count)) {
            return false;
        }
    }
    bool are_pieces = is_shape_domain && !split->settings->on_lattice;
    /* With no minimum size the cells are rarely merged, so build them in their final arena. Their
     * list has enough capacity, so it stays in its own. */
    split->are_in_result_arena = are_pieces && split->result_arena &&
                                 !split->settings->has_minimum && split->settings->padding == 0;
    wr_workspace workspace = split->workspace;
    workspace.arena = split->are_in_result_arena ? split->result_arena : workspace.arena;
    return wr_build_voronoi_cells(&workspace, &domain, sites, split->tile_count, &split->pieces) &&
           (are_pieces || wr_clip_tiles(split));
}

static const wr_property OWN_PROPERTIES[] = {WR_P_SEEDS, WR_P_RELAXATION};

const wr_splitter wr_voronoi_splitter = {
    .split = split_voronoi,
    .fallback = &wr_bsp_splitter,
    .takes_count = true,
    .reads_seeds = true,
    .has_slanted_cuts = true,
    .bounds = {.region_cost = 385,
               .regions_per_leaf = 1,
               .branching_factor = 2,
               .leaves_per_max_box = 2.8,
               .lattice_leaf_cost = 1800,
               .properties = OWN_PROPERTIES,
               .property_count = WR_COUNT_OF(OWN_PROPERTIES)},
};
