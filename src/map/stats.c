#include "map/stats.h"

#include "base/assert.h"
#include "base/math.h"
#include "geometry/measure.h"

void wr_add_metric(wr_metrics *metrics, const char *name, double value) {
    WR_ASSERT(metrics->count < WR_MAX_METRIC_COUNT);
    /* Larger values have no decimals to lose, and might overflow. */
    double rounded = fabs(value) < 1e9 ? round(value * 1e6) / 1e6 : value;
    metrics->items[metrics->count++] = (wr_metric){name, rounded};
}

bool wr_compute_tree_stats(const wr_view *view, wr_arena *scratch, wr_metrics *metrics) {
    const wr_tree *tree = &view->map->tree;
    uint32_t *depths = WR_NEW(scratch, uint32_t, tree->count);
    uint32_t max_depth = 0;
    double leaf_count = 0;
    double total_area = 0;
    double min_area = 0;
    double max_area = 0;
    for (size_t i = 0; depths && i < tree->count; i++) {
        const wr_region *region = &tree->items[i];
        depths[i] = i > 0 ? depths[region->parent] + 1 : 0;
        max_depth = WR_MAX(max_depth, depths[i]);
        if (region->child_count == 0 && !(region->flags & WR_REGION_EMPTY)) {
            wr_shape shape = wr_get_region_shape(region);
            double area = wr_get_shape_area(&shape);
            min_area = leaf_count++ > 0 ? WR_MIN(min_area, area) : area;
            max_area = WR_MAX(max_area, area);
            total_area += area;
        }
    }
    wr_add_metric(metrics, "regions", (double)tree->count);
    wr_add_metric(metrics, "tree_depth", max_depth);
    wr_add_metric(metrics, "leaves", leaf_count);
    wr_add_metric(metrics, "smallest_leaf", min_area);
    wr_add_metric(metrics, "mean_leaf", wr_divide_or_zero(total_area, leaf_count));
    wr_add_metric(metrics, "largest_leaf", max_area);
    return depths != NULL;
}

bool wr_compute_map_stats(const wr_view *view, wr_arena *scratch, wr_metrics *metrics) {
    metrics->count = 0;
    wr_add_metric(metrics, "width", wr_get_box_width(view->map->bounds));
    wr_add_metric(metrics, "height", wr_get_box_depth(view->map->bounds));
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    bool ok = view->map->ops->compute_stats(view, scratch, metrics);
    wr_arena_rewind(scratch, mark);
    return ok;
}
