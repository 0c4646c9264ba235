/* Records a drawing as line segments and texts, in cells or map units. */
#ifndef TESTS_DRAW_RECORD_H
#define TESTS_DRAW_RECORD_H

#include <warren/drawing.h>

#include "geometry/point.h"

typedef struct test_line {
    wr_segment line;
    warren_paint paint;
    char layer[24];
} test_line;

typedef struct test_text {
    warren_text_mark mark;
    char text[64], layer[24];
} test_text;

typedef struct test_record {
    wr_arena arena;
    wr_point origin;
    double scale;
    char layer[24];
    WR_ARRAY(test_line) lines; /* A curve counts as the line between its ends. */
    WR_ARRAY(test_text) texts;
} test_record;

/* Free its arena when done. */
test_record test_record_map(const warren_map *map, warren_medium medium,
                            warren_write_options options);

#endif
