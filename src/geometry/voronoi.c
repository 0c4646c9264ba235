/* The vertices of a site's cell are the circumcentres of the Delaunay triangles around it. Each is
 * computed once and shared by the three cells that meet there. */
#include "geometry/voronoi.h"

#include <string.h>

#include "geometry/clip.h"
#include "geometry/delaunay.h"

typedef struct voronoi_diagram {
    const wr_shape *boundary;
    double tolerance;
    wr_delaunay mesh;
    wr_point *centers;    /* For each triangle. */
    bool *is_outside;     /* For each triangle, whether its centre is outside `boundary`. */
    uint32_t *outgoing;   /* For each point, a half-edge from it, or WR_NO_HALF_EDGE. */
    wr_point *buffers[2]; /* For one cell's vertices; clipping alternates between them. */
} voronoi_diagram;

/* Returns the centre of the circle through `a`, `b` and `c`. */
static wr_point compute_circumcenter(wr_point a, wr_point b, wr_point c) {
    b = wr_subtract_points(b, a);
    c = wr_subtract_points(c, a);
    wr_point offset =
        wr_subtract_points(wr_scale_point(b, wr_dot(c, c)), wr_scale_point(c, wr_dot(b, b)));
    return wr_add_scaled(a, wr_rotate_left(offset), 0.5 / wr_cross(b, c));
}

static wr_point get_inward_normal(wr_segment edge) {
    return wr_rotate_left(wr_get_segment_direction(edge));
}

/* Fills the `centers`, `is_outside` and `outgoing` arrays of `diagram` from its mesh. */
static void compute_centers(voronoi_diagram *diagram) {
    const wr_point *points = diagram->mesh.points;
    const wr_half_edge *half_edges = diagram->mesh.half_edges;
    uint32_t count = wr_get_triangle_index(diagram->mesh.half_edge_count);
    for (uint32_t half_edge = 0; half_edge < diagram->mesh.half_edge_count;
         half_edge += WR_TRIANGLE_STRIDE) {
        wr_point center = compute_circumcenter(points[half_edges[half_edge].origin],
                                               points[half_edges[half_edge + 1].origin],
                                               points[half_edges[half_edge + 2].origin]);
        diagram->centers[wr_get_triangle_index(half_edge)] = center;
        diagram->is_outside[wr_get_triangle_index(half_edge)] =
            !wr_do_boxes_intersect(diagram->boundary->box, wr_make_box_around(center, 0));
        for (uint32_t corner = half_edge; corner < half_edge + 3; corner++) {
            diagram->outgoing[half_edges[corner].origin] = corner;
        }
    }
    for (wr_edge_iterator iterator = {diagram->boundary->polygon};
         iterator.polygon && wr_next_edge(&iterator);) {
        wr_point inward = get_inward_normal(iterator.segment);
        for (uint32_t i = 0; i < count; i++) {
            diagram->is_outside[i] |=
                wr_dot(wr_subtract_points(diagram->centers[i], iterator.segment.from), inward) < 0;
        }
    }
}

/* Builds the `diagram` of `count` `sites` in `scratch`. Returns false if allocation fails. */
[[nodiscard]] static bool build_diagram(wr_arena *scratch, const wr_shape *boundary,
                                        const wr_point *sites, size_t count,
                                        voronoi_diagram *diagram) {
    WR_ASSERT(wr_is_small_and_convex(boundary));
    size_t max_corner_count =
        count + WR_SUPER_TRIANGLE_POINT_COUNT + WR_MAX_SMALL_POLYGON_EDGE_COUNT;
    *diagram = (voronoi_diagram){boundary, wr_get_tolerance(boundary->box)};
    diagram->centers = WR_NEW(scratch, wr_point, 2 * count + 1);
    diagram->is_outside = WR_NEW(scratch, bool, 2 * count + 1);
    diagram->outgoing = WR_NEW(scratch, uint32_t, count + WR_SUPER_TRIANGLE_POINT_COUNT);
    diagram->buffers[0] = WR_NEW(scratch, wr_point, max_corner_count);
    diagram->buffers[1] = WR_NEW(scratch, wr_point, max_corner_count);
    if (!diagram->centers || !diagram->is_outside || !diagram->outgoing || !diagram->buffers[0] ||
        !diagram->buffers[1] ||
        !wr_build_delaunay(&diagram->mesh, scratch, boundary->box, sites, count)) {
        return false;
    }
    memset(diagram->outgoing, -1, diagram->mesh.point_count * sizeof *diagram->outgoing);
    compute_centers(diagram);
    return true;
}

/* Returns the ring of `count` points in `diagram->buffers[0]`, clipped to the boundary. */
static wr_ring clip_to_boundary(const voronoi_diagram *diagram, size_t count) {
    wr_box_outline storage;
    int current = 0;
    for (wr_edge_iterator iterator = {wr_get_outline(diagram->boundary, &storage)};
         wr_next_edge(&iterator); current = !current) {
        count = wr_clip_convex_ring(diagram->buffers[current], count, iterator.segment.from,
                                    get_inward_normal(iterator.segment), diagram->tolerance,
                                    diagram->buffers[!current]);
    }
    return (wr_ring){diagram->buffers[current], (uint32_t)count, false};
}

/* Returns the cell of `site`, an index in the mesh's order. The ring is valid until the next call,
 * and has no points if the site has no cell. */
static wr_ring compute_cell(const voronoi_diagram *diagram, size_t site) {
    uint32_t first = diagram->outgoing[WR_SUPER_TRIANGLE_POINT_COUNT + site];
    if (first == WR_NO_HALF_EDGE) {
        return (wr_ring){0};
    }
    const wr_half_edge *half_edges = diagram->mesh.half_edges;
    wr_point *corners = diagram->buffers[0];
    uint32_t count = 0;
    bool needs_clipping = false;
    wr_point last = diagram->centers[wr_get_triangle_index(half_edges[first].twin)];
    uint32_t half_edge = first;
    do {
        wr_point corner = corners[count++] = diagram->centers[wr_get_triangle_index(half_edge)];
        /* Four cocircular sites give two coincident vertices, which clipping also merges. */
        needs_clipping |=
            (int)diagram->is_outside[wr_get_triangle_index(half_edge)] |
            (wr_get_squared_distance(corner, last) <= diagram->tolerance * diagram->tolerance);
        last = corner;
        half_edge = half_edges[wr_get_previous_half_edge(half_edge)].twin;
    } while (half_edge != first);
    return needs_clipping ? clip_to_boundary(diagram, count) : (wr_ring){corners, count, false};
}

bool wr_build_voronoi_cells(const wr_workspace *workspace, const wr_shape *boundary,
                            const wr_point *sites, size_t count, wr_shapes *cells) {
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    voronoi_diagram diagram;
    bool ok = build_diagram(workspace->scratch, boundary, sites, count, &diagram);
    for (size_t i = 0; ok && i < count; i++) {
        wr_ring cell = compute_cell(&diagram, i);
        wr_shape shape;
        ok = cell.count == 0 ||
             (wr_make_shape_from_ring(workspace->arena, cell.points, cell.count, &shape) &&
              WR_PUSH(workspace->arena, cells, shape));
    }
    return wr_release_scratch(workspace, mark, ok);
}

bool wr_relax_sites(const wr_workspace *workspace, const wr_shape *boundary, wr_point *sites,
                    size_t count) {
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    voronoi_diagram diagram;
    bool ok = build_diagram(workspace->scratch, boundary, sites, count, &diagram);
    for (size_t i = 0; ok && i < count; i++) {
        wr_point site = diagram.mesh.points[WR_SUPER_TRIANGLE_POINT_COUNT + i];
        wr_ring cell = compute_cell(&diagram, i);
        sites[i] = wr_get_polygon_centroid(&(wr_polygon){&cell, 1}, site);
    }
    wr_arena_rewind(workspace->scratch, mark);
    return ok;
}
