/* Draws any connected planar graph as rooms of given sizes and corridors that do not cross. No
 * stage can fail:
 *
 * 1. planarity.h embeds the graph, and blocks.h finds its faces.
 * 2. schedule.h orders the edges so that each is drawn in the unbounded outer face.
 * 3. placement.h draws them on a lattice that inserts a lane wherever a corridor needs one.
 * 4. realization.h spreads the lattice out until the real rooms fit.
 * 5. compaction.h pulls everything together by moves that keep the drawing valid. */
#ifndef WR_KINDS_LEVEL_FLOORPLAN_FLOORPLAN_H
#define WR_KINDS_LEVEL_FLOORPLAN_FLOORPLAN_H

#include "kinds/level/floorplan/drawing.h"

/* Stores in `*plan` a drawing of `problem`, allocated in `arena`. `scratch` is another arena, which
 * is rewound. Returns false if allocation fails or `budget` is exhausted. */
[[nodiscard]] bool wr_draw_floorplan(const wr_floorplan_problem *problem, wr_arena *arena,
                                     wr_arena *scratch, wr_budget *budget, wr_floorplan *plan);

#endif
