/* The relations between rooms that text can mention: neighbours, keys and their locks, and the
 * rooms that have the clues to secret doors. */
#include "kinds/level/text/room_facts.h"

#include "kinds/level/types/door_types.h"
#include "kinds/level/types/feature_types.h"

/* The rooms along a passage with more exits than this are not neighbours. */
static constexpr uint32_t MAX_PASSAGE_EXIT_COUNT = 5;

/* A clue is at most this many room numbers from its secret door. */
static constexpr uint32_t MAX_CLUE_DISTANCE = 24;

static const wr_door *get_exit_door(const wr_level_facts *facts, const wr_exit *exit) {
    return exit->door == WR_NO_DOOR ? NULL : &facts->context->level->doors.items[exit->door];
}

static bool is_secret_exit(const wr_level_facts *facts, const wr_exit *exit) {
    const wr_door *door = get_exit_door(facts, exit);
    return door && wr_get_door_type(door)->is_secret;
}

static bool is_room(const wr_level_facts *facts, uint32_t node) {
    return node < facts->context->level->rooms.count;
}

static bool is_secret_room(const wr_level_facts *facts, uint32_t node) {
    return facts->rooms[node].room->roles.mask & WARREN_ROLE_SECRET;
}

wr_room_relation wr_find_neighbor(const wr_level_facts *facts, uint32_t node) {
    const wr_graph_node *nodes = facts->graph->nodes;
    wr_room_relation best = {};
    wr_seed best_rank = 0;
    for (uint32_t i = 0; i < WR_MIN(nodes[node].exit_count, 2 * MAX_PASSAGE_EXIT_COUNT); i++) {
        const wr_exit *exit = &nodes[node].exits[i];
        bool is_direct = is_room(facts, exit->to);
        const wr_exit *last_exits = is_direct ? exit : nodes[exit->to].exits;
        uint32_t count = is_direct ? 1 : nodes[exit->to].exit_count;
        if (count > MAX_PASSAGE_EXIT_COUNT || is_secret_exit(facts, exit)) {
            continue;
        }
        for (const wr_exit *last = last_exits; last < last_exits + count; last++) {
            if (!is_room(facts, last->to) || last->to == node || is_secret_exit(facts, last)) {
                continue;
            }
            wr_seed rank =
                wr_mix_bits(facts->rooms[node].subject.seed + facts->rooms[last->to].subject.seed);
            if (rank >= best_rank) {
                best = (wr_room_relation){exit, last->to, true};
                best_rank = rank;
            }
        }
    }
    return best;
}

/* Returns the rank of the room `node` as the one by which to locate a door; lower is better. A
 * room that has the door precedes one that is near it, and a visible room a secret one. */
static uint64_t rank_door_room(const wr_level_facts *facts, wr_room_relation relation) {
    return (uint64_t)!relation.is_exit_of_room << 33 |
           (uint64_t)is_secret_room(facts, relation.node) << 32 |
           facts->rooms[relation.node].room->number;
}

/* Returns the first room that an exit of the passage `node` leads to, or WR_NO_GRAPH_NODE. */
static uint32_t find_adjacent_room(const wr_level_facts *facts, uint32_t node) {
    const wr_graph_node *passage = &facts->graph->nodes[node];
    for (uint32_t i = 0; i < passage->exit_count; i++) {
        if (is_room(facts, passage->exits[i].to)) {
            return passage->exits[i].to;
        }
    }
    return WR_NO_GRAPH_NODE;
}

/* Returns, for each door of the level, the room by which to locate it. Returns NULL if allocation
 * fails. */
[[nodiscard]] static wr_room_relation *locate_doors(const wr_level_facts *facts) {
    const wr_level_context *context = facts->context;
    wr_room_relation *locations =
        WR_NEW_ZEROED(wr_get_pass_scratch(context), wr_room_relation, context->level->doors.count);
    for (uint32_t node = 0; locations && node < facts->graph->node_count; node++) {
        const wr_graph_node *source = &facts->graph->nodes[node];
        uint32_t room = is_room(facts, node) ? node : find_adjacent_room(facts, node);
        for (uint32_t i = 0; room != WR_NO_GRAPH_NODE && i < source->exit_count; i++) {
            wr_room_relation candidate = {&source->exits[i], room, room == node};
            if (candidate.exit->door == WR_NO_DOOR) {
                continue;
            }
            wr_room_relation *location = &locations[candidate.exit->door];
            if (!location->exit ||
                rank_door_room(facts, candidate) < rank_door_room(facts, *location)) {
                *location = candidate;
            }
        }
    }
    return locations;
}

/* Gives the clue to the secret door at `location` to a new room that has no other clue and none of
 * `excluded_roles`. The nearest lower number is preferred, so that players tend to find the clue
 * first. Returns false if no room qualifies. */
static bool assign_clue(wr_level_facts *facts, wr_room_relation location, unsigned excluded_roles) {
    const wr_level *level = facts->context->level;
    uint32_t index = (uint32_t)(facts->rooms[location.node].room - level->rooms.items);
    for (uint32_t i = 0; i < 2 * MAX_CLUE_DISTANCE; i++) {
        /* An index below 0 wraps around, and is then out of range. */
        uint32_t other = i < MAX_CLUE_DISTANCE ? index - 1 - i : index + 1 + i - MAX_CLUE_DISTANCE;
        if (other >= level->rooms.count || facts->nodes[other] == location.exit->to) {
            continue;
        }
        wr_room_facts *room = &facts->rooms[facts->nodes[other]];
        if (!room->secret.exit && !room->record && !(room->room->roles.mask & excluded_roles)) {
            room->secret = location;
            return true;
        }
    }
    return false;
}

/* Gives the clue to the secret door at `location` to the room that had it before a reroll. Returns
 * false if no kept room had it. */
static bool restore_clue(wr_level_facts *facts, wr_room_relation location) {
    const wr_door *door = get_exit_door(facts, location.exit);
    for (size_t i = 0; i < facts->context->level->rooms.count; i++) {
        const wr_note_record *record = facts->rooms[i].record;
        if (record && record->has_clue && record->clue_door.side == door->side &&
            wr_are_cells_equal(record->clue_door.cell, door->cell)) {
            facts->rooms[i].secret = location;
            return true;
        }
    }
    return false;
}

/* Gives the clue to the secret door at `location` to some room, if any qualifies. The goal has
 * enough text without one. Returns false if the budget is exhausted. */
[[nodiscard]] static bool relate_secret_door(wr_level_facts *facts, wr_room_relation location) {
    const wr_level_context *context = facts->context;
    if (!(context->reroll && restore_clue(facts, location)) &&
        !assign_clue(facts, location, WARREN_ROLE_SECRET | WARREN_ROLE_GOAL)) {
        assign_clue(facts, location, WARREN_ROLE_SECRET);
    }
    return !context->reroll ||
           wr_consume_level_budget(context, (int64_t)context->level->rooms.count);
}

/* Relates the room that has `key` and each room that has a door of its lock. `locked_doors` has the
 * `count` indices of the level's locked doors. */
static void relate_key(wr_level_facts *facts, const wr_feature *key,
                       const wr_room_relation *locations, const uint32_t *locked_doors,
                       size_t count) {
    const wr_level *level = facts->context->level;
    uint32_t node = facts->graph->cell_nodes[wr_get_cell_index(level, key->cell)];
    for (size_t i = 0; is_room(facts, node) && i < count; i++) {
        wr_room_relation location = locations[locked_doors[i]];
        if (level->doors.items[locked_doors[i]].lock != key->lock) {
            continue;
        }
        facts->rooms[node].lock = location;
        if (location.is_exit_of_room) {
            facts->rooms[location.node].key = (wr_room_relation){location.exit, node, true};
        }
    }
}

bool wr_relate_rooms(wr_level_facts *facts) {
    const wr_level *level = facts->context->level;
    const wr_room_relation *locations = locate_doors(facts);
    WR_ARRAY(uint32_t) locked_doors = {};
    bool ok = locations != NULL;
    for (uint32_t i = 0; ok && i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        if (locations[i].exit) {
            ok =
                (!wr_get_door_type(door)->is_secret || relate_secret_door(facts, locations[i])) &&
                (door->lock == 0 || WR_PUSH(wr_get_pass_scratch(facts->context), &locked_doors, i));
        }
    }
    for (size_t i = 0; ok && i < level->features.count; i++) {
        const wr_feature *feature = &level->features.items[i];
        if (wr_get_feature_type(feature)->role == WR_FEATURE_ROLE_KEY) {
            relate_key(facts, feature, locations, locked_doors.items, locked_doors.count);
            ok = wr_consume_level_budget(facts->context, (int64_t)locked_doors.count);
        }
    }
    return ok;
}
