/* A map as the write options select it. Every writer and drawing starts from a view, and a player's
 * view holds no secret, so none of them can leak one. */
#ifndef WR_MAP_VIEW_H
#define WR_MAP_VIEW_H

#include "map/map.h"

struct wr_view {
    const warren_map *map; /* Shares memory with the original map; never passed to a free. */
    size_t first_level;    /* The index of the first selected level. */
    size_t end_level;      /* One past the index of the last. */
};

/* Returns the game master's view of all of `map`. */
static inline wr_view wr_get_full_view(const warren_map *map) {
    return (wr_view){map, 0, map->level_count};
}

/* Checks the view, scale, level and style of `options` for a map of `level_count` levels. */
[[nodiscard]] bool wr_check_write_options(size_t level_count, const warren_write_options *options,
                                          warren_error *error);

/* Checks `options` and stores in `*view` what they select of `map`. The view is valid as long as
 * both `map` and `arena` are. */
[[nodiscard]] bool wr_init_view(wr_view *view, const warren_map *map,
                                const warren_write_options *options, wr_arena *arena,
                                warren_error *error);

#endif
