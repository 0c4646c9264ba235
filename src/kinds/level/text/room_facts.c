#include "kinds/level/text/room_facts.h"

#include <string.h>

#include "kinds/level/output/labels.h"
#include "kinds/level/reroll/state.h"
#include "kinds/level/text/building_facts.h"
#include "kinds/level/types/door_types.h"
#include "recipe/recipe.h"
#include "recipe/text/grammar.h"

/* Returns the nearest of eight compass points from the centre of `from` to that of `to`, or NULL if
 * the centres coincide. */
static const char *get_compass_point(wr_box from, wr_box to) {
    static const char *const names[3][3] = {{"north-west", "north", "north-east"},
                                            {"west", NULL, "east"},
                                            {"south-west", "south", "south-east"}};
    constexpr double TANGENT_OF_HALF_SECTOR = 0.41421356;
    double x = to.left + to.right - from.left - from.right;
    double y = to.top + to.bottom - from.top - from.bottom;
    int column = fabs(x) <= fabs(y) * TANGENT_OF_HALF_SECTOR ? 1 : x < 0 ? 0 : 2;
    int row = fabs(y) <= fabs(x) * TANGENT_OF_HALF_SECTOR ? 1 : y < 0 ? 0 : 2;
    return names[row][column];
}

/* Stores in `*value` the `attribute` of the room of `relation`, as seen from `viewer`. Returns
 * false if it has none. */
static bool get_room_attribute(const wr_room_facts *viewer, wr_room_relation relation,
                               wr_fact_attribute attribute, wr_fact_value *value) {
    const wr_level_facts *level = viewer->level;
    const wr_room_facts *target = &level->rooms[relation.node];
    switch (attribute) {
    case WR_ATTRIBUTE_NAME:
        value->text = target->room->name;
        return value->text != NULL;
    case WR_ATTRIBUTE_NUMBER:
        value->number = target->room->number;
        return true;
    case WR_ATTRIBUTE_DEPTH:
        value->number = target->roles.depth;
        return true;
    case WR_ATTRIBUTE_AREA:
        value->number = level->graph->nodes[relation.node].area;
        return true;
    case WR_ATTRIBUTE_DIRECTION:
        value->text = get_compass_point(viewer->room->shape.box, target->room->shape.box);
        return value->text != NULL;
    case WR_ATTRIBUTE_WALL:
        value->text = wr_direction_names[relation.exit->direction];
        return relation.is_exit_of_room;
    case WR_ATTRIBUTE_DOOR:
        value->text =
            relation.exit->door == WR_NO_DOOR
                ? "opening"
                : wr_get_door_type(&level->context->level->doors.items[relation.exit->door])
                      ->room_key_name;
        return true;
    default:
        value->text = "";
        return attribute >= WR_ATTRIBUTE_FIRST_ROLE &&
               target->roles.mask >> (attribute - WR_ATTRIBUTE_FIRST_ROLE) & 1;
    }
}

/* Stores in `*value` the kind and the count of a visible prop of `room`, or of a terrain if
 * `is_terrain`. It is the same one in each call. Returns false if the room has none. */
static bool get_any_object(const wr_room_facts *room, bool is_terrain, wr_fact_value *value) {
    wr_seed stream = room->subject.seed;
    uint32_t candidate_count = 0;
    for (const wr_room_object *object = room->objects; object; object = object->next) {
        if (object->is_terrain == is_terrain && !object->is_hidden &&
            wr_random_index(wr_advance_seed(&stream), ++candidate_count) == 0) {
            value->text = object->kind;
        }
    }
    for (const wr_room_object *object = room->objects; value->text && object;
         object = object->next) {
        value->number += strcmp(object->kind, value->text) == 0;
    }
    return value->text != NULL;
}

/* The `get_fact` callback of a wr_level_facts. */
static bool get_level_fact(const void *state, wr_fact fact, wr_fact_value *value) {
    const wr_level_context *context = ((const wr_level_facts *)state)->context;
    if (fact.subject != WR_SUBJECT_LEVEL) {
        return context->level->storey &&
               wr_get_building_fact(wr_get_level_set(context->layout->map)->building, fact, value);
    }
    if (fact.attribute == WR_ATTRIBUTE_LAST) {
        value->text = "";
        return !context->has_level_below;
    }
    value->number =
        1 + (context->level_above ? context->level - wr_get_levels(context->layout->map) : 0);
    return true;
}

/* The `get_fact` callback of a wr_room_facts. */
static bool get_room_fact(const void *state, wr_fact fact, wr_fact_value *value) {
    const wr_room_facts *room = state;
    const wr_level_facts *level = room->level;
    wr_room_relation relation = {.node = (uint32_t)(room - level->rooms)};
    switch (fact.subject) {
    case WR_SUBJECT_ROOM:
        return get_room_attribute(room, relation, fact.attribute, value);
    case WR_SUBJECT_GOAL:
    case WR_SUBJECT_ENTRANCE:
        relation.node = fact.subject == WR_SUBJECT_GOAL ? level->goal : level->entrance;
        return relation.node != WR_NO_GRAPH_NODE &&
               get_room_attribute(room, relation, fact.attribute, value);
    case WR_SUBJECT_NEIGHBOR:
        relation = wr_find_neighbor(level, relation.node);
        break;
    case WR_SUBJECT_SECRET:
        relation = room->secret;
        break;
    case WR_SUBJECT_KEY:
        relation = room->key;
        break;
    case WR_SUBJECT_LOCK:
        relation = room->lock;
        break;
    case WR_SUBJECT_PROP:
    case WR_SUBJECT_TERRAIN:
        return get_any_object(room, fact.subject == WR_SUBJECT_TERRAIN, value);
    default:
        return get_level_fact(level, fact, value);
    }
    return relation.exit && get_room_attribute(room, relation, fact.attribute, value);
}

/* Returns whether `reroll` keeps the room at `index`, which then has that index before and after.
 */
static bool is_kept_index(const wr_reroll *reroll, size_t index) {
    return index < reroll->previous->rooms.count &&
           wr_is_room_kept(reroll, &reroll->previous->rooms.items[index]);
}

/* Fills the rooms of `facts`, apart from their objects and relations. Returns false if allocation
 * fails. */
[[nodiscard]] static bool init_rooms(wr_level_facts *facts, const wr_room_elements *elements,
                                     const wr_text_record *previous) {
    wr_level *level = facts->context->level;
    wr_arena *scratch = wr_get_pass_scratch(facts->context);
    facts->rooms = WR_NEW(scratch, wr_room_facts, level->rooms.count);
    facts->nodes = WR_NEW(scratch, uint32_t, level->rooms.count);
    facts->kind_counts =
        WR_NEW_ZEROED(scratch, uint32_t, facts->context->layout->recipe->grammar->kinds.list.count);
    if (!facts->rooms || !facts->nodes || !facts->kind_counts) {
        return false;
    }
    for (uint32_t node = 0; node < level->rooms.count; node++) {
        uint32_t index = elements->sorted_indices ? elements->sorted_indices[node] : node;
        wr_room_facts *room = &facts->rooms[node];
        wr_seed seed = WR_DERIVE_NAMED_SEED(elements->by_room.items[node]->seed, "text");
        *room = (wr_room_facts){.level = facts,
                                .room = &level->rooms.items[index],
                                .subject = {seed, get_room_fact, room}};
        room->roles = room->room->roles;
        if (previous && is_kept_index(facts->context->reroll, index)) {
            room->record = &previous->notes[index];
            room->roles = room->record->roles;
            room->subject.seed = room->record->seed;
            room->subject.kept_texts = room->record->kept_texts;
        }
        facts->nodes[index] = node;
        facts->goal = room->room->roles.mask & WARREN_ROLE_GOAL ? node : facts->goal;
        facts->entrance = room->room->roles.mask & WARREN_ROLE_ENTRANCE ? node : facts->entrance;
    }
    return true;
}

/* Returns the id of `kind` in the grammar, or WR_NO_STRING_ID if no template names it. */
static uint32_t find_kind_id(const wr_level_facts *facts, const char *kind) {
    return wr_find_interned_string(&facts->context->layout->recipe->grammar->kinds, kind,
                                   strlen(kind));
}

/* Adds each prop to the objects of its room. Returns false if allocation fails. */
[[nodiscard]] static bool add_props(wr_level_facts *facts) {
    const wr_level *level = facts->context->level;
    wr_room_object *objects =
        WR_NEW(wr_get_pass_scratch(facts->context), wr_room_object, level->props.count);
    const char *kind = NULL;
    uint32_t kind_id = WR_NO_STRING_ID;
    for (size_t i = 0; objects && i < level->props.count; i++) {
        const wr_prop *prop = &level->props.items[i];
        if (prop->room == WR_NO_ROOM_INDEX) {
            continue;
        }
        if (prop->kind != kind) {
            kind = prop->kind;
            kind_id = find_kind_id(facts, kind);
        }
        wr_room_facts *room = &facts->rooms[facts->nodes[prop->room]];
        objects[i] = (wr_room_object){room->objects, kind, kind_id, .is_hidden = prop->is_hidden};
        room->objects = &objects[i];
    }
    return objects != NULL;
}

/* Adds `terrain` to the objects of each room that has a cell of it, unless the room's last object
 * is terrain of the same kind. Returns false if allocation fails. */
[[nodiscard]] static bool add_terrain(wr_level_facts *facts, const wr_terrain *terrain) {
    const wr_level *level = facts->context->level;
    uint32_t kind_id = find_kind_id(facts, terrain->kind);
    for (size_t i = 0; i < terrain->cells.count; i++) {
        uint32_t node = facts->graph->cell_nodes[wr_get_cell_index(level, terrain->cells.items[i])];
        wr_room_facts *room = node < level->rooms.count ? &facts->rooms[node] : NULL;
        if (!room ||
            (room->objects && room->objects->is_terrain && room->objects->kind == terrain->kind)) {
            continue;
        }
        wr_room_object object = {room->objects, terrain->kind, kind_id, .is_terrain = true};
        room->objects =
            wr_copy_items(wr_get_pass_scratch(facts->context), &object, 1, sizeof object);
        if (!room->objects) {
            return false;
        }
    }
    return true;
}

bool wr_collect_level_facts(const wr_level_context *context, const wr_room_elements *elements,
                            const wr_room_graph *graph, const wr_text_record *previous,
                            wr_level_facts *facts) {
    const wr_level *level = context->level;
    *facts =
        (wr_level_facts){.context = context,
                         .graph = graph,
                         .goal = WR_NO_GRAPH_NODE,
                         .entrance = WR_NO_GRAPH_NODE,
                         .subject = {WR_DERIVE_NAMED_SEED(context->element->seed, "level text"),
                                     get_level_fact, facts}};
    if (!graph) {
        return true;
    }
    bool ok = init_rooms(facts, elements, previous) && add_props(facts) && wr_relate_rooms(facts);
    for (size_t i = 0; ok && i < level->terrain.count; i++) {
        ok = add_terrain(facts, &level->terrain.items[i]);
    }
    return ok;
}
