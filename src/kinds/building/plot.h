/* The plot: the grid that all floors share, with the building's footprint, its street and its
 * neighbours. */
#ifndef WR_KINDS_BUILDING_PLOT_H
#define WR_KINDS_BUILDING_PLOT_H

#include "kinds/building/footprint.h"
#include "kinds/level/storey.h"

/* The extent of one floor. */
typedef struct wr_storey_outline {
    wr_bitmap cells; /* They are connected, also without those of the turrets. */
    wr_rect bounds;  /* Of the cells. */
    int32_t area;
    /* Disjoint rectangles that rooms are cut from, the main one first. They may overlap towers, and
     * omit strips that are too narrow for a room. */
    wr_rects blocks;
    wr_rects towers;
    bool is_round; /* The only tower is the whole floor, and its square is the only block. */
} wr_storey_outline;

typedef struct wr_plot {
    wr_rect bounds; /* Its top left is (0, 0). */
    wr_direction front;
    wr_rect street;
    wr_bitmap neighbors; /* The cells of adjoining buildings. */
    wr_storey_outline ground;
} wr_plot;

/* Fills `*plot` for `footprint`, in `arena`. Returns false if allocation fails. */
[[nodiscard]] bool wr_init_plot(wr_plot *plot, const wr_footprint *footprint, wr_arena *arena);

/* Stores in `*outline` the part of `base` that is nearest to `area` cells among these: all of it,
 * the block that contains `stairs`, a slice of that block through `room`, and `room`. `room` is the
 * rectangle around `stairs` on the floor of `base`. Returns false if allocation fails. */
[[nodiscard]] bool wr_reduce_outline(const wr_storey_outline *base, wr_cell stairs, wr_rect room,
                                     double area, wr_arena *arena, wr_storey_outline *outline);

/* Returns the index of the block of `outline` that contains `cell`, or the block count. */
size_t wr_find_block(const wr_storey_outline *outline, wr_cell cell);

/* Returns whether `cell` is in a turret of `outline`. */
bool wr_is_in_turret(const wr_storey_outline *outline, wr_cell cell);

/* Returns whether a round wall of `outline` is drawn over much of `cell`, from either side. */
bool wr_is_under_round_wall(const wr_storey_outline *outline, wr_cell cell);

#endif
