/* Placements: the contexts that containers put their children in. A display means different things
 * in each, so a placement and a display together determine an element's roles. This mirrors how the
 * generators in src/layout and src/kinds traverse a recipe. */
#ifndef WR_RECIPE_PLACEMENT_H
#define WR_RECIPE_PLACEMENT_H

#include "recipe/property.h"

typedef enum wr_placement : uint8_t {
    WR_IN_AREA,      /* Outside every kind of map, as the root of a recipe without solids is. */
    WR_IN_AREA_SLOT, /* The same, directly in a row, fence or union. */
    WR_IN_LEVEL,
    WR_IN_LEVEL_SLOT,
    WR_IN_CROSSING,
    WR_IN_GRAPH,
    WR_IN_PURPOSE,
    WR_IN_PROPS,
    WR_IN_TERRAIN,
    WR_IN_MAZE,
    WR_IN_WORLD,
    WR_IN_TOWN, /* Above the blocks. */
    WR_IN_LANDMARKS,
    WR_IN_VILLAGE,
    WR_IN_POINTS_OF_INTEREST,
    WR_IN_BLOCK,
    WR_IN_BUILDING_TYPES,
    WR_IN_STOREYS,
    WR_IN_STOREY,
    WR_IN_SCENE,
    WR_IN_SURFACE,
    WR_PLACEMENT_COUNT
} wr_placement;

/* Returns the roles of an element that has `display`, which is NULL for none, in `placement`.
 * `is_declared` is false if the display comes from the element's name. A declared display that is
 * invalid in `placement` has WR_ALL_ROLES, which leaves the error to the generator. */
wr_roles wr_get_roles(wr_placement placement, const warren_display *display, bool is_declared);

/* Returns the placement of the elements that `property` names, for a parent that has `roles` in
 * `placement`. */
wr_placement wr_get_child_placement(wr_placement placement, wr_roles roles, wr_property property);

#endif
