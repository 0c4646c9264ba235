/* Tilesets for the Tiled formats: the user's own, and Warren's at any size. */
#ifndef WARREN_TILESET_H
#define WARREN_TILESET_H

#include <warren/data.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The Wang sets and tile types of a Tiled tileset. It never changes, so threads can share it. Maps
 * are written with it through the member `tileset` of warren_write_options. */
typedef struct warren_tileset warren_tileset;

/** Loads a Tiled tileset from its decoded values. warren_io_open_tileset loads one from a file.
 *
 * @param data A .tsj file, or the root element of a .tsx file as an object whose members are its
 *     attributes, as text, and its child elements. Maps refer to the tileset by the file name of
 *     `data`. The tileset does not depend on `data`.
 * @param allocator The tileset's allocator, or NULL for realloc and free.
 * @param error WARREN_ERROR_INPUT, with the line, if the file is not a valid tileset.
 * @return The tileset, to be freed with warren_tileset_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_tileset *warren_tileset_open(const warren_data *data,
                                                                const warren_allocator *allocator,
                                                                warren_error *error);

/** Frees `tileset`, which may be NULL. */
WARREN_API void warren_tileset_free(warren_tileset *tileset);

/** Returns the file name that `tileset` was loaded from. */
WARREN_API const char *warren_tileset_get_path(const warren_tileset *tileset);

/* In pixels. */
enum { WARREN_DEFAULT_TILE_SIZE = 16, WARREN_MAX_TILE_SIZE = 512 };

/** Computes the size of the image of Warren's tileset.
 *
 * @param tile_size The side of a tile in pixels, up to WARREN_MAX_TILE_SIZE; 0 for the default.
 * @param width,height Receive the size in pixels. */
WARREN_API void warren_tileset_get_image_size(uint32_t tile_size, uint32_t *width,
                                              uint32_t *height);

/** Paints Warren's tileset, scaled by nearest-neighbour sampling.
 *
 * @param tile_size As for warren_tileset_get_image_size.
 * @param pixels Receives four bytes per pixel (red, green, blue, opacity), row by row from the
 *     top. */
WARREN_API void warren_tileset_draw_scaled(uint32_t tile_size, uint8_t *pixels);

#ifdef __cplusplus
}
#endif

#endif
