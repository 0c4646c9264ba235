/* The outer maps of a world, which determine where passages connect its levels.
 *
 * A block is the square of levels that one cell of an outer map represents. Two adjacent blocks lie
 * in different cells of exactly one outer map. If the edge between those cells is open, exactly one
 * passage crosses their whole common border. Each outer map is connected, so a quadrant is too.
 * The axes between the four quadrants have one passage for every `span` levels. */
#ifndef WR_KINDS_WORLD_OUTER_H
#define WR_KINDS_WORLD_OUTER_H

#include <warren/world.h>

#include "base/seed.h"
#include "kinds/level/grid/steps.h"

/* Everything that determines a world's outer maps. */
typedef struct wr_world_parameters {
    warren_world world;
    double loop_fraction; /* An outer map's loops as a fraction of its inner corners. */
    wr_seed seed;
} wr_world_parameters;

/* Returns the side, in levels, of the blocks that are the cells of the outer maps of `tier`. Tier 0
 * gives the side of a quadrant. */
int64_t wr_get_block_side(const warren_world *world, int32_t tier);

/* Returns `value` modulo the positive `divisor`. The result is never negative. */
static inline int64_t wr_floor_modulo(int64_t value, int64_t divisor) {
    int64_t remainder = value % divisor;
    return remainder < 0 ? remainder + divisor : remainder;
}

/* Returns the top left level of the block of `block_side` that contains `position`. */
static inline warren_place wr_get_block_origin(warren_place position, int64_t block_side) {
    return (warren_place){position.x - wr_floor_modulo(position.x, block_side),
                          position.y - wr_floor_modulo(position.y, block_side)};
}

/* Returns whether one block of `block_side` contains both `a` and `b`. */
static inline bool wr_are_in_same_block(warren_place a, warren_place b, int64_t block_side) {
    a = wr_get_block_origin(a, block_side);
    b = wr_get_block_origin(b, block_side);
    return a.x == b.x && a.y == b.y;
}

/* Returns a seed derived from `seed` and both coordinates of `position`. */
static inline wr_seed wr_derive_position_seed(wr_seed seed, warren_place position) {
    return wr_derive_seed(wr_derive_seed(seed, (uint64_t)position.x), (uint64_t)position.y);
}

/* Initializes `*map`, in `arena`, as the outer map whose cells are blocks of `block_side` and that
 * contains `position`. Its border is closed. Returns false if allocation fails. */
[[nodiscard]] bool wr_make_outer_map(const wr_world_parameters *parameters, warren_place position,
                                     int64_t block_side, wr_arena *arena, wr_arena *scratch,
                                     wr_level *map);

/* Stores in `*is_open` whether a passage leaves, in `direction`, the block of `block_side` whose
 * top left level is `origin`. Returns false if allocation fails. */
[[nodiscard]] bool wr_has_passage(const wr_world_parameters *parameters, warren_place origin,
                                  int64_t block_side, wr_direction direction, wr_arena *scratch,
                                  bool *is_open);

/* Returns the border edge of the level at `position` where its passage in `direction` is, if it has
 * one. The neighboring level gets the matching edge. */
wr_edge wr_get_passage_edge(const wr_world_parameters *parameters, warren_place position,
                            wr_direction direction);

/* If `*goal` is outside the block of `block_side` that contains `from`, replaces it with the last
 * level inside that block on the route there, and stores the level after it in `*next_level`.
 * Otherwise changes neither. Returns false if allocation fails. */
[[nodiscard]] bool wr_narrow_goal(const wr_world_parameters *parameters, warren_place from,
                                  int64_t block_side, wr_arena *scratch, warren_place *goal,
                                  warren_place *next_level);

/* Returns the cell that contains `position` in an outer map whose cells are blocks of
 * `block_side`. */
static inline wr_cell wr_get_outer_cell(const wr_world_parameters *parameters,
                                        warren_place position, int64_t block_side) {
    int64_t map_side = block_side * parameters->world.span;
    return (wr_cell){(int32_t)(wr_floor_modulo(position.x, map_side) / block_side),
                     (int32_t)(wr_floor_modulo(position.y, map_side) / block_side)};
}

#endif
