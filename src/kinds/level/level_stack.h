/* The levels of one map, and what they are generated from. */
#ifndef WR_KINDS_LEVEL_LEVEL_STACK_H
#define WR_KINDS_LEVEL_LEVEL_STACK_H

#include "kinds/level/reroll/merge.h"
#include "kinds/level/reroll/state.h"

typedef struct wr_level_stack {
    wr_layout *layout;
    wr_layout_node node; /* The element with `display: level`, and the shape of every level. */
    wr_level *levels;
    size_t level_count;
    uint32_t first_region;               /* The levels' regions are consecutive. */
    wr_sketch sketch;                    /* Of the first level. It has no tiles if there is none. */
    struct wr_mission_plan *plans;       /* By level. NULL unless the element has a `graph`. */
    struct wr_shuffle_bag *shuffle_bags; /* For room text; carried from level to level. */
    const struct wr_text_record *text_record; /* The latest; NULL unless the recipe has rerolls. */
    wr_room_records room_records;             /* Empty unless the recipe has rerolls. */
} wr_level_stack;

/* Returns the seed of the level with `index` before any reroll of that level. The first level's is
 * that of the stack, so it does not depend on the number of levels. */
static inline wr_seed wr_get_level_seed(const wr_level_stack *stack, size_t index) {
    wr_seed seed = stack->node.element.seed;
    return index == 0 ? seed : wr_derive_seed(WR_DERIVE_NAMED_SEED(seed, "level"), index);
}

/* Generates the level of `stack` with `index`. The levels above it must exist. `reroll` is NULL the
 * first time. Returns false after reporting an error, or if `reroll` is rejected. */
[[nodiscard]] bool wr_build_stacked_level(wr_level_stack *stack, size_t index, wr_reroll *reroll);

#endif
