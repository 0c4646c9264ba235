#include "pdf_font.h"

#include <math.h>
#include <string.h>

/* Returns the index of the first glyph of `font` whose id is not below `id`. */
static size_t find_glyph_index(const wr_pdf_font *font, uint32_t id) {
    size_t low = 0, high = WR_ITEM_COUNT(font->glyphs, wr_pdf_glyph);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (WR_ITEMS(font->glyphs, wr_pdf_glyph)[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Returns the glyph `id` of `font`, or NULL if it has none. */
static wr_pdf_glyph *find_glyph(const wr_pdf_font *font, uint32_t id) {
    wr_pdf_glyph *glyphs = WR_ITEMS(font->glyphs, wr_pdf_glyph);
    size_t index = find_glyph_index(font, id);
    return index < WR_ITEM_COUNT(font->glyphs, wr_pdf_glyph) && glyphs[index].id == id
               ? &glyphs[index]
               : NULL;
}

wr_pdf_glyph *wr_add_pdf_glyph(wr_pdf_font *font, uint32_t id) {
    wr_pdf_glyph *found = find_glyph(font, id);
    if (found) {
        return found;
    }
    const wr_face *face = font->face;
    double advance = face->graphics->hb_font_get_glyph_h_advance(face->font, id) * face->unit;
    wr_pdf_glyph glyph = {id, (int32_t)lround(advance * WR_PDF_UNITS_PER_EM)};
    size_t index = find_glyph_index(font, id), count = WR_ITEM_COUNT(font->glyphs, wr_pdf_glyph);
    wr_append_bytes(&font->glyphs, &glyph, sizeof glyph);
    if (font->glyphs.is_out_of_memory) {
        return NULL;
    }
    wr_pdf_glyph *slot = WR_ITEMS(font->glyphs, wr_pdf_glyph) + index;
    memmove(slot + 1, slot, (count - index) * sizeof glyph);
    *slot = glyph;
    return slot;
}

/* Returns whether `a` and `b` have the same codes, and map none of them to different text. */
static bool are_fonts_compatible(const wr_pdf_font *a, const wr_pdf_font *b) {
    bool is_compatible = a->face == b->face && a->first_id == b->first_id;
    for (size_t i = 0; is_compatible && i < WR_ITEM_COUNT(b->glyphs, wr_pdf_glyph); i++) {
        const wr_pdf_glyph *glyph = WR_ITEMS(b->glyphs, wr_pdf_glyph) + i;
        const wr_pdf_glyph *other = find_glyph(a, glyph->id);
        is_compatible =
            !other || !*other->text || !*glyph->text || strcmp(other->text, glyph->text) == 0;
    }
    return is_compatible;
}

/* Returns the first of `fonts` that is compatible with `model`, or else a new one with its codes
 * and no glyphs. Returns NULL if allocation fails. */
[[nodiscard]] static wr_pdf_font *find_or_add_font(wr_byte_buffer *fonts,
                                                   const wr_pdf_font *model) {
    size_t index = 0, count = WR_ITEM_COUNT(*fonts, wr_pdf_font);
    while (index < count && !are_fonts_compatible(WR_ITEMS(*fonts, wr_pdf_font) + index, model)) {
        index++;
    }
    if (index == count) {
        wr_append_bytes(fonts, &(wr_pdf_font){model->face, model->first_id}, sizeof(wr_pdf_font));
    }
    return fonts->is_out_of_memory ? NULL : WR_ITEMS(*fonts, wr_pdf_font) + index;
}

wr_pdf_font *wr_select_pdf_font(wr_byte_buffer *fonts, const wr_glyph *glyph) {
    uint32_t first_id = glyph->face->is_truetype ? 0 : glyph->id - glyph->id % WR_TYPE3_CODE_COUNT;
    return find_or_add_font(fonts, &(wr_pdf_font){glyph->face, first_id});
}

wr_pdf_font *wr_merge_pdf_font(wr_byte_buffer *fonts, const wr_pdf_font *page_font) {
    wr_pdf_font *font = find_or_add_font(fonts, page_font);
    for (size_t i = 0; font && i < WR_ITEM_COUNT(page_font->glyphs, wr_pdf_glyph); i++) {
        const wr_pdf_glyph *page_glyph = WR_ITEMS(page_font->glyphs, wr_pdf_glyph) + i;
        wr_pdf_glyph *glyph = wr_add_pdf_glyph(font, page_glyph->id);
        if (!glyph) {
            return NULL;
        }
        if (*page_glyph->text) {
            memcpy(glyph->text, page_glyph->text, sizeof glyph->text);
        }
    }
    return font;
}

void wr_free_pdf_fonts(wr_byte_buffer *fonts) {
    for (size_t i = 0; i < WR_ITEM_COUNT(*fonts, wr_pdf_font); i++) {
        wr_free_byte_buffer(&WR_ITEMS(*fonts, wr_pdf_font)[i].glyphs);
    }
    wr_free_byte_buffer(fonts);
}
