/* Shrinks a valid floorplan and keeps it valid. Each pass moves the rooms and corridor segments
 * along one axis, in their order, to minimize the length of the corridors and the size of the
 * drawing. Doors slide along their walls, and a jog whose length reaches 0 is removed. */
#ifndef WR_KINDS_LEVEL_FLOORPLAN_COMPACTION_H
#define WR_KINDS_LEVEL_FLOORPLAN_COMPACTION_H

#include "kinds/level/floorplan/drawing.h"

/* Compacts `plan` in a bounded number of passes. Returns false if allocation in `scratch` fails or
 * `budget` is exhausted. */
[[nodiscard]] bool wr_compact_floorplan(const wr_floorplan_problem *problem, wr_floorplan *plan,
                                        wr_arena *scratch, wr_budget *budget);

/* Returns the cells of `segment` of the corridor of `edge`, including those of its bends. It is
 * empty for a door between two adjacent rooms of a thin level. */
wr_rect wr_get_segment_rect(const wr_floorplan_problem *problem, const wr_floorplan *plan,
                            uint32_t edge, uint32_t segment);

/* Returns the total length of the corridors of `plan`, with a few cells added for each bend. */
int64_t wr_measure_corridors(const wr_floorplan_problem *problem, const wr_floorplan *plan);

#endif
