/* Draws buildings from above: shadows, roofs, the slopes that face away from the sun, and
 * ridges. */
#include "kinds/town/draw/town.h"

constexpr int TONE_COUNT = 5;
constexpr int BATCH_CAPACITY = 256;
constexpr int MAX_DISJOINT_WINGS = 2;

/* At a small scale, a building up to the second height casts the shadow of the first. */
constexpr double TYPICAL_HOUSE_HEIGHT = 7;
constexpr double MAX_THIN_SHADOW_HEIGHT = 12;

/* Returns the roof colour of `building`: the recipe's, or a random tone of the theme's. */
static warren_color get_roof_color(const wr_theme *theme, const wr_building *building) {
    static const warren_color tiles[TONE_COUNT] = {0xc9714fff, 0xd98e62ff, 0xb9694eff, 0xd9a877ff,
                                                   0xcc7f58ff};
    warren_color theme_color = theme->colors[WR_ROOF];
    if (!wr_is_painted(theme) || building->color) {
        return wr_is_painted(theme) ? building->color : theme_color;
    }
    uint32_t tone = wr_random_index(wr_mix_bits(building->region), TONE_COUNT);
    return theme->appearance->has_color[WR_ROOF]
               ? wr_mix_colors(theme_color, theme->colors[WR_FLOOR], 0.05 * tone)
               : wr_mix_colors(theme_color, tiles[tone], 0.75);
}

bool wr_sort_roofs(wr_town_drawing *drawing, const wr_theme *theme, wr_arena *arena) {
    size_t count = drawing->town->buildings.count;
    wr_sort_entry *roofs = WR_NEW(arena, wr_sort_entry, count);
    for (uint32_t i = 0; roofs && i < count; i++) {
        roofs[i] = (wr_sort_entry){get_roof_color(theme, &drawing->town->buildings.items[i]), i};
    }
    drawing->roofs = roofs;
    return roofs && wr_sort_entries(roofs, count, arena);
}

/* Draws the shadow of `wing` as a polygon. */
static void draw_shadow(wr_draw_context *context, const wr_wing *wing) {
    const wr_ring *ring = &wing->outline;
    wr_point offset = wr_get_shadow_offset(WR_MIN(wing->height, 30));
    wr_segment before = wr_get_ring_edge(ring, ring->count - 1);
    bool was_far = wr_cross(offset, wr_subtract_points(before.to, before.from)) > 0;
    /* The hull of the outline and its shifted copy. */
    for (uint32_t i = 0; i < ring->count; i++) {
        wr_segment edge = wr_get_ring_edge(ring, i);
        bool is_far = wr_cross(offset, wr_subtract_points(edge.to, edge.from)) > 0;
        (i == 0 ? wr_path_move_to : wr_path_line_to)(context,
                                                     wr_add_scaled(edge.from, offset, was_far));
        if (is_far != was_far) {
            wr_path_line_to(context, wr_add_scaled(edge.from, offset, is_far));
        }
        was_far = is_far;
    }
    wr_path_close(context);
    wr_path_end(context);
}

/* Draws a shadow that is under a pixel long, as a line beside each eave that faces away from the
 * sun. */
static void draw_thin_shadow(wr_draw_context *context, const wr_wing *wing) {
    wr_point offset = wr_get_shadow_offset(TYPICAL_HOUSE_HEIGHT / 2);
    for (uint32_t i = 0; i < wing->outline.count; i++) {
        wr_segment eave = wr_get_ring_edge(&wing->outline, i);
        if (wr_cross(offset, wr_subtract_points(eave.to, eave.from)) > 0) {
            wr_draw_segment(context, wr_add_points(eave.from, offset),
                            wr_add_points(eave.to, offset));
        }
    }
}

static void draw_outline(wr_draw_context *context, const wr_wing *wing) {
    wr_draw_ring(context, wing->outline.points, wing->outline.count);
}

/* Fills the half of a gabled roof that faces away from the sun. */
static void draw_gabled_shade(wr_draw_context *context, const wr_wing *wing) {
    const wr_ring *ring = &wing->outline;
    wr_segment ridge = wing->ridge;
    if (wr_cross(wr_subtract_points(ridge.to, ridge.from), wr_get_shadow_offset(1)) < 0) {
        ridge = (wr_segment){ridge.to, ridge.from};
    }
    wr_point along = wr_subtract_points(ridge.to, ridge.from);
    uint32_t first = 0; /* The last corner in the sun. */
    for (uint32_t i = 0; i < ring->count; i++) {
        wr_segment edge = wr_get_ring_edge(ring, i);
        bool enters = wr_cross(along, wr_subtract_points(edge.from, ridge.from)) <= 0 &&
                      wr_cross(along, wr_subtract_points(edge.to, ridge.from)) > 0;
        first = enters ? i : first;
    }
    wr_path_move_to(context, ridge.from);
    wr_path_line_to(context, ridge.to);
    for (uint32_t step = 1; step <= ring->count; step++) {
        wr_point corner = ring->points[(first + step) % ring->count];
        if (wr_cross(along, wr_subtract_points(corner, ridge.from)) > 0) {
            wr_path_line_to(context, corner);
        }
    }
    wr_path_close(context);
    wr_path_end(context);
}

/* Fills the slopes of the roof of `wing` that face away from the sun. */
static void draw_shade(wr_draw_context *context, const wr_wing *wing) {
    if (!wing->is_hipped) {
        draw_gabled_shade(context, wing);
    }
    for (uint32_t i = 0; wing->is_hipped && i < wing->outline.count; i++) {
        wr_segment eave = wr_get_ring_edge(&wing->outline, i);
        if (wr_cross(wr_get_shadow_offset(1), wr_subtract_points(eave.to, eave.from)) > 0) {
            wr_point slope[] = {eave.from, eave.to,
                                wr_get_nearest_segment_point(wing->ridge, eave.to),
                                wr_get_nearest_segment_point(wing->ridge, eave.from)};
            wr_draw_ring(context, slope, WR_COUNT_OF(slope));
        }
    }
}

/* Draws the ridge of `wing`, and its hips if it has any. */
static void draw_ridges(wr_draw_context *context, const wr_wing *wing) {
    if (!wr_are_points_equal(wing->ridge.from, wing->ridge.to)) {
        wr_draw_segment(context, wing->ridge.from, wing->ridge.to);
    }
    for (uint32_t i = 0; wing->is_hipped && i < wing->outline.count; i++) {
        wr_point corner = wing->outline.points[i];
        wr_draw_segment(context, corner, wr_get_nearest_segment_point(wing->ridge, corner));
    }
}

/* Wings of one colour that do not overlap, so that each step can be done for all at once. */
typedef struct wing_batch {
    const wr_wing *wings[BATCH_CAPACITY];
    size_t count;
    warren_color color;
} wing_batch;

/* Sets `paint`, and calls `draw` for each of `wings`. */
static void draw_each_wing(wr_draw_context *context, const wing_batch *wings, warren_paint paint,
                           void (*draw)(wr_draw_context *, const wr_wing *)) {
    wr_set_paint(context, paint);
    for (size_t i = 0; i < wings->count; i++) {
        draw(context, wings->wings[i]);
    }
}

/* Draws the outlines, shading and ridges of `wings`, and empties the batch. */
static void draw_batch(wr_draw_context *context, wing_batch *wings) {
    const wr_theme *theme = context->theme;
    warren_color line = wr_is_painted(theme)
                            ? wr_mix_colors(wings->color, theme->colors[WR_INK], 0.85)
                            : theme->colors[WR_INK];
    draw_each_wing(context, wings,
                   (warren_paint){wings->color, line, 0.45, .is_sharp = true, .is_disjoint = true},
                   draw_outline);
    draw_each_wing(context, wings,
                   (warren_paint){.fill = wr_get_translucent_ink(theme, 0.2), .is_disjoint = true},
                   draw_shade);
    if (wr_shows_fine_lines(context)) {
        draw_each_wing(context, wings,
                       (warren_paint){.stroke = line, .width = 0.22, .is_sharp = true},
                       draw_ridges);
    }
    wings->count = 0;
}

static bool is_building_visible(const wr_draw_context *context, const wr_town_drawing *drawing,
                                const wr_building *building) {
    return wr_is_box_visible(
        context, wr_inflate_box(wr_get_town_shape(drawing->map, building->region).box, 5));
}

/* Draws the roofs of the visible buildings, in batches of one colour. */
static void draw_roofs(wr_draw_context *context, const wr_town_drawing *drawing) {
    wing_batch wings = {.count = 0};
    for (size_t i = 0; i < drawing->town->buildings.count && !context->failed; i++) {
        const wr_building *building = &drawing->town->buildings.items[drawing->roofs[i].index];
        uint32_t count = is_building_visible(context, drawing, building) ? building->wing_count : 0;
        for (uint32_t wing = 0; wing < count; wing++) {
            if (wings.count == BATCH_CAPACITY || drawing->roofs[i].key != wings.color ||
                count > MAX_DISJOINT_WINGS) {
                draw_batch(context, &wings);
            }
            wings.color = (warren_color)drawing->roofs[i].key;
            wings.wings[wings.count++] = &building->wings[wing];
        }
    }
    draw_batch(context, &wings);
}

/* Draws only the footprints: for a plotter, which cannot hide lines, and for a small scale. */
static void draw_footprints(wr_draw_context *context, const wr_town_drawing *drawing) {
    bool is_plotted = context->theme->style == WR_STYLE_PLOTTER;
    warren_paint paint = {0, wr_is_painted(context->theme) ? 0 : context->theme->colors[WR_INK],
                          0.45, .is_sharp = true};
    for (size_t i = 0; i < drawing->town->buildings.count && !context->failed; i++) {
        const wr_building *building = &drawing->town->buildings.items[drawing->roofs[i].index];
        if (i == 0 || drawing->roofs[i].key != drawing->roofs[i - 1].key) {
            /* With no outlines or shade, the roof alone must be as dark as they would make it. */
            paint.fill = wr_mix_colors((warren_color)drawing->roofs[i].key,
                                       context->theme->colors[WR_INK], paint.stroke ? 0 : 0.25);
            wr_set_paint(context, paint);
        }
        if (is_building_visible(context, drawing, building)) {
            wr_shape footprint = wr_get_town_shape(drawing->map, building->region);
            wr_draw_shape(context, &footprint);
            if (is_plotted) {
                draw_ridges(context, &building->wings[building->wing_count - 1]);
            }
        }
    }
}

/* Draws the thin shadows if `is_thin_pass`, and otherwise the polygonal ones. */
static void draw_shadows(wr_draw_context *context, const wr_town_drawing *drawing,
                         bool is_thin_pass) {
    warren_color shadow = wr_get_translucent_ink(context->theme, 0.22);
    wr_set_paint(context, is_thin_pass ? (warren_paint){.stroke = shadow, .width = 1}
                                       : (warren_paint){.fill = shadow});
    for (size_t i = 0; i < drawing->town->buildings.count; i++) {
        const wr_building *building = &drawing->town->buildings.items[i];
        bool is_thin = !wr_shows_fine_lines(context) && building->height <= MAX_THIN_SHADOW_HEIGHT;
        uint32_t count = is_thin == is_thin_pass && is_building_visible(context, drawing, building)
                             ? building->wing_count
                             : 0;
        for (uint32_t wing = 0; wing < count; wing++) {
            (is_thin ? draw_thin_shadow : draw_shadow)(context, &building->wings[wing]);
        }
    }
}

void wr_draw_buildings(wr_draw_context *context, const wr_town_drawing *drawing) {
    if (context->theme->style == WR_STYLE_PLOTTER || !wr_shows_detail(context)) {
        wr_begin_layer(context, "buildings");
        draw_footprints(context, drawing);
        return;
    }
    if (wr_is_painted(context->theme)) {
        wr_begin_layer(context, "shadows");
        draw_shadows(context, drawing, false);
        draw_shadows(context, drawing, true);
    }
    wr_begin_layer(context, "buildings");
    draw_roofs(context, drawing);
}
