/* Fits an element into the area that its container makes available. */
#ifndef WR_LAYOUT_FIT_H
#define WR_LAYOUT_FIT_H

#include "geometry/polygon.h"
#include "layout/layout.h"
#include "split/padding.h"

/* Sets `*shape` and the map's bounds from the `boundary` of `root`, or else from its `width` and
 * `depth`. Returns false after an error. */
[[nodiscard]] bool wr_fit_root(wr_layout *layout, const wr_element *root, wr_shape *shape);

/* Like wr_pad_shape, with the layout's arena, budget and lattice. It reports no error; see
 * wr_fail_geometry. */
[[nodiscard]] bool wr_fit_padding(wr_layout *layout, const wr_shape *shape, double padding,
                                  wr_shape *padded);

/* Stores in `*shape` a box of the `width` and `depth` of `body`, positioned in `available` by
 * the `justify` of `container` and clipped to it. The shape is empty if nothing fits. Returns
 * false after an error. */
[[nodiscard]] bool wr_fit_body(wr_layout *layout, const wr_element *container,
                               const wr_element *body, const wr_shape *available, wr_shape *shape);

/* Returns the property that gives an element's size along `axis`. */
static inline wr_property wr_get_length_property(wr_axis axis) {
    return axis == WR_X ? WR_P_WIDTH : WR_P_DEPTH;
}

/* Returns the size that `body` requests along `axis`: `available` if it has none or `justify` is
 * WR_STRETCH. */
static inline double wr_get_body_size(const wr_element *body, wr_axis axis, int justify,
                                      double available) {
    wr_property property = wr_get_length_property(axis);
    return wr_has_value(body, property) && justify != WR_STRETCH
               ? wr_get_length(body, property, available)
               : available;
}

/* Returns the seed for `justify: random` along `axis`. Each axis uses one half of a single hash. */
static inline wr_seed wr_derive_justify_seed(wr_seed seed, wr_axis axis) {
    return WR_DERIVE_NAMED_SEED(seed, "justify") << (32 * axis);
}

/* Cells from `low` to `high` - 1 along one axis. */
typedef struct wr_interval {
    int32_t low, high;
} wr_interval;

/* Returns the cells of `available` that a body of `requested_size` takes along `axis`: one axis
 * of wr_fit_body on the lattice. */
static inline wr_interval wr_fit_cells(wr_seed seed, wr_axis axis, int justify,
                                       double requested_size, wr_interval available) {
    int32_t available_size = available.high - available.low;
    int32_t size = WR_MIN((int32_t)(requested_size + 0.5), available_size);
    int32_t slack = available_size - size;
    int32_t low = available.low + (justify == WR_RANDOM
                                       ? wr_random_int(wr_derive_justify_seed(seed, axis), 0, slack)
                                       : slack * justify / 2);
    return (wr_interval){low, low + size};
}

#endif
