/* Writes a drawing as a PNG. It is analyzed for the smallest pixel format that
 * holds it, and then painted and compressed one strip at a time. */
#include <stdlib.h>
#include <string.h>

#include "blocks.h"
#include "encode.h"
#include "error.h"
#include "jobs.h"
#include "painter.h"
#include "pixel_format.h"
#include "pixels.h"

typedef struct png_encoder {
    wr_png_source source;
    wr_palette palette;

    const warren_drawing *drawing;
    bool is_pixel_aligned; /* A strip then holds palette indexes, and otherwise packed ARGB. */
} png_encoder;

/* The user data of a replay that paints pixel-aligned paths. */
typedef struct block_painter {
    wr_palette *palette;
    wr_block_strip strip;
} block_painter;

/* The canvas callback that paints a pixel-aligned path into the strip. */
static bool paint_block_path(void *user, const warren_path_mark *path) {
    const block_painter *painter = user;
    uint8_t index = wr_palette_find_index(painter->palette, path->paint.fill | path->paint.stroke);
    return wr_paint_blocks(path, &painter->strip, index);
}

/* A pixel-aligned drawing has no text or image on its page, but a canvas needs both callbacks. */
static bool skip_text(void *, const warren_text_mark *) {
    return true;
}

static bool skip_image(void *, const warren_image *, warren_box) {
    return true;
}

/* Paints the strip that starts at row `top` in the scratch memory of `workspace`. */
[[nodiscard]] static bool paint_strip(const png_encoder *encoder, uint32_t top,
                                      const wr_png_workspace *workspace, warren_error *error) {
    const wr_png_source *source = &encoder->source;
    uint32_t remaining_rows = source->height - top;
    uint32_t height = remaining_rows < source->strip_height ? remaining_rows : source->strip_height;
    warren_box window = {0, top, source->width, top + height};
    if (encoder->is_pixel_aligned) {
        block_painter painter = {workspace->palette,
                                 {workspace->scratch, source->width, top, height}};
        warren_canvas canvas = {paint_block_path, skip_text, skip_image, .user = &painter,
                                .allocator = &WR_JOB_ALLOCATOR};
        /* The background is the first colour. */
        memset(workspace->scratch, 0, (size_t)source->width * height);
        return warren_drawing_play(encoder->drawing, 0, &window, &canvas, error);
    }
    warren_raster raster = {workspace->scratch, source->width, height, window};
    return wr_paint_strip(encoder->drawing, &raster, error);
}

/* Produces row `y` of the drawing. The first row of a strip paints all of it. */
static bool fill_drawing_row(const void *user, uint32_t y, const wr_png_workspace *workspace,
                             warren_error *error) {
    const png_encoder *encoder = user;
    const wr_png_source *source = &encoder->source;
    size_t start = (size_t)(y % source->strip_height) * source->width;
    if (start == 0 && !paint_strip(encoder, y, workspace, error)) {
        return false;
    }
    const uint32_t *words = workspace->scratch;
    if (encoder->is_pixel_aligned) {
        memcpy(workspace->row, (const uint8_t *)workspace->scratch + start, source->width);
    } else if (source->pixels == WR_PNG_INDEXES) {
        wr_palette_find_indexes(workspace->palette, words + start, source->width, workspace->row);
    } else if (source->pixels == WR_PNG_RGB) {
        wr_unpack_rgb(words + start, source->width, workspace->row);
    } else {
        wr_unpack_rgba(words + start, source->width, workspace->row);
    }
    return true;
}

bool wr_io_write_drawing_png(const warren_drawing *drawing, const warren_task_runner *runner,
                             warren_sink sink, warren_error *error) {
    const warren_sheet *sheet = warren_drawing_sheet(drawing);
    if (sheet->image.width > 0) {
        return wr_io_write_pixel_art_png(drawing, runner, sink, error);
    }
    png_encoder *encoder = calloc(1, sizeof *encoder);
    if (!encoder) {
        return wr_io_out_of_memory(error);
    }
    wr_pixel_format format = {.palette = &encoder->palette};
    bool ok = wr_choose_pixel_format(drawing, runner, &format, error);
    uint32_t width = (uint32_t)sheet->width, height = (uint32_t)sheet->height;
    uint32_t strip_height = wr_choose_strip_height(width, height);
    encoder->drawing = drawing;
    encoder->is_pixel_aligned = format.is_pixel_aligned;
    encoder->source = (wr_png_source){.width = width,
                                      .height = height,
                                      .pixels = format.pixels,
                                      .palette = &encoder->palette,
                                      .pixels_per_inch = sheet->units_per_inch,
                                      .strip_height = strip_height,
                                      .scratch_size = (size_t)strip_height * width *
                                                      (format.is_pixel_aligned ? 1 : 4),
                                      .fill_row = fill_drawing_row,
                                      .user = encoder};
    ok = ok && wr_write_png_file(&encoder->source, runner, sink, error);
    free(encoder);
    return ok;
}

bool wr_io_write_png(const warren_map *map, const warren_write_options *options, warren_sink sink,
                     warren_error *error) {
    warren_drawing *drawing = warren_drawing_create(map, WARREN_MEDIUM_STRIPS, options, error);
    bool ok = drawing && wr_io_write_drawing_png(drawing, &options->task_runner, sink, error);
    warren_drawing_free(drawing);
    return ok;
}
