/* Renders a scene to an RGBA image. */
#ifndef WR_KINDS_SCENE_RENDER_IMAGE_H
#define WR_KINDS_SCENE_RENDER_IMAGE_H

#include "base/error.h"
#include "kinds/scene/render/view.h"

typedef struct wr_scene_image {
    wr_scene_view view;
    wr_rect viewport; /* The camera's pixels that the image shows. */
    uint32_t width, height;
} wr_scene_image;

/* Fails with a limit error if an image of `size` pixels is too large to render. */
[[nodiscard]] bool wr_check_scene_image_size(wr_point size, warren_error *error);

/* Initializes `*image` with the view and the size of `scene`, allocating in `arena`. Returns false
 * if allocation fails, or after setting `error` if the size exceeds the limits. */
[[nodiscard]] bool wr_measure_scene_image(wr_scene_image *image, const wr_scene *scene,
                                          wr_arena *arena, warren_error *error);

/* The shadows and the lighting of an image. It is immutable, so threads can share it. */
typedef struct wr_scene_renderer wr_scene_renderer;

/* Returns a renderer in `arena` for `image`, which must outlive it. `runner` renders the shadows.
 * Returns NULL if allocation fails, or after setting `error` if overdraw exceeds the limit. */
[[nodiscard]] const wr_scene_renderer *wr_create_scene_renderer(const wr_scene_image *image,
                                                                const warren_task_runner *runner,
                                                                wr_arena *arena,
                                                                warren_error *error);

/* Fills `pixels` with four bytes for each pixel of `row_count` rows of the image, from row `top`
 * downwards. Returns false if allocation in `scratch` fails. */
[[nodiscard]] bool wr_render_scene_rows(const wr_scene_renderer *renderer, uint32_t top,
                                        uint32_t row_count, uint8_t *pixels, wr_arena *scratch);

/* Renders all rows of `image` into `pixels`, with a renderer in `scratch`. */
[[nodiscard]] bool wr_render_scene_image(const wr_scene_image *image,
                                         const warren_task_runner *runner, uint8_t *pixels,
                                         wr_arena *scratch, warren_error *error);

#endif
