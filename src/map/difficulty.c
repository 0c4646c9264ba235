#include "map/difficulty.h"

#include "base/math.h"

/* A solver sees at a glance that a shorter passage is a dead end. */
constexpr uint32_t FULL_DEPTH = 10;

/* Returns the number of cells, up to `max_depth`, on the longest walk that steps from `previous` to
 * `cell` and never turns back. */
static uint32_t measure_depth(const void *maze, wr_neighbor_function *get_neighbor,
                              uint32_t previous, uint32_t cell, uint32_t max_depth) {
    uint32_t depth = 1;
    for (uint32_t direction = 0; depth < max_depth; direction++) {
        uint32_t next = get_neighbor(maze, cell, direction);
        if (next == WR_NO_MORE_DIRECTIONS) {
            break;
        }
        if (next != WR_CLOSED_DIRECTION && next != previous) {
            uint32_t remainder = measure_depth(maze, get_neighbor, cell, next, max_depth - 1);
            depth = WR_MAX(depth, 1 + remainder);
        }
    }
    return depth;
}

double wr_measure_difficulty(const void *maze, wr_neighbor_function *get_neighbor,
                             const uint32_t *solution, size_t count) {
    uint64_t total_depth = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t next = WR_CLOSED_DIRECTION;
        for (uint32_t direction = 0; next != WR_NO_MORE_DIRECTIONS;
             next = get_neighbor(maze, solution[i], direction++)) {
            if (next != WR_CLOSED_DIRECTION && (i == 0 || next != solution[i - 1]) &&
                (i + 1 == count || next != solution[i + 1])) {
                total_depth += measure_depth(maze, get_neighbor, solution[i], next, FULL_DEPTH);
            }
        }
    }
    return (double)total_depth / FULL_DEPTH;
}
