#include "kinds/maze/maze.h"

#include "base/number.h"
#include "kinds/lattice/cells/cells.h"
#include "kinds/lattice/ops.h"
#include "kinds/level/builder.h"
#include "kinds/level/grid/flood.h"
#include "kinds/maze/division.h"
#include "kinds/maze/shaped.h"
#include "kinds/maze/thin_level.h"
#include "layout/passes.h"
#include "map/summary.h"

constexpr int MAX_CELL_COUNT = 1 << 28;

/* Fails unless the size of `node` is a whole number of cells within the limits. */
[[nodiscard]] static bool validate_size(wr_layout *layout, const wr_layout_node *node) {
    wr_span span = wr_get_property_span(&node->element, WR_P_WIDTH);
    double width = wr_get_box_width(node->shape.box);
    double height = wr_get_box_depth(node->shape.box);
    bool is_integer = width == floor(width) && height == floor(height);
    if (width < 1 || height < 1 || !is_integer) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT, span,
                          "a maze's 'size' must be integers of at least 1x1; got %sx%s",
                          wr_format_number(width).text, wr_format_number(height).text);
    }
    return (width * height <= MAX_CELL_COUNT && WR_MAX(width, height) <= WR_MAX_MAZE_SIDE) ||
           wr_fail_at(layout->error, WARREN_ERROR_LIMIT, span,
                      "a maze's 'size' must be at most %d cells, such as 16384x16384, and %d a "
                      "side; got %sx%s",
                      MAX_CELL_COUNT, WR_MAX_MAZE_SIDE, wr_format_number(width).text,
                      wr_format_number(height).text);
}

/* Generates a thin maze that fills the node's box, with its exit at the bottom right. */
[[nodiscard]] static bool fill_rectangle(wr_maze *maze) {
    wr_layout *layout = maze->layout;
    const wr_layout_node *node = maze->node;
    if (!validate_size(layout, node) ||
        !wr_make_maze(layout, &node->element, &node->shape, layout->arena, maze->level)) {
        return false;
    }
    maze->exit = (wr_cell){maze->level->width - 1, maze->level->height - 1};
    return true;
}

/* The "maze" pass: generates the perfect maze. */
[[nodiscard]] static bool generate_maze(void *state) {
    wr_maze *maze = state;
    maze->level = WR_NEW(maze->layout->arena, wr_level, 1);
    return maze->level && (wr_get_file(&maze->node->element, WR_P_FROM) ? wr_fill_outline(maze)
                                                                        : fill_rectangle(maze));
}

/* The "loops" pass. Fails if fewer loops fit than the element requests. */
[[nodiscard]] static bool add_loops(void *state) {
    wr_maze *maze = state;
    const wr_element *element = &maze->node->element;
    int64_t requested_count = wr_get_integer(element, WR_P_LOOPS);
    if (!wr_add_maze_loops(maze->layout, element, maze->level, &maze->solid, &maze->loop_count)) {
        return false;
    }
    return maze->loop_count >= requested_count ||
           wr_fail_loop_count(maze->layout, element, maze->level, maze->loop_count,
                              requested_count);
}

/* The "exits" pass: opens the border north of the entrance and south of the exit. */
[[nodiscard]] static bool open_exits(void *state) {
    wr_maze *maze = state;
    wr_level *level = maze->level;
    if (level->is_thick) {
        return wr_open_outline(maze);
    }
    wr_open_edge(level, wr_get_cell_edge(maze->entrance, WR_TO_NORTH));
    wr_open_edge(level, wr_get_cell_edge(maze->exit, WR_TO_SOUTH));
    return true;
}

/* The "solution" pass: finds a shortest path from the entrance to the exit. */
[[nodiscard]] static bool find_solution(void *state) {
    wr_maze *maze = state;
    wr_layout *layout = maze->layout;
    wr_level *level = maze->level;
    return wr_consume_budget(layout, &maze->node->element, (int64_t)level->width * level->height) &&
           wr_find_solution(level, maze->entrance, maze->exit, layout->arena, &layout->scratch);
}

static bool are_loops_requested(const void *state) {
    const wr_maze *maze = state;
    return wr_get_integer(&maze->node->element, WR_P_LOOPS) != 0;
}

static bool are_exits_requested(const void *state) {
    const wr_maze *maze = state;
    return wr_get_keyword(&maze->node->element, WR_P_EXITS);
}

static bool is_solution_requested(const void *state) {
    const wr_maze *maze = state;
    return wr_get_keyword(&maze->node->element, WR_P_SOLUTION);
}

static const wr_pass passes[] = {
    {.name = "maze", .run = generate_maze},
    {.name = "loops", .run = add_loops, .is_needed = are_loops_requested},
    {.name = "exits", .run = open_exits, .is_needed = are_exits_requested},
    {.name = "solution", .run = find_solution, .is_needed = is_solution_requested},
};

bool wr_set_only_level(wr_layout *layout, const wr_layout_node *node, wr_level *level) {
    warren_map *map = layout->map;
    map->bounds = (wr_box){0, 0, level->width, level->height};
    return wr_set_levels(map, level, 1) &&
           wr_set_region_shape(&map->tree.items[node->region], &(wr_shape){.box = map->bounds},
                               layout->arena);
}

/* Makes the square maze of `node` the whole map, as a level. The map has no size without the first
 * pass, so the maze is generated even if the pass limit is 0. */
[[nodiscard]] static bool generate_level_map(wr_layout *layout, const wr_layout_node *node) {
    wr_maze maze = {.layout = layout, .node = node};
    return wr_set_map_kind(layout, &node->element, &wr_maze_ops) &&
           wr_run_passes(layout, passes, WR_COUNT_OF(passes), &maze) &&
           (maze.level || generate_maze(&maze)) && wr_set_only_level(layout, node, maze.level);
}

/* Makes the maze of `node` the whole map, of the kind that its lattice and outline require. */
[[nodiscard]] static bool generate_maze_map(wr_layout *layout, const wr_layout_node *node) {
    const wr_element *element = &node->element;
    bool is_square = wr_get_lattice_type(element) == WR_LATTICE_SQUARE;
    bool has_outline = wr_has_maze_outline(node);
    if (wr_get_file(element, WR_P_FROM) && (!is_square || has_outline)) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(element, WR_P_FROM),
                          "a sketch in 'from' has square tiles and its own outline, so it cannot "
                          "be combined with 'lattice', 'cells', 'boundary' or 'mask'");
    }
    if (is_square) {
        return has_outline ? wr_generate_shaped_maze(layout, node)
                           : generate_level_map(layout, node);
    }
    wr_lattice_maze *maze = WR_NEW(layout->arena, wr_lattice_maze, 1);
    if (!maze || !wr_set_map_kind(layout, element, &wr_lattice_ops)) {
        return false;
    }
    layout->map->data = maze;
    return wr_generate_lattice_maze(layout, node, maze);
}

/* Carves a maze in the free cells of `node` in the level that is being built. */
[[nodiscard]] static bool carve_in_level(wr_layout *layout, const wr_layout_node *node) {
    wr_level *level = wr_get_current_level(layout);
    const wr_element *element = &node->element;
    wr_shape cells;
    if (!wr_claim_cells(layout, node, &cells)) {
        return false;
    }
    if (wr_shape_is_empty(&cells)) {
        return true;
    }
    if (level->is_thick) {
        return wr_dig_maze(layout, element, &cells, true, level);
    }
    wr_level grid;
    int64_t loop_count = 0;
    if (!wr_make_maze(layout, element, &cells, &layout->scratch, &grid) ||
        !wr_add_maze_loops(layout, element, &grid, &(wr_bitmap){0}, &loop_count)) {
        return false;
    }
    wr_paste_thin_level(level, &grid, (wr_cell){(int32_t)cells.box.left, (int32_t)cells.box.top});
    return true;
}

bool wr_lay_out_maze(wr_layout *layout, const wr_layout_node *node) {
    wr_arena_mark mark = wr_arena_get_mark(&layout->scratch);
    bool ok = wr_get_current_level(layout) ? carve_in_level(layout, node)
                                           : generate_maze_map(layout, node);
    wr_arena_rewind(&layout->scratch, mark);
    return ok;
}

bool wr_summarize_maze(const wr_element *root, wr_map_summary *summary) {
    /* A large maze with short walls has 7 to 11 vertices per cell. A loop removes at most one block
     * of wall. */
    constexpr double MIN_VERTICES_PER_CELL = 4;
    constexpr double MAX_VERTICES_PER_LOOP = 20;
    if (!wr_is_constant(root, WR_P_LATTICE) || !wr_is_constant(root, WR_P_CELLS)) {
        return false;
    }
    if (wr_get_lattice_type(root) != WR_LATTICE_SQUARE) {
        *summary = (wr_map_summary){.ops = &wr_lattice_ops};
        return true;
    }
    summary->size = wr_has_value(root, WR_P_MASK) ? (wr_point){} : summary->size;
    wr_set_summary_levels(summary, 1, !wr_has_value(root, WR_P_FROM), MAX_CELL_COUNT);
    if (wr_has_short_walls(root) && wr_is_constant(root, WR_P_LOOPS)) {
        summary->vertex_count = summary->size.x * summary->size.y * MIN_VERTICES_PER_CELL -
                                (double)wr_get_integer(root, WR_P_LOOPS) * MAX_VERTICES_PER_LOOP;
    }
    return true;
}
