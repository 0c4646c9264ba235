/* Describes the props and terrain of levels. Colors are numbers, which js/src/props.ts formats. */
#include <warren/props.h>

#include "glue.h"
#include "value.h"

/* Adds the members "x", "y", "width" and "height" to the open object. */
static void add_extent(warren_cell cell, int32_t width, int32_t height) {
    js_add_number("x", cell.x);
    js_add_number("y", cell.y);
    js_add_number("width", width);
    js_add_number("height", height);
}

/* Builds an array of `RawProp`. */
EXPORT(bool, js_describe_props, const warren_level *level) {
    js_open_array(NULL);
    warren_prop prop;
    for (size_t i = 0; warren_level_prop_at(level, i, &prop); i++) {
        js_open_object(NULL);
        js_add_string("kind", prop.kind);
        add_extent(prop.cell, prop.width, prop.height);
        js_add_number("rotation", prop.rotation);
        js_add_index("room", prop.room);
        js_add_boolean("blocks", prop.blocks_movement);
        js_add_boolean("blocksSight", prop.blocks_sight);
        js_add_boolean("isHidden", prop.is_hidden);
        js_open_object("light");
        js_add_number("radius", prop.light_radius);
        js_add_number("color", prop.light_color);
        js_close();
        js_add_number("color", prop.color);
        js_add_custom_data(prop.data);
        js_close();
    }
    js_close();
    return true;
}

/* Adds the members "cells" and "bridges" of the terrain with index `terrain` in `level`. */
static void add_cells_and_bridges(const warren_level *level, size_t terrain) {
    js_open_array("cells");
    warren_cell cell;
    for (size_t i = 0; warren_level_terrain_cell_at(level, terrain, i, &cell); i++) {
        js_open_object(NULL);
        js_add_number("x", cell.x);
        js_add_number("y", cell.y);
        js_close();
    }
    js_close();
    js_open_array("bridges");
    warren_terrain_bridge bridge;
    for (size_t i = 0; warren_level_terrain_bridge_at(level, terrain, i, &bridge); i++) {
        js_open_object(NULL);
        add_extent(bridge.cell, bridge.width, bridge.height);
        js_add_string("axis", bridge.is_horizontal ? "x" : "y");
        js_close();
    }
    js_close();
}

/* Builds an array of `RawTerrain`. */
EXPORT(bool, js_describe_terrain, const warren_level *level) {
    js_open_array(NULL);
    warren_terrain terrain;
    for (size_t i = 0; warren_level_terrain_at(level, i, &terrain); i++) {
        js_open_object(NULL);
        js_add_string("kind", terrain.kind);
        js_add_string("material", terrain.material);
        js_add_boolean("blocks", terrain.blocks_movement);
        js_add_number("color", terrain.color);
        add_cells_and_bridges(level, i);
        js_close();
    }
    js_close();
    return true;
}
