/* Breadth-first searches of a grid that respect obstacles and doors. */
#ifndef WR_KINDS_LEVEL_QUERY_WALK_H
#define WR_KINDS_LEVEL_QUERY_WALK_H

#include "kinds/level/query/grid.h"

/* The state for any number of searches of one grid. The arrays are by cell index. */
typedef struct wr_walker {
    const warren_grid *grid;
    wr_arena scratch;
    uint8_t *exit_masks; /* Without the steps that the last search's options forbid. */
    uint32_t *queue;
    uint32_t *distances; /* From the last search's sources, or WARREN_NONE. */
} wr_walker;

/* A warren_path that is being built, and the arena that owns it. */
typedef struct wr_path_builder {
    warren_path path;
    wr_arena arena;
    WR_ARRAY(warren_cell) cells;
} wr_path_builder;

/* Initializes `walker` to store its results in `distances`, or in an array of its own if that is
 * NULL. The caller frees `walker->scratch`, even if this returns false because allocation fails. */
[[nodiscard]] bool wr_init_walker(wr_walker *walker, const warren_grid *grid, uint32_t *distances);

/* Fills `walker->distances` from `source_count` `sources`, which must be inside the level. If
 * `target` is not NULL, the search stops when it has reached that cell. */
void wr_search_grid(wr_walker *walker, const warren_cell *sources, size_t source_count,
                    const warren_walk_options *options, const warren_cell *target);

/* Returns the distance of `cell` in the last search. */
static inline uint32_t wr_get_walk_distance(const wr_walker *walker, warren_cell cell) {
    return walker->distances[wr_get_cell_index(walker->grid->level, wr_from_public_cell(cell))];
}

/* Returns the direction of a step from `cell` towards the last search's sources. `cell` must have
 * been reached, and must not be a source. */
wr_direction wr_get_descent(const wr_walker *walker, wr_cell cell);

/* Appends to `builder` a shortest path from `from` to `to`, if there is one. `from` is omitted
 * unless `builder` is empty. Returns false if allocation fails. */
[[nodiscard]] bool wr_append_shortest_path(wr_walker *walker, warren_cell from, warren_cell to,
                                           const warren_walk_options *options,
                                           wr_path_builder *builder);

/* Returns the path of `builder`, which takes over its arena. If `ok` is false or allocation fails,
 * frees the arena, completes `error` and returns NULL. */
[[nodiscard]] warren_path *wr_finish_path(wr_path_builder *builder, bool ok, warren_error *error);

/* Calls `visit` with `user` for each step through `door` of `level`, in both directions: the cell
 * that it leaves and its direction. In a thick level these enter or leave the door's cells. */
void wr_visit_door_steps(const wr_level *level, const wr_door *door,
                         void (*visit)(void *user, uint32_t cell_index, wr_direction direction),
                         void *user);

#endif
