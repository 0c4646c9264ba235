/* A line of text as positioned glyphs. Lengths are in ems, with y downwards. */
#ifndef WR_IO_TEXT_H
#define WR_IO_TEXT_H

#include <warren/drawing.h>

#include "byte_buffer.h"
#include "graphics.h"

/* In page units. Smaller text would not show, and its transform could not be inverted. */
constexpr double WR_MIN_FONT_SIZE = 0.01;

/* A font file at one style. It is immutable, and lasts as long as the process. */
typedef struct wr_face {
    const wr_graphics *graphics;
    hb_font_t *font;
    double unit;           /* The length of one of the font's units. */
    PangoFont *pango_font; /* NULL for one of Warren's own typefaces. */
    bool has_color;        /* Its glyphs are images, with colours of their own. */
    bool is_truetype;      /* The file's TrueType outlines are the glyphs, with no variation. */
} wr_face;

typedef struct wr_glyph {
    const wr_face *face;
    uint32_t id;
    warren_point position;
    size_t text_start, text_end; /* The bytes of its cluster, which other glyphs may share. */
} wr_glyph;

typedef struct wr_shaped_text {
    const wr_graphics *graphics;
    char *text;            /* Valid UTF-8, on one line. */
    wr_byte_buffer glyphs; /* An array of wr_glyph, from left to right. */
    double width;
    cairo_matrix_t to_page; /* The transform from ems to page units. */
} wr_shaped_text;

/* Shapes the text of `mark` into `*shaped`, which wr_free_shaped_text must free even after a
 * failure. Fails if no installed font has one of its characters. It is thread-safe. */
[[nodiscard]] bool wr_shape_text(const warren_text_mark *mark, wr_shaped_text *shaped,
                                 warren_error *error);

/* Frees the text and the glyphs of `shaped`. */
void wr_free_shaped_text(wr_shaped_text *shaped);

/* Returns whether the UTF-8 `text` has a character that may come from a colour font. */
bool wr_may_have_emoji(const char *text);

/* Returns `point` transformed by `matrix`. */
static inline warren_point wr_transform_point(const cairo_matrix_t *matrix, warren_point point) {
    return (warren_point){matrix->xx * point.x + matrix->xy * point.y + matrix->x0,
                          matrix->yx * point.x + matrix->yy * point.y + matrix->y0};
}

#endif
