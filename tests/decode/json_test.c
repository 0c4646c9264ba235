/* Tests the JSON parser against Jansson, on mutations of valid documents. */
#include <jansson.h>

#include "base/data.h"
#include "base/seed.h"
#include "support/allocator.h"
#include "support/test.h"

static const char *const documents[] = {
    "{\"2024\": 5, \"2023\": [true, false, null], \"a\": {\"b\": -0.5e-3, \"c\": 10E+2}}",
    "[\"\\u00e9\\ud83d\\ude00\\n\\\"\\\\\\/\", \"é😀\", 0, -0, 1.25, 123456789012345678901]",
    " {\"a\":{},\"b\":[],\"ab\":[[1],{\"a\":1e308}]}\r\n",
};

/* Asserts that `actual` has the values of `expected`, with the members in the same order. */
static void assert_same_value(const wr_data_node *actual, json_t *expected) {
    switch (actual->type) {
    case WR_DATA_OBJECT: {
        assert_true(json_is_object(expected) && json_object_size(expected) == actual->count);
        void *member = json_object_iter(expected);
        for (size_t i = 0; i < actual->count; i++) {
            assert_string_equal(actual->items[i].key, json_object_iter_key(member));
            assert_same_value(&actual->items[i], json_object_iter_value(member));
            member = json_object_iter_next(expected, member);
        }
        break;
    }
    case WR_DATA_ARRAY:
        assert_true(json_is_array(expected) && json_array_size(expected) == actual->count);
        for (size_t i = 0; i < actual->count; i++) {
            assert_same_value(&actual->items[i], json_array_get(expected, i));
        }
        break;
    case WR_DATA_TEXT:
        assert_string_equal(actual->text, json_string_value(expected));
        break;
    case WR_DATA_NUMBER:
        assert_true(json_is_number(expected) && actual->number == json_number_value(expected));
        break;
    case WR_DATA_BOOLEAN:
        assert_true(json_is_boolean(expected) && actual->boolean == json_is_true(expected));
        break;
    default:
        assert_true(json_is_null(expected));
    }
}

/* Replaces, deletes or inserts one random byte of `text`, which has capacity for it. */
static void mutate_text(char *text, wr_seed *stream) {
    static const char alphabet[] = "{}[]\":,\\ \n\t0189.-+eEuUdaf\x01\xc3\xed";
    size_t length = strlen(text);
    char *position = text + wr_random_index(wr_advance_seed(stream), (uint32_t)length);
    uint32_t operation = wr_random_index(wr_advance_seed(stream), 3);
    if (operation == 0) {
        memmove(position, position + 1, strlen(position));
        return;
    }
    if (operation == 1) {
        memmove(position + 1, position, strlen(position) + 1);
    }
    *position = alphabet[wr_random_index(wr_advance_seed(stream), sizeof alphabet - 1)];
}

static void test_json_matches_jansson(void **) {
    wr_seed stream = 1;
    long valid_count = 0;
    long count = test_scale_iterations(30000);
    for (long i = 0; i < count; i++) {
        char text[200];
        (void)snprintf(text, sizeof text, "%s", documents[i % 3]);
        for (long mutation = 0; mutation < i % 4; mutation++) {
            mutate_text(text, &stream);
        }
        json_t *expected = json_loads(
            text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, NULL);
        warren_data *data = warren_data_create("a.json", NULL);
        warren_error error;
        bool is_valid = warren_data_decode(data, WARREN_FILE_JSON, text, strlen(text),
                                           (warren_inflater){}, &error);
        if (is_valid != (expected != NULL)) {
            fail_msg("the parsers disagree on whether this is valid: %s", text);
        }
        if (is_valid) {
            assert_same_value(wr_data_get_root(data, &error), expected);
            valid_count++;
        } else {
            assert_true(error.status == WARREN_ERROR_INPUT && error.line > 0 && error.column > 0);
        }
        json_decref(expected);
        warren_data_free(data);
    }
    assert_in_range(valid_count, count / 4 + 1, count / 4 * 3);
}

static void test_json_error_has_line_and_column(void **) {
    static const char text[] = "{\"a\": 1,\r\n \"é\": 2, \"\\u0061\": 3}";
    warren_data *data = warren_data_create("a.json", NULL);
    warren_error error;
    assert_false(warren_data_decode(data, WARREN_FILE_JSON, text, strlen(text), (warren_inflater){},
                                    &error));
    assert_contains(error.message, "duplicate member name 'a'");
    assert_string_equal(error.file, "a.json");
    assert_true(error.line == 2 && error.column == 10);
    warren_data_free(data);
}

/* Decodes a document with the allocator `user`. */
static bool decode_document(const void *user, warren_error *error) {
    warren_data *data = warren_data_create("a.json", user);
    if (!data) {
        warren_error_set(error, WARREN_ERROR_MEMORY, "out of memory");
        return false;
    }
    bool ok = warren_data_decode(data, WARREN_FILE_JSON, documents[0], strlen(documents[0]),
                                 (warren_inflater){}, error);
    warren_data_free(data);
    return ok;
}

static void test_json_allocation_failure(void **) {
    test_allocation_tracker tracker = {.label = "JSON"};
    warren_allocator allocator = test_make_tracking_allocator(&tracker);
    test_fail_each_allocation(&tracker, decode_document, &allocator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_json_matches_jansson),
        cmocka_unit_test(test_json_error_has_line_and_column),
        cmocka_unit_test(test_json_allocation_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
