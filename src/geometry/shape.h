/* The shape of a region: a rectangle, a polygon with holes, or a set of cells. */
#ifndef WR_GEOMETRY_SHAPE_H
#define WR_GEOMETRY_SHAPE_H

#include "base/bitmap.h"
#include "base/math.h"

typedef warren_point wr_point;
typedef warren_box wr_box;

typedef enum wr_axis { WR_X, WR_Y } wr_axis;

/* The first point is not repeated at the end. By the shoelace formula an outer ring has a positive
 * area and a hole a negative one, so the inside is always on the same side of an edge. */
typedef struct wr_ring {
    const wr_point *points;
    uint32_t count;
    bool is_hole;
} wr_ring;

/* One or more components, each an outer ring followed by its holes. */
typedef struct wr_polygon {
    const wr_ring *rings;
    uint32_t ring_count;
} wr_polygon;

/* With neither a polygon nor cells, the shape is its box. Shapes never change once made. */
typedef struct wr_shape {
    wr_box box; /* The tight bounds. */
    const wr_polygon *polygon;
    const wr_bitmap *cells; /* Unit squares; bit (0, 0) is at the box's top left. */
} wr_shape;

/* Returns the extent of `box` along x. */
static inline double wr_get_box_width(wr_box box) {
    return box.right - box.left;
}

/* Returns the extent of `box` along y. */
static inline double wr_get_box_depth(wr_box box) {
    return box.bottom - box.top;
}

/* Returns the greater of the width and depth of `box`. */
static inline double wr_get_longer_side(wr_box box) {
    return WR_MAX(wr_get_box_width(box), wr_get_box_depth(box));
}

/* Returns the lesser of the width and depth of `box`. */
static inline double wr_get_shorter_side(wr_box box) {
    return WR_MIN(wr_get_box_width(box), wr_get_box_depth(box));
}

/* Returns the width of `box` times its depth. */
static inline double wr_get_box_area(wr_box box) {
    return wr_get_box_width(box) * wr_get_box_depth(box);
}

/* Returns whether `shape` has neither a polygon nor a cell bitmap. */
static inline bool wr_shape_is_box(const wr_shape *shape) {
    return !shape->polygon && !shape->cells;
}

/* Returns whether the bounds of `shape` have no area. An empty result is zero-initialized. */
static inline bool wr_shape_is_empty(const wr_shape *shape) {
    return !(wr_get_box_width(shape->box) > 0 && wr_get_box_depth(shape->box) > 0);
}

/* Returns whether the cell (`x`, `y`) is in `shape`, which must be a cell set or a box with integer
 * corners, as every shape in a level is. */
static inline bool wr_shape_has_cell(const wr_shape *shape, int32_t x, int32_t y) {
    wr_box box = shape->box;
    return x >= box.left && x < box.right && y >= box.top && y < box.bottom &&
           (!shape->cells ||
            wr_bitmap_get_bit(shape->cells, x - (int32_t)box.left, y - (int32_t)box.top));
}

#endif
