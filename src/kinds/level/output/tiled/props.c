#include "kinds/level/output/tiled/props.h"

#include "base/color.h"
#include "kinds/level/types/materials.h"

static void add_number(wr_tiled_object *object, const char *name, double number) {
    wr_add_tiled_property(object,
                          (warren_custom_value){name, WARREN_CUSTOM_NUMBER, .number = number});
}

static void add_boolean(wr_tiled_object *object, const char *name, bool value) {
    wr_add_tiled_property(object,
                          (warren_custom_value){name, WARREN_CUSTOM_BOOLEAN, .number = value});
}

static void add_text(wr_tiled_object *object, const char *name, const char *text) {
    wr_add_tiled_property(object, (warren_custom_value){name, WARREN_CUSTOM_TEXT, .text = text});
}

/* Appends `color` to `object` as a string in CSS notation, unless it is 0. Returns false if
 * allocation fails. */
[[nodiscard]] static bool add_color(wr_arena *arena, wr_tiled_object *object, const char *name,
                                    warren_color color) {
    if (!color) {
        return true;
    }
    wr_color_buffer buffer = wr_format_color(color);
    const char *text = wr_copy_text(arena, buffer.text, strlen(buffer.text));
    add_text(object, name, text);
    return text != NULL;
}

/* Appends a tile object from the user's tileset that shows `prop`, rotated and stretched to fill
 * `box`. Returns false if allocation fails. */
[[nodiscard]] static bool add_prop_tile(wr_tiled_map *tiled, const wr_prop *prop, wr_box box) {
    wr_tile_choice choice;
    if (!wr_select_tiles(&tiled->selector, (wr_tile_request){prop->kind, "prop"}, &choice)) {
        return false;
    }
    wr_point size = {wr_get_box_width(box), wr_get_box_depth(box)};
    wr_point center = {box.left + size.x / 2, box.top + size.y / 2};
    size = prop->rotation % 180 == 0 ? size : (wr_point){size.y, size.x};
    wr_point anchor = tiled->selector.tileset->anchor;
    wr_point offset = {(anchor.x - 0.5) * size.x, (anchor.y - 0.5) * size.y};
    for (int angle = 0; angle < prop->rotation; angle += 90) {
        offset = (wr_point){-offset.y, offset.x};
    }
    wr_point origin = {center.x + offset.x, center.y + offset.y};
    wr_tiled_object object = {
        prop->kind, "", (wr_box){origin.x, origin.y, origin.x + size.x, origin.y + size.y},
        .gid = wr_choose_gid(&choice, (wr_cell){prop->rect.left, prop->rect.top}),
        .rotation = prop->rotation};
    return WR_PUSH(tiled->arena, &tiled->props.objects, object);
}

/* Appends the object of `prop`. Its box is the covered tiles, so its rotation is a property rather
 * than the object's own. Returns false if allocation fails. */
[[nodiscard]] static bool add_prop_object(wr_tiled_map *tiled, const wr_prop *prop) {
    const wr_level *level = tiled->level;
    wr_cell first = wr_get_cell_tile(level, (wr_cell){prop->rect.left, prop->rect.top});
    wr_cell last = wr_get_cell_tile(level, (wr_cell){prop->rect.right - 1, prop->rect.bottom - 1});
    wr_rect tiles = {first.x, first.y, last.x + 1, last.y + 1};
    wr_tiled_object object = {prop->kind, "prop", wr_get_pixel_box(tiled, tiles)};
    add_number(&object, "rotation", prop->rotation);
    add_boolean(&object, "blocks", prop->blocks_movement);
    add_boolean(&object, "blocks_sight", prop->blocks_sight);
    add_boolean(&object, "hidden", prop->is_hidden);
    if (prop->room != WR_NO_ROOM_INDEX && level->rooms.items[prop->room].number > 0) {
        add_number(&object, "room", level->rooms.items[prop->room].number);
    }
    bool has_light = prop->light.radius > 0;
    if (has_light) {
        add_number(&object, "light_radius", prop->light.radius);
    }
    object.data = prop->data ? *prop->data : object.data;
    return (!has_light || add_color(tiled->arena, &object, "light_color", prop->light.color)) &&
           add_color(tiled->arena, &object, "color", prop->color) &&
           wr_add_tiled_object(tiled, &object) &&
           (!tiled->selector.tileset || prop->is_hidden || add_prop_tile(tiled, prop, object.box));
}

/* Appends the object of `patch`. Returns false if allocation fails. */
[[nodiscard]] static bool add_patch_object(wr_tiled_map *tiled, const wr_terrain_patch *patch) {
    const wr_terrain *terrain = patch->terrain;
    wr_tiled_object object = {terrain->kind, patch->bridge ? "bridge" : "terrain",
                              wr_get_pixel_box(tiled, patch->tiles)};
    if (patch->bridge) {
        add_text(&object, "axis", patch->bridge->axis == WR_X ? "x" : "y");
        return wr_add_tiled_object(tiled, &object);
    }
    add_text(&object, "material", wr_materials[terrain->material].name);
    add_boolean(&object, "blocks", terrain->blocks_movement);
    return add_color(tiled->arena, &object, "color", terrain->color) &&
           wr_add_tiled_object(tiled, &object);
}

bool wr_add_prop_and_terrain_objects(wr_tiled_map *tiled) {
    bool ok = wr_find_terrain_patches(tiled->level, tiled->arena, &tiled->patches);
    for (size_t i = 0; ok && i < tiled->patches.count; i++) {
        ok = add_patch_object(tiled, &tiled->patches.items[i]);
    }
    for (size_t i = 0; ok && i < tiled->level->props.count; i++) {
        ok = add_prop_object(tiled, &tiled->level->props.items[i]);
    }
    return ok;
}
