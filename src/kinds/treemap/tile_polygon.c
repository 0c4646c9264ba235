/* The tilings of any polygon: straight cuts, each positioned so that the areas match the values. */
#include "base/assert.h"
#include "geometry/clip.h"
#include "geometry/measure.h"
#include "kinds/treemap/tile.h"

constexpr int MAX_ITERATION_COUNT = 80;
/* The search for a cut ends when the area is right to this fraction. */
constexpr double AREA_TOLERANCE = 0x1p-46;

/* Returns the area of the part of `polygon` that is less than `offset` from `origin` along
 * `normal`. By Green's theorem it is a sum over the parts of the edges on that side, since the
 * cut itself adds nothing. */
static double compute_area_behind_line(const wr_polygon *polygon, wr_point origin, wr_point normal,
                                       double offset) {
    double area = 0;
    for (const wr_ring *ring = polygon->rings; ring < polygon->rings + polygon->ring_count;
         ring++) {
        for (uint32_t i = 0; i < ring->count; i++) {
            wr_segment edge = wr_get_ring_edge(ring, i);
            double from = wr_dot(wr_subtract_points(edge.from, origin), normal) - offset;
            double to = wr_dot(wr_subtract_points(edge.to, origin), normal) - offset;
            double behind = WR_MIN(from, 0) + WR_MIN(to, 0);
            double edge_fraction = (from > 0) == (to > 0) ? 1 : -behind / fabs(to - from);
            area += behind / 2 * edge_fraction *
                    wr_cross(normal, wr_subtract_points(edge.to, edge.from));
        }
    }
    return area;
}

/* Returns a point on the line perpendicular to `normal` that has `fraction` of the area of
 * `shape` behind it. Uses the Illinois variant of regula falsi. */
static wr_point find_cut_point(const wr_shape *shape, wr_point normal, double fraction) {
    wr_box_outline storage;
    const wr_polygon *polygon = wr_get_outline(shape, &storage);
    wr_point origin = wr_get_box_center(shape->box);
    wr_box bounds = wr_get_bounds_along_axis(shape, normal).box;
    double ends[2] = {bounds.left - wr_dot(origin, normal), bounds.right - wr_dot(origin, normal)};
    double area = compute_area_behind_line(polygon, origin, normal, ends[1]);
    double residuals[2] = {-fraction * area, (1 - fraction) * area};
    double offset = ends[0];
    for (int step = 0, last_side = -1; step < MAX_ITERATION_COUNT && residuals[1] > residuals[0];
         step++) {
        offset = wr_lerp(ends[0], ends[1], residuals[0] / (residuals[0] - residuals[1]));
        double residual =
            compute_area_behind_line(polygon, origin, normal, offset) - fraction * area;
        if (fabs(residual) <= area * AREA_TOLERANCE) {
            break;
        }
        int side = residual > 0;
        ends[side] = offset;
        residuals[side] = residual;
        residuals[!side] /= side == last_side ? 2 : 1;
        last_side = side;
    }
    return wr_add_scaled(origin, normal, offset);
}

/* Returns the unit normal of the next cut through `shape` for the tiler's tiling. */
static wr_point choose_cut_normal(const wr_tiler *tiler, const wr_shape *shape) {
    if (tiler->tiling == WR_TILING_SLICE) {
        return wr_get_long_axis(wr_find_oriented_box(shape));
    }
    bool divides_width = tiler->tiling == WR_TILING_BINARY
                             ? wr_get_box_width(shape->box) > wr_get_box_depth(shape->box)
                             : tiler->axis == WR_X;
    return divides_width ? (wr_point){1, 0} : (wr_point){0, 1};
}

/* Divides `shape` among the nodes in [`first`, `end`). It recurses only into the range with
 * fewer nodes, so the depth is logarithmic. Returns false if memory or the budget runs out. */
[[nodiscard]] static bool tile_range(const wr_tiler *tiler, const wr_workspace *workspace,
                                     size_t first, size_t end, wr_shape shape) {
    while (end - first > 1 && !wr_shape_is_empty(&shape)) {
        size_t middle = wr_find_balanced_split(tiler, first, end);
        wr_point normal = choose_cut_normal(tiler, &shape);
        wr_point cut_point =
            find_cut_point(&shape, normal, wr_get_value_fraction(tiler, first, middle, end));
        size_t ends[3] = {first, middle, end};
        size_t smaller_side = middle - first >= end - middle;
        wr_shape sides[2];
        if (!wr_cut_by_line(workspace, &shape, cut_point, normal, sides) ||
            !tile_range(tiler, workspace, ends[smaller_side], ends[smaller_side + 1],
                        sides[smaller_side])) {
            return false;
        }
        first = ends[1 - smaller_side];
        end = ends[2 - smaller_side];
        shape = sides[1 - smaller_side];
    }
    tiler->tiles[first] = shape;
    return true;
}

bool wr_tile_polygon(const wr_tiler *tiler, const wr_workspace *workspace, const wr_shape *shape) {
    WR_ASSERT(tiler->count > 0 && tiler->tiling != WR_TILING_SQUARIFY);
    return tile_range(tiler, workspace, 0, tiler->count, *shape);
}
