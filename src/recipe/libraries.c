/* The built-in libraries: the files in the subdirectories of recipes/, embedded as source text. */
#include <warren/recipe.h>

#include "base/arena.h"

/* One row for each file, sorted by name. The text is null-terminated. */
// clang-format off
static const warren_builtin libraries[] = {
    {"library/props", (const char *)(const unsigned char[]){
#embed "../../recipes/library/props.css" suffix(, 0)
    }},
#ifndef WR_LEVELS_ONLY
    {"library/rooms", (const char *)(const unsigned char[]){
#embed "../../recipes/library/rooms.css" suffix(, 0)
    }},
    {"library/yard", (const char *)(const unsigned char[]){
#embed "../../recipes/library/yard.css" suffix(, 0)
    }},
    {"text/building", (const char *)(const unsigned char[]){
#embed "../../recipes/text/building.css" suffix(, 0)
    }},
#endif
    {"text/cave", (const char *)(const unsigned char[]){
#embed "../../recipes/text/cave.css" suffix(, 0)
    }},
    {"text/clauses", (const char *)(const unsigned char[]){
#embed "../../recipes/text/clauses.css" suffix(, 0)
    }},
    {"text/common", (const char *)(const unsigned char[]){
#embed "../../recipes/text/common.css" suffix(, 0)
    }},
    {"text/fortress", (const char *)(const unsigned char[]){
#embed "../../recipes/text/fortress.css" suffix(, 0)
    }},
    {"text/laboratory", (const char *)(const unsigned char[]){
#embed "../../recipes/text/laboratory.css" suffix(, 0)
    }},
    {"text/mine", (const char *)(const unsigned char[]){
#embed "../../recipes/text/mine.css" suffix(, 0)
    }},
    {"text/people", (const char *)(const unsigned char[]){
#embed "../../recipes/text/people.css" suffix(, 0)
    }},
    {"text/prison", (const char *)(const unsigned char[]){
#embed "../../recipes/text/prison.css" suffix(, 0)
    }},
    {"text/sewer", (const char *)(const unsigned char[]){
#embed "../../recipes/text/sewer.css" suffix(, 0)
    }},
    {"text/temple", (const char *)(const unsigned char[]){
#embed "../../recipes/text/temple.css" suffix(, 0)
    }},
    {"text/tomb", (const char *)(const unsigned char[]){
#embed "../../recipes/text/tomb.css" suffix(, 0)
    }},
#ifndef WR_LEVELS_ONLY
    {"text/town", (const char *)(const unsigned char[]){
#embed "../../recipes/text/town.css" suffix(, 0)
    }},
#endif
    {"text/undercity", (const char *)(const unsigned char[]){
#embed "../../recipes/text/undercity.css" suffix(, 0)
    }},
    {"text/world", (const char *)(const unsigned char[]){
#embed "../../recipes/text/world.css" suffix(, 0)
    }},
    {"themes/cave", (const char *)(const unsigned char[]){
#embed "../../recipes/themes/cave.css" suffix(, 0)
    }},
    {"themes/city", (const char *)(const unsigned char[]){
#embed "../../recipes/themes/city.css" suffix(, 0)
    }},
    {"themes/common", (const char *)(const unsigned char[]){
#embed "../../recipes/themes/common.css" suffix(, 0)
    }},
    {"themes/fortress", (const char *)(const unsigned char[]){
#embed "../../recipes/themes/fortress.css" suffix(, 0)
    }},
    {"themes/laboratory", (const char *)(const unsigned char[]){
#embed "../../recipes/themes/laboratory.css" suffix(, 0)
    }},
    {"themes/mine", (const char *)(const unsigned char[]){
#embed "../../recipes/themes/mine.css" suffix(, 0)
    }},
    {"themes/none", (const char *)(const unsigned char[]){
#embed "../../recipes/themes/none.css" suffix(, 0)
    }},
    {"themes/prison", (const char *)(const unsigned char[]){
#embed "../../recipes/themes/prison.css" suffix(, 0)
    }},
    {"themes/ruins", (const char *)(const unsigned char[]){
#embed "../../recipes/themes/ruins.css" suffix(, 0)
    }},
    {"themes/sewer", (const char *)(const unsigned char[]){
#embed "../../recipes/themes/sewer.css" suffix(, 0)
    }},
    {"themes/temple", (const char *)(const unsigned char[]){
#embed "../../recipes/themes/temple.css" suffix(, 0)
    }},
    {"themes/tomb", (const char *)(const unsigned char[]){
#embed "../../recipes/themes/tomb.css" suffix(, 0)
    }},
#ifndef WR_LEVELS_ONLY
    {"village/desert", (const char *)(const unsigned char[]){
#embed "../../recipes/village/desert.css" suffix(, 0)
    }},
    {"village/temperate", (const char *)(const unsigned char[]){
#embed "../../recipes/village/temperate.css" suffix(, 0)
    }},
    {"village/winter", (const char *)(const unsigned char[]){
#embed "../../recipes/village/winter.css" suffix(, 0)
    }},
#endif
};
// clang-format on

const warren_builtin *warren_library_at(size_t index) {
    return index < WR_COUNT_OF(libraries) ? &libraries[index] : NULL;
}
