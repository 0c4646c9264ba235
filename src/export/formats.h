/* The write functions of the formats that serve every kind of map. */
#ifndef WR_EXPORT_FORMATS_H
#define WR_EXPORT_FORMATS_H

#include "export/writer.h"

wr_write_function wr_write_saved_map, wr_write_stats, wr_write_svg, wr_write_geojson, wr_write_glb;

/* Fails with a limit error if a saved map of `size` bytes would be too large to load. */
[[nodiscard]] bool wr_check_min_saved_size(double size, warren_error *error);

#endif
