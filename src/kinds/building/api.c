/* The accessors of <warren/building.h>. A warren_level is a wr_level. */
#include <warren/building.h>

#include "kinds/level/storey.h"

const warren_building *warren_map_building(const warren_map *map) {
    return wr_has_levels(map) ? wr_get_level_set(map)->building : NULL;
}

bool warren_level_storey(const warren_level *level, warren_storey *storey) {
    const wr_storey *internal = ((const wr_level *)level)->storey;
    if (internal) {
        *storey = (warren_storey){.name = internal->name,
                                  .elevation = internal->elevation,
                                  .entrance = {internal->entrance.x, internal->entrance.y},
                                  .front = (warren_heading)internal->front,
                                  .window_count = internal->windows.count};
    }
    return internal != NULL;
}

bool warren_level_window_at(const warren_level *level, size_t index, warren_window *window) {
    const wr_storey *storey = ((const wr_level *)level)->storey;
    if (!storey || index >= storey->windows.count) {
        return false;
    }
    wr_edge edge = storey->windows.items[index];
    *window = (warren_window){{edge.cell.x, edge.cell.y}, (warren_heading)edge.side};
    return true;
}
