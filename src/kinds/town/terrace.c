/* Terraces. Each edge on a street has a band of the block, which is cut across into lots. Where
 * two bands overlap, both compute the same separating line, so no two lots overlap. */
#include "geometry/measure.h"
#include "kinds/town/lots.h"
#include "kinds/town/small_polygon.h"

constexpr double MIN_FRONT_LENGTH = 3.5;
constexpr double MIN_LOT_AREA = 14;
constexpr double MIN_LOT_WIDTH = 2.2;

/* The lots at a corner have this fraction of `lot-depth`, about that of a house, so that the row
 * along the other street starts right behind them. */
constexpr double CORNER_DEPTH_RATIO = 0.62;

/* Bands count as parallel if the cosine of their angle exceeds this in magnitude. */
constexpr double PARALLEL_COSINE = 0.62;

/* The strip of a block behind one edge on a street. */
typedef struct band {
    wr_street_frame frame;
    double length;
    const wr_street_segment *street; /* The one at its middle, which most of its lots border. */
} band;

/* Another band, in the frame of the current one. */
typedef struct neighbor_band {
    wr_street_frame frame;
    wr_box extent;
    bool is_adjacent;
    wr_point through, normal; /* The half-plane that the current band retains. */
} neighbor_band;

typedef struct terrace_builder {
    wr_town_context *context;
    const wr_layout_node *node;
    const wr_frontage *frontage;
    wr_lots *lots;
    double depth;
    wr_range widths;
    WR_ARRAY(band) bands;
    WR_ARRAY(neighbor_band) neighbors; /* The bands that may overlap the current one. */
} terrace_builder;

/* Returns the bounds of `current` in its own frame. They extend past its ends, to fill the
 * outside of a bend. */
static wr_box get_band_extent(const terrace_builder *terrace, const band *current) {
    return (wr_box){-terrace->depth / 2, 0, current->length + terrace->depth / 2, terrace->depth};
}

/* Returns `other` in the frame of `current`, with the line that separates them. Swapping the
 * bands gives the same line. */
static neighbor_band compute_separator(const terrace_builder *terrace, const band *current,
                                       const band *other) {
    wr_point start = wr_transform_to_frame(current->frame, other->frame.origin);
    wr_point along =
        wr_transform_to_frame((wr_street_frame){.along = current->frame.along}, other->frame.along);
    wr_point end = wr_add_scaled(start, along, other->length);
    wr_point current_end = {current->length, 0};
    double gap_ahead = wr_get_squared_distance(current_end, start);
    double gap_behind = wr_dot(end, end);
    bool is_ahead =
        fabs(gap_ahead - gap_behind) < WR_TOWN_TOLERANCE ? current < other : gap_ahead < gap_behind;
    bool is_reflex = is_ahead ? along.y < 0 : along.y > 0;
    wr_point inward = wr_rotate_left(along);
    neighbor_band neighbor = {{start, along},
                              get_band_extent(terrace, other),
                              WR_MIN(gap_ahead, gap_behind) < MIN_FRONT_LENGTH * MIN_FRONT_LENGTH};
    if (along.x > PARALLEL_COSINE || (is_reflex && along.x > -0.7)) {
        /* A gentle bend, or the outside of a sharp one, is mitred. */
        neighbor.through =
            is_ahead ? wr_lerp_points(current_end, start, 0.5) : wr_scale_point(end, 0.5);
        neighbor.normal = wr_scale_point(wr_normalize_point(wr_add_points(along, (wr_point){1, 0})),
                                         is_ahead ? -1 : 1);
    } else if (along.x < -PARALLEL_COSINE) {
        /* Bands that lie back to back meet half way. */
        wr_point normal = wr_subtract_points(inward, (wr_point){0, 1});
        neighbor.through = wr_scale_point(normal, wr_dot(start, inward) / wr_dot(normal, normal));
        neighbor.normal = wr_normalize_point(normal);
    } else if (other->length > current->length ||
               (other->length == current->length && other < current)) {
        /* The longer street has the corner. */
        neighbor.through = wr_add_scaled(start, inward, CORNER_DEPTH_RATIO * terrace->depth);
        neighbor.normal = inward;
    } else {
        neighbor.through = (wr_point){0, CORNER_DEPTH_RATIO * terrace->depth};
        neighbor.normal = (wr_point){0, -1};
        neighbor.is_adjacent = false;
    }
    return neighbor;
}

/* Returns whether the bounds of `polygon` intersect the extent of `other`. */
static bool may_overlap(const wr_small_polygon *polygon, const neighbor_band *other) {
    wr_box bounds = WR_EMPTY_BOX;
    for (uint32_t i = 0; i < polygon->count; i++) {
        bounds = wr_extend_box(bounds, wr_transform_to_frame(other->frame, polygon->points[i]));
    }
    return wr_do_boxes_intersect(bounds, other->extent);
}

/* Returns the range of x in [0, `length`] where `polygon` touches the street, with `low` above
 * `high` if there is none. */
static wr_range get_front_range(const wr_small_polygon *polygon, double length) {
    wr_range front = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < polygon->count; i++) {
        if (polygon->points[i].y < WR_TOWN_TOLERANCE) {
            front = (wr_range){WR_MIN(front.low, polygon->points[i].x),
                               WR_MAX(front.high, polygon->points[i].x)};
        }
    }
    return (wr_range){WR_MAX(front.low, 0), WR_MIN(front.high, length)};
}

/* Clips `polygon` to the block and to the neighbours that it may overlap, and appends it as a
 * lot if it is large enough and borders a street. A separating line is infinite, so the other
 * neighbours must not clip it. Returns false if out of memory. */
[[nodiscard]] static bool add_lot(terrace_builder *terrace, const band *current,
                                  wr_small_polygon *polygon) {
    for (size_t i = 0; i < terrace->neighbors.count; i++) {
        const neighbor_band *other = &terrace->neighbors.items[i];
        if (may_overlap(polygon, other)) {
            wr_clip_small_polygon(polygon, other->through, other->normal);
        }
    }
    wr_confine_small_polygon(polygon, current->frame, &terrace->node->shape, 0);
    wr_range front = get_front_range(polygon, current->length);
    if (front.high - front.low < MIN_LOT_WIDTH ||
        !wr_has_min_size(polygon, MIN_LOT_AREA, MIN_LOT_WIDTH)) {
        return true;
    }
    wr_lot lot = {.front = {wr_transform_from_frame(current->frame, (wr_point){front.low, 0}),
                            wr_transform_from_frame(current->frame, (wr_point){front.high, 0})}};
    bool is_on_street = wr_borders_street(terrace->frontage, current->street, lot.front) ||
                        wr_find_bordering_street(terrace->frontage, lot.front);
    return !is_on_street ||
           (wr_make_shape_from_frame(terrace->context->persistent.arena, current->frame,
                                     polygon->points, polygon->count, &lot.shape) &&
            WR_PUSH(&terrace->context->layout->scratch, terrace->lots, lot));
}

/* Cuts `rest`, the outline of `current`, into lots of random widths. Returns false if out of
 * memory. */
[[nodiscard]] static bool cut_lots(terrace_builder *terrace, const band *current,
                                   wr_small_polygon *rest) {
    const wr_element *element = &terrace->node->element;
    wr_seed stream = wr_derive_seed(WR_DERIVE_NAMED_SEED(element->seed, "band"),
                                    (uint64_t)(current - terrace->bands.items));
    wr_range widths = terrace->widths;
    wr_range front = get_front_range(rest, current->length);
    bool ok = true;
    for (double x = front.low; ok && x < front.high;) {
        double remaining = front.high - x;
        double width = wr_lerp(widths.low, widths.high, wr_random_unit(wr_advance_seed(&stream)));
        /* The last two share what is left, so that neither is too narrow. */
        width = remaining - width < widths.low ? remaining / 2 : width;
        wr_small_polygon lot = *rest;
        x = width < 0.85 * widths.low || remaining <= widths.high ? front.high : x + width;
        if (x < front.high) {
            wr_clip_small_polygon(&lot, (wr_point){x, 0}, (wr_point){-1, 0});
            wr_clip_small_polygon(rest, (wr_point){x, 0}, (wr_point){1, 0});
        }
        ok = !wr_becomes_lot(element, wr_advance_seed(&stream)) || add_lot(terrace, current, &lot);
    }
    return ok;
}

/* Divides `current` into lots, after clipping its ends to the adjacent bands so that the lots
 * fill it evenly. Returns false if out of memory. */
[[nodiscard]] static bool divide_band(terrace_builder *terrace, const band *current) {
    wr_small_polygon polygon;
    wr_init_small_polygon(&polygon, get_band_extent(terrace, current));
    terrace->neighbors.count = 0;
    for (const band *other = terrace->bands.items;
         other < terrace->bands.items + terrace->bands.count; other++) {
        if (other == current) {
            continue;
        }
        neighbor_band neighbor = compute_separator(terrace, current, other);
        if (neighbor.is_adjacent) {
            wr_clip_small_polygon(&polygon, neighbor.through, neighbor.normal);
        } else if (may_overlap(&polygon, &neighbor) &&
                   !WR_PUSH(&terrace->context->layout->scratch, &terrace->neighbors, neighbor)) {
            return false;
        }
    }
    return cut_lots(terrace, current, &polygon);
}

bool wr_divide_terrace(wr_town_context *context, const wr_layout_node *node,
                       const wr_frontage *frontage, wr_lots *lots) {
    terrace_builder terrace = {context,
                               node,
                               frontage,
                               lots,
                               wr_get_number(&node->element, WR_P_LOT_DEPTH),
                               wr_get_range(&node->element, WR_P_LOT_WIDTH, 0)};
    wr_box_outline storage;
    const wr_polygon *outline = wr_get_outline(&node->shape, &storage);
    double max_lot_count = 0;
    bool ok = true;
    for (wr_edge_iterator edges = {outline}; ok && wr_next_edge(&edges);) {
        band current = {wr_make_street_frame(edges.segment), wr_get_segment_length(edges.segment)};
        if (current.length >= MIN_FRONT_LENGTH &&
            (current.street = wr_find_bordering_street(frontage, edges.segment))) {
            ok = WR_PUSH(&context->layout->scratch, &terrace.bands, current);
            max_lot_count += 1 + current.length / terrace.widths.low;
        }
    }
    ok = ok && wr_consume_budget(context->layout, &node->element,
                                 (int64_t)(4 * max_lot_count * (double)wr_count_edges(outline)));
    for (size_t i = 0; ok && i < terrace.bands.count; i++) {
        ok = divide_band(&terrace, &terrace.bands.items[i]);
    }
    return ok;
}
