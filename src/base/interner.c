#include "base/interner.h"

#include <string.h>

#include "base/seed.h"

/* Returns a word that has each of the fewer than eight `bytes`, from loads that may overlap. */
static inline uint64_t load_short_word(const char *bytes, size_t length) {
    uint32_t first, last;
    if (length >= sizeof first) {
        memcpy(&first, bytes, sizeof first);
        memcpy(&last, bytes + length - sizeof last, sizeof last);
        return (uint64_t)last << 32 | first;
    }
    return length == 0 ? 0
                       : (uint64_t)(uint8_t)bytes[0] << 16 |
                             (uint64_t)(uint8_t)bytes[length / 2] << 8 | (uint8_t)bytes[length - 1];
}

/* Returns a hash of `length` `bytes`. It depends on byte order, but ids do not depend on it. */
static inline uint32_t hash_bytes(const char *bytes, size_t length) {
    uint64_t hash = length;
    for (uint64_t word; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = (hash ^ word) * WR_SEED_INCREMENT;
        hash ^= hash >> 32;
    }
    return (uint32_t)wr_derive_seed(hash, load_short_word(bytes, length));
}

/* Compares `length` bytes a word at a time, because WebAssembly's memcmp compares single bytes. */
static inline bool are_bytes_equal(const char *a, const char *b, size_t length) {
    for (; length >= sizeof(uint64_t); length -= sizeof(uint64_t)) {
        size_t offset = length - sizeof(uint64_t);
        if (memcmp(a + offset, b + offset, sizeof(uint64_t)) != 0) {
            return false;
        }
    }
    return load_short_word(a, length) == load_short_word(b, length);
}

/* Returns the slot that holds the id of `string`, or the empty slot where it belongs. */
static uint32_t *find_slot(const wr_interner *interner, wr_interned_string string) {
    WR_ASSERT(interner->list.count < interner->slot_count);
    for (size_t probe = string.hash;; probe++) {
        uint32_t *slot = &interner->slots[probe & (interner->slot_count - 1)];
        if (*slot == WR_NO_STRING_ID) {
            return slot;
        }
        const wr_interned_string *candidate = &interner->list.items[*slot];
        if (candidate->hash == string.hash && candidate->length == string.length &&
            are_bytes_equal(candidate->text, string.text, string.length)) {
            return slot;
        }
    }
}

/* Doubles the hash table and reinserts every string. Returns false if allocation fails. */
[[nodiscard]] static bool grow_table(wr_interner *interner, wr_arena *arena) {
    constexpr int FIRST_SLOT_COUNT = 64;
    size_t count = interner->slot_count > 0 ? interner->slot_count * 2 : FIRST_SLOT_COUNT;
    interner->slots = wr_grow_array(arena, interner->slots, &interner->slot_count, count,
                                    sizeof *interner->slots);
    if (interner->slot_count < count) {
        return false;
    }
    memset(interner->slots, 0xff, count * sizeof *interner->slots);
    for (uint32_t i = 0; i < interner->list.count; i++) {
        *find_slot(interner, interner->list.items[i]) = i;
    }
    return true;
}

uint32_t wr_intern_string(wr_interner *interner, wr_arena *arena, const void *bytes,
                          size_t length) {
    if (interner->list.count >= interner->slot_count / 2 && !grow_table(interner, arena)) {
        return WR_NO_STRING_ID;
    }
    wr_interned_string string = {bytes, (uint32_t)length, hash_bytes(bytes, length)};
    uint32_t *slot = find_slot(interner, string);
    if (*slot == WR_NO_STRING_ID) {
        string.text = wr_copy_text(arena, bytes, length);
        if (string.text && WR_PUSH(arena, &interner->list, string)) {
            *slot = (uint32_t)interner->list.count - 1;
        }
    }
    return *slot;
}

uint32_t wr_find_interned_string(const wr_interner *interner, const void *bytes, size_t length) {
    wr_interned_string string = {bytes, (uint32_t)length, hash_bytes(bytes, length)};
    return interner->slot_count > 0 ? *find_slot(interner, string) : WR_NO_STRING_ID;
}
