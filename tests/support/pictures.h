/* Checks that the encoders of PNG and PDF give the same bytes with any task runner. */
#ifndef TESTS_SUPPORT_PICTURES_H
#define TESTS_SUPPORT_PICTURES_H

#include "support/test.h"

/* Encodes pictures of every kind of map, and a book, with `runner` and without one. Fails the test
 * if their bytes differ, or if a task calls the maps' allocator or the sink. */
void test_check_pictures_with_runner(warren_task_runner runner);

#endif
