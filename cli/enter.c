/* Implements --enter, for a generated town and for a saved one. */
#include "command.h"

warren_map *enter_building(const command_request *request, warren_map *map, warren_error *error) {
    if (!map || !request->building_selector) {
        return map;
    }
    warren_map *interior = warren_town_enter(map, request->building_selector, NULL, error);
    warren_map_free(map);
    if (interior && !apply_edits(request, interior, error)) {
        warren_map_free(interior);
        return NULL;
    }
    return interior;
}
