#include "kinds/level/mission/openings.h"

#include "kinds/level/carve/entrances.h"
#include "kinds/level/grid/clearance.h"
#include "kinds/level/mission/plan.h"
#include "kinds/level/routing/routing.h"

static constexpr int64_t COST_PER_CELL = 6;

/* Where a passage may end. */
typedef enum passage_target { ENTRANCE_WALL, ENTRANCE_WALL_OR_CORNER, NETWORK } passage_target;

/* The state of the pass. A cell stands for the body, as wide as a corridor, that has it as anchor.
 */
typedef struct opening_pass {
    const wr_level_context *context;
    const wr_shape *entrance; /* The floor of the entrance room. */
    wr_bitmap free_cells;     /* Those that a passage can use without touching the drawing. */
    wr_bitmap network;        /* The passages so far. */
    uint8_t *back_steps; /* By cell: 1 + the direction of its predecessor in the search, or 0. */
    wr_cell *queue;
} opening_pass;

static void find_free_cells(opening_pass *pass) {
    const wr_level *level = pass->context->level;
    for (uint32_t i = 0; i < wr_get_level_area(level); i++) {
        wr_cell cell = wr_get_cell_at_index(level, i);
        wr_rect body = wr_get_body_rect(cell, wr_get_corridor_width(pass->context));
        if (wr_rect_has_cell(wr_get_level_interior(level), cell) &&
            wr_rect_has_cell(wr_get_level_interior(level),
                             (wr_cell){body.right - 1, body.bottom - 1}) &&
            !wr_is_any_cell_set(&level->floor, wr_inflate_rect(body, level->is_thick))) {
            wr_set_cell(&pass->free_cells, cell);
        }
    }
}

/* Carves `cell` and the `step_count` cells after it in `direction` as one passage. */
static void carve_steps(const opening_pass *pass, wr_cell cell, wr_direction direction,
                        int32_t step_count) {
    wr_level *level = pass->context->level;
    wr_rect rect = wr_get_swept_rect(cell, wr_step_cell(cell, direction, step_count),
                                     wr_get_corridor_width(pass->context));
    wr_set_rect_cells(&level->floor, rect);
    wr_carve_shape(level, &(wr_shape){.box = wr_rect_to_box(rect)});
}

/* Returns whether `cell`, reached by a step in `direction`, is part of `target`. */
static bool is_target(const opening_pass *pass, wr_cell cell, wr_direction direction,
                      passage_target target) {
    if (target == NETWORK) {
        return wr_is_cell_set(&pass->network, cell);
    }
    bool is_inside = true;
    int32_t width = wr_get_corridor_width(pass->context);
    int32_t reach = target == ENTRANCE_WALL;
    for (int32_t offset = -reach; offset <= reach; offset++) {
        wr_cell beside = wr_step_cell(cell, wr_rotate_clockwise(direction, 1), offset);
        for (int32_t i = 0; is_inside && i < width * width; i++) {
            is_inside =
                wr_shape_has_cell(pass->entrance, beside.x + i % width, beside.y + i / width);
        }
    }
    return is_inside;
}

/* Joins the free `cell` to `target`. Returns false if that is not next to it. */
static bool try_join(const opening_pass *pass, wr_cell cell, passage_target target) {
    const wr_level_context *context = pass->context;
    int32_t step_count =
        target == NETWORK ? 1 : wr_get_corridor_width(context) + context->level->is_thick;
    for (wr_direction direction = 0; direction < 4; direction++) {
        if (is_target(pass, wr_step_cell(cell, direction, step_count), direction, target)) {
            carve_steps(pass, cell, direction, step_count);
            return true;
        }
    }
    return false;
}

/* Carves the route of the latest search from `cell` back to `start`. */
static void carve_route(opening_pass *pass, wr_cell cell, wr_cell start) {
    wr_level *level = pass->context->level;
    wr_set_cell(&pass->network, cell);
    while (!wr_are_cells_equal(cell, start)) {
        wr_direction direction =
            (wr_direction)(pass->back_steps[wr_get_cell_index(level, cell)] - 1);
        carve_steps(pass, cell, direction, 1);
        cell = wr_step_cell(cell, direction, 1);
        wr_set_cell(&pass->network, cell);
    }
}

/* Carves a shortest passage from `start` to `target`. Returns false if there is none.
 */
[[nodiscard]] static bool dig_passage(opening_pass *pass, wr_cell start, passage_target target) {
    const wr_level *level = pass->context->level;
    memset(pass->back_steps, 0, wr_get_level_area(level));
    pass->queue[0] = start;
    for (size_t i = 0, count = 1; i < count; i++) {
        if (try_join(pass, pass->queue[i], target)) {
            carve_route(pass, pass->queue[i], start);
            return true;
        }
        for (wr_direction direction = 0; direction < 4; direction++) {
            wr_cell next = wr_step_cell(pass->queue[i], direction, 1);
            if (wr_is_cell_set(&pass->free_cells, next) && !wr_are_cells_equal(next, start) &&
                !pass->back_steps[wr_get_cell_index(level, next)]) {
                pass->back_steps[wr_get_cell_index(level, next)] =
                    (uint8_t)(1 + wr_rotate_clockwise(direction, 2));
                pass->queue[count++] = next;
            }
        }
    }
    return false;
}

bool wr_join_mission_openings(const wr_level_context *context, wr_cell_masks *masks) {
    const wr_level *level = context->level;
    const wr_mission *mission = &context->mission->mission;
    wr_arena *scratch = wr_get_pass_scratch(context);
    WR_ASSERT(mission->order[0] == mission->entrance);
    opening_pass pass = {context, &level->rooms.items[0].shape};
    pass.back_steps = WR_NEW(scratch, uint8_t, wr_get_level_area(level));
    pass.queue = WR_NEW(scratch, wr_cell, wr_get_level_area(level));
    if (!pass.back_steps || !pass.queue ||
        !wr_consume_budget_per_cell(context, COST_PER_CELL * (int64_t)context->opening_count) ||
        !wr_bitmap_init(&pass.free_cells, scratch, level->width, level->height) ||
        !wr_bitmap_init(&pass.network, scratch, level->width, level->height)) {
        return false;
    }
    find_free_cells(&pass);
    if (!wr_carve_fixed_entrances(context, masks) ||
        (context->extra_corridor_width > 0 && !wr_carve_landings(context, masks))) {
        return false;
    }
    for (size_t i = 0; i < context->opening_count; i++) {
        wr_rect landing = wr_get_landing_rect(context, masks, wr_get_opening_cell(context, i));
        wr_cell cell = {landing.left, landing.top};
        bool is_joined =
            i > 0 ? wr_is_cell_set(&pass.network, cell) || dig_passage(&pass, cell, NETWORK)
                  : dig_passage(&pass, cell, ENTRANCE_WALL) ||
                        dig_passage(&pass, cell, ENTRANCE_WALL_OR_CORNER);
        if (!is_joined) {
            const wr_element *room = &mission->rooms[mission->entrance].element;
            return wr_fail_at(context->layout->error, WARREN_ERROR_IMPOSSIBLE,
                              wr_get_property_span(room, WR_P_WIDTH),
                              "the corridors of the entrance '%s' leave no wall for the passage to "
                              "the neighbouring levels; make the room larger",
                              room->style->kind.name);
        }
    }
    return true;
}
