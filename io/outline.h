/* The outlines of glyphs, as a path. */
#ifndef WR_IO_OUTLINE_H
#define WR_IO_OUTLINE_H

#include "text.h"

typedef struct wr_outline {
    wr_byte_buffer verbs, points;
} wr_outline;

/* Traces `count` `glyphs`, transformed by `matrix`, into `*outline`, which wr_free_outline must
 * free even after a failure. A colour glyph has no outline. */
[[nodiscard]] bool wr_trace_glyphs(const wr_glyph *glyphs, size_t count,
                                   const cairo_matrix_t *matrix, wr_outline *outline,
                                   warren_error *error);

/* As wr_trace_glyphs, for all of `shaped`, in page units. */
[[nodiscard]] bool wr_trace_text(const wr_shaped_text *shaped, wr_outline *outline,
                                 warren_error *error);

/* Returns `outline` as a path with `paint`. */
warren_path_mark wr_get_outline_path(const wr_outline *outline, warren_paint paint);

/* Returns the paint of the halo of `mark`. */
static inline warren_paint wr_get_halo_paint(const warren_text_mark *mark) {
    return (warren_paint){.stroke = mark->halo, .width = WARREN_HALO_WIDTH * mark->font.size};
}

/* Frees the arrays of `outline`. */
void wr_free_outline(wr_outline *outline);

#endif
