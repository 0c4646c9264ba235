/* Bitmaps as sets of cells: testing and setting cells, rectangles and shapes. */
#ifndef WR_KINDS_LEVEL_GRID_CELL_SET_H
#define WR_KINDS_LEVEL_GRID_CELL_SET_H

#include "base/seed.h"
#include "kinds/level/grid/rect.h"
#include "kinds/level/grid/steps.h"

/* Returns whether `cell` is set in `bitmap`. It is false outside the bitmap, so an all-zero
 * wr_bitmap is a valid empty set. */
static inline bool wr_is_cell_set(const wr_bitmap *bitmap, wr_cell cell) {
    return wr_bitmap_has_bit(bitmap, cell.x, cell.y);
}

/* Sets `cell`, which must be inside `bitmap`. */
static inline void wr_set_cell(wr_bitmap *bitmap, wr_cell cell) {
    wr_bitmap_set_bit(bitmap, cell.x, cell.y);
}

/* Sets every cell of `rect`, which must be inside `bitmap`. */
static inline void wr_set_rect_cells(wr_bitmap *bitmap, wr_rect rect) {
    if (rect.left >= rect.right || rect.left >> 6 != (rect.right - 1) >> 6) {
        wr_bitmap_fill_rect(bitmap, rect.left, rect.top, rect.right, rect.bottom, true);
        return;
    }
    /* Most rooms and passages lie within one column of words. */
    uint64_t columns = UINT64_MAX >> (64 - (rect.right - rect.left)) << (rect.left & 63);
    uint64_t *words = bitmap->words + (rect.left >> 6);
    size_t stride = bitmap->stride;
    for (size_t index = (size_t)rect.top * stride; index < (size_t)rect.bottom * stride;
         index += stride) {
        words[index] |= columns;
    }
}

/* Returns the position of a random set bit of `bits`, which must not be 0. The choice is not
 * uniform: a bit is likelier the more clear bits precede it. */
static inline int wr_choose_set_bit(uint64_t bits, wr_seed seed) {
    WR_ASSERT(bits != 0);
    int lowest = wr_find_lowest_bit(bits);
    int start = wr_random_int(seed, lowest, wr_find_highest_bit(bits));
    return start + wr_find_lowest_bit(bits >> start);
}

/* Sets in `bitmap` every cell of `shape`, which is a box with integer corners or a cell set. */
void wr_set_shape_cells(wr_bitmap *bitmap, const wr_shape *shape);

/* Stores `label` for each cell of `shape` in `labels`, which is indexed by the cell indices of
 * `level`. */
void wr_label_shape_cells(const wr_level *level, const wr_shape *shape, uint32_t label,
                          uint32_t *labels);

/* Returns whether any cell of `rect` is set. `rect` may extend outside `bitmap`. */
bool wr_is_any_cell_set(const wr_bitmap *bitmap, wr_rect rect);

/* Clears the 4-connected component of `bitmap` that contains `start`, and replaces the contents of
 * `component` with its cells. Returns false if allocation in `arena` fails. */
[[nodiscard]] bool wr_extract_component(wr_bitmap *bitmap, wr_cell start, wr_arena *arena,
                                        wr_cell_list *component);

/* Returns the set bits in word `word` of row `y` whose four neighbors are also set. The lowest and
 * highest bits of the result are always clear. */
static inline uint64_t wr_get_interior_word(const wr_bitmap *bitmap, int32_t y, size_t word) {
    const uint64_t *center = wr_bitmap_get_row(bitmap, y) + word;
    bool has_rows_around = y > 0 && y + 1 < bitmap->height;
    return has_rows_around ? *center & *center << 1 & *center >> 1 & *(center - bitmap->stride) &
                                 center[bitmap->stride]
                           : 0;
}

#endif
