/* The position of the parser inside one template's string. */
#ifndef WR_RECIPE_TEXT_CURSOR_H
#define WR_RECIPE_TEXT_CURSOR_H

#include "recipe/text/parser.h"

typedef struct wr_template_cursor {
    wr_compiler *compiler;
    const wr_source *source;
    const char *next;
    const char *end; /* The closing quote. */
} wr_template_cursor;

/* Returns the span from `start` up to the position of `cursor`. */
static inline wr_span wr_get_span_since(const wr_template_cursor *cursor, const char *start) {
    return (wr_span){cursor->source, (uint32_t)(start - cursor->source->text),
                     (uint32_t)(cursor->next - start)};
}

/* Advances `cursor` and returns true if `character`, which is not a quote, is next. */
static inline bool wr_skip_character(wr_template_cursor *cursor, char character) {
    bool is_found = *cursor->next == character;
    cursor->next += is_found;
    return is_found;
}

/* Reports an input error at `span`, and evaluates to false. */
#define wr_fail_template(cursor, span, ...)                                                        \
    wr_fail_at((cursor)->compiler->error, WARREN_ERROR_INPUT, span, __VA_ARGS__)

/* Parses the reference at the `{` under `cursor` into `*node`. Returns false on error. */
[[nodiscard]] bool wr_parse_text_reference(wr_template_cursor *cursor, wr_text_node *node);

#endif
