#include "painter.h"

#include <math.h>
#include <stdlib.h>

#include "fallback_fonts.h"
#include "jobs.h"
#include "outline.h"
#include "pixels.h"

typedef struct strip_painter {
    const warren_raster *strip;
    warren_error error; /* Kept apart, since a failed replay overwrites the caller's error. */
} strip_painter;

/* Paints `image`, stretched to `box` and then transformed by `to_page`. */
[[nodiscard]] static bool paint_transformed_image(strip_painter *painter, const warren_image *image,
                                                  warren_box box, const cairo_matrix_t *to_page,
                                                  cairo_filter_t filter) {
    const wr_graphics *graphics = wr_load_graphics(WR_CAIRO, &painter->error);
    if (!graphics) {
        return false;
    }
    const warren_raster *strip = painter->strip;
    cairo_surface_t *source = graphics->cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, (int)image->width, (int)image->height);
    uint32_t *words = (void *)graphics->cairo_image_surface_get_data(source);
    wr_pack_rgba(image->pixels, words ? (size_t)image->width * image->height : 0, words);
    graphics->cairo_surface_mark_dirty(source);
    cairo_surface_t *target = graphics->cairo_image_surface_create_for_data(
        (void *)strip->words, CAIRO_FORMAT_ARGB32, (int)strip->width, (int)strip->height,
        (int)strip->width * 4);
    cairo_t *cairo = graphics->cairo_create(target);
    graphics->cairo_translate(cairo, -strip->window.left, -strip->window.top);
    graphics->cairo_transform(cairo, to_page);
    graphics->cairo_translate(cairo, box.left, box.top);
    graphics->cairo_scale(cairo, (box.right - box.left) / image->width,
                          (box.bottom - box.top) / image->height);
    graphics->cairo_rectangle(cairo, 0, 0, image->width, image->height);
    graphics->cairo_set_source_surface(cairo, source, 0, 0);
    graphics->cairo_pattern_set_filter(graphics->cairo_get_source(cairo), filter);
    graphics->cairo_fill(cairo);
    bool ok = wr_check_cairo_status(graphics, graphics->cairo_status(cairo), &painter->error);
    graphics->cairo_destroy(cairo);
    graphics->cairo_surface_destroy(target);
    graphics->cairo_surface_destroy(source);
    return ok;
}

/* The canvas callback for an image: scales its rows that are in the strip into their part of `box`,
 * with nearest-neighbour sampling. */
static bool paint_image(void *user, const warren_image *image, warren_box box) {
    static const cairo_matrix_t identity = {.xx = 1, .yy = 1};
    strip_painter *painter = user;
    warren_box window = painter->strip->window;
    double row_height = (box.bottom - box.top) / image->height;
    double first_row = fmax(floor((window.top - box.top) / row_height), 0);
    double end_row = fmin(ceil((window.bottom - box.top) / row_height), image->height);
    if (!(first_row < end_row)) {
        return true;
    }
    warren_image rows = {image->pixels + (size_t)first_row * image->width * 4, image->width,
                         (uint32_t)(end_row - first_row)};
    warren_box rows_box = {box.left, box.top + first_row * row_height, box.right,
                           box.top + end_row * row_height};
    return paint_transformed_image(painter, &rows, rows_box, &identity, CAIRO_FILTER_NEAREST);
}

/* Paints `glyph`, whose face has colour, on a line that `to_page` places. */
[[nodiscard]] static bool paint_color_glyph(strip_painter *painter, const wr_glyph *glyph,
                                            cairo_matrix_t to_page) {
    warren_point origin = wr_transform_point(&to_page, glyph->position);
    to_page.x0 = origin.x;
    to_page.y0 = origin.y;
    wr_glyph_image rendered;
    bool ok =
        wr_render_color_glyph(glyph->face, glyph->id, &rendered, &painter->error) &&
        (!rendered.image.pixels || paint_transformed_image(painter, &rendered.image, rendered.box,
                                                           &to_page, CAIRO_FILTER_GOOD));
    free((void *)rendered.image.pixels);
    return ok;
}

/* Sends `outline` to `target` with `paint`, unless either is empty. */
[[nodiscard]] static bool paint_outline(const warren_canvas *target, const wr_outline *outline,
                                        warren_paint paint) {
    warren_path_mark path = wr_get_outline_path(outline, paint);
    return path.verb_count == 0 || !(paint.fill || paint.stroke) ||
           target->path(target->user, &path);
}

/* The canvas callback for text. */
static bool paint_text(void *user, const warren_text_mark *mark, const warren_canvas *target) {
    strip_painter *painter = user;
    if (mark->font.size < WR_MIN_FONT_SIZE) {
        return true;
    }
    wr_shaped_text shaped;
    wr_outline outline = {};
    bool ok = wr_shape_text(mark, &shaped, &painter->error) &&
              wr_trace_text(&shaped, &outline, &painter->error) &&
              paint_outline(target, &outline, wr_get_halo_paint(mark)) &&
              paint_outline(target, &outline, (warren_paint){.fill = mark->color});
    const wr_glyph *glyphs = WR_ITEMS(shaped.glyphs, wr_glyph);
    for (size_t i = 0; ok && i < WR_ITEM_COUNT(shaped.glyphs, wr_glyph); i++) {
        ok = !glyphs[i].face->has_color || paint_color_glyph(painter, &glyphs[i], shaped.to_page);
    }
    wr_free_outline(&outline);
    wr_free_shaped_text(&shaped);
    return ok;
}

bool wr_paint_strip(const warren_drawing *drawing, const warren_raster *strip,
                    warren_error *error) {
    strip_painter painter = {strip};
    warren_canvas canvas = {.image = paint_image,
                            .user = &painter,
                            .outline_text = paint_text,
                            .allocator = &WR_JOB_ALLOCATOR};
    bool ok = warren_drawing_paint(drawing, strip, &canvas, error);
    if (painter.error.status != WARREN_OK) {
        *error = painter.error;
    }
    return ok;
}
