/* Construction of shapes, and access to any shape as a polygon. Functions that take an arena return
 * false if allocation fails. */
#ifndef WR_GEOMETRY_POLYGON_H
#define WR_GEOMETRY_POLYGON_H

#include "base/budget.h"
#include "geometry/point.h"

/* The allocation context of a geometry operation. An operation that takes one returns false if
 * allocation fails or the budget is exhausted. A result may share memory with its operands. */
typedef struct wr_workspace {
    wr_arena *arena;   /* For results. */
    wr_arena *scratch; /* For temporaries. Rewound on return, unless it is the same as `arena`. */
    wr_budget *budget; /* Consumed by superlinear work. NULL means unlimited. */
} wr_workspace;

/* An array that operations append to. It grows in the workspace's `arena`. */
typedef WR_ARRAY(wr_shape) wr_shapes;

/* Returns a workspace that allocates results in the scratch arena of `workspace`, for intermediate
 * steps. */
static inline wr_workspace wr_get_scratch_workspace(const wr_workspace *workspace) {
    return (wr_workspace){workspace->scratch, workspace->scratch, workspace->budget};
}

/* Rewinds the scratch arena to `mark`, unless it is also the result arena. Returns `ok`. */
static inline bool wr_release_scratch(const wr_workspace *workspace, wr_arena_mark mark, bool ok) {
    if (workspace->scratch != workspace->arena) {
        wr_arena_rewind(workspace->scratch, mark);
    }
    return ok;
}

/* Consumes `units` of the budget of `workspace`, if it has one. Returns false if it is
 * exhausted. */
[[nodiscard]] static inline bool wr_workspace_consume_budget(const wr_workspace *workspace,
                                                             int64_t units) {
    return !workspace->budget || wr_budget_consume(workspace->budget, units);
}

/* Storage for the polygon form of a box. */
typedef struct wr_box_outline {
    wr_point points[4];
    wr_ring ring;
    wr_polygon polygon;
} wr_box_outline;

/* Returns the polygon of `shape`, or else its box as a polygon built in `storage`. For the outline
 * of a cell set, call wr_trace_outline first. */
static inline const wr_polygon *wr_get_outline(const wr_shape *shape, wr_box_outline *storage) {
    if (shape->polygon) {
        return shape->polygon;
    }
    wr_box box = shape->box;
    *storage = (wr_box_outline){{{box.left, box.top},
                                 {box.right, box.top},
                                 {box.right, box.bottom},
                                 {box.left, box.bottom}},
                                {storage->points, 4, false},
                                {&storage->ring, wr_shape_is_empty(shape) ? 0 : 1}};
    return &storage->polygon;
}

/* An iterator over every edge of a polygon:
 *
 *     for (wr_edge_iterator edges = {polygon}; wr_next_edge(&edges);) {
 */
typedef struct wr_edge_iterator {
    const wr_polygon *polygon;
    uint32_t ring, edge;
    wr_segment segment;
    uint32_t next;
} wr_edge_iterator;

/* Advances `iterator` and sets its `ring`, `edge` and `segment`. Returns false after the last
 * edge. */
static inline bool wr_next_edge(wr_edge_iterator *iterator) {
    for (; iterator->ring < iterator->polygon->ring_count; iterator->ring++, iterator->next = 0) {
        const wr_ring *ring = &iterator->polygon->rings[iterator->ring];
        if (iterator->next < ring->count) {
            iterator->edge = iterator->next++;
            iterator->segment = wr_get_ring_edge(ring, iterator->edge);
            return true;
        }
    }
    return false;
}

/* Returns the number of edges in all rings of `polygon`. */
size_t wr_count_edges(const wr_polygon *polygon);

/* Returns the bounding box of `count` `points`, or WR_EMPTY_BOX if `count` is 0. */
wr_box wr_get_point_bounds(const wr_point *points, size_t count);

/* Stores in `*shape` a copy of a simple ring of positive area. An axis-aligned rectangle becomes a
 * box, and fewer than three `points` the empty shape. For rings that may be invalid, use
 * wr_repair_polygon. */
[[nodiscard]] bool wr_make_shape_from_ring(wr_arena *arena, const wr_point *points, size_t count,
                                           wr_shape *shape);

/* Stores in `*shape` a shape that refers to `count` valid `rings`, which must outlive it. */
[[nodiscard]] bool wr_make_shape_from_rings(wr_arena *arena, const wr_ring *rings, size_t count,
                                            wr_shape *shape);

/* Stores a deep copy of `shape` in `*copy`, which may alias it. */
[[nodiscard]] bool wr_copy_shape(wr_arena *arena, const wr_shape *shape, wr_shape *copy);

/* Stores in `*result` a copy of `shape` rotated about the origin by the angle of `rotation`, scaled
 * by its length, and moved by `translation`. `shape` must not be a cell set. */
[[nodiscard]] bool wr_transform_shape(wr_arena *arena, const wr_shape *shape, wr_point rotation,
                                      wr_point translation, wr_shape *result);

/* Returns the index of the ring after the outer ring `first` and its holes. */
uint32_t wr_get_component_end(const wr_polygon *polygon, uint32_t first);

/* Returns whether `shape` is a polygon with more than one outer ring. */
static inline bool wr_has_multiple_components(const wr_shape *shape) {
    return shape->polygon && wr_get_component_end(shape->polygon, 0) < shape->polygon->ring_count;
}

/* Appends each outer ring of `shape`, with its holes, to `components`. A box or a cell set is one
 * component, and an empty shape has none. */
[[nodiscard]] bool wr_append_components(wr_arena *arena, const wr_shape *shape,
                                        wr_shapes *components);

/* Stores in `*component` the component of a polygon with the greatest area, or any other `shape`
 * unchanged. `component` may alias `shape`. */
[[nodiscard]] bool wr_find_largest_component(wr_arena *arena, const wr_shape *shape,
                                             wr_shape *component);

#endif
