/* Edits: changes to the rooms, doors and props of a finished map. docs/edits.md has their format.
 */
#ifndef WARREN_EDIT_H
#define WARREN_EDIT_H

#include <warren/data.h>
#include <warren/map.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Applies edits to a map in order. Pointers into the map, and drawings of it, become invalid.
 *
 * @param map A generated or loaded map of levels.
 * @param edits The decoded JSON array of edits; the map does not depend on it.
 * @param error WARREN_ERROR_INPUT, with the edit's index and line, if an edit is invalid or does
 *     not fit the map; WARREN_ERROR_USAGE if the map has no levels.
 * @return False on failure. The map then has the edits before the one that failed. */
WARREN_NODISCARD WARREN_API bool warren_map_apply_edits(warren_map *map, const warren_data *edits,
                                                        warren_error *error);

#ifdef __cplusplus
}
#endif

#endif
