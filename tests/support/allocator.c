#include "support/allocator.h"

static void *resize_tracked(void *user, void *memory, size_t old_size, size_t new_size) {
    test_allocation_tracker *tracker = user;
    if (new_size == 0) {
        tracker->live_bytes -= old_size;
        free(memory);
        return NULL;
    }
    void *resized =
        ++tracker->requests == tracker->failing_request ? NULL : realloc(memory, new_size);
    tracker->live_bytes += resized ? new_size - old_size : 0;
    tracker->peak_bytes =
        tracker->live_bytes > tracker->peak_bytes ? tracker->live_bytes : tracker->peak_bytes;
    return resized;
}

warren_allocator test_make_tracking_allocator(test_allocation_tracker *tracker) {
    return (warren_allocator){resize_tracked, tracker};
}

void test_fail_each_allocation(test_allocation_tracker *tracker, test_operation *run,
                               const void *user) {
    warren_error error;
    size_t initial_bytes = tracker->live_bytes;
    tracker->requests = 0;
    assert_true(run(user, &error));
    if (tracker->live_bytes != initial_bytes) {
        fail_msg("%s: leaked %zu bytes", tracker->label, tracker->live_bytes - initial_bytes);
    }
    size_t count = tracker->requests;
    size_t stride = 1 + (tracker->sample_size > 0 ? count / tracker->sample_size : 0);
    for (size_t request = 1 + count % stride; request <= count; request += stride) {
        tracker->requests = 0;
        tracker->failing_request = request;
        if (run(user, &error) || error.status != WARREN_ERROR_MEMORY ||
            tracker->live_bytes != initial_bytes) {
            fail_msg("%s: failing request %zu of %zu gave '%s' and leaked %zu bytes",
                     tracker->label, request, count, error.message,
                     tracker->live_bytes - initial_bytes);
        }
    }
    tracker->failing_request = 0;
}

typedef struct write_request {
    const warren_map *map;
    const char *format;
    const warren_write_options *options;
} write_request;

static bool write_map(const void *user, warren_error *error) {
    const write_request *request = user;
    test_buffer buffer = {0};
    bool ok = warren_write(request->map, request->format, request->options,
                           test_make_buffer_sink(&buffer), error);
    free(buffer.bytes);
    return ok;
}

void test_fail_each_write_allocation(test_allocation_tracker *tracker, const warren_map *map,
                                     const char *format, const warren_write_options *options) {
    test_fail_each_allocation(tracker, write_map, &(write_request){map, format, options});
}
