/* The displays that belong to no kind of map. */
#include "layout/display.h"

#include "layout/traversal.h"

/* The layout function of `display: none`: marks the region as empty. */
static bool lay_out_none(wr_layout *layout, const wr_layout_node *node) {
    layout->map->tree.items[node->region].flags |= WR_REGION_EMPTY;
    return true;
}

const wr_display wr_plain_displays[] = {
    {.info = {"area", "A plain area that fills its region, and holds its body if it has one."},
     .lay_out = wr_lay_out_bodies,
     .is_passive = true},
    {.info = {"none", "Nothing: its region is left empty."},
     .lay_out = lay_out_none,
     .is_none = true},
    {},
};
