#include "kinds/building/rasterize.h"

#include <stdlib.h>

#include "geometry/measure.h"

/* A wing in grid coordinates, before rounding. */
typedef struct scaled_wing {
    wr_point center, size;
    double area;
    bool is_round;
} scaled_wing;

typedef struct scaled_wings {
    scaled_wing items[WR_MAX_WING_COUNT]; /* The largest first. */
    size_t count;
    wr_box bounds;
} scaled_wings;

/* Converts `point` from the town to the grid with the x axis `axis`. */
static wr_point to_grid(wr_point axis, wr_point point) {
    return (wr_point){wr_dot(point, axis) / WR_CELL_METRES, wr_cross(axis, point) / WR_CELL_METRES};
}

static wr_box get_grid_bounds(const wr_ring *ring, wr_point axis) {
    wr_box box = WR_EMPTY_BOX;
    for (uint32_t i = 0; i < ring->count; i++) {
        box = wr_extend_box(box, to_grid(axis, ring->points[i]));
    }
    return box;
}

static wr_point get_ring_edge(const wr_ring *ring, uint32_t index) {
    return wr_subtract_points(ring->points[(index + 1) % ring->count], ring->points[index]);
}

wr_point wr_find_grid_axis(const wr_premises *premises) {
    constexpr uint32_t MAX_EDGE_COUNT = 16;
    constexpr double MIN_IMPROVEMENT = 0.99;
    size_t wing_count = WR_MIN(premises->wing_count, WR_MAX_WING_COUNT);
    wr_point best = {1, 0};
    double best_area = INFINITY;
    for (size_t i = wing_count; i-- > 0;) {
        const wr_ring *ring = &premises->wings[i].outline;
        for (uint32_t edge = 0; edge < WR_MIN(ring->count, MAX_EDGE_COUNT); edge++) {
            wr_point axis = wr_normalize_point(get_ring_edge(ring, edge));
            double area = wr_dot(axis, axis) > 0.5 ? 0 : INFINITY;
            for (size_t j = 0; j < wing_count; j++) {
                area += wr_get_box_area(get_grid_bounds(&premises->wings[j].outline, axis));
            }
            if (area < MIN_IMPROVEMENT * best_area) {
                best_area = area;
                best = axis;
            }
        }
    }
    best = fabs(best.y) > fabs(best.x) ? (wr_point){best.y, -best.x} : best;
    return wr_scale_point(best, best.x < 0 ? -1 : 1);
}

wr_direction wr_get_grid_direction(wr_point axis, wr_point vector) {
    vector = to_grid(axis, vector);
    return fabs(vector.x) > fabs(vector.y) ? (vector.x < 0 ? WR_TO_WEST : WR_TO_EAST)
                                           : (vector.y < 0 ? WR_TO_NORTH : WR_TO_SOUTH);
}

/* Returns the rectangle or disc that has the area and the centroid of `wing`. The sides that are
 * slanted give up the length, and no side is shorter than a room's. */
static scaled_wing scale_wing(const wr_wing *wing, wr_point axis) {
    constexpr uint32_t MIN_ROUND_EDGE_COUNT = 8;
    const wr_ring *ring = &wing->outline;
    wr_box box = get_grid_bounds(ring, axis);
    wr_point size = {WR_MAX(wr_get_box_width(box), 1e-6), WR_MAX(wr_get_box_depth(box), 1e-6)};
    double area =
        fabs(wr_get_ring_area(ring->points, ring->count)) / (WR_CELL_METRES * WR_CELL_METRES);
    scaled_wing scaled = {.center = wr_get_box_center(box), .area = WR_MAX(area, 1e-6)};
    double diameter = 2 * sqrt(area / WR_PI);
    if (ring->count >= MIN_ROUND_EDGE_COUNT &&
        wr_are_points_equal(wing->ridge.from, wing->ridge.to) &&
        diameter >= WR_MIN_TOWER_DIAMETER) {
        scaled.size = (wr_point){diameter, diameter};
        scaled.is_round = true;
        return scaled;
    }
    wr_point slant = {1e-9, 1e-9};
    for (uint32_t i = 0; i < ring->count; i++) {
        wr_point edge = to_grid(axis, get_ring_edge(ring, i));
        *(fabs(edge.y) > fabs(edge.x) ? &slant.x : &slant.y) += fabs(edge.x * edge.y);
    }
    double width =
        size.x * wr_lerp(1, scaled.area / (size.x * size.y), slant.x / (slant.x + slant.y));
    width = WR_MAX(WR_MIN(width, scaled.area / WR_MIN_ROOM_SIDE), WR_MIN_ROOM_SIDE);
    scaled.size = (wr_point){width, WR_MAX(scaled.area / width, WR_MIN_ROOM_SIDE)};
    return scaled;
}

static wr_box get_wing_box(const scaled_wing *wing) {
    wr_point half = wr_scale_point(wing->size, 0.5);
    return (wr_box){wing->center.x - half.x, wing->center.y - half.y, wing->center.x + half.x,
                    wing->center.y + half.y};
}

/* Returns whether `outer` covers `inner` within half a cell, as a roof covers its lantern. */
static bool covers_wing(const scaled_wing *outer, const scaled_wing *inner) {
    wr_box a = wr_inflate_box(get_wing_box(outer), 0.5), b = get_wing_box(inner);
    return a.left <= b.left && a.top <= b.top && a.right >= b.right && a.bottom >= b.bottom;
}

/* Returns the wings of `premises` that add to its footprint, in order of area. */
static scaled_wings scale_wings(const wr_premises *premises, wr_point axis) {
    scaled_wings sorted = {};
    for (size_t i = 0; i < WR_MIN(premises->wing_count, WR_MAX_WING_COUNT); i++) {
        scaled_wing wing = scale_wing(&premises->wings[i], axis);
        size_t index = sorted.count++;
        for (; index > 0 && sorted.items[index - 1].area < wing.area; index--) {
            sorted.items[index] = sorted.items[index - 1];
        }
        sorted.items[index] = wing;
    }
    scaled_wings wings = {.bounds = WR_EMPTY_BOX};
    for (size_t i = 0; i < sorted.count; i++) {
        bool is_covered = false;
        for (size_t j = 0; j < wings.count; j++) {
            is_covered |= covers_wing(&wings.items[j], &sorted.items[i]);
        }
        if (!is_covered) {
            wr_box box = get_wing_box(&sorted.items[i]);
            wings.items[wings.count++] = sorted.items[i];
            wings.bounds = wr_extend_box(wr_extend_box(wings.bounds, (wr_point){box.left, box.top}),
                                         (wr_point){box.right, box.bottom});
        }
    }
    if (wings.count > 1 && wings.items->is_round) { /* Only a turret can adjoin another wing. */
        wings.items->is_round = false;
        wings.items->size = (wr_point){sqrt(wings.items->area), sqrt(wings.items->area)};
    }
    return wings;
}

/* Returns the shift that gives `moved` at least `overlap` cells in common with `fixed`. An overlap
 * of 0 makes them touch. */
static int32_t get_overlap_shift(wr_interval moved, wr_interval fixed, int32_t overlap) {
    return WR_MAX(fixed.low + overlap - moved.high, 0) +
           WR_MIN(fixed.high - overlap - moved.low, 0);
}

/* Moves `wing` as little as possible so that it shares a wall that can take a door with one of the
 * rectangles among the first `count` wings of `footprint`. A turret gets its centre in one. */
static void attach_wing(const wr_footprint *footprint, size_t count, wr_footprint_wing *wing) {
    wr_cell center = {(wing->rect.left + wing->rect.right) / 2,
                      (wing->rect.top + wing->rect.bottom) / 2};
    wr_rect moved = wing->is_round ? wr_make_rect_from_cells(center, center) : wing->rect;
    wr_cell best = {INT32_MAX / 2, 0};
    for (size_t i = 0; i < 2 * count; i++) {
        wr_rect fixed = footprint->wings[i / 2].rect;
        wr_cell overlap = wing->is_round ? (wr_cell){1, 1}
                          : i % 2        ? (wr_cell){WR_MIN_ROOM_SIDE, 0}
                                         : (wr_cell){0, WR_MIN_ROOM_SIDE};
        wr_cell shift = {get_overlap_shift(wr_get_interval(moved, WR_X),
                                           wr_get_interval(fixed, WR_X), overlap.x),
                         get_overlap_shift(wr_get_interval(moved, WR_Y),
                                           wr_get_interval(fixed, WR_Y), overlap.y)};
        if (!footprint->wings[i / 2].is_round &&
            abs(shift.x) + abs(shift.y) < abs(best.x) + abs(best.y)) {
            best = shift;
        }
    }
    wing->rect = wr_translate_rect(wing->rect, best);
}

/* Returns the cells from `low` to `high` after scaling by `scale`, and at least a room's side. */
static wr_interval round_interval(double low, double high, double scale) {
    int32_t start = (int32_t)round(low * scale);
    return (wr_interval){start, WR_MAX((int32_t)round(high * scale), start + WR_MIN_ROOM_SIDE)};
}

/* Returns `wings` stretched by `scale` about the corner of the main wing, and rounded to cells. */
static wr_footprint round_wings(const scaled_wings *wings, wr_point scale) {
    wr_footprint footprint = {.wing_count = wings->count};
    wr_box origin = get_wing_box(wings->items);
    for (size_t i = 0; i < wings->count; i++) {
        wr_box box = get_wing_box(&wings->items[i]);
        wr_interval x = round_interval(box.left - origin.left, box.right - origin.left, scale.x);
        wr_interval y = round_interval(box.top - origin.top, box.bottom - origin.top, scale.y);
        if (wings->items[i].is_round) {
            /* An odd diameter puts a cell on each axis of a turret, for a door or a window. */
            int32_t diameter = WR_MAX(x.high - x.low, WR_MIN_TOWER_DIAMETER);
            diameter = i > 0 ? (int32_t)wings->items[i].size.x | 1 : diameter;
            x.high = x.low + diameter;
            y.high = y.low + diameter;
        }
        footprint.wings[i] =
            (wr_footprint_wing){{x.low, y.low, x.high, y.high}, wings->items[i].is_round};
        if (i > 0) {
            attach_wing(&footprint, i, &footprint.wings[i]);
        }
    }
    return footprint;
}

/* Stores the number of cells of `footprint` in `*area`. Returns false if allocation fails. */
[[nodiscard]] static bool measure_footprint(const wr_footprint *footprint, wr_arena *scratch,
                                            double *area) {
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    wr_rect bounds = wr_get_footprint_bounds(footprint);
    wr_bitmap cells;
    if (!wr_bitmap_init(&cells, scratch, bounds.right - bounds.left, bounds.bottom - bounds.top)) {
        return false;
    }
    for (size_t i = 0; i < footprint->wing_count; i++) {
        wr_set_wing_cells(&cells, footprint->wings[i], (wr_cell){-bounds.left, -bounds.top});
    }
    *area = (double)wr_bitmap_count_bits(&cells);
    wr_arena_rewind(scratch, mark);
    return true;
}

bool wr_rasterize_premises(const wr_premises *premises, wr_point axis, wr_arena *scratch,
                           wr_footprint *footprint, warren_error *error) {
    /* The main wing's sides are varied by these numbers of cells. */
    static const double changes[] = {0, -0.5, 0.5, -1, 1};
    constexpr size_t CHANGE_COUNT = WR_COUNT_OF(changes);
    constexpr double DISTORTION_WEIGHT = 0.2;
    constexpr double MAX_SIDE = 0.6 * WR_MAX_FOOTPRINT_SIDE; /* Stretching adds up to a half. */
    constexpr double MAX_COORDINATE = 1e9;
    scaled_wings wings = scale_wings(premises, axis);
    if (!(wr_get_longer_side(wings.bounds) <= MAX_SIDE &&
          fabs(wings.bounds.left) + fabs(wings.bounds.top) < MAX_COORDINATE)) {
        return wr_fail(error, WARREN_ERROR_LIMIT,
                       "a building can be entered if it is at most %d m long; this one has %d m",
                       (int)(MAX_SIDE * WR_CELL_METRES),
                       (int)WR_MIN(wr_get_longer_side(wings.bounds) * WR_CELL_METRES, INT32_MAX));
    }
    double expected_area =
        WR_MAX(wr_get_shape_area(&premises->footprint) / (WR_CELL_METRES * WR_CELL_METRES), 1);
    wr_point size = wings.items->size;
    double best_cost = INFINITY;
    for (size_t i = 0; i < CHANGE_COUNT * CHANGE_COUNT; i++) {
        wr_point change = {changes[i % CHANGE_COUNT] / size.x, changes[i / CHANGE_COUNT] / size.y};
        wr_footprint candidate = round_wings(&wings, (wr_point){1 + change.x, 1 + change.y});
        double area = 0;
        if (!measure_footprint(&candidate, scratch, &area)) {
            return false;
        }
        double cost =
            fabs(area / expected_area - 1) + DISTORTION_WEIGHT * (fabs(change.x) + fabs(change.y));
        if (cost < best_cost || i == 0) {
            best_cost = cost;
            *footprint = candidate;
        }
    }
    return true;
}
