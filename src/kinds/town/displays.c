/* The displays that the town defines. */
#include "kinds/town/context.h"

/* The layout function of a ward, block, terrace or building outside a town. It is an error if the
 * recipe declares the display. An element that only has such a name is a plain area. */
[[nodiscard]] static bool lay_out_outside_town(wr_layout *layout, const wr_layout_node *node) {
    return wr_is_declared(&node->element, WR_P_DISPLAY)
               ? wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                            wr_get_property_span(&node->element, WR_P_DISPLAY),
                            "a %s belongs inside an element with 'display: town'",
                            wr_get_display(&node->element)->info.name)
               : wr_lay_out_bodies(layout, node);
}

#define DISPLAY(display_id, function, name, help)                                                  \
    [display_id] = {.info = {name, help},                                                          \
                    .lay_out = (function),                                                         \
                    .kind = &wr_town_ops,                                                          \
                    .id = (display_id),                                                            \
                    .starts_map = (display_id) == WR_TOWN_DISPLAY_TOWN}

const wr_display wr_town_displays[] = {
    DISPLAY(WR_TOWN_DISPLAY_TOWN, wr_lay_out_town, "town",
            "Main streets, a wall and a river, with its body between them."),
    DISPLAY(WR_TOWN_DISPLAY_WARD, lay_out_outside_town, "ward",
            "A named part of a town. Unless its body divides it, it is also one block."),
    DISPLAY(WR_TOWN_DISPLAY_BLOCK, lay_out_outside_town, "block",
            "The ground between a town's streets. Its body divides it into lots."),
    DISPLAY(WR_TOWN_DISPLAY_TERRACE, lay_out_outside_town, "terrace",
            "Lines a block's streets with lots, leaving a courtyard."),
    DISPLAY(WR_TOWN_DISPLAY_BUILDING, lay_out_outside_town, "building",
            "A building on a lot, if the lot touches a street."),
    {},
};
