/* Locale-independent formatting and parsing of numbers. */
#ifndef WR_BASE_NUMBER_H
#define WR_BASE_NUMBER_H

#include <warren/base.h>

/* The buffer size that suffices for any number. The wr_append functions write at `text`, add no
 * NUL, and return the end of their output. */
constexpr int WR_MAX_NUMBER_LENGTH = 32;

/* Writes `value` in decimal. */
char *wr_append_integer(char *text, int64_t value);

/* Writes `value` rounded to at most `decimal_places` decimals (0 to 15), without trailing zeros and
 * never as "-0". */
char *wr_append_decimal(char *text, double value, int decimal_places);

/* Writes the finite `value` so that it round-trips exactly, in at most 15 significant digits if
 * those suffice and its magnitude is moderate. */
char *wr_append_double(char *text, double value);

/* A NUL-terminated number string, returned by value. */
typedef struct wr_number_buffer {
    char text[WR_MAX_NUMBER_LENGTH];
} wr_number_buffer;

/* Formats `value` with up to six decimals, for a message. `wr_format_number(x).text` is valid until
 * the end of the full expression. */
wr_number_buffer wr_format_number(double value);

typedef struct wr_parsed_number {
    size_t length;   /* Bytes read; 0 if the text does not start with a number. */
    double value;    /* Correctly rounded; infinite if too large. */
    bool is_integer; /* The text has only digits, and `integer` holds their exact value. */
    int64_t integer;
} wr_parsed_number;

/* Parses the unsigned decimal number, with optional fraction and exponent, that starts the `length`
 * bytes of `text`. */
[[nodiscard]] wr_parsed_number wr_parse_number(const char *text, size_t length);

#endif
