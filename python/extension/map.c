/* Generates, loads and describes maps. */
#include "extension.h"

/* The arguments that generate maps, but for their seeds. */
typedef struct generation {
    const warren_recipe *recipe;
    const char *conditions; /* NULL for none. */
    unsigned max_tries;
} generation;

/* An "O&" converter from the tuple (recipe, conditions, max_tries) to a generation. */
static int convert_generation(PyObject *tuple, void *address) {
    generation *job = address;
    return PyArg_ParseTuple(tuple, "O&zI", py_to_recipe, &job->recipe, &job->conditions,
                            &job->max_tries);
}

static warren_map *run_generation(const generation *job, const char *seed, warren_error *error) {
    return job->conditions ? warren_generate_requiring(job->recipe, seed, job->conditions,
                                                       job->max_tries, error)
                           : warren_generate(job->recipe, seed, error);
}

static PyObject *generate_map(PyObject *, PyObject *arguments) {
    generation job;
    const char *seed = NULL;
    if (!PyArg_ParseTuple(arguments, "O&s", convert_generation, &job, &seed)) {
        return NULL;
    }
    warren_error error;
    warren_map *map = NULL;
    WITHOUT_GIL(map = run_generation(&job, seed, &error));
    return py_wrap_map(map, &error);
}

/* Copies into `tiles`, of `shape` (rows, columns), the level at `index` of the map of `seed`. */
static bool generate_level_tiles(const generation *job, const char *seed, size_t index,
                                 const Py_ssize_t shape[2], uint8_t *tiles, warren_error *error) {
    warren_map *map = run_generation(job, seed, error);
    const warren_level *level = map ? warren_map_level_at(map, index) : NULL;
    warren_level_info info = level ? warren_level_describe(level) : (warren_level_info){};
    bool has_shape = info.rows == shape[0] && info.columns == shape[1];
    if (map && !has_shape) {
        char message[sizeof error->message];
        snprintf(message, sizeof message,
                 "the levels of a batch must all have %zdx%zd tiles; seed '%.64s' has %dx%d. Set "
                 "'size' and 'levels' to constants",
                 shape[1], shape[0], seed, (int)info.columns, (int)info.rows);
        warren_error_set(error, WARREN_ERROR_USAGE, message);
    }
    bool ok = has_shape && warren_level_tiles(map, level, tiles, error);
    warren_map_free(map);
    return ok;
}

/* Fills the array `tiles`, of shape (seeds, rows, columns), from consecutive NUL-terminated seeds.
 */
static PyObject *generate_tiles(PyObject *, PyObject *arguments) {
    generation job;
    const char *seeds = NULL;
    Py_ssize_t seeds_size = 0;
    Py_ssize_t index = 0;
    Py_ssize_t shape[2];
    Py_buffer tiles;
    if (!PyArg_ParseTuple(arguments, "O&s#n(nn)w*", convert_generation, &job, &seeds, &seeds_size,
                          &index, &shape[0], &shape[1], &tiles)) {
        return NULL;
    }
    const char *seeds_end = seeds + seeds_size;
    Py_ssize_t level_size = shape[0] * shape[1];
    warren_error error;
    bool ok = true;
    PyThreadState *thread_state = PyEval_SaveThread();
    for (Py_ssize_t offset = 0; ok && seeds < seeds_end && offset + level_size <= tiles.len;
         offset += level_size, seeds += strlen(seeds) + 1) {
        ok = generate_level_tiles(&job, seeds, (size_t)index, shape, (uint8_t *)tiles.buf + offset,
                                  &error);
    }
    PyEval_RestoreThread(thread_state);
    PyBuffer_Release(&tiles);
    return py_check_result(Py_NewRef(Py_None), ok, &error);
}

static PyObject *open_map(PyObject *, PyObject *arguments) {
    const char *path = NULL;
    if (!PyArg_ParseTuple(arguments, "y", &path)) {
        return NULL;
    }
    warren_error error;
    warren_map *map = NULL;
    WITHOUT_GIL(map = warren_io_open_map(path, &error));
    return py_wrap_map(map, &error);
}

/* Decodes `size` bytes of JSON `text`, which errors call `name`. Returns NULL on failure. */
static warren_data *decode_json(const char *name, const char *text, Py_ssize_t size,
                                warren_error *error) {
    warren_data *data = warren_data_create(name, NULL);
    if (!data) {
        warren_error_set(error, WARREN_ERROR_MEMORY, "out of memory");
    } else if (!warren_data_decode(data, WARREN_FILE_JSON, text, (size_t)size, (warren_inflater){},
                                   error)) {
        warren_data_free(data);
        return NULL;
    }
    return data;
}

/* Loads a saved map from its text, and applies the JSON text of edits, if there is one. */
static PyObject *parse_map(PyObject *, PyObject *arguments) {
    const char *text = NULL;
    Py_ssize_t size = 0;
    const char *edits_text = NULL;
    Py_ssize_t edits_size = 0;
    if (!PyArg_ParseTuple(arguments, "s#|s#", &text, &size, &edits_text, &edits_size)) {
        return NULL;
    }
    warren_error error;
    PyThreadState *thread_state = PyEval_SaveThread();
    warren_data *data = decode_json("<string>", text, size, &error);
    warren_map *map = data ? warren_map_open(data, NULL, &error) : NULL;
    warren_data_free(data);
    if (map && edits_text) {
        warren_data *edits = decode_json("<edits>", edits_text, edits_size, &error);
        if (!edits || !warren_map_apply_edits(map, edits, &error)) {
            warren_map_free(map);
            map = NULL;
        }
        warren_data_free(edits);
    }
    PyEval_RestoreThread(thread_state);
    return py_wrap_map(map, &error);
}

static PyObject *describe_map(PyObject *, PyObject *arguments) {
    const warren_map *map = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", py_to_map, &map)) {
        return NULL;
    }
    PyObject *notices = NULL;
    const char *notice = NULL;
    COLLECT(notices, i, notice = warren_map_notice_at(map, i), PyUnicode_FromString(notice));
    return Py_BuildValue("szNnNz", warren_map_kind_name(warren_map_get_kind(map)),
                         warren_map_seed(map), py_from_box(warren_map_bounds(map)),
                         (Py_ssize_t)warren_map_level_count(map), notices, warren_map_hook(map));
}

static PyObject *list_stats(PyObject *, PyObject *arguments) {
    const warren_map *map = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", py_to_map, &map)) {
        return NULL;
    }
    warren_error error;
    warren_stat stats[WARREN_MAX_STAT_COUNT];
    size_t count = 0;
    WITHOUT_GIL(count = warren_map_list_stats(map, stats, &error));
    PyObject *list = NULL;
    COLLECT(list, i, i < count, Py_BuildValue("sd", stats[i].name, stats[i].value));
    return py_check_result(list, count > 0, &error);
}

static PyObject *list_treemap_nodes(PyObject *, PyObject *arguments) {
    const warren_map *map = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", py_to_map, &map)) {
        return NULL;
    }
    PyObject *nodes = NULL;
    warren_treemap_node node;
    COLLECT(nodes, i, warren_treemap_node_at(map, i, &node),
            Py_BuildValue("sdNN", node.name, node.value,
                          py_from_index(i > 0 ? (uint32_t)node.parent : WARREN_NONE),
                          py_from_box(node.box)));
    return nodes;
}

/* Returns the lattice, centers, passages and solutions of `maze`, with arrays as bytearrays. */
static PyObject *convert_maze(const warren_maze *maze) {
    void *centers = NULL;
    void *passages = NULL;
    PyObject *center_bytes = py_create_bytearray(maze->cell_count * sizeof(warren_point), &centers);
    PyObject *passage_bytes =
        py_create_bytearray(maze->passage_count * sizeof(uint32_t[2]), &passages);
    for (size_t i = 0; centers && i < maze->cell_count; i++) {
        ((warren_point *)centers)[i] = maze->cells[i].center;
    }
    for (size_t i = 0; passages && i < maze->passage_count; i++) {
        ((uint32_t *)passages)[2 * i] = maze->passages[i].from;
        ((uint32_t *)passages)[2 * i + 1] = maze->passages[i].to;
    }
    PyObject *solutions = NULL;
    COLLECT(
        solutions, i, i < maze->solution_count,
        PyByteArray_FromStringAndSize((const char *)maze->solutions[i].cells,
                                      (Py_ssize_t)(maze->solutions[i].count * sizeof(uint32_t))));
    return Py_BuildValue("sNNN", maze->lattice, center_bytes, passage_bytes, solutions);
}

static PyObject *build_maze_graph(PyObject *, PyObject *arguments) {
    const warren_map *map = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", py_to_map, &map)) {
        return NULL;
    }
    warren_error error;
    warren_maze *maze = NULL;
    WITHOUT_GIL(maze = warren_maze_create(map, &error));
    PyObject *result = maze ? convert_maze(maze) : py_raise(&error);
    warren_maze_free(maze);
    return result;
}

static PyObject *render_scene(PyObject *, PyObject *arguments) {
    const warren_map *map = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", py_to_map, &map)) {
        return NULL;
    }
    warren_error error;
    uint32_t width = 0;
    uint32_t height = 0;
    if (!warren_scene_size(map, &width, &height, &error)) {
        return py_raise(&error);
    }
    size_t size = (size_t)width * height * 4;
    void *pixels = NULL;
    PyObject *array = py_create_bytearray(size, &pixels);
    bool ok = true;
    WITHOUT_GIL(ok = !array || warren_scene_render(map, pixels, size, &error));
    return py_check_result(Py_BuildValue("NII", array, height, width), ok, &error);
}

PyMethodDef py_map_methods[] = {METHOD(generate_map),       METHOD(generate_tiles),
                                METHOD(open_map),           METHOD(parse_map),
                                METHOD(describe_map),       METHOD(list_stats),
                                METHOD(list_treemap_nodes), METHOD(build_maze_graph),
                                METHOD(render_scene),       {}};
