/* The shapes of a lattice's cells, sides and openings. Functions that take an arena return false if
 * allocation fails. */
#ifndef WR_KINDS_LATTICE_GEOMETRY_H
#define WR_KINDS_LATTICE_GEOMETRY_H

#include "kinds/lattice/lattice.h"

/* Returns the distance from `point` to the nearest point of `segment`. */
static inline double wr_get_segment_distance(wr_segment segment, wr_point point) {
    return wr_get_distance(wr_get_nearest_segment_point(segment, point), point);
}

/* Returns whether `chord`, the chord of one side, stands for an arc about the lattice's center.
 * The other sides of a polar lattice are radial, and one unit long. */
static inline bool wr_is_arc(const wr_lattice *lattice, wr_segment chord) {
    return lattice->type == WR_LATTICE_POLAR &&
           fabs(wr_get_squared_distance(chord.from, lattice->center) -
                wr_get_squared_distance(chord.to, lattice->center)) < 1;
}

/* Stores in `controls` the control points of the cubic Bezier curve that approximates the arc about
 * `center` with the given `chord`. The arc must be less than a half turn. */
void wr_get_arc_controls(wr_point center, wr_segment chord, wr_point controls[2]);

constexpr uint32_t WR_MAX_SIDE_POINT_COUNT = 17;

/* Stores in `points` a polyline along `side`, with both of its ends, and returns their number. An
 * arc gives the same points from either of its cells. */
uint32_t wr_flatten_side(const wr_lattice *lattice, uint32_t side,
                         wr_point points[WR_MAX_SIDE_POINT_COUNT]);

/* Stores in `*shape` the polygon of `cell`, with its arcs flattened. It is never a bare box, and
 * the points of all its rings are consecutive. */
[[nodiscard]] bool wr_make_cell_shape(const wr_lattice *lattice, uint32_t cell, wr_arena *arena,
                                      wr_shape *shape);

/* The distance between the core of a cell and its outline, in cell sizes. */
constexpr double WR_CORE_MARGIN = 0.17;

/* Stores in `*core` the largest connected area that is WR_CORE_MARGIN inside `shape`, a cell of
 * `lattice`. It is empty for a sliver. Returns false if allocation fails or the budget is
 * exhausted. */
[[nodiscard]] bool wr_find_cell_core(const wr_workspace *workspace, const wr_lattice *lattice,
                                     const wr_shape *shape, wr_shape *core);

/* Returns the bounds of the corners of the cells from `first_cell` to `end_cell` - 1. */
static inline wr_box wr_get_cell_bounds(const wr_lattice *lattice, uint32_t first_cell,
                                        uint32_t end_cell) {
    wr_box box = WR_EMPTY_BOX;
    for (uint32_t side = lattice->first_sides[first_cell]; side < lattice->first_sides[end_cell];
         side++) {
        box = wr_extend_box(box, wr_get_side_start(lattice, side));
    }
    return box;
}

/* Returns the center of `cell` in a lattice of any type but WR_LATTICE_LEAVES. */
wr_point wr_get_regular_cell_center(const wr_lattice *lattice, uint32_t cell);

/* Stores in `*center` a point well inside `shape`, a cell of `lattice`, and in its core. */
[[nodiscard]] bool wr_find_leaf_center(const wr_lattice *lattice, const wr_shape *shape,
                                       wr_arena *scratch, wr_point *center);

/* Returns a point well inside each cell, or NULL if allocation fails. */
[[nodiscard]] wr_point *wr_find_cell_centers(const wr_lattice *lattice, wr_arena *arena);

/* A gap in a cell's walls. */
typedef struct wr_opening {
    wr_point position; /* Halfway along its sides. */
    wr_point inward;   /* The unit normal of its chord that points into the cell. */
    double width;      /* The length of its chord. */
} wr_opening;

/* Returns the opening that `side_count` consecutive sides from `first_side` make. */
wr_opening wr_get_opening(const wr_lattice *lattice, uint32_t first_side, uint32_t side_count);

/* Returns the opening of the link from `cell` to `neighbor`, which must exist. */
wr_opening wr_get_link_opening(const wr_lattice *lattice, uint32_t cell, uint32_t neighbor);

/* Returns whether `side`, a side of `cell`, is a wall that `cell` and not its neighbor outputs. */
static inline bool wr_owns_wall(uint32_t cell, wr_cell_side side) {
    return !side.is_open & (side.neighbor > cell);
}

#endif
