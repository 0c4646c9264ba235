/* Clips tiles to a set of cells: each cell belongs to the tile that contains its center. */
#include "base/sort.h"
#include "split/clip_tiles.h"

/* Budget units for each tile start. */
constexpr int64_t RUN_COST = 8;

/* The position where a tile starts on the center line of a row of cells. The tile extends to the
 * next start, so rounding can neither omit a cell nor assign one twice. */
typedef struct tile_start {
    int32_t y, x; /* The first cell whose center the tile can contain. */
    uint32_t tile;
} tile_start;

typedef struct tile_starts {
    WR_ARRAY(tile_start) list;
    WR_ARRAY(wr_sort_entry) order; /* Indices into `list`, in row-major order. */
} tile_starts;

/* Returns the first cell whose center is at or after `coordinate`, clamped to [`min`, `max`]. */
static int32_t get_first_cell_after(double coordinate, double min, double max) {
    return (int32_t)wr_clamp(ceil(coordinate - 0.5), min, max);
}

/* Appends a start of `tile` for each row that its left `edge` crosses. */
[[nodiscard]] static bool add_edge_starts(const wr_split *split, wr_segment edge, uint32_t tile,
                                          tile_starts *starts) {
    wr_box box = split->shape.box;
    /* No tile extends further from the shape than this. */
    double margin = 2 * (wr_get_box_width(box) + wr_get_box_depth(box));
    int32_t end = get_first_cell_after(edge.from.y, box.top, box.bottom);
    for (int32_t y = get_first_cell_after(edge.to.y, box.top, box.bottom); y < end; y++) {
        double x = wr_get_scanline_x(edge, y + 0.5);
        double scan_position =
            (y - box.top) * 4 * margin + wr_clamp(x - box.left + margin, 0, 3 * margin);
        wr_sort_entry entry = {wr_double_to_sort_key(scan_position), (uint32_t)starts->list.count};
        tile_start start = {y, get_first_cell_after(x, box.left, box.right), tile};
        if (!WR_PUSH(split->workspace.scratch, &starts->order, entry) ||
            !WR_PUSH(split->workspace.scratch, &starts->list, start)) {
            return false;
        }
    }
    return true;
}

/* Collects the starts of all `tiles` and sorts them in row-major order. */
[[nodiscard]] static bool find_tile_starts(const wr_split *split, const wr_shapes *tiles,
                                           tile_starts *starts) {
    for (uint32_t i = 0; i < tiles->count; i++) {
        wr_box_outline storage;
        for (wr_edge_iterator iterator = {wr_get_outline(&tiles->items[i], &storage)};
             wr_next_edge(&iterator);) {
            bool is_left_edge = iterator.segment.to.y < iterator.segment.from.y;
            if (is_left_edge && !add_edge_starts(split, iterator.segment, i, starts)) {
                return false;
            }
        }
    }
    return wr_workspace_consume_budget(&split->workspace, (int64_t)starts->list.count * RUN_COST) &&
           wr_sort_entries(starts->order.items, starts->order.count, split->workspace.scratch);
}

/* Appends to `labelled` the shape's runs, divided at each of `starts` and labelled with their
 * tile. */
[[nodiscard]] static bool label_runs(const wr_split *split, const tile_starts *starts,
                                     wr_runs *labelled) {
    wr_runs runs = {0};
    if (!wr_append_shape_runs(split->workspace.scratch, &split->shape, &runs) ||
        !WR_RESERVE(split->workspace.scratch, labelled, runs.count + starts->list.count)) {
        return false;
    }
    size_t next = 0;
    uint32_t tile = 0;
    for (size_t i = 0; i < runs.count; i++) {
        wr_run run = runs.items[i];
        for (; next < starts->list.count; next++) {
            tile_start start = starts->list.items[starts->order.items[next].index];
            if (start.y > run.y || (start.y == run.y && start.x >= run.right)) {
                break;
            }
            if (start.y == run.y && start.x > run.left) {
                labelled->items[labelled->count++] = (wr_run){run.y, run.left, start.x, tile};
                run.left = start.x;
            }
            tile = start.tile;
        }
        run.label = tile;
        labelled->items[labelled->count++] = run;
    }
    return true;
}

/* Appends a piece for each connected component of equally labelled `runs`, and sets `*labels` to
 * the label of each. */
[[nodiscard]] static bool append_run_components(wr_split *split, wr_runs *runs, uint32_t **labels) {
    size_t first = split->pieces.count;
    size_t count = 0;
    if (!wr_label_run_components(split->workspace.scratch, runs, labels, &count) ||
        !WR_RESERVE(split->workspace.arena, &split->pieces, first + count)) {
        return false;
    }
    split->pieces.count += count;
    return count == 0 || wr_make_shapes_from_runs(split->workspace.arena, runs,
                                                  split->pieces.items + first, count);
}

bool wr_clip_tiles_to_cells(wr_split *split, const wr_shapes *tiles, uint32_t **tile_indices) {
    tile_starts starts = {0};
    wr_runs runs = {0};
    return find_tile_starts(split, tiles, &starts) && label_runs(split, &starts, &runs) &&
           append_run_components(split, &runs, tile_indices);
}

/* Appends a piece for each connected component of `cells`, which has the bounds of the shape. */
[[nodiscard]] static bool append_bitmap_components(wr_split *split, const wr_bitmap *cells) {
    wr_shape shape = {.box = split->shape.box, .cells = cells};
    if (wr_is_trivially_connected(cells)) {
        return wr_make_shape_from_bitmap(split->workspace.arena, cells, (int32_t)shape.box.left,
                                         (int32_t)shape.box.top, &shape) &&
               WR_PUSH(split->workspace.arena, &split->pieces, shape);
    }
    wr_runs runs = {0};
    return wr_append_shape_runs(split->workspace.scratch, &shape, &runs) &&
           append_run_components(split, &runs, &(uint32_t *){});
}

bool wr_cut_cells_by_region(wr_split *split, wr_bitmap *region) {
    const wr_bitmap *cells = split->shape.cells;
    wr_bitmap outside;
    if (!wr_workspace_consume_budget(&split->workspace, 2 * RUN_COST * region->height) ||
        !wr_bitmap_init(&outside, split->workspace.scratch, region->width, region->height)) {
        return false;
    }
    if (!cells) {
        wr_bitmap_fill_rect(&outside, 0, 0, outside.width, outside.height, true);
        cells = &outside;
    }
    uint64_t any_inside = 0;
    for (size_t i = 0; i < region->stride * (size_t)region->height; i++) {
        any_inside |= region->words[i] &= cells->words[i];
        outside.words[i] = cells->words[i] ^ region->words[i];
    }
    return !any_inside ||
           (append_bitmap_components(split, region) && append_bitmap_components(split, &outside) &&
            wr_flag_fragments(split, NULL, NULL));
}
