/* The strings of the `graph` property: chains of element names, such as "entry - hall". */
#include "recipe/expression.h"

/* Returns the tokens between the quotes of the string token `string`, with spans in its source, or
 * NULL on error. */
[[nodiscard]] static const wr_token *tokenize_string(wr_compiler *compiler,
                                                     const wr_token *string) {
    wr_span span = string->span;
    size_t length = span.length - 2;
    wr_source contents = {span.source->name,
                          wr_copy_text(&compiler->temporary, wr_get_span_text(span) + 1, length),
                          length};
    warren_error ignored = {};
    const wr_token *tokens =
        contents.text ? wr_tokenize(&contents, &compiler->temporary, &ignored) : NULL;
    if (!tokens) {
        if (ignored.status != WARREN_OK) {
            wr_report_unexpected(compiler->error, string, "room names joined by ' - '");
        }
        return NULL;
    }
    size_t count = 1;
    while (tokens[count - 1].kind != WR_TOKEN_END) {
        count++;
    }
    wr_token *copies = wr_copy_items(&compiler->temporary, tokens, count, sizeof *tokens);
    for (size_t i = 0; copies && i < count; i++) {
        copies[i].span.source = span.source;
        copies[i].span.offset += span.offset + 1;
        copies[i].line = string->line;
    }
    if (copies) {
        /* The end is reported as the closing quote. */
        copies[count - 1].kind = '"';
        copies[count - 1].span = (wr_span){span.source, span.offset + span.length - 1, 1};
    }
    return copies;
}

bool wr_read_chain(wr_value_reader *reader, wr_value *value) {
    wr_compiler *compiler = reader->compiler;
    const wr_token *string = reader->token;
    if (string->kind != WR_TOKEN_TEXT) {
        return wr_fail_expected(compiler->error, string,
                                "a chain in quotes, such as \"entry - hall\", for 'graph'");
    }
    WR_ARRAY(wr_value) rooms = {};
    wr_value_reader inner = *reader;
    inner.token = tokenize_string(compiler, string);
    for (; inner.token; inner.token += 2) {
        wr_value room = {};
        if (inner.token->kind != WR_TOKEN_NAME) {
            return wr_fail_expected(compiler->error, inner.token, "the name of a room");
        }
        if (!wr_count_value(&inner) || !wr_read_reference(&inner, &room) ||
            !WR_PUSH(compiler->arena, &rooms, room)) {
            return false;
        }
        if (inner.token[1].kind == '"') {
            *value = (wr_value){.kind = WR_VALUE_CHAIN,
                                .count = (uint32_t)rooms.count,
                                .items = rooms.items,
                                .span = string->span};
            return true;
        }
        if (inner.token[1].kind != '-') {
            return wr_fail_expected(compiler->error, inner.token + 1, "' - ' between two rooms");
        }
    }
    return false;
}
