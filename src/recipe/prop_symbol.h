/* The symbol of a prop's element, from its `symbol`, `symbol-size`, `width` and `depth`. */
#ifndef WR_RECIPE_PROP_SYMBOL_H
#define WR_RECIPE_PROP_SYMBOL_H

#include "recipe/element.h"
#include "recipe/symbol.h"

/* Returns the side `length` of a prop, rounded to a positive number of cells. */
static inline int32_t wr_round_to_cells(double length) {
    /* Longer than any level's side, and short enough for sums of lengths. */
    constexpr double MAX_PROP_SIDE = 1 << 24;
    return (int32_t)(2 * wr_clamp(length, 1, MAX_PROP_SIDE) + 1) / 2;
}

/* Stores in `*symbol` the symbol of `element`, allocated in `arena`, or NULL if it has no layer.
 * Its layers share their commands with the recipe. Returns false if allocation fails. */
[[nodiscard]] bool wr_evaluate_symbol(const wr_element *element, wr_arena *arena,
                                      const wr_symbol **symbol);

/* Sets `style->symbol`, allocated in `arena`, from the values of `style`. Returns false if
 * allocation fails. */
[[nodiscard]] bool wr_precompute_symbol(wr_style *style, wr_arena *arena);

#endif
