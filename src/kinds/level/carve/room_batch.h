/* A fast path that carves rectangular rooms in one scan of the level, without a loop over the rows
 * of each. A room toggles its columns in its first row and in the row below its last, so a running
 * XOR down each column yields the floor. */
#ifndef WR_KINDS_LEVEL_CARVE_ROOM_BATCH_H
#define WR_KINDS_LEVEL_CARVE_ROOM_BATCH_H

#include "kinds/level/carve/districts.h"

/* Rooms that are added to the level but not yet carved. Each bitmap has one more row and column
 * than the level. */
typedef struct wr_room_batch {
    bool has_obstacles; /* Something was carved before the rooms. */
    size_t stride;      /* Words per row. */
    uint64_t *floor_toggles;
    uint64_t *first_column_toggles; /* Thin levels only. */
    uint64_t *first_rows;           /* Thin levels only. These bits are set, not toggled. */
} wr_room_batch;

/* Makes `*batch` empty, in scratch memory. Returns false if allocation fails. */
[[nodiscard]] bool wr_init_room_batch(const wr_level_context *context, wr_cell_masks *masks,
                                      wr_room_batch *batch);

/* Adds pending rooms from `first` up to `end` to the level and to `batch`, with the same result as
 * the general path, and subtracts their areas from `*cells_left`. Stops at the first that is not a
 * free rectangle without pillars and returns it, or returns `end`. Capacity for all of the rooms
 * must be reserved. */
const wr_pending_room *wr_batch_rooms(const wr_level_context *context, const wr_cell_masks *masks,
                                      wr_room_elements *elements, const wr_pending_room *first,
                                      const wr_pending_room *end, wr_room_batch batch,
                                      int64_t *cells_left);

/* Carves the rooms of `batch`. In a thin level, also marks them as claimed and walled. */
void wr_carve_room_batch(const wr_level *level, wr_cell_masks *masks, wr_room_batch batch);

#endif
