#include "base/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/assert.h"
#include "base/math.h"
#include "base/text.h"

/* The powers of ten that a double holds exactly. */
constexpr int MAX_EXACT_EXPONENT = 22;
static const double powers_of_ten[MAX_EXACT_EXPONENT + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* Writes `digits` / 10^`decimal_places` at `text`, without trailing zeros, and returns the end. */
static char *append_scaled(char *text, bool is_negative, uint64_t digits, int decimal_places) {
    if (is_negative && digits > 0) {
        *text++ = '-';
    }
    for (; decimal_places > 0 && digits % 10 == 0; decimal_places--) {
        digits /= 10;
    }
    int count = 1;
    for (uint64_t quotient = digits; quotient >= 10; quotient /= 10) {
        count++;
    }
    char *end = text + (decimal_places > 0 ? WR_MAX(count, decimal_places + 1) + 1 : count);
    for (char *cursor = end; cursor > text; digits /= 10) {
        *--cursor = (char)('0' + digits % 10);
        if (--decimal_places == 0) {
            *--cursor = '.';
        }
    }
    return end;
}

char *wr_append_integer(char *text, int64_t value) {
    if (value >= 0 && value < 100) { /* Most indices, coordinates and flags. */
        *text = (char)('0' + value / 10);
        text += value >= 10;
        *text = (char)('0' + value % 10);
        return text + 1;
    }
    return append_scaled(text, value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 0);
}

char *wr_append_decimal(char *text, double value, int decimal_places) {
    WR_ASSERT(decimal_places >= 0 && decimal_places <= MAX_EXACT_EXPONENT);
    double scaled = fabs(value) * powers_of_ten[decimal_places] + 0.5;
    if (!(scaled < 0x1p52)) {
        return wr_append_double(text, value);
    }
    return append_scaled(text, value < 0, (uint64_t)(int64_t)scaled, decimal_places);
}

/* Writes `value` at `text` in scientific notation with 17 digits, and returns the end. libc rounds
 * correctly; only its locale-dependent decimal point is replaced. */
static char *append_scientific(char *text, double value) {
    char printed[2 * WR_MAX_NUMBER_LENGTH];
    snprintf(printed, sizeof printed, "%.16e", value);
    for (const char *cursor = printed; *cursor; cursor++) {
        if (wr_is_digit(*cursor) || strchr("+-einfa", *cursor)) {
            *text++ = *cursor;
        } else if (wr_is_digit(cursor[1])) {
            *text++ = '.';
        }
    }
    return text;
}

char *wr_append_double(char *text, double value) {
    double magnitude = fabs(value);
    if (magnitude < 0x1p63 && magnitude == (double)(int64_t)magnitude) {
        return wr_append_integer(text, (int64_t)value);
    }
    if (!(magnitude >= 1e-5 && magnitude < 1e14)) {
        return append_scientific(text, value);
    }
    int decimal_places = 1;
    while (magnitude * powers_of_ten[decimal_places] < 1e14) {
        decimal_places++;
    }
    /* Dividing exact doubles rounds as a parser does, so this tests whether 15 digits round-trip.
     */
    int64_t digits = (int64_t)(magnitude * powers_of_ten[decimal_places] + 0.5);
    if ((double)digits / powers_of_ten[decimal_places] != magnitude) {
        decimal_places += 2; /* 17 digits always round-trip. */
        wr_double_double product = wr_multiply_exactly(magnitude, powers_of_ten[decimal_places]);
        digits = (int64_t)product.high + (int64_t)floor(product.low + 0.5);
    }
    return append_scaled(text, value < 0, (uint64_t)digits, decimal_places);
}

wr_number_buffer wr_format_number(double value) {
    wr_number_buffer buffer;
    *wr_append_decimal(buffer.text, value, 6) = '\0';
    return buffer;
}

/* Adds an exponent such as "e-12" at the start of `text` to `*exponent`. Returns its length in
 * bytes, or 0 if there is none. */
static size_t parse_exponent(const char *text, size_t length, long *exponent) {
    constexpr int SATURATED_EXPONENT = 100000;
    size_t offset = length > 1 && (text[1] == '-' || text[1] == '+') ? 2 : 1;
    if (offset >= length || wr_to_lower(text[0]) != 'e' || !wr_is_digit(text[offset])) {
        return 0;
    }
    long magnitude = 0;
    for (; offset < length && wr_is_digit(text[offset]); offset++) {
        magnitude = WR_MIN(magnitude * 10 + (text[offset] - '0'), SATURATED_EXPONENT);
    }
    *exponent += text[1] == '-' ? -magnitude : magnitude;
    return offset;
}

wr_parsed_number wr_parse_number(const char *text, size_t length) {
    constexpr int MAX_SIGNIFICANT_DIGITS = 40;
    constexpr int DIGITS_IN_64_BITS = 19;
    char digits[MAX_SIGNIFICANT_DIGITS + WR_MAX_NUMBER_LENGTH + 2];
    size_t count = 0;
    uint64_t significand = 0;
    long exponent = 0;
    bool has_point = false;
    size_t offset = 0;
    for (; offset < length; offset++) {
        if (text[offset] == '.' && !has_point && offset + 1 < length &&
            wr_is_digit(text[offset + 1])) {
            has_point = true;
        } else if (!wr_is_digit(text[offset])) {
            break;
        } else if (count == MAX_SIGNIFICANT_DIGITS) {
            exponent += !has_point;
        } else {
            exponent -= has_point;
            digits[count] = text[offset];
            count += count > 0 || text[offset] != '0';
            significand = significand * 10 + (uint64_t)(text[offset] - '0');
        }
    }
    if (offset == 0) {
        return (wr_parsed_number){0};
    }
    wr_parsed_number number = {.length = offset +
                                         parse_exponent(text + offset, length - offset, &exponent)};
    bool fits = count <= DIGITS_IN_64_BITS && significand <= INT64_MAX;
    number.is_integer = fits && !has_point && number.length == offset;
    number.integer = number.is_integer ? (int64_t)significand : 0;
    if (fits && significand >> 53 == 0 && labs(exponent) <= MAX_EXACT_EXPONENT) {
        double power = powers_of_ten[labs(exponent)];
        number.value = exponent < 0 ? (double)significand / power : (double)significand * power;
    } else if (count > 0) {
        /* With no decimal point in it, strtod reads this the same in every locale. */
        digits[count] = 'e';
        *wr_append_integer(digits + count + 1, exponent) = '\0';
        number.value = strtod(digits, NULL);
    }
    return number;
}
