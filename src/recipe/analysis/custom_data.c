/* The verdict on each declaration of custom data. */
#include "recipe/analysis/analysis.h"

/* The elements whose generators drop custom data, and some whose generators keep it. */
static constexpr wr_roles DATALESS_ROLES =
    WR_ROLE(TOWN_AREA) | WR_ROLE(BUILDING) | WR_ROLE(TERRACE) | WR_ROLE(LANDMARK) |
    WR_ROLE(STREET_SPLITTER) | WR_ROLE(LOT_SPLITTER) | WR_ROLE(MAZE_SPLITTER) | WR_ROLE(SLOTTED) |
    WR_ROLE(TEXTURE);
static constexpr wr_roles DATA_ROLES =
    WR_ROLE(ROOM) | WR_ROLE(BUILDING_ROOM) | WR_ROLE(PURPOSE) | WR_ROLE(PARTITION);

/* Returns whether the value of `declaration` uses the variable at `index`. */
static bool uses_variable(const wr_compiler *compiler, const wr_custom_declaration *declaration,
                          uint32_t index) {
    for (size_t i = 0; i < declaration->use_count; i++) {
        if (compiler->variable_uses.items[declaration->first_use + i] == index) {
            return true;
        }
    }
    return false;
}

/* Adds a warning if `declaration` has the name of a variable that it does not use, since CSS would
 * override the variable. Returns false if allocation fails. */
[[nodiscard]] static bool check_name(wr_compiler *compiler,
                                     const wr_custom_declaration *declaration) {
    wr_span name = declaration->name->span;
    uint32_t index =
        wr_find_interned_string(&compiler->variable_names, wr_get_span_text(name) + WR_DASH_COUNT,
                                name.length - WR_DASH_COUNT);
    return index == WR_NO_STRING_ID || uses_variable(compiler, declaration, index) ||
           wr_add_warning(compiler, name,
                          "'%.*s' is custom data here and does not change the variable of that "
                          "name; to change the variable, declare it in ':root'",
                          WR_QUOTE(name));
}

bool wr_check_custom_declarations(const wr_analysis *analysis) {
    wr_compiler *compiler = analysis->compiler;
    bool ok = true;
    for (size_t i = 0; ok && i < compiler->custom_declarations.count; i++) {
        const wr_custom_declaration *declaration = &compiler->custom_declarations.items[i];
        const wr_rule_usage *rule = &analysis->rules[declaration->rule];
        if (rule->any && !rule->matches_descendant) {
            return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, declaration->name->span,
                              "a variable can be defined only in ':root { ... }', and the root "
                              "element '%.60s' cannot have custom data",
                              rule->any->kind.name);
        }
        bool is_dropped = rule->roles & DATALESS_ROLES && !(rule->roles & DATA_ROLES);
        ok = check_name(compiler, declaration) &&
             (!is_dropped || wr_add_warning(compiler, declaration->name->span,
                                            "'%.*s' has no effect here, because towns, scenes and "
                                            "mazes keep no custom data",
                                            WR_QUOTE(declaration->name->span)));
    }
    return ok;
}
