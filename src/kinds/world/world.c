#include "kinds/world/world.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "kinds/maze/maze.h"
#include "map/appearance.h"
#include "map/summary.h"

constexpr int MAX_WINDOW_CELL_COUNT = 1 << 24;

/* Returns the pair of integers in `property` of `element` as a level position. */
static warren_place get_position_property(const wr_element *element, wr_property property) {
    return (warren_place){wr_get_integer_at(element, property, 0),
                          wr_get_integer_at(element, property, 1)};
}

/* Returns the request that the properties of `element` describe. A goal is shown on an overview, by
 * default that of the highest tier number that contains both ends. */
static wr_world_request read_request(const wr_element *element, const warren_world *world) {
    wr_world_request request = {.position = get_position_property(element, WR_P_AT),
                                .goal = get_position_property(element, WR_P_TO),
                                .columns = wr_get_integer_at(element, WR_P_WINDOW, 0),
                                .rows = wr_get_integer_at(element, WR_P_WINDOW, 1),
                                .tier = (int32_t)wr_get_integer(element, WR_P_OVERVIEW),
                                .has_goal = wr_has_value(element, WR_P_TO)};
    if (request.has_goal && request.tier == 0) {
        do {
            request.tier++;
        } while (request.tier < world->tiers &&
                 wr_are_in_same_block(request.position, request.goal,
                                      wr_get_block_side(world, request.tier)));
    }
    request.is_overview = request.tier > 0;
    return request;
}

/* Returns the source span of `property`, or an empty span if the request came from the arguments of
 * a public function. */
static wr_span get_request_span(const wr_layout *layout, const wr_element *element,
                                wr_property property) {
    return layout->request ? (wr_span){0} : wr_get_property_span(element, property);
}

/* Fails unless the window `part` is not empty, lies inside the world and is within the cell
 * limit. */
[[nodiscard]] static bool validate_window(wr_layout *layout, const wr_element *element,
                                          const warren_world_part *part) {
    const warren_world *world = &part->world;
    wr_span span = get_request_span(layout, element, WR_P_WINDOW);
    if (part->columns < 1 || part->rows < 1) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT, span,
                          "'window' must be at least 1x1; got %" PRId64 "x%" PRId64, part->columns,
                          part->rows);
    }
    if (part->columns > world->side - part->at.x || part->rows > world->side - part->at.y) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT, span,
                          "a window of %" PRId64 "x%" PRId64 " at %" PRId64 ",%" PRId64
                          " reaches outside the world, whose last level is %" PRId64 ",%" PRId64,
                          part->columns, part->rows, part->at.x, part->at.y, world->side - 1,
                          world->side - 1);
    }
    double cell_count =
        (double)part->columns * world->level_width * (double)part->rows * world->level_height;
    return cell_count <= MAX_WINDOW_CELL_COUNT ||
           wr_fail_at(layout->error, WARREN_ERROR_LIMIT,
                      part->columns * part->rows > 1 ? span
                                                     : wr_get_property_span(element, WR_P_WIDTH),
                      "a window of %" PRId64 "x%" PRId64
                      " levels of %dx%d exceeds the limit of %d cells; reduce 'window' or 'size'",
                      part->columns, part->rows, (int)world->level_width, (int)world->level_height,
                      MAX_WINDOW_CELL_COUNT);
}

/* Gives the map a title that names the levels of `part`, unless the recipe has a title, and gives
 * an overview a cell label with its scale. Returns false if allocation fails. */
[[nodiscard]] static bool add_caption(wr_layout *layout, const warren_world_part *part) {
    constexpr size_t TEXT_CAPACITY = 128;
    const wr_appearance *current = layout->map->appearance;
    wr_appearance *appearance = wr_copy_items(
        layout->arena, current ? current : &(wr_appearance){0}, 1, sizeof *appearance);
    char *title = WR_NEW(layout->arena, char, TEXT_CAPACITY);
    char *label = WR_NEW(layout->arena, char, TEXT_CAPACITY);
    if (!appearance || !title || !label) {
        return false;
    }
    warren_place origin = part->at;
    if (part->columns == 1 && part->rows == 1) {
        snprintf(title, TEXT_CAPACITY, "Level %" PRId64 ",%" PRId64, origin.x, origin.y);
    } else {
        snprintf(title, TEXT_CAPACITY, "Levels %" PRId64 ",%" PRId64 " to %" PRId64 ",%" PRId64,
                 origin.x, origin.y, origin.x + part->columns - 1, origin.y + part->rows - 1);
    }
    if (part->tier > 0) {
        int64_t block_side = wr_get_block_side(&part->world, part->tier);
        snprintf(label, TEXT_CAPACITY, "%" PRId64 " level%s a side", block_side,
                 block_side == 1 ? "" : "s");
        appearance->cell_label = label;
    }
    appearance->title = appearance->title ? appearance->title : title;
    layout->map->appearance = appearance;
    return true;
}

/* Stores in `*part` the levels of `world` that `request` shows. Fails if the request is out of
 * range. */
[[nodiscard]] static bool resolve_request(wr_layout *layout, const wr_element *element,
                                          const warren_world *world,
                                          const wr_world_request *request,
                                          warren_world_part *part) {
    *part = (warren_world_part){.world = *world,
                                .at = request->position,
                                .columns = request->columns,
                                .rows = request->rows,
                                .tier = request->tier};
    if (!wr_validate_world_position(world, request->position,
                                    get_request_span(layout, element, WR_P_AT), layout->error) ||
        !wr_validate_world_position(world, request->goal,
                                    get_request_span(layout, element, WR_P_TO), layout->error)) {
        return false;
    }
    if (!request->is_overview) {
        return validate_window(layout, element, part);
    }
    if (request->tier < 1 || request->tier > world->tiers) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                          get_request_span(layout, element, WR_P_OVERVIEW),
                          "the tier in 'overview' must be from 1 to %d; got %d", (int)world->tiers,
                          (int)request->tier);
    }
    part->columns = part->rows = wr_get_block_side(world, request->tier - 1);
    part->at = wr_get_block_origin(request->position, part->columns);
    return true;
}

bool wr_lay_out_world(wr_layout *layout, const wr_layout_node *node) {
    const wr_element *element = &node->element;
    wr_world_parameters parameters;
    if (node->region != 0) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(element, WR_P_DISPLAY),
                          "'display: world' is allowed only on the recipe's root element");
    }
    for (size_t i = 0; i < wr_count_items(element, WR_P_REROLL); i++) {
        if (strcmp(wr_get_text_at(element, WR_P_REROLL, i), "0") != 0) {
            return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                              wr_get_item(element, WR_P_REROLL, i)->span,
                              "a world can be rerolled only as a whole, with the path \"0\", "
                              "because its region paths depend on the window");
        }
    }
    if (!wr_set_map_kind(layout, element, &wr_world_ops) ||
        !wr_read_world_parameters(element, &parameters, layout->error)) {
        return false;
    }
    wr_world_request request = layout->request ? *(const wr_world_request *)layout->request
                                               : read_request(element, &parameters.world);
    warren_map *map = layout->map;
    warren_world_part *part = WR_NEW(layout->arena, warren_world_part, 1);
    wr_level *level = WR_NEW(layout->arena, wr_level, 1);
    if (!part || !level || !resolve_request(layout, element, &parameters.world, &request, part) ||
        !(request.is_overview ? wr_make_overview(layout, &parameters, &request, part, level)
                              : wr_make_window(layout, node, &parameters, part, level))) {
        return false;
    }
    if (!add_caption(layout, part) || !wr_set_only_level(layout, node, level)) {
        return false;
    }
    wr_get_level_set(map)->world_part = part;
    return true;
}

bool wr_summarize_world(const wr_element *root, wr_map_summary *summary) {
    bool is_window = !wr_has_value(root, WR_P_TO) && wr_is_constant(root, WR_P_OVERVIEW) &&
                     wr_get_integer(root, WR_P_OVERVIEW) == 0;
    double *sides[] = {&summary->size.x, &summary->size.y};
    for (size_t axis = 0; axis < WR_COUNT_OF(sides); axis++) {
        bool is_known =
            is_window && wr_get_item(root, WR_P_WINDOW, axis)->kind == WR_VALUE_QUANTITY;
        *sides[axis] *= is_known ? (double)wr_get_integer_at(root, WR_P_WINDOW, axis) : 0;
    }
    wr_set_summary_levels(summary, 1, false, MAX_WINDOW_CELL_COUNT);
    return true;
}
