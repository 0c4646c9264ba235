/* Lays out the bodies in the leaves of a splitter. */
#include "base/number.h"
#include "geometry/measure.h"
#include "layout/divide.h"
#include "layout/fit.h"

/* The settings that all the leaves of a container share. */
typedef struct fill_settings {
    const wr_element *element;
    const wr_leaves *leaves;
    double padding;
    bool has_body, has_center;
    bool needs_position;
} fill_settings;

static fill_settings read_fill_settings(const wr_layout_node *container, const wr_leaves *leaves) {
    const wr_element *element = &container->element;
    return (fill_settings){.element = element,
                           .leaves = leaves,
                           .padding = wr_get_padding(element, container->shape.box),
                           .has_body = wr_has_value(element, WR_P_BODY),
                           .has_center = wr_is_declared(element, WR_P_CENTER),
                           .needs_position = wr_leaves_need_position(element)};
}

/* Returns whether `leaf` takes the `center` property instead of `body`. */
static bool uses_center_body(const fill_settings *settings, const wr_region *leaf) {
    return settings->has_center && leaf->flags & WR_REGION_CENTER;
}

/* Stores in `*body` the element for `leaf`, which is leaf number `index`, or returns false if it
 * has none. `area` is for selectors, and may be 0 unless `settings->needs_position`. */
static inline bool choose_body(const fill_settings *settings, const wr_region *leaf, size_t index,
                               double area, wr_seed seed, wr_element *body) {
    const wr_leaves *leaves = settings->leaves;
    wr_position position = {index, leaves->count, area, (leaf->flags & WR_REGION_CENTER) != 0,
                            leaves->items[index].on_border};
    return wr_make_child(settings->element,
                         uses_center_body(settings, leaf) ? WR_P_CENTER : WR_P_BODY, position.index,
                         seed, &position, body);
}

bool wr_make_leaf_body(const wr_layout *layout, const wr_layout_node *container,
                       const wr_leaves *leaves, size_t index, wr_element *body) {
    fill_settings settings = read_fill_settings(container, leaves);
    const wr_region *leaf = &layout->map->tree.items[leaves->items[index].region];
    wr_shape shape = wr_get_region_shape(leaf);
    return !(leaf->flags & WR_REGION_EMPTY) &&
           choose_body(&settings, leaf, index,
                       settings.needs_position ? wr_get_shape_area(&shape) : 0,
                       wr_derive_child_seed(layout, leaves->items[index].seed, 0), body);
}

/* Flags `leaf` as empty. Returns true, for the caller to return. */
static bool mark_empty(wr_region *leaf) {
    leaf->flags |= WR_REGION_EMPTY;
    return true;
}

/* Pads leaf `index`, fits its body into the result and lays that out as the leaf's child.
 * Returns false after an error. */
[[nodiscard]] static bool fill_leaf(wr_layout *layout, const fill_settings *settings,
                                    size_t index) {
    wr_tree *tree = &layout->map->tree;
    wr_leaf leaf = settings->leaves->items[index];
    wr_region *region = &tree->items[leaf.region];
    /* Without a body the leaves themselves are the result, but a null center is a hole. */
    bool has_body = settings->has_body || uses_center_body(settings, region);
    if (region->flags & WR_REGION_EMPTY || (!has_body && settings->padding == 0)) {
        return true;
    }
    wr_shape available = wr_get_region_shape(region);
    if (settings->padding > 0 &&
        !wr_fit_padding(layout, &available, settings->padding, &available)) {
        return wr_fail_geometry(layout, settings->element);
    }
    if (leaf.region == 0 && wr_shape_is_empty(&available)) {
        return wr_fail_at(layout->error, WARREN_ERROR_IMPOSSIBLE,
                          wr_get_property_span(settings->element, WR_P_PADDING),
                          "a padding of %s leaves nothing of '%s'; reduce 'padding'",
                          wr_format_number(settings->padding).text,
                          settings->element->style->kind.name);
    }
    wr_element container =
        wr_reseed_element(settings->element, wr_derive_child_seed(layout, leaf.seed, 0));
    wr_layout_node body = {.shape = has_body ? (wr_shape){0} : available};
    if (has_body && !wr_shape_is_empty(&available) &&
        choose_body(settings, region, index,
                    settings->needs_position ? wr_get_shape_area(&available) : 0, container.seed,
                    &body.element) &&
        !wr_fit_body(layout, &container, &body.element, &available, &body.shape)) {
        return false;
    }
    if (wr_shape_is_empty(&body.shape)) {
        return mark_empty(region);
    }
    body.region = wr_add_regions(layout, settings->element, leaf.region, 1);
    return body.region != WR_NO_REGION &&
           wr_set_region_shape(&tree->items[body.region], &body.shape, layout->arena) &&
           (!has_body || wr_lay_out_element(layout, &body));
}

/* Calls fill_leaf for every leaf, and stops at the first error. */
[[nodiscard]] static bool fill_leaves(wr_layout *layout, const fill_settings *settings) {
    for (size_t i = 0; i < settings->leaves->count; i++) {
        if (!fill_leaf(layout, settings, i)) {
            return false;
        }
    }
    return true;
}

bool wr_lay_out_splitter(wr_layout *layout, const wr_layout_node *node) {
    wr_leaves leaves = {0};
    fill_settings settings = read_fill_settings(node, &leaves);
    bool has_contents = settings.padding > 0 || settings.has_body || settings.has_center;
    bool is_filled = false;
    wr_arena_mark mark = wr_arena_get_mark(&layout->scratch);
    bool ok = wr_divide_region(layout, node, has_contents ? &leaves : NULL) &&
              (!layout->scope.try_fill_leaves ||
               layout->scope.try_fill_leaves(layout, node, &leaves, &is_filled)) &&
              (is_filled || fill_leaves(layout, &settings));
    wr_arena_rewind(&layout->scratch, mark);
    return ok;
}
