/* Maps: what a recipe and a seed make.
 *
 * A map never changes, so any number of threads can read or write it out at once. Pointers that
 * come from a map are valid until it is freed.
 */
#ifndef WARREN_MAP_H
#define WARREN_MAP_H

#include <warren/recipe.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct warren_map warren_map;

/** Generates a map. The same recipe, seed and version give the same map on every platform.
 *
 * @param recipe A compiled recipe.
 * @param seed Any UTF-8 text.
 * @param error WARREN_ERROR_INPUT for an invalid seed or use of an element;
 *     WARREN_ERROR_IMPOSSIBLE if no map meets the recipe; WARREN_ERROR_LIMIT if the map exceeds
 *     a limit or the budget.
 * @return The map, to be freed with warren_map_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_map *warren_generate(const warren_recipe *recipe,
                                                        const char *seed, warren_error *error);

/** Generates a map as warren_generate does, but stops early, to show how the map is made.
 *
 * @param recipe A compiled recipe.
 * @param seed Any UTF-8 text.
 * @param pass_count The number of passes to run; see warren_map_pass_at.
 * @param error As for warren_generate.
 * @return The map, to be freed with warren_map_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_map *warren_generate_until(const warren_recipe *recipe,
                                                              const char *seed, size_t pass_count,
                                                              warren_error *error);

/** Frees `map`, which may be NULL. */
WARREN_API void warren_map_free(warren_map *map);

typedef enum warren_map_kind {
    WARREN_MAP_REGIONS, /* The region tree alone. */
    WARREN_MAP_LEVELS,  /* Square mazes, dungeons, undercities, and windows on a world. */
    WARREN_MAP_TOWN,
    WARREN_MAP_TREEMAP,
    WARREN_MAP_SCENE,
    WARREN_MAP_MAZE /* A maze on any lattice but squares. */
} warren_map_kind;

/** Returns the static name of `kind` as saved maps spell it, such as "levels", or NULL if there is
 * no such kind. Kinds are numbered consecutively from 0. */
WARREN_API const char *warren_map_kind_name(warren_map_kind kind);

/** Returns the kind of `map`, which decides the accessors and formats that apply to it. */
WARREN_API warren_map_kind warren_map_get_kind(const warren_map *map);

/** Returns the seed of `map`, or NULL if it was loaded from a file that has none, such as a
 * player's view. */
WARREN_API const char *warren_map_seed(const warren_map *map);

/** Returns the premise of `map` for the game master, or NULL if it has none. */
WARREN_API const char *warren_map_hook(const warren_map *map);

/** Returns the part of the premise of `map` that players may read, or NULL if it has none. */
WARREN_API const char *warren_map_player_hook(const warren_map *map);

/** Returns the rectangle that `map` covers, in map units; for levels, in cells. */
WARREN_API warren_box warren_map_bounds(const warren_map *map);

/** Returns the name of the pass at `index` among those that generated `map`, or NULL past the
 * last. */
WARREN_API const char *warren_map_pass_at(const warren_map *map, size_t index);

/** Returns the notice at `index`, or NULL past the last. A notice is one line that tells the user
 * how an input of `map` was interpreted, such as the guessed units of a boundary. */
WARREN_API const char *warren_map_notice_at(const warren_map *map, size_t index);

typedef enum warren_custom_type {
    WARREN_CUSTOM_TEXT,
    WARREN_CUSTOM_NUMBER,
    WARREN_CUSTOM_BOOLEAN
} warren_custom_type;

/* The value of one `--name: value` declaration on an element. */
typedef struct warren_custom_value {
    const char *name; /* Without the dashes. */
    warren_custom_type type;
    const char *text; /* NULL unless it is a text. */
    double number;    /* For a boolean, 0 or 1. */
} warren_custom_value;

/* The custom data of an element. Its names are distinct. */
typedef struct warren_custom_data {
    const warren_custom_value *items;
    size_t count;
} warren_custom_data;

/** Returns the value in `data` that is called `name`, without the dashes, or NULL. */
WARREN_API const warren_custom_value *warren_custom_data_find(warren_custom_data data,
                                                              const char *name);

#ifdef __cplusplus
}
#endif

#endif
