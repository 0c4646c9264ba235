/* Random furnished levels, and an oracle that knows only the saved map. */
#ifndef TESTS_PROPS_FURNISHED_H
#define TESTS_PROPS_FURNISHED_H

#include <jansson.h>

#include "support/test.h"

/* Returns the saved map of `map` in `view`. The caller releases it. */
json_t *furnished_save_map(const warren_map *map, warren_view view);

/* Returns the integer member `key` of `object`. */
int furnished_get_integer(const json_t *object, const char *key);

/* Fails the test, with `label` in the message, unless the props and terrain of the saved `level`
 * overlap nothing and keep every route. Returns the number of bridges. */
long furnished_check_routes(const json_t *level, const char *label);

/* Generates the random recipe with index `round`, with and without props and terrain. Fails the
 * test unless they leave the geometry as it is, overlap nothing, and keep every route. Returns the
 * number of bridges. */
long furnished_check_round(long round);

#endif
