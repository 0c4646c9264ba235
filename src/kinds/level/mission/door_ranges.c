#include "kinds/level/mission/door_ranges.h"

static char get_side_tile(const wr_sketch *tiles, wr_direction side, int32_t offset,
                          int32_t depth) {
    return wr_get_sketch_tile(tiles, wr_get_side_cell(tiles, side, offset, depth));
}

int32_t wr_get_entry_depth(const wr_sketch *tiles, wr_direction side, int32_t offset) {
    int32_t depth = 0;
    while (get_side_tile(tiles, side, offset, depth) == '?') {
        depth++;
    }
    return depth;
}

/* Returns whether a corridor of `width` at `offset` of `side` meets the floor head on, within
 * `max_depth`, and passes no floor on its way. */
static bool can_enter(const wr_sketch *tiles, wr_direction side, int32_t offset, int32_t width,
                      int32_t max_depth) {
    int32_t depth = wr_get_entry_depth(tiles, side, offset);
    /* It stays between the diagonals from the corners, so it meets none from an adjacent side. */
    int32_t corner_distance = WR_MIN(offset, wr_get_side_length(tiles, side) - offset - width);
    bool is_valid = depth <= WR_MIN(max_depth, corner_distance);
    for (int32_t lane = offset; is_valid && lane < offset + width; lane++) {
        is_valid = wr_get_entry_depth(tiles, side, lane) == depth &&
                   get_side_tile(tiles, side, lane, depth) == '.';
        for (int32_t i = 1; is_valid && i < width; i++) { /* A body must fit behind the doorway. */
            char tile = get_side_tile(tiles, side, lane, depth + i);
            is_valid = wr_is_sketch_floor(tile) && tile != 's';
        }
    }
    for (int32_t i = 0; is_valid && i < depth; i++) {
        is_valid = !wr_is_sketch_floor(get_side_tile(tiles, side, offset - 1, i)) &&
                   !wr_is_sketch_floor(get_side_tile(tiles, side, offset + width, i));
    }
    return is_valid;
}

bool wr_find_door_ranges(const wr_sketch *tiles, int32_t corridor_width, wr_door_freedom freedom,
                         wr_arena *arena, wr_footprint *footprint) {
    WR_ARRAY(wr_door_range) ranges = {};
    int32_t max_depth = freedom == WR_DOORS_ANYWHERE ? INT32_MAX : 0;
    for (wr_direction side = 0; side < 4; side++) {
        for (int32_t low = 0, end = 0; low < wr_get_side_length(tiles, side); low = ++end) {
            while (can_enter(tiles, side, end, corridor_width, max_depth)) {
                end++;
            }
            int32_t inset = freedom == WR_DOORS_OFF_CORNERS && end - low > 2;
            if (end > low &&
                !WR_PUSH(arena, &ranges, (wr_door_range){side, low + inset, end - 1 - inset})) {
                return false;
            }
        }
    }
    *footprint =
        (wr_footprint){{tiles->width, tiles->height}, ranges.items, (uint32_t)ranges.count};
    return true;
}

/* Returns whether the floor of `tiles` ends beside the entry at `offset` of `side`, at `lane`. */
static bool is_wall_end(const wr_sketch *tiles, wr_direction side, int32_t offset, int32_t lane) {
    return !wr_is_sketch_floor(
        get_side_tile(tiles, side, lane, wr_get_entry_depth(tiles, side, offset)));
}

bool wr_exclude_corner_doors(const wr_sketch *tiles, int32_t corridor_width, wr_arena *arena,
                             wr_footprint *footprint) {
    wr_door_range *ranges = WR_NEW(arena, wr_door_range, footprint->range_count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; ranges && i < footprint->range_count; i++) {
        wr_door_range range = footprint->ranges[i];
        if (wr_get_direction_axis(range.side) == 0) {
            bool ends_high =
                is_wall_end(tiles, range.side, range.high, range.high + corridor_width);
            range.low += is_wall_end(tiles, range.side, range.low, range.low - 1);
            range.high -= ends_high;
        }
        ranges[count] = range;
        count += range.low <= range.high;
    }
    footprint->ranges = ranges;
    footprint->range_count = count;
    return ranges != NULL;
}
