#include "kinds/level/carve/pillars.h"

#include "kinds/level/contents.h"

static constexpr int32_t MIN_ROOM_SIDE = 5;
static constexpr int64_t COST_PER_CELL = 4;

/* The keywords of `pillars`, in order. */
typedef enum pillar_layout { PILLARS_NONE, PILLARS_ROWS, PILLARS_RING, PILLARS_GRID } pillar_layout;

/* Returns the distance of `offset` from the nearer end of a side of `length` cells if a pillar can
 * stand there, and otherwise 0. Pillars are on every second cell from both ends, and never adjacent
 * in the middle. */
static int32_t get_pillar_inset(int32_t offset, int32_t length) {
    int32_t inset = WR_MIN(offset, length - 1 - offset);
    return inset % 2 == 1 && length - 2 * inset != 2 ? inset : 0;
}

/* Returns whether the cell at `offset` in the bounds of `shape`, which is not on their border, and
 * its four neighbors are in `shape`. */
static bool is_interior_cell(const wr_shape *shape, wr_cell offset) {
    return !shape->cells || (wr_is_cell_set(shape->cells, offset) &&
                             (wr_get_neighbor_mask(shape->cells, offset) &
                              WR_ORTHOGONAL_NEIGHBOR_BITS) == WR_ORTHOGONAL_NEIGHBOR_BITS);
}

/* Adds a pillar at `offset` in the bounds of `shape`, unless that cell is next to a wall or
 * occupied. Returns false if allocation fails. */
[[nodiscard]] static bool add_pillar(const wr_level_context *context, wr_cell_masks *masks,
                                     const wr_shape *shape, wr_cell offset) {
    wr_cell cell = {(int32_t)shape->box.left + offset.x, (int32_t)shape->box.top + offset.y};
    return !is_interior_cell(shape, offset) || wr_is_cell_set(&masks->features, cell) ||
           wr_add_feature(context, masks, (wr_feature){.cell = cell, .kind = WR_PILLAR});
}

/* Adds the pillars of `layout` for the bounds of `shape` less `margin` cells on each side. Returns
 * false if allocation fails. */
[[nodiscard]] static bool add_aligned_pillars(const wr_level_context *context, wr_cell_masks *masks,
                                              const wr_shape *shape, pillar_layout layout,
                                              int32_t margin) {
    int32_t width = (int32_t)wr_get_box_width(shape->box) - 2 * margin;
    int32_t height = (int32_t)wr_get_box_depth(shape->box) - 2 * margin;
    for (int32_t y = 1; y < height - 1; y++) {
        int32_t inset_y = get_pillar_inset(y, height);
        for (int32_t x = 1; inset_y > 0 && x < width - 1; x++) {
            int32_t inset_x = get_pillar_inset(x, width);
            int32_t inset = layout == PILLARS_RING ? WR_MIN(inset_x, inset_y)
                            : width > height       ? inset_y
                                                   : inset_x;
            if (inset_x > 0 && (layout == PILLARS_GRID || inset == 1) &&
                !add_pillar(context, masks, shape, (wr_cell){x + margin, y + margin})) {
                return false;
            }
        }
    }
    return true;
}

/* Adds evenly spaced pillars on a circle inside the wall of the round `shape`, with the same
 * pattern in each quadrant. Returns false if allocation fails. */
[[nodiscard]] static bool add_pillar_circle(const wr_level_context *context, wr_cell_masks *masks,
                                            const wr_shape *shape) {
    constexpr double WALL_DISTANCE = 1.5;
    constexpr double COUNT_PER_RADIUS = 0.6; /* In one quadrant, for a spacing of about 3 cells. */
    int32_t side = (int32_t)wr_get_box_width(shape->box);
    double radius = side / 2.0 - WALL_DISTANCE;
    int32_t count = WR_MAX((int32_t)(radius * COUNT_PER_RADIUS), 1);
    for (int32_t i = 0; i < count; i++) {
        /* The mirror image of pillar `i` in the diagonal gives its y, which keeps the symmetry
         * exact. */
        wr_cell offset = {
            (int32_t)(side / 2.0 + radius * wr_degrees_to_direction(90 * (i + 0.5) / count).x),
            (int32_t)(side / 2.0 +
                      radius * wr_degrees_to_direction(90 * (count - i - 0.5) / count).x)};
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            wr_cell mirrored = {quadrant & 1 ? side - 1 - offset.x : offset.x,
                                quadrant & 2 ? side - 1 - offset.y : offset.y};
            if (!add_pillar(context, masks, shape, mirrored)) {
                return false;
            }
        }
    }
    return true;
}

bool wr_place_pillars(const wr_level_context *context, wr_cell_masks *masks,
                      const wr_element *element, const wr_shape *shape) {
    pillar_layout layout = (pillar_layout)wr_get_keyword(element, WR_P_PILLARS);
    int32_t side = (int32_t)wr_get_shorter_side(shape->box);
    if (layout == PILLARS_NONE || side < MIN_ROOM_SIDE) {
        return true;
    }
    int64_t cost = COST_PER_CELL * (int64_t)wr_get_box_area(shape->box);
    bool is_round = shape->cells && wr_get_keyword(element, WR_P_SHAPE) == WR_OUTLINE_ROUND;
    if (is_round && layout == PILLARS_RING) {
        return wr_consume_budget(context->layout, element, cost) &&
               add_pillar_circle(context, masks, shape);
    }
    /* Rows in a round room keep to the square inside its circle. */
    int32_t margin = 0;
    while (is_round && layout == PILLARS_ROWS && 2 * margin < side &&
           !is_interior_cell(shape, (wr_cell){margin + 1, margin + 1})) {
        margin++;
    }
    /* Where cut corners leave no space for any pillar, the pattern moves inwards. */
    size_t feature_count = context->level->features.count;
    for (; side - 2 * margin >= 3 && context->level->features.count == feature_count; margin++) {
        if (!wr_consume_budget(context->layout, element, cost) ||
            !add_aligned_pillars(context, masks, shape, layout, margin)) {
            return false;
        }
    }
    return true;
}
