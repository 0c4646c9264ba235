/* The module's entry point, and the conversions that its functions share. */
#include "extension.h"

PyObject *py_create_error(const warren_error *error) {
    char report[WARREN_ERROR_TEXT_SIZE];
    PyObject *errors = PyImport_ImportModule("warren_maps._errors");
    PyObject *exception =
        errors ? PyObject_CallMethod(errors, "create_error", "iyyIIy", (int)error->status,
                                     error->message, error->file, error->line, error->column,
                                     warren_error_format(error, report))
               : NULL;
    Py_XDECREF(errors);
    return exception;
}

PyObject *py_raise(const warren_error *error) {
    PyObject *exception = py_create_error(error);
    if (exception) {
        PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
        Py_DECREF(exception);
    }
    return NULL;
}

#define DEFINE_CAPSULE(name)                                                                       \
    static void free_##name(PyObject *capsule) {                                                   \
        warren_##name##_free(PyCapsule_GetPointer(capsule, "warren_" #name));                      \
    }                                                                                              \
    PyObject *py_wrap_##name(warren_##name *object, const warren_error *error) {                   \
        PyObject *capsule =                                                                        \
            object ? PyCapsule_New(object, "warren_" #name, free_##name) : py_raise(error);        \
        if (!capsule) {                                                                            \
            warren_##name##_free(object);                                                          \
        }                                                                                          \
        return capsule;                                                                            \
    }                                                                                              \
    int py_to_##name(PyObject *capsule, void *pointer) {                                           \
        warren_##name *object = PyCapsule_GetPointer(capsule, "warren_" #name);                    \
        *(const warren_##name **)pointer = object;                                                 \
        return object != NULL;                                                                     \
    }

DEFINE_CAPSULE(recipe)
DEFINE_CAPSULE(map)
DEFINE_CAPSULE(grid)
DEFINE_CAPSULE(tileset)

int py_to_level(PyObject *pair, void *level) {
    py_level *result = level;
    Py_ssize_t index = 0;
    if (!PyArg_ParseTuple(pair, "O&n", py_to_map, &result->map, &index)) {
        return false;
    }
    result->level = warren_map_level_at(result->map, (size_t)index);
    if (!result->level) {
        PyErr_Format(PyExc_IndexError, "the map has no level at index %zd", index);
    }
    return result->level != NULL;
}

bool py_append(PyObject **list, PyObject *item) {
    if (!item || PyList_Append(*list, item) != 0) {
        Py_CLEAR(*list);
    }
    Py_XDECREF(item);
    return *list != NULL;
}

PyObject *py_from_index(uint32_t index) {
    return index == WARREN_NONE ? Py_NewRef(Py_None) : PyLong_FromUnsignedLong(index);
}

PyObject *py_from_box(warren_box box) {
    return Py_BuildValue("dddd", box.left, box.top, box.right, box.bottom);
}

/* Returns `value` as a str, a bool, an int if it is an exact integer, or a float. */
static PyObject *convert_custom_value(const warren_custom_value *value) {
    if (value->type != WARREN_CUSTOM_NUMBER) {
        return value->text ? PyUnicode_FromString(value->text)
                           : PyBool_FromLong(value->number != 0);
    }
    bool is_integer = value->number == floor(value->number) && fabs(value->number) < 0x1p53;
    return is_integer ? PyLong_FromDouble(value->number) : PyFloat_FromDouble(value->number);
}

PyObject *py_from_custom_data(warren_custom_data data) {
    PyObject *dict = PyDict_New();
    for (size_t i = 0; dict && i < data.count; i++) {
        PyObject *value = convert_custom_value(&data.items[i]);
        if (!value || PyDict_SetItemString(dict, data.items[i].name, value) != 0) {
            Py_CLEAR(dict);
        }
        Py_XDECREF(value);
    }
    return dict;
}

PyObject *py_create_bytearray(size_t size, void **bytes) {
    PyObject *array = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)size);
    *bytes = array ? PyByteArray_AsString(array) : NULL;
    return array;
}

PyObject *py_check_result(PyObject *result, bool ok, const warren_error *error) {
    if (ok) {
        return result;
    }
    Py_XDECREF(result);
    return py_raise(error);
}

/* NOLINTNEXTLINE(readability-identifier-naming): Python fixes the name. */
PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "warren_maps._core"};
    PyMethodDef *tables[] = {py_recipe_methods,  py_map_methods,  py_output_methods,
                             py_level_methods,   py_grid_methods, py_world_methods,
                             py_building_methods};
    PyObject *module = PyModule_Create(&definition);
    bool ok = module && PyModule_AddStringConstant(module, "VERSION", warren_version()) == 0;
    for (size_t i = 0; ok && i < sizeof tables / sizeof *tables; i++) {
        ok = PyModule_AddFunctions(module, tables[i]) == 0;
    }
    if (!ok) {
        Py_CLEAR(module);
    }
    return module;
}
