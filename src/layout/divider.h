/* The state of one division, which the driver, its kernel and the limit checks share. */
#ifndef WR_LAYOUT_DIVIDER_H
#define WR_LAYOUT_DIVIDER_H

#include "layout/divide.h"
#include "split/split.h"

/* A piece that has yet to be divided or made a leaf. */
typedef struct wr_pending_piece {
    wr_seed seed;
    double target_leaf_count; /* The number of leaves to divide it into. */
    uint32_t region;
    bool may_stop; /* False for the container and its components, which ignore `stop-chance`. */
} wr_pending_piece;

typedef struct wr_divider {
    wr_layout *layout;
    wr_split_settings settings;
    double stop_chance;
    double target_leaf_count;   /* Of the whole container. */
    bool counts_leaves;         /* The target comes from `leaf-count`, not `iterations-count`. */
    bool takes_count;           /* The splitter receives the number of pieces to make. */
    bool has_fixed_piece_count; /* The recipe sets the number of pieces in each split. */
    bool uses_kernel;           /* See wr_can_bisect_boxes. */
    wr_arena split_arena;       /* Rewound before each split. */
    WR_ARRAY(wr_pending_piece) stack;
    wr_leaves *leaves; /* NULL if the caller does not need them. */
} wr_divider;

/* Returns a divider with the settings of the splitter `element` in `container`. It allocates
 * nothing until it is used. */
wr_divider wr_make_divider(wr_layout *layout, const wr_element *element, const wr_shape *container);

/* Returns whether the target leaf count of `piece` calls for a split, and `stop_chance` does not
 * prevent it. */
static inline bool wr_should_split(wr_pending_piece piece, double stop_chance) {
    return piece.target_leaf_count >= 1.5 &&
           !(stop_chance > 0 && piece.may_stop &&
             wr_random_bool(WR_DERIVE_NAMED_SEED(piece.seed, "stop"), stop_chance));
}

/* Returns whether the kernel applies: the splitter is a box bisector, the count is in
 * iterations, and `container` is a box of at least the minimum size. */
bool wr_can_bisect_boxes(const wr_divider *divider, const wr_shape *container);

/* Processes the stack with the same result as the driver, but faster. Returns when the stack is
 * empty or its top piece needs the driver: one with fractional coordinates, or one for which an
 * array must grow. */
void wr_bisect_boxes(wr_divider *divider);

#endif
