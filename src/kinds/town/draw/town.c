/* Draws a town from above: the order of the layers, and the walls, trees, frame and compass. */
#include "kinds/town/draw/town.h"

#include "kinds/town/key.h"

/* Strokes each wall in `color`, widened by `extra_width` and moved by `offset`. */
static void draw_walls(wr_draw_context *context, const wr_town *town, warren_color color,
                       double extra_width, wr_point offset) {
    for (size_t i = 0; i < town->walls.count; i++) {
        const wr_town_path *wall = &town->walls.items[i];
        wr_set_paint(context, (warren_paint){.stroke = color, .width = wall->width + extra_width});
        for (uint32_t point = 0; point < wall->count; point++) {
            (point == 0 ? wr_path_move_to
                        : wr_path_line_to)(context, wr_add_points(wall->points[point], offset));
        }
        wr_path_end(context);
    }
}

/* Draws each of `circles` with its radius multiplied by `radius_scale`, moved by `offset`. */
static void draw_circles(wr_draw_context *context, const wr_town_circles *circles,
                         warren_paint paint, double radius_scale, wr_point offset) {
    wr_set_paint(context, paint);
    for (size_t i = 0; i < circles->count; i++) {
        wr_town_circle circle = circles->items[i];
        wr_draw_circle(context, wr_add_points(circle.center, offset), circle.radius * radius_scale);
    }
}

/* Draws the walls and the towers, with their shadows. */
static void draw_fortifications(wr_draw_context *context, const wr_town *town) {
    const warren_color *colors = context->theme->colors;
    warren_color ink = colors[WR_INK];
    warren_color stone = wr_mix_colors(colors[WR_FLOOR], ink, 0.34);
    const wr_point no_offset = {0, 0};
    wr_begin_layer(context, "walls");
    if (wr_is_painted(context->theme)) {
        warren_color shadow = wr_get_translucent_ink(context->theme, 0.22);
        draw_walls(context, town, shadow, 1, wr_get_shadow_offset(10));
        draw_circles(context, &town->towers, (warren_paint){.fill = shadow}, 1.05,
                     wr_get_shadow_offset(14));
    }
    draw_walls(context, town, ink, 0.7, no_offset);
    if (context->theme->style != WR_STYLE_PLOTTER) {
        draw_walls(context, town, stone, -1.3, no_offset);
    }
    draw_circles(context, &town->towers, (warren_paint){stone, ink, 1}, 1, no_offset);
    draw_circles(context, &town->towers, (warren_paint){.fill = wr_mix_colors(stone, ink, 0.5)},
                 0.5, no_offset);
}

/* Draws the crown of `tree` as six lobes, whose rotation and sizes come from `seed`. */
static void draw_crown(wr_draw_context *context, wr_town_circle tree, wr_seed seed) {
    static const wr_point turn = {0.5, 0.8660254037844386}; /* A sixth of a circle. */
    wr_point spoke = wr_scale_point(wr_normalize_point((wr_point){1, 2 * wr_random_unit(seed) - 1}),
                                    0.8 * tree.radius);
    wr_path_move_to(context, wr_add_points(tree.center, spoke));
    for (int lobe = 0; lobe < 6; lobe++) {
        wr_point next = wr_rotate_point(spoke, turn);
        wr_point bulge = wr_add_scaled(tree.center, wr_add_points(spoke, next),
                                       0.24 + 0.1 * wr_random_unit(wr_advance_seed(&seed)));
        wr_path_curve_to(context, wr_add_points(bulge, spoke), wr_add_points(bulge, next),
                         wr_add_points(tree.center, next));
        spoke = next;
    }
    wr_path_close(context);
    wr_path_end(context);
}

/* Draws the visible crowns of `trees`, scaled by `radius_scale`. `offset` is in units of a
 * tree's radius. */
static void draw_crowns(wr_draw_context *context, const wr_town_circles *trees, warren_paint paint,
                        double radius_scale, wr_point offset) {
    constexpr double EQUAL_AREA_RADIUS =
        0.93; /* The radius of a disc that is as large as a crown. */
    wr_set_paint(context, paint);
    for (size_t i = 0; i < trees->count; i++) {
        wr_town_circle tree = trees->items[i];
        wr_point center = wr_add_scaled(tree.center, offset, tree.radius);
        if (wr_is_box_visible(context, wr_make_box_around(center, 2 * tree.radius)) &&
            !wr_try_draw_dot(context, center, EQUAL_AREA_RADIUS * radius_scale * tree.radius)) {
            draw_crown(context, (wr_town_circle){center, radius_scale * tree.radius},
                       wr_mix_bits(i));
        }
    }
}

/* Draws `trees` at a small scale. A disc of a few pixels is drawn as a square of equal area,
 * which looks the same and is much cheaper. */
static void draw_far_trees(wr_draw_context *context, const wr_town_circles *trees,
                           warren_color leaf_color) {
    constexpr double EQUAL_AREA_HALF_SIDE = 0.886;
    constexpr double MAX_SQUARE_PIXELS = 1.5;
    wr_set_paint(context, (warren_paint){.fill = leaf_color});
    for (size_t i = 0; i < trees->count; i++) {
        wr_town_circle tree = trees->items[i];
        if (wr_try_draw_dot(context, tree.center, tree.radius)) {
            continue;
        }
        wr_box square = wr_inflate_box(wr_extend_box(WR_EMPTY_BOX, tree.center),
                                       EQUAL_AREA_HALF_SIDE * tree.radius);
        if (tree.radius < MAX_SQUARE_PIXELS * context->pixel) {
            wr_draw_box(context, square);
        } else {
            wr_draw_circle(context, tree.center, tree.radius);
        }
    }
}

/* Draws the layer of trees. All outlines go under all crowns, so that touching trees form one
 * canopy. */
static void draw_trees(wr_draw_context *context, const wr_town_circles *trees) {
    const warren_color *colors = context->theme->colors;
    const wr_point no_offset = {0, 0};
    warren_color leaf_color = wr_is_painted(context->theme)
                                  ? wr_mix_colors(colors[WR_GREEN], 0x4f7040ff, 0.45)
                                  : colors[WR_GREEN];
    wr_begin_layer(context, "trees");
    if (context->theme->style == WR_STYLE_PLOTTER) {
        draw_crowns(context, trees, (warren_paint){.stroke = leaf_color, .width = 0.4}, 0.8,
                    no_offset);
    } else if (!wr_shows_detail(context)) {
        draw_far_trees(context, trees, leaf_color);
    } else {
        warren_color edge = wr_mix_colors(leaf_color, colors[WR_INK], 0.55);
        draw_crowns(context, trees, (warren_paint){.fill = edge}, 1.09, (wr_point){0.05, 0.06});
        draw_crowns(context, trees, (warren_paint){.fill = leaf_color}, 1, no_offset);
        draw_crowns(context, trees,
                    (warren_paint){.fill = wr_mix_colors(leaf_color, colors[WR_FLOOR], 0.2)}, 0.58,
                    (wr_point){-0.14, -0.18});
    }
}

/* Draws the outline of `land`. Around a box, a border in the paper colour hides the roads and
 * trees that cross the edge. */
static void draw_frame(wr_draw_context *context, const wr_shape *land, double line_width) {
    const warren_color *colors = context->theme->colors;
    wr_begin_layer(context, "frame");
    if (wr_shape_is_box(land) && context->theme->style != WR_STYLE_PLOTTER) {
        wr_set_paint(context,
                     (warren_paint){.stroke = colors[WR_PAPER], .width = 8, .is_sharp = true});
        wr_draw_box(context, wr_inflate_box(land->box, 4));
        wr_set_paint(context, (warren_paint){.stroke = context->theme->lettering,
                                             .width = 2.4 * line_width,
                                             .is_sharp = true});
        wr_draw_box(context, wr_inflate_box(land->box, 5 * line_width));
    }
    wr_set_paint(context, (warren_paint){.stroke = context->theme->lettering, .width = line_width});
    wr_draw_shape(context, land);
}

/* Draws the compass `rose`. Each point is half dark and half light, and north is the longest. */
static void draw_compass(wr_draw_context *context, wr_town_circle rose) {
    const warren_color *colors = context->theme->colors;
    double line = rose.radius / 50;
    wr_begin_layer(context, "compass");
    wr_set_paint(context, (warren_paint){colors[WR_FLOOR], colors[WR_INK], line});
    wr_draw_circle(context, rose.center, 0.46 * rose.radius);
    for (int side = -1; side <= 1; side += 2) {
        wr_set_paint(context,
                     (warren_paint){colors[side > 0 ? WR_INK : WR_FLOOR], colors[WR_INK], line});
        for (int quarter = 0; quarter < 4; quarter++) {
            double heading = 90.0 * (quarter - 1);
            wr_point half[] = {rose.center,
                               wr_add_scaled(rose.center, wr_degrees_to_direction(heading),
                                             (quarter == 0 ? 1 : 0.7) * rose.radius),
                               wr_add_scaled(rose.center,
                                             wr_degrees_to_direction(heading + 45 * side),
                                             0.2 * rose.radius)};
            wr_draw_ring(context, half, WR_COUNT_OF(half));
        }
    }
}

static double get_frame_line_width(wr_box bounds) {
    return wr_get_longer_side(bounds) / 1500;
}

/* The draw callback of a town's drawable. Always returns true; `context` records any failure. */
static bool draw_town(wr_draw_context *context, const wr_drawable *drawable) {
    const wr_town_drawing *drawing = drawable->state;
    wr_shape land = wr_get_town_shape(drawing->map, 0);
    wr_draw_town_ground(context, drawing);
    draw_trees(context, &drawing->town->trees);
    wr_draw_buildings(context, drawing);
    draw_fortifications(context, drawing->town);
    draw_frame(context, &land, get_frame_line_width(land.box));
    if (drawing->compass.radius > 0) {
        draw_compass(context, drawing->compass);
    }
    wr_draw_poi_markers(context, drawing);
    wr_begin_layer(context, "labels");
    for (size_t i = 0; i < drawing->labels.count; i++) {
        wr_draw_text(context, drawing->labels.items[i]);
    }
    return true;
}

[[nodiscard]] static bool describe_key(const wr_drawable *drawable, wr_key *key) {
    return wr_describe_town_key(drawable->map, drawable->arena, key);
}

bool wr_init_town_drawable(wr_drawable *drawable) {
    const wr_town *town = wr_get_town(drawable->map);
    wr_town_drawing *drawing = WR_NEW(drawable->arena, wr_town_drawing, 1);
    if (!drawing) {
        return false;
    }
    *drawing = (wr_town_drawing){drawable->map, town};
    double span = wr_get_longer_side(drawable->box);
    drawable->box =
        wr_inflate_box(drawable->box, WR_MAX(7 * get_frame_line_width(drawable->box), 8));
    drawable->scale = wr_clamp(span * 1.7, 1200, 4000) / span;
    drawable->title = town->has_labels ? town->name : NULL;
    drawable->unit = town->enlargement == 1 ? "m" : NULL;
    drawable->state = drawing;
    drawable->draw = draw_town;
    drawable->describe_key = describe_key;
    return wr_sort_roofs(drawing, drawable->theme, drawable->arena) &&
           (drawable->is_layout_only || wr_prepare_town_water(drawing, drawable->arena)) &&
           (!town->has_labels || wr_place_town_labels(drawing, drawable->theme, drawable->arena));
}
