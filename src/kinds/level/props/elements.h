/* Reads the properties of the elements that `props` and `terrain` name. */
#ifndef WR_KINDS_LEVEL_PROPS_ELEMENTS_H
#define WR_KINDS_LEVEL_PROPS_ELEMENTS_H

#include "kinds/level/context.h"

/* The keywords of `placement`, in order. */
typedef enum wr_prop_placement {
    WR_PLACE_AUTO,
    WR_PLACE_SCATTERED,
    WR_PLACE_WALL,
    WR_PLACE_CORNER,
    WR_PLACE_CENTER,
    WR_PLACE_OPPOSITE,
    WR_PLACE_ROWS,
    WR_PLACE_AROUND,
    WR_PLACE_SIDES,
    WR_PLACE_AXIS,
    WR_PLACE_FACING,
    WR_PLACE_BESIDE,
    WR_PLACE_FRONT,
    WR_PLACEMENT_KEYWORD_COUNT
} wr_prop_placement;

/* The result of wr_get_quarter_turns for `rotation: auto`. */
constexpr int WR_ANY_ROTATION = -1;

/* Returns the `rotation` of `element` in clockwise quarter turns, or WR_ANY_ROTATION. */
static inline int wr_get_quarter_turns(const wr_element *element) {
    return wr_get_keyword(element, WR_P_ROTATION) - 1;
}

/* Returns the direction of the back of a prop that is rotated by `quarter_turns`. */
static inline wr_direction wr_get_back_direction(unsigned quarter_turns) {
    return wr_rotate_clockwise(WR_TO_NORTH, quarter_turns);
}

/* Stores in `*child` the element that item `index` of the `props` or `terrain` of `parent` names.
 * Returns false if the item is null or has `display: none`. */
bool wr_make_listed_element(const wr_element *parent, wr_property property, size_t index,
                            wr_element *child);

/* Returns the `count` of `element` in a room of `area` cells, or `fallback` for auto. */
uint32_t wr_get_copy_count(const wr_element *element, double area, uint32_t fallback);

/* Returns the width and depth of the unrotated prop `element`, with percentages taken of
 * `parent`. */
wr_cell wr_get_prop_size(const wr_element *element, double parent);

/* Returns whether the prop `element` blocks movement. */
static inline bool wr_does_prop_block(const wr_element *element) {
    return wr_has_value(element, WR_P_BLOCKS) && wr_get_keyword(element, WR_P_BLOCKS);
}

/* Appends `prop`, which has its `rect`, `rotation` and `room`, to the level with the other members
 * that `element` gives it. Returns false after reporting an error. */
[[nodiscard]] bool wr_add_prop(const wr_level_context *context, const wr_element *element,
                               wr_prop prop);

/* Returns the terrain that `element` describes, with no cells. */
wr_terrain wr_read_terrain(const wr_element *element);

#endif
