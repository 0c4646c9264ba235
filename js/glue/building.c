/* Describes buildings. */
#include "glue.h"
#include "value.h"

/* Builds a `Building`, or null. */
EXPORT(bool, js_describe_building, const warren_map *map) {
    const warren_building *building = warren_map_building(map);
    if (!building) {
        js_add_null(NULL);
        return true;
    }
    js_open_object(NULL);
    js_add_string("type", building->type);
    js_add_string("name", building->name);
    js_add_string("owner", building->owner);
    js_close();
    return true;
}

/* Builds a `Storey`, or null. */
EXPORT(bool, js_describe_storey, const warren_level *level) {
    warren_storey storey;
    if (!warren_level_storey(level, &storey)) {
        js_add_null(NULL);
        return true;
    }
    js_open_object(NULL);
    js_add_string("name", storey.name);
    js_add_number("elevation", storey.elevation);
    js_open_object("entrance");
    js_add_cell(storey.entrance);
    js_close();
    js_add_string("front", js_heading_names[storey.front]);
    js_close();
    return true;
}

/* Builds an array of `WallWindow`. */
EXPORT(bool, js_describe_windows, const warren_level *level) {
    js_open_array(NULL);
    warren_window window;
    for (size_t i = 0; warren_level_window_at(level, i, &window); i++) {
        js_open_object(NULL);
        js_add_cell(window.cell);
        js_add_string("side", js_heading_names[window.side]);
        js_close();
    }
    js_close();
    return true;
}
