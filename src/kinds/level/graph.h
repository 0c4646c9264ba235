/* The room graph, computed on demand from a finished level.
 *
 * Its nodes are the rooms and the passages. A passage is a maximal connected set of floor cells
 * that includes no room cell and crosses no door. Linking rooms directly would give a street of n
 * rooms n^2 links. */
#ifndef WR_KINDS_LEVEL_GRAPH_H
#define WR_KINDS_LEVEL_GRAPH_H

#include "kinds/level/grid/bfs.h"

constexpr uint32_t WR_NO_DOOR = UINT32_MAX;
constexpr uint32_t WR_NO_GRAPH_NODE = UINT32_MAX;

/* A doorway or opening as a directed edge. The node that it leads to has the opposite edge. */
typedef struct wr_exit {
    uint32_t to;            /* The index of the target node. */
    wr_cell cell;           /* The last cell before the exit. */
    wr_direction direction; /* From `cell` through the exit. */
    uint32_t door;          /* Index into the level's doors, or WR_NO_DOOR. */
    bool is_bridge;         /* Removing this exit would disconnect its two sides. */
} wr_exit;

/* A room or a passage. */
typedef struct wr_graph_node {
    uint32_t area;              /* In cells. */
    uint32_t distance;          /* Steps from the entrance with all doors open, or WR_UNREACHED. */
    bool is_articulation_point; /* Removing this node would disconnect others. */
    const wr_exit *exits;
    uint32_t exit_count;
} wr_graph_node;

typedef struct wr_room_graph {
    wr_graph_node *nodes; /* The level's rooms in order, then the passages. */
    size_t node_count;
    uint32_t *cell_nodes; /* The node of each cell by cell index; WR_NO_GRAPH_NODE for rock. */
} wr_room_graph;

/* Builds the room graph of `level` in `*graph`, using about 20 bytes per cell of `arena`. Returns
 * false if allocation fails. */
[[nodiscard]] bool wr_build_room_graph(const wr_level *level, wr_arena *arena,
                                       wr_room_graph *graph);

/* As wr_build_room_graph, from the `exit_masks` of `level` and the `visits` of a search from
 * wr_find_entrance, which are NULL if that has found none. */
[[nodiscard]] bool wr_build_searched_room_graph(const wr_level *level, const uint8_t *exit_masks,
                                                const wr_bfs_visit *visits, wr_arena *arena,
                                                wr_room_graph *graph);

/* Stores in `*entrance` the first of these that exists: the entrance of a storey, the stairs up, a
 * cell at an opening in the border, a cell of the first room, a floor cell. Returns false if
 * `level` has no floor. */
bool wr_find_entrance(const wr_level *level, wr_cell *entrance);

#endif
