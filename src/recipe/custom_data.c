#include "recipe/custom_data.h"

/* Returns whether `element`, which may be NULL, has a custom property with the interned `name`. */
static bool has_custom_property(const wr_element *element, const char *name) {
    for (size_t i = 0; element && i < element->style->custom_property_count; i++) {
        if (element->style->custom_properties[i].name == name) {
            return true;
        }
    }
    return false;
}

/* Appends to `items`, at `*count`, the value of each custom property of `element` that is not none
 * and that `overriding` does not have. `overriding` may be NULL. */
static void append_values(const wr_element *element, const wr_element *overriding,
                          warren_custom_value *items, size_t *count) {
    for (size_t i = 0; i < element->style->custom_property_count; i++) {
        const wr_custom_property *property = &element->style->custom_properties[i];
        const wr_value *value = wr_resolve_choice(property->value, element->seed);
        if (value->kind == WR_VALUE_NONE || has_custom_property(overriding, property->name)) {
            continue;
        }
        warren_custom_value *item = &items[(*count)++];
        *item = (warren_custom_value){.name = property->name, .type = WARREN_CUSTOM_NUMBER};
        if (value->kind == WR_VALUE_TEXT) {
            item->type = WARREN_CUSTOM_TEXT;
            item->text = value->text;
        } else if (value->kind == WR_VALUE_KEYWORD) {
            item->type = WARREN_CUSTOM_BOOLEAN;
            item->number = value->keyword;
        } else {
            wr_quantity quantity = wr_evaluate_quantity(value, element->seed, element->drift);
            item->number = quantity.number + quantity.fraction;
        }
    }
}

bool wr_evaluate_custom_data(const wr_element *element, const wr_element *fallback, wr_arena *arena,
                             const warren_custom_data **data) {
    size_t capacity = element->style->custom_property_count +
                      (fallback ? (size_t)fallback->style->custom_property_count : 0);
    *data = NULL;
    if (capacity == 0) {
        return true;
    }
    warren_custom_value *items = WR_NEW(arena, warren_custom_value, capacity);
    if (!items) {
        return false;
    }
    warren_custom_data result = {.items = items};
    append_values(element, NULL, items, &result.count);
    if (fallback) {
        append_values(fallback, element, items, &result.count);
    }
    return result.count == 0 || (*data = wr_copy_items(arena, &result, 1, sizeof result));
}
