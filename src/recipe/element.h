/* Elements: how the generators read a compiled recipe.
 *
 * The cascade is resolved when the recipe is compiled, into one style for each distinct element
 * and ancestry. An element is a style plus a seed, so reading a property twice gives the same
 * value, and another seed resamples its random() and choice().
 */
#ifndef WR_RECIPE_ELEMENT_H
#define WR_RECIPE_ELEMENT_H

#include "base/math.h"
#include "recipe/origin.h"
#include "recipe/property.h"
#include "recipe/room_roles.h"
#include "recipe/value.h"

/* The result of the cascade for one kind of element: a value for every property. */
typedef struct wr_style {
    wr_element_kind kind;
    uint16_t kind_index;
    uint16_t custom_property_count;
    const struct wr_custom_property *custom_properties; /* See recipe/custom_data.h. */
    /* The styles that replace this one once a room's roles are known; NULL if no selector asks. */
    const struct wr_link *role_link;
    const struct wr_symbol *symbol; /* NULL if it has none, or if that depends on the seed. */
    wr_span span;                   /* The error location when no single value is the cause. */
    const wr_value *values[WR_PROPERTY_COUNT]; /* Never NULL. */
} wr_style;

/* One instance of a style. */
typedef struct wr_element {
    const wr_style *style;
    wr_seed seed;
    /* The parameter of drift(a, b), 0 at a and 1 at b. Containers set it and children inherit it:
     * it runs from the first level to the last, and from a town's centre to its edge. */
    double drift;
} wr_element;

/* Returns a copy of `element` whose random values are sampled from `seed`. */
static inline wr_element wr_reseed_element(const wr_element *element, wr_seed seed) {
    return (wr_element){element->style, seed, element->drift};
}

/* Returns whether the optional `property` is anything but none, auto or null. A choice() counts
 * as a value. */
static inline bool wr_has_value(const wr_element *element, wr_property property) {
    return element->style->values[property]->kind != WR_VALUE_NONE;
}

/* Returns whether `property` of `element` is a single value that is the same for every seed. */
static inline bool wr_is_constant(const wr_element *element, wr_property property) {
    return element->style->values[property]->kind < WR_VALUE_CHOICE;
}

/* Returns whether a rule sets `property`. Displays whose default differs from the table's use
 * it. */
static inline bool wr_is_declared(const wr_element *element, wr_property property) {
    return element->style->values[property]->span.source != NULL;
}

/* Returns the item count of a list: 0 for none and 1 for a single value. */
static inline size_t wr_count_items(const wr_element *element, wr_property property) {
    const wr_value *value = element->style->values[property];
    return value->kind == WR_VALUE_LIST ? value->count : value->kind != WR_VALUE_NONE;
}

/* Returns item `index` of a list or pair, unevaluated. The index wraps around, so a single value
 * is returned for every index. */
static inline const wr_value *wr_get_item(const wr_element *element, wr_property property,
                                          size_t index) {
    const wr_value *value = element->style->values[property];
    if (value->kind != WR_VALUE_LIST) {
        return value;
    }
    return &value->items[index < value->count ? index : index % value->count];
}

/* Returns item `index` of `property` with any choice() resolved by the element's seed. */
static inline const wr_value *wr_choose_item(const wr_element *element, wr_property property,
                                             size_t index) {
    return wr_resolve_choice(wr_get_item(element, property, index), element->seed);
}

/* Evaluates item `index` of the numeric `property`. Returns zero for none. */
static inline wr_quantity wr_get_quantity_at(const wr_element *element, wr_property property,
                                             size_t index) {
    const wr_value *value = wr_get_item(element, property, index);
    return value->kind <= WR_VALUE_QUANTITY
               ? value->quantity
               : wr_evaluate_quantity(value, element->seed, element->drift);
}

/* Returns `quantity` as a length, with percentages taken of `parent`, clamped between 0 and the
 * maximum of `property`. */
static inline double wr_resolve_length(wr_quantity quantity, wr_property property, double parent) {
    return wr_clamp(quantity.number + quantity.fraction * parent, 0,
                    wr_properties[property].maximum);
}

/* Returns item `index` of `property` as a length, with percentages taken of `parent`; 0 for
 * none. */
static inline double wr_get_length_at(const wr_element *element, wr_property property, size_t index,
                                      double parent) {
    return wr_resolve_length(wr_get_quantity_at(element, property, index), property, parent);
}

/* Returns the first item of `property` as a length, with percentages taken of `parent`. */
static inline double wr_get_length(const wr_element *element, wr_property property, double parent) {
    return wr_get_length_at(element, property, 0, parent);
}

/* Returns item `index` of a number or fraction property, which is within its range; 0 for none. */
static inline double wr_get_number_at(const wr_element *element, wr_property property,
                                      size_t index) {
    return wr_get_quantity_at(element, property, index).number;
}

/* Returns the first item of a number or fraction property; 0 for none. */
static inline double wr_get_number(const wr_element *element, wr_property property) {
    return wr_get_number_at(element, property, 0);
}

/* Returns item `index` of `property`, rounded to the nearest integer; 0 for none. */
static inline int64_t wr_get_integer_at(const wr_element *element, wr_property property,
                                        size_t index) {
    wr_quantity quantity = wr_get_quantity_at(element, property, index);
    return quantity.is_integer ? quantity.integer : (int64_t)round(quantity.number);
}

/* Returns the first item of `property`, rounded to the nearest integer; 0 for none. */
static inline int64_t wr_get_integer(const wr_element *element, wr_property property) {
    return wr_get_integer_at(element, property, 0);
}

/* A closed interval. */
typedef struct wr_range {
    double low, high;
} wr_range;

/* Returns a pair as an interval to sample repeatedly, with percentages taken of `parent`.
 * `random(a, b)` gives the same result as `a, b`. */
wr_range wr_get_range(const wr_element *element, wr_property property, double parent);

/* Returns the index of item `index` in the keyword list of `property`; for a switch, 0 or 1. */
static inline int wr_get_keyword_at(const wr_element *element, wr_property property, size_t index) {
    return wr_choose_item(element, property, index)->keyword;
}

/* Returns the index of the first item in the keyword list of `property`. */
static inline int wr_get_keyword(const wr_element *element, wr_property property) {
    return wr_get_keyword_at(element, property, 0);
}

/* Returns item `index` of a text property, or NULL for none. The text lives as long as the map. */
static inline const char *wr_get_text_at(const wr_element *element, wr_property property,
                                         size_t index) {
    const wr_value *value = wr_choose_item(element, property, index);
    return value->kind == WR_VALUE_TEXT ? value->text : NULL;
}

/* Stores in `*text` the items of `property` joined with spaces, or NULL if all are none or
 * empty. Returns false if allocation from `arena` fails. */
[[nodiscard]] bool wr_get_joined_text(const wr_element *element, wr_property property,
                                      wr_arena *arena, const char **text);

/* Returns the colour that `property` gives, or `fallback` for none. */
static inline warren_color wr_get_color(const wr_element *element, wr_property property,
                                        warren_color fallback) {
    const wr_value *value = wr_choose_item(element, property, 0);
    return value->kind == WR_VALUE_COLOR ? value->color : fallback;
}

/* Returns the decoded file that `property` names, or NULL for none. It lives as long as the map. */
static inline const wr_file *wr_get_file(const wr_element *element, wr_property property) {
    const wr_value *value = wr_choose_item(element, property, 0);
    return value->kind == WR_VALUE_FILE ? value->file : NULL;
}

/* The position of an element in its container, which pseudo-classes test. */
typedef struct wr_position {
    size_t index, count; /* Among its container's leaves or bodies, from 0. */
    double area;
    bool is_center;      /* The centre of a whirl. */
    bool on_border;      /* It touches the outline of its container. */
    wr_room_roles roles; /* Only for the second cascade. */
} wr_position;

/* Returns `room` with the style that it has with `roles`. This is the second cascade. */
wr_element wr_apply_room_roles(const wr_element *room, wr_room_roles roles);

/* Returns whether any selector tests the position of an element that `property` names. If not,
 * wr_make_child ignores the position, so the caller need not compute it. */
static inline bool wr_needs_position(const wr_element *parent, wr_property property) {
    return parent->style->values[property]->needs_position;
}

/* Stores in `*child` the element that `value`, one of the values of `parent`, names at
 * `position`. A NULL `position` is that of an only child. Returns false if `value` is null or a
 * file. */
bool wr_make_child_from_value(const wr_element *parent, const wr_value *value, wr_seed seed,
                              const wr_position *position, wr_element *child);

/* Stores in `*child` the element that item `index` of `property` names, resolving any choice()
 * by `seed`. Otherwise as wr_make_child_from_value. */
static inline bool wr_make_child(const wr_element *parent, wr_property property, size_t index,
                                 wr_seed seed, const wr_position *position, wr_element *child) {
    const wr_value *value = wr_resolve_choice(wr_get_item(parent, property, index), seed);
    return wr_make_child_from_value(parent, value, seed, position, child);
}

/* Returns the source location for an error about `property`: its value if it is declared, or
 * else the element's rule. */
static inline wr_span wr_get_property_span(const wr_element *element, wr_property property) {
    wr_span span = element->style->values[property]->span;
    return span.source ? span : element->style->span;
}

#endif
