#include "kinds/level/output/room_key.h"

#include <warren/world.h>

#include "base/math.h"
#include "base/number.h"
#include "base/sort.h"
#include "kinds/level/graph.h"
#include "kinds/level/grid/rect.h"
#include "kinds/level/output/labels.h"
#include "kinds/level/output/room_contents.h"
#include "kinds/level/roles.h"
#include "kinds/level/text/streets.h"
#include "kinds/level/types/door_types.h"
#include "kinds/level/types/feature_types.h"
#include "kinds/level/world_exits.h"

/* A passage may lead to dozens of rooms. An exit lists this many and counts the rest. */
static constexpr uint32_t MAX_LISTED_ROOM_COUNT = 5;

/* The rooms that a passage leads to. One more is stored than is listed, because one of them may be
 * the room being described. */
typedef struct destinations {
    uint32_t rooms[MAX_LISTED_ROOM_COUNT + 1];
    uint32_t count; /* The total, including those that are not stored. */
    bool has_stairs_up, has_stairs_down;
    bool has_world_exit;
} destinations;

typedef struct room_key_builder {
    const wr_level *level;
    const warren_world_part *window; /* NULL unless the map spans several levels of a world. */
    const wr_stair_entry *stairs;    /* By feature. */
    wr_room_graph graph;
    destinations *passages;          /* Indexed by graph node. */
    const uint32_t *nearest_streets; /* By cell; NULL if the level has no streets. */
    wr_sort_entry *keys;             /* The indices of the key features, sorted by lock. */
    size_t key_count;
    wr_arena *arena;
    WR_ARRAY(char) text; /* The string under construction. */
    bool failed;
} room_key_builder;

/* Appends `text` to the string under construction. Sets `builder->failed` if allocation fails. */
static void append_text(room_key_builder *builder, const char *text) {
    size_t length = strlen(text);
    builder->failed = builder->failed ||
                      !WR_RESERVE(builder->arena, &builder->text, builder->text.count + length + 1);
    if (!builder->failed) {
        memcpy(builder->text.items + builder->text.count, text, length + 1);
        builder->text.count += length;
    }
}

/* Appends `prefix` and then `number`. */
static void append_number(room_key_builder *builder, const char *prefix, double number) {
    append_text(builder, prefix);
    append_text(builder, wr_format_number(number).text);
}

/* Returns a copy of the string under construction, or NULL if it is empty, and starts a new one. */
static const char *take_text(room_key_builder *builder) {
    size_t length = builder->text.count;
    builder->text.count = 0;
    const char *text =
        length > 0 ? wr_copy_text(builder->arena, builder->text.items, length) : NULL;
    builder->failed = builder->failed || (length > 0 && !text);
    return text;
}

/* Returns the column and row, within a window of a world, of the level that contains `cell`; (0, 0)
 * for other maps. Room and lock numbers restart in each such level. */
static wr_cell get_level_offset(const room_key_builder *builder, wr_cell cell) {
    const warren_world *world = builder->window ? &builder->window->world : NULL;
    return world ? (wr_cell){cell.x / world->level_width, cell.y / world->level_height}
                 : (wr_cell){0, 0};
}

/* Returns get_level_offset for the room at index `room`. */
static wr_cell get_room_level_offset(const room_key_builder *builder, uint32_t room) {
    wr_rect rect = wr_box_to_rect(builder->level->rooms.items[room].shape.box);
    return get_level_offset(builder, (wr_cell){rect.left, rect.top});
}

/* Appends " (level x,y)" with the world coordinates of the level at `offset` in the window. */
static void append_world_level(room_key_builder *builder, wr_cell offset) {
    char coordinates[2 * WR_MAX_NUMBER_LENGTH];
    char *comma = wr_append_integer(coordinates, builder->window->at.x + offset.x);
    *comma = ',';
    *wr_append_integer(comma + 1, builder->window->at.y + offset.y) = '\0';
    append_text(builder, " (level ");
    append_text(builder, coordinates);
    append_text(builder, ")");
}

/* Appends `prefix` and the number of `room`, and its world level if `current_room` is in
 * another. */
static void append_room_reference(room_key_builder *builder, const char *prefix, uint32_t room,
                                  uint32_t current_room) {
    append_number(builder, prefix, builder->level->rooms.items[room].number);
    if (!wr_are_cells_equal(get_room_level_offset(builder, room),
                            get_room_level_offset(builder, current_room))) {
        append_world_level(builder, get_room_level_offset(builder, room));
    }
}

/* Returns a sort key that identifies `lock` within the world level that contains `cell`. */
static uint64_t get_lock_sort_key(const room_key_builder *builder, wr_cell cell, uint32_t lock) {
    return (uint64_t)wr_get_cell_index(builder->level, get_level_offset(builder, cell)) << 32 |
           lock;
}

/* Returns the heading of the room at `index`: its number, its name, and its world level if any. */
static const char *describe_heading(room_key_builder *builder, uint32_t index) {
    const wr_room *room = &builder->level->rooms.items[index];
    bool has_name = room->name && *room->name;
    if (room->number > 0) {
        append_number(builder, has_name ? "" : "Room ", room->number);
        append_text(builder, has_name ? ". " : "");
    }
    append_text(builder, has_name ? room->name : room->number > 0 ? "" : "Room");
    if (builder->window) {
        append_world_level(builder, get_room_level_offset(builder, index));
    }
    return take_text(builder);
}

/* Returns the dimensions of `room` in cells, preceded by those in the unit of `cell` if it has
 * one. */
static const char *describe_size(room_key_builder *builder, const wr_room *room,
                                 wr_cell_size cell) {
    double width = wr_get_box_width(room->shape.box);
    double depth = wr_get_box_depth(room->shape.box);
    bool has_unit = cell.length > 0;
    if (has_unit) {
        append_number(builder, "", width * cell.length);
        append_number(builder, " by ", depth * cell.length);
        append_text(builder, cell.unit);
    }
    append_number(builder, has_unit ? " (" : "", width);
    append_number(builder, " by ", depth);
    append_text(builder, has_unit ? " cells)" : " cells");
    append_text(builder, room->is_cave       ? ", a cave"
                         : room->is_round    ? ", round"
                         : room->shape.cells ? " at its widest"
                                             : "");
    return take_text(builder);
}

/* Returns the line that gives the depth and the names of `roles`, or NULL if they are unknown. */
static const char *describe_roles(room_key_builder *builder, wr_room_roles roles) {
    static const char *const labels[WR_ROOM_ROLE_COUNT] = {"entrance", "goal",   "main path",
                                                           "dead end", "secret", "locked"};
    if (!roles.is_known) {
        return NULL;
    }
    append_number(builder, "Depth: ", roles.depth);
    const char *separator = " (";
    for (size_t i = 0; i < WR_ROOM_ROLE_COUNT; i++) {
        if (roles.mask >> i & 1) {
            append_text(builder, separator);
            append_text(builder, labels[i]);
            separator = ", ";
        }
    }
    append_text(builder, roles.mask ? ")" : "");
    return take_text(builder);
}

/* Returns the line that lists `data`, or NULL if that is NULL. */
static const char *describe_data(room_key_builder *builder, const warren_custom_data *data) {
    for (size_t i = 0; data && i < data->count; i++) {
        const warren_custom_value *value = &data->items[i];
        append_text(builder, i == 0 ? "Data: " : "; ");
        append_text(builder, value->name);
        append_text(builder, " = ");
        if (value->type == WARREN_CUSTOM_NUMBER) {
            append_number(builder, "", value->number);
        } else {
            append_text(builder, value->text ? value->text : value->number != 0 ? "yes" : "no");
        }
    }
    return take_text(builder);
}

/* Returns the line that lists the props in `groups`, or NULL if there are none. */
static const char *describe_props(room_key_builder *builder, const wr_item_groups *groups) {
    for (size_t i = 0; i < groups->count; i++) {
        const wr_item_group *group = &groups->items[i];
        append_text(builder, i == 0 ? "Props: " : ", ");
        if (group->count > 1) {
            append_number(builder, "", group->count);
            append_text(builder, " x ");
        }
        append_text(builder, group->kind);
        append_text(builder, group->is_flagged ? " (hidden)" : "");
    }
    return take_text(builder);
}

/* Returns the line that lists the terrain in `groups`, or NULL if there is none. */
static const char *describe_terrain(room_key_builder *builder, const wr_item_groups *groups) {
    for (size_t i = 0; i < groups->count; i++) {
        const wr_item_group *group = &groups->items[i];
        append_text(builder, i == 0 ? "Terrain: " : ", ");
        append_text(builder, group->kind);
        append_number(builder, " (", group->count);
        append_text(builder, group->count == 1 ? " cell" : " cells");
        append_text(builder, group->is_flagged ? ", impassable" : "");
        if (group->bridge_count > 0) {
            append_number(builder, ", ", group->bridge_count);
            append_text(builder, group->bridge_count == 1 ? " bridge" : " bridges");
        }
        append_text(builder, ")");
    }
    return take_text(builder);
}

/* Returns the index of the graph node that contains `cell`. */
static uint32_t get_cell_node(const room_key_builder *builder, wr_cell cell) {
    return builder->graph.cell_nodes[wr_get_cell_index(builder->level, cell)];
}

/* Appends the lock number of `door` and the location of its key, found by binary search. */
static void append_key_location(room_key_builder *builder, const wr_door *door) {
    uint64_t sort_key = get_lock_sort_key(builder, door->cell, door->lock);
    const wr_sort_entry *found = builder->keys;
    for (size_t count = builder->key_count; count > 1; count -= count / 2) {
        found += found[count / 2].key <= sort_key ? count / 2 : 0;
    }
    append_number(builder, " (key ", door->lock);
    if (builder->key_count > 0 && found->key == sort_key) {
        uint32_t node = get_cell_node(builder, builder->level->features.items[found->index].cell);
        if (node < builder->level->rooms.count) {
            append_number(builder, ", in room ", builder->level->rooms.items[node].number);
        } else {
            append_text(builder, ", in a passage");
        }
    }
    append_text(builder, ")");
}

/* Appends where the graph node `passage` leads, omitting `current_room`. */
static void append_passage_destinations(room_key_builder *builder, uint32_t passage,
                                        uint32_t current_room) {
    const destinations *targets = &builder->passages[passage];
    uint32_t other_count = targets->count - 1;
    bool has_stairs = targets->has_stairs_up || targets->has_stairs_down;
    bool is_dead_end =
        builder->graph.nodes[passage].exit_count == 1 && !has_stairs && !targets->has_world_exit;
    append_text(builder, is_dead_end ? " to a dead end" : " to a passage");
    if (has_stairs) {
        append_text(builder, !targets->has_stairs_down ? " with stairs up"
                             : !targets->has_stairs_up ? " with stairs down"
                                                       : " with stairs up and down");
    }
    uint32_t listed_count = 0;
    for (size_t i = 0; listed_count < WR_MIN(other_count, MAX_LISTED_ROOM_COUNT); i++) {
        if (targets->rooms[i] != current_room) {
            listed_count++;
            const char *first = other_count == 1 ? " that leads to room " : " that leads to rooms ";
            append_room_reference(builder,
                                  listed_count == 1             ? first
                                  : listed_count == other_count ? " and "
                                                                : ", ",
                                  targets->rooms[i], current_room);
        }
    }
    if (listed_count < other_count) {
        append_number(builder, " and ", other_count - listed_count);
        append_text(builder, " more");
    }
}

/* Appends the direction and the door of `exit`. */
static void append_doorway(room_key_builder *builder, const wr_exit *exit) {
    static const char *const direction_labels[] = {"West: ", "North: ", "East: ", "South: "};

    const wr_level *level = builder->level;
    const wr_door *door = exit->door == WR_NO_DOOR ? NULL : &level->doors.items[exit->door];
    append_text(builder, direction_labels[exit->direction]);
    append_text(builder, door ? wr_get_door_type(door)->room_key_name : "opening");
    if (door && door->lock > 0) {
        append_key_location(builder, door);
    }
}

/* Appends the street that `exit` leads to, directly or by an alley. Returns false if its passage
 * has no street. */
static bool append_street(room_key_builder *builder, const wr_exit *exit) {
    wr_cell cell = wr_step_cell(exit->cell, exit->direction, 1);
    uint32_t index = builder->nearest_streets
                         ? builder->nearest_streets[wr_get_cell_index(builder->level, cell)]
                         : WR_NO_STREET;
    if (index == WR_NO_STREET) {
        return false;
    }
    const wr_street *street = &builder->level->streets.items[index];
    append_text(builder, wr_rect_has_cell(street->rect, cell) ? " to " : " to an alley off ");
    append_text(builder, street->name);
    return true;
}

/* Returns the line that describes `exit` of `current_room`: direction, door and destination. */
static const char *describe_exit(room_key_builder *builder, const wr_exit *exit,
                                 uint32_t current_room) {
    append_doorway(builder, exit);
    if (exit->to < builder->level->rooms.count) {
        append_room_reference(builder, " to room ", exit->to, current_room);
    } else if (exit->door != WR_NO_DOOR && builder->level->doors.items[exit->door].is_exterior) {
        append_text(builder, " to the outside");
    } else if (!append_street(builder, exit)) {
        append_passage_destinations(builder, exit->to, current_room);
    }
    return take_text(builder);
}

/* Stores in `entry` a line for each exit of `room`, clockwise from the north. */
static void describe_exits(room_key_builder *builder, uint32_t room, wr_room_entry *entry) {
    const wr_graph_node *node = &builder->graph.nodes[room];
    const char **exits = WR_NEW(builder->arena, const char *, node->exit_count);
    builder->failed = builder->failed || !exits;
    for (unsigned turn = 0; exits && turn < 4; turn++) {
        for (size_t i = 0; i < node->exit_count; i++) {
            if (node->exits[i].direction == wr_rotate_clockwise(WR_TO_NORTH, turn)) {
                exits[entry->exit_count++] = describe_exit(builder, &node->exits[i], room);
            }
        }
    }
    entry->exits = exits;
    for (size_t i = 0; i < node->exit_count; i++) {
        uint32_t index = node->exits[i].door;
        const wr_door *door = index == WR_NO_DOOR ? NULL : &builder->level->doors.items[index];
        if (door && (door->lock > 0 || door->kind == WR_DOOR_SECRET)) {
            append_text(builder, builder->text.count > 0 ? ". " : "");
            append_doorway(builder, &node->exits[i]);
        }
    }
    entry->closed_exits = take_text(builder);
}

/* Returns the list of the features in `room`, or NULL if it has none. `*next` points into an array
 * of features that is sorted by graph node and ends at `end`; it is advanced past those listed. */
static const char *describe_contents(room_key_builder *builder, uint32_t room,
                                     const wr_sort_entry **next, const wr_sort_entry *end) {
    uint32_t counts[WR_FEATURE_KIND_COUNT] = {};
    for (; *next < end && (*next)->key == room; ++*next) {
        const wr_feature *feature = &builder->level->features.items[(*next)->index];
        const wr_feature_type *type = wr_get_feature_type(feature);
        if (type->room_key_plural) {
            counts[feature->kind]++;
            continue;
        }
        append_text(builder, builder->text.count > 0 ? ", " : "");
        append_text(builder, type->room_key_name);
        if (type->role == WR_FEATURE_ROLE_KEY) {
            append_number(builder, " ", feature->lock);
        }
        const char *landing = builder->stairs[(*next)->index].landing;
        if (landing) {
            append_text(builder, " to ");
            append_text(builder, landing);
        }
    }
    for (size_t kind = 0; kind < WR_FEATURE_KIND_COUNT; kind++) {
        const wr_feature_type *type = &wr_feature_types[kind];
        if (counts[kind] > 0) {
            append_number(builder, builder->text.count > 0 ? ", " : "", counts[kind]);
            append_text(builder, " ");
            append_text(builder, counts[kind] == 1 ? type->room_key_name : type->room_key_plural);
        }
    }
    return take_text(builder);
}

/* Fills `builder->passages`. Visiting the rooms in order lists each passage's rooms in order and
 * without duplicates. Returns false if allocation fails. */
[[nodiscard]] static bool find_destinations(room_key_builder *builder) {
    const wr_room_graph *graph = &builder->graph;
    builder->passages = WR_NEW_ZEROED(builder->arena, destinations, graph->node_count);
    uint32_t *last_room = WR_NEW_ZEROED(builder->arena, uint32_t, graph->node_count);
    for (uint32_t room = 0; builder->passages && last_room && room < builder->level->rooms.count;
         room++) {
        for (size_t i = 0; i < graph->nodes[room].exit_count; i++) {
            uint32_t to = graph->nodes[room].exits[i].to;
            destinations *targets = &builder->passages[to];
            if (last_room[to] != room + 1 && targets->count++ <= MAX_LISTED_ROOM_COUNT) {
                targets->rooms[targets->count - 1] = room;
            }
            last_room[to] = room + 1;
        }
    }
    for (size_t i = 0; builder->passages && i < builder->level->features.count; i++) {
        wr_feature feature = builder->level->features.items[i];
        uint32_t node = get_cell_node(builder, feature.cell);
        if (node != WR_NO_GRAPH_NODE) {
            builder->passages[node].has_stairs_up |= feature.kind == WR_STAIRS_UP;
            builder->passages[node].has_stairs_down |= feature.kind == WR_STAIRS_DOWN;
        }
    }
    return builder->passages && last_room;
}

/* Fills `builder->keys`, and returns the indices of all features sorted by graph node, or NULL if
 * allocation fails. */
[[nodiscard]] static const wr_sort_entry *sort_features(room_key_builder *builder) {
    size_t count = builder->level->features.count;
    wr_sort_entry *by_node = WR_NEW(builder->arena, wr_sort_entry, count);
    builder->keys = WR_NEW(builder->arena, wr_sort_entry, count);
    if (!by_node || !builder->keys) {
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        const wr_feature *feature = &builder->level->features.items[i];
        by_node[i] = (wr_sort_entry){get_cell_node(builder, feature->cell), i};
        if (wr_get_feature_type(feature)->role == WR_FEATURE_ROLE_KEY) {
            builder->keys[builder->key_count++] =
                (wr_sort_entry){get_lock_sort_key(builder, feature->cell, feature->lock), i};
        }
    }
    return wr_sort_entries(by_node, count, builder->arena) &&
                   wr_sort_entries(builder->keys, builder->key_count, builder->arena)
               ? by_node
               : NULL;
}

/* Sets `has_world_exit` of the passages that leave `map`. Returns false if allocation fails. */
[[nodiscard]] static bool mark_world_exits(room_key_builder *builder, const warren_map *map) {
    wr_world_exits exits = {};
    bool ok = wr_find_world_exits(map, builder->level, &builder->graph, builder->arena, &exits);
    for (size_t i = 0; ok && i < exits.count; i++) {
        if (exits.items[i].space != WARREN_NONE) {
            builder->passages[exits.items[i].space].has_world_exit = true;
        }
    }
    return ok;
}

const wr_room_entry *wr_describe_rooms(const warren_map *map, const wr_level *level,
                                       const wr_stair_entry *stairs, wr_arena *arena) {
    wr_room_entry *entries = WR_NEW_ZEROED(arena, wr_room_entry, level->rooms.count);
    if (!entries || level->rooms.count == 0) {
        return entries;
    }
    const warren_world_part *part = warren_map_world_part(map);
    bool is_window = part && part->tier == 0 && (part->columns > 1 || part->rows > 1);
    room_key_builder builder = {
        .level = level, .window = is_window ? part : NULL, .stairs = stairs, .arena = arena};
    const wr_sort_entry *features = wr_build_room_graph(level, arena, &builder.graph) &&
                                            find_destinations(&builder) &&
                                            mark_world_exits(&builder, map)
                                        ? sort_features(&builder)
                                        : NULL;
    const wr_room_roles *roles =
        features ? wr_get_room_roles(map, level, &builder.graph, arena) : NULL;
    const wr_room_contents *contents =
        roles ? wr_count_room_contents(level, &builder.graph, arena) : NULL;
    if (!contents ||
        (level->streets.count > 0 &&
         !(builder.nearest_streets = wr_find_nearest_streets(level, &builder.graph, arena)))) {
        return NULL;
    }
    const wr_sort_entry *end = features + level->features.count;
    for (uint32_t i = 0; i < level->rooms.count && !builder.failed; i++) {
        const wr_room *room = &level->rooms.items[i];
        entries[i].heading = describe_heading(&builder, i);
        entries[i].size = describe_size(&builder, room, wr_get_cell_size(map));
        entries[i].contents = describe_contents(&builder, i, &features, end);
        entries[i].depth = describe_roles(&builder, roles[i]);
        entries[i].data = describe_data(&builder, room->data);
        entries[i].props = describe_props(&builder, &contents[i].props);
        entries[i].terrain = describe_terrain(&builder, &contents[i].terrain);
        entries[i].note = room->note && *room->note ? room->note : NULL;
        describe_exits(&builder, i, &entries[i]);
    }
    return builder.failed ? NULL : entries;
}
