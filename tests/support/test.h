/* The functions that every test program uses. Tests run from the project's root. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include <warren/warren.h>

#include "base/arena.h"

/* Compiles `recipe`: a built-in name, the path of a .css file, or a recipe's text. `settings` is
 * a printf format for "name=value name=value", or "". An error fails the test. */
warren_recipe *test_compile_recipe(const char *recipe, const char *settings, ...);

/* Generates a map from `recipe`, with the decimal text of `seed`. An error fails the test. */
warren_map *test_generate_map(const warren_recipe *recipe, long seed);

/* Combines test_compile_recipe and test_generate_map. */
warren_map *test_compile_and_generate(const char *recipe, long seed, const char *settings, ...);

/* Returns the error from compiling `recipe` or generating its map. Fails the test if there is
 * none. */
warren_error test_expect_error(const char *recipe, const char *settings, ...);

/* Returns the name of the splitter at `index`, or NULL past the last. */
const char *test_get_splitter_name(size_t index);

/* Returns the name of the splitter at `index` modulo the number of splitters. */
const char *test_get_cyclic_splitter_name(size_t index);

/* Returns the statistic `name` of `map`. */
double test_get_stat(const warren_map *map, const char *name);

/* Returns `count` multiplied by the environment variable WARREN_EFFORT, if that is set. */
long test_scale_iterations(long count);

/* A growing, NUL-terminated buffer. Zero-initialize it before use, and free `bytes` afterwards. */
typedef struct test_buffer {
    char *bytes;
    size_t size, capacity;
} test_buffer;

/* Returns a sink that appends to `buffer`. */
warren_sink test_make_buffer_sink(test_buffer *buffer);

/* Returns a sink that always fails, and counts its calls in `*call_count`. */
warren_sink test_make_failing_sink(int *call_count);

/* Returns `map` written in a core `format`. The caller frees the result. */
char *test_write_map(const warren_map *map, const char *format,
                     const warren_write_options *options);

/* Writes `text` to a temporary file called `name`, which is removed at exit, and returns its
 * path. */
const char *test_create_file(const char *name, const char *text);

/* Fails the test unless `text` contains `part`. */
#define assert_contains(text, part) test_assert_contains(text, part, __FILE__, __LINE__)
void test_assert_contains(const char *text, const char *part, const char *file, int line);

#endif
