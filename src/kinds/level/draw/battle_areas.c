#include "kinds/level/draw/battle_areas.h"

#include "kinds/level/output/labels.h"

/* Returns whether cell (`x`, `y`) of `level` is floor and, unless `room` is NULL, is in `room` or
 * is a doorway beside it. */
static bool is_cell_printed(const wr_level *level, const wr_room *room, int32_t x, int32_t y) {
    if (!room || !wr_level_is_floor(level, x, y)) {
        return wr_level_is_floor(level, x, y);
    }
    const wr_shape *shape = &room->shape;
    return wr_shape_has_cell(shape, x, y) ||
           (level->is_thick &&
            (wr_shape_has_cell(shape, x - 1, y) || wr_shape_has_cell(shape, x + 1, y) ||
             wr_shape_has_cell(shape, x, y - 1) || wr_shape_has_cell(shape, x, y + 1)));
}

/* Returns the bounds of the printed cells of `level` within `limits`; they are inverted if there
 * are none. */
static wr_rect find_printed_bounds(const wr_level *level, const wr_room *room, wr_rect limits) {
    wr_rect bounds = {limits.right, limits.bottom, limits.left, limits.top};
    for (int32_t y = limits.top; y < limits.bottom; y++) {
        for (int32_t x = limits.left; x < limits.right; x++) {
            if (is_cell_printed(level, room, x, y)) {
                bounds = (wr_rect){WR_MIN(bounds.left, x), WR_MIN(bounds.top, y),
                                   WR_MAX(bounds.right, x + 1), WR_MAX(bounds.bottom, y + 1)};
            }
        }
    }
    return bounds;
}

wr_rect wr_find_floor_bounds(const wr_level *level) {
    return find_printed_bounds(level, NULL, (wr_rect){0, 0, level->width, level->height});
}

/* Appends the area of `room`, or of all the floor if it is NULL, unless it has no cell. Returns
 * false if allocation fails. */
[[nodiscard]] static bool append_area(const wr_drawable *drawable, const wr_room *room,
                                      wr_battle_areas *areas) {
    const wr_level *level = &wr_get_levels(drawable->map)[drawable->index];
    wr_rect rect =
        room ? find_printed_bounds(level, room, wr_box_to_rect(wr_inflate_box(room->shape.box, 1)))
             : wr_find_floor_bounds(level);
    if (rect.left >= rect.right) {
        return true;
    }
    bool has_number = room && level->rooms.count > 0 && level->rooms.items[0].number > 0;
    wr_battle_area area = {rect, .room_number = has_number ? room->number : 0,
                           .is_room = room != NULL};
    if (!wr_bitmap_init(&area.cells, drawable->arena, rect.right - rect.left,
                        rect.bottom - rect.top)) {
        return false;
    }
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            if (is_cell_printed(level, room, x, y)) {
                wr_bitmap_set_bit(&area.cells, x - rect.left, y - rect.top);
            }
        }
    }
    return WR_PUSH(drawable->arena, areas, area);
}

bool wr_find_battle_areas(const wr_drawable *drawable, const warren_map *full_map,
                          uint32_t room_number, wr_battle_areas *areas) {
    if (room_number == 0) {
        return append_area(drawable, NULL, areas);
    }
    const wr_level *level = &wr_get_levels(full_map)[drawable->index];
    const wr_level *visible = &wr_get_levels(drawable->map)[drawable->index];
    size_t old_count = areas->count;
    uint32_t max_number = 0;
    for (size_t i = 0; i < level->rooms.count; i++) {
        const wr_room *room = &level->rooms.items[i];
        max_number = WR_MAX(max_number, room->number);
        if (room->number != room_number) {
            continue;
        }
        wr_cell center = wr_find_room_center(room);
        if (!wr_level_is_floor(visible, center.x, center.y)) {
            return wr_fail(drawable->error, WARREN_ERROR_USAGE,
                           "room %u of level %zu is secret, so the player view omits it; print it "
                           "from the gm view",
                           (unsigned)room_number, drawable->index + 1);
        }
        if (!append_area(drawable, room, areas)) {
            return false;
        }
    }
    return areas->count > old_count ||
           wr_fail(drawable->error, WARREN_ERROR_USAGE,
                   "level %zu has no room %u for the battle map: it has %u numbered rooms",
                   drawable->index + 1, (unsigned)room_number, (unsigned)max_number);
}
