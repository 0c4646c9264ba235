/* Loads saved maps, edits and tilesets. */
#include <warren/edit.h>

#include "glue.h"

/* Returns the JSON file `file_name`, which the host decodes through js_loader, or NULL on failure.
 */
static warren_data *load_json(const char *file_name) {
    warren_data *data = warren_data_create(file_name, &js_allocator);
    warren_file_request request = {WARREN_FILE_JSON, file_name, true};
    if (!data) {
        js_report_out_of_memory();
    } else if (!js_loader.load(NULL, &request, data, &js_error)) {
        warren_data_free(data);
        return NULL;
    }
    return data;
}

EXPORT(warren_map *, js_load_map, const char *file_name) {
    warren_data *data = load_json(file_name);
    warren_map *map = data ? warren_map_open(data, &js_allocator, &js_error) : NULL;
    warren_data_free(data);
    return map;
}

/* Applies the edits in `file_name`, which the host decodes through js_loader, to `map`. Returns
 * `map`, or NULL after freeing it. */
EXPORT(warren_map *, js_apply_edits, warren_map *map, const char *file_name) {
    warren_data *data = load_json(file_name);
    bool ok = data && warren_map_apply_edits(map, data, &js_error);
    warren_data_free(data);
    if (!ok) {
        warren_map_free(map);
    }
    return ok ? map : NULL;
}

EXPORT(warren_tileset *, js_load_tileset, const char *file_name) {
    warren_data *data = load_json(file_name);
    warren_tileset *tileset = data ? warren_tileset_open(data, &js_allocator, &js_error) : NULL;
    warren_data_free(data);
    return tileset;
}
