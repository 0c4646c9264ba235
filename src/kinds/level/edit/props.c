/* The edits that add, move and remove props. */
#include <string.h>

#include "kinds/level/edit/edits.h"
#include "kinds/level/edit/occupancy.h"

/* Returns the prop at the member "at" of `edit` that is drawn last, or NULL after failing the
 * reader. */
static wr_prop *find_prop(const wr_edit *edit) {
    wr_cell cell = wr_read_edit_cell(edit, "at");
    wr_prop *found = NULL;
    for (size_t i = 0; i < edit->level->props.count; i++) {
        wr_prop *prop = &edit->level->props.items[i];
        found = wr_rect_has_cell(prop->rect, cell) ? prop : found;
    }
    return wr_check_member(edit->reader, found, edit->object, "at",
                           "must be a cell of a prop; got x %d, y %d", (int)cell.x, (int)cell.y)
               ? found
               : NULL;
}

/* Returns the index of the room of `level` that contains `cell`, or WR_NO_ROOM_INDEX. */
static uint32_t find_room_index(const wr_level *level, wr_cell cell) {
    for (uint32_t i = 0; i < level->rooms.count; i++) {
        if (wr_shape_has_cell(&level->rooms.items[i].shape, cell.x, cell.y)) {
            return i;
        }
    }
    return WR_NO_ROOM_INDEX;
}

/* Moves `*prop` so that its top left cell is the member `key` of `edit`, and applies the member
 * "rotation" if there is one. `original` is NULL or the prop of the level that it replaces. Returns
 * false after failing the reader if it does not fit there. */
[[nodiscard]] static bool position_prop(const wr_edit *edit, const char *key,
                                        const wr_prop *original, wr_prop *prop) {
    wr_deserializer *reader = edit->reader;
    wr_cell corner = wr_read_edit_cell(edit, key);
    int64_t rotation = wr_has_member(edit->object, "rotation")
                           ? wr_read_integer(reader, edit->object, "rotation", 0, 270)
                           : prop->rotation;
    if (!wr_check_member(reader, rotation % 90 == 0, edit->object, "rotation",
                         "must be 0, 90, 180 or 270; got %d", (int)rotation)) {
        return false;
    }
    wr_cell size = {prop->rect.right - prop->rect.left, prop->rect.bottom - prop->rect.top};
    size = (rotation - prop->rotation) % 180 == 0 ? size : (wr_cell){size.y, size.x};
    prop->rect = (wr_rect){corner.x, corner.y, corner.x + size.x, corner.y + size.y};
    prop->rotation = (uint16_t)rotation;
    prop->room = find_room_index(edit->level, corner);

    const char *conflict = wr_find_prop_conflict(edit->level, prop, original);
    bool is_cut = false;
    if (wr_check_member(reader, !conflict, edit->object, key, "would put the %.64s on %s",
                        prop->kind, conflict ? conflict : "") &&
        prop->blocks_movement) {
        reader->failed =
            !wr_would_cut_floor(edit->level, prop->rect, original, reader->scratch, &is_cut);
    }
    return wr_check_member(reader, !is_cut, edit->object, key,
                           "would make the %.64s cut off part of the floor", prop->kind);
}

/* Returns a prop of `kind` on any level of `map`, or NULL. */
static const wr_prop *find_prop_of_kind(const warren_map *map, const char *kind) {
    for (size_t i = 0; i < map->level_count; i++) {
        const wr_level *level = &wr_get_levels(map)[i];
        for (size_t j = 0; j < level->props.count; j++) {
            if (strcmp(level->props.items[j].kind, kind) == 0) {
                return &level->props.items[j];
            }
        }
    }
    return NULL;
}

/* Returns a copy of `symbol` in `arena` that shares nothing with it, or NULL if allocation fails.
 */
[[nodiscard]] static const wr_symbol *copy_symbol(const wr_symbol *symbol, wr_arena *arena) {
    wr_symbol_layer *layers = WR_NEW(arena, wr_symbol_layer, symbol->layer_count);
    bool ok = layers != NULL;
    for (size_t i = 0; ok && i < symbol->layer_count; i++) {
        const char *source = symbol->layers[i].source;
        source = wr_copy_text(arena, source, strlen(source));
        ok = source && wr_parse_symbol_layer(source, arena, &layers[i], &(wr_symbol_error){});
    }
    const wr_symbol copy = {symbol->size, layers, symbol->layer_count};
    return ok ? wr_copy_items(arena, &copy, 1, sizeof copy) : NULL;
}

/* Stores in `*prop` the prop `kind` of the built-in library. Returns false after failing the reader
 * of `edit`. */
[[nodiscard]] static bool copy_library_prop(const wr_edit *edit, const char *kind, wr_prop *prop) {
    wr_deserializer *reader = edit->reader;
    size_t length = strspn(kind, "abcdefghijklmnopqrstuvwxyz-");
    bool is_name = kind[length] == '\0' && length <= WR_MAX_PROP_KIND_LENGTH;
    warren_error error = {};
    warren_map *sample =
        is_name ? edit->generate_prop(kind, &reader->arena->allocator, &error) : NULL;
    const wr_prop *found = sample ? find_prop_of_kind(sample, kind) : NULL;
    reader->failed = error.status == WARREN_ERROR_MEMORY;
    if (found && found->symbol) {
        *prop = *found;
        prop->kind = kind;
        prop->data = NULL;
        prop->symbol = copy_symbol(found->symbol, reader->arena);
        reader->failed = !prop->symbol;
    } else {
        wr_check_member(reader, false, edit->object, "kind",
                        "must be a prop of this map or of 'warren show library/props'; got '%.64s'",
                        kind);
    }
    warren_map_free(sample);
    return !reader->failed;
}

void wr_apply_add_prop_edit(const wr_edit *edit) {
    wr_deserializer *reader = edit->reader;
    const char *kind = wr_read_text(reader, edit->object, "kind");
    const wr_prop *existing = find_prop_of_kind(reader->map, kind);
    wr_prop prop = existing ? *existing : (wr_prop){};
    if (reader->failed || (!existing && !copy_library_prop(edit, kind, &prop))) {
        return;
    }
    if (prop.rotation % 180 != 0) {
        prop.rect = (wr_rect){prop.rect.top, prop.rect.left, prop.rect.bottom, prop.rect.right};
    }
    prop.rotation = 0;
    if (position_prop(edit, "at", NULL, &prop)) {
        reader->failed = !WR_PUSH(reader->arena, &edit->level->props, prop);
    }
}

void wr_apply_move_prop_edit(const wr_edit *edit) {
    wr_prop *original = find_prop(edit);
    wr_prop moved = original ? *original : (wr_prop){};
    if (original && position_prop(edit, "to", original, &moved)) {
        *original = moved;
    }
}

void wr_apply_remove_prop_edit(const wr_edit *edit) {
    wr_prop *prop = find_prop(edit);
    if (prop) {
        const wr_prop *end = edit->level->props.items + --edit->level->props.count;
        memmove(prop, prop + 1, (size_t)(end - prop) * sizeof *prop);
    }
}
