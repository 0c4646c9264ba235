#include "kinds/level/mission/plan.h"

#include <string.h>

#include "kinds/level/mission/door_ranges.h"

/* How suitable a cell is for a feature, from worst to best. */
typedef enum cell_rating { UNAVAILABLE, IN_DOORWAY, ACCEPTABLE, PREFERRED } cell_rating;

bool wr_init_mission_plan(wr_layout *layout, const wr_element *element, int32_t corridor_width,
                          wr_mission_plan *plan) {
    *plan = (wr_mission_plan){};
    if (!wr_read_mission(layout, element, &plan->mission)) {
        return false;
    }
    uint32_t room_count = plan->mission.topology.node_count;
    wr_footprint *footprints = WR_NEW(&layout->temporary, wr_footprint, room_count);
    plan->designs = WR_NEW(&layout->temporary, wr_room_design, room_count);
    plan->problem =
        (wr_floorplan_problem){.topology = &plan->mission.topology,
                               .footprints = footprints,
                               .corridor_width = corridor_width,
                               .wall_width = wr_get_keyword(element, WR_P_WALLS) == WR_THICK,
                               .entrance = plan->mission.entrance};
    bool ok = footprints && plan->designs;
    for (uint32_t i = 0; ok && i < room_count; i++) {
        ok = wr_design_room(layout, &plan->mission, i, corridor_width, &plan->designs[i],
                            &footprints[i]);
    }
    return ok;
}

wr_room_entry wr_get_room_entry(const wr_mission_plan *plan, uint32_t half_edge) {
    uint32_t room = plan->mission.topology.tails[half_edge];
    const wr_sketch *tiles = &plan->designs[room].tiles;
    const wr_corridor *corridor = &plan->floorplan.corridors[half_edge / 2];
    wr_direction side = corridor->ends[half_edge & 1].range->side;
    int32_t offset = corridor->coordinates[wr_get_end_segment(corridor, half_edge & 1)] -
                     plan->floorplan.origins[room][!wr_get_direction_axis(side)];
    int32_t depth = wr_get_entry_depth(tiles, side, offset);
    wr_cell cell = wr_get_side_cell(tiles, side, offset, depth);
    wr_cell origin = wr_get_room_origin(plan, room);
    return (wr_room_entry){side, {origin.x + cell.x, origin.y + cell.y}, depth};
}

wr_rect wr_get_entry_rect(const wr_mission_plan *plan, wr_room_entry entry, int32_t first,
                          int32_t last) {
    wr_direction across = wr_get_direction_axis(entry.direction) == 0 ? WR_TO_SOUTH : WR_TO_EAST;
    return wr_make_rect_from_cells(wr_step_cell(entry.inside, entry.direction, first),
                                   wr_step_cell(wr_step_cell(entry.inside, entry.direction, last),
                                                across, plan->problem.corridor_width - 1));
}

wr_required_doors wr_get_required_doors(const wr_mission *mission, uint32_t edge) {
    uint32_t locks[2];
    bool is_secret[2];
    for (unsigned end = 0; end < 2; end++) {
        const wr_mission_room *room = &mission->rooms[mission->topology.tails[2 * edge + end]];
        bool is_guarded = mission->is_guarded[2 * edge + !end];
        locks[end] = is_guarded ? room->lock : 0;
        is_secret[end] = is_guarded && room->is_secret;
    }
    /* A lock is at its room. A secret door is at the other end, so that no stub reveals it. */
    wr_required_doors required = {};
    for (unsigned end = 0; end < 2; end++) {
        bool has_secret_door = end == 0 ? is_secret[1] : is_secret[0] && !is_secret[1];
        for (unsigned i = 0; i < 2; i++) {
            bool is_lock = i != end;
            if (is_lock ? locks[end] > 0 : has_secret_door) {
                required.doors[required.count++] =
                    (wr_door){.kind = is_lock ? WR_DOOR_LOCKED : WR_DOOR_SECRET,
                              .lock = is_lock ? locks[end] : 0};
                required.end = end;
            }
        }
    }
    return required;
}

/* Returns the rating of the floor cell at `position` in `room`, which is `cell` in the floorplan.
 */
static cell_rating rate_cell(const wr_mission_plan *plan, uint32_t room, wr_cell position,
                             wr_cell cell) {
    const wr_topology *topology = &plan->mission.topology;
    const wr_room_design *design = &plan->designs[room];
    for (size_t i = 0; i < plan->features.count; i++) {
        if (wr_are_cells_equal(plan->features.items[i].cell, cell)) {
            return UNAVAILABLE;
        }
    }
    for (uint32_t i = topology->offsets[room]; i < topology->offsets[room + 1]; i++) {
        wr_room_entry entry = wr_get_room_entry(plan, topology->outgoing[i]);
        if (wr_rect_has_cell(wr_get_entry_rect(plan, entry, 0, 0), cell)) {
            return IN_DOORWAY;
        }
    }
    bool is_at_wall = false;
    for (wr_direction direction = 0; direction < 4; direction++) {
        wr_cell next = wr_step_cell(position, direction, 1);
        is_at_wall |= !wr_shape_has_cell(&design->shape, next.x, next.y);
    }
    /* A feature would interrupt a wall that is drawn as a curve or a diagonal. */
    return is_at_wall == !design->shape.cells ? PREFERRED : ACCEPTABLE;
}

bool wr_add_planned_feature(wr_mission_plan *plan, wr_arena *arena, wr_feature_request request,
                            bool *is_found) {
    uint32_t room = request.room;
    wr_feature_kind kind = request.kind;
    const wr_room_design *design = &plan->designs[room];
    const wr_sketch *tiles = design->pattern.tiles ? &design->interior : &design->tiles;
    uint32_t area = (uint32_t)tiles->width * (uint32_t)tiles->height;
    const char *stairs =
        kind == WR_KEY ? NULL : memchr(tiles->tiles, kind == WR_STAIRS_UP ? '<' : '>', area);
    wr_seed seed = WR_DERIVE_NAMED_SEED(plan->mission.rooms[room].element.seed, "features");
    uint32_t first = stairs ? (uint32_t)(stairs - tiles->tiles)
                            : wr_random_index(wr_derive_seed(seed, plan->features.count), area);
    wr_cell origin = wr_get_room_origin(plan, room);
    wr_feature feature = {.kind = kind};
    cell_rating best = UNAVAILABLE;
    for (uint32_t i = 0; i < (stairs ? 1 : area) && best < PREFERRED; i++) {
        uint32_t index = (first + i) % area;
        wr_cell position = {(int32_t)index % tiles->width, (int32_t)index / tiles->width};
        wr_cell cell = {origin.x + position.x, origin.y + position.y};
        if ((stairs || design->tiles.tiles[index] == '.') &&
            wr_rect_has_cell(request.allowed, cell)) {
            cell_rating rating = rate_cell(plan, room, position, cell);
            feature.cell = rating > best ? cell : feature.cell;
            best = WR_MAX(best, rating);
        }
    }
    *is_found = best > (request.must_clear_doors && !stairs ? IN_DOORWAY : UNAVAILABLE);
    return !*is_found || WR_PUSH(arena, &plan->features, feature);
}
