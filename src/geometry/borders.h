/* Adjacency between non-overlapping shapes, such as a region's children or a tree's leaves. */
#ifndef WR_GEOMETRY_BORDERS_H
#define WR_GEOMETRY_BORDERS_H

#include <warren/regions.h>

#include "geometry/polygon.h"

/* A segment that two shapes share. `first` and `second` are their indices, with `first` < `second`.
 * The segment follows the outline of `first`, which is on its left. */
typedef struct wr_border {
    wr_segment segment;
    uint32_t first, second;
} wr_border;

typedef WR_ARRAY(wr_border) wr_borders;

/* Appends to `borders` every segment that two of `shapes` share, ordered by first shape and then by
 * edge, in O(n log n) time. Shapes that touch only at a point share none. */
[[nodiscard]] bool wr_find_borders(const wr_workspace *workspace, const wr_shape *shapes,
                                   size_t count, wr_borders *borders);

typedef WR_ARRAY(warren_contact) wr_contacts;

/* Appends to `contacts` the indices and total border length of each pair of adjacent `shapes`. */
[[nodiscard]] bool wr_find_contacts(const wr_workspace *workspace, const wr_shape *shapes,
                                    size_t count, wr_contacts *contacts);

#endif
