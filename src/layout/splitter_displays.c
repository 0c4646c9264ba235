/* The table of splitters. */
#include "layout/divide.h"
#include "split/split.h"

extern const wr_splitter wr_bent_splitter, wr_growth_splitter, wr_whirl_splitter, wr_grid_splitter,
    wr_offgrid_splitter, wr_voronoi_splitter;

#define SPLITTER(name, help, definition)                                                           \
    {.info = {name, help, .is_splitter = true},                                                    \
     .lay_out = wr_lay_out_splitter,                                                               \
     .splitter = &(definition)}

const wr_display wr_split_displays[] = {
    SPLITTER("bsp-tree", "Cuts in two along an axis, recursively.", wr_bsp_splitter),
    SPLITTER("slice", "Cuts in two at a slant, across the long axis.", wr_slice_splitter),
    SPLITTER("bent", "Cuts in two with one kink, square to both edges.", wr_bent_splitter),
    SPLITTER("growth", "Grows seeds at random until they meet.", wr_growth_splitter),
    SPLITTER("whirl", "Turns four arms about a centre.", wr_whirl_splitter),
    SPLITTER("grid", "Cuts columns and rows, with empty and merged cells.", wr_grid_splitter),
    SPLITTER("offgrid", "Tiles with uneven rectangles that form no long lines.",
             wr_offgrid_splitter),
    SPLITTER("voronoi", "Makes the Voronoi cells of random sites.", wr_voronoi_splitter),
    {},
};
