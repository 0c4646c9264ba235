#include "kinds/level/sketch.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"

/* A line of the source, without trailing whitespace. */
typedef struct source_line {
    uint32_t start, length;
    uint32_t next; /* The offset of the following line. */
} source_line;

/* Returns the line that begins at offset `start`. */
static source_line read_line(const wr_source *source, uint32_t start) {
    const char *text = source->text;
    uint32_t next = start;
    while (next < source->length && !wr_is_line_end(text + next, text + source->length)) {
        next++;
    }
    uint32_t end = next;
    while (end > start && wr_is_space(text[end - 1])) {
        end--;
    }
    return (source_line){start, end - start, next + 1};
}

/* Reports the first character of `row` that is neither a tile nor in `extra_tiles` and returns
 * false, if there is one. */
[[nodiscard]] static bool validate_tiles(const wr_source *source, source_line row,
                                         const char *extra_tiles, warren_error *error) {
    for (uint32_t i = row.start; i < row.start + row.length; i++) {
        const char *tile = source->text + i;
        if (strchr(WR_SKETCH_TILES, *tile) || strchr(extra_tiles, *tile)) {
            continue;
        }
        const char *after = tile;
        uint32_t character = wr_decode_utf8(&after, source->text + source->length);
        wr_span span = {source, i, (uint32_t)(after - tile)};
        const char *hint = "use # . + s < > o, and ? for tiles to generate";
        if (character == ' ' || wr_is_control(character)) {
            return wr_fail_at(error, WARREN_ERROR_INPUT, span, "unknown character, a %s; %s",
                              character == ' '    ? "space"
                              : character == '\t' ? "tab"
                                                  : "control code",
                              hint);
        }
        return wr_fail_at(error, WARREN_ERROR_INPUT, span, "unknown character '%.*s'; %s",
                          (int)span.length, tile, hint);
    }
    return true;
}

/* Validates every line, sets the size of `sketch`, and stores the offset of its first row in
 * `*first_row`. */
[[nodiscard]] static bool measure_sketch(wr_sketch *sketch, const char *extra_tiles,
                                         uint32_t *first_row, warren_error *error) {
    const wr_source *source = &sketch->source;
    uint32_t blank_start = 0;
    for (source_line row = {0}; row.next < source->length;) {
        row = read_line(source, row.next);
        if (row.length == 0) {
            blank_start = blank_start == 0 && sketch->height > 0 ? row.start : blank_start;
            continue;
        }
        if (blank_start > 0) {
            return wr_fail_at(
                error, WARREN_ERROR_INPUT, ((wr_span){source, blank_start, 1}),
                "an empty line in the middle of a sketch; remove it, since a sketch is one level");
        }
        if (!validate_tiles(source, row, extra_tiles, error)) {
            return false;
        }
        *first_row = sketch->height++ == 0 ? row.start : *first_row;
        sketch->width = WR_MAX(sketch->width, (int32_t)row.length);
        if ((int64_t)sketch->width * sketch->height > WR_MAX_SKETCH_TILES) {
            return wr_fail_at(error, WARREN_ERROR_LIMIT, ((wr_span){source, row.start, 1}),
                              "a sketch can have at most %d tiles", WR_MAX_SKETCH_TILES);
        }
    }
    return sketch->height > 0 || wr_fail_in_file(error, source->name, 0, "the sketch is empty");
}

bool wr_read_sketch(const wr_element *element, wr_property property, wr_arena *arena,
                    wr_sketch *sketch, warren_error *error) {
    return wr_read_extended_sketch(element, property, "", arena, sketch, error);
}

bool wr_read_extended_sketch(const wr_element *element, wr_property property,
                             const char *extra_tiles, wr_arena *arena, wr_sketch *sketch,
                             warren_error *error) {
    const wr_file *file = wr_get_file(element, property);
    if (file->root->type != WR_DATA_TEXT || file->root->count > WR_MAX_LENGTH) {
        return wr_fail_in_file(error, file->path, 0, "a sketch must be text of at most %d bytes",
                               WR_MAX_LENGTH);
    }
    *sketch = (wr_sketch){.source = {file->path, file->root->text, file->root->count, false}};
    source_line row = {0};
    if (!wr_validate_source(&sketch->source, error) ||
        !measure_sketch(sketch, extra_tiles, &row.next, error)) {
        return false;
    }
    size_t width = (size_t)sketch->width;
    size_t height = (size_t)sketch->height;
    char *tiles = WR_NEW(arena, char, width *height);
    uint32_t *line_starts = WR_NEW(arena, uint32_t, height);
    if (!tiles || !line_starts) {
        return false;
    }
    memset(tiles, '#', width * height);
    for (size_t y = 0; y < height; y++) {
        row = read_line(&sketch->source, row.next);
        memcpy(tiles + y * width, sketch->source.text + row.start, row.length);
        line_starts[y] = row.start;
    }
    sketch->tiles = tiles;
    sketch->line_starts = line_starts;
    return true;
}
