#include "kinds/level/grid/counts.h"

wr_level_counts wr_count_level_elements(const wr_level *level) {
    wr_level_counts counts = {.cell_count = level->floor.words
                                                ? (int64_t)wr_bitmap_count_bits(&level->floor)
                                                : (int64_t)level->width * level->height};
    for (size_t word = 0; word * 64 < (size_t)level->width; word++) {
        uint64_t west_above = 0;
        for (int32_t y = 0; y < level->height; y++) {
            uint64_t west = wr_get_passable_word(level, WR_WEST, y, word);
            uint64_t north = wr_get_passable_word(level, WR_NORTH, y, word);
            uint64_t north_before =
                word > 0 ? wr_get_passable_word(level, WR_NORTH, y, word - 1) : 0;
            counts.edge_count += wr_count_bits(west) + wr_count_bits(north);
            counts.corner_count +=
                wr_count_bits(wr_get_open_corners(west, west_above, north, north_before));
            west_above = west;
        }
    }
    return counts;
}
