/* The `padding` property, which both the minimum size of a piece and the fit of a body depend on.
 */
#ifndef WR_SPLIT_PADDING_H
#define WR_SPLIT_PADDING_H

#include "geometry/polygon.h"
#include "recipe/element.h"

/* Returns the `padding` of `container`. A percentage refers to the shorter side of `box`. */
static inline double wr_get_padding(const wr_element *container, wr_box box) {
    return wr_get_length(container, WR_P_PADDING, wr_get_shorter_side(box));
}

/* Stores in `*padded` the `shape` inset by `padding` on every side; it is empty if nothing remains.
 * If `on_lattice`, only the largest connected component is kept. Returns false if memory or the
 * budget runs out. */
[[nodiscard]] bool wr_pad_shape(const wr_workspace *workspace, const wr_shape *shape,
                                double padding, bool on_lattice, wr_shape *padded);

#endif
