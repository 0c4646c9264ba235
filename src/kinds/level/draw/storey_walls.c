#include "kinds/level/draw/storey_walls.h"

#include "kinds/level/draw/lines.h"
#include "kinds/level/draw/symbol_frame.h"
#include "kinds/level/grid/cell_set.h"

/* In cells. */
static constexpr double WINDOW_HALF_WIDTH = 0.29;
static constexpr double DOORWAY_HALF_WIDTH = 0.33;
static constexpr double CHIMNEY_DEPTH = 0.42;
static constexpr double THIN_LINE_WIDTH = 0.035;
static constexpr double SHADOW_OFFSET = 0.17;

static constexpr warren_color SHADOW_OPACITY = 0x24;

/* Sets `edge` in the edge sets of `geometry` that it belongs to. */
static void classify_edge(wr_storey_geometry *geometry, wr_edge edge) {
    const wr_level *level = geometry->level;
    int room_count = wr_is_cell_set(&geometry->indoors, edge.cell) +
                     wr_is_cell_set(&geometry->indoors, wr_get_cell_before_edge(edge));
    if (room_count == 0) {
        return;
    }
    if (wr_find_tower_at_edge(&level->storey->towers, edge)) {
        wr_set_cell(&geometry->grid[edge.side], edge.cell); /* The round wall covers most of it. */
        return;
    }
    if (room_count == 1) {
        wr_set_cell(&geometry->outer_walls[edge.side], edge.cell);
    }
    if (!wr_level_is_passable(level, edge.cell.x, edge.cell.y, edge.side)) {
        wr_set_cell(&geometry->walls[edge.side], edge.cell);
    } else if (room_count == 2) {
        wr_set_cell(&geometry->grid[edge.side], edge.cell);
    }
}

static bool is_in_tower(const wr_storey *storey, wr_cell cell) {
    bool is_found = false;
    for (size_t i = 0; i < storey->towers.count; i++) {
        is_found |= wr_disc_has_cell(storey->towers.items[i], cell);
    }
    return is_found;
}

wr_storey_geometry *wr_build_storey_geometry(const wr_level *level, wr_arena *arena) {
    wr_storey_geometry *geometry = WR_NEW(arena, wr_storey_geometry, 1);
    bool ok = geometry && wr_bitmap_init(&geometry->indoors, arena, level->width, level->height) &&
              wr_bitmap_init(&geometry->square_floor, arena, level->width, level->height);
    for (wr_side side = WR_WEST; ok && side <= WR_NORTH; side++) {
        const wr_bitmap *edges = wr_get_edge_bitmap(level, side);
        ok = wr_bitmap_init(&geometry->outer_walls[side], arena, edges->width, edges->height) &&
             wr_bitmap_init(&geometry->walls[side], arena, edges->width, edges->height) &&
             wr_bitmap_init(&geometry->grid[side], arena, edges->width, edges->height);
    }
    if (!ok) {
        return NULL;
    }
    geometry->level = level;
    for (size_t i = 0; i < level->rooms.count; i++) {
        wr_set_shape_cells(&geometry->indoors, &level->rooms.items[i].shape);
    }
    for (wr_cell cell = {}; cell.y <= level->height; cell.y++) {
        for (cell.x = 0; cell.x <= level->width; cell.x++) {
            classify_edge(geometry, (wr_edge){cell, WR_WEST});
            classify_edge(geometry, (wr_edge){cell, WR_NORTH});
            if (wr_is_cell_set(&geometry->indoors, cell) && !is_in_tower(level->storey, cell)) {
                wr_set_cell(&geometry->square_floor, cell);
            }
        }
    }
    for (size_t i = 0; i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        wr_bitmap_clear_bit(&geometry->grid[door->side], door->cell.x, door->cell.y);
    }
    return geometry;
}

/* Returns how far outer walls reach beyond their edges. A plotter cannot overpaint, so it draws
 * each wall as one line. */
static double get_thickness(const wr_draw_context *context, const wr_storey *storey) {
    return context->theme->style == WR_STYLE_PLOTTER ? 0 : storey->wall_thickness;
}

static wr_point get_tower_center(wr_rect tower) {
    return wr_get_box_center(wr_rect_to_box(tower));
}

/* Returns the radius of the middle of the thin stroke of the round wall of `tower`. */
static double get_tower_radius(wr_rect tower) {
    constexpr double CLEARANCE = 0.08;
    return (tower.right - tower.left) / 2.0 + CLEARANCE;
}

/* Returns the frame at `center` whose y axis is the unit vector `outward`. */
static wr_symbol_frame make_outward_frame(wr_draw_context *context, wr_point center,
                                          wr_point outward) {
    return (wr_symbol_frame){context, center, {outward.y, -outward.x}};
}

static wr_point get_direction_vector(wr_direction direction) {
    wr_cell step = wr_step_cell((wr_cell){}, direction, 1);
    return (wr_point){step.x, step.y};
}

/* Returns the frame in the middle of `edge`, whose y axis leads out of its tower or else outdoors.
 * If `follows_tower`, a frame in a round wall is moved onto the circle. */
static wr_symbol_frame get_wall_frame(wr_draw_context *context, const wr_storey_geometry *geometry,
                                      wr_edge edge, bool follows_tower) {
    const wr_rect *tower = wr_find_tower_at_edge(&geometry->level->storey->towers, edge);
    wr_point outward = get_direction_vector((wr_direction)edge.side);
    wr_point center = wr_add_scaled(wr_get_cell_center(edge.cell), outward, 0.5);
    if (tower && follows_tower) {
        wr_point radial = wr_normalize_point(wr_subtract_points(center, get_tower_center(*tower)));
        return make_outward_frame(
            context, wr_add_scaled(get_tower_center(*tower), radial, get_tower_radius(*tower)),
            radial);
    }
    bool is_inside =
        tower ? wr_disc_has_cell(*tower, edge.cell) : wr_is_cell_set(&geometry->indoors, edge.cell);
    return make_outward_frame(context, center, wr_scale_point(outward, is_inside ? 1 : -1));
}

/* Draws the box of `frame` that has `half_width` and runs from `near` to `far` along its y axis. */
static void draw_frame_box(wr_symbol_frame frame, double half_width, double near, double far) {
    const wr_point corners[] = {
        wr_get_symbol_point(frame, -half_width, near), wr_get_symbol_point(frame, half_width, near),
        wr_get_symbol_point(frame, half_width, far), wr_get_symbol_point(frame, -half_width, far)};
    wr_draw_ring(frame.context, corners, WR_COUNT_OF(corners));
}

/* Draws a stack of `half_width`, with its flue, on a wall of `thickness`. */
static void draw_stack(wr_symbol_frame frame, double half_width, double thickness) {
    constexpr double FLUE_INSET = 0.15;
    bool is_plotter = frame.context->theme->style == WR_STYLE_PLOTTER;
    wr_set_symbol_paint(frame, is_plotter ? WR_NO_FILL : WR_INK, WR_INK, THIN_LINE_WIDTH);
    draw_frame_box(frame, half_width, 0, thickness + CHIMNEY_DEPTH);
    wr_set_symbol_paint(frame, WR_ROCK, WR_INK, THIN_LINE_WIDTH);
    draw_frame_box(frame, half_width - 1.5 * FLUE_INSET, thickness + THIN_LINE_WIDTH,
                   thickness + CHIMNEY_DEPTH - FLUE_INSET);
}

static void draw_chimney(wr_draw_context *context, const wr_chimney *chimney, double thickness) {
    wr_box box = wr_rect_to_box(chimney->rect);
    wr_point size = {wr_get_box_width(box), wr_get_box_depth(box)};
    wr_point outward = get_direction_vector(chimney->direction);
    bool is_horizontal = chimney->direction & 1;
    wr_point center =
        wr_add_scaled(wr_get_box_center(box), outward, (is_horizontal ? size.y : size.x) / 2);
    draw_stack(make_outward_frame(context, center, outward),
               0.1 + 0.3 * (is_horizontal ? size.x : size.y), thickness);
}

/* Draws the shadow that the outer walls cast on the ground. */
static void draw_shadow(wr_draw_context *context, const wr_storey_geometry *geometry,
                        double thickness) {
    const wr_storey *storey = geometry->level->storey;
    warren_color color = (context->theme->colors[WR_INK] & ~0xffU) | SHADOW_OPACITY;
    wr_point offset = {SHADOW_OFFSET, SHADOW_OFFSET};
    wr_set_paint(context,
                 (warren_paint){.stroke = color, .width = 2 * thickness, .is_sharp = true});
    wr_draw_edges(context, geometry->outer_walls, offset);
    wr_set_paint(context, (warren_paint){.fill = color});
    for (size_t i = 0; i < storey->towers.count; i++) {
        wr_rect tower = storey->towers.items[i];
        wr_draw_circle(context, wr_add_points(get_tower_center(tower), offset),
                       get_tower_radius(tower) + thickness);
    }
}

void wr_draw_storey_floor(wr_draw_context *context, const wr_storey_geometry *geometry) {
    const wr_level *level = geometry->level;
    const wr_storey *storey = level->storey;
    const warren_color *colors = context->theme->colors;
    double thickness = get_thickness(context, storey);
    wr_begin_layer(context, "masonry");
    if (thickness > 0) {
        if (context->theme->style == WR_STYLE_INK && storey->elevation >= 0) {
            draw_shadow(context, geometry, thickness);
        }
        warren_paint paint = {.stroke = colors[WR_INK], .width = 2 * thickness, .is_sharp = true};
        wr_draw_edges(context, geometry->outer_walls, wr_set_pixel_aligned_paint(context, paint));
    }
    wr_begin_layer(context, "floor");
    wr_set_paint(context, (warren_paint){.fill = colors[WR_FLOOR]});
    wr_wall_geometry undisplaced = {.level = level, .floor = geometry->indoors};
    wr_draw_floor(context, &undisplaced, &geometry->square_floor);
    wr_set_paint(context, (warren_paint){.fill = colors[WR_FLOOR]});
    for (size_t i = 0; i < storey->towers.count; i++) {
        wr_rect tower = storey->towers.items[i];
        wr_draw_circle(context, get_tower_center(tower), get_tower_radius(tower));
    }
}

/* Extends to the round wall of `tower` the partition on `edge`, at each end at which the next edge
 * in line is not within the disc. */
static void extend_partition(wr_draw_context *context, wr_rect tower, wr_edge edge,
                             wr_point offset) {
    wr_point center = get_tower_center(tower);
    double radius = get_tower_radius(tower);
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        wr_direction forward = edge.side == WR_WEST ? WR_TO_SOUTH : WR_TO_EAST;
        wr_edge next = {wr_step_cell(edge.cell, forward, sign), edge.side};
        if (wr_disc_has_cell(tower, next.cell) &&
            wr_disc_has_cell(tower, wr_get_cell_before_edge(next))) {
            continue;
        }
        wr_point from = {edge.cell.x, edge.cell.y};
        double across = edge.side == WR_WEST ? from.x - center.x : from.y - center.y;
        double along = sign * sqrt(WR_MAX(radius * radius - across * across, 0));
        wr_point to = edge.side == WR_WEST ? (wr_point){from.x, center.y + along}
                                           : (wr_point){center.x + along, from.y};
        wr_draw_segment(context, wr_add_points(from, offset), wr_add_points(to, offset));
    }
}

static void extend_partitions(wr_draw_context *context, const wr_storey_geometry *geometry,
                              wr_rect tower, wr_point offset) {
    for (wr_cell cell = {0, tower.top}; cell.y < tower.bottom; cell.y++) {
        for (cell.x = tower.left; cell.x < tower.right; cell.x++) {
            for (wr_side side = WR_WEST; side <= WR_NORTH; side++) {
                if (wr_is_cell_set(&geometry->walls[side], cell) && wr_disc_has_cell(tower, cell)) {
                    extend_partition(context, tower, (wr_edge){cell, side}, offset);
                }
            }
        }
    }
}

/* Draws a window through a wall whose inner face is at `-inset` and outer face at `thickness`. */
static void draw_window(wr_symbol_frame frame, double inset, double thickness) {
    wr_set_symbol_paint(frame, WR_FLOOR, WR_INK, THIN_LINE_WIDTH);
    double near = -inset + THIN_LINE_WIDTH / 2;
    double far = WR_MAX(thickness, 3 * inset) - THIN_LINE_WIDTH / 2;
    draw_frame_box(frame, WINDOW_HALF_WIDTH, near, far);
    wr_set_symbol_paint(frame, WR_WATER, WR_INK, THIN_LINE_WIDTH);
    draw_frame_box(frame, WINDOW_HALF_WIDTH, far - WR_MIN((far - near) / 2, 0.16), far);
}

/* Clears the thick wall where `door` passes through it, and gives an exterior door a step. */
static void draw_doorway(wr_draw_context *context, const wr_storey_geometry *geometry,
                         const wr_door *door, double thickness) {
    constexpr double ROUND_WALL_OVERLAP = 0.3;
    constexpr double STEP_DEPTH = 0.26;
    wr_edge edge = {door->cell, door->side};
    bool is_round = wr_find_tower_at_edge(&geometry->level->storey->towers, edge) != NULL;
    if (!is_round && !door->is_exterior) {
        return;
    }
    wr_symbol_frame frame = get_wall_frame(context, geometry, edge, false);
    double overlap = is_round * ROUND_WALL_OVERLAP;
    double far = thickness + overlap / 2;
    if (door->is_exterior) {
        wr_set_symbol_paint(frame, WR_ROCK, WR_INK, THIN_LINE_WIDTH);
        draw_frame_box(frame, DOORWAY_HALF_WIDTH + 0.1, far, far + STEP_DEPTH);
    }
    wr_set_paint(context, (warren_paint){.fill = context->theme->colors[WR_FLOOR]});
    draw_frame_box(frame, DOORWAY_HALF_WIDTH, -overlap, far - door->is_exterior * THIN_LINE_WIDTH);
}

void wr_draw_storey_walls(wr_draw_context *context, const wr_storey_geometry *geometry,
                          double wall_width) {
    const wr_level *level = geometry->level;
    const wr_storey *storey = level->storey;
    warren_color ink = context->theme->colors[WR_INK];
    double thickness = get_thickness(context, storey);
    wr_begin_layer(context, "walls");
    wr_point offset = wr_set_pixel_aligned_paint(
        context, (warren_paint){.stroke = ink, .width = wall_width, .is_sharp = true});
    wr_draw_edges(context, geometry->walls, offset);
    for (size_t i = 0; i < storey->towers.count; i++) {
        extend_partitions(context, geometry, storey->towers.items[i], offset);
    }
    double ring_width = WR_MAX(thickness + wall_width / 2, wall_width);
    wr_set_paint(context, (warren_paint){.stroke = ink, .width = ring_width});
    for (size_t i = 0; i < storey->towers.count; i++) {
        wr_rect tower = storey->towers.items[i];
        wr_draw_circle(context, get_tower_center(tower),
                       get_tower_radius(tower) + (ring_width - wall_width) / 2);
    }
    for (size_t i = 0; i < level->doors.count; i++) {
        draw_doorway(context, geometry, &level->doors.items[i], thickness);
    }
    wr_begin_layer(context, "chimneys");
    for (size_t i = 0; i < storey->chimneys.count; i++) {
        draw_chimney(context, &storey->chimneys.items[i], thickness);
    }
    wr_begin_layer(context, "windows");
    for (size_t i = 0; i < storey->windows.count; i++) {
        draw_window(get_wall_frame(context, geometry, storey->windows.items[i], true),
                    wall_width / 2, thickness);
    }
}

static constexpr double LEGEND_WALL_THICKNESS = 0.22;

/* Draws a wall across a legend entry, and returns the frame on its inner face at `y`. */
static wr_symbol_frame draw_legend_wall(wr_draw_context *context, double y) {
    wr_symbol_frame frame = wr_begin_legend_symbol(context);
    frame = make_outward_frame(context, wr_get_symbol_point(frame, 0, y), (wr_point){0, -1});
    wr_set_symbol_paint(frame, WR_INK, WR_INK, THIN_LINE_WIDTH);
    draw_frame_box(frame, 0.48, -THIN_LINE_WIDTH, LEGEND_WALL_THICKNESS);
    return frame;
}

static void draw_window_legend(wr_draw_context *context) {
    draw_window(draw_legend_wall(context, 0.1), 0.06, LEGEND_WALL_THICKNESS + THIN_LINE_WIDTH);
}

static void draw_chimney_legend(wr_draw_context *context) {
    draw_stack(draw_legend_wall(context, 0.3), 0.38, LEGEND_WALL_THICKNESS);
}

bool wr_append_storey_legend(wr_drawable *drawable, const wr_level *level) {
    const wr_storey *storey = level->storey;
    return !storey || ((storey->windows.count == 0 ||
                        WR_PUSH(drawable->arena, &drawable->legend,
                                (wr_legend_entry){"Window", draw_window_legend})) &&
                       (storey->chimneys.count == 0 ||
                        WR_PUSH(drawable->arena, &drawable->legend,
                                (wr_legend_entry){"Chimney", draw_chimney_legend})));
}
