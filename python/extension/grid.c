/* The game queries. Arrays of cells are bytearrays of 32-bit x and y. */
#include "extension.h"

/* An "O&" converter from any sequence of two integers to a warren_cell. */
static int convert_cell(PyObject *sequence, void *address) {
    warren_cell *cell = address;
    PyObject *pair = PySequence_Tuple(sequence);
    bool ok = pair && PyArg_ParseTuple(pair, "ii;a position must be two integers, (x, y)", &cell->x,
                                       &cell->y);
    Py_XDECREF(pair);
    return ok;
}

/* Returns `cell` as a tuple if `is_present`, and otherwise None. */
static PyObject *convert_optional_cell(bool is_present, const warren_cell *cell) {
    return is_present ? Py_BuildValue("ii", cell->x, cell->y) : Py_NewRef(Py_None);
}

/* An "O&" converter from the tuple that Level builds to warren_walk_options. */
static int convert_walk_options(PyObject *tuple, void *address) {
    int flags[3];
    const char *keys = NULL;
    Py_ssize_t size = 0;
    if (!PyArg_ParseTuple(tuple, "pppy#", &flags[0], &flags[1], &flags[2], &keys, &size)) {
        return false;
    }
    *(warren_walk_options *)address =
        (warren_walk_options){.avoids_secret_doors = flags[0],
                              .avoids_locked_doors = flags[1],
                              .ignores_obstacles = flags[2],
                              .keys = (const uint32_t *)keys,
                              .key_count = (size_t)size / sizeof(uint32_t)};
    return true;
}

static PyObject *convert_cell_to_tile(PyObject *, PyObject *arguments) {
    py_level source;
    warren_cell cell;
    if (!PyArg_ParseTuple(arguments, "O&O&", py_to_level, &source, convert_cell, &cell)) {
        return NULL;
    }
    cell = warren_level_cell_to_tile(source.level, cell);
    return convert_optional_cell(true, &cell);
}

static PyObject *convert_tile_to_cell(PyObject *, PyObject *arguments) {
    py_level source;
    warren_cell cell;
    return PyArg_ParseTuple(arguments, "O&O&", py_to_level, &source, convert_cell, &cell)
               ? convert_optional_cell(warren_level_tile_to_cell(source.level, cell, &cell), &cell)
               : NULL;
}

/* Defines the method `name`, which returns `convert(query(grid, position))`. */
#define POSITION_METHOD(name, query, convert)                                                      \
    static PyObject *name(PyObject *, PyObject *arguments) {                                       \
        const warren_grid *grid = NULL;                                                            \
        warren_cell position;                                                                      \
        return PyArg_ParseTuple(arguments, "O&O&", py_to_grid, &grid, convert_cell, &position)     \
                   ? convert(query(grid, position))                                                \
                   : NULL;                                                                         \
    }

POSITION_METHOD(get_tile, warren_grid_get_tile, PyLong_FromLong)
POSITION_METHOD(find_room, warren_grid_find_room, py_from_index)
POSITION_METHOD(is_walkable, warren_grid_is_walkable, PyBool_FromLong)
POSITION_METHOD(is_free, warren_grid_is_free, PyBool_FromLong)

static PyObject *list_room_cells(PyObject *, PyObject *arguments) {
    const warren_grid *grid = NULL;
    unsigned room = 0;
    if (!PyArg_ParseTuple(arguments, "O&I", py_to_grid, &grid, &room)) {
        return NULL;
    }
    size_t count = warren_grid_list_room_cells(grid, room, NULL, 0);
    void *cells = NULL;
    PyObject *array = py_create_bytearray(count * sizeof(warren_cell), &cells);
    warren_grid_list_room_cells(grid, room, cells, array ? count : 0);
    return array;
}

static PyObject *find_room_center(PyObject *, PyObject *arguments) {
    const warren_grid *grid = NULL;
    unsigned room = 0;
    warren_cell cell;
    return PyArg_ParseTuple(arguments, "O&I", py_to_grid, &grid, &room)
               ? convert_optional_cell(warren_grid_find_room_center(grid, room, &cell), &cell)
               : NULL;
}

/* The room -1 wraps to WARREN_NONE. */
static PyObject *pick_free_cell(PyObject *, PyObject *arguments) {
    const warren_grid *grid = NULL;
    unsigned room = 0;
    const char *seed = NULL;
    warren_cell cell;
    return PyArg_ParseTuple(arguments, "O&Is", py_to_grid, &grid, &room, &seed)
               ? convert_optional_cell(warren_grid_pick_free_cell(grid, room, seed, &cell), &cell)
               : NULL;
}

static PyObject *compute_distances(PyObject *, PyObject *arguments) {
    const warren_grid *grid = NULL;
    const char *sources = NULL;
    Py_ssize_t sources_size = 0;
    warren_walk_options options;
    Py_ssize_t cell_count = 0;
    if (!PyArg_ParseTuple(arguments, "O&y#O&n", py_to_grid, &grid, &sources, &sources_size,
                          convert_walk_options, &options, &cell_count)) {
        return NULL;
    }
    void *distances = NULL;
    PyObject *array = py_create_bytearray((size_t)cell_count * sizeof(uint32_t), &distances);
    warren_error error;
    bool ok = true;
    WITHOUT_GIL(ok = !array ||
                     warren_grid_compute_distances(grid, (const warren_cell *)sources,
                                                   (size_t)sources_size / sizeof(warren_cell),
                                                   &options, distances, &error));
    return py_check_result(array, ok, &error);
}

/* Frees `path` and returns its cells, or raises `error` if it is NULL. */
static PyObject *take_path(warren_path *path, const warren_error *error) {
    PyObject *cells =
        path ? PyByteArray_FromStringAndSize((const char *)path->cells,
                                             (Py_ssize_t)(path->count * sizeof *path->cells))
             : py_raise(error);
    warren_path_free(path);
    return cells;
}

static PyObject *find_path(PyObject *, PyObject *arguments) {
    const warren_grid *grid = NULL;
    warren_cell from;
    warren_cell to;
    warren_walk_options options;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&", py_to_grid, &grid, convert_cell, &from,
                          convert_cell, &to, convert_walk_options, &options)) {
        return NULL;
    }
    warren_error error;
    warren_path *path = NULL;
    WITHOUT_GIL(path = warren_grid_find_path(grid, from, to, &options, &error));
    return take_path(path, &error);
}

static PyObject *find_critical_path(PyObject *, PyObject *arguments) {
    const warren_grid *grid = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", py_to_grid, &grid)) {
        return NULL;
    }
    warren_error error;
    warren_path *path = NULL;
    WITHOUT_GIL(path = warren_grid_find_critical_path(grid, &error));
    return take_path(path, &error);
}

static PyObject *compute_autotile_masks(PyObject *, PyObject *arguments) {
    const warren_grid *grid = NULL;
    int scheme = 0;
    Py_ssize_t tile_count = 0;
    if (!PyArg_ParseTuple(arguments, "O&in", py_to_grid, &grid, &scheme, &tile_count)) {
        return NULL;
    }
    void *masks = NULL;
    PyObject *array = py_create_bytearray((size_t)tile_count, &masks);
    warren_error error;
    bool ok = true;
    WITHOUT_GIL(ok = !array || warren_grid_compute_autotile_masks(grid, (warren_autotile)scheme,
                                                                  masks, &error));
    return py_check_result(array, ok, &error);
}

PyMethodDef py_grid_methods[] = {METHOD(convert_cell_to_tile),
                                 METHOD(convert_tile_to_cell),
                                 METHOD(get_tile),
                                 METHOD(find_room),
                                 METHOD(is_walkable),
                                 METHOD(is_free),
                                 METHOD(list_room_cells),
                                 METHOD(find_room_center),
                                 METHOD(pick_free_cell),
                                 METHOD(compute_distances),
                                 METHOD(find_path),
                                 METHOD(find_critical_path),
                                 METHOD(compute_autotile_masks),
                                 {}};
