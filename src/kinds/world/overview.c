/* An overview: one outer map as a level, with its passages and optionally a route. */
#include "kinds/level/grid/flood.h"
#include "kinds/world/world.h"

/* Opens each border edge of the overview `map` that a passage crosses. Returns false if allocation
 * fails. */
[[nodiscard]] static bool open_border_passages(wr_layout *layout,
                                               const wr_world_parameters *parameters,
                                               const warren_world_part *part, wr_level *map) {
    int64_t block_side = wr_get_block_side(&part->world, part->tier);
    for (int32_t i = 0; i < 4 * map->width; i++) {
        wr_direction direction = (wr_direction)(i % 4);
        int32_t border = direction >= WR_TO_EAST ? map->width - 1 : 0;
        wr_cell cell = direction & 1 ? (wr_cell){i / 4, border} : (wr_cell){border, i / 4};
        warren_place origin = {part->at.x + cell.x * block_side, part->at.y + cell.y * block_side};
        bool is_open = false;
        if (!wr_has_passage(parameters, origin, block_side, direction, &layout->scratch,
                            &is_open)) {
            return false;
        }
        if (is_open) {
            wr_open_edge(map, wr_get_cell_edge(cell, direction));
        }
    }
    return true;
}

bool wr_make_overview(wr_layout *layout, const wr_world_parameters *parameters,
                      const wr_world_request *request, const warren_world_part *part,
                      wr_level *map) {
    int64_t block_side = wr_get_block_side(&part->world, part->tier);
    wr_cell start = wr_get_outer_cell(parameters, request->position, block_side);
    if (!wr_make_outer_map(parameters, part->at, block_side, layout->arena, &layout->scratch,
                           map) ||
        !open_border_passages(layout, parameters, part, map) ||
        !WR_PUSH(layout->arena, &map->features,
                 (wr_feature){.cell = start, .kind = WR_STAIRS_UP})) {
        return false;
    }
    if (!request->has_goal) {
        return true;
    }
    warren_place goal = request->goal;
    warren_place next_level;
    if (!wr_narrow_goal(parameters, request->position, part->columns, &layout->scratch, &goal,
                        &next_level)) {
        return false;
    }
    wr_cell end = wr_get_outer_cell(parameters, goal, block_side);
    return wr_find_solution(map, start, end, layout->arena, &layout->scratch) &&
           (wr_are_cells_equal(start, end) ||
            WR_PUSH(layout->arena, &map->features,
                    (wr_feature){.cell = end, .kind = WR_STAIRS_DOWN}));
}
