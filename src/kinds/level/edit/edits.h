/* Applies edits to the levels of a finished map. */
#ifndef WR_KINDS_LEVEL_EDIT_EDITS_H
#define WR_KINDS_LEVEL_EDIT_EDITS_H

#include "kinds/level/grid/steps.h"
#include "map/deserializer.h"

constexpr size_t WR_MAX_PROP_KIND_LENGTH = 64;

/* Returns a map, to be freed, whose first level has one prop of `kind` from the built-in library.
 * `kind` is a name of at most WR_MAX_PROP_KIND_LENGTH bytes. Returns NULL after setting `error`. */
typedef warren_map *wr_prop_generator(const char *kind, const warren_allocator *allocator,
                                      warren_error *error);

/* One edit, and the level that it applies to. */
typedef struct wr_edit {
    wr_deserializer *reader; /* An edit that cannot be applied fails it, and changes nothing. */
    const wr_data_node *object;
    wr_level *level;
    wr_prop_generator *generate_prop;
} wr_edit;

/* As warren_map_apply_edits. Returns false after setting `error`, or if allocation fails. */
[[nodiscard]] bool wr_apply_edits(warren_map *map, const warren_data *edits,
                                  wr_prop_generator *generate_prop, warren_error *error);

/* Returns the cell in the member `key` of `edit`, which must be an [x, y] inside its level. */
wr_cell wr_read_edit_cell(const wr_edit *edit, const char *key);

/* Each applies the edit of that name. */
void wr_apply_door_edit(const wr_edit *edit);
void wr_apply_add_prop_edit(const wr_edit *edit);
void wr_apply_move_prop_edit(const wr_edit *edit);
void wr_apply_remove_prop_edit(const wr_edit *edit);

#endif
