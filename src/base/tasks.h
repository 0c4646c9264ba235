/* Runs independent tasks through the host's warren_task_runner. */
#ifndef WR_BASE_TASKS_H
#define WR_BASE_TASKS_H

#include <warren/base.h>

/* Returns the number of tasks that `runner` can run at once, which is at least 1. */
static inline size_t wr_get_worker_count(const warren_task_runner *runner) {
    return runner->run && runner->worker_count > 1 ? runner->worker_count : 1;
}

/* Calls `task(argument, index)` for each index below `count`. A task must not allocate. */
static inline void wr_run_tasks(const warren_task_runner *runner, warren_task *task, void *argument,
                                size_t count) {
    if (count > 1 && wr_get_worker_count(runner) > 1) {
        runner->run(runner->user, task, argument, count);
        return;
    }
    for (size_t index = 0; index < count; index++) {
        task(argument, index);
    }
}

#endif
