#include "kinds/level/grid/dig.h"

/* Returns the bits of `bitmap` at columns `x` - 1, `x` and `x` + 1 of row `y`, the westmost
 * lowest. */
static inline unsigned get_three_cells(const wr_bitmap *bitmap, int32_t x, int32_t y) {
    if (wr_bitmap_is_in_bounds(bitmap, x, y) && ((x + 1) & 63) > 1) {
        return wr_bitmap_get_row(bitmap, y)[x >> 6] >> ((x - 1) & 63) & 7;
    }
    return (unsigned)wr_is_cell_set(bitmap, (wr_cell){x - 1, y}) |
           (unsigned)wr_is_cell_set(bitmap, (wr_cell){x, y}) << 1 |
           (unsigned)wr_is_cell_set(bitmap, (wr_cell){x + 1, y}) << 2;
}

unsigned wr_get_neighbor_mask(const wr_bitmap *bitmap, wr_cell cell) {
    unsigned above = get_three_cells(bitmap, cell.x, cell.y - 1);
    unsigned middle = get_three_cells(bitmap, cell.x, cell.y);
    unsigned below = get_three_cells(bitmap, cell.x, cell.y + 1);
    return (middle & 1) | above << 1 | (middle & 4) << 2 | (below & 4) << 3 | (below & 2) << 5 |
           (below & 1) << 7;
}

/* Returns the steps east or west from `from` to the first column that has floor in that row or an
 * adjacent one, or more than `max_steps` if there is none that close. */
static int32_t count_steps_along_row(const wr_bitmap *floor, wr_cell from, bool is_east,
                                     int32_t max_steps) {
    const uint64_t *row = wr_bitmap_get_row(floor, from.y);
    const uint64_t *above = row - floor->stride;
    const uint64_t *below = row + floor->stride;
    int32_t steps = 0;
    while (steps <= max_steps) {
        int32_t x = is_east ? from.x + steps : from.x - steps;
        uint64_t nearby_floor = above[x >> 6] | row[x >> 6] | below[x >> 6];
        nearby_floor = is_east ? nearby_floor >> (x & 63) : nearby_floor << (63 - (x & 63));
        if (nearby_floor) {
            return steps + (is_east ? wr_find_lowest_bit(nearby_floor)
                                    : 63 - wr_find_highest_bit(nearby_floor));
        }
        steps += is_east ? 64 - (x & 63) : (x & 63) + 1;
    }
    return steps;
}

bool wr_find_diagonal_joint(const wr_level *level, const wr_bitmap *solid, wr_cell cell,
                            wr_cell *joint) {
    unsigned contacts = wr_get_diagonal_contacts(wr_get_neighbor_mask(&level->floor, cell));
    for (wr_direction direction = 0; direction < 4; direction++) {
        for (unsigned turn = 0; turn < 2 && contacts >> (2 * direction + 1) & 1; turn++) {
            *joint = wr_step_cell(cell, wr_rotate_clockwise(direction, turn), 1);
            if (wr_rect_has_cell(wr_get_level_interior(level), *joint) &&
                !wr_is_cell_set(solid, *joint)) {
                return true;
            }
        }
    }
    return false;
}

int32_t wr_probe_for_floor(const wr_level *level, const wr_bitmap *solid, wr_cell from,
                           wr_direction direction, int32_t max_steps) {
    if (!wr_rect_has_cell(wr_get_level_interior(level), from)) {
        return 0;
    }
    int32_t to_border[] = {from.x, from.y, level->width - 1 - from.x, level->height - 1 - from.y};
    max_steps = WR_MIN(max_steps, to_border[direction]);
    int32_t steps = 0;
    if (direction & 1) {
        int32_t step = direction == WR_TO_SOUTH ? 1 : -1;
        while (steps <= max_steps &&
               !get_three_cells(&level->floor, from.x, from.y + steps * step)) {
            steps++;
        }
    } else {
        steps = count_steps_along_row(&level->floor, from, direction == WR_TO_EAST, max_steps);
    }
    wr_cell end = wr_step_cell(from, direction, steps);
    if (steps > max_steps || !wr_bitmap_get_bit(&level->floor, end.x, end.y) ||
        (solid->words && wr_is_any_cell_set(solid, wr_make_rect_from_cells(from, end)))) {
        return 0;
    }
    return steps;
}

void wr_carve_shape(wr_level *level, const wr_shape *shape) {
    wr_rect rect = wr_box_to_rect(shape->box);
    if (level->is_thick) {
        wr_set_shape_cells(&level->floor, shape);
    } else if (!shape->cells) {
        wr_bitmap_fill_rect(&level->west, rect.left + 1, rect.top, rect.right, rect.bottom, true);
        wr_bitmap_fill_rect(&level->north, rect.left, rect.top + 1, rect.right, rect.bottom, true);
    } else {
        const wr_bitmap *cells = shape->cells;
        for (int32_t y = 0; y < cells->height; y++) {
            for (int32_t x = 0; x < cells->width; x += 64) {
                uint64_t row_cells = wr_bitmap_get_clipped_word(cells, x, y);
                wr_bitmap_or_word(&level->west, rect.left + x, rect.top + y,
                                  row_cells & wr_bitmap_get_clipped_word(cells, x - 1, y));
                wr_bitmap_or_word(&level->north, rect.left + x, rect.top + y,
                                  row_cells & wr_bitmap_get_clipped_word(cells, x, y - 1));
            }
        }
    }
}
