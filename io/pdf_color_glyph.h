/* Colour glyphs in a PDF. Each is a blank glyph, which a viewer can copy, under a form with its
 * image. Some viewers would paint an image inside a font in one colour. */
#ifndef WR_IO_PDF_COLOR_GLYPH_H
#define WR_IO_PDF_COLOR_GLYPH_H

#include "pdf_file.h"
#include "text.h"

/* Writes a form that paints the glyph `id` of `face`, in ems with y upwards, and stores its object
 * number in `*number`. */
[[nodiscard]] bool wr_write_pdf_color_glyph(wr_pdf_file *file, const wr_face *face, uint32_t id,
                                            size_t *number, warren_error *error);

#endif
