/* Draws the floorplans of a map's levels so that each flight of stairs lands in the entrance of the
 * next level, and all of them fit the map's size.
 *
 * A few drawings are tried for a level, and the best that fits is kept. If none fits, the levels
 * are drawn as if the map had no size. That result does not depend on the size, so either it fits,
 * or it gives a size that is certain to work. */
#ifndef WR_KINDS_LEVEL_MISSION_ARRANGEMENT_H
#define WR_KINDS_LEVEL_MISSION_ARRANGEMENT_H

#include "kinds/level/mission/plan.h"

/* Completes the `plan_count` initialized `plans`. `size` is the map's size by axis; where it is
 * negative, it is replaced by the size that the levels need. If `has_openings`, space is left for
 * mission/openings.h. Returns false after reporting an error, such as a size that is too small. */
[[nodiscard]] bool wr_arrange_missions(wr_layout *layout, wr_mission_plan *plans, size_t plan_count,
                                       bool has_openings, int32_t size[2]);

#endif
