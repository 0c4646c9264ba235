#include "kinds/level/output/tiled/tiled.h"

#include "base/assert.h"
#include "base/text.h"
#include "geometry/cells.h"
#include "kinds/level/output/tiled/layers.h"
#include "kinds/level/output/tiled/props.h"
#include "kinds/level/roles.h"
#include "kinds/level/storey.h"
#include "kinds/level/types/door_types.h"
#include "kinds/level/types/feature_types.h"

const warren_custom_value *wr_get_tiled_property(const wr_tiled_object *object, size_t index) {
    if (index < object->property_count) {
        return &object->properties[index];
    }
    index -= object->property_count;
    return index < object->data.count ? &object->data.items[index] : NULL;
}

const char *wr_get_tiled_type_name(const warren_custom_value *property) {
    if (property->type != WARREN_CUSTOM_NUMBER) {
        return property->type == WARREN_CUSTOM_TEXT ? "string" : "bool";
    }
    double number = property->number;
    return number == floor(number) && fabs(number) <= INT32_MAX ? "int" : "float";
}

void wr_add_tiled_property(wr_tiled_object *object, warren_custom_value property) {
    WR_ASSERT(object->property_count < WR_COUNT_OF(object->properties));
    object->properties[object->property_count++] = property;
}

/* Appends a string property to `object`, unless `text` is NULL or empty. */
static void add_text_property(wr_tiled_object *object, const char *name, const char *text) {
    if (text && *text) {
        wr_add_tiled_property(object,
                              (warren_custom_value){name, WARREN_CUSTOM_TEXT, .text = text});
    }
}

/* Appends an integer property to `object`, unless `number` is 0. */
static void add_integer_property(wr_tiled_object *object, const char *name, uint32_t number) {
    if (number > 0) {
        wr_add_tiled_property(object,
                              (warren_custom_value){name, WARREN_CUSTOM_NUMBER, .number = number});
    }
}

/* Appends the properties `depth` and `roles`, which are separated by spaces, to `object` if `roles`
 * are known. Returns false if allocation fails. */
[[nodiscard]] static bool add_role_properties(wr_arena *arena, wr_tiled_object *object,
                                              wr_room_roles roles) {
    if (!roles.is_known) {
        return true;
    }
    const char *names[WR_ROOM_ROLE_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < WR_ROOM_ROLE_COUNT; i++) {
        if (roles.mask >> i & 1) {
            names[count++] = wr_room_role_names[i];
        }
    }
    const char *text =
        count > 0 ? wr_join_texts(arena, names, count, wr_get_joined_size(names, count)) : "";
    wr_add_tiled_property(object, (warren_custom_value){"roles", WARREN_CUSTOM_TEXT, .text = text});
    wr_add_tiled_property(
        object, (warren_custom_value){"depth", WARREN_CUSTOM_NUMBER, .number = roles.depth});
    return text != NULL;
}

/* Restores the dashes of each name in the custom data of `object` that one of its own properties
 * has, since Tiled keeps one value for a name. Returns false if allocation fails. */
[[nodiscard]] static bool rename_colliding_data(wr_arena *arena, wr_tiled_object *object) {
    const warren_custom_data properties = {object->properties, object->property_count};
    warren_custom_value *items =
        wr_copy_items(arena, object->data.items, object->data.count, sizeof *items);
    for (size_t i = 0; items && i < object->data.count; i++) {
        if (warren_custom_data_find(properties, items[i].name)) {
            size_t size = strlen(items[i].name) + 1;
            char *name = WR_NEW(arena, char, 2 + size);
            if (!name) {
                return false;
            }
            name[0] = name[1] = '-';
            memcpy(name + 2, items[i].name, size);
            items[i].name = name;
        }
    }
    object->data.items = items;
    return items != NULL;
}

bool wr_add_tiled_object(wr_tiled_map *tiled, wr_tiled_object *object) {
    add_text_property(object, "kind", object->type);
    add_text_property(object, "godot_node_type", "area");
    return (object->data.count == 0 || rename_colliding_data(tiled->arena, object)) &&
           WR_PUSH(tiled->arena, &tiled->objects.objects, *object);
}

/* Converts a room's `corner` from cells to pixels. In a thin level, a corner on a left or top side
 * moves past the tiles of that wall. */
static wr_point corner_to_pixels(const wr_tiled_map *tiled, wr_point corner, bool is_left,
                                 bool is_top) {
    if (!tiled->level->is_thick) {
        corner = (wr_point){2 * corner.x + is_left, 2 * corner.y + is_top};
    }
    return (wr_point){corner.x * tiled->tile_size.x, corner.y * tiled->tile_size.y};
}

/* Stores in `object` the outer ring of the largest component of `room`, because a Tiled polygon has
 * one ring. Returns false if allocation fails. */
[[nodiscard]] static bool trace_room_outline(const wr_tiled_map *tiled, const wr_room *room,
                                             wr_tiled_object *object) {
    wr_arena *arena = tiled->arena;
    wr_shape traced;
    wr_box_outline box_outline;
    if (!wr_trace_outline(&(wr_workspace){arena, arena}, &room->shape, &traced) ||
        !wr_find_largest_component(arena, &traced, &traced)) {
        return false;
    }
    const wr_ring *ring = wr_get_outline(&traced, &box_outline)->rings;
    wr_point *points = WR_NEW(arena, wr_point, ring->count);
    for (uint32_t i = 0; points && i < ring->count; i++) {
        wr_point previous = ring->points[(i + ring->count - 1) % ring->count];
        wr_point next = ring->points[(i + 1) % ring->count];
        bool is_left = next.y < previous.y;
        bool is_top = next.x > previous.x;
        wr_point corner = corner_to_pixels(tiled, ring->points[i], is_left, is_top);
        points[i] = (wr_point){corner.x - object->box.left, corner.y - object->box.top};
    }
    object->outline = (wr_ring){points, ring->count};
    return points != NULL;
}

/* Appends the object of `room` to `tiled`. Returns false if allocation fails. */
[[nodiscard]] static bool add_room_object(const wr_writer *writer, wr_tiled_map *tiled,
                                          const wr_room *room, wr_room_roles roles) {
    wr_box box = room->shape.box;
    wr_point first = corner_to_pixels(tiled, (wr_point){box.left, box.top}, true, true);
    wr_point last = corner_to_pixels(tiled, (wr_point){box.right, box.bottom}, false, false);
    wr_tiled_object object = {
        room->name ? room->name : "", "room", {first.x, first.y, last.x, last.y}};
    add_integer_property(&object, "number", room->number);
    add_text_property(&object, "note", room->note);
    if (room->number > 0) {
        add_text_property(&object, "element", writer->view.map->element_kinds[room->kind].name);
        add_text_property(&object, "classes", writer->view.map->element_kinds[room->kind].classes);
    }
    if (room->stamp.is_present) {
        wr_add_tiled_property(&object, (warren_custom_value){"rotation", WARREN_CUSTOM_NUMBER,
                                                             .number = room->stamp.rotation});
        wr_add_tiled_property(&object, (warren_custom_value){"mirrored", WARREN_CUSTOM_BOOLEAN,
                                                             .number = room->stamp.is_mirrored});
    }
    object.data = room->data ? *room->data : object.data;
    return add_role_properties(writer->scratch, &object, roles) &&
           (!room->shape.cells || trace_room_outline(tiled, room, &object)) &&
           wr_add_tiled_object(tiled, &object);
}

wr_box wr_get_pixel_box(const wr_tiled_map *tiled, wr_rect tiles) {
    wr_point scale = tiled->tile_size;
    return (wr_box){tiles.left * scale.x, tiles.top * scale.y, tiles.right * scale.x,
                    tiles.bottom * scale.y};
}

wr_tiled_object wr_describe_builtin_tile(const wr_tiled_map *tiled, unsigned tile) {
    wr_tiled_object object = {"", "", wr_get_pixel_box(tiled, (wr_rect){0, 0, 1, 1})};
    add_text_property(&object, "orientation",
                      wr_tile_orientation_names[wr_get_tile_orientation(tile)]);
    return object;
}

bool wr_add_tile_mark(wr_tiled_map *tiled, wr_cell position, wr_tile_request request,
                      unsigned builtin_id) {
    wr_sort_entry mark = {wr_get_tile_sort_key(position), WR_FIRST_GID + builtin_id};
    if (tiled->selector.tileset) {
        wr_tile_choice choice;
        if (!wr_select_tiles(&tiled->selector, request, &choice)) {
            return false;
        }
        mark.index = wr_choose_gid(&choice, position);
    }
    return WR_PUSH(tiled->arena, &tiled->marks, mark);
}

/* Adds the object and the marks of a door or feature of `type` that covers `tiles`. Its tile in
 * Warren's tileset is `builtin_id`, and `fallback_type` is as in wr_tile_request. Returns false if
 * allocation fails. */
[[nodiscard]] static bool add_marked_object(wr_tiled_map *tiled, wr_rect tiles, const char *type,
                                            const char *fallback_type, unsigned builtin_id,
                                            uint32_t lock) {
    wr_tiled_object object = {"", type, wr_get_pixel_box(tiled, tiles)};
    wr_tile_request request = {type, fallback_type, wr_get_tile_orientation(builtin_id)};
    add_integer_property(&object, "lock", lock);
    bool ok = wr_add_tiled_object(tiled, &object);
    for (wr_cell tile = {.y = tiles.top}; tile.y < tiles.bottom; tile.y++) {
        for (tile.x = tiles.left; ok && tile.x < tiles.right; tile.x++) {
            ok = wr_add_tile_mark(tiled, tile, request, builtin_id);
        }
    }
    return ok;
}

/* Returns the rectangle of the one tile at `position`. */
static wr_rect get_tile_rect(wr_cell position) {
    return (wr_rect){position.x, position.y, position.x + 1, position.y + 1};
}

/* Adds the doors and features of the level. Returns false if allocation fails. */
[[nodiscard]] static bool add_doors_and_features(wr_tiled_map *tiled) {
    const wr_level *level = tiled->level;
    bool ok = true;
    for (size_t i = 0; ok && i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        const wr_door_type *type = wr_get_door_type(door);
        const char *fallback_type = type->has_lock || type->is_secret ? NULL : "door";
        ok = add_marked_object(tiled, wr_get_door_tiles(level, door), type->tiled.type_name,
                               fallback_type, type->tiled.first_tile_id + door->side, door->lock);
    }
    for (size_t i = 0; ok && i < level->features.count; i++) {
        const wr_feature *feature = &level->features.items[i];
        const wr_feature_type *type = wr_get_feature_type(feature);
        ok = add_marked_object(tiled, get_tile_rect(wr_get_cell_tile(level, feature->cell)),
                               type->name, NULL, type->tiled.tile_id, feature->lock);
    }
    return ok;
}

/* Adds an object over the wall tile of each window. Returns false if allocation fails. */
[[nodiscard]] static bool add_windows(wr_tiled_map *tiled) {
    const wr_storey *storey = tiled->level->storey;
    bool ok = true;
    for (size_t i = 0; ok && storey && i < storey->windows.count; i++) {
        wr_edge window = storey->windows.items[i];
        wr_cell tile =
            wr_step_cell(wr_get_cell_tile(tiled->level, window.cell), (wr_direction)window.side, 1);
        ok = wr_add_tiled_object(
            tiled, &(wr_tiled_object){"", "window", wr_get_pixel_box(tiled, get_tile_rect(tile))});
    }
    return ok;
}

/* Returns the size of a tile in pixels under `options`. */
static wr_point get_tile_size(const warren_write_options *options) {
    if (options->tile_size == 0 && options->tileset) {
        return (wr_point){options->tileset->tile_width, options->tileset->tile_height};
    }
    double side = options->tile_size > 0 ? options->tile_size : WR_TILE_SIZE;
    return (wr_point){side, side};
}

bool wr_build_tiled_map(const wr_writer *writer, wr_tiled_map *tiled) {
    const wr_level *level = &wr_get_levels(writer->view.map)[writer->view.first_level];
    *tiled = (wr_tiled_map){.level = level,
                            .arena = writer->scratch,
                            .size = wr_get_size_in_tiles(level),
                            .tile_size = get_tile_size(&writer->options),
                            .selector = {writer->options.tileset, writer->scratch},
                            .walls = wr_make_wall_tile_table(),
                            .objects = {"objects"},
                            .props = {"props"}};
    /* These come first, so that an error about missing tiles begins with them. */
    tiled->floor_rules = wr_create_floor_rules(&tiled->selector);
    tiled->wall_rules = wr_create_wall_rules(&tiled->selector);
    const wr_room_roles *roles = wr_get_room_roles(writer->view.map, level, NULL, writer->scratch);
    bool ok = tiled->floor_rules && tiled->wall_rules && roles &&
              WR_RESERVE(tiled->arena, &tiled->objects.objects,
                         level->rooms.count + level->doors.count + level->features.count +
                             level->props.count);
    for (size_t i = 0; ok && i < level->rooms.count; i++) {
        ok = add_room_object(writer, tiled, &level->rooms.items[i], roles[i]);
    }
    return ok && add_doors_and_features(tiled) && add_windows(tiled) &&
           wr_add_prop_and_terrain_objects(tiled) && wr_add_tile_layers(tiled) &&
           wr_check_missing_tiles(&tiled->selector, writer->error) &&
           wr_check_tile_layers(tiled, writer->error);
}

void wr_write_wang_id(wr_stream *out, const wr_tiled_map *tiled, unsigned tile) {
    for (int i = 0; i < 8; i++) {
        wr_put_text(out, i > 0 ? "," : "");
        wr_put_char(out, tiled->walls.mask_by_tile[tile] >> i & 1 ? '0' : '1');
    }
}
