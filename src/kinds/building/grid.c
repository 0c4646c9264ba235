/* Turns the plan of a floor into the cells, edges, rooms, doors and stairs of a level. */
#include "kinds/building/floor.h"

/* Stores in `*shape`, in the map's arena, the cells of `bounds` that have the label `room`. */
[[nodiscard]] static bool make_room_shape(const wr_floor *floor, uint8_t room, wr_rect bounds,
                                          int32_t area, wr_shape *shape) {
    wr_layout *layout = floor->builder.context.layout;
    *shape = (wr_shape){.box = wr_rect_to_box(bounds)};
    if (area == wr_count_rect_cells(bounds)) {
        return true;
    }
    wr_bitmap cells;
    if (!wr_bitmap_init(&cells, &layout->scratch, bounds.right - bounds.left,
                        bounds.bottom - bounds.top)) {
        return false;
    }
    WR_FOR_EACH_CELL(cell, bounds) {
        if (wr_get_label(floor->plan, cell) == room) {
            wr_bitmap_set_bit(&cells, cell.x - bounds.left, cell.y - bounds.top);
        }
    }
    return wr_make_shape_from_bitmap(layout->arena, &cells, bounds.left, bounds.top, shape);
}

/* Returns whether `room` is the whole disc of a tower. */
static bool is_whole_tower(const wr_floor *floor, uint8_t room) {
    const wr_draft *plan = floor->plan;
    return floor->outline.is_round ? plan->room_count == 1
                                   : plan->rooms[room].brief == &plan->context->brief->turret;
}

/* Adds each room of the plan to the level, and to the region tree. Its element gets the seed of its
 * region, so that a reroll of that gives other furniture. */
[[nodiscard]] static bool add_rooms(wr_floor *floor) {
    const wr_level_context *context = &floor->builder.context;
    wr_layout *layout = context->layout;
    const wr_draft *plan = floor->plan;
    wr_rect *bounds = WR_NEW(&layout->scratch, wr_rect, plan->room_count);
    int32_t *areas = WR_NEW_ZEROED(&layout->scratch, int32_t, plan->room_count);
    wr_pending_room *rooms = WR_NEW(context->arena, wr_pending_room, plan->room_count);
    uint32_t first_region =
        wr_add_regions(layout, &floor->element, context->region, plan->room_count);
    if (!bounds || !areas || !rooms || first_region == WR_NO_REGION) {
        return false;
    }
    WR_FOR_EACH_CELL(cell, floor->outline.bounds) {
        uint8_t label = wr_get_label(plan, cell);
        if (label != WR_OUTDOORS) {
            wr_rect rect = wr_make_rect_from_cells(cell, cell);
            bounds[label] = areas[label]++ > 0 ? wr_unite_rects(bounds[label], rect) : rect;
        }
    }
    bool ok = true;
    for (uint8_t i = 0; ok && i < plan->room_count; i++) {
        rooms[i] = (wr_pending_room){
            wr_reseed_element(&plan->rooms[i].brief->element,
                              wr_derive_child_seed(layout, floor->element.seed, i)),
            first_region + i};
        wr_region *region = &layout->map->tree.items[rooms[i].region];
        region->kind = rooms[i].element.style->kind_index;
        wr_shape shape;
        ok = make_room_shape(floor, i, bounds[i], areas[i], &shape) &&
             wr_set_region_shape(region, &shape, layout->arena) &&
             wr_add_room(context, &floor->builder.room_elements, &rooms[i], &shape,
                         is_whole_tower(floor, i) ? WR_OUTLINE_ROUND : WR_OUTLINE_RECTANGLE);
    }
    return ok;
}

/* Opens the side of `cell` in `direction`, and puts a door of `kind` in it. */
[[nodiscard]] static bool add_door(wr_floor *floor, wr_cell cell, wr_direction direction,
                                   wr_door_kind kind) {
    wr_level *level = floor->builder.context.level;
    wr_edge edge = wr_get_cell_edge(cell, direction);
    wr_open_edge(level, edge);
    if (!wr_add_door(&floor->builder.context, &floor->builder.masks, edge, kind)) {
        return false;
    }
    level->doors.items[level->doors.count - 1].is_exterior =
        wr_get_adjacent_cell(floor->plan, cell, direction).label == WR_OUTDOORS;
    return true;
}

/* Joins the room at `index` to the one that it is entered from. */
[[nodiscard]] static bool connect_room(wr_floor *floor, uint8_t index) {
    const wr_draft *plan = floor->plan;
    const wr_draft_room *room = &plan->rooms[index];
    if (!room->brief->is_open_plan) {
        return add_door(floor, room->door, room->direction, WR_DOOR_PLAIN);
    }
    wr_level *level = floor->builder.context.level;
    uint8_t parent = wr_get_adjacent_cell(plan, room->door, room->direction).label;
    wr_rect side = wr_slice_rect(room->rect, room->direction, 1);
    wr_open_edge(level, wr_get_cell_edge(room->door, room->direction));
    WR_FOR_EACH_CELL(cell, side) {
        if (wr_get_label(plan, cell) == index &&
            wr_get_adjacent_cell(plan, cell, room->direction).label == parent) {
            wr_open_edge(level, wr_get_cell_edge(cell, room->direction));
        }
    }
    return true;
}

/* Returns the cost of a door to the yard from `cell` in `direction`. It is best at the back, and
 * INFINITY where it would be next to another door or obstructed. */
static double rate_outer_door(wr_draft *plan, wr_cell cell, wr_direction direction) {
    wr_direction front = plan->context->plot->front;
    if (!wr_faces_open_air(plan, cell, direction) || wr_get_draft_cell(plan, cell)->flags ||
        wr_get_adjacent_cell(plan, cell, direction).flags) {
        return INFINITY;
    }
    wr_cell outside = wr_step_cell(cell, direction, 1);
    for (unsigned turns = 1; turns < 4; turns += 2) {
        if (wr_get_adjacent_cell(plan, outside, wr_rotate_clockwise(direction, turns)).flags &
            WR_CELL_AT_DOOR) {
            return INFINITY;
        }
    }
    return (direction == front ? 2 : direction != wr_reverse_direction(front)) +
           wr_sample_noise(plan, 1.3);
}

static bool is_corner_cell(wr_rect rect, wr_cell cell) {
    return (cell.x == rect.left || cell.x == rect.right - 1) &&
           (cell.y == rect.top || cell.y == rect.bottom - 1);
}

/* Gives the room at `index` a door to the yard, if it has a wall for one. */
[[nodiscard]] static bool add_outer_door(wr_floor *floor, uint8_t index) {
    wr_draft *plan = floor->plan;
    wr_rect rect = plan->rooms[index].rect;
    wr_draft_room best = {};
    double best_cost = INFINITY;
    WR_FOR_EACH_CELL(cell, rect) {
        for (wr_direction direction = 0; wr_get_label(plan, cell) == index && direction < 4;
             direction++) {
            double cost = rate_outer_door(plan, cell, direction);
            /* A door in a corner leaves the rest of the wall for a fireplace. */
            cost += 2 * (cost < INFINITY && !is_corner_cell(rect, cell));
            /* The hub has the front door already. */
            if (cost < best_cost && (index != WR_HUB || direction != plan->context->plot->front)) {
                best_cost = cost;
                best = (wr_draft_room){.door = cell, .direction = direction};
            }
        }
    }
    if (best_cost == INFINITY) {
        return true;
    }
    wr_get_draft_cell(plan, best.door)->flags |= WR_CELL_AT_DOOR;
    wr_get_draft_cell(plan, wr_step_cell(best.door, best.direction, 1))->flags |= WR_CELL_AT_DOOR;
    return add_door(floor, best.door, best.direction, WR_DOOR_PLAIN);
}

[[nodiscard]] static bool add_doors(wr_floor *floor, const wr_element *type) {
    const wr_draft *plan = floor->plan;
    int keyword = wr_get_keyword(type, WR_P_DOOR_TYPE);
    wr_door_kind front_door =
        keyword == 0 ? WR_DOOR_PLAIN : (wr_door_kind)(WR_DOOR_ARCH + keyword - 1);
    bool ok = floor->elevation != 0 ||
              add_door(floor, plan->rooms[WR_HUB].door, plan->rooms[WR_HUB].direction, front_door);
    for (uint8_t i = 0; ok && i < plan->room_count; i++) {
        ok = (i == WR_HUB || connect_room(floor, i)) &&
             (floor->elevation != 0 ||
              !wr_get_keyword(wr_get_floor_room(floor, i), WR_P_OUTER_DOOR) ||
              add_outer_door(floor, i));
    }
    return ok;
}

/* Makes floor of the open ground that can be reached from an exterior door. */
[[nodiscard]] static bool add_open_ground(const wr_floor *floor) {
    const wr_level_context *context = &floor->builder.context;
    wr_level *level = context->level;
    const wr_plot *plot = floor->plan->context->plot;
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_bitmap ground;
    if (!wr_bitmap_init(&ground, scratch, level->width, level->height)) {
        return false;
    }
    wr_set_rect_cells(&ground, plot->bounds);
    for (size_t i = 0; i < ground.stride * (size_t)ground.height; i++) {
        ground.words[i] &= ~(plot->neighbors.words[i] | floor->outline.cells.words[i]);
    }
    wr_cell_list component = {};
    for (size_t i = 0; i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        wr_cell outside = wr_is_cell_set(&floor->outline.cells, door->cell)
                              ? wr_get_cell_before_edge((wr_edge){door->cell, door->side})
                              : door->cell;
        if (!wr_is_cell_set(&ground, outside)) {
            continue;
        }
        if (!wr_extract_component(&ground, outside, scratch, &component)) {
            return false;
        }
        for (size_t j = 0; j < component.count; j++) {
            wr_set_cell(&level->floor, component.items[j]);
        }
    }
    return true;
}

/* Opens each edge between two floor cells that have the same label. */
static void open_inner_edges(const wr_floor *floor) {
    wr_level *level = floor->builder.context.level;
    wr_rect bounds = floor->plan->context->plot->bounds;
    WR_FOR_EACH_CELL(cell, bounds) {
        for (wr_side side = WR_WEST; wr_is_cell_set(&level->floor, cell) && side <= WR_NORTH;
             side++) {
            wr_cell before = wr_get_cell_before_edge((wr_edge){cell, side});
            if (wr_is_cell_set(&level->floor, before) &&
                wr_get_label(floor->plan, before) == wr_get_label(floor->plan, cell)) {
                wr_open_edge(level, (wr_edge){cell, side});
            }
        }
    }
}

bool wr_build_floor_grid(wr_floor *floor, const wr_element *type) {
    const wr_level_context *context = &floor->builder.context;
    wr_arena *arena = context->layout->arena;
    wr_level *level = context->level;
    wr_rect bounds = floor->plan->context->plot->bounds;
    *level = (wr_level){.width = bounds.right,
                        .height = bounds.bottom,
                        .floor = floor->outline.cells,
                        .storey = floor->storey};
    bool ok = wr_bitmap_unshare_words(&level->floor, arena) &&
              wr_bitmap_init(&level->west, arena, level->width + 1, level->height) &&
              wr_bitmap_init(&level->north, arena, level->width, level->height + 1) &&
              add_rooms(floor) && add_doors(floor, type) &&
              (floor->elevation != 0 || add_open_ground(floor));
    for (size_t i = 0; ok && i < floor->stair_count; i++) {
        ok = wr_add_feature(context, &floor->builder.masks, floor->stairs[i]);
    }
    if (ok) {
        open_inner_edges(floor);
    }
    return ok && wr_sort_doors(level, wr_get_pass_scratch(context));
}
