/* The type of a building, and its name, owner and hook. */
#ifndef WR_KINDS_BUILDING_IDENTITY_H
#define WR_KINDS_BUILDING_IDENTITY_H

#include "kinds/building/generator.h"

/* Stores in `*type` one of the `building-types` of `root`, with the seed of `root`: that which
 * `request` names unless it is NULL, or else that of `building-type`. Returns false after reporting
 * an error. */
[[nodiscard]] bool wr_choose_building_type(wr_layout *layout, const wr_element *root,
                                           const wr_building_request *request, wr_element *type);

/* Returns the building in the map's arena, and gives the map its name as a title and its hook,
 * unless `root` sets those. Returns NULL after reporting an error. */
[[nodiscard]] const warren_building *wr_identify_building(wr_layout *layout, const wr_element *root,
                                                          const wr_element *type,
                                                          const wr_building_request *request);

#endif
