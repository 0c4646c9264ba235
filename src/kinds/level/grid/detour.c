/* A short path stays in a window around the two cells. A bidirectional search floods that window
 * with one word per row: the low half from the first cell, and the high half from the second. */
#include "kinds/level/grid/detour.h"

#include "base/math.h"

/* Multiplying 32 bits by this copies them into both halves of a word. */
constexpr uint64_t BOTH_HALVES = 0x100000001U;

/* The rows that a path can visit, and an empty row at each end. */
constexpr size_t WINDOW_ROW_CAPACITY = WR_MAX_DETOUR_LENGTH + 3;

/* The passable edges in rows 1 to `height`. The level cell `origin` is column 0 of row 1, and
 * column 0 has no west edge. */
typedef struct search_window {
    wr_cell origin;
    int32_t height;
    uint64_t west[WINDOW_ROW_CAPACITY], north[WINDOW_ROW_CAPACITY];
} search_window;

/* Returns the 32 bits of `bitmap` in the 1-based row `y` of a window at `origin`. */
static inline uint32_t get_window_row(const wr_bitmap *bitmap, wr_cell origin, int32_t y) {
    return (uint32_t)wr_bitmap_get_word(bitmap, origin.x, origin.y + y - 1);
}

/* Fills `window->west` and `window->north` from `level`. */
static void load_window_edges(const wr_level *level, search_window *window) {
    const wr_cell origin = window->origin;
    const wr_bitmap west = level->is_thick ? level->floor : level->west;
    const wr_bitmap north = level->north;
    uint32_t above = 0;
    for (int32_t y = 1, height = window->height; y <= height; y++) {
        uint32_t row = get_window_row(&west, origin, y);
        window->west[y] = (row & (level->is_thick ? row << 1 : ~1U)) * BOTH_HALVES;
        window->north[y] =
            (level->is_thick ? row & above : get_window_row(&north, origin, y)) * BOTH_HALVES;
        above = row;
    }
    window->north[window->height + 1] = 0;
}

/* Writes to `to` the cells of `from` and those one step from them, for `first_row` to `last_row`
 * inclusive. Returns whether the two searches overlap. The loop vectorizes. */
static inline bool expand_frontiers(const search_window *window, const uint64_t *restrict from,
                                    uint64_t *restrict to, ptrdiff_t first_row,
                                    ptrdiff_t last_row) {
    uint64_t overlap = 0;
    for (ptrdiff_t y = first_row; y <= last_row; y++) {
        to[y] = from[y] | (from[y] << 1 & window->west[y]) | (from[y] & window->west[y]) >> 1 |
                (from[y - 1] & window->north[y]) | (from[y + 1] & window->north[y + 1]);
        overlap |= to[y] & to[y] >> 32;
    }
    return overlap != 0;
}

bool wr_is_reachable_within(const wr_level *level, wr_cell from, wr_cell to, int32_t max_steps) {
    WR_ASSERT(max_steps % 2 == 0 && max_steps <= WR_MAX_DETOUR_LENGTH);
    WR_ASSERT(to.x >= from.x && to.y >= from.y && (to.x == from.x || to.y == from.y));
    int32_t direct_distance = to.x - from.x + to.y - from.y;
    if (direct_distance > max_steps) {
        return false;
    }
    int32_t margin = (max_steps - direct_distance) / 2;
    search_window window;
    window.origin = (wr_cell){WR_MAX(from.x - margin, 0), WR_MAX(from.y - margin, 0)};
    window.height = WR_MIN(to.y + margin + 1, level->height) - window.origin.y;
    load_window_edges(level, &window);
    int32_t first_row = from.y - window.origin.y + 1;
    int32_t last_row = to.y - window.origin.y + 1;
    uint64_t reached[2][WINDOW_ROW_CAPACITY] = {{0}};
    reached[0][first_row] = (uint64_t)1 << (from.x - window.origin.x);
    reached[0][last_row] |= (uint64_t)1 << (32 + to.x - window.origin.x);
    for (int32_t step = 1; step <= max_steps / 2; step++) {
        if (expand_frontiers(&window, reached[~step & 1], reached[step & 1],
                             WR_MAX(first_row - step, 1), WR_MIN(last_row + step, window.height))) {
            return true;
        }
    }
    return false;
}
