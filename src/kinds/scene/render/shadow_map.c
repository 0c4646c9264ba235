#include "kinds/scene/render/shadow_map.h"

#include "base/tasks.h"
#include "kinds/scene/render/light.h"

/* The cells around the visible faces, for their sprites and for the sampling biases. */
static constexpr int MARGIN = 8;

/* The shadow map may have this many cells for each pixel of the image, within these limits. */
static constexpr double SHADOW_CELLS_PER_PIXEL = 4;
static constexpr int MIN_SHADOW_CELL_LIMIT = 1 << 22;
static constexpr int MAX_SHADOW_CELL_LIMIT = 1 << 26;

/* Returns the linear map from the columns, rows and depths of `camera` to scene coordinates. */
static wr_basis invert_camera(const wr_camera *camera) {
    wr_vector column = wr_vector_cross(camera->row, camera->depth);
    double scale = 1 / wr_vector_dot(column, camera->column);
    const wr_vector zero = {0};
    return (wr_basis){
        wr_add_scaled_vector(zero, column, scale),
        wr_add_scaled_vector(zero, wr_vector_cross(camera->depth, camera->column), scale),
        wr_add_scaled_vector(zero, wr_vector_cross(camera->column, camera->row), scale)};
}

/* Returns the bounds, in the columns and rows of the sun's camera, of the parts of faces that are
 * inside `viewport` in `view`. */
static wr_box get_receiver_bounds(const wr_scene_view *view, wr_rect viewport,
                                  const wr_shadow_map *shadows) {
    const wr_scene *scene = view->scene;
    bool is_cropped = wr_count_rect_pixels(wr_intersect_pixel_rects(viewport, view->bounds)) <
                      wr_count_rect_pixels(view->bounds);
    wr_box area = WR_EMPTY_BOX;
    for (size_t i = 0; i < scene->faces.count; i++) {
        wr_facet facet;
        wr_project_face(&view->camera, scene, &scene->faces.items[i], &facet);
        if (is_cropped) {
            wr_facet_clip_xy(&facet, wr_rect_to_box(viewport));
        }
        for (uint32_t corner = 0; corner < facet.count; corner++) {
            wr_vector sun_point = wr_apply_basis(&shadows->from_image, facet.corners[corner].at);
            area = wr_extend_box(area, (wr_point){sun_point.x, sun_point.y});
        }
    }
    return area.left <= area.right ? wr_inflate_box(area, MARGIN) : (wr_box){0};
}

/* Sets the camera of `shadows` for cells of `cell_size`, and its conversion from the camera
 * `viewer`. */
static void init_shadow_camera(wr_shadow_map *shadows, const wr_camera *viewer, double cell_size) {
    wr_basis inverse = invert_camera(viewer);
    shadows->cell_size = cell_size;
    shadows->camera = (wr_camera){{1 / cell_size, 0, WR_SHADOW_X / cell_size},
                                  {0, 1 / cell_size, WR_SHADOW_Y / cell_size},
                                  {0, 0, -1}};
    shadows->from_image = (wr_basis){wr_project_point(&shadows->camera, inverse.column),
                                     wr_project_point(&shadows->camera, inverse.row),
                                     wr_project_point(&shadows->camera, inverse.depth)};
}

/* Removes standing sprites, such as grass, from the sun's `view`. Their shadows would only add
 * noise. */
static void cull_standing_sprites(wr_scene_view *view) {
    const wr_scene *scene = view->scene;
    for (size_t i = 0; i < scene->sprites.count; i++) {
        if (wr_is_level_normal(view->normals[scene->sprites.items[i].face])) {
            view->screen_rects[scene->faces.count + i] = (wr_rect){0};
        }
    }
}

typedef struct shadow_task {
    const wr_scene_view *view;
    const wr_render_target *target;
} shadow_task;

/* The warren_task that rasterizes the band of the shadow map at `index`. */
static void rasterize_shadow_band(void *argument, size_t index) {
    const shadow_task *task = argument;
    wr_render_target band = *task->target;
    band.depths += index * WR_BAND_ROW_COUNT * wr_get_target_stride(band.window);
    band.window.top += (int32_t)index * WR_BAND_ROW_COUNT;
    band.window.bottom = WR_MIN(band.window.top + WR_BAND_ROW_COUNT, band.window.bottom);
    wr_rasterize_view(task->view, &band);
}

/* Returns the least power of two that, as the cell size, fits `area` in the cell limit for
 * `viewport`. */
static double choose_cell_size(wr_box area, wr_rect viewport) {
    double max_cell_count =
        wr_clamp(SHADOW_CELLS_PER_PIXEL * (double)wr_count_rect_pixels(viewport),
                 MIN_SHADOW_CELL_LIMIT, MAX_SHADOW_CELL_LIMIT);
    double cell_size = 1;
    while ((wr_get_box_width(area) / cell_size + 2) * (wr_get_box_depth(area) / cell_size + 2) >
           max_cell_count) {
        cell_size *= 2;
    }
    return cell_size;
}

bool wr_render_shadow_map(wr_shadow_map *shadows, const wr_scene_view *view, wr_rect viewport,
                          const warren_task_runner *runner, wr_arena *arena, warren_error *error) {
    init_shadow_camera(shadows, &view->camera, 1);
    wr_box area = get_receiver_bounds(view, viewport, shadows);
    double cell_size = choose_cell_size(area, viewport);
    init_shadow_camera(shadows, &view->camera, cell_size);
    wr_scene_view sun_view = {view->scene, view->normals, shadows->camera};
    if (!wr_compute_screen_rects(&sun_view, arena)) {
        return false;
    }
    cull_standing_sprites(&sun_view);
    wr_rect window = wr_intersect_pixel_rects(
        wr_box_to_rect((wr_box){floor(area.left / cell_size), floor(area.top / cell_size),
                                ceil(area.right / cell_size), ceil(area.bottom / cell_size)}),
        sun_view.bounds);
    if (!wr_check_fill_cost(&sun_view, window, error)) {
        return false;
    }
    size_t row_count = (size_t)(window.bottom - window.top);
    shadows->target =
        (wr_render_target){window, WR_NEW(arena, float, wr_get_target_stride(window) * row_count)};
    if (shadows->target.depths) {
        wr_run_tasks(runner, rasterize_shadow_band, &(shadow_task){&sun_view, &shadows->target},
                     (row_count + WR_BAND_ROW_COUNT - 1) / WR_BAND_ROW_COUNT);
    }
    return shadows->target.depths != NULL;
}
