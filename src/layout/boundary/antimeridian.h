/* Joins an outline in degrees that crosses the antimeridian. */
#ifndef WR_LAYOUT_BOUNDARY_ANTIMERIDIAN_H
#define WR_LAYOUT_BOUNDARY_ANTIMERIDIAN_H

#include "layout/boundary/geojson_reader.h"

/* Adds 360 to longitudes of `outline` so that its rings are continuous and together span as few
 * degrees as possible, and stores in `*is_unwrapped` whether any changed. Returns false if
 * allocation from `scratch` fails. */
[[nodiscard]] bool wr_unwrap_longitudes(wr_source_outline *outline, wr_arena *scratch,
                                        bool *is_unwrapped);

#endif
