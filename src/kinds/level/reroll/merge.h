/* The passes that combine the new rooms of a reroll with the kept ones and their contents. */
#ifndef WR_KINDS_LEVEL_REROLL_MERGE_H
#define WR_KINDS_LEVEL_REROLL_MERGE_H

#include "kinds/level/contents.h"
#include "kinds/level/furnish/entrance_tree.h"

/* A room's element, identified by the room's bounds. */
typedef struct wr_room_record {
    const wr_level *level;
    wr_rect bounds;
    wr_element element;
} wr_room_record;

/* The elements of all rooms that have been generated, oldest first. */
typedef WR_ARRAY(wr_room_record) wr_room_records;

/* Appends the rooms of the level to `records`. Returns false if allocation fails. */
[[nodiscard]] bool wr_record_rooms(const wr_level_context *context,
                                   const wr_room_elements *elements, wr_room_records *records);

/* For WR_REROLL_CONTENTS, in place of the passes that generate geometry: copies the previous level,
 * and gives the rooms in the region their elements of `records` with new seeds. Returns false after
 * an error. */
[[nodiscard]] bool wr_reuse_geometry(const wr_level_context *context, wr_cell_masks *masks,
                                     wr_room_elements *elements, wr_level_analysis *analysis,
                                     const wr_room_records *records);

/* Appends the kept rooms to the level, with an element that gives them no contents. Returns false
 * if allocation fails. */
[[nodiscard]] bool wr_add_kept_rooms(const wr_level_context *context, wr_room_elements *elements);

/* Gives the kept rooms their numbers and contents back, and the new rooms the unused numbers in
 * order of distance. Returns false if allocation fails. */
[[nodiscard]] bool wr_merge_contents(const wr_level_context *context, const wr_entrance_tree *tree,
                                     wr_room_elements *elements);

/* Gives the level its wandering table back, and each street that has fixed cells its name. */
void wr_merge_level_text(const wr_level_context *context);

#endif
