#include "kinds/maze/thin_level.h"

bool wr_init_thin_level(wr_level *level, wr_arena *arena, int32_t width, int32_t height) {
    *level = (wr_level){.width = width, .height = height};
    return wr_bitmap_init(&level->west, arena, width + 1, height) &&
           wr_bitmap_init(&level->north, arena, width, height + 1);
}

/* Sets in `target` every bit of `source`, translated by `offset`. */
static void paste_bitmap(wr_bitmap *target, const wr_bitmap *source, wr_cell offset) {
    for (int32_t y = 0; y < source->height; y++) {
        for (size_t word = 0; word < source->stride; word++) {
            wr_bitmap_or_word(target, offset.x + 64 * (int32_t)word, offset.y + y,
                              wr_bitmap_get_row(source, y)[word]);
        }
    }
}

void wr_paste_thin_level(wr_level *target, const wr_level *source, wr_cell offset) {
    WR_ASSERT(offset.x >= 0 && offset.x + source->width <= target->width);
    WR_ASSERT(offset.y >= 0 && offset.y + source->height <= target->height);
    paste_bitmap(&target->west, &source->west, offset);
    paste_bitmap(&target->north, &source->north, offset);
    if (target->floor.words && source->floor.words) {
        paste_bitmap(&target->floor, &source->floor, offset);
    } else if (target->floor.words) {
        wr_bitmap_fill_rect(&target->floor, offset.x, offset.y, offset.x + source->width,
                            offset.y + source->height, true);
    }
}
