#include "kinds/level/carve/pattern.h"

/* The largest side of a hall around an obstacle that counts as one room. */
static constexpr int32_t MAX_ANNULAR_HALL_SIDE = 15;
static constexpr int64_t COST_PER_TILE = 8;

/* A pattern and its position in a level. In this file a `position` is in the pattern's coordinates
 * and a `cell` in the level's. */
typedef struct pattern_placement {
    const wr_level_context *context;
    wr_cell_masks *masks;
    const wr_sketch *pattern;
    wr_cell origin;
} pattern_placement;

static wr_cell convert_to_level_cell(const pattern_placement *placement, wr_cell position) {
    return (wr_cell){placement->origin.x + position.x, placement->origin.y + position.y};
}

/* Returns the tile at `position`, which is `?` outside the pattern. A `?` that cannot become floor,
 * because it is on or beyond the level's border, is returned as `#`. */
static char get_effective_tile(const pattern_placement *placement, wr_cell position) {
    const wr_sketch *pattern = placement->pattern;
    bool is_in_pattern =
        wr_rect_has_cell((wr_rect){0, 0, pattern->width, pattern->height}, position);
    char tile = is_in_pattern ? wr_get_sketch_tile(pattern, position) : '?';
    return tile == '?' && !wr_rect_has_cell(wr_get_level_interior(placement->context->level),
                                            convert_to_level_cell(placement, position))
               ? '#'
               : tile;
}

static bool is_door_tile(char tile) {
    return tile == '+' || tile == 's';
}

/* Returns the side for the door at `position`, such that it is crossed along the axis with the most
 * floor and the fewest walls. */
static wr_side choose_door_side(const pattern_placement *placement, wr_cell position) {
    int openness[2] = {0, 0};
    for (wr_direction direction = 0; direction < 4; direction++) {
        char tile = get_effective_tile(placement, wr_step_cell(position, direction, 1));
        openness[direction & 1] += tile == '#' ? -2 : tile == '?' || is_door_tile(tile) ? 0 : 1;
    }
    return openness[WR_WEST] >= openness[WR_NORTH] ? WR_WEST : WR_NORTH;
}

/* Makes `cell` rock that no later pass carves. */
static void set_fixed_rock(wr_level *level, wr_cell_masks *masks, wr_cell cell) {
    if (level->is_thick) {
        wr_set_cell(&masks->solid, cell);
    } else {
        wr_bitmap_clear_bit(&level->floor, cell.x, cell.y);
        wr_set_cell(&masks->claimed, cell);
    }
}

/* Makes `cell` floor that no later pass removes. */
static void set_fixed_floor(wr_level *level, wr_cell_masks *masks, wr_cell cell) {
    wr_set_cell(&level->floor, cell);
    wr_set_cell(&masks->claimed, cell);
    wr_set_cell(&masks->retained, cell);
}

/* Adds the door `tile` at `position`. A door must lead somewhere, so a `?` in front of it or behind
 * it becomes floor. */
[[nodiscard]] static bool carve_door(const pattern_placement *placement, wr_cell position,
                                     char tile) {
    wr_level *level = placement->context->level;
    wr_edge edge = {convert_to_level_cell(placement, position),
                    choose_door_side(placement, position)};
    for (wr_direction direction = (wr_direction)edge.side; direction < 4; direction += 2) {
        if (get_effective_tile(placement, wr_step_cell(position, direction, 1)) == '?') {
            set_fixed_floor(level, placement->masks, wr_step_cell(edge.cell, direction, 1));
            if (!level->is_thick) {
                wr_open_edge(level, wr_get_cell_edge(edge.cell, direction));
            }
        }
    }
    bool is_edge_passable =
        get_effective_tile(placement, wr_step_cell(position, (wr_direction)edge.side, 1)) != '#';
    return (!level->is_thick && !is_edge_passable) ||
           wr_add_door(placement->context, placement->masks, edge,
                       tile == 's' ? WR_DOOR_SECRET : WR_DOOR_PLAIN);
}

/* Copies the tile at `position` into the level, with its door or feature. */
[[nodiscard]] static bool carve_tile(const pattern_placement *placement, wr_cell position) {
    wr_level *level = placement->context->level;
    wr_cell_masks *masks = placement->masks;
    wr_cell cell = convert_to_level_cell(placement, position);
    char tile = wr_get_sketch_tile(placement->pattern, position);
    if (!wr_is_sketch_floor(tile)) {
        if (tile == '#') {
            set_fixed_rock(level, masks, cell);
        }
        return true;
    }
    set_fixed_floor(level, masks, cell);
    wr_set_cell(&masks->authored, cell);
    for (wr_side side = WR_WEST; !level->is_thick && side <= WR_NORTH; side++) {
        wr_set_cell(&masks->walled, cell);
        if (wr_is_sketch_floor(wr_get_sketch_tile(
                placement->pattern, wr_get_cell_before_edge((wr_edge){position, side})))) {
            wr_open_edge(level, (wr_edge){cell, side});
        }
    }
    wr_feature_kind kind = tile == '<' ? WR_STAIRS_UP : tile == '>' ? WR_STAIRS_DOWN : WR_PILLAR;
    return is_door_tile(tile)
               ? carve_door(placement, position, tile)
               : tile == '.' || wr_add_feature(placement->context, masks,
                                               (wr_feature){.cell = cell, .kind = kind});
}

static wr_rect get_component_bounds(const wr_cell_list *component) {
    wr_rect rect = wr_make_rect_from_cells(component->items[0], component->items[0]);
    for (size_t i = 0; i < component->count; i++) {
        rect =
            wr_unite_rects(rect, wr_make_rect_from_cells(component->items[i], component->items[i]));
    }
    return rect;
}

/* Adds a room whose floor is the positions in `component`. It has a copy of `owner` with a seed
 * derived from its location. */
[[nodiscard]] static bool add_component_room(const pattern_placement *placement,
                                             wr_room_elements *elements,
                                             const wr_pending_room *owner,
                                             const wr_cell_list *component) {
    const wr_level_context *context = placement->context;
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_rect rect = get_component_bounds(component);
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    wr_bitmap cells;
    wr_shape shape;
    if (!wr_bitmap_init(&cells, scratch, rect.right - rect.left, rect.bottom - rect.top) ||
        !wr_consume_level_budget(context, (int64_t)cells.width * cells.height)) {
        return false;
    }
    for (size_t i = 0; i < component->count; i++) {
        wr_bitmap_set_bit(&cells, component->items[i].x - rect.left,
                          component->items[i].y - rect.top);
    }
    wr_cell corner = convert_to_level_cell(placement, (wr_cell){rect.left, rect.top});
    bool ok = wr_make_shape_from_bitmap(context->layout->arena, &cells, corner.x, corner.y, &shape);
    wr_arena_rewind(scratch, mark);
    wr_pending_room *room = wr_copy_items(context->arena, owner, 1, sizeof *owner);
    if (!ok || !room) {
        return false;
    }
    room->element.seed =
        wr_derive_seed(owner->element.seed, wr_get_cell_index(context->level, corner));
    return wr_add_room(context, elements, room, &shape, WR_OUTLINE_RECTANGLE);
}

/* Returns whether the tile at (`x`, `y`) is floor other than a door. */
static bool is_open_floor(const wr_sketch *pattern, int32_t x, int32_t y) {
    char tile = wr_get_sketch_tile(pattern, (wr_cell){x, y});
    return wr_is_sketch_floor(tile) && !is_door_tile(tile);
}

/* Returns whether `position` is the bottom right of a 2x2 square of open floor. */
static bool is_square_corner(const wr_sketch *pattern, wr_cell position) {
    return is_open_floor(pattern, position.x, position.y) &&
           is_open_floor(pattern, position.x - 1, position.y) &&
           is_open_floor(pattern, position.x, position.y - 1) &&
           is_open_floor(pattern, position.x - 1, position.y - 1);
}

/* Returns whether the connected floor `component` is a hall around an obstacle, such as a shrine:
 * it is small, two tiles wide somewhere, and has a hole by Euler's formula. */
static bool is_annular_hall(const wr_sketch *pattern, const wr_cell_list *component) {
    wr_rect rect = get_component_bounds(component);
    int64_t square_count = 0;
    int64_t edge_count = 0;
    for (size_t i = 0; i < component->count; i++) {
        wr_cell position = component->items[i];
        square_count += is_square_corner(pattern, position);
        edge_count += is_open_floor(pattern, position.x - 1, position.y) +
                      is_open_floor(pattern, position.x, position.y - 1);
    }
    return WR_MAX(rect.right - rect.left, rect.bottom - rect.top) <= MAX_ANNULAR_HALL_SIDE &&
           square_count > 0 && (int64_t)component->count - edge_count + square_count < 1;
}

/* Sets in `room_floor` the tiles of `pattern` that belong to rooms. In a prefab that is all floor
 * but the doors. A sketch has corridors too, so there it is only 2x2 squares and annular halls. */
[[nodiscard]] static bool mark_room_floor(const wr_sketch *pattern, bool is_prefab,
                                          wr_arena *scratch, wr_bitmap *room_floor) {
    wr_bitmap open_floor;
    wr_cell_list component = {};
    if (!wr_bitmap_init(&open_floor, scratch, pattern->width, pattern->height)) {
        return false;
    }
    for (wr_cell position = {0, 0}; position.y < pattern->height; position.y++) {
        for (position.x = 0; position.x < pattern->width; position.x++) {
            if (is_open_floor(pattern, position.x, position.y)) {
                wr_set_cell(is_prefab ? room_floor : &open_floor, position);
            }
            if (!is_prefab && is_square_corner(pattern, position)) {
                wr_set_rect_cells(room_floor, (wr_rect){position.x - 1, position.y - 1,
                                                        position.x + 1, position.y + 1});
            }
        }
    }
    for (wr_cell position = {0, 0}; !is_prefab && position.y < pattern->height; position.y++) {
        for (position.x = 0; position.x < pattern->width; position.x++) {
            if (!wr_is_cell_set(&open_floor, position)) {
                continue;
            }
            if (!wr_extract_component(&open_floor, position, scratch, &component)) {
                return false;
            }
            for (size_t i = is_annular_hall(pattern, &component) ? component.count : 0; i-- > 0;) {
                wr_set_cell(room_floor, component.items[i]);
            }
        }
    }
    return true;
}

/* Adds a room for each connected component of the pattern's room floor. */
[[nodiscard]] static bool add_pattern_rooms(const pattern_placement *placement,
                                            wr_room_elements *elements,
                                            const wr_pending_room *owner) {
    const wr_sketch *pattern = placement->pattern;
    wr_arena *scratch = wr_get_pass_scratch(placement->context);
    wr_bitmap room_floor;
    wr_cell_list component = {};
    if (!wr_bitmap_init(&room_floor, scratch, pattern->width, pattern->height) ||
        !mark_room_floor(pattern, owner->is_prefab, scratch, &room_floor)) {
        return false;
    }
    for (wr_cell position = {0, 0}; position.y < pattern->height; position.y++) {
        for (position.x = 0; position.x < pattern->width; position.x++) {
            if (wr_is_cell_set(&room_floor, position) &&
                (!wr_extract_component(&room_floor, position, scratch, &component) ||
                 !add_component_room(placement, elements, owner, &component))) {
                return false;
            }
        }
    }
    return true;
}

bool wr_carve_pattern_tiles(const wr_level_context *context, wr_cell_masks *masks,
                            const wr_sketch *pattern, wr_cell origin, const wr_element *element) {
    WR_ASSERT(origin.x >= 0 && origin.x + pattern->width <= context->level->width);
    WR_ASSERT(origin.y >= 0 && origin.y + pattern->height <= context->level->height);
    pattern_placement placement = {context, masks, pattern, origin};
    if (!wr_consume_budget(context->layout, element,
                           COST_PER_TILE * pattern->width * pattern->height) ||
        !wr_ensure_mask(context, &masks->claimed) || !wr_ensure_mask(context, &masks->retained) ||
        !wr_ensure_mask(context, &masks->authored) || !wr_ensure_mask(context, &masks->walled) ||
        (context->level->is_thick && !wr_ensure_mask(context, &masks->solid))) {
        return false;
    }
    for (wr_cell position = {0, 0}; position.y < pattern->height; position.y++) {
        for (position.x = 0; position.x < pattern->width; position.x++) {
            if (!carve_tile(&placement, position)) {
                return false;
            }
        }
    }
    return true;
}

bool wr_carve_pattern(const wr_level_context *context, wr_cell_masks *masks,
                      wr_room_elements *elements, const wr_sketch *pattern, wr_cell origin,
                      const wr_pending_room *owner) {
    return wr_carve_pattern_tiles(context, masks, pattern, origin, &owner->element) &&
           add_pattern_rooms(&(pattern_placement){context, masks, pattern, origin}, elements,
                             owner);
}
