/* The grammar of a template. It is parsed before its escapes are decoded, so that `\[` is literal
 * and an error has an exact location.
 *
 *     sequence = { literal | "[" choice "]" | "{" reference "}" }
 *     choice   = sequence { "|" sequence } [ ">" choice ]
 */
#include <string.h>

#include "base/limits.h"
#include "recipe/text/cursor.h"

/* The characters that can end a literal. The last two do so only in a choice. */
static const bool is_syntax[256] = {['['] = true,  [']'] = true, ['{'] = true,
                                    ['}'] = true,  ['"'] = true, ['\''] = true,
                                    ['\\'] = true, ['|'] = true, ['>'] = true};

[[nodiscard]] static bool read_sequence(wr_template_cursor *cursor, int depth,
                                        wr_template *template);

/* Returns whether the sequence at `cursor`, which is inside `depth` choices, has ended. */
static bool is_sequence_end(const wr_template_cursor *cursor, int depth) {
    char next = *cursor->next;
    return cursor->next == cursor->end ||
           (depth > 0 && (next == '|' || next == '>' || next == ']'));
}

/* Parses a run of literal text into `*node`. Returns false on error. */
[[nodiscard]] static bool read_literal(wr_template_cursor *cursor, int depth, wr_text_node *node) {
    const char *start = cursor->next;
    bool has_escape = false;
    for (;;) {
        const char *next = cursor->next;
        while (!is_syntax[(unsigned char)*next]) {
            next++;
        }
        cursor->next = next;
        if (is_sequence_end(cursor, depth) || *next == '[' || *next == '{') {
            break;
        }
        cursor->next += *next == '\\' ? 2 : 1;
        has_escape |= *next == '\\';
        if (*next == ']' || *next == '}') {
            return wr_fail_template(cursor, wr_get_span_since(cursor, next),
                                    "this '%c' closes nothing; for the character write '\\%c'",
                                    *next, *next);
        }
    }
    wr_span span = wr_get_span_since(cursor, start);
    wr_compiler *compiler = cursor->compiler;
    const char *text =
        has_escape ? wr_decode_escapes(span, compiler->arena, compiler->error) : start;
    if (!text) {
        return false;
    }
    size_t length = has_escape ? strlen(text) : span.length;
    /* The rest of the source is the padding of most literals. */
    if (has_escape || cursor->source->length - span.offset - length < WR_LITERAL_PADDING) {
        text = wr_copy_literal(compiler->arena, text, length);
    }
    *node = (wr_text_node){.text = text, .length = (uint32_t)length};
    return text != NULL;
}

/* Parses into `*node` the alternatives after the `[` or `>` that precedes `cursor`, and the closing
 * bracket. Returns false on error. */
[[nodiscard]] static bool read_choice(wr_template_cursor *cursor, int depth, wr_text_node *node) {
    wr_compiler *compiler = cursor->compiler;
    wr_text_parser *parser = compiler->text_parser;
    wr_span opening = wr_get_span_since(cursor, cursor->next - 1);
    if (depth > WR_MAX_NESTING_DEPTH) {
        return wr_fail_at(compiler->error, WARREN_ERROR_LIMIT, opening,
                          "choices are nested more than %d deep", WR_MAX_NESTING_DEPTH);
    }
    size_t first = parser->alternatives.count;
    do {
        wr_template alternative;
        if (!read_sequence(cursor, depth, &alternative) ||
            !WR_PUSH(&compiler->temporary, &parser->alternatives, alternative)) {
            return false;
        }
    } while (wr_skip_character(cursor, '|'));
    *node = (wr_text_node){.kind = WR_TEXT_CHOICE};
    node->choice.count = (uint32_t)(parser->alternatives.count - first);
    node->choice.has_fallback = wr_skip_character(cursor, '>');
    if (node->choice.has_fallback) {
        wr_text_node *fallback = WR_NEW(compiler->arena, wr_text_node, 1);
        if (!fallback || !read_choice(cursor, depth + 1, fallback) ||
            !WR_PUSH(&compiler->temporary, &parser->alternatives,
                     (wr_template){
                         .nodes = fallback, .count = 1, .required_kind_id = WR_NO_STRING_ID})) {
            return false;
        }
    } else if (!wr_skip_character(cursor, ']')) {
        return wr_fail_template(cursor, opening, "this choice is never closed with ']'");
    }
    node->choice.alternatives =
        wr_copy_items(compiler->arena, &parser->alternatives.items[first],
                      parser->alternatives.count - first, sizeof(wr_template));
    parser->alternatives.count = first;
    return node->choice.alternatives != NULL;
}

/* Returns whether `node` fails in a room that has nothing of its kind. */
static bool requires_kind(const wr_text_node *node) {
    return node->kind == WR_TEXT_KIND && !node->is_negated;
}

/* Parses a sequence inside `depth` choices into `*template`. Returns false on error. */
static bool read_sequence(wr_template_cursor *cursor, int depth, wr_template *template) {
    wr_compiler *compiler = cursor->compiler;
    wr_text_parser *parser = compiler->text_parser;
    size_t first = parser->nodes.count;
    *template = (wr_template){.required_kind_id = WR_NO_STRING_ID};
    while (!is_sequence_end(cursor, depth)) {
        wr_text_node node;
        bool ok = *cursor->next == '{'             ? wr_parse_text_reference(cursor, &node)
                  : wr_skip_character(cursor, '[') ? read_choice(cursor, depth + 1, &node)
                                                   : read_literal(cursor, depth, &node);
        if (!ok || !WR_PUSH(&compiler->temporary, &parser->nodes, node)) {
            return false;
        }
        if (requires_kind(&node)) {
            template->required_kind_id = node.kind_id;
        }
    }
    template->count = (uint32_t)(parser->nodes.count - first);
    parser->nodes.count = first;
    if (template->count == 0) {
        *template = (wr_template){};
        return true;
    }
    const wr_text_node *nodes = &parser->nodes.items[first];
    if (template->count == 1 && nodes->kind == WR_TEXT_LITERAL) {
        *template = (wr_template){.text = nodes->text, .length = nodes->length};
        return true;
    }
    template->nodes = wr_copy_items(compiler->arena, nodes, template->count, sizeof *nodes);
    return template->nodes != NULL;
}

bool wr_parse_template(wr_compiler *compiler, const wr_token *token, wr_template *template) {
    const char *quote = wr_get_span_text(token->span);
    wr_template_cursor cursor = {compiler, token->span.source, quote + 1,
                                 quote + token->span.length - 1};
    return read_sequence(&cursor, 0, template);
}
