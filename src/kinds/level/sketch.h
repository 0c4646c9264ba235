/* Parses sketches: partial maps in the text format, with `?` for the tiles to generate. */
#ifndef WR_KINDS_LEVEL_SKETCH_H
#define WR_KINDS_LEVEL_SKETCH_H

#include "kinds/level/level.h"
#include "recipe/element.h"

constexpr int WR_MAX_SKETCH_TILES = 1 << 24;

/* The valid characters: those of the text format, `?`, and `o` for a pillar. */
constexpr char WR_SKETCH_TILES[] = "#.+s<>?o";

typedef struct wr_sketch {
    int32_t width, height;
    const char *tiles; /* In row-major order. */
    wr_source source;
    const uint32_t *line_starts; /* The offset of each row in `source`. */
} wr_sketch;

/* Parses the file that `property` of `element` names, which must not be `none`, into `*sketch`,
 * allocating from `arena`. Short lines are padded with rock. Returns false if the file is invalid,
 * which is reported in `error`, or if allocation fails. */
[[nodiscard]] bool wr_read_sketch(const wr_element *element, wr_property property, wr_arena *arena,
                                  wr_sketch *sketch, warren_error *error);

/* Like wr_read_sketch, but also accepts the characters of `extra_tiles`. */
[[nodiscard]] bool wr_read_extended_sketch(const wr_element *element, wr_property property,
                                           const char *extra_tiles, wr_arena *arena,
                                           wr_sketch *sketch, warren_error *error);

/* Returns the character at `cell`, or `#` outside `sketch`. */
static inline char wr_get_sketch_tile(const wr_sketch *sketch, wr_cell cell) {
    if (cell.x < 0 || cell.y < 0 || cell.x >= sketch->width || cell.y >= sketch->height) {
        return '#';
    }
    return sketch->tiles[(size_t)cell.y * (size_t)sketch->width + (size_t)cell.x];
}

/* Returns whether the sketch character `tile` is floor, including doors and features. */
static inline bool wr_is_sketch_floor(char tile) {
    return tile != '#' && tile != '?';
}

/* Returns the source location of the tile at `cell`, for an error message. */
static inline wr_span wr_get_sketch_span(const wr_sketch *sketch, wr_cell cell) {
    return (wr_span){&sketch->source, sketch->line_starts[cell.y] + (uint32_t)cell.x, 1};
}

#endif
