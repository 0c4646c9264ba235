/* A maze inside a sketched outline. The level builder carves the sketch and connects it to the
 * maze. */
#include "kinds/level/carve/sketch_floor.h"
#include "kinds/level/connect/tunnels.h"
#include "kinds/level/graph.h"
#include "kinds/level/grid/shortcuts.h"
#include "kinds/maze/maze.h"

/* Fails if a 3x3 square of undecided tiles is cut off from the rest of the sketch. Smaller isolated
 * areas become rock, but losing one this large would be a visible error. */
[[nodiscard]] static bool validate_outline_connectivity(const wr_level_context *context,
                                                        const wr_cell_masks *masks) {
    const wr_sketch *sketch = context->sketch;
    for (wr_cell cell = {0, 0}; cell.y < sketch->height; cell.y++) {
        for (cell.x = 0; cell.x < sketch->width; cell.x++) {
            bool is_isolated = true;
            for (int i = 0; is_isolated && i < 9; i++) {
                wr_cell tile = {cell.x + i % 3, cell.y + i / 3};
                is_isolated =
                    wr_get_sketch_tile(sketch, tile) == '?' && wr_is_cell_set(&masks->solid, tile);
            }
            if (is_isolated) {
                return wr_fail_at(context->layout->error, WARREN_ERROR_IMPOSSIBLE,
                                  wr_get_sketch_span(sketch, cell),
                                  "this part of the outline in 'from' is sealed off from the rest; "
                                  "connect them with a line of '?' tiles");
            }
        }
    }
    return true;
}

/* Digs a maze in the undecided tiles that touch no sketched floor. Returns false after an error. */
[[nodiscard]] static bool dig_in_outline(const wr_level_context *context,
                                         const wr_cell_masks *masks) {
    wr_level *level = context->level;
    wr_layout *layout = context->layout;
    wr_rect interior = wr_get_level_interior(level);
    wr_bitmap free_tiles;
    wr_shape tiles;
    if (!wr_bitmap_init(&free_tiles, &layout->scratch, level->width, level->height)) {
        return false;
    }
    for (wr_cell cell = {0, interior.top}; cell.y < interior.bottom; cell.y++) {
        for (cell.x = interior.left; cell.x < interior.right; cell.x++) {
            if (!wr_is_cell_set(&masks->solid, cell) && !wr_is_cell_set(&level->floor, cell) &&
                !wr_get_neighbor_mask(&level->floor, cell)) {
                wr_bitmap_set_bit(&free_tiles, cell.x, cell.y);
            }
        }
    }
    return wr_make_shape_from_bitmap(&layout->scratch, &free_tiles, 0, 0, &tiles) &&
           (wr_shape_is_empty(&tiles) ||
            wr_dig_maze(layout, context->element, &tiles, false, level));
}

/* Stores in `*result` the first floor tile in row-major order, or the last if `is_last`, other than
 * `excluded`. The tile must be on the border if `on_border`, and otherwise must not be sketched.
 * Returns false if there is none. */
static bool find_floor_tile(const wr_level_context *context, const wr_cell_masks *masks,
                            bool on_border, bool is_last, wr_cell excluded, wr_cell *result) {
    const wr_level *level = context->level;
    uint32_t area = (uint32_t)wr_get_level_area(level);
    for (uint32_t i = 0; i < area; i++) {
        wr_cell cell = wr_get_cell_at_index(level, is_last ? area - 1 - i : i);
        if (wr_is_cell_set(&level->floor, cell) && !wr_are_cells_equal(cell, excluded) &&
            (on_border ? !wr_rect_has_cell(wr_get_level_interior(level), cell)
                       : !wr_is_cell_set(&masks->authored, cell))) {
            *result = cell;
            return true;
        }
    }
    return false;
}

/* Sets the entrance and exit of `maze` to sketched stairs or sketched gaps in the border. Without
 * those, an end is a tile that the maze dug, or failing that any floor tile, which stays
 * unmarked. */
static void choose_entrance_and_exit(wr_maze *maze, const wr_level_context *context,
                                     const wr_cell_masks *masks) {
    const wr_level *level = maze->level;
    maze->entrance = maze->exit = (wr_cell){-1, -1};
    bool has_entrance = wr_find_feature(level, WR_STAIRS_UP, &maze->entrance) ||
                        find_floor_tile(context, masks, true, false, maze->exit, &maze->entrance);
    bool has_exit = wr_find_feature(level, WR_STAIRS_DOWN, &maze->exit) ||
                    find_floor_tile(context, masks, true, true, maze->entrance, &maze->exit);
    maze->needs_entrance =
        !has_entrance && find_floor_tile(context, masks, false, false, maze->exit, &maze->entrance);
    maze->needs_exit =
        !has_exit && find_floor_tile(context, masks, false, true, maze->entrance, &maze->exit);
    if (maze->entrance.x < 0) {
        wr_find_entrance(level, &maze->entrance);
    }
    maze->exit = maze->exit.x < 0 ? maze->entrance : maze->exit;
}

/* Digs a gap from `*end` through the border and moves `*end` there, if that takes at most two
 * undecided tiles in the direction `outward` or the one counterclockwise from it. Otherwise adds
 * `stairs` at `*end`. Returns false if allocation fails. */
[[nodiscard]] static bool open_maze_end(wr_maze *maze, wr_cell *end, wr_direction outward,
                                        wr_feature_kind stairs) {
    wr_level *level = maze->level;
    for (int32_t i = 0; i < 4; i++) {
        wr_direction direction = wr_rotate_clockwise(outward, i % 2 ? 3 : 0);
        int32_t steps = 1 + i / 2;
        wr_cell gap = wr_step_cell(*end, direction, steps);
        wr_cell first = wr_step_cell(*end, direction, 1);
        wr_rect tiles = wr_make_rect_from_cells(first, gap);
        if (wr_bitmap_is_in_bounds(&level->floor, gap.x, gap.y) &&
            !wr_rect_has_cell(wr_get_level_interior(level), gap) &&
            !wr_is_any_cell_set(&maze->solid, tiles) &&
            wr_count_bits(wr_get_neighbor_mask(&level->floor, first) &
                          WR_ORTHOGONAL_NEIGHBOR_BITS) == 1 &&
            (steps == 1 || !wr_get_neighbor_mask(&level->floor, gap))) {
            wr_set_rect_cells(&level->floor, tiles);
            *end = gap;
            return true;
        }
    }
    return WR_PUSH(maze->layout->arena, &level->features,
                   (wr_feature){.cell = *end, .kind = stairs});
}

bool wr_open_outline(wr_maze *maze) {
    return (!maze->needs_entrance ||
            open_maze_end(maze, &maze->entrance, WR_TO_NORTH, WR_STAIRS_UP)) &&
           (!maze->needs_exit || open_maze_end(maze, &maze->exit, WR_TO_SOUTH, WR_STAIRS_DOWN));
}

bool wr_fill_outline(wr_maze *maze) {
    wr_layout *layout = maze->layout;
    wr_level *level = maze->level;
    wr_sketch sketch;
    const wr_level_context context = {.layout = layout,
                                      .element = &maze->node->element,
                                      .region = maze->node->region,
                                      .level = level,
                                      .arena = &layout->temporary,
                                      .sketch = &sketch};
    wr_cell_masks masks = {};
    if (!wr_read_sketch(context.element, WR_P_FROM, &layout->temporary, &sketch, layout->error)) {
        return false;
    }
    *level = (wr_level){.width = sketch.width, .height = sketch.height, .is_thick = true};
    if (!wr_bitmap_init(&level->floor, layout->arena, level->width, level->height) ||
        !wr_carve_sketch(&context, &masks, &(wr_room_elements){}) ||
        !validate_outline_connectivity(&context, &masks) || !dig_in_outline(&context, &masks) ||
        !wr_dig_tunnels(&context, &masks, &(wr_pending_rooms){})) {
        return false;
    }
    choose_entrance_and_exit(maze, &context, &masks);
    maze->solid = masks.solid;
    maze->loop_count = wr_compute_loop_count(wr_count_level_elements(level), 1);
    return true;
}
