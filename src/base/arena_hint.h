/* A hint that lets the C library keep one map's memory for the next. */
#ifndef WR_BASE_ARENA_HINT_H
#define WR_BASE_ARENA_HINT_H

#include "base/arena.h"

/* Tells `arena` that it and the arenas that are freed with it will together hold about
 * `size` bytes. It changes nothing but speed, and is ignored under a caller's allocator. */
void wr_arena_hint_total_size(wr_arena *arena, size_t size);

#endif
