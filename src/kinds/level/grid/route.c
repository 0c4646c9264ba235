#include "kinds/level/grid/route.h"

/* A seed supplies three coordinates of this many bits, and its top four bits choose the shape. */
constexpr int COORDINATE_BITS = 20;

/* The integers from `low` up to, but excluding, `high`. */
typedef struct interval {
    int32_t low, high;
} interval;

/* The extents of two rectangles along and across the axis that separates them. Index 0 is the
 * rectangle with the lower coordinate along `axis`. */
typedef struct axis_projection {
    wr_axis axis;
    interval along[2], across[2];
} axis_projection;

static axis_projection project_rects(wr_rect a, wr_rect b, wr_axis axis) {
    interval xs[2] = {{a.left, a.right}, {b.left, b.right}};
    interval ys[2] = {{a.top, a.bottom}, {b.top, b.bottom}};
    const interval *along = axis == WR_X ? xs : ys;
    const interval *across = axis == WR_X ? ys : xs;
    int first = along[1].low < along[0].low;
    return (axis_projection){axis, {along[first], along[!first]}, {across[first], across[!first]}};
}

/* Converts coordinates `along` and `across` the axis of `projection` to a cell. */
static wr_cell unproject_cell(const axis_projection *projection, int32_t along, int32_t across) {
    return projection->axis == WR_X ? (wr_cell){along, across} : (wr_cell){across, along};
}

/* Returns a coordinate in `range`, chosen by the low COORDINATE_BITS of `random_bits`. It excludes
 * both ends if possible, since a door in the corner of a room looks accidental. */
static int32_t choose_coordinate(interval range, uint64_t random_bits) {
    int32_t margin = range.high - range.low > 2;
    uint64_t count = (uint64_t)(range.high - range.low - 2 * margin);
    return range.low + margin +
           (int32_t)((random_bits & wr_get_low_bit_mask(COORDINATE_BITS)) * count >>
                     COORDINATE_BITS);
}

/* Sets each end point of `route` to the floor that a probe from its bend point meets. Returns false
 * if either probe fails. */
[[nodiscard]] static bool extend_ends_to_floor(const wr_level *level, const wr_bitmap *solid,
                                               const wr_direction directions[2], int32_t max_length,
                                               wr_route *route) {
    for (int end = 0; end < 2; end++) {
        int32_t steps =
            wr_probe_for_floor(level, solid, route->points[1 + end], directions[end], max_length);
        if (steps == 0) {
            return false;
        }
        route->points[end ? 3 : 0] = wr_step_cell(route->points[1 + end], directions[end], steps);
    }
    return true;
}

bool wr_extend_bend(const wr_level *level, const wr_bitmap *solid, const wr_direction directions[2],
                    int32_t max_length, wr_route *route) {
    wr_rect bend = wr_make_rect_from_cells(route->points[1], route->points[2]);
    return !wr_is_any_cell_set(&level->floor, wr_inflate_rect(bend, 1)) &&
           !wr_is_any_cell_set(solid, bend) &&
           extend_ends_to_floor(level, solid, directions, max_length, route);
}

bool wr_try_route(const wr_level *level, const wr_bitmap *solid, wr_rect from, wr_rect to,
                  int32_t max_length, wr_seed seed, wr_route *route) {
    int32_t gap_x = WR_MAX(to.left - from.right, from.left - to.right);
    int32_t gap_y = WR_MAX(to.top - from.bottom, from.top - to.bottom);
    if (gap_x < 1 && gap_y < 1) {
        return false;
    }
    axis_projection projection = project_rects(from, to, gap_x >= gap_y ? WR_X : WR_Y);
    interval gap = {projection.along[0].high, projection.along[1].low};
    interval facing = {WR_MAX(projection.across[0].low, projection.across[1].low),
                       WR_MIN(projection.across[0].high, projection.across[1].high)};
    wr_direction directions[2] = {(wr_direction)projection.axis,
                                  wr_rotate_clockwise((wr_direction)projection.axis, 2)};
    wr_cell *points = route->points;
    unsigned choice = (unsigned)(seed >> 3 * COORDINATE_BITS);
    int32_t first = choose_coordinate(projection.across[0], seed);
    int32_t second = choose_coordinate(projection.across[1], seed >> COORDINATE_BITS);
    bool can_offset = gap.high - gap.low >= 3 && (first > second + 1 || second > first + 1);

    /* Straight, with a probability that grows with the width over which the rectangles face. */
    if (facing.low < facing.high &&
        (!can_offset || choice < 3 * (unsigned)WR_MIN(facing.high - facing.low, 4))) {
        points[1] = points[2] =
            unproject_cell(&projection, gap.low, choose_coordinate(facing, seed));
        return extend_ends_to_floor(level, solid, directions, max_length, route);
    }
    if (can_offset && (facing.low < facing.high || choice & 3)) {
        /* Z-shaped: the middle segment runs across the axis, inside the gap. */
        int32_t middle = choose_coordinate(gap, seed >> 2 * COORDINATE_BITS);
        points[1] = unproject_cell(&projection, middle, first);
        points[2] = unproject_cell(&projection, middle, second);
    } else {
        /* L-shaped: one segment runs along the axis, and the other meets its rectangle's side. */
        unsigned turning = choice >> 2 & 1;
        points[1] = points[2] = unproject_cell(
            &projection, choose_coordinate(projection.along[turning], seed >> 2 * COORDINATE_BITS),
            turning ? first : second);
        bool turns_back = (turning ? second : first) < (turning ? first : second);
        directions[turning] =
            wr_rotate_clockwise((wr_direction)!projection.axis, turns_back ? 0 : 2);
    }
    return wr_extend_bend(level, solid, directions, max_length, route);
}

void wr_dig_route(wr_level *level, const wr_route *route) {
    const wr_cell *points = route->points;
    wr_set_rect_cells(&level->floor, wr_make_rect_from_cells(points[1], points[2]));
    if (!wr_are_cells_equal(points[0], points[1])) {
        wr_set_rect_cells(&level->floor, wr_make_rect_from_cells(points[0], points[1]));
        wr_set_rect_cells(&level->floor, wr_make_rect_from_cells(points[2], points[3]));
    }
}
