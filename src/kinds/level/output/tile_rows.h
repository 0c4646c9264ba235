/* Generates a level as rows of characters, one per tile. The text, terminal, Tiled and saved
 * formats start from these. A thin level of W x H cells has 2W+1 x 2H+1 tiles. */
#ifndef WR_KINDS_LEVEL_OUTPUT_TILE_ROWS_H
#define WR_KINDS_LEVEL_OUTPUT_TILE_ROWS_H

#include <warren/level.h>

#include "base/sort.h"
#include "kinds/level/level.h"

/* One-byte values at tile positions. An entry's `key` is from wr_get_tile_sort_key, and its `index`
 * is the value. */
typedef WR_ARRAY(wr_sort_entry) wr_tile_overlay;

/* An iterator over the tile rows of a level. */
typedef struct wr_tile_rows {
    const wr_level *level;
    size_t width, height; /* In tiles. */
    size_t next_row;
    wr_tile_overlay overlay;
    /* The entries of `overlay` as a linked list for each row; NULL if there are none. A link is an
     * entry's index plus 1, and 0 ends the list. */
    uint32_t *first_links, *next_links;
    char *text; /* The buffer for the current row. */
} wr_tile_rows;

/* The bytes after a row that filling it may overwrite. It is filled 64 cells at a time. */
constexpr size_t WR_TILE_ROW_OVERRUN = 128;

/* Returns the column and row of the tile of `cell`. */
wr_cell wr_get_cell_tile(const wr_level *level, wr_cell cell);
/* Returns the tiles that `door` occupies. */
wr_rect wr_get_door_tiles(const wr_level *level, const wr_door *door);

/* Returns the number of tile columns (`x`) and rows (`y`) of `level`. */
static inline wr_cell wr_get_size_in_tiles(const wr_level *level) {
    return wr_get_cell_tile(level, (wr_cell){level->width, level->height});
}

/* Returns a key that sorts tiles in row-major order. */
static inline uint64_t wr_get_tile_sort_key(wr_cell tile) {
    return (uint64_t)tile.y << 32 | (uint32_t)tile.x;
}

/* Appends `value` at `tile` to `overlay`. Of two entries for one tile, the later takes precedence.
 * Returns false if allocation fails. */
[[nodiscard]] bool wr_append_overlay_tile(wr_tile_overlay *overlay, wr_arena *arena, wr_cell tile,
                                          uint8_t value);

/* Like wr_append_overlay_tile, for every tile of `door`. */
[[nodiscard]] bool wr_append_door_tiles(wr_tile_overlay *overlay, wr_arena *arena,
                                        const wr_level *level, const wr_door *door, uint8_t value);

/* Initializes `rows` for `level`. The characters in `overlay` replace floors and walls, and are in
 * turn replaced by those of doors and features. Returns false if allocation fails. */
[[nodiscard]] bool wr_tile_rows_init(wr_tile_rows *rows, const wr_level *level,
                                     wr_tile_overlay overlay, wr_arena *arena);

/* Writes the next row, which must exist, and a newline to `text`. That must have space for
 * `rows->width` + WR_TILE_ROW_OVERRUN characters. */
void wr_fill_next_tile_row(wr_tile_rows *rows, char *text);

/* Returns the next row as `rows->width` characters and a newline, valid until the next call, or
 * NULL after the last row. */
const char *wr_get_next_tile_row(wr_tile_rows *rows);

/* Three consecutive rows, for formats in which a wall's appearance depends on its neighbors. Each
 * row has a wall at index -1 and at index `width`, and rows outside the level are all wall. */
typedef struct wr_row_window {
    wr_tile_rows source;
    char *rows[3];
    size_t next_row;
} wr_row_window;

/* Initializes `window` before the first row of `level`. `overlay` is as for wr_tile_rows_init.
 * Returns false if allocation fails. */
[[nodiscard]] bool wr_row_window_init(wr_row_window *window, const wr_level *level,
                                      wr_tile_overlay overlay, wr_arena *arena);

/* Advances `window` so that `rows[1]` is the next row. Returns false after the last row. */
[[nodiscard]] bool wr_advance_row_window(wr_row_window *window);

/* The bits of an open mask: one for each of a tile's neighbors, clockwise from the north. */
enum {
    WR_OPEN_NORTH = 1,
    WR_OPEN_NORTH_EAST = 2,
    WR_OPEN_EAST = 4,
    WR_OPEN_SOUTH_EAST = 8,
    WR_OPEN_SOUTH = 16,
    WR_OPEN_SOUTH_WEST = 32,
    WR_OPEN_WEST = 64,
    WR_OPEN_NORTH_WEST = 128
};

constexpr unsigned WR_SIDE_NEIGHBORS = WR_OPEN_NORTH | WR_OPEN_EAST | WR_OPEN_SOUTH | WR_OPEN_WEST;
constexpr unsigned WR_CORNER_NEIGHBORS = UINT8_MAX ^ WR_SIDE_NEIGHBORS;

/* Returns the neighbor mask `mask` without the corners whose two adjacent sides are not both set.
 * That leaves 47 distinct values. */
static inline unsigned wr_drop_isolated_corners(unsigned mask) {
    unsigned sides = mask & WR_SIDE_NEIGHBORS;
    return sides | (mask & sides << 1 & (sides >> 1 | sides << 7));
}

/* Stores in `masks`, for each tile of the current row, the WR_OPEN_* bits of the neighbors that are
 * `tile` or `other_tile`. */
void wr_match_neighbors(const wr_row_window *window, char tile, char other_tile,
                        uint8_t *restrict masks);

/* Returns 1 if `tile` is neither a wall nor a secret door, and otherwise 0. */
static inline unsigned wr_is_open_tile(char tile) {
    return tile != WARREN_TILE_WALL && tile != WARREN_TILE_SECRET_DOOR;
}

/* Returns the WR_OPEN_* bits of the open neighbors of the tile at column `x` of the current row. */
static inline unsigned wr_get_open_mask(const wr_row_window *window, size_t x) {
    const char *above = window->rows[0] + x;
    const char *current = window->rows[1] + x;
    const char *below = window->rows[2] + x;
    return wr_is_open_tile(above[0]) | wr_is_open_tile(above[1]) << 1 |
           wr_is_open_tile(current[1]) << 2 | wr_is_open_tile(below[1]) << 3 |
           wr_is_open_tile(below[0]) << 4 | wr_is_open_tile(below[-1]) << 5 |
           wr_is_open_tile(current[-1]) << 6 | wr_is_open_tile(above[-1]) << 7;
}

#endif
