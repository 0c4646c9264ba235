/* An arena allocator, whose allocations are freed together, and dynamic arrays that grow in it. A
 * failed allocation reports no error: it returns NULL, its callers return false, and the public
 * entry point reports "out of memory" (see wr_error_end). */
#ifndef WR_BASE_ARENA_H
#define WR_BASE_ARENA_H

#include <warren/base.h>

#include "base/assert.h"

/* The number of elements of `array`, which must not be a pointer. */
#define WR_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct wr_arena_block wr_arena_block;

typedef struct wr_arena {
    warren_allocator allocator;
    wr_arena_block *newest;
    char *next; /* The free part of the block that small allocations share. */
    size_t free_size;
    uint64_t block_count;
    size_t shared_size;           /* The total size of the shared blocks. */
    wr_arena_block *cached_block; /* Retained by a rewind, for reuse by the next iteration. */
} wr_arena;

/* A position in an arena's allocation history. */
typedef struct wr_arena_mark {
    char *next;
    size_t free_size;
    uint64_t block_count;
} wr_arena_mark;

/* Returns an empty arena without allocating. A NULL `allocator` selects libc's. */
wr_arena wr_make_arena(const warren_allocator *allocator);

/* Frees all memory of `arena` and leaves it empty. `arena` may itself be stored in that memory. */
void wr_arena_free(wr_arena *arena);

/* Returns the current position of `arena`, for wr_arena_rewind. */
static inline wr_arena_mark wr_arena_get_mark(const wr_arena *arena) {
    return (wr_arena_mark){arena->next, arena->free_size, arena->block_count};
}

/* Frees everything allocated since `mark`. That includes an older array that has grown since then,
 * so between a mark and its rewind only newer arrays may grow. */
void wr_arena_rewind(wr_arena *arena, wr_arena_mark mark);

/* Returns uninitialized, 8-byte aligned memory for `count` items of `size` bytes. Returns NULL if
 * allocation fails or the size overflows, but not because `count` is 0. */
[[nodiscard]] void *wr_allocate(wr_arena *arena, size_t count, size_t size);

/* Like wr_allocate, but fills the memory with zeros. */
[[nodiscard]] void *wr_allocate_zeroed(wr_arena *arena, size_t count, size_t size);

/* Returns a copy of `count` items of `size` bytes, or NULL if allocation fails. */
[[nodiscard]] void *wr_copy_items(wr_arena *arena, const void *items, size_t count, size_t size);

/* Returns a NUL-terminated copy of `length` bytes of `text`, or NULL if allocation fails. */
[[nodiscard]] char *wr_copy_text(wr_arena *arena, const char *text, size_t length);

/* Typed forms of wr_allocate and wr_allocate_zeroed. */
#define WR_NEW(arena, type, count) ((type *)wr_allocate(arena, count, sizeof(type)))
#define WR_NEW_ZEROED(arena, type, count) ((type *)wr_allocate_zeroed(arena, count, sizeof(type)))

/* A dynamic array, empty when zero-initialized. It must always grow in the same arena. */
#define WR_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                   \
        size_t count, capacity;                                                                    \
    }

/* Reallocates `items`, of `size` bytes each, raises `*capacity` to at least `required_capacity`,
 * and returns the new address. If allocation fails, returns `items` and leaves `*capacity`
 * unchanged. */
[[nodiscard]] void *wr_grow_array(wr_arena *arena, void *items, size_t *capacity,
                                  size_t required_capacity, size_t size);

/* Ensures that `array` can hold `required_capacity` items. Is false if allocation fails. */
#define WR_RESERVE(arena, array, required_capacity)                                                \
    ((required_capacity) <= (array)->capacity ||                                                   \
     ((array)->items = wr_grow_array(arena, (array)->items, &(array)->capacity, required_capacity, \
                                     sizeof *(array)->items),                                      \
      (required_capacity) <= (array)->capacity))

/* Appends an item to `array`. Is false if allocation fails. */
#define WR_PUSH(arena, array, ...)                                                                 \
    (WR_RESERVE(arena, array, (array)->count + 1) &&                                               \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

#endif
