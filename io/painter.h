/* Paints a drawing on a raster, with its text and images. */
#ifndef WR_IO_PAINTER_H
#define WR_IO_PAINTER_H

#include <warren/drawing.h>

/* Paints the window of `strip` at the drawing's scale. The core rasterizes paths and the outlines
 * of glyphs; cairo scales images. It is thread-safe, and does not call the map's allocator. */
[[nodiscard]] bool wr_paint_strip(const warren_drawing *drawing, const warren_raster *strip,
                                  warren_error *error);

#endif
