/* Compiles the declarations of custom data: infers their types, parses them and cascades them. */
#include <string.h>

#include "recipe/compiler.h"
#include "recipe/custom_data.h"
#include "recipe/expression.h"

/* Every integer up to this magnitude is exact as a double, and so in JSON. */
static constexpr double MAX_MAGNITUDE = 9e15;

bool wr_add_custom_declaration(wr_compiler *compiler, uint32_t rule, const wr_token *name,
                               const wr_token *tokens) {
    const wr_rule *owner = &compiler->rules.items[rule];
    for (size_t i = owner->first_part; i < owner->first_part + owner->part_count; i++) {
        if (compiler->parts.items[i].is_last && compiler->parts.items[i].is_root) {
            return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, name->span,
                              "a variable can be defined only in ':root { ... }'");
        }
    }
    uint32_t name_id = wr_intern_name(compiler, name->span);
    uint32_t index = (uint32_t)compiler->custom_declarations.count;
    return name_id != WR_NO_STRING_ID &&
           WR_PUSH(&compiler->temporary, &compiler->custom_declarations,
                   (wr_custom_declaration){
                       .rule = rule, .name_id = name_id, .name = name, .tokens = tokens}) &&
           WR_PUSH(&compiler->temporary, &compiler->rules.items[rule].custom_declarations, index);
}

/* Returns the definition of the variable that the token `name` spells, or NULL if there is none. */
static const wr_variable_definition *get_definition(const wr_compiler *compiler,
                                                    const wr_token *name) {
    uint32_t index = wr_find_interned_string(&compiler->variable_names,
                                             wr_get_span_text(name->span) + WR_DASH_COUNT,
                                             name->span.length - WR_DASH_COUNT);
    return index == WR_NO_STRING_ID ? NULL : &compiler->definitions.items[index];
}

/* Returns the first literal other than none in the value at `token`, or NULL if it has none. It
 * follows the first variable to its default, so that no setting changes the type of a value. */
static const wr_token *find_first_literal(const wr_compiler *compiler, const wr_token *token) {
    size_t remaining_variable_count = compiler->definitions.count;
    while (token->kind != WR_TOKEN_END && token->kind != ';' && token->kind != '}') {
        if (token->kind == WR_TOKEN_VARIABLE) {
            const wr_variable_definition *definition = get_definition(compiler, token);
            if (!definition || remaining_variable_count-- == 0) {
                return NULL; /* The parser reports the unknown or cyclic variable. */
            }
            token = definition->default_tokens;
        } else if (wr_is_none_token(token)) {
            token += 1 + (token[1].kind == WR_TOKEN_NUMBER); /* The number is its weight. */
        } else if (token->kind >= WR_TOKEN_NAME && token[1].kind != '(') {
            return token;
        } else {
            token++;
        }
    }
    return NULL;
}

/* Returns a property called `name` that has the type of the token `literal`, which may be NULL. */
static warren_property infer_property(const char *name, const wr_token *literal) {
    warren_property property = {.name = name,
                                .type = WARREN_TYPE_TEXT,
                                .arity = WARREN_ARITY_ONE,
                                .minimum = -MAX_MAGNITUDE,
                                .maximum = MAX_MAGNITUDE,
                                .words = "no|false yes|true",
                                .initial = "none"};
    if (!literal) {
        return property;
    }
    if (literal->kind == WR_TOKEN_NUMBER) {
        property.type = WARREN_TYPE_LENGTH; /* Between integers, random() then gives an integer. */
    } else if (wr_is_token_named(literal, "yes") || wr_is_token_named(literal, "no") ||
               wr_is_token_named(literal, "true") || wr_is_token_named(literal, "false")) {
        property.type = WARREN_TYPE_WORD;
    }
    return property;
}

bool wr_parse_custom_values(wr_compiler *compiler) {
    for (size_t i = 0; i < compiler->custom_declarations.count; i++) {
        wr_custom_declaration *declaration = &compiler->custom_declarations.items[i];
        const warren_property property =
            infer_property(compiler->names.list.items[declaration->name_id].text,
                           find_first_literal(compiler, declaration->tokens));
        declaration->first_use = (uint32_t)compiler->variable_uses.count;
        declaration->value = wr_parse_property_value(compiler, &property, declaration->tokens);
        if (!declaration->value) {
            return false;
        }
        declaration->use_count = (uint32_t)compiler->variable_uses.count - declaration->first_use;
    }
    return true;
}

/* The custom declarations that apply to one style, by index, with one for each name. */
typedef struct winner_list {
    uint32_t indices[WR_MAX_CUSTOM_PROPERTY_COUNT];
    size_t count;
} winner_list;

/* Adds the custom declaration at `index` to `winners`, unless a later one has its name. Returns
 * false if a limit is exceeded. */
[[nodiscard]] static bool add_winner(wr_compiler *compiler, winner_list *winners, uint32_t index) {
    const wr_custom_declaration *declarations = compiler->custom_declarations.items;
    wr_span span = declarations[index].name->span;
    size_t slot = 0;
    while (slot < winners->count &&
           declarations[winners->indices[slot]].name_id != declarations[index].name_id) {
        slot++;
    }
    if (slot == WR_MAX_CUSTOM_PROPERTY_COUNT) {
        return wr_fail_at(compiler->error, WARREN_ERROR_LIMIT, span,
                          "an element can have at most %zu custom properties",
                          WR_MAX_CUSTOM_PROPERTY_COUNT);
    }
    winners->indices[slot] = slot < winners->count ? WR_MAX(winners->indices[slot], index) : index;
    winners->count += slot == winners->count;
    return wr_consume_steps(compiler, slot + 1, span);
}

bool wr_cascade_custom_data(wr_compiler *compiler, const wr_resolved_style *resolved) {
    winner_list winners = {};
    for (size_t part = 0; compiler->custom_declarations.count > 0 &&
                          wr_find_matched_selector(compiler, resolved, &part);
         part++) {
        const wr_rule *rule = &compiler->rules.items[compiler->parts.items[part].rule];
        for (size_t i = 0; i < rule->custom_declarations.count; i++) {
            if (!add_winner(compiler, &winners, rule->custom_declarations.items[i])) {
                return false;
            }
        }
    }
    wr_custom_property *properties = WR_NEW(compiler->arena, wr_custom_property, winners.count);
    for (size_t i = 0; properties && i < winners.count; i++) {
        const wr_custom_declaration *winner =
            &compiler->custom_declarations.items[winners.indices[i]];
        properties[i] = (wr_custom_property){
            compiler->names.list.items[winner->name_id].text + WR_DASH_COUNT, winner->value};
    }
    resolved->style->custom_properties = properties;
    resolved->style->custom_property_count = (uint16_t)winners.count;
    return properties != NULL;
}
