/* The tokenizer of recipe text. */
#ifndef WR_RECIPE_TOKEN_H
#define WR_RECIPE_TOKEN_H

#include "base/arena.h"
#include "base/error.h"
#include "base/math.h"

constexpr uint16_t WR_TOKEN_END = 0;

/* The kind of a symbol is its own character, and that of the x in 80x50 is 'x'. */
enum wr_token_kind : uint16_t {
    WR_TOKEN_NAME = 256,
    WR_TOKEN_VARIABLE, /* --name */
    WR_TOKEN_NUMBER,   /* With its % if it has one, and without a sign. */
    WR_TOKEN_TEXT,     /* With its quotes. */
    WR_TOKEN_HASH      /* #fc0 */
};

typedef struct wr_token {
    wr_span span;
    uint32_t line;
    uint32_t comment_offset, comment_length; /* The text of the preceding comment, if any. */
    uint16_t kind;
    bool after_space; /* Whitespace precedes it. As in CSS, a comment is not whitespace. */
} wr_token;

/* Returns the tokens of `source`, ending with WR_TOKEN_END, or NULL on error. */
[[nodiscard]] const wr_token *wr_tokenize(const wr_source *source, wr_arena *arena,
                                          warren_error *error);

/* Returns the end of the run of identifier characters at `cursor`. */
const char *wr_find_name_end(const char *cursor);

/* Returns the first character of `span`. The text is not terminated at the end of the span. */
static inline const char *wr_get_span_text(wr_span span) {
    return span.source->text + span.offset;
}

/* The longest excerpt of a recipe that an error message quotes, in bytes. */
constexpr uint32_t WR_MAX_QUOTE_LENGTH = 60;

/* The two arguments with which "%.*s" prints `span`, truncated if it is long. */
#define WR_QUOTE(span) (int)WR_MIN((span).length, WR_MAX_QUOTE_LENGTH), wr_get_span_text(span)

/* Returns the span from the start of `first` to the end of `last`, or `first` if their sources
 * differ. */
wr_span wr_join_spans(wr_span first, wr_span last);

/* Returns whether `token` is the identifier `name`, in any letter case. */
bool wr_is_token_named(const wr_token *token, const char *name);

/* Reports at `token` that `expected` was expected in its place. */
void wr_report_unexpected(warren_error *error, const wr_token *token, const char *expected);

/* As wr_report_unexpected, and evaluates to false. */
#define wr_fail_expected(error, token, what) (wr_report_unexpected(error, token, what), false)

/* Returns the contents of the string `token` with its escapes decoded as in CSS, except that `\n`
 * is a line break. Returns NULL if allocation fails, or after reporting an invalid escape. */
[[nodiscard]] const char *wr_decode_string(const wr_token *token, wr_arena *arena,
                                           warren_error *error);

/* As wr_decode_string, for the `contents` of a string or a part of them. */
[[nodiscard]] const char *wr_decode_escapes(wr_span contents, wr_arena *arena, warren_error *error);

/* Returns the comment before `token` as one line, "" if there is none, or NULL if allocation
 * fails. */
[[nodiscard]] const char *wr_copy_token_comment(const wr_token *token, wr_arena *arena);

#endif
