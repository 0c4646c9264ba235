/* Gives each room of a mission its size and its shape or prefab, before its position is known. */
#ifndef WR_KINDS_LEVEL_MISSION_ROOM_DESIGN_H
#define WR_KINDS_LEVEL_MISSION_ROOM_DESIGN_H

#include "kinds/level/contents.h"
#include "kinds/level/floorplan/drawing.h"
#include "kinds/level/mission/mission.h"
#include "kinds/level/sketch.h"

/* All positions are relative to the top left of the room's bounding box. */
typedef struct wr_room_design {
    /* The room as in door_ranges.h. Floor that is behind a prefab's own secret door is 's'. */
    wr_sketch tiles;
    wr_shape shape; /* All of its floor. The cells are in the map's arena. */
    /* For a prefab: its pattern with and without the doors in its outer wall. Otherwise empty. */
    wr_sketch pattern, interior;
    wr_carved_stamp stamp; /* If the room is a prefab. */
} wr_room_design;

/* Stores the design of `room` of `mission` in `*design` and its outline in `*footprint`, in
 * `layout->temporary`. A room without a size gets one that fits its doors. Returns false after
 * reporting an error, such as a room that is too small for its doors. */
[[nodiscard]] bool wr_design_room(wr_layout *layout, const wr_mission *mission, uint32_t room,
                                  int32_t corridor_width, wr_room_design *design,
                                  wr_footprint *footprint);

#endif
