/* Decides the units of a boundary, and from them the projection to the map. */
#ifndef WR_LAYOUT_BOUNDARY_UNITS_H
#define WR_LAYOUT_BOUNDARY_UNITS_H

#include "geometry/projection.h"
#include "layout/boundary/geojson_reader.h"
#include "layout/layout.h"

/* Stores in `*projection` the mapping from the coordinates of `outline`, the boundary of `root`, to
 * the map's. The `coordinates` property decides the units, or else the file's "crs". With neither
 * they are guessed, and the map gets a notice that says how. Longitudes in `outline` are unwrapped.
 * Fails with an error if the coordinates contradict the units or span too much. */
[[nodiscard]] bool wr_choose_projection(wr_layout *layout, const wr_element *root,
                                        wr_source_outline *outline, wr_projection *projection);

#endif
