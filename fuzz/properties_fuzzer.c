/* Fuzzes property values. Random bytes rarely form a valid recipe, so the input instead selects
 * well-typed declarations from the property table, which are appended to a small recipe of each
 * map kind. If the environment variable SHOW_RECIPE is set, the resulting recipe is printed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

/* Evaluates to the element of the array `list` at index `byte`, modulo its length. */
#define SELECT_ELEMENT(list, byte) (list)[(byte) % (sizeof(list) / sizeof *(list))]

/* A byte of at least this value selects the minimum or maximum of a numeric property. */
constexpr uint8_t FIRST_EXTREME_BYTE = 200;

static const char *const base_recipes[] = {
    "a { display: bsp-tree; size: 90x70; body: b } b { display: bent; body: c }",
    "a { display: level; walls: thick; connect: passages; size: 34x25; body: b }"
    "b { display: bsp-tree; min-width: 4; min-height: 4; body: c } c { display: room }",
    "a { display: level; walls: thin; connect: maze; size: 18x14; body: b }"
    "b { display: whirl; body: choice(c, d) } c { display: room } d { display: maze }",
    "a { display: maze; size: 12x9 }",
    "a { display: world; size: 10x8; body: b } b { display: level; walls: thin; connect: maze }",
    "a { display: town; size: 200x160; body: b } b { display: voronoi; body: c }"
    "c { display: slice; body: d } d { display: building }",
    "a { display: bsp-tree; size: 60x50; body: b } b { display: z-series; body: c, d }"
    "c { display: cube; height: 9; wall: e } d { display: triangle; height: 6; roof: e }"
    "e { texture: f } f { display: tile; body: g } g { color: red; width: 3; height: 2 }",
    "a { display: level; doors: 1; graph: 'b - c - d - b', 'c - e' } e { key-in: d }",
    "a { display: world; size: 30x24; body: b } b { display: level; graph: 'c - d - e' }",
    "@import 'library/props'; :root { reroll: '0.0', '0.0.0.0' }"
    "a { display: level; size: 34x25; levels: 2; doors: 1; locks: 2; loops: 1; body: b }"
    "b { display: bsp-tree; min-width: 7; min-height: 7; body: c }"
    "c { display: room; props: d, table; terrain: e } :goal { purpose: f } f { name: 'g' }",
};
static const char *const element_names[] = {"a", "b", "c", "d", "e", "f", "g", "null", "a", "b"};
static const char *const numbers[] = {"0", "1", "2", "3", "5", "8", "13", "40", "random(1, 9)"};
static const char *const lengths[] = {"0.01", "2.5", "10%", "50%", "100%", "300%", "1e9"};
static const char *const fractions[] = {"0", "1%", "25%", "50%", "90%", "1", "random(0, 1)"};
static const char *const texts[] = {"\"\"", "\"0.1\"", "\"#.#\"", "\"?.o+\"", "\"<é&\""};

/* Prints to `stream` the keyword at index `byte`, modulo their count, of the space-separated
 * `words`. */
static void print_keyword(FILE *stream, const char *words, uint8_t byte) {
    const char *keyword = words;
    for (; byte > 0; byte--) {
        keyword = strchr(keyword, ' ') ? strchr(keyword, ' ') + 1 : words;
    }
    fprintf(stream, "%.*s", (int)strcspn(keyword, " |"), keyword);
}

/* Prints to `stream` a value of the type of `property`, selected by `byte`. */
static void print_value(FILE *stream, const warren_property *property, uint8_t byte) {
    size_t display_count = 1;
    switch (property->type) {
    case WARREN_TYPE_NUMBER:
    case WARREN_TYPE_WHOLE:
        if (byte >= FIRST_EXTREME_BYTE) {
            fprintf(stream, "%.17g", byte % 2 ? property->minimum : property->maximum);
            break;
        }
        fputs(SELECT_ELEMENT(numbers, byte), stream);
        break;
    case WARREN_TYPE_LENGTH:
        fputs(byte < 128 ? SELECT_ELEMENT(numbers, byte) : SELECT_ELEMENT(lengths, byte), stream);
        break;
    case WARREN_TYPE_SHARE:
        fputs(SELECT_ELEMENT(fractions, byte), stream);
        break;
    case WARREN_TYPE_WORD:
        print_keyword(stream, property->words, byte);
        break;
    case WARREN_TYPE_TEXT:
        fputs(SELECT_ELEMENT(texts, byte), stream);
        break;
    case WARREN_TYPE_COLOR:
        fputs(byte % 2 ? "gold" : "#0000", stream);
        break;
    case WARREN_TYPE_DISPLAY:
        while (warren_display_at(display_count)) {
            display_count++;
        }
        fputs(warren_display_at(byte % display_count)->name, stream);
        break;
    default:
        fputs(property->type <= WARREN_TYPE_TEXTURE ? SELECT_ELEMENT(element_names, byte) : "none",
              stream);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    /* The header selects the base recipe and the output formats. Each rule's bytes select its
     * element, its property and up to two values. */
    constexpr size_t HEADER_SIZE = 2;
    constexpr size_t RULE_SIZE = 4;
    constexpr size_t MAX_RULE_COUNT = 16;
    char *recipe = NULL;
    size_t length = 0;
    FILE *stream = size >= HEADER_SIZE ? open_memstream(&recipe, &length) : NULL;
    if (!stream) {
        return 0;
    }
    size_t property_count = 1;
    while (warren_property_at(property_count)) {
        property_count++;
    }
    fputs(SELECT_ELEMENT(base_recipes, bytes[0]), stream);
    for (size_t i = 0; i < (size - HEADER_SIZE) / RULE_SIZE && i < MAX_RULE_COUNT; i++) {
        const uint8_t *rule = bytes + HEADER_SIZE + i * RULE_SIZE;
        const warren_property *property = warren_property_at(rule[1] % property_count);
        fprintf(stream, "\n%s { %s: ", SELECT_ELEMENT(element_names, rule[0]), property->name);
        print_value(stream, property, rule[2]);
        if (property->arity != WARREN_ARITY_ONE && rule[0] >= 128) {
            fputs(", ", stream);
            print_value(stream, property, rule[3]);
        }
        fputs(" }", stream);
    }
    fclose(stream);
    if (getenv("SHOW_RECIPE")) {
        fprintf(stderr, "%s\n", recipe);
    }
    fuzz_run_recipe(recipe, length, bytes[1]);
    free(recipe);
    return 0;
}
