/* Worlds: dungeons too large to store, of which any level can be made alone.
 *
 * A world is four square quadrants of levels around the origin. A quadrant's outer map has `span`
 * cells a side, each of which is another outer map, and so on for `tiers` tiers, down to cells that
 * are levels. The recipe and the seed are the whole world, so there is nothing to create or free
 * except the generated maps.
 *
 * The recipe's root must have `display: world`, as that of the built-in "world" does. These calls
 * override its `at`, `window`, `overview` and `to`.
 */
#ifndef WARREN_WORLD_H
#define WARREN_WORLD_H

#include <warren/level.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A level's position, counted in levels. Each coordinate is from -`side` to `side` - 1. */
typedef struct warren_place {
    int64_t x, y;
} warren_place;

typedef struct warren_world {
    int32_t span, tiers;
    int64_t side;                      /* Of a quadrant: `span` to the power of `tiers`. */
    int32_t level_width, level_height; /* In cells. */
} warren_world;

/** Reads the dimensions of a world.
 *
 * @param recipe A recipe whose root has `display: world`.
 * @param seed Any UTF-8 text.
 * @param world Receives the dimensions.
 * @param error WARREN_ERROR_USAGE if the recipe is not a world; WARREN_ERROR_INPUT or
 *     WARREN_ERROR_LIMIT if its properties are invalid.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_world_get(const warren_recipe *recipe, const char *seed,
                                                  warren_world *world, warren_error *error);

/** Generates one level of a world. The open tiles on its border are the passages to its
 * neighbours; see warren_graph_world_exit_at.
 *
 * @param recipe A recipe whose root has `display: world`.
 * @param seed Any UTF-8 text.
 * @param at The level's position.
 * @param error As for warren_world_get and warren_generate; also fails if the request is
 *     outside the world.
 * @return The map, to be freed with warren_map_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_map *warren_world_level(const warren_recipe *recipe,
                                                           const char *seed, warren_place at,
                                                           warren_error *error);

/** Generates a rectangle of levels, joined as one level.
 *
 * @param recipe A recipe whose root has `display: world`.
 * @param seed Any UTF-8 text.
 * @param at The position of the top left level.
 * @param columns,rows The size in levels.
 * @param error As for warren_world_get and warren_generate; also fails if the request is
 *     outside the world.
 * @return The map, to be freed with warren_map_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_map *warren_world_window(const warren_recipe *recipe,
                                                            const char *seed, warren_place at,
                                                            int32_t columns, int32_t rows,
                                                            warren_error *error);

/** Generates an outer map of a world, as a thin level with stairs up in the cell that contains
 * `at`.
 *
 * @param recipe A recipe whose root has `display: world`.
 * @param seed Any UTF-8 text.
 * @param at The position of a level within the outer map.
 * @param tier 1 for a whole quadrant; in the last tier each cell is one level.
 * @param error As for warren_world_get and warren_generate; also fails if the request is
 *     outside the world.
 * @return The map, to be freed with warren_map_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_map *warren_world_overview(const warren_recipe *recipe,
                                                              const char *seed, warren_place at,
                                                              int32_t tier, warren_error *error);

/** Computes the next step of a route between two levels, without generating any. Repeating the
 * call from `*next` always reaches `to`, and visits no level twice.
 *
 * @param recipe A recipe whose root has `display: world`.
 * @param seed Any UTF-8 text.
 * @param from,to The ends of the route.
 * @param next Receives a neighbour of `from`, or `from` itself if it equals `to`.
 * @param error As for warren_world_get; also fails if a position is outside the world.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_world_route(const warren_recipe *recipe, const char *seed,
                                                    warren_place from, warren_place to,
                                                    warren_place *next, warren_error *error);

/* The extent of a world that a map shows. */
typedef struct warren_world_part {
    warren_world world;
    warren_place at;       /* Its top left level. */
    int64_t columns, rows; /* In levels. */
    int32_t tier;          /* An overview's tier; 0 for a window. */
} warren_world_part;

/** Returns the extent of the world that `map` shows, or NULL if the map is not of a world. */
WARREN_API const warren_world_part *warren_map_world_part(const warren_map *map);

/* An edge of the room graph that leads out of a level or window, into the next level. */
typedef struct warren_world_exit {
    uint32_t space;   /* The index of the node that it leaves. */
    warren_cell cell; /* The last cell before the exit. */
    warren_heading heading;
    warren_place neighbor; /* The level that it leads to. */
    warren_cell arrival;   /* The first cell after the exit, in the map of `neighbor` alone. */
} warren_world_exit;

/** Reads an exit from a map of a world. The neighbouring level has the reverse exit.
 *
 * @param graph The room graph of a level or a window. An overview has no such exits.
 * @param index The exit's index, from 0.
 * @param exit Receives the exit.
 * @return False if `index` is out of range. */
WARREN_API bool warren_graph_world_exit_at(const warren_graph *graph, size_t index,
                                           warren_world_exit *exit);

#ifdef __cplusplus
}
#endif

#endif
