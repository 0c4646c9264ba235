/* Clips short segments where floor meets rock. A plotter has no clip paths and cannot overpaint, so
 * every style clips geometrically. */
#ifndef WR_KINDS_LEVEL_DRAW_FLOOR_BOUNDARY_H
#define WR_KINDS_LEVEL_DRAW_FLOOR_BOUNDARY_H

#include "kinds/level/draw/wall_geometry.h"

/* A box of 2 by 2 cells with a one-cell margin touches 5 by 5 cells. They have 60 edges, and a
 * displaced edge is two segments. */
constexpr size_t WR_MAX_BOUNDARY_SEGMENT_COUNT = 120;

/* The part of the floor's outline that may enter a small box. A point in the box is on the same
 * side as `origin` if the line between them crosses an even number of `segments`. */
typedef struct wr_floor_boundary {
    wr_segment segments[WR_MAX_BOUNDARY_SEGMENT_COUNT];
    size_t count;
    wr_point origin;
    bool is_origin_on_floor;
} wr_floor_boundary;

/* Stores in `boundary` the outline of the floor around `box`, which must be at most 2 cells wide
 * and high. */
void wr_find_floor_boundary(wr_floor_boundary *boundary, const wr_wall_geometry *geometry,
                            wr_box box);

/* Returns true if `point`, which must lie in the box of `boundary`, is on the floor. */
bool wr_is_inside_floor_boundary(const wr_floor_boundary *boundary, wr_point point);

/* Each boundary segment can split a clipped segment once. */
constexpr size_t WR_MAX_CLIPPED_PART_COUNT = WR_MAX_BOUNDARY_SEGMENT_COUNT + 1;

/* Stores in `parts` the parts of `segment` that are on the floor if `on_floor` is true, or on rock
 * if not, and returns their number. `segment` must lie in the box of `boundary`. */
size_t wr_clip_segment(const wr_floor_boundary *boundary, wr_segment segment, bool on_floor,
                       wr_segment parts[static WR_MAX_CLIPPED_PART_COUNT]);

/* Draws the parts of `segment` that wr_clip_segment returns. */
void wr_draw_clipped_segment(const wr_floor_boundary *boundary, wr_draw_context *context,
                             wr_segment segment, bool on_floor);

#endif
