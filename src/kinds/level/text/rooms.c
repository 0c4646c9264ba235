#include "kinds/level/text/rooms.h"

#include "kinds/level/furnish/names.h"
#include "kinds/level/reroll/state.h"
#include "kinds/level/text/room_facts.h"
#include "kinds/level/text/streets.h"
#include "recipe/recipe.h"
#include "recipe/text/grammar.h"

/* Adds `change` to the count in `kind_counts` of the kind of each object of `room`. */
static void update_kind_counts(const wr_room_facts *room, uint32_t change, uint32_t *kind_counts) {
    for (const wr_room_object *object = room->objects; object; object = object->next) {
        if (object->kind_id != WR_NO_STRING_ID) {
            kind_counts[object->kind_id] += change;
        }
    }
}

/* Composes `property`, the name or the note, of `room` from `first` and `second`. Returns false on
 * error. */
[[nodiscard]] static bool compose_room_text(wr_room_facts *room, const wr_element *first,
                                            const wr_element *second, wr_property property) {
    uint32_t *kind_counts = room->level->kind_counts;
    room->subject.kind_counts = kind_counts;
    update_kind_counts(room, 1, kind_counts);
    bool ok = wr_compose_joined_text(room->level->context->layout, &room->subject, first, second,
                                     property,
                                     property == WR_P_NAME ? &room->room->name : &room->room->note);
    update_kind_counts(room, UINT32_MAX, kind_counts);
    return ok;
}

/* Stores in `*record` the inputs of the note of `room`, which has `sources`. Returns false on
 * error.
 */
[[nodiscard]] static bool record_note(const wr_room_facts *room, wr_text_sources sources,
                                      wr_note_record *record) {
    const wr_level_context *context = room->level->context;
    *record = (wr_note_record){.first = *sources.first,
                               .second = *sources.second,
                               .seed = room->subject.seed,
                               .kept_texts = room->subject.kept_texts,
                               .roles = room->roles,
                               .has_clue = room->secret.exit != NULL};
    if (room->secret.exit) {
        record->clue_door = context->level->doors.items[room->secret.exit->door];
    }
    return !sources.has_template ||
           (record->checkpoint = wr_save_text_state(context->layout, context->element));
}

/* Composes `property` of `room` if `sources` has a text(). A note that the map already has is
 * composed again from other seeds, a few times. Fills `record` unless it is NULL. Returns false on
 * error. */
[[nodiscard]] static bool compose_distinct_text(wr_room_facts *room, wr_text_sources sources,
                                                wr_property property, wr_note_record *record) {
    constexpr uint64_t MAX_ATTEMPT_COUNT = 8;
    bool is_duplicate = true;
    bool ok = true;
    for (uint64_t attempt = 0; ok && is_duplicate && attempt < MAX_ATTEMPT_COUNT; attempt++) {
        if (attempt > 0) {
            room->subject.seed = wr_derive_seed(room->subject.seed, attempt);
        }
        is_duplicate = false;
        ok = (!record || record_note(room, sources, record)) &&
             (!sources.has_template ||
              compose_room_text(room, sources.first, sources.second, property));
        if (ok && sources.has_template && property == WR_P_NOTE && room->room->note) {
            ok = wr_register_unique_text(room->level->context->layout, room->room->note,
                                         &is_duplicate);
        }
    }
    return ok;
}

/* Composes `property` of each room in which it has a text(), in the order of their numbers, except
 * the rooms that a reroll keeps. Fills `records` unless it is NULL. Returns false on error. */
[[nodiscard]] static bool compose_new_rooms(const wr_level_facts *facts,
                                            const wr_room_elements *elements, wr_property property,
                                            wr_note_record *records) {
    const wr_level_context *context = facts->context;
    uint64_t variant =
        property == WR_P_NOTE ? (uint64_t)wr_get_integer(context->element, WR_P_NOTE_VARIANT) : 0;
    bool ok = true;
    for (size_t i = 0; ok && i < context->level->rooms.count; i++) {
        uint32_t node = facts->nodes[i];
        wr_room_facts *room = &facts->rooms[node];
        if (room->record) {
            continue;
        }
        if (variant > 0) {
            room->subject.seed = wr_derive_seed(room->subject.seed, variant);
        }
        const wr_element no_purpose = {};
        wr_text_sources sources = wr_get_text_sources(
            context, elements->by_room.items[node],
            elements->purposes ? &elements->purposes[node] : &no_purpose, property);
        ok = compose_distinct_text(room, sources, property, records ? &records[i] : NULL);
    }
    return ok;
}

/* Composes again the note of each room that a reroll keeps, and copies its record to `records`.
 * Returns false on error. */
[[nodiscard]] static bool compose_kept_rooms(const wr_level_facts *facts, wr_note_record *records) {
    bool ok = true;
    for (size_t i = 0; ok && i < facts->context->level->rooms.count; i++) {
        wr_room_facts *room = &facts->rooms[facts->nodes[i]];
        if (!room->record) {
            continue;
        }
        records[i] = *room->record;
        records[i].has_clue = room->secret.exit != NULL;
        if (records[i].checkpoint) {
            wr_restore_text_state(facts->context->layout, records[i].checkpoint);
            ok = compose_room_text(room, &records[i].first, &records[i].second, WR_P_NOTE);
        }
    }
    return ok;
}

/* Composes the texts of all rooms. Unless `latest_record` is NULL, sets it to a new record of them.
 * Returns false on error. */
[[nodiscard]] static bool compose_rooms(const wr_level_facts *facts,
                                        const wr_room_elements *elements,
                                        const wr_text_record **latest_record) {
    const wr_level_context *context = facts->context;
    wr_layout *layout = context->layout;
    if (!compose_new_rooms(facts, elements, WR_P_NAME, NULL)) {
        return false;
    }
    if (!latest_record) {
        return compose_new_rooms(facts, elements, WR_P_NOTE, NULL);
    }
    wr_text_record *record = WR_NEW(&layout->temporary, wr_text_record, 1);
    wr_note_record *notes = WR_NEW(&layout->temporary, wr_note_record, context->level->rooms.count);
    if (!record || !notes || !compose_new_rooms(facts, elements, WR_P_NOTE, notes)) {
        return false;
    }
    *record = (wr_text_record){*latest_record, context->level->rooms.items, notes,
                               wr_save_text_state(layout, context->element)};
    *latest_record = record;
    return record->checkpoint && compose_kept_rooms(facts, notes);
}

/* Composes a row of the wandering table for each item of `wandering` that is not empty. Returns
 * false on error. */
[[nodiscard]] static bool compose_wandering_table(wr_level_facts *facts) {
    const wr_level_context *context = facts->context;
    bool ok = true;
    for (size_t i = 0; ok && i < wr_count_items(context->element, WR_P_WANDERING); i++) {
        wr_text_subject subject = facts->subject;
        subject.seed = wr_derive_seed(subject.seed, i);
        subject.kept_texts = NULL;
        const char *row = NULL;
        ok = wr_compose_text_item(context->layout, &subject, context->element, WR_P_WANDERING, i,
                                  &row) &&
             (!row || WR_PUSH(context->layout->arena, &context->level->wandering, row));
    }
    return ok;
}

/* Returns the record, at or before `latest`, of the level that is being rerolled, or NULL. */
static const wr_text_record *find_previous_record(const wr_level_context *context,
                                                  const wr_text_record *latest) {
    while (latest && latest->rooms != context->reroll->previous->rooms.items) {
        latest = latest->previous;
    }
    return latest;
}

bool wr_needs_level_text(const wr_level_context *context, const wr_room_elements *elements) {
    return elements->has_templates || (context->reroll && context->layout->recipe->grammar) ||
           wr_has_value(context->element, WR_P_WANDERING) ||
           wr_has_value(context->element, WR_P_STREET_NAME);
}

bool wr_compose_level_text(const wr_level_context *context, const wr_room_elements *elements,
                           const wr_level_analysis *analysis,
                           const wr_text_record **latest_record) {
    wr_layout *layout = context->layout;
    const wr_text_record *previous =
        context->reroll ? find_previous_record(context, *latest_record) : NULL;
    bool has_room_texts = context->level->rooms.count > 0 && analysis->room_graph &&
                          (elements->has_templates || previous);
    wr_level_facts facts;
    if (!wr_collect_level_facts(context, elements, has_room_texts ? analysis->room_graph : NULL,
                                previous, &facts) ||
        !wr_begin_level_text(layout, context->element, &facts.subject, context->openings != NULL)) {
        return false;
    }
    if (previous) {
        wr_restore_text_state(layout, previous->checkpoint);
    }
    bool ok = (context->reroll || compose_wandering_table(&facts)) &&
              (!wr_has_value(context->element, WR_P_STREET_NAME) ||
               wr_name_streets(context, analysis->room_graph)) &&
              (!has_room_texts || compose_rooms(&facts, elements, latest_record));
    wr_end_level_text(layout);
    return ok;
}
