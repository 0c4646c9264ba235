/* Error reporting. Each wr_fail macro evaluates to false, so a function can `return wr_fail(...)`.
 * Format strings must not use %f or %g, which depend on the locale: use wr_format_number. */
#ifndef WR_BASE_ERROR_H
#define WR_BASE_ERROR_H

#include <stdarg.h>

#include <warren/base.h>

/* Enables format checking, except on Windows, where it would assume msvcrt's conversions. */
#ifndef _WIN32
#define WR_PRINTF(format_index, first_index)                                                       \
    __attribute__((format(printf, format_index, first_index)))
#else
#define WR_PRINTF(format_index, first_index)
#endif

/* Source text that an error location can refer to. */
typedef struct wr_source {
    const char *name;
    const char *text;
    size_t length;
    bool is_setting; /* `text` is the caller's value for the variable `name`, not a file. */
} wr_source;

/* A range of bytes in a source. */
typedef struct wr_span {
    const wr_source *source; /* NULL if there is no location. */
    uint32_t offset, length; /* In bytes. */
} wr_span;

/* Starts a public function: clears and returns `error`, or `fallback_error` if `error` is NULL. */
warren_error *wr_error_begin(warren_error *error, warren_error *fallback_error);

/* Ends a public function and returns `ok`. If `ok` is false and no error has been reported, reports
 * "out of memory". */
bool wr_error_end(warren_error *error, bool ok);

/* Overwrites `error` with `status`, a printf-style message and the location `span`. */
void wr_report_error(warren_error *error, warren_status status, wr_span span, const char *format,
                     ...) WR_PRINTF(4, 5);

/* Adds the file, line, column and excerpt of `span` to a reported `error`. For a setting, prefixes
 * the message with its name and value instead. */
void wr_error_set_span(warren_error *error, wr_span span);

/* Sets the location of a reported `error` to `line` of `file`. `line` is 0 if unknown. */
void wr_error_set_line(warren_error *error, const char *file, uint32_t line);

/* Report an error, with or without a location, and evaluate to false. They are macros so that
 * static analysis sees the constant result. */
#define wr_fail_at(error, status, span, ...)                                                       \
    (wr_report_error(error, status, span, __VA_ARGS__), false)
#define wr_fail(error, status, ...) wr_fail_at(error, status, (wr_span){0}, __VA_ARGS__)

/* Reports invalid input at `line` (0 if unknown) of a `file` whose text is unavailable, and
 * evaluates to false. */
#define wr_fail_in_file(error, file, line, ...)                                                    \
    (wr_report_error(error, WARREN_ERROR_INPUT, (wr_span){0}, __VA_ARGS__),                        \
     wr_error_set_line(error, file, line), false)

#endif
