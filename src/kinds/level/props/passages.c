/* The pass that places a level's `passage-props`. */
#include "kinds/level/props/furnishings.h"

static constexpr int64_t COST_PER_PASSAGE_CELL = 8;

/* The uses of a cell that no passage prop covers. */
static constexpr unsigned TAKEN_USES =
    WR_USE_PROP | WR_USE_TERRAIN | WR_USE_BRIDGE | WR_USE_FEATURE | WR_USE_PILLAR;

static constexpr unsigned WEST_AND_EAST = 1 << WR_TO_WEST | 1 << WR_TO_EAST;
static constexpr unsigned NORTH_AND_SOUTH = 1 << WR_TO_NORTH | 1 << WR_TO_SOUTH;

typedef struct passage_cell {
    wr_cell cell;
    unsigned exits; /* Bit d: players see a way on in direction d. */
} passage_cell;

typedef WR_ARRAY(passage_cell) passage_cell_list;

/* Returns the exits of `cell` that do not pass a secret door. */
static unsigned get_visible_exits(const wr_level *level, const wr_floor_plan *plan, wr_cell cell) {
    unsigned exits = 0;
    for (wr_direction direction = 0; direction < 4; direction++) {
        exits |= (unsigned)wr_can_step(level, cell, direction) << direction;
    }
    return exits & ~((unsigned)plan->doors[wr_get_cell_index(level, cell)] >> WR_SECRET_DOOR_SHIFT);
}

/* Returns the exits along a wide passage of a cell that has `exits`, if it is on a straight section
 * and next to the west or north wall, and otherwise 0. */
static unsigned get_first_lane_exits(unsigned exits) {
    return exits == (WEST_AND_EAST | 1 << WR_TO_SOUTH)    ? WEST_AND_EAST
           : exits == (NORTH_AND_SOUTH | 1 << WR_TO_EAST) ? NORTH_AND_SOUTH
                                                          : 0;
}

/* Appends the free floor cells outside rooms to `cells`. Returns false if allocation fails. */
[[nodiscard]] static bool find_passage_cells(const wr_level_context *context,
                                             const wr_floor_plan *plan, passage_cell_list *cells) {
    const wr_level *level = context->level;
    bool ok = true;
    for (int32_t y = 0; ok && y < level->height; y++) {
        const uint64_t *row = wr_bitmap_get_row(&level->floor, y);
        for (size_t word = 0; word < level->floor.stride; word++) {
            int32_t x = (int32_t)(64 * word);
            uint64_t rest = row[word] & ~wr_bitmap_get_word(&plan->room_cells, x, y) &
                            ~wr_bitmap_get_clipped_word(&plan->door_tiles, x, y);
            for (; ok && rest; rest &= rest - 1) {
                wr_cell cell = {x + wr_find_lowest_bit(rest), y};
                if (plan->uses[wr_get_cell_index(level, cell)] & TAKEN_USES) {
                    continue;
                }
                unsigned exits = get_visible_exits(level, plan, cell);
                if (context->extra_corridor_width > 0) {
                    exits = get_first_lane_exits(exits);
                }
                ok = !exits ||
                     WR_PUSH(wr_get_pass_scratch(context), cells, (passage_cell){cell, exits});
            }
        }
    }
    return ok;
}

/* Places copies of `element` on `cells`: with `placement: corner` on bends and junctions, and
 * otherwise on straight sections. Each cell is decided by its own position, so that the visible
 * props do not depend on secret passages. */
[[nodiscard]] static bool place_in_passages(const wr_level_context *context,
                                            wr_furnishings *furnishings,
                                            const passage_cell_list *cells,
                                            const wr_element *element) {
    wr_level *level = context->level;
    bool is_for_corners = wr_get_keyword(element, WR_P_PLACEMENT) == WR_PLACE_CORNER;
    double cell_count = (double)cells->count;
    double probability = wr_has_value(element, WR_P_COUNT)
                             ? wr_get_length(element, WR_P_COUNT, cell_count) / cell_count
                             : 1;
    bool ok =
        wr_consume_budget(context->layout, element, COST_PER_PASSAGE_CELL * (int64_t)cells->count);
    for (size_t i = 0; ok && i < cells->count; i++) {
        wr_cell cell = cells->items[i].cell;
        unsigned exits = cells->items[i].exits;
        uint32_t index = wr_get_cell_index(level, cell);
        wr_element copy = wr_reseed_element(element, wr_derive_seed(element->seed, index));
        bool is_straight = exits == WEST_AND_EAST || exits == NORTH_AND_SOUTH;
        if (is_straight == is_for_corners || furnishings->plan.uses[index] & TAKEN_USES ||
            !wr_random_bool(copy.seed, probability) || wr_does_prop_block(&copy)) {
            continue;
        }
        furnishings->plan.uses[index] |= WR_USE_PROP;
        ok = wr_add_prop(context, &copy,
                         (wr_prop){.rect = {cell.x, cell.y, cell.x + 1, cell.y + 1},
                                   .rotation = exits == WEST_AND_EAST ? 90 : 0,
                                   .room = WR_NO_ROOM_INDEX});
    }
    return ok;
}

bool wr_place_passage_props(const wr_level_context *context, wr_furnishings *furnishings) {
    passage_cell_list cells = {};
    bool ok = wr_ensure_floor_plan(context, &furnishings->plan) &&
              find_passage_cells(context, &furnishings->plan, &cells);
    size_t item_count = cells.count > 0 ? wr_count_items(context->element, WR_P_PASSAGE_PROPS) : 0;
    for (size_t i = 0; ok && i < item_count; i++) {
        wr_element element;
        ok = !wr_make_listed_element(context->element, WR_P_PASSAGE_PROPS, i, &element) ||
             place_in_passages(context, furnishings, &cells, &element);
    }
    return ok;
}
