/* Error reporting for the io library. */
#ifndef WR_IO_ERROR_H
#define WR_IO_ERROR_H

#include <warren/base.h>

/* Sets `*error`, unless `error` is NULL, to a message formatted as by printf. `file` is the
 * location, or "". Returns false. */
[[gnu::format(printf, 4, 5)]] bool wr_io_fail(warren_error *error, warren_status status,
                                              const char *file, const char *format, ...);

/* Sets `*error` to an out-of-memory error. Returns false. */
static inline bool wr_io_out_of_memory(warren_error *error) {
    return wr_io_fail(error, WARREN_ERROR_MEMORY, "", "out of memory");
}

#endif
