#include "fallback_fonts.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "error.h"
#include "pixels.h"

/* Text is shaped at this size and then scaled, since Pango rounds to 1/1024 of a unit. */
constexpr int SHAPING_SIZE = 64;
constexpr int UNITS_PER_EM = SHAPING_SIZE * PANGO_SCALE;

/* About the resolution of the bitmaps in an emoji font. */
constexpr int COLOR_PIXELS_PER_EM = 128;

typedef struct face_node {
    wr_face face;
    struct face_node *next;
} face_node;

/* Pango's objects are not thread-safe, and creating them scans the installed fonts. So the process
 * has one set, which this mutex guards. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static PangoLayout *layout;
static face_node *faces;

/* Returns a new layout with hinting off, so that desktop settings cannot change the output. */
static PangoLayout *create_layout(const wr_graphics *graphics) {
    PangoFontMap *font_map = graphics->pango_cairo_font_map_new();
    PangoContext *context = graphics->pango_font_map_create_context(font_map);
    cairo_font_options_t *options = graphics->cairo_font_options_create();
    graphics->cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    graphics->cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    graphics->cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    graphics->pango_cairo_context_set_font_options(context, options);
    graphics->cairo_font_options_destroy(options);
    graphics->pango_context_set_round_glyph_positions(context, false);
    PangoLayout *new_layout = graphics->pango_layout_new(context);
    graphics->pango_layout_set_single_paragraph_mode(new_layout, true);
    graphics->g_object_unref(context);
    graphics->g_object_unref(font_map);
    return new_layout;
}

/* Selects `font` in the layout. */
static void set_font(const wr_graphics *graphics, warren_font font) {
    PangoFontDescription *description = graphics->pango_font_description_from_string(
        font.is_sans ? "DejaVu Sans,Arial,sans-serif"
                     : "Gentium Book Plus,Gentium Book,Noto Serif,serif");
    graphics->pango_font_description_set_absolute_size(description, UNITS_PER_EM);
    graphics->pango_font_description_set_weight(description, font.is_bold ? PANGO_WEIGHT_BOLD
                                                                          : PANGO_WEIGHT_NORMAL);
    graphics->pango_font_description_set_style(description, font.is_italic ? PANGO_STYLE_ITALIC
                                                                           : PANGO_STYLE_NORMAL);
    graphics->pango_layout_set_font_description(layout, description);
    graphics->pango_font_description_free(description);
    PangoAttrList *attributes = graphics->pango_attr_list_new();
    int spacing = (int)(font.spacing * UNITS_PER_EM);
    graphics->pango_attr_list_insert(attributes, graphics->pango_attr_letter_spacing_new(spacing));
    graphics->pango_layout_set_attributes(layout, attributes);
    graphics->pango_attr_list_unref(attributes);
}

/* Returns whether the file of `font` has any of the tables in `tags`, which are four letters each
 * with no separator. */
static bool has_any_table(const wr_graphics *graphics, hb_font_t *font, const char *tags) {
    bool has_table = false;
    for (; *tags && !has_table; tags += 4) {
        hb_blob_t *table = graphics->hb_face_reference_table(
            graphics->hb_font_get_face(font), HB_TAG(tags[0], tags[1], tags[2], tags[3]));
        has_table = graphics->hb_blob_get_length(table) > 0;
        graphics->hb_blob_destroy(table);
    }
    return has_table;
}

/* Returns the face of `pango_font`, creating it on first use, or NULL if allocation fails. */
[[nodiscard]] static const wr_face *get_face(const wr_graphics *graphics, PangoFont *pango_font) {
    for (const face_node *node = faces; node; node = node->next) {
        if (node->face.pango_font == pango_font) {
            return &node->face;
        }
    }
    face_node *node = malloc(sizeof *node);
    if (!node) {
        return NULL;
    }
    hb_font_t *font = graphics->pango_font_get_hb_font(pango_font);
    int scale = 0;
    graphics->hb_font_get_scale(font, &scale, NULL);
    bool has_color = has_any_table(graphics, font,
                                   "CBDT"
                                   "COLR"
                                   "sbix"
                                   "SVG ");
    bool is_truetype = !has_color && has_any_table(graphics, font, "glyf") &&
                       !has_any_table(graphics, font, "fvar") &&
                       graphics->hb_font_get_synthetic_slant(font) == 0;
    (graphics->g_object_ref)(pango_font);
    *node = (face_node){{graphics, font, 1.0 / scale, pango_font, has_color, is_truetype}, faces};
    faces = node;
    return &node->face;
}

/* Reports that no font has `character`, which is in the text of `shaped`. Returns false. */
static bool fail_missing_character(const wr_shaped_text *shaped, gunichar character,
                                   warren_error *error) {
    constexpr size_t MAX_QUOTED_BYTES = 120;
    const char *text = shaped->text;
    char encoded[8] = "";
    shaped->graphics->g_unichar_to_utf8(character, encoded);
    size_t length = strnlen(text, MAX_QUOTED_BYTES);
    while ((text[length] & 0xc0) == 0x80) { /* A UTF-8 continuation byte. */
        length--;
    }
    return wr_io_fail(error, WARREN_ERROR_OUTPUT, "",
                      "no installed font has the character U+%04X '%s' in the text \"%.*s%s\"; "
                      "install a font that has it, or write SVG",
                      character, encoded, (int)length, text, text[length] ? "..." : "");
}

/* Returns the byte offset in `run` at which the cluster of its glyph at `index` ends. */
static int find_cluster_end(const PangoGlyphItem *run, int index) {
    const int *clusters = run->glyphs->log_clusters;
    int step = run->item->analysis.level % 2 ? -1 : 1; /* An odd level is right to left. */
    for (int i = index; i >= 0 && i < run->glyphs->num_glyphs; i += step) {
        if (clusters[i] > clusters[index]) {
            return clusters[i];
        }
    }
    return run->item->length;
}

/* Appends the glyphs of `run` to `shaped`, and adds their advances to its width. */
[[nodiscard]] static bool copy_run(wr_shaped_text *shaped, const PangoGlyphItem *run,
                                   warren_error *error) {
    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        PangoGlyphInfo info = run->glyphs->glyphs[i];
        if (info.glyph & PANGO_GLYPH_UNKNOWN_FLAG) {
            return fail_missing_character(shaped, info.glyph & ~PANGO_GLYPH_UNKNOWN_FLAG, error);
        }
        if (info.glyph != PANGO_GLYPH_EMPTY) {
            size_t offset = (size_t)run->item->offset;
            wr_glyph glyph = {get_face(shaped->graphics, run->item->analysis.font),
                              info.glyph,
                              {shaped->width + (double)info.geometry.x_offset / UNITS_PER_EM,
                               (double)info.geometry.y_offset / UNITS_PER_EM},
                              offset + (size_t)run->glyphs->log_clusters[i],
                              offset + (size_t)find_cluster_end(run, i)};
            shaped->glyphs.is_out_of_memory |= !glyph.face;
            wr_append_bytes(&shaped->glyphs, &glyph, sizeof glyph);
        }
        shaped->width += (double)info.geometry.width / UNITS_PER_EM;
    }
    return true;
}

bool wr_shape_with_fallback_fonts(wr_shaped_text *shaped, warren_font font, warren_error *error) {
    const wr_graphics *graphics = wr_load_graphics(WR_PANGO, error);
    if (!graphics) {
        return false;
    }
    pthread_mutex_lock(&mutex);
    layout = layout ? layout : create_layout(graphics);
    set_font(graphics, font);
    graphics->pango_layout_set_text(layout, shaped->text, -1);
    const PangoLayoutLine *line = graphics->pango_layout_get_line_readonly(layout, 0);
    bool ok = true;
    for (const GSList *run = line->runs; ok && run; run = run->next) {
        ok = copy_run(shaped, run->data, error);
    }
    pthread_mutex_unlock(&mutex);
    return ok;
}

/* Paints the glyph `id` of `face` on `surface`, whose top left corner is at `corner` pixels from
 * the glyph's origin. */
[[nodiscard]] static bool paint_glyph(const wr_face *face, uint32_t id, cairo_surface_t *surface,
                                      warren_point corner, warren_error *error) {
    constexpr double SCALE = (double)COLOR_PIXELS_PER_EM / SHAPING_SIZE;
    const wr_graphics *graphics = face->graphics;
    cairo_t *cairo = graphics->cairo_create(surface);
    graphics->cairo_translate(cairo, -corner.x, -corner.y);
    graphics->cairo_scale(cairo, SCALE, SCALE);
    PangoGlyphString glyphs = {1, &(PangoGlyphInfo){id}, &(int){0}};
    graphics->pango_cairo_show_glyph_string(cairo, face->pango_font, &glyphs);
    graphics->cairo_surface_flush(surface);
    bool ok = wr_check_cairo_status(graphics, graphics->cairo_status(cairo), error);
    graphics->cairo_destroy(cairo);
    return ok;
}

/* As wr_render_color_glyph, with the mutex held. */
[[nodiscard]] static bool render_glyph(const wr_face *face, uint32_t id, wr_glyph_image *result,
                                       warren_error *error) {
    constexpr double PIXEL = 1.0 / COLOR_PIXELS_PER_EM;
    constexpr double UNITS_PER_PIXEL = UNITS_PER_EM * PIXEL;
    const wr_graphics *graphics = face->graphics;
    PangoRectangle ink;
    graphics->pango_font_get_glyph_extents(face->pango_font, id, &ink, NULL);
    if (ink.width <= 0 || ink.height <= 0) {
        return true;
    }
    warren_point corner = {floor(ink.x / UNITS_PER_PIXEL) - 1, floor(ink.y / UNITS_PER_PIXEL) - 1};
    uint32_t width = (uint32_t)(ink.width / UNITS_PER_PIXEL) + 4;
    uint32_t height = (uint32_t)(ink.height / UNITS_PER_PIXEL) + 4;
    uint32_t *words = calloc((size_t)width * height, sizeof *words);
    if (!words) {
        return wr_io_out_of_memory(error);
    }
    *result = (wr_glyph_image){{(uint8_t *)words, width, height},
                               {corner.x * PIXEL, corner.y * PIXEL, (corner.x + width) * PIXEL,
                                (corner.y + height) * PIXEL}};
    cairo_surface_t *surface = graphics->cairo_image_surface_create_for_data(
        (void *)words, CAIRO_FORMAT_ARGB32, (int)width, (int)height, (int)width * 4);
    bool ok = paint_glyph(face, id, surface, corner, error);
    graphics->cairo_surface_destroy(surface);
    wr_unpack_rgba(words, (size_t)width * height, (uint8_t *)words);
    return ok;
}

bool wr_render_color_glyph(const wr_face *face, uint32_t id, wr_glyph_image *result,
                           warren_error *error) {
    *result = (wr_glyph_image){};
    pthread_mutex_lock(&mutex);
    bool ok = render_glyph(face, id, result, error);
    pthread_mutex_unlock(&mutex);
    return ok;
}
