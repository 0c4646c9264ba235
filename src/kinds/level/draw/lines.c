#include "kinds/level/draw/lines.h"

#include "kinds/level/draw/floor_boundary.h"

/* No stroke or shadow extends farther than this from its edge, in cells. */
static constexpr double CULL_MARGIN = 1.5;

wr_point wr_set_pixel_aligned_paint(wr_draw_context *context, warren_paint paint) {
    double pixels = WR_MAX(round(paint.width / context->pixel), 1);
    paint.width = pixels * context->pixel;
    wr_set_paint(context, paint);
    bool is_odd = fmod(pixels, 2) == 1 && context->theme->style != WR_STYLE_PLOTTER;
    return is_odd ? (wr_point){context->pixel / 2, context->pixel / 2} : (wr_point){0, 0};
}

/* How the runs of set bits in a bitmap are drawn: as segments, or as boxes one cell wide. */
typedef struct run_drawer {
    wr_draw_context *context;
    wr_point offset;
    bool draws_boxes;
} run_drawer;

/* Draws the run of `length` bits that starts at (`x`, `y`) and extends along `axis`. */
static void draw_run(const run_drawer *drawer, int32_t x, int32_t y, int32_t length, wr_axis axis) {
    wr_point from = wr_add_points((wr_point){x, y}, drawer->offset);
    wr_point to = wr_add_points(from, axis == WR_X ? (wr_point){length, 0} : (wr_point){0, length});
    if (!drawer->draws_boxes) {
        wr_draw_segment(drawer->context, from, to);
    } else if (axis == WR_X || length > 1) {
        wr_draw_box(drawer->context,
                    (wr_box){from.x, from.y, to.x + (axis == WR_Y), to.y + (axis == WR_X)});
    }
}

/* Draws the visible horizontal runs of `bitmap`. It reads whole words, so a run ends at the first
 * word boundary outside the window. */
static void draw_horizontal_runs(const run_drawer *drawer, const wr_bitmap *bitmap) {
    wr_rect visible = wr_get_nearby_rect(bitmap, drawer->context->window, CULL_MARGIN);
    int32_t end_word = (visible.right + 63) / 64;
    for (int32_t y = visible.top; y < visible.bottom && !drawer->context->failed; y++) {
        uint64_t carry = 0;
        int32_t start = 0;
        for (int32_t word = visible.left / 64; word <= end_word; word++) {
            uint64_t bits = word < end_word ? wr_bitmap_get_row(bitmap, y)[word] : 0;
            for (uint64_t changes = bits ^ (bits << 1 | carry); changes; changes &= changes - 1) {
                int bit = wr_find_lowest_bit(changes);
                if (bits >> bit & 1) {
                    start = word * 64 + bit;
                } else {
                    draw_run(drawer, start, y, word * 64 + bit - start, WR_X);
                }
            }
            carry = bits >> 63;
        }
    }
}

/* Draws the visible vertical runs of `bitmap`, 64 columns at a time. */
static void draw_vertical_runs(const run_drawer *drawer, const wr_bitmap *bitmap) {
    wr_rect visible = wr_get_nearby_rect(bitmap, drawer->context->window, CULL_MARGIN);
    for (int32_t word = visible.left / 64; word * 64 < visible.right && !drawer->context->failed;
         word++) {
        int32_t starts[64] = {0};
        uint64_t above = 0;
        for (int32_t y = visible.top; y <= visible.bottom; y++) {
            uint64_t bits = y < visible.bottom ? wr_bitmap_get_row(bitmap, y)[word] : 0;
            for (uint64_t ends = above & ~bits; ends; ends &= ends - 1) {
                int bit = wr_find_lowest_bit(ends);
                draw_run(drawer, word * 64 + bit, starts[bit], y - starts[bit], WR_Y);
            }
            for (uint64_t begins = bits & ~above; begins; begins &= begins - 1) {
                starts[wr_find_lowest_bit(begins)] = y;
            }
            above = bits;
        }
    }
}

void wr_draw_edges(wr_draw_context *context, const wr_bitmap edges[2], wr_point offset) {
    run_drawer drawer = {context, offset, false};
    draw_horizontal_runs(&drawer, &edges[WR_NORTH]);
    draw_vertical_runs(&drawer, &edges[WR_WEST]);
}

void wr_draw_cells(wr_draw_context *context, const wr_bitmap *cells) {
    run_drawer drawer = {context, {0, 0}, true};
    draw_horizontal_runs(&drawer, cells);
    draw_vertical_runs(&drawer, cells);
}

/* An iterator over the visible edges of an edge set. Initialize only `edges`. */
typedef struct edge_iterator {
    const wr_bitmap *edges;
    int side;
    int32_t x, y;
    wr_rect visible;
    bool has_started;
} edge_iterator;

/* Moves `iterator` to the next edge near the window of `context`. Returns false after the last. */
static bool advance_edge_iterator(edge_iterator *iterator, const wr_draw_context *context) {
    for (; iterator->side <= WR_NORTH; iterator->side++, iterator->has_started = false) {
        const wr_bitmap *bitmap = &iterator->edges[iterator->side];
        if (!iterator->has_started) {
            wr_rect visible = wr_get_nearby_rect(bitmap, context->window, CULL_MARGIN);
            *iterator = (edge_iterator){iterator->edges, iterator->side, visible.left - 1,
                                        visible.top,     visible,        true};
        }
        for (; iterator->y < iterator->visible.bottom;
             iterator->y++, iterator->x = iterator->visible.left - 1) {
            for (iterator->x++; iterator->x < iterator->visible.right;
                 iterator->x = (iterator->x | 63) + 1) {
                uint64_t remaining_bits =
                    wr_bitmap_get_row(bitmap, iterator->y)[iterator->x / 64] >> iterator->x % 64;
                if (remaining_bits) {
                    iterator->x += wr_find_lowest_bit(remaining_bits);
                    return true;
                }
            }
        }
    }
    return false;
}

void wr_draw_displaced_walls(wr_draw_context *context, const wr_wall_geometry *geometry,
                             bool on_boundary, wr_point offset) {
    for (edge_iterator edge = {geometry->displaced_walls};
         geometry->displacements && advance_edge_iterator(&edge, context);) {
        if (wr_bitmap_get_bit(&geometry->boundary[edge.side], edge.x, edge.y) == on_boundary) {
            wr_point points[WR_EDGE_NODE_COUNT];
            wr_get_edge_points(geometry, edge.x, edge.y, (wr_side)edge.side, points);
            for (int i = 0; i < WR_EDGE_NODE_COUNT; i++) {
                points[i] = wr_add_points(points[i], offset);
            }
            wr_draw_polyline(context, points, WR_EDGE_NODE_COUNT);
        }
    }
}

void wr_draw_grid(wr_draw_context *context, const wr_wall_geometry *geometry, wr_point offset) {
    wr_draw_edges(context, geometry->grid, offset);
    for (edge_iterator edge = {geometry->displaced_edges};
         geometry->displacements && advance_edge_iterator(&edge, context);) {
        wr_point from = wr_add_points((wr_point){edge.x, edge.y}, offset);
        wr_segment line = {from,
                           {from.x + (edge.side == WR_NORTH), from.y + (edge.side == WR_WEST)}};
        wr_floor_boundary boundary;
        wr_find_floor_boundary(&boundary, geometry, wr_get_segment_bounds(line));
        wr_draw_clipped_segment(&boundary, context, line, true);
    }
}

/* The floor is filled in square tiles to bound the size of a path. Each overlaps the next by one
 * cell, which hides the seam, so a row of a tile fills one 64-bit word. */
static constexpr int TILE_STRIDE = 63;

typedef struct floor_tile {
    const wr_wall_geometry *geometry;
    wr_cell origin;
    uint64_t cells[TILE_STRIDE + 1];
    uint64_t untraced[TILE_STRIDE + 1]; /* Cells whose top edge is on an outline. */
} floor_tile;

/* Returns true if `tile` has the cell at local position (`x`, `y`), which may be out of bounds. */
static bool has_tile_cell(const floor_tile *tile, int32_t x, int32_t y) {
    return (uint32_t)x <= TILE_STRIDE && (uint32_t)y <= TILE_STRIDE && tile->cells[y] >> x & 1;
}

/* Appends to the current path the outline that starts at the top edge of cell `first`. It runs
 * clockwise, with the floor on its right, and omits collinear points. */
static void trace_ring(wr_draw_context *context, floor_tile *tile, wr_cell first) {
    static const wr_cell steps[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static const wr_cell on_right[4] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};
    const wr_wall_geometry *geometry = tile->geometry;
    wr_cell origin = tile->origin, corner = first;
    wr_point pending = wr_get_node_position(
        geometry, (wr_cell){2 * (origin.x + corner.x), 2 * (origin.y + corner.y)});
    wr_point emitted = pending;
    wr_path_move_to(context, emitted);
    int direction = 0;
    do {
        if (direction == 0) {
            tile->untraced[corner.y] &= ~((uint64_t)1 << corner.x);
        }
        for (int half = 1; half <= 2; half++) {
            wr_point next = wr_get_node_position(
                geometry, (wr_cell){2 * (origin.x + corner.x) + half * steps[direction].x,
                                    2 * (origin.y + corner.y) + half * steps[direction].y});
            if (wr_cross(wr_subtract_points(pending, emitted), wr_subtract_points(next, pending)) !=
                0) {
                wr_path_line_to(context, pending);
                emitted = pending;
            }
            pending = next;
        }
        corner = (wr_cell){corner.x + steps[direction].x, corner.y + steps[direction].y};
        int left = (direction + 3) % 4;
        if (!has_tile_cell(tile, corner.x + on_right[direction].x,
                           corner.y + on_right[direction].y)) {
            direction = (direction + 1) % 4;
        } else if (has_tile_cell(tile, corner.x + on_right[left].x, corner.y + on_right[left].y)) {
            direction = left;
        }
    } while (direction != 0 || corner.x != first.x || corner.y != first.y);
    wr_path_close(context);
}

/* Draws, as one path, the part of `cells` in the tile whose first cell is (`left`, `top`). */
static void draw_floor_tile(wr_draw_context *context, const wr_wall_geometry *geometry,
                            const wr_bitmap *cells, int32_t left, int32_t top) {
    floor_tile tile = {geometry, {left, top}};
    for (int32_t y = 0; y <= TILE_STRIDE && top + y < geometry->floor.height; y++) {
        for (int32_t x = 0; x <= TILE_STRIDE; x++) {
            tile.cells[y] |= (uint64_t)wr_bitmap_has_bit(cells, left + x, top + y) << x;
        }
        tile.untraced[y] = tile.cells[y] & ~(y > 0 ? tile.cells[y - 1] : 0);
    }
    for (int32_t y = 0; y <= TILE_STRIDE; y++) {
        while (tile.untraced[y]) {
            trace_ring(context, &tile, (wr_cell){wr_find_lowest_bit(tile.untraced[y]), y});
        }
    }
    wr_path_end(context);
}

void wr_draw_floor(wr_draw_context *context, const wr_wall_geometry *geometry,
                   const wr_bitmap *cells) {
    if (!cells->words) {
        wr_draw_box(context, (wr_box){0, 0, geometry->floor.width, geometry->floor.height});
        return;
    }
    wr_rect visible = wr_get_nearby_rect(&geometry->floor, context->window, CULL_MARGIN);
    for (int32_t top = visible.top; top < visible.bottom && !context->failed; top += TILE_STRIDE) {
        for (int32_t left = visible.left; left < visible.right; left += TILE_STRIDE) {
            draw_floor_tile(context, geometry, cells, left, top);
        }
    }
}
