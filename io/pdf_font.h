/* The glyphs that a page or a document uses, grouped into PDF fonts. A TrueType face is one font,
 * whose character codes are its glyph ids. Any other face is divided into Type 3 fonts of 255
 * consecutive ids. So a code does not depend on other pages, and pages can be drawn at once. */
#ifndef WR_IO_PDF_FONT_H
#define WR_IO_PDF_FONT_H

#include "text.h"

/* Glyph space has this many units per em. */
constexpr int WR_PDF_UNITS_PER_EM = 1000;

constexpr uint32_t WR_TYPE3_CODE_COUNT = 255;

typedef struct wr_pdf_glyph {
    uint32_t id;
    int32_t width; /* In glyph space. */
    char text[16]; /* What a viewer copies for it, in UTF-8. It is empty until that is known. */
    size_t form_number; /* The object that paints a colour glyph; 0 until it is written. */
} wr_pdf_glyph;

typedef struct wr_pdf_font {
    const wr_face *face;
    uint32_t first_id;     /* The id of the glyph whose code is 0. */
    wr_byte_buffer glyphs; /* An array of wr_pdf_glyph, sorted by id. */
    size_t object_number;  /* 0 until the font is part of a file. */
} wr_pdf_font;

/* Returns the number of hexadecimal digits in a character code of `font`. */
static inline size_t wr_get_code_digit_count(const wr_pdf_font *font) {
    return font->face->is_truetype ? 4 : 2;
}

/* Returns the font for `glyph` in the array `fonts`, adding it if necessary, or NULL if allocation
 * fails. */
[[nodiscard]] wr_pdf_font *wr_select_pdf_font(wr_byte_buffer *fonts, const wr_glyph *glyph);

/* Returns the glyph `id` of `font`, adding it if necessary, or NULL if allocation fails. */
[[nodiscard]] wr_pdf_glyph *wr_add_pdf_glyph(wr_pdf_font *font, uint32_t id);

/* Adds the glyphs of `page_font` to a font in the array `fonts` that maps none of them to other
 * text, or else to a new one. Returns that font, or NULL if allocation fails. */
[[nodiscard]] wr_pdf_font *wr_merge_pdf_font(wr_byte_buffer *fonts, const wr_pdf_font *page_font);

/* Frees the array `fonts` and their glyphs. */
void wr_free_pdf_fonts(wr_byte_buffer *fonts);

#endif
