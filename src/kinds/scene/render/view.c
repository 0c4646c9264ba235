#include "kinds/scene/render/view.h"

#include "base/number.h"

/* The columns and rows for each unit of depth in the oblique projection: 2/3 of cos 45 degrees. */
static constexpr double OBLIQUE_FACTOR = 0.4714045207910317;

/* The maximum result of estimate_fill_cost. */
static constexpr double MAX_FILL_COST = 4e9;

/* The cost of starting a row of a face or patch, in pixels. */
static constexpr int ROW_COST = 16;

wr_camera wr_get_scene_camera(const wr_scene *scene) {
    /* The isometric camera has the 2:1 slopes of pixel art, and foreshortens no wall. */
    static const wr_camera cameras[] = {
        [WR_SCENE_OBLIQUE] = {{1, OBLIQUE_FACTOR, 0}, {0, OBLIQUE_FACTOR, 1}, {0, 1, 0}},
        [WR_SCENE_ISOMETRIC] = {{1, 1, 0}, {-0.5, 0.5, 1}, {-0.5, 0.5, 0}},
        [WR_SCENE_PLAN] = {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
    };
    return cameras[scene->projection];
}

const wr_vector *wr_compute_face_normals(const wr_scene *scene, wr_arena *arena) {
    wr_vector *normals = WR_NEW(arena, wr_vector, scene->faces.count);
    for (size_t i = 0; normals && i < scene->faces.count; i++) {
        normals[i] = wr_get_face_normal(scene, &scene->faces.items[i]);
    }
    return normals;
}

/* Returns the pixel bounds of face `index`, which are empty if it has no texture or is back-face
 * culled. */
static wr_rect get_face_rect(const wr_scene_view *view, size_t index) {
    const wr_face *face = &view->scene->faces.items[index];
    bool is_blank = face->surface.base_pattern == WR_NO_PATTERN && face->surface.patch_count == 0;
    wr_vector viewer_direction = wr_vector_cross(view->camera.column, view->camera.row);
    if (is_blank ||
        (!face->is_two_sided && wr_vector_dot(view->normals[index], viewer_direction) <= 0)) {
        return (wr_rect){0};
    }
    wr_box box = WR_EMPTY_BOX;
    for (uint32_t i = 0; i < face->vertex_count; i++) {
        wr_vector point =
            wr_project_point(&view->camera, wr_get_face_corners(view->scene, face)[i].at);
        box = wr_extend_box(box, (wr_point){point.x, point.y});
    }
    return wr_box_to_rect(
        (wr_box){floor(box.left), floor(box.top), ceil(box.right), ceil(box.bottom)});
}

/* Returns the pixel bounds of sprite `index`, and stores its depth in `*depth`. */
static wr_rect get_sprite_rect(const wr_scene_view *view, size_t index, double *depth) {
    const wr_sprite *sprite = &view->scene->sprites.items[index];
    return wr_project_sprite(&view->camera, view->scene, sprite, view->normals[sprite->face],
                             depth);
}

bool wr_compute_screen_rects(wr_scene_view *view, wr_arena *arena) {
    size_t face_count = view->scene->faces.count;
    size_t count = face_count + view->scene->sprites.count;
    view->screen_rects = WR_NEW(arena, wr_rect, count);
    if (!view->screen_rects) {
        return false;
    }
    wr_box bounds = WR_EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        double depth = 0;
        wr_rect screen_rect =
            i < face_count ? get_face_rect(view, i) : get_sprite_rect(view, i - face_count, &depth);
        view->screen_rects[i] = screen_rect;
        if (wr_count_rect_pixels(screen_rect) > 0) {
            bounds = wr_unite_boxes(bounds, wr_rect_to_box(screen_rect));
        }
    }
    view->bounds = bounds.left < bounds.right ? wr_box_to_rect(bounds) : (wr_rect){0};
    return true;
}

/* Returns an upper bound on the cost, in pixels, of drawing the part `visible` of `face` and its
 * patches. */
static double estimate_face_cost(const wr_scene_view *view, const wr_face *face, wr_rect visible) {
    double row_count = visible.bottom - visible.top;
    double pixel_count = (double)wr_count_rect_pixels(visible);
    double cost = pixel_count + ROW_COST * row_count;
    wr_box texels = wr_get_texel_bounds(wr_get_face_corners(view->scene, face), face->vertex_count);
    for (uint32_t i = 0; i < face->surface.patch_count; i++) {
        const wr_patch *patch = &view->scene->patches.items[face->surface.first_patch + i];
        cost += 1 + row_count / WR_BAND_ROW_COUNT;
        if (wr_do_boxes_intersect(texels, wr_get_patch_box(patch))) {
            cost += WR_MIN((double)patch->width * patch->height, pixel_count) +
                    ROW_COST * WR_MIN(patch->width + patch->height, row_count);
        }
    }
    return cost;
}

/* Returns an upper bound on the pixels that rasterizing `window` fills, counting overdraw. */
static double estimate_fill_cost(const wr_scene_view *view, wr_rect window) {
    const wr_scene *scene = view->scene;
    double cost = 0;
    for (size_t i = 0; i < scene->faces.count + scene->sprites.count; i++) {
        wr_rect visible = wr_intersect_pixel_rects(view->screen_rects[i], window);
        if (wr_count_rect_pixels(visible) > 0) {
            cost += i < scene->faces.count
                        ? estimate_face_cost(view, &scene->faces.items[i], visible)
                        : (double)wr_count_rect_pixels(visible);
        }
    }
    return cost;
}

bool wr_check_fill_cost(const wr_scene_view *view, wr_rect window, warren_error *error) {
    return estimate_fill_cost(view, window) <= MAX_FILL_COST ||
           wr_fail(error, WARREN_ERROR_LIMIT,
                   "the scene's overlapping solids exceed the limit of %s filled pixels, counting "
                   "overdraw; use fewer or smaller solids",
                   wr_format_number(MAX_FILL_COST).text);
}

/* Returns the index after the last of the `count` `rects` that overlaps `window`, or 0 if none
 * does. Their rows reject most of them. */
static size_t find_overlap_end(const wr_rect *rects, size_t count, wr_rect window) {
    const wr_rect *end = rects + count;
    while (end > rects && (end[-1].top >= window.bottom || end[-1].bottom <= window.top ||
                           wr_count_rect_pixels(wr_intersect_pixel_rects(end[-1], window)) == 0)) {
        end--;
    }
    return (size_t)(end - rects);
}

void wr_rasterize_view(const wr_scene_view *view, const wr_render_target *target) {
    const wr_scene *scene = view->scene;
    wr_clear_render_target(target);
    size_t i = scene->faces.count + scene->sprites.count;
    while ((i = find_overlap_end(view->screen_rects, i, target->window)) > 0) {
        i--;
        if (i < scene->faces.count) {
            wr_rasterize_face(target, &view->camera, scene, (uint32_t)i);
        } else {
            double depth = 0;
            wr_rect screen_rect = get_sprite_rect(view, i - scene->faces.count, &depth);
            wr_rasterize_sprite(target, scene, &scene->sprites.items[i - scene->faces.count],
                                screen_rect, depth);
        }
    }
}
