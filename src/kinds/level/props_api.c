/* The functions of <warren/props.h>. A warren_level is a wr_level. */
#include <warren/props.h>

#include "kinds/level/types/materials.h"

static_assert(WR_NO_ROOM_INDEX == WARREN_NONE);

/* Returns the terrain of `level` at `index`, or NULL past the last. */
static const wr_terrain *find_terrain(const warren_level *level, size_t index) {
    const wr_level *internal = (const wr_level *)level;
    return index < internal->terrain.count ? &internal->terrain.items[index] : NULL;
}

size_t warren_level_prop_count(const warren_level *level) {
    return ((const wr_level *)level)->props.count;
}

bool warren_level_prop_at(const warren_level *level, size_t index, warren_prop *prop) {
    if (index >= warren_level_prop_count(level)) {
        return false;
    }
    const wr_prop *internal = &((const wr_level *)level)->props.items[index];
    *prop = (warren_prop){.kind = internal->kind,
                          .cell = {internal->rect.left, internal->rect.top},
                          .width = internal->rect.right - internal->rect.left,
                          .height = internal->rect.bottom - internal->rect.top,
                          .rotation = internal->rotation,
                          .room = internal->room,
                          .blocks_movement = internal->blocks_movement,
                          .blocks_sight = internal->blocks_sight,
                          .is_hidden = internal->is_hidden,
                          .light_radius = internal->light.radius,
                          .light_color = internal->light.radius > 0 ? internal->light.color : 0,
                          .color = internal->color,
                          .data = internal->data ? *internal->data : (warren_custom_data){}};
    return true;
}

size_t warren_level_terrain_count(const warren_level *level) {
    return ((const wr_level *)level)->terrain.count;
}

bool warren_level_terrain_at(const warren_level *level, size_t index, warren_terrain *terrain) {
    const wr_terrain *internal = find_terrain(level, index);
    if (!internal) {
        return false;
    }
    *terrain = (warren_terrain){.kind = internal->kind,
                                .material = wr_materials[internal->material].name,
                                .blocks_movement = internal->blocks_movement,
                                .color = wr_get_terrain_color(internal),
                                .cell_count = internal->cells.count,
                                .bridge_count = internal->bridges.count};
    return true;
}

bool warren_level_terrain_cell_at(const warren_level *level, size_t terrain, size_t index,
                                  warren_cell *cell) {
    const wr_terrain *internal = find_terrain(level, terrain);
    if (!internal || index >= internal->cells.count) {
        return false;
    }
    *cell = (warren_cell){internal->cells.items[index].x, internal->cells.items[index].y};
    return true;
}

bool warren_level_terrain_bridge_at(const warren_level *level, size_t terrain, size_t index,
                                    warren_terrain_bridge *bridge) {
    const wr_terrain *internal = find_terrain(level, terrain);
    if (!internal || index >= internal->bridges.count) {
        return false;
    }
    wr_rect rect = internal->bridges.items[index].rect;
    *bridge = (warren_terrain_bridge){.cell = {rect.left, rect.top},
                                      .width = rect.right - rect.left,
                                      .height = rect.bottom - rect.top,
                                      .is_horizontal = internal->bridges.items[index].axis == WR_X};
    return true;
}

bool warren_level_room_stamp(const warren_level *level, size_t room, warren_stamp *stamp) {
    const wr_level *internal = (const wr_level *)level;
    if (room >= internal->rooms.count || !internal->rooms.items[room].stamp.is_present) {
        return false;
    }
    wr_stamp_orientation orientation = internal->rooms.items[room].stamp;
    *stamp = (warren_stamp){orientation.rotation, orientation.is_mirrored};
    return true;
}
