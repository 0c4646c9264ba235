#include "pdf_text_object.h"

#include <math.h>
#include <string.h>

#include "pdf_syntax.h"

typedef struct text_writer {
    wr_byte_buffer *output, *fonts;
    const wr_shaped_text *shaped;
    double scale;
    size_t font_index; /* Of the current font; SIZE_MAX before the first glyph. */
    bool is_in_array;  /* A TJ operator's array is open, and ends with an open string. */
    warren_point pen;  /* The viewer's text position, in ems. */
} text_writer;

static void close_array(text_writer *writer) {
    if (writer->is_in_array) {
        wr_append_text(writer->output, ">]TJ\n");
    }
    writer->is_in_array = false;
}

/* Appends the matrix from ems at `position`, with y upwards, to the page, and then `suffix`. */
static void append_matrix(const text_writer *writer, warren_point position, const char *suffix) {
    const cairo_matrix_t *matrix = &writer->shaped->to_page;
    warren_point origin = wr_transform_point(matrix, position);
    double scale = writer->scale;
    WR_APPEND_PDF_NUMBERS(writer->output, suffix, matrix->xx * scale, matrix->yx * scale,
                          -matrix->xy * scale, -matrix->yy * scale, round(origin.x * scale),
                          round(origin.y * scale));
}

/* Moves the pen to `position`, and leaves a string open there. */
static void move_pen(text_writer *writer, warren_point position) {
    if (writer->is_in_array && position.y == writer->pen.y) {
        double adjustment = round((writer->pen.x - position.x) * WR_PDF_UNITS_PER_EM);
        if (adjustment != 0) {
            wr_append_text(writer->output, ">");
            WR_APPEND_PDF_NUMBERS(writer->output, "<", adjustment);
            writer->pen.x -= adjustment / WR_PDF_UNITS_PER_EM;
        }
        return;
    }
    close_array(writer);
    append_matrix(writer, position, "Tm[<");
    writer->pen = position;
    writer->is_in_array = true;
}

/* Returns the entry of `glyph` in the page's fonts, and stores its font in `*font`. Returns NULL
 * after recording a failed allocation. */
[[nodiscard]] static wr_pdf_glyph *register_glyph(const text_writer *writer, const wr_glyph *glyph,
                                                  wr_pdf_font **font) {
    *font = wr_select_pdf_font(writer->fonts, glyph);
    wr_pdf_glyph *entry = *font ? wr_add_pdf_glyph(*font, glyph->id) : NULL;
    writer->output->is_out_of_memory |= !entry;
    return entry;
}

static void show_glyph(text_writer *writer, const wr_glyph *glyph) {
    wr_pdf_font *font = NULL;
    const wr_pdf_glyph *entry = register_glyph(writer, glyph, &font);
    if (!entry) {
        return;
    }
    size_t font_index = (size_t)(font - WR_ITEMS(*writer->fonts, wr_pdf_font));
    if (font_index != writer->font_index) {
        close_array(writer);
        wr_append_format(writer->output, "/F%zu 1 Tf ", font_index);
        writer->font_index = font_index;
    }
    move_pen(writer, glyph->position);
    wr_append_pdf_hex(writer->output, glyph->id - font->first_id, wr_get_code_digit_count(font));
    writer->pen.x += (double)entry->width / WR_PDF_UNITS_PER_EM;
}

/* Makes the font map `glyph` to the `length` bytes of `text`. Returns false if they are too long,
 * or if it already maps the glyph to other text. */
static bool map_glyph_to_text(const text_writer *writer, const wr_glyph *glyph, const char *text,
                              size_t length) {
    wr_pdf_font *font = NULL;
    wr_pdf_glyph *entry = register_glyph(writer, glyph, &font);
    if (!entry || length >= sizeof entry->text) {
        return false;
    }
    if (!*entry->text) {
        memcpy(entry->text, text, length);
    }
    return strlen(entry->text) == length && memcmp(entry->text, text, length) == 0;
}

/* Shows the `count` `glyphs` of one cluster. If the font cannot map them to the cluster's text, a
 * marked span states it. */
static void show_cluster(text_writer *writer, const wr_glyph *glyphs, size_t count) {
    const char *text = writer->shaped->text + glyphs->text_start;
    size_t length = glyphs->text_end - glyphs->text_start;
    bool needs_span = count > 1 || !map_glyph_to_text(writer, glyphs, text, length);
    if (needs_span) {
        close_array(writer);
        wr_append_text(writer->output, "/Span<</ActualText<FEFF");
        wr_append_pdf_utf16(writer->output, writer->shaped->graphics, text, length);
        wr_append_text(writer->output, "> >>BDC\n");
    }
    for (size_t i = 0; i < count; i++) {
        show_glyph(writer, &glyphs[i]);
    }
    if (needs_span) {
        close_array(writer);
        wr_append_text(writer->output, "EMC\n");
    }
}

/* Paints the form of `glyph`, whose face has colour. */
static void paint_color_glyph(const text_writer *writer, const wr_glyph *glyph) {
    wr_pdf_font *font = NULL;
    if (register_glyph(writer, glyph, &font)) {
        wr_append_text(writer->output, "q ");
        append_matrix(writer, glyph->position, "cm");
        wr_append_format(writer->output, "/G%td_%u Do Q\n",
                         font - WR_ITEMS(*writer->fonts, wr_pdf_font), glyph->id);
    }
}

void wr_append_pdf_text(wr_byte_buffer *output, wr_byte_buffer *fonts, const wr_shaped_text *shaped,
                        double scale) {
    text_writer writer = {output, fonts, shaped, scale, SIZE_MAX};
    const wr_glyph *glyphs = WR_ITEMS(shaped->glyphs, wr_glyph);
    size_t count = WR_ITEM_COUNT(shaped->glyphs, wr_glyph);
    wr_append_text(output, "BT\n");
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && glyphs[end].text_start == glyphs[first].text_start) {
            end++;
        }
        show_cluster(&writer, glyphs + first, end - first);
    }
    close_array(&writer);
    wr_append_text(output, "ET\n");
    for (size_t i = 0; i < count; i++) {
        if (glyphs[i].face->has_color) {
            paint_color_glyph(&writer, &glyphs[i]);
        }
    }
}
