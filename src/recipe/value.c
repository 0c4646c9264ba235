#include "recipe/value.h"

static wr_quantity make_integer_quantity(int64_t integer) {
    return (wr_quantity){.number = (double)integer, .integer = integer, .is_integer = true};
}

wr_quantity wr_combine_quantities(wr_value_kind operation, wr_quantity a, wr_quantity b) {
    wr_quantity result = {0};
    bool is_integer = a.is_integer && b.is_integer;
    uint64_t wrapped = 0;
    switch (operation) {
    case WR_VALUE_ADD:
        result = (wr_quantity){a.number + b.number, a.fraction + b.fraction};
        wrapped = (uint64_t)a.integer + (uint64_t)b.integer;
        break;
    case WR_VALUE_SUBTRACT:
        result = (wr_quantity){a.number - b.number, a.fraction - b.fraction};
        wrapped = (uint64_t)a.integer - (uint64_t)b.integer;
        break;
    case WR_VALUE_MULTIPLY: /* At most one of them has a share. */
        result = (wr_quantity){a.number * b.number, a.number * b.fraction + a.fraction * b.number};
        wrapped = (uint64_t)a.integer * (uint64_t)b.integer;
        break;
    default:
        result = (wr_quantity){a.number / b.number, a.fraction / b.number};
        is_integer = is_integer && a.integer % b.integer == 0;
        wrapped = is_integer ? (uint64_t)(a.integer / b.integer) : 0;
    }
    /* The rounded result shows whether the exact one wrapped around. */
    return is_integer && fabs(result.number) < 0x1.fffp62 ? make_integer_quantity((int64_t)wrapped)
                                                          : result;
}

static wr_quantity interpolate_quantities(wr_quantity a, wr_quantity b, double fraction) {
    return (wr_quantity){wr_lerp(a.number, b.number, fraction),
                         wr_lerp(a.fraction, b.fraction, fraction)};
}

/* Returns a uniform sample between `a` and `b`: an integer if both are integers. */
static wr_quantity sample_quantity(wr_quantity a, wr_quantity b, wr_seed seed) {
    if (!a.is_integer || !b.is_integer) {
        return interpolate_quantities(a, b, wr_random_unit(seed));
    }
    uint64_t low = (uint64_t)WR_MIN(a.integer, b.integer);
    uint64_t count = (uint64_t)WR_MAX(a.integer, b.integer) - low + 1;
    return make_integer_quantity((
        int64_t)(low + (count >> 16 == 0 ? wr_random_index(seed, (uint32_t)count) : seed % count)));
}

/* As wr_evaluate_quantity, without a call for a constant. */
static inline wr_quantity evaluate_operand(const wr_value *value, wr_seed seed, double drift) {
    return value->kind == WR_VALUE_QUANTITY ? value->quantity
                                            : wr_evaluate_quantity(value, seed, drift);
}

wr_quantity wr_evaluate_quantity(const wr_value *value, wr_seed seed, double drift) {
    value = wr_resolve_choice(value, seed);
    if (value->kind <= WR_VALUE_QUANTITY) {
        return value->quantity;
    }
    wr_quantity a = evaluate_operand(&value->items[0], seed, drift);
    wr_quantity b = evaluate_operand(&value->items[1], seed, drift);
    if (value->kind == WR_VALUE_RANDOM) {
        return sample_quantity(a, b, wr_mix_bits(seed ^ value->salt));
    }
    return value->kind == WR_VALUE_DRIFT ? interpolate_quantities(a, b, wr_clamp(drift, 0, 1))
                                         : wr_combine_quantities(value->kind, a, b);
}

static wr_value_bounds unite_bounds(wr_value_bounds a, wr_value_bounds b) {
    return (wr_value_bounds){WR_MIN(a.low, b.low), WR_MAX(a.high, b.high),
                             a.has_number || b.has_number, a.has_fraction || b.has_fraction};
}

/* Returns the bounds of the arithmetic operation `kind` on operands within `a` and `b`. Each
 * operation is monotonic in each operand, so its extremes are at theirs. */
static wr_value_bounds get_operation_bounds(wr_value_kind kind, wr_value_bounds a,
                                            wr_value_bounds b) {
    wr_value_bounds bounds = unite_bounds(a, b);
    bounds.low = INFINITY;
    bounds.high = -INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        wr_quantity x = {corner & 1 ? a.high : a.low};
        wr_quantity y = {corner & 2 ? b.high : b.low};
        double result = wr_combine_quantities(kind, x, y).number;
        bounds.low = WR_MIN(bounds.low, result);
        bounds.high = WR_MAX(bounds.high, result);
    }
    return bounds;
}

wr_value_bounds wr_get_value_bounds(const wr_value *value) {
    if (value->kind <= WR_VALUE_QUANTITY) {
        wr_quantity quantity = value->quantity;
        double total = quantity.number + quantity.fraction;
        return (wr_value_bounds){total, total, quantity.number != 0, quantity.fraction != 0};
    }
    wr_value_bounds bounds = wr_get_value_bounds(&value->items[0]);
    for (size_t i = 1; i < value->count; i++) {
        wr_value_bounds next = wr_get_value_bounds(&value->items[i]);
        bounds = value->kind >= WR_VALUE_ADD ? get_operation_bounds(value->kind, bounds, next)
                                             : unite_bounds(bounds, next);
    }
    return bounds;
}
