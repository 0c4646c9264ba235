/* Prints the --help texts, from which the man page is also generated. */
#include <stdio.h>
#include <string.h>

#include "keywords.h"

constexpr int TERM_WIDTH = 26; /* The column at which descriptions start. */
constexpr int LINE_WIDTH = 79; /* One less than 80, for an appended full stop. */

/* Prints `text` starting at `column`, wrapping to `indent`, and returns the final column.
 * Control characters become spaces, since a recipe's comments are untrusted. */
static int print_wrapped(const char *text, int column, int indent) {
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > LINE_WIDTH) {
            column = printf("\n%*s", indent, "") - 1;
        }
        column += printf("%s", column > indent ? " " : "") + length;
        for (; length > 0; length--, text++) {
            putchar((unsigned char)*text < ' ' || *text == '\x7f' ? ' ' : *text);
        }
    }
    return column;
}

/* Prints `term` and its description `help` in two columns. Returns the final column. */
static int print_term(const char *term, const char *help) {
    int column = printf("  %s", term);
    if (column > TERM_WIDTH - 2) {
        putchar('\n');
        column = 0;
    }
    printf("%*s", TERM_WIDTH - column, "");
    return print_wrapped(help, TERM_WIDTH, TERM_WIDTH);
}

/* Continues a description at `column` with the sentence "`label` `text`.", unless `text` is
 * empty. Returns the final column. */
static int print_labelled(const char *label, const char *text, int column) {
    if (!text[0]) {
        return column;
    }
    char sentence[sizeof(keyword_list) + 32];
    snprintf(sentence, sizeof sentence, "%s %.1000s.", label, text);
    return print_wrapped(sentence, column, TERM_WIDTH);
}

/* Prints the built-in flags, those for a recipe if `has_recipe` and otherwise those for a saved
 * map. */
static void print_command_flags(bool has_recipe) {
    puts("\nOptions:");
    for (flag_id id = 0; id < COMMAND_FLAG_COUNT; id++) {
        const flag_info *flag = &command_flags[id];
        if (is_flag_available(id, has_recipe)) {
            char term[64];
            const char *short_name = id == FLAG_HELP ? "-h, " : id == FLAG_OUTPUT ? "-o, " : "";
            snprintf(term, sizeof term, "%s--%s%s%s", short_name, flag->name,
                     flag->argument ? " " : "", flag->argument ? flag->argument : "");
            int column = print_term(term, flag->help);
            if (id == FLAG_FORMAT || id == FLAG_STYLE) {
                print_labelled("One of", get_flag_keywords(id).text, column);
            }
            putchar('\n');
        }
    }
}

void print_help(void) {
    puts("Usage: warren RECIPE [--VARIABLE VALUE]... [OPTION]...\n"
         "  or:  warren convert MAP.json [OPTION]...\n"
         "  or:  warren show RECIPE\n"
         "  or:  warren properties\n");
    print_wrapped(
        "Generates mazes, dungeons, towns, villages and treemaps. RECIPE is a built-in name "
        "or a file, and 'warren RECIPE --help' lists its variables. With neither -o nor "
        "--format, a level prints as text and any other map is saved as a PNG.",
        0, 0);
    puts("\n\nRecipes:");
    const warren_builtin *builtin = NULL;
    for (size_t i = 0; (builtin = warren_builtin_at(i)); i++) {
        warren_recipe *recipe = warren_recipe_builtin(
            builtin->name, &(warren_recipe_options){.without_files = true, .only_variables = true},
            NULL);
        print_term(builtin->name, recipe ? warren_recipe_summary(recipe) : "");
        putchar('\n');
        warren_recipe_free(recipe);
    }
    puts("\nCommands:\n"
         "  convert MAP.json        Write a saved map in other formats.\n"
         "  show RECIPE             Print a built-in recipe, as a template for your own.\n"
         "  properties              Print every display and property of the language.");
    print_command_flags(true);
    puts("  --version               Show the version.\n"
         "\nExit status:\n"
         "  0 success, 1 invalid input or a failed write, 2 invalid usage.\n"
         "\nExamples:\n"
         "  $ warren dungeon --seed crypt -o crypt.png\n"
         "  $ warren maze --size 30x12 --split growth\n"
         "  $ warren undercity --count 20 -o 'level-{seed}.pdf'");
}

/* Returns the placeholder for a value of `property`, which may be NULL, such as "N" or "FILE". */
static const char *get_value_placeholder(const warren_property *property) {
    if (!property) {
        return "VALUE";
    }
    switch (property->type) {
    case WARREN_TYPE_NUMBER:
    case WARREN_TYPE_WHOLE:
    case WARREN_TYPE_LENGTH:
        return property->arity == WARREN_ARITY_PAIR ? "NxN" : "N";
    case WARREN_TYPE_SHARE:
        return "FRACTION";
    case WARREN_TYPE_TEXT:
        return "TEXT";
    case WARREN_TYPE_COLOR:
        return "COLOR";
    default:
        return property->type >= WARREN_TYPE_TEXT_FILE ? "FILE" : "NAME";
    }
}

/* Prints the help entry of `variable`: its flag, description, keywords and default. */
static void print_variable(const warren_variable *variable) {
    char term[256];
    if (is_switch(variable)) {
        snprintf(term, sizeof term, "--[no-]%s", variable->name);
    } else {
        snprintf(term, sizeof term, "--%s %s", variable->name,
                 get_value_placeholder(variable->property));
    }
    const char *help =
        variable->help[0] || !variable->property ? variable->help : variable->property->help;
    int column = print_term(term, help);
    if (help[0] && !strchr(".?!", help[strlen(help) - 1])) {
        column += printf(".");
    }
    if (!is_switch(variable)) {
        column = print_labelled("One of", get_variable_keywords(variable).text, column);
    }
    print_labelled("Default:", strlen(variable->initial) < LINE_WIDTH ? variable->initial : "",
                   column);
    putchar('\n');
}

void print_recipe_help(const char *name, const warren_recipe *recipe) {
    printf("Usage: warren %s [--VARIABLE VALUE]... [OPTION]...\n", name);
    if (warren_recipe_summary(recipe)[0]) {
        putchar('\n');
        print_wrapped(warren_recipe_summary(recipe), 0, 0);
        putchar('\n');
    }
    const warren_variable *variable = NULL;
    for (size_t i = 0; (variable = warren_recipe_variable_at(recipe, i)); i++) {
        fputs(i == 0 ? "\nVariables:\n" : "", stdout);
        print_variable(variable);
    }
    print_command_flags(true);
}

void print_convert_help(void) {
    puts("Usage: warren convert MAP.json [OPTION]...\n\n"
         "Writes a saved map in other formats. '-' reads it from standard input.");
    print_command_flags(false);
}
