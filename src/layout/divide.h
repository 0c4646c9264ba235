/* The driver of the splitters, which implements the recursion, the stopping rules, padding and
 * `justify`. */
#ifndef WR_LAYOUT_DIVIDE_H
#define WR_LAYOUT_DIVIDE_H

#include "layout/layout.h"

/* A piece that is not divided further. */
typedef struct wr_leaf {
    uint32_t region;
    bool on_border; /* Computed only if wr_leaves_need_position. */
    wr_seed seed;
} wr_leaf;

struct wr_leaves {
    wr_leaf *items; /* The members of a WR_ARRAY. */
    size_t count, capacity;
};

/* Divides `node` with the splitter of its element and adds the pieces to the tree. If `leaves`
 * is not NULL, appends the leaves to it in depth-first order, in `layout->scratch`, which the
 * caller rewinds. Returns false after an error. */
[[nodiscard]] bool wr_divide_region(wr_layout *layout, const wr_layout_node *node,
                                    wr_leaves *leaves);

/* Returns whether a selector depends on the position of the leaves of `container`. */
static inline bool wr_leaves_need_position(const wr_element *container) {
    return wr_needs_position(container, WR_P_BODY) || wr_needs_position(container, WR_P_CENTER);
}

/* Stores in `*body` the element for leaf `index` of `container`. Returns false if that leaf has
 * none. */
[[nodiscard]] bool wr_make_leaf_body(const wr_layout *layout, const wr_layout_node *container,
                                     const wr_leaves *leaves, size_t index, wr_element *body);

/* The layout function of every splitter: divides `node`, then lays out a body in each leaf. */
[[nodiscard]] bool wr_lay_out_splitter(wr_layout *layout, const wr_layout_node *node);

#endif
