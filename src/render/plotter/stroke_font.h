/* A single-stroke font for plotters: ASCII and accented Latin-1 letters, in small capitals. */
#ifndef WR_RENDER_PLOTTER_STROKE_FONT_H
#define WR_RENDER_PLOTTER_STROKE_FONT_H

#include <warren/drawing.h>

#include "geometry/point.h"

/* Returns whether the font has a glyph for every character of `text`. */
bool wr_has_stroke_glyphs(const char *text);

/* Returns the width of `text` in this font, at most wr_measure_text_width; exactly that if a
 * glyph is missing. */
double wr_measure_stroke_text_width(const warren_text_mark *text);

/* Calls `emit` with `user` for each segment of `text`, all of whose glyphs must exist. Returns
 * false as soon as `emit` does. */
[[nodiscard]] bool wr_emit_text_strokes(const warren_text_mark *text,
                                        bool (*emit)(void *user, wr_segment line), void *user);

#endif
