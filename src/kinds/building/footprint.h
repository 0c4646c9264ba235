/* The outline of a building in cells, as overlapping rectangles and discs. */
#ifndef WR_KINDS_BUILDING_FOOTPRINT_H
#define WR_KINDS_BUILDING_FOOTPRINT_H

#include "kinds/building/rects.h"
#include "recipe/element.h"

constexpr size_t WR_MAX_WING_COUNT = 16;
constexpr int32_t WR_MIN_ROOM_SIDE = 2;
constexpr int32_t WR_MAX_FOOTPRINT_SIDE = 500;

/* A smaller disc has too few cells to look round. */
constexpr int32_t WR_MIN_TOWER_DIAMETER = 4;

typedef struct wr_footprint_wing {
    wr_rect rect;  /* At least WR_MIN_ROOM_SIDE along each axis. */
    bool is_round; /* `rect` is a square, and the wing is the disc in it. */
} wr_footprint_wing;

/* The wings are connected, and the first is the main one. If that is round, it is the only one; any
 * other round wing is a turret. */
typedef struct wr_footprint {
    wr_footprint_wing wings[WR_MAX_WING_COUNT];
    size_t wing_count;
    wr_direction front;   /* From the building to its street. */
    unsigned party_walls; /* Bit d: another building adjoins the main wing in direction d. */
} wr_footprint;

/* Returns a footprint of the `ground-plan` of `type` that faces south. Its bounds have `size`, but
 * a round one is the largest disc within them. */
wr_footprint wr_make_footprint(const wr_element *type, wr_cell size);

/* Returns the smallest rectangle that contains the wings of `footprint`. */
wr_rect wr_get_footprint_bounds(const wr_footprint *footprint);

/* Sets in `cells` the cells of `wing` moved by `offset`. */
void wr_set_wing_cells(wr_bitmap *cells, wr_footprint_wing wing, wr_cell offset);

#endif
