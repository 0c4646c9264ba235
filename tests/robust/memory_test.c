/* Tests that any allocation or write may fail: the call reports the failure and leaks nothing. */
#include "support/allocator.h"

#include "portable/cases.h"

/* The inputs of the test_operation callbacks below. */
typedef struct fixture {
    const map_case *test_case;
    warren_allocator allocator;
    const warren_recipe *recipe;
    const warren_map *map;
    const warren_format *format;
    warren_view view;
} fixture;

/* Also generates a map, which compiles the seed's variant of the recipe. */
static bool compile_recipe(const void *user, warren_error *error) {
    const fixture *context = user;
    warren_recipe *recipe = compile_case(context->test_case, &context->allocator, error);
    warren_map *map = recipe ? warren_generate(recipe, "golden", error) : NULL;
    warren_map_free(map);
    warren_recipe_free(recipe);
    return map != NULL;
}

static bool generate_map(const void *user, warren_error *error) {
    const fixture *context = user;
    warren_map *map = warren_generate(context->recipe, "golden", error);
    warren_map_free(map);
    return map != NULL;
}

static bool write_map(const void *user, warren_error *error) {
    const fixture *context = user;
    uint64_t hash = 0;
    return hash_format(context->map, context->format, context->view, &hash, error);
}

/* Creates and frees the room graph, if the map has a level, the adjacency and the root's
 * outline. Returns false at the first failure. */
static bool run_queries(const void *user, warren_error *error) {
    const fixture *context = user;
    const warren_level *level = warren_map_level_at(context->map, 0);
    warren_graph *graph = level ? warren_graph_create(context->map, level, error) : NULL;
    warren_adjacency *adjacency =
        graph || !level ? warren_map_adjacency(context->map, error) : NULL;
    warren_outline *outline = adjacency ? warren_region_outline(context->map, 0, error) : NULL;
    warren_graph_free(graph);
    warren_adjacency_free(adjacency);
    warren_outline_free(outline);
    return outline != NULL;
}

/* Calls `run` on `context` repeatedly, failing a different allocation each time. */
static void fail_each_allocation(test_operation *run, const fixture *context) {
    test_allocation_tracker *tracker = context->allocator.user;
#ifdef WR_CHECKED
    /* A checked build allocates every arena object separately, so only a sample is failed. */
    tracker->sample_size = (size_t)test_scale_iterations(12);
#endif
    snprintf(tracker->label, sizeof tracker->label, "%s %s, %s", context->test_case->recipe,
             context->test_case->settings[0].value,
             context->format ? context->format->name : "no format");
    test_fail_each_allocation(tracker, run, context);
}

static void test_allocation_failure_is_reported_without_leak(void **) {
    for (size_t i = 0; get_map_case(i); i++) {
        test_allocation_tracker tracker = {0};
        fixture context = {get_map_case(i), test_make_tracking_allocator(&tracker)};
        fail_each_allocation(compile_recipe, &context);
        warren_recipe *recipe = compile_case(context.test_case, &context.allocator, NULL);
        context.recipe = recipe;
        /* The recipe retains the variant that its first map compiles. */
        warren_map *map = warren_generate(recipe, "golden", NULL);
        fail_each_allocation(generate_map, &context);
        warren_recipe_free(recipe); /* The map must outlive its recipe. */
        context.map = map;
        fail_each_allocation(run_queries, &context);
        for (size_t format_index = 0; (context.format = warren_format_at(format_index));
             format_index++) {
            context.view = (i + format_index) % 2 ? WARREN_VIEW_PLAYER : WARREN_VIEW_GM;
            if (is_core_format(context.format, map)) {
                fail_each_allocation(write_map, &context);
            }
        }
        warren_map_free(map);
        assert_int_equal(tracker.live_bytes, 0);
    }
}

static bool apply_edits(const void *user, warren_error *error) {
    static const char text[] = "[{\"edit\": \"room\", \"room\": 1, \"name\": \"Porch\"},"
                               " {\"edit\": \"door\", \"at\": [6, 2], \"kind\": \"locked\"},"
                               " {\"edit\": \"add-prop\", \"at\": [3, 1], \"kind\": \"barrel\"},"
                               " {\"edit\": \"move-prop\", \"at\": [3, 1], \"to\": [9, 1]},"
                               " {\"edit\": \"remove-prop\", \"at\": [9, 1]}]";
    const fixture *context = user;
    warren_data *edits = warren_data_create("edits.json", NULL);
    assert_true(
        warren_data_decode(edits, WARREN_FILE_JSON, text, strlen(text), (warren_inflater){}, NULL));
    warren_map *map = warren_generate(context->recipe, "1", error);
    bool ok = map && warren_map_apply_edits(map, edits, error);
    warren_map_free(map);
    warren_data_free(edits);
    return ok;
}

/* A loader callback that supplies two rooms with a door at (6, 2). */
static bool load_sketch(void *, const warren_file_request *request, warren_data *data,
                        warren_error *error) {
    static const char text[] =
        "#############\n#<....#.....#\n#.....+.....#\n#.....#....>#\n#############\n";
    return warren_data_decode(data, request->kind, text, strlen(text), (warren_inflater){}, error);
}

static void test_edits_survive_allocation_failure(void **) {
    const warren_setting settings[] = {{"theme", "none"}, {"from", "rooms.txt"}, {"locks", "0"}};
    test_allocation_tracker tracker = {.sample_size = (size_t)test_scale_iterations(60)};
    warren_recipe_options options = {settings,
                                     WR_COUNT_OF(settings),
                                     {load_sketch},
                                     .allocator = test_make_tracking_allocator(&tracker)};
    warren_recipe *recipe = warren_recipe_builtin("dungeon", &options, NULL);
    assert_non_null(recipe);
    test_fail_each_allocation(&tracker, apply_edits, &(fixture){.recipe = recipe});
    warren_recipe_free(recipe);
}

static void test_sink_failure_stops_writing(void **) {
    for (size_t i = 0; get_map_case(i); i++) {
        warren_recipe *recipe = compile_case(get_map_case(i), NULL, NULL);
        warren_map *map = warren_generate(recipe, "golden", NULL);
        const warren_format *format = NULL;
        for (size_t format_index = 0; (format = warren_format_at(format_index)); format_index++) {
            if (is_core_format(format, map) && !format->holds_one_level) {
                int call_count = 0;
                warren_error error;
                warren_sink sink = test_make_failing_sink(&call_count);
                assert_false(warren_write(map, format->name, NULL, sink, &error));
                assert_int_equal(error.status, WARREN_ERROR_OUTPUT);
                assert_int_equal(call_count, 1);
            }
        }
        warren_map_free(map);
        warren_recipe_free(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_allocation_failure_is_reported_without_leak),
        cmocka_unit_test(test_edits_survive_allocation_failure),
        cmocka_unit_test(test_sink_failure_stops_writing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
