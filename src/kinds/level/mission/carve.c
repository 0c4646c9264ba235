#include "kinds/level/mission/carve.h"
#include "kinds/level/carve/stamp_characters.h"

#include "kinds/level/carve/claim.h"
#include "kinds/level/carve/outline.h"
#include "kinds/level/carve/pattern.h"
#include "kinds/level/carve/pillars.h"
#include "kinds/level/floorplan/compaction.h"
#include "kinds/level/mission/plan.h"
#include "kinds/level/routing/wide_passages.h"

/* The state of the pass. */
typedef struct mission_pass {
    const wr_level_context *context;
    const wr_mission_plan *plan;
    wr_cell_masks *masks;
    wr_room_elements *elements;
} mission_pass;

/* Converts `cell` from the floorplan's coordinates to the level's. */
static wr_cell convert_cell(const mission_pass *pass, wr_cell cell) {
    return (wr_cell){cell.x + pass->plan->origin.x, cell.y + pass->plan->origin.y};
}

/* Makes `shape`, in the level's coordinates, one open area of floor. */
static void carve_floor(const mission_pass *pass, const wr_shape *shape) {
    wr_level *level = pass->context->level;
    wr_carve_shape(level, shape);
    if (!level->is_thick) {
        wr_set_shape_cells(&level->floor, shape);
    }
}

/* Carves `rect`, in the floorplan's coordinates, unless it is empty. */
static void carve_rect(const mission_pass *pass, wr_rect rect) {
    wr_cell low = convert_cell(pass, (wr_cell){rect.left, rect.top});
    wr_cell high = convert_cell(pass, (wr_cell){rect.right, rect.bottom});
    if (!wr_rect_is_empty(rect)) {
        carve_floor(pass, &(wr_shape){.box = {low.x, low.y, high.x, high.y}});
    }
}

/* Adds the planned features that the level needs. Stairs that a prefab has are left to it. */
[[nodiscard]] static bool add_features(const mission_pass *pass) {
    const wr_level_context *context = pass->context;
    const wr_mission_plan *plan = pass->plan;
    bool are_stairs_requested = wr_get_keyword(context->element, WR_P_STAIRS);
    bool is_needed[] = {[WR_STAIRS_UP_INDEX] = are_stairs_requested || context->level_above,
                        [WR_STAIRS_DOWN_INDEX] = context->has_level_below ||
                                                 (are_stairs_requested && !context->level_above)};
    for (size_t i = 0; i < plan->features.count; i++) {
        wr_feature feature = plan->features.items[i];
        feature.cell = convert_cell(pass, feature.cell);
        if ((i >= WR_COUNT_OF(is_needed) || is_needed[i]) &&
            !wr_is_cell_set(&pass->masks->features, feature.cell) &&
            !wr_add_feature(context, pass->masks, feature)) {
            return false;
        }
    }
    return true;
}

/* Carves `room` in `region`, without its pillars. */
[[nodiscard]] static bool carve_room(const mission_pass *pass, uint32_t room, uint32_t region) {
    const wr_level_context *context = pass->context;
    const wr_room_design *design = &pass->plan->designs[room];
    const wr_element *element = &pass->plan->mission.rooms[room].element;
    bool is_prefab = design->pattern.tiles != NULL;
    wr_pending_room *pending = wr_copy_items(
        context->arena, &(wr_pending_room){*element, region, is_prefab}, 1, sizeof *pending);
    wr_cell origin = convert_cell(pass, wr_get_room_origin(pass->plan, room));
    wr_region *entry = &context->layout->map->tree.items[region];
    entry->kind = element->style->kind_index;
    entry->rect = (wr_rect){origin.x, origin.y, origin.x + design->tiles.width,
                            origin.y + design->tiles.height};
    wr_shape shape = design->shape;
    shape.box = (wr_box){shape.box.left + origin.x, shape.box.top + origin.y,
                         shape.box.right + origin.x, shape.box.bottom + origin.y};
    if (!is_prefab) {
        carve_floor(pass, &shape);
    }
    return pending &&
           (!is_prefab ||
            wr_carve_pattern_tiles(context, pass->masks, &design->interior, origin, element)) &&
           wr_mark_as_retained(context, pass->masks, &shape) &&
           wr_add_room(context, pass->elements, pending, &shape,
                       is_prefab ? WR_OUTLINE_RECTANGLE
                                 : (wr_room_outline)wr_get_keyword(element, WR_P_SHAPE)) &&
           (!is_prefab || wr_record_stamp(context, pass->masks, pass->elements, design->stamp,
                                          origin, context->level->rooms.count - 1));
}

/* Returns the end of the corridor of `entry` whose door would be `distance` cells from its room. */
static wr_passage_end get_corridor_end(const mission_pass *pass, wr_room_entry entry,
                                       int32_t distance) {
    return (wr_passage_end){
        convert_cell(pass, wr_step_cell(entry.inside, entry.direction, distance)), entry.direction};
}

/* Adds a door like `door` across the corridor of `entry`, `distance` cells from its room, unless
 * there is one. */
[[nodiscard]] static bool add_door(const mission_pass *pass, wr_room_entry entry, int32_t distance,
                                   wr_door door) {
    wr_level *level = pass->context->level;
    wr_passage_end end = get_corridor_end(pass, entry, distance);
    wr_edge edge = wr_get_passage_door_edge(level, end);
    int32_t width = pass->plan->problem.corridor_width;
    if (wr_is_cell_set(&pass->masks->doors[wr_get_door_mask_index(level, edge)], edge.cell)) {
        return true;
    }
    if ((width > 1 &&
         !wr_add_wide_passage(pass->context, pass->masks, (wr_wide_passage){{end, end}, width})) ||
        !wr_add_door(pass->context, pass->masks, edge, door.kind)) {
        return false;
    }
    level->doors.items[level->doors.count - 1].lock = door.lock;
    return true;
}

/* Adds the door that a prefab has drawn where `half_edge` leaves it, if it has one. */
[[nodiscard]] static bool add_authored_door(const mission_pass *pass, uint32_t half_edge) {
    uint32_t room = pass->plan->mission.topology.tails[half_edge];
    const wr_sketch *pattern = &pass->plan->designs[room].pattern;
    wr_room_entry entry = wr_get_room_entry(pass->plan, half_edge);
    wr_cell cell = wr_step_cell(entry.inside, entry.direction, 1);
    wr_cell origin = wr_get_room_origin(pass->plan, room);
    char tile = wr_get_sketch_tile(pattern, (wr_cell){cell.x - origin.x, cell.y - origin.y});
    /* Only the graph decides what is secret, so a drawn secret door is an ordinary one. */
    return !wr_is_sketch_floor(tile) || add_door(pass, entry, 0, (wr_door){.kind = WR_DOOR_PLAIN});
}

/* Carves the corridor of `edge` with the doors that the graph and its prefabs give it. */
[[nodiscard]] static bool carve_corridor(const mission_pass *pass, uint32_t edge) {
    const wr_mission_plan *plan = pass->plan;
    wr_room_entry entries[] = {wr_get_room_entry(plan, 2 * edge),
                               wr_get_room_entry(plan, 2 * edge + 1)};
    const wr_corridor *corridor = &plan->floorplan.corridors[edge];
    int32_t length = entries[0].depth + entries[1].depth;
    for (uint32_t i = 0; i < corridor->segment_count; i++) {
        wr_rect rect = wr_get_segment_rect(&plan->problem, &plan->floorplan, edge, i);
        carve_rect(pass, rect);
        length +=
            wr_get_segment_axis(corridor, i) == 0 ? rect.right - rect.left : rect.bottom - rect.top;
        length -= i > 0 ? plan->problem.corridor_width : 0;
    }
    for (unsigned end = 0; end < 2; end++) {
        carve_rect(pass, wr_get_entry_rect(plan, entries[end], 0, entries[end].depth + 1));
    }
    wr_required_doors required = wr_get_required_doors(&plan->mission, edge);
    WR_ASSERT(required.count <= WR_COUNT_OF(required.doors));
    wr_wide_passage passage = {
        {get_corridor_end(pass, entries[0], 0), get_corridor_end(pass, entries[1], 0)},
        plan->problem.corridor_width,
        .length = length,
        .is_concealable = required.count == 0};
    bool ok = passage.width == 1 || wr_add_wide_passage(pass->context, pass->masks, passage);
    for (uint32_t i = 0; ok && i < required.count; i++) {
        bool is_last = i + 1 == required.count;
        unsigned end = required.count == 1 ? required.end : is_last;
        int32_t distance = is_last ? 0 : (int32_t)i * WR_REQUIRED_DOOR_SPACING;
        /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): `count` is asserted to fit `doors` */
        ok = add_door(pass, entries[end], distance, required.doors[i]);
    }
    return ok && add_authored_door(pass, 2 * edge) && add_authored_door(pass, 2 * edge + 1);
}

bool wr_carve_mission(const wr_level_context *context, wr_cell_masks *masks,
                      wr_room_elements *elements) {
    const wr_mission_plan *plan = context->mission;
    const wr_topology *topology = &plan->mission.topology;
    wr_level *level = context->level;
    mission_pass pass = {context, plan, masks, elements};
    wr_bitmap_fill_rect(&level->floor, 0, 0, level->width, level->height, false);
    uint32_t first_region =
        wr_add_regions(context->layout, context->element, context->region, topology->node_count);
    bool ok = first_region != WR_NO_REGION;
    for (uint32_t i = 0; ok && i < topology->node_count; i++) {
        ok = carve_room(&pass, plan->mission.order[i], first_region + plan->mission.order[i]);
    }
    for (uint32_t edge = 0; ok && edge < topology->edge_count; edge++) {
        ok = carve_corridor(&pass, edge);
    }
    ok = ok && add_features(&pass);
    for (uint32_t i = 0; ok && i < topology->node_count; i++) {
        ok = plan->designs[plan->mission.order[i]].pattern.tiles ||
             wr_place_pillars(context, masks, elements->by_room.items[i],
                              &level->rooms.items[i].shape);
    }
    return ok;
}
