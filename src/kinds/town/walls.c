#include "kinds/town/walls.h"

#include "base/sort.h"
#include "geometry/measure.h"

constexpr double TOWN_WALL_THICKNESS = 3.2;
constexpr double INNER_WALL_THICKNESS = 2.7;
constexpr double TOWER_RADIUS_RATIO = 1.4;
constexpr double MAX_TOWER_SPACING = 100;

/* The state of one wall. Its gates and towers are the town's from `first_gate` and `first_tower`
 * on. */
typedef struct wall_builder {
    wr_town_context *context;
    const wr_shape *wet_ground; /* As in wr_town_site, or NULL. The wall is interrupted there. */
    size_t first_gate, first_tower;
    wr_town_path wall;                   /* The region and the width of every section. */
    wr_polyline section;                 /* The points of the current section. */
    WR_ARRAY(wr_sort_entry) breakpoints; /* Sorted indices into `parameters`. */
    WR_ARRAY(double) parameters;
} wall_builder;

/* Returns whether `point` is in or on the edge of `wet_ground`, which may be NULL. */
static bool is_wet(const wr_shape *wet_ground, wr_point point) {
    return wet_ground &&
           (wr_is_near_shape(&wet_ground[WR_RIVER_GROUND], point, WR_TOWN_TOLERANCE) ||
            wr_is_near_shape(&wet_ground[WR_SEA_GROUND], point, WR_TOWN_TOLERANCE));
}

/* Returns whether `point` is in a gate or the water, where the wall is interrupted. */
static bool is_in_opening(const wall_builder *builder, wr_point point) {
    const wr_town *town = builder->context->town;
    for (size_t i = builder->first_gate; i < town->gates.count; i++) {
        if (wr_get_distance(point, town->gates.items[i].center) < town->gates.items[i].radius) {
            return true;
        }
    }
    return is_wet(builder->wet_ground, point);
}

/* Adds a breakpoint at the parameter `t` of the current edge, unless `t` is outside [0, 1].
 * Returns false if out of memory. */
[[nodiscard]] static bool add_breakpoint(wall_builder *builder, double t) {
    wr_arena *arena = builder->context->temporary.arena;
    wr_sort_entry breakpoint = {wr_double_to_sort_key(t), (uint32_t)builder->parameters.count};
    return !(t >= 0 && t <= 1) || (WR_PUSH(arena, &builder->breakpoints, breakpoint) &&
                                   WR_PUSH(arena, &builder->parameters, t));
}

/* Collects and sorts the parameters of `edge` at which the wall may start, end or need a tower.
 * Returns false if out of memory or budget. */
[[nodiscard]] static bool find_breakpoints(wall_builder *builder, wr_segment edge) {
    const wr_town_circles *gates = &builder->context->town->gates;
    double length = wr_get_segment_length(edge);
    wr_point along = wr_get_segment_direction(edge);
    int interval_count = (int)ceil(length / MAX_TOWER_SPACING);
    bool ok = true;
    builder->breakpoints.count = builder->parameters.count = 0;
    for (int i = 0; ok && i <= interval_count; i++) {
        ok = add_breakpoint(builder, (double)i / interval_count);
    }
    for (size_t i = builder->first_gate; ok && i < gates->count; i++) {
        wr_point to_gate = wr_subtract_points(gates->items[i].center, edge.from);
        double lateral_offset = wr_cross(along, to_gate);
        double discriminant =
            gates->items[i].radius * gates->items[i].radius - lateral_offset * lateral_offset;
        ok = discriminant <= 0 ||
             (add_breakpoint(builder, (wr_dot(to_gate, along) - sqrt(discriminant)) / length) &&
              add_breakpoint(builder, (wr_dot(to_gate, along) + sqrt(discriminant)) / length));
    }
    wr_box bounds = wr_get_segment_bounds(edge);
    for (int i = 0; builder->wet_ground && i < WR_WET_GROUND_COUNT; i++) {
        wr_box_outline storage;
        for (wr_edge_iterator bank = {wr_get_outline(&builder->wet_ground[i], &storage)};
             ok && wr_next_edge(&bank);) {
            ok = (!wr_do_boxes_intersect(bounds, wr_get_segment_bounds(bank.segment)) ||
                  add_breakpoint(builder, wr_find_crossing_parameter(edge, bank.segment))) &&
                 wr_workspace_consume_budget(&builder->context->temporary, 3);
        }
    }
    return ok && wr_sort_entries(builder->breakpoints.items, builder->breakpoints.count,
                                 &builder->context->layout->scratch);
}

/* Returns whether the current section has more than a strip of bank behind it somewhere. */
static bool encloses_dry_ground(const wall_builder *builder) {
    constexpr double MIN_DEPTH = 18;
    const wr_polyline *section = &builder->section;
    /* A short section between two gates is part of a longer run. */
    if (section->count < 2 || !(is_wet(builder->wet_ground, section->items[0]) ||
                                is_wet(builder->wet_ground, section->items[section->count - 1]))) {
        return true;
    }
    bool is_found = false;
    for (size_t i = 1; !is_found && i < section->count; i++) {
        wr_segment edge = {section->items[i - 1], section->items[i]};
        wr_point inward = wr_rotate_left(wr_get_segment_direction(edge));
        is_found = !is_wet(builder->wet_ground, wr_add_scaled(edge.from, inward, MIN_DEPTH)) ||
                   !is_wet(builder->wet_ground, wr_add_scaled(edge.to, inward, MIN_DEPTH));
    }
    return is_found;
}

/* Adds the current section, if any, to the town's walls, and starts an empty one. Returns false
 * if out of memory. */
[[nodiscard]] static bool finish_section(wall_builder *builder) {
    wr_arena *arena = builder->context->persistent.arena;
    wr_town_path wall = builder->wall;
    wall.count = encloses_dry_ground(builder) ? (uint32_t)builder->section.count : 0;
    builder->section.count = 0;
    if (wall.count < 2) {
        return true;
    }
    wall.points = wr_copy_items(arena, builder->section.items, wall.count, sizeof *wall.points);
    return wall.points && WR_PUSH(arena, &builder->context->town->walls, wall);
}

/* Extends the wall along `edge`, finishing a section at each opening. Returns false if out of
 * memory or budget. */
[[nodiscard]] static bool add_wall_edge(wall_builder *builder, wr_segment edge) {
    wr_arena *arena = builder->context->temporary.arena;
    bool ok = find_breakpoints(builder, edge);
    for (size_t i = 1; ok && i < builder->breakpoints.count; i++) {
        wr_point from = wr_lerp_points(
            edge.from, edge.to, builder->parameters.items[builder->breakpoints.items[i - 1].index]);
        wr_point to = wr_lerp_points(
            edge.from, edge.to, builder->parameters.items[builder->breakpoints.items[i].index]);
        if (wr_get_distance(from, to) < WR_TOWN_TOLERANCE) {
            continue;
        }
        ok = is_in_opening(builder, wr_lerp_points(from, to, 0.5))
                 ? finish_section(builder)
                 : (builder->section.count > 0 || WR_PUSH(arena, &builder->section, from)) &&
                       WR_PUSH(arena, &builder->section, to);
    }
    return ok;
}

/* Adds a tower at `center`, unless this wall has one within `spacing`. Returns false if out of
 * memory or budget. */
[[nodiscard]] static bool add_tower(wall_builder *builder, wr_point center, double spacing) {
    wr_town_circles *towers = &builder->context->town->towers;
    for (size_t i = builder->first_tower; i < towers->count; i++) {
        if (wr_get_distance(towers->items[i].center, center) < spacing) {
            return true;
        }
    }
    return wr_workspace_consume_budget(&builder->context->temporary,
                                       (int64_t)(towers->count - builder->first_tower)) &&
           WR_PUSH(builder->context->persistent.arena, towers,
                   (wr_town_circle){center, TOWER_RADIUS_RATIO * builder->wall.width});
}

/* Adds towers to the sections from `first_wall` on: first beside each opening, then at each
 * corner that has none nearby. `seam` is where the ring closes, which is not an opening. Returns
 * false if out of memory or budget. */
[[nodiscard]] static bool add_towers(wall_builder *builder, size_t first_wall, wr_point seam) {
    const wr_town_paths *walls = &builder->context->town->walls;
    double thickness = builder->wall.width;
    bool ok = true;
    for (int pass = 0; pass < 2; pass++) {
        for (const wr_town_path *wall = walls->items + first_wall;
             wall < walls->items + walls->count; wall++) {
            for (uint32_t i = 0; ok && i < wall->count; i++) {
                bool is_at_opening = (i == 0 || i + 1 == wall->count) &&
                                     wr_get_distance(wall->points[i], seam) > WR_TOWN_TOLERANCE;
                ok = is_at_opening != (pass == 0) ||
                     add_tower(builder, wall->points[i], thickness * (is_at_opening ? 2 : 8));
            }
        }
    }
    return ok;
}

bool wr_build_wall(wr_town_context *context, const wr_ring *line, const wr_shape *wet_ground,
                   size_t first_gate, double thickness, uint32_t region) {
    wall_builder builder = {.context = context,
                            .wet_ground = wet_ground,
                            .first_gate = first_gate,
                            .first_tower = context->town->towers.count,
                            .wall = {.region = region, .width = thickness}};
    size_t first_wall = context->town->walls.count;
    bool ok = true;
    for (uint32_t i = 0; ok && i < line->count; i++) {
        ok = add_wall_edge(&builder, wr_get_ring_edge(line, i));
    }
    return ok && finish_section(&builder) &&
           (context->town->walls.count == first_wall ||
            add_towers(&builder, first_wall, line->points[0]));
}

/* Adds a gate wherever a street crosses `edge` on dry ground, wider for an oblique crossing.
 * Returns false if out of memory. */
[[nodiscard]] static bool add_gates(const wr_town_site *site, const wr_street_network *network,
                                    wr_segment edge) {
    wr_town_context *context = network->context;
    wr_town_circles *gates = &context->town->gates;
    wr_box_search search = wr_box_search_start(&network->street_index, wr_get_segment_bounds(edge));
    bool ok = true;
    for (uint32_t found = 0; ok && wr_box_search_next(&search, &found);) {
        const wr_street_segment *street = &network->segments.items[found];
        double t = wr_find_crossing_parameter(edge, street->segment);
        double sine = fabs(
            wr_cross(wr_get_segment_direction(edge), wr_get_segment_direction(street->segment)));
        double radius = (street->width / 2 + 0.95 * TOWER_RADIUS_RATIO * TOWN_WALL_THICKNESS) /
                        WR_MAX(sine, 0.5);
        wr_town_circle gate = {wr_lerp_points(edge.from, edge.to, t), radius};
        ok = t < 0 || is_wet(site->wet_ground, gate.center) ||
             WR_PUSH(context->persistent.arena, gates, gate);
    }
    return ok;
}

/* Builds a wall with gates along the outline of `enclosure`, unless that is empty. */
[[nodiscard]] static bool build_enclosure(const wr_town_site *site,
                                          const wr_street_network *network,
                                          const wr_shape *enclosure, double thickness) {
    wr_box_outline storage;
    const wr_polygon *outline = wr_get_outline(enclosure, &storage);
    if (outline->ring_count == 0) {
        return true;
    }
    size_t first_gate = site->context->town->gates.count;
    bool ok = true;
    for (uint32_t i = 0; ok && i < outline->rings->count; i++) {
        ok = add_gates(site, network, wr_get_ring_edge(outline->rings, i));
    }
    return ok &&
           wr_build_wall(site->context, outline->rings, site->wet_ground, first_gate, thickness, 0);
}

bool wr_build_town_walls(const wr_town_site *site, const wr_street_network *network) {
    return (!site->context->settlement.has_wall ||
            build_enclosure(site, network, &site->enclosure, TOWN_WALL_THICKNESS)) &&
           build_enclosure(site, network, &site->old_town, INNER_WALL_THICKNESS);
}
