/* The pixels of a scene, drawn by the library itself into the caller's memory.
 *
 * These calls fail with WARREN_ERROR_USAGE for a map that is not a scene.
 */
#ifndef WARREN_SCENE_H
#define WARREN_SCENE_H

#include <warren/regions.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Computes the size of a scene's image: that of the recipe's `world`, or else one that fits the
 * scene.
 *
 * @param map The map.
 * @param width,height Receive the size in pixels.
 * @param error WARREN_ERROR_USAGE if the map is not a scene; WARREN_ERROR_LIMIT if the image is
 *     too large.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_scene_size(const warren_map *map, uint32_t *width,
                                                   uint32_t *height, warren_error *error);

/** Projects a point of a scene to its image. The projection is affine, so four calls determine
 * it.
 *
 * @param map The map.
 * @param place The position on the map.
 * @param height The height above that position.
 * @param pixel Receives the position in the image.
 * @param error WARREN_ERROR_USAGE if the map is not a scene; WARREN_ERROR_LIMIT if the image is
 *     too large.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_scene_project(const warren_map *map, warren_point place,
                                                      double height, warren_point *pixel,
                                                      warren_error *error);

/** Finds the solid that is in front at a position of a scene's image. Sprites are disregarded.
 *
 * @param map The map.
 * @param pixel The position in the image.
 * @param region Receives the solid's region, or WARREN_NO_REGION if there is none.
 * @param error WARREN_ERROR_USAGE if the map is not a scene; WARREN_ERROR_LIMIT if the image is
 *     too large.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_scene_pick(const warren_map *map, warren_point pixel,
                                                   uint32_t *region, warren_error *error);

/** Renders a scene.
 *
 * @param map The map.
 * @param pixels Receives four bytes per pixel (red, green, blue, opacity), row by row from the
 *     top.
 * @param size The capacity of `pixels` in bytes: at least four times the width times the
 *     height.
 * @param error WARREN_ERROR_USAGE if the map is not a scene or `size` is too small;
 *     WARREN_ERROR_LIMIT if the image is too large.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_scene_render(const warren_map *map, uint8_t *pixels,
                                                     size_t size, warren_error *error);

#ifdef __cplusplus
}
#endif

#endif
