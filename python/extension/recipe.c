/* Compiles and describes recipes. */
#include "extension.h"

/* A file that the caller passed as bytes. */
typedef struct memory_file {
    const char *name;
    const char *bytes;
    Py_ssize_t size;
} memory_file;

/* A loader that serves the caller's files, and any other from disk. */
typedef struct file_loader {
    memory_file *files;
    Py_ssize_t file_count;
    const char *assets_directory;
    bool has_read_disk;
} file_loader;

/* The callback of a file_loader. It runs without the global interpreter lock. */
static bool load_file(void *user, const warren_file_request *request, warren_data *data,
                      warren_error *error) {
    file_loader *loader = user;
    for (Py_ssize_t i = 0; i < loader->file_count; i++) {
        const memory_file *file = &loader->files[i];
        if (strcmp(file->name, request->path) == 0) {
            return warren_io_decode_file(request, file->bytes, (size_t)file->size, data, error);
        }
    }
    loader->has_read_disk = true;
    warren_loader disk_loader = warren_io_loader(loader->assets_directory);
    return disk_loader.load(disk_loader.user, request, data, error);
}

/* Fills `settings` and `files` from the tuples of pairs `setting_pairs` and `file_pairs`, which own
 * the strings. */
static bool convert_pairs(PyObject *setting_pairs, warren_setting *settings, PyObject *file_pairs,
                          memory_file *files) {
    bool ok = true;
    for (Py_ssize_t i = 0; ok && i < PyTuple_Size(setting_pairs); i++) {
        ok = PyArg_ParseTuple(PyTuple_GetItem(setting_pairs, i), "ss", &settings[i].name,
                              &settings[i].value);
    }
    for (Py_ssize_t i = 0; ok && i < PyTuple_Size(file_pairs); i++) {
        ok = PyArg_ParseTuple(PyTuple_GetItem(file_pairs, i), "sy#", &files[i].name,
                              &files[i].bytes, &files[i].size);
    }
    return ok;
}

static PyObject *compile_recipe(PyObject *, PyObject *arguments) {
    const char *name = NULL;
    const char *text = NULL;
    Py_ssize_t length = 0;
    PyObject *setting_pairs = NULL;
    PyObject *file_pairs = NULL;
    file_loader loader = {};
    int is_without_files = false;
    unsigned long long budget = 0;
    if (!PyArg_ParseTuple(arguments, "sz#O!O!zpK", &name, &text, &length, &PyTuple_Type,
                          &setting_pairs, &PyTuple_Type, &file_pairs, &loader.assets_directory,
                          &is_without_files, &budget)) {
        return NULL;
    }
    size_t setting_count = (size_t)PyTuple_Size(setting_pairs);
    loader.file_count = PyTuple_Size(file_pairs);
    loader.files = PyMem_Calloc((size_t)loader.file_count, sizeof *loader.files);
    warren_setting *settings = PyMem_Calloc(setting_count, sizeof *settings);
    PyObject *result = NULL;
    if (!settings || !loader.files) {
        PyErr_NoMemory();
    } else if (convert_pairs(setting_pairs, settings, file_pairs, loader.files)) {
        warren_recipe_options options = {
            settings, setting_count, {load_file, &loader}, is_without_files, .budget = budget};
        warren_error error;
        warren_recipe *recipe = NULL;
        WITHOUT_GIL(recipe =
                        text ? warren_recipe_compile(text, (size_t)length, name, &options, &error)
                             : warren_io_open_recipe(name, &options, &error));
        result = Py_BuildValue("NN", py_wrap_recipe(recipe, &error),
                               PyBool_FromLong(loader.has_read_disk));
    }
    PyMem_Free(settings);
    PyMem_Free(loader.files);
    return result;
}

static PyObject *describe_recipe(PyObject *, PyObject *arguments) {
    const warren_recipe *recipe = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", py_to_recipe, &recipe)) {
        return NULL;
    }
    PyObject *variables = NULL;
    const warren_variable *variable = NULL;
    COLLECT(variables, i, variable = warren_recipe_variable_at(recipe, i),
            Py_BuildValue("ssssz", variable->name, variable->initial, variable->value,
                          variable->help, variable->inactive_reason));
    return Py_BuildValue("sN", warren_recipe_summary(recipe), variables);
}

static PyObject *list_warnings(PyObject *, PyObject *arguments) {
    const warren_recipe *recipe = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", py_to_recipe, &recipe)) {
        return NULL;
    }
    PyObject *warnings = NULL;
    const warren_error *warning = NULL;
    COLLECT(warnings, i, warning = warren_recipe_warning_at(recipe, i), py_create_error(warning));
    return warnings;
}

static PyObject *list_builtins(PyObject *, PyObject *) {
    PyObject *builtins = NULL;
    const warren_builtin *builtin = NULL;
    COLLECT(builtins, i, builtin = warren_builtin_at(i),
            Py_BuildValue("ss", builtin->name, builtin->text));
    return builtins;
}

PyMethodDef py_recipe_methods[] = {METHOD(compile_recipe),
                                   METHOD(describe_recipe),
                                   METHOD(list_warnings),
                                   METHOD(list_builtins),
                                   {}};
