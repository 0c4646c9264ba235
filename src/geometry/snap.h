/* The first stage of polygon overlay (faces.h is the second): snaps arbitrary weighted edges into a
 * planar graph. */
#ifndef WR_GEOMETRY_SNAP_H
#define WR_GEOMETRY_SNAP_H

#include "geometry/box_index.h"
#include "geometry/polygon.h"

/* The winding numbers of a position with respect to two independent layers of outlines. */
typedef struct wr_winding {
    int32_t first, second;
} wr_winding;

/* An input edge. Crossing it from right to left adds `weight` to the winding. An edge of zero
 * weight is a cut, which only separates faces. */
typedef struct wr_weighted_edge {
    wr_segment segment;
    wr_winding weight;
} wr_weighted_edge;

typedef WR_ARRAY(wr_weighted_edge) wr_weighted_edges;

typedef struct wr_planar_edge {
    uint32_t ends[2]; /* Point indices, the lower first. */
    wr_winding weight;
    bool is_cut;
    bool is_new; /* Not yet checked against the others. */
} wr_planar_edge;

/* Edges meet only at their endpoints, and no point is within `tolerance` of another point or of an
 * edge that it does not end. */
typedef struct wr_planar_graph {
    WR_ARRAY(wr_point) points;
    WR_ARRAY(wr_planar_edge) edges;
    double tolerance;
} wr_planar_graph;

/* Returns edge `edge` of `graph` as a segment from its first endpoint to its second. */
static inline wr_segment wr_get_graph_segment(const wr_planar_graph *graph, uint32_t edge) {
    const uint32_t *ends = graph->edges.items[edge].ends;
    return (wr_segment){graph->points.items[ends[0]], graph->points.items[ends[1]]};
}

/* Builds `graph` from `edges` in scratch memory. If `is_noded` is true, the caller guarantees that
 * edges meet only at endpoints, and the search for intersections is skipped. Returns false if
 * allocation fails, the budget is exhausted or snapping does not converge. */
[[nodiscard]] bool wr_snap_edges(const wr_workspace *workspace, const wr_weighted_edges *edges,
                                 bool is_noded, wr_planar_graph *graph);

/* Builds an `index` of the bounds of the edges of `graph`. Returns false if allocation fails. */
[[nodiscard]] bool wr_index_graph_edges(const wr_planar_graph *graph, wr_arena *arena,
                                        wr_box_index *index);

#endif
