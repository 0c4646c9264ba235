/* The image is rendered one band of rows at a time, so that the buffers stay small. Faces and
 * sprites are rasterized unlit, and a deferred pass then applies light, shadows and outlines. */
#include "kinds/scene/render/image.h"

#include <string.h>

#include "base/number.h"
#include "kinds/scene/render/bloom.h"
#include "kinds/scene/render/shader.h"

/* The pixels around an image that is sized to fit its scene. */
static constexpr int MARGIN = 8;

/* The gain of wr_apply_bloom. */
static constexpr uint32_t DUSK_BLOOM_GAIN = 16;
static constexpr uint32_t NIGHT_BLOOM_GAIN = 64;

bool wr_check_scene_image_size(wr_point size, warren_error *error) {
    return (WR_MAX(size.x, size.y) <= WR_MAX_SCENE_SIDE &&
            size.x * size.y <= WR_MAX_SCENE_PIXELS) ||
           wr_fail(error, WARREN_ERROR_LIMIT,
                   "the scene's image would be at least %s x %s pixels, but the limit is %d a side "
                   "and %d in total; make the scene smaller",
                   wr_format_number(size.x).text, wr_format_number(size.y).text, WR_MAX_SCENE_SIDE,
                   WR_MAX_SCENE_PIXELS);
}

bool wr_measure_scene_image(wr_scene_image *image, const wr_scene *scene, wr_arena *arena,
                            warren_error *error) {
    wr_scene_view *view = &image->view;
    *view =
        (wr_scene_view){scene, wr_compute_face_normals(scene, arena), wr_get_scene_camera(scene)};
    if (!view->normals || !wr_compute_screen_rects(view, arena)) {
        return false;
    }
    wr_rect viewport = wr_box_to_rect(wr_inflate_box(wr_rect_to_box(view->bounds), MARGIN));
    if (scene->image_width) {
        viewport.left = 0;
        viewport.right = (int32_t)scene->image_width;
    }
    if (scene->image_height) {
        /* The isometric view of the ground reaches below the origin. */
        viewport.top = scene->projection == WR_SCENE_ISOMETRIC ? view->bounds.top : 0;
        viewport.bottom = viewport.top + (int32_t)scene->image_height;
    }
    image->viewport = viewport;
    image->width = (uint32_t)(viewport.right - viewport.left);
    image->height = (uint32_t)(viewport.bottom - viewport.top);
    return wr_check_scene_image_size((wr_point){image->width, image->height}, error);
}

struct wr_scene_renderer {
    const wr_scene_image *image;
    wr_shader shader;
};

/* The state of rendering consecutive rows. */
typedef struct render_state {
    wr_render_target band; /* It has a border of one pixel, for the outlines. */
    wr_bloom bloom;        /* Unused by day. */
} render_state;

/* Writes the emissive texels of row `y` of the band to `pixels` unlit, and adds them to the bloom.
 * `start` is the column and row of `pixels` in the bloom. */
static void emit_row(render_state *renderer, int32_t y, uint8_t *pixels, wr_pixel_position start) {
    wr_rect window = renderer->band.window;
    size_t count = (size_t)(window.right - window.left - 2);
    size_t first = wr_get_pixel_index(&renderer->band, window.left + 1, y);
    for (size_t i = 0; i < count; i++) {
        if (renderer->band.faces[first + i] != WR_NO_FACE &&
            (renderer->band.colors[first + i] & 0xff) == WR_EMISSIVE_ALPHA) {
            wr_store_color(&pixels[4 * i], renderer->band.colors[first + i] | 0xff);
            wr_add_bloom_source(&renderer->bloom, (wr_pixel_position){start.x + i, start.y},
                                &pixels[4 * i]);
        }
    }
}

/* Fills `row_count` rows of `image` at `pixels` with the scene's background colour. */
static void fill_background(const wr_scene_image *image, uint8_t *pixels, size_t row_count) {
    size_t stride = 4 * (size_t)image->width;
    for (size_t x = 0; x < image->width; x++) {
        wr_store_color(&pixels[4 * x], image->view.scene->background);
    }
    for (size_t y = 1; y < row_count; y++) {
        memcpy(&pixels[y * stride], pixels, stride);
    }
}

const wr_scene_renderer *wr_create_scene_renderer(const wr_scene_image *image,
                                                  const warren_task_runner *runner, wr_arena *arena,
                                                  warren_error *error) {
    const wr_scene_view *view = &image->view;
    wr_shadow_map shadows = {0};
    wr_scene_renderer *renderer = WR_NEW_ZEROED(arena, wr_scene_renderer, 1);
    if (!renderer ||
        !wr_check_fill_cost(view, wr_intersect_pixel_rects(image->viewport, view->bounds), error) ||
        (view->scene->has_shadows &&
         !wr_render_shadow_map(&shadows, view, image->viewport, runner, arena, error))) {
        return NULL;
    }
    renderer->image = image;
    return wr_init_shader(&renderer->shader, view, &shadows, arena) ? renderer : NULL;
}

/* Renders `row_count` rows from `top` into `pixels`, with no bloom from other rows. Returns false
 * if allocation in `scratch` fails. */
[[nodiscard]] static bool render_rows(const wr_scene_renderer *shared, uint32_t top,
                                      uint32_t row_count, uint8_t *pixels, wr_arena *scratch) {
    const wr_scene_image *image = shared->image;
    wr_daylight daylight = image->view.scene->daylight;
    wr_rect viewport = image->viewport;
    viewport.bottom -= (int32_t)top;
    viewport.top = viewport.bottom - (int32_t)row_count;
    wr_rect visible = wr_intersect_pixel_rects(viewport, image->view.bounds);
    size_t count = wr_get_target_stride((wr_rect){visible.left - 1, 0, visible.right + 1}) *
                   (WR_MIN(row_count, (uint32_t)WR_BAND_ROW_COUNT) + 2);
    render_state renderer = {{.depths = WR_NEW(scratch, float, count),
                              .colors = WR_NEW_ZEROED(scratch, warren_color, count),
                              .faces = WR_NEW(scratch, uint32_t, count),
                              .solids = WR_NEW_ZEROED(scratch, uint32_t, count)}};
    if (!renderer.band.depths || !renderer.band.colors || !renderer.band.faces ||
        !renderer.band.solids ||
        (daylight != WR_DAY && !wr_init_bloom(&renderer.bloom, image->width, row_count, scratch))) {
        return false;
    }
    fill_background(image, pixels, row_count);
    for (int32_t low = visible.top; low < visible.bottom; low += WR_BAND_ROW_COUNT) {
        int32_t high = WR_MIN(low + WR_BAND_ROW_COUNT, visible.bottom);
        renderer.band.window = (wr_rect){visible.left - 1, low - 1, visible.right + 1, high + 1};
        wr_rasterize_view(&image->view, &renderer.band);
        wr_pixel_position start = {(size_t)(visible.left - viewport.left),
                                   (size_t)(viewport.bottom - high)};
        wr_shade_band(&shared->shader, &renderer.band,
                      &pixels[4 * (start.y * image->width + start.x)], 4 * (size_t)image->width);
        for (int32_t y = high - 1; daylight != WR_DAY && y >= low; y--, start.y++) {
            emit_row(&renderer, y, &pixels[4 * (start.y * image->width + start.x)], start);
        }
    }
    if (daylight != WR_DAY) {
        wr_apply_bloom(&renderer.bloom, daylight == WR_NIGHT ? NIGHT_BLOOM_GAIN : DUSK_BLOOM_GAIN,
                       pixels);
    }
    return true;
}

bool wr_render_scene_rows(const wr_scene_renderer *renderer, uint32_t top, uint32_t row_count,
                          uint8_t *pixels, wr_arena *scratch) {
    const wr_scene_image *image = renderer->image;
    if (image->view.scene->daylight == WR_DAY || row_count == image->height) {
        return render_rows(renderer, top, row_count, pixels, scratch);
    }
    /* Light reaches these rows from those around them, on the grid of the whole image. */
    uint32_t first = top - WR_MIN(top, WR_BLOOM_RADIUS + top % WR_BLOOM_CELL_SIDE);
    uint32_t end = WR_MIN(top + row_count + WR_BLOOM_RADIUS, image->height);
    size_t stride = 4 * (size_t)image->width;
    uint8_t *padded = wr_allocate(scratch, end - first, stride);
    if (!padded || !render_rows(renderer, first, end - first, padded, scratch)) {
        return false;
    }
    memcpy(pixels, padded + (top - first) * stride, row_count * stride);
    return true;
}

bool wr_render_scene_image(const wr_scene_image *image, const warren_task_runner *runner,
                           uint8_t *pixels, wr_arena *scratch, warren_error *error) {
    const wr_scene_renderer *renderer = wr_create_scene_renderer(image, runner, scratch, error);
    return renderer && wr_render_scene_rows(renderer, 0, image->height, pixels, scratch);
}
