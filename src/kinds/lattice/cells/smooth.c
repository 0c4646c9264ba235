#include "kinds/lattice/cells/smooth.h"

/* A border of fewer sides is made of deliberate corners. */
constexpr uint32_t MIN_JAGGED_SIDE_COUNT = 5;

constexpr int RELAXATION_ROUND_COUNT = 4;

/* Each round removes at most every second corner. The time to inset a cell grows faster than its
 * number of corners. */
constexpr int REMOVAL_ROUND_COUNT = 4;

/* The greatest distance, in cell sizes, between a removed corner and the side that replaces it. */
constexpr double MAX_FLAT_HEIGHT = WR_LATTICE_WALL_WIDTH / 6;

/* One unit of the budget pays for testing this many corners. */
constexpr int64_t TESTS_PER_BUDGET_UNIT = 8;

/* The corners before, at and after the start of a side. */
typedef struct corner_triangle {
    uint32_t previous, middle, next;
} corner_triangle;

/* `side` must not be the first of its border. */
static corner_triangle get_corner_triangle(const wr_lattice *lattice, uint32_t side) {
    return (corner_triangle){lattice->sides[side - 1].corner, lattice->sides[side].corner,
                             lattice->sides[wr_get_next_side(lattice, side)].corner};
}

/* Returns whether the corner at which `side` of `cell` starts is convex, and no other corner of the
 * cell lies in its triangle. Moving it within the triangle then sweeps over nothing but the cell's
 * interior. */
static bool is_ear(const wr_lattice *lattice, uint32_t cell, uint32_t side) {
    uint32_t next = wr_get_next_side(lattice, side);
    wr_point a = wr_get_side_start(lattice, side - 1), b = wr_get_side_start(lattice, side);
    wr_point c = wr_get_side_start(lattice, next);
    if (wr_get_orientation(a, b, c) <= 0) {
        return false;
    }
    wr_box bounds = wr_extend_box(wr_get_segment_bounds((wr_segment){a, b}), c);
    for (uint32_t i = lattice->first_sides[cell]; i < wr_get_end_side(lattice, cell); i++) {
        wr_point point = wr_get_side_start(lattice, i);
        bool is_in_bounds = (point.x >= bounds.left) & (point.x <= bounds.right) &
                            (point.y >= bounds.top) & (point.y <= bounds.bottom);
        if (is_in_bounds && i != side - 1 && i != side && i != next &&
            wr_get_orientation(a, b, point) >= 0 && wr_get_orientation(b, c, point) >= 0 &&
            wr_get_orientation(c, a, point) >= 0) {
            return false;
        }
    }
    return true;
}

/* The state of a corner during one round. */
typedef enum corner_state : uint8_t { CORNER_FREE, CORNER_PINNED, CORNER_REMOVED } corner_state;

typedef struct smoother {
    wr_lattice *lattice;
    uint32_t *use_counts; /* By corner, the number of sides that start there. */
    corner_state *states;
} smoother;

/* Changes the corner at which `side` of `cell` starts, which is inside a jagged border. */
typedef void corner_operation(const smoother *state, uint32_t cell, uint32_t side);

/* Moves an ear halfway to the middle of the adjacent corners. */
static void relax_corner(const smoother *state, uint32_t cell, uint32_t side) {
    wr_point *corners = state->lattice->corners;
    corner_triangle ear = get_corner_triangle(state->lattice, side);
    if (is_ear(state->lattice, cell, side)) {
        corners[ear.middle] =
            wr_lerp_points(corners[ear.middle],
                           wr_lerp_points(corners[ear.previous], corners[ear.next], 0.5), 0.5);
    }
}

/* Marks an ear as removed if it is nearly flat and free, and pins the adjacent corners. */
static void mark_flat_corner(const smoother *state, uint32_t cell, uint32_t side) {
    const wr_lattice *lattice = state->lattice;
    corner_triangle ear = get_corner_triangle(lattice, side);
    wr_segment chord = {lattice->corners[ear.previous], lattice->corners[ear.next]};
    if (state->states[ear.middle] == CORNER_FREE &&
        wr_is_near_segment(chord, lattice->corners[ear.middle],
                           MAX_FLAT_HEIGHT * lattice->cell_size) &&
        is_ear(lattice, cell, side)) {
        state->states[ear.middle] = CORNER_REMOVED;
        state->states[ear.previous] = state->states[ear.next] = CORNER_PINNED;
    }
}

/* Applies `operation` once to each inner corner of the jagged borders of each cell. Returns false
 * if the budget is exhausted. */
[[nodiscard]] static bool visit_jagged_corners(const wr_workspace *workspace, const smoother *state,
                                               corner_operation *operation) {
    const wr_lattice *lattice = state->lattice;
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        uint32_t start = lattice->first_sides[cell], end = wr_get_end_side(lattice, cell);
        int64_t test_count = 0;
        for (uint32_t first = start, count = 0; first < end; first += count) {
            count = wr_count_border_sides(lattice, first);
            for (uint32_t side = first + 1; count >= MIN_JAGGED_SIDE_COUNT && side < first + count;
                 side++) {
                if (state->use_counts[lattice->sides[side].corner] == 2) {
                    operation(state, cell, side);
                    test_count += end - start;
                }
            }
        }
        if (!wr_workspace_consume_budget(workspace, test_count / TESTS_PER_BUDGET_UNIT)) {
            return false;
        }
    }
    return true;
}

/* Frees every corner but those at which a border starts. */
static void reset_corner_states(const smoother *state) {
    const wr_lattice *lattice = state->lattice;
    memset(state->states, CORNER_FREE, lattice->corner_count * sizeof *state->states);
    for (uint32_t side = 0; side < wr_count_sides(lattice); side++) {
        if (!lattice->sides[side].continues_border) {
            state->states[lattice->sides[side].corner] = CORNER_PINNED;
        }
    }
}

/* Merges each side that starts at a removed corner into the side before it. */
static void remove_marked_corners(const smoother *state) {
    wr_lattice *lattice = state->lattice;
    wr_cell_side *sides = lattice->sides;
    uint32_t count = 0;
    for (uint32_t cell = 0, side = 0; cell < lattice->cell_count; cell++) {
        for (; side < wr_get_end_side(lattice, cell); side++) {
            if (state->states[sides[side].corner] == CORNER_REMOVED) {
                sides[count - 1].ends_ring = sides[side].ends_ring;
            } else {
                sides[count++] = sides[side];
            }
        }
        lattice->first_sides[cell + 1] = count;
    }
}

bool wr_smooth_borders(const wr_workspace *workspace, wr_lattice *lattice) {
    smoother state = {lattice, WR_NEW_ZEROED(workspace->scratch, uint32_t, lattice->corner_count)};
    state.states = WR_NEW(workspace->scratch, corner_state, lattice->corner_count);
    bool ok = state.use_counts && state.states;
    for (uint32_t side = 0; ok && side < wr_count_sides(lattice); side++) {
        state.use_counts[lattice->sides[side].corner]++;
    }
    for (int round = 0; ok && round < RELAXATION_ROUND_COUNT; round++) {
        ok = visit_jagged_corners(workspace, &state, relax_corner);
    }
    for (int round = 0; ok && round < REMOVAL_ROUND_COUNT; round++) {
        reset_corner_states(&state);
        ok = visit_jagged_corners(workspace, &state, mark_flat_corner);
        remove_marked_corners(&state);
    }
    return ok;
}
