/* The shape is processed in horizontal strips of tiles, each of which is an independent task. The
 * edges that the tiles defer then go through Kruskal's algorithm, strip by strip, and only those
 * that depend on later strips are carried forward, so memory use grows with the width alone. */
#include "kinds/level/kruskal/connect.h"

#include "base/assert.h"
#include "base/math.h"
#include "base/processor.h"
#include "base/sort.h"
#include "base/tasks.h"
#include "base/union_find.h"
#include "kinds/level/kruskal/tile.h"
#include "kinds/level/level.h"

/* An edge's sort key is its weight, then its cell's row and column in the shape's box, then its
 * side. */
constexpr int WEIGHT_SHIFT = 48;

constexpr uint32_t NO_COLUMN = UINT32_MAX;

/* Each concurrent strip has its own tile. With more, the sequential step would dominate. */
constexpr size_t MAX_CONCURRENT_STRIP_COUNT = 8;

/* The tasks of a shape with fewer cells are too short to repay waking a thread. */
constexpr double MIN_PARALLEL_AREA = 1 << 16;

/* The components at the ends of an edge, each identified by the index of a seam cell in the strip.
 * Seam cells are indexed along the row above the strip, then along its last row, then down each
 * seam between two tiles. */
typedef struct edge_endpoints {
    uint32_t from, to;
} edge_endpoints;

/* Edges whose selection depends on other tiles. */
typedef struct edge_list {
    wr_sort_entry *entries; /* With indices into `endpoints`. */
    edge_endpoints *endpoints;
    uint32_t count;
} edge_list;

/* The working storage and the results of one task. */
typedef struct strip_state {
    wr_tile *tile;
    edge_list deferred;
    size_t union_count; /* The number of edges that its tiles have opened. */
} strip_state;

typedef struct sweep_state {
    const wr_kruskal_options *options;
    wr_arena *scratch;
    wr_rect bounds;
    uint32_t row_length; /* The length of a seam between strips; 0 if there is only one strip. */
    int column_bits;     /* The width of the column in a sort key. */
    int32_t top;         /* The first row of the first of `strips`. */
    strip_state strips[MAX_CONCURRENT_STRIP_COUNT];
    edge_list carried;  /* A forest on the cells of the row above the next strip to resolve. */
    size_t union_count; /* The number of edges in the spanning forest so far. */
} sweep_state;

/* Allocates an empty `list` for `capacity` edges. Returns false if allocation fails. */
[[nodiscard]] static bool init_edge_list(edge_list *list, wr_arena *arena, size_t capacity) {
    *list = (edge_list){.entries = WR_NEW(arena, wr_sort_entry, capacity)};
    list->endpoints = WR_NEW(arena, edge_endpoints, capacity);
    return list->entries && list->endpoints;
}

static inline void append_edge(edge_list *list, uint64_t sort_key, edge_endpoints endpoints) {
    uint32_t index = list->count++;
    list->entries[index] = (wr_sort_entry){sort_key, index};
    list->endpoints[index] = endpoints;
}

/* Returns the number of tiles that cover `length` cells. */
static size_t count_tiles(int32_t length) {
    return (size_t)(length + WR_TILE_SIDE - 1) / WR_TILE_SIDE;
}

/* Returns the strip's index of the first cell on the east seam of the tile that contains column
 * `x`. */
static uint32_t get_east_seam_index(const sweep_state *state, int32_t x) {
    return 2 * state->row_length + (uint32_t)(x - state->bounds.left) / WR_TILE_SIDE * WR_TILE_SIDE;
}

/* Appends `count` cells, starting at `cell` and `step` apart, to `tile->seam_cells`, and stores
 * consecutive strip indices for them, starting at `seam_index`, in `seam_indices`. */
static void append_seam_cells(wr_tile *tile, uint32_t *seam_indices, int32_t cell, int32_t step,
                              int32_t count, uint32_t seam_index) {
    WR_ASSERT((int32_t)tile->seam_count + count <= WR_TILE_MAX_SEAM_CELL_COUNT);
    for (int32_t i = 0; i < count; i++) {
        seam_indices[tile->seam_count] = seam_index++;
        tile->seam_cells[tile->seam_count++] = (uint16_t)(cell + i * step);
    }
}

/* Lists the seam cells of `tile`, and stores their indices in the strip in
 * `seam_indices`. */
static void find_seam_cells(const sweep_state *state, wr_tile *tile,
                            uint32_t seam_indices[WR_TILE_MAX_SEAM_CELL_COUNT]) {
    wr_rect rect = tile->rect;
    int32_t stride = tile->stride;
    uint32_t x = (uint32_t)(rect.left - state->bounds.left);
    bool has_west = rect.left > state->bounds.left;
    bool has_south = rect.bottom < state->bounds.bottom;
    int32_t column_length = rect.bottom - rect.top - has_south;
    tile->seam_count = 0;
    if (rect.top > state->bounds.top) {
        append_seam_cells(tile, seam_indices, 1, 1, stride - 1, x);
    }
    if (has_south) {
        append_seam_cells(tile, seam_indices, tile->cell_count - stride + !has_west, 1,
                          stride - !has_west, state->row_length + x - has_west);
    }
    if (has_west) {
        append_seam_cells(tile, seam_indices, stride, stride, column_length,
                          get_east_seam_index(state, rect.left - 1));
    }
    if (rect.right < state->bounds.right) {
        append_seam_cells(tile, seam_indices, 2 * stride - 1, stride, column_length,
                          get_east_seam_index(state, rect.left));
    }
}

/* Appends the deferred edges of `tile` to `list`. */
static void append_deferred_edges(const sweep_state *state, const wr_tile *tile,
                                  const uint32_t *seam_indices, edge_list *list) {
    uint32_t stride = (uint32_t)tile->stride;
    for (uint32_t i = 0; i < tile->deferred_count; i++) {
        wr_link_bits link = tile->deferred[i];
        uint64_t x =
            (uint32_t)(tile->rect.left - state->bounds.left) + wr_get_link_cell(link) % stride - 1;
        uint64_t y =
            (uint32_t)(tile->rect.top - state->bounds.top) + wr_get_link_cell(link) / stride - 1;
        append_edge(list,
                    (uint64_t)wr_get_link_weight(link) << WEIGHT_SHIFT |
                        (y << state->column_bits | x) << 1 | wr_get_link_side(link),
                    (edge_endpoints){seam_indices[wr_get_link_source(link)],
                                     seam_indices[wr_get_link_target(link)]});
    }
}

/* A warren_task that opens the edges of strip `index` that no other tile affects, and defers the
 * rest. `sweep` is the sweep_state. It accesses only the strip's own rows of the level's edges. */
static void solve_strip(void *sweep, size_t index) {
    sweep_state *state = sweep;
    strip_state strip = state->strips[index];
    wr_rect bounds = state->bounds;
    int32_t top = state->top + (int32_t)index * WR_TILE_SIDE;
    strip.deferred.count = 0;
    strip.union_count = 0;
    for (int32_t left = bounds.left; left < bounds.right; left += WR_TILE_SIDE) {
        uint32_t seam_indices[WR_TILE_MAX_SEAM_CELL_COUNT];
        wr_generate_tile_weights(strip.tile, state->options,
                                 (wr_rect){left, top, WR_MIN(left + WR_TILE_SIDE, bounds.right),
                                           WR_MIN(top + WR_TILE_SIDE, bounds.bottom)});
        wr_constrain_tile_weights(strip.tile, state->options);
        find_seam_cells(state, strip.tile, seam_indices);
        wr_select_tile_edges(strip.tile);
        strip.union_count += wr_open_tile_edges(strip.tile, state->options);
        append_deferred_edges(state, strip.tile, seam_indices, &strip.deferred);
    }
    state->strips[index] = strip;
}

/* Opens the edge that `sort_key` encodes. */
static void open_edge(sweep_state *state, uint64_t sort_key) {
    uint64_t cell = (sort_key & wr_get_low_bit_mask(WEIGHT_SHIFT)) >> 1;
    wr_bitmap_set_bit((sort_key & 1) == WR_WEST ? state->options->west : state->options->north,
                      state->bounds.left +
                          (int32_t)(cell & wr_get_low_bit_mask(state->column_bits)),
                      state->bounds.top + (int32_t)(cell >> state->column_bits));
    state->union_count++;
}

/* Runs Kruskal's algorithm on the deferred `edges` of a strip and the carried ones. An edge between
 * two components that both reach the last row may yet close a loop through later strips, so unless
 * `is_last`, it is carried forward as an edge between those cells of the last row. Returns false if
 * allocation fails. */
[[nodiscard]] static bool resolve_deferred_edges(sweep_state *state, edge_list edges,
                                                 bool is_last) {
    edge_list *carried = &state->carried;
    for (uint32_t i = 0; i < carried->count; i++) {
        append_edge(&edges, carried->entries[i].key, carried->endpoints[i]);
    }
    carried->count = 0;
    if (edges.count == 0) {
        return true;
    }
    wr_arena_mark mark = wr_arena_get_mark(state->scratch);
    size_t cell_count = get_east_seam_index(state, state->bounds.right);
    wr_union_find sets;
    uint32_t *last_row_columns = WR_NEW(state->scratch, uint32_t, cell_count);
    if (!last_row_columns || !wr_union_find_init(&sets, state->scratch, cell_count) ||
        !wr_sort_entries(edges.entries, edges.count, state->scratch)) {
        return false;
    }
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        uint32_t x = cell - state->row_length;
        last_row_columns[cell] = !is_last && x < state->row_length ? x : NO_COLUMN;
    }
    for (size_t i = 0; i < edges.count; i++) {
        wr_sort_entry edge = edges.entries[i];
        uint32_t from = wr_find_set(&sets, edges.endpoints[edge.index].from);
        uint32_t to = wr_find_set(&sets, edges.endpoints[edge.index].to);
        if (!wr_unite_sets(&sets, from, to)) {
            continue;
        }
        edge_endpoints columns = {last_row_columns[from], last_row_columns[to]};
        if (WR_MAX(columns.from, columns.to) == NO_COLUMN) {
            open_edge(state, edge.key);
        } else {
            append_edge(carried, edge.key, columns);
        }
        last_row_columns[from] = last_row_columns[to] = WR_MIN(columns.from, columns.to);
    }
    wr_arena_rewind(state->scratch, mark);
    return true;
}

/* Allocates the first `count` of `state->strips`. Returns false if allocation fails. */
[[nodiscard]] static bool init_strips(sweep_state *state, size_t count) {
    wr_rect bounds = state->bounds;
    /* A tile defers fewer edges than it has seam cells, and fewer than a row's are carried. */
    size_t seam_length = (size_t)WR_MIN(bounds.bottom - bounds.top, WR_TILE_SIDE);
    size_t capacity =
        3 * (size_t)state->row_length + 2 * seam_length * count_tiles(bounds.right - bounds.left);
    for (strip_state *strip = state->strips; strip < state->strips + count; strip++) {
        strip->tile = WR_NEW(state->scratch, wr_tile, 1);
        if (!strip->tile || !init_edge_list(&strip->deferred, state->scratch, capacity)) {
            return false;
        }
        strip->tile->uses_avx2 = wr_has_avx2();
    }
    return init_edge_list(&state->carried, state->scratch, state->row_length);
}

/* Solves and resolves all strips, in batches. Returns false if allocation fails. */
[[nodiscard]] static bool sweep_strips(sweep_state *state) {
    const warren_task_runner *runner = &state->options->task_runner;
    int32_t bottom = state->bounds.bottom;
    size_t batch_size = wr_get_box_area(state->options->shape.box) < MIN_PARALLEL_AREA
                            ? 1
                            : WR_MIN(wr_get_worker_count(runner), MAX_CONCURRENT_STRIP_COUNT);
    bool ok = init_strips(state, WR_MIN(batch_size, count_tiles(bottom - state->top)));
    while (ok && state->top < bottom) {
        size_t count = WR_MIN(batch_size, count_tiles(bottom - state->top));
        wr_run_tasks(runner, solve_strip, state, count);
        for (size_t i = 0; ok && i < count; i++) {
            state->top += WR_TILE_SIDE;
            state->union_count += state->strips[i].union_count;
            ok = resolve_deferred_edges(state, state->strips[i].deferred, state->top >= bottom);
        }
    }
    return ok;
}

static size_t count_shape_cells(const wr_shape *shape) {
    return shape->cells ? wr_bitmap_count_bits(shape->cells) : (size_t)wr_get_box_area(shape->box);
}

bool wr_run_kruskal(const wr_kruskal_options *options, wr_arena *scratch, size_t *component_count) {
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    wr_rect bounds = wr_box_to_rect(options->shape.box);
    int32_t width = bounds.right - bounds.left;
    int32_t height = bounds.bottom - bounds.top;
    sweep_state state = {.options = options,
                         .scratch = scratch,
                         .bounds = bounds,
                         .row_length = height > WR_TILE_SIDE ? (uint32_t)width : 0,
                         .column_bits = wr_find_highest_bit((uint64_t)width | 1) + 1,
                         .top = bounds.top};
    bool ok = sweep_strips(&state);
    *component_count = count_shape_cells(&options->shape) - state.union_count;
    wr_arena_rewind(scratch, mark);
    return ok;
}
