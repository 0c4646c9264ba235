/* The parser of one declaration's value. expression.c has the grammar, constant.c the literals
 * of each type, and check.c the validation of a parsed value. */
#ifndef WR_RECIPE_EXPRESSION_H
#define WR_RECIPE_EXPRESSION_H

#include "recipe/compiler.h"

/* The parser's state for one declaration. */
typedef struct wr_value_reader {
    wr_compiler *compiler;
    const wr_token *token;
    const warren_property *property;
    warren_type type; /* The expected type: the property's, except in a weight or colour channel. */
    wr_seed salt_sequence;
    int depth;
    bool has_arithmetic;
    bool has_template;
    bool is_in_calc;
} wr_value_reader;

/* Reports an input error at `span`, and evaluates to false. */
#define wr_fail_value(reader, span, ...)                                                           \
    wr_fail_at((reader)->compiler->error, WARREN_ERROR_INPUT, span, __VA_ARGS__)

/* Returns whether values of `type` are quantities. */
static inline bool wr_is_numeric_type(warren_type type) {
    return type <= WARREN_TYPE_SHARE;
}

/* Returns whether values of `type` are always paths of files. */
static inline bool wr_is_file_type(warren_type type) {
    return type >= WARREN_TYPE_TEXT_FILE;
}

/* Returns whether `token` is null, none or auto. */
bool wr_is_none_token(const wr_token *token);

/* Parses a literal of the reader's type, or null, none or auto, into `*value` and advances past
 * it. Returns false on error. */
[[nodiscard]] bool wr_read_constant(wr_value_reader *reader, wr_value *value);

/* Parses `name.class.class`, leaving the reader on its last token. Returns false on error. */
[[nodiscard]] bool wr_read_reference(wr_value_reader *reader, wr_value *value);

/* Parses the current token as a quoted chain of rooms, without advancing. Returns false on error.
 */
[[nodiscard]] bool wr_read_chain(wr_value_reader *reader, wr_value *value);

/* Counts one more value of the recipe. Returns false, with an error, if there are too many. */
[[nodiscard]] bool wr_count_value(wr_value_reader *reader);

/* Parses the current token as #rgb, #rgba, #rrggbb, #rrggbbaa or a CSS colour name into
 * `*color`, without advancing. Returns false on error. */
[[nodiscard]] bool wr_read_color_literal(wr_value_reader *reader, warren_color *color);

/* Validates the two operands of `value`, and folds arithmetic on constants in place. Returns
 * false if the result can be undefined or infinite. */
[[nodiscard]] bool wr_check_operation(wr_value_reader *reader, wr_value *value);

/* Validates a complete `value` against the property's arity and range. Returns false on error. */
[[nodiscard]] bool wr_check_value(wr_value_reader *reader, const wr_value *value);

/* Sets the `layer` of `value` if it is a text of a `symbol`. Returns false on error. */
[[nodiscard]] bool wr_parse_symbol_value(wr_value_reader *reader, wr_value *value);

#endif
