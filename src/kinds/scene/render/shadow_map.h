/* The depth of a scene as seen from the sun. */
#ifndef WR_KINDS_SCENE_RENDER_SHADOW_MAP_H
#define WR_KINDS_SCENE_RENDER_SHADOW_MAP_H

#include "kinds/scene/render/view.h"

/* A linear map: the image of a column, row and depth is the sum of these vectors, each scaled by
 * that coordinate. */
typedef struct wr_basis {
    wr_vector column, row, depth;
} wr_basis;

/* Returns the image of `point` under `basis`. */
static inline wr_vector wr_apply_basis(const wr_basis *basis, wr_vector point) {
    wr_vector sum = wr_add_scaled_vector((wr_vector){0}, basis->column, point.x);
    return wr_add_scaled_vector(wr_add_scaled_vector(sum, basis->row, point.y), basis->depth,
                                point.z);
}

/* It is all zeros if shadows are off. */
typedef struct wr_shadow_map {
    wr_camera camera;
    wr_render_target target;
    wr_basis from_image; /* Converts the image's columns, rows and depths to the sun's. */
    double cell_size;    /* In scene units. */
} wr_shadow_map;

/* Renders `*shadows` in `arena`, for the part of `view` within `viewport`. `runner` renders its
 * bands. Returns false if allocation fails, or after setting `error` if overdraw exceeds the
 * limit. */
[[nodiscard]] bool wr_render_shadow_map(wr_shadow_map *shadows, const wr_scene_view *view,
                                        wr_rect viewport, const warren_task_runner *runner,
                                        wr_arena *arena, warren_error *error);

#endif
