/* Paints paths that cover whole pixels only, as in a large maze, without the rasterizer. */
#ifndef WR_IO_BLOCKS_H
#define WR_IO_BLOCKS_H

#include <warren/drawing.h>

/* Rows `top` to `top` + `height` - 1 of an image, as one palette index per pixel. */
typedef struct wr_block_strip {
    uint8_t *pixels;
    uint32_t width, top, height;
} wr_block_strip;

/* Sets the pixels of `path` within `strip` to `index`. Returns false unless the path consists of
 * pixel-aligned rectangles in one colour. A strip of height 0 only tests that. */
[[nodiscard]] bool wr_paint_blocks(const warren_path_mark *path, const wr_block_strip *strip,
                                   uint8_t index);

#endif
