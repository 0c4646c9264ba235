/* The list of a recipe's warnings. */
#include <stdarg.h>
#include <stdio.h>

#include "recipe/compiler.h"

/* Further warnings are dropped, since locating each one scans the recipe's text. */
static constexpr size_t MAX_WARNING_COUNT = 100;

bool wr_is_warning_list_full(const wr_compiler *compiler) {
    return compiler->recipe->warnings.count == MAX_WARNING_COUNT;
}

bool wr_add_warning(wr_compiler *compiler, wr_span span, const char *format, ...) {
    /* A library has rules that a given recipe does not use, so imports get no warnings. */
    if (wr_find_import(compiler, span.source)) {
        return true;
    }
    warren_recipe *recipe = compiler->recipe;
    size_t index = recipe->warnings.count;
    while (index > 0 && recipe->warnings.items[index - 1].offset > span.offset) {
        index--;
    }
    if (wr_is_warning_list_full(compiler) ||
        (index > 0 && recipe->warnings.items[index - 1].offset == span.offset)) {
        return true;
    }
    warren_error *diagnostic = WR_NEW(compiler->arena, warren_error, 1);
    if (!diagnostic || !WR_PUSH(compiler->arena, &recipe->warnings, (wr_warning){})) {
        return false;
    }
    char message[sizeof diagnostic->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    wr_report_error(diagnostic, WARREN_OK, span, "%s", message);

    for (size_t i = recipe->warnings.count - 1; i > index; i--) {
        recipe->warnings.items[i] = recipe->warnings.items[i - 1];
    }
    recipe->warnings.items[index] = (wr_warning){span.offset, diagnostic};
    return true;
}

const warren_error *warren_recipe_warning_at(const warren_recipe *recipe, size_t index) {
    return index < recipe->warnings.count ? recipe->warnings.items[index].diagnostic : NULL;
}
