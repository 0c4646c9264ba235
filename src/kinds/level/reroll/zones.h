/* Zones: the connected components of a level's floor when some of its doors are closed. */
#ifndef WR_KINDS_LEVEL_REROLL_ZONES_H
#define WR_KINDS_LEVEL_REROLL_ZONES_H

#include "kinds/level/grid/components.h"
#include "kinds/level/reroll/state.h"

/* What separates zones. All zeros is nothing. */
typedef struct wr_barriers {
    bool has_secret_doors;
    uint32_t first_lock;       /* If not 0, the locked doors with this number or a higher one. */
    bool has_only_fixed_doors; /* Of the doors above, only those that wr_is_door_fixed accepts. */
    bool has_obstacles;        /* The props and terrain that block movement. */
} wr_barriers;

typedef struct wr_zones {
    wr_level level; /* With the barriers as walls and rock. */
    wr_grid_components components;
    size_t count;
    uint32_t entrance; /* The zone that has the level's entrance. */
} wr_zones;

/* Stores the zones of `level` in `*zones`, in scratch memory. Returns false if allocation fails or
 * the budget is exhausted. */
[[nodiscard]] bool wr_find_zones(const wr_level_context *context, const wr_level *level,
                                 wr_barriers barriers, wr_zones *zones);

/* Returns the zone of `cell`, which is less than the level's area. Each rock cell has its own. */
static inline uint32_t wr_get_zone(wr_zones *zones, wr_cell cell) {
    return wr_find_component(&zones->components, cell);
}

/* Returns whether `cell` can be reached from the entrance. */
static inline bool wr_is_reached(wr_zones *zones, wr_cell cell) {
    return wr_get_zone(zones, cell) == zones->entrance;
}

/* Returns the number of directions in which one can leave `cell`. */
static inline int wr_count_cell_exits(const wr_level *level, wr_cell cell) {
    int count = 0;
    for (wr_direction direction = 0; direction < 4; direction++) {
        count += wr_can_step(level, cell, direction);
    }
    return count;
}

/* Stores in `sides` the cells in front of and behind the first cell of `door`. */
static inline void wr_get_door_sides(const wr_level *level, const wr_door *door, wr_cell sides[2]) {
    sides[0] = wr_step_cell(door->cell, (wr_direction)door->side, 1);
    sides[1] = wr_step_cell(door->cell, (wr_direction)door->side, -(int32_t)level->is_thick);
}

#endif
