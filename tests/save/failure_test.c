/* Loading, writing and saving under allocation failure, sink failure and concurrency. */
#include "support/formats.h"

#include <pthread.h>

#include <warren/io.h>

#include "kinds/level/level.h"
#include "map/map.h"
#include "support/allocator.h"

static warren_data *decode_json_file(const char *path) {
    warren_data *data = warren_data_create(path, NULL);
    warren_loader loader = warren_io_loader(NULL);
    warren_error error;
    assert_true(loader.load(loader.user, &(warren_file_request){WARREN_FILE_JSON, path, true}, data,
                            &error));
    return data;
}

typedef struct load_request {
    const warren_data *data;
    warren_allocator allocator;
} load_request;

static bool load_map(const void *user, warren_error *error) {
    const load_request *request = user;
    warren_map *map = warren_map_open(request->data, &request->allocator, error);
    warren_map_free(map);
    return map != NULL;
}

static void fail_each_load_allocation(const char *path) {
    warren_data *data = decode_json_file(path);
    test_allocation_tracker tracker = {0};
    snprintf(tracker.label, sizeof tracker.label, "%s", path);
    test_fail_each_allocation(&tracker, load_map,
                              &(load_request){data, test_make_tracking_allocator(&tracker)});
    warren_data_free(data);
}

static void test_load_allocation_failure(void **) {
    test_for_each_released_map(fail_each_load_allocation);
}

static void test_sink_failure_aborts_every_format(void **) {
    warren_map *map = test_compile_and_generate("dungeon", 1, "size=30x20");
    const warren_format *format = NULL;
    for (size_t i = 0; (format = warren_format_at(i)); i++) {
        int call_count = 0;
        warren_error error;
        assert_false(warren_io_write(map, format->name, &(warren_write_options){.scale = 8},
                                     test_make_failing_sink(&call_count), &error));
        assert_int_equal(error.status, WARREN_ERROR_OUTPUT);
        assert_int_equal(call_count, 1);
    }
    warren_map_free(map);
}

static bool count_bytes(void *total, const void *, size_t size) {
    *(size_t *)total += size;
    return true;
}

static void test_oversize_map_is_not_saved(void **) {
    constexpr int32_t SIDE = 1 << 15; /* The tiles alone just reach the limit. */
    warren_map *map = test_compile_and_generate("maze", 1, "size=1x1");
    /* Rows with a stride of 0 cost no memory, and the sink reads nothing. */
    static uint64_t row[1];
    for (int32_t height = SIDE; height >= SIDE - 1; height--) {
        *wr_get_levels(map) = (wr_level){SIDE, height, true, {row, 0, SIDE, height}};
        size_t total = 0;
        warren_error error;
        assert_false(warren_write(map, "json", NULL, (warren_sink){count_bytes, &total}, &error));
        assert_int_equal(error.status, WARREN_ERROR_LIMIT);
        assert_in_range(total, height < SIDE, height < SIDE ? (size_t)SIDE * SIDE : 0);
    }
    warren_map_free(map);
}

typedef struct save_task {
    warren_map *map;
    const char *path;
    int load_count;
} save_task;

static void *save_and_load(void *user) {
    save_task *request = user;
    for (int i = 0; i < 25; i++) {
        warren_map *loaded = warren_io_save(request->map, request->path, NULL, NULL, NULL)
                                 ? warren_io_open_map(request->path, NULL)
                                 : NULL;
        request->load_count += loaded != NULL;
        warren_map_free(loaded);
    }
    return NULL;
}

static void test_concurrent_saves_are_atomic(void **) {
    save_task tasks[4];
    pthread_t threads[4];
    const char *path = test_create_file("shared.json", "");
    for (int i = 0; i < 4; i++) {
        tasks[i] = (save_task){test_compile_and_generate("dungeon", i, ""), path};
        assert_int_equal(pthread_create(&threads[i], NULL, save_and_load, &tasks[i]), 0);
    }
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(tasks[i].load_count, 25);
        warren_map_free(tasks[i].map);
    }
}

constexpr size_t NAMES_CAPACITY = 100;

static void record_and_remove_file(void *names, const char *path) {
    size_t length = strlen(names);
    snprintf((char *)names + length, NAMES_CAPACITY - length, "%s ", strrchr(path, '/'));
    assert_int_equal(remove(path), 0);
}

static void test_listener_receives_each_path(void **) {
    warren_map *map = test_compile_and_generate("dungeon", 1, "size=30x20 levels=2");
    char names[NAMES_CAPACITY] = "";
    assert_true(warren_io_save_and_list(map, test_create_file("a.b.tmx", ""), NULL, NULL,
                                        (warren_listener){record_and_remove_file, names}, NULL));
    assert_string_equal(names, "/a.b-tiles.png /a.b-1.tmx /a.b-2.tmx ");
    warren_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_load_allocation_failure),
        cmocka_unit_test(test_sink_failure_aborts_every_format),
        cmocka_unit_test(test_oversize_map_is_not_saved),
        cmocka_unit_test(test_concurrent_saves_are_atomic),
        cmocka_unit_test(test_listener_receives_each_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
