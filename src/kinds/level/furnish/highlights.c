#include "kinds/level/furnish/highlights.h"

#include "kinds/level/grid/components.h"

static constexpr int64_t COST_PER_CELL = 16;

/* Buffers that all loops share. */
typedef struct loop_tracer {
    wr_cell_list path;
    uint32_t *path_indices; /* For each cell: its index in `path`, valid only if `path` agrees. */
} loop_tracer;

/* Appends to the level's highlights the path that follows a wall component on its right, from
 * `start`, the cell north-west of the component's first corner. Revisiting a cell erases the
 * detour. */
[[nodiscard]] static bool trace_loop(const wr_level_context *context, loop_tracer *tracer,
                                     wr_cell start) {
    wr_layout *layout = context->layout;
    wr_level *level = context->level;
    wr_cell_list *path = &tracer->path;
    wr_cell cell = start;
    wr_direction direction = WR_TO_EAST;
    path->count = 0;
    do {
        uint32_t *index = &tracer->path_indices[wr_get_cell_index(level, cell)];
        if (*index < path->count && wr_are_cells_equal(path->items[*index], cell)) {
            path->count = *index;
        }
        *index = (uint32_t)path->count;
        if (!WR_PUSH(&layout->scratch, path, cell)) {
            return false;
        }
        cell = wr_step_cell(cell, direction, 1);
        direction = wr_rotate_clockwise(direction, 1);
        while (!wr_can_step(level, cell, direction)) {
            direction = wr_rotate_clockwise(direction, 3);
        }
    } while (!wr_are_cells_equal(cell, start));
    if (!WR_PUSH(&layout->scratch, path, start)) {
        return false;
    }
    wr_path highlight = {wr_copy_items(layout->arena, path->items, path->count, sizeof start),
                         path->count};
    return highlight.cells && WR_PUSH(layout->arena, &level->highlights, highlight);
}

bool wr_highlight_loops(const wr_level_context *context) {
    const wr_level *level = context->level;
    wr_arena *scratch = wr_get_pass_scratch(context);
    loop_tracer tracer = {.path_indices =
                              WR_NEW_ZEROED(scratch, uint32_t, wr_get_level_area(level))};
    wr_grid_components wall_components;
    if (!tracer.path_indices || !wr_consume_budget_per_cell(context, COST_PER_CELL) ||
        !wr_find_wall_components(level, scratch, &wall_components)) {
        return false;
    }
    /* Merging a component with the outer wall marks it as traced. */
    for (wr_cell corner = {0, 1}; corner.y < level->height; corner.y++) {
        for (corner.x = 1; corner.x < level->width; corner.x++) {
            if (wr_corner_has_wall(level, corner) &&
                wr_unite_components(&wall_components, corner, (wr_cell){0, 0}) &&
                !trace_loop(context, &tracer, (wr_cell){corner.x - 1, corner.y - 1})) {
                return false;
            }
        }
    }
    return true;
}
