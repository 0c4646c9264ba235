/* The sequence of passes that generates one level, and the state that it hands to them. */
#ifndef WR_KINDS_LEVEL_PIPELINE_H
#define WR_KINDS_LEVEL_PIPELINE_H

#include "kinds/level/carve/districts.h"
#include "kinds/level/furnish/analysis.h"
#include "kinds/level/props/furnishings.h"
#include "kinds/level/reroll/merge.h"

/* Owns the state of one level's generation. No pass sees this struct: the table in pipeline.c gives
 * each the members that it needs. */
typedef struct wr_level_builder {
    wr_level_context context;
    wr_cell_masks masks;
    wr_districts districts;
    wr_room_elements room_elements;
    wr_level_analysis analysis;
    wr_furnishings furnishings;
    struct wr_shuffle_bag *shuffle_bags;       /* For room text; carried from level to level. */
    const struct wr_text_record **text_record; /* NULL unless the recipe has rerolls. */
    wr_room_records *room_records;             /* NULL unless the recipe has rerolls. */
    bool may_have_dead_ends;  /* A pass has carved corridors that may lead nowhere. */
    int64_t loop_count;       /* 0 if no pass has counted the loops. */
    unsigned looped_quarters; /* The quarters in which a street forms a loop. */
} wr_level_builder;

/* Returns the builder of the level that contains the current element, or NULL outside a level. */
static inline wr_level_builder *wr_get_level_builder(const wr_layout *layout) {
    return wr_has_levels(layout->map) ? layout->scope.state : NULL;
}

/* Runs the passes that the level of `builder` needs. Returns false after reporting an error. */
[[nodiscard]] bool wr_run_level_passes(wr_level_builder *builder);

/* Runs only the passes from the roles on, for a level whose walls, doors and stairs are complete.
 * Returns false after reporting an error. */
[[nodiscard]] bool wr_run_furnishing_passes(wr_level_builder *builder);

#endif
