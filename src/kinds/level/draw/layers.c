#include "kinds/level/draw/layers.h"

#include "kinds/level/draw/entrance.h"
#include "kinds/level/draw/hatch.h"
#include "kinds/level/draw/lines.h"
#include "kinds/level/draw/outdoors.h"
#include "kinds/level/draw/props.h"
#include "kinds/level/draw/routes.h"
#include "kinds/level/draw/street_labels.h"
#include "kinds/level/draw/symbols.h"
#include "kinds/level/draw/terrain.h"

/* The stroke widths of a style, in cells. A value of 0 omits that layer. */
typedef struct style_metrics {
    double outer_wall, inner_wall, grid, hatching;
    double band;        /* The width of the shaded rock around the floor. */
    double shadow;      /* The offset of wall shadows to the south and east. */
    double street_tint; /* The fraction of rock color in a thin level's floor outside rooms. */
} style_metrics;

static const style_metrics metrics_by_style[WR_STYLE_COUNT] = {
    [WR_STYLE_INK] = {.outer_wall = 0.21,
                      .inner_wall = 0.13,
                      .grid = 0.025,
                      .hatching = 0.042,
                      .band = 0.66,
                      .shadow = 0.14,
                      .street_tint = 0.33},
    [WR_STYLE_CLASSIC] = {.outer_wall = 0.1,
                          .inner_wall = 0.15,
                          .grid = 0.035,
                          .street_tint = 0.13},
    [WR_STYLE_PRINT] = {.outer_wall = 0.13, .inner_wall = 0.1, .grid = 0.02, .band = 0.36},
    [WR_STYLE_PLOTTER] = {.outer_wall = 0.08, .inner_wall = 0.08, .grid = 0.02, .hatching = 0.035},
};

/* Returns true if `context` draws at least `min_scale` pixels per cell. */
static bool has_min_scale(const wr_draw_context *context, int min_scale) {
    return context->pixel * min_scale <= 1 + 1e-9;
}

/* Returns true if the level of `data` has open air around it, and not rock. */
static bool is_above_ground(const wr_level_draw_data *data) {
    return data->storey && data->geometry.level->storey->elevation >= 0;
}

/* Draws the walls as filled cells. */
static void draw_solid_walls(wr_draw_context *context, const wr_level_draw_data *data) {
    wr_begin_layer(context, "walls");
    wr_set_paint(context, (warren_paint){.fill = context->theme->colors[WR_INK]});
    wr_draw_cells(context, &data->solid);
}

/* Fills the floor, tints the streets, and draws the highlighted loops over them. */
static void draw_floor_layers(wr_draw_context *context, const wr_level_draw_data *data) {
    const wr_wall_geometry *geometry = &data->geometry;
    const warren_color *colors = context->theme->colors;
    wr_begin_layer(context, "floor");
    wr_set_paint(context, (warren_paint){.fill = colors[WR_FLOOR]});
    if (geometry->floor.words && !has_min_scale(context, WR_MIN_OUTLINE_SCALE)) {
        wr_draw_cells(context, &geometry->floor);
    } else {
        wr_draw_floor(context, geometry, &geometry->floor);
    }
    if (data->streets.words) {
        wr_set_paint(context,
                     (warren_paint){.fill = wr_mix_colors(
                                        colors[WR_FLOOR], colors[WR_ROCK],
                                        metrics_by_style[context->theme->style].street_tint)});
        wr_draw_floor(context, geometry, &data->streets);
    }
    wr_begin_layer(context, "loops");
    wr_draw_loops(context, geometry);
}

/* Draws a level without rooms or symbols: floor, walls, solution and overview markers. */
static void draw_maze(wr_draw_context *context, const wr_drawable *drawable) {
    const wr_level_draw_data *data = drawable->state;
    const wr_wall_geometry *geometry = &data->geometry;
    draw_floor_layers(context, data);
    if (data->solid.words) {
        draw_solid_walls(context, data);
    } else {
        bool is_light =
            context->theme->style == WR_STYLE_PRINT || context->theme->style == WR_STYLE_PLOTTER;
        warren_paint paint = {.stroke = context->theme->colors[WR_INK],
                              .width = is_light ? 0.1 : 0.2,
                              .is_sharp = true};
        wr_begin_layer(context, "walls");
        wr_draw_edges(context, geometry->walls, wr_set_pixel_aligned_paint(context, paint));
    }
    wr_draw_solution(context, geometry);
    wr_draw_overview_markers(context, geometry);
}

/* Draws a band of rock along the boundary of `geometry`, if `style` has one. */
static void draw_rock_band(wr_draw_context *context, const wr_wall_geometry *geometry,
                           const style_metrics *style) {
    if (style->band > 0 && has_min_scale(context, WR_MIN_OUTLINE_SCALE)) {
        wr_set_paint(context, (warren_paint){.stroke = context->theme->colors[WR_ROCK],
                                             .width = 2 * style->band});
        wr_draw_edges(context, geometry->straight_boundary, (wr_point){0, 0});
        wr_draw_displaced_walls(context, geometry, true, (wr_point){0, 0});
    }
}

/* Draws the rock: a filled background in the classic style, or a band along the boundary. */
static void draw_rock(wr_draw_context *context, const wr_wall_geometry *geometry,
                      const style_metrics *style) {
    const warren_color *colors = context->theme->colors;
    wr_begin_layer(context, "rock");
    if (context->theme->style == WR_STYLE_CLASSIC && colors[WR_ROCK] != colors[WR_PAPER]) {
        wr_set_paint(context, (warren_paint){.fill = colors[WR_ROCK]});
        wr_draw_box(context,
                    (wr_box){-1, -1, geometry->floor.width + 1, geometry->floor.height + 1});
    }
    draw_rock_band(context, geometry, style);
}

/* Draws the shadows of the walls. They have the rock's color, so they show only on the floor. */
static void draw_shadows(wr_draw_context *context, const wr_wall_geometry *geometry,
                         const style_metrics *style) {
    warren_paint paint = {
        .stroke = context->theme->colors[WR_ROCK], .width = style->outer_wall, .is_sharp = true};
    double shadow_offset = round(style->shadow / context->pixel) * context->pixel;
    wr_begin_layer(context, "shadows");
    wr_point offset = wr_add_points(wr_set_pixel_aligned_paint(context, paint),
                                    (wr_point){shadow_offset, shadow_offset});
    wr_draw_edges(context, geometry->walls, offset);
    paint.is_sharp = false;
    wr_set_pixel_aligned_paint(context, paint);
    wr_draw_displaced_walls(context, geometry, true, offset);
    wr_draw_displaced_walls(context, geometry, false, offset);
}

/* Strokes the walls between floor cells (thin levels only), then those next to rock. */
static void draw_walls(wr_draw_context *context, const wr_wall_geometry *geometry,
                       const style_metrics *style) {
    wr_begin_layer(context, "walls");
    for (int is_outer = geometry->level->is_thick; is_outer <= 1; is_outer++) {
        warren_paint paint = {.stroke = context->theme->colors[WR_INK],
                              .width = is_outer ? style->outer_wall : style->inner_wall,
                              .is_sharp = true};
        wr_point offset = wr_set_pixel_aligned_paint(context, paint);
        if (!is_outer || geometry->level->is_thick || style->outer_wall > style->inner_wall) {
            wr_draw_edges(context, is_outer ? geometry->straight_boundary : geometry->walls,
                          offset);
        }
        paint.is_sharp = false;
        wr_set_pixel_aligned_paint(context, paint);
        wr_draw_displaced_walls(context, geometry, is_outer, offset);
    }
}

/* Starts `layer` with the paint of the grid, and stores in `*offset` the offset that aligns it with
 * the pixels. Returns false if the grid is not drawn. */
static bool begin_grid(wr_draw_context *context, const char *layer, wr_point *offset) {
    const wr_theme *theme = context->theme;
    if (theme->appearance->hides_grid || !has_min_scale(context, WR_MIN_GRID_SCALE)) {
        return false;
    }
    warren_paint paint = {.stroke = theme->colors[WR_GRID],
                          .width = metrics_by_style[theme->style].grid,
                          .is_sharp = true};
    wr_begin_layer(context, layer);
    *offset = wr_set_pixel_aligned_paint(context, paint);
    return true;
}

/* Draws the terrain of `data`, if it has any, and then its bridges. */
static void draw_terrain(wr_draw_context *context, const wr_level_draw_data *data) {
    const wr_level *level = data->geometry.level;
    if (level->terrain.count == 0) {
        return;
    }
    wr_begin_layer(context, "terrain");
    for (size_t i = 0; i < data->terrain.count; i++) {
        wr_draw_terrain_body(context, &data->terrain.items[i],
                             has_min_scale(context, WR_MIN_GRID_SCALE));
    }
    for (size_t i = 0; i < level->terrain.count; i++) {
        const wr_terrain *terrain = &level->terrain.items[i];
        for (size_t bridge = 0; bridge < terrain->bridges.count; bridge++) {
            wr_draw_bridge(context, &terrain->bridges.items[bridge]);
        }
    }
}

/* Draws the hatching and the stones of `data`. Hatching is drawn once, with the drawable's own
 * `state`. */
static void draw_rock_texture(wr_draw_context *context, const wr_drawable *drawable,
                              const wr_level_draw_data *data) {
    const wr_wall_geometry *geometry = &data->geometry;
    const wr_theme *theme = context->theme;
    const style_metrics *style = &metrics_by_style[theme->style];
    if (!is_above_ground(data) && style->hatching > 0 &&
        has_min_scale(context, WR_MIN_HATCH_SCALE)) {
        wr_begin_layer(context, "hatching");
        if (data == drawable->state) {
            wr_set_paint(context,
                         (warren_paint){.stroke = theme->colors[WR_INK], .width = style->hatching});
            wr_draw_hatching(context, geometry, data->hidden ? &data->hidden->geometry : NULL);
        }
        wr_set_paint(context, (warren_paint){.stroke = theme->colors[WR_INK],
                                             .width = 0.7 * style->hatching});
        wr_draw_cave_stones(context, geometry);
    }
}

/* Draws the floor of `data` and all that is on or around it but the rock. Details that are too
 * small at this scale are omitted. */
static void draw_rooms(wr_draw_context *context, const wr_drawable *drawable,
                       const wr_level_draw_data *data) {
    const wr_wall_geometry *geometry = &data->geometry;
    const wr_theme *theme = context->theme;
    const style_metrics *style = &metrics_by_style[theme->style];
    wr_point offset;
    if (data->storey) {
        /* The floor of a round cellar covers parts of cells that are hatched as rock. */
        draw_rock_texture(context, drawable, data);
        wr_draw_storey_floor(context, data->storey);
    } else {
        draw_floor_layers(context, data);
    }
    if (!data->storey && style->shadow > 0 && has_min_scale(context, WR_MIN_HATCH_SCALE)) {
        draw_shadows(context, geometry, style);
    }
    if (begin_grid(context, "grid", &offset)) {
        if (data->storey) {
            wr_draw_edges(context, data->storey->grid, offset);
        } else {
            wr_draw_grid(context, geometry, offset);
        }
    }
    if (!data->storey) {
        draw_rock_texture(context, drawable, data);
    }
    draw_terrain(context, data);
    wr_draw_solution(context, geometry);
    bool has_symbols =
        drawable->medium != WARREN_MEDIUM_PIXELS || has_min_scale(context, WR_MIN_SYMBOL_SCALE);
    if (has_symbols && geometry->level->props.count > 0) {
        wr_begin_layer(context, "props");
        wr_draw_props(context, geometry->level);
    }
    if (has_symbols) {
        wr_begin_layer(context, "features");
        wr_draw_features(context, geometry);
    }
    if (data->storey) {
        wr_draw_storey_walls(context, data->storey, style->inner_wall);
    } else if (data->solid.words) {
        draw_solid_walls(context, data);
    } else {
        draw_walls(context, geometry, style);
    }
    if (has_symbols) {
        wr_begin_layer(context, "doors");
        wr_draw_doors(context, geometry, style->inner_wall);
        wr_draw_lock_numbers(context, geometry);
        wr_draw_entrance(context, drawable, geometry, style->outer_wall);
    }
}

/* Paints the floor cells of `geometry` as rock. Where a wall is displaced into a cell, the part
 * behind it shows on a tabletop, and must look the same whatever lies beyond. */
static void erase_floor_cells(wr_draw_context *context, const wr_wall_geometry *geometry) {
    wr_begin_layer(context, "rock");
    wr_set_paint(context, (warren_paint){.fill = context->theme->colors[WR_ROCK]});
    wr_wall_geometry undisplaced = {.level = geometry->level, .floor = geometry->floor};
    wr_draw_floor(context, &undisplaced, &geometry->floor);
}

/* Draws a level with rooms. Hidden floor is drawn first and the player view over it, so that in the
 * cells that players can reach, the picture does not depend on what is hidden. */
static void draw_dungeon(wr_draw_context *context, const wr_drawable *drawable) {
    const wr_level_draw_data *data = drawable->state;
    const style_metrics *style = &metrics_by_style[context->theme->style];
    if (is_above_ground(data)) {
        wr_draw_outdoors(context, data->storey, has_min_scale(context, WR_MIN_HATCH_SCALE));
        wr_point offset;
        if (data->geometry.level->storey->elevation == 0 &&
            begin_grid(context, "yard-grid", &offset)) {
            wr_draw_grid(context, &data->geometry, offset);
        }
    } else {
        draw_rock(context, &data->geometry, style);
    }
    if (data->hidden) {
        draw_rock_band(context, &data->hidden->geometry, style);
        draw_rooms(context, drawable, data->hidden);
    }
    if (drawable->medium == WARREN_MEDIUM_TABLETOP && !data->storey &&
        context->theme->style != WR_STYLE_PLOTTER) {
        erase_floor_cells(context, &data->geometry);
    }
    draw_rooms(context, drawable, data);
}

bool wr_draw_level(wr_draw_context *context, const wr_drawable *drawable) {
    const wr_level_draw_data *data = drawable->state;
    if (data->geometry.is_maze) {
        draw_maze(context, drawable);
    } else {
        draw_dungeon(context, drawable);
    }
    if (has_min_scale(context, WR_MIN_GRID_SCALE) && drawable->medium != WARREN_MEDIUM_TABLETOP) {
        wr_draw_opening_arrows(context, &data->geometry,
                               wr_get_level_set(drawable->map)->world_part != NULL);
        wr_draw_seams(context, drawable->map);
    }
    if (data->labels) {
        wr_begin_layer(context, "numbers");
        wr_draw_room_labels(context, &data->geometry, data->labels);
        wr_draw_street_labels(context, data->geometry.level);
    }
    return true;
}
