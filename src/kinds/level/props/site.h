/* Sites: the parts of a level's floor in which props and terrain are placed.
 *
 * A site is a room, or the floor outside rooms within a rectangle. Whatever is placed in it leaves
 * its portals free (the cells with a step out of the site or through a door), and leaves connected
 * within the site all the free cells that were. So every route of the level survives, through the
 * same doors in the same order, and no site needs to know another. */
#ifndef WR_KINDS_LEVEL_PROPS_SITE_H
#define WR_KINDS_LEVEL_PROPS_SITE_H

#include "kinds/level/masks.h"

/* What is on a cell, as a set of bits. */
typedef enum wr_cell_use : uint16_t {
    WR_USE_BLOCKED = 1 << 0, /* By a prop or by terrain. */
    WR_USE_PROP = 1 << 1,
    WR_USE_TERRAIN = 1 << 2,
    WR_USE_BRIDGE = 1 << 3,  /* A bridge, or the cell at one of its ends. */
    WR_USE_FEATURE = 1 << 4, /* Stairs or a key. */
    WR_USE_PILLAR = 1 << 5,
    WR_USE_PORTAL = 1 << 6,        /* A portal that players can see. */
    WR_USE_SECRET_PORTAL = 1 << 7, /* In front of a secret door. */
    WR_USE_ACCESS = 1 << 8,        /* In front of a portal or a prop. */
    WR_USE_CHAMFERED = 1 << 9,     /* A slanted wall is drawn through it. */
    WR_USE_OUTSIDE = 1 << 10,      /* Not part of the site. */
    /* A random cell along a wall, which props treat as if it were in front of a secret door. A gap
     * among them then says little. */
    WR_USE_DECOY = 1 << 11,
    WR_USE_WINDOW = 1 << 12 /* A prop that blocks sight would cover its window. */
} wr_cell_use;

/* The shift from a door's bit in wr_floor_plan.doors to the bit for a secret one. */
constexpr unsigned WR_SECRET_DOOR_SHIFT = 4;

/* The state of a level that all sites share. It is all zeros until wr_ensure_floor_plan. */
typedef struct wr_floor_plan {
    uint16_t *uses; /* By cell index: the bits of wr_cell_use that hold in every site. */
    /* By cell index: bit d if a step in direction d passes a door, and bit 4 + d if that door is
     * secret. It is padded, so that eight bytes can be read starting at any cell. */
    uint8_t *doors;
    wr_bitmap room_cells;
    wr_bitmap door_tiles; /* The cells that the doors of a thick level fill. */
} wr_floor_plan;

typedef struct wr_site_cell {
    uint16_t uses;
    uint8_t exits; /* Bit d: a step in direction d stays in the site and passes no door. */
    uint8_t walls; /* Bit d: players see a wall in direction d. */
} wr_site_cell;

/* One side of a cell at which players see a wall. */
typedef struct wr_site_wall {
    uint32_t index; /* Of the cell in the site. */
    wr_direction direction;
    int32_t run_length; /* How far the wall continues east or south, in cells, with this one. */
} wr_site_wall;

typedef struct wr_site {
    const wr_level_context *context;
    wr_floor_plan *plan;
    uint32_t room; /* An index, or WR_NO_ROOM_INDEX. */
    wr_rect rect;
    int32_t width, height;
    uint32_t cell_count; /* Of `rect`. */
    uint32_t area;       /* The cells that are in the site. */
    wr_site_cell *cells; /* Row by row. */
    wr_site_wall *walls; /* NULL until wr_list_site_walls. */
    uint32_t wall_count;
    /* For searches, with an item for each cell. The queue has one more, to write without a branch.
     */
    uint32_t *marks, *queue;
    uint32_t last_mark;
} wr_site;

/* Fills `plan` unless it is filled. Returns false after reporting an error. */
[[nodiscard]] bool wr_ensure_floor_plan(const wr_level_context *context, wr_floor_plan *plan);

/* Initializes `site` in scratch memory as the room with index `room`. Returns false after reporting
 * an error. */
[[nodiscard]] bool wr_init_room_site(wr_site *site, const wr_level_context *context,
                                     wr_floor_plan *plan, uint32_t room);

/* Like wr_init_room_site, for the floor in `rect` that belongs to no room. */
[[nodiscard]] bool wr_init_corridor_site(wr_site *site, const wr_level_context *context,
                                         wr_floor_plan *plan, wr_rect rect);

/* Sets the `walls` of `site`, in scratch memory, and in a room WR_USE_CHAMFERED and WR_USE_DECOY
 * along them. Returns false if allocation fails. */
[[nodiscard]] bool wr_list_site_walls(wr_site *site);

/* Returns the index in `site` of the level's `cell`, which must be in its rectangle. */
static inline uint32_t wr_get_site_index(const wr_site *site, wr_cell cell) {
    WR_ASSERT(wr_rect_has_cell(site->rect, cell));
    return (uint32_t)((cell.y - site->rect.top) * site->width + cell.x - site->rect.left);
}

/* Returns the level's cell that has `index` in `site`. */
static inline wr_cell wr_get_site_position(const wr_site *site, uint32_t index) {
    return (wr_cell){site->rect.left + (int32_t)index % site->width,
                     site->rect.top + (int32_t)index / site->width};
}

/* Returns the index of the neighbor of the cell `index` in `direction`. */
static inline uint32_t wr_step_site_index(const wr_site *site, uint32_t index,
                                          wr_direction direction) {
    uint32_t stride = direction & 1 ? (uint32_t)site->width : 1;
    return direction < WR_TO_EAST ? index - stride : index + stride;
}

/* Returns the index of the neighbor of the cell `index` in `direction` if an exit leads there, and
 * otherwise `index`. It has no branch. */
static inline uint32_t wr_follow_site_exit(const wr_site *site, uint32_t index,
                                           wr_direction direction) {
    uint32_t has_exit = site->cells[index].exits >> direction & 1;
    return index + (wr_step_site_index(site, 0, direction) & -has_exit);
}

/* Returns the state of the level's `cell`, which may be outside the rectangle of `site`. */
static inline wr_site_cell wr_get_site_cell(const wr_site *site, wr_cell cell) {
    return wr_rect_has_cell(site->rect, cell) ? site->cells[wr_get_site_index(site, cell)]
                                              : (wr_site_cell){.uses = WR_USE_OUTSIDE};
}

/* Adds `uses` to the cell `index` of `site`, and to the floor plan. */
void wr_add_site_uses(wr_site *site, uint32_t index, unsigned uses);

/* Stores in `*is_safe` whether the free cells of `site` stay as connected as they are if the free
 * cells of `rect` are blocked, and at least one of them is next to it. Returns false after
 * reporting that the budget is exhausted. */
[[nodiscard]] bool wr_test_blocking(wr_site *site, wr_rect rect, bool *is_safe);

#endif
