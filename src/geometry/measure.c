#include "geometry/measure.h"

#include "geometry/runs.h"

double wr_get_ring_area(const wr_point *points, size_t count) {
    double twice_area = 0;
    for (size_t i = 2; i < count; i++) {
        twice_area += wr_cross(wr_subtract_points(points[i - 1], points[0]),
                               wr_subtract_points(points[i], points[0]));
    }
    return twice_area / 2;
}

double wr_get_shape_area(const wr_shape *shape) {
    double area = 0;
    if (shape->polygon) {
        for (uint32_t i = 0; i < shape->polygon->ring_count; i++) {
            area +=
                wr_get_ring_area(shape->polygon->rings[i].points, shape->polygon->rings[i].count);
        }
    } else if (shape->cells) {
        for (size_t i = 0; i < shape->cells->stride * (size_t)shape->cells->height; i++) {
            area += wr_count_bits(shape->cells->words[i]);
        }
    } else {
        area = wr_get_box_area(shape->box);
    }
    return area;
}

static wr_point compute_cell_centroid(const wr_shape *shape) {
    wr_point sum = {0, 0};
    for (wr_run_iterator run = {shape->cells}; wr_next_run(&run);) {
        wr_point center = {(run.left + run.right) / 2.0, run.y + 0.5};
        sum = wr_add_scaled(sum, center, run.right - run.left);
    }
    return wr_add_scaled((wr_point){shape->box.left, shape->box.top}, sum,
                         1 / wr_get_shape_area(shape));
}

wr_point wr_get_polygon_centroid(const wr_polygon *polygon, wr_point origin) {
    wr_point moment = {0, 0};
    double twice_area = 0;
    for (wr_edge_iterator iterator = {polygon}; wr_next_edge(&iterator);) {
        wr_point from = wr_subtract_points(iterator.segment.from, origin);
        wr_point to = wr_subtract_points(iterator.segment.to, origin);
        moment = wr_add_scaled(moment, wr_add_points(from, to), wr_cross(from, to));
        twice_area += wr_cross(from, to);
    }
    return twice_area > 0 ? wr_add_scaled(origin, moment, 1 / (3 * twice_area)) : origin;
}

wr_point wr_get_shape_centroid(const wr_shape *shape) {
    if (shape->cells) {
        return compute_cell_centroid(shape);
    }
    wr_point center = wr_get_box_center(shape->box);
    return shape->polygon ? wr_get_polygon_centroid(shape->polygon, center) : center;
}

bool wr_shape_contains(const wr_shape *shape, wr_point point) {
    wr_box box = shape->box;
    if (!(point.x >= box.left && point.x < box.right && point.y >= box.top &&
          point.y < box.bottom)) {
        return false;
    }
    if (!shape->polygon) {
        return !shape->cells ||
               wr_shape_has_cell(shape, (int32_t)floor(point.x), (int32_t)floor(point.y));
    }
    bool inside = false;
    for (wr_edge_iterator iterator = {shape->polygon}; wr_next_edge(&iterator);) {
        inside ^= wr_passes_west_of(iterator.segment, point);
    }
    return inside;
}

/* Returns whether the four cells at `radius` from (`x`, `y`) along the axes are all set. */
static bool has_cells_at_radius(const wr_bitmap *cells, int32_t x, int32_t y, int32_t radius) {
    return x >= radius && y >= radius && x + radius < cells->width && y + radius < cells->height &&
           wr_bitmap_get_bit(cells, x - radius, y) && wr_bitmap_get_bit(cells, x + radius, y) &&
           wr_bitmap_get_bit(cells, x, y - radius) && wr_bitmap_get_bit(cells, x, y + radius);
}

/* Returns the distance from `point` to the outline of `shape`, or -1 if it is outside. For a cell
 * set it measures along the axes only, and may return -1 for a result not above
 * `best_clearance`. */
static double compute_clearance(const wr_shape *shape, wr_point point, double best_clearance) {
    if (!shape->cells) {
        return wr_shape_contains(shape, point)
                   ? wr_find_nearest_outline_point(shape, point).distance
                   : -1;
    }
    wr_point local = {point.x - shape->box.left, point.y - shape->box.top};
    int32_t x = (int32_t)local.x;
    int32_t y = (int32_t)local.y;
    if (local.x < 0 || local.y < 0 ||
        !has_cells_at_radius(shape->cells, x, y, (int32_t)(best_clearance + 0.5))) {
        return -1;
    }
    int32_t radius = 0;
    while (has_cells_at_radius(shape->cells, x, y, radius)) {
        radius++;
    }
    return radius > 0 ? radius - 0.5 : -1;
}

/* Returns the midpoint of the first span of `shape` on the scanline `y`. Unlike a grid sample, it
 * cannot miss a thin shape. */
static wr_point find_first_span_midpoint(const wr_shape *shape, double y) {
    if (shape->cells) {
        wr_run_iterator run = {shape->cells, .y = (int32_t)(y - shape->box.top)};
        wr_next_run(&run);
        return (wr_point){shape->box.left + (run.left + run.right) / 2.0,
                          shape->box.top + run.y + 0.5};
    }
    double first = shape->box.right;
    double second = shape->box.right;
    for (wr_edge_iterator iterator = {shape->polygon}; wr_next_edge(&iterator);) {
        if (wr_spans_scanline(iterator.segment, y)) {
            double x = wr_get_scanline_x(iterator.segment, y);
            second = WR_MIN(second, WR_MAX(first, x));
            first = WR_MIN(first, x);
        }
    }
    return (wr_point){(first + second) / 2, y};
}

typedef struct candidate {
    wr_point point;
    double clearance;
} candidate;

/* Replaces `*best` with `point` if that has more clearance in `shape`. */
static void consider_candidate(const wr_shape *shape, wr_point point, candidate *best) {
    double clearance = compute_clearance(shape, point, best->clearance);
    if (clearance > best->clearance) {
        *best = (candidate){point, clearance};
    }
}

wr_point wr_find_inner_point(const wr_shape *shape) {
    constexpr int GRID_SIZE = 7;
    constexpr int REFINEMENT_COUNT = 3;
    constexpr double MIN_CENTROID_CLEARANCE_RATIO = 0.75;
    wr_point centroid = wr_get_shape_centroid(shape);
    if (wr_shape_is_box(shape) || (shape->polygon && wr_shape_is_convex(shape))) {
        return centroid;
    }
    wr_point step = {wr_get_box_width(shape->box) / GRID_SIZE,
                     wr_get_box_depth(shape->box) / GRID_SIZE};
    candidate best = {centroid, -1};
    for (int row = 0; row < GRID_SIZE; row++) {
        double y = shape->box.top + (row + 0.5) * step.y;
        consider_candidate(shape, find_first_span_midpoint(shape, y), &best);
        for (int column = 0; column < GRID_SIZE; column++) {
            consider_candidate(shape, (wr_point){shape->box.left + (column + 0.5) * step.x, y},
                               &best);
        }
    }
    if (best.clearance <= 0 && shape->polygon) {
        /* Every scanline passed between components, so use one through the first component. */
        wr_box first_bounds =
            wr_get_point_bounds(shape->polygon->rings->points, shape->polygon->rings->count);
        consider_candidate(
            shape, find_first_span_midpoint(shape, wr_get_box_center(first_bounds).y), &best);
    }
    for (int refinement = 0; refinement < REFINEMENT_COUNT; refinement++) {
        step = wr_scale_point(step, 0.5);
        wr_point center = best.point;
        for (int dy = -1; dy <= 1; dy++) {
            for (int dx = -1; dx <= 1; dx++) {
                consider_candidate(
                    shape, (wr_point){center.x + dx * step.x, center.y + dy * step.y}, &best);
            }
        }
    }
    return compute_clearance(shape, centroid, -1) >= MIN_CENTROID_CLEARANCE_RATIO * best.clearance
               ? centroid
               : best.point;
}

bool wr_shape_is_convex(const wr_shape *shape) {
    if (!shape->polygon || shape->polygon->ring_count != 1) {
        return !shape->polygon;
    }
    const wr_ring *ring = shape->polygon->rings;
    wr_point before = ring->points[ring->count - 2];
    wr_point corner = ring->points[ring->count - 1];
    for (uint32_t i = 0; i < ring->count; i++) {
        wr_point after = ring->points[i];
        if (wr_cross(wr_subtract_points(corner, before), wr_subtract_points(after, corner)) < 0 &&
            !wr_are_collinear(before, corner, after, wr_get_tolerance(shape->box))) {
            return false;
        }
        before = corner;
        corner = after;
    }
    return true;
}

double wr_get_shape_perimeter(const wr_shape *shape) {
    wr_box_outline storage;
    double length = 0;
    for (wr_edge_iterator iterator = {wr_get_outline(shape, &storage)}; wr_next_edge(&iterator);) {
        length += wr_get_segment_length(iterator.segment);
    }
    return length;
}

wr_hit wr_find_nearest_outline_point(const wr_shape *shape, wr_point point) {
    wr_box_outline storage;
    wr_hit hit = {point, INFINITY, 0, 0};
    for (wr_edge_iterator iterator = {wr_get_outline(shape, &storage)}; wr_next_edge(&iterator);) {
        wr_point nearest = wr_get_nearest_segment_point(iterator.segment, point);
        double squared_distance = wr_get_squared_distance(nearest, point);
        if (squared_distance < hit.distance) {
            hit = (wr_hit){nearest, squared_distance, iterator.ring, iterator.edge};
        }
    }
    hit.distance = sqrt(hit.distance);
    return hit;
}

wr_hit wr_cast_ray(const wr_shape *shape, wr_point from, wr_point direction) {
    wr_box_outline storage;
    wr_hit hit = {from, INFINITY, 0, 0};
    for (wr_edge_iterator iterator = {wr_get_outline(shape, &storage)}; wr_next_edge(&iterator);) {
        double from_side = wr_cross(direction, wr_subtract_points(iterator.segment.from, from));
        double to_side = wr_cross(direction, wr_subtract_points(iterator.segment.to, from));
        /* The inside is on an edge's left, so a ray leaves by one that passes from its right. */
        if (from_side <= 0 && to_side >= 0 && from_side < to_side) {
            wr_point point = wr_lerp_points(iterator.segment.from, iterator.segment.to,
                                            from_side / (from_side - to_side));
            double distance = wr_dot(wr_subtract_points(point, from), direction);
            if (distance >= 0 && distance < hit.distance) {
                hit = (wr_hit){point, distance, iterator.ring, iterator.edge};
            }
        }
    }
    return hit;
}

wr_oriented_box wr_get_bounds_along_axis(const wr_shape *shape, wr_point axis) {
    wr_box_outline storage;
    const wr_polygon *polygon = wr_get_outline(shape, &storage);
    wr_point inverse_rotation = {axis.x, -axis.y};
    wr_box box = WR_EMPTY_BOX;
    for (uint32_t r = 0; r < polygon->ring_count; r++) {
        for (uint32_t i = 0; i < polygon->rings[r].count; i++) {
            box =
                wr_extend_box(box, wr_rotate_point(polygon->rings[r].points[i], inverse_rotation));
        }
    }
    return (wr_oriented_box){axis, box};
}

size_t wr_find_longest_edges(const wr_polygon *polygon, wr_long_edge *edges, size_t max_count) {
    WR_ASSERT(max_count > 0);
    size_t count = 0;
    for (wr_edge_iterator iterator = {polygon}; wr_next_edge(&iterator);) {
        double squared_length = wr_get_squared_distance(iterator.segment.from, iterator.segment.to);
        if (count == max_count && squared_length <= edges[max_count - 1].squared_length) {
            continue;
        }
        size_t index = count < max_count ? count++ : max_count - 1;
        for (; index > 0 && edges[index - 1].squared_length < squared_length; index--) {
            edges[index] = edges[index - 1];
        }
        edges[index] = (wr_long_edge){squared_length, iterator.ring, iterator.edge};
    }
    return count;
}

/* Returns the rotation of `axis` by a multiple of 90 degrees that is nearest to +x. */
static wr_point rotate_towards_x(wr_point axis) {
    const wr_point rotations[] = {axis, wr_scale_point(axis, -1), wr_rotate_left(axis),
                                  wr_scale_point(wr_rotate_left(axis), -1)};
    size_t is_steep = fabs(axis.y) > fabs(axis.x);
    return rotations[2 * is_steep + (rotations[2 * is_steep].x < 0)];
}

constexpr int CANDIDATE_AXIS_COUNT = 4;

/* Stores the vectors of the longest edges of `polygon` in `xs` and `ys`. A triangle repeats one. */
static void get_candidate_axes(const wr_polygon *polygon, double xs[CANDIDATE_AXIS_COUNT],
                               double ys[CANDIDATE_AXIS_COUNT]) {
    wr_long_edge edges[CANDIDATE_AXIS_COUNT] = {{0, 0, 0}, {0, 0, 1}, {0, 0, 2}, {0, 0, 0}};
    if (polygon->ring_count > 1 || polygon->rings->count > CANDIDATE_AXIS_COUNT) {
        wr_find_longest_edges(polygon, edges, CANDIDATE_AXIS_COUNT);
    } else {
        edges[3].edge = polygon->rings->count - 1;
    }
    for (size_t i = 0; i < CANDIDATE_AXIS_COUNT; i++) {
        wr_segment edge = wr_get_ring_edge(&polygon->rings[edges[i].ring], edges[i].edge);
        xs[i] = edge.to.x - edge.from.x;
        ys[i] = edge.to.y - edge.from.y;
    }
}

/* Stores in `areas` the area of the bounds of `polygon` along each vector of `xs` and `ys`. All are
 * computed in one vectorizable pass. */
static void compute_bounds_areas(const wr_polygon *polygon, const double xs[CANDIDATE_AXIS_COUNT],
                                 const double ys[CANDIDATE_AXIS_COUNT],
                                 double areas[CANDIDATE_AXIS_COUNT]) {
    double low[2][CANDIDATE_AXIS_COUNT] = {{0}};
    double high[2][CANDIDATE_AXIS_COUNT] = {{0}};
    const wr_point origin = polygon->rings->points[0];
    for (const wr_ring *ring = polygon->rings; ring < polygon->rings + polygon->ring_count;
         ring++) {
        for (uint32_t index = 0; index < ring->count; index++) {
            wr_point point = wr_subtract_points(ring->points[index], origin);
            for (size_t i = 0; i < CANDIDATE_AXIS_COUNT; i++) {
                double along = point.x * xs[i] + point.y * ys[i];
                double across = point.y * xs[i] - point.x * ys[i];
                low[0][i] = WR_MIN(low[0][i], along);
                high[0][i] = WR_MAX(high[0][i], along);
                low[1][i] = WR_MIN(low[1][i], across);
                high[1][i] = WR_MAX(high[1][i], across);
            }
        }
    }
    for (size_t i = 0; i < CANDIDATE_AXIS_COUNT; i++) {
        areas[i] =
            (high[0][i] - low[0][i]) * (high[1][i] - low[1][i]) / (xs[i] * xs[i] + ys[i] * ys[i]);
    }
}

wr_oriented_box wr_find_oriented_box(const wr_shape *shape) {
    wr_oriented_box axis_aligned = {{1, 0}, shape->box};
    if (!shape->polygon) {
        return axis_aligned;
    }
    double xs[CANDIDATE_AXIS_COUNT];
    double ys[CANDIDATE_AXIS_COUNT];
    double areas[CANDIDATE_AXIS_COUNT];
    get_candidate_axes(shape->polygon, xs, ys);
    compute_bounds_areas(shape->polygon, xs, ys, areas);
    /* Biases far above the rounding error break ties, which every triangle has: the axis-aligned
     * box wins, and then the longer edge. */
    constexpr double MAX_LENGTH_BIAS = 0x1p-20;
    constexpr double ROTATION_PENALTY = 2 * MAX_LENGTH_BIAS;
    double half_perimeter = wr_get_box_width(shape->box) + wr_get_box_depth(shape->box);
    double length_bias = MAX_LENGTH_BIAS / (half_perimeter * half_perimeter);
    double min_area = INFINITY;
    size_t best = 0;
    for (size_t i = 0; i < CANDIDATE_AXIS_COUNT; i++) {
        double area =
            areas[i] * (1 + ROTATION_PENALTY - length_bias * (xs[i] * xs[i] + ys[i] * ys[i]));
        best = area < min_area ? i : best;
        min_area = WR_MIN(min_area, area);
    }
    return min_area < wr_get_box_area(shape->box)
               ? wr_get_bounds_along_axis(
                     shape, rotate_towards_x(wr_normalize_point((wr_point){xs[best], ys[best]})))
               : axis_aligned;
}
