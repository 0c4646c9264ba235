/* Writes a PNG in strips of rows. Each strip is produced and compressed as a job of its own, and
 * their deflate blocks are joined into one stream. libpng writes the chunks. */
#ifndef WR_IO_PNG_FILE_H
#define WR_IO_PNG_FILE_H

#include "palette.h"

/* The format of the rows that `fill_row` produces. */
typedef enum wr_png_pixel_format {
    WR_PNG_INDEXES, /* One palette index per byte. */
    WR_PNG_RGB,
    WR_PNG_RGBA
} wr_png_pixel_format;

/* The memory of one worker, in which it produces rows. */
typedef struct wr_png_workspace {
    wr_palette *palette; /* A copy of the source's colours, with a cache of its own. */
    void *scratch;       /* `scratch_size` bytes. */
    uint8_t *row;        /* Four bytes per pixel. It still holds the strip's previous row. */
} wr_png_workspace;

/* The header fields of a PNG, and the callback that produces its rows. */
typedef struct wr_png_source {
    uint32_t width, height;
    wr_png_pixel_format pixels;
    const wr_palette *palette;
    double pixels_per_inch; /* 0 if it has no physical size. */
    uint32_t strip_height;
    size_t scratch_size;
    /* Fills `workspace->row` with row `y`, or returns false after setting `*error`. The rows of a
     * strip are requested in order, with one workspace; strips may be on any threads. */
    bool (*fill_row)(const void *user, uint32_t y, const wr_png_workspace *workspace,
                     warren_error *error);
    const void *user;
} wr_png_source;

/* Returns the height of a strip for an image of this size. It does not depend on the number of
 * workers, since the file's bytes must not. */
uint32_t wr_choose_strip_height(uint32_t width, uint32_t height);

/* Encodes `source` with `runner` and streams it to `sink`. Returns false after setting `*error`. */
[[nodiscard]] bool wr_write_png_file(const wr_png_source *source, const warren_task_runner *runner,
                                     warren_sink sink, warren_error *error);

#endif
