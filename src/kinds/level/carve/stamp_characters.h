/* The characters of a stamp's pattern that stand for its props and terrain. They are carved as
 * floor, and recorded for a later pass to furnish. */
#ifndef WR_KINDS_LEVEL_CARVE_STAMP_CHARACTERS_H
#define WR_KINDS_LEVEL_CARVE_STAMP_CHARACTERS_H

#include "kinds/level/contents.h"

constexpr size_t WR_ASCII_COUNT = 128;

/* Sets of distinct characters, as strings. */
typedef struct wr_stamp_characters {
    char all[WR_ASCII_COUNT];
    char blocking[WR_ASCII_COUNT]; /* Of the props that block movement. */
} wr_stamp_characters;

/* Stores in `*characters` the `character` of every element that the `props` or `terrain` of `stamp`
 * can name. Returns false after reporting an error. */
[[nodiscard]] bool wr_collect_stamp_characters(wr_layout *layout, const wr_element *stamp,
                                               wr_stamp_characters *characters);

/* Stores in `*plain` the pattern of `stamp` with floor for its characters. Returns false if
 * allocation in `arena` fails. */
[[nodiscard]] bool wr_erase_stamp_characters(const wr_carved_stamp *stamp, wr_arena *arena,
                                             wr_sketch *plain);

/* Replaces the tiles and characters of `stamp` by copies in `arena`. Returns false if allocation
 * fails. */
[[nodiscard]] bool wr_copy_stamp(wr_carved_stamp *stamp, wr_arena *arena);

/* Reports an error and returns false if the blocking props of `pattern`, which is that of `stamp`,
 * cut off floor that its walls do not. */
[[nodiscard]] bool wr_validate_stamp_props(wr_layout *layout, const wr_element *stamp,
                                           const wr_sketch *pattern,
                                           const wr_stamp_characters *characters);

/* Gives the rooms from index `first_room` on the orientation of `stamp`, which was just carved at
 * `origin`. If it has characters, appends a copy to `elements` and keeps stairs and keys off them.
 * Returns false if allocation fails. */
[[nodiscard]] bool wr_record_stamp(const wr_level_context *context, wr_cell_masks *masks,
                                   wr_room_elements *elements, wr_carved_stamp stamp,
                                   wr_cell origin, size_t first_room);

#endif
