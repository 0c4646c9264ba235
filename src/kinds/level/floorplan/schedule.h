/* Orders the edges of a plane graph from the inside out: each step adds a bridge or an ear to the
 * outer face of what the earlier steps added, and a node is enclosed only once it has all its
 * edges. The outer face is unbounded, so no step can run out of space. */
#ifndef WR_KINDS_LEVEL_FLOORPLAN_SCHEDULE_H
#define WR_KINDS_LEVEL_FLOORPLAN_SCHEDULE_H

#include "kinds/level/floorplan/blocks.h"

/* The `edge_count` consecutive half-edges of one face, from `first` to `last`. The tail of `first`
 * exists. If `first` is a bridge, its head is new. Otherwise the half-edges are an ear: they
 * complete their face, the head of `last` exists, and the nodes in between are new. */
typedef struct wr_growth_step {
    uint32_t first, last;
    uint32_t edge_count;
} wr_growth_step;

typedef WR_ARRAY(wr_growth_step) wr_schedule;

/* Stores in `*schedule` the steps that build the graph of `tree` from its root. Returns false if
 * allocation fails. */
[[nodiscard]] bool wr_schedule_growth(const wr_block_tree *tree, wr_arena *arena,
                                      wr_schedule *schedule);

#endif
