#include "kinds/level/output/solution.h"

#include "kinds/level/graph.h"
#include "kinds/level/types/feature_types.h"
#include "map/difficulty.h"

/* Returns whether the border cell `cell` leads out of `level`. */
static bool leads_outside(const wr_level *level, wr_cell cell) {
    for (wr_direction direction = WR_TO_WEST; direction <= WR_TO_SOUTH; direction++) {
        wr_cell next = wr_step_cell(cell, direction, 1);
        if (wr_can_step(level, cell, direction) && !wr_level_is_floor(level, next.x, next.y)) {
            return true;
        }
    }
    return level->is_thick && wr_level_is_floor(level, cell.x, cell.y);
}

bool wr_find_exit(const wr_level *level, wr_cell *cell) {
    for (size_t i = 0; i < level->features.count; i++) {
        if (wr_get_feature_type(&level->features.items[i])->role == WR_FEATURE_ROLE_EXIT) {
            *cell = level->features.items[i].cell;
            return true;
        }
    }
    for (cell->y = level->height - 1; cell->y >= 0; cell->y--) {
        bool is_end_row = cell->y == 0 || cell->y == level->height - 1;
        int32_t step = is_end_row ? 1 : WR_MAX(level->width - 1, 1);
        for (cell->x = level->width - 1; cell->x >= 0; cell->x -= step) {
            if (leads_outside(level, *cell)) {
                return true;
            }
        }
    }
    return false;
}

/* Stores in `*cell` the last floor cell of `level`. Returns false if it has none. */
static bool find_last_floor_cell(const wr_level *level, wr_cell *cell) {
    for (uint32_t index = (uint32_t)level->width * (uint32_t)level->height; index-- > 0;) {
        *cell = wr_get_cell_at_index(level, index);
        if (wr_level_is_floor(level, cell->x, cell->y)) {
            return true;
        }
    }
    return false;
}

bool wr_solve_level(const wr_level *level, wr_arena *arena, wr_path *path) {
    wr_level solved = *level;
    wr_cell entrance, exit;
    bool needs_search = level->solution.count == 0 && wr_find_entrance(level, &entrance) &&
                        (wr_find_exit(level, &exit) ||
                         (level->rooms.count == 0 && find_last_floor_cell(level, &exit)));
    wr_arena scratch = wr_make_arena(&arena->allocator);
    bool ok = !needs_search || wr_find_solution(&solved, entrance, exit, arena, &scratch);
    wr_arena_free(&scratch);
    *path = solved.solution;
    return ok;
}

bool wr_set_level_solution(warren_map *copy, bool is_shown, wr_arena *arena, warren_error *error) {
    wr_level *levels = wr_get_levels(copy);
    bool has_solution = false;
    for (size_t i = 0; i < copy->level_count; i++) {
        wr_path path = {};
        if (is_shown && !wr_solve_level(&levels[i], arena, &path)) {
            return false;
        }
        levels[i].solution = path;
        has_solution |= path.count > 0;
    }
    return !is_shown || has_solution ||
           wr_fail(error, WARREN_ERROR_USAGE,
                   "this map has no solution to show: no path leads from its entrance to an exit");
}

/* The wr_neighbor_function of a level, whose cells are in row-major order. */
static uint32_t get_neighbor(const void *maze, uint32_t cell, uint32_t direction) {
    const wr_flood *flood = maze;
    return direction > WR_TO_SOUTH ? WR_NO_MORE_DIRECTIONS
           : flood->cells[cell] >> direction & 1
               ? cell + wr_get_index_offsets((uint32_t)flood->level->width).by_direction[direction]
               : WR_CLOSED_DIRECTION;
}

bool wr_add_level_difficulty(const wr_flood *flood, wr_cell exit, double *difficulty) {
    size_t count = wr_trace_flood_path(flood, exit, NULL);
    wr_cell *cells = WR_NEW(flood->arena, wr_cell, count);
    uint32_t *indices = WR_NEW(flood->arena, uint32_t, count);
    if (!cells || !indices) {
        return false;
    }
    wr_trace_flood_path(flood, exit, cells);
    for (size_t i = 0; i < count; i++) {
        indices[i] = wr_get_cell_index(flood->level, cells[i]);
    }
    *difficulty += wr_measure_difficulty(flood, get_neighbor, indices, count);
    return true;
}
