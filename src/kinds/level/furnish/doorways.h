/* Finds the exits of a connected level's rooms, and tests where a door can be placed. */
#ifndef WR_KINDS_LEVEL_FURNISH_DOORWAYS_H
#define WR_KINDS_LEVEL_FURNISH_DOORWAYS_H

#include "kinds/level/furnish/analysis.h"

/* Computes `analysis->exits` and `analysis->doorways`, except for their `is_cut_edge`, unless they
 * exist. Returns false if allocation fails. */
[[nodiscard]] bool wr_ensure_doorways(const wr_level_context *context, wr_level_analysis *analysis);

/* Returns the cell and side that a wr_door in `doorway` would have. */
static inline wr_edge wr_get_doorway_edge(const wr_level *level, const wr_doorway *doorway) {
    bool is_outside_room = level->is_thick | (doorway->direction >= WR_TO_EAST);
    return (wr_edge){wr_step_cell(doorway->inside, doorway->direction, is_outside_room),
                     (wr_side)(doorway->direction & 1)};
}

/* One end of a passage: the cell just outside it, and the direction from there into it. */
typedef struct wr_passage_end {
    wr_cell cell;
    wr_direction direction;
} wr_passage_end;

/* Returns the cell and side of a door at `end`. */
static inline wr_edge wr_get_passage_door_edge(const wr_level *level, wr_passage_end end) {
    return wr_get_doorway_edge(level,
                               &(wr_doorway){.inside = end.cell, .direction = end.direction});
}

/* Returns whether doors of `width` on `a` and `b` would have fewer than two cells between them. In
 * a thin level that means on the same cell, or side by side. */
bool wr_are_doors_too_close(const wr_level *level, wr_edge a, wr_edge b, int32_t width);

/* Returns whether a sketch or prefab draws every cell that a door on `edge` would touch. */
static inline bool wr_is_edge_authored(const wr_level *level, const wr_cell_masks *masks,
                                       wr_edge edge) {
    return wr_is_cell_set(&masks->authored, edge.cell) &&
           (level->is_thick || wr_is_cell_set(&masks->authored, wr_get_cell_before_edge(edge)));
}

/* Returns whether a door on `edge`, whose cell must be in the level, would have wall on both sides
 * and floor in front and behind, cover nothing authored and no feature, and not be too close to
 * another door. `exits` has the exit bits of each cell. */
bool wr_can_place_door(const wr_level *level, const wr_cell_masks *masks, const uint8_t *exits,
                       wr_edge edge);

#endif
