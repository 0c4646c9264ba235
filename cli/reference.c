/* Implements `warren properties`, whose output is also docs/properties.md. */
#include <stdio.h>
#include <string.h>

#include "keywords.h"

static const char *const type_names[] = {
    [WARREN_TYPE_NUMBER] = "number",       [WARREN_TYPE_WHOLE] = "integer",
    [WARREN_TYPE_LENGTH] = "length",       [WARREN_TYPE_SHARE] = "fraction",
    [WARREN_TYPE_TEXT] = "text",           [WARREN_TYPE_COLOR] = "colour",
    [WARREN_TYPE_DISPLAY] = "display",     [WARREN_TYPE_ELEMENT] = "element",
    [WARREN_TYPE_TEXT_FILE] = "text file", [WARREN_TYPE_TEXTURE] = "element or PNG file",
    [WARREN_TYPE_JSON_FILE] = "JSON file", [WARREN_TYPE_TABLE_FILE] = "table file",
    [WARREN_TYPE_IMAGE_FILE] = "PNG file",
};

/* Prints `text` with Markdown syntax escaped, and ends the table row. */
static void print_last_cell(const char *text) {
    for (; *text; text++) {
        printf("%s%c", strchr("|<>*", *text) ? "\\" : "", *text);
    }
    puts(" |");
}

/* Prints the table row of `property`: its name, type, default, target and help. */
static void print_property_row(const warren_property *property) {
    static const char *const arities[] = {"", "pair: ", "list: "};
    printf("| `%s` | %s%s", property->name, arities[property->arity],
           property->words ? get_property_keywords(property).text : type_names[property->type]);
    if (property->type == WARREN_TYPE_WHOLE) {
        printf(", %.0f to %.0f", property->minimum, property->maximum);
    } else if (property->type == WARREN_TYPE_NUMBER) {
        printf(", %.15g to %.15g", property->minimum, property->maximum);
    }
    printf(" | `%s` | %s | ", property->initial, property->applies_to);
    print_last_cell(property->help);
}

void print_reference(void) {
    puts("# Displays and properties\n\n"
         "`warren properties` prints this page from the tables that check recipes. "
         "[Recipes](recipes.md)\nexplains the types of value.\n\n"
         "## Displays\n\n| Display | What it does |\n|---|---|");
    const warren_display *display = NULL;
    for (size_t i = 0; (display = warren_display_at(i)); i++) {
        printf("| `%s` | %s", display->name, display->is_splitter ? "A splitter. " : "");
        print_last_cell(display->help);
    }
    const char *group = "";
    const warren_property *property = NULL;
    for (size_t i = 0; (property = warren_property_at(i)); i++) {
        if (strcmp(property->group, group) != 0) {
            group = property->group;
            printf("\n## %s\n\n| Property | Value | Default | Applies to | Meaning |\n"
                   "|---|---|---|---|---|\n",
                   group);
        }
        print_property_row(property);
    }
}
