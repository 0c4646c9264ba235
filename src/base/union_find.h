/* Union-find over the integers from 0 to count - 1, with union by size and path halving. */
#ifndef WR_BASE_UNION_FIND_H
#define WR_BASE_UNION_FIND_H

#include <string.h>

#include "base/arena.h"

typedef struct wr_union_find {
    int32_t *links; /* A member's parent, or at a root minus the size of its set. */
} wr_union_find;

/* Initializes `count` singleton sets. Returns false if allocation fails. */
[[nodiscard]] static inline bool wr_union_find_init(wr_union_find *sets, wr_arena *arena,
                                                    size_t count) {
    sets->links = WR_NEW(arena, int32_t, count);
    return sets->links && memset(sets->links, -1, count * sizeof *sets->links);
}

/* Returns the root of the set that contains `member`. */
static inline uint32_t wr_find_set(wr_union_find *sets, uint32_t member) {
    int32_t *links = sets->links;
    while (links[member] >= 0) {
        int32_t grandparent = links[links[member]];
        if (grandparent >= 0) {
            links[member] = grandparent;
        }
        member = (uint32_t)links[member];
    }
    return member;
}

/* Merges the sets that contain `a` and `b`. Returns false if they were already the same set. */
static inline bool wr_unite_sets(wr_union_find *sets, uint32_t a, uint32_t b) {
    a = wr_find_set(sets, a);
    b = wr_find_set(sets, b);
    if (a == b) {
        return false;
    }
    bool a_is_larger = sets->links[a] <= sets->links[b];
    uint32_t root = a_is_larger ? a : b;
    uint32_t other = a_is_larger ? b : a;
    sets->links[root] += sets->links[other];
    sets->links[other] = (int32_t)root;
    return true;
}

/* Returns the number of members of the set that contains `member`. */
static inline size_t wr_get_set_size(wr_union_find *sets, uint32_t member) {
    return (size_t)-sets->links[wr_find_set(sets, member)];
}

#endif
