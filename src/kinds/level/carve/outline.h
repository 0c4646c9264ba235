/* Gives a room the outline that its `shape` property specifies. */
#ifndef WR_KINDS_LEVEL_CARVE_OUTLINE_H
#define WR_KINDS_LEVEL_CARVE_OUTLINE_H

#include "kinds/level/context.h"

/* The keywords of `shape`, in order. */
typedef enum wr_room_outline {
    WR_OUTLINE_RECTANGLE,
    WR_OUTLINE_ELL,
    WR_OUTLINE_CROSS,
    WR_OUTLINE_OCTAGON,
    WR_OUTLINE_ROUND,
    WR_OUTLINE_CAVE
} wr_room_outline;

/* Returns the `shape` of `element`, or WR_OUTLINE_RECTANGLE if `rect` is too small for that. */
static inline wr_room_outline wr_get_room_outline(const wr_element *element, wr_rect rect) {
    static const int32_t min_sides[] = {[WR_OUTLINE_ELL] = 4,
                                        [WR_OUTLINE_CROSS] = 5,
                                        [WR_OUTLINE_OCTAGON] = 5,
                                        [WR_OUTLINE_ROUND] = 5,
                                        [WR_OUTLINE_CAVE] = 4};
    int outline = wr_get_keyword(element, WR_P_SHAPE);
    int32_t side = WR_MIN(rect.right - rect.left, rect.bottom - rect.top);
    return (wr_room_outline)(outline * (side >= min_sides[outline]));
}

/* Reduces `*shape` to the outline of `element`, in the map's arena. The result is connected, has no
 * hole, which would be a loop, and has no two cells that touch only diagonally. It is empty if
 * `*shape` is nowhere two cells wide. A body as wide as the corridors can cover all of it, unless
 * it stays a box. Returns false if allocation fails or the budget is exhausted.
 */
[[nodiscard]] bool wr_apply_room_outline(const wr_level_context *context, const wr_element *element,
                                         wr_shape *shape);

#endif
