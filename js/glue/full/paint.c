/* Rasterizes drawings. Text and images are passed to the host to draw. */
#include <stdlib.h>

#include <warren/drawing.h>

#include "glue.h"

IMPORT(host, putPixels) bool host_put_pixels(const uint32_t *pixels);
IMPORT(host, drawText)
bool host_draw_text(const char *text, double x, double y, warren_anchor anchor, double angle,
                    double size, bool is_sans, bool is_bold, bool is_italic, double spacing,
                    warren_color color, warren_color halo, double halo_width);
IMPORT(host, drawImage)
bool host_draw_image(const uint8_t *pixels, uint32_t width, uint32_t height, double left,
                     double top, double right, double bottom);

static bool draw_text([[maybe_unused]] void *user, const warren_text_mark *text) {
    warren_font font = text->font;
    return host_draw_text(text->text, text->at.x, text->at.y, text->anchor, text->angle, font.size,
                          font.is_sans, font.is_bold, font.is_italic, font.spacing, text->color,
                          text->halo, WARREN_HALO_WIDTH);
}

static bool draw_image([[maybe_unused]] void *user, const warren_image *image, warren_box box) {
    return host_draw_image(image->pixels, image->width, image->height, box.left, box.top, box.right,
                           box.bottom);
}

/* Converts `count` RGBA pixels from premultiplied to straight alpha, which ImageData requires. */
static void unpremultiply_alpha(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        for (int channel = 0; channel < 3 && pixel[3] > 0; channel++) {
            pixel[channel] = (uint8_t)(pixel[channel] * 0xff / pixel[3]);
        }
    }
}

/* Rasterizes the given window of `drawing` at `width` by `height` pixels, and passes the result to
 * the host. A pixel-art drawing is a single image, which is passed without rasterizing. */
EXPORT(bool, js_paint, const warren_drawing *drawing, uint32_t width, uint32_t height, double left,
       double top, double right, double bottom) {
    const warren_sheet *sheet = warren_drawing_sheet(drawing);
    if (sheet->image.pixels) {
        return draw_image(NULL, &sheet->image, (warren_box){0, 0, sheet->width, sheet->height});
    }
    size_t count = (size_t)width * height;
    warren_raster raster = {.words = malloc(count * sizeof(uint32_t)),
                            .width = width,
                            .height = height,
                            .window = {left, top, right, bottom},
                            .has_red_lowest = true};
    if (!raster.words) {
        js_report_out_of_memory();
        return false;
    }
    warren_canvas host_canvas = {.text = draw_text, .image = draw_image};
    bool ok = warren_drawing_paint(drawing, &raster, &host_canvas, &js_error);
    if (ok && (sheet->background & 0xff) != 0xff) {
        unpremultiply_alpha((uint8_t *)raster.words, count);
    }
    ok = ok && host_put_pixels(raster.words);
    free(raster.words);
    return ok;
}

/* Passes the tileset image to the host. */
EXPORT(bool, js_draw_tileset, uint32_t tile_size) {
    warren_image image = {};
    warren_tileset_get_image_size(tile_size, &image.width, &image.height);
    uint8_t *pixels = malloc((size_t)image.width * image.height * 4);
    if (!pixels) {
        js_report_out_of_memory();
        return false;
    }
    warren_tileset_draw_scaled(tile_size, pixels);
    image.pixels = pixels;
    bool ok = draw_image(NULL, &image, (warren_box){0});
    free(pixels);
    return ok;
}
