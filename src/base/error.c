#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

/* An excerpt starts at most EXCERPT_LEAD characters before the span, and has at most
 * EXCERPT_CHARACTERS in total. */
constexpr int EXCERPT_LEAD = 60;
constexpr int EXCERPT_CHARACTERS = 96;

const char *warren_version(void) {
    return WARREN_VERSION;
}

/* Sets the `status` of `error` and clears its message and location. */
static void reset_error(warren_error *error, warren_status status) {
    error->status = status;
    error->message[0] = error->file[0] = error->excerpt[0] = '\0';
    error->line = error->column = error->underline_start = error->underline_length = 0;
}

warren_error *wr_error_begin(warren_error *error, warren_error *fallback_error) {
    error = error ? error : fallback_error;
    reset_error(error, WARREN_OK);
    return error;
}

bool wr_error_end(warren_error *error, bool ok) {
    if (!ok && error->status == WARREN_OK) {
        return wr_fail(error, WARREN_ERROR_MEMORY, "out of memory");
    }
    return ok;
}

/* Replaces control characters and invalid UTF-8 in `text`, because errors quote user input and are
 * printed on terminals. */
static void replace_unprintable(char *text) {
    const char *end = text + strlen(text);
    while (text < end) {
        const char *next = text;
        uint32_t code_point = wr_decode_utf8(&next, end);
        size_t size = (size_t)(next - text);
        if (code_point == WR_INVALID_CODE_POINT || wr_is_control(code_point)) {
            memset(text, code_point == '\t' ? ' ' : '?', size);
        }
        text += size;
    }
}

void wr_report_error(warren_error *error, warren_status status, wr_span span, const char *format,
                     ...) {
    reset_error(error, status);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    replace_unprintable(error->message);
    wr_error_set_span(error, span);
}

void wr_error_set_line(warren_error *error, const char *file, uint32_t line) {
    snprintf(error->file, sizeof error->file, "%s", file);
    replace_unprintable(error->file);
    error->line = line;
}

/* Returns `text` advanced by `count` code points, stopping at `end` or at a line ending. */
static const char *skip_characters(const char *text, const char *end, size_t count) {
    for (; count > 0 && text < end && *text != '\n' && *text != '\r'; count--) {
        wr_decode_utf8(&text, end);
    }
    return text;
}

/* Prefixes the message of `error` with "--name value: " for `setting`. */
static void prefix_with_setting(warren_error *error, const wr_source *setting) {
    char cause[sizeof error->message];
    memcpy(cause, error->message, sizeof cause);
    snprintf(error->message, sizeof error->message, "--%.40s %.60s: %.400s", setting->name,
             setting->text, cause);
    replace_unprintable(error->message);
}

void wr_error_set_span(warren_error *error, wr_span span) {
    const wr_source *source = span.source;
    if (!source) {
        return;
    }
    if (source->is_setting) {
        prefix_with_setting(error, source);
        return;
    }
    const char *end = source->text + source->length;
    const char *span_start = source->text + span.offset;
    const char *line_start = source->text;
    uint32_t line = 1;
    for (const char *cursor = source->text; cursor < span_start; cursor++) {
        if (wr_is_line_end(cursor, end)) {
            line++;
            line_start = cursor + 1;
        }
    }
    wr_error_set_line(error, source->name, line);
    uint32_t column_index =
        (uint32_t)wr_count_code_points(line_start, (size_t)(span_start - line_start));
    error->column = column_index + 1;

    error->underline_start = column_index < EXCERPT_LEAD ? column_index : EXCERPT_LEAD;
    const char *first = skip_characters(line_start, end, column_index - error->underline_start);
    const char *last = skip_characters(first, end, EXCERPT_CHARACTERS);
    snprintf(error->excerpt, sizeof error->excerpt, "%.*s", (int)(last - first), first);
    replace_unprintable(error->excerpt);
    size_t visible_length = last > span_start ? (size_t)(last - span_start) : 0;
    size_t underline_length = wr_count_code_points(
        span_start, span.length < visible_length ? span.length : visible_length);
    error->underline_length = underline_length > 0 ? (uint32_t)underline_length : 1;
}

const char *warren_error_format(const warren_error *error, char text[WARREN_ERROR_TEXT_SIZE]) {
    char position_text[32] = "";
    if (error->line > 0 && error->column > 0) {
        snprintf(position_text, sizeof position_text, ":%" PRIu32 ":%" PRIu32, error->line,
                 error->column);
    } else if (error->line > 0) {
        snprintf(position_text, sizeof position_text, ":%" PRIu32, error->line);
    }
    int length = snprintf(text, WARREN_ERROR_TEXT_SIZE, "%s%s%s%s: %s\n", error->file,
                          position_text, error->file[0] ? ": " : "",
                          error->status == WARREN_OK ? "warning" : "error", error->message);
    if (error->excerpt[0] && error->underline_length > 0) {
        char tildes[EXCERPT_CHARACTERS] = "";
        size_t tilde_count = error->underline_length - 1;
        memset(tildes, '~', tilde_count < sizeof tildes ? tilde_count : sizeof tildes - 1);
        int margin = snprintf(position_text, sizeof position_text, "%5" PRIu32, error->line);
        snprintf(text + length, WARREN_ERROR_TEXT_SIZE - (size_t)length, "%s | %s\n%*s | %*s^%s\n",
                 position_text, error->excerpt, margin, "", (int)error->underline_start, "",
                 tildes);
    }
    return text;
}
