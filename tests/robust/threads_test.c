/* Tests that threads can share a recipe and a map. `make test` also runs this under
 * ThreadSanitizer. */
#include "support/test.h"

#include <pthread.h>

#include "portable/cases.h"
#include "support/pictures.h"
#include "support/task_runners.h"

/* HarfBuzz and GLib synchronize with atomics, which ThreadSanitizer cannot see in a library that it
 * has not instrumented. */
// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer looks for this name
[[gnu::visibility("default")]] const char *__tsan_default_options(void);

const char *__tsan_default_options(void) {
    return "ignore_noninstrumented_modules=1";
}
// NOLINTEND(bugprone-reserved-identifier)

/* The inputs and results of one thread. */
typedef struct worker {
    const warren_recipe *recipe;
    const warren_map *shared_map;
    uint64_t own_hash, shared_hash;
    bool ok;
} worker;

/* A thread function that generates a map for the worker `argument`, and hashes the outputs of
 * that map and of the shared one. */
static void *run_worker(void *argument) {
    worker *context = argument;
    warren_map *own_map = warren_generate(context->recipe, "golden", NULL);
    context->ok = own_map && hash_map(own_map, &context->own_hash, NULL) &&
                  hash_map(context->shared_map, &context->shared_hash, NULL);
    warren_map_free(own_map);
    return NULL;
}

static void test_threads_generate_and_write_identical_maps(void **) {
    for (size_t i = 0; get_map_case(i); i++) {
        warren_recipe *recipe = compile_case(get_map_case(i), NULL, NULL);
        warren_map *shared_map = warren_generate(recipe, "golden", NULL);
        assert_non_null(shared_map);
        worker workers[2] = {{recipe, shared_map}, {recipe, shared_map}};
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, run_worker, &workers[0]), 0);
        run_worker(&workers[1]);
        assert_int_equal(pthread_join(thread, NULL), 0);
        for (size_t index = 0; index < 2; index++) {
            assert_true(workers[index].ok);
            assert_int_equal(workers[index].own_hash, workers[1 - index].shared_hash);
        }
        warren_map_free(shared_map);
        warren_recipe_free(recipe);
    }
}

static void test_threads_encode_identical_pictures(void **) {
    test_check_pictures_with_runner(test_make_threaded_runner(5));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_threads_encode_identical_pictures),
        cmocka_unit_test(test_threads_generate_and_write_identical_maps)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
