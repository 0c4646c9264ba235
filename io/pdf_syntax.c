#include "pdf_syntax.h"

#include <math.h>

/* A sign, ten digits, a point, four decimals and a space. */
constexpr size_t MAX_NUMBER_SIZE = 17;

/* Returns the integer nearest to `value`, within `max_magnitude`. */
static int64_t round_number(double value, double max_magnitude) {
    value = value > -max_magnitude ? value : -max_magnitude;
    value = value < max_magnitude ? value : max_magnitude;
    return (int64_t)(value + copysign(0.5, value));
}

/* Writes the digits of `value` at `text`, and returns their end. */
static char *format_digits(char *text, uint32_t value) {
    char *end = text + 1;
    for (uint32_t quotient = value; quotient >= 10; quotient /= 10) {
        end++;
    }
    for (char *cursor = end; cursor > text; value /= 10) {
        *--cursor = (char)('0' + value % 10);
    }
    return end;
}

void wr_append_pdf_numbers(wr_byte_buffer *output, const double *values, size_t count,
                           const char *suffix) {
    constexpr uint32_t SCALE = 10000;
    for (size_t i = 0; i < count; i++) {
        int64_t scaled = round_number(values[i] * SCALE, (double)INT32_MAX * SCALE);
        uint64_t magnitude = (uint64_t)(scaled < 0 ? -scaled : scaled);
        char text[MAX_NUMBER_SIZE] = "-";
        char *end = format_digits(text + (scaled < 0), (uint32_t)(magnitude / SCALE));
        uint32_t fraction = (uint32_t)(magnitude % SCALE);
        if (fraction > 0) {
            *end++ = '.';
        }
        for (uint32_t unit = SCALE / 10; fraction > 0; fraction %= unit, unit /= 10) {
            *end++ = (char)('0' + fraction / unit);
        }
        *end++ = ' ';
        wr_append_bytes(output, text, (size_t)(end - text));
    }
    wr_append_text(output, suffix);
}

/* Writes `value`, rounded to an integer, and a space at `text`. Returns the end. */
static char *format_coordinate(char *text, double value) {
    int64_t rounded = round_number(value, INT32_MAX);
    *text = '-';
    text = format_digits(text + (rounded < 0), (uint32_t)(rounded < 0 ? -rounded : rounded));
    *text = ' ';
    return text + 1;
}

void wr_append_pdf_path(wr_byte_buffer *output, const warren_path_mark *path, double scale) {
    static const struct {
        char name;
        uint8_t point_count;
    } operators[] = {[WARREN_VERB_MOVE] = {'m', 1},
                     [WARREN_VERB_LINE] = {'l', 1},
                     [WARREN_VERB_CURVE] = {'c', 3},
                     [WARREN_VERB_CLOSE] = {'h', 0}};
    constexpr size_t CHUNK_SIZE = 4096;
    constexpr size_t MAX_OPERATOR_SIZE = 6 * MAX_NUMBER_SIZE + 2;
    char chunk[CHUNK_SIZE + MAX_OPERATOR_SIZE];
    char *end = chunk;
    const warren_point *point = path->points;
    for (size_t i = 0; i < path->verb_count; i++) {
        for (size_t j = 0; j < operators[path->verbs[i]].point_count; j++, point++) {
            end = format_coordinate(format_coordinate(end, point->x * scale), point->y * scale);
        }
        *end++ = operators[path->verbs[i]].name;
        *end++ = '\n';
        if (end >= chunk + CHUNK_SIZE || i + 1 == path->verb_count) {
            wr_append_bytes(output, chunk, (size_t)(end - chunk));
            end = chunk;
        }
    }
}

void wr_append_pdf_hex(wr_byte_buffer *output, uint32_t value, size_t digit_count) {
    char digits[4];
    for (size_t i = digit_count; i-- > 0; value >>= 4) {
        digits[i] = "0123456789ABCDEF"[value & 0xf];
    }
    wr_append_bytes(output, digits, digit_count);
}

void wr_append_pdf_utf16(wr_byte_buffer *output, const wr_graphics *graphics, const char *text,
                         size_t length) {
    glong count = 0;
    gunichar2 *units = graphics->g_utf8_to_utf16(text, (glong)length, NULL, &count, NULL);
    for (glong i = 0; i < count; i++) {
        wr_append_pdf_hex(output, units[i], 4);
    }
    graphics->g_free(units);
}
