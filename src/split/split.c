#include "split/split.h"

#include "geometry/measure.h"
#include "split/padding.h"
#include "split/undersized.h"

/* A split into more than LARGE_TILE_COUNT tiles is expensive, so it gets fewer attempts. */
constexpr int MAX_ATTEMPT_COUNT = 6;
constexpr int MAX_LARGE_ATTEMPT_COUNT = 2;
constexpr size_t LARGE_TILE_COUNT = 64;

/* Budget units for each attempt, and for each polygon edge or bitmap word in it. */
constexpr int64_t ATTEMPT_COST = 20;
constexpr int64_t EDGE_COST = 8;

/* No piece is smaller than this fraction of its coordinates, which is far above the tolerance. */
constexpr double MIN_RELATIVE_SIZE = 0x1p-24;

/* A shape thinner than this many tolerances is degenerate. */
constexpr double DEGENERATE_THICKNESS = 256;

/* The limits on a piece's size along one axis, including the padding. */
typedef struct size_limits {
    double min, max;
    bool has_minimum;
} size_limits;

/* Returns the size limits that `element` sets along `axis`. Percentages refer to `container`. */
static inline size_limits read_size_limits(const wr_element *element, wr_box container,
                                           wr_axis axis, double padding, bool on_lattice) {
    double size = wr_get_box_size(container, axis);
    double max_coordinate = axis == WR_X ? WR_MAX(-container.left, container.right)
                                         : WR_MAX(-container.top, container.bottom);
    wr_property max = axis == WR_X ? WR_P_MAX_WIDTH : WR_P_MAX_HEIGHT;
    double min = wr_get_length(element, axis == WR_X ? WR_P_MIN_WIDTH : WR_P_MIN_HEIGHT, size);
    double resolution = on_lattice ? 1 : WR_MAX(max_coordinate, 1) * MIN_RELATIVE_SIZE;
    double rounded_min = on_lattice ? ceil(min) : min;
    return (size_limits){
        WR_MAX(rounded_min, resolution) + 2 * padding,
        wr_has_value(element, max) ? wr_get_length(element, max, size) + 2 * padding : INFINITY,
        min > resolution};
}

wr_split_settings wr_read_split_settings(const wr_splitter *splitter, const wr_element *element,
                                         wr_box container, bool on_lattice) {
    double padding = wr_get_padding(element, container);
    padding = on_lattice ? round(padding) : padding;
    /* The default of `axis`, which is random, applies only to a box bisector. */
    bool reads_axis = splitter->is_box_bisector || wr_is_declared(element, WR_P_AXIS);
    wr_axis_rule axis =
        reads_axis ? (wr_axis_rule)wr_get_keyword(element, WR_P_AXIS) : WR_AXIS_LONGER;
    double max_area =
        wr_has_value(element, WR_P_MAX_AREA) ? wr_get_number(element, WR_P_MAX_AREA) : INFINITY;
    wr_range ratio = wr_get_range(element, WR_P_RATIO, 1);
    size_limits x = read_size_limits(element, container, WR_X, padding, on_lattice);
    size_limits y = read_size_limits(element, container, WR_Y, padding, on_lattice);
    return (wr_split_settings){.element = *element,
                               .splitter = splitter,
                               .min_size = {x.min, y.min},
                               .max_size = {x.max, y.max},
                               .max_area = max_area,
                               .padding = padding,
                               .has_minimum = x.has_minimum || y.has_minimum,
                               .on_lattice = on_lattice,
                               .axis = axis,
                               .ratio = ratio};
}

/* Returns whether the bounds of the shape can contain two pieces of the minimum size. */
static bool is_large_enough_to_split(const wr_split *split) {
    const double *min = split->settings->min_size;
    double width = wr_get_box_width(split->shape.box);
    double depth = wr_get_box_depth(split->shape.box);
    return width >= min[WR_X] && depth >= min[WR_Y] &&
           (width >= 2 * min[WR_X] || depth >= 2 * min[WR_Y]);
}

/* Returns whether the largest piece leaves less area to the others than `ratio` allows. */
static bool is_unbalanced(const wr_split *split) {
    double min_fraction = wr_get_min_area_fraction(split->settings);
    if (min_fraction <= 0) {
        return false;
    }
    double total_area = 0;
    double largest_area = 0;
    for (size_t i = 0; i < split->pieces.count; i++) {
        double area = wr_get_shape_area(&split->pieces.items[i]);
        total_area += area;
        largest_area = WR_MAX(largest_area, area);
    }
    return largest_area > (1 - min_fraction) * total_area;
}

/* Returns the budget units for one pass over `shape`. */
static int64_t get_attempt_cost(const wr_shape *shape) {
    if (shape->cells) {
        return ATTEMPT_COST + (int64_t)shape->cells->stride * shape->cells->height * EDGE_COST;
    }
    return ATTEMPT_COST +
           (shape->polygon ? (int64_t)wr_count_edges(shape->polygon) * EDGE_COST : 0);
}

/* Runs `splitter` with successive seeds until it yields acceptable pieces or the attempts run
 * out, in which case there are no pieces. Returns false if memory or the budget runs out. */
[[nodiscard]] static bool try_splitter(wr_split *split, const wr_splitter *splitter) {
    for (int attempt = 0; attempt < MAX_ATTEMPT_COUNT; attempt++) {
        split->flags = NULL;
        split->are_in_result_arena = false;
        split->tile_count = 2;
        if (!wr_workspace_consume_budget(&split->workspace, get_attempt_cost(&split->shape)) ||
            !splitter->split(split) || !wr_merge_undersized_pieces(split)) {
            return false;
        }
        if (split->pieces.count > 1 && !(splitter->can_be_unbalanced && is_unbalanced(split))) {
            return true;
        }
        split->pieces.count = 0;
        split->seed = WR_DERIVE_NAMED_SEED(split->seed, "again");
        /* A smaller number of pieces may satisfy the minimum size. */
        split->target_count /= 2;
        if (split->tile_count == 0 ||
            (split->tile_count > LARGE_TILE_COUNT && attempt + 1 >= MAX_LARGE_ATTEMPT_COUNT)) {
            break;
        }
    }
    return true;
}

bool wr_split_once(wr_split *split) {
    if (!is_large_enough_to_split(split)) {
        return true;
    }
    /* A degenerate shape needs an exact cut, which only a box bisector makes. */
    wr_box box = split->shape.box;
    bool is_degenerate = !split->settings->on_lattice &&
                         wr_get_shorter_side(box) < DEGENERATE_THICKNESS * wr_get_tolerance(box);
    const wr_splitter *splitter = split->settings->splitter;
    for (; splitter && split->pieces.count == 0; splitter = splitter->fallback) {
        bool is_applicable = is_degenerate ? splitter->is_box_bisector
                                           : split->target_count == 0 ||
                                                 split->target_count >= splitter->min_piece_count;
        if (is_applicable && !try_splitter(split, splitter)) {
            return false;
        }
        split->is_fallback = true;
    }
    return true;
}
