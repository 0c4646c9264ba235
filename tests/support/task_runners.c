#include "support/task_runners.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct task_call {
    warren_task *task;
    void *argument;
    size_t count; /* The thread runs the tasks with a lower index. */
} task_call;

static void run_in_reverse(void *task_count, warren_task *task, void *argument, size_t count) {
    *(size_t *)task_count += count;
    while (count > 0) {
        task(argument, --count);
    }
}

warren_task_runner test_make_reversing_runner(size_t worker_count, size_t *task_count) {
    return (warren_task_runner){run_in_reverse, task_count, worker_count};
}

/* Runs the last task of the task_call at `context`, while a new thread runs the others. */
static void *run_last_task(void *context) {
    const task_call *call = context;
    task_call others = {call->task, call->argument, call->count - 1};
    pthread_t thread = {};
    if (others.count > 0 && pthread_create(&thread, NULL, run_last_task, &others) != 0) {
        abort();
    }
    call->task(call->argument, others.count);
    if (others.count > 0) {
        pthread_join(thread, NULL);
    }
    return NULL;
}

static void run_on_threads(void *, warren_task *task, void *argument, size_t count) {
    if (count > 0) {
        run_last_task(&(task_call){task, argument, count});
    }
}

warren_task_runner test_make_threaded_runner(size_t worker_count) {
    return (warren_task_runner){run_on_threads, .worker_count = worker_count};
}
