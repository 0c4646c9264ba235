#include "kinds/level/edit/edits.h"

#include <string.h>

#include "base/text.h"

constexpr size_t MAX_EDIT_COUNT = 10000;

wr_cell wr_read_edit_cell(const wr_edit *edit, const char *key) {
    wr_deserializer *reader = edit->reader;
    const wr_data_node *pair = wr_read_array(reader, edit->object, key, 2, 2);
    if (reader->failed) {
        return (wr_cell){};
    }
    int64_t x = wr_read_integer(reader, &pair->items[0], NULL, 0, edit->level->width - 1);
    int64_t y = wr_read_integer(reader, &pair->items[1], NULL, 0, edit->level->height - 1);
    return (wr_cell){(int32_t)x, (int32_t)y};
}

/* Returns the member `key` of `edit`: NULL if it is empty, and `current` if it is absent. */
static const char *read_replacement_text(const wr_edit *edit, const char *key,
                                         const char *current) {
    const char *text = wr_read_optional_text(edit->reader, edit->object, key);
    return !text ? current : *text ? text : NULL;
}

/* Replaces the name and the note of a room. */
static void apply_room_edit(const wr_edit *edit) {
    wr_deserializer *reader = edit->reader;
    int64_t number = wr_read_integer(reader, edit->object, "room", 1, UINT32_MAX);
    for (size_t i = 0; i < edit->level->rooms.count; i++) {
        wr_room *room = &edit->level->rooms.items[i];
        if (room->number == number) {
            const char *name = read_replacement_text(edit, "name", room->name);
            const char *note = read_replacement_text(edit, "note", room->note);
            room->name = reader->failed ? room->name : name;
            room->note = reader->failed ? room->note : note;
            return;
        }
    }
    wr_check_member(reader, false, edit->object, "room",
                    "must be the number of one of the level's %zu rooms; got %u",
                    edit->level->rooms.count, (unsigned)number);
}

static const struct edit_type {
    const char *name;
    void (*apply)(const wr_edit *edit);
    const char *members[3]; /* Apart from "edit" and "level". */
} edit_types[] = {
    {"room", apply_room_edit, {"room", "name", "note"}},
    {"door", wr_apply_door_edit, {"at", "side", "kind"}},
    {"add-prop", wr_apply_add_prop_edit, {"at", "kind", "rotation"}},
    {"move-prop", wr_apply_move_prop_edit, {"at", "to", "rotation"}},
    {"remove-prop", wr_apply_remove_prop_edit, {"at"}},
};

/* Fails `reader` if `object`, an edit of `type`, has a member that the type does not read. */
static void check_members(wr_deserializer *reader, const wr_data_node *object,
                          const struct edit_type *type) {
    for (size_t i = 0; i < object->count && !reader->failed; i++) {
        const char *key = object->items[i].key;
        bool is_known = strcmp(key, "edit") == 0 || strcmp(key, "level") == 0;
        for (size_t j = 0; j < WR_COUNT_OF(type->members) && type->members[j]; j++) {
            is_known |= strcmp(key, type->members[j]) == 0;
        }
        wr_check_member(reader, is_known, &object->items[i], NULL,
                        "is not a member of a \"%s\" edit", type->name);
    }
}

/* Applies the edit `item` to `reader->map`, or fails `reader`. */
static void apply_edit(wr_deserializer *reader, const wr_data_node *item,
                       wr_prop_generator *generate_prop) {
    const char *names[WR_COUNT_OF(edit_types)];
    for (size_t i = 0; i < WR_COUNT_OF(names); i++) {
        names[i] = edit_types[i].name;
    }
    const wr_data_node *object = wr_read_object(reader, item, NULL);
    const struct edit_type *type =
        &edit_types[wr_read_keyword(reader, object, "edit", names, WR_COUNT_OF(names))];
    int64_t level =
        !reader->failed && wr_has_member(object, "level")
            ? wr_read_integer(reader, object, "level", 1, (int64_t)reader->map->level_count)
            : 1;
    check_members(reader, object, type);
    if (!reader->failed) {
        type->apply(
            &(wr_edit){reader, object, &wr_get_levels(reader->map)[level - 1], generate_prop});
    }
}

bool wr_apply_edits(warren_map *map, const warren_data *edits, wr_prop_generator *generate_prop,
                    warren_error *error) {
    if (map->level_count == 0) {
        return wr_fail(error, WARREN_ERROR_USAGE,
                       "edits change the rooms, doors and props of levels, and a %s has none",
                       map->ops->noun);
    }
    const wr_data_node *root = wr_data_get_root(edits, error);
    if (!root) {
        return false;
    }
    const char *file = wr_data_get_file_name(edits);
    if (root->type != WR_DATA_ARRAY || root->count > MAX_EDIT_COUNT) {
        return wr_fail_in_file(error, file, root->line,
                               "the edits must be an array of at most %zu objects", MAX_EDIT_COUNT);
    }
    wr_arena scratch = wr_make_arena(&map->arena.allocator);
    wr_deserializer reader = {map, &map->arena, &scratch, root, file, error};
    for (size_t i = 0; i < root->count && !reader.failed; i++) {
        apply_edit(&reader, &root->items[i], generate_prop);
        wr_arena_rewind(&scratch, (wr_arena_mark){});
    }
    wr_arena_free(&scratch);
    return !reader.failed;
}
