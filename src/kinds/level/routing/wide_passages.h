/* The passages that are more than one cell wide.
 *
 * While stairs, secrets, doors and locks are placed, the doorway at each end of such a passage is
 * narrowed to its first cell. The level then has the same routes and loops as it will when the
 * doorways are restored, and those passes need to know only narrow doorways. */
#ifndef WR_KINDS_LEVEL_ROUTING_WIDE_PASSAGES_H
#define WR_KINDS_LEVEL_ROUTING_WIDE_PASSAGES_H

#include "kinds/level/furnish/doorways.h"
#include "kinds/level/routing/narrow_gaps.h"

typedef struct wr_wide_passage {
    wr_passage_end ends[2]; /* At the west or north cell of each doorway. */
    int32_t width;
    int32_t length; /* In steps from one doorway to the other, including the cells of doors. */
    /* It has no branch, and the walls at its ends are straight, so it can be hidden whole. */
    bool is_concealable;
} wr_wide_passage;

typedef struct wr_wide_passages {
    WR_ARRAY(wr_wide_passage) list;
    uint32_t *numbers; /* By edge: 1 more than the index of the passage that ends there, or 0. */
    wr_narrow_gap_list
        narrow_gaps; /* Those that the level had before its doorways were narrowed. */
} wr_wide_passages;

/* Adds `passage` to `masks->wide_passages`. Returns false if allocation fails. */
[[nodiscard]] bool wr_add_wide_passage(const wr_level_context *context, wr_cell_masks *masks,
                                       wr_wide_passage passage);

/* Returns the index of `edge` of `level` in `wr_wide_passages.numbers`. */
static inline size_t wr_get_edge_index(const wr_level *level, wr_edge edge) {
    return 2 * (size_t)wr_get_cell_index(level, edge.cell) + edge.side;
}

/* Returns the passage that has a doorway whose door would be on `edge`, or NULL. */
static inline const wr_wide_passage *
wr_find_wide_passage(const wr_level *level, const wr_cell_masks *masks, wr_edge edge) {
    const wr_wide_passages *passages = masks->wide_passages;
    uint32_t number = passages ? passages->numbers[wr_get_edge_index(level, edge)] : 0;
    return number > 0 ? &passages->list.items[number - 1] : NULL;
}

/* Returns the width of a door on `edge`. */
static inline int32_t wr_get_doorway_width(const wr_level *level, const wr_cell_masks *masks,
                                           wr_edge edge) {
    const wr_wide_passage *passage = wr_find_wide_passage(level, masks, edge);
    return passage ? passage->width : 1;
}

/* Narrows each doorway of `masks->wide_passages` that has wall on both sides. The others get no
 * door. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_narrow_doorways(const wr_level_context *context, wr_cell_masks *masks);

/* Completes `analysis`, which then has one doorway for each wide one, and restores the doorways.
 * Returns false after reporting an error. */
[[nodiscard]] bool wr_restore_doorways(const wr_level_context *context, const wr_cell_masks *masks,
                                       wr_level_analysis *analysis);

#endif
