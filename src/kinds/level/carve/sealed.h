/* Errors about floor that the walls of a sketch or a prefab cut off from the rest of a level. */
#ifndef WR_KINDS_LEVEL_CARVE_SEALED_H
#define WR_KINDS_LEVEL_CARVE_SEALED_H

#include "kinds/level/context.h"

/* Returns the advice for sealed floor at `cell` of `sketch`. It mentions corners if the floor that
 * is connected to `cell` touches an open tile only diagonally. Returns NULL if allocation in
 * `scratch` fails. */
[[nodiscard]] const char *wr_get_sealed_floor_advice(const wr_sketch *sketch, wr_cell cell,
                                                     wr_arena *scratch);

/* Sets `*is_found` if the walls of `pattern` cut some of its floor off from the cells around it,
 * and stores the first such tile in `*cell`. Returns false if allocation in `scratch` fails. */
[[nodiscard]] bool wr_find_enclosed_floor(const wr_sketch *pattern, wr_arena *scratch,
                                          wr_cell *cell, bool *is_found);

#endif
