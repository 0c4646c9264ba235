/* Colour palettes. An indexed PNG has a third of the bytes to compress, and compression is most
 * of its cost. */
#ifndef WR_IO_PALETTE_H
#define WR_IO_PALETTE_H

#include <warren/base.h>

constexpr int WR_PALETTE_SIZE = 256;
constexpr int WR_PALETTE_CACHE_BITS = 15;

/* Colours, and a direct-mapped cache of lookups. It is empty when zero-initialized. */
typedef struct wr_palette {
    warren_color colors[WR_PALETTE_SIZE];
    size_t count;
    struct {
        warren_color color;
        uint16_t index_plus_one; /* 0 in an empty slot. */
    } cache[1 << WR_PALETTE_CACHE_BITS];
} wr_palette;

/* Adds `color` unless it is present. Returns false if the palette is full. */
[[nodiscard]] bool wr_palette_add(wr_palette *palette, warren_color color);

/* Adds the intermediate colours that antialiasing produces between each pair of colours. Returns
 * false if too few entries are free for invisible steps. */
[[nodiscard]] bool wr_palette_add_blends(wr_palette *palette);

/* Returns the index of the colour nearest to `color`. Results are cached, so add no colour after
 * looking up one that is absent. */
uint8_t wr_palette_find_index(wr_palette *palette, warren_color color);

/* Stores in `indexes` those of the colours nearest to `count` opaque `words` of 0xAARRGGBB. */
void wr_palette_find_indexes(wr_palette *palette, const uint32_t *words, size_t count,
                             uint8_t *indexes);

/* Copies the colours of `source` to `palette`, whose cache must be empty or for the same colours.
 */
void wr_palette_copy_colors(wr_palette *palette, const wr_palette *source);

#endif
