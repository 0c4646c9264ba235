/* The statistics of a town. */
#include "map/stats.h"
#include "geometry/measure.h"
#include "kinds/town/town.h"

static double compute_total_length(const wr_town_paths *paths) {
    double length = 0;
    for (size_t index = 0; index < paths->count; index++) {
        const wr_town_path *path = &paths->items[index];
        for (uint32_t i = 1; i < path->count; i++) {
            length += wr_get_distance(path->points[i - 1], path->points[i]);
        }
    }
    return length;
}

bool wr_compute_town_stats(const wr_view *view, wr_arena *scratch, wr_metrics *metrics) {
    if (!wr_compute_tree_stats(view, scratch, metrics)) {
        return false;
    }
    const warren_map *map = view->map;
    const wr_town *town = wr_get_town(map);
    double parcels[WR_PARCEL_KIND_COUNT] = {0};
    for (size_t i = 0; i < town->parcels.count; i++) {
        parcels[town->parcels.items[i].kind]++;
    }
    double built_area = 0;
    for (size_t i = 0; i < town->buildings.count; i++) {
        wr_shape footprint = wr_get_town_shape(map, town->buildings.items[i].region);
        built_area += wr_get_shape_area(&footprint);
    }
    wr_shape land = wr_get_town_shape(map, 0);
    wr_add_metric(metrics, "wards", parcels[WR_WARD]);
    wr_add_metric(metrics, "blocks", parcels[WR_BLOCK]);
    wr_add_metric(metrics, "lots", parcels[WR_LOT]);
    wr_add_metric(metrics, "buildings", (double)town->buildings.count);
    wr_add_metric(metrics, "built_share", wr_divide_or_zero(built_area, wr_get_shape_area(&land)));
    wr_add_metric(metrics, "streets", (double)town->streets.count);
    wr_add_metric(metrics, "street_length", compute_total_length(&town->streets));
    wr_add_metric(metrics, "bridges", (double)town->bridges.count);
    wr_add_metric(metrics, "wall_length", compute_total_length(&town->walls));
    wr_add_metric(metrics, "gates", (double)town->gates.count);
    wr_add_metric(metrics, "towers", (double)town->towers.count);
    wr_add_metric(metrics, "trees", (double)town->trees.count);
    wr_add_metric(metrics, "piers", (double)town->piers.count);
    wr_add_metric(metrics, "ships", (double)town->ships.count);
    wr_add_metric(metrics, "points_of_interest", (double)town->pois.count);
    return true;
}
