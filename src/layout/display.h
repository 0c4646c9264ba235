/* Displays: the values of the `display` property, each with the function that lays it out. */
#ifndef WR_LAYOUT_DISPLAY_H
#define WR_LAYOUT_DISPLAY_H

#include "layout/context.h"

/* Lays out `node->element` in its region. Returns false after an error. */
typedef bool wr_layout_function(wr_layout *layout, const wr_layout_node *node);

struct wr_display {
    warren_display info;
    wr_layout_function *lay_out;
    const struct wr_splitter *splitter; /* NULL unless the display is a splitter. */

    /* Usually NULL. If any element of a recipe has this display, the root goes to this function
     * instead of its own display. That is how one solid makes a recipe a scene. */
    wr_layout_function *build;

    /* The kind of map that defines the display, or NULL, and that kind's identifier for it. */
    const wr_map_kind_ops *kind;
    int id;

    bool starts_map; /* On the root, it makes the map one of its `kind`. */
    bool is_passive; /* Outside its own kind of map it only contains its bodies, as `area` does. */
    /* On the lattice, its `width` and `depth` exclude its wall, and are never reduced if they are
     * plain numbers. */
    bool keeps_fixed_size;
    bool is_none; /* It leaves its region empty. */
};

static_assert(offsetof(wr_display, info) == 0, "a warren_display converts to its wr_display");

/* The displays `area` and `none`, and those of the splitters. Each ends with a row of zeros. */
extern const wr_display wr_plain_displays[], wr_split_displays[];

/* Returns the display of `element`, or `area` if the element has none. */
static inline const wr_display *wr_get_display(const wr_element *element) {
    const wr_value *value = wr_choose_item(element, WR_P_DISPLAY, 0);
    return value->kind == WR_VALUE_DISPLAY ? (const wr_display *)value->display : wr_plain_displays;
}

/* Returns the `id` of the element's display if `kind` defines that display, and otherwise -1. */
static inline int wr_get_display_id(const wr_element *element, const wr_map_kind_ops *kind) {
    const wr_display *display = wr_get_display(element);
    return display->kind == kind ? display->id : -1;
}

/* Returns whether `element` has `display: none`. */
static inline bool wr_is_display_none(const wr_element *element) {
    return wr_get_display(element)->is_none;
}

#endif
