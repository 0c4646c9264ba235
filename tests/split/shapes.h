/* Boundaries that are difficult to divide, in plain units. */
#ifndef TESTS_SPLIT_SHAPES_H
#define TESTS_SPLIT_SHAPES_H

#include "support/test.h"

typedef struct test_boundary {
    const char *name;
    const char *coordinates; /* Of a MultiPolygon. */
} test_boundary;

/* Ends with a row of zeros. */
extern const test_boundary test_boundaries[];

/* Writes a GeoJSON MultiPolygon with `coordinates` to a temporary file and returns its path. */
const char *test_create_boundary_file(const char *coordinates);

#endif
