/* Lawson's incremental method: locate the triangle that contains each point, split it in three, and
 * flip edges until all are legal. Points are inserted in serpentine order, so that each search is
 * short, and in rounds from coarse to fine, so that each has close neighbours and causes few
 * flips. */
#include "geometry/delaunay.h"

constexpr int POINTS_PER_BUCKET = 3;
constexpr int ROUND_GROWTH = 8; /* The ratio of the strides of consecutive insertion rounds. */

/* Bounds on the relative rounding error of the two predicates. */
constexpr double ORIENTATION_ERROR = 0x1p-50;
constexpr double IN_CIRCLE_ERROR = 0x1p-48;

typedef struct bucket_grid {
    wr_box box;
    double buckets_per_unit;
    uint32_t column_count, row_count;
} bucket_grid;

/* Returns the index of the bucket of `point` in serpentine order: odd rows run right to left. */
static uint32_t get_bucket_index(const bucket_grid *grid, wr_point point) {
    uint32_t x = (uint32_t)wr_clamp((point.x - grid->box.left) * grid->buckets_per_unit, 0,
                                    grid->column_count - 1);
    uint32_t y = (uint32_t)wr_clamp((point.y - grid->box.top) * grid->buckets_per_unit, 0,
                                    grid->row_count - 1);
    uint32_t reverse_mask = 0 - (y & 1);
    return y * grid->column_count + (x ^ reverse_mask) + (grid->column_count & reverse_mask);
}

/* Copies `points` to `ordered` in the serpentine order of a grid over `box`, by counting sort.
 * Returns false if allocation fails. */
[[nodiscard]] static bool sort_by_bucket(wr_arena *arena, wr_box box, const wr_point *points,
                                         size_t count, wr_point *ordered) {
    double width = wr_get_box_width(box);
    double depth = wr_get_box_depth(box);
    double size = sqrt(width * depth * POINTS_PER_BUCKET / (double)count);
    size = WR_MAX(size, WR_MAX(width, depth) / (double)count);
    bucket_grid grid = {box, 1 / size, (uint32_t)(width / size) + 1, (uint32_t)(depth / size) + 1};
    size_t bucket_count = (size_t)grid.column_count * grid.row_count;
    uint32_t *starts = WR_NEW_ZEROED(arena, uint32_t, bucket_count + 1);
    if (!starts) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        starts[get_bucket_index(&grid, points[i]) + 1]++;
    }
    for (size_t i = 1; i < bucket_count; i++) {
        starts[i] += starts[i - 1];
    }
    for (size_t i = 0; i < count; i++) {
        ordered[starts[get_bucket_index(&grid, points[i])]++] = points[i];
    }
    return true;
}

/* Returns whether `point` is strictly right of the line through `from` and `to`. It is exact. */
static inline bool is_right_of(wr_point from, wr_point to, wr_point point) {
    double left = (from.x - point.x) * (to.y - point.y);
    double right = (from.y - point.y) * (to.x - point.x);
    bool is_certain = fabs(left - right) > ORIENTATION_ERROR * fabs(left);
    return is_certain ? left < right : wr_get_orientation(from, to, point) < 0;
}

/* Returns the first half-edge of the triangle that contains `point`, searching from the triangle
 * whose first half-edge is `first`. */
static uint32_t locate_triangle(const wr_delaunay *mesh, uint32_t first, wr_point point) {
    for (;;) {
        const wr_half_edge *half_edges = mesh->half_edges + first;
        wr_point a = mesh->points[half_edges[0].origin];
        wr_point b = mesh->points[half_edges[1].origin];
        wr_point c = mesh->points[half_edges[2].origin];
        unsigned outside_mask = (unsigned)is_right_of(a, b, point) |
                                (unsigned)is_right_of(b, c, point) << 1 |
                                (unsigned)is_right_of(c, a, point) << 2;
        if (outside_mask == 0) {
            return first;
        }
        first = wr_get_first_half_edge(half_edges[wr_find_lowest_bit(outside_mask)].twin);
    }
}

/* Returns whether `d` is inside the circle through `a`, `b` and `c` by more than the rounding
 * error. Only then is an edge flipped, so every flip is correct and flipping terminates. */
static inline bool is_in_circle(wr_point a, wr_point b, wr_point c, wr_point d) {
    a = wr_subtract_points(a, d);
    b = wr_subtract_points(b, d);
    c = wr_subtract_points(c, d);
    double aa = wr_dot(a, a);
    double bb = wr_dot(b, b);
    double cc = wr_dot(c, c);
    double determinant = aa * wr_cross(b, c) + bb * wr_cross(c, a) + cc * wr_cross(a, b);
    return determinant > IN_CIRCLE_ERROR * (aa * (bb + cc) + bb * cc);
}

/* Sets the `origin` and `twin` of `half_edge`, and links the twin back to it. */
static inline void set_half_edge(wr_half_edge *half_edges, uint32_t half_edge, uint32_t origin,
                                 uint32_t twin) {
    half_edges[half_edge] = (wr_half_edge){origin, twin};
    if (twin != WR_NO_HALF_EDGE) {
        half_edges[twin].twin = half_edge;
    }
}

/* Returns whether `half_edge`, which ends at point `end`, must be flipped: the opposite vertex of
 * its twin's triangle is inside the circle through its endpoints and the new `point`. */
static inline bool is_illegal(const wr_delaunay *mesh, wr_half_edge half_edge, uint32_t end,
                              wr_point point) {
    const wr_point *points = mesh->points;
    return half_edge.twin != WR_NO_HALF_EDGE &&
           is_in_circle(points[half_edge.origin], points[end], point,
                        points[mesh->half_edges[wr_get_previous_half_edge(half_edge.twin)].origin]);
}

/* Flips the `count` half-edges queued in `illegal`, and all that become illegal as a result. In
 * each triangle around the new `point` the edge opposite it stays first, which simplifies indexing.
 * Legality is unpredictable, so a candidate is always stored and only conditionally counted. */
static void flip_illegal_edges(wr_delaunay *mesh, uint32_t point, uint32_t *illegal, size_t count) {
    wr_half_edge *half_edges = mesh->half_edges;
    const wr_point position = mesh->points[point];
    for (size_t next = 0; next < count; next++) {
        uint32_t inner = illegal[next];
        uint32_t twin = half_edges[inner].twin;
        wr_half_edge left = half_edges[wr_get_next_half_edge(twin)];
        wr_half_edge right = half_edges[wr_get_previous_half_edge(twin)];
        uint32_t end = half_edges[inner + 1].origin;
        uint32_t outer = wr_get_first_half_edge(twin);
        bool is_left_illegal = is_illegal(mesh, left, right.origin, position);
        bool is_right_illegal = is_illegal(mesh, right, end, position);
        set_half_edge(half_edges, outer + 1, end, half_edges[inner + 1].twin);
        set_half_edge(half_edges, inner, left.origin, left.twin);
        set_half_edge(half_edges, outer, right.origin, right.twin);
        half_edges[inner + 1] = (wr_half_edge){right.origin, outer + 2};
        half_edges[outer + 2] = (wr_half_edge){point, inner + 1};
        illegal[count] = inner;
        count += is_left_illegal;
        illegal[count] = outer;
        count += is_right_illegal;
    }
}

/* Inserts `point` into the triangle whose first half-edge is `first`, unless it duplicates a
 * vertex. `illegal` is a buffer with one entry per point. */
static void insert_point(wr_delaunay *mesh, uint32_t first, uint32_t point, uint32_t *illegal) {
    WR_ASSERT(first % WR_TRIANGLE_STRIDE == 0 && point < mesh->point_count);
    wr_half_edge *half_edges = mesh->half_edges;
    const wr_half_edge old[] = {half_edges[first], half_edges[first + 1], half_edges[first + 2],
                                half_edges[first]};
    for (int i = 0; i < 3; i++) {
        if (wr_are_points_equal(mesh->points[old[i].origin], mesh->points[point])) {
            return;
        }
    }
    const uint32_t fan[] = {first, mesh->half_edge_count,
                            mesh->half_edge_count + WR_TRIANGLE_STRIDE, first};
    mesh->half_edge_count += 2 * WR_TRIANGLE_STRIDE;
    size_t count = 0;
    for (int i = 0; i < 3; i++) {
        illegal[count] = fan[i];
        count += is_illegal(mesh, old[i], old[i + 1].origin, mesh->points[point]);
    }
    for (int i = 0; i < 3; i++) {
        set_half_edge(half_edges, fan[i], old[i].origin, old[i].twin);
        half_edges[fan[i] + 1] = (wr_half_edge){old[i + 1].origin, fan[i + 1] + 2};
        half_edges[fan[i + 1] + 2] = (wr_half_edge){point, fan[i] + 1};
    }
    flip_illegal_edges(mesh, point, illegal, count);
}

/* Initializes `mesh` with one triangle that encloses `box` by a wide margin. */
static void init_super_triangle(wr_delaunay *mesh, wr_box box) {
    static const wr_point corners[WR_SUPER_TRIANGLE_POINT_COUNT] = {{-3, -2}, {3, -2}, {0, 3}};
    for (uint32_t i = 0; i < WR_SUPER_TRIANGLE_POINT_COUNT; i++) {
        mesh->points[i] = wr_add_scaled(wr_get_box_center(box), corners[i],
                                        wr_get_box_width(box) + wr_get_box_depth(box));
        mesh->half_edges[i] = (wr_half_edge){i, WR_NO_HALF_EDGE};
    }
    mesh->half_edge_count = WR_TRIANGLE_STRIDE;
}

bool wr_build_delaunay(wr_delaunay *mesh, wr_arena *arena, wr_box box, const wr_point *points,
                       size_t count) {
    *mesh = (wr_delaunay){.points = WR_NEW(arena, wr_point, count + WR_SUPER_TRIANGLE_POINT_COUNT),
                          .point_count = (uint32_t)count + WR_SUPER_TRIANGLE_POINT_COUNT,
                          .half_edges =
                              WR_NEW(arena, wr_half_edge, (2 * count + 1) * WR_TRIANGLE_STRIDE)};
    uint32_t *illegal = WR_NEW(arena, uint32_t, mesh->point_count);
    if (!mesh->points || !mesh->half_edges || !illegal ||
        !sort_by_bucket(arena, box, points, count, mesh->points + WR_SUPER_TRIANGLE_POINT_COUNT)) {
        return false;
    }
    init_super_triangle(mesh, box);
    uint32_t max_stride = 1;
    while ((size_t)max_stride * ROUND_GROWTH < count) {
        max_stride *= ROUND_GROWTH;
    }
    uint32_t triangle = 0;
    for (uint32_t stride = max_stride; stride > 0; stride /= ROUND_GROWTH) {
        for (uint32_t i = 0; (size_t)i * stride < count; i++) {
            if (stride == max_stride || i % ROUND_GROWTH != 0) {
                uint32_t point = WR_SUPER_TRIANGLE_POINT_COUNT + i * stride;
                triangle = locate_triangle(mesh, triangle, mesh->points[point]);
                insert_point(mesh, triangle, point, illegal);
            }
        }
    }
    return true;
}
