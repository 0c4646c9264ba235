/* A binary min-heap of 64-bit keys. A caller packs its payload into the low bits of a key. */
#ifndef WR_BASE_HEAP_H
#define WR_BASE_HEAP_H

#include "base/arena.h"

typedef WR_ARRAY(uint64_t) wr_heap;

/* Inserts `key`. Returns false if allocation in `arena` fails. */
[[nodiscard]] static inline bool wr_heap_push(wr_heap *heap, wr_arena *arena, uint64_t key) {
    if (!WR_RESERVE(arena, heap, heap->count + 1)) {
        return false;
    }
    uint64_t *keys = heap->items;
    size_t index = heap->count++;
    for (; index > 0 && keys[(index - 1) / 2] > key; index = (index - 1) / 2) {
        keys[index] = keys[(index - 1) / 2];
    }
    keys[index] = key;
    return true;
}

/* Removes and returns the smallest key. `heap` must not be empty. */
static inline uint64_t wr_heap_pop(wr_heap *heap) {
    WR_ASSERT(heap->count > 0);
    uint64_t *keys = heap->items;
    uint64_t smallest = keys[0];
    size_t count = --heap->count;
    uint64_t last = keys[count];
    size_t index = 0;
    for (size_t child = 1; child < count; index = child, child = 2 * child + 1) {
        child += keys[child + 1] < keys[child];
        if (keys[child] >= last) {
            break;
        }
        keys[index] = keys[child];
    }
    keys[index] = last;
    return smallest;
}

#endif
