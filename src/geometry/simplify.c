#include "geometry/simplify.h"

#include "geometry/clip.h"
#include "geometry/inset.h"

/* Copies to `points` each point of `ring` that is at least `step` from the last one copied. Returns
 * their number. */
static uint32_t decimate_ring(const wr_ring *ring, double step, wr_point *points) {
    uint32_t count = 1;
    points[0] = ring->points[0];
    for (uint32_t i = 1; i < ring->count; i++) {
        if (wr_get_distance(points[count - 1], ring->points[i]) >= step) {
            points[count++] = ring->points[i];
        }
    }
    return count;
}

bool wr_simplify_outline(const wr_workspace *workspace, const wr_polygon *polygon, double step,
                         wr_shape *result) {
    wr_ring *rings = WR_NEW(workspace->arena, wr_ring, polygon->ring_count);
    wr_point *points = WR_NEW(workspace->arena, wr_point, wr_count_edges(polygon));
    if (!rings || !points) {
        return false;
    }
    for (uint32_t i = 0; i < polygon->ring_count; i++) {
        const wr_ring *ring = &polygon->rings[i];
        rings[i] = (wr_ring){points, decimate_ring(ring, step, points), ring->is_hole};
        points += rings[i].count;
    }
    return wr_repair_polygon(workspace, &(wr_polygon){rings, polygon->ring_count}, result) &&
           wr_inset_shape(workspace, result, step, result);
}
