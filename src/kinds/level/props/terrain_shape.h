/* The outlines of pools and streams, as functions of position that do not depend on the floor. */
#ifndef WR_KINDS_LEVEL_PROPS_TERRAIN_SHAPE_H
#define WR_KINDS_LEVEL_PROPS_TERRAIN_SHAPE_H

#include "kinds/level/level.h"
#include "recipe/element.h"

typedef struct wr_terrain_shape {
    wr_seed seed;
    bool fills_bounds; /* If true, no other member but `seed` and `bounds` is used. */
    bool is_stream;
    wr_rect bounds; /* It has no cell outside these. */

    wr_point center, radii; /* Of a pool. */

    /* A stream runs along `axis`, around the line between the offsets `start` and `end` on the
     * other axis. */
    wr_axis axis;
    double start, end;
    double width, amplitude, wavelength;
} wr_terrain_shape;

/* Returns the pool that `element` describes around `center`, within `bounds`. Its size is relative
 * to `parent`. */
wr_terrain_shape wr_make_pool(const wr_element *element, wr_point center, wr_rect parent,
                              wr_rect bounds);

/* Returns the stream that `element` describes across `bounds`. Unless it has a `rotation`, it runs
 * along `default_axis`. */
wr_terrain_shape wr_make_stream(const wr_element *element, wr_rect bounds, wr_axis default_axis);

/* Returns whether `shape` covers `cell`. */
bool wr_terrain_shape_has_cell(const wr_terrain_shape *shape, wr_cell cell);

#endif
