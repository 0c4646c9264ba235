/* Task runners that change the order and the threads in which the library's tasks run. */
#ifndef TESTS_SUPPORT_TASK_RUNNERS_H
#define TESTS_SUPPORT_TASK_RUNNERS_H

#include <warren/base.h>

/* Returns a runner that reports `worker_count` workers, but runs the tasks on the calling thread
 * from last to first. It adds their number to `*task_count`. */
warren_task_runner test_make_reversing_runner(size_t worker_count, size_t *task_count);

/* Returns a runner that runs each task on a thread of its own. */
warren_task_runner test_make_threaded_runner(size_t worker_count);

#endif
