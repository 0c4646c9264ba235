/* In each step, an unclaimed cell adjacent to a side joins it with probability 1/4, or 3/4 if it is
 * adjacent both horizontally and vertically. The borders resemble those of growing one cell at a
 * time, but a step updates a block of 16 by 16 cells in a loop that compilers turn into a few
 * vector instructions. */
#include "split/two_seed_growth.h"

#include "base/math.h"
#include "base/processor.h"

constexpr int BLOCK_SIDE = 16;

/* The steps between updates of the active list. A side advances at most one cell in each. */
constexpr int STEPS_PER_ROUND = 4;

/* The random words of a step are windows of a pool, at one of this many offsets. */
constexpr int RANDOM_OFFSET_COUNT = 64;

/* The cells as columns of blocks, with an empty margin on every side. A plane has a word for each
 * row of each column, so a block is BLOCK_SIDE consecutive words, and is identified by the index of
 * the first. */
typedef struct block_grid {
    uint16_t *unclaimed;
    uint16_t *claimed[2];
    ptrdiff_t stride;    /* The words in a column. */
    bool *was_activated; /* By index / BLOCK_SIDE: the block is, or has been, in `active`. */
    int32_t *active;     /* The blocks that can change in the current round. */
    size_t active_count;
    wr_seed random_state;
    uint16_t random_pool[RANDOM_OFFSET_COUNT + BLOCK_SIDE];
} block_grid;

/* Returns the index of the first word of `column`, after the margins. */
static ptrdiff_t get_column_start(const block_grid *grid, int32_t column) {
    return (column + 1) * grid->stride + BLOCK_SIDE;
}

/* Appends `block` to the active list unless it was activated before or `is_reachable` is false. */
static inline void activate_block(block_grid *grid, ptrdiff_t block, bool is_reachable) {
    bool *was_activated = &grid->was_activated[(size_t)block / BLOCK_SIDE];
    grid->active[grid->active_count] = (int32_t)block;
    grid->active_count += is_reachable & !*was_activated;
    *was_activated |= is_reachable;
}

/* Copies `cells` and `sides` into the zeroed planes of `grid`, and activates the blocks with seeds.
 * The margins count as activated, so that they never enter the list. */
static void load_blocks(block_grid *grid, const wr_bitmap *cells, const wr_bitmap sides[2]) {
    for (int32_t column = 0; column * BLOCK_SIDE < cells->width; column++) {
        int shift = column % 4 * BLOCK_SIDE;
        for (int32_t top = 0; top < cells->height; top += BLOCK_SIDE) {
            ptrdiff_t block = get_column_start(grid, column) + top;
            uint16_t any_cells = 0;
            uint16_t any_seeds = 0;
            for (int32_t y = 0, end = WR_MIN(cells->height - top, BLOCK_SIDE); y < end; y++) {
                size_t word = (size_t)(top + y) * cells->stride + (size_t)column / 4;
                uint16_t all = (uint16_t)(cells->words[word] >> shift);
                uint16_t seeds = grid->claimed[0][block + y] =
                    (uint16_t)(sides[0].words[word] >> shift);
                seeds |= grid->claimed[1][block + y] = (uint16_t)(sides[1].words[word] >> shift);
                grid->unclaimed[block + y] = (uint16_t)(all & ~seeds);
                any_cells |= all;
                any_seeds |= seeds;
            }
            grid->was_activated[block / BLOCK_SIDE] = any_cells == 0;
            activate_block(grid, block, any_seeds != 0);
        }
    }
}

/* Sets in `side` the cells of the plane `claimed`. */
static void store_side(const block_grid *grid, const uint16_t *claimed, const wr_bitmap *side) {
    for (int32_t column = 0; column * BLOCK_SIDE < side->width; column++) {
        const uint16_t *rows = claimed + get_column_start(grid, column);
        for (int32_t y = 0; y < side->height; y++) {
            wr_bitmap_get_row(side, y)[column / 4] |= (uint64_t)rows[y] << column % 4 * BLOCK_SIDE;
        }
    }
}

/* Returns the cells that the side with the word `claimed` tries to claim, given two random words.
 * With all ones for those, they are its neighbors. */
static inline uint16_t select_claims(const uint16_t *claimed, ptrdiff_t stride, uint16_t priority,
                                     uint16_t chance) {
    uint16_t horizontal = (uint16_t)(claimed[0] << 1 | claimed[-stride] >> (BLOCK_SIDE - 1) |
                                     claimed[0] >> 1 | claimed[stride] << (BLOCK_SIDE - 1));
    uint16_t vertical = claimed[-1] | claimed[1];
    return ((horizontal | vertical) & priority & chance) |
           (horizontal & vertical & (priority | chance));
}

/* Advances `block` by one step. */
static inline void grow_block(const block_grid *grid, ptrdiff_t block, wr_seed seed) {
    const uint16_t *priority_pool = grid->random_pool + (seed >> 32) % RANDOM_OFFSET_COUNT;
    const uint16_t *chance_pool = grid->random_pool + (seed >> 48) % RANDOM_OFFSET_COUNT;
    uint16_t *first = grid->claimed[0] + block;
    uint16_t *second = grid->claimed[1] + block;
    uint16_t *unclaimed = grid->unclaimed + block;
    ptrdiff_t stride = grid->stride;
    uint16_t results[3][BLOCK_SIDE];
#pragma GCC unroll 1
    for (int y = 0; y < BLOCK_SIDE; y++) {
        uint16_t priority = priority_pool[y] ^ (uint16_t)seed;
        uint16_t chance = chance_pool[y] ^ (uint16_t)(seed >> 16);
        uint16_t first_claims = unclaimed[y] & select_claims(first + y, stride, priority, chance);
        uint16_t second_claims =
            unclaimed[y] & select_claims(second + y, stride, (uint16_t)~priority, chance);
        results[0][y] = (uint16_t)(first[y] | (first_claims & (priority | ~second_claims)));
        results[1][y] = (uint16_t)(second[y] | (second_claims & ~results[0][y]));
        results[2][y] = (uint16_t)(unclaimed[y] & ~(first_claims | second_claims));
    }
    memcpy(first, results[0], sizeof results[0]);
    memcpy(second, results[1], sizeof results[1]);
    memcpy(unclaimed, results[2], sizeof results[2]);
}

/* Returns whether an unclaimed cell of `block` is adjacent to a side. */
static inline bool has_frontier(const block_grid *grid, ptrdiff_t block) {
    uint16_t frontier = 0;
#pragma GCC unroll 1
    for (ptrdiff_t y = 0; y < BLOCK_SIDE; y++) {
        frontier |=
            grid->unclaimed[block + y] &
            (select_claims(grid->claimed[0] + block + y, grid->stride, UINT16_MAX, UINT16_MAX) |
             select_claims(grid->claimed[1] + block + y, grid->stride, UINT16_MAX, UINT16_MAX));
    }
    return frontier != 0;
}

/* Activates the blocks that a side can reach in the next round, and removes those that are fully
 * claimed. Returns false if no unclaimed cell is adjacent to a side. */
static bool update_active_list(block_grid *grid) {
    constexpr uint16_t NEAR_COLUMNS = (1 << STEPS_PER_ROUND) - 1;
    ptrdiff_t stride = grid->stride;
    size_t retained_count = 0;
    bool can_grow = false;
    for (size_t i = 0; i < grid->active_count; i++) {
        ptrdiff_t block = grid->active[i];
        const uint16_t *first = grid->claimed[0] + block;
        const uint16_t *second = grid->claimed[1] + block;
        const uint16_t *unclaimed = grid->unclaimed + block;
        /* Only whether these words are zero matters, so their byte order does not. */
        union {
            uint16_t rows[BLOCK_SIDE];
            uint64_t quarters[4];
        } claimed, open;
        static_assert(STEPS_PER_ROUND == BLOCK_SIDE / 4);
        for (int y = 0; y < BLOCK_SIDE; y++) {
            claimed.rows[y] = first[y] | second[y];
            open.rows[y] = unclaimed[y];
        }
        can_grow = can_grow || has_frontier(grid, block);
        uint64_t columns =
            claimed.quarters[0] | claimed.quarters[1] | claimed.quarters[2] | claimed.quarters[3];
        uint64_t west_columns = NEAR_COLUMNS * 0x0001000100010001U;
        activate_block(grid, block - stride, columns & west_columns);
        activate_block(grid, block + stride,
                       columns & west_columns << (BLOCK_SIDE - STEPS_PER_ROUND));
        activate_block(grid, block - BLOCK_SIDE, claimed.quarters[0]);
        activate_block(grid, block + BLOCK_SIDE, claimed.quarters[3]);
        grid->active[retained_count] = (int32_t)block;
        retained_count +=
            (open.quarters[0] | open.quarters[1] | open.quarters[2] | open.quarters[3]) != 0;
    }
    grid->active_count = retained_count;
    return can_grow;
}

static void grow_sides(block_grid *grid, const wr_bitmap *cells, const wr_bitmap sides[2]) {
    load_blocks(grid, cells, sides);
    wr_seed random_state = grid->random_state;
    while (update_active_list(grid)) {
        for (int step = 0; step < STEPS_PER_ROUND; step++) {
            for (size_t i = 0; i < grid->active_count; i++) {
                grow_block(grid, grid->active[i], wr_advance_seed(&random_state));
            }
        }
    }
    store_side(grid, grid->claimed[0], &sides[0]);
    store_side(grid, grid->claimed[1], &sides[1]);
}

WR_TARGET_AVX2 static void grow_sides_with_avx2(block_grid *grid, const wr_bitmap *cells,
                                                const wr_bitmap sides[2]) {
    grow_sides(grid, cells, sides);
}

bool wr_grow_two_seeds(wr_arena *scratch, const wr_bitmap *cells, wr_seed random_state,
                       wr_bitmap sides[2]) {
    size_t column_count = ((size_t)cells->width + BLOCK_SIDE - 1) / BLOCK_SIDE + 2;
    size_t row_count = ((size_t)cells->height + BLOCK_SIDE - 1) / BLOCK_SIDE + 2;
    size_t block_count = column_count * row_count;
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    uint16_t *planes = WR_NEW_ZEROED(scratch, uint16_t, 3 * block_count * BLOCK_SIDE);
    bool *was_activated = WR_NEW(scratch, bool, block_count);
    int32_t *active = WR_NEW(scratch, int32_t, block_count);
    if (!planes || !was_activated || !active) {
        return false;
    }
    block_grid grid = {
        .unclaimed = planes,
        .claimed = {planes + block_count * BLOCK_SIDE, planes + 2 * block_count * BLOCK_SIDE},
        .stride = (ptrdiff_t)row_count * BLOCK_SIDE,
        .was_activated = memset(was_activated, true, block_count),
        .active = active};
    for (size_t i = 0; i < WR_COUNT_OF(grid.random_pool); i += 4) {
        wr_seed bits = wr_advance_seed(&random_state);
        for (size_t k = 0; k < 4; k++) {
            grid.random_pool[i + k] = (uint16_t)(bits >> 16 * k);
        }
    }
    grid.random_state = random_state;
    (wr_has_avx2() ? grow_sides_with_avx2 : grow_sides)(&grid, cells, sides);
    wr_arena_rewind(scratch, mark);
    return true;
}
