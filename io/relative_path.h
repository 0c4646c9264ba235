/* The path by which one file refers to another. */
#ifndef WR_IO_RELATIVE_PATH_H
#define WR_IO_RELATIVE_PATH_H

#include <limits.h>

/* Stores in `relative_path` the path of the file `target` from the directory of the file `source`.
 * Only their directories must exist. Returns an errno value on failure, and otherwise 0. */
[[nodiscard]] int wr_make_relative_path(const char *source, const char *target,
                                        char relative_path[PATH_MAX]);

#endif
