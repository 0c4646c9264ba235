/* Line breaking, and lines of text that shrink to fit. */
#ifndef WR_RENDER_PARAGRAPH_H
#define WR_RENDER_PARAGRAPH_H

#include "render/draw_context.h"

constexpr size_t WR_MAX_LINE_BYTES = 1023;

/* The part of a paragraph that has not been broken into lines yet. */
typedef struct wr_line_breaker {
    const char *text, *end;
    warren_font font;
    double width;
} wr_line_breaker;

/* A line of a paragraph. It is not null-terminated, and has at most WR_MAX_LINE_BYTES. */
typedef struct wr_text_line {
    const char *text;
    size_t length;
} wr_text_line;

/* Returns a breaker of the UTF-8 `text`, which may be NULL, into lines of at most `width`. */
wr_line_breaker wr_make_line_breaker(const char *text, warren_font font, double width);

/* Stores the next line in `*line`, or returns false if none is left. A line breaks at a space if it
 * has one, and otherwise between characters. */
bool wr_break_line(wr_line_breaker *breaker, wr_text_line *line);

/* Returns the number of lines that are left in `breaker`. */
size_t wr_count_lines(wr_line_breaker breaker);

/* Draws `mark` with `line` as its text. */
void wr_draw_text_line(wr_draw_context *context, warren_text_mark mark, wr_text_line line);

/* Draws `mark`, with a smaller font if it is wider than `max_width`. A colour of 0 stands for the
 * theme's lettering. */
void wr_draw_fitted_text(wr_draw_context *context, warren_text_mark mark, double max_width);

#endif
