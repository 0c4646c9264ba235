#include "recipe/token.h"

#include <string.h>

#include "base/number.h"
#include "base/text.h"

static const char no_break_space[] = "\xc2\xa0";
static const char multiplication_sign[] = "\xc3\x97";

/* The position of the tokenizer in a source. */
typedef struct lexer_state {
    const wr_source *source;
    const char *cursor, *end; /* The text ends in a NUL, so looking ahead is safe. */
    uint32_t line;
    uint32_t previous_line; /* The line of the previous token, or 0. */
    warren_error *error;
} lexer_state;

static bool starts_with(const char *text, const char *start) {
    return text[0] == start[0] && strncmp(text, start, strlen(start)) == 0;
}

/* Returns the span of the source from `start` up to `end`. */
static wr_span make_span(const lexer_state *lexer, const char *start, const char *end) {
    return (wr_span){lexer->source, (uint32_t)(start - lexer->source->text),
                     (uint32_t)(end - start)};
}

/* Moves the cursor forward to `target`, counting lines. */
static void advance_to(lexer_state *lexer, const char *target) {
    for (; lexer->cursor < target; lexer->cursor++) {
        lexer->line += wr_is_line_end(lexer->cursor, lexer->end);
    }
}

/* Skips the comment at the cursor, recording it in `token` if it documents that token. Returns
 * false if it is unterminated. */
[[nodiscard]] static bool skip_comment(lexer_state *lexer, wr_token *token) {
    bool is_block = lexer->cursor[1] == '*';
    const char *body = lexer->cursor + 2;
    const char *end = is_block ? strstr(body, "*/") : body + strcspn(body, "\r\n");
    if (!end) {
        return wr_fail_at(lexer->error, WARREN_ERROR_INPUT, make_span(lexer, lexer->cursor, body),
                          "this comment is never closed with '*/'");
    }
    /* A comment after a semicolon on the same line documents the preceding declaration. */
    bool is_trailing = lexer->line == lexer->previous_line && token->kind == ';';
    bool has_summary = lexer->previous_line == 0 && token->comment_length > 0;
    if (!is_trailing && !has_summary) {
        wr_span comment = make_span(lexer, body, end);
        token->comment_offset = comment.offset;
        token->comment_length = comment.length;
    }
    advance_to(lexer, is_block ? end + 2 : end);
    return true;
}

/* Skips whitespace and comments before `token`, whose kind is still that of the previous token.
 * Returns false if a comment is unterminated. */
[[nodiscard]] static bool skip_whitespace(lexer_state *lexer, wr_token *token) {
    for (;;) {
        if (wr_is_space(*lexer->cursor)) {
            advance_to(lexer, lexer->cursor + 1);
            token->after_space = true;
        } else if (starts_with(lexer->cursor, no_break_space)) {
            lexer->cursor += strlen(no_break_space);
            token->after_space = true;
        } else if (!starts_with(lexer->cursor, "/*") && !starts_with(lexer->cursor, "//")) {
            return true;
        } else if (!skip_comment(lexer, token)) {
            return false;
        }
    }
}

/* Returns whether an identifier can start at `cursor`. */
static bool is_name_start(const char *cursor) {
    char lower = wr_to_lower(*cursor);
    return (lower >= 'a' && lower <= 'z') || *cursor == '_' ||
           ((unsigned char)*cursor >= 0x80 && !starts_with(cursor, no_break_space));
}

const char *wr_find_name_end(const char *cursor) {
    while (is_name_start(cursor) || wr_is_digit(*cursor) || *cursor == '-') {
        cursor++;
    }
    return cursor;
}

/* Returns the position after the closing quote of the string at `cursor`, or NULL if the line
 * ends first. */
static const char *find_string_end(const char *cursor) {
    for (char quote = *cursor++; *cursor != quote; cursor++) {
        if (*cursor == '\0' || *cursor == '\n' || *cursor == '\r') {
            return NULL;
        }
        if (*cursor == '\\' && cursor[1] != '\0') {
            cursor += starts_with(cursor + 1, "\r\n") ? 2 : 1;
        }
    }
    return cursor + 1;
}

/* Reads the token at the cursor into `token`, whose kind is still that of the previous token.
 * Returns false if a string is unterminated. */
[[nodiscard]] static bool read_token(lexer_state *lexer, wr_token *token) {
    const char *cursor = lexer->cursor;
    const char *end = cursor + 1;
    size_t number_length = wr_parse_number(cursor, (size_t)(lexer->end - cursor)).length;
    if (cursor == lexer->end) {
        token->kind = WR_TOKEN_END;
        end = cursor;
    } else if (starts_with(cursor, multiplication_sign)) {
        token->kind = 'x';
        end = cursor + strlen(multiplication_sign);
    } else if (token->kind == WR_TOKEN_NUMBER && wr_to_lower(*cursor) == 'x' &&
               !is_name_start(cursor + 1) && (cursor[1] != '-' || !is_name_start(cursor + 2))) {
        token->kind = 'x';
    } else if (number_length > 0) {
        token->kind = WR_TOKEN_NUMBER;
        end = cursor + number_length + (cursor[number_length] == '%');
    } else if (is_name_start(cursor)) {
        token->kind = WR_TOKEN_NAME;
        end = wr_find_name_end(cursor);
    } else if (*cursor == '#' || (starts_with(cursor, "--") && is_name_start(cursor + 2))) {
        token->kind = *cursor == '#' ? WR_TOKEN_HASH : WR_TOKEN_VARIABLE;
        end = wr_find_name_end(cursor + 1);
    } else if (*cursor == '"' || *cursor == '\'') {
        token->kind = WR_TOKEN_TEXT;
        end = find_string_end(cursor);
        if (!end) {
            return wr_fail_at(lexer->error, WARREN_ERROR_INPUT,
                              make_span(lexer, cursor, cursor + 1),
                              "this text has no closing quote on its line");
        }
    } else {
        token->kind = (uint8_t)*cursor;
    }
    token->span = make_span(lexer, cursor, end);
    token->line = lexer->line;
    advance_to(lexer, end);
    lexer->previous_line = lexer->line;
    return true;
}

const wr_token *wr_tokenize(const wr_source *source, wr_arena *arena, warren_error *error) {
    lexer_state lexer = {source, source->text, source->text + source->length, 1, 0, error};
    WR_ARRAY(wr_token) tokens = {0};
    wr_token token = {0};
    do {
        token = (wr_token){.kind = token.kind};
        if (!skip_whitespace(&lexer, &token) || !read_token(&lexer, &token) ||
            !WR_PUSH(arena, &tokens, token)) {
            return NULL;
        }
    } while (token.kind != WR_TOKEN_END);
    return tokens.items;
}

wr_span wr_join_spans(wr_span first, wr_span last) {
    if (first.source == last.source && last.offset >= first.offset) {
        first.length = last.offset + last.length - first.offset;
    }
    return first;
}

bool wr_is_token_named(const wr_token *token, const char *name) {
    /* Bit 5 is the case of a letter. Most names differ in their first, which saves the call. */
    return token->kind == WR_TOKEN_NAME &&
           ((*wr_get_span_text(token->span) ^ *name) & ~0x20) == 0 &&
           wr_is_equal_ignoring_case(wr_get_span_text(token->span), token->span.length, name);
}

void wr_report_unexpected(warren_error *error, const wr_token *token, const char *expected) {
    if (token->kind == WR_TOKEN_END) {
        wr_report_error(error, WARREN_ERROR_INPUT, token->span, "expected %s, but nothing follows",
                        expected);
    } else {
        wr_report_error(error, WARREN_ERROR_INPUT, token->span, "expected %s, not '%.*s'", expected,
                        WR_QUOTE(token->span));
    }
}

const char *wr_copy_token_comment(const wr_token *token, wr_arena *arena) {
    char *text = wr_copy_text(arena, token->span.source->text + token->comment_offset,
                              token->comment_length);
    if (!text) {
        return NULL;
    }
    char *target = text;
    bool in_margin = true;
    for (const char *source_cursor = text; *source_cursor; source_cursor++) {
        in_margin |= *source_cursor == '\n' || *source_cursor == '\r';
        if (!wr_is_space(*source_cursor) && !(in_margin && *source_cursor == '*')) {
            *target++ = *source_cursor;
            in_margin = false;
        } else if (target > text && target[-1] != ' ') {
            *target++ = ' ';
        }
    }
    target -= target > text && target[-1] == ' ';
    *target = '\0';
    return text;
}
