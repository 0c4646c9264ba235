/* Runs jobs, such as the strips of an image or the pages of a book, on the host's task runner, and
 * commits their results in order. */
#ifndef WR_IO_JOBS_H
#define WR_IO_JOBS_H

#include <warren/base.h>

/* The allocator of a replay in a job, which must not call the map's. It selects malloc. */
static const warren_allocator WR_JOB_ALLOCATOR = {};

/* Each callback that fails returns false after setting `*error`. */
typedef struct wr_jobs {
    size_t count;
    size_t scratch_size, result_size; /* In bytes. Both blocks are initially zero. */
    /* Computes `result` on any thread. `scratch` belongs to the worker, which has run other jobs
     * with it, so the result must not depend on its contents. */
    bool (*run)(const void *user, size_t index, void *scratch, void *result, warren_error *error);
    /* Consumes `result` on the calling thread, in the order of `index`, while no job runs. */
    bool (*commit)(void *user, size_t index, void *result, warren_error *error);
    void (*free_result)(void *result); /* Called after a failure too. It may be NULL. */
    void *user;
} wr_jobs;

/* Runs and commits `jobs`. Returns false after setting `*error` to the first failure by index. */
[[nodiscard]] bool wr_run_jobs(const wr_jobs *jobs, const warren_task_runner *runner,
                               warren_error *error);

#endif
