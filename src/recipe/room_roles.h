/* The roles that a room has in its finished level, which pseudo-classes such as `:goal` test. They
 * are unrelated to the roles of recipe/role.h, which say what reads a property. */
#ifndef WR_RECIPE_ROOM_ROLES_H
#define WR_RECIPE_ROOM_ROLES_H

#include <warren/level.h>

constexpr size_t WR_ROOM_ROLE_COUNT = 6;

/* The name of each warren_role, by the index of its bit. */
extern const char *const wr_room_role_names[WR_ROOM_ROLE_COUNT];

typedef struct wr_room_roles {
    uint32_t depth; /* The number of rooms crossed from the entrance. */
    uint8_t mask;   /* Of warren_role. */
    bool is_known;  /* If false, the other members are 0. */
} wr_room_roles;

#endif
