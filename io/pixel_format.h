/* Finds the smallest pixel format of a PNG that holds a drawing. */
#ifndef WR_IO_PIXEL_FORMAT_H
#define WR_IO_PIXEL_FORMAT_H

#include <warren/drawing.h>

#include "png_file.h"

typedef struct wr_pixel_format {
    wr_palette *palette; /* Empty on input. If it is used, the background is its first colour. */
    wr_png_pixel_format pixels;
    bool is_pixel_aligned; /* wr_paint_blocks can paint all of the drawing with the palette. */
} wr_pixel_format;

/* Replays `drawing` with `runner`, and fills `*format`. Returns false after setting `*error`. */
[[nodiscard]] bool wr_choose_pixel_format(const warren_drawing *drawing,
                                          const warren_task_runner *runner, wr_pixel_format *format,
                                          warren_error *error);

#endif
