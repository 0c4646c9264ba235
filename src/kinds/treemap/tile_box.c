/* The tilings of a rectangle: squarify, binary and slice-dice. */
#include "kinds/treemap/tile.h"

#include "base/assert.h"
#include "base/math.h"

/* Removes `fraction` of `*box` from its start along `axis`, and returns the removed piece. */
static wr_box cut_box(wr_box *box, wr_axis axis, double fraction) {
    wr_box piece = *box;
    if (axis == WR_X) {
        box->left = piece.right =
            fraction < 1 ? wr_lerp(box->left, box->right, fraction) : box->right;
    } else {
        box->top = piece.bottom =
            fraction < 1 ? wr_lerp(box->top, box->bottom, fraction) : box->bottom;
    }
    return piece;
}

/* Divides `box` along `axis` among the nodes in [`first`, `end`). */
static void tile_row(const wr_tiler *tiler, size_t first, size_t end, wr_box box, wr_axis axis) {
    double row_sum = 0;
    for (size_t i = first; i < end; i++) {
        row_sum += tiler->nodes[i].value;
    }
    double length_per_value =
        (axis == WR_X ? wr_get_box_width(box) : wr_get_box_depth(box)) / row_sum;
    for (size_t i = first; i + 1 < end; i++) {
        wr_box *tile = &tiler->tiles[i].box;
        double length = tiler->nodes[i].value * length_per_value;
        *tile = box;
        if (axis == WR_X) {
            box.left = tile->right = WR_MIN(box.left + length, box.right);
        } else {
            box.top = tile->bottom = WR_MIN(box.top + length, box.bottom);
        }
    }
    tiler->tiles[end - 1].box = box;
}

/* Returns the end of the row that starts at node `first` along the shorter side of `box`. The
 * row grows while its worst aspect ratio does not increase (Bruls, Huizing and van Wijk). */
static size_t find_row_end(const wr_tiler *tiler, size_t first, wr_box box) {
    double width = wr_get_box_width(box);
    double depth = wr_get_box_depth(box);
    double scale =
        WR_MAX(width / depth, depth / width) / (tiler->suffix_sums[first] * tiler->aspect_ratio);
    double sum = 0;
    double min_value = INFINITY;
    double max_value = 0;
    double best_ratio = INFINITY;
    size_t end = first;
    for (; end < tiler->count; end++) {
        double value = tiler->nodes[end].value;
        sum += value;
        min_value = WR_MIN(min_value, value);
        max_value = WR_MAX(max_value, value);
        double square_value = sum * sum * scale; /* The value of a square tile in this row. */
        double worst_ratio = WR_MAX(max_value / square_value, square_value / min_value);
        if (worst_ratio > best_ratio) {
            break;
        }
        best_ratio = worst_ratio;
    }
    return end;
}

/* Fills `box` with rows, each along the shorter side of the remaining area. */
static void tile_squarified(const wr_tiler *tiler, wr_box box) {
    for (size_t first = 0; first < tiler->count;) {
        size_t end = find_row_end(tiler, first, box);
        bool is_tall = wr_get_box_width(box) < wr_get_box_depth(box);
        double fraction = wr_get_value_fraction(tiler, first, end, tiler->count);
        wr_box row = cut_box(&box, is_tall ? WR_Y : WR_X, fraction);
        tile_row(tiler, first, end, row, is_tall ? WR_X : WR_Y);
        first = end;
    }
}

size_t wr_find_balanced_split(const wr_tiler *tiler, size_t first, size_t end) {
    WR_ASSERT(end - first >= 2);
    const double *sums = tiler->suffix_sums;
    double half = (sums[first] + sums[end]) / 2;
    size_t low = first + 1;
    for (size_t high = end - 1; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (sums[middle] > half) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > first + 1 && sums[low - 1] - half < half - sums[low] ? low - 1 : low;
}

/* Divides `box` among the nodes in [`first`, `end`) by repeatedly cutting its longer side. It
 * recurses only into the range with fewer nodes, so the depth is logarithmic. */
static void tile_binary(const wr_tiler *tiler, size_t first, size_t end, wr_box box) {
    while (end - first > 1) {
        size_t middle = wr_find_balanced_split(tiler, first, end);
        wr_axis axis = wr_get_box_width(box) > wr_get_box_depth(box) ? WR_X : WR_Y;
        wr_box first_side = cut_box(&box, axis, wr_get_value_fraction(tiler, first, middle, end));
        if (middle - first < end - middle) {
            tile_binary(tiler, first, middle, first_side);
            first = middle;
        } else {
            tile_binary(tiler, middle, end, box);
            end = middle;
            box = first_side;
        }
    }
    tiler->tiles[first].box = box;
}

void wr_tile_box(const wr_tiler *tiler, wr_box box) {
    WR_ASSERT(tiler->count > 0 && tiler->tiling != WR_TILING_SLICE);
    if (tiler->tiling == WR_TILING_SQUARIFY) {
        tile_squarified(tiler, box);
    } else if (tiler->tiling == WR_TILING_BINARY) {
        tile_binary(tiler, 0, tiler->count, box);
    } else {
        tile_row(tiler, 0, tiler->count, box, tiler->axis);
    }
}
