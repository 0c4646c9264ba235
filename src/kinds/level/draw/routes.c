#include "kinds/level/draw/routes.h"

#include <warren/world.h>

#include "kinds/level/draw/lines.h"
#include "kinds/level/types/feature_types.h"
#include "render/maze_marks.h"

/* Draws `path` through its cell centers, translated by `offset`. It omits collinear points and
 * emits short polylines, so that those outside the window can be culled. */
static void draw_cell_path(wr_draw_context *context, wr_path path, wr_point offset) {
    constexpr size_t MAX_POINT_COUNT = 128;
    wr_point points[MAX_POINT_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < path.count; i++) {
        wr_point next = wr_add_points(wr_get_cell_center(path.cells[i]), offset);
        if (count >= 2 &&
            wr_are_points_equal(
                wr_normalize_point(wr_subtract_points(points[count - 1], points[count - 2])),
                wr_normalize_point(wr_subtract_points(next, points[count - 1])))) {
            count--;
        } else if (count == MAX_POINT_COUNT) {
            wr_draw_polyline(context, points, count);
            points[0] = points[count - 1];
            count = 1;
        }
        points[count++] = next;
    }
    if (count > 1) {
        wr_draw_polyline(context, points, count);
    }
}

void wr_draw_solution(wr_draw_context *context, const wr_wall_geometry *geometry) {
    warren_paint paint = {.stroke = wr_get_solution_color(context->theme),
                          .width = 0.26,
                          .is_sharp = context->pixel > 1.0 / 8};
    wr_begin_layer(context, "solution");
    wr_point offset = wr_set_pixel_aligned_paint(context, paint);
    /* If a cell is an odd number of pixels wide, its center is already at a half pixel. */
    double half = fmod(round(1 / context->pixel), 2) * context->pixel / 2;
    draw_cell_path(context, geometry->level->solution,
                   wr_subtract_points(offset, (wr_point){half, half}));
}

/* Selects the wide, pale stroke of highlighted loops. */
static void set_loop_paint(wr_draw_context *context) {
    const warren_color *colors = context->theme->colors;
    double floor_fraction = context->theme->style == WR_STYLE_PLOTTER ? 0 : 0.72;
    wr_set_paint(context, (warren_paint){.stroke = wr_mix_colors(colors[WR_ACCENT],
                                                                 colors[WR_FLOOR], floor_fraction),
                                         .width = 0.5});
}

void wr_draw_loops(wr_draw_context *context, const wr_wall_geometry *geometry) {
    set_loop_paint(context);
    for (size_t i = 0; i < geometry->level->highlights.count; i++) {
        draw_cell_path(context, geometry->level->highlights.items[i], (wr_point){0, 0});
    }
}

/* An opening in the border: the midpoint of its edge, and the unit vector into the level. */
typedef struct border_opening {
    wr_point position, inward;
} border_opening;

/* Advances `border_index` over the border edges in row-major order, and stores the next open one in
 * `opening`. Returns false if none remains. */
[[nodiscard]] static bool find_next_opening(const wr_wall_geometry *geometry, int32_t *border_index,
                                            border_opening *opening) {
    int32_t width = geometry->floor.width, height = geometry->floor.height;
    while (*border_index < 2 * (width + height)) {
        int32_t i = (*border_index)++;
        bool is_vertical = i >= width && i < width + 2 * height;
        bool is_far = is_vertical ? (i - width) % 2 : i >= width;
        wr_cell edge = is_vertical ? (wr_cell){is_far * width, (i - width) / 2}
                                   : (wr_cell){i - is_far * (width + 2 * height), is_far * height};
        wr_side side = is_vertical ? WR_WEST : WR_NORTH;
        const wr_bitmap *walls = geometry->is_maze ? geometry->walls : geometry->boundary;
        if (wr_is_drawn_as_floor(geometry, WR_MIN(edge.x, width - 1), WR_MIN(edge.y, height - 1)) &&
            !wr_bitmap_get_bit(&walls[side], edge.x, edge.y)) {
            wr_point along = {!is_vertical, is_vertical};
            *opening =
                (border_opening){wr_add_scaled((wr_point){edge.x, edge.y}, along, 0.5),
                                 wr_scale_point((wr_point){along.y, along.x}, is_far ? -1 : 1)};
            return true;
        }
    }
    return false;
}

void wr_draw_opening_arrows(wr_draw_context *context, const wr_wall_geometry *geometry,
                            bool has_neighbors) {
    constexpr size_t MAX_ARROW_COUNT = 8; /* With more openings, the level is open at its sides. */
    border_opening opening;
    size_t count = 0;
    for (int32_t border_index = 0; find_next_opening(geometry, &border_index, &opening);) {
        count++;
    }
    if (count > MAX_ARROW_COUNT && !has_neighbors) {
        return;
    }
    wr_begin_arrows(context, 1);
    bool points_inward = count == 2 && !has_neighbors;
    for (int32_t border_index = 0; find_next_opening(geometry, &border_index, &opening);
         points_inward = false) {
        wr_draw_arrow(context, wr_add_scaled(opening.position, opening.inward, -0.5),
                      wr_scale_point(opening.inward, points_inward ? 1 : -1));
    }
}

/* Returns true if `map` is a window of more than one level of a world. */
static bool has_seams(const warren_map *map) {
    const warren_world_part *part = wr_get_level_set(map)->world_part;
    return part && part->tier == 0 && part->columns * part->rows > 1;
}

/* Draws `count` + 1 dots, `step` apart, from `start`. Dots on cell corners leave the openings
 * between them visible. */
static void draw_seam(wr_draw_context *context, wr_point start, wr_point step, int32_t count) {
    for (int32_t i = 0; i <= count; i++) {
        wr_point position = wr_add_scaled(start, step, i);
        if (wr_is_box_visible(context, wr_make_box_around(position, 1))) {
            wr_draw_circle(context, position, 0.15);
        }
    }
}

static void set_seam_paint(wr_draw_context *context) {
    const warren_color *colors = context->theme->colors;
    bool is_plotted = context->theme->style == WR_STYLE_PLOTTER;
    wr_set_paint(context, (warren_paint){colors[WR_ACCENT],
                                         colors[is_plotted ? WR_ACCENT : WR_FLOOR], 0.05});
}

void wr_draw_seams(wr_draw_context *context, const warren_map *map) {
    if (!has_seams(map)) {
        return;
    }
    const warren_world *world = &wr_get_level_set(map)->world_part->world;
    int32_t width = (int32_t)map->bounds.right, height = (int32_t)map->bounds.bottom;
    wr_begin_layer(context, "seams");
    set_seam_paint(context);
    for (int32_t x = world->level_width; x < width; x += world->level_width) {
        draw_seam(context, (wr_point){x, 0}, (wr_point){0, 1}, height);
    }
    for (int32_t y = world->level_height; y < height; y += world->level_height) {
        draw_seam(context, (wr_point){0, y}, (wr_point){1, 0}, width);
    }
}

static void draw_seam_legend(wr_draw_context *context) {
    set_seam_paint(context);
    draw_seam(context, (wr_point){0.1, 0.5}, (wr_point){0.4, 0}, 2);
}

bool wr_append_seam_legend(wr_drawable *drawable) {
    return !has_seams(drawable->map) ||
           WR_PUSH(drawable->arena, &drawable->legend,
                   (wr_legend_entry){"Edge of a level", draw_seam_legend});
}

static bool is_goal_marker(const wr_feature *feature) {
    return wr_get_feature_type(feature)->role == WR_FEATURE_ROLE_EXIT;
}

/* Draws an overview marker at `center`: a ring for the goal, or a dot for the start. */
static void draw_marker(wr_draw_context *context, wr_point center, bool is_goal) {
    const warren_color *colors = context->theme->colors;
    wr_set_paint(context,
                 (warren_paint){colors[is_goal ? WR_FLOOR : WR_ACCENT], colors[WR_ACCENT], 0.08});
    wr_draw_circle(context, center, is_goal ? 0.27 : 0.18);
}

void wr_draw_overview_markers(wr_draw_context *context, const wr_wall_geometry *geometry) {
    wr_begin_layer(context, "features");
    for (size_t i = 0; i < geometry->level->features.count; i++) {
        const wr_feature *feature = &geometry->level->features.items[i];
        draw_marker(context, wr_get_cell_center(feature->cell), is_goal_marker(feature));
    }
}

static void draw_start_legend(wr_draw_context *context) {
    draw_marker(context, (wr_point){0.5, 0.5}, false);
}

static void draw_goal_legend(wr_draw_context *context) {
    draw_marker(context, (wr_point){0.5, 0.5}, true);
}

bool wr_append_marker_legend(wr_drawable *drawable, const wr_level *level) {
    static const wr_legend_entry entries[] = {{"You are here", draw_start_legend},
                                              {"Goal", draw_goal_legend}};
    bool ok = true;
    for (size_t i = 0; ok && i < level->features.count; i++) {
        ok = WR_PUSH(drawable->arena, &drawable->legend,
                     entries[is_goal_marker(&level->features.items[i])]);
    }
    return ok;
}

static void draw_loop_legend(wr_draw_context *context) {
    wr_begin_legend_symbol(context);
    set_loop_paint(context);
    wr_draw_segment(context, (wr_point){0.25, 0.5}, (wr_point){0.75, 0.5});
}

bool wr_append_loop_legend(wr_drawable *drawable, const wr_level *level) {
    return level->highlights.count == 0 ||
           WR_PUSH(drawable->arena, &drawable->legend, (wr_legend_entry){"Loop", draw_loop_legend});
}
