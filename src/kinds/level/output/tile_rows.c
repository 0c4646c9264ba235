#include "kinds/level/output/tile_rows.h"

#include "base/assert.h"
#include "kinds/level/grid/rect.h"
#include "kinds/level/grid/steps.h"
#include "kinds/level/types/door_types.h"
#include "kinds/level/types/feature_types.h"

wr_cell wr_get_cell_tile(const wr_level *level, wr_cell cell) {
    return level->is_thick ? cell : (wr_cell){2 * cell.x + 1, 2 * cell.y + 1};
}

wr_rect wr_get_door_tiles(const wr_level *level, const wr_door *door) {
    wr_cell first = wr_get_cell_tile(level, door->cell);
    wr_cell last = wr_get_cell_tile(level, wr_get_door_cell(door, door->extra_width));
    wr_cell to_edge = wr_step_cell((wr_cell){}, (wr_direction)door->side, !level->is_thick);
    return wr_translate_rect(wr_make_rect_from_cells(first, last), to_edge);
}

bool wr_append_overlay_tile(wr_tile_overlay *overlay, wr_arena *arena, wr_cell tile,
                            uint8_t value) {
    return WR_PUSH(arena, overlay, (wr_sort_entry){wr_get_tile_sort_key(tile), value});
}

bool wr_append_door_tiles(wr_tile_overlay *overlay, wr_arena *arena, const wr_level *level,
                          const wr_door *door, uint8_t value) {
    if (level->is_thick && door->extra_width == 0) {
        return wr_append_overlay_tile(overlay, arena, door->cell, value);
    }
    wr_rect tiles = wr_get_door_tiles(level, door);
    bool ok = true;
    for (wr_cell tile = {tiles.left, tiles.top}; ok && wr_rect_has_cell(tiles, tile);
         tile = wr_get_edge_end_corner((wr_edge){tile, door->side})) {
        ok = wr_append_overlay_tile(overlay, arena, tile, value);
    }
    return ok;
}

/* Adds the text tiles of `door` to `overlay`, and in a thin level a wall at each end of it. Returns
 * false if allocation fails. */
[[nodiscard]] static bool overlay_door(wr_tile_overlay *overlay, wr_arena *arena,
                                       const wr_level *level, const wr_door *door) {
    if (!level->is_thick) {
        /* An edge with a door is not open, so the corners at its ends are walls. */
        wr_cell end = wr_get_door_cell(door, wr_get_door_width(door));
        if (!wr_append_overlay_tile(overlay, arena, (wr_cell){2 * door->cell.x, 2 * door->cell.y},
                                    WARREN_TILE_WALL) ||
            !wr_append_overlay_tile(overlay, arena, (wr_cell){2 * end.x, 2 * end.y},
                                    WARREN_TILE_WALL)) {
            return false;
        }
    }
    return wr_append_door_tiles(overlay, arena, level, door,
                                (uint8_t)wr_get_door_type(door)->text_tile);
}

/* Adds the text tile of `feature` to `overlay`, if its type has one. Returns false if allocation
 * fails. */
[[nodiscard]] static bool overlay_feature(wr_tile_overlay *overlay, wr_arena *arena,
                                          const wr_level *level, const wr_feature *feature) {
    uint8_t text_tile = (uint8_t)wr_get_feature_type(feature)->text_tile;
    return text_tile == 0 || wr_append_overlay_tile(
                                 overlay, arena, wr_get_cell_tile(level, feature->cell), text_tile);
}

/* Adds floor to `overlay` at each corner inside an opening that is more than one cell wide, in the
 * border of a thin `level` at `side` of the cells from `first` on. Returns false if allocation
 * fails. */
[[nodiscard]] static bool overlay_wide_openings(wr_tile_overlay *overlay, wr_arena *arena,
                                                const wr_level *level, wr_cell first,
                                                wr_side side) {
    const wr_bitmap *edges = wr_get_edge_bitmap(level, side);
    int32_t inward_steps = first.x + first.y > 0 ? 1 : -1;
    bool ok = true;
    for (wr_cell cell = first; ok && wr_bitmap_is_in_bounds(edges, cell.x, cell.y);
         cell = wr_get_edge_end_corner((wr_edge){cell, side})) {
        wr_cell corner = wr_get_edge_end_corner((wr_edge){cell, side});
        ok = !wr_bitmap_get_bit(edges, cell.x, cell.y) ||
             !wr_bitmap_has_bit(edges, corner.x, corner.y) ||
             wr_corner_has_wall(level, wr_step_cell(corner, (wr_direction)side, inward_steps)) ||
             wr_append_overlay_tile(overlay, arena, (wr_cell){2 * corner.x, 2 * corner.y},
                                    WARREN_TILE_FLOOR);
    }
    return ok;
}

/* Links the entries of `rows->overlay` by row, keeping their order. Returns false if allocation
 * fails. */
[[nodiscard]] static bool link_overlay(wr_tile_rows *rows, wr_arena *arena) {
    rows->first_links = WR_NEW_ZEROED(arena, uint32_t, rows->height);
    rows->next_links = WR_NEW(arena, uint32_t, rows->overlay.count);
    if (!rows->first_links || !rows->next_links) {
        return false;
    }
    for (uint32_t link = (uint32_t)rows->overlay.count; link > 0; link--) {
        uint64_t row = rows->overlay.items[link - 1].key >> 32;
        WR_ASSERT(row < rows->height);
        rows->next_links[link - 1] = rows->first_links[row];
        rows->first_links[row] = link;
    }
    return true;
}

bool wr_tile_rows_init(wr_tile_rows *rows, const wr_level *level, wr_tile_overlay overlay,
                       wr_arena *arena) {
    bool ok =
        WR_RESERVE(arena, &overlay, overlay.count + level->doors.count + level->features.count);
    for (size_t i = 0; ok && i < level->doors.count; i++) {
        ok = overlay_door(&overlay, arena, level, &level->doors.items[i]);
    }
    for (size_t i = 0; ok && i < level->features.count; i++) {
        ok = overlay_feature(&overlay, arena, level, &level->features.items[i]);
    }
    for (wr_direction border = 0; ok && !level->is_thick && border < 4; border++) {
        wr_cell first = {border == WR_TO_EAST ? level->width : 0,
                         border == WR_TO_SOUTH ? level->height : 0};
        ok = overlay_wide_openings(&overlay, arena, level, first, (wr_side)(border & 1));
    }
    wr_cell size = wr_get_size_in_tiles(level);
    *rows = (wr_tile_rows){
        .level = level, .width = (size_t)size.x, .height = (size_t)size.y, .overlay = overlay};
    rows->text = WR_NEW(arena, char, rows->width + WR_TILE_ROW_OVERRUN);
    return ok && rows->text && (overlay.count == 0 || link_overlay(rows, arena));
}

#define TILE(bits, i) ((bits) >> (i) & 1 ? WARREN_TILE_FLOOR : WARREN_TILE_WALL)
#define RUN(b)                                                                                     \
    {TILE(b, 0), TILE(b, 1), TILE(b, 2), TILE(b, 3), TILE(b, 4), TILE(b, 5), TILE(b, 6), TILE(b, 7)}
#define INTERLEAVED_RUN(b)                                                                         \
    {TILE(b, 0), TILE(b, 4), TILE(b, 1), TILE(b, 5), TILE(b, 2), TILE(b, 6), TILE(b, 3), TILE(b, 7)}
#define RUNS_4(run, b) run(b), run((b) + 1), run((b) + 2), run((b) + 3)
#define RUNS_16(run, b)                                                                            \
    RUNS_4(run, b), RUNS_4(run, (b) + 4), RUNS_4(run, (b) + 8), RUNS_4(run, (b) + 12)
#define RUNS_64(run, b)                                                                            \
    RUNS_16(run, b), RUNS_16(run, (b) + 16), RUNS_16(run, (b) + 32), RUNS_16(run, (b) + 48)
#define RUNS_256(run) RUNS_64(run, 0), RUNS_64(run, 64), RUNS_64(run, 128), RUNS_64(run, 192)

/* The 8 characters for each byte of a bitmap, least significant bit first; and those that alternate
 * between the byte's low and high halves. */
static const char tiles_by_byte[256][8] = {RUNS_256(RUN)};
static const char interleaved_tiles_by_byte[256][8] = {RUNS_256(INTERLEAVED_RUN)};

/* Writes 64 tiles to `text`: floor for each set bit of `open`, and wall for each clear bit. */
static void expand_tile_word(char *text, uint64_t open) {
    for (size_t i = 0; i < 8; i++) {
        memcpy(text + 8 * i, tiles_by_byte[open >> 8 * i & 255], 8);
    }
}

/* Writes 128 tiles to `text`, taking bits alternately from `even` and `odd`. */
static void expand_interleaved_words(char *text, uint64_t even, uint64_t odd) {
    constexpr uint64_t LOW_HALVES = 0x0f0f0f0f0f0f0f0fU;
    uint64_t low = (even & LOW_HALVES) | (odd & LOW_HALVES) << 4;
    uint64_t high = (even >> 4 & LOW_HALVES) | (odd & ~LOW_HALVES);
    for (size_t i = 0; i < 8; i++) {
        memcpy(text + 16 * i, interleaved_tiles_by_byte[low >> 8 * i & 255], 8);
        memcpy(text + 16 * i + 8, interleaved_tiles_by_byte[high >> 8 * i & 255], 8);
    }
}

/* Returns word `index` of row `y` of `bitmap`, or 0 outside it. */
static uint64_t get_word_or_zero(const wr_bitmap *bitmap, size_t index, int32_t y) {
    return index < bitmap->stride && y >= 0 && y < bitmap->height
               ? wr_bitmap_get_row(bitmap, y)[index]
               : 0;
}

/* Writes row `y` of a thick level to `text`. */
static void fill_thick_row(char *restrict text, const wr_level *level, int32_t y) {
    const uint64_t *words = wr_bitmap_get_row(&level->floor, y);
    for (size_t i = 0; i < level->floor.stride; i++) {
        expand_tile_word(text + 64 * i, words[i]);
    }
}

/* Writes the alternating west edges and cells of row `y` of a thin level to `text`. */
static void fill_cell_row(char *text, const wr_level *level, int32_t y) {
    for (size_t i = 0; i < level->west.stride; i++) {
        uint64_t floor = level->floor.words ? get_word_or_zero(&level->floor, i, y) : UINT64_MAX;
        expand_interleaved_words(text + 128 * i, get_word_or_zero(&level->west, i, y), floor);
    }
}

/* Writes the alternating corners and north edges of row `y` of a thin level to `text`. A corner is
 * open if its four edges are. */
static void fill_edge_row(char *text, const wr_level *level, int32_t y) {
    uint64_t previous_north = 0;
    for (size_t i = 0; i < level->west.stride; i++) {
        uint64_t north = get_word_or_zero(&level->north, i, y);
        uint64_t corners =
            wr_get_open_corners(get_word_or_zero(&level->west, i, y),
                                get_word_or_zero(&level->west, i, y - 1), north, previous_north);
        expand_interleaved_words(text + 128 * i, corners, north);
        previous_north = north;
    }
}

void wr_fill_next_tile_row(wr_tile_rows *rows, char *text) {
    WR_ASSERT(rows->next_row < rows->height);
    int32_t row_index = (int32_t)rows->next_row++;
    if (rows->level->is_thick) {
        fill_thick_row(text, rows->level, row_index);
    } else if (row_index % 2 == 1) {
        fill_cell_row(text, rows->level, row_index / 2);
    } else {
        fill_edge_row(text, rows->level, row_index / 2);
    }
    for (uint32_t link = rows->first_links ? rows->first_links[row_index] : 0; link > 0;
         link = rows->next_links[link - 1]) {
        wr_sort_entry entry = rows->overlay.items[link - 1];
        WR_ASSERT((uint32_t)entry.key < rows->width);
        text[(uint32_t)entry.key] = (char)entry.index;
    }
    text[rows->width] = '\n';
}

const char *wr_get_next_tile_row(wr_tile_rows *rows) {
    if (rows->next_row == rows->height) {
        return NULL;
    }
    wr_fill_next_tile_row(rows, rows->text);
    return rows->text;
}

/* Discards the top row of `window` and reads a new bottom row, which is all wall past the end of
 * the level. */
static void shift_window(wr_row_window *window) {
    char *oldest = window->rows[0];
    window->rows[0] = window->rows[1];
    window->rows[1] = window->rows[2];
    window->rows[2] = oldest;
    const char *row = wr_get_next_tile_row(&window->source);
    if (row) {
        memcpy(oldest, row, window->source.width);
    } else {
        memset(oldest, WARREN_TILE_WALL, window->source.width);
    }
}

bool wr_row_window_init(wr_row_window *window, const wr_level *level, wr_tile_overlay overlay,
                        wr_arena *arena) {
    if (!wr_tile_rows_init(&window->source, level, overlay, arena)) {
        return false;
    }
    size_t size = window->source.width + 2;
    char *rows = wr_allocate(arena, 3, size);
    if (!rows) {
        return false;
    }
    memset(rows, WARREN_TILE_WALL, 3 * size);
    for (size_t i = 0; i < 3; i++) {
        window->rows[i] = rows + i * size + 1;
    }
    window->next_row = 0;
    shift_window(window);
    return true;
}

bool wr_advance_row_window(wr_row_window *window) {
    shift_window(window);
    return window->next_row++ < window->source.height;
}

void wr_match_neighbors(const wr_row_window *window, char tile, char other_tile,
                        uint8_t *restrict masks) {
    /* The row and the column offset of each neighbor, clockwise from the north. */
    static const int8_t neighbors[8][2] = {{0, 0}, {0, 1},  {1, 1},  {2, 1},
                                           {2, 0}, {2, -1}, {1, -1}, {0, -1}};
    size_t width = window->source.width;
    memset(masks, 0, width);
    for (unsigned i = 0; i < WR_COUNT_OF(neighbors); i++) {
        const char *restrict row = window->rows[neighbors[i][0]] + neighbors[i][1];
        uint8_t bit = (uint8_t)(1U << i);
        for (size_t x = 0; x < width; x++) {
            masks[x] |= (uint8_t)(-((row[x] == tile) | (row[x] == other_tile)) & bit);
        }
    }
}
