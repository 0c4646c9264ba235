#include "kinds/lattice/cells/weld.h"

#include "base/sort.h"
#include "geometry/box_index.h"

/* The budget units for each point of the input. */
constexpr int64_t POINT_COST = 150;

/* Points within this many snapping tolerances coincide, since each may have been snapped several
 * times. */
constexpr double TOLERANCE_FACTOR = 16;

constexpr uint32_t NO_CORNER = UINT32_MAX;

typedef struct welder {
    const wr_workspace *workspace;
    double tolerance;
    WR_ARRAY(wr_box) points; /* Of every ring in order, as empty boxes for the index. */
    wr_box_index index;
    uint32_t *point_corners; /* By point, the corner that it is merged into. */
    WR_ARRAY(wr_point) corners;
    WR_ARRAY(wr_cell_side) sides;
    WR_ARRAY(wr_sort_entry) edge_corners; /* The corners inside the current edge. */
} welder;

/* Collects and indexes the points of `shapes`, and sets the tolerance. */
[[nodiscard]] static bool index_points(welder *state, const wr_shape *shapes, size_t count) {
    wr_arena *scratch = state->workspace->scratch;
    wr_box bounds = WR_EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        wr_box_outline storage;
        bounds = wr_unite_boxes(bounds, shapes[i].box);
        for (wr_edge_iterator edges = {wr_get_outline(&shapes[i], &storage)};
             wr_next_edge(&edges);) {
            if (!WR_PUSH(scratch, &state->points, wr_make_box_around(edges.segment.from, 0))) {
                return false;
            }
        }
    }
    state->tolerance = TOLERANCE_FACTOR * wr_get_tolerance(bounds);
    return wr_workspace_consume_budget(state->workspace,
                                       (int64_t)state->points.count * POINT_COST) &&
           wr_build_box_index(&state->index, scratch, state->points.items, state->points.count);
}

/* Makes one corner of each cluster of coincident points. */
[[nodiscard]] static bool merge_points(welder *state) {
    wr_arena *scratch = state->workspace->scratch;
    uint32_t *point_corners = state->point_corners = WR_NEW(scratch, uint32_t, state->points.count);
    if (!point_corners) {
        return false;
    }
    memset(point_corners, 0xff, state->points.count * sizeof *point_corners);
    for (size_t i = 0; i < state->points.count; i++) {
        if (point_corners[i] != NO_CORNER) {
            continue;
        }
        wr_box box = state->points.items[i];
        wr_box_search search =
            wr_box_search_start(&state->index, wr_inflate_box(box, state->tolerance));
        for (uint32_t point = 0; wr_box_search_next(&search, &point);) {
            point_corners[point] = WR_MIN(point_corners[point], (uint32_t)state->corners.count);
        }
        if (!WR_PUSH(scratch, &state->corners, (wr_point){box.left, box.top})) {
            return false;
        }
    }
    return true;
}

/* Appends the sides of the edge from corner `from` to corner `to`: one, and one more for each
 * corner that lies on it. */
[[nodiscard]] static bool add_edge_sides(welder *state, uint32_t from, uint32_t to) {
    wr_arena *scratch = state->workspace->scratch;
    wr_segment edge = {state->corners.items[from], state->corners.items[to]};
    wr_box_search search = wr_box_search_start(
        &state->index, wr_inflate_box(wr_get_segment_bounds(edge), state->tolerance));
    state->edge_corners.count = 0;
    for (uint32_t point = 0; wr_box_search_next(&search, &point);) {
        uint32_t corner = state->point_corners[point];
        wr_point position = state->corners.items[corner];
        if (!wr_workspace_consume_budget(state->workspace, 1) ||
            (corner != from && corner != to &&
             wr_is_near_segment(edge, position, state->tolerance) &&
             !WR_PUSH(scratch, &state->edge_corners,
                      (wr_sort_entry){
                          wr_double_to_sort_key(wr_get_squared_distance(edge.from, position)),
                          corner}))) {
            return false;
        }
    }
    bool ok = wr_sort_entries(state->edge_corners.items, state->edge_corners.count, scratch) &&
              WR_PUSH(scratch, &state->sides, (wr_cell_side){from});
    for (size_t i = 0; ok && i < state->edge_corners.count; i++) {
        uint32_t corner = state->edge_corners.items[i].index;
        ok = corner == state->sides.items[state->sides.count - 1].corner ||
             WR_PUSH(scratch, &state->sides, (wr_cell_side){corner});
    }
    return ok;
}

/* Appends the sides of the ring whose `count` points have the given `corners`, or nothing if the
 * ring has collapsed. */
[[nodiscard]] static bool add_ring_sides(welder *state, const uint32_t *corners, uint32_t count) {
    size_t first_side = state->sides.count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t to = corners[(i + 1) % count];
        if (corners[i] != to && !add_edge_sides(state, corners[i], to)) {
            return false;
        }
    }
    if (state->sides.count < first_side + 3) {
        state->sides.count = first_side;
    } else {
        state->sides.items[state->sides.count - 1].ends_ring = true;
    }
    return true;
}

/* Reverses the order of the sides from `first` to `end` - 1. */
static void reverse_sides(wr_cell_side *first, wr_cell_side *end) {
    for (; end - first > 1; first++, end--) {
        wr_cell_side swapped = *first;
        *first = end[-1];
        end[-1] = swapped;
    }
}

/* Rotates each ring to start where the neighbor changes, so that no border wraps around. */
static void rotate_rings(wr_lattice *lattice) {
    wr_cell_side *first = lattice->sides;
    for (wr_cell_side *last = first; last < lattice->sides + wr_count_sides(lattice); last++) {
        if (!last->ends_ring) {
            continue;
        }
        wr_cell_side *pivot = first;
        while (pivot < last && pivot->neighbor == last->neighbor) {
            pivot++;
        }
        last->ends_ring = false;
        reverse_sides(first, pivot);
        reverse_sides(pivot, last + 1);
        reverse_sides(first, last + 1);
        last->ends_ring = true;
        first = last + 1;
    }
}

bool wr_weld_shapes(const wr_workspace *workspace, const wr_shape *shapes, size_t count,
                    wr_lattice *lattice) {
    welder state = {workspace};
    uint32_t *first_sides = WR_NEW(workspace->scratch, uint32_t, count);
    if (!first_sides || !index_points(&state, shapes, count) || !merge_points(&state)) {
        return false;
    }
    const uint32_t *corners = state.point_corners;
    lattice->cell_count = 0;
    for (size_t i = 0; i < count; i++) {
        wr_box_outline storage;
        const wr_polygon *polygon = wr_get_outline(&shapes[i], &storage);
        first_sides[lattice->cell_count] = (uint32_t)state.sides.count;
        for (uint32_t ring = 0; ring < polygon->ring_count; ring++) {
            if (!add_ring_sides(&state, corners, polygon->rings[ring].count)) {
                return false;
            }
            corners += polygon->rings[ring].count;
        }
        lattice->cell_count += state.sides.count > first_sides[lattice->cell_count];
    }
    lattice->corner_count = (uint32_t)state.corners.count;
    if (!wr_allocate_lattice(lattice, workspace->arena, (uint32_t)state.sides.count)) {
        return false;
    }
    if (lattice->cell_count > 0) {
        memcpy(lattice->corners, state.corners.items, state.corners.count * sizeof(wr_point));
        memcpy(lattice->sides, state.sides.items, state.sides.count * sizeof(wr_cell_side));
        memcpy(lattice->first_sides, first_sides, lattice->cell_count * sizeof *first_sides);
    }
    if (!wr_match_sides(lattice, workspace->scratch)) {
        return false;
    }
    rotate_rings(lattice);
    return true;
}
