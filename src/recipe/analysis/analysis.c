/* The order of the analysis, and the queries on declarations that its steps share. */
#include "recipe/analysis/analysis.h"

#include <string.h>

bool wr_is_disabling(const wr_declaration *declaration) {
    const wr_value *value = declaration->value;
    if (value->kind == WR_VALUE_KEYWORD) {
        const char *keywords = wr_properties[declaration->property].words;
        return value->keyword == 0 && strncmp(keywords, "no|", strlen("no|")) == 0;
    }
    if (value->kind == WR_VALUE_DISPLAY) {
        return strcmp(value->display->name, "none") == 0;
    }
    return value->kind == WR_VALUE_NONE ||
           (value->kind == WR_VALUE_QUANTITY && value->quantity.number == 0 &&
            value->quantity.fraction == 0);
}

/* Returns whether `first` and `second`, which have the same kind, are equal apart from their
 * items. */
static bool are_payloads_equal(const wr_value *first, const wr_value *second) {
    switch (first->kind) {
    case WR_VALUE_QUANTITY:
        return first->quantity.number == second->quantity.number &&
               first->quantity.fraction == second->quantity.fraction;
    case WR_VALUE_KEYWORD:
        return first->keyword == second->keyword;
    case WR_VALUE_DISPLAY:
        return first->display == second->display;
    case WR_VALUE_TEXT:
    case WR_VALUE_FILE:
        return strcmp(first->text, second->text) == 0;
    case WR_VALUE_TEMPLATE:
        return wr_get_span_text(first->span) == wr_get_span_text(second->span);
    case WR_VALUE_COLOR:
        return first->color == second->color;
    case WR_VALUE_ELEMENT:
        return first->reference->identity == second->reference->identity;
    default:
        return true;
    }
}

bool wr_are_values_equal(const wr_value *first, const wr_value *second) {
    bool are_equal = first->kind == second->kind && first->count == second->count &&
                     are_payloads_equal(first, second);
    for (size_t i = 0; are_equal && i < first->count; i++) {
        are_equal = first->items[i].threshold == second->items[i].threshold &&
                    wr_are_values_equal(&first->items[i], &second->items[i]);
    }
    return are_equal;
}

uint32_t wr_find_used_variable(const wr_compiler *compiler, const wr_declaration *declaration) {
    uint32_t found = WR_NO_STRING_ID;
    for (size_t i = 0; declaration && i < declaration->use_count; i++) {
        found = compiler->variable_uses.items[declaration->first_use + i];
        if (compiler->definitions.items[found].setting) {
            break;
        }
    }
    return found;
}

bool wr_analyze_recipe(wr_compiler *compiler) {
    wr_arena *arena = &compiler->temporary;
    wr_analysis analysis = {
        .compiler = compiler,
        .style_roles = WR_NEW_ZEROED(arena, wr_roles, compiler->styles.count),
        .declarations = WR_NEW_ZEROED(arena, wr_declaration_usage, compiler->declarations.count),
        .rules = WR_NEW_ZEROED(arena, wr_rule_usage, compiler->rules.count)};
    return analysis.style_roles && analysis.declarations && analysis.rules &&
           wr_traverse_elements(&analysis) && wr_check_selectors(&analysis) &&
           wr_check_declarations(&analysis) && wr_check_custom_declarations(&analysis) &&
           wr_check_settings(&analysis);
}
