#include "kinds/level/reroll/zones.h"

#include "kinds/level/graph.h"

static constexpr int64_t COST_PER_CELL = 2;

/* Turns `cell` into rock. */
static void fill_cell(wr_level *level, wr_cell cell) {
    wr_bitmap_clear_bit(&level->floor, cell.x, cell.y);
    for (wr_direction direction = 0; direction < 4 && !level->is_thick; direction++) {
        wr_close_edge(level, wr_get_cell_edge(cell, direction));
    }
}

static void close_doors(const wr_reroll *reroll, wr_level *level, wr_barriers barriers) {
    for (size_t i = 0; i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        bool is_closed = ((barriers.has_secret_doors && door->kind == WR_DOOR_SECRET) ||
                          (barriers.first_lock > 0 && door->lock >= barriers.first_lock)) &&
                         (!barriers.has_only_fixed_doors || wr_is_door_fixed(reroll, door));
        for (int32_t offset = 0; is_closed && offset < wr_get_door_width(door); offset++) {
            if (level->is_thick) {
                fill_cell(level, wr_get_door_cell(door, offset));
            } else {
                wr_close_edge(level, (wr_edge){wr_get_door_cell(door, offset), door->side});
            }
        }
    }
}

static void fill_obstacles(wr_level *level) {
    for (size_t i = 0; i < level->props.count; i++) {
        const wr_prop *prop = &level->props.items[i];
        wr_rect rect = prop->blocks_movement ? prop->rect : (wr_rect){};
        for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
            for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
                fill_cell(level, cell);
            }
        }
    }
    for (size_t i = 0; i < level->terrain.count; i++) {
        const wr_terrain *terrain = &level->terrain.items[i];
        for (size_t j = 0; terrain->blocks_movement && j < terrain->cells.count; j++) {
            fill_cell(level, terrain->cells.items[j]);
        }
    }
}

bool wr_find_zones(const wr_level_context *context, const wr_level *level, wr_barriers barriers,
                   wr_zones *zones) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_level *closed = &zones->level;
    *closed = *level;
    if (!wr_consume_budget_per_cell(context, COST_PER_CELL) ||
        !wr_bitmap_unshare_words(&closed->floor, scratch) ||
        !(level->is_thick || (wr_bitmap_unshare_words(&closed->west, scratch) &&
                              wr_bitmap_unshare_words(&closed->north, scratch)))) {
        return false;
    }
    close_doors(context->reroll, closed, barriers);
    if (barriers.has_obstacles) {
        fill_obstacles(closed);
    }
    if (!wr_find_floor_components(closed, scratch, &zones->components, &zones->count)) {
        return false;
    }
    wr_cell entrance = {};
    wr_find_entrance(level, &entrance);
    zones->entrance = wr_get_zone(zones, entrance);
    return true;
}
