/* What every part of the API shares: errors, memory and output.
 *
 * The library has no global state, starts no threads, and never prints or exits. A function that
 * can fail returns false or NULL and describes the failure in its last argument, `error`, which may
 * be NULL. Each lists the statuses that are particular to it; any of them can also report
 * WARREN_ERROR_MEMORY.
 */
#ifndef WARREN_BASE_H
#define WARREN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(WARREN_BUILDING_SHARED)
#define WARREN_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WARREN_API __attribute__((visibility("default")))
#else
#define WARREN_API
#endif

/* Marks a result that reports failure. Language versions without the attribute ignore it. */
#if (defined(__cplusplus) && __cplusplus >= 201703L) ||                                            \
    (defined(__STDC_VERSION__) && __STDC_VERSION__ >= 202311L)
#define WARREN_NODISCARD [[nodiscard]]
#else
#define WARREN_NODISCARD
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of these headers. A seed's map is fixed within a version. */
#define WARREN_VERSION "0.2.0"

/** Returns the version of the linked library, such as "1.2.3". The text is static. */
WARREN_API const char *warren_version(void);

/* The numbers are fixed, so that bindings can rely on them. */
typedef enum warren_status {
    WARREN_OK = 0,
    WARREN_ERROR_INPUT = 1,      /* A recipe, a variable's value or a file is invalid. */
    WARREN_ERROR_USAGE = 2,      /* No such variable, format or style, or not for this map. */
    WARREN_ERROR_IMPOSSIBLE = 3, /* The request is well formed, but no map can meet it. */
    WARREN_ERROR_LIMIT = 4,      /* The request exceeds one of the documented limits. */
    WARREN_ERROR_MEMORY = 5,     /* An allocation failed. */
    WARREN_ERROR_OUTPUT = 6      /* A sink, canvas or file write failed. */
} warren_status;

/* A failure and its source location. It owns no memory, so it can be copied and needs no freeing.
 */
typedef struct warren_error {
    warren_status status;
    char message[512];
    char file[512];  /* Empty if the error is not in a file. */
    uint32_t line;   /* From 1; 0 if there is no line. */
    uint32_t column; /* In characters, from 1; 0 if there is no column. */
    /* The source line, or the part of a long one around the error, and the range of its characters
     * to underline, counted from 0. */
    char excerpt[400];
    uint32_t underline_start;
    uint32_t underline_length;
} warren_error;

/** Sets `error`, which may be NULL, to `status` and `message` with no source location, as a loader
 * does when it fails. `message` is copied and truncated to fit, and must not point into `error`.
 * Control characters and invalid UTF-8 are replaced, so it may quote untrusted text. */
WARREN_API void warren_error_set(warren_error *error, warren_status status, const char *message);

/* The buffer size that warren_error_format needs. */
#define WARREN_ERROR_TEXT_SIZE 2048

/** Formats an error as `FILE:LINE:COLUMN: error: message`, followed by the underlined excerpt.
 * Each line ends in a newline, and parts that the error lacks are omitted. If the status is
 * WARREN_OK, the label is `warning`.
 *
 * @param error The error to format.
 * @param text Receives the NUL-terminated result.
 * @return `text`. */
WARREN_API const char *warren_error_format(const warren_error *error,
                                           char text[WARREN_ERROR_TEXT_SIZE]);

/* Finds the known name nearest to a misspelt one, so that a host's messages can suggest as the
 * library's do: offer each name in turn, then add the hint to the message. */
typedef struct warren_suggestion {
    const char *typed;
    size_t typed_length;
    size_t distance;
    char hint[96]; /* "; did you mean 'x'?", or "" while no name is near. */
} warren_suggestion;

/** Starts a search for the known name nearest to a misspelt one.
 *
 * @param typed The misspelt name; it must outlive the suggestion.
 * @param length The length of `typed` in bytes.
 * @return A suggestion whose `hint` is empty. */
WARREN_API warren_suggestion warren_suggestion_make(const char *typed, size_t length);

/** Compares a known name with the misspelt one, and updates `hint` if it is the nearest so far.
 *
 * @param suggestion The search to update.
 * @param name The known name.
 * @param length The length of `name` in bytes. */
WARREN_API void warren_suggestion_offer(warren_suggestion *suggestion, const char *name,
                                        size_t length);

/* A custom allocator. A NULL allocator, or one with no function, means realloc and free. */
typedef struct warren_allocator {
    /* Allocates (`memory` is NULL), resizes, or frees (`new_size` is 0), aligned as by malloc.
     * Returns NULL on failure, leaving `memory` unchanged. */
    void *(*resize)(void *user, void *memory, size_t old_size, size_t new_size);
    void *user;
} warren_allocator;

/* An output callback, which receives a few kilobytes at a time. */
typedef struct warren_sink {
    /* Returns false if it cannot write all `size` bytes, which aborts the output with an error. */
    bool (*write)(void *user, const void *bytes, size_t size);
    void *user;
} warren_sink;

/* One of several independent tasks. `index` identifies it. */
typedef void warren_task(void *argument, size_t index);

/* Runs tasks on the host's threads. With all zeros, every task runs on the calling thread. A map or
 * an output is the same for any runner. The library calls an allocator, a loader and a sink only
 * from the thread that called it, never from a task. */
typedef struct warren_task_runner {
    /* Calls `task(argument, index)` once for each index below `count`, in any order and on any
     * threads, and returns when all have returned. A task never waits for another. */
    void (*run)(void *user, warren_task *task, void *argument, size_t count);
    void *user;
    size_t worker_count; /* The number of tasks that can run at once. */
} warren_task_runner;

/* In map units: x grows to the right and y downwards. */
typedef struct warren_point {
    double x, y;
} warren_point;

typedef struct warren_box {
    double left, top, right, bottom;
} warren_box;

/* Red, green, blue and opacity, as 0xRRGGBBAA. */
typedef uint32_t warren_color;

#ifdef __cplusplus
}
#endif

#endif
