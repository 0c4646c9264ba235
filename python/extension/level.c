/* Describes levels: their tiles, contents and room graph. */
#include "extension.h"

const char *const py_heading_names[] = {[WARREN_WEST] = "west",
                                        [WARREN_NORTH] = "north",
                                        [WARREN_EAST] = "east",
                                        [WARREN_SOUTH] = "south"};

/* Defines the method `name`, whose only argument is a level, and begins the function of its body.
 */
#define LEVEL_METHOD(name)                                                                         \
    static PyObject *name##_of(const warren_map *map, const warren_level *level);                  \
    static PyObject *name(PyObject *, PyObject *arguments) {                                       \
        py_level source;                                                                           \
        return PyArg_ParseTuple(arguments, "O&", py_to_level, &source)                             \
                   ? name##_of(source.map, source.level)                                           \
                   : NULL;                                                                         \
    }                                                                                              \
    static PyObject *name##_of([[maybe_unused]] const warren_map *map, const warren_level *level)

LEVEL_METHOD(describe_level) {
    warren_level_info info = warren_level_describe(level);
    return Py_BuildValue("iiiiN", info.width, info.height, info.columns, info.rows,
                         PyBool_FromLong(info.is_thick));
}

LEVEL_METHOD(copy_tiles) {
    warren_level_info info = warren_level_describe(level);
    void *tiles = NULL;
    PyObject *array = py_create_bytearray((size_t)info.columns * (size_t)info.rows, &tiles);
    warren_error error;
    bool ok = true;
    WITHOUT_GIL(ok = !array || warren_level_tiles(map, level, tiles, &error));
    return py_check_result(array, ok, &error);
}

LEVEL_METHOD(list_rooms) {
    PyObject *rooms = NULL;
    warren_room room;
    COLLECT(rooms, i, warren_level_room_at(map, level, i, &room),
            Py_BuildValue("nI(iiii)sszzN", (Py_ssize_t)i, room.number, (int)room.bounds.left,
                          (int)room.bounds.top, (int)room.bounds.right, (int)room.bounds.bottom,
                          room.element, room.classes, room.name, room.note,
                          py_from_custom_data(room.data)));
    return rooms;
}

LEVEL_METHOD(list_doors) {
    PyObject *doors = NULL;
    warren_door door;
    COLLECT(doors, i, warren_level_door_at(level, i, &door),
            Py_BuildValue("siisiIN", warren_door_kind_name(door.kind), door.cell.x, door.cell.y,
                          py_heading_names[door.side], door.width, door.lock,
                          PyBool_FromLong(door.is_exterior)));
    return doors;
}

LEVEL_METHOD(list_features) {
    PyObject *features = NULL;
    warren_feature feature;
    COLLECT(features, i, warren_level_feature_at(level, i, &feature),
            Py_BuildValue("siiI", warren_feature_kind_name(feature.kind), feature.cell.x,
                          feature.cell.y, feature.lock));
    return features;
}

LEVEL_METHOD(list_props) {
    PyObject *props = NULL;
    warren_prop prop;
    COLLECT(props, i, warren_level_prop_at(level, i, &prop),
            Py_BuildValue("siiiiiNNNNdN", prop.kind, prop.cell.x, prop.cell.y, prop.width,
                          prop.height, prop.rotation, py_from_index(prop.room),
                          PyBool_FromLong(prop.blocks_movement), PyBool_FromLong(prop.blocks_sight),
                          PyBool_FromLong(prop.is_hidden), prop.light_radius,
                          py_from_custom_data(prop.data)));
    return props;
}

/* Returns the tuple for `terrain`, which is at `index` in `level`. */
static PyObject *convert_terrain(const warren_level *level, size_t index,
                                 const warren_terrain *terrain) {
    void *cells = NULL;
    PyObject *cell_bytes = py_create_bytearray(terrain->cell_count * sizeof(warren_cell), &cells);
    for (size_t i = 0; cells && i < terrain->cell_count; i++) {
        warren_level_terrain_cell_at(level, index, i, (warren_cell *)cells + i);
    }
    PyObject *bridges = NULL;
    warren_terrain_bridge bridge;
    COLLECT(bridges, i, warren_level_terrain_bridge_at(level, index, i, &bridge),
            Py_BuildValue("iiiiN", bridge.cell.x, bridge.cell.y, bridge.width, bridge.height,
                          PyBool_FromLong(bridge.is_horizontal)));
    return Py_BuildValue("ssNNN", terrain->kind, terrain->material,
                         PyBool_FromLong(terrain->blocks_movement), cell_bytes, bridges);
}

LEVEL_METHOD(list_terrain) {
    PyObject *list = NULL;
    warren_terrain terrain;
    COLLECT(list, i, warren_level_terrain_at(level, i, &terrain),
            convert_terrain(level, i, &terrain));
    return list;
}

/* Returns the tuple for `space`, the node at `index` in `graph`. */
static PyObject *convert_space(const warren_graph *graph, size_t index, const warren_space *space) {
    PyObject *exits = NULL;
    warren_exit exit;
    COLLECT(exits, i, warren_graph_exit_at(graph, index, i, &exit),
            Py_BuildValue("IiisNN", exit.to, exit.cell.x, exit.cell.y,
                          py_heading_names[exit.heading], py_from_index(exit.door),
                          PyBool_FromLong(exit.is_choke)));
    PyObject *roles = PyList_New(0);
    for (uint32_t rest = space->roles; roles && rest; rest &= rest - 1) {
        py_append(&roles, PyUnicode_FromString(warren_role_name((warren_role)(rest & -rest))));
    }
    return Py_BuildValue("NNINNNN", PyBool_FromLong(space->is_room),
                         PyBool_FromLong(space->is_choke), space->area,
                         py_from_index(space->distance), py_from_index(space->depth), roles, exits);
}

/* Returns the spaces and the world exits. */
LEVEL_METHOD(describe_graph) {
    warren_error error;
    warren_graph *graph = NULL;
    WITHOUT_GIL(graph = warren_graph_create(map, level, &error));
    if (!graph) {
        return py_raise(&error);
    }
    PyObject *spaces = NULL;
    warren_space space;
    COLLECT(spaces, i, warren_graph_space_at(graph, i, &space), convert_space(graph, i, &space));
    PyObject *exits = NULL;
    warren_world_exit exit;
    COLLECT(exits, i, warren_graph_world_exit_at(graph, i, &exit),
            Py_BuildValue("Iiis(LL)(ii)", exit.space, exit.cell.x, exit.cell.y,
                          py_heading_names[exit.heading], (long long)exit.neighbor.x,
                          (long long)exit.neighbor.y, exit.arrival.x, exit.arrival.y));
    warren_graph_free(graph);
    return Py_BuildValue("NN", spaces, exits);
}

LEVEL_METHOD(create_grid) {
    warren_error error;
    warren_grid *grid = NULL;
    WITHOUT_GIL(grid = warren_grid_create(map, level, &error));
    return py_wrap_grid(grid, &error);
}

PyMethodDef py_level_methods[] = {METHOD(describe_level), METHOD(copy_tiles),
                                  METHOD(list_rooms),     METHOD(list_doors),
                                  METHOD(list_features),  METHOD(list_props),
                                  METHOD(list_terrain),   METHOD(describe_graph),
                                  METHOD(create_grid),    {}};
