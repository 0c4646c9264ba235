/* The passes that generate a maze on a lattice, and its solution. */
#include "kinds/lattice/maze.h"

#include "kinds/lattice/carve/carve.h"
#include "kinds/lattice/cells/cells.h"
#include "layout/passes.h"

typedef struct maze_generator {
    wr_layout *layout;
    const wr_layout_node *node;
    wr_lattice_maze *maze;
    size_t component_count; /* Of the outline. */
} maze_generator;

/* The "cells" pass: builds the lattice, with every wall closed. */
[[nodiscard]] static bool build_cells(void *state) {
    maze_generator *generator = state;
    return wr_build_lattice(generator->layout, generator->node, &generator->maze->lattice,
                            &generator->component_count);
}

/* The "maze" pass: opens a spanning tree. */
[[nodiscard]] static bool carve_passages(void *state) {
    maze_generator *generator = state;
    return wr_carve_lattice(generator->layout, &generator->node->element,
                            &generator->maze->lattice);
}

/* The "loops" pass. */
[[nodiscard]] static bool add_loops(void *state) {
    maze_generator *generator = state;
    const wr_element *element = &generator->node->element;
    return wr_add_lattice_loops(generator->layout, element, wr_get_integer(element, WR_P_LOOPS),
                                &generator->maze->lattice);
}

/* Adds a notice if some components of the outline are not mazes of their own. Returns false if
 * allocation fails. */
[[nodiscard]] static bool report_small_components(const maze_generator *generator) {
    size_t puzzle_count = 1;
    for (size_t i = 1; i < generator->maze->part_count; i++) {
        puzzle_count += generator->maze->parts[i].entrance.side_count > 0;
    }
    return puzzle_count >= generator->component_count ||
           wr_add_map_notice(generator->layout->map,
                             "parts of the outline that are too small for a maze of their own: %zu "
                             "of %zu; a larger size gives them more cells",
                             generator->component_count - puzzle_count, generator->component_count);
}

/* The "exits" pass: chooses the ends of each part, and opens them unless the recipe disables that.
 */
[[nodiscard]] static bool add_ends(void *state) {
    maze_generator *generator = state;
    wr_layout *layout = generator->layout;
    wr_lattice_maze *maze = generator->maze;
    const wr_element *element = &generator->node->element;
    if (!wr_choose_maze_ends(maze, wr_has_maze_outline(generator->node), layout->arena,
                             &layout->scratch)) {
        return false;
    }
    for (size_t i = 0; wr_get_keyword(element, WR_P_EXITS) && i < maze->part_count; i++) {
        wr_open_end(&maze->lattice, maze->parts[i].entrance);
        wr_open_end(&maze->lattice, maze->parts[i].exit);
    }
    return report_small_components(generator);
}

/* The "solution" pass. The path itself is computed when it is needed. */
static bool show_solution(void *state) {
    maze_generator *generator = state;
    generator->maze->shows_solution = true;
    return true;
}

static bool are_loops_requested(const void *state) {
    const maze_generator *generator = state;
    return wr_get_integer(&generator->node->element, WR_P_LOOPS) != 0;
}

static bool is_solution_requested(const void *state) {
    const maze_generator *generator = state;
    return wr_get_keyword(&generator->node->element, WR_P_SOLUTION);
}

static const wr_pass passes[] = {
    {.name = "cells", .run = build_cells},
    {.name = "maze", .run = carve_passages},
    {.name = "loops", .run = add_loops, .is_needed = are_loops_requested},
    {.name = "exits", .run = add_ends},
    {.name = "solution", .run = show_solution, .is_needed = is_solution_requested},
};

bool wr_generate_lattice_maze(wr_layout *layout, const wr_layout_node *node,
                              wr_lattice_maze *maze) {
    maze_generator generator = {.layout = layout, .node = node, .maze = maze};
    *maze = (wr_lattice_maze){};
    /* The map has no size without the first pass, so it runs even if the pass limit is 0. */
    return wr_run_passes(layout, passes, WR_COUNT_OF(passes), &generator) &&
           (maze->lattice.cell_count > 0 || build_cells(&generator));
}

wr_cell_path *wr_solve_lattice_maze(const wr_lattice_maze *maze, wr_arena *arena) {
    wr_arena scratch = wr_make_arena(&arena->allocator);
    wr_cell_path *paths = WR_NEW(arena, wr_cell_path, maze->part_count);
    wr_lattice_search search;
    bool ok = paths && wr_init_search(&search, &maze->lattice, &scratch);
    for (size_t i = 0; ok && i < maze->part_count; i++) {
        wr_search_from(&search, maze->parts[i].exit.cell);
        ok = wr_trace_search_path(&search, maze->parts[i].entrance.cell, arena, &paths[i]);
    }
    wr_arena_free(&scratch);
    return ok ? paths : NULL;
}
