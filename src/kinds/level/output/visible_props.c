#include "kinds/level/output/visible_props.h"

#include "base/sort.h"

/* Returns whether every cell of `rect` is floor in `level`. */
static bool is_on_floor(const wr_level *level, wr_rect rect) {
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            if (!wr_level_is_floor(level, x, y)) {
                return false;
            }
        }
    }
    return true;
}

/* Returns the entry that sorts item `index` by the row `y` and then the column `x`. */
static wr_sort_entry make_sort_entry(int32_t x, int32_t y, size_t index) {
    return (wr_sort_entry){(uint64_t)y << 32 | (uint64_t)x, (uint32_t)index};
}

[[nodiscard]] static bool copy_props(const wr_level *original, const uint32_t *room_indices,
                                     wr_level *level, wr_arena *arena) {
    size_t count = original->props.count;
    wr_sort_entry *order = WR_NEW(arena, wr_sort_entry, count);
    for (size_t i = 0; order && i < count; i++) {
        wr_rect rect = original->props.items[i].rect;
        order[i] = make_sort_entry(rect.left, rect.top, i);
    }
    bool ok = order && wr_sort_entries(order, count, arena);
    for (size_t i = 0; ok && i < count; i++) {
        wr_prop prop = original->props.items[order[i].index];
        prop.data = NULL;
        prop.room = prop.room == WR_NO_ROOM_INDEX ? prop.room : room_indices[prop.room];
        ok =
            prop.is_hidden || !is_on_floor(level, prop.rect) || WR_PUSH(arena, &level->props, prop);
    }
    return ok;
}

/* Stores in `*clipped` the part of `terrain` that is on the floor of `level`. */
[[nodiscard]] static bool clip_terrain(const wr_terrain *terrain, const wr_level *level,
                                       wr_arena *arena, wr_terrain *clipped) {
    *clipped = (wr_terrain){.kind = terrain->kind,
                            .material = terrain->material,
                            .blocks_movement = terrain->blocks_movement,
                            .color = terrain->color};
    bool ok = true;
    for (size_t i = 0; ok && i < terrain->cells.count; i++) {
        wr_cell cell = terrain->cells.items[i];
        ok = !wr_level_is_floor(level, cell.x, cell.y) || WR_PUSH(arena, &clipped->cells, cell);
    }
    for (size_t i = 0; ok && i < terrain->bridges.count; i++) {
        wr_bridge bridge = terrain->bridges.items[i];
        ok = !is_on_floor(level, bridge.rect) || WR_PUSH(arena, &clipped->bridges, bridge);
    }
    return ok;
}

[[nodiscard]] static bool copy_terrain(const wr_level *original, wr_level *level, wr_arena *arena) {
    wr_terrain *clipped = WR_NEW(arena, wr_terrain, original->terrain.count);
    wr_sort_entry *order = WR_NEW(arena, wr_sort_entry, original->terrain.count);
    size_t count = 0;
    bool ok = clipped && order;
    for (size_t i = 0; ok && i < original->terrain.count; i++) {
        wr_terrain *terrain = &clipped[i];
        ok = clip_terrain(&original->terrain.items[i], level, arena, terrain);
        if (terrain->cells.count > 0) {
            order[count++] = make_sort_entry(terrain->cells.items->x, terrain->cells.items->y, i);
        } else if (terrain->bridges.count > 0) {
            wr_rect rect = terrain->bridges.items->rect;
            order[count++] = make_sort_entry(rect.left, rect.top, i);
        }
    }
    ok = ok && wr_sort_entries(order, count, arena);
    for (size_t i = 0; ok && i < count; i++) {
        ok = WR_PUSH(arena, &level->terrain, clipped[order[i].index]);
    }
    return ok;
}

bool wr_copy_visible_props_and_terrain(const wr_level *original, const uint32_t *room_indices,
                                       wr_level *level, wr_arena *arena) {
    return copy_props(original, room_indices, level, arena) && copy_terrain(original, level, arena);
}
