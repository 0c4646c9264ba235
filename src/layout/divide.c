/* Each piece has a target leaf count. `iterations-count: N` gives the root 2^(N-1), and each
 * level of the tree halves it, however many pieces that level makes. A splitter that can make
 * any number of pieces reaches the target in one split instead, so a count gives leaves of about
 * the same size with each. With `leaf-count`, the target is distributed by area. */
#include "layout/divide.h"

#include "base/assert.h"
#include "geometry/borders.h"
#include "geometry/clip.h"
#include "layout/divider.h"
#include "layout/fit.h"
#include "layout/fixed_size.h"
#include "layout/lower_bound.h"
#include "layout/traversal_state.h"

/* Budget units for storing a shape that is not a box, and each of its points. */
constexpr int64_t SHAPE_COST = 100;
constexpr size_t POINT_COST = sizeof(wr_point);

/* No bound predicts a recipe that branches at random to this nesting depth, and polygons take the
 * most time for their cost. Those below it cost more, so that the budget stops it in seconds. */
constexpr int MAX_SHALLOW_NESTING_DEPTH = 8;
constexpr int64_t DEEP_SHAPE_COST = 1100;

constexpr size_t MIN_RESERVED_LEAF_COUNT = 64;
constexpr size_t MAX_RESERVED_LEAF_COUNT = 1 << 21;

/* Appends `piece` to the divider's leaves, if it collects them. Returns false if out of memory. */
[[nodiscard]] static bool add_leaf(wr_divider *divider, const wr_pending_piece *piece) {
    return !divider->leaves || WR_PUSH(&divider->layout->scratch, divider->leaves,
                                       (wr_leaf){piece->region, .seed = piece->seed});
}

/* Returns how many pieces the maximum sizes require of `shape`. The minimum size takes
 * precedence where it forbids a cut. */
static double count_required_pieces(const wr_split_settings *settings, const wr_shape *shape) {
    double count = 1;
    for (wr_axis axis = WR_X; axis <= WR_Y; axis++) {
        double size = wr_get_box_size(shape->box, axis);
        if (size > settings->max_size[axis] && size >= 2 * settings->min_size[axis]) {
            count *= ceil(size / WR_MAX(settings->max_size[axis], settings->min_size[axis]));
        }
    }
    if (settings->max_area == INFINITY) {
        return count;
    }
    double count_for_area = ceil(wr_get_shape_area(shape) / settings->max_area);
    return WR_MAX(count, count_for_area);
}

/* Returns the `target_count` for splitting `piece`, which must yield `required_count` pieces for
 * the maximum sizes. */
static double get_target_piece_count(const wr_divider *divider, const wr_pending_piece *piece,
                                     bool should_split, double required_count) {
    if (!divider->takes_count) {
        /* The target only selects the fallback where the splitter's pieces would overshoot it. */
        double target = !should_split            ? required_count
                        : divider->counts_leaves ? WR_MAX(piece->target_leaf_count, required_count)
                                                 : INFINITY;
        return target < divider->settings.splitter->min_piece_count ? target : 0;
    }
    /* `stop-chance` needs an intermediate level to stop at. */
    bool in_two_levels =
        divider->stop_chance > 0 && !piece->may_stop && piece->target_leaf_count >= 4;
    double target = !should_split ? 0
                                  : round(in_two_levels ? sqrt(piece->target_leaf_count)
                                                        : piece->target_leaf_count);
    return WR_MAX(target, required_count);
}

/* Returns whether piece `index` of `split` gets a part of the target, which a center or an empty
 * piece does not. */
static bool is_divisible(const wr_split *split, size_t index) {
    return !split->flags || split->flags[index] == 0;
}

/* Gives `pieces` integer targets that sum to `target_leaf_count`, as nearly proportional to
 * their areas as possible. */
static void distribute_leaves_by_area(const wr_split *split, double target_leaf_count,
                                      wr_pending_piece *pieces) {
    double remaining_area = 0;
    double remaining_count = 0;
    for (size_t i = 0; i < split->pieces.count; i++) {
        remaining_area += is_divisible(split, i) ? wr_get_shape_area(&split->pieces.items[i]) : 0;
        remaining_count += is_divisible(split, i);
        target_leaf_count -= !is_divisible(split, i);
    }
    for (size_t i = 0; i < split->pieces.count; i++) {
        if (is_divisible(split, i)) {
            double area = wr_get_shape_area(&split->pieces.items[i]);
            pieces[i].target_leaf_count = wr_clamp(round(target_leaf_count * area / remaining_area),
                                                   1, target_leaf_count - --remaining_count);
            target_leaf_count -= pieces[i].target_leaf_count;
            remaining_area -= area;
        }
    }
}

/* Gives `pieces`, the connected components of `split->shape`, integer targets in proportion to
 * their areas. One whose part rounds to 0 is a leaf in addition to `target_leaf_count`, so that
 * many islets do not use up the count of a mainland. */
static void distribute_leaves_to_components(const wr_split *split, double target_leaf_count,
                                            wr_pending_piece *pieces) {
    double total_area = wr_get_shape_area(&split->shape);
    double covered_area = 0;
    double assigned_count = 0;
    for (size_t i = 0; i < split->pieces.count; i++) {
        double area = wr_get_shape_area(&split->pieces.items[i]);
        covered_area += area;
        double count = round(target_leaf_count * covered_area / total_area) - assigned_count;
        /* Rounding the running total must not divide an islet, or leave a large part whole. */
        count = wr_clamp(count, floor(target_leaf_count * area / total_area),
                         ceil(target_leaf_count * area / total_area));
        pieces[i].target_leaf_count = WR_MAX(count, 1);
        assigned_count += count;
    }
}

/* Gives `pieces`, the connected components of `split->shape`, the whole `target_leaf_count` unless
 * they are far smaller than the largest. A splitter with a fixed piece count cannot divide a
 * component in proportion to its area. */
static void copy_target_to_large_components(const wr_split *split, double target_leaf_count,
                                            wr_pending_piece *pieces) {
    constexpr double MIN_AREA_RATIO = 0.125;
    double max_area = 0;
    for (size_t i = 0; i < split->pieces.count; i++) {
        double area = wr_get_shape_area(&split->pieces.items[i]);
        max_area = WR_MAX(max_area, area);
    }
    for (size_t i = 0; i < split->pieces.count; i++) {
        bool is_large = wr_get_shape_area(&split->pieces.items[i]) >= MIN_AREA_RATIO * max_area;
        pieces[i].target_leaf_count = is_large ? target_leaf_count : 1;
    }
}

/* Gives each of `pieces` the target `target_leaf_count` / `branching_factor`. If the outline
 * made more pieces than there were tiles, the small ones get less, so that they are not divided
 * as finely as a large one. */
static void distribute_leaves_evenly(const wr_split *split, double target_leaf_count,
                                     double branching_factor, wr_pending_piece *pieces) {
    bool has_extra_pieces = split->pieces.count > split->tile_count;
    double mean_tile_area =
        has_extra_pieces ? wr_get_shape_area(&split->shape) / (double)split->tile_count : 0;
    for (size_t i = 0; i < split->pieces.count; i++) {
        double fraction =
            has_extra_pieces ? wr_get_shape_area(&split->pieces.items[i]) / mean_tile_area : 1;
        pieces[i].target_leaf_count =
            is_divisible(split, i) ? target_leaf_count / branching_factor * WR_MIN(fraction, 1) : 0;
    }
}

/* Makes `piece` the shape of `region`, copying it to the map unless `is_in_result_arena`.
 * Returns false after an error. */
[[nodiscard]] static bool store_piece_shape(wr_divider *divider, const wr_shape *piece,
                                            bool is_in_result_arena, wr_region *region) {
    wr_layout *layout = divider->layout;
    wr_shape stored = *piece;
    if (!wr_shape_is_box(piece)) {
        size_t size = piece->cells
                          ? piece->cells->stride * (size_t)piece->cells->height * sizeof(uint64_t)
                          : wr_count_edges(piece->polygon) * POINT_COST;
        bool is_deep = layout->traversal->nesting_depth > MAX_SHALLOW_NESTING_DEPTH;
        int64_t cost = (is_deep ? DEEP_SHAPE_COST : SHAPE_COST) + (int64_t)size;
        if (!wr_consume_budget(layout, &divider->settings.element, cost) ||
            (!is_in_result_arena && !wr_copy_shape(layout->arena, piece, &stored))) {
            return false;
        }
    }
    return wr_set_region_shape(region, &stored, layout->arena);
}

/* Adds the pieces of `split` to the tree as children of `parent`, and pushes them so that the
 * first is popped first. Returns false after an error. */
[[nodiscard]] static bool add_pieces(wr_divider *divider, const wr_pending_piece *parent,
                                     const wr_split *split, double branching_factor) {
    wr_layout *layout = divider->layout;
    size_t count = split->pieces.count;
    WR_ASSERT(count >= 2);
    uint32_t first = wr_add_regions(layout, &divider->settings.element, parent->region, count);
    if (first == WR_NO_REGION ||
        !WR_RESERVE(&layout->scratch, &divider->stack, divider->stack.count + count)) {
        return false;
    }
    wr_region *regions = layout->map->tree.items;
    uint16_t inherited = regions[parent->region].flags & WR_REGION_CENTER;
    wr_pending_piece *pieces = divider->stack.items + divider->stack.count;
    divider->stack.count += count;
    for (uint32_t i = 0; i < count; i++) {
        pieces[i] = (wr_pending_piece){wr_derive_child_seed(layout, parent->seed, i), 0, first + i,
                                       parent->may_stop || branching_factor > 1};
        regions[first + i].flags =
            WR_REGION_PIECE | inherited | (split->flags ? split->flags[i] : 0);
        if (!store_piece_shape(divider, &split->pieces.items[i], split->are_in_result_arena,
                               &regions[first + i])) {
            return false;
        }
    }
    bool are_components = branching_factor == 1;
    if (are_components && divider->has_fixed_piece_count) {
        copy_target_to_large_components(split, parent->target_leaf_count, pieces);
    } else if (are_components && divider->counts_leaves) {
        distribute_leaves_to_components(split, parent->target_leaf_count, pieces);
    } else if (divider->counts_leaves &&
               branching_factor <= WR_MAX(2, parent->target_leaf_count - 1)) {
        distribute_leaves_by_area(split, parent->target_leaf_count, pieces);
    } else {
        distribute_leaves_evenly(split, parent->target_leaf_count, branching_factor, pieces);
    }
    for (size_t i = 0; i < count / 2; i++) {
        wr_pending_piece swapped = pieces[i];
        pieces[i] = pieces[count - 1 - i];
        pieces[count - 1 - i] = swapped;
    }
    return true;
}

/* Splits `piece` once, or makes it a leaf. Returns false after an error. */
[[nodiscard]] static bool divide_piece(wr_divider *divider, wr_pending_piece piece) {
    wr_layout *layout = divider->layout;
    const wr_region *region = &layout->map->tree.items[piece.region];
    wr_shape shape = wr_get_region_shape(region);
    bool should_split = wr_should_split(piece, divider->stop_chance);
    double required_count = count_required_pieces(&divider->settings, &shape);
    if (region->flags & WR_REGION_EMPTY || (!should_split && required_count < 2)) {
        return add_leaf(divider, &piece);
    }
    piece.target_leaf_count = should_split ? piece.target_leaf_count : 0;
    wr_arena_rewind(&divider->split_arena, (wr_arena_mark){0});
    /* A cut that the kernel could make costs only its regions, also when made here. */
    bool is_unmetered = divider->uses_kernel && !(region->flags & WR_REGION_HAS_SHAPE);
    wr_split split = {.settings = &divider->settings,
                      .workspace = {&divider->split_arena, &divider->split_arena,
                                    is_unmetered ? NULL : &layout->budget},
                      .shape = shape,
                      .seed = piece.seed,
                      .target_count =
                          get_target_piece_count(divider, &piece, should_split, required_count),
                      .only_oversize = !should_split,
                      .is_container = !piece.may_stop,
                      .result_arena = layout->arena};
    if (wr_has_multiple_components(&shape)) {
        split.tile_count = 1;
        return wr_append_components(&divider->split_arena, &shape, &split.pieces) &&
               add_pieces(divider, &piece, &split, 1);
    }
    double branching_factor = divider->takes_count ? WR_MAX(split.target_count, 2) : 2;
    if (!wr_split_once(&split)) {
        const wr_element *element = &divider->settings.element;
        return split.exceeds_region_limit ? wr_require_regions(layout, element, INFINITY)
                                          : wr_fail_geometry(layout, element);
    }
    return split.pieces.count == 0 ? add_leaf(divider, &piece)
                                   : add_pieces(divider, &piece, &split, branching_factor);
}

/* Returns a rough estimate of the leaves of `container`, for reserving capacity. */
static double estimate_leaf_count(const wr_divider *divider, const wr_shape *container) {
    const wr_split_settings *settings = &divider->settings;
    double max_count =
        wr_get_shape_area(container) / (settings->min_size[WR_X] * settings->min_size[WR_Y]);
    bool is_balanced = settings->ratio.high >= 0.25 && settings->ratio.low <= 0.75;
    bool fits_minimum = wr_get_box_width(container->box) >= settings->min_size[WR_X] &&
                        wr_get_box_depth(container->box) >= settings->min_size[WR_Y];
    double target = divider->stop_chance == 0 && is_balanced ? divider->target_leaf_count : 0;
    double required_count =
        wr_shape_is_box(container) ? count_required_pieces(settings, container) : 0;
    return fits_minimum ? wr_clamp(WR_MAX(target, required_count), 0, max_count) : 0;
}

/* Reserves the tree, the stack and the leaves, so that most divisions never reallocate them.
 * Returns false if out of memory. */
[[nodiscard]] static bool reserve_capacity(wr_divider *divider, const wr_layout_node *node) {
    wr_layout *layout = divider->layout;
    double expected = estimate_leaf_count(divider, &node->shape);
    size_t leaves = (size_t)wr_clamp(expected, MIN_RESERVED_LEAF_COUNT, MAX_RESERVED_LEAF_COUNT);
    /* A filled leaf takes three regions. Twice that capacity costs nothing until it is touched, and
     * makes the tree over half of a small map's memory, so that glibc retains it for the next map.
     */
    return WR_RESERVE(layout->arena, &layout->map->tree,
                      layout->map->tree.count + (divider->leaves ? 6 : 2) * leaves) &&
           WR_RESERVE(&layout->scratch, &divider->stack, MIN_RESERVED_LEAF_COUNT) &&
           (!divider->leaves ||
            WR_RESERVE(&layout->scratch, divider->leaves, divider->leaves->count + leaves + 1));
}

/* Divides `node` depth-first until every piece is a leaf. Returns false after an error. */
[[nodiscard]] static bool process_stack(wr_divider *divider, const wr_layout_node *node) {
    bool ok = wr_check_division_limits(divider, &node->shape) && reserve_capacity(divider, node) &&
              WR_PUSH(&divider->layout->scratch, &divider->stack,
                      (wr_pending_piece){.seed = node->element.seed,
                                         .target_leaf_count = divider->target_leaf_count,
                                         .region = node->region});
    while (ok && divider->stack.count > 0) {
        if (divider->uses_kernel) {
            wr_bisect_boxes(divider);
        }
        ok = divider->stack.count == 0 ||
             divide_piece(divider, divider->stack.items[--divider->stack.count]);
    }
    return ok && wr_consume_budget(divider->layout, &node->element, 0);
}

/* Returns whether `element` sets the number of pieces that `splitter` makes in each split. */
static bool has_fixed_piece_count(const wr_element *element, const wr_splitter *splitter) {
    if (splitter->reads_seeds) {
        return wr_has_value(element, WR_P_SEEDS);
    }
    return splitter->takes_count &&
           (wr_has_value(element, WR_P_COLUMNS) || wr_has_value(element, WR_P_ROWS));
}

/* Returns the target leaf count that `element` sets, or the default. */
static double read_target_leaf_count(const wr_element *element, bool is_fixed) {
    if (wr_has_value(element, WR_P_ITERATIONS_COUNT)) {
        return ldexp(1, (int)wr_get_integer(element, WR_P_ITERATIONS_COUNT) - 1);
    }
    if (wr_has_value(element, WR_P_LEAF_COUNT)) {
        return wr_get_number(element, WR_P_LEAF_COUNT);
    }
    /* The default is three iterations, but a fixed piece count alone means one split. */
    return is_fixed ? 2 : 4;
}

/* Sets `on_border` on each leaf whose bounds touch the box `container`. */
static void flag_border_boxes(wr_divider *divider, wr_box container) {
    for (size_t i = 0; i < divider->leaves->count; i++) {
        wr_leaf *leaf = &divider->leaves->items[i];
        wr_box box = wr_get_region_shape(&divider->layout->map->tree.items[leaf->region]).box;
        wr_box inner = wr_inflate_box(container, -wr_get_tolerance(container));
        leaf->on_border = box.left < inner.left || box.top < inner.top || box.right > inner.right ||
                          box.bottom > inner.bottom;
    }
}

/* Sets `on_border` on each leaf that shares a border with the exterior of `container`. Returns
 * false after an error. */
[[nodiscard]] static bool flag_border_leaves(wr_divider *divider, const wr_shape *container) {
    if (wr_shape_is_box(container)) {
        flag_border_boxes(divider, container->box);
        return true;
    }
    wr_workspace workspace = {&divider->split_arena, &divider->split_arena,
                              &divider->layout->budget};
    wr_leaves *leaves = divider->leaves;
    wr_shape *shapes = WR_NEW(&divider->split_arena, wr_shape, leaves->count + 1);
    for (size_t i = 0; shapes && i < leaves->count; i++) {
        shapes[i + 1] =
            wr_get_region_shape(&divider->layout->map->tree.items[leaves->items[i].region]);
    }
    wr_shape exterior = {.box = wr_inflate_box(container->box, wr_get_box_width(container->box))};
    wr_borders borders = {0};
    if (!shapes || !wr_subtract_shapes(&workspace, &exterior, container, 1, &shapes[0]) ||
        !wr_find_borders(&workspace, shapes, leaves->count + 1, &borders)) {
        return wr_fail_geometry(divider->layout, &divider->settings.element);
    }
    for (size_t i = 0; i < borders.count && borders.items[i].first == 0; i++) {
        leaves->items[borders.items[i].second - 1].on_border = true;
    }
    return true;
}

/* Returns whether the body that the seed of `element` selects is a splitter or a container. */
static bool has_nested_splitter(const wr_element *element) {
    wr_element body;
    return wr_make_child(element, WR_P_BODY, 0, element->seed, NULL, &body) &&
           (wr_get_display(&body)->splitter || wr_has_value(&body, WR_P_BODY));
}

wr_divider wr_make_divider(wr_layout *layout, const wr_element *element,
                           const wr_shape *container) {
    const wr_splitter *splitter = wr_get_display(element)->splitter;
    WR_ASSERT(splitter);
    bool is_fixed = has_fixed_piece_count(element, splitter);
    double stop_chance = wr_get_number(element, WR_P_STOP_CHANCE);
    wr_divider divider = {
        .layout = layout,
        .settings =
            wr_read_split_settings(splitter, element, container->box, layout->scope.on_lattice),
        .stop_chance = stop_chance,
        /* Only a certain stop prevents the first split; a random one would leave many maps blank.
         */
        .target_leaf_count = stop_chance < 1 ? read_target_leaf_count(element, is_fixed) : 1,
        .counts_leaves =
            wr_has_value(element, WR_P_LEAF_COUNT) && !wr_has_value(element, WR_P_ITERATIONS_COUNT),
        .takes_count = splitter->takes_count && !is_fixed,
        .has_fixed_piece_count = is_fixed,
        .split_arena = wr_make_arena(&layout->scratch.allocator)};
    if (layout->scope.leaf_density > 0 && wr_has_value(element, WR_P_BODY) &&
        !has_nested_splitter(element)) {
        divider.target_leaf_count = ceil(layout->scope.leaf_density * wr_get_shape_area(container));
        divider.counts_leaves = true;
    }
    if (layout->scope.extra_corridor_width > 0) {
        wr_fit_sizes_to_corridors(&divider.settings, &layout->scope);
    }
    if (layout->scope.on_lattice) {
        wr_fit_min_size_to_bodies(&divider.settings, layout->scope.wall_thickness);
    }
    divider.uses_kernel = wr_can_bisect_boxes(&divider, container);
    return divider;
}

bool wr_divide_region(wr_layout *layout, const wr_layout_node *node, wr_leaves *leaves) {
    const wr_element *element = &node->element;
    wr_divider divider = wr_make_divider(layout, element, &node->shape);
    divider.leaves = leaves;
    bool ok = process_stack(&divider, node);
    if (ok && leaves && wr_leaves_need_position(element)) {
        ok = flag_border_leaves(&divider, &node->shape);
    }
    wr_arena_free(&divider.split_arena);
    return ok;
}
