/* The faces and sprites of a scene as one camera sees them. */
#ifndef WR_KINDS_SCENE_RENDER_VIEW_H
#define WR_KINDS_SCENE_RENDER_VIEW_H

#include "base/error.h"
#include "kinds/scene/render/raster.h"

typedef struct wr_scene_view {
    const wr_scene *scene;
    const wr_vector *normals; /* The unit normal of each face. */
    wr_camera camera;
    wr_rect *screen_rects; /* The pixel bounds of each face, then each sprite; empty if culled. */
    wr_rect bounds;        /* The bounds of all `screen_rects`. */
} wr_scene_view;

/* Returns the pixels that are in both `a` and `b`; all zeros if there are none. */
static inline wr_rect wr_intersect_pixel_rects(wr_rect a, wr_rect b) {
    wr_rect common = {WR_MAX(a.left, b.left), WR_MAX(a.top, b.top), WR_MIN(a.right, b.right),
                      WR_MIN(a.bottom, b.bottom)};
    return common.left < common.right && common.top < common.bottom ? common : (wr_rect){0};
}

/* Returns the area of `rect`. */
static inline int64_t wr_count_rect_pixels(wr_rect rect) {
    return (int64_t)(rect.right - rect.left) * (rect.bottom - rect.top);
}

/* Returns the camera for the projection of `scene`. */
wr_camera wr_get_scene_camera(const wr_scene *scene);

/* Returns the unit normal of each face of `scene`, in `arena`, or NULL if allocation fails. */
[[nodiscard]] const wr_vector *wr_compute_face_normals(const wr_scene *scene, wr_arena *arena);

/* Sets `view->screen_rects`, in `arena`, and `view->bounds`. Returns false if allocation fails. */
[[nodiscard]] bool wr_compute_screen_rects(wr_scene_view *view, wr_arena *arena);

/* Fails with a limit error if rasterizing `window` would fill too many pixels, counting
 * overdraw. */
[[nodiscard]] bool wr_check_fill_cost(const wr_scene_view *view, wr_rect window,
                                      warren_error *error);

/* Clears `target` and draws every face and sprite that overlaps its window. */
void wr_rasterize_view(const wr_scene_view *view, const wr_render_target *target);

#endif
