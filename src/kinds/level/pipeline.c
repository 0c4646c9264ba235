#include "kinds/level/pipeline.h"

#include "kinds/level/carve/entrances.h"
#include "kinds/level/carve/roads.h"
#include "kinds/level/carve/rooms.h"
#include "kinds/level/carve/sketch_floor.h"
#include "kinds/level/carve/streets.h"
#include "kinds/level/connect/dead_ends.h"
#include "kinds/level/connect/fill.h"
#include "kinds/level/connect/loops.h"
#include "kinds/level/connect/passages.h"
#include "kinds/level/furnish/doors.h"
#include "kinds/level/furnish/highlights.h"
#include "kinds/level/furnish/locks.h"
#include "kinds/level/furnish/names.h"
#include "kinds/level/furnish/numbers.h"
#include "kinds/level/furnish/restyle.h"
#include "kinds/level/furnish/secrets.h"
#include "kinds/level/furnish/stairs.h"
#include "kinds/level/mission/carve.h"
#include "kinds/level/mission/openings.h"
#include "kinds/level/reroll/boundary.h"
#include "kinds/level/reroll/locks.h"
#include "kinds/level/reroll/validation.h"
#include "kinds/level/routing/routing.h"
#include "kinds/level/routing/wide_passages.h"
#include "kinds/level/symmetry/axial.h"
#include "kinds/level/symmetry/halves.h"
#include "kinds/level/text/rooms.h"
#include "layout/passes.h"

/* The passes, in order. To add one, add a row: PASS(identifier, name recorded in the map,
 * condition, call). The condition and the call can use `builder` and its `context` and `masks`, and
 * the condition `is_routed`. A REROLL_PASS runs only when a region is rerolled, and has no name;
 * see reroll/state.h.
 *
 * Dead ends are trimmed before the stairs are placed if the stairs can go in two rooms. Otherwise
 * the stairs may need the dead ends, so the trimming follows. */
// clang-format off
#define FOR_EACH_PASS(PASS, REROLL_PASS) \
    PASS(graph, "graph", context->mission != NULL, \
         wr_carve_mission(context, masks, &builder->room_elements)) \
    PASS(graph_openings, "ways in", context->mission && context->opening_count > 0, \
         wr_join_mission_openings(context, masks)) \
    PASS(sketch, "sketch", context->sketch != NULL, \
         wr_carve_sketch(context, masks, &builder->room_elements)) \
    PASS(roads, "roads", wr_needs_roads(context) && !wr_is_single_line(context->level), \
         wr_carve_roads(context, masks, &builder->districts, &builder->room_elements)) \
    REROLL_PASS(fix_outside, true, wr_fix_outside(context, masks, &builder->room_elements)) \
    PASS(entrances, "ways in", !context->mission && !context->reroll && wr_has_fixed_entrances(context), \
         wr_carve_fixed_entrances(context, masks)) \
    PASS(districts, "districts", !context->mission, \
         wr_lay_out_districts(context, &builder->districts)) \
    REROLL_PASS(select_rooms, true, (wr_select_rerolled_rooms(context, &builder->districts), true)) \
    PASS(streets, "streets", builder->districts.rings.count > 0 && !wr_is_single_line(context->level), \
         wr_carve_streets(context, masks, &builder->districts, &builder->looped_quarters, \
                          &builder->may_have_dead_ends)) \
    REROLL_PASS(wide_stubs, context->extra_corridor_width > 0, (wr_widen_stubs(context, masks), true)) \
    PASS(landings, "landings", \
         is_routed && !context->mission && (context->reroll || wr_has_fixed_entrances(context)), \
         wr_carve_landings(context, masks)) \
    PASS(rooms, "rooms", !context->mission, \
         wr_carve_rooms(context, masks, &builder->districts, &builder->room_elements)) \
    REROLL_PASS(stubs, true, wr_carve_stubs(context, masks)) \
    PASS(maze, "maze", \
         !context->mission && !is_routed && \
         (!context->level->is_thick || wr_is_connected_by_maze(context)), \
         wr_fill_with_maze(context, masks, &builder->districts, &builder->may_have_dead_ends)) \
    PASS(passages, "passages", !context->mission && !is_routed && context->level->is_thick, \
         wr_dig_passages(context, masks, &builder->districts, &builder->may_have_dead_ends)) \
    PASS(wide_maze, "maze", is_routed && !context->mission && wr_needs_wide_mazes(context), \
         wr_carve_wide_mazes(context, masks)) \
    PASS(routes, "routes", is_routed, \
         wr_route_passages(context, masks, &builder->districts, &builder->loop_count)) \
    REROLL_PASS(restore_outside, true, wr_restore_outside(context, masks)) \
    PASS(axial_stairs, "axial stairs", \
         builder->masks.mirrors && wr_is_level_symmetric(context) && \
         (!context->reroll || context->reroll->is_whole_level), \
         wr_place_axial_stairs(context, masks)) \
    PASS(narrowing, "narrow doorways", builder->masks.wide_passages != NULL, \
         wr_narrow_doorways(context, masks)) \
    PASS(loops, "loops", !context->reroll && !is_routed && wr_get_requested_loop_count(context) > 0, \
         wr_add_loops(context, masks, builder->looped_quarters, &builder->loop_count)) \
    PASS(early_dead_ends, "dead ends", \
         builder->may_have_dead_ends && context->level->rooms.count >= 2 && !context->sketch, \
         wr_trim_dead_ends(context, masks, &builder->analysis, &builder->may_have_dead_ends)) \
    PASS(stairs, "stairs", wr_needs_stairs_pass(context), \
         wr_place_stairs(context, masks, &builder->analysis)) \
    PASS(late_dead_ends, "dead ends", builder->may_have_dead_ends, \
         wr_trim_dead_ends(context, masks, &builder->analysis, &builder->may_have_dead_ends)) \
    REROLL_PASS(protect_outside, true, wr_protect_outside(context, &builder->analysis)) \
    PASS(secrets, "secrets", wr_needs_secret_doors(context) && !wr_is_single_line(context->level), \
         wr_place_secret_doors(context, masks, &builder->analysis, &builder->room_elements, builder->loop_count)) \
    PASS(doors, "doors", wr_needs_doors(context, &builder->room_elements), \
         wr_place_doors(context, masks, &builder->analysis, &builder->room_elements)) \
    PASS(locks, "locks", !context->reroll && wr_needs_locks(context), \
         wr_place_locks(context, masks, &builder->analysis)) \
    REROLL_PASS(replace_locks, true, wr_replace_locks(context, masks, &builder->analysis)) \
    PASS(widening, "wide doorways", builder->masks.wide_passages != NULL, \
         wr_restore_doorways(context, masks, &builder->analysis)) \
    REROLL_PASS(reuse_geometry, context->reroll->mode == WR_REROLL_CONTENTS, \
         wr_reuse_geometry(context, masks, &builder->room_elements, &builder->analysis, \
                           builder->room_records)) \
    REROLL_PASS(add_kept_rooms, true, \
         wr_record_rooms(context, &builder->room_elements, builder->room_records) && \
         wr_add_kept_rooms(context, &builder->room_elements)) \
    REROLL_PASS(validate_geometry, context->reroll->mode != WR_REROLL_CONTENTS, \
         wr_validate_rerolled_geometry(context, masks)) \
    PASS(roles, "roles", wr_needs_roles(context, &builder->room_elements), \
         wr_restyle_rooms(context, &builder->room_elements, &builder->analysis)) \
    PASS(highlights, "highlights", wr_get_keyword(context->element, WR_P_HIGHLIGHT_LOOPS), \
         wr_highlight_loops(context)) \
    PASS(names, "names", builder->room_elements.has_text, \
         wr_name_rooms(context, &builder->room_elements, &builder->shuffle_bags)) \
    PASS(door_types, "door types", wr_needs_door_types(context, &builder->room_elements), \
         wr_assign_door_types(context, masks, &builder->analysis, &builder->room_elements)) \
    PASS(stamps, "stamp contents", builder->room_elements.stamps.count > 0, \
         wr_furnish_stamps(context, &builder->room_elements, &builder->analysis, \
                           &builder->furnishings)) \
    PASS(terrain, "terrain", wr_has_value(context->element, WR_P_TERRAIN) || \
                             wr_does_any_room_list(&builder->room_elements, WR_P_TERRAIN), \
         wr_place_terrain(context, &builder->room_elements, &builder->furnishings)) \
    PASS(props, "props", wr_does_any_room_list(&builder->room_elements, WR_P_PROPS), \
         wr_place_props(context, &builder->room_elements, &builder->analysis, \
                        &builder->furnishings)) \
    PASS(passage_props, "passage props", wr_has_value(context->element, WR_P_PASSAGE_PROPS), \
         wr_place_passage_props(context, &builder->furnishings)) \
    REROLL_PASS(merge_contents, true, \
         wr_merge_contents(context, builder->analysis.tree, &builder->room_elements) && \
         wr_validate_rerolled_obstacles(context)) \
    PASS(numbers, "numbers", !context->reroll && builder->analysis.tree != NULL, \
         wr_number_rooms(context, builder->analysis.tree, &builder->room_elements)) \
    PASS(text, "text", wr_needs_level_text(context, &builder->room_elements), \
         wr_compose_level_text(context, &builder->room_elements, &builder->analysis, \
                               builder->text_record)) \
    REROLL_PASS(merge_text, true, (wr_merge_level_text(context), true))
// clang-format on

/* Defines the two callbacks of a row's wr_pass. */
#define DEFINE_CALLBACKS(identifier, name, condition, call)                                        \
    static bool needs_##identifier(const void *state) {                                            \
        const wr_level_builder *builder = state;                                                   \
        [[maybe_unused]] const wr_level_context *context = &builder->context;                      \
        [[maybe_unused]] bool is_routed = wr_is_routed(context, &builder->masks);                  \
        return (condition);                                                                        \
    }                                                                                              \
    [[nodiscard]] static bool run_##identifier(void *state) {                                      \
        wr_level_builder *builder = state;                                                         \
        const wr_level_context *context = &builder->context;                                       \
        [[maybe_unused]] wr_cell_masks *masks = &builder->masks;                                   \
        return (call);                                                                             \
    }

#define DEFINE_ROW(identifier, pass_name, condition, call)                                         \
    {.name = (pass_name), .run = run_##identifier, .is_needed = needs_##identifier},

#define DEFINE_REROLL_CALLBACKS(identifier, condition, call)                                       \
    DEFINE_CALLBACKS(identifier, NULL, condition, call)
#define DEFINE_REROLL_ROW(identifier, condition, call) DEFINE_ROW(identifier, NULL, condition, call)
#define OMIT_ROW(...)

FOR_EACH_PASS(DEFINE_CALLBACKS, DEFINE_REROLL_CALLBACKS)

static const wr_pass passes[] = {FOR_EACH_PASS(DEFINE_ROW, OMIT_ROW)};
static const wr_pass reroll_passes[] = {FOR_EACH_PASS(DEFINE_ROW, DEFINE_REROLL_ROW)};

#define DEFINE_INDEX(identifier, name, condition, call) index_of_##identifier,

enum { FOR_EACH_PASS(DEFINE_INDEX, OMIT_ROW) };

bool wr_run_furnishing_passes(wr_level_builder *builder) {
    return wr_run_passes(builder->context.layout, passes + index_of_roles,
                         WR_COUNT_OF(passes) - index_of_roles, builder);
}

bool wr_run_level_passes(wr_level_builder *builder) {
    const wr_level_context *context = &builder->context;
    if (!context->reroll) {
        return wr_run_passes(context->layout, passes, WR_COUNT_OF(passes), builder) &&
               (!builder->room_records ||
                wr_record_rooms(context, &builder->room_elements, builder->room_records));
    }
    size_t first = 0;
    while (context->reroll->mode == WR_REROLL_CONTENTS &&
           reroll_passes[first].run != run_reuse_geometry) {
        first++;
    }
    return wr_run_nested_passes(context->layout, reroll_passes + first,
                                WR_COUNT_OF(reroll_passes) - first, builder);
}
