/* The public functions of <warren/scene.h>. */
#include <warren/scene.h>

#include "kinds/scene/render/image.h"

/* Calls wr_measure_scene_image for the scene of `map`. Fails with a usage error if `map` is of
 * another kind. */
[[nodiscard]] static bool measure_map_image(const warren_map *map, wr_scene_image *image,
                                            wr_arena *arena, warren_error *error) {
    return wr_get_scene(map) ? wr_measure_scene_image(image, wr_get_scene(map), arena, error)
                             : wr_fail(error, WARREN_ERROR_USAGE,
                                       "map is not a scene; generate it from a recipe that has a "
                                       "solid, such as 'village'");
}

/* Measures the image of `map` in temporary memory. Only the camera, the viewport and the size of
 * `*image` are valid afterwards. */
[[nodiscard]] static bool measure_viewport(const warren_map *map, wr_scene_image *image,
                                           warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    wr_arena arena = wr_make_arena(&map->arena.allocator);
    bool ok = measure_map_image(map, image, &arena, error);
    wr_arena_free(&arena);
    return wr_error_end(error, ok);
}

bool warren_scene_size(const warren_map *map, uint32_t *width, uint32_t *height,
                       warren_error *error) {
    wr_scene_image image = {0};
    bool ok = measure_viewport(map, &image, error);
    *width = image.width;
    *height = image.height;
    return ok;
}

bool warren_scene_project(const warren_map *map, warren_point point, double height,
                          warren_point *pixel, warren_error *error) {
    wr_scene_image image;
    if (!measure_viewport(map, &image, error)) {
        return false;
    }
    wr_vector position = {point.x, wr_get_scene(map)->depth - point.y, height};
    position = wr_project_point(&image.view.camera, position);
    *pixel = (warren_point){position.x - image.viewport.left, image.viewport.bottom - position.y};
    return true;
}

/* Returns the height of `face` of `scene` at the projected position `target`, or -INFINITY if the
 * face does not cover it. */
static double find_face_height(const wr_scene *scene, const wr_face *face, const wr_camera *camera,
                               wr_point target) {
    const wr_vertex *corners = wr_get_face_corners(scene, face);
    wr_point offsets[WR_MAX_FACE_CORNER_COUNT];
    for (uint32_t i = 0; i < face->vertex_count; i++) {
        wr_vector projected = wr_project_point(camera, corners[i].at);
        offsets[i] = (wr_point){projected.x - target.x, projected.y - target.y};
    }
    for (uint32_t i = 1; i + 1 < face->vertex_count; i++) {
        /* The barycentric weights of the triangle of corners 0, i and i + 1, times `total`. */
        double first = wr_cross(offsets[i], offsets[i + 1]);
        double second = wr_cross(offsets[i + 1], offsets[0]);
        double third = wr_cross(offsets[0], offsets[i]);
        double total = first + second + third;
        if (total != 0 && first * total >= 0 && second * total >= 0 && third * total >= 0) {
            return (first * corners[0].at.z + second * corners[i].at.z +
                    third * corners[i + 1].at.z) /
                   total;
        }
    }
    return -INFINITY;
}

bool warren_scene_pick(const warren_map *map, warren_point pixel, uint32_t *region,
                       warren_error *error) {
    wr_scene_image image;
    if (!measure_viewport(map, &image, error)) {
        return false;
    }
    const wr_scene *scene = wr_get_scene(map);
    wr_point target = {pixel.x + image.viewport.left, image.viewport.bottom - pixel.y};
    double max_height = -INFINITY;
    *region = WARREN_NO_REGION;
    /* Every projection looks downwards, so the highest face on the line of sight is in front. */
    for (const wr_face *face = scene->faces.items; face < scene->faces.items + scene->faces.count;
         face++) {
        double height = find_face_height(scene, face, &image.view.camera, target);
        if (height > -INFINITY && height >= max_height) {
            max_height = height;
            *region = face->region;
        }
    }
    return true;
}

bool warren_scene_render(const warren_map *map, uint8_t *pixels, size_t size, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    wr_arena arena = wr_make_arena(&map->arena.allocator);
    wr_scene_image image;
    bool ok = measure_map_image(map, &image, &arena, error);
    if (ok && size / 4 / image.width < image.height) {
        ok =
            wr_fail(error, WARREN_ERROR_USAGE,
                    "size must be at least 4 bytes for each of the scene's %u x %u pixels; got %zu",
                    image.width, image.height, size);
    }
    ok = ok && wr_render_scene_image(&image, &(warren_task_runner){}, pixels, &arena, error);
    wr_arena_free(&arena);
    return wr_error_end(error, ok);
}
