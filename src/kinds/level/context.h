/* The inputs of every pass that generates a level, and the allocation and budget helpers on them.
 */
#ifndef WR_KINDS_LEVEL_CONTEXT_H
#define WR_KINDS_LEVEL_CONTEXT_H

#include "base/assert.h"
#include "geometry/cells.h"
#include "kinds/level/grid/dig.h"
#include "kinds/level/sketch.h"
#include "layout/layout.h"

/* Constant while a level is generated. A pass may modify `*level` and allocate from the arenas; any
 * other state that it reads or writes is a parameter of its own. */
typedef struct wr_level_context {
    wr_layout *layout;
    const wr_element *element; /* The element with `display: level`. */
    uint32_t region;
    wr_level *level;
    wr_arena *arena; /* For state that passes share. Freed when the level is complete. */

    const wr_sketch *sketch;               /* NULL if the level has none. */
    const struct wr_mission_plan *mission; /* NULL unless the level has a `graph`. */
    const wr_edge *openings;               /* Edges of the border that stay open. */
    size_t opening_count;
    const wr_level *level_above; /* Its stairs down lead to this level. NULL for the first. */
    bool has_level_below;
    int32_t extra_corridor_width; /* The `corridor-width` less 1. */
    struct wr_reroll *reroll; /* NULL unless a region of the finished level is being rerolled. */
} wr_level_context;

/* Returns the width of `level` times its height. */
static inline size_t wr_get_level_area(const wr_level *level) {
    return (size_t)level->width * (size_t)level->height;
}

/* Returns the minimum width of the level's passages and doorways, in cells. */
static inline int32_t wr_get_corridor_width(const wr_level_context *context) {
    return 1 + context->extra_corridor_width;
}

/* Returns the scratch arena, which is rewound after each pass. */
static inline wr_arena *wr_get_pass_scratch(const wr_level_context *context) {
    return &context->layout->scratch;
}

/* Returns a geometry workspace that allocates its results from the scratch arena. */
static inline wr_workspace wr_make_pass_workspace(const wr_level_context *context) {
    wr_layout *layout = context->layout;
    return (wr_workspace){&layout->scratch, &layout->scratch, &layout->budget};
}

/* Consumes `units` of the budget. Reports an error at the level's element and returns false if that
 * exhausts it. */
[[nodiscard]] static inline bool wr_consume_level_budget(const wr_level_context *context,
                                                         int64_t units) {
    return wr_consume_budget(context->layout, context->element, units);
}

/* Like wr_consume_level_budget, with `units_per_cell` for each cell of the level. */
[[nodiscard]] static inline bool wr_consume_budget_per_cell(const wr_level_context *context,
                                                            int64_t units_per_cell) {
    return wr_consume_level_budget(context,
                                   units_per_cell * (int64_t)wr_get_level_area(context->level));
}

/* Returns the shape of the map's region with index `region`. */
static inline wr_shape wr_get_level_region_shape(const wr_level_context *context, uint32_t region) {
    return wr_get_region_shape(&context->layout->map->tree.items[region]);
}

/* Returns whether the recipe has `connect: maze` and not `connect: passages`. */
static inline bool wr_is_connected_by_maze(const wr_level_context *context) {
    constexpr int MAZE_KEYWORD = 1;
    return wr_get_keyword(context->element, WR_P_CONNECT) == MAZE_KEYWORD;
}

/* Returns whether the level has a sketch that fixes the tile at `cell`. */
static inline bool wr_is_fixed_by_sketch(const wr_level_context *context, wr_cell cell) {
    return context->sketch && wr_get_sketch_tile(context->sketch, cell) != '?';
}

/* Returns the cell of the level that is adjacent to the opening with index `opening`. */
static inline wr_cell wr_get_opening_cell(const wr_level_context *context, size_t opening) {
    wr_cell cell = context->openings[opening].cell;
    return (wr_cell){WR_MIN(cell.x, context->level->width - 1),
                     WR_MIN(cell.y, context->level->height - 1)};
}

#endif
