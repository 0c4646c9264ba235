/* The second stage of polygon overlay (snap.h is the first): the faces into which weighted edges
 * divide the plane, with their winding numbers. Every general operation collects edges, labels
 * faces and traces their outlines. Functions return false if allocation fails or the budget is
 * exhausted. */
#ifndef WR_GEOMETRY_FACES_H
#define WR_GEOMETRY_FACES_H

#include "geometry/snap.h"

constexpr uint32_t WR_NO_LABEL = UINT32_MAX;

/* Edge e of `graph` has two half-edges: 2e leaves its first endpoint, and 2e + 1 returns to it.
 * Face 0 is the unbounded face. */
typedef struct wr_faces {
    wr_planar_graph graph;
    uint32_t *next;                /* For each half-edge, its successor around its face. */
    uint32_t *left_faces;          /* For each half-edge, the face on its left. */
    WR_ARRAY(wr_winding) windings; /* For each face. */
} wr_faces;

/* Returns the index of the point at which `half_edge` starts. */
static inline uint32_t wr_get_half_edge_origin(const wr_faces *faces, uint32_t half_edge) {
    return faces->graph.edges.items[half_edge / 2].ends[half_edge % 2];
}

/* Appends the edges of the ring of `count` `points`, each with `weight`, to `edges`, which grows in
 * scratch memory. */
[[nodiscard]] bool wr_append_ring_edges(const wr_workspace *workspace, wr_weighted_edges *edges,
                                        const wr_point *points, size_t count, wr_winding weight);

/* Like wr_append_ring_edges, for the whole outline of `shape`, which may be a cell set. */
[[nodiscard]] bool wr_append_shape_edges(const wr_workspace *workspace, wr_weighted_edges *edges,
                                         const wr_shape *shape, wr_winding weight);

/* Builds in scratch memory the `faces` that `edges` form. See wr_snap_edges for `is_noded`. */
[[nodiscard]] bool wr_build_faces(const wr_workspace *workspace, const wr_weighted_edges *edges,
                                  bool is_noded, wr_faces *faces);

/* Sets `shapes[n]` to the union of the faces whose entry in `labels` is n. Each label is below
 * `shape_count`, or WR_NO_LABEL for a face to omit. */
[[nodiscard]] bool wr_trace_face_outlines(const wr_workspace *workspace, const wr_faces *faces,
                                          const uint32_t *labels, wr_shape *shapes,
                                          size_t shape_count);

/* Returns whether a face with `winding` belongs to the result. */
typedef bool wr_winding_rule(wr_winding winding);

/* The default fill rule: returns whether the winding number of the first layer is positive. */
bool wr_has_positive_winding(wr_winding winding);

/* Stores in `*shape` the union of the faces of `edges` that `fill_rule` accepts. */
[[nodiscard]] bool wr_fill_overlay(const wr_workspace *workspace, const wr_weighted_edges *edges,
                                   bool is_noded, wr_winding_rule *fill_rule, wr_shape *shape);

/* Appends to `pieces` each face of `edges` that has a positive winding in the first layer. Unless
 * `second_windings` is NULL, it receives an array, in scratch memory, of each piece's winding in
 * the second layer. */
[[nodiscard]] bool wr_split_overlay_into_faces(const wr_workspace *workspace,
                                               const wr_weighted_edges *edges, wr_shapes *pieces,
                                               const int32_t **second_windings);

#endif
