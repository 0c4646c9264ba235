#include "text.h"

#include <math.h>
#include <string.h>

#include "error.h"
#include "fallback_fonts.h"
#include "typeface.h"

/* Replaces each ASCII control character and Unicode line or paragraph separator in the valid UTF-8
 * `text` with a space of the same byte length. SVG also shows them as spaces. */
static void replace_line_breaks(char *text) {
    constexpr char WIDE_SPACE[] = "\u2005";
    constexpr size_t LENGTH = sizeof WIDE_SPACE - 1;
    for (; *text; text++) {
        if ((unsigned char)*text < ' ') {
            *text = ' ';
        } else if (strncmp(text, "\u2028", LENGTH) == 0 || strncmp(text, "\u2029", LENGTH) == 0) {
            memcpy(text, WIDE_SPACE, LENGTH);
        }
    }
}

/* Returns the transform that places a line of `width` ems as `mark` requires. */
static cairo_matrix_t compute_page_transform(const warren_text_mark *mark, double width) {
    double radians = mark->angle * G_PI / 180;
    double x = cos(radians) * mark->font.size, y = sin(radians) * mark->font.size;
    double offset = warren_anchor_share(mark->anchor) * width;
    return (cairo_matrix_t){x, y, -y, x, mark->at.x - offset * x, mark->at.y - offset * y};
}

bool wr_shape_text(const warren_text_mark *mark, wr_shaped_text *shaped, warren_error *error) {
    *shaped = (wr_shaped_text){wr_load_graphics(WR_HARFBUZZ, error)};
    if (!shaped->graphics) {
        return false;
    }
    shaped->text = shaped->graphics->g_utf8_make_valid(mark->text, -1);
    replace_line_breaks(shaped->text);
    if (!wr_shape_in_own_typeface(shaped, mark->font) &&
        !wr_shape_with_fallback_fonts(shaped, mark->font, error)) {
        return false;
    }
    shaped->to_page = compute_page_transform(mark, shaped->width);
    return !shaped->glyphs.is_out_of_memory || wr_io_out_of_memory(error);
}

void wr_free_shaped_text(wr_shaped_text *shaped) {
    if (shaped->text) {
        shaped->graphics->g_free(shaped->text);
    }
    wr_free_byte_buffer(&shaped->glyphs);
}

bool wr_may_have_emoji(const char *text) {
    for (const unsigned char *bytes = (const unsigned char *)text; *bytes; bytes++) {
        bool is_symbol = bytes[0] == 0xe2 && bytes[1] >= 0x8c;     /* U+2300 to U+2FFF. */
        bool is_pictograph = bytes[0] == 0xf0 && bytes[1] == 0x9f; /* U+1F000 to U+1FFFF. */
        if (is_symbol || is_pictograph) {
            return true;
        }
    }
    return strstr(text, "\ufe0f") != NULL; /* The emoji presentation selector. */
}
