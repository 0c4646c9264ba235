/* Initializes the drawable of a level: its scale, its legend, and the details that are large enough
 * to draw. */
#include <warren/world.h>

#include "kinds/level/draw/battle_areas.h"
#include "kinds/level/draw/layers.h"
#include "kinds/level/draw/printed_key.h"
#include "kinds/level/draw/props.h"
#include "kinds/level/draw/routes.h"
#include "kinds/level/draw/storey_walls.h"
#include "kinds/level/draw/symbols.h"
#include "kinds/level/output/labels.h"
#include "kinds/level/output/player_view.h"
#include "kinds/level/types/door_types.h"
#include "render/drawing.h"

static constexpr double MAX_DEFAULT_TABLETOP_SCALE = 70; /* In pixels per cell. */
static constexpr double MAX_DEFAULT_PIXEL_COUNT = 16e6;

/* In pixels. */
static constexpr double TARGET_MAZE_SIDE = 1200;
static constexpr double TARGET_DUNGEON_SIDE = 1920;

/* Returns true if `map` is an overview of a world. Each cell then represents many levels, and the
 * stairs mark the start and the goal. */
static bool is_overview(const warren_map *map) {
    return wr_get_level_set(map)->world_part && wr_get_level_set(map)->world_part->tier > 0;
}

/* Returns true if the level of `drawable` is drawn as walls alone: it is an overview, or has no
 * rooms, doors, features, props or terrain. The stairs of a puzzle only mark its ends, except on a
 * tabletop. */
static bool is_maze(const wr_drawable *drawable) {
    const wr_level *level = &wr_get_levels(drawable->map)[drawable->index];
    bool is_puzzle = drawable->map->ops->is_puzzle && drawable->medium != WARREN_MEDIUM_TABLETOP;
    return is_overview(drawable->map) ||
           (level->rooms.count == 0 && level->doors.count == 0 && level->props.count == 0 &&
            level->terrain.count == 0 && (level->features.count == 0 || is_puzzle));
}

/* Returns the fewest pixels per cell at which the walls of `level` stay distinct. */
static double get_min_scale(const wr_level *level) {
    return level->is_thick ? 1 : 2;
}

/* Returns the pixels per cell that give the image a convenient size within the limits of its
 * medium. */
static double compute_default_scale(const wr_drawable *drawable, const wr_level *level) {
    double cell_count = (double)level->width * level->height * (double)drawable->count;
    double longest_side = WR_MAX(level->width, level->height) * ceil(sqrt((double)drawable->count));
    if (drawable->medium == WARREN_MEDIUM_TABLETOP) {
        double max_scale =
            WR_MIN(WR_MAX_TABLETOP_SIDE / longest_side, sqrt(WR_MAX_TABLETOP_PIXELS / cell_count));
        return floor(wr_clamp(max_scale, 1, MAX_DEFAULT_TABLETOP_SCALE));
    }
    double preferred_scale =
        is_maze(drawable)
            ? wr_clamp(TARGET_MAZE_SIDE / longest_side, 8, is_overview(drawable->map) ? 100 : 40)
            : wr_clamp(TARGET_DUNGEON_SIDE / longest_side, 24, 48);
    double max_scale =
        WR_MIN(sqrt(MAX_DEFAULT_PIXEL_COUNT / cell_count), 0.9 * WR_MAX_IMAGE_SIDE / longest_side);
    double scale = wr_clamp(WR_MIN(preferred_scale, max_scale), get_min_scale(level), INFINITY);
    return scale >= 8 ? 2 * floor(scale / 2) : floor(scale);
}

/* Fills `data->solid` with the rock cells that touch floor at a side or a corner. Returns false if
 * allocation fails. */
[[nodiscard]] static bool find_solid_rock(wr_level_draw_data *data, wr_arena *arena) {
    const wr_bitmap *floor = &data->geometry.floor;
    wr_bitmap *solid = &data->solid;
    if (!wr_bitmap_init(solid, arena, floor->width, floor->height)) {
        return false;
    }
    for (int32_t y = 0; y < floor->height; y++) {
        uint64_t *row = wr_bitmap_get_row(solid, y);
        for (int32_t near_y = WR_MAX(y - 1, 0); near_y <= y + 1 && near_y < floor->height;
             near_y++) {
            const uint64_t *words = wr_bitmap_get_row(floor, near_y);
            for (size_t i = 0; i < floor->stride; i++) {
                uint64_t dilated = words[i] | words[i] << 1 | words[i] >> 1 |
                                   (i > 0 ? words[i - 1] >> 63 : 0) |
                                   (i + 1 < floor->stride ? words[i + 1] << 63 : 0);
                row[i] |= dilated & ~wr_bitmap_get_row(floor, y)[i];
            }
        }
        row[floor->stride - 1] &= UINT64_MAX >> (floor->stride * 64 - (size_t)floor->width);
    }
    return true;
}

/* Fills `data->streets` with the floor cells that are in no room. Returns false if allocation
 * fails. */
[[nodiscard]] static bool find_streets(wr_level_draw_data *data, wr_arena *arena) {
    const wr_level *level = data->geometry.level;
    if (!wr_bitmap_init(&data->streets, arena, level->width, level->height)) {
        return false;
    }
    if (level->floor.words) {
        memcpy(data->streets.words, level->floor.words,
               level->floor.stride * (size_t)level->height * sizeof(uint64_t));
    } else {
        wr_bitmap_fill_rect(&data->streets, 0, 0, level->width, level->height, true);
    }
    for (size_t i = 0; i < level->rooms.count; i++) {
        const wr_shape *shape = &level->rooms.items[i].shape;
        for (int32_t y = (int32_t)shape->box.top; y < shape->box.bottom; y++) {
            for (int32_t x = (int32_t)shape->box.left; x < shape->box.right; x++) {
                if (wr_shape_has_cell(shape, x, y)) {
                    wr_bitmap_clear_bit(&data->streets, x, y);
                }
            }
        }
    }
    return true;
}

/* Draws one grid cell as a legend symbol. */
static void draw_cell_legend(wr_draw_context *context) {
    wr_set_paint(context, (warren_paint){context->theme->colors[WR_FLOOR],
                                         context->theme->colors[WR_GRID], 0.05});
    wr_draw_box(context, (wr_box){0, 0, 1, 1});
}

/* Sets the unit of the scale bar from the map's cell label, if that is a number and a short
 * unit. */
static void set_scale_bar_unit(wr_drawable *drawable) {
    wr_cell_size size = wr_get_cell_size(drawable->map);
    if (size.length > 0 && strlen(size.unit) <= WR_MAX_UNIT_BYTES) {
        drawable->unit = size.unit + (*size.unit == ' ');
        drawable->unit_length = size.length;
    }
}

/* Appends the legend entry that gives the size of a cell, unless the cell label is empty. Returns
 * false if allocation fails. */
[[nodiscard]] static bool append_cell_legend(wr_drawable *drawable) {
    static const char prefix[] = "Square: ";
    const char *label = wr_get_cell_label(drawable->map);
    char *text = WR_NEW(drawable->arena, char, sizeof prefix + strlen(label));
    if (!text) {
        return false;
    }
    memcpy(text, prefix, sizeof prefix);
    memcpy(text + strlen(prefix), label, strlen(label) + 1);
    return !*label ||
           WR_PUSH(drawable->arena, &drawable->legend, (wr_legend_entry){text, draw_cell_legend});
}

/* Appends every legend entry that `level` needs. Returns false if allocation fails. */
[[nodiscard]] static bool build_legend(wr_drawable *drawable, const wr_level *level) {
    if (is_overview(drawable->map)) {
        return append_cell_legend(drawable) && wr_append_marker_legend(drawable, level);
    }
    if (!is_maze(drawable)) {
        set_scale_bar_unit(drawable);
    }
    return (is_maze(drawable) ||
            (append_cell_legend(drawable) && wr_append_symbol_legend(drawable, level))) &&
           wr_append_storey_legend(drawable, level) && wr_append_loop_legend(drawable, level) &&
           wr_append_seam_legend(drawable) && wr_append_prop_legend(drawable, level);
}

/* Returns the longest tread of a stair-stepped wall that is drawn as a diagonal. A flatter diagonal
 * passes closer to cell centers, which must not obscure the side of a thin wall that a cell is on,
 * or deviate far from the walls exported to a virtual tabletop. */
static int get_max_tread_length(const wr_drawable *drawable, const wr_level *level) {
    return drawable->medium == WARREN_MEDIUM_TABLETOP ? WR_TABLETOP_TREAD_LENGTH
           : level->is_thick                          ? WR_MAX_TREAD_LENGTH
                                                      : 3;
}

/* Computes the parts of `data` that are drawn at `scale` pixels per cell, which is infinite for
 * paper and vector output. The `level` and `foreground` of its geometry must be set. Returns false
 * if allocation fails. */
[[nodiscard]] static bool init_draw_data(wr_level_draw_data *data, const wr_drawable *drawable,
                                         double scale) {
    const wr_level *level = data->geometry.level;
    wr_render_style style = drawable->theme->style;
    bool is_tabletop = drawable->medium == WARREN_MEDIUM_TABLETOP;
    bool is_coarse = scale < WR_MIN_OUTLINE_SCALE;
    bool uses_tints = style == WR_STYLE_INK || style == WR_STYLE_CLASSIC;
    bool has_solid_walls = level->is_thick && style != WR_STYLE_PLOTTER &&
                           (is_coarse || (uses_tints && is_maze(drawable)));
    bool has_streets =
        !level->is_thick && !level->storey && level->rooms.count > 0 && uses_tints && !is_coarse;
    bool has_numbers = level->rooms.count > 0 && !is_tabletop &&
                       !drawable->theme->appearance->hides_numbers && scale >= WR_MIN_NUMBER_SCALE;
    data->geometry.is_maze = is_maze(drawable);
    if (!wr_build_wall_geometry(
            &data->geometry, is_coarse || level->storey ? 0 : get_max_tread_length(drawable, level),
            drawable->arena)) {
        return false;
    }
    data->labels = has_numbers ? wr_place_room_labels(&data->geometry, drawable->arena) : NULL;
    data->storey = level->storey ? wr_build_storey_geometry(level, drawable->arena) : NULL;
    return (!has_numbers || data->labels) && (!level->storey || data->storey) &&
           wr_trace_terrain(&data->geometry, drawable->arena, &data->terrain) &&
           (!has_solid_walls || find_solid_rock(data, drawable->arena)) &&
           (!has_streets || find_streets(data, drawable->arena));
}

/* Like init_draw_data for a tabletop, whose picture players see: `data` gets the player view of its
 * level, and `data->hidden` the floor behind secret doors. */
[[nodiscard]] static bool init_tabletop_data(wr_level_draw_data *data, const wr_drawable *drawable,
                                             double scale) {
    const wr_level *level = data->geometry.level;
    wr_arena *arena = drawable->arena;
    bool is_window = wr_get_level_set(drawable->map)->world_part != NULL;
    wr_level *visible = WR_NEW(arena, wr_level, 1);
    if (!visible || !wr_copy_visible_level(level, is_window, arena, visible)) {
        return false;
    }
    data->geometry.level = visible;
    if (!wr_has_secret_door(level)) {
        /* These routes are drawn only if they cannot lead through a secret door. */
        visible->solution = level->solution;
        visible->highlights = level->highlights;
        return init_draw_data(data, drawable, scale);
    }
    wr_level *hidden = WR_NEW(arena, wr_level, 1);
    wr_level_draw_data *hidden_data = WR_NEW(arena, wr_level_draw_data, 1);
    if (!hidden || !hidden_data || !wr_copy_hidden_level(level, visible, arena, hidden)) {
        return false;
    }
    *hidden_data = (wr_level_draw_data){.geometry = {.level = hidden, .foreground = visible}};
    data->hidden = hidden_data;
    return init_draw_data(data, drawable, scale) && init_draw_data(hidden_data, drawable, scale);
}

bool wr_init_level_drawable(wr_drawable *drawable) {
    const wr_level *level = &wr_get_levels(drawable->map)[drawable->index];
    drawable->describe_key = wr_describe_printed_key;
    drawable->find_battle_areas = wr_find_battle_areas;
    bool is_tabletop = drawable->medium == WARREN_MEDIUM_TABLETOP;
    drawable->scale = compute_default_scale(drawable, level);
    double scale = drawable->requested_scale > 0 ? drawable->requested_scale : drawable->scale;
    if (drawable->medium == WARREN_MEDIUM_PIXELS && scale < get_min_scale(level)) {
        return wr_fail(drawable->error, WARREN_ERROR_USAGE,
                       "scale must be at least %s per cell to keep walls distinct; got %s",
                       level->is_thick ? "1 pixel" : "2 pixels", wr_format_number(scale).text);
    }
    /* The margin holds the arrows, or the hatching of walls on the border. */
    double margin = level->storey ? 0.5 : is_maze(drawable) || level->is_thick ? 1 : 1.5;
    wr_level_draw_data *data = WR_NEW_ZEROED(drawable->arena, wr_level_draw_data, 1);
    drawable->box =
        wr_inflate_box((wr_box){0, 0, level->width, level->height}, is_tabletop ? 0 : margin);
    if (drawable->medium == WARREN_MEDIUM_PAPER && level->is_thick && level->rooms.count > 0) {
        /* Rock that is beyond the hatching would only make the map smaller on its page. */
        wr_box floor_box = wr_inflate_box(wr_rect_to_box(wr_find_floor_bounds(level)), 2);
        drawable->box = wr_intersect_boxes(drawable->box, floor_box);
    }
    drawable->level_name = wr_get_storey_name(level);
    drawable->state = data;
    drawable->draw = wr_draw_level;
    if (!data || drawable->is_layout_only) {
        return data != NULL;
    }
    data->geometry.level = level;
    if (is_tabletop) {
        return is_maze(drawable) ? init_draw_data(data, drawable, scale)
                                 : init_tabletop_data(data, drawable, scale);
    }
    return init_draw_data(data, drawable,
                          drawable->medium == WARREN_MEDIUM_PIXELS ? scale : INFINITY) &&
           build_legend(drawable, level);
}
