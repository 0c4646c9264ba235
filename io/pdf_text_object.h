/* Shows a shaped line as a PDF text object, which a viewer can search and copy. */
#ifndef WR_IO_PDF_TEXT_OBJECT_H
#define WR_IO_PDF_TEXT_OBJECT_H

#include "pdf_font.h"

/* Appends to `output` the operators that show `shaped`, with its page units multiplied by `scale`.
 * Adds its glyphs to the array `fonts`, in which a font's index names its resource: /F0, /F1 and so
 * on. A colour glyph is also painted by a form, such as /G1_20 for id 20 of /F1. `output` records a
 * failed allocation. */
void wr_append_pdf_text(wr_byte_buffer *output, wr_byte_buffer *fonts, const wr_shaped_text *shaped,
                        double scale);

#endif
