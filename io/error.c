#include "error.h"

#include <stdarg.h>
#include <stdio.h>

bool wr_io_fail(warren_error *error, warren_status status, const char *file, const char *format,
                ...) {
    if (error) {
        *error = (warren_error){.status = status};
        snprintf(error->file, sizeof error->file, "%s", file);
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return false;
}
