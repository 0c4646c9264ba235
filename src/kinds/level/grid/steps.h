/* Directions, edges and cell indices, and passability tests for one edge or a word of 64 edges. */
#ifndef WR_KINDS_LEVEL_GRID_STEPS_H
#define WR_KINDS_LEVEL_GRID_STEPS_H

#include "base/assert.h"
#include "kinds/level/level.h"

/* The four directions in clockwise order. The first two equal the wr_side that they cross. */
typedef enum wr_direction { WR_TO_WEST, WR_TO_NORTH, WR_TO_EAST, WR_TO_SOUTH } wr_direction;

static_assert((unsigned)WR_TO_WEST == WR_WEST && (unsigned)WR_TO_NORTH == WR_NORTH);

/* Returns `direction` rotated clockwise by `quarter_turns` right angles. */
static inline wr_direction wr_rotate_clockwise(wr_direction direction, unsigned quarter_turns) {
    return (wr_direction)((direction + quarter_turns) & 3);
}

/* Returns the cell that is `steps` cells from `cell` in `direction`. `steps` may be negative. */
static inline wr_cell wr_step_cell(wr_cell cell, wr_direction direction, int32_t steps) {
    static const wr_cell unit_vectors[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    return (wr_cell){cell.x + steps * unit_vectors[direction].x,
                     cell.y + steps * unit_vectors[direction].y};
}

/* Returns whether `a` and `b` have the same coordinates. */
static inline bool wr_are_cells_equal(wr_cell a, wr_cell b) {
    return ((a.x ^ b.x) | (a.y ^ b.y)) == 0;
}

typedef WR_ARRAY(wr_cell) wr_cell_list;

/* The edge at `side` of `cell`. */
typedef struct wr_edge {
    wr_cell cell;
    wr_side side;
} wr_edge;

/* Returns the edge that a step from `cell` in `direction` crosses. */
static inline wr_edge wr_get_cell_edge(wr_cell cell, wr_direction direction) {
    return (wr_edge){wr_step_cell(cell, direction, direction >= WR_TO_EAST),
                     (wr_side)(direction & 1)};
}

/* Returns the cell west or north of `edge`. The cell on the other side is `edge.cell`. */
static inline wr_cell wr_get_cell_before_edge(wr_edge edge) {
    return wr_step_cell(edge.cell, (wr_direction)edge.side, 1);
}

/* Returns the corner at the south or east end of `edge`. The corner at its other end is
 * `edge.cell`. */
static inline wr_cell wr_get_edge_end_corner(wr_edge edge) {
    return wr_step_cell(edge.cell, (wr_direction)!edge.side, -1);
}

/* Returns whether the edge in `direction` from `cell` is open or has a door. */
static inline bool wr_can_step(const wr_level *level, wr_cell cell, wr_direction direction) {
    wr_edge edge = wr_get_cell_edge(cell, direction);
    return wr_level_is_passable(level, edge.cell.x, edge.cell.y, edge.side);
}

/* Removes the wall on `edge`. `level` must be thin. */
static inline void wr_open_edge(wr_level *level, wr_edge edge) {
    wr_bitmap edges = *wr_get_edge_bitmap(level, edge.side);
    WR_ASSERT(wr_bitmap_is_in_bounds(&edges, edge.cell.x, edge.cell.y));
    wr_bitmap_set_bit(&edges, edge.cell.x, edge.cell.y);
}

/* Puts a wall on `edge`. `level` must be thin. */
static inline void wr_close_edge(wr_level *level, wr_edge edge) {
    wr_bitmap edges = *wr_get_edge_bitmap(level, edge.side);
    WR_ASSERT(wr_bitmap_is_in_bounds(&edges, edge.cell.x, edge.cell.y));
    wr_bitmap_clear_bit(&edges, edge.cell.x, edge.cell.y);
}

/* Returns whether any of the four edges at the top left corner of `cell` is impassable. */
static inline bool wr_corner_has_wall(const wr_level *level, wr_cell cell) {
    return !(wr_level_is_passable(level, cell.x, cell.y, WR_WEST) &&
             wr_level_is_passable(level, cell.x, cell.y, WR_NORTH) &&
             wr_level_is_passable(level, cell.x, cell.y - 1, WR_WEST) &&
             wr_level_is_passable(level, cell.x - 1, cell.y, WR_NORTH));
}

/* Returns the row-major index of `cell` in `level`. */
static inline uint32_t wr_get_cell_index(const wr_level *level, wr_cell cell) {
    return (uint32_t)cell.y * (uint32_t)level->width + (uint32_t)cell.x;
}

/* Returns the cell of `level` with the row-major `index`. */
static inline wr_cell wr_get_cell_at_index(const wr_level *level, uint32_t index) {
    uint32_t width = (uint32_t)level->width;
    return (wr_cell){(int32_t)(index % width), (int32_t)(index / width)};
}

/* Returns a bit for each of the 64 cells in word `word` of row `y`, set if it is floor. `y` and
 * `word` may lie outside the level. */
static inline uint64_t wr_get_floor_word(const wr_level *level, int32_t y, size_t word) {
    if (y < 0 || y >= level->height || word >= ((size_t)level->width + 63) / 64) {
        return 0;
    }
    return level->floor.words ? wr_bitmap_get_row(&level->floor, y)[word]
                              : wr_get_low_bit_mask(level->width - (int32_t)word * 64);
}

/* Returns a bit for each of the 64 cells in word `word` of row `y`, set if its edge at `side` is
 * passable. Edges on the level's border count as impassable. `y` and `word` may lie just outside
 * the level. */
static inline uint64_t wr_get_passable_word(const wr_level *level, wr_side side, int32_t y,
                                            size_t word) {
    if (y < (side == WR_NORTH) || y >= level->height || word * 64 >= (size_t)level->width) {
        return 0;
    }
    if (level->is_thick) {
        const uint64_t *floor = wr_bitmap_get_row(&level->floor, y) + word;
        return *floor & (side == WR_NORTH ? *(floor - level->floor.stride)
                                          : *floor << 1 | (word > 0 ? floor[-1] >> 63 : 0));
    }
    if (side == WR_NORTH) {
        return wr_bitmap_get_row(&level->north, y)[word];
    }
    uint64_t border = (uint64_t)(word == 0) | (uint64_t)(word == (size_t)level->width / 64)
                                                  << (level->width & 63);
    return wr_bitmap_get_row(&level->west, y)[word] & ~border;
}

/* Returns a bit for each of 64 cells of a row, set if no wall meets its top left corner. The
 * arguments are results of wr_get_passable_word: `west` and `north` for these cells, `west_above`
 * for the row above, and `north_before` for the previous word. */
static inline uint64_t wr_get_open_corners(uint64_t west, uint64_t west_above, uint64_t north,
                                           uint64_t north_before) {
    return west & west_above & north & (north << 1 | north_before >> 63);
}

/* Stores in `exits[direction]` a bit for each of the 64 cells in word `word` of row `y`, set if a
 * step in that direction leads to another cell. */
static inline void wr_get_exit_words(const wr_level *level, int32_t y, size_t word,
                                     uint64_t exits[4]) {
    exits[WR_TO_WEST] = wr_get_passable_word(level, WR_WEST, y, word);
    exits[WR_TO_NORTH] = wr_get_passable_word(level, WR_NORTH, y, word);
    exits[WR_TO_EAST] = exits[WR_TO_WEST] >> 1 | wr_get_passable_word(level, WR_WEST, y, word + 1)
                                                     << 63;
    exits[WR_TO_SOUTH] = wr_get_passable_word(level, WR_NORTH, y + 1, word);
}

#endif
