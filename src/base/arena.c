#ifdef __linux__
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for huge pages */
#include <sys/mman.h>
#endif

#include "base/arena.h"

#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena_hint.h"
#include "base/math.h"

/* The header of a block, which `size` bytes of payload follow. A shared block serves many small
 * allocations; a dedicated block holds one. */
struct wr_arena_block {
    wr_arena_block *older, *newer;
    size_t size;
    uint64_t sequence; /* Its index in allocation order, which resizing preserves. */
    bool is_shared;
};

constexpr int ALIGNMENT = 8;
constexpr int MIN_SHARED_SIZE = 32 << 10;
constexpr int MAX_SHARED_SIZE = 16 << 20;

/* Allocations of at least these sizes get a dedicated block. The threshold for arrays is lower,
 * so that they grow without leaving old copies behind. In checked builds every allocation gets
 * one, so that the sanitizer can guard it. */
#ifdef WR_CHECKED
constexpr int MIN_DEDICATED_SIZE = 1;
constexpr int MIN_DEDICATED_ARRAY_SIZE = 1;
#else
constexpr int MIN_DEDICATED_SIZE = MAX_SHARED_SIZE;
constexpr int MIN_DEDICATED_ARRAY_SIZE = MIN_SHARED_SIZE;
#endif

/* Low enough that adding a header or doubling a size cannot overflow. */
constexpr size_t MAX_ALLOCATION_SIZE = SIZE_MAX / 4;

static_assert(sizeof(wr_arena_block) % ALIGNMENT == 0, "a block's payload must be aligned");

/* Like realloc, but requests huge pages for a large block where the system has them. Faulting in
 * small pages can cost more than the work that fills them. */
[[nodiscard]] static void *reallocate_with_huge_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    /* A medium block is not aligned, because glibc would then often mmap it for every map. */
    constexpr int PAGE_BYTES = 4 << 10;
    constexpr int HUGE_PAGE_BYTES = 2 << 20;
    constexpr int MIN_ALIGNED_SIZE = 8 << 20;
    if (size >= HUGE_PAGE_BYTES) {
        void *resized = NULL;
        if (memory || size < MIN_ALIGNED_SIZE) {
            resized = realloc(memory, size);
        } else if (posix_memalign(&resized, HUGE_PAGE_BYTES, size) != 0) {
            return NULL;
        }
        size_t offset = (uintptr_t)resized % PAGE_BYTES;
        if (resized) {
            madvise((char *)resized - offset, size + offset, MADV_HUGEPAGE);
        }
        return resized;
    }
#endif
    return realloc(memory, size);
}

/* The `resize` callback of the default allocator. */
[[nodiscard]] static void *resize_with_libc([[maybe_unused]] void *user, void *memory,
                                            [[maybe_unused]] size_t old_size, size_t new_size) {
    if (new_size == 0) {
        free(memory);
        return NULL;
    }
    return reallocate_with_huge_pages(memory, new_size);
}

wr_arena wr_make_arena(const warren_allocator *allocator) {
    const warren_allocator libc = {resize_with_libc, NULL};
    return (wr_arena){.allocator = allocator && allocator->resize ? *allocator : libc};
}

/* Reallocates `block`, or allocates one if it is NULL, with a payload of `size` bytes. Returns NULL
 * if allocation fails. */
[[nodiscard]] static wr_arena_block *resize_block(const wr_arena *arena, wr_arena_block *block,
                                                  size_t size) {
    size_t old_size = block ? sizeof *block + block->size : 0;
    block = arena->allocator.resize(arena->allocator.user, block, old_size, sizeof *block + size);
    if (block) {
        block->size = size;
    }
    return block;
}

static void free_block(const wr_arena *arena, wr_arena_block *block) {
    arena->allocator.resize(arena->allocator.user, block, sizeof *block + block->size, 0);
}

/* Makes `block` the newest block of `arena` and returns its payload. */
static void *link_block(wr_arena *arena, wr_arena_block *block, bool is_shared) {
    *block = (wr_arena_block){.older = arena->newest,
                              .size = block->size,
                              .sequence = arena->block_count++,
                              .is_shared = is_shared};
    if (block->older) {
        block->older->newer = block;
    }
    arena->newest = block;
    return block + 1;
}

/* Returns the payload of a new dedicated block of `size` bytes, or NULL if allocation fails. */
[[nodiscard]] static void *add_dedicated_block(wr_arena *arena, size_t size) {
    wr_arena_block *block = resize_block(arena, NULL, size);
    return block ? link_block(arena, block, false) : NULL;
}

/* Starts a shared block of at least `required_size` bytes. Returns false if allocation fails. Each
 * block is three times the size of all earlier ones. A large map then gets huge pages, and glibc
 * retains a small map's memory for the next, as it does when one block dominates. */
[[nodiscard]] static bool add_shared_block(wr_arena *arena, size_t required_size) {
    size_t size = 3 * WR_MIN(arena->shared_size, MAX_SHARED_SIZE) + 2 * required_size;
    size = WR_MAX(WR_MIN(size, MAX_SHARED_SIZE), MIN_SHARED_SIZE);
    if (arena->cached_block && arena->cached_block->size < required_size) {
        free_block(arena, arena->cached_block);
        arena->cached_block = NULL;
    }
    wr_arena_block *block =
        arena->cached_block ? arena->cached_block : resize_block(arena, NULL, size);
    if (!block) {
        return false;
    }
    arena->cached_block = NULL;
    arena->next = link_block(arena, block, true);
    arena->free_size = block->size;
    arena->shared_size += block->size;
    return true;
}

/* glibc returns freed memory to the system if it exceeds twice the largest block that it has
 * mapped, and the next map then faults it in again, which can double its time. One block of the
 * total size prevents that, and its untouched pages cost nothing. */
void wr_arena_hint_total_size([[maybe_unused]] wr_arena *arena, [[maybe_unused]] size_t size) {
#if defined(__GLIBC__) && !defined(WR_CHECKED)
    constexpr size_t MAX_HINTED_SIZE = 31 << 20; /* glibc ignores a block above 32 MiB. */
    if (arena->allocator.resize != resize_with_libc || size <= MIN_SHARED_SIZE ||
        arena->cached_block) {
        return;
    }
    /* A block that grows is not aligned to a huge page, which would have it mapped every time. */
    wr_arena_block *empty = resize_block(arena, NULL, 0);
    wr_arena_block *grown =
        empty ? resize_block(arena, empty, WR_MIN(size, MAX_HINTED_SIZE)) : NULL;
    arena->cached_block = grown ? grown : empty;
#endif
}

void wr_arena_rewind(wr_arena *arena, wr_arena_mark mark) {
    WR_ASSERT(mark.block_count <= arena->block_count);
    while (arena->newest && arena->newest->sequence >= mark.block_count) {
        wr_arena_block *block = arena->newest;
        arena->newest = block->older;
        arena->shared_size -= block->is_shared ? block->size : 0;
        if (!arena->cached_block && block->is_shared) {
            arena->cached_block = block;
        } else {
            free_block(arena, block);
        }
    }
    if (arena->newest) {
        arena->newest->newer = NULL;
    }
    arena->next = mark.next;
    arena->free_size = mark.free_size;
}

void wr_arena_free(wr_arena *arena) {
    wr_arena detached = *arena;
    *arena = wr_make_arena(&detached.allocator);
    wr_arena_rewind(&detached, (wr_arena_mark){0});
    if (detached.cached_block) {
        free_block(&detached, detached.cached_block);
    }
}

/* Returns whether `count` * `size` exceeds MAX_ALLOCATION_SIZE. */
static bool is_too_large(size_t count, size_t size) {
    size_t total = 0;
    return ckd_mul(&total, count, size) || total > MAX_ALLOCATION_SIZE;
}

void *wr_allocate(wr_arena *arena, size_t count, size_t size) {
    if (is_too_large(count, size)) {
        return NULL;
    }
    size_t total = count * size > 0 ? count * size : 1;
    if (total >= MIN_DEDICATED_SIZE) {
        return add_dedicated_block(arena, total);
    }
    total = (total + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (total > arena->free_size && !add_shared_block(arena, total)) {
        return NULL;
    }
    void *memory = arena->next;
    arena->next += total;
    arena->free_size -= total;
    return memory;
}

void *wr_allocate_zeroed(wr_arena *arena, size_t count, size_t size) {
    void *memory = wr_allocate(arena, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *wr_copy_items(wr_arena *arena, const void *items, size_t count, size_t size) {
    void *copy = wr_allocate(arena, count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

char *wr_copy_text(wr_arena *arena, const char *text, size_t length) {
    char *copy = WR_NEW(arena, char, length + 1);
    if (copy) {
        if (length > 0) {
            memcpy(copy, text, length);
        }
        copy[length] = '\0';
    }
    return copy;
}

/* Resizes the dedicated block whose payload is `memory` and relinks it. Returns the new payload, or
 * NULL if allocation fails. */
[[nodiscard]] static void *resize_dedicated_block(wr_arena *arena, void *memory, size_t size) {
    wr_arena_block *block = resize_block(arena, (wr_arena_block *)memory - 1, size);
    if (!block) {
        return NULL;
    }
    if (block->older) {
        block->older->newer = block;
    }
    *(block->newer ? &block->newer->older : &arena->newest) = block;
    return block + 1;
}

void *wr_grow_array(wr_arena *arena, void *items, size_t *capacity, size_t required_capacity,
                    size_t size) {
    constexpr int FIRST_CAPACITY = 8;
    size_t new_capacity = *capacity > 0 ? *capacity * 2 : FIRST_CAPACITY;
    new_capacity = required_capacity > new_capacity ? required_capacity : new_capacity;
    if (is_too_large(new_capacity, size)) {
        return items;
    }
    size_t old_size = *capacity * size;
    void *moved = NULL;
    if (old_size >= MIN_DEDICATED_ARRAY_SIZE) {
        moved = resize_dedicated_block(arena, items, new_capacity * size);
    } else {
        moved = new_capacity * size < MIN_DEDICATED_ARRAY_SIZE
                    ? wr_allocate(arena, new_capacity, size)
                    : add_dedicated_block(arena, new_capacity * size);
        if (moved && old_size > 0) {
            memcpy(moved, items, old_size);
        }
    }
    if (!moved) {
        return items;
    }
    *capacity = new_capacity;
    return moved;
}
