#include "kinds/level/furnish/sketch_stairs.h"

#include "kinds/level/contents.h"
#include "kinds/level/grid/bfs.h"

/* A site's score is its distance times its wr_cell_rating, and times this if it keeps every tile of
 * the sketch. */
constexpr uint64_t UNDRAWN_WEIGHT = 2;

/* The search for the best site for stairs. */
typedef struct site_search {
    const wr_level_context *context;
    const wr_cell_masks *masks;
    const wr_level_analysis *analysis;
    const uint8_t *exits;
    wr_bfs bfs;
    wr_cell best_cell;
    uint64_t best_score; /* 0 until a site is found. */
} site_search;

/* Returns whether `cell` is rock that may be carved for stairs: it touches exactly one floor tile,
 * which is neither a door nor hidden. */
static bool can_carve_alcove(const wr_level *level, const wr_cell_masks *masks,
                             const wr_level_analysis *analysis, wr_cell cell) {
    unsigned neighbors = wr_get_neighbor_mask(&level->floor, cell);
    unsigned sides = neighbors & WR_ORTHOGONAL_NEIGHBOR_BITS;
    if (wr_count_bits(sides) != 1 || wr_get_diagonal_contacts(neighbors) ||
        wr_is_cell_set(&level->floor, cell) || wr_is_cell_set(&masks->solid, cell) ||
        !wr_rect_has_cell(wr_get_level_interior(level), cell)) {
        return false;
    }
    wr_cell adjacent = wr_step_cell(cell, (wr_direction)(wr_find_lowest_bit(sides) / 2), 1);
    return !wr_is_cell_set(&masks->doors[0], adjacent) &&
           !wr_is_cell_hidden(analysis, wr_get_cell_index(level, adjacent));
}

/* Makes `cell` visible floor. */
static void carve_stairs_cell(wr_level *level, wr_level_analysis *analysis, wr_cell cell) {
    wr_set_cell(&level->floor, cell);
    if (analysis->is_hidden) {
        analysis->is_hidden[wr_get_cell_index(level, cell)] = false;
    }
}

void wr_reserve_stairs_cell(const wr_level_context *context, const wr_cell_masks *masks,
                            wr_level_analysis *analysis) {
    WR_ASSERT(!analysis->exits); /* Carving would invalidate them. */
    wr_level *level = context->level;
    uint32_t area = (uint32_t)wr_get_level_area(level);
    for (uint32_t i = 0; i < area; i++) {
        if (wr_can_hold_stairs(context, masks, analysis, wr_get_cell_at_index(level, i))) {
            return;
        }
    }
    for (uint32_t i = 0; i < area; i++) {
        if (can_carve_alcove(level, masks, analysis, wr_get_cell_at_index(level, i))) {
            carve_stairs_cell(level, analysis, wr_get_cell_at_index(level, i));
            return;
        }
    }
}

/* Returns the visible room whose nearest cell is farthest from the start, or NULL if there is none
 * but the room that contains the start. */
static const wr_room *find_farthest_room(const site_search *search) {
    const wr_level *level = search->context->level;
    const wr_room *farthest = NULL;
    uint32_t max_distance = 0;
    for (size_t i = 0; i < level->rooms.count; i++) {
        const wr_room *room = &level->rooms.items[i];
        wr_rect rect = wr_box_to_rect(room->shape.box);
        uint32_t distance = WR_UNREACHED;
        for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
            for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
                uint32_t index = wr_get_cell_index(level, cell);
                if (wr_shape_has_cell(&room->shape, cell.x, cell.y) &&
                    !wr_is_cell_hidden(search->analysis, index)) {
                    distance = WR_MIN(distance, search->bfs.visits[index].distance);
                }
            }
        }
        if (distance != WR_UNREACHED && distance > max_distance) {
            farthest = room;
            max_distance = distance;
        }
    }
    return farthest;
}

/* Makes `cell` the best site if `score` is the highest so far. */
static void offer_site(site_search *search, wr_cell cell, uint64_t score) {
    if (score > search->best_score) {
        search->best_cell = cell;
        search->best_score = score;
    }
}

/* Offers the visible floor `cell`, and the alcoves next to it. `room` contains it, or is NULL. */
static void offer_sites_at(site_search *search, const wr_room *room, wr_cell cell) {
    const wr_level *level = search->context->level;
    uint32_t index = wr_get_cell_index(level, cell);
    uint64_t distance = (uint64_t)search->bfs.visits[index].distance + 1;
    if (wr_is_cell_occupied(level, search->masks, cell)) {
        return;
    }
    /* Floor on the border is a gap in the outer wall. */
    wr_cell_rating rating = !wr_rect_has_cell(wr_get_level_interior(level), cell)
                                ? WR_CELL_BLOCKS_EXIT
                            : room ? wr_rate_feature_cell(room, cell, search->exits[index])
                                   : WR_CELL_PREFERRED;
    bool is_drawn = wr_is_fixed_by_sketch(search->context, cell);
    offer_site(search, cell, distance * rating * (is_drawn ? 1 : UNDRAWN_WEIGHT));
    for (wr_direction direction = 0; is_drawn && direction < 4; direction++) {
        wr_cell alcove = wr_step_cell(cell, direction, 1);
        if (can_carve_alcove(level, search->masks, search->analysis, alcove)) {
            offer_site(search, alcove, distance * WR_CELL_PREFERRED * UNDRAWN_WEIGHT);
        }
    }
}

/* Offers every site in `room`, or in the whole level if `room` is NULL. */
static void offer_sites(site_search *search, const wr_room *room) {
    const wr_level *level = search->context->level;
    wr_shape shape = room ? room->shape : (wr_shape){.box = {0, 0, level->width, level->height}};
    wr_rect rect = wr_box_to_rect(shape.box);
    for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            if (wr_shape_has_cell(&shape, cell.x, cell.y) && wr_is_cell_set(&level->floor, cell) &&
                !wr_is_cell_hidden(search->analysis, wr_get_cell_index(level, cell))) {
                offer_sites_at(search, room, cell);
            }
        }
    }
}

bool wr_add_distant_stairs(const wr_level_context *context, wr_cell_masks *masks,
                           wr_level_analysis *analysis, wr_cell start, wr_feature_kind kind) {
    WR_ASSERT(!analysis->tree);
    wr_arena *scratch = wr_get_pass_scratch(context);
    site_search search = {context, masks, analysis, wr_compute_exit_masks(context->level, scratch)};
    if (!search.exits ||
        !wr_run_bfs(context->level, search.exits, NULL, start, scratch, &search.bfs)) {
        return false;
    }
    const wr_room *room = find_farthest_room(&search);
    if (room) {
        offer_sites(&search, room);
    }
    if (search.best_score == 0) {
        offer_sites(&search, NULL);
    }
    if (search.best_score == 0) {
        return true;
    }
    carve_stairs_cell(context->level, analysis, search.best_cell);
    analysis->exits = NULL;
    return wr_add_feature(context, masks, (wr_feature){.cell = search.best_cell, .kind = kind});
}
