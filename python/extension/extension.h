/* Declarations shared by the extension module warren_maps._core, which uses only Warren's public
 * headers and Python's stable ABI. python/warren_maps/_core.pyi declares its functions for Python.
 *
 * Library objects are capsules. Structs become tuples, in the order of the fields of the classes in
 * python/warren_maps. A function that fails returns NULL or false with an exception set. */
#ifndef WARREN_PYTHON_EXTENSION_H
#define WARREN_PYTHON_EXTENSION_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#include <warren/io.h>
#include <warren/warren.h>

/* Runs the statements with the global interpreter lock released. */
#define WITHOUT_GIL(...)                                                                           \
    do {                                                                                           \
        PyThreadState *thread_state = PyEval_SaveThread();                                         \
        __VA_ARGS__;                                                                               \
        PyEval_RestoreThread(thread_state);                                                        \
    } while (false)

/* A row of a method table, for a function that takes a tuple of arguments. */
#define METHOD(name) {#name, name, METH_VARARGS, NULL}

/* Each file's functions. A table ends with a row of zeros. */
extern PyMethodDef py_recipe_methods[], py_map_methods[], py_output_methods[], py_level_methods[],
    py_grid_methods[], py_world_methods[], py_building_methods[];

/* Indexed by warren_heading. */
extern const char *const py_heading_names[];

/* Returns the WarrenError that describes `error`. */
PyObject *py_create_error(const warren_error *error);

/* Raises the WarrenError that describes `error`. Returns NULL. */
PyObject *py_raise(const warren_error *error);

/* py_wrap_NAME returns a capsule that owns `object`, or raises `error` if that is NULL. py_to_NAME
 * is an "O&" converter from such a capsule to a pointer. */
#define DECLARE_CAPSULE(name)                                                                      \
    PyObject *py_wrap_##name(warren_##name *object, const warren_error *error);                    \
    int py_to_##name(PyObject *capsule, void *pointer)

DECLARE_CAPSULE(recipe);
DECLARE_CAPSULE(map);
DECLARE_CAPSULE(grid);
DECLARE_CAPSULE(tileset);

/* A level and its map. */
typedef struct py_level {
    const warren_map *map;
    const warren_level *level;
} py_level;

/* An "O&" converter from the tuple (map, level index) to a py_level. */
int py_to_level(PyObject *pair, void *level);

/* Appends `item`, which may be NULL after a failure, to `*list`, and releases it. On failure,
 * releases `*list` too and sets it to NULL. Returns whether `*list` is still valid. */
bool py_append(PyObject **list, PyObject *item);

/* Sets `list` to a list of the values of `item` for each index `i` at which `has_item` holds. */
#define COLLECT(list, i, has_item, item)                                                           \
    do {                                                                                           \
        (list) = PyList_New(0);                                                                    \
        for (size_t i = 0; (list) && (has_item) && py_append(&(list), item); (i)++) {              \
        }                                                                                          \
    } while (false)

/* Returns `index` as an int, or None if it is WARREN_NONE. */
PyObject *py_from_index(uint32_t index);

/* Returns `box` as the tuple (left, top, right, bottom). */
PyObject *py_from_box(warren_box box);

/* Returns a dict of the values in `data`. */
PyObject *py_from_custom_data(warren_custom_data data);

/* Returns an uninitialized bytearray of `size` bytes, and stores its address in `*bytes`. */
PyObject *py_create_bytearray(size_t size, void **bytes);

/* Returns `result` if `ok`. Otherwise releases it and raises `error`. */
PyObject *py_check_result(PyObject *result, bool ok, const warren_error *error);

#endif
