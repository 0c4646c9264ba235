/* Generates and describes worlds. Their 64-bit coordinates become BigInts. */
#include <warren/world.h>

#include "glue.h"
#include "value.h"

/* Adds the members "x" and "y" to the open object. */
static void add_coordinates(warren_place at) {
    js_add_bigint("x", at.x);
    js_add_bigint("y", at.y);
}

/* Builds an object with the data fields of a `World`. */
EXPORT(bool, js_describe_world, const warren_recipe *recipe, const char *seed) {
    warren_world world;
    if (!warren_world_get(recipe, seed, &world, &js_error)) {
        return false;
    }
    js_open_object(NULL);
    js_add_number("span", world.span);
    js_add_number("tiers", world.tiers);
    js_add_bigint("side", world.side);
    js_add_number("levelWidth", world.level_width);
    js_add_number("levelHeight", world.level_height);
    js_close();
    return true;
}

EXPORT(warren_map *, js_generate_world_window, const warren_recipe *recipe, const char *seed,
       int64_t x, int64_t y, int32_t columns, int32_t rows) {
    return warren_world_window(recipe, seed, (warren_place){x, y}, columns, rows, &js_error);
}

EXPORT(warren_map *, js_generate_world_overview, const warren_recipe *recipe, const char *seed,
       int64_t x, int64_t y, int32_t tier) {
    return warren_world_overview(recipe, seed, (warren_place){x, y}, tier, &js_error);
}

/* Builds the `Place` of the next level on the route between two levels. */
EXPORT(bool, js_describe_route_step, const warren_recipe *recipe, const char *seed, int64_t from_x,
       int64_t from_y, int64_t to_x, int64_t to_y) {
    warren_place next;
    if (!warren_world_route(recipe, seed, (warren_place){from_x, from_y},
                            (warren_place){to_x, to_y}, &next, &js_error)) {
        return false;
    }
    js_open_object(NULL);
    add_coordinates(next);
    js_close();
    return true;
}

/* Builds a `WorldPart`, or null if the map is not part of a world. */
EXPORT(bool, js_describe_world_part, const warren_map *map) {
    const warren_world_part *part = warren_map_world_part(map);
    if (part) {
        js_open_object(NULL);
        add_coordinates(part->at);
        js_add_bigint("columns", part->columns);
        js_add_bigint("rows", part->rows);
        js_add_number("tier", part->tier);
        js_close();
    } else {
        js_add_null(NULL);
    }
    return true;
}
