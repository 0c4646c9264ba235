/* Validation of parsed values, so that no sample of one can be out of range or undefined. */
#include <string.h>

#include "base/number.h"
#include "recipe/expression.h"
#include "recipe/symbol.h"

/* Returns the first alternative of `value` that is none or a list, or NULL if all are numbers. */
static const wr_value *find_non_number(const wr_value *value) {
    for (size_t i = 0; value->kind == WR_VALUE_CHOICE && i < value->count; i++) {
        const wr_value *found = find_non_number(&value->items[i]);
        if (found) {
            return found;
        }
    }
    return value->kind == WR_VALUE_NONE || value->kind == WR_VALUE_LIST ? value : NULL;
}

/* Reports an error and returns false unless every alternative of `value` is one number. */
[[nodiscard]] static bool check_is_number(wr_value_reader *reader, const wr_value *value) {
    const wr_value *found = find_non_number(value);
    return !found || wr_fail_value(reader, found->span, "expected one number here, not '%.*s'",
                                   WR_QUOTE(found->span));
}

bool wr_check_operation(wr_value_reader *reader, wr_value *value) {
    const wr_value *left = &value->items[0];
    const wr_value *right = &value->items[1];
    if (!check_is_number(reader, left) || !check_is_number(reader, right)) {
        return false;
    }
    if (value->kind == WR_VALUE_MULTIPLY && wr_get_value_bounds(left).has_fraction &&
        wr_get_value_bounds(right).has_fraction) {
        return wr_fail_value(reader, value->span, "two percentages cannot be multiplied");
    }
    if (value->kind == WR_VALUE_DIVIDE) {
        wr_value_bounds divisor = wr_get_value_bounds(right);
        if (divisor.has_fraction) {
            return wr_fail_value(reader, right->span, "cannot divide by a percentage");
        }
        if (divisor.low <= 0 && divisor.high >= 0) {
            return wr_fail_value(reader, right->span, "this divides by zero%s",
                                 divisor.low < divisor.high ? " for some seeds" : "");
        }
    }
    wr_value_bounds bounds = wr_get_value_bounds(value);
    if (!isfinite(bounds.high - bounds.low)) {
        return wr_fail_value(reader, value->span, "this number is too large");
    }
    if (value->kind >= WR_VALUE_ADD && left->kind == WR_VALUE_QUANTITY &&
        right->kind == WR_VALUE_QUANTITY) {
        wr_quantity result = wr_combine_quantities(value->kind, left->quantity, right->quantity);
        *value = (wr_value){WR_VALUE_QUANTITY, .quantity = result, .span = value->span};
    }
    return true;
}

/* Reports an error and returns false if `value` can fall outside the property's range. */
[[nodiscard]] static bool check_range(wr_value_reader *reader, const wr_value *value) {
    const warren_property *property = reader->property;
    wr_value_bounds bounds = wr_get_value_bounds(value);
    if (bounds.has_number && bounds.has_fraction) {
        return true; /* It depends on the parent's size, and is clamped when that is known. */
    }
    bool is_low = bounds.low < property->minimum;
    if (!is_low && bounds.high <= property->maximum) {
        return true;
    }
    double extreme = is_low ? bounds.low : bounds.high;
    const char *verb = bounds.low < bounds.high ? "but this can be" : "not";
    if (property->type == WARREN_TYPE_SHARE) {
        return wr_fail_value(reader, value->span,
                             "'%s' is a fraction from 0%% to 100%%, or 0 to 1, %s %s",
                             property->name, verb, wr_format_number(extreme).text);
    }
    if (is_low && property->minimum == 0) {
        return wr_fail_value(reader, value->span, "'%s' cannot be negative%s", property->name,
                             bounds.high >= 0 ? ", as this is for some seeds" : "");
    }
    return wr_fail_at(reader->compiler->error, is_low ? WARREN_ERROR_INPUT : WARREN_ERROR_LIMIT,
                      value->span, "'%s' must be from %s to %s, %s %s%s", property->name,
                      wr_format_number(property->minimum).text,
                      wr_format_number(property->maximum).text, verb,
                      wr_format_number(bounds.has_fraction ? extreme * 100 : extreme).text,
                      bounds.has_fraction ? "%" : "");
}

/* Returns whether `property` defaults to auto, none or null, and so accepts them. */
static bool is_optional(const warren_property *property) {
    const char *initial = property->initial;
    return strcmp(initial, "auto") == 0 || strcmp(initial, "none") == 0 ||
           strcmp(initial, "null") == 0;
}

/* Validates every alternative of `item`. `is_alone` is false inside a list or a choice, where
 * numbers and keywords cannot be none. Returns false on error. */
[[nodiscard]] static bool check_item(wr_value_reader *reader, const wr_value *item, bool is_alone) {
    const warren_property *property = reader->property;
    bool is_numeric = wr_is_numeric_type(property->type);
    if (item->kind == WR_VALUE_CHOICE) {
        for (size_t i = 0; i < item->count; i++) {
            if (!check_item(reader, &item->items[i], false)) {
                return false;
            }
        }
        return true;
    }
    if (item->kind == WR_VALUE_NONE) {
        bool needs_value = is_numeric || property->type == WARREN_TYPE_WORD;
        return !needs_value || (is_alone && is_optional(property)) ||
               wr_fail_value(reader, item->span, "'%s' cannot be '%.*s'%s", property->name,
                             WR_QUOTE(item->span), is_alone ? "" : " in a list or a choice");
    }
    /* The result of arithmetic is rounded, but a literal with a fractional part is an error. */
    if (property->type == WARREN_TYPE_WHOLE && item->kind == WR_VALUE_QUANTITY &&
        !reader->has_arithmetic && item->quantity.number != floor(item->quantity.number)) {
        return wr_fail_value(reader, item->span, "'%s' must be an integer, not %.*s",
                             property->name, WR_QUOTE(item->span));
    }
    return !is_numeric || check_range(reader, item);
}

bool wr_check_value(wr_value_reader *reader, const wr_value *value) {
    const warren_property *property = reader->property;
    if (value->kind != WR_VALUE_LIST) {
        return check_item(reader, value, true);
    }
    if (property->arity == WARREN_ARITY_ONE ||
        (property->arity == WARREN_ARITY_PAIR && value->count > 2)) {
        return wr_fail_value(reader, value->span, "'%s' takes %s, not %u", property->name,
                             property->arity == WARREN_ARITY_ONE ? "one value"
                                                                 : "one or two values",
                             (unsigned)value->count);
    }
    if (property == &wr_properties[WR_P_SYMBOL] && value->count > WR_MAX_SYMBOL_LAYER_COUNT) {
        return wr_fail_value(reader, value->span, "'symbol' takes at most %d layers, not %u",
                             (int)WR_MAX_SYMBOL_LAYER_COUNT, (unsigned)value->count);
    }
    for (size_t i = 0; i < value->count; i++) {
        if (!check_item(reader, &value->items[i], false)) {
            return false;
        }
    }
    return true;
}
