#include "kinds/world/outer.h"

#include "base/math.h"
#include "kinds/level/grid/flood.h"
#include "kinds/level/grid/shortcuts.h"
#include "kinds/level/kruskal/connect.h"
#include "kinds/maze/thin_level.h"

int64_t wr_get_block_side(const warren_world *world, int32_t tier) {
    int64_t side = 1;
    for (; tier < world->tiers; tier++) {
        side *= world->span;
    }
    return side;
}

/* Returns the position that is `distance` levels from `position` in `direction`. */
static warren_place step_position(warren_place position, wr_direction direction, int64_t distance) {
    wr_cell step = wr_step_cell((wr_cell){0, 0}, direction, 1);
    return (warren_place){position.x + step.x * distance, position.y + step.y * distance};
}

/* Opens up to `count` inner walls of `map` in random order, and returns how many of `count` remain.
 * If `requires_corner_walls`, it opens only those that leave a wall at both ends: four blocks
 * around an open corner form a cycle too, but one around a wall is clearer on an overview. */
static int64_t open_walls(wr_level *map, int64_t count, bool requires_corner_walls, wr_seed seed) {
    uint32_t edge_count = 2 * (uint32_t)(map->width * map->height);
    for (uint32_t i = 0; i < edge_count && count > 0; i++) {
        wr_edge edge = wr_get_permuted_edge((wr_rect){0, 0, map->width, map->height}, seed, i);
        wr_cell before = wr_get_cell_before_edge(edge);
        if (before.x < 0 || before.y < 0 || wr_can_step(map, edge.cell, (wr_direction)edge.side)) {
            continue;
        }
        wr_open_edge(map, edge);
        if (!requires_corner_walls || (wr_corner_has_wall(map, edge.cell) &&
                                       wr_corner_has_wall(map, wr_get_edge_end_corner(edge)))) {
            count--;
        } else {
            wr_close_edge(map, edge);
        }
    }
    return count;
}

bool wr_make_outer_map(const wr_world_parameters *parameters, warren_place position,
                       int64_t block_side, wr_arena *arena, wr_arena *scratch, wr_level *map) {
    int32_t span = parameters->world.span;
    wr_seed seed =
        wr_derive_seed(WR_DERIVE_NAMED_SEED(parameters->seed, "outer"), (uint64_t)block_side);
    seed = wr_derive_position_seed(seed, wr_get_block_origin(position, block_side * span));
    wr_kruskal_options options = {
        .shape.box = {0, 0, span, span}, .west = &map->west, .north = &map->north, .seed = seed};
    size_t component_count = 0;
    if (!wr_init_thin_level(map, arena, span, span) ||
        !wr_run_kruskal(&options, scratch, &component_count)) {
        return false;
    }
    int64_t loop_count = (int64_t)ceil(parameters->loop_fraction * (span - 1) * (span - 1));
    seed = WR_DERIVE_NAMED_SEED(seed, "loops");
    int64_t remaining_count = open_walls(map, loop_count, true, seed);
    open_walls(map, remaining_count, false, seed);
    return true;
}

/* Returns the level just inside the position where a passage would cross `side` of the block of
 * `block_side` whose top left level is `origin`. */
static warren_place get_passage_level(const wr_world_parameters *parameters, warren_place origin,
                                      int64_t block_side, wr_side side) {
    wr_seed seed = wr_derive_seed(WR_DERIVE_NAMED_SEED(parameters->seed, "gate"), side);
    int64_t offset = (int64_t)(wr_derive_position_seed(seed, origin) % (uint64_t)block_side);
    return step_position(origin, side == WR_WEST ? WR_TO_SOUTH : WR_TO_EAST, offset);
}

bool wr_has_passage(const wr_world_parameters *parameters, warren_place origin, int64_t block_side,
                    wr_direction direction, wr_arena *scratch, bool *is_open) {
    wr_side side = (wr_side)(direction & 1);
    origin = direction >= WR_TO_EAST ? step_position(origin, direction, block_side) : origin;
    int64_t border = side == WR_WEST ? origin.x : origin.y;
    *is_open = false;
    if (border == -parameters->world.side || border == parameters->world.side) {
        return true;
    }
    /* The side of the blocks whose common border here has at most one passage. */
    int64_t largest_side = border == 0 ? WR_MAX(block_side, parameters->world.span) : block_side;
    while (border != 0 && border % (largest_side * parameters->world.span) == 0) {
        largest_side *= parameters->world.span;
    }
    warren_place passage_level = get_passage_level(
        parameters, wr_get_block_origin(origin, largest_side), largest_side, side);
    *is_open = wr_are_in_same_block(passage_level, origin, block_side);
    if (!*is_open || border == 0) {
        return true;
    }
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    wr_level map;
    bool ok = wr_make_outer_map(parameters, origin, largest_side, scratch, scratch, &map);
    *is_open = ok && wr_can_step(&map, wr_get_outer_cell(parameters, origin, largest_side),
                                 (wr_direction)side);
    wr_arena_rewind(scratch, mark);
    return ok;
}

wr_edge wr_get_passage_edge(const wr_world_parameters *parameters, warren_place position,
                            wr_direction direction) {
    wr_side side = (wr_side)(direction & 1);
    bool is_east_or_south = direction >= WR_TO_EAST;
    wr_seed seed = wr_derive_seed(WR_DERIVE_NAMED_SEED(parameters->seed, "passage"), side);
    seed = wr_derive_position_seed(seed, step_position(position, direction, is_east_or_south));
    int32_t width = parameters->world.level_width;
    int32_t height = parameters->world.level_height;
    int32_t length = side == WR_WEST ? height : width;
    /* A passage near a corner would not show clearly which neighbor it leads to. */
    int32_t margin = WR_MAX(length / 6, 1);
    int32_t offset = wr_random_int(seed, margin, length - 1 - margin);
    return side == WR_WEST ? (wr_edge){{is_east_or_south * width, offset}, side}
                           : (wr_edge){{offset, is_east_or_south * height}, side};
}

/* Stores in `*direction` the first step of a shortest path from `from` to `to`, which lie in
 * different cells of one outer map with blocks of `block_side`. Returns false if allocation
 * fails. */
[[nodiscard]] static bool find_first_direction(const wr_world_parameters *parameters,
                                               warren_place from, warren_place to,
                                               int64_t block_side, wr_arena *scratch,
                                               wr_direction *direction) {
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    wr_level map;
    wr_cell start = wr_get_outer_cell(parameters, from, block_side);
    WR_ASSERT(!wr_are_in_same_block(from, to, block_side));
    bool ok = wr_make_outer_map(parameters, from, block_side, scratch, scratch, &map) &&
              wr_find_solution(&map, start, wr_get_outer_cell(parameters, to, block_side), scratch,
                               scratch);
    *direction = WR_TO_WEST;
    while (ok && !wr_are_cells_equal(wr_step_cell(start, *direction, 1), map.solution.cells[1])) {
        *direction = wr_rotate_clockwise(*direction, 1);
    }
    wr_arena_rewind(scratch, mark);
    return ok;
}

/* If `*goal` is in another quadrant than `from`, replaces it with the level before the passage
 * through an axis that is nearest to it, and stores the level after that in `*next_level`. */
static void narrow_goal_to_quadrant(const wr_world_parameters *parameters, warren_place from,
                                    warren_place *goal, warren_place *next_level) {
    bool crosses_x = (from.x < 0) != (goal->x < 0);
    bool crosses_y = (from.y < 0) != (goal->y < 0);
    if (!crosses_x && !crosses_y) {
        return;
    }
    warren_place on_axis = {goal->x, 0};
    if (crosses_x) {
        on_axis = (warren_place){0, crosses_y ? -(from.y < 0) : goal->y};
    }
    wr_side side = crosses_x ? WR_WEST : WR_NORTH;
    int64_t span = parameters->world.span;
    warren_place after =
        get_passage_level(parameters, wr_get_block_origin(on_axis, span), span, side);
    warren_place before = step_position(after, (wr_direction)side, 1);
    bool starts_before = (crosses_x ? from.x : from.y) < 0;
    *goal = starts_before ? before : after;
    *next_level = starts_before ? after : before;
}

/* A route leaves a block through a passage, so the level at that passage becomes the goal within
 * the block, at least one tier down. */
bool wr_narrow_goal(const wr_world_parameters *parameters, warren_place from,
                    int64_t target_block_side, wr_arena *scratch, warren_place *goal,
                    warren_place *next_level) {
    narrow_goal_to_quadrant(parameters, from, goal, next_level);
    for (int64_t block_side = parameters->world.side;
         !wr_are_in_same_block(from, *goal, target_block_side);) {
        while (wr_are_in_same_block(from, *goal, block_side)) {
            block_side /= parameters->world.span;
        }
        wr_direction direction;
        if (!find_first_direction(parameters, from, *goal, block_side, scratch, &direction)) {
            return false;
        }
        int64_t is_east_or_south = direction >= WR_TO_EAST;
        warren_place origin = step_position(wr_get_block_origin(from, block_side), direction,
                                            is_east_or_south * block_side);
        *goal = step_position(
            get_passage_level(parameters, origin, block_side, (wr_side)(direction & 1)), direction,
            -is_east_or_south);
        *next_level = step_position(*goal, direction, 1);
    }
    return true;
}
