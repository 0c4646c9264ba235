#include "kinds/level/draw/outdoors.h"

#include "kinds/level/draw/reshape.h"
#include "kinds/level/grid/cell_set.h"

static constexpr double TEXTURE_LINE_WIDTH = 0.03; /* In cells. */

typedef enum surface { INDOORS, GRASS, PAVING, ROOF, SURFACE_COUNT } surface;

static surface get_surface(const wr_storey_geometry *geometry, wr_cell cell) {
    const wr_storey *storey = geometry->level->storey;
    return wr_is_cell_set(&geometry->indoors, cell)             ? INDOORS
           : wr_shape_has_cell(&storey->roofs, cell.x, cell.y)  ? ROOF
           : wr_shape_has_cell(&storey->paving, cell.x, cell.y) ? PAVING
                                                                : GRASS;
}

/* Draws a tuft of three blades in some cells. */
static void draw_grass(wr_draw_context *context, wr_cell cell, wr_seed seed) {
    constexpr double TUFT_PROBABILITY = 0.3;
    wr_point root = wr_add_scaled(wr_get_cell_center(cell), wr_get_jitter(seed), 0.3);
    for (int blade = -1; wr_random_bool(seed, TUFT_PROBABILITY) && blade <= 1; blade++) {
        wr_draw_segment(context, (wr_point){root.x + 0.05 * blade, root.y + 0.08},
                        (wr_point){root.x + 0.12 * blade, root.y - (blade ? 0.06 : 0.12)});
    }
}

/* Draws a cobble in some of the nine parts of a cell. */
static void draw_cobbles(wr_draw_context *context, wr_cell cell, wr_seed seed) {
    constexpr double COBBLE_PROBABILITY = 0.3;
    for (int32_t row = 0; row < 3; row++) {
        for (int32_t column = 0; column < 3; column++) {
            wr_seed part = wr_advance_seed(&seed);
            wr_point center = {cell.x + (column + 0.5) / 3, cell.y + (row + 0.5) / 3};
            if (wr_random_bool(part, COBBLE_PROBABILITY)) {
                wr_draw_circle(context, wr_add_scaled(center, wr_get_jitter(part), 0.04),
                               0.09 + 0.025 * wr_get_jitter(part >> 8).y);
            }
        }
    }
}

/* Draws two courses of tiles with staggered joints. */
static void draw_roof_tiles(wr_draw_context *context, wr_cell cell, [[maybe_unused]] wr_seed seed) {
    for (int32_t course = 0; course < 2; course++) {
        double top = cell.y + 0.5 * course;
        wr_draw_segment(context, (wr_point){cell.x, top}, (wr_point){cell.x + 1, top});
        for (int32_t joint = 0; joint < 2; joint++) {
            double x = cell.x + 0.125 + 0.25 * course + 0.5 * joint;
            wr_draw_segment(context, (wr_point){x, top}, (wr_point){x, top + 0.5});
        }
    }
}

/* Draws the texture of each visible cell that has the surface `kind`. */
static void draw_texture(wr_draw_context *context, const wr_storey_geometry *geometry,
                         surface kind) {
    static void (*const textures[])(wr_draw_context *, wr_cell, wr_seed) = {
        [GRASS] = draw_grass, [PAVING] = draw_cobbles, [ROOF] = draw_roof_tiles};
    wr_rect visible = wr_get_nearby_rect(&geometry->indoors, context->window, 1);
    for (wr_cell cell = {0, visible.top}; cell.y < visible.bottom; cell.y++) {
        for (cell.x = visible.left; cell.x < visible.right; cell.x++) {
            if (get_surface(geometry, cell) == kind) {
                textures[kind](context, cell, wr_derive_position_seed(cell.x, cell.y));
            }
        }
    }
}

/* Strokes each visible edge between a cell of the surface `kind` and one of another outdoor
 * surface. */
static void draw_surface_border(wr_draw_context *context, const wr_storey_geometry *geometry,
                                surface kind) {
    wr_rect visible = wr_get_nearby_rect(&geometry->indoors, context->window, 1);
    for (wr_cell cell = {0, visible.top}; cell.y < visible.bottom; cell.y++) {
        for (cell.x = visible.left; cell.x < visible.right; cell.x++) {
            for (wr_direction direction = 0; get_surface(geometry, cell) == kind && direction < 4;
                 direction++) {
                wr_cell next = wr_step_cell(cell, direction, 1);
                surface other = get_surface(geometry, next);
                if (other != kind && other != INDOORS &&
                    wr_bitmap_is_in_bounds(&geometry->indoors, next.x, next.y)) {
                    wr_edge edge = wr_get_cell_edge(cell, direction);
                    wr_cell end = wr_get_edge_end_corner(edge);
                    wr_draw_segment(context, (wr_point){edge.cell.x, edge.cell.y},
                                    (wr_point){end.x, end.y});
                }
            }
        }
    }
}

void wr_draw_outdoors(wr_draw_context *context, const wr_storey_geometry *geometry,
                      bool has_details) {
    const wr_level *level = geometry->level;
    const wr_storey *storey = level->storey;
    const warren_color *colors = context->theme->colors;
    const wr_shape plot = {.box = {0, 0, level->width, level->height}};
    const wr_shape *shapes[] = {
        [GRASS] = &plot, [PAVING] = &storey->paving, [ROOF] = &storey->roofs};
    static const wr_color_role roles[] = {[GRASS] = WR_GREEN, [PAVING] = WR_ROCK, [ROOF] = WR_ROOF};
    bool is_plotter = context->theme->style == WR_STYLE_PLOTTER;
    wr_begin_layer(context, "outdoors");
    for (surface kind = GRASS; kind < SURFACE_COUNT; kind++) {
        if (wr_shape_is_empty(shapes[kind])) {
            continue;
        }
        bool is_distant = storey->elevation > 0 && kind != ROOF;
        /* In some styles rock has the colour of the paper. */
        wr_color_role role =
            colors[roles[kind]] == colors[WR_PAPER] && kind == PAVING ? WR_GRID : roles[kind];
        warren_color fill = wr_mix_colors(colors[WR_PAPER], colors[role], is_distant ? 0.35 : 0.8);
        if (!is_plotter) {
            wr_set_paint(context, (warren_paint){.fill = fill});
            wr_draw_shape(context, shapes[kind]);
        }
        warren_color stroke = is_plotter ? colors[kind == GRASS ? WR_GREEN : WR_GRID]
                                         : wr_mix_colors(fill, colors[WR_INK], 0.28);
        wr_set_paint(context, (warren_paint){.stroke = stroke, .width = TEXTURE_LINE_WIDTH});
        if (has_details && !is_distant) {
            draw_texture(context, geometry, kind);
        }
        if (kind != GRASS && !is_distant) {
            wr_set_paint(context,
                         (warren_paint){.stroke = wr_mix_colors(stroke, colors[WR_INK], 0.3),
                                        .width = 1.5 * TEXTURE_LINE_WIDTH});
            draw_surface_border(context, geometry, kind);
        }
    }
}
