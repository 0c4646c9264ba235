#include "kinds/level/carve/stamp_characters.h"

#include "kinds/level/carve/sealed.h"
#include "kinds/level/props/elements.h"

/* Adds `character` to the string `set`, unless it is there. */
static void add_character(char *set, char character) {
    if (!strchr(set, character)) {
        set[strlen(set)] = character;
    }
}

/* Adds every alternative of `value`, the `character` of `element`, to `characters`. */
[[nodiscard]] static bool add_alternatives(wr_layout *layout, const wr_element *element,
                                           const wr_value *value, bool is_blocking,
                                           wr_stamp_characters *characters) {
    for (size_t i = 0; value->kind == WR_VALUE_CHOICE && i < value->count; i++) {
        if (!add_alternatives(layout, element, &value->items[i], is_blocking, characters)) {
            return false;
        }
    }
    if (value->kind != WR_VALUE_TEXT) {
        return true;
    }
    char character = value->text[0];
    if (character <= ' ' || character > '~' || value->text[1] ||
        strchr(WR_SKETCH_TILES, character)) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT, value->span,
                          "'character' must be one visible ASCII character other than "
                          "# . + s < > o and ?; got \"%s\"",
                          value->text);
    }
    add_character(characters->all, character);
    if (is_blocking) {
        add_character(characters->blocking, character);
    }
    return wr_consume_budget(layout, element, 1);
}

/* Adds the characters of the elements that `value`, a part of `property` of `stamp`, can name at
 * `position`. */
[[nodiscard]] static bool add_elements(wr_layout *layout, const wr_element *stamp,
                                       wr_property property, const wr_value *value,
                                       const wr_position *position,
                                       wr_stamp_characters *characters) {
    for (size_t i = 0; value->kind == WR_VALUE_CHOICE && i < value->count; i++) {
        if (!add_elements(layout, stamp, property, &value->items[i], position, characters)) {
            return false;
        }
    }
    wr_element element;
    if (value->kind != WR_VALUE_ELEMENT ||
        !wr_make_child_from_value(stamp, value, stamp->seed, position, &element)) {
        return true;
    }
    return wr_consume_budget(layout, stamp, 1) &&
           add_alternatives(layout, &element, element.style->values[WR_P_CHARACTER],
                            property == WR_P_PROPS && wr_does_prop_block(&element), characters);
}

bool wr_collect_stamp_characters(wr_layout *layout, const wr_element *stamp,
                                 wr_stamp_characters *characters) {
    static const wr_property lists[] = {WR_P_PROPS, WR_P_TERRAIN};
    *characters = (wr_stamp_characters){};
    for (size_t list = 0; list < WR_COUNT_OF(lists); list++) {
        wr_position position = {.count = wr_count_items(stamp, lists[list])};
        for (; position.index < position.count; position.index++) {
            if (!add_elements(layout, stamp, lists[list],
                              wr_get_item(stamp, lists[list], position.index), &position,
                              characters)) {
                return false;
            }
        }
    }
    return true;
}

/* Replaces the tiles of `pattern` by a copy in `arena` that has `replacement` for each character of
 * `set`. Returns false if allocation fails. */
[[nodiscard]] static bool replace_tiles(wr_sketch *pattern, const char *set, char replacement,
                                        wr_arena *arena) {
    size_t count = (size_t)pattern->width * (size_t)pattern->height;
    char *tiles = wr_copy_items(arena, pattern->tiles, count, 1);
    for (size_t i = 0; tiles && i < count; i++) {
        if (strchr(set, tiles[i])) {
            tiles[i] = replacement;
        }
    }
    pattern->tiles = tiles;
    return tiles != NULL;
}

bool wr_erase_stamp_characters(const wr_carved_stamp *stamp, wr_arena *arena, wr_sketch *plain) {
    *plain = stamp->pattern;
    return !stamp->characters[0] || replace_tiles(plain, stamp->characters, '.', arena);
}

bool wr_copy_stamp(wr_carved_stamp *stamp, wr_arena *arena) {
    wr_sketch *pattern = &stamp->pattern;
    pattern->tiles =
        wr_copy_items(arena, pattern->tiles, (size_t)pattern->height, (size_t)pattern->width);
    stamp->characters = wr_copy_text(arena, stamp->characters, strlen(stamp->characters));
    return pattern->tiles && stamp->characters;
}

bool wr_validate_stamp_props(wr_layout *layout, const wr_element *stamp, const wr_sketch *pattern,
                             const wr_stamp_characters *characters) {
    if (!characters->blocking[0]) {
        return true;
    }
    wr_arena *scratch = &layout->scratch;
    wr_sketch obstructed = *pattern;
    wr_cell cell;
    bool is_walled_off = false;
    bool is_blocked = false;
    if (!wr_find_enclosed_floor(pattern, scratch, &cell, &is_walled_off) ||
        !replace_tiles(&obstructed, characters->blocking, '#', scratch) ||
        !wr_find_enclosed_floor(&obstructed, scratch, &cell, &is_blocked)) {
        return false;
    }
    return is_walled_off || !is_blocked ||
           wr_fail_at(layout->error, WARREN_ERROR_IMPOSSIBLE,
                      pattern->line_starts
                          ? wr_get_sketch_span(pattern, cell)
                          : wr_choose_item(stamp, WR_P_PATTERN, (size_t)cell.y)->span,
                      "the props of the stamp '%s' block the way to its floor at row %d, column "
                      "%d; move one, or give it 'blocks: no'",
                      stamp->style->kind.name, (int)cell.y + 1, (int)cell.x + 1);
}

bool wr_record_stamp(const wr_level_context *context, wr_cell_masks *masks,
                     wr_room_elements *elements, wr_carved_stamp stamp, wr_cell origin,
                     size_t first_room) {
    stamp.origin = origin;
    stamp.first_room = (uint32_t)first_room;
    stamp.end_room = (uint32_t)context->level->rooms.count;
    for (uint32_t i = stamp.first_room; i < stamp.end_room; i++) {
        context->level->rooms.items[i].stamp = stamp.orientation;
    }
    if (!stamp.characters[0]) {
        return true;
    }
    const wr_sketch *pattern = &stamp.pattern;
    if (!wr_copy_stamp(&stamp, context->arena) || !wr_ensure_mask(context, &masks->features)) {
        return false;
    }
    for (wr_cell position = {0, 0}; position.y < pattern->height; position.y++) {
        for (position.x = 0; position.x < pattern->width; position.x++) {
            if (strchr(stamp.characters, wr_get_sketch_tile(pattern, position))) {
                wr_bitmap_set_bit(&masks->features, stamp.origin.x + position.x,
                                  stamp.origin.y + position.y);
            }
        }
    }
    return WR_PUSH(context->arena, &elements->stamps, stamp);
}
