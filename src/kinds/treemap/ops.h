/* The kind of map "treemap". */
#ifndef WR_KINDS_TREEMAP_OPS_H
#define WR_KINDS_TREEMAP_OPS_H

#include "layout/layout.h"
#include "map/map.h"

extern const wr_map_kind_ops wr_treemap_ops;

/* Returns the treemap data of `map`, or NULL if the map is of another kind. */
static inline struct wr_treemap *wr_get_treemap(const warren_map *map) {
    return map->ops == &wr_treemap_ops ? map->data : NULL;
}

/* Assigns colours and the legend, and sets `drawable->draw`. Returns false if memory runs out. */
[[nodiscard]] bool wr_init_treemap_drawable(wr_drawable *drawable);

/* Adds the tree's metrics, the total value and the leaves' mean aspect ratio to `metrics`. Returns
 * false if memory runs out. */
[[nodiscard]] bool wr_compute_treemap_stats(const wr_view *view, wr_arena *scratch,
                                            wr_metrics *metrics);

/* The displays of this kind, ended by a zeroed row. */
extern const wr_display wr_treemap_displays[];

#endif
