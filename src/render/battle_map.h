/* A battle map: a level, or chosen rooms of it, tiled over sheets at one inch per cell. */
#ifndef WR_RENDER_BATTLE_MAP_H
#define WR_RENDER_BATTLE_MAP_H

#include "base/bitmap.h"
#include "render/paper.h"

/* Cells that are printed together. */
typedef struct wr_battle_area {
    wr_rect rect;         /* Their bounds. */
    wr_bitmap cells;      /* Relative to `rect`. */
    uint32_t room_number; /* 0 for a whole level, or if the view has no numbers. */
    bool is_room;         /* Nothing around `rect` is drawn but its walls. */
} wr_battle_area;

typedef struct wr_battle_areas {
    wr_battle_area *items;
    size_t count, capacity;
} wr_battle_areas;

typedef struct wr_battle_sheet {
    const wr_battle_area *area;
    wr_rect rect; /* In cells. */
    int32_t column, row, column_count, row_count;
} wr_battle_sheet;

/* The sheets of one level. */
typedef struct wr_battle_map {
    const wr_drawable *drawable;
    WR_ARRAY(wr_battle_sheet) sheets;
} wr_battle_map;

/* Returns whether `options` ask for a battle map. */
static inline bool wr_is_battle_map(const warren_write_options *options) {
    return options->battle_map || options->battle_rooms;
}

/* Checks the syntax of the `battle_rooms` option `text`, which may be NULL. */
[[nodiscard]] bool wr_check_battle_rooms(const char *text, warren_error *error);

/* Appends to `battle_map->sheets` the fewest sheets of `paper` that cover the rooms that
 * `battle_rooms` lists, or all floor if it is NULL. `full_map` is the map that the drawable's is a
 * view of. Returns false after an error. */
[[nodiscard]] bool wr_lay_out_battle_map(wr_battle_map *battle_map, const warren_map *full_map,
                                         const char *battle_rooms, const wr_paper_size *paper);

/* Draws the whole level on `sheet`, with the outline and number of each sheet of `battle_map`. */
void wr_draw_battle_overview(const wr_battle_map *battle_map, const warren_sheet *sheet,
                             wr_draw_context *context);

/* Draws the sheet of `battle_map` at `index`. */
void wr_draw_battle_sheet(const wr_battle_map *battle_map, size_t index, const warren_sheet *sheet,
                          wr_draw_context *context);

#endif
