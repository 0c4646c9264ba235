/* Of the edges between two pieces only the lightest can be opened, so Kruskal's algorithm runs on
 * one random edge of each border. Borders are found a word at a time, where two bounds meet. */
#include "kinds/maze/openings.h"

#include "base/bit_rank.h"
#include "base/sort.h"
#include "base/union_find.h"
#include "geometry/box_index.h"
#include "kinds/level/grid/steps.h"

/* With more pieces, their neighbors are found through an index. */
constexpr size_t MAX_UNINDEXED_PIECE_COUNT = 16;

/* The edges of a border at one side of consecutive cells of a row. */
typedef struct edge_word {
    wr_edge first;
    uint32_t rank; /* The number of edges in the border's preceding words. */
    uint64_t bits;
} edge_word;

/* The lightest edge between two pieces. */
typedef struct border_edge {
    wr_edge edge;
    uint32_t pieces[2];
} border_edge;

typedef struct border_search {
    const wr_shape *pieces;
    wr_level *barred;
    wr_arena *scratch;
    wr_seed random_state;
    bool needs_weights;        /* False for two pieces, whose only border is always opened. */
    WR_ARRAY(edge_word) words; /* Those of the current border. */
    WR_ARRAY(border_edge) edges;
    WR_ARRAY(wr_sort_entry) order; /* The weight of each of `edges`. */
} border_search;

/* Returns which of the 64 cells from (`x`, `y`) eastwards are in `shape`, whose bounds are `rect`.
 * `x` must be at least `rect.left` - 1. */
static inline uint64_t get_shape_word(const wr_shape *shape, wr_rect rect, int32_t x, int32_t y) {
    if (shape->cells) {
        return wr_bitmap_get_clipped_word(shape->cells, x - rect.left, y - rect.top);
    }
    return y < rect.top || y >= rect.bottom || x >= rect.right
               ? 0
               : wr_get_low_bit_mask(rect.right - x) & (UINT64_MAX << (x < rect.left));
}

/* Replaces `search->words` with the edges between the pieces `a` and `b`, and stores their number
 * in
 * `*edge_count`. Returns false if allocation fails. */
[[nodiscard]] static bool find_border(border_search *search, const wr_shape *a, const wr_shape *b,
                                      uint32_t *edge_count) {
    /* Each word starts one column early, for the west neighbor of its first cell. */
    constexpr int32_t STEP = 63;
    wr_rect a_rect = wr_box_to_rect(a->box);
    wr_rect b_rect = wr_box_to_rect(b->box);
    wr_rect rect = {WR_MAX(a_rect.left, b_rect.left), WR_MAX(a_rect.top, b_rect.top),
                    WR_MIN(a_rect.right, b_rect.right) + 1,
                    WR_MIN(a_rect.bottom, b_rect.bottom) + 1};
    uint32_t rank = 0;
    search->words.count = 0;
    /* Bounds that meet only at a corner leave one cell. */
    bool can_touch = rect.top < rect.bottom && rect.right - rect.left + rect.bottom - rect.top > 2;
    for (int32_t x = rect.left; can_touch && x < rect.right; x += STEP) {
        if (!WR_RESERVE(search->scratch, &search->words,
                        search->words.count + 2 * (size_t)(rect.bottom - rect.top))) {
            return false;
        }
        edge_word *word = search->words.items + search->words.count;
        uint64_t a_above = get_shape_word(a, a_rect, x - 1, rect.top - 1);
        uint64_t b_above = get_shape_word(b, b_rect, x - 1, rect.top - 1);
        for (int32_t y = rect.top; y < rect.bottom; y++) {
            uint64_t a_row = get_shape_word(a, a_rect, x - 1, y);
            uint64_t b_row = get_shape_word(b, b_rect, x - 1, y);
            const uint64_t edges[] = {[WR_WEST] = (a_row >> 1 & b_row) | (b_row >> 1 & a_row),
                                      [WR_NORTH] = ((a_row & b_above) | (b_row & a_above)) >> 1};
            for (wr_side side = WR_WEST; side <= WR_NORTH; side++) {
                *word = (edge_word){{{x, y}, side}, rank, edges[side]};
                word += edges[side] != 0;
                rank += (uint32_t)wr_count_bits(edges[side]);
            }
            a_above = a_row;
            b_above = b_row;
        }
        search->words.count = (size_t)(word - search->words.items);
    }
    *edge_count = rank;
    return true;
}

/* Bars the edges between the pieces with indices `a` and `b`, and appends the lightest to
 * `search->edges` if there is any. Returns false if allocation fails. */
[[nodiscard]] static bool add_border(border_search *search, uint32_t a, uint32_t b) {
    uint32_t edge_count = 0;
    if (!find_border(search, &search->pieces[a], &search->pieces[b], &edge_count)) {
        return false;
    }
    if (edge_count == 0) {
        return true;
    }
    uint32_t rank = wr_random_index(wr_advance_seed(&search->random_state), edge_count);
    wr_bitmap *const barred[] = {[WR_WEST] = &search->barred->west,
                                 [WR_NORTH] = &search->barred->north};
    size_t chosen = 0;
    for (size_t i = 0; i < search->words.count; i++) {
        edge_word word = search->words.items[i];
        wr_bitmap_or_word(barred[word.first.side], word.first.cell.x, word.first.cell.y, word.bits);
        chosen += word.rank <= rank;
    }
    edge_word word = search->words.items[chosen - 1];
    word.first.cell.x += wr_find_nth_bit(word.bits, rank - word.rank);
    wr_sort_entry entry = {UINT64_MAX, (uint32_t)search->edges.count};
    for (uint32_t i = 0; search->needs_weights && i < edge_count; i++) {
        uint64_t weight = wr_advance_seed(&search->random_state);
        entry.key = WR_MIN(entry.key, weight);
    }
    return WR_PUSH(search->scratch, &search->order, entry) &&
           WR_PUSH(search->scratch, &search->edges, (border_edge){word.first, {a, b}});
}

/* Calls add_border for each pair of the `count` pieces that may be adjacent. Returns false if
 * allocation fails. */
[[nodiscard]] static bool add_all_borders(border_search *search, size_t count) {
    bool ok = true;
    if (count <= MAX_UNINDEXED_PIECE_COUNT) {
        for (uint32_t a = 0; a < count; a++) {
            for (uint32_t b = 0; ok && b < a; b++) {
                ok = add_border(search, a, b);
            }
        }
        return ok;
    }
    wr_box_index index;
    ok = wr_index_shapes(&index, search->scratch, search->pieces, count);
    for (uint32_t a = 0; ok && a < count; a++) {
        wr_box_search neighbors = wr_box_search_start(&index, search->pieces[a].box);
        for (uint32_t b = 0; ok && wr_box_search_next(&neighbors, &b);) {
            ok = b >= a || add_border(search, a, b);
        }
    }
    return ok;
}

bool wr_connect_pieces(const wr_split *split, wr_level *grid, wr_level *barred) {
    size_t count = split->pieces.count;
    border_search search = {.pieces = split->pieces.items,
                            .barred = barred,
                            .scratch = split->workspace.scratch,
                            .random_state = WR_DERIVE_NAMED_SEED(split->seed, "holes"),
                            .needs_weights = count > 2};
    wr_union_find sets;
    if (!add_all_borders(&search, count) || !wr_union_find_init(&sets, search.scratch, count) ||
        !wr_sort_entries(search.order.items, search.order.count, search.scratch)) {
        return false;
    }
    for (size_t i = 0; i < search.order.count; i++) {
        border_edge border = search.edges.items[search.order.items[i].index];
        if (wr_unite_sets(&sets, border.pieces[0], border.pieces[1])) {
            wr_open_edge(grid, border.edge);
        }
    }
    return true;
}
