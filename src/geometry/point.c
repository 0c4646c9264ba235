#include "geometry/point.h"

/* Adds `term` without rounding to `sum`, an expansion in Shewchuk's sense: `*count` doubles of
 * increasing magnitude whose bits do not overlap. */
static void add_to_expansion(double *sum, int *count, double term) {
    for (int i = 0; i < *count; i++) {
        double rounded = term + sum[i];
        double absorbed = rounded - term;
        sum[i] = (term - (rounded - absorbed)) + (sum[i] - absorbed);
        term = rounded;
    }
    sum[(*count)++] = term;
}

/* Implements wr_get_orientation in exact arithmetic, for nearly collinear points. */
static int compute_exact_orientation(wr_point a, wr_point b, wr_point c) {
    const wr_point factors[] = {{a.x, b.y},  {-a.y, b.x}, {b.x, c.y},
                                {-b.y, c.x}, {c.x, a.y},  {-c.y, a.x}};
    double sum[2 * WR_COUNT_OF(factors)];
    int count = 0;
    for (size_t i = 0; i < WR_COUNT_OF(factors); i++) {
        wr_double_double product = wr_multiply_exactly(factors[i].x, factors[i].y);
        add_to_expansion(sum, &count, product.low);
        add_to_expansion(sum, &count, product.high);
    }
    while (count > 1 && sum[count - 1] == 0) {
        count--;
    }
    return (sum[count - 1] > 0) - (sum[count - 1] < 0);
}

int wr_get_orientation(wr_point a, wr_point b, wr_point c) {
    double left = (b.x - a.x) * (c.y - a.y);
    double right = (b.y - a.y) * (c.x - a.x);
    double error_bound = 0x1p-51 * (fabs(left) + fabs(right));
    if (fabs(left - right) > error_bound || error_bound == 0) {
        return (left > right) - (left < right);
    }
    return compute_exact_orientation(a, b, c);
}

/* Returns whether the endpoints of `segment` are strictly on opposite sides of `line`. */
static bool does_straddle_line(wr_segment segment, wr_segment line) {
    int from = wr_get_orientation(line.from, line.to, segment.from);
    return from != 0 && wr_get_orientation(line.from, line.to, segment.to) == -from;
}

bool wr_do_segments_cross(wr_segment a, wr_segment b) {
    return does_straddle_line(a, b) && does_straddle_line(b, a);
}

wr_point wr_intersect_segments(wr_segment a, wr_segment b) {
    wr_point along = wr_subtract_points(b.to, b.from);
    double from_side = wr_cross(along, wr_subtract_points(a.from, b.from));
    double to_side = wr_cross(along, wr_subtract_points(a.to, b.from));
    wr_point point =
        wr_lerp_points(a.from, a.to, wr_clamp(from_side / (from_side - to_side), 0, 1));
    /* The intersection with a vertical or horizontal `b` lies exactly on it. */
    return (wr_point){along.x == 0 ? b.from.x : point.x, along.y == 0 ? b.from.y : point.y};
}
