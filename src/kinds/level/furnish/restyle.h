/* The pass that assigns roles and runs the second cascade, in which rules select rooms by role. */
#ifndef WR_KINDS_LEVEL_FURNISH_RESTYLE_H
#define WR_KINDS_LEVEL_FURNISH_RESTYLE_H

#include "kinds/level/contents.h"
#include "kinds/level/furnish/analysis.h"

/* Returns whether the roles are needed during generation: a selector tests them, or a `graph` names
 * a goal that no stairs mark. Otherwise the outputs derive them on demand. */
bool wr_needs_roles(const wr_level_context *context, const wr_room_elements *elements);

/* Stores each room's roles, and replaces its entry in `elements` by the element that has those
 * roles. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_restyle_rooms(const wr_level_context *context, wr_room_elements *elements,
                                    wr_level_analysis *analysis);

#endif
