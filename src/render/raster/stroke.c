/* A stroke's outline runs forward along one side of its polyline and back along the other. */
#include "render/raster/stroke.h"

/* The maximum distance of an outline from a true arc, in pixels. */
constexpr double ARC_TOLERANCE = 0.06;

void wr_set_stroke_style(wr_stroker *stroker, double width, bool is_sharp) {
    const double max_step = 0.5, min_step = 0.9999; /* As cosines. */
    double cosine = wr_clamp(1 - 8 * ARC_TOLERANCE / width, max_step, min_step);
    stroker->half_width = width / 2;
    stroker->is_sharp = is_sharp;
    stroker->arc_step = (wr_point){cosine, -sqrt(1 - cosine * cosine)};
}

/* Appends the point that is `offset` times the half width from `center`. */
static void add_outline_point(wr_stroker *stroker, wr_point center, wr_point offset) {
    stroker->failed |= !WR_PUSH(stroker->arena, &stroker->outline,
                                wr_add_scaled(center, offset, stroker->half_width));
}

/* Appends the points of an arc about `center` strictly between the unit vectors `from` and `to`,
 * turning right by at most 180 degrees. */
static void add_arc(wr_stroker *stroker, wr_point center, wr_point from, wr_point to) {
    for (wr_point offset = wr_rotate_point(from, stroker->arc_step); wr_cross(offset, to) < -1e-6;
         offset = wr_rotate_point(offset, stroker->arc_step)) {
        add_outline_point(stroker, center, offset);
    }
}

/* One segment of a polyline. */
typedef struct stroke_segment {
    wr_point left; /* The unit normal. */
    double length;
} stroke_segment;

static stroke_segment make_segment(wr_point from, wr_point to) {
    double length = wr_get_distance(from, to);
    return (stroke_segment){
        wr_rotate_left(wr_scale_point(wr_subtract_points(to, from), 1 / length)), length};
}

/* Returns whether the left sides of two consecutive segments can be extended to their
 * intersection. */
static bool is_mitred(const wr_stroker *stroker, stroke_segment incoming, stroke_segment outgoing) {
    const double min_miter_cosine = 2.0 / (WARREN_MITER_LIMIT * WARREN_MITER_LIMIT) - 1;
    double cosine = wr_dot(incoming.left, outgoing.left),
           sine = wr_cross(incoming.left, outgoing.left);
    if (sine > 0) { /* An inner join may shorten each segment by half. */
        return 2 * stroker->half_width * sine <
               (1 + cosine) * WR_MIN(incoming.length, outgoing.length);
    }
    return cosine > (stroker->is_sharp ? min_miter_cosine : WR_MAX(stroker->arc_step.x, 0.8));
}

/* Appends the left side of the join at `point`: a mitre, a bevel or an arc. */
static void add_join(wr_stroker *stroker, wr_point point, stroke_segment incoming,
                     stroke_segment outgoing) {
    if (is_mitred(stroker, incoming, outgoing)) {
        add_outline_point(stroker, point,
                          wr_scale_point(wr_add_points(incoming.left, outgoing.left),
                                         1 / (1 + wr_dot(incoming.left, outgoing.left))));
        return;
    }
    add_outline_point(stroker, point, incoming.left);
    if (wr_cross(incoming.left, outgoing.left) > 0) {
        add_outline_point(stroker, point, (wr_point){0, 0});
    } else if (!stroker->is_sharp) {
        add_arc(stroker, point, incoming.left, outgoing.left);
    }
    add_outline_point(stroker, point, outgoing.left);
}

/* Appends the cap at `point`, from the left side of the last segment, whose normal is `left`, to
 * its right. */
static void add_cap(wr_stroker *stroker, wr_point point, wr_point left) {
    wr_point right = wr_scale_point(left, -1);
    if (stroker->is_sharp) {
        add_outline_point(stroker, point, wr_add_points(left, wr_rotate_left(right)));
        add_outline_point(stroker, point, wr_add_points(right, wr_rotate_left(right)));
    } else {
        add_outline_point(stroker, point, left);
        add_arc(stroker, point, left, right);
        add_outline_point(stroker, point, right);
    }
}

/* Appends the left side from `first` to `last`, which may precede it in memory, and then the cap
 * unless `is_closed`. */
static void add_side(wr_stroker *stroker, const wr_point *first, const wr_point *last,
                     bool is_closed) {
    ptrdiff_t step = first < last ? 1 : -1;
    const wr_point *point = is_closed ? first : first + step;
    stroke_segment start = make_segment(is_closed ? *last : *first, *point), incoming = start;
    for (; point != last; point += step) {
        stroke_segment outgoing = make_segment(*point, point[step]);
        add_join(stroker, *point, incoming, outgoing);
        incoming = outgoing;
    }
    if (is_closed) {
        add_join(stroker, *last, incoming, start);
    } else {
        add_cap(stroker, *last, incoming.left);
    }
}

/* Adds the accumulated outline to the coverage, and clears it. */
static void close_outline(wr_stroker *stroker) {
    wr_coverage_add_ring(stroker->coverage, stroker->outline.items, stroker->outline.count);
    stroker->outline.count = 0;
}

void wr_stroke_polyline(wr_stroker *stroker, wr_polyline polyline) {
    const wr_point *first = polyline.points, *last = first + polyline.count - 1;
    if (first == last) {
        add_cap(stroker, *first, (wr_point){0, 1});
        add_cap(stroker, *first, (wr_point){0, -1});
    } else {
        add_side(stroker, first, last, polyline.is_closed);
        if (polyline.is_closed) {
            close_outline(stroker);
        }
        add_side(stroker, last, first, polyline.is_closed);
    }
    close_outline(stroker);
}
