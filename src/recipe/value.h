/* A property's value as a checked expression. Types, ranges and division by zero are all validated
 * when the recipe is compiled, so evaluating cannot fail. */
#ifndef WR_RECIPE_VALUE_H
#define WR_RECIPE_VALUE_H

#include "base/data.h"
#include "base/error.h"
#include "base/math.h"
#include "base/seed.h"

typedef enum wr_value_kind : uint8_t {
    /* Constants. */
    WR_VALUE_NONE, /* null, none or auto */
    WR_VALUE_QUANTITY,
    WR_VALUE_KEYWORD,
    WR_VALUE_DISPLAY,
    WR_VALUE_TEXT,
    WR_VALUE_TEMPLATE, /* text() */
    WR_VALUE_COLOR,
    WR_VALUE_ELEMENT,
    WR_VALUE_FILE,
    WR_VALUE_CHAIN, /* A string of `graph`. Its items are the elements that it names. */
    /* These have items. */
    WR_VALUE_CHOICE,
    WR_VALUE_RANDOM,
    WR_VALUE_DRIFT,
    WR_VALUE_ADD,
    WR_VALUE_SUBTRACT,
    WR_VALUE_MULTIPLY,
    WR_VALUE_DIVIDE,
    WR_VALUE_LIST /* Only at the top. */
} wr_value_kind;

/* The sum of `number` and a `fraction` of the parent's size. */
typedef struct wr_quantity {
    double number;
    double fraction;
    int64_t integer; /* The number exactly, if `is_integer`. */
    bool is_integer;
} wr_quantity;

/* A loaded file. */
typedef struct wr_file {
    const char *path;
    const wr_data_node *root;
} wr_file;

/* A node of an expression tree. What a constant needs comes first, in one cache line. */
typedef struct wr_value {
    wr_value_kind kind;
    bool needs_position; /* A selector tests the position of an element that it names. */
    bool has_template;   /* At the top: some item is a text(). */
    uint32_t count;
    union {
        wr_quantity quantity;
        int keyword;
        uint32_t shuffle_bag; /* For a choice: its id, from 1, or 0 if it has weights. */
        const struct warren_display *display;
        struct {
            const char *text;                    /* Also a file, as written. */
            const struct wr_symbol_layer *layer; /* The parsed `text` of a `symbol`. */
        };
        const struct wr_template *template; /* See recipe/text/grammar.h. */
        warren_color color;
        const struct wr_reference *reference; /* An element, as written. */
        struct {
            const struct wr_link *link; /* An element, once in a style. */
            /* The style of the link's only variant, which saves two cache misses; or NULL. */
            const struct wr_style *only_style;
        };
        const wr_file *file;
    };
    const struct wr_value *items;
    wr_seed salt;     /* Makes this sample independent of the element's others. */
    double threshold; /* In a choice: the cumulative weight through this item, from 0 to 1. */
    wr_span span;
} wr_value;

/* Returns the item that `seed` selects from `value`, through any nested choices. Any other value
 * is returned unchanged. */
static inline const wr_value *wr_resolve_choice(const wr_value *value, wr_seed seed) {
    while (value->kind == WR_VALUE_CHOICE) {
        double sample = wr_random_unit(wr_mix_bits(seed ^ value->salt));
        const wr_value *item = value->items;
        for (uint32_t count = value->count; count > 1; count -= count / 2) {
            item += item[count / 2 - 1].threshold <= sample ? count / 2 : 0;
        }
        value = item;
    }
    return value;
}

/* Returns whether `value` is a continuous random() between two constants, as most sizes are. */
static inline bool wr_is_uniform_range(const wr_value *value) {
    return value->kind == WR_VALUE_RANDOM && value->items[0].kind == WR_VALUE_QUANTITY &&
           value->items[1].kind == WR_VALUE_QUANTITY && !value->items[0].quantity.is_integer;
}

/* A value that satisfies wr_is_uniform_range, precomputed for repeated sampling. */
typedef struct wr_uniform_range {
    wr_seed salt;
    double number, number_range;
    double fraction, fraction_range;
} wr_uniform_range;

/* Precomputes `value`, which must satisfy wr_is_uniform_range. */
static inline wr_uniform_range wr_get_uniform_range(const wr_value *value) {
    wr_quantity low = value->items[0].quantity;
    wr_quantity high = value->items[1].quantity;
    return (wr_uniform_range){value->salt, low.number, high.number - low.number, low.fraction,
                              high.fraction - low.fraction};
}

/* Returns the same quantity as wr_evaluate_quantity does for the value behind `range`. */
static inline wr_quantity wr_sample_uniform_range(const wr_uniform_range *range, wr_seed seed) {
    double sample = wr_random_unit(wr_mix_bits(seed ^ range->salt));
    return (wr_quantity){range->number + range->number_range * sample,
                         range->fraction + range->fraction_range * sample};
}

/* Evaluates the numeric `value`, sampling from `seed`. `drift` is the parameter of drift(a, b). */
wr_quantity wr_evaluate_quantity(const wr_value *value, wr_seed seed, double drift);

/* Applies the arithmetic `operation` to `a` and `b`. Integers stay exact while they fit in 64
 * bits. */
wr_quantity wr_combine_quantities(wr_value_kind operation, wr_quantity a, wr_quantity b);

/* The interval of a numeric value, and whether it has absolute and percentage terms. */
typedef struct wr_value_bounds {
    double low, high; /* With 100% taken as 1. */
    bool has_number, has_fraction;
} wr_value_bounds;

/* Returns the bounds of the numeric `value` over every seed and drift. */
wr_value_bounds wr_get_value_bounds(const wr_value *value);

#endif
