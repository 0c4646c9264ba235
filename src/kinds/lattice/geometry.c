#include "kinds/lattice/geometry.h"

#include <string.h>

#include "geometry/inset.h"
#include "geometry/measure.h"

/* The greatest distance between an arc and its polyline, in map units. */
constexpr double MAX_ARC_ERROR = 0.002;

/* Returns the point halfway along the arc about `center` with the given `chord`. Reversing the
 * chord gives the same bits. */
static wr_point bisect_arc(wr_point center, wr_segment chord) {
    double radius = (wr_get_distance(chord.from, center) + wr_get_distance(chord.to, center)) / 2;
    wr_point middle = wr_scale_point(wr_add_points(chord.from, chord.to), 0.5);
    return wr_add_scaled(center, wr_normalize_point(wr_subtract_points(middle, center)), radius);
}

void wr_get_arc_controls(wr_point center, wr_segment chord, wr_point controls[2]) {
    wr_point from = wr_subtract_points(chord.from, center);
    wr_point to = wr_subtract_points(chord.to, center);
    wr_point middle = wr_subtract_points(bisect_arc(center, chord), center);
    /* The handles are 4/3 tan(angle / 4) radii long, here by the half-angle formula. */
    double divisor = wr_dot(from, from) + wr_dot(from, middle);
    double handle = divisor > 0 ? 4.0 / 3 * wr_cross(from, middle) / divisor : 0;
    controls[0] = wr_add_scaled(chord.from, wr_rotate_left(from), handle);
    controls[1] = wr_add_scaled(chord.to, wr_rotate_left(to), -handle);
}

uint32_t wr_flatten_side(const wr_lattice *lattice, uint32_t side,
                         wr_point points[WR_MAX_SIDE_POINT_COUNT]) {
    wr_segment chord = wr_get_chord(lattice, side, 1);
    uint32_t count = 1;
    if (wr_is_arc(lattice, chord)) {
        /* The sagitta is length^2 / (8 radius), so each bisection quarters it. */
        double diameter = wr_get_distance(chord.from, lattice->center) +
                          wr_get_distance(chord.to, lattice->center);
        double error = wr_get_squared_distance(chord.from, chord.to) / (4 * diameter);
        while (error > MAX_ARC_ERROR * count * count && 2 * count < WR_MAX_SIDE_POINT_COUNT) {
            count *= 2;
        }
    }
    points[0] = chord.from;
    points[count] = chord.to;
    for (uint32_t step = count / 2; step > 0; step /= 2) {
        for (uint32_t i = step; i < count; i += 2 * step) {
            points[i] =
                bisect_arc(lattice->center, (wr_segment){points[i - step], points[i + step]});
        }
    }
    return count + 1;
}

bool wr_make_cell_shape(const wr_lattice *lattice, uint32_t cell, wr_arena *arena,
                        wr_shape *shape) {
    uint32_t first = lattice->first_sides[cell], end = wr_get_end_side(lattice, cell);
    size_t point_count = 0;
    size_t ring_count = 0;
    for (uint32_t side = first; side < end; side++) {
        wr_point polyline[WR_MAX_SIDE_POINT_COUNT];
        point_count += wr_flatten_side(lattice, side, polyline) - 1;
        ring_count += lattice->sides[side].ends_ring;
    }
    wr_point *points = WR_NEW(arena, wr_point, point_count);
    wr_ring *rings = WR_NEW(arena, wr_ring, ring_count);
    wr_polygon *polygon = WR_NEW(arena, wr_polygon, 1);
    if (!points || !rings || !polygon) {
        return false;
    }
    *polygon = (wr_polygon){rings, (uint32_t)ring_count};
    for (uint32_t side = first, ring = 0, count = 0; side < end; side++) {
        wr_point polyline[WR_MAX_SIDE_POINT_COUNT];
        uint32_t added_count = wr_flatten_side(lattice, side, polyline) - 1;
        memcpy(points + count, polyline, added_count * sizeof *points);
        count += added_count;
        if (lattice->sides[side].ends_ring) {
            rings[ring] = (wr_ring){points, count, .is_hole = ring > 0};
            ring++;
            points += count;
            count = 0;
        }
    }
    *shape = (wr_shape){wr_get_point_bounds(rings->points, point_count), polygon};
    return true;
}

bool wr_find_cell_core(const wr_workspace *workspace, const wr_lattice *lattice,
                       const wr_shape *shape, wr_shape *core) {
    return wr_inset_shape(workspace, shape, WR_CORE_MARGIN * lattice->cell_size, core) &&
           wr_find_largest_component(workspace->arena, core, core);
}

wr_point wr_get_regular_cell_center(const wr_lattice *lattice, uint32_t cell) {
    uint32_t first = lattice->first_sides[cell], end = wr_get_end_side(lattice, cell);
    wr_point sum = {0, 0};
    for (uint32_t side = first; side < end; side++) {
        sum = wr_add_points(sum, wr_get_side_start(lattice, side));
    }
    wr_point mean = {sum.x / (end - first), sum.y / (end - first)};
    if (lattice->type != WR_LATTICE_POLAR || wr_is_arc(lattice, wr_get_chord(lattice, first, 1))) {
        return mean;
    }
    /* Outside the central cell, the first side is radial. */
    double radius =
        wr_get_distance(wr_get_segment_midpoint(wr_get_chord(lattice, first, 1)), lattice->center);
    return wr_add_scaled(lattice->center,
                         wr_normalize_point(wr_subtract_points(mean, lattice->center)), radius);
}

bool wr_find_leaf_center(const wr_lattice *lattice, const wr_shape *shape, wr_arena *scratch,
                         wr_point *center) {
    wr_shape core = {};
    if (!wr_shape_is_convex(shape) &&
        !wr_find_cell_core(&(wr_workspace){scratch, scratch}, lattice, shape, &core)) {
        return false;
    }
    *center = wr_find_inner_point(wr_shape_is_empty(&core) ? shape : &core);
    return true;
}

wr_point *wr_find_cell_centers(const wr_lattice *lattice, wr_arena *arena) {
    wr_point *centers = WR_NEW(arena, wr_point, lattice->cell_count);
    for (uint32_t cell = 0; centers && cell < lattice->cell_count; cell++) {
        if (lattice->type != WR_LATTICE_LEAVES) {
            centers[cell] = wr_get_regular_cell_center(lattice, cell);
            continue;
        }
        wr_arena_mark mark = wr_arena_get_mark(arena);
        wr_shape shape;
        if (!wr_make_cell_shape(lattice, cell, arena, &shape) ||
            !wr_find_leaf_center(lattice, &shape, arena, &centers[cell])) {
            return NULL;
        }
        wr_arena_rewind(arena, mark);
    }
    return centers;
}

wr_opening wr_get_opening(const wr_lattice *lattice, uint32_t first_side, uint32_t side_count) {
    wr_segment chord = wr_get_chord(lattice, first_side, side_count);
    double remaining_length = 0;
    for (uint32_t side = first_side; side < first_side + side_count; side++) {
        remaining_length += wr_get_segment_length(wr_get_chord(lattice, side, 1)) / 2;
    }
    wr_opening opening = {.inward = wr_rotate_left(wr_get_segment_direction(chord)),
                          .width = wr_get_segment_length(chord)};
    for (uint32_t side = first_side; side < first_side + side_count && remaining_length >= 0;
         side++) {
        wr_segment segment = wr_get_chord(lattice, side, 1);
        double length = wr_get_segment_length(segment);
        double fraction = wr_clamp(remaining_length / length, 0, 1);
        opening.position = side_count == 1 && wr_is_arc(lattice, segment)
                               ? bisect_arc(lattice->center, segment)
                               : wr_lerp_points(segment.from, segment.to, fraction);
        remaining_length -= length;
    }
    return opening;
}

wr_opening wr_get_link_opening(const wr_lattice *lattice, uint32_t cell, uint32_t neighbor) {
    uint32_t side = wr_find_link(lattice, cell, neighbor);
    WR_ASSERT(side != WR_NO_SIDE);
    return wr_get_opening(lattice, side, wr_count_border_sides(lattice, side));
}
