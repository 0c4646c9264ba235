#include "kinds/scene/solids/roof.h"

#include "base/assert.h"
#include "geometry/measure.h"

/* The tolerance for clipping one slope by another, as a fraction of the roof's height. */
static constexpr double CLIP_TOLERANCE = 1e-9;

static wr_point get_eaves_direction(const wr_slope *slope) {
    return wr_get_segment_direction(slope->eaves);
}

/* Appends the slope whose eaves go from `from` to `to`, unless `run` is not positive, as at a
 * gable. */
static void add_slope(wr_roof *roof, wr_point from, wr_point to, double run) {
    if (run <= 0) {
        return;
    }
    WR_ASSERT(roof->count < WR_MAX_SLOPE_COUNT);
    wr_slope slope = {{from, to}, run};
    wr_point gradient =
        wr_scale_point(wr_rotate_left(get_eaves_direction(&slope)), roof->height / run);
    roof->planes[roof->count] =
        (wr_plane){{gradient.x, gradient.y, -1}, {0, 0}, -wr_dot(gradient, from)};
    roof->slopes[roof->count++] = slope;
}

void wr_init_ridged_roof(wr_roof *roof, wr_box bounds, wr_axis ridge, double hip, double height) {
    double run_x = wr_get_box_width(bounds) / 2;
    double run_y = wr_get_box_depth(bounds) / 2;
    if (ridge == WR_X) {
        run_x = WR_MIN(run_x, hip);
    } else {
        run_y = WR_MIN(run_y, hip);
    }
    const wr_point corners[] = {{bounds.left, bounds.top},
                                {bounds.right, bounds.top},
                                {bounds.right, bounds.bottom},
                                {bounds.left, bounds.bottom}};
    roof->height = height;
    roof->count = 0;
    for (size_t i = 0; i < 4; i++) {
        add_slope(roof, corners[i], corners[(i + 1) % 4], i % 2 ? run_x : run_y);
    }
}

void wr_init_pointed_roof(wr_roof *roof, const wr_shape *lot, double height) {
    if (!lot->polygon || wr_count_edges(lot->polygon) > WR_MAX_SLOPE_COUNT ||
        !wr_shape_is_convex(lot)) {
        wr_init_ridged_roof(roof, lot->box, WR_X, INFINITY, height);
        return;
    }
    const wr_ring *ring = &lot->polygon->rings[0];
    wr_point apex = wr_get_shape_centroid(lot);
    roof->height = height;
    roof->count = 0;
    for (uint32_t i = 0; i < ring->count; i++) {
        wr_segment edge = wr_get_ring_edge(ring, i);
        wr_point along = wr_get_segment_direction(edge);
        add_slope(roof, edge.from, edge.to, wr_cross(along, wr_subtract_points(apex, edge.from)));
    }
}

double wr_get_slope_length_ratio(const wr_roof *roof, size_t index) {
    double pitch = roof->height / roof->slopes[index].run;
    return sqrt(1 + pitch * pitch);
}

void wr_project_onto_slope(const wr_roof *roof, size_t index, wr_facet *piece) {
    const wr_slope *slope = &roof->slopes[index];
    wr_point along = get_eaves_direction(slope);
    double length_ratio = wr_get_slope_length_ratio(roof, index);
    for (uint32_t i = 0; i < piece->count; i++) {
        wr_vertex *corner = &piece->corners[i];
        wr_point offset =
            wr_subtract_points((wr_point){corner->at.x, corner->at.y}, slope->eaves.from);
        double inward = wr_cross(along, offset);
        corner->at.z = inward * roof->height / slope->run;
        corner->texel = (wr_point){wr_dot(along, offset), inward * length_ratio};
    }
    /* Slopes on collinear edges are coplanar, and rounding must not cut them into slivers. */
    double tolerance = roof->height * CLIP_TOLERANCE;
    for (size_t other = 0; other < roof->count; other++) {
        wr_plane plane = roof->planes[other];
        plane.constant += other < index ? -tolerance : tolerance;
        if (other != index) {
            wr_facet_clip(piece, plane);
        }
    }
}
