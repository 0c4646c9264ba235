/* The check descends one nesting depth at a time. At each it considers every style that a choice()
 * or a selector can give a region, and multiplies by the fewest children that any of them has. */
#include "layout/nested_bound.h"

#include "base/limits.h"
#include "geometry/measure.h"
#include "layout/lower_bound.h"
#include "recipe/selector.h"

constexpr size_t MAX_STYLE_COUNT = 16;

/* Padding takes a negligible part of a piece that is this many times as wide. */
constexpr double NEGLIGIBLE_PADDING_RATIO = 32;

/* The styles that the regions at one nesting depth can have. */
typedef struct style_set {
    const wr_style *items[MAX_STYLE_COUNT];
    size_t count;
} style_set;

/* What holds for every region at the current nesting depth. */
typedef struct depth_bound {
    wr_layout *layout;
    const wr_shape *container; /* The root's shape. */
    style_set styles;
    double target_leaf_count; /* The leaves that the divisions so far aim for, at least. */
    double copy_count;        /* The elements that overlap in each leaf, at least. */
    double min_size;          /* Pieces above this size are certain to be divided. */
} depth_bound;

/* Adds `style` to `set`. Returns false if the set is full, or the style sets a size, so that it may
 * not fill its region. */
[[nodiscard]] static bool add_style(style_set *set, const wr_style *style) {
    for (size_t i = 0; i < set->count; i++) {
        if (set->items[i] == style) {
            return true;
        }
    }
    wr_element element = {.style = style};
    if (set->count == MAX_STYLE_COUNT || wr_has_value(&element, WR_P_WIDTH) ||
        wr_has_value(&element, WR_P_DEPTH)) {
        return false;
    }
    set->items[set->count++] = style;
    return true;
}

/* Adds to `set` every style that `body` can make. Returns false if one of them is not certain to
 * fill its region, or `body` can be null. */
[[nodiscard]] static bool add_body_styles(style_set *set, const wr_value *body) {
    bool ok = body->kind == WR_VALUE_ELEMENT || body->kind == WR_VALUE_CHOICE ||
              body->kind == WR_VALUE_LIST;
    for (size_t i = 0; ok && body->kind != WR_VALUE_ELEMENT && i < body->count; i++) {
        ok = add_body_styles(set, &body->items[i]);
    }
    for (size_t i = 0; ok && body->kind == WR_VALUE_ELEMENT && i < body->link->variants.count;
         i++) {
        ok = add_style(set, body->link->variants.items[i].style);
    }
    return ok;
}

/* Adds to `set` the styles of the bodies of `element`, and returns how many of those bodies each of
 * its leaves is certain to contain. */
static double add_bodies(style_set *set, const wr_element *element) {
    if (!wr_get_display(element)->is_passive) {
        return add_body_styles(set, element->style->values[WR_P_BODY]);
    }
    double count = 0;
    for (size_t i = 0; i < wr_count_items(element, WR_P_BODY); i++) {
        size_t previous_count = set->count;
        if (add_body_styles(set, wr_get_item(element, WR_P_BODY, i))) {
            count++;
        } else {
            set->count = previous_count;
        }
    }
    return count;
}

/* Returns the largest length that `property` of `element` can have in `bound->container`. */
static double get_max_length(const depth_bound *bound, const wr_element *element,
                             wr_property property) {
    if (!wr_has_value(element, property)) {
        return 0;
    }
    return wr_is_constant(element, property)
               ? wr_get_length(element, property, wr_get_longer_side(bound->container->box))
               : INFINITY;
}

/* Returns the smallest target leaf count that any seed gives `divider`. */
static double get_min_target(const wr_divider *divider) {
    const wr_element *element = &divider->settings.element;
    wr_property property = divider->counts_leaves ? WR_P_LEAF_COUNT : WR_P_ITERATIONS_COUNT;
    if (wr_is_constant(element, property)) {
        return divider->target_leaf_count;
    }
    double count = floor(wr_get_value_bounds(element->style->values[property]).low);
    return WR_MAX(divider->counts_leaves ? count : ldexp(1, (int)count - 1), 1);
}

/* Returns the fewest leaves that `element` makes of a large region if its display is any
 * alternative of `display`, or 0 if no bound is known. */
static double count_min_leaves(const depth_bound *bound, const wr_element *element,
                               const wr_value *display) {
    if (display->kind == WR_VALUE_CHOICE) {
        double count = INFINITY;
        for (size_t i = 0; i < display->count; i++) {
            double alternative_count = count_min_leaves(bound, element, &display->items[i]);
            /* A passive alternative would read the list of bodies differently. */
            count = WR_MIN(count, alternative_count > 1 ? alternative_count : 0);
        }
        return count;
    }
    if (display != element->style->values[WR_P_DISPLAY]) {
        wr_style style = *element->style;
        style.values[WR_P_DISPLAY] = display;
        return count_min_leaves(bound, &(wr_element){.style = &style}, display);
    }
    if (!wr_get_display(element)->splitter) {
        return wr_get_display(element)->is_passive;
    }
    if (wr_is_declared(element, WR_P_CENTER) ||
        get_max_length(bound, element, WR_P_STOP_CHANCE) > 0) {
        return 0;
    }
    wr_divider divider = wr_make_divider(bound->layout, element, bound->container);
    double count = wr_reaches_target(&divider.settings) ? get_min_target(&divider) : 0;
    /* A splitter that cuts in two reaches a leaf count exactly. */
    bool is_exact = divider.counts_leaves && !divider.settings.splitter->takes_count &&
                    divider.settings.splitter->min_piece_count <= 2;
    return is_exact ? count : WR_MAX(WR_MIN(count, 2), WR_NESTED_YIELD * count);
}

/* Multiplies `bound` by the divisions at its depth. Returns false if no bound is known. */
[[nodiscard]] static bool apply_divisions(depth_bound *bound) {
    double leaf_count = INFINITY;
    double min_size = 0;
    double padding = 0;
    for (size_t i = 0; i < bound->styles.count; i++) {
        wr_element element = {.style = bound->styles.items[i]};
        double count = count_min_leaves(bound, &element, element.style->values[WR_P_DISPLAY]);
        leaf_count = WR_MIN(leaf_count, count);
        min_size = WR_MAX(min_size, get_max_length(bound, &element, WR_P_MIN_WIDTH));
        min_size = WR_MAX(min_size, get_max_length(bound, &element, WR_P_MIN_HEIGHT));
        padding = WR_MAX(padding, get_max_length(bound, &element, WR_P_PADDING));
    }
    bound->target_leaf_count *= leaf_count;
    bound->min_size = WR_MAX(bound->min_size, min_size) + NEGLIGIBLE_PADDING_RATIO * padding;
    return leaf_count > 0 && bound->min_size < wr_get_shorter_side(bound->container->box);
}

/* Moves `bound` to the bodies of its styles. Returns false if a region can lack one. */
[[nodiscard]] static bool descend_to_bodies(depth_bound *bound) {
    style_set bodies = {};
    double body_count = INFINITY;
    for (size_t i = 0; i < bound->styles.count; i++) {
        double count = add_bodies(&bodies, &(wr_element){.style = bound->styles.items[i]});
        body_count = WR_MIN(body_count, count);
    }
    bound->styles = bodies;
    bound->copy_count *= body_count;
    return body_count > 0;
}

/* Fails with an error if the regions at the depth of `bound` exceed a limit. */
[[nodiscard]] static bool require_depth(const depth_bound *bound) {
    wr_element element = {.style = bound->styles.items[0]};
    if (!wr_get_display(&element)->splitter) {
        return wr_require_regions(bound->layout, &element, bound->copy_count);
    }
    wr_divider divider = wr_make_divider(bound->layout, &element, bound->container);
    for (wr_axis axis = WR_X; axis <= WR_Y; axis++) {
        divider.settings.min_size[axis] = WR_MAX(divider.settings.min_size[axis], bound->min_size);
    }
    double leaf_count = bound->copy_count * wr_bound_nested_leaves(&divider, bound->container,
                                                                   bound->target_leaf_count);
    /* The cost of a region is known only for a single splitter. */
    return bound->styles.count == 1 && wr_is_constant(&element, WR_P_DISPLAY)
               ? wr_require_leaves(&divider, bound->container, leaf_count)
               : wr_require_regions(bound->layout, &element, leaf_count);
}

/* Returns whether every region at the depth of `bound` is certain to have bodies down to the
 * nesting limit. The traversal reports that at once, with a more precise error. */
static bool reaches_nesting_limit(depth_bound bound) {
    size_t depth = 0;
    while (depth < WR_MAX_NESTING_DEPTH && descend_to_bodies(&bound)) {
        depth++;
    }
    return depth == WR_MAX_NESTING_DEPTH;
}

bool wr_check_nested_limits(wr_layout *layout, const wr_layout_node *root) {
    const wr_shape *container = &root->shape;
    if (!wr_has_value(&root->element, WR_P_BODY) || wr_shape_is_empty(container)) {
        return true;
    }
    double coverage = wr_get_shape_area(container) / wr_get_box_area(container->box);
    depth_bound bound = {.layout = layout,
                         .container = container,
                         .styles = {{root->element.style}, 1},
                         .target_leaf_count = WR_MIN(WR_CONCAVE_YIELD, coverage),
                         .copy_count = 1};
    if (!apply_divisions(&bound) || reaches_nesting_limit(bound)) {
        return true;
    }
    bool ok = require_depth(&bound);
    while (ok && descend_to_bodies(&bound) && apply_divisions(&bound)) {
        ok = require_depth(&bound);
    }
    return ok;
}
