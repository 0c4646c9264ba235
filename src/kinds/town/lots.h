/* The contents of a block: lots, buildings and trees. */
#ifndef WR_KINDS_TOWN_LOTS_H
#define WR_KINDS_TOWN_LOTS_H

#include "kinds/town/frontage.h"

typedef struct wr_lot {
    wr_shape shape;
    wr_segment front; /* Its longest edge on a street; a point if it has none. */
} wr_lot;

typedef WR_ARRAY(wr_lot) wr_lots;

/* Returns whether the piece with `seed` becomes a lot, by the `lot-chance` of `divider`. */
bool wr_becomes_lot(const wr_element *divider, wr_seed seed);

/* Appends to `lots`, in scratch memory, a row of lots along each edge of `node` that borders a
 * street. Returns false after an error. */
[[nodiscard]] bool wr_divide_terrace(wr_town_context *context, const wr_layout_node *node,
                                     const wr_frontage *frontage, wr_lots *lots);

/* Adds the building `element` to `lot`, whose region is `region`, at least `margin` inside it. Adds
 * nothing if the lot is too small or borders no street. Returns false after an error. */
[[nodiscard]] bool wr_add_building(wr_town_context *context, const wr_element *element,
                                   uint32_t region, const wr_lot *lot, double margin);

/* Adds the trees of `block`, at least `margin` inside it and clear of the town's buildings from
 * index `first_building` on. Returns false after an error. */
[[nodiscard]] bool wr_plant_trees(wr_town_context *context, const wr_layout_node *block,
                                  double margin, size_t first_building);

#endif
