/* The functions of <warren/maze.h>. */
#include <warren/maze.h>

#include "kinds/lattice/geometry.h"
#include "kinds/level/grid/steps.h"
#include "kinds/level/output/solution.h"
#include "kinds/maze/shaped.h"
#include "kinds/maze/squares.h"

/* A public graph and the arena that holds it. */
typedef struct owned_maze {
    warren_maze graph;
    wr_arena arena;
} owned_maze;

/* Stores the outline of `cell` in `*outline`. Returns false if allocation in `arena` fails. */
[[nodiscard]] static bool make_outline(const wr_lattice *lattice, uint32_t cell, wr_arena *arena,
                                       warren_outline *outline) {
    wr_shape shape;
    if (!wr_make_cell_shape(lattice, cell, arena, &shape)) {
        return false;
    }
    warren_ring *rings = WR_NEW(arena, warren_ring, shape.polygon->ring_count);
    *outline = (warren_outline){rings, shape.polygon->ring_count};
    for (uint32_t i = 0; rings && i < outline->ring_count; i++) {
        wr_ring ring = shape.polygon->rings[i];
        rings[i] = (warren_ring){ring.points, ring.count, ring.is_hole};
    }
    return rings != NULL;
}

/* Sets the cells and passages of `maze` from `lattice`. Returns false if allocation fails. */
[[nodiscard]] static bool copy_lattice(const wr_lattice *lattice, wr_arena *scratch,
                                       owned_maze *maze) {
    warren_maze *graph = &maze->graph;
    const wr_point *centers = wr_find_cell_centers(lattice, scratch);
    warren_maze_cell *cells = WR_NEW(&maze->arena, warren_maze_cell, lattice->cell_count);
    warren_maze_passage *passages =
        WR_NEW(&maze->arena, warren_maze_passage, wr_count_links(lattice, true));
    if (!centers || !cells || !passages) {
        return false;
    }
    graph->lattice = wr_lattice_type_names[lattice->type];
    graph->cells = cells;
    graph->cell_count = lattice->cell_count;
    graph->passages = passages;
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        cells[cell].center = centers[cell];
        if (!make_outline(lattice, cell, &maze->arena, &cells[cell].outline)) {
            return false;
        }
        for (uint32_t i = lattice->first_sides[cell]; i < wr_get_end_side(lattice, cell); i++) {
            wr_cell_side side = lattice->sides[i];
            if (wr_is_passage(side) && side.neighbor > cell) {
                wr_opening opening = wr_get_link_opening(lattice, cell, side.neighbor);
                passages[graph->passage_count++] =
                    (warren_maze_passage){cell, side.neighbor, opening.position, opening.width};
            }
        }
    }
    return true;
}

/* Sets the solutions of `maze` to the `count` `paths`, which are in its arena or NULL. Returns
 * false if they are NULL or allocation fails. */
[[nodiscard]] static bool set_solutions(const wr_cell_path *paths, size_t count, owned_maze *maze) {
    warren_maze_solution *solutions =
        paths ? WR_NEW(&maze->arena, warren_maze_solution, count) : NULL;
    for (size_t i = 0; solutions && i < count; i++) {
        solutions[i] = (warren_maze_solution){paths[i].cells, paths[i].count};
    }
    maze->graph.solutions = solutions;
    maze->graph.solution_count = count;
    return solutions != NULL;
}

/* Fills `maze` from `level`. Returns false after an error. */
[[nodiscard]] static bool read_level(const wr_level *level, wr_arena *scratch, owned_maze *maze,
                                     warren_error *error) {
    size_t area = (size_t)level->width * (size_t)level->height;
    if (area > WR_MAX_LATTICE_CELL_COUNT) {
        return wr_fail(error, WARREN_ERROR_LIMIT,
                       "the graph of a level can have at most %d cells; got %dx%d. Read its tiles "
                       "instead",
                       WR_MAX_LATTICE_CELL_COUNT, (int)level->width, (int)level->height);
    }
    wr_lattice lattice;
    wr_path solution;
    uint32_t *cell_indices = WR_NEW(scratch, uint32_t, area);
    if (!cell_indices || !wr_convert_level_to_lattice(level, scratch, &lattice) ||
        !wr_solve_level(level, scratch, &solution)) {
        return false;
    }
    for (uint32_t cell = 0; cell < lattice.cell_count; cell++) {
        cell_indices[wr_get_cell_index(level, wr_get_square_position(&lattice, cell))] = cell;
    }
    wr_cell_path path = {WR_NEW(&maze->arena, uint32_t, solution.count), (uint32_t)solution.count};
    for (size_t i = 0; path.cells && i < path.count; i++) {
        path.cells[i] = cell_indices[wr_get_cell_index(level, solution.cells[i])];
    }
    return path.cells && copy_lattice(&lattice, scratch, maze) &&
           set_solutions(&path, path.count > 0, maze);
}

/* Fills `maze` from `map`. Returns false after an error. */
[[nodiscard]] static bool read_map(const warren_map *map, wr_arena *scratch, owned_maze *maze,
                                   warren_error *error) {
    const wr_lattice_maze *source = wr_get_lattice_maze(map);
    if (source) {
        return copy_lattice(&source->lattice, scratch, maze) &&
               set_solutions(wr_solve_lattice_maze(source, &maze->arena), source->part_count, maze);
    }
    if (map->level_count > 1) {
        return wr_fail(error, WARREN_ERROR_USAGE,
                       "the graph of a maze needs a map of one level; this has %zu",
                       map->level_count);
    }
    return wr_has_levels(map)
               ? read_level(wr_get_levels(map), scratch, maze, error)
               : wr_fail(error, WARREN_ERROR_USAGE,
                         "a %s has no cells and passages; generate a maze", map->ops->noun);
}

warren_maze *warren_maze_create(const warren_map *map, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    wr_arena arena = wr_make_arena(&map->arena.allocator), scratch = arena;
    owned_maze *maze = WR_NEW(&arena, owned_maze, 1);
    if (maze) {
        *maze = (owned_maze){.arena = arena};
    }
    bool ok = maze && read_map(map, &scratch, maze, error);
    wr_arena_free(&scratch);
    if (!wr_error_end(error, ok)) {
        warren_maze_free((warren_maze *)maze);
        return NULL;
    }
    return (warren_maze *)maze;
}

void warren_maze_free(warren_maze *maze) {
    if (maze) {
        wr_arena_free(&((owned_maze *)maze)->arena);
    }
}
