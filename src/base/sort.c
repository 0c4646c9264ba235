#include "base/sort.h"

#include "base/bitmap.h"
#include "base/math.h"

constexpr int MAX_INSERTION_SORT_COUNT = 24;
constexpr int MAX_DIGIT_BITS = 10;

static void sort_by_insertion(wr_sort_entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        wr_sort_entry entry = entries[i];
        size_t index = i;
        for (; index > 0 && entries[index - 1].key > entry.key; index--) {
            entries[index] = entries[index - 1];
        }
        entries[index] = entry;
    }
}

/* Distributes `entries` into buckets by the top bits of their key range, using `buffer`, and
 * recurses into large buckets. Each level removes at least four bits from the range, so the depth
 * is at most 16. */
static void distribute_by_radix(wr_sort_entry *entries, wr_sort_entry *buffer, size_t count) {
    uint64_t min_key = UINT64_MAX;
    uint64_t max_key = 0;
    for (size_t i = 0; i < count; i++) {
        min_key = WR_MIN(min_key, entries[i].key);
        max_key = WR_MAX(max_key, entries[i].key);
    }
    if (min_key == max_key) {
        return;
    }
    int digit_width = WR_MIN(wr_find_highest_bit(count) + 1, MAX_DIGIT_BITS);
    int shift = WR_MAX(wr_find_highest_bit(max_key - min_key) + 1 - digit_width, 0);
    size_t bucket_count = (size_t)((max_key - min_key) >> shift) + 1;

    uint32_t offsets[(1 << MAX_DIGIT_BITS) + 1];
    memset(offsets, 0, (bucket_count + 1) * sizeof *offsets);
    for (size_t i = 0; i < count; i++) {
        offsets[((entries[i].key - min_key) >> shift) + 1]++;
    }
    for (size_t bucket = 1; bucket < bucket_count; bucket++) {
        offsets[bucket] += offsets[bucket - 1];
    }
    for (size_t i = 0; i < count; i++) {
        buffer[offsets[(entries[i].key - min_key) >> shift]++] = entries[i];
    }
    memcpy(entries, buffer, count * sizeof *entries);
    for (size_t bucket = 0, start = 0; bucket < bucket_count; start = offsets[bucket++]) {
        if (offsets[bucket] - start > MAX_INSERTION_SORT_COUNT) {
            distribute_by_radix(entries + start, buffer, offsets[bucket] - start);
        }
    }
}

bool wr_sort_entries(wr_sort_entry *entries, size_t count, wr_arena *scratch) {
    if (count > MAX_INSERTION_SORT_COUNT) {
        wr_arena_mark mark = wr_arena_get_mark(scratch);
        wr_sort_entry *buffer = WR_NEW(scratch, wr_sort_entry, count);
        if (!buffer) {
            return false;
        }
        distribute_by_radix(entries, buffer, count);
        wr_arena_rewind(scratch, mark);
    }
    /* Each entry is now within MAX_INSERTION_SORT_COUNT of its sorted index. */
    sort_by_insertion(entries, count);
    return true;
}
