/* Writing maps in any format, and loading saved ones. */
#ifndef TESTS_SUPPORT_FORMATS_H
#define TESTS_SUPPORT_FORMATS_H

#include <jansson.h>

#include "support/test.h"

/* Generates the built-in recipe `name` with its defaults, and with sample data if it needs some. */
warren_map *test_generate_builtin(const char *name, long seed);

/* Writes `map` in the JSON-based `format` and parses the result. An embedded image is a
 * placeholder. */
json_t *test_write_json(const warren_map *map, const char *format, warren_write_options options);

/* Loads a saved map from its `text`. Returns NULL if it is rejected. */
warren_map *test_load_map(const char *text, warren_error *error);

/* Loads a saved map from its parsed values. Returns NULL if it is rejected. */
warren_map *test_load_json_map(const json_t *saved, warren_error *error);

/* Saves `view` of `map` and returns the loaded copy. Fails the test unless saving that copy
 * gives the same bytes. */
warren_map *test_round_trip_map(const warren_map *map, warren_view view);

/* Calls `check` for each saved map that is kept from a released version of the format. */
void test_for_each_released_map(void (*check)(const char *path));

/* Returns `map` written in `format`, or the error message if the format does not support it. The
 * caller frees `bytes`. */
test_buffer test_try_write(const warren_map *map, const char *format, warren_write_options options);

/* Fails the test unless the given views of `first` and `second` are identical in every core
 * format. `level` is as in warren_write_options. */
void test_assert_same_formats(const warren_map *first, warren_view first_view,
                              const warren_map *second, warren_view second_view, size_t level);

#endif
