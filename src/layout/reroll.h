/* The `reroll` property, which gives new seeds to the listed regions and so to their subtrees. */
#ifndef WR_LAYOUT_REROLL_H
#define WR_LAYOUT_REROLL_H

#include "layout/context.h"

/* Reads the `reroll` list of `root`, which wr_derive_child_seed then applies. Replaces `root->seed`
 * if the root itself is listed. Fails with an error if an item is not a region path. */
[[nodiscard]] bool wr_read_rerolls(wr_layout *layout, wr_element *root);

/* Fails with an error at the first path in the `reroll` list of `root` that is not a region of the
 * finished map. A path that a later one cancels is exempt, since it was of an earlier map. */
[[nodiscard]] bool wr_validate_rerolls(wr_layout *layout, const wr_element *root);

/* The other functions are for a kind of map that applies the list itself, one item after another,
 * to a finished map. They require `layout->has_rerolls`. */

/* Undoes the rerolls of all regions whose seeds are not derived yet. Returns the index of the first
 * item that no later reroll of the region `container` or of an ancestor cancels. */
size_t wr_defer_rerolls(wr_layout *layout, uint32_t container);

/* Returns the number of items in the list. */
size_t wr_count_rerolls(const wr_layout *layout);

/* Returns the region that item `index` names in the current tree, or WR_NO_REGION. */
uint32_t wr_find_rerolled_region(const wr_layout *layout, size_t index);

/* Returns the seed of the region of item `index`, given the `seed` of the region `ancestor`, which
 * may be the same. Both are the seeds before the regions' own rerolls. */
wr_seed wr_derive_rerolled_seed(const wr_layout *layout, size_t index, uint32_t ancestor,
                                wr_seed seed);

/* Adds `count`, which may be negative, to the rerolls of the region that has `seed`. Returns false
 * if allocation fails. */
[[nodiscard]] bool wr_add_rerolls(wr_layout *layout, wr_seed seed, int count);

#endif
