/* Memory allocation, byte output and error reporting. */
#include <stdlib.h>

#include "glue.h"
#include "value.h"

IMPORT(host, writeBytes) bool host_write_bytes(void *user, const void *bytes, size_t size);

warren_error js_error;
const warren_sink js_sink = {host_write_bytes, NULL};

static constexpr size_t PAGE_SIZE = 64 * 1024;
static constexpr size_t MAX_PAGE_COUNT = 65535;

/* Replaces wasi-libc's sbrk, which grows the memory by exactly `increment`. Each growth can
 * trigger a garbage collection in the host, so this grows by 50% more where possible. */
void *sbrk(intptr_t increment);
void *sbrk(intptr_t increment) {
    static size_t used_pages;
    size_t pages = __builtin_wasm_memory_size(0);
    size_t first = used_pages ? used_pages : pages;
    size_t end = first + (size_t)increment / PAGE_SIZE;
    if (increment < 0 || end > MAX_PAGE_COUNT ||
        (end > pages && __builtin_wasm_memory_grow(0, end + end / 2 - pages) == SIZE_MAX &&
         __builtin_wasm_memory_grow(0, end - pages) == SIZE_MAX)) {
        return (void *)-1; /* NOLINT(performance-no-int-to-ptr): sbrk's error value */
    }
    used_pages = end;
    return (void *)(first * PAGE_SIZE); /* NOLINT(performance-no-int-to-ptr) */
}

static size_t allocated_bytes;

/* The resize function of js_allocator: realloc and free, which also update allocated_bytes. */
static void *resize_counted([[maybe_unused]] void *user, void *memory, size_t old_size,
                            size_t new_size) {
    if (new_size == 0) {
        free(memory);
        allocated_bytes -= old_size;
        return NULL;
    }
    void *resized = realloc(memory, new_size);
    if (resized) {
        allocated_bytes += new_size - old_size;
    }
    return resized;
}

const warren_allocator js_allocator = {resize_counted, NULL};

EXPORT(void *, js_resize, void *memory, size_t old_size, size_t new_size) {
    return resize_counted(NULL, memory, old_size, new_size);
}

/* Returns a double because JavaScript would read a size above 2 GB as a negative integer. */
EXPORT(double, js_get_allocated_bytes, void) {
    return allocated_bytes;
}

void js_report_out_of_memory(void) {
    warren_error_set(&js_error, WARREN_ERROR_MEMORY, "out of memory");
}

void js_add_diagnostic(const warren_error *diagnostic) {
    char report[WARREN_ERROR_TEXT_SIZE];
    js_add_string("reason", diagnostic->message);
    js_add_string("file", diagnostic->file);
    js_add_number("line", diagnostic->line);
    js_add_number("column", diagnostic->column);
    js_add_number("length", diagnostic->underline_length);
    js_add_string("report", warren_error_format(diagnostic, report));
}

/* Builds a `Failure` from js_error. */
EXPORT(bool, js_describe_error, void) {
    static const char *const codes[] = {
        [WARREN_ERROR_INPUT] = "input",           [WARREN_ERROR_USAGE] = "usage",
        [WARREN_ERROR_IMPOSSIBLE] = "impossible", [WARREN_ERROR_LIMIT] = "limit",
        [WARREN_ERROR_MEMORY] = "memory",         [WARREN_ERROR_OUTPUT] = "output",
    };
    js_open_object(NULL);
    js_add_string("code", codes[js_error.status]);
    js_add_diagnostic(&js_error);
    js_close();
    return true;
}
