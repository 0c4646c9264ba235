/* The parser of SVG path data (SVG 1.1, section 8.3). */
#ifndef WR_BASE_PATH_DATA_H
#define WR_BASE_PATH_DATA_H

#include <warren/drawing.h>

#include "base/arena.h"

/* One command in absolute coordinates. A curve uses all `points`, a move or a line the first, and a
 * close none. */
typedef struct wr_path_command {
    warren_verb verb;
    warren_point points[3];
} wr_path_command;

/* Every subpath starts with a move. */
typedef WR_ARRAY(wr_path_command) wr_path_commands;

/* A syntax error. */
typedef struct wr_path_error {
    const char *expected; /* What the text must have at `offset`, such as "a number". */
    size_t offset;        /* In bytes. */
} wr_path_error;

/* Appends the commands of `text` to `commands`, with arcs and quadratic curves converted to cubic
 * ones. Returns false after setting `*error`, or with `error->expected` NULL if allocation
 * fails. */
[[nodiscard]] bool wr_parse_path_data(const char *text, wr_arena *arena, wr_path_commands *commands,
                                      wr_path_error *error);

#endif
