/* Connected components of a grid, found a word at a time. Points that are connected along a row
 * form one run, so union-find is needed only between runs. */
#ifndef WR_KINDS_LEVEL_GRID_COMPONENTS_H
#define WR_KINDS_LEVEL_GRID_COMPONENTS_H

#include "base/union_find.h"
#include "kinds/level/grid/steps.h"

/* A run lies within one word, and is identified by the index of its last point. */
typedef struct wr_grid_components {
    wr_bitmap ends;     /* Set at the last point of each run. */
    wr_union_find sets; /* Sets of runs. Their sizes are not maintained. */
} wr_grid_components;

/* Stores in `*components` the connected components of the cells of `level`, which must have a floor
 * bitmap. Each rock cell is a component of its own. `*component_count` receives the number of floor
 * components. Returns false if allocation in `arena` fails. */
[[nodiscard]] bool wr_find_floor_components(const wr_level *level, wr_arena *arena,
                                            wr_grid_components *components,
                                            size_t *component_count);

/* Stores in `*components` the components of the cell corners of `level` that walls connect. The
 * level's border counts as wall. Returns false if allocation in `arena` fails.
 *
 * This classifies doorways without a search. A doorway between two different wall components is on
 * a loop, so closing it disconnects nothing. One with the same component at both ends is a
 * bridge. */
[[nodiscard]] bool wr_find_wall_components(const wr_level *level, wr_arena *arena,
                                           wr_grid_components *components);

/* Returns the index of the run that contains `point`. */
static inline uint32_t wr_get_run_index(const wr_grid_components *components, wr_cell point) {
    uint64_t ends_from_point =
        wr_bitmap_get_row(&components->ends, point.y)[point.x >> 6] >> (point.x & 63);
    return (uint32_t)(point.y * components->ends.width + point.x +
                      wr_find_lowest_bit(ends_from_point));
}

/* Returns the index of the run that represents the component of `point`. */
static inline uint32_t wr_find_component(wr_grid_components *components, wr_cell point) {
    /* Few runs are farther than this from their root, and these steps are branchless. */
    constexpr int BRANCHLESS_STEP_COUNT = 3;
    int32_t run = (int32_t)wr_get_run_index(components, point);
    for (int i = 0; i < BRANCHLESS_STEP_COUNT; i++) {
        int32_t parent = components->sets.links[run];
        run = parent ^ ((parent ^ run) & -(parent < 0));
    }
    return wr_find_set(&components->sets, (uint32_t)run);
}

/* Starts loading what wr_find_component reads first for the corners of `cell`. */
static inline void wr_prefetch_components(const wr_grid_components *components, wr_cell cell) {
    const int32_t *link = &components->sets.links[cell.y * components->ends.width + cell.x];
    __builtin_prefetch(link);
    __builtin_prefetch(link + components->ends.width);
}

/* Merges the components of the points `a` and `b`. Returns whether they were distinct. */
static inline bool wr_unite_components(wr_grid_components *components, wr_cell a, wr_cell b) {
    return wr_unite_sets(&components->sets, wr_get_run_index(components, a),
                         wr_get_run_index(components, b));
}

#endif
