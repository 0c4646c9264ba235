/* Errors that a host reports to the library. */
#include "base/error.h"

void warren_error_set(warren_error *error, warren_status status, const char *message) {
    if (error) {
        wr_report_error(error, status, (wr_span){0}, "%s", message);
    }
}
