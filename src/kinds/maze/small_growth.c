/* A set of cells is a word with one byte for each row. A set of edges is two such words: the cells
 * whose west edge is in it, and those whose north edge is. */
#include "kinds/maze/small_growth.h"

#include "base/bit_rank.h"
#include "base/processor.h"

constexpr uint64_t FIRST_COLUMN = 0x0101010101010101U;

typedef struct edge_set {
    uint64_t west, north;
} edge_set;

static inline uint64_t shift_east(uint64_t cells) {
    return cells << 1 & ~FIRST_COLUMN;
}

static inline uint64_t shift_west(uint64_t cells) {
    return (cells & ~FIRST_COLUMN) >> 1;
}

static inline edge_set get_inner_edges(uint64_t cells) {
    return (edge_set){cells & shift_east(cells), cells & cells << 8};
}

/* Returns whether the connected `cells` contain a cycle. */
static inline bool has_cycle(uint64_t cells) {
    edge_set edges = get_inner_edges(cells);
    return wr_count_bits(edges.west) + wr_count_bits(edges.north) >= wr_count_bits(cells);
}

static inline uint64_t get_nth_cell(uint64_t cells, uint32_t rank) {
    return (uint64_t)1 << wr_find_nth_bit(cells, rank);
}

static inline uint64_t rotate_bits(uint64_t bits, int count) {
    return bits << count | bits >> (64 - count);
}

/* Cells by the direction in which they grow. */
typedef struct growth_moves {
    uint64_t west, east, north, south;
} growth_moves;

/* Gives each cell a random direction that leads to one of `unclaimed`. As when one cell grows
 * at a time, a cell's rate does not depend on how many such directions it has, which gives the maze
 * its texture. Rotations of `seed` serve as independent bits for each cell. */
static inline growth_moves choose_moves(uint64_t unclaimed, wr_seed seed) {
    growth_moves open = {shift_east(unclaimed), shift_west(unclaimed), unclaimed << 8,
                         unclaimed >> 8};
    /* An axis with two open directions is likelier than one with fewer. */
    uint64_t row_is_open = open.west & open.east;
    uint64_t is_biased = (row_is_open ^ (open.north & open.south)) & rotate_bits(seed, 20);
    uint64_t prefers_row = (seed & ~is_biased) | (row_is_open & is_biased);
    uint64_t prefers_lower = rotate_bits(seed, 36);
    uint64_t along_row = (open.west | open.east) & (prefers_row | ~(open.north | open.south));
    uint64_t along_column = (open.north | open.south) & ~along_row;
    uint64_t west = along_row & open.west & (prefers_lower | ~open.east);
    uint64_t north = along_column & open.north & (prefers_lower | ~open.south);
    return (growth_moves){west, along_row ^ west, north, along_column ^ north};
}

/* Returns the cells that the side `claimed` reaches by `moves`. */
static inline uint64_t apply_moves(uint64_t claimed, growth_moves moves) {
    return (claimed & moves.west) >> 1 | (claimed & moves.east) << 1 |
           (claimed & moves.north) >> 8 | (claimed & moves.south) << 8;
}

/* Grows two random seeds until they fill `cells`, and returns the cells of the first. */
static inline uint64_t grow_two_seeds(uint64_t cells, wr_seed *random_state) {
    wr_seed seed = wr_advance_seed(random_state);
    uint32_t count = (uint32_t)wr_count_bits(cells);
    uint64_t first = get_nth_cell(cells, wr_random_index(seed, count));
    uint64_t second = get_nth_cell(cells ^ first, wr_random_index(seed << 32, count - 1));
    for (uint64_t unclaimed = cells ^ first ^ second; unclaimed;
         unclaimed = cells ^ first ^ second) {
        seed = wr_advance_seed(random_state);
        growth_moves moves = choose_moves(unclaimed, seed);
        uint64_t second_claims = apply_moves(second, moves);
        first |= apply_moves(first, moves) & (rotate_bits(seed, 28) | ~second_claims);
        second |= second_claims & ~first;
    }
    return first;
}

/* Returns the open edges of a maze on `cells`. A piece without a cycle is not divided further,
 * since all its edges would stay open. */
static edge_set divide_cells(uint64_t cells, wr_seed random_state) {
    edge_set open = get_inner_edges(cells);
    /* The pieces are disjoint, and a cycle has at least four cells. */
    uint64_t stack[64 / 4 + 1] = {cells};
    for (size_t count = has_cycle(cells); count > 0;) {
        uint64_t piece = stack[--count];
        uint64_t first = grow_two_seeds(piece, &random_state);
        edge_set cut = get_inner_edges(piece);
        cut.west &= first ^ shift_east(first);
        cut.north &= first ^ first << 8;
        uint32_t west_count = (uint32_t)wr_count_bits(cut.west);
        uint32_t rank = wr_random_index(wr_advance_seed(&random_state),
                                        west_count + (uint32_t)wr_count_bits(cut.north));
        uint64_t west_mask = 0 - (uint64_t)(rank < west_count);
        uint64_t opening = get_nth_cell((cut.west & west_mask) | (cut.north & ~west_mask),
                                        rank - (west_count & (uint32_t)~west_mask));
        open.west ^= cut.west ^ (opening & west_mask);
        open.north ^= cut.north ^ (opening & ~west_mask);
        stack[count] = first;
        count += has_cycle(first);
        stack[count] = piece ^ first;
        count += has_cycle(piece ^ first);
    }
    return open;
}

WR_TARGET_AVX2 static edge_set divide_cells_with_avx2(uint64_t cells, wr_seed random_state) {
    return divide_cells(cells, random_state);
}

void wr_carve_small_growth(const wr_shape *cells, wr_seed seed, wr_level *grid) {
    wr_rect rect = wr_box_to_rect(cells->box);
    uint64_t word = 0;
    for (int32_t y = 0; y < rect.bottom - rect.top; y++) {
        word |=
            (cells->cells ? cells->cells->words[y] : wr_get_low_bit_mask(rect.right - rect.left))
            << 8 * y;
    }
    edge_set open = (wr_has_avx2() ? divide_cells_with_avx2 : divide_cells)(word, seed);
    for (int32_t y = rect.top; y < rect.bottom; y++, open.west >>= 8, open.north >>= 8) {
        wr_bitmap_or_word(&grid->west, rect.left, y, open.west & 0xff);
        wr_bitmap_or_word(&grid->north, rect.left, y, open.north & 0xff);
    }
}
