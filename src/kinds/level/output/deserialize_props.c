/* Reads and validates the props and terrain of a saved level. */
#include "kinds/level/output/saved_props.h"
#include "kinds/level/types/materials.h"
#include "map/custom_data.h"

/* The limit on the total area of props and bridges, as a multiple of the level's area. */
static constexpr int64_t MAX_COVERAGE = 4;

typedef struct props_reader {
    wr_deserializer *reader;
    wr_level *level;
    const wr_symbol *symbols;
    size_t symbol_count;
    int64_t remaining_area;
    wr_bitmap has_terrain; /* The cells of the terrain and bridges read so far. */
} props_reader;

static void read_symbol(wr_deserializer *reader, const wr_data_node *object, wr_symbol *symbol) {
    const wr_data_node *size = wr_read_array(reader, object, "size", 2, 2);
    const wr_data_node *array =
        wr_read_array(reader, object, "layers", 1, WR_MAX_SYMBOL_LAYER_COUNT);
    wr_symbol_layer *layers = WR_DESERIALIZER_NEW(reader, wr_symbol_layer, array->count);
    if (reader->failed) {
        return;
    }
    *symbol = (wr_symbol){.layers = layers, .layer_count = array->count};
    symbol->size.x =
        wr_read_number(reader, &size->items[0], NULL, WR_MIN_SYMBOL_SIZE, WR_MAX_SYMBOL_SIZE);
    symbol->size.y =
        wr_read_number(reader, &size->items[1], NULL, WR_MIN_SYMBOL_SIZE, WR_MAX_SYMBOL_SIZE);
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        const char *source = wr_read_text(reader, &array->items[i], NULL);
        wr_symbol_error error;
        if (!reader->failed && !wr_parse_symbol_layer(source, reader->arena, &layers[i], &error)) {
            wr_check_member(reader, !error.text[0], &array->items[i], NULL, "%s", error.text);
            reader->failed = true;
        }
    }
}

static void read_symbols(props_reader *state, const wr_data_node *object) {
    wr_deserializer *reader = state->reader;
    const wr_data_node *array = wr_read_array(reader, object, "symbols", 0, INT32_MAX);
    wr_symbol *symbols = WR_DESERIALIZER_NEW(reader, wr_symbol, array->count);
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        read_symbol(reader, &array->items[i], &symbols[i]);
    }
    state->symbols = symbols;
    state->symbol_count = array->count;
}

/* Reports an error at `node` unless `cell` is floor. If `is_terrain`, the cell must also have no
 * terrain yet, and is marked as having some. */
static void validate_cell(props_reader *state, const wr_data_node *node, wr_cell cell,
                          bool is_terrain) {
    if (wr_check_member(state->reader, wr_level_is_floor(state->level, cell.x, cell.y), node, NULL,
                        "must be on the floor; got x %d, y %d", (int)cell.x, (int)cell.y) &&
        is_terrain) {
        wr_check_member(state->reader, !wr_bitmap_get_bit(&state->has_terrain, cell.x, cell.y),
                        node, NULL, "must not overlap other terrain or a bridge; got x %d, y %d",
                        (int)cell.x, (int)cell.y);
        wr_bitmap_set_bit(&state->has_terrain, cell.x, cell.y);
    }
}

/* Reads the members `x`, `y`, `width` and `height`, and checks each cell with validate_cell. */
static wr_rect read_rect(props_reader *state, const wr_data_node *object, bool is_terrain) {
    wr_deserializer *reader = state->reader;
    const wr_level *level = state->level;
    int32_t x = (int32_t)wr_read_integer(reader, object, "x", 0, level->width - 1);
    int32_t y = (int32_t)wr_read_integer(reader, object, "y", 0, level->height - 1);
    int32_t width = (int32_t)wr_read_integer(reader, object, "width", 1, level->width - x);
    int32_t height = (int32_t)wr_read_integer(reader, object, "height", 1, level->height - y);
    state->remaining_area -= (int64_t)width * height;
    wr_check_member(reader, state->remaining_area >= 0, object, NULL,
                    "makes the props cover the level more than %d times", (int)MAX_COVERAGE);
    for (int32_t i = 0; i < width * height && !reader->failed; i++) {
        validate_cell(state, object, (wr_cell){x + i % width, y + i / width}, is_terrain);
    }
    return (wr_rect){x, y, x + width, y + height};
}

/* Returns the member `rotation`, or 0 if it is absent. */
static uint16_t read_rotation(wr_deserializer *reader, const wr_data_node *object) {
    int64_t rotation =
        wr_has_member(object, "rotation") ? wr_read_integer(reader, object, "rotation", 0, 270) : 0;
    wr_check_member(reader, rotation % 90 == 0, object, "rotation",
                    "must be 0, 90, 180 or 270; got %d", (int)rotation);
    return (uint16_t)rotation;
}

/* Returns the member `color`, or 0 if it is absent. */
static warren_color read_optional_color(wr_deserializer *reader, const wr_data_node *object) {
    return wr_has_member(object, "color") ? wr_read_color(reader, object, "color") : 0;
}

static void read_prop(props_reader *state, const wr_data_node *object, wr_prop *prop) {
    wr_deserializer *reader = state->reader;
    prop->kind = wr_read_text(reader, object, "kind");
    prop->rect = read_rect(state, object, false);
    prop->rotation = read_rotation(reader, object);
    prop->blocks_movement = wr_read_boolean(reader, object, "blocks");
    prop->blocks_sight = wr_read_boolean(reader, object, "blocks_sight");
    prop->is_hidden = wr_read_boolean(reader, object, "hidden");
    prop->room = wr_has_member(object, "room")
                     ? wr_read_index(reader, object, "room", state->level->rooms.count)
                     : WR_NO_ROOM_INDEX;
    prop->data = wr_read_custom_data(reader, object);
    prop->color = read_optional_color(reader, object);
    if (wr_has_member(object, "light")) {
        const wr_data_node *light = wr_read_object(reader, object, "light");
        prop->light.radius = wr_read_number(reader, light, "radius", 0, WR_MAX_LIGHT_RADIUS);
        prop->light.color = wr_read_color(reader, light, "color");
    }
    if (wr_has_member(object, "symbol")) {
        uint32_t index = wr_read_index(reader, object, "symbol", state->symbol_count);
        prop->symbol = reader->failed ? NULL : &state->symbols[index];
    }
}

/* Reads the member `material`. If it is absent, `kind` must name one. */
static wr_material read_material(wr_deserializer *reader, const wr_data_node *object) {
    const char *names[WR_MATERIAL_COUNT];
    for (size_t i = 0; i < WR_MATERIAL_COUNT; i++) {
        names[i] = wr_materials[i].name;
    }
    const char *key = wr_has_member(object, "material") ? "material" : "kind";
    return (wr_material)wr_read_keyword(reader, object, key, names, WR_MATERIAL_COUNT);
}

static void read_terrain_cells(props_reader *state, const wr_data_node *object,
                               wr_terrain *terrain) {
    wr_deserializer *reader = state->reader;
    const wr_data_node *array = wr_read_array(reader, object, "cells", 0, INT32_MAX);
    terrain->cells.items = WR_DESERIALIZER_NEW(reader, wr_cell, array->count);
    terrain->cells.count = terrain->cells.capacity = array->count;
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        const wr_data_node *pair = wr_read_array(reader, &array->items[i], NULL, 2, 2);
        wr_cell *cell = &terrain->cells.items[i];
        if (pair->count == 2) {
            cell->x =
                (int32_t)wr_read_index(reader, &pair->items[0], NULL, (size_t)state->level->width);
            cell->y =
                (int32_t)wr_read_index(reader, &pair->items[1], NULL, (size_t)state->level->height);
            validate_cell(state, pair, *cell, true);
        }
    }
}

static void read_terrain(props_reader *state, const wr_data_node *object, wr_terrain *terrain) {
    static const char *const axis_names[] = {"x", "y"};
    wr_deserializer *reader = state->reader;
    terrain->kind = wr_read_text(reader, object, "kind");
    terrain->material = read_material(reader, object);
    terrain->blocks_movement = wr_read_boolean(reader, object, "blocks");
    terrain->has_straight_banks = wr_read_boolean(reader, object, "straight_banks");
    terrain->color = read_optional_color(reader, object);
    read_terrain_cells(state, object, terrain);
    const wr_data_node *array = wr_read_array(reader, object, "bridges", 0, INT32_MAX);
    terrain->bridges.items = WR_DESERIALIZER_NEW(reader, wr_bridge, array->count);
    terrain->bridges.count = terrain->bridges.capacity = array->count;
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        wr_bridge *bridge = &terrain->bridges.items[i];
        bridge->rect = read_rect(state, &array->items[i], true);
        bridge->axis = (wr_axis)wr_read_keyword(reader, &array->items[i], "axis", axis_names, 2);
    }
}

void wr_deserialize_props_and_terrain(wr_deserializer *reader, const wr_data_node *object,
                                      wr_level *level) {
    props_reader state = {.reader = reader,
                          .level = level,
                          .remaining_area = MAX_COVERAGE * level->width * level->height};
    read_symbols(&state, object);
    const wr_data_node *array = wr_read_array(reader, object, "props", 0, INT32_MAX);
    level->props.items = WR_DESERIALIZER_NEW(reader, wr_prop, array->count);
    level->props.count = level->props.capacity = array->count;
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        read_prop(&state, &array->items[i], &level->props.items[i]);
    }
    wr_arena_mark mark = wr_arena_get_mark(reader->scratch);
    array = wr_read_array(reader, object, "terrain", 0, INT32_MAX);
    level->terrain.items = WR_DESERIALIZER_NEW(reader, wr_terrain, array->count);
    level->terrain.count = level->terrain.capacity = array->count;
    if (array->count > 0 &&
        !wr_bitmap_init(&state.has_terrain, reader->scratch, level->width, level->height)) {
        reader->failed = true;
    }
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        read_terrain(&state, &array->items[i], &level->terrain.items[i]);
    }
    wr_arena_rewind(reader->scratch, mark);
}

void wr_deserialize_stamp_orientation(wr_deserializer *reader, const wr_data_node *object,
                                      wr_room *room) {
    room->stamp.is_present = wr_has_member(object, "rotation");
    room->stamp.rotation = read_rotation(reader, object);
    room->stamp.is_mirrored = wr_read_boolean(reader, object, "mirrored");
}
