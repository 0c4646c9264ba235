/* The kind of map "scene". */
#ifndef WR_KINDS_SCENE_OPS_H
#define WR_KINDS_SCENE_OPS_H

#include "layout/layout.h"
#include "map/map.h"

extern const wr_map_kind_ops wr_scene_ops;

/* Returns the scene data of `map`, or NULL if the map is of another kind. */
static inline struct wr_scene *wr_get_scene(const warren_map *map) {
    return map->ops == &wr_scene_ops ? map->data : NULL;
}

/* Sets the size of the image in `summary` from the ground that `root` stands on, if it has one.
 * Returns true. */
bool wr_summarize_scene(const wr_element *root, wr_map_summary *summary);

/* Prepares `drawable` for a scene: renders its image for a pixel medium, and sorts its faces into a
 * plan view for any other. Returns false after an error or an allocation failure. */
[[nodiscard]] bool wr_init_scene_drawable(wr_drawable *drawable);

/* Appends to `metrics` those of the region tree, and the face and sprite counts. Returns false if
 * allocation fails. */
[[nodiscard]] bool wr_compute_scene_stats(const wr_view *view, wr_arena *scratch,
                                          wr_metrics *metrics);

/* Adds one mesh to `model` for each pattern of the scene. Returns false if `model` fails. */
[[nodiscard]] bool wr_build_scene_model(wr_model *model, const wr_view *view);

/* The containers, solids and textures. The last row is all zeros. */
extern const wr_display wr_scene_displays[];

#endif
