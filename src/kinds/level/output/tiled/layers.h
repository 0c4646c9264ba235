/* The tile layers of a Tiled map. */
#ifndef WR_KINDS_LEVEL_OUTPUT_TILED_LAYERS_H
#define WR_KINDS_LEVEL_OUTPUT_TILED_LAYERS_H

#include "kinds/level/output/tiled/tiled.h"

/* Appends the tile layers to `tiled`, whose patches and marks are complete. Returns false if
 * allocation fails. */
[[nodiscard]] bool wr_add_tile_layers(wr_tiled_map *tiled);

/* Fails if a layer of `tiled` needs a tile that its Wang set lacks, or if allocation fails. */
[[nodiscard]] bool wr_check_tile_layers(const wr_tiled_map *tiled, warren_error *error);

/* Writes the GIDs of `layer`, separated by commas, one row per line. Returns false if allocation
 * fails. */
[[nodiscard]] bool wr_write_tile_layer(wr_stream *out, const wr_tiled_map *tiled,
                                       const wr_tile_layer *layer);

/* Returns the offset of `layer` in pixels. */
static inline wr_point wr_get_layer_offset(const wr_tiled_map *tiled, const wr_tile_layer *layer) {
    double shift = layer->rules && layer->rules->is_dual_grid ? -0.5 : 0;
    return (wr_point){shift * tiled->tile_size.x, shift * tiled->tile_size.y};
}

#endif
