#include "render/convex_pieces.h"

#include "geometry/measure.h"
#include "geometry/triangulate.h"

static void add_corner(wr_facet *piece, wr_point point) {
    piece->corners[piece->count++] = (wr_vertex){{point.x, point.y, 0}, point};
}

/* Calls `callback` for pieces of the convex `ring` that share its first point. */
[[nodiscard]] static bool for_each_fan_piece(const wr_ring *ring, wr_piece_function *callback,
                                             void *user) {
    for (uint32_t first = 1; first + 1 < ring->count; first += WR_MAX_FACE_CORNER_COUNT - 2) {
        wr_facet piece;
        piece.count = 0;
        add_corner(&piece, ring->points[0]);
        for (uint32_t i = first; i < ring->count && piece.count < WR_MAX_FACE_CORNER_COUNT; i++) {
            add_corner(&piece, ring->points[i]);
        }
        if (!callback(user, &piece)) {
            return false;
        }
    }
    return true;
}

/* Triangulates `polygon` and calls `callback` for each triangle. */
[[nodiscard]] static bool for_each_triangle(const wr_workspace *workspace,
                                            const wr_polygon *polygon, wr_piece_function *callback,
                                            void *user) {
    wr_triangles triangles;
    wr_point *points = WR_NEW(workspace->arena, wr_point, wr_count_edges(polygon));
    if (!points || !wr_triangulate_polygon(workspace, polygon, &triangles)) {
        return false;
    }
    size_t count = 0;
    for (uint32_t r = 0; r < polygon->ring_count; r++) {
        for (uint32_t i = 0; i < polygon->rings[r].count; i++) {
            points[count++] = polygon->rings[r].points[i];
        }
    }
    for (size_t t = 0; t < triangles.count; t++) {
        wr_facet piece;
        piece.count = 0;
        for (size_t i = 0; i < 3; i++) {
            add_corner(&piece, points[triangles.corners[3 * t + i]]);
        }
        if (!callback(user, &piece)) {
            return false;
        }
    }
    return true;
}

bool wr_for_each_convex_piece(const wr_workspace *workspace, const wr_shape *shape,
                              wr_piece_function *callback, void *user) {
    if (wr_shape_is_empty(shape)) {
        return true;
    }
    wr_box_outline box_outline;
    const wr_polygon *polygon = wr_get_outline(shape, &box_outline);
    return wr_shape_is_convex(shape) ? for_each_fan_piece(&polygon->rings[0], callback, user)
                                     : for_each_triangle(workspace, polygon, callback, user);
}
