/* Reads from a recipe, without generating anything, what all of its maps have in common. */
#ifndef WR_LAYOUT_SUMMARIZE_H
#define WR_LAYOUT_SUMMARIZE_H

#include "layout/layout.h"
#include "map/summary.h"

/* Fills `*summary` for the maps of `recipe`, which are of `default_kind` unless an element sets
 * another. Returns false if the kind or the level count is only known after generation. */
[[nodiscard]] bool wr_summarize_recipe(const warren_recipe *recipe,
                                       const wr_map_kind_ops *default_kind,
                                       wr_map_summary *summary);

#endif
