#include "kinds/level/world_exits.h"

/* Returns the exit of the window `part` that leaves `cell` in `direction`. */
static warren_world_exit make_exit(const warren_world_part *part, wr_cell cell,
                                   wr_direction direction) {
    /* One level is added to each coordinate, so that neither is negative. */
    wr_cell size = {part->world.level_width, part->world.level_height};
    wr_cell next = wr_step_cell((wr_cell){cell.x + size.x, cell.y + size.y}, direction, 1);
    return (warren_world_exit){
        .space = WARREN_NONE,
        .cell = {cell.x, cell.y},
        .heading = (warren_heading)direction,
        .neighbor = {part->at.x + next.x / size.x - 1, part->at.y + next.y / size.y - 1},
        .arrival = {next.x % size.x, next.y % size.y}};
}

bool wr_find_world_exits(const warren_map *map, const wr_level *level, const wr_room_graph *graph,
                         wr_arena *arena, wr_world_exits *exits) {
    const warren_world_part *part = wr_get_level_set(map)->world_part;
    *exits = (wr_world_exits){};
    bool ok = true;
    for (wr_direction side = 0; part && part->tier == 0 && side < 4; side++) {
        wr_cell cell = {side == WR_TO_EAST ? level->width - 1 : 0,
                        side == WR_TO_SOUTH ? level->height - 1 : 0};
        for (; ok && cell.x < level->width && cell.y < level->height;
             cell = wr_step_cell(cell, side & 1 ? WR_TO_EAST : WR_TO_SOUTH, 1)) {
            if (wr_level_is_floor(level, cell.x, cell.y) &&
                (level->is_thick || wr_can_step(level, cell, side))) {
                warren_world_exit exit = make_exit(part, cell, side);
                if (graph->cell_nodes) {
                    exit.space = graph->cell_nodes[wr_get_cell_index(level, cell)];
                }
                ok = WR_PUSH(arena, exits, exit);
            }
        }
    }
    return ok;
}
