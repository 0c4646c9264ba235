#include "kinds/level/roles.h"

#include <warren/world.h>

#include "kinds/level/grid/bfs.h"
#include "kinds/level/types/door_types.h"

/* The doors that a search does not pass. */
typedef enum door_barrier { NO_BARRIER, SECRET_DOORS, LOCKED_DOORS } door_barrier;

/* What a search records about one node of the graph. */
typedef struct node_visit {
    uint32_t depth;  /* The number of rooms entered after the start, or WR_UNREACHED. */
    uint32_t parent; /* The previous node on the route; the start is its own parent. */
} node_visit;

typedef struct role_analysis {
    const wr_level *level;
    const wr_room_graph *graph;
    wr_room_roles *roles; /* By room. */
    node_visit *visits;   /* By node, from the latest search. */
    uint32_t *deque;      /* Has capacity for every node on each side of its middle. */
} role_analysis;

/* Returns whether `exit` has a door that `barrier` includes. */
static bool is_exit_blocked(const wr_level *level, const wr_exit *exit, door_barrier barrier) {
    if (exit->door == WR_NO_DOOR) {
        return false;
    }
    const wr_door *door = &level->doors.items[exit->door];
    return (barrier == SECRET_DOORS && wr_get_door_type(door)->is_secret) ||
           (barrier == LOCKED_DOORS && (door->kind == WR_DOOR_LOCKED || door->lock > 0));
}

/* Fills `analysis->visits` with the routes from the node `start` that enter the fewest rooms and
 * pass no door of `barrier`. This is a 0-1 breadth-first search in which the cost belongs to the
 * node, so the first visit to a node is final. Exits are in order of position, so the routes do not
 * depend on the order of the rooms. */
static void search_graph(role_analysis *analysis, uint32_t start, door_barrier barrier) {
    const wr_room_graph *graph = analysis->graph;
    for (size_t i = 0; i < graph->node_count; i++) {
        analysis->visits[i] = (node_visit){.depth = WR_UNREACHED};
    }
    uint32_t *front = analysis->deque + graph->node_count;
    uint32_t *back = front;
    *back++ = start;
    analysis->visits[start] = (node_visit){0, start};
    while (front < back) {
        uint32_t node = *front++;
        for (size_t i = 0; i < graph->nodes[node].exit_count; i++) {
            const wr_exit *exit = &graph->nodes[node].exits[i];
            if (analysis->visits[exit->to].depth != WR_UNREACHED ||
                is_exit_blocked(analysis->level, exit, barrier)) {
                continue;
            }
            bool is_room = exit->to < analysis->level->rooms.count;
            analysis->visits[exit->to] = (node_visit){analysis->visits[node].depth + is_room, node};
            *(is_room ? back++ : --front) = exit->to;
        }
    }
}

/* Gives `role` to each room that every route from the node `start` reaches through `barrier`. */
static void flag_rooms_behind(role_analysis *analysis, uint32_t start, door_barrier barrier,
                              uint8_t role) {
    search_graph(analysis, start, barrier);
    for (size_t i = 0; i < analysis->level->rooms.count; i++) {
        if (analysis->visits[i].depth == WR_UNREACHED) {
            analysis->roles[i].mask |= role;
        }
    }
}

/* Returns whether room `index` comes before room `other` in row-major order of their corners. */
static bool is_positioned_before(const wr_level *level, uint32_t index, uint32_t other) {
    wr_box box = level->rooms.items[index].shape.box;
    wr_box other_box = level->rooms.items[other].shape.box;
    return box.top != other_box.top ? box.top < other_box.top : box.left < other_box.left;
}

/* Returns the reachable room that is nearest to the way in, or the farthest if `is_farthest`. A
 * secret room is returned only if all are secret. Returns WR_NO_ROOM_INDEX if none is reachable. */
static uint32_t find_room_by_distance(const role_analysis *analysis, bool is_farthest) {
    uint32_t best = WR_NO_ROOM_INDEX;
    uint64_t best_rank = UINT64_MAX;
    for (uint32_t i = 0; i < analysis->level->rooms.count; i++) {
        uint32_t distance = analysis->graph->nodes[i].distance;
        uint64_t rank = (uint64_t)(analysis->roles[i].mask & WARREN_ROLE_SECRET) << 32 |
                        (is_farthest ? ~distance : distance);
        if (distance != WR_UNREACHED &&
            (rank < best_rank ||
             (rank == best_rank && is_positioned_before(analysis->level, i, best)))) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

/* Returns the graph node that contains `cell`, which must be floor. */
static uint32_t get_cell_node(const role_analysis *analysis, wr_cell cell) {
    return analysis->graph->cell_nodes[wr_get_cell_index(analysis->level, cell)];
}

/* Returns the reachable room that has the first stairs down, or else the farthest room. */
static uint32_t find_goal(const role_analysis *analysis) {
    wr_cell stairs;
    uint32_t node = wr_find_feature(analysis->level, WR_STAIRS_DOWN, &stairs)
                        ? get_cell_node(analysis, stairs)
                        : WR_NO_GRAPH_NODE;
    return node < analysis->level->rooms.count &&
                   analysis->graph->nodes[node].distance != WR_UNREACHED
               ? node
               : find_room_by_distance(analysis, true);
}

/* Flags the rooms of a route from the room `entrance` to the room `goal` that enters the fewest
 * rooms. The route passes a secret door only if every route does. */
static void flag_main_path(role_analysis *analysis, uint32_t entrance, uint32_t goal) {
    search_graph(analysis, entrance, SECRET_DOORS);
    if (analysis->visits[goal].depth == WR_UNREACHED) {
        search_graph(analysis, entrance, NO_BARRIER);
    }
    analysis->roles[entrance].mask |= WARREN_ROLE_ENTRANCE | WARREN_ROLE_MAIN_PATH;
    analysis->roles[goal].mask |= WARREN_ROLE_GOAL;
    for (uint32_t node = goal; node != entrance; node = analysis->visits[node].parent) {
        if (node < analysis->level->rooms.count) {
            analysis->roles[node].mask |= WARREN_ROLE_MAIN_PATH;
        }
    }
}

/* Returns whether one can leave the level from a cell of room `index`, as in a world. */
static bool has_border_opening(const role_analysis *analysis, uint32_t index) {
    const wr_level *level = analysis->level;
    wr_rect rect = wr_box_to_rect(level->rooms.items[index].shape.box);
    const bool is_on_border[] = {[WR_TO_WEST] = rect.left == 0,
                                 [WR_TO_NORTH] = rect.top == 0,
                                 [WR_TO_EAST] = rect.right == level->width,
                                 [WR_TO_SOUTH] = rect.bottom == level->height};
    for (wr_direction side = 0; side < 4; side++) {
        wr_cell cell = {side == WR_TO_EAST ? rect.right - 1 : rect.left,
                        side == WR_TO_SOUTH ? rect.bottom - 1 : rect.top};
        for (; is_on_border[side] && cell.x < rect.right && cell.y < rect.bottom;
             cell = wr_step_cell(cell, side & 1 ? WR_TO_EAST : WR_TO_SOUTH, 1)) {
            if (wr_can_step(level, cell, side) && get_cell_node(analysis, cell) == index) {
                return true;
            }
        }
    }
    return false;
}

/* Sets the depth of each room from the room `entrance`, and flags the dead ends. Clears the roles
 * of the rooms that cannot be reached, which only an edited saved map has. */
static void assign_depths(role_analysis *analysis, uint32_t entrance) {
    search_graph(analysis, entrance, NO_BARRIER);
    for (uint32_t i = 0; i < analysis->level->rooms.count; i++) {
        wr_room_roles *roles = &analysis->roles[i];
        if (analysis->visits[i].depth == WR_UNREACHED) {
            *roles = (wr_room_roles){};
            continue;
        }
        roles->is_known = true;
        roles->depth = analysis->visits[i].depth;
        if (i != entrance && analysis->graph->nodes[i].exit_count == 1 &&
            !has_border_opening(analysis, i)) {
            roles->mask |= WARREN_ROLE_DEAD_END;
        }
    }
}

wr_room_roles *wr_derive_room_roles(const wr_level *level, const wr_room_graph *graph,
                                    uint32_t goal, wr_arena *arena) {
    role_analysis analysis = {.level = level,
                              .graph = graph,
                              .roles = WR_NEW_ZEROED(arena, wr_room_roles, level->rooms.count),
                              .visits = WR_NEW(arena, node_visit, graph->node_count),
                              .deque = WR_NEW(arena, uint32_t, 2 * graph->node_count)};
    if (!analysis.roles || !analysis.visits || !analysis.deque) {
        return NULL;
    }
    wr_cell way_in;
    if (!wr_find_entrance(level, &way_in) ||
        find_room_by_distance(&analysis, false) == WR_NO_ROOM_INDEX) {
        return analysis.roles;
    }
    uint32_t start = get_cell_node(&analysis, way_in);
    flag_rooms_behind(&analysis, start, SECRET_DOORS, WARREN_ROLE_SECRET);
    flag_rooms_behind(&analysis, start, LOCKED_DOORS, WARREN_ROLE_LOCKED);
    uint32_t entrance = find_room_by_distance(&analysis, false);
    goal = goal == WR_NO_ROOM_INDEX ? find_goal(&analysis) : goal;
    assign_depths(&analysis, entrance);
    /* In an edited saved map whose rooms overlap, the graph may not join the two. */
    flag_main_path(&analysis, entrance, analysis.roles[goal].is_known ? goal : entrance);
    return analysis.roles;
}

/* Returns whether the rooms of `level` store their roles. */
static bool has_stored_roles(const wr_level *level) {
    for (size_t i = 0; i < level->rooms.count; i++) {
        if (level->rooms.items[i].roles.is_known) {
            return true;
        }
    }
    return false;
}

bool wr_store_room_roles(wr_level *level, uint32_t goal, wr_arena *scratch) {
    if (level->rooms.count == 0 || has_stored_roles(level)) {
        return true;
    }
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    wr_room_graph graph;
    const wr_room_roles *roles = wr_build_room_graph(level, scratch, &graph)
                                     ? wr_derive_room_roles(level, &graph, goal, scratch)
                                     : NULL;
    for (size_t i = 0; roles && i < level->rooms.count; i++) {
        level->rooms.items[i].roles = roles[i];
    }
    wr_arena_rewind(scratch, mark);
    return roles != NULL;
}

/* Returns whether `level` of `map` has all that its roles are derived from. A player's map, whose
 * rooms have no numbers, lacks the secrets, and a window of a world has several entrances. */
static bool can_derive_roles(const warren_map *map, const wr_level *level) {
    const warren_world_part *part = warren_map_world_part(map);
    return level->rooms.count > 0 && level->rooms.items[0].number > 0 &&
           (!part || (part->columns == 1 && part->rows == 1));
}

const wr_room_roles *wr_get_room_roles(const warren_map *map, const wr_level *level,
                                       const wr_room_graph *graph, wr_arena *arena) {
    if (has_stored_roles(level) || !can_derive_roles(map, level)) {
        wr_room_roles *roles = WR_NEW(arena, wr_room_roles, level->rooms.count);
        for (size_t i = 0; roles && i < level->rooms.count; i++) {
            roles[i] = level->rooms.items[i].roles;
        }
        return roles;
    }
    wr_room_graph new_graph;
    return graph || wr_build_room_graph(level, arena, &new_graph)
               ? wr_derive_room_roles(level, graph ? graph : &new_graph, WR_NO_ROOM_INDEX, arena)
               : NULL;
}
