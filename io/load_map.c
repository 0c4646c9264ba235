/* Loads a saved map from a file. */
#include <stdio.h>

#include <warren/io.h>

#include "error.h"
#include "read.h"

warren_map *warren_io_open_map(const char *path, warren_error *error) {
    const char *name = wr_io_get_input_name(path);
    warren_data *data = warren_data_create(name, NULL);
    if (!data) {
        wr_io_out_of_memory(error);
        return NULL;
    }
    warren_error fallback_error;
    error = error ? error : &fallback_error;
    *error = (warren_error){0};
    warren_loader loader = warren_io_loader(NULL);
    warren_file_request request = {WARREN_FILE_JSON, path, .from_caller = true};
    warren_map *map =
        loader.load(loader.user, &request, data, error) ? warren_map_open(data, NULL, error) : NULL;
    if (!map && !*error->file) {
        snprintf(error->file, sizeof error->file, "%s", name);
    }
    warren_data_free(data);
    return map;
}
