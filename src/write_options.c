/* Which write options each format and kind of map uses. tests/cli/options.bats compares this table
 * with the bytes that the formats write. */
#include <string.h>

#include <warren/write.h>

#include "base/arena.h"

constexpr unsigned ANY_KIND = ~0U;
constexpr unsigned SCENE = 1U << WARREN_MAP_SCENE;
constexpr unsigned LEVELS = 1U << WARREN_MAP_LEVELS;
constexpr unsigned TOWN = 1U << WARREN_MAP_TOWN;
constexpr unsigned MAZE = 1U << WARREN_MAP_MAZE;
constexpr unsigned WITHOUT_LEVELS = ~LEVELS;
constexpr unsigned WITHOUT_SOLUTION = ~(LEVELS | MAZE);

/* For the kinds in `map_kinds`, only `formats` use `option`. Every rule of an option applies. */
typedef struct option_rule {
    warren_write_option option;
    unsigned map_kinds;
    const char *formats[8]; /* Ends with NULL. */
    const char *reason;
} option_rule;

static const option_rule rules[] = {
    {WARREN_OPTION_STYLE,
     ANY_KIND,
     {"svg", "png", "pdf", "uvtt", "foundry", "roll20", "json"},
     "only svg, png, pdf, json and the tabletop formats have a style"},
    {WARREN_OPTION_STYLE,
     SCENE,
     {"svg", "pdf", "json"},
     "a scene's png takes its colours from the textures; a style applies to its svg and pdf"},
    {WARREN_OPTION_SCALE,
     ANY_KIND,
     {"svg", "png", "uvtt", "foundry", "roll20"},
     "only svg, png and the tabletop formats have a variable size in pixels"},
    {WARREN_OPTION_VIEW,
     TOWN,
     {"json", "stats", "geojson", "md", "pdf"},
     "a town's picture has no secrets; only json, stats, geojson, md and pdf contain its notes or "
     "its seed"},
    {WARREN_OPTION_VIEW,
     WITHOUT_SOLUTION & ~TOWN,
     {"json", "stats"},
     "this kind of map has no secrets, and only json and stats contain its seed"},
    {WARREN_OPTION_LEVEL, WITHOUT_LEVELS, {}, "this kind of map has no levels"},
    {WARREN_OPTION_PAPER, ANY_KIND, {"pdf", "svg"}, "only pdf and svg have a page size"},
    {WARREN_OPTION_BATTLE_MAP,
     WITHOUT_LEVELS,
     {},
     "a battle map needs a grid of cells, and this kind of map has no levels"},
    {WARREN_OPTION_BATTLE_MAP, ANY_KIND, {"pdf"}, "only pdf is tiled over pages"},
    {WARREN_OPTION_TILESET, ANY_KIND, {"tmj", "tmx"}, "only tmj and tmx have a tileset"},
    {WARREN_OPTION_TILE_SIZE, ANY_KIND, {"tmj", "tmx"}, "only tmj and tmx have a tileset"},
    {WARREN_OPTION_BATTLE_ROOMS, WITHOUT_LEVELS, {}, "this kind of map has no rooms"},
    {WARREN_OPTION_BATTLE_ROOMS, ANY_KIND, {"pdf"}, "only pdf is tiled over pages"},
    {WARREN_OPTION_SOLUTION, WITHOUT_SOLUTION, {}, "only mazes and levels have a solution"},
    {WARREN_OPTION_SOLUTION,
     LEVELS,
     {"svg", "png", "pdf", "json"},
     "only svg, png, pdf and json contain the solution"},
    {WARREN_OPTION_SOLUTION,
     MAZE,
     {"svg", "png", "pdf", "json", "geojson"},
     "only svg, png, pdf, json and geojson contain the solution"},
};

/* Returns whether `rule` lists the format `name`. */
static bool has_format(const option_rule *rule, const char *name) {
    const char *const *format = rule->formats;
    while (*format && strcmp(*format, name) != 0) {
        format++;
    }
    return *format != NULL;
}

const char *warren_explain_unused_option(const warren_format *format, warren_map_kind kind,
                                         warren_write_option option) {
    for (const option_rule *rule = rules; rule < rules + WR_COUNT_OF(rules); rule++) {
        if (rule->option == option && (rule->map_kinds >> kind & 1) &&
            !has_format(rule, format->name)) {
            return rule->reason;
        }
    }
    return NULL;
}
