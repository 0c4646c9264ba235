#include "kinds/level/draw/wall_geometry.h"
#include "base/assert.h"

wr_rect wr_get_nearby_rect(const wr_bitmap *bitmap, wr_box box, double margin) {
    return (wr_rect){(int32_t)wr_clamp(box.left - margin, 0, bitmap->width),
                     (int32_t)wr_clamp(box.top - margin, 0, bitmap->height),
                     (int32_t)wr_clamp(box.right + margin + 1, 0, bitmap->width),
                     (int32_t)wr_clamp(box.bottom + margin + 1, 0, bitmap->height)};
}

/* Allocates an empty bitmap for the west edges of `level` and one for its north edges. Returns
 * false if allocation fails. */
[[nodiscard]] static bool init_edge_set(wr_bitmap edges[2], const wr_level *level,
                                        wr_arena *arena) {
    return wr_bitmap_init(&edges[WR_WEST], arena, level->width + 1, level->height) &&
           wr_bitmap_init(&edges[WR_NORTH], arena, level->width, level->height + 1);
}

/* Returns word `index` of row `y` of `floor`, or 0 outside the bitmap. */
static uint64_t get_floor_word(const wr_bitmap *floor, size_t index, int32_t y) {
    if (index >= ((size_t)floor->width + 63) / 64 || y < 0 || y >= floor->height) {
        return 0;
    }
    size_t remaining_width = (size_t)floor->width - index * 64;
    return floor->words           ? wr_bitmap_get_row(floor, y)[index]
           : remaining_width < 64 ? ~(UINT64_MAX << remaining_width)
                                  : UINT64_MAX;
}

/* Returns word `index` of row `y` of the open edges on `side`. `both_floor` has the edges with
 * floor on both sides. The border of a thick level counts as open, because floor there is an
 * entrance or exit. */
static uint64_t get_open_edge_word(const wr_level *level, wr_side side, size_t index, int32_t y,
                                   uint64_t both_floor) {
    if (!level->is_thick) {
        return wr_bitmap_get_row(side == WR_WEST ? &level->west : &level->north, y)[index];
    }
    if (side == WR_NORTH) {
        return y == 0 || y == level->height ? UINT64_MAX : both_floor;
    }
    bool is_last = index == (size_t)level->width / 64;
    return both_floor | (index == 0) | (uint64_t)is_last << level->width % 64;
}

/* Fills `walls`, `boundary` and `grid` for the edges on `side`, 64 edges at a time. */
static void classify_edges(wr_wall_geometry *geometry, wr_side side) {
    const wr_bitmap *floor = &geometry->floor;
    wr_bitmap *walls = &geometry->walls[side];
    for (int32_t y = 0; y < walls->height; y++) {
        for (size_t i = 0, word_index = (size_t)y * walls->stride; i < walls->stride;
             i++, word_index++) {
            uint64_t cells = get_floor_word(floor, i, y);
            uint64_t previous_cells = side == WR_NORTH
                                          ? get_floor_word(floor, i, y - 1)
                                          : cells << 1 | get_floor_word(floor, i - 1, y) >> 63;
            uint64_t open = get_open_edge_word(geometry->level, side, i, y, cells & previous_cells);
            walls->words[word_index] = (cells | previous_cells) & ~open;
            if (!geometry->is_maze) {
                geometry->boundary[side].words[word_index] = (cells ^ previous_cells) & ~open;
                geometry->grid[side].words[word_index] = cells & previous_cells & open;
            }
        }
    }
}

/* Removes the edges of a thin level's doors from the grid. */
static void remove_door_edges(wr_wall_geometry *geometry) {
    for (size_t i = 0; i < geometry->level->doors.count; i++) {
        const wr_door *door = &geometry->level->doors.items[i];
        wr_rect rect = wr_get_door_rect(door);
        wr_bitmap_fill_rect(&geometry->grid[door->side], rect.left, rect.top, rect.right,
                            rect.bottom, false);
    }
}

static bool is_node_displaced(const wr_wall_geometry *geometry, int32_t x, int32_t y) {
    wr_displacement displacement =
        geometry->displacements[wr_get_node_index(geometry, (wr_cell){x, y})];
    return displacement.x || displacement.y;
}

/* Fills `displaced_edges` for the edges on `side`. */
static void find_displaced_edges(wr_wall_geometry *geometry, wr_side side) {
    wr_bitmap *displaced = &geometry->displaced_edges[side];
    int32_t east = side == WR_NORTH, south = side == WR_WEST;
    for (int32_t y = 0; y < displaced->height; y++) {
        for (int32_t x = 0; x < displaced->width; x++) {
            if (is_node_displaced(geometry, 2 * x, 2 * y) ||
                is_node_displaced(geometry, 2 * x + east, 2 * y + south) ||
                is_node_displaced(geometry, 2 * (x + east), 2 * (y + south))) {
                wr_bitmap_set_bit(displaced, x, y);
            }
        }
    }
}

/* Moves the displaced edges on `side` out of `walls` and `grid`, and fills `displaced_walls` and
 * `straight_boundary`. */
static void separate_displaced_edges(wr_wall_geometry *geometry, wr_side side) {
    uint64_t *walls = geometry->walls[side].words;
    for (size_t word_index = 0;
         word_index < geometry->walls[side].stride * (size_t)geometry->walls[side].height;
         word_index++) {
        if (geometry->displacements) {
            uint64_t displaced = geometry->displaced_edges[side].words[word_index];
            geometry->displaced_walls[side].words[word_index] = walls[word_index] & displaced;
            geometry->grid[side].words[word_index] &= ~displaced;
            walls[word_index] &= ~displaced;
        }
        geometry->straight_boundary[side].words[word_index] =
            walls[word_index] & geometry->boundary[side].words[word_index];
    }
}

bool wr_build_wall_geometry(wr_wall_geometry *geometry, int max_tread_length, wr_arena *arena) {
    WR_ASSERT(max_tread_length >= 0 && max_tread_length <= WR_MAX_TREAD_LENGTH);
    const wr_level *level = geometry->level;
    geometry->floor =
        (wr_bitmap){level->floor.words, level->floor.stride, level->width, level->height};
    if (!init_edge_set(geometry->walls, level, arena) ||
        (!geometry->is_maze && !(init_edge_set(geometry->straight_boundary, level, arena) &&
                                 init_edge_set(geometry->boundary, level, arena) &&
                                 init_edge_set(geometry->grid, level, arena)))) {
        return false;
    }
    classify_edges(geometry, WR_WEST);
    classify_edges(geometry, WR_NORTH);
    if (geometry->is_maze) {
        return true;
    }
    if (!level->is_thick) {
        remove_door_edges(geometry);
    }
    if ((max_tread_length > 0 && !wr_displace_walls(geometry, max_tread_length, arena)) ||
        (geometry->displacements && !(init_edge_set(geometry->displaced_edges, level, arena) &&
                                      init_edge_set(geometry->displaced_walls, level, arena)))) {
        return false;
    }
    for (wr_side side = WR_WEST; side <= WR_NORTH; side++) {
        if (geometry->displacements) {
            find_displaced_edges(geometry, side);
        }
        separate_displaced_edges(geometry, side);
    }
    return true;
}
