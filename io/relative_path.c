#include "relative_path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "destination.h"

/* Stores in `directory` the canonical directory of the file `path`, ending in a slash. Returns an
 * errno value on failure, and otherwise 0. */
[[nodiscard]] static int resolve_directory(const char *path, char directory[PATH_MAX + 1]) {
    char unresolved[PATH_MAX];
    if (snprintf(unresolved, PATH_MAX, "%.*s.", (int)wr_get_directory_length(path), path) >=
        PATH_MAX) {
        return ENAMETOOLONG;
    }
    if (!realpath(unresolved, directory)) {
        return errno;
    }
    size_t length = strlen(directory);
    if (length > 1) {
        memcpy(directory + length, "/", sizeof "/");
    }
    return 0;
}

int wr_make_relative_path(const char *source, const char *target, char relative_path[PATH_MAX]) {
    char from[PATH_MAX + 1] = "";
    char to[PATH_MAX + 1] = "";
    int error_number = resolve_directory(source, from);
    error_number = error_number ? error_number : resolve_directory(target, to);
    if (error_number) {
        return error_number;
    }
    size_t common_length = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        common_length = from[i] == '/' ? i + 1 : common_length;
    }
    int length = 0;
    for (const char *c = from + common_length; *c && length < PATH_MAX; c++) {
        if (*c == '/') {
            length += snprintf(relative_path + length, (size_t)(PATH_MAX - length), "../");
        }
    }
    if (length < PATH_MAX) {
        length += snprintf(relative_path + length, (size_t)(PATH_MAX - length), "%s%s",
                           to + common_length, target + wr_get_directory_length(target));
    }
    return length < PATH_MAX ? 0 : ENAMETOOLONG;
}
