/* Resolves an output path to the stream or the directory entry that it names. */
#ifndef WR_IO_DESTINATION_H
#define WR_IO_DESTINATION_H

#include <limits.h>
#include <stddef.h>
#include <sys/stat.h>

typedef struct wr_destination {
    char target[PATH_MAX]; /* The path after following symbolic links. */
    int descriptor;        /* The open descriptor that the path names, or -1. */
    bool is_stream;        /* A pipe, a device or an open descriptor, which is written directly. */
    bool exists;
    struct stat status;           /* Of the target, if it exists. */
    struct stat directory_status; /* Of the target's directory, unless it is a stream. */
} wr_destination;

/* Returns the length of `path` up to and including its last slash, or 0. */
size_t wr_get_directory_length(const char *path);

/* Fills `*destination` for `path`, in which "-" is standard output. Returns an errno value if a
 * file cannot be created or replaced there, and otherwise 0. */
[[nodiscard]] int wr_resolve_destination(const char *path, wr_destination *destination);

#endif
