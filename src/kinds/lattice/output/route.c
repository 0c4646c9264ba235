#include "kinds/lattice/output/route.h"

#include "geometry/measure.h"
#include "geometry/triangulate.h"
#include "kinds/lattice/geometry.h"

/* The distances that the middle of the line keeps from walls, in cell sizes: the preferred one, and
 * the least at which a smooth curve is still better than straight lines. */
constexpr double PREFERRED_CLEARANCE = 0.22;
constexpr double MIN_CLEARANCE = 0.95 * WR_CORE_MARGIN;

/* A curve is tested for clearance at this many points. */
constexpr int SAMPLE_COUNT = 12;

/* The control points of a curve through a hexagon are this far from its openings towards its
 * center. */
constexpr double HANDLE_FRACTION = 0.7;

constexpr uint32_t NO_TRIANGLE = UINT32_MAX;

/* The passage of the line through one cell. */
typedef struct crossing {
    const wr_lattice *lattice;
    uint32_t cell;
    wr_shape shape; /* Only in a lattice of leaves. */
    wr_point center;
    wr_opening from, to; /* At a closed end, the center, with no direction. */
    wr_arena *arena, *scratch;
    wr_route *route;
} crossing;

/* Extends the route by a curve. Returns false if allocation fails. */
[[nodiscard]] static bool add_curve(const crossing *step, wr_point first_control,
                                    wr_point second_control, wr_point to) {
    return WR_PUSH(step->arena, step->route, first_control) &&
           WR_PUSH(step->arena, step->route, second_control) &&
           WR_PUSH(step->arena, step->route, to);
}

/* Extends the route by a straight line. Returns false if allocation fails. */
[[nodiscard]] static bool add_line(const crossing *step, wr_point to) {
    wr_point from = step->route->items[step->route->count - 1];
    return add_curve(step, wr_lerp_points(from, to, 1.0 / 3), wr_lerp_points(from, to, 2.0 / 3),
                     to);
}

/* Crosses a cell of a polar lattice: to the middle of its ring, along the ring, and out. */
[[nodiscard]] static bool cross_polar_cell(const crossing *step) {
    wr_point origin = step->lattice->center;
    double radius = wr_get_distance(step->center, origin);
    wr_point ends[] = {step->from.position, step->to.position};
    for (size_t i = 0; i < WR_COUNT_OF(ends); i++) {
        ends[i] =
            wr_add_scaled(origin, wr_normalize_point(wr_subtract_points(ends[i], origin)), radius);
    }
    if (radius < 1) {
        return add_curve(step, origin, origin, step->to.position);
    }
    wr_point controls[2];
    wr_get_arc_controls(origin, (wr_segment){ends[0], ends[1]}, controls);
    return add_line(step, ends[0]) && add_curve(step, controls[0], controls[1], ends[1]) &&
           add_line(step, step->to.position);
}

/* Returns the point at `t` on the cubic Bezier curve with the four `points`. */
static wr_point evaluate_curve(const wr_point points[4], double t) {
    wr_point middle = wr_lerp_points(points[1], points[2], t);
    return wr_lerp_points(wr_lerp_points(wr_lerp_points(points[0], points[1], t), middle, t),
                          wr_lerp_points(middle, wr_lerp_points(points[2], points[3], t), t), t);
}

/* Returns the least distance between a point of `a` and a point of `b`. */
static double measure_segment_distance(wr_segment a, wr_segment b) {
    const double distances[] = {
        wr_get_segment_distance(a, b.from), wr_get_segment_distance(a, b.to),
        wr_get_segment_distance(b, a.from), wr_get_segment_distance(b, a.to)};
    return wr_do_segments_cross(a, b)
               ? 0
               : WR_MIN(WR_MIN(distances[0], distances[1]), WR_MIN(distances[2], distances[3]));
}

/* Returns the least distance between a wall of the cell and the curve with the four `points`, or 0
 * if the curve leaves the cell. */
static double measure_clearance(const crossing *step, const wr_point points[4]) {
    const wr_lattice *lattice = step->lattice;
    double clearance = INFINITY;
    wr_point previous = points[0];
    for (int i = 1; i <= SAMPLE_COUNT; i++) {
        wr_point point = evaluate_curve(points, (double)i / SAMPLE_COUNT);
        if (i < SAMPLE_COUNT && !wr_shape_contains(&step->shape, point)) {
            return 0;
        }
        for (uint32_t side = lattice->first_sides[step->cell];
             side < wr_get_end_side(lattice, step->cell); side++) {
            wr_segment wall = wr_get_chord(lattice, side, 1);
            if (!lattice->sides[side].is_open) {
                double distance = measure_segment_distance(wall, (wr_segment){previous, point});
                clearance = WR_MIN(clearance, distance);
            }
        }
        previous = point;
    }
    return clearance;
}

/* Returns the least distance between a wall of the cell and `segment`, as measure_clearance does.
 */
static double measure_line_clearance(const crossing *step, wr_segment segment) {
    return measure_clearance(step,
                             (wr_point[]){segment.from, segment.from, segment.to, segment.to});
}

/* A triangulation of a cell. */
typedef struct cell_triangles {
    wr_triangles triangles;
    WR_ARRAY(wr_point) points;
} cell_triangles;

/* Returns edge `index`, from 0 to 2, of `triangle`. */
static wr_segment get_triangle_edge(const cell_triangles *mesh, uint32_t triangle, uint32_t index) {
    const uint32_t *corners = mesh->triangles.corners + (size_t)3 * triangle;
    return (wr_segment){mesh->points.items[corners[index]],
                        mesh->points.items[corners[(index + 1) % 3]]};
}

/* Returns the triangle that contains `point`, or else the one that it is least far outside. */
static uint32_t locate_point(const cell_triangles *mesh, wr_point point) {
    uint32_t best = 0;
    double best_depth = -INFINITY;
    for (uint32_t triangle = 0; triangle < mesh->triangles.count; triangle++) {
        double depth = INFINITY;
        for (uint32_t i = 0; i < 3; i++) {
            wr_segment edge = get_triangle_edge(mesh, triangle, i);
            double distance =
                wr_cross(wr_get_segment_direction(edge), wr_subtract_points(point, edge.from));
            depth = WR_MIN(depth, distance);
        }
        best = depth > best_depth ? triangle : best;
        best_depth = WR_MAX(best_depth, depth);
    }
    return best;
}

/* Stores in `*midpoint` the middle of the edge that triangles `a` and `b` share. Returns false if
 * they share none. */
static bool find_shared_edge(const cell_triangles *mesh, uint32_t a, uint32_t b,
                             wr_point *midpoint) {
    for (uint32_t i = 0; i < 9; i++) {
        wr_segment first = get_triangle_edge(mesh, a, i / 3);
        wr_segment second = get_triangle_edge(mesh, b, i % 3);
        if (wr_are_points_equal(first.from, second.to) &&
            wr_are_points_equal(first.to, second.from)) {
            *midpoint = wr_get_segment_midpoint(first);
            return true;
        }
    }
    return false;
}

/* Appends to `waypoints` the midpoints of the diagonals between the ends of `span`, in a
 * triangulation of `polygon`. Lines between consecutive ones stay inside it. */
[[nodiscard]] static bool find_waypoints(const crossing *step, const wr_polygon *polygon,
                                         wr_segment span, wr_route *waypoints) {
    cell_triangles mesh = {};
    for (wr_edge_iterator edges = {polygon}; wr_next_edge(&edges);) {
        if (!WR_PUSH(step->scratch, &mesh.points, edges.segment.from)) {
            return false;
        }
    }
    if (!wr_triangulate_polygon(&(wr_workspace){step->scratch, step->scratch}, polygon,
                                &mesh.triangles)) {
        return false;
    }
    uint32_t count = (uint32_t)mesh.triangles.count;
    uint32_t *successors = WR_NEW(step->scratch, uint32_t, count);
    uint32_t *queue = WR_NEW(step->scratch, uint32_t, count);
    wr_point *midpoints = WR_NEW(step->scratch, wr_point, count);
    if (!successors || !queue || !midpoints || count == 0) {
        return successors && queue && midpoints;
    }
    memset(successors, 0xff, count * sizeof *successors);
    uint32_t last = queue[0] = locate_point(&mesh, span.to);
    successors[last] = last;
    for (uint32_t next = 0, queue_count = 1; next < queue_count; next++) {
        for (uint32_t triangle = 0; triangle < count; triangle++) {
            if (successors[triangle] == NO_TRIANGLE &&
                find_shared_edge(&mesh, triangle, queue[next], &midpoints[triangle])) {
                successors[triangle] = queue[next];
                queue[queue_count++] = triangle;
            }
        }
    }
    for (uint32_t triangle = locate_point(&mesh, span.from);
         triangle != last && successors[triangle] != NO_TRIANGLE; triangle = successors[triangle]) {
        if (!WR_PUSH(step->scratch, waypoints, midpoints[triangle])) {
            return false;
        }
    }
    return true;
}

/* Crosses a cell by straight lines within its core, skipping the waypoints that are not
 * needed. */
[[nodiscard]] static bool cross_core(const crossing *step) {
    wr_shape core;
    if (!wr_find_cell_core(&(wr_workspace){step->scratch, step->scratch}, step->lattice,
                           &step->shape, &core)) {
        return false;
    }
    core = wr_shape_is_empty(&core) ? step->shape : core;
    wr_segment span = {wr_find_nearest_outline_point(&core, step->from.position).point,
                       wr_find_nearest_outline_point(&core, step->to.position).point};
    wr_box_outline storage;
    wr_route waypoints = {};
    if (!WR_PUSH(step->scratch, &waypoints, span.from) ||
        !find_waypoints(step, wr_get_outline(&core, &storage), span, &waypoints) ||
        !WR_PUSH(step->scratch, &waypoints, span.to) ||
        !WR_PUSH(step->scratch, &waypoints, step->to.position)) {
        return false;
    }
    wr_point current = step->from.position;
    for (size_t i = 0; i < waypoints.count; i++) {
        for (size_t later = i + 1; later < waypoints.count; later++) {
            wr_segment shortcut = {current, waypoints.items[later]};
            i = measure_line_clearance(step, shortcut) >= MIN_CLEARANCE * step->lattice->cell_size
                    ? later
                    : i;
        }
        current = waypoints.items[i];
        if (!add_line(step, current)) {
            return false;
        }
    }
    return true;
}

/* Returns the point in front of `opening` at `fraction` of the depth of the cell's center. */
static wr_point get_handle(const crossing *step, wr_opening opening, double fraction) {
    double depth = wr_dot(wr_subtract_points(step->center, opening.position), opening.inward);
    return wr_add_scaled(opening.position, opening.inward, fraction * depth);
}

/* Crosses a leaf by the first of several curves that is clear of its walls. Those that are
 * perpendicular to the openings come first, since they join their neighbors smoothly. */
[[nodiscard]] static bool cross_leaf(const crossing *step) {
    wr_point from = step->from.position, to = step->to.position;
    const wr_point curves[][4] = {
        {from, get_handle(step, step->from, 0.8), get_handle(step, step->to, 0.8), to},
        {from, get_handle(step, step->from, 1.2), get_handle(step, step->to, 1.2), to},
        {from, step->center, step->center, to}};
    const wr_point *best = NULL;
    double best_clearance = 0;
    for (size_t i = 0; i < WR_COUNT_OF(curves) && best_clearance < PREFERRED_CLEARANCE; i++) {
        double clearance = measure_clearance(step, curves[i]) / step->lattice->cell_size;
        best = clearance > best_clearance ? curves[i] : best;
        best_clearance = WR_MAX(best_clearance, clearance);
    }
    return best && best_clearance >= MIN_CLEARANCE ? add_curve(step, best[1], best[2], to)
                                                   : cross_core(step);
}

/* Extends the route across `step->cell`. Returns false if allocation fails. */
[[nodiscard]] static bool cross_cell(const crossing *step) {
    switch (step->lattice->type) {
    case WR_LATTICE_SQUARE:
        return add_line(step, step->center) && add_line(step, step->to.position);
    case WR_LATTICE_TRIANGLE:
        return add_line(step, step->to.position);
    case WR_LATTICE_POLAR:
        return cross_polar_cell(step);
    case WR_LATTICE_LEAVES:
        return cross_leaf(step);
    default:
        return add_curve(step, get_handle(step, step->from, HANDLE_FRACTION),
                         get_handle(step, step->to, HANDLE_FRACTION), step->to.position);
    }
}

/* Makes `cell` the cell of `step`. Returns false if allocation fails. */
[[nodiscard]] static bool enter_cell(crossing *step, uint32_t cell) {
    step->cell = cell;
    if (step->lattice->type != WR_LATTICE_LEAVES) {
        step->center = wr_get_regular_cell_center(step->lattice, cell);
        return true;
    }
    wr_arena_rewind(step->scratch, (wr_arena_mark){});
    return wr_make_cell_shape(step->lattice, cell, step->scratch, &step->shape) &&
           wr_find_leaf_center(step->lattice, &step->shape, step->scratch, &step->center);
}

/* Returns the opening of `end`, which is in the cell of `step`, or the center if it is closed. */
static wr_opening get_end_opening(const crossing *step, wr_maze_end end) {
    return wr_is_end_open(step->lattice, end)
               ? wr_get_opening(step->lattice, end.first_side, end.side_count)
               : (wr_opening){.position = step->center};
}

bool wr_trace_route(const wr_lattice *lattice, wr_maze_part part, wr_cell_path path,
                    wr_arena *arena, wr_route *route) {
    wr_arena scratch = wr_make_arena(&arena->allocator);
    crossing step = {.lattice = lattice, .arena = arena, .scratch = &scratch, .route = route};
    bool ok = enter_cell(&step, path.cells[0]);
    step.from = get_end_opening(&step, part.entrance);
    ok = ok && WR_PUSH(arena, route, step.from.position);
    for (uint32_t i = 1; ok && i < path.count; i++) {
        step.to = wr_get_link_opening(lattice, step.cell, path.cells[i]);
        ok = cross_cell(&step) && enter_cell(&step, path.cells[i]);
        step.from = (wr_opening){step.to.position, wr_scale_point(step.to.inward, -1)};
    }
    step.to = get_end_opening(&step, part.exit);
    ok = ok && cross_cell(&step);
    wr_arena_free(&scratch);
    return ok;
}
