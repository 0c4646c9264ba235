/* Text in any script, from the installed fonts, through Pango. Each function is thread-safe. */
#ifndef WR_IO_FALLBACK_FONTS_H
#define WR_IO_FALLBACK_FONTS_H

#include "text.h"

/* Sets the glyphs and the width of `shaped` from its text. Fails if no installed font has one of
 * the characters; `*error` then names it and the text. */
[[nodiscard]] bool wr_shape_with_fallback_fonts(wr_shaped_text *shaped, warren_font font,
                                                warren_error *error);

/* The picture of a glyph whose face has colour. */
typedef struct wr_glyph_image {
    warren_image image; /* It has no pixels if the glyph is blank. */
    warren_box box;     /* In ems, from the glyph's origin. */
} wr_glyph_image;

/* Renders the glyph `id` of `face`. The caller frees `result->image.pixels` with free. */
[[nodiscard]] bool wr_render_color_glyph(const wr_face *face, uint32_t id, wr_glyph_image *result,
                                         warren_error *error);

#endif
