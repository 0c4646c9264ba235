#include "kinds/level/draw/symbols.h"

#include "kinds/level/draw/entrance.h"
#include "kinds/level/types/door_types.h"
#include "kinds/level/types/feature_types.h"
#include "render/font.h"

/* In cells. A numbered key moves by KEY_OFFSET to leave space for its number. */
static constexpr wr_point KEY_OFFSET = {0.06, 0.12};
static constexpr wr_point KEY_NUMBER_OFFSET = {-0.18, -0.22};
static constexpr double LOCK_NUMBER_FONT_SIZE = 0.55;

/* Draws the number `lock`, centered at `offset` from the center of `frame`. */
static void draw_lock_number(wr_symbol_frame frame, uint32_t lock, wr_point offset) {
    char text[WR_MAX_NUMBER_LENGTH];
    *wr_append_integer(text, lock) = '\0';
    warren_font font = {.size = LOCK_NUMBER_FONT_SIZE, .is_bold = true};
    const warren_color *colors = frame.context->theme->colors;
    offset.y += font.size * WR_CAPITAL_HEIGHT / 2;
    wr_draw_text(frame.context,
                 (warren_text_mark){text, wr_add_points(frame.center, offset), .font = font,
                                    .color = colors[WR_ACCENT], .halo = colors[WR_FLOOR]});
}

/* Returns true if the level has a lock number above 1. */
static bool should_number_locks(const wr_wall_geometry *geometry) {
    for (size_t i = 0; i < geometry->level->doors.count; i++) {
        const wr_door *door = &geometry->level->doors.items[i];
        if (wr_get_door_type(door)->has_lock && door->lock > 1) {
            return true;
        }
    }
    return false;
}

/* Returns true if `cell` or one of its neighbors intersects the window of `context`. */
static bool is_cell_visible(const wr_draw_context *context, wr_cell cell) {
    return wr_is_box_visible(context, (wr_box){cell.x - 1, cell.y - 1, cell.x + 2, cell.y + 2});
}

/* Returns the frame at the center of `door`, with its x axis along the wall. */
static wr_symbol_frame get_door_frame(wr_draw_context *context, const wr_level *level,
                                      const wr_door *door) {
    wr_point axis = {door->side == WR_NORTH, door->side == WR_WEST};
    wr_point across = {axis.y, axis.x};
    wr_point center = wr_add_scaled(wr_get_cell_center(door->cell), axis, door->extra_width / 2.0);
    return (wr_symbol_frame){context, wr_add_scaled(center, across, level->is_thick ? 0 : -0.5),
                             axis};
}

void wr_draw_doors(wr_draw_context *context, const wr_wall_geometry *geometry, double wall_width) {
    const wr_level *level = geometry->level;
    for (size_t i = 0; i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        if (wr_is_box_visible(context, wr_inflate_box(wr_rect_to_box(wr_get_door_rect(door)), 1))) {
            wr_get_door_type(door)->draw((wr_door_frame){
                get_door_frame(context, level, door), wr_get_door_width(door) / 2.0, wall_width});
        }
    }
}

/* Returns the x axis of the frame of a symbol in `cell`. Unless `orientation` is fixed, the y axis
 * then leads away from open floor and, if possible, into a wall. */
static wr_point find_symbol_axis(const wr_wall_geometry *geometry, wr_cell cell,
                                 wr_symbol_orientation orientation) {
    if (orientation == WR_ORIENTATION_FIXED) {
        return (wr_point){1, 0};
    }
    static const wr_cell steps[4] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    bool is_open[4];
    for (int i = 0; i < 4; i++) {
        wr_side side = steps[i].x ? WR_WEST : WR_NORTH;
        is_open[i] = !wr_bitmap_get_bit(&geometry->walls[side], cell.x + (steps[i].x > 0),
                                        cell.y + (steps[i].y > 0));
    }
    /* Index `i ^ 2` is the direction opposite to `i`. */
    int best = orientation == WR_ORIENTATION_PREFER_SOUTH ? 0 : 2;
    for (int i = 0; i < 4; i++) {
        if (is_open[i ^ 2] && (!is_open[best ^ 2] || (is_open[best] && !is_open[i]))) {
            best = i;
        }
    }
    return (wr_point){steps[best].y, -steps[best].x};
}

void wr_draw_features(wr_draw_context *context, const wr_wall_geometry *geometry) {
    bool has_lock_numbers = should_number_locks(geometry);
    for (size_t i = 0; i < geometry->level->features.count; i++) {
        const wr_feature *feature = &geometry->level->features.items[i];
        const wr_feature_type *type = wr_get_feature_type(feature);
        if (!is_cell_visible(context, feature->cell)) {
            continue;
        }
        wr_symbol_frame frame = {.context = context,
                                 .center = wr_get_cell_center(feature->cell),
                                 .axis =
                                     find_symbol_axis(geometry, feature->cell, type->orientation)};
        if (has_lock_numbers && type->role == WR_FEATURE_ROLE_KEY) {
            frame.center = wr_add_points(frame.center, KEY_OFFSET);
        }
        type->draw(frame);
    }
}

void wr_draw_lock_numbers(wr_draw_context *context, const wr_wall_geometry *geometry) {
    const wr_level *level = geometry->level;
    if (!should_number_locks(geometry)) {
        return;
    }
    for (size_t i = 0; i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        if (wr_get_door_type(door)->has_lock) {
            wr_symbol_frame frame = get_door_frame(context, level, door);
            draw_lock_number(frame, door->lock, (wr_point){frame.axis.y / 2, frame.axis.x / 2});
        }
    }
    for (size_t i = 0; i < level->features.count; i++) {
        const wr_feature *feature = &level->features.items[i];
        if (wr_get_feature_type(feature)->role == WR_FEATURE_ROLE_KEY) {
            draw_lock_number((wr_symbol_frame){context, wr_get_cell_center(feature->cell)},
                             feature->lock, KEY_NUMBER_OFFSET);
        }
    }
}

bool wr_append_symbol_legend(wr_drawable *drawable, const wr_level *level) {
    bool has_door[WR_DOOR_KIND_COUNT] = {}, has_feature[WR_FEATURE_KIND_COUNT] = {};
    for (size_t i = 0; i < level->doors.count; i++) {
        has_door[level->doors.items[i].kind] = true;
    }
    for (size_t i = 0; i < level->features.count; i++) {
        has_feature[level->features.items[i].kind] = true;
    }
    bool ok = true;
    for (size_t kind = 0; ok && kind < WR_DOOR_KIND_COUNT; kind++) {
        ok = !has_door[kind] ||
             WR_PUSH(drawable->arena, &drawable->legend, wr_door_types[kind].legend);
    }
    for (size_t kind = 0; ok && kind < WR_FEATURE_KIND_COUNT; kind++) {
        ok = !has_feature[kind] ||
             WR_PUSH(drawable->arena, &drawable->legend, wr_feature_types[kind].legend);
    }
    wr_update_entrance_legend(drawable, level);
    return ok;
}
