/* The state that the stages of recipe compilation share. The stages turn text into tokens,
 * rules, checked values and finally one style for each kind of element. A function that fails
 * reports to `compiler->error`, except when an allocation fails. */
#ifndef WR_RECIPE_COMPILER_H
#define WR_RECIPE_COMPILER_H

#include "base/interner.h"
#include "recipe/recipe.h"
#include "recipe/selector.h"
#include "recipe/token.h"

/* One `property: value` pair of a rule. */
typedef struct wr_declaration {
    wr_property property;
    uint32_t rule;
    const wr_token *name;
    const wr_token *tokens; /* The value, which ends at a semicolon or closing brace. */
    const wr_value *value;
    uint32_t value_count;          /* The nodes of `value`, with variables expanded. */
    uint32_t first_use, use_count; /* The range of `variable_uses` that its value makes. */
} wr_declaration;

/* The length of the `--` that starts the name of a variable or a custom property. */
constexpr size_t WR_DASH_COUNT = 2;

/* One `--name: value` pair of a rule other than `:root`. Its members are as in wr_declaration. */
typedef struct wr_custom_declaration {
    uint32_t rule;
    uint32_t name_id; /* In the compiler's `names`, with the dashes. */
    const wr_token *name, *tokens;
    const wr_value *value;
    uint32_t first_use, use_count;
} wr_custom_declaration;

/* A selector list and the declarations that it applies. */
typedef struct wr_rule {
    uint32_t first_part, part_count; /* The range of `parts` that its selectors occupy. */
    uint32_t line;
    WR_ARRAY(uint32_t) declarations, custom_declarations;
} wr_rule;

/* The value of one variable of `:root`. */
typedef struct wr_variable_definition {
    const wr_token *default_tokens;
    const wr_token *tokens;   /* The value in force; NULL until a setting is tokenized. */
    const wr_source *setting; /* The caller's value, or NULL. */
    bool is_being_expanded;
    bool is_element, is_display; /* Some property reads it as a value of that type. */
} wr_variable_definition;

/* The declaration that sets `property` of a style. A `size` also sets `width` and `depth`. */
typedef struct wr_cascaded_declaration {
    wr_property property;
    uint32_t index; /* In the compiler's `declarations`. */
} wr_cascaded_declaration;

/* A style, with what the cascade knows about its origin. */
typedef struct wr_resolved_style {
    wr_style *style;
    const wr_reference *reference;
    const uint64_t *state; /* Its state in the cascade's automaton. */
    /* The declaration that wins for each property that has one, in order of property. */
    const wr_cascaded_declaration *cascaded;
    size_t cascaded_count;
} wr_resolved_style;

/* A file or a built-in recipe that `@import` has added. */
typedef struct wr_import {
    const wr_source *source; /* The name of a file is its path relative to the recipe. */
    uint32_t recipe_line;    /* The line of the recipe's own `@import` that leads to it. */
    bool is_builtin;
    bool is_being_parsed;
} wr_import;

typedef struct wr_tested_variable wr_tested_variable;

/* The state of one compilation. */
typedef struct wr_compiler {
    warren_recipe *recipe;
    const warren_recipe_options *options;
    warren_error *error;
    wr_arena *arena; /* The recipe's arena. */
    wr_arena temporary;

    wr_interner names; /* The names of elements and classes. */
    WR_ARRAY(wr_selector_part) parts;
    WR_ARRAY(wr_rule) rules;
    WR_ARRAY(wr_declaration) declarations; /* In source order. */
    WR_ARRAY(wr_custom_declaration) custom_declarations;

    wr_interner property_spellings; /* Its ids index `spelled_properties`. */
    WR_ARRAY(wr_property) spelled_properties;

    wr_interner variable_names; /* Its ids index `definitions` and the recipe's variables. */
    WR_ARRAY(wr_variable_definition) definitions;
    WR_ARRAY(uint32_t) variable_uses; /* The variable of each var() that has been expanded. */
    WR_ARRAY(const wr_reference *) references; /* The root, and each element that a value names. */
    size_t value_count;
    wr_interner shuffle_bag_keys; /* The source location of each unweighted choice(). */

    WR_ARRAY(wr_resolved_style) styles; /* Indexed by `kind_index`. */
    int64_t remaining_steps;            /* Limits the cascade and its analysis. */

    const wr_value *defaults[WR_PROPERTY_COUNT];
    wr_interner file_names; /* Its ids index `files`. */
    WR_ARRAY(const wr_file *) files;
    WR_ARRAY(wr_import) imports;
    struct wr_text_parser *text_parser; /* See recipe/text/parser.h; NULL until it is needed. */

    /* See recipe/variants.h. */
    WR_ARRAY(wr_tested_variable) tested_variables;
    struct wr_compiler *outer; /* NULL unless this compiles a variant. */
    size_t variant_index;
} wr_compiler;

/* The `variant_index` that lets the variables select the variants. */
constexpr size_t WR_ANY_VARIANT = SIZE_MAX;

/* As warren_recipe_compile. `is_builtin` says that `source` is the text of a built-in recipe.
 * Unless `variant_index` is WR_ANY_VARIANT, every seed selects that variant. */
[[nodiscard]] warren_recipe *wr_compile_recipe(const wr_source *source, bool is_builtin,
                                               size_t variant_index,
                                               const warren_recipe_options *options,
                                               warren_error *error);

/* Parses the recipe's text into selector parts, rules, declarations and variables. Values are
 * left as tokens. Returns false on a syntax error. */
[[nodiscard]] bool wr_parse_rules(wr_compiler *compiler);

/* Parses the top-level rules and imports of one file, from `token` on. Returns false on error. */
[[nodiscard]] bool wr_parse_statements(wr_compiler *compiler, const wr_token *token);

/* Parses the `@import` at `*tokens` and the rules that it adds, and advances `*tokens` to its end.
 * Returns false on error. */
[[nodiscard]] bool wr_parse_import(wr_compiler *compiler, const wr_token **tokens);

/* Returns the import that has `source`, or NULL for the recipe's own text or a setting. */
const wr_import *wr_find_import(const wr_compiler *compiler, const wr_source *source);

/* Returns whether `span` is in a built-in library. */
bool wr_is_in_library(const wr_compiler *compiler, wr_span span);

/* Returns the line of the recipe's own text that has `token`, or that imports it. */
uint32_t wr_get_recipe_line(const wr_compiler *compiler, const wr_token *token);

/* Returns `path`, which is written in `source`, relative to the recipe. Returns NULL if allocation
 * fails. */
[[nodiscard]] const char *wr_resolve_path(wr_compiler *compiler, const wr_source *source,
                                          const char *path);

/* Returns the part that names the root of a recipe that has imports: the first named selector of
 * the recipe, or else of an import, that describes a whole map. Returns NULL if no selector has a
 * name. */
const wr_selector_part *wr_find_root_among_imports(const wr_compiler *compiler);

/* Replaces by auto each `size` that comes from a variable's default, if the caller has set the
 * `room-count` of its rule. */
void wr_clear_default_sizes(wr_compiler *compiler);

/* Returns the file of `type` at `path`, which is named at `span`. Each file is loaded once. Returns
 * NULL on error. */
[[nodiscard]] const wr_file *wr_request_file(wr_compiler *compiler, warren_type type,
                                             const char *path, wr_span span);

/* Parses the selector list at `*tokens` for the most recently added rule, and advances `*tokens`
 * to its opening brace. `outer` is the enclosing rule, or NULL. Returns false on error. */
[[nodiscard]] bool wr_parse_selectors(wr_compiler *compiler, const wr_token **tokens,
                                      const wr_rule *outer);

/* Returns the id of the element or class name at `span`, or WR_NO_STRING_ID if allocation fails. */
[[nodiscard]] uint32_t wr_intern_name(wr_compiler *compiler, wr_span span);

/* Prepends the class named at `span` to `*classes`. Returns false if the list is too long or
 * allocation fails. */
[[nodiscard]] bool wr_add_class(wr_compiler *compiler, const wr_class **classes, wr_span span);

/* Returns a copy of `reference` that is listed in `compiler->references`. Returns NULL if
 * allocation fails, or has failed for the ids in `reference`. */
[[nodiscard]] const wr_reference *wr_add_reference(wr_compiler *compiler, wr_reference reference);

/* Defines or redefines the variable `name` as the tokens from `first` to `last` inclusive.
 * Returns false if allocation fails. */
[[nodiscard]] bool wr_define_variable(wr_compiler *compiler, const wr_token *name,
                                      const wr_token *first, const wr_token *last);

/* Overrides variables with the caller's settings and records them in the recipe's origin.
 * Returns false if a setting names no variable or is too long. */
[[nodiscard]] bool wr_apply_settings(wr_compiler *compiler);

/* Returns the definition of the variable token `name`, or NULL after reporting that there is
 * none. */
[[nodiscard]] wr_variable_definition *wr_find_variable(wr_compiler *compiler, const wr_token *name);

/* Parses and validates `tokens` as a value of `property`. Returns NULL on error. */
[[nodiscard]] const wr_value *wr_parse_value(wr_compiler *compiler, wr_property property,
                                             const wr_token *tokens);

/* As wr_parse_value, for a `property` that need not be a row of the table. */
[[nodiscard]] const wr_value *wr_parse_property_value(wr_compiler *compiler,
                                                      const warren_property *property,
                                                      const wr_token *tokens);

/* Adds to `rule` the custom data `name`, whose value starts at `tokens`. Returns false if
 * allocation fails. */
[[nodiscard]] bool wr_add_custom_declaration(wr_compiler *compiler, uint32_t rule,
                                             const wr_token *name, const wr_token *tokens);

/* Parses the value of every custom declaration. Returns false on the first error. */
[[nodiscard]] bool wr_parse_custom_values(wr_compiler *compiler);

/* Gives the style of `resolved` the custom properties of the rules that match it. Returns false on
 * error. */
[[nodiscard]] bool wr_cascade_custom_data(wr_compiler *compiler, const wr_resolved_style *resolved);

/* Computes the style of the root and of every element that can descend from it. Returns false on
 * error. */
[[nodiscard]] bool wr_resolve_cascade(wr_compiler *compiler);

/* Charges `steps` to the step limit. Returns false, with an error at `span`, if it is exceeded. */
[[nodiscard]] bool wr_consume_steps(wr_compiler *compiler, size_t steps, wr_span span);

/* Returns the declaration that gives `style` its `property`, or NULL if it has the default. */
const wr_declaration *wr_get_declaration(const wr_compiler *compiler,
                                         const wr_resolved_style *style, wr_property property);

/* Advances `*part`, if necessary, to the next last part of a selector that matches `style`. Returns
 * false if there is none. */
bool wr_find_matched_selector(const wr_compiler *compiler, const wr_resolved_style *style,
                              size_t *part);

/* Returns whether `reference` has the name and the classes that `part` requires. */
bool wr_does_part_describe(const wr_selector_part *part, const wr_reference *reference);

/* Rejects the declarations, elements and settings that cannot have an effect, and adds the recipe's
 * warnings; see recipe/analysis/analysis.h. Returns false on error. */
[[nodiscard]] bool wr_analyze_recipe(wr_compiler *compiler);

/* Adds a warning with a printf-style message at `span` of the recipe's text, unless that location
 * has one or the list is full. Returns false if allocation fails. */
[[nodiscard]] bool wr_add_warning(wr_compiler *compiler, wr_span span, const char *format, ...)
    WR_PRINTF(3, 4);

/* Returns whether wr_add_warning drops every further warning. */
bool wr_is_warning_list_full(const wr_compiler *compiler);

/* Loads the file of `type` that `value` names, and replaces the path in `value` with the file.
 * `encoding` is the value of that property, and applies to a table. Returns false if the file
 * cannot be loaded. */
[[nodiscard]] bool wr_load_file(wr_compiler *compiler, warren_type type, const wr_value *encoding,
                                wr_value *value);

#endif
