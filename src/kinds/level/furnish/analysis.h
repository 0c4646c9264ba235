/* Facts about a connected level that several passes read. Each is computed on first use. */
#ifndef WR_KINDS_LEVEL_FURNISH_ANALYSIS_H
#define WR_KINDS_LEVEL_FURNISH_ANALYSIS_H

#include "kinds/level/grid/exits.h"
#include "kinds/level/masks.h"

/* An exit from a room, which may or may not get a door. */
typedef struct wr_doorway {
    wr_cell inside;         /* The cell of the room. */
    wr_direction direction; /* Out of the room. */
    uint32_t room;
    bool is_narrow;   /* It has wall on both sides, as a door requires. */
    bool is_cut_edge; /* It is narrow and the only route between its sides. Set with `tree`. */
} wr_doorway;

/* Each member is empty until the function that its comment names has run. */
typedef struct wr_level_analysis {
    uint8_t *exits;                /* wr_ensure_exits: the exit bits of each cell. */
    WR_ARRAY(wr_doorway) doorways; /* wr_ensure_doorways. */
    /* wr_ensure_hidden_cells: whether each cell is behind an authored secret door. Stays NULL if
     * the level has no such door. */
    bool *is_hidden;
    struct wr_entrance_tree *tree;          /* wr_ensure_entrance_tree. */
    const struct wr_room_graph *room_graph; /* wr_restyle_rooms, before the rooms are sorted. */
    bool is_narrowed; /* wr_restore_doorways: the members describe wide doorways as one cell. */
} wr_level_analysis;

/* Computes `analysis->exits` unless it exists. Returns false if allocation fails. */
[[nodiscard]] static inline bool wr_ensure_exits(const wr_level_context *context,
                                                 wr_level_analysis *analysis) {
    if (!analysis->exits) {
        analysis->exits = wr_compute_exit_masks(context->level, context->arena);
    }
    return analysis->exits != NULL;
}

/* Returns whether the cell with index `cell_index` is behind an authored secret door. */
static inline bool wr_is_cell_hidden(const wr_level_analysis *analysis, uint32_t cell_index) {
    return analysis->is_hidden && analysis->is_hidden[cell_index];
}

#endif
