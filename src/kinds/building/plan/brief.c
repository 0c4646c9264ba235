#include "kinds/building/plan/brief.h"

#include <string.h>

static constexpr double DEFAULT_ROOM_AREA = 12;
static constexpr double MIN_ROOM_AREA = 4;

/* Spare rooms are enlarged so that about this many would cover a floor. */
static constexpr double MAX_SPARE_ROOM_COUNT = 24;

const char *wr_get_referenced_name(const wr_element *element, wr_property property) {
    wr_element child;
    return wr_make_child(element, property, 0, element->seed, NULL, &child) ? child.style->kind.name
                                                                            : NULL;
}

/* Stores in `*brief` the room that item `index` of `property` of `storey` names. The index wraps
 * around. Returns false if the item is null. */
static bool read_room_brief(const wr_element *storey, wr_property property, size_t index,
                            int32_t storey_area, wr_room_brief *brief) {
    wr_seed seed = wr_derive_seed(
        wr_hash_text(wr_properties[property].name, strlen(wr_properties[property].name)) ^
            storey->seed,
        index);
    wr_element room;
    if (!wr_make_child(storey, property, index, seed, NULL, &room)) {
        return false;
    }
    double area = wr_has_value(&room, WR_P_FLOOR_AREA)
                      ? wr_get_length(&room, WR_P_FLOOR_AREA, storey_area)
                      : DEFAULT_ROOM_AREA;
    *brief = (wr_room_brief){.element = room,
                             .opens_on = wr_get_referenced_name(&room, WR_P_OPENS_ON),
                             .area = wr_clamp(area, MIN_ROOM_AREA, storey_area),
                             .hallway_width = (int32_t)wr_get_integer(&room, WR_P_HALLWAY_WIDTH),
                             .is_private = wr_get_keyword(&room, WR_P_PRIVATE),
                             .is_axial = wr_get_keyword(&room, WR_P_AXIAL),
                             .is_open_plan = wr_get_keyword(&room, WR_P_OPEN_PLAN),
                             .has_fireplace = wr_has_value(&room, WR_P_FIREPLACE),
                             .has_windows = wr_get_number(&room, WR_P_WINDOWS) > 0};
    brief->needs_outer_door = brief->is_private && wr_get_keyword(&room, WR_P_OUTER_DOOR);
    return true;
}

/* Appends the `spare-rooms` of `storey` in turn, until they would more than cover `area` cells.
 * Returns false if allocation fails. */
[[nodiscard]] static bool read_spare_rooms(const wr_element *storey, int32_t area, wr_arena *arena,
                                           wr_room_briefs *briefs) {
    double remaining_area = wr_has_value(storey, WR_P_SPARE_ROOMS) ? 1.5 * area : 0;
    bool ok = true;
    for (size_t i = 0; ok && remaining_area > 0 && i < WR_MAX_STOREY_ROOM_COUNT; i++) {
        wr_room_brief room;
        if (read_room_brief(storey, WR_P_SPARE_ROOMS, i, area, &room)) {
            room.area = WR_MAX(room.area, area / MAX_SPARE_ROOM_COUNT);
            remaining_area -= room.area;
            ok = WR_PUSH(arena, briefs, room);
        }
    }
    return ok;
}

bool wr_read_storey_brief(wr_layout *layout, const wr_element *storey, int32_t area,
                          wr_storey_brief *brief) {
    *brief = (wr_storey_brief){};
    size_t item_count = wr_count_items(storey, WR_P_ROOMS);
    if (item_count > WR_MAX_STOREY_ROOM_COUNT) {
        return wr_fail_at(
            layout->error, WARREN_ERROR_LIMIT, wr_get_property_span(storey, WR_P_ROOMS),
            "a floor can list at most %zu 'rooms'; got %zu", WR_MAX_STOREY_ROOM_COUNT, item_count);
    }
    for (size_t i = 0; i < item_count; i++) {
        wr_room_brief room;
        if (read_room_brief(storey, WR_P_ROOMS, i, area, &room) &&
            !WR_PUSH(&layout->scratch, &brief->rooms, room)) {
            return false;
        }
    }
    if (brief->rooms.count == 0) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(storey, WR_P_ROOMS),
                          "the floor '%s' has no rooms; give it a rule such as 'rooms: hall'",
                          storey->style->kind.name);
    }
    brief->rooms.items[0].is_private = brief->rooms.items[0].needs_outer_door = false;
    brief->turret = brief->rooms.items[0];
    (void)read_room_brief(storey, WR_P_TURRET, 0, area, &brief->turret);
    (void)read_room_brief(storey, WR_P_CLOSET, 0, area, &brief->closet);
    return read_spare_rooms(storey, area, &layout->scratch, &brief->spare_rooms);
}
