#include "pdf_embed.h"

#include <math.h>
#include <string.h>

#include "error.h"
#include "outline.h"
#include "pdf_syntax.h"

constexpr size_t TAG_LENGTH = 6;
constexpr size_t MAX_NAME_LENGTH = 63;

/* A font that is being embedded. */
typedef struct font_embedder {
    wr_pdf_file *file;
    const wr_pdf_font *font;
    const wr_pdf_glyph *glyphs;
    size_t glyph_count;
    char name[TAG_LENGTH + 1 + MAX_NAME_LENGTH + 1];
    warren_box bounds; /* Of its glyphs, in glyph space, where `top` is above `bottom`. */
} font_embedder;

/* Sets the name of the font: a tag that distinguishes this subset, and the PostScript name. */
static void set_font_name(font_embedder *embedder) {
    const wr_face *face = embedder->font->face;
    size_t hash = embedder->font->object_number;
    for (size_t i = 0; i < embedder->glyph_count; i++) {
        hash = (hash * 31 + embedder->glyphs[i].id) % 99'999'989;
    }
    for (size_t i = 0; i < TAG_LENGTH; i++, hash /= 26) {
        embedder->name[i] = (char)('A' + hash % 26);
    }
    embedder->name[TAG_LENGTH] = '+';
    char *name = embedder->name + TAG_LENGTH + 1;
    face->graphics->hb_ot_name_get_utf8(face->graphics->hb_font_get_face(face->font),
                                        HB_OT_NAME_ID_POSTSCRIPT_NAME, HB_LANGUAGE_INVALID,
                                        &(unsigned){MAX_NAME_LENGTH + 1}, name);
    for (; *name; name++) { /* A PDF name would need an escape for these. */
        if (*name <= ' ' || *name > '~' || strchr("#%()/<>[]{}", *name)) {
            *name = '-';
        }
    }
}

/* Returns `length`, which is in the units of `face`, in glyph space. */
static double to_glyph_space(const wr_face *face, hb_position_t length) {
    return round(length * face->unit * WR_PDF_UNITS_PER_EM);
}

/* Sets the bounds of the font's glyphs, with a margin for the extents of a slanted face. */
static void measure_glyphs(font_embedder *embedder) {
    constexpr double MARGIN = WR_PDF_UNITS_PER_EM / 4.0;
    const wr_face *face = embedder->font->face;
    warren_box *bounds = &embedder->bounds;
    for (size_t i = 0; i < embedder->glyph_count; i++) {
        hb_glyph_extents_t extents = {};
        face->graphics->hb_font_get_glyph_extents(face->font, embedder->glyphs[i].id, &extents);
        double left = to_glyph_space(face, extents.x_bearing);
        double top = to_glyph_space(face, extents.y_bearing);
        *bounds =
            (warren_box){fmin(bounds->left, left - MARGIN), fmax(bounds->top, top + MARGIN),
                         fmax(bounds->right, left + to_glyph_space(face, extents.width) + MARGIN),
                         fmin(bounds->bottom, top + to_glyph_space(face, extents.height) - MARGIN)};
    }
}

/* Appends the four numbers of the font's bounds, and `suffix`. */
static void append_bounds(wr_byte_buffer *output, const font_embedder *embedder,
                          const char *suffix) {
    warren_box bounds = embedder->bounds;
    WR_APPEND_PDF_NUMBERS(output, suffix, bounds.left, bounds.bottom, bounds.right, bounds.top);
}

/* Writes the map from character codes to text, and returns its object number. */
static size_t write_unicode_map(const font_embedder *embedder) {
    const wr_pdf_font *font = embedder->font;
    size_t digit_count = wr_get_code_digit_count(font);
    wr_byte_buffer map = {};
    wr_append_format(&map,
                     "/CIDInit/ProcSet findresource begin 12 dict begin begincmap\n"
                     "/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def\n"
                     "/CMapName/Adobe-Identity-UCS def/CMapType 2 def\n"
                     "1 begincodespacerange\n<%.*s><%.*s>\nendcodespacerange\n",
                     (int)digit_count, "0000", (int)digit_count, "FFFF");
    for (size_t i = 0; i < embedder->glyph_count; i++) {
        const wr_pdf_glyph *glyph = &embedder->glyphs[i];
        if (*glyph->text) {
            wr_append_text(&map, "1 beginbfchar\n<");
            wr_append_pdf_hex(&map, glyph->id - font->first_id, digit_count);
            wr_append_text(&map, "> <");
            wr_append_pdf_utf16(&map, font->face->graphics, glyph->text, strlen(glyph->text));
            wr_append_text(&map, ">\nendbfchar\n");
        }
    }
    wr_append_text(&map, "endcmap CMapName currentdict/CMap defineresource pop end end\n");
    return wr_compress_pdf_stream(embedder->file, &map);
}

/* Writes the font descriptor, and returns its object number. `font_file` is the object number of
 * the TrueType subset, or 0. */
static size_t write_descriptor(const font_embedder *embedder, size_t font_file) {
    static const struct {
        const char *key;
        hb_ot_metrics_tag_t tag;
    } metrics[] = {{"/Ascent ", HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER},
                   {"/Descent ", HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER},
                   {"/CapHeight ", HB_OT_METRICS_TAG_CAP_HEIGHT}};
    const wr_face *face = embedder->font->face;
    wr_byte_buffer *body = &embedder->file->body;
    /* Flag 4 means that the font has no standard encoding. */
    wr_append_format(body, "/Type/FontDescriptor/FontName/%s/Flags 4/StemV 80/FontBBox[",
                     embedder->name);
    append_bounds(body, embedder, "]/ItalicAngle ");
    WR_APPEND_PDF_NUMBERS(body, "",
                          face->graphics->hb_style_get_value(face->font, HB_STYLE_TAG_SLANT_ANGLE));
    for (size_t i = 0; i < sizeof metrics / sizeof *metrics; i++) {
        hb_position_t value = 0;
        face->graphics->hb_ot_metrics_get_position_with_fallback(face->font, metrics[i].tag,
                                                                 &value);
        wr_append_text(body, metrics[i].key);
        WR_APPEND_PDF_NUMBERS(body, "", to_glyph_space(face, value));
    }
    if (font_file) {
        wr_append_format(body, "/FontFile2 %zu 0 R", font_file);
    }
    size_t number = wr_reserve_pdf_object(embedder->file);
    wr_write_pdf_dictionary(embedder->file, number);
    return number;
}

/* Appends to `output` a font file that has only the glyphs in use, under their original ids. */
[[nodiscard]] static bool subset_font(const font_embedder *embedder, wr_byte_buffer *output,
                                      warren_error *error) {
    /* The glyphs are already chosen and positioned. */
    static const hb_tag_t layout_tables[] = {HB_OT_TAG_GDEF, HB_OT_TAG_GPOS, HB_OT_TAG_GSUB,
                                             HB_OT_TAG_MATH};
    const wr_graphics *graphics = wr_load_graphics(WR_HARFBUZZ_SUBSET, error);
    if (!graphics) {
        return false;
    }
    hb_subset_input_t *input = graphics->hb_subset_input_create_or_fail();
    if (!input) {
        return wr_io_out_of_memory(error);
    }
    graphics->hb_subset_input_set_flags(input,
                                        HB_SUBSET_FLAGS_RETAIN_GIDS | HB_SUBSET_FLAGS_NO_HINTING);
    for (size_t i = 0; i < sizeof layout_tables / sizeof *layout_tables; i++) {
        graphics->hb_set_add(graphics->hb_subset_input_set(input, HB_SUBSET_SETS_DROP_TABLE_TAG),
                             layout_tables[i]);
    }
    for (size_t i = 0; i < embedder->glyph_count; i++) {
        graphics->hb_set_add(graphics->hb_subset_input_set(input, HB_SUBSET_SETS_GLYPH_INDEX),
                             embedder->glyphs[i].id);
    }
    hb_face_t *subset =
        graphics->hb_subset_or_fail(graphics->hb_font_get_face(embedder->font->face->font), input);
    graphics->hb_subset_input_destroy(input);
    unsigned size = 0;
    if (subset) {
        hb_blob_t *blob = graphics->hb_face_reference_blob(subset);
        const char *bytes = graphics->hb_blob_get_data(blob, &size);
        wr_append_bytes(output, bytes, size);
        graphics->hb_blob_destroy(blob);
        graphics->hb_face_destroy(subset);
    }
    return size > 0 || wr_io_fail(error, WARREN_ERROR_OUTPUT, "", "cannot embed the font %s",
                                  embedder->name + TAG_LENGTH + 1);
}

/* Writes the objects of a TrueType font, and leaves the entries of its own in `file->body`. */
[[nodiscard]] static bool embed_truetype_font(const font_embedder *embedder, warren_error *error) {
    wr_pdf_file *file = embedder->file;
    wr_byte_buffer subset = {};
    if (!subset_font(embedder, &subset, error)) {
        return false;
    }
    wr_append_format(&file->body, "/Length1 %zu", subset.data.size);
    size_t descriptor = write_descriptor(embedder, wr_compress_pdf_stream(file, &subset));
    wr_append_format(&file->body,
                     "/Type/Font/Subtype/CIDFontType2/BaseFont/%s/FontDescriptor %zu 0 R"
                     "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
                     "/CIDToGIDMap/Identity/W[",
                     embedder->name, descriptor);
    for (size_t i = 0; i < embedder->glyph_count; i++) {
        wr_append_format(&file->body, "%u[%d]", embedder->glyphs[i].id, embedder->glyphs[i].width);
    }
    wr_append_text(&file->body, "]");
    size_t descendant = wr_reserve_pdf_object(file);
    wr_write_pdf_dictionary(file, descendant);
    wr_append_format(&file->body,
                     "/Subtype/Type0/BaseFont/%s/Encoding/Identity-H/DescendantFonts[%zu 0 R]",
                     embedder->name, descendant);
    return true;
}

/* Appends to `procedure` the operators that fill the outline of `glyph` in the current colour. */
[[nodiscard]] static bool describe_outline(const font_embedder *embedder, const wr_pdf_glyph *glyph,
                                           wr_byte_buffer *procedure, warren_error *error) {
    static const cairo_matrix_t flip = {.xx = 1, .yy = -1};
    wr_outline outline;
    bool ok =
        wr_trace_glyphs(&(wr_glyph){embedder->font->face, glyph->id}, 1, &flip, &outline, error);
    warren_path_mark path = wr_get_outline_path(&outline, (warren_paint){});
    append_bounds(procedure, embedder, "d1\n");
    if (ok && path.verb_count > 0) {
        wr_append_pdf_path(procedure, &path, WR_PDF_UNITS_PER_EM);
        wr_append_text(procedure, "f\n");
    }
    wr_free_outline(&outline);
    return ok;
}

/* Appends the entries that give the code and the width of each glyph of a Type 3 font. Poppler
 * infers such a font's size from the width of "m", so the one unused code declares that glyph. */
static void append_type3_encoding(wr_byte_buffer *body, const font_embedder *embedder) {
    constexpr int TYPICAL_M_WIDTH = 600;
    const wr_pdf_glyph *next = embedder->glyphs, *end = next + embedder->glyph_count;
    uint32_t first_id = embedder->font->first_id;
    wr_append_text(body, "/Encoding<</Differences[");
    for (const wr_pdf_glyph *glyph = next; glyph < end; glyph++) {
        wr_append_format(body, "%u/g%u ", glyph->id - first_id, glyph->id);
    }
    wr_append_format(body, "%u/m]>>/FirstChar %u/LastChar %u/Widths[", WR_TYPE3_CODE_COUNT,
                     next->id - first_id, WR_TYPE3_CODE_COUNT);
    for (uint32_t id = next->id; id < first_id + WR_TYPE3_CODE_COUNT; id++) {
        wr_append_format(body, "%d ", next < end && id == next->id ? next++->width : 0);
    }
    wr_append_format(body, "%d]", TYPICAL_M_WIDTH);
}

/* As embed_truetype_font, for a Type 3 font. */
[[nodiscard]] static bool embed_type3_font(const font_embedder *embedder, warren_error *error) {
    wr_pdf_file *file = embedder->file;
    wr_byte_buffer procedures = {}; /* The entries of a dictionary. */
    bool ok = true;
    for (size_t i = 0; ok && i < embedder->glyph_count; i++) {
        const wr_pdf_glyph *glyph = &embedder->glyphs[i];
        wr_byte_buffer procedure = {};
        wr_append_format(&procedure, "%d 0 ", glyph->width);
        ok = describe_outline(embedder, glyph, &procedure, error);
        wr_append_format(&procedures, "/g%u %zu 0 R", glyph->id,
                         wr_compress_pdf_stream(file, &procedure));
    }
    size_t descriptor = write_descriptor(embedder, 0);
    wr_append_format(&file->body,
                     "/Subtype/Type3/BaseFont/%s/FontDescriptor %zu 0 R"
                     "/FontMatrix[.001 0 0 .001 0 0]/FontBBox[",
                     embedder->name, descriptor);
    append_bounds(&file->body, embedder, "]/CharProcs<<");
    wr_append_buffer(&file->body, &procedures);
    wr_append_text(&file->body, ">>/Resources<<>>");
    append_type3_encoding(&file->body, embedder);
    wr_free_byte_buffer(&procedures);
    return ok;
}

bool wr_embed_pdf_font(wr_pdf_file *file, const wr_pdf_font *font, warren_error *error) {
    font_embedder embedder = {file, font, WR_ITEMS(font->glyphs, wr_pdf_glyph),
                              WR_ITEM_COUNT(font->glyphs, wr_pdf_glyph)};
    set_font_name(&embedder);
    measure_glyphs(&embedder);
    size_t unicode_map = write_unicode_map(&embedder);
    if (!(font->face->is_truetype ? embed_truetype_font : embed_type3_font)(&embedder, error)) {
        return false;
    }
    wr_append_format(&file->body, "/Type/Font/ToUnicode %zu 0 R", unicode_map);
    wr_write_pdf_dictionary(file, font->object_number);
    return true;
}
