#include "kinds/level/connect/dead_ends.h"

/* A filled cell keeps its last exit bit shifted left by this, so that it can be restored. */
static constexpr int FILLED_EXIT_SHIFT = 4;
static_assert(WR_EXIT_BITS >> FILLED_EXIT_SHIFT == 0 &&
              WR_EXIT_BITS << FILLED_EXIT_SHIFT <= UINT8_MAX);
static constexpr int64_t COST_PER_CELL = 4;

/* A cell's index in per-cell arrays and the index of its bit in a bitmap. */
typedef struct cell_address {
    uint32_t cell, bit;
} cell_address;

typedef struct dead_end {
    cell_address tip; /* The last cell that is still floor. */
    cell_address original_tip;
} dead_end;

typedef WR_ARRAY(dead_end) dead_end_list;

/* The arrays that trimming reads and writes. */
typedef struct trim_grid {
    uint8_t *exits;
    uint64_t *floor;
    const uint64_t *retained;
    cell_address steps[4]; /* What a step adds to an address, by direction. */
} trim_grid;

static inline cell_address step_address(const trim_grid *grid, cell_address from,
                                        wr_direction direction) {
    return (cell_address){from.cell + grid->steps[direction].cell,
                          from.bit + grid->steps[direction].bit};
}

/* Returns the cells in word `word` of row `y` that have exactly one exit and are not `retained`. */
static uint64_t get_dead_end_word(const wr_level *level, const wr_bitmap *retained, int32_t y,
                                  size_t word) {
    uint64_t exits[4];
    wr_get_exit_words(level, y, word, exits);
    uint64_t one_horizontal = exits[WR_TO_WEST] ^ exits[WR_TO_EAST];
    uint64_t one_vertical = exits[WR_TO_NORTH] ^ exits[WR_TO_SOUTH];
    uint64_t two_opposite =
        (exits[WR_TO_WEST] & exits[WR_TO_EAST]) | (exits[WR_TO_NORTH] & exits[WR_TO_SOUTH]);
    return (one_horizontal ^ one_vertical) & ~two_opposite & ~wr_bitmap_get_row(retained, y)[word];
}

/* Appends to `ends` every dead end whose tip is not `retained`, in row-major order. */
[[nodiscard]] static bool list_dead_ends(const wr_level *level, const wr_bitmap *retained,
                                         wr_arena *scratch, dead_end_list *ends) {
    uint32_t first_bit = 0;
    for (int32_t y = 0; y < level->height; y++) {
        for (size_t word = 0; word < level->floor.stride; word++, first_bit += 64) {
            if (!WR_RESERVE(scratch, ends, ends->count + 64)) {
                return false;
            }
            uint32_t first_cell = wr_get_cell_index(level, (wr_cell){(int32_t)word * 64, y});
            for (uint64_t bits = get_dead_end_word(level, retained, y, word); bits;
                 bits &= bits - 1) {
                uint32_t x = (uint32_t)wr_find_lowest_bit(bits);
                cell_address tip = {first_cell + x, first_bit + x};
                ends->items[ends->count++] = (dead_end){tip, tip};
            }
        }
    }
    return true;
}

/* Fills in the tip of each of the `count` dead ends, so that no iteration depends on the previous
 * one. Moves those that remain to the front of `ends` and returns their number. Stores the original
 * tips of the others in `removed_tips`. */
static size_t shorten_dead_ends(trim_grid grid, dead_end *ends, size_t count,
                                cell_address *removed_tips) {
    size_t remaining_count = 0;
    for (size_t i = 0; i < count; i++) {
        dead_end end = ends[i];
        unsigned exit = grid.exits[end.tip.cell];
        removed_tips[i - remaining_count] = end.original_tip;
        if (exit == 0) {
            continue; /* Two dead ends met, and this is the last floor cell. */
        }
        grid.exits[end.tip.cell] = (uint8_t)(exit << FILLED_EXIT_SHIFT);
        grid.floor[end.tip.bit / 64] ^= (uint64_t)1 << end.tip.bit % 64;
        wr_direction direction = (wr_direction)wr_find_lowest_bit(exit);
        end.tip = step_address(&grid, end.tip, direction);
        unsigned onward_exits = grid.exits[end.tip.cell] ^ 1U << wr_rotate_clockwise(direction, 2);
        grid.exits[end.tip.cell] = (uint8_t)onward_exits;
        ends[remaining_count] = end;
        remaining_count += wr_has_single_exit(onward_exits & WR_EXIT_BITS) &
                           ~(grid.retained[end.tip.bit / 64] >> end.tip.bit % 64);
    }
    return remaining_count;
}

/* Carves the filled cells from the original tip at `address` back to the floor again. */
static void restore_dead_end(const trim_grid *grid, cell_address address) {
    unsigned back_exit = 0;
    while (!(grid->floor[address.bit / 64] >> address.bit % 64 & 1)) {
        unsigned exit = grid->exits[address.cell] >> FILLED_EXIT_SHIFT;
        WR_ASSERT(wr_has_single_exit(exit));
        wr_direction direction = (wr_direction)wr_find_lowest_bit(exit);
        grid->exits[address.cell] = (uint8_t)(exit | back_exit);
        grid->floor[address.bit / 64] |= (uint64_t)1 << address.bit % 64;
        address = step_address(grid, address, direction);
        back_exit = 1U << wr_rotate_clockwise(direction, 2);
    }
    grid->exits[address.cell] |= (uint8_t)back_exit;
}

/* Fills in all of `ends` but the `keep_count` longest. All are shortened together until at most
 * that many remain. Those are restored, and an evenly spaced selection of the last to be removed
 * makes up the number. `removed_tips` is a buffer with the capacity of `ends`. */
static void keep_longest_dead_ends(trim_grid grid, dead_end_list ends, size_t keep_count,
                                   cell_address *removed_tips) {
    size_t removed_count = 0;
    while (ends.count > keep_count) {
        size_t remaining_count = shorten_dead_ends(grid, ends.items, ends.count, removed_tips);
        removed_count = ends.count - remaining_count;
        ends.count = remaining_count;
    }
    for (size_t i = 0; i < ends.count; i++) {
        restore_dead_end(&grid, ends.items[i].original_tip);
    }
    for (uint64_t i = 0, missing_count = keep_count - ends.count; i < missing_count; i++) {
        restore_dead_end(&grid, removed_tips[(2 * i + 1) * removed_count / (2 * missing_count)]);
    }
}

/* Closes each edge of a thin level that is neither between two floor cells nor an opening. */
static void close_filled_edges(const wr_level_context *context) {
    wr_level *level = context->level;
    for (int32_t y = 0; y < level->height; y++) {
        const uint64_t *floor = wr_bitmap_get_row(&level->floor, y);
        const uint64_t *above = wr_bitmap_get_row(&level->floor, y - (y > 0));
        uint64_t *west = wr_bitmap_get_row(&level->west, y);
        uint64_t *north = wr_bitmap_get_row(&level->north, y);
        for (size_t word = 0; word < level->floor.stride; word++) {
            west[word] &= floor[word] & (floor[word] << 1 | (word > 0 ? floor[word - 1] >> 63 : 0));
            north[word] &= floor[word] & above[word];
        }
    }
    for (size_t i = 0; i < context->opening_count; i++) {
        wr_open_edge(level, context->openings[i]);
    }
}

bool wr_trim_dead_ends(const wr_level_context *context, wr_cell_masks *masks,
                       wr_level_analysis *analysis, bool *may_have_dead_ends) {
    const wr_level *level = context->level;
    wr_arena *scratch = wr_get_pass_scratch(context);
    double keep_fraction = wr_get_kept_dead_end_fraction(context);
    *may_have_dead_ends = false;
    if (keep_fraction == 1) {
        return true;
    }
    dead_end_list ends = {};
    if (!wr_ensure_exits(context, analysis) || !wr_ensure_mask(context, &masks->retained) ||
        !wr_consume_budget_per_cell(context, COST_PER_CELL) ||
        !list_dead_ends(level, &masks->retained, scratch, &ends)) {
        return false;
    }
    cell_address *removed_tips = WR_NEW(scratch, cell_address, ends.count);
    if (!removed_tips) {
        return false;
    }
    trim_grid grid = {
        .exits = analysis->exits, .floor = level->floor.words, .retained = masks->retained.words};
    for (wr_direction direction = 0; direction < 4; direction++) {
        grid.steps[direction] = (cell_address){
            wr_get_index_offsets((uint32_t)level->width).by_direction[direction],
            wr_get_index_offsets((uint32_t)level->floor.stride * 64).by_direction[direction]};
    }
    keep_longest_dead_ends(grid, ends, (size_t)round(keep_fraction * (double)ends.count),
                           removed_tips);
    if (!level->is_thick) {
        close_filled_edges(context);
    }
    return true;
}
