/* The passes that add props and terrain to a finished level. They change no wall, door or feature,
 * and their seeds derive from their own elements. */
#ifndef WR_KINDS_LEVEL_PROPS_FURNISHINGS_H
#define WR_KINDS_LEVEL_PROPS_FURNISHINGS_H

#include "kinds/level/contents.h"
#include "kinds/level/furnish/analysis.h"
#include "kinds/level/props/elements.h"
#include "kinds/level/props/site.h"

/* The state that the passes share. It starts as all zeros. */
typedef struct wr_furnishings {
    wr_floor_plan plan;
} wr_furnishings;

/* A room has up to two elements that can list props and terrain: its own and its purpose. */
constexpr size_t WR_ROOM_OWNER_COUNT = 2;

/* Returns element `index` of those of `room`, or NULL if it has none or that lacks `property`. */
static inline const wr_element *wr_get_room_owner(const wr_room_elements *elements, size_t room,
                                                  size_t index, wr_property property) {
    const wr_element *owner = index == 0           ? elements->by_room.items[room]
                              : elements->purposes ? &elements->purposes[room]
                                                   : NULL;
    return owner && owner->style && wr_has_value(owner, property) ? owner : NULL;
}

/* Returns whether the element or the purpose of `room` has a value for `property`. */
static inline bool wr_does_room_list(const wr_room_elements *elements, size_t room,
                                     wr_property property) {
    return wr_get_room_owner(elements, room, 0, property) ||
           wr_get_room_owner(elements, room, 1, property);
}

/* Returns whether wr_does_room_list holds for any room. `property` is `props` or `terrain`. */
static inline bool wr_does_any_room_list(const wr_room_elements *elements, wr_property property) {
    if (!elements->has_furnishings && !elements->purposes) {
        return false;
    }
    for (size_t room = 0; room < elements->by_room.count; room++) {
        if (wr_does_room_list(elements, room, property)) {
            return true;
        }
    }
    return false;
}

/* Returns whether `element`, which `owner` of `room` lists, stands for a character of a stamp. */
static inline bool wr_is_placed_by_stamp(const wr_level *level, size_t room, size_t owner,
                                         const wr_element *element) {
    return owner == 0 && level->rooms.items[room].stamp.is_present &&
           wr_has_value(element, WR_P_CHARACTER);
}

/* Adds the terrain and props that the characters of the stamps in `elements` stand for. Returns
 * false after reporting an error. */
[[nodiscard]] bool wr_furnish_stamps(const wr_level_context *context,
                                     const wr_room_elements *elements,
                                     const wr_level_analysis *analysis,
                                     wr_furnishings *furnishings);

/* Adds the pools and streams of each room, and then those of the level. Returns false after
 * reporting an error. */
[[nodiscard]] bool wr_place_terrain(const wr_level_context *context,
                                    const wr_room_elements *elements, wr_furnishings *furnishings);

/* Adds the props of each room, as many as fit. Returns false after reporting an error. */
[[nodiscard]] bool wr_place_props(const wr_level_context *context, const wr_room_elements *elements,
                                  const wr_level_analysis *analysis, wr_furnishings *furnishings);

/* Adds the level's `passage-props`. Returns false after reporting an error. */
[[nodiscard]] bool wr_place_passage_props(const wr_level_context *context,
                                          wr_furnishings *furnishings);

#endif
