/* The player view. Writers and drawings receive a map whose secrets have been removed, so none of
 * them can reveal one. */
#ifndef WR_KINDS_LEVEL_OUTPUT_PLAYER_VIEW_H
#define WR_KINDS_LEVEL_OUTPUT_PLAYER_VIEW_H

#include "kinds/level/level.h"
#include "map/map.h"

/* Stores in `*visible` what players see of `original`, allocating from `arena`. `is_window` means
 * that it is a window of a world, which players can enter from any side. Returns false if
 * allocation fails. */
[[nodiscard]] bool wr_copy_visible_level(const wr_level *original, bool is_window, wr_arena *arena,
                                         wr_level *visible);

/* Stores in `*hidden` the floor of `original` that is missing from `visible`, the result of
 * wr_copy_visible_level, as players see it once they have found it. Secret doors are walls. Returns
 * false if allocation fails. */
[[nodiscard]] bool wr_copy_hidden_level(const wr_level *original, const wr_level *visible,
                                        wr_arena *arena, wr_level *hidden);

/* Modifies `copy`, a shallow copy of a map that owns its array of levels, allocating from `arena`.
 * Removes room numbers, names and notes, locks, hidden features and props, the solution, secret
 * doors, everything reachable only through them, and all regions but the root. If `only_level` is
 * not 0, every level is replaced by that one (counted from 1), so that writing a file per level
 * does not process every level each time. Returns false if allocation fails. */
[[nodiscard]] bool wr_remove_secrets(warren_map *copy, size_t only_level, wr_arena *arena);

#endif
