/* The `difficulty` statistic of a maze, on any kind of cells. */
#ifndef WR_MAP_DIFFICULTY_H
#define WR_MAP_DIFFICULTY_H

#include <stddef.h>
#include <stdint.h>

constexpr uint32_t WR_CLOSED_DIRECTION = UINT32_MAX - 1;
constexpr uint32_t WR_NO_MORE_DIRECTIONS = UINT32_MAX;

/* Returns the cell that a step from `cell` of `maze` in `direction`, counted from 0, leads to, or
 * else WR_CLOSED_DIRECTION, or WR_NO_MORE_DIRECTIONS past the last. */
typedef uint32_t wr_neighbor_function(const void *maze, uint32_t cell, uint32_t direction);

/* Returns the weighted number of wrong turns along the `count` cells of `solution`. One that can be
 * followed for ten cells counts 1, and a shorter one proportionally less. */
double wr_measure_difficulty(const void *maze, wr_neighbor_function *get_neighbor,
                             const uint32_t *solution, size_t count);

#endif
