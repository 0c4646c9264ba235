#include "kinds/treemap/table/amount.h"

#include "base/text.h"

constexpr size_t MAX_DIGIT_COUNT = 400;
constexpr size_t CURRENCY_CODE_LENGTH = 3;
constexpr size_t YEAR_LENGTH = 4;
constexpr int FIRST_YEAR = 1900;
constexpr int LAST_YEAR = 2099;

static const char *const apostrophes[] = {"'", "’", NULL};
static const char *const dashes[] = {"-", "\u2212", "\u2013", "\u2014", NULL};
static const char *const symbols[] = {"$", "€", "£", "¥", "₹", "₩",  "₽", "₺", "₪",
                                      "₫", "₴", "₱", "₦", "฿", "￥", "%", NULL};

/* Removes `c`, in either letter case, from the start of `slice`. Returns whether it was there. */
static bool remove_character(wr_text_slice *slice, char c) {
    bool is_found = slice->length > 0 && wr_to_lower(slice->text[0]) == c;
    *slice = (wr_text_slice){slice->text + is_found, slice->length - is_found};
    return is_found;
}

/* Removes the first `length` bytes of `slice`, and returns them. */
static wr_text_slice remove_bytes(wr_text_slice *slice, size_t length) {
    wr_text_slice removed = {slice->text, length};
    *slice = (wr_text_slice){slice->text + length, slice->length - length};
    return removed;
}

static size_t count_leading_digits(wr_text_slice slice) {
    size_t count = 0;
    while (count < slice.length && wr_is_digit(slice.text[count])) {
        count++;
    }
    return count;
}

/* Moves the integer part at the start of `slice` to `digits`, without its group separators, and
 * returns the digit count. Groups have three digits, or in India two before the last. */
static size_t remove_integer_part(wr_text_slice *slice, char group_mark,
                                  char digits[static MAX_DIGIT_COUNT]) {
    size_t digit_count = 0;
    size_t group_length = count_leading_digits(*slice);
    bool can_group = group_length > 0 && group_length <= 3 && slice->text[0] != '0';
    while (digit_count + group_length <= MAX_DIGIT_COUNT) {
        memcpy(digits + digit_count, remove_bytes(slice, group_length).text, group_length);
        digit_count += group_length;
        wr_text_slice rest = *slice;
        if (!can_group ||
            !(remove_character(&rest, group_mark) || wr_remove_prefix(&rest, wr_spaces).length ||
              wr_remove_prefix(&rest, apostrophes).length)) {
            break;
        }
        group_length = count_leading_digits(rest);
        if (group_length != 3 &&
            !(group_length == 2 && rest.length > 2 && rest.text[2] == group_mark)) {
            break;
        }
        *slice = rest;
    }
    return digit_count;
}

/* Removes the unsigned number at the start of `slice` and returns it, or returns NaN. */
static double remove_number(wr_text_slice *slice, char decimal_mark) {
    char digits[2 * MAX_DIGIT_COUNT];
    const char *start = slice->text;
    size_t integer_length = remove_integer_part(slice, decimal_mark == '.' ? ',' : '.', digits);
    bool is_grouped = slice->text > start + integer_length;
    size_t rest_length = WR_MIN(slice->length, MAX_DIGIT_COUNT);
    memcpy(digits + integer_length, slice->text, rest_length);
    if (rest_length > 0 && decimal_mark == ',') {
        if (slice->text[0] == '.') {
            return NAN;
        }
        digits[integer_length] = (char)(slice->text[0] == ',' ? '.' : slice->text[0]);
    }
    wr_parsed_number number = wr_parse_number(digits, integer_length + rest_length);
    /* Digits before an exponent are never grouped, so the mark in 1.200e3 is a decimal mark. */
    if (number.length == 0 ||
        (is_grouped && number.length > integer_length && wr_to_lower(slice->text[0]) == 'e')) {
        return NAN;
    }
    remove_bytes(slice, number.length - integer_length);
    return number.value;
}

/* Returns the factor of `suffix` if it is one such as K, MB or GiB, and otherwise 0. A lower-case
 * letter other than k could be any unit. */
static double parse_multiplier(wr_text_slice suffix, bool is_binary) {
    static const char prefixes[] = "KMGTP";
    WR_ASSERT(suffix.length > 0);
    const char *prefix =
        memchr(prefixes, suffix.text[0] == 'k' ? 'K' : suffix.text[0], sizeof prefixes - 1);
    double factor = 1;
    if (prefix) {
        remove_bytes(&suffix, 1);
        double base = remove_character(&suffix, 'i') || is_binary ? 1024 : 1000;
        for (const char *power = prefixes; power <= prefix; power++) {
            factor *= base;
        }
    }
    if (prefix || is_binary) {
        remove_character(&suffix, 'b');
    }
    return suffix.length == 0 ? factor : 0;
}

static bool is_upper_case(char c) {
    return c != wr_to_lower(c);
}

/* Returns whether `text` can be a unit: it starts with a letter and has no digit. */
static bool is_unit(wr_text_slice text) {
    for (size_t i = 0; i < text.length; i++) {
        if (wr_is_digit(text.text[i])) {
            return false;
        }
    }
    char first = wr_to_lower(text.text[0]);
    return (first >= 'a' && first <= 'z') || (unsigned char)first >= 0x80;
}

/* Moves a currency from the start of `slice` to `amount`: a sign, as in "$" or "US$", or a code and
 * a space, as in "CHF ". */
static void remove_leading_currency(wr_text_slice *slice, wr_amount *amount) {
    size_t length = 0;
    while (length < slice->length && is_upper_case(slice->text[length])) {
        length++;
    }
    wr_text_slice rest = {slice->text + length, slice->length - length};
    if (length < CURRENCY_CODE_LENGTH && wr_remove_prefix(&rest, symbols).length > 0) {
        amount->symbol = remove_bytes(slice, slice->length - rest.length);
    } else if (length == CURRENCY_CODE_LENGTH && wr_remove_prefix(&rest, wr_spaces).length > 0) {
        amount->unit = remove_bytes(slice, length);
    }
}

/* Parses the trimmed `text`, which may have a sign, a currency, a multiplier or a unit. */
static wr_amount parse_decorated_amount(wr_text_slice text, wr_notation notation) {
    static const char *const closing_parenthesis[] = {")", NULL};
    wr_amount amount = {};
    bool has_dash = wr_remove_prefix(&text, dashes).length > 0;
    remove_leading_currency(&text, &amount);
    text = wr_trim_text(text.text, text.length);
    /* Accountants put a negative amount in parentheses. */
    if (remove_character(&text, '(')) {
        has_dash = true;
        if (wr_remove_suffix(&text, closing_parenthesis).length == 0) {
            return (wr_amount){.value = NAN};
        }
        remove_leading_currency(&text, &amount);
    }
    if (amount.symbol.length == 0) {
        amount.symbol = wr_remove_suffix(&text, symbols);
    }
    text = wr_trim_text(text.text, text.length);
    while (wr_remove_prefix(&text, dashes).length > 0) {
        has_dash = true;
    }
    if (text.length == 0) {
        return (wr_amount){.value = has_dash ? 0 : NAN};
    }
    remove_character(&text, '+');
    amount.value = remove_number(&text, notation.decimal_mark);
    text = wr_trim_text(text.text, text.length);
    double factor = text.length > 0 ? parse_multiplier(text, notation.is_binary) : 1;
    if (factor > 0) {
        amount.value *= factor;
        amount.has_multiplier = factor > 1;
    } else if (amount.unit.length == 0 && is_unit(text)) {
        amount.unit = text;
    } else {
        amount.value = NAN;
    }
    amount.value = has_dash ? 0 - amount.value : amount.value;
    return amount;
}

wr_amount wr_parse_amount(const wr_data_node *cell, wr_notation notation) {
    if (!cell || cell->type != WR_DATA_TEXT) {
        return (wr_amount){.value = cell && cell->type == WR_DATA_NUMBER ? cell->number : NAN};
    }
    wr_parsed_number number = wr_parse_number(cell->text, cell->count);
    if (number.length > 0 && number.length == cell->count &&
        (number.is_integer || notation.decimal_mark == '.')) {
        return (wr_amount){.value = number.value};
    }
    return parse_decorated_amount(wr_get_cell_text(cell), notation);
}

wr_amount wr_parse_any_amount(const wr_data_node *cell) {
    wr_amount amount = wr_parse_amount(cell, (wr_notation){'.', true});
    return isnan(amount.value) ? wr_parse_amount(cell, (wr_notation){',', true}) : amount;
}

bool wr_is_short_unit(wr_text_slice unit) {
    static const char *const full_stop[] = {".", NULL};
    wr_remove_suffix(&unit, full_stop);
    return unit.length == 0 || wr_count_code_points(unit.text, unit.length) <= CURRENCY_CODE_LENGTH;
}

wr_cell_kind wr_classify_cell(const wr_data_node *cell) {
    if (wr_is_blank(cell) || cell->type == WR_DATA_ARRAY || cell->type == WR_DATA_OBJECT) {
        return WR_CELL_BLANK;
    }
    wr_amount amount = wr_parse_any_amount(cell);
    if (isnan(amount.value)) {
        return cell->type == WR_DATA_NUMBER ? WR_CELL_NUMBER : WR_CELL_TEXT;
    }
    wr_number_buffer buffer;
    wr_text_slice text = wr_format_cell(cell, &buffer);
    bool starts_with_year = amount.value >= FIRST_YEAR && amount.value <= LAST_YEAR &&
                            count_leading_digits(text) == YEAR_LENGTH &&
                            amount.value == floor(amount.value);
    if (amount.unit.length > 0) {
        return starts_with_year ? WR_CELL_TEXT : WR_CELL_QUANTITY;
    }
    return starts_with_year && text.length == YEAR_LENGTH ? WR_CELL_YEAR : WR_CELL_NUMBER;
}
