/* A compiled recipe. */
#ifndef WR_RECIPE_RECIPE_H
#define WR_RECIPE_RECIPE_H

#include <stdatomic.h>

#include "recipe/element.h"

/* A warning, and its offset in the recipe's text. */
typedef struct wr_warning {
    uint32_t offset;
    const warren_error *diagnostic;
} wr_warning;

/* A variable that selects among the variants of a recipe; see recipe/variants.h. */
typedef struct wr_variant_selector {
    const wr_value *value; /* A keyword, or a choice of them. */
    size_t keyword_count;
    size_t stride; /* A variant's index is the sum of each selector's keyword times its stride. */
} wr_variant_selector;

struct warren_recipe {
    wr_arena arena;
    atomic_size_t reference_count; /* One for the caller and one for each map. */

    wr_source source;
    bool is_builtin;
    bool has_only_variables; /* It has no styles; see warren_recipe_options. */
    wr_origin origin;
    const char *summary;
    WR_ARRAY(warren_variable) variables;
    WR_ARRAY(wr_warning) warnings; /* Sorted by offset. */

    int64_t budget; /* The units that generating one map may consume. */
    warren_task_runner task_runner;

    const wr_style *root;
    WR_ARRAY(wr_element_kind) kinds;
    WR_ARRAY(const warren_display *) displays; /* Every display that an element can have. */
    WR_ARRAY(warren_data *) files;
    const struct wr_grammar *grammar; /* NULL unless it has @words or text(). */
    bool has_random_values;           /* It has a choice() or a random(). */
    size_t shuffle_bag_count;         /* See wr_value. */

    /* A recipe with conditional imports has no `root`, and its variants generate its maps. */
    WR_ARRAY(wr_variant_selector) selectors;
    const warren_recipe **variants; /* An item is NULL if it is deferred or no seed selects it. */
    /* NULL unless variants are deferred. An item is NULL until a map needs it, and then a recipe
     * that has only that variant. */
    _Atomic(warren_recipe *) *deferred;
    size_t variant_count;
    const warren_recipe *owner; /* Of a variant; otherwise NULL. */
};

/* Returns the variant of `recipe` for the root's `seed`, or `recipe` if it has no variants. Returns
 * NULL, with an error, if the variant is deferred and compiling it fails. */
[[nodiscard]] const warren_recipe *wr_select_variant(const warren_recipe *recipe, wr_seed seed,
                                                     warren_error *error);

/* Increments the reference count of `recipe`, or of its owner if it has one, and returns that
 * recipe. Release it with warren_recipe_free. */
warren_recipe *wr_retain_recipe(const warren_recipe *recipe);

#endif
