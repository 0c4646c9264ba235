/* Operations on cell sets: shapes that have a bitmap, or are boxes with integer corners. A result
 * that fills its bounds becomes a box. Connectivity is by sides, not corners. A result may alias an
 * operand. Functions return false if allocation fails or the budget is exhausted. */
#ifndef WR_GEOMETRY_CELLS_H
#define WR_GEOMETRY_CELLS_H

#include "geometry/polygon.h"

/* Stores in `*shape` a copy of the set bits of `bitmap`, cropped to their bounds. Bit (0, 0) is the
 * cell (`left`, `top`). */
[[nodiscard]] bool wr_make_shape_from_bitmap(wr_arena *arena, const wr_bitmap *bitmap, int32_t left,
                                             int32_t top, wr_shape *shape);

/* Stores in `*traced` the outline of a cell set as a valid polygon, or any other `shape`
 * unchanged. */
[[nodiscard]] bool wr_trace_outline(const wr_workspace *workspace, const wr_shape *shape,
                                    wr_shape *traced);

/* Erodes `cells`: `*result` has each cell whose neighbours up to `distance` steps away, diagonals
 * included, are all in the set. */
[[nodiscard]] bool wr_inset_cells(const wr_workspace *workspace, const wr_shape *cells,
                                  int32_t distance, wr_shape *result);

/* Stores in `*result` the part of `cells` inside `box`, which must have integer corners. */
[[nodiscard]] bool wr_clip_cells_to_box(const wr_workspace *workspace, const wr_shape *cells,
                                        wr_box box, wr_shape *result);

/* Stores in `*result` the union of `count` cell `sets`. */
[[nodiscard]] bool wr_unite_cells(const wr_workspace *workspace, const wr_shape *sets, size_t count,
                                  wr_shape *result);

/* Returns the number of cell sides between the disjoint cell sets `a` and `b`. */
int64_t wr_count_shared_cell_sides(const wr_shape *a, const wr_shape *b);

/* Returns true only if the set bits of `bitmap` are one connected component. It is fast, and
 * recognizes most small shapes; after false they may still be connected. */
bool wr_is_trivially_connected(const wr_bitmap *bitmap);

/* Stores in `*component` the connected component of `cells` with the greatest area. */
[[nodiscard]] bool wr_find_largest_cell_component(const wr_workspace *workspace,
                                                  const wr_shape *cells, wr_shape *component);

/* Stores in `*box` the box of greatest area that consists only of `cells`. */
[[nodiscard]] bool wr_find_largest_cell_box(const wr_workspace *workspace, const wr_shape *cells,
                                            wr_box *box);

/* The cells in columns [`left`, `right`) of row `y`. Arrays of runs are sorted by row, then
 * column. */
typedef struct wr_run {
    int32_t y, left, right;
    uint32_t label;
} wr_run;

typedef WR_ARRAY(wr_run) wr_runs;

/* Appends the runs of `cells` to `runs`, each with label 0. */
[[nodiscard]] bool wr_append_shape_runs(wr_arena *arena, const wr_shape *cells, wr_runs *runs);

/* Sets `shapes[n]` to the cells of the `runs` labelled n, for each n below `count`. Ignores runs
 * with other labels. */
[[nodiscard]] bool wr_make_shapes_from_runs(wr_arena *arena, const wr_runs *runs, wr_shape *shapes,
                                            size_t count);

/* Relabels `runs` by connected component of equally labelled cells, counting from 0 in order of
 * appearance. Stores the number of components in `*count`, and an array of their previous labels in
 * `*old_labels`. */
[[nodiscard]] bool wr_label_run_components(wr_arena *arena, wr_runs *runs, uint32_t **old_labels,
                                           size_t *count);

#endif
