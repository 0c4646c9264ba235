/* Conditional imports, such as `@import "themes/tomb" (--theme: tomb);`.
 *
 * The variables that they test are known only when the whole recipe and the settings have been
 * read. So an outer compilation reads the recipe without those imports, and then one variant is
 * compiled for each combination of keywords that the variables can have. The variants share the
 * outer recipe's arena, files and reference count, and a map's seed selects one.
 *
 * Every variant of a built-in recipe compiles and accepts the same settings. So only the first is
 * compiled at once, and each other is deferred until a map needs it. */
#ifndef WR_RECIPE_VARIANTS_H
#define WR_RECIPE_VARIANTS_H

#include "recipe/compiler.h"

/* Parses the condition at `*tokens`, from its opening bracket, and advances past it. Stores in
 * `*is_true` whether it holds; none does in the outer compilation. Returns false on error. */
[[nodiscard]] bool wr_parse_import_condition(wr_compiler *compiler, const wr_token **tokens,
                                             bool *is_true);

/* Parses the values of the variables that the outer `compiler` has seen tested, and allocates the
 * recipe's table of variants. Unless `only_index` is WR_ANY_VARIANT, every seed selects that
 * variant. Returns false on error. */
[[nodiscard]] bool wr_init_variants(wr_compiler *compiler, size_t only_index);

/* Defers the variants that `recipe` does not have yet. Returns false if allocation fails. */
[[nodiscard]] bool wr_defer_variants(warren_recipe *recipe);

/* Returns whether some seed selects the variant at `index` of `recipe`. */
bool wr_is_variant_possible(const warren_recipe *recipe, size_t index);

/* Returns whether a conditional import tests the variable at `index` of `compiler`. */
bool wr_is_variable_tested(const wr_compiler *compiler, size_t index);

/* Stores `variant` at `index` of the outer `recipe`. That keeps the warnings and the inactive
 * variables that all its variants have in common. */
void wr_add_variant(warren_recipe *recipe, size_t index, const warren_recipe *variant);

#endif
