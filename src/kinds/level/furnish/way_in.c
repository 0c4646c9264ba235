#include "kinds/level/furnish/way_in.h"

#include <stdlib.h>

#include "kinds/level/contents.h"
#include "kinds/level/furnish/sketch_stairs.h"
#include "kinds/level/grid/dig.h"

/* A rank has, from its highest bits: whether the cell blocks an exit, whether it would notch a
 * round wall, its distance from the border, a random number for its room, its offset from the
 * middle of the room, and a random number for the cell. The lowest rank wins. */
static constexpr int BLOCKS_EXIT_SHIFT = 62;
static constexpr int NOTCHES_WALL_SHIFT = 61;
static constexpr int DISTANCE_SHIFT = 32;
static constexpr uint32_t RANDOM_RANGE = 1 << 16;
static constexpr int OFFSET_SHIFT = 8;

/* Returns a random number below RANDOM_RANGE for `cell`. It does not depend on any room's index. */
static uint64_t hash_cell(const wr_level *level, wr_seed seed, wr_cell cell) {
    return wr_random_index(wr_derive_seed(seed, wr_get_cell_index(level, cell)), RANDOM_RANGE);
}

/* Returns the bits of a rank, below RANDOM_RANGE, that order the cells of the room `rect`. */
static uint64_t rank_within_room(const wr_level *level, wr_seed seed, wr_rect rect, wr_cell cell) {
    int32_t offset =
        abs(2 * cell.x + 1 - rect.left - rect.right) + abs(2 * cell.y + 1 - rect.top - rect.bottom);
    return WR_MIN((uint64_t)offset, (RANDOM_RANGE >> OFFSET_SHIFT) - 1) << OFFSET_SHIFT |
           hash_cell(level, seed, cell) >> OFFSET_SHIFT;
}

/* Returns the bits of a rank that come from the `distance` to the border and from the room `rect`.
 */
static uint64_t rank_by_room(const wr_level *level, wr_seed seed, wr_rect rect, int32_t distance) {
    return (uint64_t)distance << DISTANCE_SHIFT |
           hash_cell(level, ~seed, (wr_cell){rect.left, rect.top}) * RANDOM_RANGE;
}

/* The state of wr_find_outermost_room_cell. */
typedef struct cell_search {
    const wr_level_context *context;
    const wr_cell_masks *masks;
    const wr_level_analysis *analysis;
    wr_seed seed;
    uint64_t best_rank;
    wr_cell best;
} cell_search;

/* Returns a lower bound on the ranks of the cells of `room`. */
static uint64_t get_min_rank(const cell_search *search, const wr_room *room) {
    const wr_level *level = search->context->level;
    wr_rect rect = wr_box_to_rect(room->shape.box);
    return rank_by_room(level, search->seed, rect, wr_get_border_distance(level, rect));
}

/* Updates `search` with the cells of `room`. */
static void search_room(cell_search *search, const wr_room *room) {
    const wr_level *level = search->context->level;
    wr_rect rect = wr_box_to_rect(room->shape.box);
    uint64_t room_rank = rank_by_room(level, search->seed, rect, 0);
    for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            wr_rect tile = {cell.x, cell.y, cell.x + 1, cell.y + 1};
            uint64_t rank =
                (uint64_t)wr_get_border_distance(level, tile) << DISTANCE_SHIFT | room_rank;
            if (rank > search->best_rank) {
                continue;
            }
            rank |= rank_within_room(level, search->seed, rect, cell);
            if (rank >= search->best_rank || !wr_shape_has_cell(&room->shape, cell.x, cell.y) ||
                !wr_can_hold_stairs(search->context, search->masks, search->analysis, cell)) {
                continue;
            }
            unsigned exits = search->analysis->exits[wr_get_cell_index(level, cell)];
            bool blocks_exit = wr_rate_feature_cell(room, cell, exits) == WR_CELL_BLOCKS_EXIT;
            bool notches_wall =
                room->is_round && room->shape.cells && !wr_is_surrounded_cell(&room->shape, cell);
            rank |= (uint64_t)blocks_exit << BLOCKS_EXIT_SHIFT | (uint64_t)notches_wall
                                                                     << NOTCHES_WALL_SHIFT;
            if (rank < search->best_rank) {
                search->best_rank = rank;
                search->best = cell;
            }
        }
    }
}

/* The room with the lowest bound is searched first, which usually excludes all the others. */
bool wr_find_outermost_room_cell(const wr_level_context *context, const wr_cell_masks *masks,
                                 const wr_level_analysis *analysis, wr_seed seed, wr_cell *cell) {
    const wr_room *rooms = context->level->rooms.items;
    size_t room_count = context->level->rooms.count;
    cell_search search = {context, masks, analysis, seed, .best_rank = UINT64_MAX};
    size_t first = 0;
    uint64_t lowest = UINT64_MAX, second_lowest = UINT64_MAX;
    for (size_t i = 0; i < room_count; i++) {
        uint64_t min_rank = get_min_rank(&search, &rooms[i]);
        first = min_rank < lowest ? i : first;
        second_lowest = WR_MIN(second_lowest, WR_MAX(lowest, min_rank));
        lowest = WR_MIN(lowest, min_rank);
    }
    if (room_count > 0) {
        search_room(&search, &rooms[first]);
    }
    for (size_t i = 0; i < room_count && second_lowest < search.best_rank; i++) {
        if (i != first && get_min_rank(&search, &rooms[i]) < search.best_rank) {
            search_room(&search, &rooms[i]);
        }
    }
    if (search.best_rank == UINT64_MAX) {
        return false;
    }
    *cell = search.best;
    return true;
}
