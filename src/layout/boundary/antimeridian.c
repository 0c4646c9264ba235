#include "layout/boundary/antimeridian.h"

#include "base/sort.h"
#include "geometry/polygon.h"

constexpr double FULL_TURN = 360;

/* An edge that spans more degrees is taken to go the short way, across the antimeridian. RFC 7946
 * lets a shorter one span over half of the globe, as the side of a large box does. */
constexpr double MAX_EDGE_SPAN = 300;

/* Returns 1 if the edge between two longitudes crosses the antimeridian eastwards, -1 if
 * westwards, and otherwise 0. */
static int get_crossing_direction(double from, double to) {
    return (from - to > MAX_EDGE_SPAN) - (to - from > MAX_EDGE_SPAN);
}

/* Makes the ring of `count` `points` continuous, and returns whether that changed it. A ring that
 * encloses a pole, or that spans all longitudes, stays as it is. */
static bool unwrap_ring(wr_point *points, size_t count) {
    int turn = 0;
    int min_turn = 0;
    int max_turn = 0;
    bool has_width = false;
    for (size_t i = 0; i < count; i++) {
        double next = points[(i + 1) % count].x;
        turn += get_crossing_direction(points[i].x, next);
        min_turn = WR_MIN(min_turn, turn);
        max_turn = WR_MAX(max_turn, turn);
        has_width |= next + turn * FULL_TURN != points[0].x;
    }
    if (turn != 0 || max_turn - min_turn != 1 || !has_width) {
        return false;
    }
    double previous = points[0].x;
    for (size_t i = 0; i < count; i++) {
        turn += get_crossing_direction(previous, points[i].x);
        previous = points[i].x;
        points[i].x += (turn - min_turn) * FULL_TURN;
    }
    return true;
}

/* Stores in `*longitude` the middle of the widest range of longitudes that no ring of `outline`
 * touches, or -INFINITY if that range is the one outside them all. Returns false if allocation
 * fails. */
[[nodiscard]] static bool find_widest_gap(const wr_source_outline *outline, wr_arena *scratch,
                                          double *longitude) {
    size_t count = 0;
    wr_box *bounds = WR_NEW(scratch, wr_box, outline->rings.count);
    wr_sort_entry *order = WR_NEW(scratch, wr_sort_entry, outline->rings.count);
    for (size_t i = 0; bounds && order && i < outline->rings.count; i++) {
        const wr_ring *ring = &outline->rings.items[i];
        if (ring->count > 0) {
            bounds[count] = wr_get_point_bounds(ring->points, ring->count);
            order[count] =
                (wr_sort_entry){wr_double_to_sort_key(bounds[count].left), (uint32_t)count};
            count++;
        }
    }
    if (!bounds || !order || !wr_sort_entries(order, count, scratch)) {
        return false;
    }
    wr_box total = wr_get_point_bounds(outline->points.items, outline->points.count);
    double widest = FULL_TURN - wr_get_box_width(total);
    /* Rings that are already unwrapped also cover the longitudes one turn lower. */
    double covered_to = WR_MAX(total.left, total.right - FULL_TURN);
    *longitude = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        wr_box box = bounds[order[i].index];
        if (box.left - covered_to > WR_MAX(widest, 0)) {
            widest = box.left - covered_to;
            *longitude = (box.left + covered_to) / 2;
        }
        covered_to = WR_MAX(covered_to, box.right);
    }
    return true;
}

bool wr_unwrap_longitudes(wr_source_outline *outline, wr_arena *scratch, bool *is_unwrapped) {
    *is_unwrapped = false;
    wr_point *points = outline->points.items;
    for (size_t i = 0; i < outline->rings.count; i++) {
        *is_unwrapped |= unwrap_ring(points, outline->rings.items[i].count);
        points += outline->rings.items[i].count;
    }
    double gap_longitude = 0;
    if (!find_widest_gap(outline, scratch, &gap_longitude)) {
        return false;
    }
    for (size_t i = 0; i < outline->points.count; i++) {
        if (outline->points.items[i].x < gap_longitude) {
            outline->points.items[i].x += FULL_TURN;
            *is_unwrapped = true;
        }
    }
    return true;
}
