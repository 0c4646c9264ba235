#include "destination.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

size_t wr_get_directory_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* Returns the open descriptor that `path` names, or -1. Reopening such a path would truncate a
 * file that the shell is appending to. */
static int parse_descriptor_path(const char *path) {
    static const char *const directories[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < sizeof directories / sizeof *directories; i++) {
        size_t length = strlen(directories[i]);
        if (strncmp(path, directories[i], length) == 0) {
            char *end = NULL;
            long number = strtol(path + length, &end, 10);
            return end > path + length && !*end && number <= INT_MAX ? (int)number : -1;
        }
    }
    return strcmp(path, "-") == 0 ? STDOUT_FILENO : -1;
}

/* Stores in `target` the path that `path` links to. Unlike realpath, it follows a link to a file
 * that does not exist yet. Returns an errno value, or 0. */
[[nodiscard]] static int follow_links(const char *path, char target[PATH_MAX]) {
    constexpr int MAX_LINKS = 40;
    if (snprintf(target, PATH_MAX, "%s", path) >= PATH_MAX) {
        return ENAMETOOLONG;
    }
    for (int i = 0; i < MAX_LINKS; i++) {
        char link[PATH_MAX];
        ssize_t length =
            parse_descriptor_path(target) < 0 ? readlink(target, link, sizeof link) : 0;
        if (length <= 0) {
            return 0;
        }
        size_t start = link[0] == '/' ? 0 : wr_get_directory_length(target);
        size_t capacity = PATH_MAX - start;
        if ((size_t)snprintf(target + start, capacity, "%.*s", (int)length, link) >= capacity) {
            return ENAMETOOLONG;
        }
    }
    return ELOOP;
}

/* Reads the status of the directory of `destination`, which is not a stream, and checks that its
 * target can be created or replaced. Returns an errno value, or 0. */
[[nodiscard]] static int check_replaceable(wr_destination *destination) {
    if (destination->exists && S_ISDIR(destination->status.st_mode)) {
        return EISDIR;
    }
    char directory[PATH_MAX + 1];
    snprintf(directory, sizeof directory, "%.*s.",
             (int)wr_get_directory_length(destination->target), destination->target);
    bool ok = stat(directory, &destination->directory_status) == 0 &&
              access(directory, W_OK) == 0 &&
              (!destination->exists || access(destination->target, W_OK) == 0);
    return ok ? 0 : errno;
}

int wr_resolve_destination(const char *path, wr_destination *destination) {
    *destination = (wr_destination){};
    int error_number = *path ? follow_links(path, destination->target) : ENOENT;
    if (error_number) {
        return error_number;
    }
    destination->descriptor = parse_descriptor_path(destination->target);
    bool is_open = destination->descriptor >= 0;
    struct stat *status = &destination->status;
    destination->exists =
        (is_open ? fstat(destination->descriptor, status) : stat(path, status)) == 0;
    if (!destination->exists && errno != ENOENT) {
        return errno;
    }
    destination->is_stream =
        is_open || (destination->exists && !S_ISREG(status->st_mode) && !S_ISDIR(status->st_mode));
    return destination->is_stream ? 0 : check_replaceable(destination);
}
