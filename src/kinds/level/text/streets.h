/* Named streets: the long, straight runs of a level's passages. */
#ifndef WR_KINDS_LEVEL_TEXT_STREETS_H
#define WR_KINDS_LEVEL_TEXT_STREETS_H

#include "kinds/level/context.h"
#include "kinds/level/graph.h"

constexpr uint32_t WR_NO_STREET = UINT32_MAX;

/* Sets the streets of the level, whose room graph is `graph`, longest first, and names them from
 * `street-name`. Returns false on error. */
[[nodiscard]] bool wr_name_streets(const wr_level_context *context, const wr_room_graph *graph);

/* Returns an array in `arena` with, for each cell of `level`, the index of the nearest street in
 * the same passage, or WR_NO_STREET. Returns NULL if allocation fails. */
[[nodiscard]] const uint32_t *wr_find_nearest_streets(const wr_level *level,
                                                      const wr_room_graph *graph, wr_arena *arena);

#endif
