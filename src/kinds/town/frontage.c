#include "kinds/town/frontage.h"

#include "geometry/clip.h"
#include "geometry/inset.h"
#include "geometry/measure.h"
#include "kinds/town/mitre.h"

/* An edge within this distance of a street borders it. */
constexpr double MAX_STREET_GAP = 0.4;

/* The area that a straight cut may remove, relative to the area that it leaves. */
constexpr double MAX_CUT_RATIO = 0.15;

/* Returns the greater of `distance` and half the width of the widest street along `edge`. */
static double get_edge_inset(const wr_street_segments *streets, wr_segment edge, double distance) {
    for (size_t i = 0; i < streets->count; i++) {
        const wr_street_segment *street = &streets->items[i];
        if (street->width / 2 > distance &&
            (wr_is_near_segment(street->segment, wr_get_segment_midpoint(edge),
                                4 * WR_TOWN_TOLERANCE) ||
             wr_is_near_segment(edge, wr_get_segment_midpoint(street->segment),
                                4 * WR_TOWN_TOLERANCE))) {
            distance = street->width / 2;
        }
    }
    return distance;
}

/* Replaces `*gap` by the segment from `from` to `to` if that is shorter. */
static void keep_shorter(wr_segment *gap, wr_point from, wr_point to) {
    if (wr_get_squared_distance(from, to) < wr_get_squared_distance(gap->from, gap->to)) {
        *gap = (wr_segment){from, to};
    }
}

/* Returns the shortest segment from `street` to `block`, which has zero length if they meet. If
 * none is within `max_distance`, returns a longer segment. */
static wr_segment find_shortest_gap(const wr_shape *block, wr_segment street, double max_distance) {
    wr_segment gap = {{0, 0}, {2 * max_distance, 0}};
    wr_box search_box = wr_inflate_box(wr_get_segment_bounds(street), max_distance);
    wr_box_outline storage;
    for (wr_edge_iterator edges = {wr_get_outline(block, &storage)}; wr_next_edge(&edges);) {
        wr_segment edge = edges.segment;
        if (!wr_do_boxes_intersect(wr_get_segment_bounds(edge), search_box)) {
            continue;
        }
        if (wr_do_segments_cross(edge, street)) {
            return (wr_segment){0};
        }
        keep_shorter(&gap, wr_get_nearest_segment_point(street, edge.from), edge.from);
        keep_shorter(&gap, street.from, wr_get_nearest_segment_point(edge, street.from));
        keep_shorter(&gap, street.to, wr_get_nearest_segment_point(edge, street.to));
    }
    return wr_shape_contains(block, street.from) ? (wr_segment){0} : gap;
}

/* Returns whether all of `block` is at least `distance` to one side of the line through
 * `street`. */
static bool is_clear_of_line(const wr_shape *block, wr_segment street, double distance) {
    wr_point along = wr_get_segment_direction(street);
    wr_range lateral_offset = {INFINITY, -INFINITY};
    wr_box_outline storage;
    for (wr_edge_iterator edges = {wr_get_outline(block, &storage)}; wr_next_edge(&edges);) {
        double left = wr_cross(along, wr_subtract_points(edges.segment.from, street.from));
        lateral_offset =
            (wr_range){WR_MIN(lateral_offset.low, left), WR_MAX(lateral_offset.high, left)};
    }
    return lateral_offset.low >= distance || lateral_offset.high <= -distance;
}

/* Removes from `*block` any overlap with `street`, which may pass near it or end at a corner. A
 * straight cut leaves the simpler outline, and is used unless it removes too much. Returns false
 * if out of memory or budget. */
[[nodiscard]] static bool subtract_street(const wr_workspace *workspace,
                                          const wr_street_segment *street, wr_shape *block) {
    double half_width = street->width / 2;
    wr_segment line = street->segment;
    if (is_clear_of_line(block, line, half_width - 4 * WR_TOWN_TOLERANCE)) {
        return true;
    }
    wr_segment gap = find_shortest_gap(block, line, half_width);
    double distance = wr_get_segment_length(gap);
    if (distance >= half_width - 4 * WR_TOWN_TOLERANCE) {
        return true;
    }
    if (distance > WR_TOWN_TOLERANCE) {
        wr_point normal = wr_get_segment_direction(gap);
        wr_shape sides[2];
        if (!wr_cut_by_line(workspace, block, wr_add_scaled(gap.from, normal, half_width), normal,
                            sides)) {
            return false;
        }
        if (wr_get_shape_area(&sides[0]) <= MAX_CUT_RATIO * wr_get_shape_area(&sides[1])) {
            *block = sides[1];
            return true;
        }
    }
    wr_point along = wr_get_segment_direction(line);
    const wr_point path[] = {wr_add_scaled(line.from, along, -half_width),
                             wr_add_scaled(line.to, along, half_width)};
    wr_shape strip;
    return wr_buffer_path(workspace, path, 2, street->width, &strip) &&
           wr_subtract_shapes(workspace, block, &strip, 1, block);
}

bool wr_borders_street(const wr_frontage *frontage, const wr_street_segment *street,
                       wr_segment edge) {
    wr_point midpoint = wr_get_segment_midpoint(edge);
    double max_distance = WR_MAX(street->width / 2, frontage->padding) + MAX_STREET_GAP;
    return wr_is_near_segment(street->segment, midpoint, max_distance) &&
           wr_cross(wr_get_segment_direction(edge),
                    wr_subtract_points(midpoint,
                                       wr_get_nearest_segment_point(street->segment, midpoint))) >
               street->width / 4;
}

const wr_street_segment *wr_find_bordering_street(const wr_frontage *frontage, wr_segment edge) {
    for (size_t i = 0; i < frontage->streets.count; i++) {
        if (wr_borders_street(frontage, &frontage->streets.items[i], edge)) {
            return &frontage->streets.items[i];
        }
    }
    return NULL;
}

bool wr_compute_frontage(const wr_street_network *network, const wr_shape *piece, double padding,
                         wr_frontage *frontage) {
    wr_shape *block = &frontage->block;
    wr_workspace workspace = wr_get_scratch_workspace(&network->context->persistent);
    wr_street_segments streets = {0};
    wr_box_search search = wr_box_search_start(&network->street_index, piece->box);
    bool ok = true;
    for (uint32_t found = 0; ok && wr_box_search_next(&search, &found);) {
        ok = WR_PUSH(workspace.arena, &streets, network->segments.items[found]);
    }
    wr_box_outline storage;
    const wr_polygon *outline = wr_get_outline(piece, &storage);
    size_t edge_count = wr_count_edges(outline);
    double *distances = WR_NEW(workspace.arena, double, edge_count);
    if (!ok || !distances ||
        !wr_workspace_consume_budget(&workspace, WR_EDGE_STREET_PAIR_COST * (int64_t)edge_count *
                                                     (int64_t)streets.count)) {
        return false;
    }
    double *distance = distances;
    for (wr_edge_iterator edges = {outline}; wr_next_edge(&edges);) {
        *distance++ = get_edge_inset(&streets, edges.segment, padding);
    }
    ok = wr_inset_block(&workspace, piece, distances, block);
    for (size_t i = 0; ok && i < streets.count; i++) {
        ok = subtract_street(&workspace, &streets.items[i], block);
    }
    frontage->streets = streets;
    frontage->padding = padding;
    return ok && wr_find_largest_component(workspace.arena, block, block) &&
           wr_copy_shape(network->context->persistent.arena, block, block);
}
