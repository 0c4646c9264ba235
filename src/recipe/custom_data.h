/* Custom data: the `--name: value` declarations of elements other than the root. */
#ifndef WR_RECIPE_CUSTOM_DATA_H
#define WR_RECIPE_CUSTOM_DATA_H

#include <warren/map.h>

#include "recipe/element.h"

/* The maximum number of custom properties of one element. */
constexpr size_t WR_MAX_CUSTOM_PROPERTY_COUNT = 128;

/* One custom property of a style. */
typedef struct wr_custom_property {
    const char *name;      /* Without the dashes. Equal names of one recipe are the same pointer. */
    const wr_value *value; /* A text, a switch or a number; none removes the property. */
} wr_custom_property;

/* Returns whether the style of `element` has any custom property. */
static inline bool wr_has_custom_data(const wr_element *element) {
    return element->style->custom_property_count > 0;
}

/* Evaluates the custom properties of `element`, and then those of `fallback` that `element` lacks.
 * `fallback` may be NULL. Stores in `*data` the result, which is allocated in `arena`, or NULL if
 * it is empty. Returns false if allocation fails. */
[[nodiscard]] bool wr_evaluate_custom_data(const wr_element *element, const wr_element *fallback,
                                           wr_arena *arena, const warren_custom_data **data);

#endif
