/* Arithmetic on rectangles of cells, by axis and by side. */
#ifndef WR_KINDS_BUILDING_RECTS_H
#define WR_KINDS_BUILDING_RECTS_H

#include "kinds/level/grid/cell_set.h"

/* The coordinates from `low` to `high` - 1. */
typedef struct wr_interval {
    int32_t low, high;
} wr_interval;

static inline wr_axis wr_get_other_axis(wr_axis axis) {
    return axis == WR_X ? WR_Y : WR_X;
}

/* Returns the axis along which a step in `direction` moves. */
static inline wr_axis wr_get_step_axis(wr_direction direction) {
    return direction & 1 ? WR_Y : WR_X;
}

static inline wr_direction wr_reverse_direction(wr_direction direction) {
    return wr_rotate_clockwise(direction, 2);
}

static inline int32_t wr_get_coordinate(wr_cell cell, wr_axis axis) {
    return axis == WR_X ? cell.x : cell.y;
}

static inline wr_interval wr_get_interval(wr_rect rect, wr_axis axis) {
    return axis == WR_X ? (wr_interval){rect.left, rect.right}
                        : (wr_interval){rect.top, rect.bottom};
}

static inline int32_t wr_get_rect_length(wr_rect rect, wr_axis axis) {
    return axis == WR_X ? rect.right - rect.left : rect.bottom - rect.top;
}

/* Returns the axis of the longer side of `rect`; for a square, WR_Y. */
static inline wr_axis wr_get_longer_axis(wr_rect rect) {
    return wr_get_rect_length(rect, WR_X) > wr_get_rect_length(rect, WR_Y) ? WR_X : WR_Y;
}

static inline int32_t wr_count_rect_cells(wr_rect rect) {
    return wr_get_rect_length(rect, WR_X) * wr_get_rect_length(rect, WR_Y);
}

/* Returns `rect` with `interval` as its extent along `axis`. */
static inline wr_rect wr_replace_interval(wr_rect rect, wr_axis axis, wr_interval interval) {
    return axis == WR_X ? (wr_rect){interval.low, rect.top, interval.high, rect.bottom}
                        : (wr_rect){rect.left, interval.low, rect.right, interval.high};
}

/* Returns the part of `rect` within `depth` cells of its side in `direction`. A negative `depth`
 * gives the cells outside that side. */
static inline wr_rect wr_slice_rect(wr_rect rect, wr_direction direction, int32_t depth) {
    wr_axis axis = wr_get_step_axis(direction);
    wr_interval extent = wr_get_interval(rect, axis);
    int32_t side = direction < WR_TO_EAST ? extent.low : extent.high;
    int32_t end = direction < WR_TO_EAST ? side + depth : side - depth;
    return wr_replace_interval(rect, axis, (wr_interval){WR_MIN(side, end), WR_MAX(side, end)});
}

/* Returns the number of cell edges that the disjoint rectangles `a` and `b` share. */
static inline int32_t wr_get_contact_length(wr_rect a, wr_rect b) {
    wr_rect overlap = wr_intersect_rects(a, b);
    int32_t width = overlap.right - overlap.left;
    int32_t depth = overlap.bottom - overlap.top;
    return width == 0 ? WR_MAX(depth, 0) : depth == 0 ? WR_MAX(width, 0) : 0;
}

/* Stores in `parts` the up to four rectangles that are left of `whole` without `removed`, and
 * returns their count. The first cuts divide `axis`, so the parts at its ends are the widest. */
static inline size_t wr_subtract_rect(wr_rect whole, wr_rect removed, wr_axis axis,
                                      wr_rect parts[static 4]) {
    removed = wr_intersect_rects(whole, removed);
    if (wr_rect_is_empty(removed)) {
        parts[0] = whole;
        return 1;
    }
    size_t count = 0;
    for (int step = 0; step < 2; step++, axis = wr_get_other_axis(axis)) {
        wr_interval outer = wr_get_interval(whole, axis);
        wr_interval inner = wr_get_interval(removed, axis);
        if (outer.low < inner.low) {
            parts[count++] = wr_replace_interval(whole, axis, (wr_interval){outer.low, inner.low});
        }
        if (inner.high < outer.high) {
            parts[count++] =
                wr_replace_interval(whole, axis, (wr_interval){inner.high, outer.high});
        }
        whole = wr_replace_interval(whole, axis, inner);
    }
    return count;
}

/* Runs the next statement with `cell` declared as each cell of the variable `rect` in turn. */
#define WR_FOR_EACH_CELL(cell, rect)                                                               \
    for (wr_cell cell = {(rect).left, (rect).top}; (cell).y < (rect).bottom;                       \
         (cell) = (cell).x + 1 < (rect).right ? (wr_cell){(cell).x + 1, (cell).y}                  \
                                              : (wr_cell){(rect).left, (cell).y + 1})

#endif
