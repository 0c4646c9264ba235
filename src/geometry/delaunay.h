/* The Delaunay triangulation of points in a box. */
#ifndef WR_GEOMETRY_DELAUNAY_H
#define WR_GEOMETRY_DELAUNAY_H

#include "geometry/point.h"

/* Three extra points form a triangle around the box, too distant to be the nearest point to any
 * position in it. */
constexpr int WR_SUPER_TRIANGLE_POINT_COUNT = 3;

constexpr uint32_t WR_NO_HALF_EDGE = UINT32_MAX;

typedef struct wr_half_edge {
    uint32_t origin; /* The index of its first point. */
    uint32_t twin;   /* The opposite half-edge in the adjacent triangle, or WR_NO_HALF_EDGE. */
} wr_half_edge;

/* Triangle t has half-edges 4t to 4t + 2, oriented like an outer ring. The unused fourth index
 * avoids a division by 3. */
constexpr int WR_TRIANGLE_STRIDE = 4;

typedef struct wr_delaunay {
    wr_point *points; /* The super-triangle's, then the caller's in serpentine order. */
    uint32_t point_count;
    wr_half_edge *half_edges;
    uint32_t half_edge_count;
} wr_delaunay;

/* Returns the index of the triangle that `half_edge` belongs to. */
static inline uint32_t wr_get_triangle_index(uint32_t half_edge) {
    return half_edge / WR_TRIANGLE_STRIDE;
}

/* Returns the first half-edge of the triangle that `half_edge` belongs to. */
static inline uint32_t wr_get_first_half_edge(uint32_t half_edge) {
    return wr_get_triangle_index(half_edge) * WR_TRIANGLE_STRIDE;
}

/* Returns the successor of `half_edge` in its triangle. */
static inline uint32_t wr_get_next_half_edge(uint32_t half_edge) {
    return half_edge + 1 - 3U * (half_edge % WR_TRIANGLE_STRIDE == 2);
}

/* Returns the predecessor of `half_edge` in its triangle. */
static inline uint32_t wr_get_previous_half_edge(uint32_t half_edge) {
    return half_edge - 1 + 3U * (half_edge % WR_TRIANGLE_STRIDE == 0);
}

/* Triangulates `count` `points` inside `box` into `*mesh`, in linear time if they are evenly
 * distributed. A duplicate point belongs to no triangle. Returns false if allocation fails. */
[[nodiscard]] bool wr_build_delaunay(wr_delaunay *mesh, wr_arena *arena, wr_box box,
                                     const wr_point *points, size_t count);

#endif
