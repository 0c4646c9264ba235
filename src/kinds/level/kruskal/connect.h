/* Kruskal's algorithm on a thin level, which connects its cells around whatever is already
 * carved. */
#ifndef WR_KINDS_LEVEL_KRUSKAL_CONNECT_H
#define WR_KINDS_LEVEL_KRUSKAL_CONNECT_H

#include "base/seed.h"
#include "geometry/shape.h"

typedef struct wr_kruskal_options {
    /* The cells to connect: a box with integer corners, or a cell set. An edge is opened, or counts
     * as a connection, only if both of its cells are in the shape. */
    wr_shape shape;
    /* The level's edges, set where open. The algorithm only sets bits. */
    wr_bitmap *west, *north;
    /* Edges never to open, or NULL. A barred edge that is already open still connects its cells. */
    const wr_bitmap *barred_west, *barred_north;
    double straightness; /* From 0 for independent weights to 1 for long straight corridors. */
    wr_seed seed;
    /* Cells whose edges are opened only after all others, such as rooms, or NULL. */
    const wr_bitmap *last_resort;
    /* Cells whose shared edges are opened before nearly all others, such as streets, or NULL.
     * `last_resort` takes precedence. */
    const wr_bitmap *preferred;
    warren_task_runner task_runner; /* It changes no result. */
} wr_kruskal_options;

/* Opens edges in random order, each only if its two cells are not yet connected, so that no loop is
 * added. `*component_count` receives the number of connected components left, which is 1 unless
 * barred edges or the shape separate cells. Rewinds `scratch`. Returns false if allocation
 * fails. */
[[nodiscard]] bool wr_run_kruskal(const wr_kruskal_options *options, wr_arena *scratch,
                                  size_t *component_count);

#endif
