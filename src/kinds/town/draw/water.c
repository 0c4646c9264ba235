/* Draws the sea, the river, and what stands or floats in them. */
#include <string.h>

#include "geometry/clip.h"
#include "geometry/inset.h"
#include "kinds/town/draw/town.h"
#include "kinds/town/hull.h"

/* Stores in `*contour` the part of `sea` that is `distance` from the shore. An edge on the side of
 * `frame` is not shore. */
[[nodiscard]] static bool trace_contour(const wr_workspace *workspace, const wr_shape *sea,
                                        wr_box frame, double distance, wr_shape *contour) {
    wr_box_outline storage;
    const wr_polygon *outline = wr_get_outline(sea, &storage);
    double *distances = WR_NEW(workspace->arena, double, wr_count_edges(outline));
    double *next = distances;
    wr_box inside = wr_inflate_box(frame, -1e-3);
    for (wr_edge_iterator edges = {outline}; distances && wr_next_edge(&edges);) {
        *next++ =
            wr_do_boxes_intersect(wr_get_segment_bounds(edges.segment), inside) ? distance : 0;
    }
    return distances && wr_inset_edges(workspace, sea, distances, contour);
}

bool wr_prepare_town_water(wr_town_drawing *drawing, wr_arena *arena) {
    /* A saved map can have any shore, so one that is too intricate is drawn without contours. */
    constexpr int64_t MAX_COST = 50'000'000;
    const wr_town *town = drawing->town;
    drawing->water = town->water;
    if (wr_shape_is_empty(&town->sea)) {
        return true;
    }
    wr_box frame = wr_get_town_shape(drawing->map, 0).box;
    double spacing = wr_clamp(wr_get_longer_side(frame) / 170, 2.5, 30);
    wr_budget budget = {MAX_COST};
    wr_workspace workspace = {arena, arena, &budget};
    bool ok = wr_unite_shapes(&workspace, (wr_shape[]){town->sea, town->water}, 2, &drawing->water);
    for (int i = 0; ok && i < WR_SEA_CONTOUR_COUNT; i++) {
        ok = trace_contour(&workspace, i > 0 ? &drawing->contours[i - 1] : &drawing->water, frame,
                           spacing * (1 + 0.8 * i), &drawing->contours[i]);
    }
    if (!ok) {
        drawing->water = town->sea;
        memset(drawing->contours, 0, sizeof drawing->contours);
    }
    return ok || budget.remaining < 0;
}

void wr_draw_beaches(wr_draw_context *context, const wr_town_drawing *drawing) {
    constexpr warren_color SAND = 0xecdcaeff;
    if (wr_is_painted(context->theme) && !wr_shape_is_empty(&drawing->town->sea)) {
        warren_color sand = wr_mix_colors(context->theme->colors[WR_PAPER], SAND, 0.8);
        wr_set_paint(context, (warren_paint){.stroke = sand, .width = 11});
        wr_draw_shape(context, &drawing->town->sea);
    }
}

/* Draws short lines along the centre line of `river`, on alternating sides. */
static void draw_ripples(wr_draw_context *context, const wr_town_path *river, warren_color color) {
    wr_set_paint(context, (warren_paint){.stroke = color, .width = 0.55});
    for (uint32_t i = 1; i < river->count; i++) {
        wr_point from = river->points[i - 1];
        wr_point run = wr_subtract_points(river->points[i], from);
        double lateral_offset =
            (i % 2 ? 0.28 : -0.28) * wr_random_unit(wr_mix_bits(i)) * river->width;
        from = wr_add_scaled(from, wr_rotate_left(wr_normalize_point(run)), lateral_offset);
        if (wr_dot(run, run) < 20 * 20 && (i % 3 == 0 || wr_dot(run, run) > 8 * 8)) {
            wr_draw_segment(context, from, wr_add_scaled(from, run, 0.8));
        }
    }
}

/* Draws the lines that follow the shore. In ink the water deepens in colour at each. */
static void draw_contours(wr_draw_context *context, const wr_town_drawing *drawing,
                          warren_color line_color) {
    constexpr warren_color DEEP_WATER = 0x5f8ea6ff;
    warren_color water = context->theme->colors[WR_WATER];
    for (int i = 0; i < WR_SEA_CONTOUR_COUNT; i++) {
        warren_color fill =
            wr_is_painted(context->theme) ? wr_mix_colors(water, DEEP_WATER, 0.1 * (i + 1)) : 0;
        if (!wr_shape_is_empty(&drawing->contours[i])) {
            wr_set_paint(context, (warren_paint){fill, line_color, 0.55 - 0.15 * i});
            wr_draw_shape(context, &drawing->contours[i]);
        }
    }
}

/* Draws the deck of each of `piers`, with its planks. */
static void draw_piers(wr_draw_context *context, const wr_town_paths *piers, warren_color timber) {
    constexpr int MAX_PLANK_COUNT = 60;
    constexpr double PLANK_WIDTH = 1.6;
    wr_set_paint(context,
                 (warren_paint){timber, context->theme->colors[WR_INK], 0.45, .is_sharp = true});
    for (size_t i = 0; i < piers->count; i++) {
        wr_point corners[WR_DECK_CORNER_COUNT];
        wr_trace_deck(&piers->items[i], corners);
        wr_draw_ring(context, corners, WR_DECK_CORNER_COUNT);
    }
    wr_set_paint(context, (warren_paint){.stroke = wr_get_translucent_ink(context->theme, 0.4),
                                         .width = 0.2});
    for (size_t i = 0; wr_shows_detail(context) && i < piers->count; i++) {
        const wr_town_path *pier = &piers->items[i];
        double length = wr_get_distance(pier->points[0], pier->points[pier->count - 1]);
        int count = (int)wr_clamp(length / PLANK_WIDTH, 1, MAX_PLANK_COUNT);
        for (int plank = 1; plank < count; plank++) {
            wr_draw_segment(context, wr_get_deck_point(pier, (double)plank / count, -0.5),
                            wr_get_deck_point(pier, (double)plank / count, 0.5));
        }
    }
}

/* Draws the hull of each of `ships`, and its sails or its thwarts. */
static void draw_ships(wr_draw_context *context, const wr_town_paths *ships, warren_color timber) {
    const warren_color *colors = context->theme->colors;
    wr_set_paint(context, (warren_paint){timber, colors[WR_INK], 0.45});
    for (size_t i = 0; i < ships->count; i++) {
        wr_point corners[WR_HULL_CORNER_COUNT];
        wr_trace_hull(&ships->items[i], corners);
        wr_draw_ring(context, corners, WR_HULL_CORNER_COUNT);
    }
    wr_set_paint(context, (warren_paint){colors[WR_FLOOR], colors[WR_INK], 0.3});
    for (const wr_town_path *ship = ships->items; ship < ships->items + ships->count; ship++) {
        wr_draw_segment(context, wr_get_deck_point(ship, 0.2, -0.46),
                        wr_get_deck_point(ship, 0.2, 0.46));
        if (wr_count_masts(ship) == 0) {
            wr_draw_segment(context, wr_get_deck_point(ship, 0.58, -0.48),
                            wr_get_deck_point(ship, 0.58, 0.48));
        }
        for (int mast = 0; mast < wr_count_masts(ship); mast++) {
            double at = wr_get_mast_position(ship, mast);
            wr_path_move_to(context, wr_get_deck_point(ship, at - 0.05, -0.6));
            wr_path_curve_to(context, wr_get_deck_point(ship, at + 0.14, -0.4),
                             wr_get_deck_point(ship, at + 0.18, 0.3),
                             wr_get_deck_point(ship, at + 0.03, 0.6));
            wr_path_close(context);
            wr_path_end(context);
        }
    }
}

void wr_draw_town_water(wr_draw_context *context, const wr_town_drawing *drawing) {
    const wr_town *town = drawing->town;
    const warren_color *colors = context->theme->colors;
    bool is_plotted = context->theme->style == WR_STYLE_PLOTTER;
    warren_color ripple =
        is_plotted ? colors[WR_WATER] : wr_mix_colors(colors[WR_WATER], colors[WR_FLOOR], 0.55);
    wr_begin_layer(context, "river");
    wr_set_paint(context,
                 (warren_paint){colors[WR_WATER], colors[is_plotted ? WR_WATER : WR_INK], 0.6});
    wr_draw_shape(context, &drawing->water);
    draw_contours(context, drawing, ripple);
    draw_ripples(context, &town->river, ripple);
    if (town->piers.count + town->ships.count > 0) {
        bool is_painted = wr_is_painted(context->theme);
        wr_begin_layer(context, "harbor");
        draw_piers(context, &town->piers, is_painted ? 0xcdb089ff : colors[WR_FLOOR]);
        draw_ships(context, &town->ships, is_painted ? 0xa57a50ff : colors[WR_FLOOR]);
    }
}
