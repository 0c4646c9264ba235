/* The two traversals of a town's recipe: from zones to blocks, and from blocks to buildings. */
#ifndef WR_KINDS_TOWN_WARDS_H
#define WR_KINDS_TOWN_WARDS_H

#include "kinds/town/network.h"

/* What a piece inherits from its ancestors about the ground along its outline. */
typedef struct wr_block_border {
    double padding; /* The sum over the ancestors. */
    /* The widest of the ancestors' streets. A main street, which borders few of a piece's sides,
     * counts at half its width. */
    double street_width;
    uint32_t ward;      /* One more than the parcel index of the innermost ward, or 0. */
    bool is_surrounded; /* A street was added along every edge. */
    bool is_enclosed;   /* It is inside the wall, where no street is pruned. */
} wr_block_border;

/* A block that is built once the streets are known. Its shape extends to their centre lines. */
typedef struct wr_pending_block {
    wr_layout_node node;
    wr_block_border border;
    bool is_own_body; /* The element is a terrace or a building with no block around it. */
} wr_pending_block;

typedef WR_ARRAY(wr_pending_block) wr_pending_blocks;

/* Divides `site` into zones, wards and blocks, and appends to `network` and `blocks`. Returns false
 * after an error, which it reports as soon as the blocks so far must exceed the budget. */
[[nodiscard]] bool wr_lay_out_wards(const wr_town_site *site, wr_street_network *network,
                                    wr_pending_blocks *blocks);

/* Subtracts the streets of `network` from each of `blocks`, and fills it with lots, buildings and
 * trees. Returns false after an error. */
[[nodiscard]] bool wr_build_blocks(const wr_street_network *network,
                                   const wr_pending_blocks *blocks);

#endif
