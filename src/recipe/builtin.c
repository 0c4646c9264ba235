/* The built-in recipes, embedded as source text. */
#include <string.h>

#include "base/levels_only.h"
#include "recipe/compiler.h"

/* One row for each file of recipes/, sorted by name, which is the order in which hosts list them.
 * The text is null-terminated. */
// clang-format off
static const warren_builtin builtins[] = {
#ifndef WR_LEVELS_ONLY
    {"building", (const char *)(const unsigned char[]){
#embed "../../recipes/building.css" suffix(, 0)
    }},
#endif
    {"dungeon", (const char *)(const unsigned char[]){
#embed "../../recipes/dungeon.css" suffix(, 0)
    }},
    {"maze", (const char *)(const unsigned char[]){
#embed "../../recipes/maze.css" suffix(, 0)
    }},
#ifndef WR_LEVELS_ONLY
    {"partition", (const char *)(const unsigned char[]){
#embed "../../recipes/partition.css" suffix(, 0)
    }},
    {"town", (const char *)(const unsigned char[]){
#embed "../../recipes/town.css" suffix(, 0)
    }},
    {"treemap", (const char *)(const unsigned char[]){
#embed "../../recipes/treemap.css" suffix(, 0)
    }},
#endif
    {"undercity", (const char *)(const unsigned char[]){
#embed "../../recipes/undercity.css" suffix(, 0)
    }},
#ifndef WR_LEVELS_ONLY
    {"village", (const char *)(const unsigned char[]){
#embed "../../recipes/village.css" suffix(, 0)
    }},
#endif
    {"world", (const char *)(const unsigned char[]){
#embed "../../recipes/world.css" suffix(, 0)
    }},
};
// clang-format on
static constexpr size_t BUILTIN_COUNT = WR_COUNT_OF(builtins);

const warren_builtin *warren_builtin_at(size_t index) {
    return index < BUILTIN_COUNT ? &builtins[index] : NULL;
}

/* Returns the built-in recipe `name`, or if `includes_libraries` is true also the library of that
 * name. Returns NULL after reporting that there is none. */
static const warren_builtin *find_builtin(const char *name, bool includes_libraries,
                                          warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    warren_suggestion suggestion = warren_suggestion_make(name, strlen(name));
    for (size_t i = 0; i < BUILTIN_COUNT || includes_libraries; i++) {
        const warren_builtin *builtin =
            i < BUILTIN_COUNT ? &builtins[i] : warren_library_at(i - BUILTIN_COUNT);
        if (!builtin) {
            break;
        }
        if (strcmp(builtin->name, name) == 0) {
            return builtin;
        }
        warren_suggestion_offer(&suggestion, builtin->name, strlen(builtin->name));
    }
    wr_report_error(error, WARREN_ERROR_USAGE, (wr_span){0},
                    "there is no recipe '%.200s'%s" WR_OMISSION_HINT, name, suggestion.hint);
    return NULL;
}

const warren_builtin *warren_builtin_find(const char *name, warren_error *error) {
    return find_builtin(name, false, error);
}

const warren_builtin *warren_import_find(const char *name, warren_error *error) {
    return find_builtin(name, true, error);
}

warren_recipe *warren_recipe_builtin(const char *name, const warren_recipe_options *options,
                                     warren_error *error) {
    const warren_builtin *builtin = warren_builtin_find(name, error);
    if (!builtin) {
        return NULL;
    }
    const wr_source source = {name, builtin->text, strlen(builtin->text)};
    return wr_compile_recipe(&source, true, WR_ANY_VARIANT, options, error);
}
