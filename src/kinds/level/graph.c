#include "kinds/level/graph.h"

#include <string.h>

#include "base/math.h"
#include "base/sort.h"
#include "geometry/measure.h"
#include "kinds/level/grid/cell_set.h"
#include "kinds/level/storey.h"

/* An exit and the node that it leaves. Opposite edges are stored in pairs, so the opposite of edge
 * i is edge i ^ 1. */
typedef struct directed_edge {
    uint32_t from;
    wr_exit exit;
} directed_edge;

constexpr uint32_t NO_EDGE = UINT32_MAX;

typedef struct graph_builder {
    const wr_level *level;
    wr_arena *arena;
    wr_room_graph *graph;
    size_t cell_count;
    const uint8_t *exit_masks;
    const wr_bfs_visit *visits;           /* From the entrance; NULL if the level has no floor. */
    WR_ARRAY(wr_sort_entry) sorted_doors; /* The door index of each edge, sorted by get_edge_key. */
    wr_bitmap has_door[2];                /* By side: the edges that have a door. */
    wr_bitmap room_cells;                 /* The cells whose node is a room. */
    WR_ARRAY(wr_graph_node) nodes;
    WR_ARRAY(directed_edge) edges;
} graph_builder;

/* Stores in `*cell` the first border cell, in row-major order, from which one can leave `level`.
 * Returns false if there is none. */
static bool find_border_opening(const wr_level *level, wr_cell *cell) {
    for (int32_t y = 0; y < level->height; y++) {
        bool is_border_row = y == 0 || y == level->height - 1;
        int32_t step = is_border_row ? 1 : WR_MAX(level->width - 1, 1);
        for (int32_t x = 0; x < level->width; x += step) {
            *cell = (wr_cell){x, y};
            for (wr_direction direction = 0; direction < 4; direction++) {
                wr_cell next = wr_step_cell(*cell, direction, 1);
                if (level->is_thick ? wr_level_is_floor(level, x, y)
                                    : wr_can_step(level, *cell, direction) &&
                                          !wr_level_is_floor(level, next.x, next.y)) {
                    return true;
                }
            }
        }
    }
    return false;
}

bool wr_find_entrance(const wr_level *level, wr_cell *entrance) {
    if (level->storey) {
        *entrance = level->storey->entrance;
        return true;
    }
    if (wr_find_feature(level, WR_STAIRS_UP, entrance) || find_border_opening(level, entrance)) {
        return true;
    }
    wr_shape whole_level = {.box = {0, 0, level->width, level->height}};
    const wr_shape *shape = level->rooms.count > 0 ? &level->rooms.items[0].shape : &whole_level;
    wr_rect rect = wr_box_to_rect(shape->box);
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            if (wr_shape_has_cell(shape, x, y) && wr_level_is_floor(level, x, y)) {
                *entrance = (wr_cell){x, y};
                return true;
            }
        }
    }
    return false;
}

/* Returns the node that contains `cell`, or WR_NO_GRAPH_NODE if it is not floor or has no node
 * yet. */
static uint32_t get_cell_node(const graph_builder *builder, wr_cell cell) {
    return wr_level_is_floor(builder->level, cell.x, cell.y)
               ? builder->graph->cell_nodes[wr_get_cell_index(builder->level, cell)]
               : WR_NO_GRAPH_NODE;
}

/* Returns a sort key that orders edges by row, column and side. */
static uint64_t get_edge_key(wr_edge edge) {
    return (uint64_t)edge.cell.y << 33 | (uint64_t)edge.cell.x << 1 | edge.side;
}

/* The inverse of get_edge_key. */
static wr_edge get_key_edge(uint64_t key) {
    return (wr_edge){{(int32_t)(key >> 1 & UINT32_MAX), (int32_t)(key >> 33)}, (wr_side)(key & 1)};
}

/* Appends a node of `area` cells. Returns false if allocation fails. */
[[nodiscard]] static bool add_node(graph_builder *builder, uint32_t area) {
    return WR_PUSH(builder->arena, &builder->nodes,
                   (wr_graph_node){.area = area, .distance = WR_UNREACHED});
}

/* Makes a node of each room. Returns false if allocation fails. */
[[nodiscard]] static bool label_rooms(graph_builder *builder) {
    const wr_level *level = builder->level;
    bool ok = wr_bitmap_init(&builder->room_cells, builder->arena, level->width, level->height) &&
              WR_RESERVE(builder->arena, &builder->nodes, 2 * level->rooms.count + 1);
    for (uint32_t i = 0; ok && i < level->rooms.count; i++) {
        const wr_shape *shape = &level->rooms.items[i].shape;
        wr_label_shape_cells(level, shape, i, builder->graph->cell_nodes);
        wr_set_shape_cells(&builder->room_cells, shape);
        ok = add_node(builder, (uint32_t)wr_get_shape_area(shape));
    }
    return ok;
}

/* Moves `cell` to `room`, or to no node if that is WR_NO_GRAPH_NODE. */
static void reassign_cell(graph_builder *builder, wr_cell cell, uint32_t room) {
    uint32_t *node = &builder->graph->cell_nodes[wr_get_cell_index(builder->level, cell)];
    if (*node != WR_NO_GRAPH_NODE) {
        builder->nodes.items[*node].area--;
        wr_bitmap_clear_bit(&builder->room_cells, cell.x, cell.y);
    }
    *node = room;
    if (room != WR_NO_GRAPH_NODE) {
        builder->nodes.items[room].area++;
        wr_set_cell(&builder->room_cells, cell);
    }
}

/* Returns the edge on which the graph places the part of a door that has the cell and side of
 * `edge`. A door that fills a tile is placed on its edge with a room, if it has one. A tile between
 * two rooms is assigned to one of them, so that they are adjacent with no passage between. */
static wr_edge assign_door_edge(graph_builder *builder, wr_edge edge) {
    if (!builder->level->is_thick || !wr_level_is_floor(builder->level, edge.cell.x, edge.cell.y)) {
        return edge;
    }
    wr_cell after = wr_step_cell(edge.cell, (wr_direction)edge.side, -1);
    if (get_cell_node(builder, after) == WR_NO_GRAPH_NODE) {
        return edge;
    }
    reassign_cell(builder, edge.cell, get_cell_node(builder, wr_get_cell_before_edge(edge)));
    return (wr_edge){after, edge.side};
}

/* Fills `sorted_doors` and `has_door`. Returns false if allocation fails. */
[[nodiscard]] static bool index_doors(graph_builder *builder) {
    const wr_level *level = builder->level;
    bool ok =
        WR_RESERVE(builder->arena, &builder->sorted_doors, level->doors.count + 1) &&
        wr_bitmap_init(&builder->has_door[0], builder->arena, level->width + 1,
                       level->height + 1) &&
        wr_bitmap_init(&builder->has_door[1], builder->arena, level->width + 1, level->height + 1);
    for (uint32_t i = 0; ok && i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        for (int32_t offset = 0; ok && offset < wr_get_door_width(door); offset++) {
            wr_edge edge =
                assign_door_edge(builder, (wr_edge){wr_get_door_cell(door, offset), door->side});
            wr_bitmap_set_bit(&builder->has_door[edge.side], edge.cell.x, edge.cell.y);
            ok = WR_PUSH(builder->arena, &builder->sorted_doors,
                         (wr_sort_entry){get_edge_key(edge), i});
        }
    }
    return ok && wr_sort_entries(builder->sorted_doors.items, builder->sorted_doors.count,
                                 builder->arena);
}

static bool has_door_on(const graph_builder *builder, wr_edge edge) {
    return wr_bitmap_get_bit(&builder->has_door[edge.side], edge.cell.x, edge.cell.y);
}

/* Returns the index of the door on `edge`, or WR_NO_DOOR. */
static uint32_t find_door_index(const graph_builder *builder, wr_edge edge) {
    if (!has_door_on(builder, edge)) {
        return WR_NO_DOOR;
    }
    const wr_sort_entry *door = builder->sorted_doors.items;
    for (size_t count = builder->sorted_doors.count; count > 1; count -= count / 2) {
        door += door[count / 2].key <= get_edge_key(edge) ? count / 2 : 0;
    }
    return door->index;
}

/* Makes a node of the cells without one that can be reached from `start` without passing a door.
 * `stack` is empty before and after. Returns false if allocation fails. */
[[nodiscard]] static bool label_passage(graph_builder *builder, wr_cell start,
                                        wr_cell_list *stack) {
    const wr_level *level = builder->level;
    uint32_t *cell_nodes = builder->graph->cell_nodes;
    uint32_t passage = (uint32_t)builder->nodes.count;
    uint32_t area = 0;
    cell_nodes[wr_get_cell_index(level, start)] = passage;
    bool ok = WR_PUSH(builder->arena, stack, start);
    for (; ok && stack->count > 0; area++) {
        wr_cell cell = stack->items[--stack->count];
        unsigned exits = builder->exit_masks[wr_get_cell_index(level, cell)] & WR_EXIT_BITS;
        for (; ok && exits; exits &= exits - 1) {
            wr_direction direction = (wr_direction)wr_find_lowest_bit(exits);
            wr_cell next = wr_step_cell(cell, direction, 1);
            if (cell_nodes[wr_get_cell_index(level, next)] == WR_NO_GRAPH_NODE &&
                !has_door_on(builder, wr_get_cell_edge(cell, direction))) {
                cell_nodes[wr_get_cell_index(level, next)] = passage;
                ok = WR_PUSH(builder->arena, stack, next);
            }
        }
    }
    return ok && add_node(builder, area);
}

/* Makes nodes of the floor cells that are in no room. Returns false if allocation fails. */
[[nodiscard]] static bool label_passages(graph_builder *builder) {
    const wr_level *level = builder->level;
    wr_cell_list stack = {0};
    for (int32_t y = 0; y < level->height; y++) {
        const uint32_t *nodes = builder->graph->cell_nodes + (size_t)y * (size_t)level->width;
        for (int32_t left = 0; left < level->width; left += 64) {
            uint64_t floor = wr_get_floor_word(level, y, (size_t)left / 64) &
                             ~wr_bitmap_get_row(&builder->room_cells, y)[left / 64];
            for (; floor; floor &= floor - 1) {
                int32_t x = left + wr_find_lowest_bit(floor);
                if (nodes[x] == WR_NO_GRAPH_NODE &&
                    !label_passage(builder, (wr_cell){x, y}, &stack)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* Returns whether `edge` only widens an opening between the same two nodes that begins further west
 * or north. */
static bool continues_opening(const graph_builder *builder, wr_edge edge) {
    wr_edge previous = {wr_step_cell(edge.cell, (wr_direction)!edge.side, 1), edge.side};
    return !wr_corner_has_wall(builder->level, edge.cell) &&
           get_cell_node(builder, previous.cell) == get_cell_node(builder, edge.cell) &&
           get_cell_node(builder, wr_get_cell_before_edge(previous)) ==
               get_cell_node(builder, wr_get_cell_before_edge(edge));
}

/* Returns whether `edge`, which belongs to `door`, is not the first along its wall. */
static bool continues_door(const wr_door *door, wr_edge edge) {
    return door->side == WR_WEST ? edge.cell.y > door->cell.y : edge.cell.x > door->cell.x;
}

/* If the passable `edge` is an exit, appends both of its directed edges to `builder->edges`.
 * Returns false if allocation fails. */
[[nodiscard]] static bool add_exit(graph_builder *builder, wr_edge edge) {
    const wr_room_graph *graph = builder->graph;
    wr_cell before = wr_get_cell_before_edge(edge);
    uint32_t node = graph->cell_nodes[wr_get_cell_index(builder->level, edge.cell)];
    uint32_t neighbor = graph->cell_nodes[wr_get_cell_index(builder->level, before)];
    uint32_t door = find_door_index(builder, edge);
    if (neighbor == WR_NO_GRAPH_NODE ||
        (door == WR_NO_DOOR ? continues_opening(builder, edge)
                            : continues_door(&builder->level->doors.items[door], edge))) {
        return true;
    }
    wr_direction direction = (wr_direction)edge.side;
    directed_edge forward = {node, {neighbor, edge.cell, direction, door, false}};
    directed_edge backward = {neighbor,
                              {node, before, wr_rotate_clockwise(direction, 2), door, false}};
    graph->nodes[node].exit_count++;
    graph->nodes[neighbor].exit_count++;
    return WR_PUSH(builder->arena, &builder->edges, forward) &&
           WR_PUSH(builder->arena, &builder->edges, backward);
}

/* Lowers the `distance` of the node of `cell`, if it has one, to that of `cell`. A door tile that
 * was assigned to a room does not count as reaching that room. */
static inline void update_node_distance(const graph_builder *builder, wr_cell cell) {
    const wr_level *level = builder->level;
    uint32_t index = wr_get_cell_index(level, cell);
    uint32_t node = builder->graph->cell_nodes[index];
    if (builder->visits && node != WR_NO_GRAPH_NODE &&
        builder->visits[index].distance < builder->graph->nodes[node].distance &&
        (node >= level->rooms.count ||
         wr_shape_has_cell(&level->rooms.items[node].shape, cell.x, cell.y))) {
        builder->graph->nodes[node].distance = builder->visits[index].distance;
    }
}

/* Returns the boundary flags of each cell, padded with eight zeros, or NULL if allocation fails. A
 * side's bit is set if that edge is passable, and lies between two nodes or has a door: a door
 * across a passage that loops has the same node on both sides. */
[[nodiscard]] static const uint8_t *compute_boundary_flags(const graph_builder *builder) {
    size_t width = (size_t)builder->level->width;
    size_t cell_count = builder->cell_count;
    const uint32_t *restrict nodes = builder->graph->cell_nodes;
    const uint8_t *restrict exits = builder->exit_masks;
    uint8_t *restrict flags = WR_NEW_ZEROED(builder->arena, uint8_t, cell_count + 8);
    if (!flags) {
        return NULL;
    }
    /* Both loops vectorize. */
    for (size_t i = 1; i < cell_count; i++) {
        flags[i] = (uint8_t)((exits[i] & 1U << WR_WEST) * (nodes[i] != nodes[i - 1]));
    }
    for (size_t i = width; i < cell_count; i++) {
        flags[i] |= (uint8_t)((exits[i] & 1U << WR_NORTH) * (nodes[i] != nodes[i - width]));
    }
    for (size_t i = 0; i < builder->sorted_doors.count; i++) {
        wr_edge edge = get_key_edge(builder->sorted_doors.items[i].key);
        if (wr_level_is_floor(builder->level, edge.cell.x, edge.cell.y)) {
            uint32_t index = wr_get_cell_index(builder->level, edge.cell);
            flags[index] |= (uint8_t)(exits[index] & 1U << edge.side);
        }
    }
    return flags;
}

/* Fills `builder->edges`, counts each node's exits, and updates the distances at every
 * edge between two nodes. Returns false if allocation fails. */
[[nodiscard]] static bool collect_edges(graph_builder *builder) {
    const uint8_t *flags = compute_boundary_flags(builder);
    const uint32_t *cell_nodes = builder->graph->cell_nodes;
    bool ok = flags != NULL;
    for (uint32_t first = 0; ok && first < builder->cell_count; first += 8) {
        for (uint64_t bits = wr_load_le64(flags + first); ok && bits; bits &= bits - 1) {
            int bit = wr_find_lowest_bit(bits);
            uint32_t index = first + (uint32_t)bit / 8;
            wr_edge edge = {wr_get_cell_at_index(builder->level, index), (wr_side)(bit % 8)};
            update_node_distance(builder, edge.cell);
            update_node_distance(builder, wr_get_cell_before_edge(edge));
            ok = cell_nodes[index] == WR_NO_GRAPH_NODE || add_exit(builder, edge);
        }
    }
    return ok;
}

/* The state of a node in Hopcroft and Tarjan's depth-first search for biconnected components. */
typedef struct dfs_node {
    uint32_t first_edge, next_edge; /* Indices into `edges_by_node`. */
    uint32_t preorder;              /* 1-based; 0 until the node is visited. */
    uint32_t low_link;    /* The minimum preorder number that its subtree has an edge to. */
    uint32_t parent_edge; /* The edge by which the search entered it; NO_EDGE at a root. */
    uint32_t child_count;
} dfs_node;

/* Propagates the low link of the fully explored non-root `node` to its parent. Flags the edge
 * between them if it is a bridge, and the parent if it is an articulation point. */
static void finish_dfs_node(graph_builder *builder, dfs_node *dfs_nodes, uint32_t node) {
    const dfs_node *child = &dfs_nodes[node];
    uint32_t from = builder->edges.items[child->parent_edge].from;
    dfs_node *parent = &dfs_nodes[from];
    parent->low_link = WR_MIN(parent->low_link, child->low_link);
    parent->child_count++;
    if (child->low_link > parent->preorder) {
        builder->edges.items[child->parent_edge].exit.is_bridge = true;
        builder->edges.items[child->parent_edge ^ 1].exit.is_bridge = true;
    }
    if (child->low_link >= parent->preorder &&
        (parent->parent_edge != NO_EDGE || parent->child_count > 1)) {
        builder->graph->nodes[from].is_articulation_point = true;
    }
}

/* Runs an iterative depth-first search from every unvisited node. `edges_by_node` holds the edge
 * indices grouped by source node. */
static void flag_bridges_and_articulation_points(graph_builder *builder, dfs_node *dfs_nodes,
                                                 const uint32_t *edges_by_node) {
    uint32_t visit_count = 0;
    for (uint32_t root = 0; root < builder->graph->node_count; root++) {
        if (dfs_nodes[root].preorder > 0) {
            continue;
        }
        dfs_nodes[root].preorder = dfs_nodes[root].low_link = ++visit_count;
        for (uint32_t node = root;;) {
            dfs_node *current = &dfs_nodes[node];
            if (current->next_edge ==
                current->first_edge + builder->graph->nodes[node].exit_count) {
                if (node == root) {
                    break;
                }
                finish_dfs_node(builder, dfs_nodes, node);
                node = builder->edges.items[current->parent_edge].from;
                continue;
            }
            uint32_t edge = edges_by_node[current->next_edge++];
            dfs_node *next = &dfs_nodes[builder->edges.items[edge].exit.to];
            if (next->preorder == 0) {
                next->preorder = next->low_link = ++visit_count;
                next->parent_edge = edge;
                node = builder->edges.items[edge].exit.to;
            } else if ((edge ^ 1) != current->parent_edge) {
                current->low_link = WR_MIN(current->low_link, next->preorder);
            }
        }
    }
}

/* Groups the edges by source node with a counting sort, flags bridges and articulation points, and
 * gives each node its exits. Returns false if allocation fails. */
[[nodiscard]] static bool build_exit_lists(graph_builder *builder) {
    wr_room_graph *graph = builder->graph;
    dfs_node *dfs_nodes = WR_NEW(builder->arena, dfs_node, graph->node_count);
    uint32_t *edges_by_node = WR_NEW(builder->arena, uint32_t, builder->edges.count);
    wr_exit *exits = WR_NEW(builder->arena, wr_exit, builder->edges.count);
    if (!dfs_nodes || !edges_by_node || !exits) {
        return false;
    }
    uint32_t end = 0;
    for (size_t i = 0; i < graph->node_count; i++) {
        graph->nodes[i].exits = exits + end;
        dfs_nodes[i] = (dfs_node){.first_edge = end, .parent_edge = NO_EDGE};
        end += graph->nodes[i].exit_count;
        dfs_nodes[i].next_edge = end;
    }
    for (uint32_t i = end; i-- > 0;) {
        edges_by_node[--dfs_nodes[builder->edges.items[i].from].next_edge] = i;
    }
    flag_bridges_and_articulation_points(builder, dfs_nodes, edges_by_node);
    for (uint32_t i = 0; i < end; i++) {
        exits[i] = builder->edges.items[edges_by_node[i]].exit;
    }
    return true;
}

/* Updates the distances at the cells around each door tile, by which a route can enter a room
 * without passing from one node to another. */
static void update_distances_at_door_tiles(const graph_builder *builder) {
    const wr_level *level = builder->level;
    for (size_t i = 0; level->is_thick && i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        for (int32_t offset = 0; offset < wr_get_door_width(door); offset++) {
            wr_cell tile = wr_get_door_cell(door, offset);
            if (get_cell_node(builder, tile) >= level->rooms.count) {
                continue;
            }
            unsigned exits = builder->exit_masks[wr_get_cell_index(level, tile)] & WR_EXIT_BITS;
            for (; exits; exits &= exits - 1) {
                wr_direction direction = (wr_direction)wr_find_lowest_bit(exits);
                update_node_distance(builder, wr_step_cell(tile, direction, 1));
            }
        }
    }
}

bool wr_build_searched_room_graph(const wr_level *level, const uint8_t *exit_masks,
                                  const wr_bfs_visit *visits, wr_arena *arena,
                                  wr_room_graph *graph) {
    graph_builder builder = {.level = level,
                             .arena = arena,
                             .graph = graph,
                             .cell_count = (size_t)level->width * (size_t)level->height,
                             .exit_masks = exit_masks,
                             .visits = visits};
    *graph = (wr_room_graph){.cell_nodes = WR_NEW(arena, uint32_t, builder.cell_count)};
    if (!graph->cell_nodes) {
        return false;
    }
    memset(graph->cell_nodes, 0xff, builder.cell_count * sizeof *graph->cell_nodes);
    if (!label_rooms(&builder) || !index_doors(&builder) || !label_passages(&builder) ||
        !WR_RESERVE(arena, &builder.edges, 4 * builder.nodes.count)) {
        return false;
    }
    graph->nodes = builder.nodes.items;
    graph->node_count = builder.nodes.count;
    /* A node's nearest cell is the entrance, or is next to another node or a door tile. */
    wr_cell entrance;
    if (wr_find_entrance(level, &entrance)) {
        update_node_distance(&builder, entrance);
    }
    update_distances_at_door_tiles(&builder);
    return collect_edges(&builder) && build_exit_lists(&builder);
}

bool wr_build_room_graph(const wr_level *level, wr_arena *arena, wr_room_graph *graph) {
    const uint8_t *exit_masks = wr_compute_exit_masks(level, arena);
    wr_cell entrance;
    wr_bfs bfs = {};
    return exit_masks &&
           (!wr_find_entrance(level, &entrance) ||
            wr_run_bfs(level, exit_masks, NULL, entrance, arena, &bfs)) &&
           wr_build_searched_room_graph(level, exit_masks, bfs.visits, arena, graph);
}
