/* The geometry of a level as it is drawn: its floor, and its walls as lines on cell edges.
 *
 * A wall runs through nodes, which are the corners of cells and the midpoints of their edges, so
 * node (2x, 2y) is the top left corner of cell (x, y). Caves and diagonal walls displace their
 * nodes. All other geometry derives from the nodes, so floor, grid, hatching and walls always
 * agree, and any window can be drawn independently.
 */
#ifndef WR_KINDS_LEVEL_DRAW_WALL_GEOMETRY_H
#define WR_KINDS_LEVEL_DRAW_WALL_GEOMETRY_H

#include "kinds/level/level.h"
#include "render/draw_context.h"

/* The displacement of a node, in multiples of WR_DISPLACEMENT_UNIT cells. */
typedef struct wr_displacement {
    int8_t x, y;
} wr_displacement;

constexpr double WR_DISPLACEMENT_UNIT = 1.0 / 200;

/* The largest `max_tread_length`, in cells. A tread is the run between two steps of a stair-stepped
 * wall. */
constexpr int WR_MAX_TREAD_LENGTH = 8;

/* The `max_tread_length` of a picture for a virtual tabletop. */
constexpr int WR_TABLETOP_TREAD_LENGTH = 2;

/* A node at each end of an edge, and one at its midpoint. */
constexpr int WR_EDGE_NODE_COUNT = 3;

typedef struct wr_wall_geometry {
    const wr_level *level;
    bool is_maze; /* Only `floor` and `walls` are computed. */
    /* NULL, or a level of the same size that is drawn over this one. No wall is displaced into its
     * floor. */
    const wr_level *foreground;
    wr_bitmap floor; /* It has no words if every cell is floor. */

    /* Sets of edges, each indexed by wr_side. An edge is straight if no node of it is displaced. */
    wr_bitmap walls[2];             /* Straight walls. */
    wr_bitmap boundary[2];          /* Walls with rock on one side, straight or not. */
    wr_bitmap straight_boundary[2]; /* The intersection of `walls` and `boundary`. */
    wr_bitmap grid[2];              /* Straight open edges between two floor cells. */
    wr_bitmap displaced_edges[2];   /* Edges that are not straight. */
    wr_bitmap displaced_walls[2];   /* The walls among `displaced_edges`. */

    /* One for each node. If NULL, no node is displaced and the last two sets are not allocated. */
    wr_displacement *displacements;
} wr_wall_geometry;

/* Computes the rest of `geometry` from its `level`, `is_maze` and `foreground`. A stair-stepped
 * wall becomes a diagonal line if its steps are at most `max_tread_length` cells apart; with 0, no
 * node is displaced. Returns false if allocation fails. */
[[nodiscard]] bool wr_build_wall_geometry(wr_wall_geometry *geometry, int max_tread_length,
                                          wr_arena *arena);

/* Computes `geometry->displacements` for the walls of caves and of non-rectangular rooms. This step
 * of wr_build_wall_geometry requires that `walls` still holds every wall. Returns false if
 * allocation fails. */
[[nodiscard]] bool wr_displace_walls(wr_wall_geometry *geometry, int max_tread_length,
                                     wr_arena *arena);

/* Returns true if cell (`x`, `y`) is drawn as floor. Cells outside the level are not. */
static inline bool wr_is_drawn_as_floor(const wr_wall_geometry *geometry, int32_t x, int32_t y) {
    return wr_bitmap_is_in_bounds(&geometry->floor, x, y) &&
           (!geometry->floor.words || wr_bitmap_get_bit(&geometry->floor, x, y));
}

/* Returns the floor cells of row `y` of `rect`, with its left column as bit 0. `rect` must be in
 * bounds and at most 64 cells wide. */
static inline uint64_t wr_get_drawn_floor_row(const wr_wall_geometry *geometry, wr_rect rect,
                                              int32_t y) {
    if (rect.left >= rect.right) {
        return 0;
    }
    uint64_t mask = wr_get_low_bit_mask(rect.right - rect.left);
    return geometry->floor.words ? wr_bitmap_get_word(&geometry->floor, rect.left, y) & mask : mask;
}

/* Returns the index of `node` in `geometry->displacements`. */
static inline size_t wr_get_node_index(const wr_wall_geometry *geometry, wr_cell node) {
    return (size_t)node.y * (2 * (size_t)geometry->floor.width + 1) + (size_t)node.x;
}

/* Returns the position of `node` after displacement, in cells. */
static inline wr_point wr_get_node_position(const wr_wall_geometry *geometry, wr_cell node) {
    wr_displacement displacement = geometry->displacements
                                       ? geometry->displacements[wr_get_node_index(geometry, node)]
                                       : (wr_displacement){0};
    return (wr_point){node.x * 0.5 + displacement.x * WR_DISPLACEMENT_UNIT,
                      node.y * 0.5 + displacement.y * WR_DISPLACEMENT_UNIT};
}

/* Stores in `points` the node positions of the edge on `side` of cell (`x`, `y`), starting at its
 * top or left end. */
static inline void wr_get_edge_points(const wr_wall_geometry *geometry, int32_t x, int32_t y,
                                      wr_side side, wr_point points[WR_EDGE_NODE_COUNT]) {
    for (int i = 0; i < WR_EDGE_NODE_COUNT; i++) {
        wr_cell node = {2 * x + (side == WR_NORTH ? i : 0), 2 * y + (side == WR_WEST ? i : 0)};
        points[i] = wr_get_node_position(geometry, node);
    }
}

/* Returns the center of `cell` in level coordinates. */
static inline wr_point wr_get_cell_center(wr_cell cell) {
    return (wr_point){cell.x + 0.5, cell.y + 0.5};
}

/* Returns the rectangle of the bits of `bitmap` (cells or edges) that lie within `margin` cells of
 * `box`. */
wr_rect wr_get_nearby_rect(const wr_bitmap *bitmap, wr_box box, double margin);

#endif
