/* The pass that gives rooms their names and notes. A choice() without weights is sampled without
 * replacement, so no item repeats until all have been used, on one level or across several. */
#ifndef WR_KINDS_LEVEL_FURNISH_NAMES_H
#define WR_KINDS_LEVEL_FURNISH_NAMES_H

#include "kinds/level/contents.h"

typedef struct wr_shuffle_bag wr_shuffle_bag;

/* The elements whose values of a property are joined into a room's text. One that adds nothing has
 * no style. */
typedef struct wr_text_sources {
    const wr_element *first, *second;
    bool has_template;
} wr_text_sources;

/* Returns the sources of `property`, the name or the note, of `room`, which has `purpose`. */
wr_text_sources wr_get_text_sources(const wr_level_context *context, const wr_element *room,
                                    const wr_element *purpose, wr_property property);

/* Sets the `data` of every room, and each `name` and `note` that has no text(). `*bags` is the
 * sampling state that the previous level left, or NULL, and receives that for the next. Returns
 * false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_name_rooms(const wr_level_context *context, wr_room_elements *elements,
                                 wr_shuffle_bag **bags);

#endif
