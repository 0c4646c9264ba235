/* The light that emissive pixels cast on their surroundings in the image. It is summed on a coarse
 * grid, blurred, and interpolated back, in integers. */
#ifndef WR_KINDS_SCENE_RENDER_BLOOM_H
#define WR_KINDS_SCENE_RENDER_BLOOM_H

#include "base/arena.h"

/* In pixels: the side of a cell, and the distance beyond which a source has no effect. */
constexpr uint32_t WR_BLOOM_CELL_SIDE = 8;
constexpr uint32_t WR_BLOOM_RADIUS = 5 * WR_BLOOM_CELL_SIDE;

/* The column and row of a pixel, from the top left. */
typedef struct wr_pixel_position {
    size_t x, y;
} wr_pixel_position;

typedef struct wr_bloom {
    size_t width, height; /* Of the image. */
    size_t column_count, row_count;
    uint16_t *cells; /* The sums of red, green and blue, row by row. */
} wr_bloom;

/* Initializes `bloom` with no light, for an image of `width` by `height` pixels. Returns false if
 * allocation fails. */
[[nodiscard]] bool wr_init_bloom(wr_bloom *bloom, size_t width, size_t height, wr_arena *arena);

/* Adds the light of the RGBA `pixel` at `position`. Each position may be added once. */
void wr_add_bloom_source(wr_bloom *bloom, wr_pixel_position position, const uint8_t *pixel);

/* Blurs the light, and brightens the RGBA `pixels` by it. A dark pixel is multiplied by 1 + `gain`
 * times the mean light around it, where white is 1. `gain` is at most 64. */
void wr_apply_bloom(wr_bloom *bloom, uint32_t gain, uint8_t *pixels);

#endif
