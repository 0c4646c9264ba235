#include "kinds/level/output/labels.h"

#include "base/number.h"
#include "map/appearance.h"

const char *const wr_direction_names[] = {"west", "north", "east", "south"};

const char *wr_get_map_title(const warren_map *map) {
    return map->appearance && map->appearance->title && *map->appearance->title
               ? map->appearance->title
               : "Map";
}

const char *wr_get_cell_label(const warren_map *map) {
    return map->appearance && map->appearance->cell_label ? map->appearance->cell_label : "5 ft";
}

wr_cell_size wr_get_cell_size(const warren_map *map) {
    const char *label = wr_get_cell_label(map);
    wr_parsed_number number = wr_parse_number(label, strlen(label));
    const char *unit = label + number.length;
    bool is_length = number.value > 1e-6 && number.value < 1e9 && !strpbrk(unit, "0123456789");
    return is_length ? (wr_cell_size){number.value, unit} : (wr_cell_size){0, ""};
}

wr_cell wr_find_room_center(const wr_room *room) {
    wr_rect rect = wr_box_to_rect(room->shape.box);
    wr_cell center = {rect.left + (rect.right - rect.left - 1) / 2,
                      rect.top + (rect.bottom - rect.top - 1) / 2};
    wr_cell nearest = center;
    int64_t min_distance = wr_shape_has_cell(&room->shape, center.x, center.y) ? 0 : INT64_MAX;
    for (int32_t y = rect.top; min_distance > 0 && y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            int64_t distance =
                (int64_t)(x - center.x) * (x - center.x) + (int64_t)(y - center.y) * (y - center.y);
            if (distance < min_distance && wr_shape_has_cell(&room->shape, x, y)) {
                min_distance = distance;
                nearest = (wr_cell){x, y};
            }
        }
    }
    return nearest;
}
