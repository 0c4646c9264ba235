/* Text metrics, from tables, since the core has no fonts. */
#ifndef WR_RENDER_FONT_H
#define WR_RENDER_FONT_H

#include <string.h>

#include <warren/drawing.h>

/* The cap height of each typeface as a fraction of the font size. Text is centred on a point if its
 * baseline is half of that below it. */
constexpr double WR_CAPITAL_HEIGHT = 0.615;
constexpr double WR_SANS_CAPITAL_HEIGHT = 0.73;

/* Returns the width of `length` bytes of UTF-8 `text`, in the units of `font.size`, without
 * kerning. Outside ASCII it is an estimate that tends to be too wide. */
double wr_measure_text_width(const char *text, size_t length, warren_font font);

/* As wr_measure_text_width, for a null-terminated `text`. */
static inline double wr_measure_string_width(const char *text, warren_font font) {
    return wr_measure_text_width(text, strlen(text), font);
}

#endif
