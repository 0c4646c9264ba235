/* Describes levels: dimensions, tiles, rooms, doors, features and the room graph. */
#include <warren/level.h>
#include <warren/props.h>

#include "glue.h"
#include "value.h"

const char *const js_heading_names[] = {[WARREN_WEST] = "west",
                                        [WARREN_NORTH] = "north",
                                        [WARREN_EAST] = "east",
                                        [WARREN_SOUTH] = "south"};

void js_add_cell(warren_cell cell) {
    js_add_number("x", cell.x);
    js_add_number("y", cell.y);
}

/* Exports a getter for one field of warren_level_describe. These fields are read for nearly every
 * map, and five direct calls are faster than building an object. */
#define EXPORT_LEVEL_GETTER(name, field)                                                           \
    EXPORT(int32_t, name, const warren_level *level) {                                             \
        return (int32_t)warren_level_describe(level).field;                                        \
    }

EXPORT_LEVEL_GETTER(js_get_level_width, width)
EXPORT_LEVEL_GETTER(js_get_level_height, height)
EXPORT_LEVEL_GETTER(js_get_level_columns, columns)
EXPORT_LEVEL_GETTER(js_get_level_rows, rows)
EXPORT_LEVEL_GETTER(js_is_level_thick, is_thick)

EXPORT(bool, js_copy_level_tiles, const warren_map *map, const warren_level *level,
       uint8_t *tiles) {
    return warren_level_tiles(map, level, tiles, &js_error);
}

/* Adds the members "roles" and "depth" of the room at `index` in `graph`. */
static void add_roles(const warren_graph *graph, size_t index) {
    warren_space space;
    warren_graph_space_at(graph, index, &space);
    js_open_array("roles");
    for (uint32_t rest = space.roles; rest; rest &= rest - 1) {
        js_add_string(NULL, warren_role_name((warren_role)(rest & -rest)));
    }
    js_close();
    js_add_index("depth", space.depth);
}

/* Adds the member "stamp" of the room at `index` in `level`: a `Stamp`, or null. */
static void add_stamp(const warren_level *level, size_t index) {
    warren_stamp stamp;
    if (!warren_level_room_stamp(level, index, &stamp)) {
        js_add_null("stamp");
        return;
    }
    js_open_object("stamp");
    js_add_number("rotation", stamp.rotation);
    js_add_boolean("isMirrored", stamp.is_mirrored);
    js_close();
}

/* Adds the member "exits": the edges of `graph` that leave the node with index `space`. */
static void add_exits(const warren_graph *graph, size_t space) {
    js_open_array("exits");
    warren_exit exit;
    for (size_t i = 0; warren_graph_exit_at(graph, space, i, &exit); i++) {
        js_open_object(NULL);
        js_add_number("to", exit.to);
        js_add_cell(exit.cell);
        js_add_string("heading", js_heading_names[exit.heading]);
        js_add_index("door", exit.door);
        js_add_boolean("isChoke", exit.is_choke);
        js_close();
    }
    js_close();
}

/* Builds an array of `Room`. */
EXPORT(bool, js_describe_rooms, const warren_map *map, const warren_level *level) {
    warren_graph *graph = NULL;
    if (warren_level_describe(level).room_count > 0 &&
        !(graph = warren_graph_create(map, level, &js_error))) {
        return false;
    }
    js_open_array(NULL);
    warren_room room;
    for (size_t i = 0; warren_level_room_at(map, level, i, &room); i++) {
        js_open_object(NULL);
        js_add_number("index", i);
        js_add_number("number", room.number);
        js_add_box("bounds", room.bounds);
        js_add_index("region", room.region);
        js_add_string("element", room.element);
        js_add_string("classes", room.classes);
        js_add_string("name", room.name);
        js_add_string("note", room.note);
        add_stamp(level, i);
        add_roles(graph, i);
        add_exits(graph, i);
        js_add_custom_data(room.data);
        js_close();
    }
    js_close();
    warren_graph_free(graph);
    return true;
}

/* Builds an array of the rows of the wandering table. */
EXPORT(bool, js_describe_wandering, const warren_level *level) {
    js_open_array(NULL);
    const char *row;
    for (size_t i = 0; (row = warren_level_wandering_at(level, i)); i++) {
        js_add_string(NULL, row);
    }
    js_close();
    return true;
}

/* Builds an array of `Street`. */
EXPORT(bool, js_describe_streets, const warren_level *level) {
    js_open_array(NULL);
    warren_street street;
    for (size_t i = 0; warren_level_street_at(level, i, &street); i++) {
        js_open_object(NULL);
        js_add_string("name", street.name);
        js_add_box("bounds", street.bounds);
        js_close();
    }
    js_close();
    return true;
}

/* Builds an array of `Door`. */
EXPORT(bool, js_describe_doors, const warren_level *level) {
    js_open_array(NULL);
    warren_door door;
    for (size_t i = 0; warren_level_door_at(level, i, &door); i++) {
        js_open_object(NULL);
        js_add_cell(door.cell);
        js_add_string("side", js_heading_names[door.side]);
        js_add_string("kind", warren_door_kind_name(door.kind));
        js_add_number("lock", door.lock);
        js_add_number("width", door.width);
        js_add_boolean("isExterior", door.is_exterior);
        js_close();
    }
    js_close();
    return true;
}

/* Builds an array of `Feature`. */
EXPORT(bool, js_describe_features, const warren_level *level) {
    js_open_array(NULL);
    warren_feature feature;
    for (size_t i = 0; warren_level_feature_at(level, i, &feature); i++) {
        js_open_object(NULL);
        js_add_cell(feature.cell);
        js_add_string("kind", warren_feature_kind_name(feature.kind));
        js_add_number("lock", feature.lock);
        js_close();
    }
    js_close();
    return true;
}

/* Builds the room graph of `level` as an array of `Space`. */
EXPORT(bool, js_describe_spaces, const warren_map *map, const warren_level *level) {
    warren_graph *graph = warren_graph_create(map, level, &js_error);
    if (!graph) {
        return false;
    }
    js_open_array(NULL);
    warren_space space;
    for (size_t i = 0; warren_graph_space_at(graph, i, &space); i++) {
        js_open_object(NULL);
        js_add_boolean("isRoom", space.is_room);
        js_add_boolean("isChoke", space.is_choke);
        js_add_number("area", space.area);
        js_add_index("distance", space.distance);
        add_exits(graph, i);
        js_close();
    }
    js_close();
    warren_graph_free(graph);
    return true;
}

/* Builds an array of `WorldExit`. */
EXPORT(bool, js_describe_world_exits, const warren_map *map, const warren_level *level) {
    warren_graph *graph = warren_graph_create(map, level, &js_error);
    if (!graph) {
        return false;
    }
    js_open_array(NULL);
    warren_world_exit exit;
    for (size_t i = 0; warren_graph_world_exit_at(graph, i, &exit); i++) {
        js_open_object(NULL);
        js_add_number("space", exit.space);
        js_add_cell(exit.cell);
        js_add_string("heading", js_heading_names[exit.heading]);
        js_open_object("neighbor");
        js_add_bigint("x", exit.neighbor.x);
        js_add_bigint("y", exit.neighbor.y);
        js_close();
        js_open_object("arrival");
        js_add_cell(exit.arrival);
        js_close();
        js_close();
    }
    js_close();
    warren_graph_free(graph);
    return true;
}
