/* A setting for `room-count` or `population` outranks the default of a variable for `size` in the
 * same rule. */
#include "recipe/compiler.h"

/* Returns whether `declaration` uses a variable that the caller has set. */
static bool uses_setting(const wr_compiler *compiler, const wr_declaration *declaration) {
    for (size_t i = 0; i < declaration->use_count; i++) {
        uint32_t variable = compiler->variable_uses.items[declaration->first_use + i];
        if (compiler->definitions.items[variable].setting) {
            return true;
        }
    }
    return false;
}

/* Returns whether a setting gives `rule` a `room-count` or a `population`. */
static bool has_count_setting(const wr_compiler *compiler, const wr_rule *rule) {
    for (size_t i = 0; i < rule->declarations.count; i++) {
        const wr_declaration *item = &compiler->declarations.items[rule->declarations.items[i]];
        if ((item->property == WR_P_ROOM_COUNT || item->property == WR_P_POPULATION) &&
            item->value->kind != WR_VALUE_NONE && uses_setting(compiler, item)) {
            return true;
        }
    }
    return false;
}

void wr_clear_default_sizes(wr_compiler *compiler) {
    for (size_t i = 0; i < compiler->rules.count; i++) {
        const wr_rule *rule = &compiler->rules.items[i];
        size_t count = has_count_setting(compiler, rule) ? rule->declarations.count : 0;
        for (size_t j = 0; j < count; j++) {
            wr_declaration *item = &compiler->declarations.items[rule->declarations.items[j]];
            if (item->property == WR_P_SIZE && item->use_count > 0 &&
                !uses_setting(compiler, item)) {
                item->value = compiler->defaults[WR_P_SIZE];
            }
        }
    }
}
