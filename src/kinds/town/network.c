#include "kinds/town/network.h"

#include "base/sort.h"
#include "base/union_find.h"

/* The state of wr_join_streets, in the scratch arena `arena`. */
typedef struct network_builder {
    wr_street_network *network;
    double link_width; /* The width of a lane that connects two components. */
    wr_arena *arena;
    wr_polyline junctions;
    wr_box_index index; /* Of the junctions. */
    wr_street_segments pieces;
} network_builder;

bool wr_add_streets_around(wr_street_network *network, const wr_shape *shape, double width,
                           uint32_t region) {
    constexpr int SEGMENT_COST = 400;
    wr_box_outline storage;
    bool ok = true;
    for (wr_edge_iterator edges = {wr_get_outline(shape, &storage)};
         ok && width > 0 && wr_next_edge(&edges);) {
        ok =
            wr_consume_budget(network->context->layout, &network->context->element, SEGMENT_COST) &&
            WR_PUSH(network->context->temporary.arena, &network->segments,
                    (wr_street_segment){edges.segment, width, region});
    }
    return ok;
}

/* Assigns a junction to each end of each segment, and indexes the junctions. Ends that round to
 * the same point of a fine grid share one. Two that are close but round apart are later found on
 * the same segments, which joins them. Returns false if out of memory. */
[[nodiscard]] static bool find_junctions(network_builder *builder) {
    wr_street_segments *segments = &builder->network->segments;
    wr_interner grid_points = {0};
    for (wr_street_segment *street = segments->items; street < segments->items + segments->count;
         street++) {
        for (int end = 0; end < 2; end++) {
            wr_point point = end ? street->segment.to : street->segment.from;
            int32_t grid_point[2] = {(int32_t)round(point.x / WR_TOWN_TOLERANCE),
                                     (int32_t)round(point.y / WR_TOWN_TOLERANCE)};
            uint32_t junction = street->ends[end] =
                wr_intern_string(&grid_points, builder->arena, grid_point, sizeof grid_point);
            if (junction == WR_NO_STRING_ID ||
                (junction == builder->junctions.count &&
                 !WR_PUSH(builder->arena, &builder->junctions, point))) {
                return false;
            }
        }
    }
    wr_box *boxes = WR_NEW(builder->arena, wr_box, builder->junctions.count);
    for (size_t i = 0; boxes && i < builder->junctions.count; i++) {
        boxes[i] = wr_make_box_around(builder->junctions.items[i], 2 * WR_TOWN_TOLERANCE);
    }
    return boxes &&
           wr_build_box_index(&builder->index, builder->arena, boxes, builder->junctions.count);
}

/* Appends the part of `piece` between the junctions `from` and `to`, directed from the lower
 * index to the higher. Returns false if out of memory. */
[[nodiscard]] static bool add_piece(network_builder *builder, wr_street_segment piece,
                                    uint32_t from, uint32_t to) {
    piece.has_piece_on[from > to] = true;
    piece.ends[0] = WR_MIN(from, to);
    piece.ends[1] = WR_MAX(from, to);
    piece.segment = (wr_segment){builder->junctions.items[piece.ends[0]],
                                 builder->junctions.items[piece.ends[1]]};
    return WR_PUSH(builder->arena, &builder->pieces, piece);
}

/* Splits each segment into pieces at the junctions that lie on it. Returns false if out of
 * memory or budget. */
[[nodiscard]] static bool split_at_junctions(network_builder *builder) {
    const wr_street_segments *segments = &builder->network->segments;
    WR_ARRAY(wr_sort_entry) splits = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < segments->count; i++) {
        wr_segment segment = segments->items[i].segment;
        wr_box_search search = wr_box_search_start(&builder->index, wr_get_segment_bounds(segment));
        int64_t visit_count = 0;
        splits.count = 0;
        for (uint32_t found = 0; ok && wr_box_search_next(&search, &found); visit_count++) {
            wr_point point = builder->junctions.items[found];
            double along = wr_dot(wr_subtract_points(point, segment.from),
                                  wr_subtract_points(segment.to, segment.from));
            ok = !wr_is_near_segment(segment, point, 2 * WR_TOWN_TOLERANCE) ||
                 WR_PUSH(builder->arena, &splits,
                         (wr_sort_entry){wr_double_to_sort_key(along), found});
        }
        ok = ok &&
             wr_workspace_consume_budget(&builder->network->context->temporary, visit_count) &&
             wr_sort_entries(splits.items, splits.count, builder->arena);
        for (size_t split = 1; ok && split < splits.count; split++) {
            ok = add_piece(builder, segments->items[i], splits.items[split - 1].index,
                           splits.items[split].index);
        }
    }
    return ok;
}

/* Replaces the network's segments by the pieces. Of those between the same two junctions the
 * widest remains, and it is a main street if any is. Returns false if out of memory. */
[[nodiscard]] static bool merge_duplicates(network_builder *builder) {
    const wr_street_segment *pieces = builder->pieces.items;
    wr_street_segments *merged = &builder->network->segments;
    size_t count = builder->pieces.count;
    wr_sort_entry *order = WR_NEW(builder->arena, wr_sort_entry, count);
    for (uint32_t i = 0; order && i < count; i++) {
        order[i] = (wr_sort_entry){(uint64_t)pieces[i].ends[0] << 32 | pieces[i].ends[1], i};
    }
    bool ok = order && wr_sort_entries(order, count, builder->arena);
    merged->count = 0;
    for (size_t i = 0; ok && i < count; i++) {
        wr_street_segment piece = pieces[order[i].index];
        if (i == 0 || order[i].key != order[i - 1].key) {
            ok = WR_PUSH(builder->network->context->temporary.arena, merged, piece);
            continue;
        }
        wr_street_segment *last = &merged->items[merged->count - 1];
        piece.road = last->road = WR_MAX(piece.road, last->road);
        for (int side = 0; side < 2; side++) {
            piece.has_piece_on[side] = last->has_piece_on[side] |= piece.has_piece_on[side];
        }
        *last = piece.width > last->width ? piece : *last;
    }
    return ok;
}

/* The shortest known link from one connected component to another. */
typedef struct component_link {
    uint32_t ends[2];
    double length;
    uint32_t attempt_count;
} component_link;

/* Replaces `*best` if a junction of another component is closer to `junction` than its length.
 * The search radius doubles until that is decided. */
static void find_shorter_link(const network_builder *builder, wr_union_find *components,
                              uint32_t junction, component_link *best) {
    wr_point from = builder->junctions.items[junction];
    uint32_t own_component = wr_find_set(components, junction);
    constexpr int INITIAL_RADIUS = 16;
    for (int radius = INITIAL_RADIUS, is_done = false; !is_done; radius *= 2) {
        wr_box_search search = wr_box_search_start(
            &builder->index, wr_make_box_around(from, WR_MIN(radius, best->length)));
        for (uint32_t found = 0; wr_box_search_next(&search, &found);) {
            double length = wr_get_distance(from, builder->junctions.items[found]);
            if (length < best->length && wr_find_set(components, found) != own_component) {
                *best = (component_link){{junction, found}, length, best->attempt_count};
            }
            builder->network->context->layout->budget.remaining--;
        }
        is_done = best->length <= radius;
    }
}

/* Runs one round of Boruvka's algorithm: adds a straight lane from each component with at most
 * half of the junctions to the nearest other. `links` has capacity for each junction. Returns
 * false if out of memory or budget. */
[[nodiscard]] static bool link_nearest_components(network_builder *builder,
                                                  wr_union_find *components,
                                                  component_link *links) {
    constexpr int MAX_ATTEMPTS = 64;
    wr_street_network *network = builder->network;
    uint32_t count = (uint32_t)builder->junctions.count;
    for (uint32_t i = 0; i < count; i++) {
        links[i] = (component_link){.length = INFINITY};
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        size_t size = wr_get_set_size(components, i);
        component_link *best = &links[wr_find_set(components, i)];
        if (2 * size <= count && best->attempt_count++ % (size / MAX_ATTEMPTS + 1) == 0) {
            find_shorter_link(builder, components, i, best);
            ok = wr_workspace_consume_budget(&network->context->temporary, 0);
        }
    }
    for (const component_link *best = links; ok && best < links + count; best++) {
        if (best->length < INFINITY && wr_unite_sets(components, best->ends[0], best->ends[1])) {
            wr_segment lane = {builder->junctions.items[best->ends[0]],
                               builder->junctions.items[best->ends[1]]};
            ok = WR_PUSH(network->context->temporary.arena, &network->segments,
                         (wr_street_segment){lane, builder->link_width,
                                             .ends = {best->ends[0], best->ends[1]}});
        }
    }
    return ok;
}

/* Adds lanes until the network is connected. Islands, and pieces that lie inside another, start
 * as separate components. Returns false if out of memory or budget. */
[[nodiscard]] static bool connect_components(network_builder *builder) {
    const wr_street_segments *segments = &builder->network->segments;
    size_t count = builder->junctions.count;
    component_link *links = WR_NEW(builder->arena, component_link, count);
    wr_union_find components;
    bool ok = links && wr_union_find_init(&components, builder->arena, count);
    for (size_t i = 0; ok && i < segments->count; i++) {
        wr_unite_sets(&components, segments->items[i].ends[0], segments->items[i].ends[1]);
    }
    while (ok && count > 0 && wr_get_set_size(&components, 0) < count) {
        ok = link_nearest_components(builder, &components, links);
    }
    return ok;
}

/* Builds `network->street_index`. Returns false if out of memory. */
[[nodiscard]] static bool index_segments(wr_street_network *network) {
    size_t count = network->segments.count;
    wr_box *boxes = WR_NEW(network->context->temporary.arena, wr_box, count);
    for (size_t i = 0; boxes && i < count; i++) {
        const wr_street_segment *street = &network->segments.items[i];
        boxes[i] = wr_inflate_box(wr_get_segment_bounds(street->segment), street->width / 2);
    }
    return boxes && wr_build_box_index(&network->street_index, network->context->temporary.arena,
                                       boxes, count);
}

bool wr_join_streets(wr_street_network *network, const wr_town_site *site) {
    network_builder builder = {.network = network,
                               .link_width = site->street_width / 2,
                               .arena = &network->context->layout->scratch};
    wr_arena_mark mark = wr_arena_get_mark(builder.arena);
    bool ok = find_junctions(&builder) && split_at_junctions(&builder) &&
              merge_duplicates(&builder) && connect_components(&builder);
    network->junction_count = builder.junctions.count;
    wr_arena_rewind(builder.arena, mark);
    return ok && wr_prune_back_lanes(network, site) && index_segments(network);
}
