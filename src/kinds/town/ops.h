/* The kind of map "town". */
#ifndef WR_KINDS_TOWN_OPS_H
#define WR_KINDS_TOWN_OPS_H

#include "layout/layout.h"
#include "map/map.h"

extern const wr_map_kind_ops wr_town_ops;

/* Returns the town data of `map`, or NULL if the map is of another kind. */
static inline struct wr_town *wr_get_town(const warren_map *map) {
    return map->ops == &wr_town_ops ? map->data : NULL;
}

/* Prepares `drawable` to draw its town. Returns false if out of memory. */
[[nodiscard]] bool wr_init_town_drawable(wr_drawable *drawable);

/* Adds the statistics of the town in `view` to `metrics`. Returns false if out of memory. */
[[nodiscard]] bool wr_compute_town_stats(const wr_view *view, wr_arena *scratch,
                                         wr_metrics *metrics);

/* Adds the meshes of the town in `view` to `model`. Returns false if the model fails. */
[[nodiscard]] bool wr_build_town_model(wr_model *model, const wr_view *view);

/* The town's displays. The table ends with a row of zeros. */
extern const wr_display wr_town_displays[];

#endif
