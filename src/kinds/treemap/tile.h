/* The tiling algorithms, which divide a shape in proportion to a list of values. */
#ifndef WR_KINDS_TREEMAP_TILE_H
#define WR_KINDS_TREEMAP_TILE_H

#include "geometry/polygon.h"
#include "kinds/treemap/treemap.h"

/* In the order of the keywords of the property `tiling`. */
typedef enum wr_tiling : uint8_t {
    WR_TILING_AUTO,
    WR_TILING_SQUARIFY,
    WR_TILING_BINARY,
    WR_TILING_SLICE_DICE,
    WR_TILING_SLICE
} wr_tiling;

/* The input and output of the tiling of one group. */
typedef struct wr_tiler {
    wr_tiling tiling;
    double aspect_ratio; /* The target of squarify. */
    wr_axis axis;        /* The dimension that slice-dice divides. */
    size_t count;        /* Of nodes and tiles; at least 1. */
    const wr_treemap_node *nodes;
    /* Item i is the sum of the values from node i on; item `count` is 0. Summing from the small end
     * keeps the fractions of small values accurate beside huge ones. */
    const double *suffix_sums;
    wr_shape *tiles; /* The output, which the caller zeroes. */
} wr_tiler;

/* Divides `box` into `tiler->tiles`. The tiling must not be slice. */
void wr_tile_box(const wr_tiler *tiler, wr_box box);

/* Divides `shape` into `tiler->tiles` by straight cuts. The tiling must not be squarify. Returns
 * false if memory or the budget runs out. */
[[nodiscard]] bool wr_tile_polygon(const wr_tiler *tiler, const wr_workspace *workspace,
                                   const wr_shape *shape);

/* Returns the index that divides the nodes in [`first`, `end`) into two non-empty ranges whose sums
 * are nearest to equal. */
size_t wr_find_balanced_split(const wr_tiler *tiler, size_t first, size_t end);

/* Returns the sum of the values in [`first`, `middle`) as a fraction of that in [`first`, `end`).
 */
static inline double wr_get_value_fraction(const wr_tiler *tiler, size_t first, size_t middle,
                                           size_t end) {
    const double *sums = tiler->suffix_sums;
    double total = sums[first] - sums[end];
    return total > 0 ? (sums[first] - sums[middle]) / total : 0.5;
}

#endif
