/* The command's task runner, on OpenMP. */
#include <omp.h>

#include "command.h"

/* Within a batch, whose maps already occupy the threads, OpenMP runs the loop on one. */
static void run_tasks(void *, warren_task *task, void *argument, size_t count) {
#pragma omp parallel for schedule(dynamic)
    for (size_t index = 0; index < count; index++) {
        task(argument, index);
    }
}

warren_task_runner create_task_runner(uint32_t thread_count) {
    if (thread_count > 0) {
        omp_set_num_threads((int)thread_count);
    }
    return (warren_task_runner){run_tasks, .worker_count = (size_t)omp_get_max_threads()};
}
