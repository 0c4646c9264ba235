/* Writes pixel art as a PNG, magnified, with a palette if its colours fit in one. */
#include <stdlib.h>
#include <string.h>

#include "encode.h"
#include "error.h"
#include "jobs.h"
#include "png_file.h"

/* The colours are collected from this many rows at a time. */
constexpr uint32_t ANALYSIS_ROW_COUNT = 16;

typedef struct pixel_art {
    warren_image image;
    const warren_drawing *drawing; /* It renders the rows, if `image` has no pixels. */
    uint32_t zoom;
    bool is_opaque; /* False if that is not known. */
    wr_png_source source;
    wr_palette palette;
} pixel_art;

/* The canvas callback that copies the rows of the window to the memory at `pixels`. */
static bool copy_rows(void *pixels, const warren_image *rows, warren_box) {
    memcpy(pixels, rows->pixels, (size_t)rows->width * rows->height * 4);
    return true;
}

/* Stores in `pixels` the rows of `art` from `top`, up to `max_count` of them. Returns their number,
 * or 0 after setting `*error`. */
[[nodiscard]] static uint32_t load_rows(const pixel_art *art, uint32_t top, uint32_t max_count,
                                        uint8_t *pixels, warren_error *error) {
    const warren_image *image = &art->image;
    uint32_t count = image->height - top < max_count ? image->height - top : max_count;
    if (image->pixels) {
        size_t stride = (size_t)image->width * 4;
        memcpy(pixels, image->pixels + top * stride, count * stride);
        return count;
    }
    warren_box window = {0, top * art->zoom, image->width * art->zoom, (top + count) * art->zoom};
    warren_canvas canvas = {.image = copy_rows, .user = pixels, .allocator = &WR_JOB_ALLOCATOR};
    return warren_drawing_play(art->drawing, 0, &window, &canvas, error) ? count : 0;
}

static warren_color get_pixel_color(const uint8_t *pixel) {
    return (warren_color)pixel[0] << 24 | (warren_color)pixel[1] << 16 |
           (warren_color)pixel[2] << 8 | pixel[3];
}

/* Adds the colours of `count` `pixels` to `palette`. Returns false if they do not fit. */
static bool add_colors(wr_palette *palette, const uint8_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i++, pixels += 4) {
        bool is_repeat = i > 0 && memcmp(pixels, pixels - 4, 4) == 0;
        if (!is_repeat && !wr_palette_add(palette, get_pixel_color(pixels))) {
            return false;
        }
    }
    return true;
}

/* Fills the palette of `art` and sets its pixel format. It starts from the middle row, where a
 * scene has the most colours, so that few rows are rendered if they do not fit. */
[[nodiscard]] static bool choose_pixel_format(pixel_art *art, warren_error *error) {
    uint8_t *pixels = malloc((size_t)art->image.width * ANALYSIS_ROW_COUNT * 4);
    if (!pixels) {
        return wr_io_out_of_memory(error);
    }
    uint32_t band_count = (art->image.height - 1) / ANALYSIS_ROW_COUNT + 1;
    bool ok = true, fits_palette = true;
    for (uint32_t i = 0; ok && fits_palette && i < band_count; i++) {
        uint32_t top = (i + band_count / 2) % band_count * ANALYSIS_ROW_COUNT;
        size_t row_count = load_rows(art, top, ANALYSIS_ROW_COUNT, pixels, error);
        ok = row_count > 0;
        fits_palette = add_colors(&art->palette, pixels, row_count * art->image.width);
    }
    free(pixels);
    art->source.pixels = fits_palette ? WR_PNG_INDEXES : art->is_opaque ? WR_PNG_RGB : WR_PNG_RGBA;
    return ok;
}

/* Stores in `workspace->row` the row of `art` at `pixel`, magnified. */
static void magnify_row(const pixel_art *art, const uint8_t *pixel,
                        const wr_png_workspace *workspace) {
    uint8_t *row = workspace->row;
    if (art->zoom == 1 && art->source.pixels == WR_PNG_RGBA) {
        memcpy(row, pixel, (size_t)art->image.width * 4);
        return;
    }
    size_t step = art->source.pixels == WR_PNG_RGB ? 3 : 4;
    for (uint32_t x = 0; x < art->image.width; x++, pixel += 4) {
        if (art->source.pixels == WR_PNG_INDEXES) {
            memset(row, wr_palette_find_index(workspace->palette, get_pixel_color(pixel)),
                   art->zoom);
            row += art->zoom;
            continue;
        }
        for (uint32_t copy = 0; copy < art->zoom; copy++, row += step) {
            memcpy(row, pixel, 4);
        }
    }
}

/* Produces row `y` of the PNG. The first row of a strip loads all of it. */
static bool fill_row(const void *user, uint32_t y, const wr_png_workspace *workspace,
                     warren_error *error) {
    const pixel_art *art = user;
    uint32_t strip_height = art->source.strip_height;
    uint8_t *pixels = workspace->scratch;
    if (y % strip_height == 0 &&
        load_rows(art, y / art->zoom, strip_height / art->zoom, pixels, error) == 0) {
        return false;
    }
    if (y % art->zoom == 0) { /* Otherwise the row still holds the previous one. */
        magnify_row(art, pixels + (size_t)(y % strip_height / art->zoom) * art->image.width * 4,
                    workspace);
    }
    return true;
}

/* Encodes the pixel art with this `image`, `drawing`, `zoom` and `is_opaque`. */
[[nodiscard]] static bool write_pixel_art(const warren_image *image, const warren_drawing *drawing,
                                          uint32_t zoom, bool is_opaque,
                                          const warren_task_runner *runner, warren_sink sink,
                                          warren_error *error) {
    pixel_art *art = calloc(1, sizeof *art);
    if (!art) {
        return wr_io_out_of_memory(error);
    }
    uint32_t width = image->width * zoom, height = image->height * zoom;
    uint32_t rows_per_strip = (wr_choose_strip_height(width, height) + zoom - 1) / zoom;
    art->image = *image;
    art->drawing = drawing;
    art->zoom = zoom;
    art->is_opaque = is_opaque;
    art->source = (wr_png_source){.width = width,
                                  .height = height,
                                  .palette = &art->palette,
                                  .strip_height = rows_per_strip * zoom,
                                  .scratch_size = (size_t)rows_per_strip * image->width * 4,
                                  .fill_row = fill_row,
                                  .user = art};
    bool ok =
        choose_pixel_format(art, error) && wr_write_png_file(&art->source, runner, sink, error);
    free(art);
    return ok;
}

bool wr_io_write_pixel_art_png(const warren_drawing *drawing, const warren_task_runner *runner,
                               warren_sink sink, warren_error *error) {
    const warren_sheet *sheet = warren_drawing_sheet(drawing);
    return write_pixel_art(&sheet->image, drawing, (uint32_t)sheet->scale,
                           (sheet->background & 0xff) == 0xff, runner, sink, error);
}

bool wr_io_write_image_png(const warren_image *image, warren_sink sink, warren_error *error) {
    bool is_opaque = true;
    for (size_t i = 0; is_opaque && i < (size_t)image->width * image->height; i++) {
        is_opaque = image->pixels[4 * i + 3] == 0xff;
    }
    return write_pixel_art(image, NULL, 1, is_opaque, &(warren_task_runner){}, sink, error);
}
