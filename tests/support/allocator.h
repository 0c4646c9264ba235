/* An allocator that tracks its live and peak bytes, and can fail a chosen request. */
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include "support/test.h"

/* Zero-initialize it before use. */
typedef struct test_allocation_tracker {
    size_t requests, failing_request; /* Counted from 1; 0 to fail none. */
    size_t live_bytes, peak_bytes;
    size_t sample_size; /* The approximate number of requests to fail in turn; 0 for all. */
    char label[128];    /* Names the operation in a failure's message. */
} test_allocation_tracker;

/* Returns an allocator that records its requests in `tracker`. */
warren_allocator test_make_tracking_allocator(test_allocation_tracker *tracker);

/* An operation under test. It must free everything that it allocates. */
typedef bool test_operation(const void *user, warren_error *error);

/* Calls `run` once, and then again for each of its allocation requests with that request
 * failing. Fails the test unless each failure reports WARREN_ERROR_MEMORY and leaks nothing. */
void test_fail_each_allocation(test_allocation_tracker *tracker, test_operation *run,
                               const void *user);

/* As test_fail_each_allocation for writing `map`, which must use the allocator of `tracker`. */
void test_fail_each_write_allocation(test_allocation_tracker *tracker, const warren_map *map,
                                     const char *format, const warren_write_options *options);

#endif
