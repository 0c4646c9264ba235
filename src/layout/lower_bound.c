/* Pieces have random sizes, so the bounds rely on averages over many regions, with a margin. A
 * bound below MIN_CHECKED_COUNT is therefore ignored; so little work needs no early check. */
#include "layout/lower_bound.h"

#include "base/limits.h"
#include "geometry/measure.h"

constexpr double MIN_CHECKED_COUNT = 4096;

/* The fraction of its target leaf count that a large division of a convex shape reaches. */
constexpr double CONVEX_YIELD = 0.98;

/* How far the actual cost of a typical division can exceed its bound. */
constexpr double HEADROOM_FRACTION = 0.15;

/* A `ratio` this far from 0 and 1 keeps the tree balanced enough for the bounds. */
constexpr double MIN_BALANCED_RATIO = 0.25;

/* Returns whether the recipe sets none of the properties that invalidate the splitter's bounds. */
static bool has_default_settings(const wr_split_settings *settings) {
    const wr_splitter *splitter = settings->splitter;
    for (size_t i = 0; i < splitter->bounds.property_count; i++) {
        if (wr_is_declared(&settings->element, splitter->bounds.properties[i])) {
            return false;
        }
    }
    return !wr_is_declared(&settings->element, WR_P_RATIO) &&
           (splitter->is_box_bisector || settings->axis == WR_AXIS_LONGER);
}

bool wr_reaches_target(const wr_split_settings *settings) {
    bool is_balanced =
        settings->ratio.low >= MIN_BALANCED_RATIO && settings->ratio.high <= 1 - MIN_BALANCED_RATIO;
    return has_default_settings(settings) ||
           (is_balanced && !settings->splitter->takes_count && !settings->splitter->has_center);
}

/* Returns whether few of `leaf_count` equal leaves would touch the outline of `container`. In a
 * thinner shape, cheaper fallbacks make many of the cuts. */
static bool is_mostly_interior(const wr_shape *container, double leaf_count) {
    constexpr double MIN_THICKNESS_IN_LEAVES = 8;
    return sqrt(wr_get_shape_area(container) * leaf_count) >=
           MIN_THICKNESS_IN_LEAVES * wr_get_shape_perimeter(container);
}

/* Returns a lower bound on the leaves that dividing `container` down to the minimum size yields.
 * A piece of twice the minimum on either axis can still be cut. */
static double get_leaf_capacity(const wr_split_settings *settings, const wr_shape *container) {
    double side = 2 * WR_MAX(settings->min_size[WR_X], settings->min_size[WR_Y]);
    double interior_area = wr_get_shape_area(container) - wr_get_shape_perimeter(container) * side;
    double capacity = WR_MAX(interior_area, 0) / (side * side);
    /* Undivided centers take some area at every level, which gives an exponent of 7/8. */
    return settings->splitter->has_center && capacity > 1 ? capacity / sqrt(sqrt(sqrt(capacity)))
                                                          : capacity;
}

/* Returns a lower bound on the leaves for `target` and `capacity`. It tends to the smaller of the
 * two, and is a quarter where they are equal, since small pieces reach the minimum size early. */
static double limit_to_capacity(double target, double capacity) {
    if (capacity < 1 || target < 1) {
        return 0;
    }
    double inverse_root = 1 / sqrt(target) + 1 / sqrt(capacity);
    return 1 / (inverse_root * inverse_root);
}

/* Returns the leaves that `divider` aims for in a container with the bounds `box`. */
static double get_target_leaf_count(const wr_divider *divider, wr_box box) {
    constexpr int MAX_COUNTED_ITERATIONS = 64;
    const wr_splitter *splitter = divider->settings.splitter;
    if (divider->counts_leaves || !splitter->has_center) {
        return divider->target_leaf_count;
    }
    /* An elongated container spends its first iterations on cuts in two. */
    double count = wr_get_shorter_side(box) / wr_get_longer_side(box);
    int iteration_count = WR_MIN(ilogb(divider->target_leaf_count), MAX_COUNTED_ITERATIONS);
    for (int i = 0; i < iteration_count; i++) {
        count *= splitter->bounds.branching_factor;
    }
    return count;
}

/* Counts the pieces at `depth` levels below `piece` in a binary tree, after `stop-chance` prunes
 * it. That depends on seeds alone. */
static double count_surviving_pieces(const wr_divider *divider, wr_pending_piece piece, int depth) {
    if (depth == 0 || !wr_should_split(piece, divider->stop_chance)) {
        return depth == 0;
    }
    double count = 0;
    for (size_t i = 0; i < 2; i++) {
        wr_pending_piece child = {.seed = wr_derive_child_seed(divider->layout, piece.seed, i),
                                  .target_leaf_count = piece.target_leaf_count,
                                  .may_stop = true};
        count += count_surviving_pieces(divider, child, depth - 1);
    }
    return count;
}

/* Returns a lower bound on the leaves of a convex container that has a `stop-chance`, and would
 * otherwise have `target` leaves within `capacity`. Returns 0 if none is known or needed. */
static double bound_leaves_with_stop_chance(const wr_divider *divider, double target,
                                            double capacity) {
    constexpr double MIN_SURVIVOR_COUNT = 256;
    const wr_splitter *splitter = divider->settings.splitter;
    if (divider->takes_count) {
        /* It divides in two levels, and only the pieces of the first can stop. */
        double count = limit_to_capacity(target, capacity);
        double survival = 1 - divider->stop_chance;
        return sqrt(count) * survival >= MIN_SURVIVOR_COUNT ? count * survival * WR_NESTED_YIELD
                                                            : 0;
    }
    if (splitter->has_center || capacity < 1) {
        return 0;
    }
    /* The top of the tree is counted exactly. Below it there are enough subtrees for their mean
     * growth to apply. Where area determines the depth, paths are uneven, and so longer. */
    constexpr int MAX_COUNTED_DEPTH = 16;
    double count = limit_to_capacity(target, capacity);
    int total_depth = count < 1 ? 0 : ilogb(count);
    int counted_depth = WR_MIN(total_depth * 2 / 3, MAX_COUNTED_DEPTH);
    wr_pending_piece root = {.seed = divider->settings.element.seed, .target_leaf_count = target};
    double survivor_count = count_surviving_pieces(divider, root, counted_depth);
    count = survivor_count < MIN_SURVIVOR_COUNT ? 0 : ldexp(count, -counted_depth) * survivor_count;
    for (int step = 0; step < (total_depth - counted_depth) * 5 / 4 + 1; step++) {
        count *= 1 - divider->stop_chance;
    }
    return WR_NESTED_YIELD * count;
}

/* Returns a lower bound on the leaves that `leaf-count` or `iterations-count` yields. */
static double bound_leaves_by_count(const wr_divider *divider, const wr_shape *container) {
    double target = get_target_leaf_count(divider, container->box);
    double capacity = get_leaf_capacity(&divider->settings, container);
    bool is_convex = wr_shape_is_convex(container);
    if (divider->stop_chance > 0) {
        return is_convex ? bound_leaves_with_stop_chance(divider, target, capacity) : 0;
    }
    double coverage = wr_get_shape_area(container) / wr_get_box_area(container->box);
    return limit_to_capacity(target, capacity) *
           (is_convex ? CONVEX_YIELD : WR_MIN(WR_CONCAVE_YIELD, coverage));
}

/* Returns a lower bound on the leaves that the maximum sizes yield. */
static double bound_leaves_by_max_size(const wr_split_settings *settings,
                                       const wr_shape *container) {
    constexpr double MIN_FREE_SIZE_RATIO = 16;
    const double *max_size = settings->max_size;
    double area = wr_get_shape_area(container);
    double max_box_area = WR_MIN(max_size[WR_X], wr_get_box_width(container->box)) *
                          WR_MIN(max_size[WR_Y], wr_get_box_depth(container->box));
    double count = area / WR_MIN(max_box_area, settings->max_area);
    double min_side = WR_MAX(settings->min_size[WR_X], settings->min_size[WR_Y]);
    if (max_size[WR_X] == max_size[WR_Y] && max_size[WR_X] >= MIN_FREE_SIZE_RATIO * min_side &&
        has_default_settings(settings) && is_mostly_interior(container, area / max_box_area)) {
        count = WR_MAX(count, area / max_box_area * settings->splitter->bounds.leaves_per_max_box);
    }
    return CONVEX_YIELD * WR_MIN(count, get_leaf_capacity(settings, container));
}

bool wr_require_leaves(const wr_divider *divider, const wr_shape *container, double leaf_count) {
    if (leaf_count < MIN_CHECKED_COUNT) {
        return true;
    }
    const wr_split_settings *settings = &divider->settings;
    const wr_split_bounds *bounds = &settings->splitter->bounds;
    bool is_typical = has_default_settings(settings) && is_mostly_interior(container, leaf_count);
    double region_count = leaf_count * (is_typical ? bounds->regions_per_leaf : 1);
    double surcharge = divider->counts_leaves ? bounds->leaf_count_surcharge : 0;
    double region_cost =
        is_typical && !divider->uses_kernel ? bounds->region_cost + surcharge : WR_REGION_COST;
    double cost = region_count * region_cost;
    if (!wr_require_regions(divider->layout, &settings->element, region_count) ||
        !wr_require_budget(divider->layout, &settings->element, cost)) {
        return false;
    }
    wr_grant_headroom(divider->layout, HEADROOM_FRACTION * cost);
    return true;
}

bool wr_check_division_limits(const wr_divider *divider, const wr_shape *container) {
    const wr_split_settings *settings = &divider->settings;
    bool has_maximum = settings->max_area < INFINITY || settings->max_size[WR_X] < INFINITY ||
                       settings->max_size[WR_Y] < INFINITY;
    /* On the lattice the cell count bounds the work, and the kind of map checks that. */
    if (settings->on_lattice || wr_shape_is_empty(container) ||
        (!has_maximum && get_target_leaf_count(divider, container->box) < MIN_CHECKED_COUNT) ||
        !wr_reaches_target(settings)) {
        return true;
    }
    return wr_require_leaves(divider, container, bound_leaves_by_max_size(settings, container)) &&
           wr_require_leaves(divider, container, bound_leaves_by_count(divider, container));
}

double wr_bound_nested_leaves(const wr_divider *divider, const wr_shape *container, double target) {
    return limit_to_capacity(target, get_leaf_capacity(&divider->settings, container));
}
