#include "kinds/level/draw/entrance.h"

#include "kinds/level/grid/steps.h"
#include "kinds/level/types/feature_types.h"
#include "render/maze_marks.h"

/* The cells beyond the stairs that the drawing covers: one of steps and one for the arrow. */
static constexpr int32_t OUTSIDE_LENGTH = 2;

/* In cells. */
static constexpr double TREAD_DEPTH = 0.25;
static constexpr double POST_RADIUS = 0.2;

/* Returns whether the cells beyond `cell` in `direction`, and those beside them, are rock or lie
 * outside `level`. */
static bool has_space_outside(const wr_level *level, wr_cell cell, wr_direction direction) {
    bool has_space = true;
    for (int32_t distance = 1; distance <= OUTSIDE_LENGTH; distance++) {
        for (int32_t offset = -1; offset <= 1; offset++) {
            wr_cell next = wr_step_cell(wr_step_cell(cell, direction, distance),
                                        wr_rotate_clockwise(direction, 1), offset);
            has_space &= !wr_level_is_floor(level, next.x, next.y);
        }
    }
    return has_space;
}

/* Stores the cell of the entrance of `drawable` and the direction out of it, which is towards the
 * nearest border. Returns false if it is drawn as plain stairs. */
static bool find_entrance(const wr_drawable *drawable, const wr_level *level, wr_cell *cell,
                          wr_direction *outward) {
    if (drawable->index > 0 || level->storey || drawable->medium == WARREN_MEDIUM_TABLETOP ||
        drawable->theme->style == WR_STYLE_PLOTTER || drawable->map->ops->is_puzzle ||
        level->rooms.count == 0 || !wr_find_feature(level, WR_STAIRS_UP, cell)) {
        return false;
    }
    const int32_t distances[] = {cell->x, cell->y, level->width - 1 - cell->x,
                                 level->height - 1 - cell->y};
    int32_t best_distance = INT32_MAX;
    for (wr_direction direction = 0; direction < 4; direction++) {
        if (distances[direction] < best_distance && distances[direction] >= level->is_thick &&
            wr_can_step(level, *cell, wr_rotate_clockwise(direction, 2)) &&
            has_space_outside(level, *cell, direction)) {
            best_distance = distances[direction];
            *outward = direction;
        }
    }
    return best_distance < INT32_MAX;
}

/* Draws steps along the y axis of `frame`, from `inner` to `outer`, which is larger. */
static void draw_steps(wr_symbol_frame frame, double inner, double outer) {
    wr_symbol_frame middle = frame;
    middle.center = wr_get_symbol_point(frame, 0, (inner + outer) / 2);
    const warren_color *colors = frame.context->theme->colors;
    wr_set_paint(frame.context, (warren_paint){.fill = colors[WR_FLOOR]});
    wr_draw_symbol_box(middle, 0.5, (outer - inner) / 2);
    wr_set_symbol_paint(frame, WR_NO_FILL, WR_INK, WR_SYMBOL_LINE_WIDTH * 0.7);
    for (int i = 0; inner + i * TREAD_DEPTH <= outer; i++) {
        wr_draw_symbol_line(frame, -0.5, inner + i * TREAD_DEPTH, 0.5, inner + i * TREAD_DEPTH);
    }
    wr_draw_symbol_line(frame, -0.5, inner, -0.5, outer);
    wr_draw_symbol_line(frame, 0.5, inner, 0.5, outer);
}

void wr_draw_entrance(wr_draw_context *context, const wr_drawable *drawable,
                      const wr_wall_geometry *geometry, double wall_width) {
    wr_cell cell;
    wr_direction direction = WR_TO_NORTH;
    if (!find_entrance(drawable, geometry->level, &cell, &direction)) {
        return;
    }
    wr_cell step = wr_step_cell((wr_cell){}, direction, 1);
    wr_symbol_frame frame = {context, wr_get_cell_center(cell), {step.y, -step.x}};
    /* A thin level has a narrower margin around it. */
    double mouth = geometry->level->is_thick ? 1.5 : 1;
    const warren_color *colors = context->theme->colors;
    wr_point arrow = wr_get_symbol_point(frame, 0, mouth + 0.5);
    wr_begin_layer(context, "entrance");
    wr_set_paint(context, (warren_paint){.fill = colors[WR_PAPER]});
    wr_draw_circle(context, arrow, 0.5);
    draw_steps(frame, -0.5, mouth);
    for (int side = -1; side <= 1; side += 2) {
        wr_set_symbol_paint(frame, WR_NO_FILL, WR_INK, wall_width);
        wr_draw_symbol_line(frame, 0.5 * side, 0.5, 0.5 * side, mouth - POST_RADIUS);
        wr_set_symbol_paint(frame, WR_FLOOR, WR_INK, WR_SYMBOL_LINE_WIDTH * 1.3);
        wr_draw_circle(context, wr_get_symbol_point(frame, 0.58 * side, mouth), POST_RADIUS);
    }
    wr_begin_arrows(context, 1);
    wr_draw_arrow(context, arrow, (wr_point){-step.x, -step.y});
}

static void draw_entrance_legend(wr_draw_context *context) {
    wr_symbol_frame frame = wr_begin_legend_symbol(context);
    draw_steps(frame, -0.5, 0);
    warren_color accent = context->theme->colors[WR_ACCENT];
    wr_set_paint(context, (warren_paint){.fill = accent});
    wr_draw_arrow(context, wr_get_symbol_point(frame, 0, 0.27), (wr_point){0, -0.8});
}

void wr_update_entrance_legend(wr_drawable *drawable, const wr_level *level) {
    size_t stairs_count = 0;
    for (size_t i = 0; i < level->features.count; i++) {
        stairs_count += level->features.items[i].kind == WR_STAIRS_UP;
    }
    wr_cell cell;
    wr_direction direction;
    if (stairs_count != 1 || !find_entrance(drawable, level, &cell, &direction)) {
        return;
    }
    for (size_t i = 0; i < drawable->legend.count; i++) {
        if (drawable->legend.items[i].label == wr_feature_types[WR_STAIRS_UP].legend.label) {
            drawable->legend.items[i] = (wr_legend_entry){"Entrance", draw_entrance_legend};
        }
    }
}
