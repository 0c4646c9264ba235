/* Rectangles of cells. A rectangle excludes its `right` column and its `bottom` row. */
#ifndef WR_KINDS_LEVEL_GRID_RECT_H
#define WR_KINDS_LEVEL_GRID_RECT_H

#include "base/math.h"
#include "kinds/level/level.h"

/* Returns `rect` extended by `margin` cells on every side. A negative `margin` shrinks it. */
static inline wr_rect wr_inflate_rect(wr_rect rect, int32_t margin) {
    return (wr_rect){rect.left - margin, rect.top - margin, rect.right + margin,
                     rect.bottom + margin};
}

/* Returns `rect` moved by `offset`. */
static inline wr_rect wr_translate_rect(wr_rect rect, wr_cell offset) {
    return (wr_rect){rect.left + offset.x, rect.top + offset.y, rect.right + offset.x,
                     rect.bottom + offset.y};
}

/* Returns the smallest rectangle that contains the cells `a` and `b`. */
static inline wr_rect wr_make_rect_from_cells(wr_cell a, wr_cell b) {
    return (wr_rect){WR_MIN(a.x, b.x), WR_MIN(a.y, b.y), WR_MAX(a.x, b.x) + 1,
                     WR_MAX(a.y, b.y) + 1};
}

/* Returns the intersection of `a` and `b`. It is inverted along an axis on which they are apart. */
static inline wr_rect wr_intersect_rects(wr_rect a, wr_rect b) {
    return (wr_rect){WR_MAX(a.left, b.left), WR_MAX(a.top, b.top), WR_MIN(a.right, b.right),
                     WR_MIN(a.bottom, b.bottom)};
}

/* Returns the smallest rectangle that contains `a` and `b`. */
static inline wr_rect wr_unite_rects(wr_rect a, wr_rect b) {
    return (wr_rect){WR_MIN(a.left, b.left), WR_MIN(a.top, b.top), WR_MAX(a.right, b.right),
                     WR_MAX(a.bottom, b.bottom)};
}

/* Returns whether `rect` contains no cell. */
static inline bool wr_rect_is_empty(wr_rect rect) {
    return rect.left >= rect.right || rect.top >= rect.bottom;
}

/* Returns whether `rect` contains `cell`. */
static inline bool wr_rect_has_cell(wr_rect rect, wr_cell cell) {
    return cell.x >= rect.left && cell.x < rect.right && cell.y >= rect.top && cell.y < rect.bottom;
}

/* Returns the cells that a generator may carve: all of a thin level, and all but the border of a
 * thick one. */
static inline wr_rect wr_get_level_interior(const wr_level *level) {
    return wr_inflate_rect((wr_rect){0, 0, level->width, level->height}, -(int32_t)level->is_thick);
}

/* Returns the number of cells between `rect` and the nearest side of `level`. */
static inline int32_t wr_get_border_distance(const wr_level *level, wr_rect rect) {
    int32_t horizontal = WR_MIN(rect.left, level->width - rect.right);
    int32_t vertical = WR_MIN(rect.top, level->height - rect.bottom);
    return WR_MIN(horizontal, vertical);
}

/* Returns the length of the shorter side of `rect`. */
static inline int32_t wr_get_shorter_length(wr_rect rect) {
    return WR_MIN(rect.right - rect.left, rect.bottom - rect.top);
}

#endif
