#include "recipe/room_roles.h"

const char *const wr_room_role_names[] = {"entrance", "goal",   "main-path",
                                          "dead-end", "secret", "locked"};
static_assert(WARREN_ROLE_LOCKED == 1 << (WR_ROOM_ROLE_COUNT - 1));

const char *warren_role_name(warren_role role) {
    for (size_t i = 0; i < WR_ROOM_ROLE_COUNT; i++) {
        if ((unsigned)role == 1U << i) {
            return wr_room_role_names[i];
        }
    }
    return NULL;
}
