/* Adds rooms, features and doors to a level that is being generated, and looks them up. */
#ifndef WR_KINDS_LEVEL_CONTENTS_H
#define WR_KINDS_LEVEL_CONTENTS_H

#include "base/sort.h"
#include "kinds/level/carve/outline.h"
#include "kinds/level/masks.h"

/* A region in which the recipe requests a room, a prefab or a ring that is not carved yet. */
typedef struct wr_pending_room {
    wr_element element;
    uint32_t region;
    bool is_prefab; /* It has `display: stamp`. */
} wr_pending_room;

typedef WR_ARRAY(wr_pending_room) wr_pending_rooms;

/* A stamp with the characters that stand for its props and terrain. */
typedef struct wr_carved_stamp {
    wr_sketch pattern; /* As oriented in the level. */
    wr_stamp_orientation orientation;
    const char *characters;
    /* Set by wr_record_stamp. */
    wr_cell origin;
    uint32_t first_room, end_room; /* The range of the indices of its rooms. */
} wr_carved_stamp;

/* The recipe elements of a level's rooms. */
typedef struct wr_room_elements {
    /* Parallel to `level->rooms` until a pass sorts the rooms by number. */
    WR_ARRAY(const wr_element *) by_room;
    bool has_door_overrides; /* Some room declares its own `doors`. */
    bool has_door_types;     /* Some room declares its own `door-type`. */
    bool has_furnishings;    /* Some room has its own `props` or `terrain`. */
    bool has_text;           /* Some room has a `name`, `note`, `purpose` or custom data. */
    bool has_templates;      /* Some room's name or note has a text(). Set with `purposes`. */
    bool has_role_selectors; /* Some room's style depends on its roles. */
    /* Parallel to `by_room`, or NULL before the rooms are named. An element has no style if its
     * room has no purpose. */
    wr_element *purposes;
    /* Parallel to `by_room`: each room's index after the sort by number, or NULL before it. */
    uint32_t *sorted_indices;
    WR_ARRAY(wr_carved_stamp) stamps; /* Those that have characters. */
} wr_room_elements;

/* Appends a room with the floor `shape`, which has `outline`, to the level, and its element to
 * `elements`. The cells of `shape` must be in the map's arena, and `pending_room` must outlive the
 * last pass. Returns false if allocation fails. */
[[nodiscard]] bool wr_add_room(const wr_level_context *context, wr_room_elements *elements,
                               const wr_pending_room *pending_room, const wr_shape *shape,
                               wr_room_outline outline);

/* Appends `feature` to the level and sets its cell in `masks->features` and `masks->retained`.
 * Returns false if allocation fails. */
[[nodiscard]] bool wr_add_feature(const wr_level_context *context, wr_cell_masks *masks,
                                  wr_feature feature);

/* Appends a door on `edge` to the level and sets it in `masks->doors`. Returns false if allocation
 * fails. */
[[nodiscard]] bool wr_add_door(const wr_level_context *context, wr_cell_masks *masks, wr_edge edge,
                               wr_door_kind kind);

/* Like wr_add_door, for a copy of `door`, which belongs to another level of the same size. */
[[nodiscard]] bool wr_copy_door(const wr_level_context *context, wr_cell_masks *masks,
                                const wr_door *door);

/* The next three functions are the steps of wr_add_room, for a caller that adds many rooms and
 * updates both counts itself. */

/* Reserves capacity for `extra_count` more rooms. Returns false if allocation fails. */
[[nodiscard]] static inline bool wr_reserve_rooms(const wr_level_context *context,
                                                  wr_room_elements *elements, size_t extra_count) {
    size_t count = elements->by_room.count + extra_count;
    return WR_RESERVE(context->layout->arena, &context->level->rooms, count) &&
           WR_RESERVE(context->arena, &elements->by_room, count);
}

/* Sets the flags of `elements` that the style of `room` implies. */
void wr_record_room_style(wr_room_elements *elements, const wr_element *room);

/* Stores a room and its element at `index`, which must be within the reserved capacity. */
static inline void wr_set_room(wr_level *level, wr_room_elements *elements, size_t index,
                               const wr_pending_room *pending_room, wr_shape shape) {
    elements->by_room.items[index] = &pending_room->element;
    level->rooms.items[index] = (wr_room){.shape = shape,
                                          .number = (uint32_t)index + 1,
                                          .region = pending_room->region,
                                          .kind = pending_room->element.style->kind_index};
}

/* Sorts the doors of `level` by row, column and side. Returns false if allocation fails. */
[[nodiscard]] bool wr_sort_doors(wr_level *level, wr_arena *scratch);

/* Returns the door on `edge`, which must exist. The doors of `level` must be sorted. */
wr_door *wr_find_door(const wr_level *level, wr_edge edge);

/* Sorts the `count` entries of `order`, and permutes the `items` that they index, of `size` bytes
 * each, to match. Returns false if allocation fails. */
[[nodiscard]] bool wr_sort_items(void *items, size_t size, wr_sort_entry *order, size_t count,
                                 wr_arena *scratch);

/* How suitable a cell is for a feature, from worst to best. */
typedef enum wr_cell_rating {
    WR_CELL_UNAVAILABLE,
    WR_CELL_BLOCKS_EXIT,
    WR_CELL_ACCEPTABLE,
    WR_CELL_PREFERRED
} wr_cell_rating;

/* Returns the rating of `cell` of `room`, given the cell's exit bits `exits`. In a rectangle, cells
 * next to a wall are preferred. In any other shape those away from the walls are, because a feature
 * would interrupt a wall that is drawn as a curve or a diagonal. */
wr_cell_rating wr_rate_feature_cell(const wr_room *room, wr_cell cell, unsigned exits);

/* Stores in `*free_cell` an unoccupied cell of `room` with the best rating. `exits` has the exit
 * bits of each cell. If `changes_tile` is true, cells fixed by the sketch are excluded. Returns
 * false if no cell qualifies. */
[[nodiscard]] bool wr_find_free_cell(const wr_level_context *context, const wr_cell_masks *masks,
                                     const uint8_t *exits, const wr_room *room, bool changes_tile,
                                     wr_seed seed, wr_cell *free_cell);

/* As wr_find_free_cell with `changes_tile`, but takes the first or the last such cell in reading
 * order, which leaves the centre of `room` and the middles of its walls to furniture. */
[[nodiscard]] bool wr_find_outer_free_cell(const wr_level_context *context,
                                           const wr_cell_masks *masks, const uint8_t *exits,
                                           const wr_room *room, wr_seed seed, wr_cell *free_cell);

#endif
