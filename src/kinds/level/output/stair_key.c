#include "kinds/level/output/stair_key.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/math.h"
#include "base/text.h"
#include "kinds/level/grid/cell_set.h"
#include "kinds/level/storey.h"

/* Stairs in a passage are located by a room at most this many cells away along both axes. */
constexpr int32_t MAX_ROOM_DISTANCE = 12;
constexpr size_t LOCATION_CAPACITY = 96;

/* What is known about the cells of one level. */
typedef struct level_lookup {
    const wr_level *level;  /* NULL if the map has no such level. */
    uint32_t *room_numbers; /* By cell index; 0 outside the rooms. */
    wr_bitmap stairs_up, stairs_down;
} level_lookup;

/* Fills `*lookup` for the level of `map` at `index`, which may be out of range. Returns false if
 * allocation fails. */
[[nodiscard]] static bool init_lookup(level_lookup *lookup, const warren_map *map, size_t index,
                                      wr_arena *arena) {
    *lookup = (level_lookup){};
    if (index >= map->level_count) {
        return true;
    }
    const wr_level *level = lookup->level = &wr_get_levels(map)[index];
    lookup->room_numbers =
        WR_NEW_ZEROED(arena, uint32_t, (size_t)level->width *(size_t)level->height);
    if (!lookup->room_numbers ||
        !wr_bitmap_init(&lookup->stairs_up, arena, level->width, level->height) ||
        !wr_bitmap_init(&lookup->stairs_down, arena, level->width, level->height)) {
        return false;
    }
    for (size_t i = 0; i < level->rooms.count; i++) {
        const wr_room *room = &level->rooms.items[i];
        wr_label_shape_cells(level, &room->shape, room->number, lookup->room_numbers);
    }
    for (size_t i = 0; i < level->features.count; i++) {
        wr_feature feature = level->features.items[i];
        if (wr_is_stairs(feature.kind)) {
            wr_set_cell(feature.kind == WR_STAIRS_UP ? &lookup->stairs_up : &lookup->stairs_down,
                        feature.cell);
        }
    }
    return true;
}

/* Returns the number of the room nearest to `cell` in a straight line, or 0 if none is within
 * MAX_ROOM_DISTANCE. */
static uint32_t find_nearest_room(const level_lookup *lookup, wr_cell cell) {
    const wr_level *level = lookup->level;
    wr_rect rect =
        wr_intersect_rects(wr_inflate_rect(wr_make_rect_from_cells(cell, cell), MAX_ROOM_DISTANCE),
                           (wr_rect){0, 0, level->width, level->height});
    uint32_t nearest = 0;
    int32_t min_distance = INT32_MAX;
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            uint32_t number = lookup->room_numbers[wr_get_cell_index(level, (wr_cell){x, y})];
            int32_t distance = (x - cell.x) * (x - cell.x) + (y - cell.y) * (y - cell.y);
            if (number > 0 && distance < min_distance) {
                nearest = number;
                min_distance = distance;
            }
        }
    }
    return nearest;
}

/* Writes to `text` the room that contains `cell`, or else the room that its passage is near. */
static void format_location(const level_lookup *lookup, wr_cell cell,
                            char text[LOCATION_CAPACITY]) {
    uint32_t number = lookup->room_numbers[wr_get_cell_index(lookup->level, cell)];
    bool is_in_room = number > 0;
    number = is_in_room ? number : find_nearest_room(lookup, cell);
    if (number > 0) {
        snprintf(text, LOCATION_CAPACITY, "%sroom %" PRIu32, is_in_room ? "" : "a passage near ",
                 number);
    } else {
        snprintf(text, LOCATION_CAPACITY, "a passage");
    }
}

/* Fills `*entry` for `stairs` on the level of `current`. `adjacent` is the level in their
 * direction, whose number is `adjacent_number`. Returns false if allocation fails. */
[[nodiscard]] static bool describe_flight(wr_feature stairs, const level_lookup *current,
                                          const level_lookup *adjacent, size_t adjacent_number,
                                          wr_arena *arena, wr_stair_entry *entry) {
    bool is_up = stairs.kind == WR_STAIRS_UP;
    bool has_landing =
        wr_is_cell_set(is_up ? &adjacent->stairs_down : &adjacent->stairs_up, stairs.cell);
    char location[LOCATION_CAPACITY];
    char text[4 * LOCATION_CAPACITY];
    if (has_landing) {
        format_location(adjacent, stairs.cell, location);
        snprintf(text, sizeof text, "%s on level %d", location, (int)adjacent_number);
        entry->landing = wr_copy_text(arena, text, strlen(text));
        if (!entry->landing) {
            return false;
        }
    }
    format_location(current, stairs.cell, location);
    snprintf(text, sizeof text, "Stairs %s in %s (column %d, row %d): %s%s", is_up ? "up" : "down",
             location, (int)stairs.cell.x + 1, (int)stairs.cell.y + 1, has_landing ? "to " : "",
             has_landing                                            ? entry->landing
             : is_up && !adjacent->level && !current->level->storey ? "the entrance"
                                                                    : "off the map");
    entry->summary = wr_copy_text(arena, text, strlen(text));
    return entry->summary != NULL;
}

const wr_stair_entry *wr_describe_stairs(const warren_map *map, const wr_level *level,
                                         wr_arena *arena) {
    size_t index = (size_t)(level - wr_get_levels(map));
    wr_stair_entry *entries = WR_NEW_ZEROED(arena, wr_stair_entry, level->features.count);
    wr_arena scratch = wr_make_arena(&arena->allocator);
    level_lookup above, current, below;
    size_t above_index = wr_find_adjacent_level(map, index, true);
    size_t below_index = wr_find_adjacent_level(map, index, false);
    bool ok = entries && init_lookup(&above, map, above_index, &scratch) &&
              init_lookup(&current, map, index, &scratch) &&
              init_lookup(&below, map, below_index, &scratch);
    for (size_t i = 0; ok && i < level->features.count; i++) {
        wr_feature feature = level->features.items[i];
        bool is_up = feature.kind == WR_STAIRS_UP;
        ok = !wr_is_stairs(feature.kind) ||
             describe_flight(feature, &current, is_up ? &above : &below,
                             (is_up ? above_index : below_index) + 1, arena, &entries[i]);
    }
    wr_arena_free(&scratch);
    return ok ? entries : NULL;
}
