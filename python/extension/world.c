/* Generates and describes worlds. */
#include "extension.h"

/* An "O&" converter from any sequence of two integers to a warren_place. */
static int convert_place(PyObject *sequence, void *address) {
    long long x = 0;
    long long y = 0;
    PyObject *pair = PySequence_Tuple(sequence);
    bool ok = pair && PyArg_ParseTuple(pair, "LL;a position must be two integers, (x, y)", &x, &y);
    Py_XDECREF(pair);
    *(warren_place *)address = (warren_place){x, y};
    return ok;
}

static PyObject *describe_world(PyObject *, PyObject *arguments) {
    const warren_recipe *recipe = NULL;
    const char *seed = NULL;
    if (!PyArg_ParseTuple(arguments, "O&s", py_to_recipe, &recipe, &seed)) {
        return NULL;
    }
    warren_error error;
    warren_world world;
    return warren_world_get(recipe, seed, &world, &error)
               ? Py_BuildValue("iiLii", world.span, world.tiers, (long long)world.side,
                               world.level_width, world.level_height)
               : py_raise(&error);
}

static PyObject *generate_window(PyObject *, PyObject *arguments) {
    const warren_recipe *recipe = NULL;
    const char *seed = NULL;
    warren_place at;
    int columns = 0;
    int rows = 0;
    if (!PyArg_ParseTuple(arguments, "O&sO&ii", py_to_recipe, &recipe, &seed, convert_place, &at,
                          &columns, &rows)) {
        return NULL;
    }
    warren_error error;
    warren_map *map = NULL;
    WITHOUT_GIL(map = warren_world_window(recipe, seed, at, columns, rows, &error));
    return py_wrap_map(map, &error);
}

static PyObject *generate_overview(PyObject *, PyObject *arguments) {
    const warren_recipe *recipe = NULL;
    const char *seed = NULL;
    warren_place at;
    int tier = 0;
    if (!PyArg_ParseTuple(arguments, "O&sO&i", py_to_recipe, &recipe, &seed, convert_place, &at,
                          &tier)) {
        return NULL;
    }
    warren_error error;
    warren_map *map = NULL;
    WITHOUT_GIL(map = warren_world_overview(recipe, seed, at, tier, &error));
    return py_wrap_map(map, &error);
}

static PyObject *find_next_level(PyObject *, PyObject *arguments) {
    const warren_recipe *recipe = NULL;
    const char *seed = NULL;
    warren_place from;
    warren_place to;
    if (!PyArg_ParseTuple(arguments, "O&sO&O&", py_to_recipe, &recipe, &seed, convert_place, &from,
                          convert_place, &to)) {
        return NULL;
    }
    warren_error error;
    warren_place next;
    return warren_world_route(recipe, seed, from, to, &next, &error)
               ? Py_BuildValue("LL", (long long)next.x, (long long)next.y)
               : py_raise(&error);
}

PyMethodDef py_world_methods[] = {METHOD(describe_world),
                                  METHOD(generate_window),
                                  METHOD(generate_overview),
                                  METHOD(find_next_level),
                                  {}};
