#include "kinds/scene/lot.h"

#include "geometry/measure.h"

/* The inner rectangle is made of consecutive horizontal bands of the lot. */
static constexpr int BAND_COUNT = 24;

/* Narrows `band` to the side of `edge` that contains the vertical line x = `inner_x`. */
static void clip_band_to_edge(wr_box *band, wr_segment edge, double inner_x) {
    wr_box bounds = wr_get_segment_bounds(edge);
    if (bounds.bottom <= band->top || bounds.top >= band->bottom) {
        return;
    }
    if (bounds.top < bounds.bottom) {
        double slope = (edge.to.x - edge.from.x) / (edge.to.y - edge.from.y);
        double first = edge.from.x + slope * (WR_MAX(bounds.top, band->top) - edge.from.y);
        double last = edge.from.x + slope * (WR_MIN(bounds.bottom, band->bottom) - edge.from.y);
        bounds.left = WR_MIN(first, last);
        bounds.right = WR_MAX(first, last);
    }
    if (bounds.left <= inner_x) {
        band->left = WR_MAX(band->left, bounds.right);
    }
    if (bounds.right >= inner_x) {
        band->right = WR_MIN(band->right, bounds.left);
    }
}

/* Returns the widest part of band `index` that is inside `lot` and touches the vertical line x =
 * `inner_x`. */
static wr_box find_inner_band(const wr_shape *lot, int index, double inner_x) {
    wr_box band = lot->box;
    band.top = wr_lerp(lot->box.top, lot->box.bottom, (double)index / BAND_COUNT);
    band.bottom = wr_lerp(lot->box.top, lot->box.bottom, (double)(index + 1) / BAND_COUNT);
    if (!wr_shape_contains(lot, (wr_point){inner_x, wr_get_box_center(band).y})) {
        band.right = band.left;
    }
    for (uint32_t r = 0; r < lot->polygon->ring_count; r++) {
        const wr_ring *ring = &lot->polygon->rings[r];
        for (uint32_t i = 0; i < ring->count; i++) {
            clip_band_to_edge(&band, wr_get_ring_edge(ring, i), inner_x);
        }
    }
    return band;
}

wr_box wr_find_inner_rectangle(const wr_shape *lot) {
    if (!lot->polygon) {
        return lot->box;
    }
    double inner_x = wr_find_inner_point(lot).x;
    wr_box bands[BAND_COUNT];
    for (int i = 0; i < BAND_COUNT; i++) {
        bands[i] = find_inner_band(lot, i, inner_x);
    }
    wr_box best = {0};
    for (int first = 0; first < BAND_COUNT; first++) {
        wr_box box = bands[first];
        for (int last = first; last < BAND_COUNT; last++) {
            box = (wr_box){WR_MAX(box.left, bands[last].left), box.top,
                           WR_MIN(box.right, bands[last].right), bands[last].bottom};
            if (wr_get_box_area(box) > wr_get_box_area(best)) {
                best = box;
            }
        }
    }
    return best;
}

uint32_t wr_find_front_edge(const wr_ring *ring) {
    uint32_t front = 0;
    double max_width = 0;
    for (uint32_t i = 0; i < ring->count; i++) {
        wr_segment edge = wr_get_ring_edge(ring, i);
        if (edge.to.x - edge.from.x > max_width) {
            max_width = edge.to.x - edge.from.x;
            front = i;
        }
    }
    return front;
}
