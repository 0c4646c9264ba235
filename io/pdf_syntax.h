/* PDF's numbers, strings and path operators. No locale affects them. */
#ifndef WR_IO_PDF_SYNTAX_H
#define WR_IO_PDF_SYNTAX_H

#include <warren/drawing.h>

#include "byte_buffer.h"
#include "graphics.h"

/* Appends `count` `values` to four decimals, each followed by a space, and then `suffix`. */
void wr_append_pdf_numbers(wr_byte_buffer *output, const double *values, size_t count,
                           const char *suffix);

/* As wr_append_pdf_numbers, for the values that follow `suffix`. */
#define WR_APPEND_PDF_NUMBERS(output, suffix, ...)                                                 \
    wr_append_pdf_numbers(output, (const double[]){__VA_ARGS__},                                   \
                          sizeof(const double[]){__VA_ARGS__} / sizeof(double), suffix)

/* Appends the operators that construct `path`. Each coordinate is multiplied by `scale`, and
 * rounded to an integer. */
void wr_append_pdf_path(wr_byte_buffer *output, const warren_path_mark *path, double scale);

/* Appends `length` bytes of valid UTF-8 `text` as the hexadecimal digits of UTF-16BE. */
void wr_append_pdf_utf16(wr_byte_buffer *output, const wr_graphics *graphics, const char *text,
                         size_t length);

/* Appends the low `digit_count` hexadecimal digits of `value`, of which there are at most 4. */
void wr_append_pdf_hex(wr_byte_buffer *output, uint32_t value, size_t digit_count);

#endif
