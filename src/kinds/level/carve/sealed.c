#include "kinds/level/carve/sealed.h"

/* Stores in `*open_tiles` the tiles of `sketch` that are not rock, inside a frame of `margin` set
 * cells. Returns false if allocation fails. */
[[nodiscard]] static bool find_open_tiles(const wr_sketch *sketch, int32_t margin,
                                          wr_arena *scratch, wr_bitmap *open_tiles) {
    if (!wr_bitmap_init(open_tiles, scratch, sketch->width + 2 * margin,
                        sketch->height + 2 * margin)) {
        return false;
    }
    wr_set_rect_cells(open_tiles, (wr_rect){0, 0, open_tiles->width, open_tiles->height});
    for (wr_cell cell = {0, 0}; cell.y < sketch->height; cell.y++) {
        for (cell.x = 0; cell.x < sketch->width; cell.x++) {
            if (wr_get_sketch_tile(sketch, cell) == '#') {
                wr_bitmap_clear_bit(open_tiles, cell.x + margin, cell.y + margin);
            }
        }
    }
    return true;
}

const char *wr_get_sealed_floor_advice(const wr_sketch *sketch, wr_cell cell, wr_arena *scratch) {
    wr_bitmap open_tiles;
    wr_cell_list component = {};
    if (!find_open_tiles(sketch, 0, scratch, &open_tiles) ||
        !wr_extract_component(&open_tiles, cell, scratch, &component)) {
        return NULL;
    }
    for (size_t i = 0; i < component.count; i++) {
        if (wr_get_neighbor_mask(&open_tiles, component.items[i])) {
            return "tiles that touch only at a corner do not connect, so add a '.' or a door "
                   "between them";
        }
    }
    return "add a door or a '?' to its wall";
}

bool wr_find_enclosed_floor(const wr_sketch *pattern, wr_arena *scratch, wr_cell *cell,
                            bool *is_found) {
    wr_bitmap open_tiles;
    wr_cell_list outside = {};
    *is_found = false;
    if (!find_open_tiles(pattern, 1, scratch, &open_tiles) ||
        !wr_extract_component(&open_tiles, (wr_cell){0, 0}, scratch, &outside)) {
        return false;
    }
    for (cell->y = 0; cell->y < pattern->height; cell->y++) {
        for (cell->x = 0; cell->x < pattern->width; cell->x++) {
            if (wr_bitmap_get_bit(&open_tiles, cell->x + 1, cell->y + 1) &&
                wr_is_sketch_floor(wr_get_sketch_tile(pattern, *cell))) {
                *is_found = true;
                return true;
            }
        }
    }
    return true;
}
