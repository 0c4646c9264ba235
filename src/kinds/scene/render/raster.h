/* The depth-buffered rasterizer, which draws both the image and the shadow map of a scene. */
#ifndef WR_KINDS_SCENE_RENDER_RASTER_H
#define WR_KINDS_SCENE_RENDER_RASTER_H

#include "base/lanes.h"
#include "kinds/scene/scene.h"

/* The number of image rows that are rendered at a time. Their buffers should fit in the cache. */
constexpr int WR_BAND_ROW_COUNT = 64;

/* The most rows of a target that is drawn to: a band, and a border for its outlines. */
constexpr int WR_MAX_TARGET_ROW_COUNT = WR_BAND_ROW_COUNT + 2;

/* A parallel projection. Each member holds the coefficients of a linear function of a point. */
typedef struct wr_camera {
    wr_vector column, row; /* Rows count upwards. */
    wr_vector depth;       /* Depth increases away from the viewer. */
} wr_camera;

/* In `wr_render_target.faces`: a pixel that shows nothing. */
constexpr uint32_t WR_NO_FACE = UINT32_MAX;

/* In `wr_render_target.faces`: the pixel shows a sprite of the face, not the face itself. */
constexpr uint32_t WR_SPRITE_BIT = 0x80000000;

/* The buffers for a window of a camera's pixels, row by row from the lowest. */
typedef struct wr_render_target {
    wr_rect window; /* `top` is the lowest row. */
    float *depths;
    warren_color *colors; /* NULL in a depth-only target, as are the other buffers. */
    uint32_t *faces;      /* The index of the face at each pixel. */
    uint32_t *solids;     /* The region of that face. */
} wr_render_target;

/* Returns the row length of the buffers for `window`. The padding lets a vector start at any
 * pixel. */
static inline size_t wr_get_target_stride(wr_rect window) {
    return (size_t)(window.right - window.left) + WR_LANE_COUNT - 1;
}

/* Returns the index in the buffers of `target` of the pixel at column `x` and row `y`. */
static inline size_t wr_get_pixel_index(const wr_render_target *target, int32_t x, int32_t y) {
    return (size_t)(y - target->window.top) * wr_get_target_stride(target->window) +
           (size_t)(x - target->window.left);
}

/* Returns the column, row and depth of `point` as x, y and z. */
static inline wr_vector wr_project_point(const wr_camera *camera, wr_vector point) {
    return (wr_vector){wr_vector_dot(camera->column, point), wr_vector_dot(camera->row, point),
                       wr_vector_dot(camera->depth, point)};
}

/* Returns the unit vector that points at the viewer along the projection rays of `camera`. */
static inline wr_vector wr_get_viewer_direction(const wr_camera *camera) {
    return wr_normalize_vector(wr_vector_cross(camera->column, camera->row));
}

/* Stores in `*facet` the corners of `face` as columns, rows and depths. */
void wr_project_face(const wr_camera *camera, const wr_scene *scene, const wr_face *face,
                     wr_facet *facet);

/* Returns the pixels that `sprite` covers, and stores its depth in `*depth`. `normal` is the normal
 * of its face. */
wr_rect wr_project_sprite(const wr_camera *camera, const wr_scene *scene, const wr_sprite *sprite,
                          wr_vector normal, double *depth);

/* Sets every depth of `target` to infinity, and every face to WR_NO_FACE. */
void wr_clear_render_target(const wr_render_target *target);

/* Draws the unlit texels of face `face_index` wherever they pass the depth test of `target`. */
void wr_rasterize_face(const wr_render_target *target, const wr_camera *camera,
                       const wr_scene *scene, uint32_t face_index);

/* Draws `sprite` in `screen_rect` wherever `depth` passes the depth test of `target`. Both values
 * come from wr_project_sprite. */
void wr_rasterize_sprite(const wr_render_target *target, const wr_scene *scene,
                         const wr_sprite *sprite, wr_rect screen_rect, double depth);

#endif
