#include "jobs.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "error.h"

/* Results wait in memory until their batch ends, and workers wait for its last job. */
constexpr size_t JOBS_PER_WORKER = 16;

typedef struct job_slot {
    void *result;
    bool ok;
    warren_error error;
} job_slot;

/* Consecutive jobs that run at once. */
typedef struct job_batch {
    const wr_jobs *jobs;
    size_t first_index, count;
    atomic_size_t started_count;
    job_slot *slots;
    void **scratch_blocks; /* One for each worker, allocated on first use. */
} job_batch;

/* The warren_task of a worker: runs the jobs that no other worker has started. */
static void run_worker(void *argument, size_t worker_index) {
    job_batch *batch = argument;
    const wr_jobs *jobs = batch->jobs;
    void **scratch = &batch->scratch_blocks[worker_index];
    for (size_t i; (i = atomic_fetch_add(&batch->started_count, 1)) < batch->count;) {
        job_slot *slot = &batch->slots[i];
        *scratch = *scratch ? *scratch : calloc(1, jobs->scratch_size + 1);
        slot->result = calloc(1, jobs->result_size);
        slot->ok = *scratch && slot->result ? jobs->run(jobs->user, batch->first_index + i,
                                                        *scratch, slot->result, &slot->error)
                                            : wr_io_out_of_memory(&slot->error);
    }
}

/* Commits the results of `batch` up to the first failure, and frees them all. */
[[nodiscard]] static bool commit_batch(const job_batch *batch, warren_error *error) {
    const wr_jobs *jobs = batch->jobs;
    bool ok = true;
    for (size_t i = 0; i < batch->count; i++) {
        job_slot *slot = &batch->slots[i];
        if (ok && !slot->ok && error) {
            *error = slot->error;
        }
        ok =
            ok && slot->ok && jobs->commit(jobs->user, batch->first_index + i, slot->result, error);
        if (slot->result && jobs->free_result) {
            jobs->free_result(slot->result);
        }
        free(slot->result);
    }
    return ok;
}

bool wr_run_jobs(const wr_jobs *jobs, const warren_task_runner *runner, warren_error *error) {
    size_t worker_count = runner->worker_count < jobs->count ? runner->worker_count : jobs->count;
    bool is_parallel = runner->run && worker_count > 1;
    worker_count = is_parallel ? worker_count : 1;
    size_t capacity = is_parallel ? worker_count * JOBS_PER_WORKER : 1;
    job_batch batch = {jobs, .slots = calloc(capacity, sizeof *batch.slots),
                       .scratch_blocks = (void **)calloc(worker_count, sizeof(void *))};
    bool ok = batch.slots && batch.scratch_blocks;
    if (!ok) {
        wr_io_out_of_memory(error);
    }
    for (; ok && batch.first_index < jobs->count; batch.first_index += batch.count) {
        size_t remaining_count = jobs->count - batch.first_index;
        batch.count = remaining_count < capacity ? remaining_count : capacity;
        batch.started_count = 0;
        if (is_parallel) {
            runner->run(runner->user, run_worker, &batch, worker_count);
        } else {
            run_worker(&batch, 0);
        }
        ok = commit_batch(&batch, error);
    }
    for (size_t i = 0; batch.scratch_blocks && i < worker_count; i++) {
        free(batch.scratch_blocks[i]);
    }
    free((void *)batch.scratch_blocks);
    free(batch.slots);
    return ok;
}
