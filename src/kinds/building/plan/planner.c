#include "kinds/building/plan/planner.h"

#include "kinds/building/plan/fireplaces.h"
#include "kinds/building/plan/front_door.h"
#include "kinds/building/plan/hub.h"
#include "kinds/building/plan/rooms.h"
#include "kinds/building/plan/stairs.h"

/* The number of drafts is at most this divided by the floor's area, within the two limits. */
static constexpr double DRAFTED_CELL_COUNT = 2800;
static constexpr double MIN_DRAFT_COUNT = 3;
static constexpr double MAX_DRAFT_COUNT = 40;

static constexpr int64_t COST_PER_DRAFTED_CELL = 4;

static constexpr double MISPLACED_STAIRS_COST = 3;
static constexpr double NO_STAIRS_COST = 30;

/* Returns the cells of the plot before any room is added, or NULL if allocation fails. */
[[nodiscard]] static wr_draft_cell *make_initial_cells(const wr_storey_request *request,
                                                       wr_arena *arena) {
    const wr_storey_outline *outline = request->outline;
    wr_rect bounds = request->plot->bounds;
    wr_draft_cell *cells = WR_NEW(arena, wr_draft_cell, (size_t)wr_count_rect_cells(bounds));
    if (!cells) {
        return NULL;
    }
    WR_FOR_EACH_CELL(cell, bounds) {
        cells[cell.y * bounds.right + cell.x] = (wr_draft_cell){
            wr_is_cell_set(&outline->cells, cell) ? WR_UNASSIGNED : WR_OUTDOORS,
            wr_is_cell_set(&request->plot->neighbors, cell) ? WR_CELL_IN_NEIGHBOR : 0};
    }
    for (size_t i = 0; i < outline->towers.count; i++) {
        wr_rect surroundings = wr_inflate_rect(outline->towers.items[i], 1);
        WR_FOR_EACH_CELL(cell, surroundings) {
            wr_draft_cell *state = &cells[cell.y * bounds.right + cell.x];
            state->label = wr_is_in_turret(outline, cell) ? WR_PENDING_TURRET : state->label;
            state->flags |= wr_is_under_round_wall(outline, cell) ? WR_CELL_UNDER_ROUND_WALL : 0;
        }
    }
    return cells;
}

/* Adds to the cost of the complete `draft` that of its stairs, and of those that it must take. */
static void rate_all_stairs(wr_draft *draft, const wr_storey_request *request) {
    wr_cell site;
    if (!draft->context->is_ground_floor) {
        draft->cost += wr_rate_stairs(draft, draft->rooms[WR_HUB].door);
    }
    if (request->next_storey &&
        wr_find_stair_sites(draft, wr_get_referenced_name(request->next_storey, WR_P_STAIRS_IN),
                            false, &site, 1) == 0) {
        draft->cost += wr_find_stair_sites(draft, NULL, true, &site, 1) > 0 ? MISPLACED_STAIRS_COST
                                                                            : NO_STAIRS_COST;
    }
}

/* Returns an uninitialized draft for `context`, or NULL if allocation fails. */
[[nodiscard]] static wr_draft *create_draft(const wr_draft_context *context, wr_arena *arena) {
    wr_draft *draft = WR_NEW(arena, wr_draft, 1);
    wr_draft_cell *cells =
        WR_NEW(arena, wr_draft_cell, (size_t)wr_count_rect_cells(context->plot->bounds));
    if (!draft || !cells) {
        return NULL;
    }
    draft->context = context;
    draft->cells = cells;
    return draft;
}

/* Returns the context of the drafts for `request`, or NULL after reporting an error. */
[[nodiscard]] static wr_draft_context *create_context(wr_layout *layout,
                                                      const wr_storey_request *request) {
    wr_arena *arena = &layout->scratch;
    wr_draft_context *context = WR_NEW(arena, wr_draft_context, 1);
    wr_storey_brief *brief = WR_NEW(arena, wr_storey_brief, 1);
    if (!context || !brief ||
        !wr_read_storey_brief(layout, request->storey, request->outline->area, brief)) {
        return NULL;
    }
    *context = (wr_draft_context){.plot = request->plot,
                                  .outline = request->outline,
                                  .brief = brief,
                                  .is_ground_floor = request->landing_count == 0,
                                  .initial_cells = make_initial_cells(request, arena),
                                  .queue = WR_NEW(arena, wr_cell, (size_t)request->outline->area)};
    return context->initial_cells && context->queue ? context : NULL;
}

/* Returns the number of drafts to make. They vary most around a hallway, and least if the floor has
 * one room. */
static size_t count_drafts(const wr_draft_context *context) {
    const wr_storey_brief *brief = context->brief;
    double effort = brief->rooms.items[0].hallway_width > 0                  ? 1
                    : brief->rooms.count > 1 || brief->spare_rooms.count > 0 ? 0.5
                                                                             : 0.15;
    effort *= context->outline->towers.count > 1 ? 0.7 : 1; /* Turrets make each draft slower. */
    return (size_t)WR_MAX(effort *
                              WR_MIN(DRAFTED_CELL_COUNT / context->outline->area, MAX_DRAFT_COUNT),
                          MIN_DRAFT_COUNT);
}

wr_draft *wr_plan_storey(wr_layout *layout, const wr_storey_request *request) {
    wr_arena *arena = &layout->scratch;
    const wr_draft_context *context = create_context(layout, request);
    size_t draft_count = context ? count_drafts(context) : 0;
    if (!wr_consume_budget(layout, request->storey,
                           COST_PER_DRAFTED_CELL * (int64_t)draft_count *
                               wr_count_rect_cells(request->plot->bounds))) {
        return NULL;
    }
    wr_draft *draft = context ? create_draft(context, arena) : NULL;
    wr_draft *best = draft ? create_draft(context, arena) : NULL;
    wr_cell *door_sites = best ? WR_NEW(arena, wr_cell, WR_MAX_FOOTPRINT_SIDE) : NULL;
    if (!door_sites) {
        return NULL;
    }
    wr_reset_draft(best, 0);
    const wr_cell *entrances = context->is_ground_floor ? door_sites : request->landings;
    size_t entrance_count = context->is_ground_floor ? wr_find_front_door_sites(best, door_sites)
                                                     : request->landing_count;
    best->cost = INFINITY;

    /* The drafts take the entrances in a sequence that spreads evenly from a random start. */
    wr_seed seed = WR_DERIVE_NAMED_SEED(request->storey->seed, "drafts");
    for (size_t i = 0; entrance_count > 0 && i < draft_count; i++) {
        wr_reset_draft(draft, wr_derive_seed(seed, i));
        wr_add_hub(
            draft,
            entrances[wr_random_index(seed + i * WR_SEED_INCREMENT, (uint32_t)entrance_count)]);
        wr_add_draft_rooms(draft, best->cost);
        if (draft->cost < best->cost) {
            wr_reserve_fireplaces(draft);
            rate_all_stairs(draft, request);
        }
        if (draft->cost < best->cost) {
            wr_draft *previous = best;
            best = draft;
            draft = previous;
        }
    }
    if (best->cost == INFINITY) {
        wr_report_error(layout->error, WARREN_ERROR_IMPOSSIBLE, request->storey->style->span,
                        "the turrets leave the floor '%s' no wall for a door; increase the size",
                        request->storey->style->kind.name);
        return NULL;
    }
    return best;
}
