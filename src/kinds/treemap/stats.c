/* The statistics of a treemap. */
#include "map/stats.h"
#include "kinds/treemap/treemap.h"

/* The ratio of a sliver is capped, so that the mean stays finite. */
constexpr double MAX_ASPECT_RATIO = 1e9;

bool wr_compute_treemap_stats(const wr_view *view, wr_arena *scratch, wr_metrics *metrics) {
    if (!wr_compute_tree_stats(view, scratch, metrics)) {
        return false;
    }
    const warren_map *map = view->map;
    double leaf_count = 0;
    double ratio_sum = 0;
    for (size_t i = 0; i < map->tree.count; i++) {
        wr_box box = wr_get_region_shape(&map->tree.items[i]).box;
        double longer = wr_get_longer_side(box);
        double shorter = wr_get_shorter_side(box);
        if (map->tree.items[i].child_count == 0 && shorter > 0) {
            ratio_sum += WR_MIN(longer / shorter, MAX_ASPECT_RATIO);
            leaf_count++;
        }
    }
    wr_add_metric(metrics, "value", wr_get_treemap(map)->nodes[0].value);
    wr_add_metric(metrics, "mean_aspect_ratio", wr_divide_or_zero(ratio_sum, leaf_count));
    return true;
}
