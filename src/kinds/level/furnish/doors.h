/* The pass that places ordinary doors. */
#ifndef WR_KINDS_LEVEL_FURNISH_DOORS_H
#define WR_KINDS_LEVEL_FURNISH_DOORS_H

#include "kinds/level/contents.h"
#include "kinds/level/furnish/analysis.h"

/* Returns whether the level or one of its rooms requests doors. */
static inline bool wr_needs_doors(const wr_level_context *context,
                                  const wr_room_elements *elements) {
    return elements->has_door_overrides || wr_get_number(context->element, WR_P_DOORS) > 0;
}

/* Returns whether some room has a door in so many doorways that a missing one is conspicuous. */
bool wr_are_doors_usual(const wr_level_context *context, const wr_room_elements *elements);

/* Adds a door to each doorway where one fits, with the probability `doors`. Returns false if
 * allocation fails. */
[[nodiscard]] bool wr_place_doors(const wr_level_context *context, wr_cell_masks *masks,
                                  wr_level_analysis *analysis, const wr_room_elements *elements);

/* Returns whether the level, a room or a purpose may declare a `door-type`. */
static inline bool wr_needs_door_types(const wr_level_context *context,
                                       const wr_room_elements *elements) {
    return context->level->doors.count > 0 && (elements->has_door_types || elements->purposes ||
                                               wr_is_declared(context->element, WR_P_DOOR_TYPE));
}

/* Gives each plain door that no sketch or prefab draws the `door-type` of its room's purpose, or
 * else of its room, or else of the level. Returns false if allocation fails. */
[[nodiscard]] bool wr_assign_door_types(const wr_level_context *context, const wr_cell_masks *masks,
                                        wr_level_analysis *analysis,
                                        const wr_room_elements *elements);

#endif
