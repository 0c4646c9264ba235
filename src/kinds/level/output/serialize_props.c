/* Writes the props and terrain of a saved level. deserialize_props.c reads them. */
#include "base/interner.h"
#include "kinds/level/output/saved_props.h"
#include "kinds/level/types/materials.h"
#include "map/custom_data.h"

/* The distinct symbols of a level in order of first use, so that a player's file has none of a
 * hidden prop. */
typedef struct symbol_table {
    wr_arena *arena;
    wr_interner hashes;
    WR_ARRAY(wr_symbol) symbols;
} symbol_table;

/* Adds `symbol` to `table` and writes its index as the member `symbol`, unless it is NULL. Returns
 * false if allocation fails. */
[[nodiscard]] static bool write_symbol_index(wr_json_writer *json, symbol_table *table,
                                             const wr_symbol *symbol) {
    if (!symbol) {
        return true;
    }
    wr_seed hash = wr_hash_symbol(symbol);
    uint32_t index = wr_intern_string(&table->hashes, table->arena, &hash, sizeof hash);
    wr_json_write_integer(json, "symbol", index);
    return index != WR_NO_STRING_ID &&
           (index < table->symbols.count || WR_PUSH(table->arena, &table->symbols, *symbol));
}

/* Writes the members `x`, `y`, `width` and `height`. */
static void write_rect(wr_json_writer *json, wr_rect rect) {
    wr_json_write_integer(json, "x", rect.left);
    wr_json_write_integer(json, "y", rect.top);
    wr_json_write_integer(json, "width", rect.right - rect.left);
    wr_json_write_integer(json, "height", rect.bottom - rect.top);
}

/* Writes the member `color`, unless `color` is 0. */
static void write_optional_color(wr_json_writer *json, warren_color color) {
    if (color) {
        wr_json_write_color(json, "color", color);
    }
}

[[nodiscard]] static bool write_prop(wr_json_writer *json, symbol_table *table,
                                     const wr_prop *prop) {
    wr_json_break_line(json);
    wr_json_open_object(json, NULL);
    wr_json_write_text(json, "kind", prop->kind);
    write_rect(json, prop->rect);
    wr_json_write_integer(json, "rotation", prop->rotation);
    wr_json_write_boolean(json, "blocks", prop->blocks_movement);
    if (prop->room != WR_NO_ROOM_INDEX) {
        wr_json_write_integer(json, "room", prop->room);
    }
    if (prop->blocks_sight) {
        wr_json_write_boolean(json, "blocks_sight", true);
    }
    if (prop->is_hidden) {
        wr_json_write_boolean(json, "hidden", true);
    }
    if (prop->light.radius > 0) {
        wr_json_open_object(json, "light");
        wr_json_write_double(json, "radius", prop->light.radius);
        wr_json_write_color(json, "color", prop->light.color);
        wr_json_close_object(json);
    }
    write_optional_color(json, prop->color);
    wr_json_write_custom_data(json, prop->data);
    bool ok = write_symbol_index(json, table, prop->symbol);
    wr_json_close_object(json);
    return ok;
}

static void write_terrain(wr_json_writer *json, const wr_terrain *terrain) {
    wr_json_break_line(json);
    wr_json_open_object(json, NULL);
    wr_json_write_text(json, "kind", terrain->kind);
    wr_json_write_text(json, "material", wr_materials[terrain->material].name);
    wr_json_write_boolean(json, "blocks", terrain->blocks_movement);
    if (terrain->has_straight_banks) {
        wr_json_write_boolean(json, "straight_banks", true);
    }
    write_optional_color(json, terrain->color);
    wr_json_open_array(json, "cells");
    for (size_t i = 0; i < terrain->cells.count; i++) {
        wr_cell cell = terrain->cells.items[i];
        wr_json_write_point(json, NULL, (wr_point){cell.x, cell.y});
    }
    wr_json_close_array(json);
    wr_json_open_array(json, "bridges");
    for (size_t i = 0; i < terrain->bridges.count; i++) {
        const wr_bridge *bridge = &terrain->bridges.items[i];
        wr_json_open_object(json, NULL);
        write_rect(json, bridge->rect);
        wr_json_write_text(json, "axis", bridge->axis == WR_X ? "x" : "y");
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
    wr_json_close_object(json);
}

/* Writes the member `symbols`, unless `table` is empty. */
static void write_symbols(wr_json_writer *json, const symbol_table *table) {
    if (table->symbols.count == 0) {
        return;
    }
    wr_json_break_line(json);
    wr_json_open_array(json, "symbols");
    for (size_t i = 0; i < table->symbols.count; i++) {
        const wr_symbol *symbol = &table->symbols.items[i];
        wr_json_break_line(json);
        wr_json_open_object(json, NULL);
        wr_json_write_point(json, "size", symbol->size);
        wr_json_open_array(json, "layers");
        for (size_t layer = 0; layer < symbol->layer_count; layer++) {
            wr_json_write_text(json, NULL, symbol->layers[layer].source);
        }
        wr_json_close_array(json);
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
}

bool wr_serialize_props_and_terrain(wr_json_writer *json, const wr_level *level,
                                    wr_arena *scratch) {
    symbol_table table = {.arena = scratch};
    bool ok = true;
    wr_json_break_line(json);
    wr_json_open_array(json, "props");
    for (size_t i = 0; ok && i < level->props.count; i++) {
        ok = write_prop(json, &table, &level->props.items[i]);
    }
    wr_json_close_array(json);
    wr_json_break_line(json);
    wr_json_open_array(json, "terrain");
    for (size_t i = 0; i < level->terrain.count; i++) {
        write_terrain(json, &level->terrain.items[i]);
    }
    wr_json_close_array(json);
    write_symbols(json, &table);
    return ok;
}

void wr_serialize_stamp_orientation(wr_json_writer *json, const wr_room *room) {
    if (room->stamp.is_present) {
        wr_json_write_integer(json, "rotation", room->stamp.rotation);
        wr_json_write_boolean(json, "mirrored", room->stamp.is_mirrored);
    }
}
