/* The state of one generation, which every display receives. */
#ifndef WR_LAYOUT_CONTEXT_H
#define WR_LAYOUT_CONTEXT_H

#include "base/budget.h"
#include "map/map.h"
#include "recipe/element.h"

typedef struct wr_layout wr_layout;
typedef struct wr_leaves wr_leaves;

/* An element, the index of the region that it fills, and that region's shape. */
typedef struct wr_layout_node {
    wr_element element;
    uint32_t region;
    wr_shape shape;
} wr_layout_node;

/* The context that a kind of map establishes while it lays out the elements inside it. All zeros
 * at the root. */
typedef struct wr_scope {
    void *state; /* The generator state of the kind `map->ops`, for that kind's displays. */

    /* Every shape is a set of unit cells, and every length is rounded to an integer. */
    bool on_lattice;

    /* On the lattice: the last columns and rows of a region that are the wall of its body. */
    int32_t wall_thickness;

    /* On the lattice: the cells by which passages are wider than 1. Leaves grow with it. */
    int32_t extra_corridor_width;
    /* If positive, the leaves per unit of area that replace the count of an innermost splitter. */
    double leaf_density;

    /* Set by a container whose bodies may overlap, as when it has several in one region. */
    bool has_overlaps;

    /* Optional fast path: fills the `leaves` of the splitter `container` and sets `*is_filled`, or
     * leaves them to the general path. Returns false after an error. */
    bool (*try_fill_leaves)(wr_layout *layout, const wr_layout_node *container,
                            const wr_leaves *leaves, bool *is_filled);
    /* If not NULL, it replaces the display's `lay_out` for an element that declares a `symmetry`.
     */
    bool (*lay_out_symmetric)(wr_layout *layout, const wr_layout_node *node);
} wr_scope;

/* A function that takes a layout and returns false has either set `error` or run out of memory. */
struct wr_layout {
    const warren_recipe *recipe;
    const void *request; /* See wr_generation_options. */
    warren_map *map;
    warren_error *error;

    wr_arena *arena;    /* The map's arena, for results. */
    wr_arena temporary; /* Never rewound, and freed when generation ends. */
    wr_arena scratch;   /* For use between wr_arena_get_mark and wr_arena_rewind. */

    wr_budget budget;
    int64_t budget_headroom; /* The part of `budget` that wr_grant_headroom added. */
    wr_scope scope;

    struct wr_text_expander *text_expander; /* See layout/text.h; NULL until it is needed. */

    /* `traversal` is private to src/layout. */
    struct wr_traversal *traversal;
    bool has_rerolls;
};

/* Makes `kind` the kind of the map. Fails with an error at `element` if the map already has a kind,
 * as when a recipe puts one kind of map inside another. */
[[nodiscard]] bool wr_set_map_kind(wr_layout *layout, const wr_element *element,
                                   const wr_map_kind_ops *kind);

#endif
