/* Buildings: maps of levels, with one level for each floor. The ground floor is the first level,
 * the upper floors follow from the lowest, and the cellar is the last. */
#ifndef WARREN_BUILDING_H
#define WARREN_BUILDING_H

#include <warren/level.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct warren_building {
    const char *type;  /* Such as "inn". */
    const char *name;  /* NULL for none. */
    const char *owner; /* NULL for none. */
} warren_building;

/** Returns the building whose floors are the levels of `map`, or NULL for any other map. */
WARREN_API const warren_building *warren_map_building(const warren_map *map);

typedef struct warren_storey {
    const char *name;     /* Such as "Cellar"; NULL for none. */
    int32_t elevation;    /* 0 on the ground floor, 1 above it, and -1 in the cellar. */
    warren_cell entrance; /* Inside the front door, or on the stairs from the ground floor. */
    warren_heading front; /* From the building to its street. */
    size_t window_count;
} warren_storey;

/** Reads what a level has as a floor of a building.
 *
 * @param level The level.
 * @param storey Receives the floor.
 * @return False if `level` is not a floor of a building. */
WARREN_API bool warren_level_storey(const warren_level *level, warren_storey *storey);

/* A window in the wall on the edge `side`, west or north, of `cell`. It blocks movement only. */
typedef struct warren_window {
    warren_cell cell;
    warren_heading side;
} warren_window;

/** Reads a window.
 *
 * @param level The level.
 * @param index The window's index, from 0.
 * @param window Receives the window.
 * @return False if `index` is out of range. */
WARREN_API bool warren_level_window_at(const warren_level *level, size_t index,
                                       warren_window *window);

/** Generates the interior of a building of a town, at 5 ft a cell. The same town, building and
 * recipe give the same map, whether the town was generated or loaded.
 *
 * @param town A town.
 * @param selector The number of a point of interest, such as "7", or the region path of any
 *     building, such as "0.1.4.2".
 * @param recipe A recipe whose root has `display: building-plan`. If NULL, the built-in recipe
 *     "building" is compiled, which takes longer than the interior.
 * @param error WARREN_ERROR_USAGE if `town` is not a town or has no such building, or `recipe` is
 *     not a building's; otherwise as for warren_generate.
 * @return The map, which may outlive `town` and is freed with warren_map_free, or NULL on
 *     failure. */
WARREN_NODISCARD WARREN_API warren_map *warren_town_enter(const warren_map *town,
                                                          const char *selector,
                                                          const warren_recipe *recipe,
                                                          warren_error *error);

#ifdef __cplusplus
}
#endif

#endif
