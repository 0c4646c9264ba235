#include "typeface.h"

#include <pthread.h>
#include <string.h>

/* Indexed by is_sans, is_bold and is_italic. */
static const char *const font_paths[2][2][2] = {
    {{WR_SERIF_DIRECTORY "/GentiumBookPlus-Regular.ttf",
      WR_SERIF_DIRECTORY "/GentiumBookPlus-Italic.ttf"},
     {WR_SERIF_DIRECTORY "/GentiumBookPlus-Bold.ttf",
      WR_SERIF_DIRECTORY "/GentiumBookPlus-BoldItalic.ttf"}},
    {{WR_SANS_DIRECTORY "/DejaVuSans.ttf", WR_SANS_DIRECTORY "/DejaVuSans-Oblique.ttf"},
     {WR_SANS_DIRECTORY "/DejaVuSans-Bold.ttf", WR_SANS_DIRECTORY "/DejaVuSans-BoldOblique.ttf"}},
};

/* HarfBuzz's units per em. */
constexpr int FONT_SCALE = 1 << 16;

/* Opens the font file at `path`. The face has no glyphs if the file cannot be read. */
static wr_face open_face(const wr_graphics *graphics, const char *path) {
    hb_blob_t *blob = graphics->hb_blob_create_from_file(path);
    hb_face_t *face = graphics->hb_face_create(blob, 0);
    hb_font_t *font = graphics->hb_font_create(face);
    graphics->hb_font_set_scale(font, FONT_SCALE, FONT_SCALE);
    graphics->hb_font_make_immutable(font);
    graphics->hb_face_destroy(face);
    graphics->hb_blob_destroy(blob);
    return (wr_face){graphics, font, 1.0 / FONT_SCALE, .is_truetype = true};
}

/* Returns the face of `font`, which is opened on first use. */
static const wr_face *get_face(const wr_graphics *graphics, warren_font font) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static wr_face faces[2][2][2];
    wr_face *face = &faces[font.is_sans][font.is_bold][font.is_italic];
    pthread_mutex_lock(&mutex);
    if (!face->font) {
        *face = open_face(graphics, font_paths[font.is_sans][font.is_bold][font.is_italic]);
    }
    pthread_mutex_unlock(&mutex);
    return face;
}

/* Returns whether every character in `buffer` is left to right and cannot be an emoji: Latin,
 * Greek, Cyrillic, punctuation or a currency sign. */
static bool is_simple_text(const wr_graphics *graphics, hb_buffer_t *buffer) {
    unsigned count = 0;
    const hb_glyph_info_t *characters = graphics->hb_buffer_get_glyph_infos(buffer, &count);
    for (unsigned i = 0; i < count; i++) {
        hb_codepoint_t character = characters[i].codepoint;
        if (!(character < 0x530 || (character >= 0x1e00 && character <= 0x200a) ||
              (character >= 0x2010 && character <= 0x2027) ||
              (character >= 0x202f && character <= 0x205f) ||
              (character >= 0x20a0 && character <= 0x20bf))) {
            return false;
        }
    }
    return true;
}

/* Sets the glyphs and the width of `shaped` from `buffer`, its shaped form in `face`, with
 * `spacing` between clusters. Returns false, and sets neither, if a glyph is missing. */
[[nodiscard]] static bool copy_glyphs(wr_shaped_text *shaped, hb_buffer_t *buffer,
                                      const wr_face *face, double spacing) {
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = face->graphics->hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions =
        face->graphics->hb_buffer_get_glyph_positions(buffer, NULL);
    for (unsigned i = 0; i < count; i++) {
        if (glyphs[i].codepoint == 0) {
            return false;
        }
    }
    size_t text_length = strlen(shaped->text);
    for (unsigned i = 0, next_cluster = 0; i < count; i++) {
        shaped->width += i > 0 && i == next_cluster ? spacing : 0;
        while (next_cluster < count && glyphs[next_cluster].cluster == glyphs[i].cluster) {
            next_cluster++;
        }
        wr_glyph glyph = {face,
                          glyphs[i].codepoint,
                          {shaped->width + positions[i].x_offset * face->unit,
                           -positions[i].y_offset * face->unit},
                          glyphs[i].cluster,
                          next_cluster < count ? glyphs[next_cluster].cluster : text_length};
        wr_append_bytes(&shaped->glyphs, &glyph, sizeof glyph);
        shaped->width += positions[i].x_advance * face->unit;
    }
    return count > 0 || text_length == 0;
}

bool wr_shape_in_own_typeface(wr_shaped_text *shaped, warren_font font) {
    static const char *const shapers[] = {"ot", NULL}; /* As in browsers; not Graphite. */
    static const hb_feature_t no_ligatures = {HB_TAG('l', 'i', 'g', 'a'), 0,
                                              HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
    const wr_graphics *graphics = shaped->graphics;
    const wr_face *face = get_face(graphics, font);
    hb_buffer_t *buffer = graphics->hb_buffer_create();
    graphics->hb_buffer_add_utf8(buffer, shaped->text, -1, 0, -1);
    /* The language is fixed, so that the locale cannot change the glyphs. */
    graphics->hb_buffer_set_language(buffer, graphics->hb_language_from_string("en", -1));
    graphics->hb_buffer_guess_segment_properties(buffer);
    bool ok =
        is_simple_text(graphics, buffer) &&
        graphics->hb_shape_full(face->font, buffer, &no_ligatures, font.spacing != 0, shapers) &&
        copy_glyphs(shaped, buffer, face, font.spacing);
    graphics->hb_buffer_destroy(buffer);
    return ok;
}
