/* What props and terrain add to a virtual tabletop. A hidden prop adds nothing, because its light,
 * its shadow or a token that stops at it would reveal it to players. */
#ifndef WR_KINDS_LEVEL_OUTPUT_VTT_PROPS_H
#define WR_KINDS_LEVEL_OUTPUT_VTT_PROPS_H

#include "geometry/point.h"
#include "kinds/level/level.h"

/* Returns whether `prop` is a light source on a tabletop. */
static inline bool wr_is_tabletop_light(const wr_prop *prop) {
    return prop->light.radius > 0 && !prop->is_hidden;
}

/* Returns whether `prop` blocks sight on a tabletop. */
static inline bool wr_is_tabletop_occluder(const wr_prop *prop) {
    return prop->blocks_sight && !prop->is_hidden;
}

/* Returns the position of the light of `prop`, in cells. It is the center, unless the prop blocks
 * sight and would enclose its own light; then it is in front of wr_get_occluder_box. */
wr_point wr_get_light_position(const wr_prop *prop);

/* Returns the box that blocks sight at `prop`. It is all of its cells, so that adjacent props leave
 * no gap, except for a strip along the front of one that gives light. */
wr_box wr_get_occluder_box(const wr_prop *prop);

typedef WR_ARRAY(wr_segment) wr_movement_barriers;

/* Stores in `*barriers` the maximal straight segments between free floor and the terrain and props
 * of `level` that block movement but not sight. Returns false if allocation fails. */
[[nodiscard]] bool wr_find_movement_barriers(const wr_level *level, wr_arena *arena,
                                             wr_movement_barriers *barriers);

#endif
