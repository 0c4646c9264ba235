#include "geometry/polygon.h"

#include <string.h>

#include "geometry/measure.h"

size_t wr_count_edges(const wr_polygon *polygon) {
    size_t count = 0;
    for (uint32_t i = 0; i < polygon->ring_count; i++) {
        count += polygon->rings[i].count;
    }
    return count;
}

wr_box wr_get_point_bounds(const wr_point *points, size_t count) {
    wr_box box = WR_EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        box = wr_extend_box(box, points[i]);
    }
    return box;
}

/* Returns whether the ring of `count` `points` is a rectangle with horizontal and vertical
 * edges. */
static bool is_axis_aligned_rectangle(const wr_point *points, size_t count) {
    return count == 4 && ((points[0].x == points[1].x && points[1].y == points[2].y &&
                           points[2].x == points[3].x && points[3].y == points[0].y) ||
                          (points[0].y == points[1].y && points[1].x == points[2].x &&
                           points[2].y == points[3].y && points[3].x == points[0].x));
}

/* A polygon of one ring, the common case, stored in a single allocation. */
typedef struct simple_polygon {
    wr_polygon polygon;
    wr_ring ring;
    wr_point points[];
} simple_polygon;

/* Returns a polygon whose only ring is a copy of `points`, or NULL if allocation fails. */
[[nodiscard]] static const wr_polygon *make_simple_polygon(wr_arena *arena, const wr_point *points,
                                                           size_t count) {
    simple_polygon *simple = wr_allocate(arena, 1, sizeof *simple + count * sizeof *points);
    if (!simple) {
        return NULL;
    }
    memcpy(simple->points, points, count * sizeof *points);
    simple->ring = (wr_ring){simple->points, (uint32_t)count, false};
    simple->polygon = (wr_polygon){&simple->ring, 1};
    return &simple->polygon;
}

bool wr_make_shape_from_ring(wr_arena *arena, const wr_point *points, size_t count,
                             wr_shape *shape) {
    if (count < 3) {
        *shape = (wr_shape){0};
        return true;
    }
    bool is_box = is_axis_aligned_rectangle(points, count);
    *shape = (wr_shape){wr_get_point_bounds(points, count),
                        is_box ? NULL : make_simple_polygon(arena, points, count)};
    return is_box || shape->polygon;
}

bool wr_make_shape_from_rings(wr_arena *arena, const wr_ring *rings, size_t count,
                              wr_shape *shape) {
    *shape = (wr_shape){0};
    if (count == 0) {
        return true;
    }
    shape->box = WR_EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        shape->box =
            wr_unite_boxes(shape->box, wr_get_point_bounds(rings[i].points, rings[i].count));
    }
    if (count == 1 && is_axis_aligned_rectangle(rings->points, rings->count)) {
        return true;
    }
    wr_polygon polygon = {rings, (uint32_t)count};
    shape->polygon = wr_copy_items(arena, &polygon, 1, sizeof polygon);
    return shape->polygon != NULL;
}

/* Replaces the bitmap of `shape` with a deep copy. Returns false if allocation fails. */
[[nodiscard]] static bool copy_cells(wr_arena *arena, wr_shape *shape) {
    wr_bitmap bitmap = *shape->cells;
    shape->cells = wr_bitmap_unshare_words(&bitmap, arena)
                       ? wr_copy_items(arena, &bitmap, 1, sizeof bitmap)
                       : NULL;
    return shape->cells != NULL;
}

bool wr_copy_shape(wr_arena *arena, const wr_shape *shape, wr_shape *copy) {
    if (shape->polygon && shape->polygon->ring_count == 1) {
        const wr_ring *ring = shape->polygon->rings;
        *copy = (wr_shape){shape->box, make_simple_polygon(arena, ring->points, ring->count)};
        return copy->polygon != NULL;
    }
    if (shape->polygon) {
        return wr_transform_shape(arena, shape, (wr_point){1, 0}, (wr_point){0, 0}, copy);
    }
    *copy = *shape;
    return !copy->cells || copy_cells(arena, copy);
}

bool wr_transform_shape(wr_arena *arena, const wr_shape *shape, wr_point rotation,
                        wr_point translation, wr_shape *result) {
    wr_box_outline storage;
    const wr_polygon *polygon = wr_get_outline(shape, &storage);
    wr_ring *rings = wr_copy_items(arena, polygon->rings, polygon->ring_count, sizeof *rings);
    wr_point *points = WR_NEW(arena, wr_point, wr_count_edges(polygon));
    if (!rings || !points) {
        return false;
    }
    for (uint32_t r = 0; r < polygon->ring_count; r++) {
        for (uint32_t i = 0; i < rings[r].count; i++) {
            points[i] = wr_add_points(wr_rotate_point(rings[r].points[i], rotation), translation);
        }
        rings[r].points = points;
        points += rings[r].count;
    }
    return wr_make_shape_from_rings(arena, rings, polygon->ring_count, result);
}

uint32_t wr_get_component_end(const wr_polygon *polygon, uint32_t first) {
    uint32_t end = first + 1;
    while (end < polygon->ring_count && polygon->rings[end].is_hole) {
        end++;
    }
    return end;
}

bool wr_append_components(wr_arena *arena, const wr_shape *shape, wr_shapes *components) {
    const wr_polygon *polygon = shape->polygon;
    if (!wr_has_multiple_components(shape)) {
        wr_shape copy = *shape; /* `shape` may be in the array, which may be reallocated. */
        return wr_shape_is_empty(&copy) || WR_PUSH(arena, components, copy);
    }
    for (uint32_t first = 0, end = 0; first < polygon->ring_count; first = end) {
        end = wr_get_component_end(polygon, first);
        wr_shape component;
        if (!wr_make_shape_from_rings(arena, polygon->rings + first, end - first, &component) ||
            !WR_PUSH(arena, components, component)) {
            return false;
        }
    }
    return true;
}

bool wr_find_largest_component(wr_arena *arena, const wr_shape *shape, wr_shape *component) {
    const wr_polygon *polygon = shape->polygon;
    if (!wr_has_multiple_components(shape)) {
        *component = *shape;
        return true;
    }
    wr_polygon largest = {0};
    double max_area = -INFINITY;
    for (uint32_t first = 0, end = 0; first < polygon->ring_count; first = end) {
        end = wr_get_component_end(polygon, first);
        wr_polygon rings = {polygon->rings + first, end - first};
        double area = wr_get_shape_area(&(wr_shape){.polygon = &rings});
        if (area > max_area) {
            max_area = area;
            largest = rings;
        }
    }
    return wr_make_shape_from_rings(arena, largest.rings, largest.ring_count, component);
}
