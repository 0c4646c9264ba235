/* The index behind <warren/grid.h>. */
#ifndef WR_KINDS_LEVEL_QUERY_GRID_H
#define WR_KINDS_LEVEL_QUERY_GRID_H

#include <warren/grid.h>

#include "kinds/level/grid/exits.h"

/* What is on a cell. Each value permits less than the one before. */
typedef enum wr_cell_content : uint8_t {
    WR_CONTENT_FREE,
    WR_CONTENT_PASSABLE, /* A door, a feature, or a prop or terrain that does not block. */
    WR_CONTENT_OBSTACLE,
    WR_CONTENT_ROCK
} wr_cell_content;

struct warren_grid {
    wr_arena arena;
    const warren_map *map;
    const wr_level *level;
    size_t cell_count;
    wr_cell tile_count;
    uint8_t *tiles; /* Row by row. */
    /* These are by cell index. */
    uint32_t *rooms;
    wr_cell_content *contents;
    const uint8_t *exit_masks;
};

static inline wr_cell wr_from_public_cell(warren_cell cell) {
    return (wr_cell){cell.x, cell.y};
}

static inline warren_cell wr_to_public_cell(wr_cell cell) {
    return (warren_cell){cell.x, cell.y};
}

/* Returns whether `position` lies in a grid of `width` by `height`. */
static inline bool wr_is_within(warren_cell position, int32_t width, int32_t height) {
    return position.x >= 0 && position.y >= 0 && position.x < width && position.y < height;
}

#endif
