#include "render/raster/nonzero.h"

constexpr int SCANLINES_PER_PIXEL = 16;

/* The crossings of the rings with the scanlines from `first` to before `end`, grouped by scanline.
 * A crossing is twice its x in subpixels, plus 1 if its edge runs downwards. */
typedef struct crossing_table {
    int32_t first, end;
    double max_x;       /* In subpixels. */
    size_t *cursors;    /* For each scanline, the index of its next crossing. */
    int32_t *crossings; /* NULL while they are only counted, in `cursors`. */
} crossing_table;

/* Returns the first scanline at or below `y`, within those of `table`. */
static int32_t find_scanline(const crossing_table *table, double y) {
    return table->end - (int32_t)wr_clamp(table->end + 0.5 - y * SCANLINES_PER_PIXEL, 0,
                                          table->end - table->first);
}

/* Counts or stores the crossings of `edge`. */
static void add_edge(const crossing_table *table, wr_segment edge) {
    int32_t from = find_scanline(table, edge.from.y), to = find_scanline(table, edge.to.y);
    if (from == to) {
        return;
    }
    double slope = (edge.to.x - edge.from.x) / (edge.to.y - edge.from.y);
    for (int32_t scanline = WR_MIN(from, to); scanline < WR_MAX(from, to); scanline++) {
        size_t index = table->cursors[scanline - table->first]++;
        if (table->crossings) {
            double x = edge.from.x + slope * ((scanline + 0.5) / SCANLINES_PER_PIXEL - edge.from.y);
            table->crossings[index] =
                2 * (int32_t)wr_clamp(x * WR_FULL_COVERAGE + 0.5, 0, table->max_x) + (from < to);
        }
    }
}

static void add_rings(const crossing_table *table, const wr_polyline *rings, size_t count) {
    for (const wr_polyline *ring = rings; ring < rings + count; ring++) {
        for (size_t i = 0, previous = ring->count - 1; i < ring->count; previous = i++) {
            add_edge(table, (wr_segment){ring->points[previous], ring->points[i]});
        }
    }
}

/* Adds the spans of `scanline` between its `count` `crossings`. Glyphs come from left to right, so
 * an insertion sort has little to do. */
static void add_spans(wr_coverage *coverage, int32_t scanline, int32_t *crossings, size_t count) {
    for (size_t i = 1; i < count; i++) {
        int32_t crossing = crossings[i];
        size_t index = i;
        for (; index > 0 && crossings[index - 1] > crossing; index--) {
            crossings[index] = crossings[index - 1];
        }
        crossings[index] = crossing;
    }
    int32_t winding = 0, left = 0;
    for (size_t i = 0; i < count; i++) {
        left = winding == 0 ? crossings[i] / 2 : left;
        winding += crossings[i] % 2 * 2 - 1;
        if (winding == 0) {
            wr_coverage_add_span(coverage, scanline / SCANLINES_PER_PIXEL, left, crossings[i] / 2,
                                 WR_FULL_COVERAGE / SCANLINES_PER_PIXEL);
        }
    }
}

/* Fills `table`, whose range is set, from `count` `rings`. Each cursor is then the end of its
 * scanline. Returns false if allocation fails. */
[[nodiscard]] static bool fill_table(crossing_table *table, const wr_polyline *rings, size_t count,
                                     wr_arena *scratch) {
    size_t scanline_count = (size_t)(table->end - table->first), total = 0;
    table->cursors = WR_NEW_ZEROED(scratch, size_t, scanline_count);
    if (!table->cursors) {
        return false;
    }
    add_rings(table, rings, count);
    for (size_t i = 0; i < scanline_count; i++) {
        total += table->cursors[i];
        table->cursors[i] = total - table->cursors[i];
    }
    table->crossings = WR_NEW(scratch, int32_t, total);
    if (table->crossings) {
        add_rings(table, rings, count);
    }
    return table->crossings != NULL;
}

bool wr_add_nonzero_area(wr_coverage *coverage, const wr_polyline *rings, size_t count,
                         wr_arena *scratch) {
    const warren_raster *raster = coverage->raster;
    wr_box bounds = WR_EMPTY_BOX;
    for (const wr_polyline *ring = rings; ring < rings + count; ring++) {
        for (size_t i = 0; i < ring->count; i++) {
            bounds = wr_extend_box(bounds, ring->points[i]);
        }
    }
    crossing_table table = {(int32_t)wr_clamp(bounds.top, 0, raster->height) * SCANLINES_PER_PIXEL,
                            (int32_t)wr_clamp(bounds.bottom + 1, 0, raster->height) *
                                SCANLINES_PER_PIXEL,
                            raster->width * WR_FULL_COVERAGE - 1};
    if (table.first >= table.end) {
        return true;
    }
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    bool ok = fill_table(&table, rings, count, scratch);
    size_t start = 0;
    for (int32_t scanline = table.first; ok && scanline < table.end; scanline++) {
        size_t end = table.cursors[scanline - table.first];
        add_spans(coverage, scanline, table.crossings + start, end - start);
        start = end;
    }
    coverage->bounds = wr_unite_boxes(coverage->bounds, wr_inflate_box(bounds, 1));
    wr_arena_rewind(scratch, mark);
    return ok;
}
