/* Embeds a font in a PDF: as a TrueType subset from HarfBuzz, or as a Type 3 font whose glyphs are
 * outlines. */
#ifndef WR_IO_PDF_EMBED_H
#define WR_IO_PDF_EMBED_H

#include "pdf_file.h"
#include "pdf_font.h"

/* Writes `font` as its reserved object, and the objects that it refers to. */
[[nodiscard]] bool wr_embed_pdf_font(wr_pdf_file *file, const wr_pdf_font *font,
                                     warren_error *error);

#endif
