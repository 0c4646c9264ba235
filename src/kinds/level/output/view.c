/* Applies the write options to a map of levels. */
#include "kinds/level/level.h"
#include "kinds/level/output/player_view.h"

/* Returns true if `level` is thin and has a floor bitmap with every cell set, which is equivalent
 * to having none. */
static bool has_redundant_floor_bitmap(const wr_level *level) {
    const wr_bitmap *floor = &level->floor;
    if (level->is_thick || !floor->words) {
        return false;
    }
    uint64_t last_word = UINT64_MAX >> (-level->width & 63);
    for (int32_t y = 0; y < level->height; y++) {
        for (size_t i = 0; i < floor->stride; i++) {
            if (wr_bitmap_get_row(floor, y)[i] !=
                (i + 1 < floor->stride ? UINT64_MAX : last_word)) {
                return false;
            }
        }
    }
    return true;
}

bool wr_apply_level_view(warren_map *copy, const warren_write_options *options, wr_arena *arena) {
    wr_level_set level_set = *wr_get_level_set(copy);
    level_set.levels = wr_copy_items(arena, level_set.levels, copy->level_count, sizeof(wr_level));
    copy->data = wr_copy_items(arena, &level_set, 1, sizeof level_set);
    if (!level_set.levels || !copy->data ||
        (options->view == WARREN_VIEW_PLAYER && !wr_remove_secrets(copy, options->level, arena))) {
        return false;
    }
    /* A thin level that is all floor may have a floor bitmap or none. Writers take a faster path
     * if it has none, and their bytes must not depend on how the map was made. */
    for (size_t i = 0; i < copy->level_count; i++) {
        bool is_selected = options->level == 0 || options->level == i + 1;
        if (is_selected && has_redundant_floor_bitmap(&level_set.levels[i])) {
            level_set.levels[i].floor = (wr_bitmap){};
        }
    }
    return true;
}
