/* Fills a set of cells with a thin maze, by the fastest algorithm that the element's properties
 * allow. */
#include "base/math.h"
#include "kinds/lattice/carve/carve.h"
#include "kinds/lattice/cells/regular.h"
#include "kinds/level/grid/shortcuts.h"
#include "kinds/level/kruskal/connect.h"
#include "kinds/maze/division.h"
#include "kinds/maze/maze.h"
#include "kinds/maze/squares.h"
#include "kinds/maze/thin_level.h"
#include "recipe/recipe.h"
#include "split/split.h"

/* The budget units for one maze however small, for each of its cells, and for each loop. */
constexpr int64_t MAZE_COST = 200;
constexpr int64_t CELL_COST = 2;
constexpr int64_t LOOP_COST = 400;

/* Returns whether wr_carve_by_division implements `splitter`: straight cuts at any position, down
 * to corridors. If so, `*bias` receives its axis bias. */
static bool can_use_division_kernel(const wr_element *splitter, wr_axis_bias *bias) {
    static const wr_axis_bias biases[] = {[WR_AXIS_RANDOM] = WR_AXIS_BIAS_RANDOM,
                                          [WR_AXIS_LONGER] = WR_AXIS_BIAS_LONGER,
                                          [WR_AXIS_WEIGHTED] = WR_AXIS_BIAS_WEIGHTED};
    static const wr_property limits[] = {WR_P_MIN_WIDTH, WR_P_MIN_HEIGHT};
    size_t axis = (size_t)wr_get_keyword(splitter, WR_P_AXIS);
    wr_range ratio = wr_get_range(splitter, WR_P_RATIO, 1);
    bool is_supported = wr_get_display(splitter)->splitter->is_box_bisector &&
                        axis < WR_COUNT_OF(biases) && ratio.low == 0 && ratio.high == 1 &&
                        wr_get_number(splitter, WR_P_STOP_CHANCE) == 0 &&
                        !wr_has_value(splitter, WR_P_ITERATIONS_COUNT);
    for (size_t i = 0; i < WR_COUNT_OF(limits); i++) {
        is_supported = is_supported && !wr_is_declared(splitter, limits[i]);
    }
    *bias = is_supported ? biases[axis] : WR_AXIS_BIAS_RANDOM;
    return is_supported;
}

bool wr_has_short_walls(const wr_element *maze) {
    static const wr_property properties[] = {WR_P_DISPLAY, WR_P_AXIS, WR_P_STOP_CHANCE};
    wr_element body;
    if (wr_has_value(maze, WR_P_ALGORITHM)) {
        return false;
    }
    if (!wr_is_constant(maze, WR_P_BODY) ||
        !wr_make_child(maze, WR_P_BODY, 0, maze->seed, NULL, &body)) {
        return !wr_has_value(maze, WR_P_BODY);
    }
    for (size_t i = 0; i < WR_COUNT_OF(properties); i++) {
        if (!wr_is_constant(&body, properties[i])) {
            return false;
        }
    }
    wr_axis_bias bias;
    return wr_is_display_none(&body) ||
           (wr_get_display(&body)->splitter && can_use_division_kernel(&body, &bias) &&
            bias != WR_AXIS_BIAS_RANDOM);
}

/* Divides the shape in `options` with `splitter`, then completes the undivided pieces of `grid` by
 * Kruskal's algorithm. Returns false after an error. */
[[nodiscard]] static bool divide_and_connect(wr_layout *layout, const wr_element *splitter,
                                             wr_kruskal_options options, wr_level *grid) {
    wr_level barred;
    if (!wr_init_thin_level(&barred, &layout->scratch, grid->width, grid->height) ||
        !wr_cut_maze(layout, splitter, &options.shape, grid, &barred)) {
        return false;
    }
    options.barred_west = &barred.west;
    options.barred_north = &barred.north;
    return wr_run_kruskal(&options, &layout->scratch, &(size_t){0});
}

/* Opens the passages of `grid` by an algorithm that only lattices have. Returns false after an
 * error. */
[[nodiscard]] static bool carve_as_lattice(wr_layout *layout, const wr_element *maze,
                                           wr_level *grid) {
    int64_t area = (int64_t)grid->width * grid->height;
    if (area > WR_MAX_LATTICE_CELL_COUNT) {
        return wr_fail_at(layout->error, WARREN_ERROR_LIMIT,
                          wr_get_property_span(maze, WR_P_ALGORITHM),
                          "a maze by this 'algorithm' can have at most %d cells, such as "
                          "2048x1024; got %dx%d. Use kruskal for a larger one",
                          WR_MAX_LATTICE_CELL_COUNT, (int)grid->width, (int)grid->height);
    }
    wr_lattice lattice;
    if (!wr_consume_budget(layout, maze, area * WR_LATTICE_CELL_COST) ||
        !wr_convert_level_to_lattice(grid, &layout->scratch, &lattice) ||
        !wr_carve_lattice(layout, maze, &lattice)) {
        return false;
    }
    wr_copy_passages_to_level(&lattice, grid);
    return true;
}

bool wr_make_maze(wr_layout *layout, const wr_element *maze, const wr_shape *cells, wr_arena *arena,
                  wr_level *grid) {
    wr_box box = {0, 0, wr_get_box_width(cells->box), wr_get_box_depth(cells->box)};
    wr_element splitter;
    bool is_divided = false;
    if (!wr_find_maze_splitter(layout, maze, &splitter, &is_divided) ||
        !wr_consume_budget(layout, maze,
                           MAZE_COST + CELL_COST * (int64_t)(box.right * box.bottom)) ||
        !wr_init_thin_level(grid, arena, (int32_t)box.right, (int32_t)box.bottom)) {
        return false;
    }
    grid->floor = cells->cells ? *cells->cells : (wr_bitmap){0};
    if (wr_get_maze_algorithm(maze) != WR_ALGORITHM_KRUSKAL) {
        return carve_as_lattice(layout, maze, grid);
    }
    wr_axis_bias bias;
    if (is_divided && !cells->cells && can_use_division_kernel(&splitter, &bias)) {
        wr_carve_by_division(grid, bias, splitter.seed);
        return true;
    }
    wr_kruskal_options options = {.shape = {.box = box, .cells = cells->cells},
                                  .west = &grid->west,
                                  .north = &grid->north,
                                  .straightness = wr_get_number(maze, WR_P_STRAIGHTNESS),
                                  .seed = WR_DERIVE_NAMED_SEED(maze->seed, "connect"),
                                  .task_runner = layout->recipe->task_runner};
    return is_divided ? divide_and_connect(layout, &splitter, options, grid)
                      : wr_run_kruskal(&options, &layout->scratch, &(size_t){0});
}

bool wr_add_maze_loops(wr_layout *layout, const wr_element *maze, wr_level *level,
                       const wr_bitmap *solid, int64_t *loop_count) {
    int64_t missing_count = wr_get_integer(maze, WR_P_LOOPS) - *loop_count;
    if (missing_count <= 0) {
        return true;
    }
    if (!wr_consume_budget(layout, maze,
                           LOOP_COST *
                               WR_MIN(missing_count, (int64_t)level->width * level->height))) {
        return false;
    }
    int64_t added_count =
        wr_add_shortcuts(level, solid,
                         (wr_shortcut_request){.count = missing_count,
                                               .is_exhaustive = true,
                                               .seed = WR_DERIVE_NAMED_SEED(maze->seed, "loops")},
                         &layout->scratch);
    *loop_count += added_count;
    return added_count >= 0;
}
