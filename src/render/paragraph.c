#include "render/paragraph.h"

#include "base/text.h"
#include "render/font.h"

wr_line_breaker wr_make_line_breaker(const char *text, warren_font font, double width) {
    text = text ? text : "";
    return (wr_line_breaker){text, text + strlen(text), font, width};
}

/* Returns the end of the line that starts at `breaker->text`. It has at least one character. */
static const char *find_line_end(const wr_line_breaker *breaker) {
    const char *space = NULL;
    double width = 0;
    for (const char *cursor = breaker->text; cursor < breaker->end;) {
        const char *start = cursor;
        wr_decode_utf8(&cursor, breaker->end);
        space = wr_is_space(*start) ? start : space;
        width += wr_measure_text_width(start, (size_t)(cursor - start), breaker->font);
        bool is_full =
            width > breaker->width || (size_t)(cursor - breaker->text) > WR_MAX_LINE_BYTES;
        if (is_full && start > breaker->text) {
            return space ? space : start;
        }
    }
    return breaker->end;
}

bool wr_break_line(wr_line_breaker *breaker, wr_text_line *line) {
    while (breaker->text < breaker->end && wr_is_space(*breaker->text)) {
        breaker->text++;
    }
    *line = (wr_text_line){breaker->text, (size_t)(find_line_end(breaker) - breaker->text)};
    breaker->text += line->length;
    return line->length > 0;
}

size_t wr_count_lines(wr_line_breaker breaker) {
    size_t line_count = 0;
    for (wr_text_line line; wr_break_line(&breaker, &line);) {
        line_count++;
    }
    return line_count;
}

void wr_draw_text_line(wr_draw_context *context, warren_text_mark mark, wr_text_line line) {
    char text[WR_MAX_LINE_BYTES + 1];
    memcpy(text, line.text, line.length);
    text[line.length] = '\0';
    mark.text = text;
    wr_draw_text(context, mark);
}

void wr_draw_fitted_text(wr_draw_context *context, warren_text_mark mark, double max_width) {
    double width = wr_measure_string_width(mark.text, mark.font);
    mark.font.size *= width > max_width ? max_width / width : 1;
    mark.color = mark.color ? mark.color : context->theme->lettering;
    wr_draw_text(context, mark);
}
