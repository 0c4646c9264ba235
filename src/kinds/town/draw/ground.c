/* Draws the flat parts of a town: streets, blocks, fields, lots and the river. */
#include "geometry/measure.h"
#include "kinds/town/draw/town.h"

constexpr int TONE_COUNT = 4;

/* Returns the index of the colour variant of `block`. Only fields vary. */
static int get_block_tone(const wr_parcel *block) {
    bool varies = block->ground == WR_GROUND_FIELD;
    return varies ? (int)wr_random_index(wr_mix_bits(block->region), TONE_COUNT) : 0;
}

/* Returns the fill of `ground` in `theme`. `tone` selects the crop of a field. */
static warren_color get_ground_color(const wr_theme *theme, wr_ground ground, int tone) {
    static const double greenness[WR_GROUND_COUNT] = {[WR_GROUND_GARDEN] = 0.5,
                                                      [WR_GROUND_PARK] = 0.85,
                                                      [WR_GROUND_MEADOW] = 0.45,
                                                      [WR_GROUND_ORCHARD] = 0.55,
                                                      [WR_GROUND_WOOD] = 0.5};
    static const warren_color crops[TONE_COUNT] = {0xe3cb86ff, 0xc9cc8eff, 0xd8bb90ff, 0xe9dca6ff};
    const warren_color *colors = theme->colors;
    warren_color base_color = colors[wr_is_painted(theme) ? WR_PAPER : WR_FLOOR];
    if (ground == WR_GROUND_SQUARE || ground == WR_GROUND_MARKET) {
        return colors[WR_FLOOR];
    }
    if (wr_is_painted(theme) && ground == WR_GROUND_YARD) {
        return wr_mix_colors(colors[WR_ROCK], colors[WR_GREEN], 0.2);
    }
    if (wr_is_painted(theme) && ground == WR_GROUND_FIELD) {
        return wr_mix_colors(base_color, crops[tone], 0.55);
    }
    return wr_mix_colors(base_color, colors[WR_GREEN], greenness[ground]);
}

/* Draws the visible blocks that have `ground` and `tone`. */
static void draw_blocks(wr_draw_context *context, const wr_town_drawing *drawing, wr_ground ground,
                        int tone) {
    const wr_theme *theme = context->theme;
    const wr_town *town = drawing->town;
    bool is_paved = ground == WR_GROUND_SQUARE || ground == WR_GROUND_MARKET;
    warren_color default_color = get_ground_color(theme, ground, tone);
    bool is_plotted = theme->style == WR_STYLE_PLOTTER;
    /* Paving merges with the street, so it has no visible outline. */
    warren_paint paint = {default_color,
                          is_paved ? (is_plotted ? 0 : default_color)
                                   : wr_get_translucent_ink(theme, 0.32),
                          is_paved ? 1 : 0.35};
    wr_set_paint(context, paint);
    for (size_t i = 0; i < town->parcels.count; i++) {
        const wr_parcel *block = &town->parcels.items[i];
        if (block->kind != WR_BLOCK || block->ground != ground || get_block_tone(block) != tone) {
            continue;
        }
        warren_color fill = block->color && wr_is_painted(theme) ? block->color : default_color;
        wr_shape shape = wr_get_town_shape(drawing->map, block->region);
        if (wr_is_box_visible(context, wr_inflate_box(shape.box, 1))) {
            if (fill != paint.fill) {
                paint.fill = fill;
                wr_set_paint(context, paint);
            }
            wr_draw_shape(context, &shape);
        }
    }
}

/* Draws parallel lines along the long axis of `field`, each across the first span that it
 * crosses. */
static void draw_field_furrows(wr_draw_context *context, const wr_shape *field) {
    constexpr int MAX_FURROWS = 200;
    constexpr double FURROW_SPACING = 4.2;
    wr_point along = wr_get_long_axis(wr_find_oriented_box(field));
    wr_box box = wr_get_bounds_along_axis(field, along).box;
    int count = (int)wr_clamp(wr_get_box_depth(box) / FURROW_SPACING, 1, MAX_FURROWS);
    for (int i = 1; i < count; i++) {
        wr_point start = wr_rotate_point(
            (wr_point){box.left - 1, wr_lerp(box.top, box.bottom, (double)i / count)}, along);
        wr_hit end = wr_cast_ray(field, start, along);
        if (end.distance < INFINITY) {
            wr_hit back =
                wr_cast_ray(field, wr_add_scaled(end.point, along, -2), wr_scale_point(along, -1));
            if (back.distance > 4 && back.distance < end.distance) {
                wr_draw_segment(context, wr_add_scaled(back.point, along, 2),
                                wr_add_scaled(end.point, along, -2));
            }
        }
    }
}

/* Draws the furrows of every visible field. */
static void draw_furrows(wr_draw_context *context, const wr_town_drawing *drawing) {
    const wr_town *town = drawing->town;
    wr_set_paint(context, (warren_paint){.stroke = wr_get_translucent_ink(context->theme, 0.13),
                                         .width = 0.5,
                                         .is_sharp = true});
    for (size_t i = 0; i < town->parcels.count; i++) {
        const wr_parcel *block = &town->parcels.items[i];
        if (block->kind == WR_BLOCK && block->ground == WR_GROUND_FIELD) {
            wr_shape shape = wr_get_town_shape(drawing->map, block->region);
            if (wr_is_box_visible(context, shape.box)) {
                draw_field_furrows(context, &shape);
            }
        }
    }
}

/* Draws the lots in the country, filled, if `is_farm_pass`, and otherwise the outlines of those
 * in yards and gardens. */
static void draw_lots(wr_draw_context *context, const wr_town_drawing *drawing, bool is_farm_pass) {
    const wr_town *town = drawing->town;
    wr_set_paint(
        context,
        (warren_paint){is_farm_pass ? get_ground_color(context->theme, WR_GROUND_GARDEN, 0) : 0,
                       wr_get_translucent_ink(context->theme, is_farm_pass ? 0.32 : 0.16), 0.3,
                       .is_sharp = true});
    wr_ground ground = WR_GROUND_YARD;
    for (size_t i = 0; i < town->parcels.count; i++) {
        const wr_parcel *parcel = &town->parcels.items[i];
        ground = parcel->kind == WR_BLOCK ? parcel->ground : ground;
        bool is_shown = is_farm_pass ? ground >= WR_GROUND_FIELD : ground <= WR_GROUND_GARDEN;
        if (parcel->kind == WR_LOT && is_shown) {
            wr_shape shape = wr_get_town_shape(drawing->map, parcel->region);
            if (wr_is_box_visible(context, wr_inflate_box(shape.box, 1))) {
                wr_draw_shape(context, &shape);
            }
        }
    }
}

/* Draws a row of stalls just inside each edge of `market`, with random gaps from `stream`. */
static void draw_stalls(wr_draw_context *context, const wr_shape *market, wr_seed stream) {
    constexpr int MAX_STALLS_PER_EDGE = 40;
    constexpr double STALL_SPACING = 4.6;
    wr_box_outline storage;
    for (wr_edge_iterator edges = {wr_get_outline(market, &storage)}; wr_next_edge(&edges);) {
        wr_segment edge = edges.segment;
        wr_point along = wr_get_segment_direction(edge);
        int count = (int)wr_clamp((wr_get_segment_length(edge) - 10) / STALL_SPACING, 0,
                                  MAX_STALLS_PER_EDGE);
        for (int i = 0; i < count; i++) {
            wr_point middle = wr_add_scaled(wr_get_segment_midpoint(edge), along,
                                            STALL_SPACING * (i - (count - 1) / 2.0));
            wr_point corners[] = {{-1.6, 0.4}, {1.6, 0.4}, {1.6, 2.6}, {-1.6, 2.6}};
            for (size_t corner = 0; corner < WR_COUNT_OF(corners); corner++) {
                corners[corner] = wr_add_points(middle, wr_rotate_point(corners[corner], along));
            }
            if (wr_random_bool(wr_advance_seed(&stream), 0.8)) {
                wr_draw_ring(context, corners, WR_COUNT_OF(corners));
            }
        }
    }
}

/* Draws the stalls of every market. */
static void draw_markets(wr_draw_context *context, const wr_town_drawing *drawing) {
    const warren_color *colors = context->theme->colors;
    warren_color awning = wr_mix_colors(colors[WR_FLOOR], colors[WR_ACCENT],
                                        wr_is_painted(context->theme) ? 0.45 : 0);
    wr_set_paint(context, (warren_paint){awning, colors[WR_INK], 0.3});
    for (size_t i = 0; i < drawing->town->parcels.count; i++) {
        const wr_parcel *block = &drawing->town->parcels.items[i];
        if (block->kind == WR_BLOCK && block->ground == WR_GROUND_MARKET) {
            wr_shape shape = wr_get_town_shape(drawing->map, block->region);
            draw_stalls(context, &shape, block->region);
        }
    }
}

/* Strokes each of `streets` in `color`, widened by `extra_width`. */
static void draw_streets(wr_draw_context *context, const wr_town_paths *streets, warren_color color,
                         double extra_width) {
    double width = 0;
    for (size_t i = 0; i < streets->count; i++) {
        const wr_town_path *street = &streets->items[i];
        if (street->width != width) {
            width = street->width;
            wr_set_paint(context, (warren_paint){.stroke = color, .width = width + extra_width});
        }
        wr_draw_polyline(context, street->points, street->count);
    }
}

/* Draws the deck of `bridge` and two parapets with flared ends. */
static void draw_bridge(wr_draw_context *context, const wr_town_path *bridge) {
    const warren_color *colors = context->theme->colors;
    wr_point from = bridge->points[0];
    wr_point to = bridge->points[bridge->count - 1];
    wr_point along = wr_normalize_point(wr_subtract_points(to, from));
    wr_point rails[2][4];
    for (int side = 0; side < 2; side++) {
        wr_point out = wr_scale_point(wr_rotate_left(along), side ? -1 : 1);
        rails[side][1] = wr_add_scaled(from, out, bridge->width / 2);
        rails[side][2] = wr_add_scaled(to, out, bridge->width / 2);
        rails[side][0] = wr_add_points(rails[side][1], wr_subtract_points(out, along));
        rails[side][3] = wr_add_points(rails[side][2], wr_add_points(out, along));
    }
    wr_set_paint(context, (warren_paint){.fill = colors[WR_FLOOR]});
    wr_draw_ring(context, (wr_point[]){rails[0][1], rails[0][2], rails[1][2], rails[1][1]}, 4);
    wr_set_paint(context, (warren_paint){.stroke = colors[WR_INK], .width = 1});
    wr_draw_polyline(context, rails[0], 4);
    wr_draw_polyline(context, rails[1], 4);
}

void wr_draw_town_ground(wr_draw_context *context, const wr_town_drawing *drawing) {
    const wr_theme *theme = context->theme;
    const wr_town *town = drawing->town;
    wr_shape land = wr_get_town_shape(drawing->map, 0);

    wr_begin_layer(context, "land");
    wr_set_paint(context, (warren_paint){.fill = wr_mix_colors(
                                             get_ground_color(theme, WR_GROUND_MEADOW, 0),
                                             get_ground_color(theme, WR_GROUND_FIELD, 3), 0.4)});
    wr_draw_shape(context, &land);
    wr_draw_beaches(context, drawing);
    if (theme->style != WR_STYLE_PLOTTER) {
        wr_begin_layer(context, "streets");
        draw_streets(context, &town->streets,
                     wr_mix_colors(theme->colors[WR_FLOOR], theme->colors[WR_INK], 0.45), 0.7);
        draw_streets(context, &town->streets, theme->colors[WR_FLOOR], 0);
    }
    wr_begin_layer(context, "blocks");
    for (wr_ground ground = 0; ground < WR_GROUND_COUNT; ground++) {
        for (int tone = 0; tone < (ground == WR_GROUND_FIELD ? TONE_COUNT : 1); tone++) {
            draw_blocks(context, drawing, ground, tone);
        }
    }
    if (wr_shows_detail(context) && theme->style != WR_STYLE_PLOTTER) {
        draw_furrows(context, drawing);
        wr_begin_layer(context, "lots");
        draw_lots(context, drawing, true);
        if (wr_shows_fine_lines(context)) {
            draw_lots(context, drawing, false);
        }
    }
    draw_markets(context, drawing);
    wr_draw_town_water(context, drawing);
    for (size_t i = 0; i < town->bridges.count; i++) {
        draw_bridge(context, &town->bridges.items[i]);
    }
}
