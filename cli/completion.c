/* Implements `warren --complete ARGUMENT...`, which the shell completion scripts call with the
 * arguments before the cursor. If it prints nothing, the shell completes file names. */
#include <stdio.h>
#include <string.h>

#include "keywords.h"

/* Prints the keywords of `list`, one per line. */
static void print_keywords(keyword_list list) {
    char *rest = NULL;
    for (char *keyword = strtok_r(list.text, ", ", &rest); keyword;
         keyword = strtok_r(NULL, ", ", &rest)) {
        puts(keyword);
    }
}

/* Returns whether `argument` is "--" followed by `name`. */
static bool is_flag_named(const char *argument, const char *name) {
    return strncmp(argument, "--", 2) == 0 && strcmp(argument + 2, name) == 0;
}

/* Prints the keywords of `last_argument` if it is a flag that takes a value, and otherwise all
 * flags. `recipe` is NULL for `convert`. */
static void print_candidates(const char *last_argument, const warren_recipe *recipe) {
    const warren_variable *variable = NULL;
    for (size_t i = 0; recipe && (variable = warren_recipe_variable_at(recipe, i)); i++) {
        if (is_flag_named(last_argument, variable->name) && !is_switch(variable)) {
            print_keywords(get_variable_keywords(variable));
            return;
        }
    }
    for (flag_id id = 0; id < COMMAND_FLAG_COUNT; id++) {
        if (command_flags[id].argument &&
            is_flag_named(strcmp(last_argument, "-o") ? last_argument : "--output",
                          command_flags[id].name)) {
            print_keywords(get_flag_keywords(id));
            return;
        }
    }
    for (size_t i = 0; recipe && (variable = warren_recipe_variable_at(recipe, i)); i++) {
        printf("--%s\n", variable->name);
        if (is_switch(variable)) {
            printf("--no-%s\n", variable->name);
        }
    }
    for (flag_id id = 0; id < COMMAND_FLAG_COUNT; id++) {
        if (is_flag_available(id, recipe != NULL)) {
            printf("--%s\n", command_flags[id].name);
        }
    }
}

void print_completions(int argument_count, char **arguments) {
    if (argument_count == 0 || strcmp(arguments[0], "show") == 0) {
        for (size_t i = 0; argument_count < 2 && warren_builtin_at(i); i++) {
            puts(warren_builtin_at(i)->name);
        }
        fputs(argument_count == 0 ? "convert\nshow\nproperties\n" : "", stdout);
    } else if (strcmp(arguments[0], "convert") == 0) {
        if (argument_count > 1) {
            print_candidates(arguments[argument_count - 1], NULL);
        }
    } else {
        warren_recipe *recipe = warren_io_open_recipe(
            arguments[0], &(warren_recipe_options){.without_files = true, .only_variables = true},
            NULL);
        if (recipe) {
            print_candidates(arguments[argument_count - 1], recipe);
        }
        warren_recipe_free(recipe);
    }
}
