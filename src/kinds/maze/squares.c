#include "kinds/maze/squares.h"

#include "kinds/lattice/cells/regular.h"
#include "kinds/level/grid/steps.h"

bool wr_convert_level_to_lattice(const wr_level *level, wr_arena *arena, wr_lattice *lattice) {
    wr_lattice_size size = {level->width, level->height};
    WR_ASSERT(size.columns * size.rows <= WR_MAX_LATTICE_CELL_COUNT);
    bool *is_floor = WR_NEW(arena, bool, (size_t)(size.columns * size.rows));
    if (!is_floor ||
        !wr_regular_lattices[WR_LATTICE_SQUARE].build(size, arena, lattice, &(wr_box){})) {
        return false;
    }
    for (uint32_t index = 0; index < lattice->cell_count; index++) {
        wr_cell cell = wr_get_cell_at_index(level, index);
        is_floor[index] = wr_level_is_floor(level, cell.x, cell.y);
        for (wr_direction direction = WR_TO_WEST; direction <= WR_TO_SOUTH; direction++) {
            lattice->sides[lattice->first_sides[index] + direction].is_open =
                wr_can_step(level, cell, direction);
        }
    }
    return wr_keep_cells(lattice, is_floor, arena);
}

void wr_copy_passages_to_level(const wr_lattice *lattice, wr_level *level) {
    for (uint32_t index = 0; index < lattice->cell_count; index++) {
        wr_cell cell = wr_get_square_position(lattice, index);
        for (wr_direction direction = WR_TO_WEST; direction <= WR_TO_SOUTH; direction++) {
            wr_cell next = wr_step_cell(cell, direction, 1);
            bool is_outside =
                next.x < 0 || next.y < 0 || next.x >= level->width || next.y >= level->height;
            if (lattice->sides[lattice->first_sides[index] + direction].is_open &&
                (is_outside || wr_level_is_floor(level, next.x, next.y))) {
                wr_open_edge(level, wr_get_cell_edge(cell, direction));
            }
        }
    }
}
