/* Prints errors to standard error and maps them to exit statuses. */
#include <stdarg.h>
#include <stdio.h>

#include "command.h"

bool set_error(warren_error *error, warren_status status, const char *format, ...) {
    *error = (warren_error){.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

exit_status report_error(const warren_error *error) {
    char text[WARREN_ERROR_TEXT_SIZE];
    fprintf(stderr, "%s%s", error->file[0] ? "" : "warren: ", warren_error_format(error, text));
    return error->status == WARREN_ERROR_USAGE ? STATUS_BAD_USAGE : STATUS_FAILED;
}

void report_warnings(const warren_recipe *recipe) {
    const warren_error *warning = NULL;
    for (size_t i = 0; (warning = warren_recipe_warning_at(recipe, i)); i++) {
        char text[WARREN_ERROR_TEXT_SIZE];
        fputs(warren_error_format(warning, text), stderr);
    }
}

exit_status report_usage_error(const char *format, ...) {
    warren_error error = {.status = WARREN_ERROR_USAGE};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    return report_error(&error);
}

exit_status report_out_of_memory(void) {
    return report_error(&(warren_error){.status = WARREN_ERROR_MEMORY, .message = "out of memory"});
}
