/* Writes and saves maps, and lists the formats and styles. */
#include "extension.h"

/* An "O&" converter from a tileset's capsule, or None. */
static int convert_tileset(PyObject *object, void *pointer) {
    return object == Py_None || py_to_tileset(object, pointer);
}

/* An "O&" converter from the tuple that _options.py builds to warren_write_options, whose strings
 * the tuple owns. */
static int convert_write_options(PyObject *tuple, void *address) {
    warren_write_options *options = address;
    int is_player_view = false;
    int is_battle_map = false;
    int solution = 0;
    Py_ssize_t level = 0;
    *options = (warren_write_options){};
    if (!PyArg_ParseTuple(tuple, "zdpnzpzizO&I:write", &options->style, &options->scale,
                          &is_player_view, &level, &options->paper, &is_battle_map,
                          &options->battle_rooms, &solution, &options->picture_name,
                          convert_tileset, &options->tileset, &options->tile_size)) {
        return false;
    }
    options->view = is_player_view ? WARREN_VIEW_PLAYER : WARREN_VIEW_GM;
    options->level = (size_t)level;
    options->battle_map = is_battle_map;
    options->solution = (warren_solution)solution;
    return true;
}

/* Frees `buffer`, and returns its contents as bytes if `is_binary`, and otherwise as a str. Unless
 * `ok`, raises `error` instead. */
static PyObject *take_output(warren_buffer *buffer, bool is_binary, bool ok,
                             const warren_error *error) {
    PyObject *output = NULL;
    if (!ok) {
        py_raise(error);
    } else if (is_binary) {
        output = PyBytes_FromStringAndSize(buffer->bytes, (Py_ssize_t)buffer->size);
    } else {
        output = PyUnicode_DecodeUTF8(buffer->bytes, (Py_ssize_t)buffer->size, NULL);
    }
    warren_buffer_free(buffer);
    return output;
}

static PyObject *write_map(PyObject *, PyObject *arguments) {
    const warren_map *map = NULL;
    const char *format = NULL;
    warren_write_options options;
    if (!PyArg_ParseTuple(arguments, "O&sO&:write", py_to_map, &map, &format, convert_write_options,
                          &options)) {
        return NULL;
    }
    warren_error error;
    warren_buffer buffer = {};
    bool ok = false;
    WITHOUT_GIL(
        ok = warren_io_write(map, format, &options, warren_buffer_get_sink(&buffer), &error));
    return take_output(&buffer, ok && warren_format_find(format, NULL)->is_binary, ok, &error);
}

/* A listener that appends `path` and its NUL to the warren_buffer `user`. */
static void record_path(void *user, const char *path) {
    warren_buffer_get_sink(user).write(user, path, strlen(path) + 1);
}

/* Returns the paths of the saved files, each followed by a NUL. */
static PyObject *save_map(PyObject *, PyObject *arguments) {
    const warren_map *map = NULL;
    const char *path = NULL;
    const char *format = NULL;
    warren_write_options options;
    if (!PyArg_ParseTuple(arguments, "O&yzO&:save", py_to_map, &map, &path, &format,
                          convert_write_options, &options)) {
        return NULL;
    }
    warren_error error;
    warren_buffer paths = {};
    bool ok = false;
    WITHOUT_GIL(ok = warren_io_save_and_list(map, path, format, &options,
                                             (warren_listener){record_path, &paths}, &error));
    return take_output(&paths, true, ok, &error);
}

static PyObject *write_book(PyObject *, PyObject *arguments) {
    PyObject *capsules = NULL;
    Py_ssize_t maps_per_page = 0;
    warren_write_options options;
    if (!PyArg_ParseTuple(arguments, "O!nO&", &PyTuple_Type, &capsules, &maps_per_page,
                          convert_write_options, &options)) {
        return NULL;
    }
    size_t map_count = (size_t)PyTuple_Size(capsules);
    const warren_map **maps = PyMem_Calloc(map_count, sizeof *maps);
    bool ok = maps || PyErr_NoMemory();
    for (size_t i = 0; ok && i < map_count; i++) {
        ok = py_to_map(PyTuple_GetItem(capsules, (Py_ssize_t)i), &maps[i]);
    }
    PyObject *output = NULL;
    if (ok) {
        warren_book book = {maps, map_count, (size_t)maps_per_page};
        warren_error error;
        warren_buffer buffer = {};
        WITHOUT_GIL(
            ok = warren_io_write_book(&book, &options, warren_buffer_get_sink(&buffer), &error));
        output = take_output(&buffer, true, ok, &error);
    }
    PyMem_Free(maps);
    return output;
}

static PyObject *open_tileset(PyObject *, PyObject *arguments) {
    const char *path = NULL;
    if (!PyArg_ParseTuple(arguments, "y", &path)) {
        return NULL;
    }
    warren_error error;
    warren_tileset *tileset = NULL;
    WITHOUT_GIL(tileset = warren_io_open_tileset(path, &error));
    return py_wrap_tileset(tileset, &error);
}

/* Returns the names of the kinds of map whose bits are set in `mask`. */
static PyObject *list_kind_names(unsigned mask) {
    PyObject *names = PyList_New(0);
    for (warren_map_kind kind = 0; names && warren_map_kind_name(kind); kind++) {
        if (mask >> kind & 1) {
            py_append(&names, PyUnicode_FromString(warren_map_kind_name(kind)));
        }
    }
    return names;
}

static PyObject *list_formats(PyObject *, PyObject *) {
    PyObject *formats = NULL;
    const warren_format *format = NULL;
    COLLECT(formats, i, format = warren_format_at(i),
            Py_BuildValue("ssssNN", format->name, format->extensions[0], format->media_type,
                          format->help, PyBool_FromLong(format->is_binary),
                          list_kind_names(format->map_kinds)));
    return formats;
}

static PyObject *list_styles(PyObject *, PyObject *) {
    PyObject *styles = NULL;
    const warren_style *style = NULL;
    COLLECT(styles, i, style = warren_style_at(i), Py_BuildValue("ss", style->name, style->help));
    return styles;
}

PyMethodDef py_output_methods[] = {METHOD(write_map),
                                   METHOD(save_map),
                                   METHOD(write_book),
                                   METHOD(open_tileset),
                                   METHOD(list_formats),
                                   METHOD(list_styles),
                                   {}};
