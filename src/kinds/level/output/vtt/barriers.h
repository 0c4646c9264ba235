/* What blocks sight and movement on a virtual tabletop: a level's walls as polylines, its doors,
 * and obstacles such as pillars. */
#ifndef WR_KINDS_LEVEL_OUTPUT_VTT_BARRIERS_H
#define WR_KINDS_LEVEL_OUTPUT_VTT_BARRIERS_H

#include "geometry/point.h"
#include "kinds/level/types/door_types.h"

/* A door as a segment, in cells. */
typedef struct wr_portal {
    wr_point from, to;
    const wr_door_type *type;
} wr_portal;

typedef WR_ARRAY(wr_point) wr_wall_polyline;

typedef struct wr_barriers {
    /* Each wall edge is in one polyline, which has points only at its ends and turns. No polyline
     * ends where another starts, because Foundry's importer would add a wall of zero length. */
    WR_ARRAY(wr_wall_polyline) walls;
    /* A door of a thick level crosses the middle of its cell. A secret one is instead a portal
     * flush with each wall that it opens, because a niche would reveal it. */
    WR_ARRAY(wr_portal) doors;
    /* Windows block movement only, and are not among the walls. */
    WR_ARRAY(wr_segment) windows;
    /* The closed outline of each feature that blocks sight and movement. */
    WR_ARRAY(wr_wall_polyline) obstacles;
} wr_barriers;

/* Stores the barriers of `level` in `barriers`, allocating from `arena`. Unless the format
 * `supports_secret_doors`, each secret portal is instead a two-point polyline in `walls`, which the
 * game master can delete by itself. Returns false if allocation fails. */
[[nodiscard]] bool wr_find_barriers(const wr_level *level, bool supports_secret_doors,
                                    wr_arena *arena, wr_barriers *barriers);

#endif
