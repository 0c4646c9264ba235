/* Loading a tileset and writing with it survive the failure of any allocation. */
#include "support/allocator.h"

static const char tileset_json[] =
    "{\"tilewidth\":8,\"tileheight\":8,\"transformations\":{\"rotate\":true},\"tiles\":["
    "{\"id\":0,\"type\":\"wall\"},{\"id\":1,\"type\":\"floor\"},{\"id\":2,\"type\":\"prop\"},"
    "{\"id\":3,\"type\":\"bridge\"}],\"wangsets\":[{\"name\":\"a\",\"colors\":[{\"name\":\"water\"}"
    "],"
    "\"wangtiles\":[{\"tileid\":4,\"wangid\":[0,1,0,0,0,0,0,0]},"
    "{\"tileid\":5,\"wangid\":[0,1,0,1,0,0,0,0]},{\"tileid\":6,\"wangid\":[0,1,0,0,0,1,0,0]},"
    "{\"tileid\":7,\"wangid\":[0,1,0,1,0,1,0,0]},{\"tileid\":8,\"wangid\":[0,1,0,1,0,1,0,1]}]}]}";

static const char recipe_text[] = "a { display: level; size: 14x12; stairs: no; body: b; }"
                                  "b { display: room; props: bed; terrain: pool; }"
                                  "bed { size: 1x2; } pool { material: water; }";

typedef struct tileset_job {
    const warren_data *data;
    const warren_map *map;
    warren_allocator allocator;
} tileset_job;

static bool write_with_tileset(const void *user, warren_error *error) {
    const tileset_job *job = user;
    warren_tileset *tileset = warren_tileset_open(job->data, &job->allocator, error);
    warren_buffer buffer = {};
    bool ok = tileset &&
              warren_write_to_buffer(job->map, "tmx", &(warren_write_options){.tileset = tileset},
                                     &buffer, error);
    if (ok) {
        assert_contains(buffer.bytes, "source=\"art.tsj\"");
        assert_contains(buffer.bytes, "name=\"water\" width=\"14\" height=\"12\" offsetx=\"-4\"");
        assert_contains(buffer.bytes, "name=\"bed\" gid=\"3\"");
    }
    warren_buffer_free(&buffer);
    warren_tileset_free(tileset);
    return ok;
}

static void test_tileset_allocation_failure(void **) {
    test_allocation_tracker tracker = {.label = "tileset"};
    warren_recipe_options options = {.allocator = test_make_tracking_allocator(&tracker)};
    warren_recipe *recipe =
        warren_recipe_compile(recipe_text, strlen(recipe_text), "a.css", &options, NULL);
    warren_map *map = test_generate_map(recipe, 1);
    warren_data *data = warren_data_create("art.tsj", NULL);
    assert_true(warren_data_decode(data, WARREN_FILE_JSON, tileset_json, strlen(tileset_json),
                                   (warren_inflater){}, NULL));
    test_fail_each_allocation(&tracker, write_with_tileset,
                              &(tileset_job){data, map, options.allocator});
    warren_data_free(data);
    warren_map_free(map);
    warren_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_tileset_allocation_failure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
