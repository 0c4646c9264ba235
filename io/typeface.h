/* Shapes text with HarfBuzz from the files of Warren's own typefaces. That needs neither Pango nor
 * fontconfig's scan of the installed fonts, which take longer than drawing a small map. */
#ifndef WR_IO_TYPEFACE_H
#define WR_IO_TYPEFACE_H

#include "text.h"

/* Sets the glyphs and the width of `shaped` from its text. Returns false, and sets neither, if the
 * file of `font` is not installed or lacks a character, or if the text may be bidirectional or have
 * emoji. It is thread-safe. */
[[nodiscard]] bool wr_shape_in_own_typeface(wr_shaped_text *shaped, warren_font font);

#endif
