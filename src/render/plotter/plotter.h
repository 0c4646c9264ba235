/* A canvas that filters draw commands for a pen plotter: no fills or curves, each line drawn
 * once and in an order that keeps pen-up travel short, and text in single strokes. */
#ifndef WR_RENDER_PLOTTER_PLOTTER_H
#define WR_RENDER_PLOTTER_PLOTTER_H

#include <warren/drawing.h>

#include "base/arena.h"

typedef struct wr_plotter wr_plotter;

/* Returns a filter that forwards to `target` and drops lines of the colour `paper`, or NULL if
 * allocation fails. If `has_local_overlaps_only`, lines that are far apart in drawing order
 * never overlap, so it can flush in batches. */
[[nodiscard]] wr_plotter *wr_create_plotter(const warren_canvas *target, warren_color paper,
                                            bool has_local_overlaps_only,
                                            const warren_allocator *allocator);

/* Returns the canvas to draw on, valid until wr_finish_plotter. */
const warren_canvas *wr_get_plotter_canvas(const wr_plotter *plotter);

/* Flushes `plotter` if `ok`, and frees it. Returns false if `ok` is false or flushing fails. */
[[nodiscard]] bool wr_finish_plotter(wr_plotter *plotter, bool ok, warren_error *error);

#endif
