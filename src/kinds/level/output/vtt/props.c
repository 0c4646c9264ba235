#include "kinds/level/output/vtt/props.h"

#include "kinds/level/grid/cell_set.h"

/* The depth, in cells, of the strip that holds the light of a prop that blocks sight. */
static constexpr double LIGHT_STRIP_DEPTH = 0.25;

/* Returns the box of `prop` without a strip of `depth` along its front. */
static wr_box trim_front(const wr_prop *prop, double depth) {
    wr_box box = wr_rect_to_box(prop->rect);
    box.bottom -= prop->rotation == 0 ? depth : 0;
    box.left += prop->rotation == 90 ? depth : 0;
    box.top += prop->rotation == 180 ? depth : 0;
    box.right -= prop->rotation == 270 ? depth : 0;
    return box;
}

wr_point wr_get_light_position(const wr_prop *prop) {
    wr_point center = wr_get_box_center(wr_rect_to_box(prop->rect));
    if (!prop->blocks_sight) {
        return center;
    }
    wr_box box = trim_front(prop, LIGHT_STRIP_DEPTH / 2);
    return prop->rotation % 180 == 0
               ? (wr_point){center.x, prop->rotation == 0 ? box.bottom : box.top}
               : (wr_point){prop->rotation == 90 ? box.left : box.right, center.y};
}

wr_box wr_get_occluder_box(const wr_prop *prop) {
    return trim_front(prop, wr_is_tabletop_light(prop) ? LIGHT_STRIP_DEPTH : 0);
}

/* Sets in `blocked` the cells of `level` that block movement and have no occluder. */
static void mark_blocked_cells(const wr_level *level, wr_bitmap *blocked) {
    for (size_t i = 0; i < level->props.count; i++) {
        const wr_prop *prop = &level->props.items[i];
        if (prop->blocks_movement && !prop->blocks_sight && !prop->is_hidden) {
            wr_set_shape_cells(blocked, &(wr_shape){.box = wr_rect_to_box(prop->rect)});
        }
    }
    for (size_t i = 0; i < level->terrain.count; i++) {
        const wr_terrain *terrain = &level->terrain.items[i];
        for (size_t j = 0; terrain->blocks_movement && j < terrain->cells.count; j++) {
            wr_bitmap_set_bit(blocked, terrain->cells.items[j].x, terrain->cells.items[j].y);
        }
    }
}

/* Returns whether the edge at `side` of `cell` is passable and has a `blocked` cell on exactly one
 * side. */
static bool is_barrier_edge(const wr_level *level, const wr_bitmap *blocked, wr_cell cell,
                            wr_side side) {
    return wr_bitmap_has_bit(blocked, cell.x, cell.y) !=
               wr_bitmap_has_bit(blocked, cell.x - (side == WR_WEST),
                                 cell.y - (side == WR_NORTH)) &&
           wr_level_is_passable(level, cell.x, cell.y, side);
}

/* Appends to `barriers` each run of barrier edges that are at `side` of their cells. Returns false
 * if allocation fails. */
[[nodiscard]] static bool append_barriers(const wr_level *level, const wr_bitmap *blocked,
                                          wr_side side, wr_arena *arena,
                                          wr_movement_barriers *barriers) {
    wr_cell step = {side == WR_NORTH, side == WR_WEST};
    for (int32_t y = 0; y <= level->height; y++) {
        for (int32_t x = 0; x <= level->width; x++) {
            wr_cell end = {x, y};
            if (!is_barrier_edge(level, blocked, end, side) ||
                is_barrier_edge(level, blocked, (wr_cell){x - step.x, y - step.y}, side)) {
                continue;
            }
            while (is_barrier_edge(level, blocked, end, side)) {
                end = (wr_cell){end.x + step.x, end.y + step.y};
            }
            wr_segment segment = {{x, y}, {end.x, end.y}};
            if (!WR_PUSH(arena, barriers, segment)) {
                return false;
            }
        }
    }
    return true;
}

bool wr_find_movement_barriers(const wr_level *level, wr_arena *arena,
                               wr_movement_barriers *barriers) {
    *barriers = (wr_movement_barriers){};
    if (level->props.count == 0 && level->terrain.count == 0) {
        return true;
    }
    wr_bitmap blocked;
    if (!wr_bitmap_init(&blocked, arena, level->width, level->height)) {
        return false;
    }
    mark_blocked_cells(level, &blocked);
    return append_barriers(level, &blocked, WR_WEST, arena, barriers) &&
           append_barriers(level, &blocked, WR_NORTH, arena, barriers);
}
