/* Records every file that a run loads, so that no output replaces one. */
#include <limits.h>
#include <stdio.h>

#include <warren/edit.h>

#include "command.h"

/* The callback of an input_loader: loads the file of `file_request`, and then protects it. */
[[nodiscard]] static bool load_and_protect(void *user, const warren_file_request *file_request,
                                           warren_data *data, warren_error *error) {
    input_loader *loader = user;
    loader->has_loaded_asset |= !file_request->from_caller;
    warren_loader disk_loader = warren_io_loader(loader->assets_directory);
    const char *path = file_request->path;
    char asset_path[PATH_MAX];
    if (!file_request->from_caller && path[0] != '/') {
        snprintf(asset_path, sizeof asset_path, "%s/%s", loader->assets_directory, path);
        path = asset_path;
    }
    return disk_loader.load(disk_loader.user, file_request, data, error) &&
           warren_io_transaction_protect(loader->transaction, path, error);
}

warren_loader get_protecting_loader(input_loader *loader) {
    return (warren_loader){load_and_protect, loader};
}

exit_status load_edits(command_request *request) {
    const char *path = request->edits_path;
    if (!path) {
        return STATUS_SUCCESS;
    }
    request->edits = warren_data_create(path, NULL);
    if (!request->edits) {
        return report_out_of_memory();
    }
    warren_error error = {};
    warren_file_request file_request = {WARREN_FILE_JSON, path, .from_caller = true};
    return load_and_protect(&(input_loader){request->transaction, "."}, &file_request,
                            request->edits, &error)
               ? STATUS_SUCCESS
               : report_error(&error);
}

bool apply_edits(const command_request *request, warren_map *map, warren_error *error) {
    return !request->edits || warren_map_apply_edits(map, request->edits, error);
}

exit_status load_tileset(command_request *request) {
    if (!request->tileset_path) {
        return STATUS_SUCCESS;
    }
    warren_error error;
    request->tileset = warren_io_open_tileset(request->tileset_path, &error);
    request->write_options.tileset = request->tileset;
    return request->tileset && warren_io_transaction_protect(request->transaction,
                                                             request->tileset_path, &error)
               ? STATUS_SUCCESS
               : report_error(&error);
}
