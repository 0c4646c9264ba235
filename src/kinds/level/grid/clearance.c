#include "kinds/level/grid/clearance.h"

#include "geometry/cells.h"

bool wr_is_rect_open(const wr_level *level, wr_rect rect) {
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            if (!wr_level_is_floor(level, x, y) ||
                (x > rect.left && !wr_level_is_passable(level, x, y, WR_WEST)) ||
                (y > rect.top && !wr_level_is_passable(level, x, y, WR_NORTH))) {
                return false;
            }
        }
    }
    return true;
}

/* The largest open square at an anchor is one wider than the smallest of those at the three anchors
 * to its east and south, provided that no wall meets the corner between the four. */
bool *wr_find_body_anchors(const wr_level *level, wr_rect window, const bool *is_blocked,
                           int32_t width, wr_arena *arena) {
    size_t column_count = (size_t)(window.right - window.left);
    bool *fits = WR_NEW(arena, bool, column_count *(size_t)(window.bottom - window.top));
    int32_t *sides = WR_NEW_ZEROED(arena, int32_t, column_count + 1); /* Of the last row seen. */
    if (!fits || !sides) {
        return NULL;
    }
    for (int32_t y = window.bottom - 1; y >= window.top; y--) {
        int32_t diagonal = 0;
        for (size_t column = column_count; column-- > 0;) {
            int32_t x = window.left + (int32_t)column;
            size_t index = (size_t)(y - window.top) * column_count + column;
            int32_t inner = WR_MIN(WR_MIN(sides[column], sides[column + 1]), diagonal);
            diagonal = sides[column];
            if (!wr_level_is_floor(level, x, y) || (is_blocked && is_blocked[index])) {
                sides[column] = 0;
            } else {
                bool is_divided =
                    !level->is_thick && wr_corner_has_wall(level, (wr_cell){x + 1, y + 1});
                sides[column] = is_divided ? 1 : inner + 1;
            }
            fits[index] = sides[column] >= width;
        }
    }
    return fits;
}

bool wr_find_walkable_part(const wr_shape *shape, int32_t width, wr_arena *arena, wr_arena *scratch,
                           wr_shape *result) {
    wr_rect bounds = wr_box_to_rect(shape->box);
    wr_level room = {bounds.right - bounds.left, bounds.bottom - bounds.top, .is_thick = true};
    if (WR_MIN(room.width, room.height) < width || !shape->cells) {
        *result = WR_MIN(room.width, room.height) < width ? (wr_shape){} : *shape;
        return true;
    }
    room.floor = *shape->cells;
    const bool *fits =
        wr_find_body_anchors(&room, (wr_rect){0, 0, room.width, room.height}, NULL, width, scratch);
    wr_bitmap cells;
    if (!fits || !wr_bitmap_init(&cells, scratch, room.width, room.height)) {
        return false;
    }
    uint32_t area = (uint32_t)room.width * (uint32_t)room.height;
    for (uint32_t i = 0; i < area; i++) {
        if (fits[i]) {
            wr_set_cell(&cells, wr_get_cell_at_index(&room, i));
        }
    }
    wr_cell_list component = {}, largest = {};
    for (uint32_t i = 0; i < area; i++) {
        wr_cell anchor = wr_get_cell_at_index(&room, i);
        if (wr_is_cell_set(&cells, anchor) &&
            !wr_extract_component(&cells, anchor, scratch, &component)) {
            return false;
        }
        if (component.count > largest.count) {
            largest = component;
            component = (wr_cell_list){};
        }
    }
    for (size_t i = 0; i < largest.count; i++) {
        wr_set_rect_cells(&cells, wr_get_body_rect(largest.items[i], width));
    }
    return wr_make_shape_from_bitmap(arena, &cells, bounds.left, bounds.top, result);
}
