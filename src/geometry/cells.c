#include "geometry/cells.h"

#include "base/union_find.h"
#include "geometry/faces.h"
#include "geometry/runs.h"

static int64_t get_run_length(const wr_run *run) {
    return run->right - run->left;
}

bool wr_append_shape_runs(wr_arena *arena, const wr_shape *cells, wr_runs *runs) {
    int32_t left = (int32_t)cells->box.left;
    int32_t top = (int32_t)cells->box.top;
    bool ok = true;
    if (!cells->cells) {
        for (int32_t y = top; ok && y < cells->box.bottom; y++) {
            ok = WR_PUSH(arena, runs, (wr_run){y, left, (int32_t)cells->box.right, 0});
        }
        return ok;
    }
    for (wr_run_iterator run = {cells->cells}; ok && wr_next_run(&run);) {
        ok = WR_PUSH(arena, runs, (wr_run){top + run.y, left + run.left, left + run.right, 0});
    }
    return ok;
}

/* The bounds and number of a set of cells. */
typedef struct cell_extent {
    int32_t left, top, right, bottom;
    int64_t area;
    wr_bitmap *bitmap; /* The result's bitmap; NULL if the cells fill their bounds. */
} cell_extent;

/* Sets `*shape` to the bounds of `extent`. Unless the cells fill them, also allocates a cleared
 * bitmap for the caller to fill through `extent->bitmap`. Returns false if allocation fails. */
[[nodiscard]] static bool init_shape(wr_arena *arena, cell_extent *extent, wr_shape *shape) {
    int32_t width = extent->right - extent->left;
    int32_t height = extent->bottom - extent->top;
    *shape = (wr_shape){.box = {extent->left, extent->top, extent->right, extent->bottom}};
    if (extent->area == (int64_t)width * height) {
        return true;
    }
    shape->cells = extent->bitmap = WR_NEW(arena, wr_bitmap, 1);
    return extent->bitmap && wr_bitmap_init(extent->bitmap, arena, width, height);
}

bool wr_make_shapes_from_runs(wr_arena *arena, const wr_runs *runs, wr_shape *shapes,
                              size_t count) {
    cell_extent local_extents[4] = {{0}};
    cell_extent *extents = count <= WR_COUNT_OF(local_extents)
                               ? local_extents
                               : WR_NEW_ZEROED(arena, cell_extent, count);
    if (!extents) {
        return false;
    }
    for (size_t i = 0; i < runs->count; i++) {
        const wr_run *run = &runs->items[i];
        if (run->label < count) {
            cell_extent *extent = &extents[run->label];
            bool is_first = extent->area == 0;
            extent->top = is_first ? run->y : extent->top;
            extent->bottom = run->y + 1;
            extent->left = is_first ? run->left : WR_MIN(extent->left, run->left);
            extent->right = is_first ? run->right : WR_MAX(extent->right, run->right);
            extent->area += get_run_length(run);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!init_shape(arena, &extents[i], &shapes[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < runs->count; i++) {
        const wr_run *run = &runs->items[i];
        const cell_extent *extent = run->label < count ? &extents[run->label] : NULL;
        if (extent && extent->bitmap) {
            int32_t y = run->y - extent->top;
            wr_bitmap_fill_rect(extent->bitmap, run->left - extent->left, y,
                                run->right - extent->left, y + 1, true);
        }
    }
    return true;
}

/* Fills `target` from the window of `source` whose top left is (`left`, `top`). */
static void copy_window(const wr_bitmap *source, int32_t left, int32_t top,
                        const wr_bitmap *target) {
    WR_ASSERT(left >= 0 && left + target->width <= source->width);
    WR_ASSERT(top >= 0 && top + target->height <= source->height);
    size_t first = (size_t)left / 64;
    int shift = left % 64;
    for (size_t i = 0; i < target->stride; i++) {
        uint64_t mask = wr_get_low_bit_mask(target->width - 64 * (int32_t)i);
        bool has_next = shift > 0 && first + i + 1 < source->stride;
        for (int32_t y = 0; y < target->height; y++) {
            const uint64_t *words = wr_bitmap_get_row(source, top + y) + first + i;
            wr_bitmap_get_row(target, y)[i] =
                (words[0] >> shift | (has_next ? words[1] << (64 - shift) : 0)) & mask;
        }
    }
}

/* Returns the bounds and number of the set bits of `bitmap`. */
static cell_extent compute_extent(const wr_bitmap *bitmap) {
    cell_extent extent = {.left = INT32_MAX, .top = INT32_MAX};
    for (size_t i = 0; i < bitmap->stride; i++) {
        uint64_t columns = 0;
        for (int32_t y = 0; y < bitmap->height; y++) {
            uint64_t word = wr_bitmap_get_row(bitmap, y)[i];
            columns |= word;
            extent.area += wr_count_bits(word);
            extent.top = WR_MIN(extent.top, word ? y : INT32_MAX);
            extent.bottom = WR_MAX(extent.bottom, word ? y + 1 : 0);
        }
        if (columns) {
            extent.left = WR_MIN(extent.left, 64 * (int32_t)i + wr_find_lowest_bit(columns));
            extent.right = 64 * (int32_t)i + wr_find_highest_bit(columns) + 1;
        }
    }
    return extent;
}

bool wr_make_shape_from_bitmap(wr_arena *arena, const wr_bitmap *bitmap, int32_t left, int32_t top,
                               wr_shape *shape) {
    cell_extent extent = compute_extent(bitmap);
    if (extent.area == 0) {
        *shape = (wr_shape){0};
        return true;
    }
    if (!init_shape(arena, &extent, shape)) {
        return false;
    }
    shape->box =
        (wr_box){left + extent.left, top + extent.top, left + extent.right, top + extent.bottom};
    if (extent.bitmap) {
        copy_window(bitmap, extent.left, extent.top, extent.bitmap);
    }
    return true;
}

bool wr_trace_outline(const wr_workspace *workspace, const wr_shape *shape, wr_shape *traced) {
    if (!shape->cells) {
        *traced = *shape;
        return true;
    }
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    wr_weighted_edges edges = {0};
    bool ok = wr_append_shape_edges(workspace, &edges, shape, (wr_winding){1, 0}) &&
              wr_fill_overlay(workspace, &edges, true, wr_has_positive_winding, traced);
    return wr_release_scratch(workspace, mark, ok);
}

/* ANDs each row of `bitmap` with the `span` - 1 rows below it, in O(log `span`) passes. */
static void erode_rows(wr_bitmap *bitmap, int32_t span) {
    size_t count = bitmap->stride * (size_t)bitmap->height;
    for (int32_t covered = 1; covered < span;) {
        int32_t step = WR_MIN(covered, span - covered);
        size_t offset = (size_t)step * bitmap->stride;
        for (size_t i = 0; i < count; i++) {
            bitmap->words[i] &= i + offset < count ? bitmap->words[i + offset] : 0;
        }
        covered += step;
    }
}

bool wr_inset_cells(const wr_workspace *workspace, const wr_shape *cells, int32_t distance,
                    wr_shape *result) {
    wr_shape bounds = {.box = wr_inflate_box(cells->box, -distance)};
    if (!cells->cells || wr_shape_is_empty(&bounds)) {
        *result = wr_shape_is_empty(&bounds) ? (wr_shape){0} : bounds;
        return true;
    }
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    wr_bitmap bitmap;
    if (!wr_bitmap_init(&bitmap, workspace->scratch, cells->cells->width, cells->cells->height)) {
        return false;
    }
    for (wr_run_iterator run = {cells->cells}; wr_next_run(&run);) {
        if (run.right - run.left > 2 * distance) {
            wr_bitmap_fill_rect(&bitmap, run.left, run.y, run.right - 2 * distance, run.y + 1,
                                true);
        }
    }
    erode_rows(&bitmap, 2 * distance + 1);
    bool ok = wr_make_shape_from_bitmap(workspace->arena, &bitmap, (int32_t)bounds.box.left,
                                        (int32_t)bounds.box.top, result);
    return wr_release_scratch(workspace, mark, ok);
}

bool wr_clip_cells_to_box(const wr_workspace *workspace, const wr_shape *cells, wr_box box,
                          wr_shape *result) {
    wr_shape shared = {.box = wr_intersect_boxes(cells->box, box)};
    if (!cells->cells || wr_shape_is_empty(&shared)) {
        *result = wr_shape_is_empty(&shared) ? (wr_shape){0} : shared;
        return true;
    }
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    wr_bitmap bitmap;
    if (!wr_bitmap_init(&bitmap, workspace->scratch, (int32_t)wr_get_box_width(shared.box),
                        (int32_t)wr_get_box_depth(shared.box))) {
        return false;
    }
    copy_window(cells->cells, (int32_t)(shared.box.left - cells->box.left),
                (int32_t)(shared.box.top - cells->box.top), &bitmap);
    bool ok = wr_make_shape_from_bitmap(workspace->arena, &bitmap, (int32_t)shared.box.left,
                                        (int32_t)shared.box.top, result);
    return wr_release_scratch(workspace, mark, ok);
}

bool wr_unite_cells(const wr_workspace *workspace, const wr_shape *sets, size_t count,
                    wr_shape *result) {
    wr_box box = WR_EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        box = wr_unite_boxes(box, sets[i].box);
    }
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    int32_t left = (int32_t)box.left;
    int32_t top = (int32_t)box.top;
    wr_bitmap bitmap;
    wr_runs runs = {0};
    bool ok = wr_bitmap_init(&bitmap, workspace->scratch, (int32_t)wr_get_box_width(box),
                             (int32_t)wr_get_box_depth(box));
    for (size_t i = 0; ok && i < count; i++) {
        ok = wr_append_shape_runs(workspace->scratch, &sets[i], &runs);
    }
    for (size_t i = 0; ok && i < runs.count; i++) {
        wr_run run = runs.items[i];
        wr_bitmap_fill_rect(&bitmap, run.left - left, run.y - top, run.right - left,
                            run.y - top + 1, true);
    }
    return wr_release_scratch(
        workspace, mark,
        ok && wr_make_shape_from_bitmap(workspace->arena, &bitmap, left, top, result));
}

int64_t wr_count_shared_cell_sides(const wr_shape *a, const wr_shape *b) {
    wr_box search_box = wr_intersect_boxes(a->box, wr_inflate_box(b->box, 1));
    int64_t sides = 0;
    for (int32_t y = (int32_t)search_box.top; y < search_box.bottom; y++) {
        for (int32_t x = (int32_t)search_box.left; x < search_box.right; x++) {
            if (wr_shape_has_cell(a, x, y)) {
                sides += wr_shape_has_cell(b, x - 1, y) + wr_shape_has_cell(b, x + 1, y) +
                         wr_shape_has_cell(b, x, y - 1) + wr_shape_has_cell(b, x, y + 1);
            }
        }
    }
    return sides;
}

/* Unites in `sets` each run with the equally labelled runs adjacent to it, in its own row or the
 * row above. */
static void unite_adjacent_runs(const wr_runs *runs, wr_union_find *sets) {
    const wr_run *items = runs->items;
    uint32_t above = 0;
    for (uint32_t i = 1; i < runs->count; i++) {
        wr_run run = items[i];
        if (items[i - 1].y == run.y && items[i - 1].right == run.left &&
            items[i - 1].label == run.label) {
            wr_unite_sets(sets, i - 1, i);
        }
        while (items[above].y < run.y - 1 ||
               (items[above].y < run.y && items[above].right <= run.left)) {
            above++;
        }
        for (uint32_t k = above; items[k].y < run.y && items[k].left < run.right; k++) {
            if (items[k].label == run.label) {
                wr_unite_sets(sets, k, i);
            }
        }
    }
}

bool wr_label_run_components(wr_arena *arena, wr_runs *runs, uint32_t **old_labels, size_t *count) {
    wr_run *items = runs->items;
    wr_union_find sets;
    /* For each root run, its component's index plus 1, or 0 until the component is seen. */
    uint32_t *root_ids = WR_NEW_ZEROED(arena, uint32_t, runs->count);
    *old_labels = WR_NEW(arena, uint32_t, runs->count);
    if (!root_ids || !*old_labels || !wr_union_find_init(&sets, arena, runs->count)) {
        return false;
    }
    unite_adjacent_runs(runs, &sets);
    uint32_t component_count = 0;
    for (uint32_t i = 0; i < runs->count; i++) {
        uint32_t *root_id = &root_ids[wr_find_set(&sets, i)];
        if (*root_id == 0) {
            (*old_labels)[component_count] = items[i].label;
            *root_id = ++component_count;
        }
        items[i].label = *root_id - 1;
    }
    *count = component_count;
    return true;
}

/* Labels the `runs` of the largest connected component 0, and all others 1. Returns false if
 * allocation fails. */
[[nodiscard]] static bool label_largest_component(wr_arena *scratch, wr_runs *runs) {
    uint32_t *old_labels = NULL;
    size_t count = 0;
    if (!wr_label_run_components(scratch, runs, &old_labels, &count)) {
        return false;
    }
    int64_t *areas = WR_NEW_ZEROED(scratch, int64_t, count);
    if (!areas) {
        return false;
    }
    uint32_t largest = 0;
    for (size_t i = 0; i < runs->count; i++) {
        uint32_t component = runs->items[i].label;
        areas[component] += get_run_length(&runs->items[i]);
        largest = areas[component] > areas[largest] ? component : largest;
    }
    for (size_t i = 0; i < runs->count; i++) {
        runs->items[i].label = runs->items[i].label != largest;
    }
    return true;
}

/* Returns the number of runs of `row` that share no column with `other`. The carry from the start
 * of such a run passes its end, so bit 63 of `row` must be clear. */
static inline int count_detached_runs(uint64_t row, uint64_t other) {
    return wr_count_bits(((row & ~other) + (row & ~(row << 1))) & ~row);
}

/* Every component has a run with no cell above it, and one with no cell below it. */
bool wr_is_trivially_connected(const wr_bitmap *bitmap) {
    if (bitmap->width >= 64) {
        return false;
    }
    int top_count = 0;
    int bottom_count = 0;
    uint64_t above = 0;
    for (int32_t y = 0; y < bitmap->height; y++) {
        top_count += count_detached_runs(bitmap->words[y], above);
        bottom_count += count_detached_runs(above, bitmap->words[y]);
        above = bitmap->words[y];
    }
    return top_count == 1 || bottom_count + count_detached_runs(above, 0) == 1;
}

bool wr_find_largest_cell_component(const wr_workspace *workspace, const wr_shape *cells,
                                    wr_shape *component) {
    if (!cells->cells || wr_is_trivially_connected(cells->cells)) {
        *component = *cells;
        return true;
    }
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    wr_runs runs = {0};
    bool ok = wr_append_shape_runs(workspace->scratch, cells, &runs) &&
              label_largest_component(workspace->scratch, &runs) &&
              wr_make_shapes_from_runs(workspace->arena, &runs, component, 1);
    return wr_release_scratch(workspace, mark, ok);
}

/* For each row, finds the largest rectangle under the histogram of the column heights that end
 * there, using a stack of columns of increasing height. */
bool wr_find_largest_cell_box(const wr_workspace *workspace, const wr_shape *cells, wr_box *box) {
    const wr_bitmap *bitmap = cells->cells;
    wr_box bounds = cells->box;
    if (!bitmap) {
        *box = bounds;
        return true;
    }
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    int32_t *heights = WR_NEW_ZEROED(workspace->scratch, int32_t, (size_t)bitmap->width + 1);
    int32_t *stack = WR_NEW(workspace->scratch, int32_t, (size_t)bitmap->width + 1);
    int64_t max_area = 0;
    for (int32_t y = 0; heights && stack && y < bitmap->height; y++) {
        size_t count = 0;
        for (int32_t x = 0; x <= bitmap->width; x++) {
            heights[x] = x < bitmap->width && wr_bitmap_get_bit(bitmap, x, y) ? heights[x] + 1 : 0;
            while (count > 0 && heights[stack[count - 1]] >= heights[x]) {
                int32_t height = heights[stack[--count]];
                int32_t left = count > 0 ? stack[count - 1] + 1 : 0;
                if ((int64_t)height * (x - left) > max_area) {
                    max_area = (int64_t)height * (x - left);
                    *box = (wr_box){bounds.left + left, bounds.top + y + 1 - height,
                                    bounds.left + x, bounds.top + y + 1};
                }
            }
            stack[count++] = x;
        }
    }
    return wr_release_scratch(workspace, mark, heights && stack);
}
