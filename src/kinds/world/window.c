/* A window of levels. Each is generated alone at (0, 0), then translated to its offset in the
 * window. */
#include "kinds/level/builder.h"
#include "kinds/level/cost.h"
#include "kinds/level/roles.h"
#include "kinds/maze/thin_level.h"
#include "kinds/world/world.h"

/* The budget units for each cell of an outer map, of which a level generates up to four. */
constexpr int64_t OUTER_CELL_COST = 20;

static wr_cell translate_cell(wr_cell cell, wr_cell offset) {
    return (wr_cell){cell.x + offset.x, cell.y + offset.y};
}

/* Returns the box or cell set `shape` translated by `offset`. An empty shape is unchanged. */
static wr_shape translate_shape(wr_shape shape, wr_cell offset) {
    if (!wr_shape_is_empty(&shape)) {
        shape.box = (wr_box){shape.box.left + offset.x, shape.box.top + offset.y,
                             shape.box.right + offset.x, shape.box.bottom + offset.y};
    }
    return shape;
}

/* Translates the map's regions from index `first` onwards by `offset`. Returns false if allocation
 * fails. */
[[nodiscard]] static bool translate_regions(wr_layout *layout, size_t first, wr_cell offset) {
    wr_tree *tree = &layout->map->tree;
    for (wr_region *region = tree->items + first; region < tree->items + tree->count; region++) {
        wr_shape shape = translate_shape(wr_get_region_shape(region), offset);
        if (!wr_set_region_shape(region, &shape, layout->arena)) {
            return false;
        }
    }
    return true;
}

/* Appends `path`, translated by `offset`, to the highlights of `window`. Returns false if
 * allocation fails. */
[[nodiscard]] static bool paste_highlight(wr_level *window, wr_path path, wr_cell offset,
                                          wr_arena *arena) {
    wr_cell *cells = WR_NEW(arena, wr_cell, path.count);
    for (size_t i = 0; cells && i < path.count; i++) {
        cells[i] = translate_cell(path.cells[i], offset);
    }
    return cells && WR_PUSH(arena, &window->highlights, (wr_path){cells, path.count});
}

/* Appends the props and terrain of `level` to `window` at `offset`, before its rooms are appended.
 * The terrain's arrays are translated in place. Returns false if allocation fails. */
[[nodiscard]] static bool paste_furnishings(wr_level *window, const wr_level *level, wr_cell offset,
                                            wr_arena *arena) {
    bool ok = true;
    for (size_t i = 0; ok && i < level->props.count; i++) {
        wr_prop prop = level->props.items[i];
        prop.rect = wr_translate_rect(prop.rect, offset);
        prop.room += (uint32_t)window->rooms.count;
        ok = WR_PUSH(arena, &window->props, prop);
    }
    for (size_t i = 0; ok && i < level->terrain.count; i++) {
        wr_terrain terrain = level->terrain.items[i];
        for (size_t cell = 0; cell < terrain.cells.count; cell++) {
            terrain.cells.items[cell] = translate_cell(terrain.cells.items[cell], offset);
        }
        for (size_t bridge = 0; bridge < terrain.bridges.count; bridge++) {
            wr_rect *rect = &terrain.bridges.items[bridge].rect;
            *rect = wr_translate_rect(*rect, offset);
        }
        ok = WR_PUSH(arena, &window->terrain, terrain);
    }
    return ok;
}

/* Adds the edges, rooms and other contents of `level` to `window` at `offset`. Returns
 * false if allocation fails. */
[[nodiscard]] static bool paste_level(wr_level *window, const wr_level *level, wr_cell offset,
                                      wr_arena *arena) {
    wr_paste_thin_level(window, level, offset);
    if (window->width == level->width && window->height == level->height) {
        window->wandering = level->wandering;
    }
    bool ok = paste_furnishings(window, level, offset, arena);
    for (size_t i = 0; ok && i < level->streets.count; i++) {
        wr_street street = level->streets.items[i];
        street.rect = wr_translate_rect(street.rect, offset);
        ok = WR_PUSH(arena, &window->streets, street);
    }
    for (size_t i = 0; ok && i < level->rooms.count; i++) {
        wr_room room = level->rooms.items[i];
        room.shape = translate_shape(room.shape, offset);
        ok = WR_PUSH(arena, &window->rooms, room);
    }
    for (size_t i = 0; ok && i < level->doors.count; i++) {
        wr_door door = level->doors.items[i];
        door.cell = translate_cell(door.cell, offset);
        ok = WR_PUSH(arena, &window->doors, door);
    }
    for (size_t i = 0; ok && i < level->features.count; i++) {
        wr_feature feature = level->features.items[i];
        feature.cell = translate_cell(feature.cell, offset);
        ok = WR_PUSH(arena, &window->features, feature);
    }
    for (size_t i = 0; ok && i < level->highlights.count; i++) {
        ok = paste_highlight(window, level->highlights.items[i], offset, arena);
    }
    return ok;
}

/* Stores in `*body` the element for the level at `position`. Its seed depends only on the world's
 * seed and `position`, and its drift runs from 0 at the origin to 1 at the corners. Fails unless it
 * is a level without a sketch. */
[[nodiscard]] static bool make_level_element(wr_layout *layout, const wr_element *world,
                                             const wr_world_parameters *parameters,
                                             warren_place position, wr_element *body) {
    wr_seed seed =
        wr_derive_position_seed(WR_DERIVE_NAMED_SEED(parameters->seed, "level"), position);
    wr_element parent = *world;
    int64_t distance = WR_MAX(position.x, -1 - position.x) + WR_MAX(position.y, -1 - position.y);
    parent.drift = (double)distance / (double)(2 * (parameters->world.side - 1));
    if (!wr_make_child(&parent, WR_P_BODY, 0, seed, NULL, body) ||
        wr_get_display_id(body, &wr_level_ops) != WR_DISPLAY_LEVEL) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT, wr_get_property_span(world, WR_P_BODY),
                          "a world's 'body' must be an element with 'display: level'");
    }
    return !wr_has_value(body, WR_P_FROM) ||
           wr_fail_at(layout->error, WARREN_ERROR_INPUT, wr_get_property_span(body, WR_P_FROM),
                      "the levels of a world cannot take a sketch in 'from'; use 'display: "
                      "stamp' in their body");
}

static bool has_thick_walls(const wr_element *level) {
    return wr_get_keyword(level, WR_P_WALLS) == WR_THICK;
}

/* Generates `*level` from `node`, with an opening for each passage of the level at `position`.
 * Returns false after an error. */
[[nodiscard]] static bool carve_level(wr_layout *layout, const wr_layout_node *node,
                                      const wr_world_parameters *parameters, warren_place position,
                                      wr_level *level) {
    wr_edge openings[4];
    size_t opening_count = 0;
    for (wr_direction direction = WR_TO_WEST; direction <= WR_TO_SOUTH; direction++) {
        bool is_open = false;
        if (!wr_has_passage(parameters, position, 1, direction, &layout->scratch, &is_open)) {
            return false;
        }
        openings[opening_count] = wr_get_passage_edge(parameters, position, direction);
        opening_count += is_open;
    }
    return wr_carve_level(layout, node, openings, opening_count, level);
}

/* Generates the level at `position` as the region `region`, and pastes it into `window` at
 * `offset`. Returns false after an error. */
[[nodiscard]] static bool add_level(wr_layout *layout, const wr_element *world,
                                    const wr_world_parameters *parameters, warren_place position,
                                    uint32_t region, wr_cell offset, wr_level *window) {
    wr_layout_node node = {
        .region = region,
        .shape.box = {0, 0, parameters->world.level_width, parameters->world.level_height}};
    wr_tree *tree = &layout->map->tree;
    size_t first_region = tree->count;
    wr_level level;
    if (!make_level_element(layout, world, parameters, position, &node.element)) {
        return false;
    }
    if (has_thick_walls(&node.element) != window->is_thick) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(&node.element, WR_P_WALLS),
                          "the levels of a window must all have the same 'walls'; got both thick "
                          "and thin");
    }
    tree->items[region].kind = node.element.style->kind_index;
    tree->items[region].rect = wr_box_to_rect(node.shape.box);
    /* A window has several entrances, so each level's roles must be derived before it is pasted. */
    bool is_whole_window = window->width == parameters->world.level_width &&
                           window->height == parameters->world.level_height;
    if (!carve_level(layout, &node, parameters, position, &level) ||
        (!is_whole_window && !wr_store_room_roles(&level, WR_NO_ROOM_INDEX, &layout->scratch))) {
        return false;
    }
    tree->items[region].rect = wr_box_to_rect(translate_shape(node.shape, offset).box);
    return translate_regions(layout, first_region, offset) &&
           paste_level(window, &level, offset, layout->arena);
}

/* Fails with an error at `world` if the minimum costs of the levels of `part` together exceed the
 * budget, or if one of them is not a valid level. */
[[nodiscard]] static bool require_budget_for_levels(wr_layout *layout, const wr_element *world,
                                                    const wr_world_parameters *parameters,
                                                    const warren_world_part *part) {
    wr_box box = {0, 0, parameters->world.level_width, parameters->world.level_height};
    int64_t cost = 0;
    for (int64_t i = 0; i < part->columns * part->rows; i++) {
        warren_place position = {part->at.x + i % part->columns, part->at.y + i / part->columns};
        wr_element element;
        if (!make_level_element(layout, world, parameters, position, &element)) {
            return false;
        }
        cost += wr_compute_min_level_cost(layout, &element, box);
        if (!wr_require_budget(layout, world, (double)cost)) {
            return false;
        }
    }
    return true;
}

bool wr_make_window(wr_layout *layout, const wr_layout_node *node,
                    const wr_world_parameters *parameters, const warren_world_part *part,
                    wr_level *window) {
    wr_cell size = {parameters->world.level_width, parameters->world.level_height};
    int32_t columns = (int32_t)part->columns;
    int32_t rows = (int32_t)part->rows;
    size_t level_count = (size_t)columns * (size_t)rows;
    int64_t outer_cell_count = (int64_t)parameters->world.span * parameters->world.span;
    if (!wr_consume_budget(layout, &node->element,
                           (int64_t)level_count * OUTER_CELL_COST * outer_cell_count) ||
        !require_budget_for_levels(layout, &node->element, parameters, part)) {
        return false;
    }
    uint32_t region = wr_add_regions(layout, &node->element, node->region, level_count);
    wr_element first_level;
    if (region == WR_NO_REGION ||
        !make_level_element(layout, &node->element, parameters, part->at, &first_level)) {
        return false;
    }
    *window = (wr_level){columns * size.x, rows * size.y, has_thick_walls(&first_level)};
    if ((!window->is_thick &&
         !wr_init_thin_level(window, layout->arena, window->width, window->height)) ||
        !wr_bitmap_init(&window->floor, layout->arena, window->width, window->height)) {
        return false;
    }
    for (int32_t y = 0; y < rows; y++) {
        for (int32_t x = 0; x < columns; x++) {
            warren_place position = {part->at.x + x, part->at.y + y};
            wr_cell offset = {x * size.x, y * size.y};
            if (!add_level(layout, &node->element, parameters, position, region++, offset,
                           window)) {
                return false;
            }
        }
    }
    return wr_sort_doors(window, &layout->scratch);
}
