/* Keeps blocking props and terrain out of the way of a body as wide as the level's corridors.
 *
 * A site's terminals are the positions of the body that must stay free: those that are partly
 * outside the site, those one step inside them, and one on each flight of stairs and each key.
 * Whatever is placed leaves connected the terminals that were. */
#ifndef WR_KINDS_LEVEL_PROPS_CLEARANCE_H
#define WR_KINDS_LEVEL_PROPS_CLEARANCE_H

#include "kinds/level/props/site.h"

/* Clears `*is_safe` if blocking `rect` of `site` would obstruct the body. Returns false after
 * reporting an error. */
[[nodiscard]] bool wr_test_clearance(const wr_site *site, wr_rect rect, bool *is_safe);

typedef WR_ARRAY(wr_bridge) wr_bridge_list;

/* Prepares `is_covered`, the cells of `site` that blocking terrain is to cover, for the body:
 * clears the terminals, and the bridges that it appends to `*bridges` in scratch memory. Stores in
 * `*is_passable` whether that suffices without marking a secret door. Returns false after reporting
 * an error. */
[[nodiscard]] bool wr_build_wide_bridges(const wr_site *site, bool *is_covered,
                                         wr_bridge_list *bridges, bool *is_passable);

#endif
