#include "kinds/level/grid/flood.h"

/* Above its exits, a cell's byte has two bits for the direction towards the start and two for a
 * generation. That is 0 until the cell is first filled, and then alternates between 1 and 2, so
 * that nothing needs clearing between fills. */
constexpr int BACK_DIRECTION_SHIFT = 4;
constexpr int GENERATION_SHIFT = 6;
constexpr unsigned GENERATION_MASK = 3 << GENERATION_SHIFT;

bool wr_flood_init(wr_flood *flood, const wr_level *level, wr_arena *arena) {
    *flood =
        (wr_flood){.level = level, .arena = arena, .cells = wr_compute_exit_masks(level, arena)};
    uint8_t *cells = flood->cells;
    size_t count = cells ? (size_t)level->width * (size_t)level->height : 0;
    for (size_t i = 0; i < count; i++) {
        cells[i] &= WR_EXIT_BITS;
    }
    return cells != NULL;
}

/* Marks with `generation` the neighbors of the `count` cells in `frontier` that lack it, and stores
 * them in `next`, which must have capacity for 4 * `count`. Returns their number. */
static size_t expand_frontier(const wr_flood *flood, const uint32_t *frontier, size_t count,
                              unsigned generation, uint32_t *next) {
    uint8_t *cells = flood->cells;
    const wr_index_offsets offsets = wr_get_index_offsets((uint32_t)flood->level->width);
    size_t next_count = 0;
    for (size_t i = 0; i < count; i++) {
        for (unsigned exits = cells[frontier[i]] & WR_EXIT_BITS; exits; exits &= exits - 1) {
            wr_direction direction = (wr_direction)wr_find_lowest_bit(exits);
            uint32_t cell = frontier[i] + offsets.by_direction[direction];
            unsigned old_bits = cells[cell];
            bool is_new = (old_bits & GENERATION_MASK) != generation;
            unsigned filled_bits = (old_bits & WR_EXIT_BITS) |
                                   wr_rotate_clockwise(direction, 2) << BACK_DIRECTION_SHIFT |
                                   generation;
            cells[cell] = (uint8_t)(is_new ? filled_bits : old_bits);
            next[next_count] = cell;
            next_count += is_new;
        }
    }
    return next_count;
}

bool wr_flood_from(wr_flood *flood, wr_cell start) {
    uint32_t last_index = wr_get_cell_index(flood->level, start);
    unsigned generation = flood->cells[last_index] >> GENERATION_SHIFT == 1 ? 2 << GENERATION_SHIFT
                                                                            : 1 << GENERATION_SHIFT;
    flood->cells[last_index] = (uint8_t)((flood->cells[last_index] & WR_EXIT_BITS) | generation);
    if (!WR_RESERVE(flood->arena, &flood->frontiers[0], 1)) {
        return false;
    }
    flood->frontiers[0].items[0] = last_index;
    uint32_t distance = 0;
    for (size_t count = 1; count > 0; distance++) {
        const uint32_t *frontier = flood->frontiers[distance % 2].items;
        if (!WR_RESERVE(flood->arena, &flood->frontiers[1 - distance % 2], 4 * count)) {
            return false;
        }
        last_index = frontier[0];
        count = expand_frontier(flood, frontier, count, generation,
                                flood->frontiers[1 - distance % 2].items);
    }
    flood->start = start;
    flood->farthest = wr_get_cell_at_index(flood->level, last_index);
    flood->max_distance = distance - 1;
    return true;
}

bool wr_was_flooded(const wr_flood *flood, wr_cell cell) {
    return flood->cells[wr_get_cell_index(flood->level, cell)] & GENERATION_MASK;
}

size_t wr_trace_flood_path(const wr_flood *flood, wr_cell from, wr_cell *cells) {
    WR_ASSERT(wr_was_flooded(flood, from));
    for (size_t count = 1;; count++) {
        if (cells) {
            cells[count - 1] = from;
        }
        if (wr_are_cells_equal(from, flood->start)) {
            return count;
        }
        unsigned bits = flood->cells[wr_get_cell_index(flood->level, from)];
        from = wr_step_cell(from, (wr_direction)(bits >> BACK_DIRECTION_SHIFT & 3), 1);
    }
}

bool wr_find_solution(wr_level *level, wr_cell from, wr_cell to, wr_arena *arena,
                      wr_arena *scratch) {
    wr_flood flood;
    if (!wr_flood_init(&flood, level, scratch) || !wr_flood_from(&flood, to)) {
        return false;
    }
    if (!wr_was_flooded(&flood, from)) {
        return true;
    }
    wr_cell *cells = WR_NEW(arena, wr_cell, wr_trace_flood_path(&flood, from, NULL));
    if (cells) {
        level->solution = (wr_path){cells, wr_trace_flood_path(&flood, from, cells)};
    }
    return cells != NULL;
}
