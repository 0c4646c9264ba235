/* One building of a town, with what its interior must agree with. */
#ifndef WR_KINDS_TOWN_PREMISES_H
#define WR_KINDS_TOWN_PREMISES_H

#include "kinds/town/town.h"

/* Its pointers are valid as long as the town. Lengths are in map units. */
typedef struct wr_premises {
    uint32_t region;
    wr_shape footprint;
    const wr_wing *wings;
    uint32_t wing_count;
    double height; /* To the eaves of the main wing. */
    wr_segment
        front; /* The edge of `footprint` that faces a street, with the inside on its left. */
    const char *type; /* The building's `use`. */
    const char *plan; /* `type`, except that a guildhall has the plan of a manor. */
    uint32_t number;  /* Of the point of interest, from 1, or 0 if the building is not one. */
    const char *name, *owner, *note; /* Those of the point of interest, or NULL. */
} wr_premises;

/* Stores in `*premises` the building of the town `map` that `selector` names: the number of a point
 * of interest, or the region path of a building or its lot. Returns false after setting `error`,
 * whose message says what exists. */
[[nodiscard]] bool wr_find_premises(const warren_map *map, const char *selector,
                                    wr_premises *premises, warren_error *error);

#endif
