/* Lengths are in cells. Every decoration derives from its position, so any window draws alike. */
#include "kinds/level/draw/terrain.h"

#include "kinds/level/types/materials.h"

static constexpr warren_color WHITE = 0xffffffffU;
static constexpr warren_color LAVA_GLOW = 0xffdc6effU;
static constexpr warren_color WOOD = 0xd9bd8cffU;

static constexpr double BANK_WIDTH = 0.07;
static constexpr double DETAIL_WIDTH = 0.035;

/* The colors of one body. */
typedef struct terrain_palette {
    warren_color fill;
    warren_color bank;
    warren_color line;  /* Ripples, currents and cliffs. */
    warren_color solid; /* Stones and crust. */
} terrain_palette;

/* Returns the colors of `body` in the styles that have only lines and grays. */
static terrain_palette get_plain_palette(const wr_theme *theme, const wr_terrain_body *body) {
    const warren_color *colors = theme->colors;
    bool is_plotter = theme->style == WR_STYLE_PLOTTER;
    warren_color ink = colors[WR_INK];
    switch (body->material) {
    case WR_MATERIAL_WATER:
        return is_plotter ? (terrain_palette){.bank = colors[WR_WATER], .line = colors[WR_WATER]}
                          : (terrain_palette){.fill = colors[WR_WATER], .bank = ink, .line = ink};
    case WR_MATERIAL_LAVA:
        return (terrain_palette){colors[WR_FLOOR], colors[WR_ACCENT], colors[WR_ACCENT],
                                 colors[WR_ACCENT]};
    case WR_MATERIAL_CHASM:
        return (terrain_palette){colors[WR_GRID], ink, ink, colors[WR_FLOOR]};
    default:
        return (terrain_palette){.line = ink, .solid = colors[WR_FLOOR]};
    }
}

static terrain_palette get_palette(const wr_theme *theme, const wr_terrain_body *body) {
    if (theme->style == WR_STYLE_PRINT || theme->style == WR_STYLE_PLOTTER) {
        return get_plain_palette(theme, body);
    }
    const warren_color *colors = theme->colors;
    bool is_classic = theme->style == WR_STYLE_CLASSIC;
    warren_color ink = colors[WR_INK];
    warren_color color = body->color ? body->color : wr_materials[body->material].color;
    switch (body->material) {
    case WR_MATERIAL_WATER:
        if (!body->color && (is_classic || theme->appearance->has_color[WR_WATER])) {
            color = colors[WR_WATER];
        }
        return (terrain_palette){.fill = wr_scale_opacity(color, 0.72),
                                 .bank = ink,
                                 .line = wr_mix_colors(color, ink, is_classic ? 0.8 : 0.45)};
    case WR_MATERIAL_LAVA:
        return (terrain_palette){color, ink,
                                 wr_mix_colors(color, body->color ? WHITE : LAVA_GLOW, 0.8),
                                 wr_mix_colors(color, WR_BLACK, 0.55)};
    case WR_MATERIAL_CHASM:
        color = is_classic && !body->color ? wr_mix_colors(ink, WR_BLACK, 0.5) : color;
        return (terrain_palette){color, ink, color, wr_mix_colors(color, colors[WR_FLOOR], 0.55)};
    default:
        color = is_classic && !body->color ? colors[WR_GRID] : color;
        return (terrain_palette){.fill = wr_scale_opacity(color, 0.3),
                                 .line = ink,
                                 .solid = wr_mix_colors(color, colors[WR_FLOOR], 0.5)};
    }
}

/* Returns a number from `low` to `high`, and advances `*stream`. */
static double sample_range(wr_seed *stream, double low, double high) {
    return wr_lerp(low, high, wr_random_unit(wr_advance_seed(stream)));
}

static const wr_bank_point *get_ring_point(wr_bank_ring ring, size_t index) {
    return &ring.points[index % ring.count];
}

/* Returns the point `index` of `ring`, moved `depth` into the terrain if it is not on a wall. */
static wr_point get_inset_point(wr_bank_ring ring, size_t index, double depth) {
    const wr_bank_point *point = get_ring_point(ring, index);
    return wr_add_scaled(point->position, point->normal, point->clearance > 0 ? depth : 0);
}

/* Continues the path from the point `index` of `ring` to the next, `depth` into the terrain. A bank
 * is a Catmull-Rom spline if `is_smooth`. */
static void append_segment(wr_draw_context *context, wr_bank_ring ring, size_t index, double depth,
                           bool is_smooth) {
    wr_point from = get_inset_point(ring, index, depth);
    wr_point to = get_inset_point(ring, index + 1, depth);
    if (!is_smooth || !get_ring_point(ring, index)->starts_bank) {
        wr_path_line_to(context, to);
        return;
    }
    bool starts_free = get_ring_point(ring, index)->clearance > 0;
    bool ends_free = get_ring_point(ring, index + 1)->clearance > 0;
    wr_point before = starts_free ? get_inset_point(ring, index + ring.count - 1, depth) : from;
    wr_point after = ends_free ? get_inset_point(ring, index + 2, depth) : to;
    wr_path_curve_to(context, wr_add_scaled(from, wr_subtract_points(to, before), 1.0 / 6),
                     wr_add_scaled(to, wr_subtract_points(from, after), 1.0 / 6), to);
}

static void fill_body(wr_draw_context *context, const wr_terrain_body *body, bool is_smooth) {
    for (size_t i = 0; i < body->rings.count; i++) {
        wr_bank_ring ring = body->rings.items[i];
        wr_path_move_to(context, ring.points[0].position);
        for (size_t index = 0; index < ring.count; index++) {
            append_segment(context, ring, index, 0, is_smooth);
        }
        wr_path_close(context);
    }
    wr_path_end(context);
}

/* Strokes the banks of `body`, `depth` into the terrain where there is space. Each segment is
 * omitted with `gap_probability`. */
static void stroke_banks(wr_draw_context *context, const wr_terrain_body *body, double depth,
                         double gap_probability) {
    double min_clearance = depth > 0 ? 2 * depth + 0.3 : 0;
    for (size_t i = 0; i < body->rings.count; i++) {
        wr_bank_ring ring = body->rings.items[i];
        bool is_open = false;
        for (size_t index = 0; index < ring.count; index++) {
            const wr_bank_point *point = &ring.points[index];
            bool is_drawn = point->starts_bank &&
                            WR_MIN(point->clearance, get_ring_point(ring, index + 1)->clearance) >=
                                min_clearance &&
                            !wr_random_bool(wr_derive_seed(point->seed, (uint64_t)(100 * depth)),
                                            gap_probability);
            if (is_drawn && !is_open) {
                wr_path_move_to(context, get_inset_point(ring, index, depth));
            }
            if (is_drawn) {
                append_segment(context, ring, index, depth, body->material != WR_MATERIAL_CHASM);
            }
            is_open = is_drawn;
        }
        wr_path_end(context);
    }
}

/* Returns a random point within `spread` of the center of `cell`, and advances `*stream`. */
static wr_point sample_cell_point(wr_cell cell, double spread, wr_seed *stream) {
    double x = sample_range(stream, -spread, spread);
    double y = sample_range(stream, -spread, spread);
    return wr_add_points(wr_get_cell_center(cell), (wr_point){x, y});
}

/* Draws a wavy line of `half_length` on each side of `center`. */
static void draw_wave(wr_draw_context *context, wr_point center, double half_length) {
    double x = center.x;
    double y = center.y;
    double swell = 0.55 * half_length;
    wr_path_move_to(context, (wr_point){x - half_length, y});
    wr_path_curve_to(context, (wr_point){x - 0.2 * half_length, y - swell},
                     (wr_point){x + 0.2 * half_length, y + swell}, (wr_point){x + half_length, y});
    wr_path_end(context);
}

/* Draws an irregular polygon of about `radius` around `center`, and advances `*stream`. */
static void draw_stone(wr_draw_context *context, wr_point center, double radius, wr_seed *stream) {
    constexpr int MAX_CORNER_COUNT = 6;
    wr_point corners[MAX_CORNER_COUNT];
    int count = wr_random_int(wr_advance_seed(stream), MAX_CORNER_COUNT - 2, MAX_CORNER_COUNT);
    double start = sample_range(stream, 0, 360);
    for (int i = 0; i < count; i++) {
        double angle = start + 360 * (i + sample_range(stream, -0.2, 0.2)) / count;
        corners[i] = wr_add_scaled(center, wr_degrees_to_direction(angle),
                                   radius * sample_range(stream, 0.7, 1.1));
    }
    wr_draw_ring(context, corners, (size_t)count);
}

/* Returns whether any of `cell` may be in the window of `context`. */
static bool is_cell_visible(const wr_draw_context *context, wr_cell cell) {
    return wr_is_box_visible(context, wr_make_box_around(wr_get_cell_center(cell), 1));
}

/* Draws a wave in each interior cell of `body` with `probability`. */
static void draw_waves(wr_draw_context *context, const wr_terrain_body *body, double probability) {
    for (size_t i = 0; i < body->cells.count; i++) {
        wr_terrain_cell item = body->cells.items[i];
        wr_seed stream = wr_get_decoration_seed(item.cell);
        if (item.is_interior && wr_random_bool(stream, probability) &&
            is_cell_visible(context, item.cell)) {
            wr_point center = sample_cell_point(item.cell, 0.22, &stream);
            draw_wave(context, center, sample_range(&stream, 0.22, 0.36));
        }
    }
}

static void draw_water(wr_draw_context *context, const wr_terrain_body *body,
                       terrain_palette palette) {
    wr_set_paint(context, (warren_paint){.stroke = palette.line, .width = DETAIL_WIDTH});
    stroke_banks(context, body, 0.19, 0.12);
    stroke_banks(context, body, 0.42, 0.5);
    draw_waves(context, body, 0.3);
}

/* Draws glowing currents along the banks, and plates of crust between them. */
static void draw_lava(wr_draw_context *context, const wr_terrain_body *body,
                      terrain_palette palette) {
    constexpr double WAVE_PROBABILITY = 0.4;
    bool is_plain = palette.solid == palette.line;
    if (!is_plain) {
        wr_set_paint(context, (warren_paint){.stroke = palette.solid, .width = 0.2});
        stroke_banks(context, body, 0.07, 0);
    }
    wr_set_paint(context,
                 (warren_paint){.stroke = palette.line, .width = is_plain ? DETAIL_WIDTH : 0.08});
    stroke_banks(context, body, 0.33, 0.3);
    draw_waves(context, body, WAVE_PROBABILITY);
    wr_set_paint(context, (warren_paint){palette.solid, palette.line, DETAIL_WIDTH});
    for (size_t i = 0; i < body->cells.count; i++) {
        wr_terrain_cell item = body->cells.items[i];
        wr_seed stream = wr_get_decoration_seed(item.cell);
        if (wr_random_unit(stream) > (item.is_interior ? WAVE_PROBABILITY : 0.7) &&
            is_cell_visible(context, item.cell)) {
            wr_point center = sample_cell_point(item.cell, item.is_interior ? 0.25 : 0.08, &stream);
            double radius =
                sample_range(&stream, 0.08, item.is_interior && !is_plain ? 0.34 : 0.15);
            draw_stone(context, center, radius, &stream);
        }
    }
}

/* Draws the cliff under the bank from `from` to `to` as facets that taper into the depth. */
static void draw_cliff(wr_draw_context *context, const wr_bank_point *from,
                       const wr_bank_point *to) {
    constexpr int FACET_COUNT = 2;
    wr_seed stream = from->seed;
    double max_depth = wr_clamp(0.4 * WR_MAX(from->clearance, to->clearance), 0.25, 0.75);
    wr_point normal = from->clearance > 0 ? from->normal : to->normal;
    for (int i = 0; i < FACET_COUNT; i++) {
        wr_point start = wr_lerp_points(from->position, to->position, (double)i / FACET_COUNT);
        wr_point end = wr_lerp_points(from->position, to->position, (i + 1.0) / FACET_COUNT);
        double depth = max_depth * sample_range(&stream, 0.35, 1);
        wr_point facet[] = {start, end,
                            wr_add_scaled(wr_lerp_points(start, end, 0.8), normal,
                                          depth * sample_range(&stream, 0.5, 1)),
                            wr_add_scaled(wr_lerp_points(start, end, 0.3), normal, depth)};
        wr_draw_ring(context, facet, WR_COUNT_OF(facet));
    }
}

static void draw_chasm(wr_draw_context *context, const wr_terrain_body *body,
                       terrain_palette palette) {
    wr_set_paint(context, (warren_paint){palette.solid, palette.line, DETAIL_WIDTH});
    for (size_t i = 0; i < body->rings.count; i++) {
        wr_bank_ring ring = body->rings.items[i];
        for (size_t index = 0; index < ring.count; index++) {
            if (ring.points[index].starts_bank) {
                draw_cliff(context, &ring.points[index], get_ring_point(ring, index + 1));
            }
        }
    }
}

/* Draws a stone in most quarters of each cell. They are larger away from the edge of the heap. */
static void draw_rubble(wr_draw_context *context, const wr_terrain_body *body,
                        terrain_palette palette) {
    wr_set_paint(context, (warren_paint){palette.solid, palette.line, DETAIL_WIDTH});
    for (size_t i = 0; i < body->cells.count; i++) {
        wr_terrain_cell item = body->cells.items[i];
        wr_seed stream = wr_get_decoration_seed(item.cell);
        wr_point center = sample_cell_point(item.cell, 0.07, &stream);
        double start = sample_range(&stream, 0, 360);
        for (int quarter = 0; quarter < 4 && is_cell_visible(context, item.cell); quarter++) {
            double size = sample_range(&stream, 0, 1);
            double radius = 0.07 + size * (item.is_interior ? 0.24 : 0.15 * size);
            if (wr_random_bool(wr_advance_seed(&stream), item.is_interior ? 1 : 0.85)) {
                wr_point direction = wr_degrees_to_direction(start + 90 * quarter);
                draw_stone(context, wr_add_scaled(center, direction, 0.3), radius, &stream);
            }
        }
    }
}

void wr_draw_terrain_body(wr_draw_context *context, const wr_terrain_body *body, bool has_details) {
    static void (*const draw_details[])(wr_draw_context *, const wr_terrain_body *,
                                        terrain_palette) = {[WR_MATERIAL_WATER] = draw_water,
                                                            [WR_MATERIAL_LAVA] = draw_lava,
                                                            [WR_MATERIAL_CHASM] = draw_chasm,
                                                            [WR_MATERIAL_RUBBLE] = draw_rubble};
    static_assert(WR_COUNT_OF(draw_details) == WR_MATERIAL_COUNT);
    terrain_palette palette = get_palette(context->theme, body);
    if (palette.fill) {
        wr_set_paint(context, (warren_paint){.fill = palette.fill});
        fill_body(context, body, body->material != WR_MATERIAL_CHASM);
    }
    if (has_details) {
        draw_details[body->material](context, body, palette);
    }
    if (palette.bank) {
        wr_set_paint(context, (warren_paint){.stroke = palette.bank, .width = BANK_WIDTH});
        stroke_banks(context, body, 0, 0);
    }
}

/* Returns the point of `bridge` that is `along` its axis and `across` it from its top left. */
static wr_point get_bridge_point(const wr_bridge *bridge, double along, double across) {
    return bridge->axis == WR_X ? (wr_point){bridge->rect.left + along, bridge->rect.top + across}
                                : (wr_point){bridge->rect.left + across, bridge->rect.top + along};
}

void wr_draw_bridge(wr_draw_context *context, const wr_bridge *bridge) {
    constexpr double OVERHANG = 0.3; /* Onto each bank. */
    constexpr double INSET = 0.1;
    constexpr double PLANK_WIDTH = 0.2;
    constexpr double POST_RADIUS = 0.09;
    const wr_theme *theme = context->theme;
    warren_color ink = theme->colors[WR_INK];
    wr_box box = wr_rect_to_box(bridge->rect);
    if (!wr_is_box_visible(context, wr_inflate_box(box, 1))) {
        return;
    }
    double length = bridge->axis == WR_X ? wr_get_box_width(box) : wr_get_box_depth(box);
    double width = wr_get_box_area(box) / length;
    warren_color deck = theme->style == WR_STYLE_INK ? WOOD : theme->colors[WR_FLOOR];
    wr_set_paint(context, (warren_paint){deck, ink, DETAIL_WIDTH});
    int64_t plank_count = (int64_t)round((length + 2 * OVERHANG) / PLANK_WIDTH);
    for (int64_t i = 0; i < plank_count; i++) {
        double start = (double)i * PLANK_WIDTH - OVERHANG;
        wr_segment diagonal = {get_bridge_point(bridge, start, INSET),
                               get_bridge_point(bridge, start + PLANK_WIDTH, width - INSET)};
        wr_draw_box(context, wr_get_segment_bounds(diagonal));
    }
    wr_set_paint(context, (warren_paint){.fill = ink, .stroke = ink, .width = BANK_WIDTH});
    for (int side = 0; side < 2; side++) {
        double across = side ? width - INSET : INSET;
        wr_point start = get_bridge_point(bridge, -OVERHANG, across);
        wr_point end = get_bridge_point(bridge, length + OVERHANG, across);
        wr_draw_segment(context, start, end);
        wr_draw_circle(context, start, POST_RADIUS - BANK_WIDTH / 2);
        wr_draw_circle(context, end, POST_RADIUS - BANK_WIDTH / 2);
    }
}

void wr_draw_terrain_sample(wr_draw_context *context, const wr_terrain *terrain) {
    constexpr int POINT_COUNT = 7;
    wr_bank_point points[POINT_COUNT];
    for (int i = 0; i < POINT_COUNT; i++) {
        wr_point direction = wr_degrees_to_direction(360.0 * i / POINT_COUNT);
        points[i] = (wr_bank_point){
            .position = wr_add_scaled((wr_point){0.5, 0.5}, direction, i % 3 ? 0.52 : 0.44),
            .normal = wr_scale_point(direction, -1),
            .clearance = terrain->material == WR_MATERIAL_CHASM ? 0.5 : 1,
            .seed = wr_get_decoration_seed((wr_cell){i, 0}),
            .starts_bank = true};
    }
    wr_bank_ring ring = {points, POINT_COUNT};
    wr_terrain_cell cell = {.is_interior = terrain->material == WR_MATERIAL_RUBBLE};
    wr_terrain_body body = {.material = terrain->material,
                            .color = terrain->color,
                            .rings = {&ring, 1, 1},
                            .cells = {&cell, 1, 1}};
    wr_draw_terrain_body(context, &body, true);
}
