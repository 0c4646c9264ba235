/* Reads recipes and the files that they name. */
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <warren/io.h>

#include "error.h"
#include "read.h"

typedef struct file_contents {
    char *bytes;
    size_t size;
} file_contents;

/* Reads `stream` to its end into `*file`. `name` is used in errors. Fails if it exceeds the size
 * limit. */
[[nodiscard]] static bool read_stream(FILE *stream, const char *name, file_contents *file,
                                      warren_error *error) {
    const size_t max_size = (size_t)WARREN_MOST_FILE_MEGABYTES << 20;
    struct stat status;
    bool is_too_large = fstat(fileno(stream), &status) == 0 && status.st_size > (off_t)max_size;
    for (size_t capacity = 1 << 16; !feof(stream); capacity *= 2) {
        if (is_too_large || file->size > max_size) {
            return wr_io_fail(error, WARREN_ERROR_LIMIT, "", "'%s' is over the limit of %d MB",
                              name, WARREN_MOST_FILE_MEGABYTES);
        }
        char *bytes = realloc(file->bytes, capacity + 1);
        if (!bytes) {
            return wr_io_fail_to_read(error, name, ENOMEM);
        }
        file->bytes = bytes;
        file->size += fread(bytes + file->size, 1, capacity + 1 - file->size, stream);
        if (ferror(stream)) {
            return wr_io_fail_to_read(error, name, errno);
        }
    }
    return true;
}

/* Reads `path`, or standard input for "-", into `*file`. The caller frees the bytes, even after
 * a failure. */
[[nodiscard]] static bool read_file(const char *path, const char *name, file_contents *file,
                                    warren_error *error) {
    if (strcmp(path, "-") == 0) {
        return read_stream(stdin, name, file, error);
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return wr_io_fail_to_read(error, name, errno);
    }
    bool ok = read_stream(stream, name, file, error);
    fclose(stream);
    return ok;
}

/* Resolves `path`, written in a recipe, into `resolved_path`, following symbolic links. Fails
 * unless it is a regular file inside `directory`. */
[[nodiscard]] static bool resolve_asset_path(const char *directory, const char *path,
                                             char resolved_path[PATH_MAX], warren_error *error) {
    if (!directory) {
        return wr_io_fail(error, WARREN_ERROR_INPUT, "",
                          "cannot read '%s': this recipe has no assets directory", path);
    }
    char root[PATH_MAX];
    char joined[PATH_MAX];
    if (!realpath(directory, root)) {
        return wr_io_fail_to_read(error, directory, errno);
    }
    if (snprintf(joined, sizeof joined, "%s/%s", path[0] == '/' ? "" : root, path) >= PATH_MAX) {
        return wr_io_fail_to_read(error, path, ENAMETOOLONG);
    }
    int error_number = realpath(joined, resolved_path) ? 0 : errno;
    size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    bool is_outside = error_number
                          ? path[0] == '/' || strstr(path, "../")
                          : strncmp(resolved_path, root, length) != 0 ||
                                (resolved_path[length] != '/' && resolved_path[length] != '\0');
    if (is_outside) {
        return wr_io_fail(error, WARREN_ERROR_INPUT, "",
                          "'%s' is outside the assets directory '%s'", path, directory);
    }
    if (error_number == ENOENT) {
        return wr_io_fail(error, WARREN_ERROR_INPUT, "",
                          "there is no file '%s' in the assets directory '%s'", path, directory);
    }
    struct stat status;
    if (error_number || stat(resolved_path, &status) != 0) {
        return wr_io_fail_to_read(error, path, error_number ? error_number : errno);
    }
    return S_ISREG(status.st_mode) ||
           wr_io_fail(error, WARREN_ERROR_INPUT, "", "'%s' is not a regular file", path);
}

/* The loader's callback: reads and decodes the requested file. `directory` is the assets
 * directory. */
[[nodiscard]] static bool load_file(void *directory, const warren_file_request *request,
                                    warren_data *data, warren_error *error) {
    char resolved_path[PATH_MAX];
    if (!request->from_caller &&
        !resolve_asset_path(directory, request->path, resolved_path, error)) {
        return false;
    }
    const char *name = wr_io_get_input_name(request->path);
    file_contents file = {0};
    bool ok = read_file(request->from_caller ? request->path : resolved_path, name, &file, error) &&
              warren_io_decode_file(request, file.bytes, file.size, data, error);
    free(file.bytes);
    return ok;
}

warren_loader warren_io_loader(const char *assets_folder) {
    return (warren_loader){load_file, (void *)assets_folder};
}

warren_recipe *warren_io_open_recipe(const char *name_or_path, const warren_recipe_options *options,
                                     warren_error *error) {
    warren_recipe_options effective_options = options ? *options : (warren_recipe_options){0};
    bool is_builtin = warren_builtin_find(name_or_path, error);
    struct stat status;
    if (!is_builtin && !strpbrk(name_or_path, "./") && stat(name_or_path, &status) != 0) {
        return NULL;
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", name_or_path);
    if (!effective_options.loader.load) {
        effective_options.loader = warren_io_loader(is_builtin ? NULL : dirname(path));
    }
    if (is_builtin) {
        return warren_recipe_builtin(name_or_path, &effective_options, error);
    }
    file_contents file = {0};
    warren_recipe *recipe =
        read_file(name_or_path, name_or_path, &file, error)
            ? warren_recipe_compile(file.bytes, file.size, name_or_path, &effective_options, error)
            : NULL;
    free(file.bytes);
    return recipe;
}
