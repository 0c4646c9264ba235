/* The deferred pass, which applies outlines, light and shadows to rasterized pixels. */
#ifndef WR_KINDS_SCENE_RENDER_SHADER_H
#define WR_KINDS_SCENE_RENDER_SHADER_H

#include "kinds/scene/render/shadow_map.h"

typedef struct wr_shader {
    const wr_scene_view *view;
    wr_shadow_map shadows;

    /* These have one element for each face. */
    const struct wr_face_lighting *lights;
    const uint32_t *shaded_tints;
    const uint32_t *opaque_masks; /* All ones if the face has no cutouts, and otherwise 0. */
} wr_shader;

/* Initializes `*shader` for `view`, which must outlive it. Returns false if allocation in `arena`
 * fails. */
[[nodiscard]] bool wr_init_shader(wr_shader *shader, const wr_scene_view *view,
                                  const wr_shadow_map *shadows, wr_arena *arena);

/* Writes `band`, without its border of one pixel, to the RGBA `pixels`, which must hold the scene's
 * background. Their rows run downwards, `row_size` bytes apart. The colours of `band` receive the
 * outlines. */
void wr_shade_band(const wr_shader *shader, const wr_render_target *band, uint8_t *pixels,
                   size_t row_size);

#endif
