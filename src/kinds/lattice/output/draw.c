/* Draws a maze on a lattice: its floor, its solution, thin walls, and an arrow at each end. */
#include "base/number.h"
#include "base/sort.h"
#include "kinds/lattice/geometry.h"
#include "kinds/lattice/ops.h"
#include "kinds/lattice/output/route.h"
#include "render/drawing.h"
#include "render/maze_marks.h"

/* In cell sizes. The margin holds the arrows. */
constexpr double MARGIN = 1.2;
constexpr double ARROW_DISTANCE = 0.62;
constexpr double ARROW_SIZE = 1.25;
constexpr double OUTER_WALL_WIDTH = 0.2;
constexpr double SOLUTION_WIDTH = 0.22;
constexpr double GRAY_SOLUTION_WIDTH = 0.36; /* Only its width tells it from the walls. */

/* The default image is about this many pixels long, within these limits on a cell's size. */
constexpr double TARGET_IMAGE_SIDE = 1200;
constexpr double MIN_DEFAULT_CELL_PIXELS = 10;
constexpr double MAX_DEFAULT_CELL_PIXELS = 40;
constexpr double MAX_DEFAULT_PIXEL_COUNT = 32e6;

/* Walls merge if a cell has fewer pixels. */
constexpr double MIN_CELL_PIXELS = 3;

/* Consecutive cells are culled together, in blocks of this many. */
constexpr uint32_t BLOCK_CELL_COUNT = 128;

constexpr size_t WALL_BATCH_SIZE = 256;

/* A solution is drawn in shapes of this many curves, so that those outside the window are culled.
 */
constexpr size_t CURVES_PER_SHAPE = 64;

typedef struct draw_data {
    const wr_lattice_maze *maze;
    wr_box *block_bounds;
    WR_ARRAY(uint32_t) outline; /* The outer sides, each followed by the one that continues it. */
    wr_route *routes;           /* By part; NULL unless the solution is shown. */
    bool is_pixel_aligned;
} draw_data;

/* Extends the current subpath along `side`, whose end is `to`. */
static inline void trace_side(wr_draw_context *context, const wr_lattice *lattice, uint32_t side,
                              wr_point to) {
    wr_segment chord = {wr_get_side_start(lattice, side), to};
    if (wr_is_arc(lattice, chord)) {
        wr_point controls[2];
        wr_get_arc_controls(lattice->center, chord, controls);
        wr_path_curve_to(context, controls[0], controls[1], to);
    } else {
        wr_path_line_to(context, to);
    }
}

/* The end of the current subpath, which the next side extends if it starts there. */
typedef struct wall_path_builder {
    wr_draw_context *context;
    const wr_lattice *lattice;
    uint32_t corner; /* UINT32_MAX if there is no subpath. */
} wall_path_builder;

/* Adds `side` to the current shape. */
static inline void add_side(wall_path_builder *builder, uint32_t side) {
    const wr_lattice *lattice = builder->lattice;
    if (lattice->sides[side].corner != builder->corner) {
        wr_path_move_to(builder->context, wr_get_side_start(lattice, side));
    }
    builder->corner = lattice->sides[wr_get_next_side(lattice, side)].corner;
    trace_side(builder->context, lattice, side, lattice->corners[builder->corner]);
}

static void add_sides(wall_path_builder *builder, const uint32_t *sides, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_side(builder, sides[i]);
    }
}

static void draw_floor(wr_draw_context *context, const draw_data *data) {
    wall_path_builder builder = {context, &data->maze->lattice, UINT32_MAX};
    wr_begin_layer(context, "floor");
    wr_set_paint(context, (warren_paint){.fill = context->theme->colors[WR_FLOOR]});
    add_sides(&builder, data->outline.items, data->outline.count);
    wr_path_end(context);
}

static void draw_routes(wr_draw_context *context, const draw_data *data) {
    const warren_color *colors = context->theme->colors;
    double width = colors[WR_ACCENT] == colors[WR_INK] ? GRAY_SOLUTION_WIDTH : SOLUTION_WIDTH;
    wr_begin_layer(context, "solution");
    wr_set_paint(context, (warren_paint){.stroke = wr_get_solution_color(context->theme),
                                         .width = width * data->maze->lattice.cell_size});
    for (size_t part = 0; part < data->maze->part_count; part++) {
        const wr_point *points = data->routes[part].items;
        size_t curve_count = data->routes[part].count / 3;
        for (size_t curve = 0; curve < curve_count; curve++, points += 3) {
            if (curve % CURVES_PER_SHAPE == 0) {
                wr_path_end(context);
                wr_path_move_to(context, points[0]);
            }
            wr_path_curve_to(context, points[1], points[2], points[3]);
        }
        wr_path_end(context);
    }
}

/* Selects the paint of walls that are `width` cell sizes wide. */
static void set_wall_paint(wr_draw_context *context, const draw_data *data, double width) {
    const wr_lattice *lattice = &data->maze->lattice;
    width *= lattice->cell_size;
    if (data->is_pixel_aligned && width > context->pixel) {
        /* A line on a pixel boundary is sharp if it is an even number of pixels wide. */
        width = 2 * context->pixel * WR_MAX(round(width / context->pixel / 2), 1);
    }
    wr_set_paint(context, (warren_paint){.stroke = context->theme->colors[WR_INK],
                                         .width = width,
                                         .is_sharp = lattice->type == WR_LATTICE_SQUARE});
}

/* Adds the inner walls that the cells from `first_cell` to `end_cell` - 1 own. They are gathered in
 * batches, because a branch on each wall would be mispredicted. */
static void add_owned_walls(wall_path_builder *builder, uint32_t first_cell, uint32_t end_cell) {
    const wr_lattice *lattice = builder->lattice;
    uint32_t walls[WALL_BATCH_SIZE];
    size_t count = 0;
    for (uint32_t cell = first_cell, i = lattice->first_sides[cell]; cell < end_cell; cell++) {
        for (uint32_t end = wr_get_end_side(lattice, cell); i < end; i++) {
            wr_cell_side side = lattice->sides[i];
            if (side.neighbor > cell && side.neighbor != WR_NO_CELL) {
                walls[count] = i;
                count += wr_owns_wall(cell, side);
                if (count == WALL_BATCH_SIZE) {
                    add_sides(builder, walls, count);
                    count = 0;
                }
            }
        }
    }
    add_sides(builder, walls, count);
}

static void draw_inner_walls(wr_draw_context *context, const draw_data *data) {
    const wr_lattice *lattice = &data->maze->lattice;
    set_wall_paint(context, data, WR_LATTICE_WALL_WIDTH);
    for (uint32_t first = 0; first < lattice->cell_count; first += BLOCK_CELL_COUNT) {
        if (context->failed ||
            !wr_is_box_visible(context, data->block_bounds[first / BLOCK_CELL_COUNT])) {
            continue;
        }
        wall_path_builder builder = {context, lattice, UINT32_MAX};
        add_owned_walls(&builder, first, WR_MIN(first + BLOCK_CELL_COUNT, lattice->cell_count));
        wr_path_end(context);
    }
}

static void draw_outer_walls(wr_draw_context *context, const draw_data *data) {
    const wr_lattice *lattice = &data->maze->lattice;
    wall_path_builder builder = {context, lattice, UINT32_MAX};
    /* A plotter has one pen for all walls. */
    bool is_plotted = context->theme->style == WR_STYLE_PLOTTER;
    set_wall_paint(context, data, is_plotted ? WR_LATTICE_WALL_WIDTH : OUTER_WALL_WIDTH);
    for (size_t i = 0; i < data->outline.count; i++) {
        if (i % BLOCK_CELL_COUNT == 0) {
            wr_path_end(context);
            builder.corner = UINT32_MAX;
        }
        if (!lattice->sides[data->outline.items[i]].is_open) {
            add_side(&builder, data->outline.items[i]);
        }
    }
    wr_path_end(context);
}

/* Draws an arrow in front of `end`, if it is open, that points in or, if `is_exit`, out. */
static void draw_end_arrow(wr_draw_context *context, const wr_lattice *lattice, wr_maze_end end,
                           bool is_exit) {
    if (wr_is_end_open(lattice, end)) {
        wr_opening opening = wr_get_opening(lattice, end.first_side, end.side_count);
        wr_draw_arrow(
            context,
            wr_add_scaled(opening.position, opening.inward, -ARROW_DISTANCE * lattice->cell_size),
            wr_scale_point(opening.inward,
                           (is_exit ? -ARROW_SIZE : ARROW_SIZE) * lattice->cell_size));
    }
}

static bool draw_maze(wr_draw_context *context, const wr_drawable *drawable) {
    const draw_data *data = drawable->state;
    const wr_lattice_maze *maze = data->maze;
    draw_floor(context, data);
    if (data->routes) {
        draw_routes(context, data);
    }
    wr_begin_layer(context, "walls");
    draw_inner_walls(context, data);
    draw_outer_walls(context, data);
    wr_begin_arrows(context, maze->lattice.cell_size);
    for (size_t i = 0; i < maze->part_count; i++) {
        draw_end_arrow(context, &maze->lattice, maze->parts[i].entrance, false);
        draw_end_arrow(context, &maze->lattice, maze->parts[i].exit, true);
    }
    return true;
}

/* Returns the position in `entries`, which are sorted by start corner, of an unused side that
 * starts at `corner`, or `count` if there is none. */
static size_t find_unused_side(const wr_sort_entry *entries, size_t count, uint32_t corner) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        *(entries[middle].key < corner ? &low : &high) = middle + (entries[middle].key < corner);
    }
    while (low < count && entries[low].key == corner && entries[low].index == WR_NO_SIDE) {
        low++;
    }
    return low < count && entries[low].key == corner ? low : count;
}

/* Sets `data->outline`. Returns false if allocation fails. */
[[nodiscard]] static bool trace_outline(draw_data *data, wr_arena *arena) {
    const wr_lattice *lattice = &data->maze->lattice;
    WR_ARRAY(wr_sort_entry) sides = {};
    for (uint32_t i = 0, side_count = wr_count_sides(lattice); i < side_count; i++) {
        if (lattice->sides[i].neighbor == WR_NO_CELL &&
            !WR_PUSH(arena, &sides, (wr_sort_entry){lattice->sides[i].corner, i})) {
            return false;
        }
    }
    if (!wr_sort_entries(sides.items, sides.count, arena) ||
        !WR_RESERVE(arena, &data->outline, sides.count)) {
        return false;
    }
    for (size_t first = 0; first < sides.count; first++) {
        for (size_t i = first; i < sides.count && sides.items[i].index != WR_NO_SIDE;) {
            uint32_t side = data->outline.items[data->outline.count++] = sides.items[i].index;
            sides.items[i].index = WR_NO_SIDE;
            i = find_unused_side(sides.items, sides.count,
                                 lattice->sides[wr_get_next_side(lattice, side)].corner);
        }
    }
    return true;
}

/* Sets `data->block_bounds`. Returns false if allocation fails. */
[[nodiscard]] static bool measure_blocks(draw_data *data, wr_arena *arena) {
    const wr_lattice *lattice = &data->maze->lattice;
    data->block_bounds = WR_NEW(arena, wr_box, lattice->cell_count / BLOCK_CELL_COUNT + 1);
    for (uint32_t first = 0; data->block_bounds && first < lattice->cell_count;
         first += BLOCK_CELL_COUNT) {
        uint32_t end = WR_MIN(first + BLOCK_CELL_COUNT, lattice->cell_count);
        data->block_bounds[first / BLOCK_CELL_COUNT] =
            wr_inflate_box(wr_get_cell_bounds(lattice, first, end), lattice->cell_size);
    }
    return data->block_bounds != NULL;
}

/* Sets `data->routes`. Returns false if allocation fails. */
[[nodiscard]] static bool trace_routes(draw_data *data, wr_arena *arena) {
    const wr_lattice_maze *maze = data->maze;
    const wr_cell_path *paths = wr_solve_lattice_maze(maze, arena);
    data->routes = WR_NEW_ZEROED(arena, wr_route, maze->part_count);
    bool ok = paths && data->routes;
    for (size_t i = 0; ok && i < maze->part_count; i++) {
        bool is_trivial = paths[i].count == 1 && maze->parts[i].entrance.side_count == 0;
        ok = is_trivial ||
             wr_trace_route(&maze->lattice, maze->parts[i], paths[i], arena, &data->routes[i]);
    }
    return ok;
}

/* Returns the pixels per map unit that give an image of `box` a convenient size. */
static double choose_default_scale(wr_box box, double cell_size) {
    double preferred = wr_clamp(TARGET_IMAGE_SIDE * cell_size / wr_get_longer_side(box),
                                MIN_DEFAULT_CELL_PIXELS, MAX_DEFAULT_CELL_PIXELS);
    double limit = cell_size * WR_MIN(sqrt(MAX_DEFAULT_PIXEL_COUNT / wr_get_box_area(box)),
                                      0.9 * WR_MAX_IMAGE_SIDE / wr_get_longer_side(box));
    return floor(wr_clamp(WR_MIN(preferred, limit), MIN_CELL_PIXELS + 1, INFINITY)) / cell_size;
}

bool wr_init_lattice_drawable(wr_drawable *drawable, const wr_lattice_maze *maze) {
    const wr_lattice *lattice = &maze->lattice;
    drawable->box = wr_inflate_box(drawable->box, MARGIN * lattice->cell_size);
    drawable->scale = choose_default_scale(drawable->box, lattice->cell_size);
    drawable->cell_size = lattice->cell_size;
    double min_scale = ceil(MIN_CELL_PIXELS / lattice->cell_size);
    if (drawable->medium == WARREN_MEDIUM_PIXELS && drawable->requested_scale > 0 &&
        drawable->requested_scale < MIN_CELL_PIXELS / lattice->cell_size) {
        return wr_fail(drawable->error, WARREN_ERROR_USAGE,
                       "scale must be at least %s to keep the maze's walls distinct; got %s",
                       wr_format_number(min_scale).text,
                       wr_format_number(drawable->requested_scale).text);
    }
    draw_data *data = WR_NEW(drawable->arena, draw_data, 1);
    if (!data) {
        return false;
    }
    *data = (draw_data){.maze = maze,
                        .is_pixel_aligned = lattice->type == WR_LATTICE_SQUARE &&
                                            drawable->medium != WARREN_MEDIUM_PAPER};
    drawable->state = data;
    drawable->draw = draw_maze;
    return measure_blocks(data, drawable->arena) && trace_outline(data, drawable->arena) &&
           (!maze->shows_solution || trace_routes(data, drawable->arena));
}
