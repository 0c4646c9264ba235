/* The pass that places the props of each room. */
#include "kinds/level/props/placer.h"

static constexpr int64_t COST_PER_ITEM = 2;

/* The props are reserved at once, so that a small level leaves no outgrown copies in its map. */
static constexpr size_t TYPICAL_PROPS_PER_ROOM = 8;
static constexpr size_t MAX_RESERVED_COUNT = 256;

/* Places the props that the element and the purpose of `room` list. Hidden props are placed last,
 * so that the player's view has no gaps where they stand. */
[[nodiscard]] static bool furnish_room(wr_prop_placer *placer, const wr_room_elements *elements,
                                       uint32_t room) {
    const wr_level_context *context = placer->site.context;
    WR_ARRAY(wr_element) listed = {};
    bool ok = true;
    /* Making all elements first overlaps the cache misses on their styles. */
    for (size_t owner_index = 0; owner_index < WR_ROOM_OWNER_COUNT; owner_index++) {
        const wr_element *owner = wr_get_room_owner(elements, room, owner_index, WR_P_PROPS);
        for (size_t i = 0; ok && owner && i < wr_count_items(owner, WR_P_PROPS); i++) {
            wr_element element;
            ok = wr_consume_level_budget(context, COST_PER_ITEM) &&
                 (!wr_make_listed_element(owner, WR_P_PROPS, i, &element) ||
                  wr_is_placed_by_stamp(context->level, room, owner_index, &element) ||
                  WR_PUSH(wr_get_pass_scratch(context), &listed, element));
        }
    }
    for (int is_hidden = false; is_hidden <= true; is_hidden++) {
        for (size_t i = 0; ok && i < listed.count; i++) {
            ok = wr_get_keyword(&listed.items[i], WR_P_HIDDEN) != is_hidden ||
                 wr_place_prop_group(placer, &listed.items[i]);
        }
    }
    return ok;
}

bool wr_place_props(const wr_level_context *context, const wr_room_elements *elements,
                    const wr_level_analysis *analysis, wr_furnishings *furnishings) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_prop_placer placer = {.analysis = *analysis};
    wr_level *level = context->level;
    bool ok = wr_ensure_floor_plan(context, &furnishings->plan) &&
              WR_RESERVE(context->layout->arena, &level->props,
                         level->props.count + WR_MIN(TYPICAL_PROPS_PER_ROOM * level->rooms.count,
                                                     MAX_RESERVED_COUNT));
    for (uint32_t room = 0; ok && room < level->rooms.count; room++) {
        wr_arena_mark mark = wr_arena_get_mark(scratch);
        ok = !wr_does_room_list(elements, room, WR_P_PROPS) ||
             (wr_begin_placing_props(&placer, context, &furnishings->plan, room) &&
              furnish_room(&placer, elements, room));
        wr_arena_rewind(scratch, mark);
    }
    return ok;
}
