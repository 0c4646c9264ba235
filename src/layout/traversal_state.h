/* The state of the traversal. Only files in src/layout include this header. */
#ifndef WR_LAYOUT_TRAVERSAL_STATE_H
#define WR_LAYOUT_TRAVERSAL_STATE_H

#include "base/interner.h"
#include "recipe/element.h"

typedef struct wr_traversal {
    int nesting_depth;
    size_t remaining_pass_count;

    wr_element root; /* Has the `reroll` list. Set only if there is one. */
    /* The seeds of the regions that `reroll` lists; a seed identifies a region's path. */
    wr_interner rerolled_seeds;
    /* How many times each is listed, indexed by its id in `rerolled_seeds`. */
    WR_ARRAY(uint32_t) reroll_counts;
} wr_traversal;

#endif
