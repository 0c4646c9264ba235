/* A floor of a building on its way from a plan to a level. */
#ifndef WR_KINDS_BUILDING_FLOOR_H
#define WR_KINDS_BUILDING_FLOOR_H

#include "kinds/building/plan/draft.h"
#include "kinds/level/pipeline.h"

typedef struct wr_floor {
    wr_element element;
    int32_t elevation;
    wr_storey_outline outline;
    wr_draft *plan;
    wr_feature stairs[2]; /* A floor has at most one flight in each direction. */
    size_t stair_count;

    /* Set while the level is built. Until its rooms are numbered, they have the plan's indices. */
    wr_level_builder builder;
    wr_storey *storey;
} wr_floor;

/* Returns the element of the room with the plan's index `room`. */
static inline const wr_element *wr_get_floor_room(const wr_floor *floor, uint8_t room) {
    return floor->builder.room_elements.by_room.items[room];
}

/* Allocates the grid of the level of `floor`, and adds its rooms, doors and stairs. `type` is the
 * building's type. Returns false after reporting an error. */
[[nodiscard]] bool wr_build_floor_grid(wr_floor *floor, const wr_element *type);

/* Adds the fireplaces of the rooms of `floor` with their chimneys, and then the windows. `below` is
 * the storey whose chimneys continue, or NULL. Returns false after reporting an error. */
[[nodiscard]] bool wr_add_wall_fittings(wr_floor *floor, const wr_storey *below);

/* Sets the paving and the roofs around `floor`. `ground` is the ground floor, whose level must be
 * built first. Returns false if allocation fails. */
[[nodiscard]] bool wr_add_surroundings(wr_floor *floor, const wr_floor *ground);

/* Places the `props` of `type` around the furnished ground floor `floor`. Returns false after
 * reporting an error. */
[[nodiscard]] bool wr_furnish_yard(wr_floor *floor, const wr_element *type);

#endif
