/* Checks that a mission can be drawn and played, and derives the order of its rooms and locks. */
#ifndef WR_KINDS_LEVEL_MISSION_VALIDATION_H
#define WR_KINDS_LEVEL_MISSION_VALIDATION_H

#include "kinds/level/mission/mission.h"

/* Sets the `order` and `is_guarded` of `mission`, each room's `lock`, and the `goal` if no room has
 * that role. Returns false after reporting an error that names the rooms at fault. */
[[nodiscard]] bool wr_validate_mission(wr_layout *layout, wr_mission *mission);

#endif
