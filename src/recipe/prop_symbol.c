#include "recipe/prop_symbol.h"

static constexpr double SYMBOL_UNITS_PER_CELL = 10;

/* Returns the side of the view box of the prop `element` along the axis with `index`: 0 for x, and
 * 1 for y. */
static double get_view_box_side(const wr_element *element, size_t index) {
    if (wr_has_value(element, WR_P_SYMBOL_SIZE)) {
        return wr_get_number_at(element, WR_P_SYMBOL_SIZE, index);
    }
    wr_value_bounds bounds =
        wr_get_value_bounds(element->style->values[index == 0 ? WR_P_WIDTH : WR_P_DEPTH]);
    return WR_MIN(SYMBOL_UNITS_PER_CELL *
                      (bounds.has_fraction ? 1 : wr_round_to_cells(bounds.high)),
                  WR_MAX_SYMBOL_SIZE);
}

bool wr_evaluate_symbol(const wr_element *element, wr_arena *arena, const wr_symbol **symbol) {
    size_t item_count = wr_count_items(element, WR_P_SYMBOL);
    wr_symbol *result = WR_NEW(arena, wr_symbol, 1);
    wr_symbol_layer *layers = WR_NEW(arena, wr_symbol_layer, item_count);
    if (!result || !layers) {
        return false;
    }
    *result = (wr_symbol){{get_view_box_side(element, 0), get_view_box_side(element, 1)}, layers};
    for (size_t i = 0; i < item_count; i++) {
        const wr_value *value = wr_choose_item(element, WR_P_SYMBOL, i);
        if (value->kind == WR_VALUE_TEXT) {
            layers[result->layer_count++] = *value->layer;
        }
    }
    *symbol = result->layer_count > 0 ? result : NULL;
    return true;
}

/* Returns whether `property` of `element` has no item that depends on the seed. */
static bool are_items_constant(const wr_element *element, wr_property property) {
    bool are_constant = true;
    for (size_t i = 0; i < wr_count_items(element, property); i++) {
        are_constant &= wr_get_item(element, property, i)->kind < WR_VALUE_CHOICE;
    }
    return are_constant;
}

bool wr_precompute_symbol(wr_style *style, wr_arena *arena) {
    const wr_element element = {style};
    style->symbol = NULL;
    return !wr_has_value(&element, WR_P_SYMBOL) || !are_items_constant(&element, WR_P_SYMBOL) ||
           !are_items_constant(&element, WR_P_SYMBOL_SIZE) ||
           wr_evaluate_symbol(&element, arena, &style->symbol);
}
