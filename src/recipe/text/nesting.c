/* Rejects cycles and deep nesting among word lists, so that the recursion of an expansion is
 * bounded. Each measure_ function raises `*depth` to the nesting depth of its argument, which is
 * itself nested `outer_depth` deep, and returns false on error. */
#include "base/limits.h"
#include "recipe/text/parser.h"

[[nodiscard]] static bool measure_list(wr_compiler *compiler, uint32_t index, uint32_t outer_depth,
                                       uint32_t *depth);

/* Measures the list of `node` and, for a field, that field of each of its entries. The modifier
 * `plural` reads the field of that name. */
[[nodiscard]] static bool measure_reference(wr_compiler *compiler, const wr_text_node *node,
                                            uint32_t outer_depth, uint32_t *depth) {
    const wr_text_parser *parser = compiler->text_parser;
    const wr_word_list *list = &parser->grammar->lists.items[node->list];
    bool is_field = node->kind == WR_TEXT_FIELD;
    bool reads_field = is_field || (list->fields && node->modifiers & WR_MODIFIER_PLURAL);
    bool ok = measure_list(compiler, node->list, outer_depth, depth);
    for (uint32_t i = 0; ok && reads_field && i < list->count; i++) {
        uint32_t field =
            wr_find_entry_field(list, i, is_field ? node->field_id : WR_PLURAL_FIELD_ID);
        ok = wr_consume_text_steps(compiler, 1 + list->fields[i].count,
                                   parser->sources.items[node->list].name->span) &&
             (field == WR_NO_STRING_ID || measure_list(compiler, field, outer_depth, depth));
    }
    return ok;
}

[[nodiscard]] static bool measure_template(wr_compiler *compiler, const wr_template *template,
                                           uint32_t outer_depth, uint32_t *depth) {
    bool ok = true;
    uint32_t inner_depth = 0;
    for (uint32_t i = 0; ok && i < template->count; i++) {
        const wr_text_node *node = &template->nodes[i];
        if (node->kind == WR_TEXT_LIST || node->kind == WR_TEXT_FIELD) {
            ok = measure_reference(compiler, node, outer_depth + 1, &inner_depth);
        } else if (node->kind == WR_TEXT_CHOICE) {
            for (uint32_t j = 0; ok && j < node->choice.count + node->choice.has_fallback; j++) {
                ok = measure_template(compiler, &node->choice.alternatives[j], outer_depth + 1,
                                      &inner_depth);
            }
        }
    }
    *depth = WR_MAX(*depth, inner_depth + 1);
    return ok;
}

static bool measure_list(wr_compiler *compiler, uint32_t index, uint32_t outer_depth,
                         uint32_t *depth) {
    const wr_word_list *list = &compiler->text_parser->grammar->lists.items[index];
    wr_list_source *source = &compiler->text_parser->sources.items[index];
    wr_span name = source->name->span;
    if (source->is_being_measured) {
        return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, name,
                          "'%.*s' is defined in terms of itself", WR_QUOTE(name));
    }
    if (source->depth == 0 && outer_depth < WR_MAX_NESTING_DEPTH) {
        source->is_being_measured = true;
        for (uint32_t i = 0; i < list->count; i++) {
            if (!measure_template(compiler, &list->entries[i], outer_depth, &source->depth)) {
                return false;
            }
        }
        source->is_being_measured = false;
    }
    *depth = WR_MAX(*depth, source->depth);
    return outer_depth + WR_MAX(source->depth, 1) <= WR_MAX_NESTING_DEPTH ||
           wr_fail_at(compiler->error, WARREN_ERROR_LIMIT, name,
                      "lists and choices are nested more than %d deep in '%.*s'",
                      WR_MAX_NESTING_DEPTH, WR_QUOTE(name));
}

bool wr_check_list_nesting(wr_compiler *compiler) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < compiler->text_parser->sources.count; i++) {
        uint32_t depth = 0;
        ok = measure_list(compiler, i, 0, &depth);
    }
    return ok;
}
