/* The statistics of a map, as one list that the stats format and `--require` both read. */
#ifndef WR_MAP_STATS_H
#define WR_MAP_STATS_H

#include "base/error.h"
#include "map/view.h"

constexpr size_t WR_MAX_METRIC_COUNT = 32;

typedef struct wr_metric {
    const char *name;
    double value; /* Rounded to six decimals, so that conditions see the printed value. */
} wr_metric;

/* A list of statistics, whose names depend only on the map's kind. */
struct wr_metrics {
    wr_metric items[WR_MAX_METRIC_COUNT];
    size_t count;
};

/* Sets `*metrics` to the statistics of `view`. Returns false if allocation fails. */
[[nodiscard]] bool wr_compute_map_stats(const wr_view *view, wr_arena *scratch,
                                        wr_metrics *metrics);

/* Appends the statistics of the region tree of `view`. Returns false if allocation fails. */
[[nodiscard]] bool wr_compute_tree_stats(const wr_view *view, wr_arena *scratch,
                                         wr_metrics *metrics);

/* Appends a statistic to `metrics`, which must not be full. `name` must be static. */
void wr_add_metric(wr_metrics *metrics, const char *name, double value);

/* Returns `part` divided by `total`, or 0 unless `total` is positive. */
static inline double wr_divide_or_zero(double part, double total) {
    return total > 0 ? part / total : 0;
}

#endif
