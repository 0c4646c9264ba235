/* Selects the tile of a wall, floor or terrain from its neighbours.
 *
 * A neighbour mask has the bit order of WR_OPEN_*, which is also that of a Wang ID. A bit is set if
 * that neighbour is of the same material. */
#ifndef WR_KINDS_LEVEL_OUTPUT_TILED_AUTOTILE_H
#define WR_KINDS_LEVEL_OUTPUT_TILED_AUTOTILE_H

#include "kinds/level/output/tiled/tile_choice.h"

typedef struct wr_autotile_rules {
    const char *material;
    const wr_wang_set *wang_set; /* NULL unless the tiles come from a Wang set of the user. */
    /* The Wang set colours only corners. Its layer is then shifted up and left by half a tile, so
     * that each corner lies on one position of the level, and a mask has the bits of those four. */
    bool is_dual_grid;
    uint8_t significant_bits;    /* The edges and corners that the Wang set colours. */
    wr_tile_choice by_mask[256]; /* Empty where the tileset lacks a tile. */
} wr_autotile_rules;

/* Return the rules for the walls and for the floor, or NULL if allocation fails. */
[[nodiscard]] const wr_autotile_rules *wr_create_wall_rules(wr_tile_selector *selector);
[[nodiscard]] const wr_autotile_rules *wr_create_floor_rules(wr_tile_selector *selector);

/* Returns whether `tileset`, which may be NULL, has a Wang colour for `material`. */
bool wr_has_wang_color(const warren_tileset *tileset, const char *material);

/* Returns the rules for `material` from the user's Wang colour of that name, or else from the tiles
 * of that type. Returns NULL if allocation fails. */
[[nodiscard]] const wr_autotile_rules *wr_create_custom_rules(wr_tile_selector *selector,
                                                              const char *material);

/* Reports that `rules`, of `tileset`, have no tile for `mask`, which `position` needs. Returns
 * false. */
bool wr_fail_missing_wang_tile(const warren_tileset *tileset, const wr_autotile_rules *rules,
                               unsigned mask, wr_cell position, warren_error *error);

#endif
