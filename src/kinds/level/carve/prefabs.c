#include "kinds/level/carve/prefabs.h"

#include <string.h>

#include "geometry/measure.h"
#include "kinds/level/carve/pattern.h"
#include "kinds/level/carve/sealed.h"
#include "kinds/level/carve/stamp_characters.h"
#include "kinds/level/grid/clearance.h"
#include "kinds/level/grid/exits.h"
#include "kinds/level/mission/door_ranges.h"
#include "kinds/level/props/elements.h"
#include "kinds/level/symmetry/twins.h"

/* The bits that select one of a pattern's eight orientations. */
typedef enum orientation_flag : unsigned {
    MIRROR_X = 1,
    MIRROR_Y = 2,
    TRANSPOSE = 4
} orientation_flag;

/* The transform that each combination of flags amounts to. */
static const wr_stamp_orientation orientations[] = {
    [0] = {.rotation = 0},
    [MIRROR_X] = {.is_mirrored = true, .rotation = 0},
    [MIRROR_Y] = {.is_mirrored = true, .rotation = 180},
    [MIRROR_X | MIRROR_Y] = {.rotation = 180},
    [TRANSPOSE] = {.is_mirrored = true, .rotation = 270},
    [TRANSPOSE | MIRROR_X] = {.rotation = 90},
    [TRANSPOSE | MIRROR_Y] = {.rotation = 270},
    [TRANSPOSE | MIRROR_X | MIRROR_Y] = {.is_mirrored = true, .rotation = 90}};

/* Returns whether `row` has only tiles and the characters of `extra_tiles`. */
static bool is_valid_row(const char *row, const char *extra_tiles) {
    while (*row && (strchr(WR_SKETCH_TILES, *row) || strchr(extra_tiles, *row))) {
        row++;
    }
    return !*row;
}

/* Parses the `pattern` property of `element` into `*pattern`, in scratch memory. Short rows are
 * padded with rock. */
[[nodiscard]] static bool parse_pattern_property(wr_layout *layout, const wr_element *element,
                                                 const char *extra_tiles, wr_sketch *pattern) {
    size_t height = wr_count_items(element, WR_P_PATTERN);
    size_t width = 0;
    for (size_t y = 0; y < height; y++) {
        const char *row = wr_get_text_at(element, WR_P_PATTERN, y);
        if (!row || !is_valid_row(row, extra_tiles)) {
            return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                              wr_choose_item(element, WR_P_PATTERN, y)->span,
                              "row %d of 'pattern' is invalid; use a string of # . + s < > o, and "
                              "? for tiles to generate, or the 'character' of one of its props",
                              (int)y + 1);
        }
        width = WR_MAX(width, strlen(row));
    }
    if (width == 0) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(element, WR_P_PATTERN),
                          "a stamp needs a 'pattern', or a file in 'from'");
    }
    if (!wr_consume_budget(layout, element, (int64_t)width * (int64_t)height)) {
        return false;
    }
    char *tiles = wr_allocate(&layout->scratch, height, width);
    if (!tiles) {
        return false;
    }
    memset(tiles, '#', width * height);
    for (size_t y = 0; y < height; y++) {
        const char *row = wr_get_text_at(element, WR_P_PATTERN, y);
        for (size_t x = 0; row[x]; x++) {
            tiles[y * width + x] = row[x];
        }
    }
    *pattern = (wr_sketch){.width = (int32_t)width, .height = (int32_t)height, .tiles = tiles};
    return true;
}

/* Loads `*pattern` from the file in the `from` property of `element`, or else from its `pattern`.
 * Stores the characters that stand for its props and terrain in `*characters`. */
[[nodiscard]] static bool load_pattern(wr_layout *layout, const wr_element *element,
                                       wr_stamp_characters *characters, wr_sketch *pattern) {
    if (!wr_collect_stamp_characters(layout, element, characters)) {
        return false;
    }
    const wr_file *file = wr_get_file(element, WR_P_FROM);
    if (!file) {
        return parse_pattern_property(layout, element, characters->all, pattern);
    }
    return wr_read_extended_sketch(element, WR_P_FROM, characters->all, &layout->scratch, pattern,
                                   layout->error) &&
           wr_consume_budget(layout, element,
                             (int64_t)file->root->count +
                                 (int64_t)pattern->width * pattern->height);
}

/* Replaces `*pattern` by a copy in `arena`, transformed by the flags in `orientation`. */
[[nodiscard]] static bool orient_pattern(wr_sketch *pattern, unsigned orientation,
                                         wr_arena *arena) {
    bool is_transposed = orientation & TRANSPOSE;
    int32_t width = is_transposed ? pattern->height : pattern->width;
    int32_t height = is_transposed ? pattern->width : pattern->height;
    char *tiles = wr_allocate(arena, (size_t)width, (size_t)height);
    if (!tiles) {
        return false;
    }
    char *tile = tiles;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            int32_t column = orientation & MIRROR_X ? width - 1 - x : x;
            int32_t row = orientation & MIRROR_Y ? height - 1 - y : y;
            *tile++ = wr_get_sketch_tile(pattern, is_transposed ? (wr_cell){row, column}
                                                                : (wr_cell){column, row});
        }
    }
    *pattern = (wr_sketch){.width = width, .height = height, .tiles = tiles};
    return true;
}

/* Returns the flags of an orientation that has the `rotation` and `flip` of `element`, and that
 * fits. At least one of `fits_upright` and `fits_transposed` holds. */
static unsigned choose_orientation(const wr_element *element, bool fits_upright,
                                   bool fits_transposed) {
    int quarter_turns = wr_get_quarter_turns(element);
    bool is_mirrored = wr_has_value(element, WR_P_FLIP) && wr_get_keyword(element, WR_P_FLIP);
    unsigned flags = 0;
    if (quarter_turns != WR_ANY_ROTATION) {
        while (orientations[flags].rotation != 90 * quarter_turns ||
               orientations[flags].is_mirrored != is_mirrored) {
            flags++;
        }
        return flags;
    }
    flags = WR_DERIVE_NAMED_SEED(element->seed, "turn") & (MIRROR_X | MIRROR_Y | TRANSPOSE);
    flags = !fits_transposed ? flags & ~TRANSPOSE : !fits_upright ? flags | TRANSPOSE : flags;
    return wr_has_value(element, WR_P_FLIP) && orientations[flags].is_mirrored != is_mirrored
               ? flags ^ MIRROR_X
               : flags;
}

/* Loads and validates the pattern of `element` into `stamp`, in scratch memory. */
[[nodiscard]] static bool load_stamp(wr_layout *layout, const wr_element *element,
                                     wr_carved_stamp *stamp) {
    wr_stamp_characters characters;
    *stamp = (wr_carved_stamp){};
    return load_pattern(layout, element, &characters, &stamp->pattern) &&
           wr_validate_stamp_props(layout, element, &stamp->pattern, &characters) &&
           (stamp->characters =
                wr_copy_text(&layout->scratch, characters.all, strlen(characters.all)));
}

/* Transforms `stamp` by `flags`, and stores its pattern without its characters in `*plain`. */
[[nodiscard]] static bool orient_stamp(wr_carved_stamp *stamp, unsigned flags, wr_arena *arena,
                                       wr_sketch *plain) {
    stamp->orientation = orientations[flags];
    stamp->orientation.is_present = true;
    return orient_pattern(&stamp->pattern, flags, arena) &&
           wr_erase_stamp_characters(stamp, arena, plain);
}

bool wr_load_oriented_pattern(wr_layout *layout, const wr_element *element, wr_carved_stamp *stamp,
                              wr_sketch *plain) {
    return load_stamp(layout, element, stamp) &&
           orient_stamp(stamp, choose_orientation(element, true, true), &layout->scratch, plain) &&
           wr_copy_stamp(stamp, &layout->temporary);
}

/* Clears `*fits` unless a body as wide as the corridors can enter the pattern of `stamp` and walk
 * over all of its floor. `margin` is the number of free cells around it. Returns false if
 * allocation fails. */
[[nodiscard]] static bool test_walkability(const wr_level_context *context,
                                           const wr_carved_stamp *stamp, int32_t margin,
                                           bool *fits) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    const wr_sketch *pattern = &stamp->pattern;
    int32_t width = wr_get_corridor_width(context);
    wr_footprint footprint;
    wr_bitmap cells;
    wr_shape floor, walkable;
    if (!wr_bitmap_init(&cells, scratch, pattern->width, pattern->height)) {
        return false;
    }
    for (wr_cell cell = {}; cell.y < pattern->height; cell.y++) {
        for (cell.x = 0; cell.x < pattern->width; cell.x++) {
            char tile = wr_get_sketch_tile(pattern, cell);
            *fits &= tile != '+' && tile != 's'; /* A drawn door is one cell wide. */
            if (wr_is_sketch_floor(tile)) {
                wr_set_cell(&cells, cell);
            }
        }
    }
    if (!wr_make_shape_from_bitmap(scratch, &cells, 0, 0, &floor) ||
        !wr_find_walkable_part(&floor, width, scratch, scratch, &walkable) ||
        !wr_find_door_ranges(pattern, width, WR_DOORS_ANYWHERE, scratch, &footprint)) {
        return false;
    }
    unsigned open_sides = 0;
    for (uint32_t i = 0; i < footprint.range_count; i++) {
        open_sides |= 1U << footprint.ranges[i].side;
    }
    /* A side that has no gap may be the only one that a corridor can approach. */
    *fits &= (margin > width ? open_sides != 0 : open_sides == WR_EXIT_BITS) &&
             wr_get_shape_area(&walkable) == wr_get_shape_area(&floor);
    return true;
}

/* The orientation flags of a stamp, and its top left cell in the level. */
typedef struct stamp_pose {
    unsigned flags;
    wr_cell origin;
} stamp_pose;

/* Carves `stamp`, which is that of `room`, at `pose`. Returns false after reporting an error. */
[[nodiscard]] static bool carve_stamp(const wr_level_context *context, wr_cell_masks *masks,
                                      wr_room_elements *elements, const wr_pending_room *room,
                                      wr_carved_stamp stamp, stamp_pose pose) {
    size_t first_room = context->level->rooms.count;
    wr_sketch pattern;
    return orient_stamp(&stamp, pose.flags, wr_get_pass_scratch(context), &pattern) &&
           wr_carve_pattern(context, masks, elements, &pattern, pose.origin, room) &&
           wr_record_stamp(context, masks, elements, stamp, pose.origin, first_room);
}

bool wr_carve_prefab(const wr_level_context *context, wr_cell_masks *masks,
                     wr_room_elements *elements, const wr_pending_room *room, wr_rect rect,
                     bool *fits) {
    const wr_level *level = context->level;
    wr_carved_stamp stamp;
    if (!load_stamp(context->layout, &room->element, &stamp)) {
        return false;
    }
    wr_sketch pattern = stamp.pattern;
    /* A margin of one free cell leaves a route around the prefab's rock. */
    rect = wr_inflate_rect(rect, -1);
    int32_t width = rect.right - rect.left;
    int32_t height = rect.bottom - rect.top;
    int turns = wr_get_quarter_turns(&room->element);
    bool fits_upright = pattern.width <= width && pattern.height <= height &&
                        (turns == WR_ANY_ROTATION || turns % 2 == 0);
    bool fits_transposed = pattern.height <= width && pattern.width <= height &&
                           (turns == WR_ANY_ROTATION || turns % 2 == 1);
    *fits = (fits_upright || fits_transposed) &&
            !wr_is_any_cell_set(&masks->features, wr_inflate_rect(rect, 1));
    if (!*fits) {
        return true;
    }
    unsigned flags = choose_orientation(&room->element, fits_upright, fits_transposed);
    int32_t margin = 1 + (WR_MIN(width, height) - WR_MAX(pattern.width, pattern.height)) / 2;
    if (context->extra_corridor_width > 0 && !test_walkability(context, &stamp, margin, fits)) {
        return false;
    }
    if (!*fits) {
        return true;
    }
    wr_cell size = flags & TRANSPOSE ? (wr_cell){pattern.height, pattern.width}
                                     : (wr_cell){pattern.width, pattern.height};
    wr_cell origin = {rect.left + (width - size.x) / 2, rect.top + (height - size.y) / 2};
    wr_rect tiles = {origin.x, origin.y, origin.x + size.x, origin.y + size.y};
    const wr_mirror *mirror = wr_find_twin_mirror(context, masks, wr_inflate_rect(tiles, 1));
    if (mirror &&
        wr_is_any_cell_set(&masks->features, wr_reflect_rect(mirror, wr_inflate_rect(tiles, 1)))) {
        mirror = NULL;
    }
    size_t room_count = level->rooms.count;
    size_t door_count = level->doors.count;
    if (!carve_stamp(context, masks, elements, room, stamp, (stamp_pose){flags, origin})) {
        return false;
    }
    if (mirror) {
        const wr_pending_room *twin = wr_make_twin_room(context, room);
        stamp_pose pose = {flags ^ (mirror->axis == WR_X ? MIRROR_X : MIRROR_Y),
                           wr_reflect_origin(mirror, tiles)};
        return twin && carve_stamp(context, masks, elements, twin, stamp, pose);
    }
    /* A prefab that is one room without doors can be joined along the tree like any other room. */
    if (level->is_thick && level->rooms.count == room_count + 1 &&
        level->doors.count == door_count) {
        wr_bitmap_fill_rect(&masks->claimed, rect.left, rect.top, rect.right, rect.bottom, false);
    }
    return true;
}

/* Fails with an error at the first floor tile that the pattern of `element` encloses, if any. */
[[nodiscard]] static bool validate_pattern(wr_layout *layout, const wr_element *element) {
    wr_sketch pattern;
    wr_cell cell;
    bool is_enclosed = false;
    wr_stamp_characters characters;
    if (!load_pattern(layout, element, &characters, &pattern) ||
        !wr_find_enclosed_floor(&pattern, &layout->scratch, &cell, &is_enclosed)) {
        return false;
    }
    if (!is_enclosed) {
        return true;
    }
    const char *advice = wr_get_sealed_floor_advice(&pattern, cell, &layout->scratch);
    wr_span span = pattern.line_starts
                       ? wr_get_sketch_span(&pattern, cell)
                       : wr_choose_item(element, WR_P_PATTERN, (size_t)cell.y)->span;
    return advice &&
           wr_fail_at(layout->error, WARREN_ERROR_IMPOSSIBLE, span,
                      "the stamp '%s' walls off its floor at row %d, column %d; %s",
                      element->style->kind.name, (int)cell.y + 1, (int)cell.x + 1, advice);
}

bool wr_fail_sealed_prefab(const wr_level_context *context, const wr_pending_rooms *rooms) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    const wr_element *element = context->element;
    for (size_t i = 0; i < rooms->count; i++) {
        if (!rooms->items[i].is_prefab) {
            continue;
        }
        element = &rooms->items[i].element;
        wr_arena_mark mark = wr_arena_get_mark(scratch);
        if (!validate_pattern(context->layout, element)) {
            return false;
        }
        wr_arena_rewind(scratch, mark);
    }
    return wr_fail_at(context->layout->error, WARREN_ERROR_IMPOSSIBLE,
                      wr_get_property_span(element, WR_P_PATTERN),
                      "a stamp walls off some of its floor; add a door or a gap to its outer wall");
}
