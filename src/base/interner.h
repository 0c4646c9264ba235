/* A string interner: assigns consecutive ids from 0 to distinct byte strings, in insertion
 * order. */
#ifndef WR_BASE_INTERNER_H
#define WR_BASE_INTERNER_H

#include "base/arena.h"

constexpr uint32_t WR_NO_STRING_ID = UINT32_MAX;

typedef struct wr_interned_string {
    const char *text; /* A NUL-terminated copy. */
    uint32_t length;
    uint32_t hash;
} wr_interned_string;

/* An interner is empty when zero-initialized. */
typedef struct wr_interner {
    WR_ARRAY(wr_interned_string) list; /* Indexed by id. */
    uint32_t *slots;                   /* An open-addressing hash table of ids. */
    size_t slot_count;
} wr_interner;

/* Returns the id of the string of `length` `bytes`, inserting a copy if it is new. A new id equals
 * the previous `list.count`. Returns WR_NO_STRING_ID if allocation fails. */
[[nodiscard]] uint32_t wr_intern_string(wr_interner *interner, wr_arena *arena, const void *bytes,
                                        size_t length);

/* Returns the id of the string of `length` `bytes`, or WR_NO_STRING_ID if it is not interned. */
[[nodiscard]] uint32_t wr_find_interned_string(const wr_interner *interner, const void *bytes,
                                               size_t length);

#endif
