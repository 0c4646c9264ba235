#include "kinds/level/furnish/doorways.h"

#include "kinds/level/routing/wide_passages.h"

/* The scan reads one byte of exit bits for each of this many cells in a word. */
static constexpr int32_t CELLS_PER_WORD = 8;

/* Returns whether `edge` can be crossed and has wall on both sides. */
static inline bool is_narrow_edge(const wr_level *level, const uint8_t *exits, wr_edge edge) {
    unsigned cell_exits = exits[wr_get_cell_index(level, edge.cell)];
    unsigned straight_through = (1U << WR_TO_WEST | 1U << WR_TO_EAST) << edge.side;
    return level->is_thick ? cell_exits == straight_through
                           : (cell_exits >> edge.side & 1) &
                                 wr_is_between_walls(cell_exits, (wr_direction)edge.side);
}

/* Returns the rectangle of a door of `width` on `edge`: in cells in a thick level, and in tiles of
 * the text format in a thin one. */
static wr_rect get_door_extent(const wr_level *level, wr_edge edge, int32_t width) {
    wr_rect rect =
        wr_get_door_rect(&(wr_door){edge.cell, edge.side, .extra_width = (uint8_t)(width - 1)});
    wr_cell offset = {edge.side == WR_NORTH, edge.side == WR_WEST};
    return level->is_thick ? rect
                           : wr_translate_rect((wr_rect){2 * rect.left, 2 * rect.top,
                                                         2 * rect.right - 1, 2 * rect.bottom - 1},
                                               offset);
}

bool wr_are_doors_too_close(const wr_level *level, wr_edge a, wr_edge b, int32_t width) {
    wr_rect overlap =
        wr_intersect_rects(get_door_extent(level, a, width), get_door_extent(level, b, width));
    return WR_MAX(overlap.left - overlap.right + 1, 0) +
               WR_MAX(overlap.top - overlap.bottom + 1, 0) <=
           2;
}

/* Returns the bits of `bitmap` from two cells west of `cell` on. They are 0 outside it. */
static inline uint64_t get_nearby_bits(const wr_bitmap *bitmap, wr_cell cell, int32_t row_offset) {
    return wr_bitmap_get_clipped_word(bitmap, cell.x - 2, cell.y + row_offset);
}

/* Returns whether wr_are_doors_too_close holds for one cell of a door on `edge` and any door in
 * `masks`. */
static inline bool is_near_door(const wr_level *level, const wr_cell_masks *masks, wr_edge edge) {
    const wr_bitmap *doors = &masks->doors[wr_get_door_mask_index(level, edge)];
    wr_cell cell = edge.cell;
    int32_t shift = (cell.x & 63) - 2;
    if (level->is_thick && shift >= 0 && shift < 60 && cell.y >= 2 && cell.y + 2 < doors->height) {
        /* The five rows are in the level, and one word of each has the five columns. */
        const uint64_t *word = doors->words + (size_t)(cell.y - 2) * doors->stride + (cell.x >> 6);
        size_t stride = doors->stride;
        return (word[2 * stride] >> shift & 0b11111) |
               ((word[stride] | word[3 * stride]) >> shift & 0b01110) |
               ((word[0] | word[4 * stride]) >> shift & 0b00100);
    }
    uint64_t rows_around = get_nearby_bits(doors, cell, -1) | get_nearby_bits(doors, cell, 1);
    if (level->is_thick) {
        return (get_nearby_bits(doors, cell, 0) & 0b11111) | (rows_around & 0b01110) |
               ((get_nearby_bits(doors, cell, -2) | get_nearby_bits(doors, cell, 2)) & 0b00100);
    }
    /* The four edges of the other side that the two cells at `edge` have. */
    const wr_bitmap *crossing = &masks->doors[!edge.side];
    uint64_t corners = get_nearby_bits(crossing, cell, 0) |
                       get_nearby_bits(crossing, cell, edge.side == WR_WEST ? 1 : -1);
    return (get_nearby_bits(doors, cell, 0) & 0b01110) | (rows_around & 0b00100) |
           (corners & 0b00110U << edge.side);
}

bool wr_can_place_door(const wr_level *level, const wr_cell_masks *masks, const uint8_t *exits,
                       wr_edge edge) {
    bool is_thick = level->is_thick;
    if (!is_narrow_edge(level, exits, edge) ||
        (is_thick && wr_is_cell_set(&masks->features, edge.cell)) ||
        wr_is_edge_authored(level, masks, edge)) {
        return false;
    }
    for (int32_t width = wr_get_doorway_width(level, masks, edge); width > 1; width--) {
        if (is_near_door(level, masks, edge)) {
            return false;
        }
        edge.cell = wr_get_edge_end_corner(edge);
    }
    return !is_near_door(level, masks, edge);
}

/* The exits that lead out of `room` from the eight cells from `first` eastwards, a byte for each.
 */
typedef struct exit_word {
    uint64_t exits;
    wr_cell first;
    uint32_t room;
} exit_word;

typedef WR_ARRAY(exit_word) exit_word_list;

/* Appends at `end` the nonzero exit words of the eight columns from offset `x` of the box of
 * `room`, and returns the new end. Which rows have an exit is unpredictable, so every word is
 * written and only the nonzero ones are counted: there must be capacity for one per row. */
static exit_word *scan_room_columns(const wr_level *level, const uint8_t *level_exits,
                                    uint32_t room, int32_t x, exit_word *end) {
    const wr_shape *shape = &level->rooms.items[room].shape;
    const wr_bitmap *cells = shape->cells;
    wr_rect rect = wr_box_to_rect(shape->box);
    wr_cell first = {rect.left + x, rect.top};
    const uint8_t *exits = level_exits + wr_get_cell_index(level, first);
    /* Bit 0 of a row is the column west of `first`, and bit 9 the one east of the eight. `above`,
     * `current` and `below` have a byte for each of the eight, which is 1 inside the room. */
    uint64_t full_row = wr_get_low_bit_mask(rect.right - first.x + 1) - (x == 0);
    uint64_t row = cells ? wr_bitmap_get_clipped_word(cells, x - 1, 0) : full_row;
    uint64_t above = 0;
    uint64_t current = wr_expand_bits_to_bytes(row >> 1);
    for (; first.y < rect.bottom; first.y++, exits += level->width) {
        uint64_t next_row = cells ? wr_bitmap_get_clipped_word(cells, x - 1, first.y + 1 - rect.top)
                                  : full_row & -(uint64_t)(first.y + 1 < rect.bottom);
        uint64_t below = wr_expand_bits_to_bytes(next_row >> 1);
        uint64_t internal_exits = (current << 8 | (row & 1)) << WR_TO_WEST | above << WR_TO_NORTH |
                                  (current >> 8 | (row >> 9 & 1) << 56) << WR_TO_EAST |
                                  below << WR_TO_SOUTH;
        *end = (exit_word){wr_load_le64(exits) & current * WR_EXIT_BITS & ~internal_exits, first,
                           room};
        end += end->exits != 0;
        above = current;
        current = below;
        row = next_row;
    }
    return end;
}

/* Appends the nonzero exit words of every room to `words`. */
[[nodiscard]] static bool list_exit_words(const wr_level *level, const uint8_t *exits,
                                          wr_arena *scratch, exit_word_list *words) {
    constexpr size_t TYPICAL_WORDS_PER_ROOM = 3;
    size_t room_count = level->rooms.count;
    bool ok = WR_RESERVE(scratch, words, TYPICAL_WORDS_PER_ROOM * room_count);
    for (uint32_t room = 0; ok && room < room_count; room++) {
        wr_rect rect = wr_box_to_rect(level->rooms.items[room].shape.box);
        for (int32_t x = 0; x < rect.right - rect.left; x += CELLS_PER_WORD) {
            if (!WR_RESERVE(scratch, words, words->count + (size_t)(rect.bottom - rect.top))) {
                return false;
            }
            exit_word *end = scan_room_columns(level, exits, room, x, words->items + words->count);
            words->count = (size_t)(end - words->items);
        }
    }
    return ok;
}

bool wr_ensure_doorways(const wr_level_context *context, wr_level_analysis *analysis) {
    if (analysis->doorways.items) {
        return true;
    }
    const wr_level *level = context->level;
    exit_word_list words = {};
    if (!wr_ensure_exits(context, analysis) ||
        !list_exit_words(level, analysis->exits, wr_get_pass_scratch(context), &words) ||
        !WR_RESERVE(context->arena, &analysis->doorways, 2 * words.count + 1)) {
        return false;
    }
    for (size_t i = 0; i < words.count; i++) {
        exit_word word = words.items[i];
        for (; word.exits; word.exits &= word.exits - 1) {
            int bit = wr_find_lowest_bit(word.exits);
            wr_doorway doorway = {.inside = {word.first.x + bit / 8, word.first.y},
                                  .direction = (wr_direction)(bit % 8),
                                  .room = word.room};
            doorway.is_narrow =
                is_narrow_edge(level, analysis->exits, wr_get_doorway_edge(level, &doorway));
            if (!WR_PUSH(context->arena, &analysis->doorways, doorway)) {
                return false;
            }
        }
    }
    return true;
}
