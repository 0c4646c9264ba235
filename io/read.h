/* What the readers of files share. */
#ifndef WR_IO_READ_H
#define WR_IO_READ_H

#include <string.h>

#include <warren/base.h>

/* Reports in `*error` that reading `path` failed with `error_number`. Returns false. */
bool wr_io_fail_to_read(warren_error *error, const char *path, int error_number);

/* Returns the name that errors give to the input `path`, in which "-" is standard input. */
static inline const char *wr_io_get_input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

#endif
