#include "kinds/level/output/room_contents.h"

#include "base/interner.h"

typedef struct content_counter {
    const wr_level *level;
    const wr_room_graph *graph;
    wr_arena *arena;
    wr_room_contents *rooms;
    wr_interner kinds;
    wr_interner keys;           /* An id for each group. */
    WR_ARRAY(uint32_t) indices; /* By id: the group's index in its room's list. */
} content_counter;

/* Adds the counts of `addend` to the matching group of props, or of terrain if `is_terrain`, in
 * `room`. Does nothing if `room` is not a room's index. Returns false if allocation fails. */
[[nodiscard]] static bool add_to_group(content_counter *builder, uint32_t room, bool is_terrain,
                                       wr_item_group addend) {
    if (room >= builder->level->rooms.count) {
        return true;
    }
    wr_item_groups *list = is_terrain ? &builder->rooms[room].terrain : &builder->rooms[room].props;
    uint32_t kind =
        wr_intern_string(&builder->kinds, builder->arena, addend.kind, strlen(addend.kind));
    const uint32_t key[] = {room, is_terrain, kind, addend.is_flagged};
    uint32_t id = wr_intern_string(&builder->keys, builder->arena, key, sizeof key);
    if (kind == WR_NO_STRING_ID || id == WR_NO_STRING_ID) {
        return false;
    }
    if (id == builder->indices.count) {
        return WR_PUSH(builder->arena, &builder->indices, (uint32_t)list->count) &&
               WR_PUSH(builder->arena, list, addend);
    }
    wr_item_group *group = &list->items[builder->indices.items[id]];
    group->count += addend.count;
    group->bridge_count += addend.bridge_count;
    return true;
}

/* Counts each cell of `terrain` in its room, and each bridge in the room of its top left cell.
 * Returns false if allocation fails. */
[[nodiscard]] static bool count_terrain(content_counter *builder, const wr_terrain *terrain) {
    const uint32_t *nodes = builder->graph->cell_nodes;
    bool ok = true;
    for (size_t i = 0; ok && i < terrain->cells.count; i++) {
        ok = add_to_group(builder,
                          nodes[wr_get_cell_index(builder->level, terrain->cells.items[i])], true,
                          (wr_item_group){terrain->kind, terrain->blocks_movement, .count = 1});
    }
    for (size_t i = 0; ok && i < terrain->bridges.count; i++) {
        wr_rect rect = terrain->bridges.items[i].rect;
        ok = add_to_group(
            builder, nodes[wr_get_cell_index(builder->level, (wr_cell){rect.left, rect.top})], true,
            (wr_item_group){terrain->kind, terrain->blocks_movement, .bridge_count = 1});
    }
    return ok;
}

const wr_room_contents *wr_count_room_contents(const wr_level *level, const wr_room_graph *graph,
                                               wr_arena *arena) {
    content_counter builder = {.level = level,
                               .graph = graph,
                               .arena = arena,
                               .rooms = WR_NEW_ZEROED(arena, wr_room_contents, level->rooms.count)};
    bool ok = builder.rooms != NULL;
    for (size_t i = 0; ok && i < level->props.count; i++) {
        const wr_prop *prop = &level->props.items[i];
        ok = add_to_group(&builder, prop->room, false,
                          (wr_item_group){prop->kind, prop->is_hidden, .count = 1});
    }
    for (size_t i = 0; ok && i < level->terrain.count; i++) {
        ok = count_terrain(&builder, &level->terrain.items[i]);
    }
    return ok ? builder.rooms : NULL;
}
