/* Boruvka's algorithm on one tile. Comparisons of random weights are unpredictable, so the loops
 * use arithmetic in place of branches, and those of the first round vectorize. */
#include "kinds/level/kruskal/tile.h"

#include <string.h>

#include "base/assert.h"
#include "base/math.h"
#include "base/processor.h"
#include "kinds/level/level.h"

/* The edge that a cell chooses in the first round. */
enum { NO_EDGE, WEST_EDGE, NORTH_EDGE, EAST_EDGE, SOUTH_EDGE };

/* The values of `selected`, besides 0. An edge is a CANDIDATE only while the deferred links are
 * reduced. */
enum : uint8_t { IN_TREE = 1, CANDIDATE };

constexpr wr_link_bits NO_LINK = UINT64_MAX;
constexpr uint16_t NO_LABEL = UINT16_MAX;

/* With random weights, nearly all cells are within this many steps of their root. It is even. */
constexpr int PROPAGATION_COUNT = 4;

/* Further passes of relax_bottlenecks reject too few edges to repay their time. */
constexpr int RELAXATION_COUNT = 3;

/* Returns the cell count of `tile`, rounded up to a multiple of 64. */
static int32_t get_padded_cell_count(const wr_tile *tile) {
    return (tile->cell_count + 63) & ~63;
}

/* Returns `tile->choices` indexed by cell, without its margin. */
static uint8_t *get_cell_choices(wr_tile *tile) {
    return tile->choices + WR_TILE_MARGIN;
}

/* Returns `tile->labels` indexed by cell, without its margin. */
static uint16_t *get_cell_labels(wr_tile *tile) {
    return tile->labels + WR_TILE_MARGIN;
}

static inline int16_t get_min_weight(int16_t a, int16_t b) {
    return (int16_t)WR_MIN(a, b);
}

static inline int16_t get_max_weight(int16_t a, int16_t b) {
    return (int16_t)WR_MAX(a, b);
}

/* One of a cell's four edges. */
typedef struct cell_edge {
    int16_t weight, direction;
} cell_edge;

/* Swaps `*first` and `*second` if the second is lighter. */
static inline void order_edges(cell_edge *first, cell_edge *second) {
    int16_t swap_mask = (int16_t)-(second->weight < first->weight);
    int16_t difference = (int16_t)((first->direction ^ second->direction) & swap_mask);
    cell_edge lighter = {get_min_weight(first->weight, second->weight),
                         (int16_t)(first->direction ^ difference)};
    *second = (cell_edge){get_max_weight(first->weight, second->weight),
                          (int16_t)(second->direction ^ difference)};
    *first = lighter;
}

/* Starts the first round, in which each component is one cell: ranks the two lightest of each
 * cell's four edges. Seam cells, and cells whose edges are all barred, choose NO_EDGE. */
static void rank_edges(wr_tile *tile) {
    const int16_t *west = tile->weights[WR_WEST] + WR_TILE_MARGIN;
    const int16_t *north = tile->weights[WR_NORTH] + WR_TILE_MARGIN;
    const int16_t *south = north + tile->stride;
    int16_t *first_edges = tile->ranking.first_edges + WR_TILE_MARGIN;
    int16_t *second_edges = tile->ranking.second_edges + WR_TILE_MARGIN;
    int16_t *second_weights = tile->ranking.second_weights + WR_TILE_MARGIN;
    int32_t count = get_padded_cell_count(tile);
    for (int32_t cell = 0; cell < count; cell++) {
        cell_edge edges[] = {{west[cell], WEST_EDGE},
                             {north[cell], NORTH_EDGE},
                             {west[cell + 1], EAST_EDGE},
                             {south[cell], SOUTH_EDGE}};
        /* Two passes of bubble sort, which is stable. */
        order_edges(&edges[2], &edges[3]);
        order_edges(&edges[1], &edges[2]);
        order_edges(&edges[0], &edges[1]);
        order_edges(&edges[2], &edges[3]);
        order_edges(&edges[1], &edges[2]);
        first_edges[cell] = (int16_t)(edges[0].direction & -(edges[0].weight != WR_WEIGHT_BARRED));
        second_edges[cell] = edges[1].direction;
        second_weights[cell] = edges[1].weight;
    }
    wr_fill_margins(first_edges, count, NO_EDGE);
    wr_fill_margins(second_weights, count, WR_WEIGHT_BARRED);
    for (uint32_t i = 0; i < tile->seam_count; i++) {
        first_edges[tile->seam_cells[i]] = NO_EDGE;
    }
}

/* Stores each cell's first edge in `choices`, except in a pair of cells that have the same one. The
 * lightest edge that leaves such a pair is also in the tree, so the cell that has it chooses it
 * instead. That leaves about 40% fewer components. */
static void choose_edges(wr_tile *tile) {
    const int16_t *edges = tile->ranking.first_edges + WR_TILE_MARGIN;
    const int16_t *second_edges = tile->ranking.second_edges + WR_TILE_MARGIN;
    const int16_t *weights = tile->ranking.second_weights + WR_TILE_MARGIN;
    uint8_t *choices = get_cell_choices(tile);
    ptrdiff_t stride = tile->stride;
    ptrdiff_t count = get_padded_cell_count(tile);
    for (ptrdiff_t cell = 0; cell < count; cell++) {
        int16_t edge = edges[cell];
        int16_t weight = weights[cell];
        int16_t second_edge = second_edges[cell];
        bool leaves_pair =
            ((edge == WEST_EDGE) & (edges[cell - 1] == EAST_EDGE) & (weight < weights[cell - 1])) |
            ((edge == EAST_EDGE) & (edges[cell + 1] == WEST_EDGE) & (weight < weights[cell + 1])) |
            ((edge == NORTH_EDGE) & (edges[cell - stride] == SOUTH_EDGE) &
             (weight < weights[cell - stride])) |
            ((edge == SOUTH_EDGE) & (edges[cell + stride] == NORTH_EDGE) &
             (weight < weights[cell + stride]));
        choices[cell] = (uint8_t)(leaves_pair ? second_edge : edge);
    }
    memset(tile->choices, NO_EDGE, WR_TILE_MARGIN);
    memset(choices + count, NO_EDGE, WR_TILE_MARGIN);
}

/* Sets `west` and `north` to 1 for the edges that either of their cells chose. Where two cells
 * chose each other, flags the first in `roots` as the root of their component. */
static void select_chosen_edges(const uint8_t *restrict choices, ptrdiff_t stride, ptrdiff_t count,
                                uint8_t *restrict west, uint8_t *restrict north,
                                uint8_t *restrict roots) {
    for (ptrdiff_t cell = 0; cell < count; cell++) {
        uint8_t choice = choices[cell];
        west[cell] = (choice == WEST_EDGE) | (choices[cell - 1] == EAST_EDGE);
        north[cell] = (choice == NORTH_EDGE) | (choices[cell - stride] == SOUTH_EDGE);
    }
    /* clang does not vectorize these two loops if they are merged. */
    for (ptrdiff_t cell = 0; cell < count; cell++) {
        uint8_t choice = choices[cell];
        uint8_t is_mutual_east = (choice == EAST_EDGE) & (choices[cell + 1] == WEST_EDGE);
        uint8_t is_mutual_south = (choice == SOUTH_EDGE) & (choices[cell + stride] == NORTH_EDGE);
        roots[cell] = is_mutual_east | is_mutual_south;
    }
    memset(west + count, 0, 64);
    memset(north + count, 0, 64);
}

/* Numbers the components of the first round, in `labels` at their root cells, whose choices it
 * clears. Seam components come first, and keep their numbers in later rounds. */
static void label_roots(wr_tile *tile) {
    uint16_t *labels = get_cell_labels(tile);
    uint8_t *choices = get_cell_choices(tile);
    size_t size = (size_t)(get_padded_cell_count(tile) + 2 * WR_TILE_MARGIN) * sizeof *labels;
    memset(tile->labels, 0xff, size);
    uint32_t count = 0;
    for (; count < tile->seam_count; count++) {
        labels[tile->seam_cells[count]] = (uint16_t)count;
    }
    for (size_t base = 0, end = (size_t)tile->cell_count; base < end; base += 64) {
        for (uint64_t roots = wr_pack_flags(tile->flags[0] + base); roots; roots &= roots - 1) {
            size_t cell = base + (size_t)wr_find_lowest_bit(roots);
            labels[cell] = (uint16_t)count++;
            choices[cell] = NO_EDGE;
        }
    }
    tile->component_count = count;
}

/* Sets each of `count` `new_labels` to the entry of `labels` across the cell's chosen edge. */
static void propagate_labels(const uint8_t *restrict choices, ptrdiff_t stride, ptrdiff_t count,
                             const uint16_t *restrict labels, uint16_t *restrict new_labels) {
    for (ptrdiff_t cell = 0; cell < count; cell++) {
        uint16_t choice = choices[cell];
        new_labels[cell] = (uint16_t)((labels[cell] & -(choice == NO_EDGE)) |
                                      (labels[cell - 1] & -(choice == WEST_EDGE)) |
                                      (labels[cell + 1] & -(choice == EAST_EDGE)) |
                                      (labels[cell - stride] & -(choice == NORTH_EDGE)) |
                                      (labels[cell + stride] & -(choice == SOUTH_EDGE)));
    }
}

/* Gives each cell the label of its root: most by vector passes, and the rest by following their
 * choices. A deep tree has equal weights and so leads to lower indices, which are labelled first.
 */
static void label_cells(wr_tile *tile) {
    const uint8_t *choices = get_cell_choices(tile);
    uint16_t *labels = get_cell_labels(tile);
    uint16_t *buffer = tile->parents + WR_TILE_MARGIN;
    ptrdiff_t stride = tile->stride;
    ptrdiff_t count = get_padded_cell_count(tile);
    memset(tile->parents, 0xff, WR_TILE_MARGIN * sizeof *buffer);
    memset(buffer + count, 0xff, WR_TILE_MARGIN * sizeof *buffer);
    for (int pass = 0; pass < PROPAGATION_COUNT; pass += 2) {
        propagate_labels(choices, stride, count, labels, buffer);
        propagate_labels(choices, stride, count, buffer, labels);
    }
    for (ptrdiff_t cell = 0; cell < count; cell++) {
        tile->flags[0][cell] = (labels[cell] == NO_LABEL) & (choices[cell] != NO_EDGE);
    }
    const ptrdiff_t steps[] = {
        [WEST_EDGE] = -1, [NORTH_EDGE] = -stride, [EAST_EDGE] = 1, [SOUTH_EDGE] = stride};
    for (ptrdiff_t base = 0; base < count; base += 64) {
        for (uint64_t cells = wr_pack_flags(tile->flags[0] + base); cells; cells &= cells - 1) {
            ptrdiff_t cell = base + wr_find_lowest_bit(cells);
            ptrdiff_t ancestor = cell;
            do {
                ancestor += steps[choices[ancestor]];
            } while (labels[ancestor] == NO_LABEL);
            labels[cell] = labels[ancestor];
        }
    }
}

/* The bottleneck of a path is its greatest weight. `parallel` and `crossing` hold, for the edges of
 * the two sides, the bottleneck of some path between their ends. Stores in `relaxed` the least of
 * each `parallel` entry and the bottlenecks of the two detours of three edges beside it. An edge
 * joins cells whose indices differ by `along`, and `across` is the step on the other axis. */
static void relax_bottlenecks(const int16_t *restrict parallel, const int16_t *restrict crossing,
                              ptrdiff_t along, ptrdiff_t across, ptrdiff_t count,
                              int16_t *restrict relaxed) {
    for (ptrdiff_t cell = 0; cell < count; cell++) {
        ptrdiff_t next = cell + across;
        int16_t before = get_max_weight(parallel[cell - across],
                                        get_max_weight(crossing[cell], crossing[cell - along]));
        int16_t after =
            get_max_weight(parallel[next], get_max_weight(crossing[next], crossing[next - along]));
        relaxed[cell] = get_min_weight(parallel[cell], get_min_weight(before, after));
    }
}

/* Sets `flags` for each edge that joins two components, is not barred, and has no short detour of
 * lighter edges. An edge with such a detour is the heaviest of a cycle, so it is never in the tree.
 * About one edge in five remains. */
static void flag_undecided_edges(wr_tile *tile) {
    const ptrdiff_t steps[] = {[WR_WEST] = 1, [WR_NORTH] = tile->stride};
    const int16_t *bottlenecks[] = {tile->weights[WR_WEST] + WR_TILE_MARGIN,
                                    tile->weights[WR_NORTH] + WR_TILE_MARGIN};
    ptrdiff_t count = get_padded_cell_count(tile);
    for (int pass = 0; pass < RELAXATION_COUNT; pass++) {
        for (unsigned side = WR_WEST; side <= WR_NORTH; side++) {
            int16_t *relaxed = tile->bottlenecks[pass % 2][side] + WR_TILE_MARGIN;
            wr_fill_margins(relaxed, count, WR_WEIGHT_BARRED);
            relax_bottlenecks(bottlenecks[side], bottlenecks[!side], steps[side], steps[!side],
                              count, relaxed);
            bottlenecks[side] = relaxed;
        }
    }
    for (unsigned side = WR_WEST; side <= WR_NORTH; side++) {
        const int16_t *weights = tile->weights[side] + WR_TILE_MARGIN;
        const uint16_t *labels = get_cell_labels(tile);
        for (ptrdiff_t cell = 0; cell < count; cell++) {
            tile->flags[side][cell] = (weights[cell] == bottlenecks[side][cell]) &
                                      (weights[cell] != WR_WEIGHT_BARRED) &
                                      (labels[cell] != labels[cell - steps[side]]);
        }
    }
}

/* Appends to `links` the flagged edges at `side`. */
static void append_undecided_links(wr_tile *tile, wr_side side) {
    const int16_t *weights = tile->weights[side] + WR_TILE_MARGIN;
    const uint16_t *labels = get_cell_labels(tile);
    const uint16_t *neighbor_labels = labels - (side == WR_WEST ? 1 : tile->stride);
    size_t count = tile->link_count;
    for (size_t base = 0, end = (size_t)tile->cell_count; base < end; base += 64) {
        for (uint64_t edges = wr_pack_flags(tile->flags[side] + base); edges; edges &= edges - 1) {
            size_t cell = base + (size_t)wr_find_lowest_bit(edges);
            uint32_t sort_key =
                ((uint32_t)(weights[cell] - WR_WEIGHT_OPEN) << 15) + 2 * (uint32_t)cell + side;
            tile->links[count++] =
                (uint64_t)sort_key << 32 | (uint32_t)labels[cell] << 16 | neighbor_labels[cell];
        }
    }
    tile->link_count = (uint32_t)count;
}

/* Points the entries of `parents` from `first` up to `count` directly at their roots. Trees are
 * shallow, or else lead mostly to lower indices, so after one sweep the inner loop is seldom
 * entered. */
static void compress_paths(uint16_t *parents, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < count; i++) {
        parents[i] = parents[parents[i]];
    }
    for (uint32_t i = count; i-- > first;) {
        uint16_t root = parents[parents[i]];
        while (parents[root] != root) {
            root = parents[root];
        }
        parents[i] = root;
    }
}

/* Makes `link` the `lightest` entry of each of its two components if it is lighter than the current
 * one. */
static inline void update_lightest_links(wr_link_bits *lightest, wr_link_bits link) {
    wr_link_bits from_lightest = lightest[wr_get_link_source(link)];
    wr_link_bits to_lightest = lightest[wr_get_link_target(link)];
    lightest[wr_get_link_source(link)] = WR_MIN(from_lightest, link);
    lightest[wr_get_link_target(link)] = WR_MIN(to_lightest, link);
}

/* Stores in `lightest` each component's lightest link. Consecutive
 * links often share a component, which is a data dependency, so the list is read from both ends at
 * once. */
static void find_lightest_links(wr_tile *tile) {
    wr_link_bits *lightest = tile->lightest;
    memset(lightest, 0xff, tile->component_count * sizeof *lightest);
    for (size_t low = 0, high = tile->link_count; low < high;) {
        update_lightest_links(lightest, tile->links[low++]);
        update_lightest_links(lightest, tile->links[--high]);
    }
}

/* Sets `selected` to `mark` for the lightest link of each component but the first `seam_count`, and
 * sets `parents` to map old component numbers to new ones. A component without a link is complete,
 * and its new number is unspecified. */
static void merge_components(wr_tile *tile, uint32_t seam_count, uint8_t mark) {
    uint16_t *parents = tile->parents;
    uint16_t *labels = tile->labels;
    uint32_t old_count = tile->component_count;
    uint32_t count = seam_count;
    for (uint32_t component = 0; component < count; component++) {
        parents[component] = labels[component] = (uint16_t)component;
        tile->lightest[component] = NO_LINK;
    }
    for (uint32_t component = seam_count; component < old_count; component++) {
        wr_link_bits link = tile->lightest[component];
        parents[component] = labels[component] = (uint16_t)component;
        if (link != NO_LINK) {
            uint32_t other = wr_get_link_source(link) ^ wr_get_link_target(link) ^ component;
            uint32_t is_root = (tile->lightest[other] == link) & (component < other);
            parents[component] = (uint16_t)(other - ((other - component) & -is_root));
            labels[component] = (uint16_t)count;
            count += is_root;
            tile->selected[wr_get_link_side(link)][wr_get_link_cell(link)] = mark;
        }
    }
    compress_paths(parents, seam_count, old_count);
    for (uint32_t component = seam_count; component < old_count; component++) {
        parents[component] = labels[parents[component]];
    }
    tile->component_count = count;
}

/* Renumbers the ends of each link and drops the links within a component. Moves links between two
 * of the first `seam_count` components to `deferred`, a step that compiles away if `seam_count` is
 * the constant 0. */
static inline void relabel_links(wr_tile *tile, uint32_t seam_count) {
    size_t count = 0;
    size_t deferred_count = tile->deferred_count;
    for (size_t i = 0, old_count = tile->link_count; i < old_count; i++) {
        wr_link_bits link = tile->links[i];
        uint32_t from = tile->parents[wr_get_link_source(link)];
        uint32_t to = tile->parents[wr_get_link_target(link)];
        size_t is_external = from != to;
        size_t is_deferred = is_external & (from < seam_count) & (to < seam_count);
        link = link >> 32 << 32 | from << 16 | to;
        tile->links[count] = link;
        if (seam_count > 0) {
            tile->deferred[deferred_count] = link;
        }
        count += is_external - is_deferred;
        deferred_count += is_deferred;
    }
    tile->link_count = (uint32_t)count;
    tile->deferred_count = (uint32_t)deferred_count;
}

/* Runs rounds until no link is left, and sets `selected` to `mark` for each link that they choose.
 * The first `seam_count` components choose none. */
static void run_rounds(wr_tile *tile, uint32_t seam_count, uint8_t mark) {
    while (tile->link_count > 0) {
        find_lightest_links(tile);
        merge_components(tile, seam_count, mark);
        /* Few links lie between seams until the components are large. */
        if (tile->component_count > 3 * seam_count) {
            relabel_links(tile, 0);
        } else {
            relabel_links(tile, seam_count);
        }
    }
}

/* Reduces `deferred` to its minimum spanning forest. Any other link is the heaviest of a cycle. */
static void reduce_deferred_links(wr_tile *tile) {
    memcpy(tile->links, tile->deferred, tile->deferred_count * sizeof *tile->links);
    tile->link_count = tile->deferred_count;
    tile->component_count = tile->seam_count;
    run_rounds(tile, 0, CANDIDATE);
    uint32_t count = 0;
    for (size_t i = 0, old_count = tile->deferred_count; i < old_count; i++) {
        wr_link_bits link = tile->deferred[count] = tile->deferred[i];
        uint8_t *mark = &tile->selected[wr_get_link_side(link)][wr_get_link_cell(link)];
        count += *mark == CANDIDATE;
        *mark = 0;
    }
    tile->deferred_count = count;
}

static void select_edges(wr_tile *tile) {
    rank_edges(tile);
    choose_edges(tile);
    select_chosen_edges(get_cell_choices(tile), tile->stride, get_padded_cell_count(tile),
                        tile->selected[WR_WEST], tile->selected[WR_NORTH], tile->flags[0]);
    label_roots(tile);
    label_cells(tile);
    flag_undecided_edges(tile);
    tile->link_count = tile->deferred_count = 0;
    append_undecided_links(tile, WR_WEST);
    append_undecided_links(tile, WR_NORTH);
    WR_ASSERT(tile->link_count <= WR_TILE_MAX_LINK_COUNT);
    WR_ASSERT(tile->component_count <= WR_COUNT_OF(tile->lightest));
    run_rounds(tile, tile->seam_count, IN_TREE);
    reduce_deferred_links(tile);
}

WR_TARGET_AVX2 static void select_edges_with_avx2(wr_tile *tile) {
    select_edges(tile);
}

void wr_select_tile_edges(wr_tile *tile) {
    (tile->uses_avx2 ? select_edges_with_avx2 : select_edges)(tile);
}
