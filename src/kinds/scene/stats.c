/* The statistics of a scene. */
#include "map/stats.h"
#include "kinds/scene/scene.h"

bool wr_compute_scene_stats(const wr_view *view, wr_arena *scratch, wr_metrics *metrics) {
    if (!wr_compute_tree_stats(view, scratch, metrics)) {
        return false;
    }
    const warren_map *map = view->map;
    wr_add_metric(metrics, "faces", (double)wr_get_scene(map)->faces.count);
    wr_add_metric(metrics, "sprites", (double)wr_get_scene(map)->sprites.count);
    return true;
}
