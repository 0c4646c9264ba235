/* The compilation of @words rules and templates. lists.c parses the rules, template.c the strings,
 * and nesting.c checks how they refer to each other. */
#ifndef WR_RECIPE_TEXT_PARSER_H
#define WR_RECIPE_TEXT_PARSER_H

#include "recipe/compiler.h"
#include "recipe/text/grammar.h"

/* What the compiler knows of a wr_word_list. */
typedef struct wr_list_source {
    const wr_token *name;
    const wr_token **strings; /* By entry. */
    uint32_t depth;           /* The nesting depth of its expansion; 0 until it is measured. */
    bool is_being_measured;
    bool is_used;
} wr_list_source;

/* The part of the compiler's state that concerns text. It is in the temporary arena. */
typedef struct wr_text_parser {
    wr_grammar *grammar;
    wr_interner list_names; /* Its ids index the grammar's lists. */
    wr_interner field_names;
    WR_ARRAY(const wr_token *) definitions; /* By list name: the name token of its last rule. */
    WR_ARRAY(wr_list_source) sources;       /* Parallel to the grammar's lists. */
    /* Stacks of the items of the sequences and choices that are being parsed. */
    WR_ARRAY(wr_text_node) nodes;
    WR_ARRAY(wr_template) alternatives;
    /* The hash of the names of the imports that have lists. It is mixed into every sample, so that
     * two themes that share lists do not tell the same story for the same seed. */
    wr_seed salt;
    const wr_source *last_import; /* The latest that `salt` includes. */
    size_t step_count;
} wr_text_parser;

/* Returns the text parser of `compiler`, which the first call creates together with the recipe's
 * grammar. Returns NULL if allocation fails. */
[[nodiscard]] wr_text_parser *wr_get_text_parser(wr_compiler *compiler);

/* Adds `step_count` to the steps of the text parser. Returns false, with an error at `span`, if
 * they exceed their limit. */
[[nodiscard]] bool wr_consume_text_steps(wr_compiler *compiler, size_t step_count, wr_span span);

/* Records the `@words` rule at `*tokens`, and advances `*tokens` past its closing brace. Returns
 * false on error. */
[[nodiscard]] bool wr_parse_words_rule(wr_compiler *compiler, const wr_token **tokens);

/* Compiles the entries of every list, once all rules are known. Returns false on error. */
[[nodiscard]] bool wr_compile_word_lists(wr_compiler *compiler);

/* Adds a warning for each list of the recipe's own text that no template names. Returns false if
 * allocation fails. */
[[nodiscard]] bool wr_warn_of_unused_lists(wr_compiler *compiler);

/* Compiles the string `token` into `*template`. The text parser must exist. Returns false on error.
 */
[[nodiscard]] bool wr_parse_template(wr_compiler *compiler, const wr_token *token,
                                     wr_template *template);

/* Fails if a list refers to itself, or if lists are nested too deeply. */
[[nodiscard]] bool wr_check_list_nesting(wr_compiler *compiler);

#endif
