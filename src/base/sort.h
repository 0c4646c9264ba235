/* The core's only sort. Unlike qsort it is stable, so ties are ordered alike on every platform. */
#ifndef WR_BASE_SORT_H
#define WR_BASE_SORT_H

#include <string.h>

#include "base/arena.h"

/* A sort key, and the index of the item that it belongs to in the caller's array. */
typedef struct wr_sort_entry {
    uint64_t key;
    uint32_t index;
} wr_sort_entry;

/* Sorts `entries` by ascending key, using temporary memory from `scratch`. Returns false if
 * allocation fails. */
[[nodiscard]] bool wr_sort_entries(wr_sort_entry *entries, size_t count, wr_arena *scratch);

/* Returns a key with the same ordering as `value`. Negate `value` for descending order. */
static inline uint64_t wr_double_to_sort_key(double value) {
    uint64_t bits = 0;
    value += 0.0; /* Makes -0 equal to 0. */
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

#endif
