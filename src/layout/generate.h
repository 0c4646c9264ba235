/* The entry point of the layout stage: generates a map from a recipe and a seed. */
#ifndef WR_LAYOUT_GENERATE_H
#define WR_LAYOUT_GENERATE_H

#include "layout/layout.h"

/* Stores in `*root` the root element of the map that `recipe` and `seed` would generate, for
 * queries that need no map. Fails with `error` if either is NULL or `seed` is not UTF-8. */
[[nodiscard]] bool wr_make_root_element(const warren_recipe *recipe, const char *seed,
                                        wr_element *root, warren_error *error);

typedef struct wr_generation_options {
    const wr_map_kind_ops *default_kind; /* The map's kind unless an element sets one. */
    size_t max_pass_count;               /* SIZE_MAX to run every pass. */
    const void *request;      /* Passed to the root's display as `layout->request`; may be NULL. */
    int64_t *consumed_budget; /* If not NULL, receives the units consumed, also after an error. */
} wr_generation_options;

/* Generates the map of `recipe` and `seed`. Returns NULL after an error. */
[[nodiscard]] warren_map *wr_generate_map(const warren_recipe *recipe, const char *seed,
                                          const wr_generation_options *options,
                                          warren_error *error);

/* Returns the allocator that `recipe` was compiled with. */
const warren_allocator *wr_get_recipe_allocator(const warren_recipe *recipe);

#endif
