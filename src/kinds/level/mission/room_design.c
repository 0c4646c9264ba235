#include "kinds/level/mission/room_design.h"

#include "geometry/measure.h"
#include "kinds/level/carve/outline.h"
#include "kinds/level/carve/prefabs.h"
#include "kinds/level/grid/clearance.h"
#include "kinds/level/mission/door_ranges.h"
#include "kinds/level/mission/plan.h"
#include "layout/fit.h"

static constexpr int32_t MIN_ROOM_SIDE = 2;
static constexpr int32_t MAX_ROOM_SIDE = 1000;
/* The range of a side that the recipe leaves open, and what is added to it for a shape other than a
 * rectangle or for pillars. */
static constexpr int32_t MIN_DEFAULT_SIDE = 4;
static constexpr int32_t MAX_DEFAULT_SIDE = 8;
static constexpr int32_t SHAPED_ROOM_EXTRA = 3;
/* The side that a percentage in a room's size refers to. */
static constexpr double NOMINAL_SIDE = 12;
static constexpr int64_t COST_PER_CELL = 6;

typedef struct room_designer {
    wr_layout *layout;
    const wr_mission *mission;
    uint32_t room;
    const wr_element *element;
    int32_t corridor_width;
    uint32_t door_count;
    bool separates_doors; /* Several of its doors are required, so none can be omitted for spacing.
                           */
    wr_room_design *design;
    wr_footprint *footprint;
} room_designer;

/* Stores the footprint with the least freedom, from `freedom` on, that has a slot for every door,
 * or else with the most. */
[[nodiscard]] static bool choose_footprint(const room_designer *designer, wr_door_freedom freedom) {
    for (; freedom <= WR_DOORS_ANYWHERE; freedom++) {
        if (!wr_find_door_ranges(&designer->design->tiles, designer->corridor_width, freedom,
                                 &designer->layout->temporary, designer->footprint) ||
            (designer->separates_doors &&
             !wr_exclude_corner_doors(&designer->design->tiles, designer->corridor_width,
                                      &designer->layout->temporary, designer->footprint))) {
            return false;
        }
        designer->footprint->extra_door_gap =
            designer->separates_doors &&
            wr_get_keyword(&designer->mission->element, WR_P_WALLS) == WR_THICK;
        if (wr_count_door_slots(designer->footprint, designer->corridor_width) >=
            designer->door_count) {
            break;
        }
    }
    return true;
}

/* Fails with an error at `property` if the footprint has fewer slots than the room has doors. */
[[nodiscard]] static bool validate_slots(const room_designer *designer, wr_property property,
                                         const char *remedy) {
    uint32_t slot_count = wr_count_door_slots(designer->footprint, designer->corridor_width);
    return slot_count >= designer->door_count ||
           wr_fail_at(designer->layout->error, WARREN_ERROR_IMPOSSIBLE,
                      wr_get_property_span(designer->element, property),
                      "the room '%s' is too small for its doors: at %dx%d it has space for %u, and "
                      "the graph gives it %u; %s",
                      designer->element->style->kind.name, (int)designer->footprint->size[0],
                      (int)designer->footprint->size[1], (unsigned)slot_count,
                      (unsigned)designer->door_count, remedy);
}

/* Designs the room with its outline in a box of `size`. */
[[nodiscard]] static bool design_outline(const room_designer *designer, const int32_t size[2]) {
    wr_layout *layout = designer->layout;
    wr_level_context context = {.layout = layout,
                                .element = &designer->mission->element,
                                .extra_corridor_width = designer->corridor_width - 1};
    wr_shape *shape = &designer->design->shape;
    *shape = (wr_shape){.box = {0, 0, size[0], size[1]}};
    if (!wr_consume_budget(layout, designer->element, COST_PER_CELL * size[0] * size[1]) ||
        !wr_apply_room_outline(&context, designer->element, shape)) {
        return false;
    }
    int32_t width = (int32_t)wr_get_box_width(shape->box);
    int32_t height = (int32_t)wr_get_box_depth(shape->box);
    shape->box = (wr_box){0, 0, width, height};
    char *tile = wr_allocate(&layout->temporary, (size_t)width, (size_t)height);
    designer->design->tiles = (wr_sketch){.width = width, .height = height, .tiles = tile};
    for (int32_t y = 0; tile && y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            *tile++ = wr_shape_has_cell(shape, x, y) ? '.' : '?';
        }
    }
    bool is_cave = wr_get_keyword(designer->element, WR_P_SHAPE) == WR_OUTLINE_CAVE;
    return tile && choose_footprint(designer, is_cave ? WR_DOORS_ANYWHERE : WR_DOORS_OFF_CORNERS);
}

/* Stores in `size` the size that the room states, or else a random one. */
[[nodiscard]] static bool choose_size(const room_designer *designer, int32_t size[2]) {
    const wr_element *element = designer->element;
    bool is_shaped = wr_get_keyword(element, WR_P_SHAPE) != WR_OUTLINE_RECTANGLE ||
                     wr_get_keyword(element, WR_P_PILLARS) != 0;
    for (wr_axis axis = WR_X; axis <= WR_Y; axis++) {
        wr_property property = wr_get_length_property(axis);
        wr_seed seed = wr_derive_seed(WR_DERIVE_NAMED_SEED(element->seed, "room size"), axis);
        size[axis] = wr_has_value(element, property)
                         ? (int32_t)round(wr_get_length(element, property, NOMINAL_SIDE))
                         : wr_random_int(seed, MIN_DEFAULT_SIDE, MAX_DEFAULT_SIDE) +
                               (is_shaped ? SHAPED_ROOM_EXTRA : 0) + designer->corridor_width - 1;
        if (size[axis] < MIN_ROOM_SIDE || size[axis] > MAX_ROOM_SIDE) {
            return wr_fail_at(designer->layout->error, WARREN_ERROR_INPUT,
                              wr_get_property_span(element, property),
                              "the %s of the room '%s' must be from %d to %d cells, not %d",
                              wr_properties[property].name, element->style->kind.name,
                              (int)MIN_ROOM_SIDE, (int)MAX_ROOM_SIDE, (int)size[axis]);
        }
    }
    return true;
}

/* Designs a room with an outline. The sides that the recipe leaves open grow until there are a
 * quarter more slots than doors, so that most corridors need no detour. */
[[nodiscard]] static bool design_plain_room(const room_designer *designer) {
    int32_t size[2];
    if (!choose_size(designer, size)) {
        return false;
    }
    room_designer generous = *designer;
    generous.door_count += designer->door_count / 4;
    for (;;) {
        bool can_grow[2];
        for (wr_axis axis = WR_X; axis <= WR_Y; axis++) {
            can_grow[axis] = !wr_has_value(designer->element, wr_get_length_property(axis)) &&
                             size[axis] < MAX_ROOM_SIDE;
        }
        if (!can_grow[WR_X] && !can_grow[WR_Y]) {
            return design_outline(designer, size) &&
                   validate_slots(designer, WR_P_WIDTH, "increase its 'size', or remove that");
        }
        if (!design_outline(&generous, size)) {
            return false;
        }
        if (wr_count_door_slots(designer->footprint, designer->corridor_width) >=
            generous.door_count) {
            return true;
        }
        for (wr_axis axis = WR_X; axis <= WR_Y; axis++) {
            size[axis] = WR_MIN(size[axis] + can_grow[axis] * (1 + size[axis] / 8), MAX_ROOM_SIDE);
        }
    }
}

static char *get_tile_address(char *tiles, const wr_sketch *pattern, wr_cell cell) {
    return &tiles[(size_t)cell.y * (size_t)pattern->width + (size_t)cell.x];
}

/* Stores in `interior` a copy of `pattern` with '?' for each door that leads outside. */
static void remove_outer_doors(const wr_sketch *pattern, char *interior) {
    for (wr_direction side = 0; side < 4; side++) {
        for (int32_t offset = 0; offset < wr_get_side_length(pattern, side); offset++) {
            wr_cell cell =
                wr_get_side_cell(pattern, side, offset, wr_get_entry_depth(pattern, side, offset));
            char tile = wr_get_sketch_tile(pattern, cell);
            if (tile == '+' || tile == 's') {
                *get_tile_address(interior, pattern, cell) = '?';
            }
        }
    }
}

/* Stores in `*cells` the floor of `pattern` other than the tile `excluded`. */
[[nodiscard]] static bool select_floor(const wr_sketch *pattern, char excluded, wr_arena *arena,
                                       wr_bitmap *cells) {
    bool ok = wr_bitmap_init(cells, arena, pattern->width, pattern->height);
    for (wr_cell cell = {0, 0}; ok && cell.y < pattern->height; cell.y++) {
        for (cell.x = 0; cell.x < pattern->width; cell.x++) {
            char tile = wr_get_sketch_tile(pattern, cell);
            if (wr_is_sketch_floor(tile) && tile != excluded) {
                wr_set_cell(cells, cell);
            }
        }
    }
    return ok;
}

/* Stores in `*component` the largest connected part of the floor of `pattern` other than the tile
 * `excluded`, and in `*is_whole` whether that is all of it. */
[[nodiscard]] static bool find_main_floor(wr_layout *layout, const wr_sketch *pattern,
                                          char excluded, wr_shape *component, bool *is_whole) {
    wr_workspace workspace = {&layout->scratch, &layout->scratch, &layout->budget};
    wr_bitmap cells;
    wr_shape all;
    if (!select_floor(pattern, excluded, &layout->scratch, &cells) ||
        !wr_make_shape_from_bitmap(&layout->scratch, &cells, 0, 0, &all)) {
        return false;
    }
    *component = all;
    if (all.cells && !wr_find_largest_cell_component(&workspace, &all, component)) {
        return false;
    }
    *is_whole = wr_get_shape_area(component) == wr_get_shape_area(&all);
    return true;
}

/* Fails with an error unless the prefab has at most one flight of the stairs `tile`, and that only
 * if it is the room `holder`. */
[[nodiscard]] static bool validate_stairs(const room_designer *designer, char tile, uint32_t holder,
                                          const char *role) {
    const wr_sketch *pattern = &designer->design->pattern;
    size_t count = 0;
    for (size_t i = 0; i < (size_t)pattern->width * (size_t)pattern->height; i++) {
        count += pattern->tiles[i] == tile;
    }
    return count <= (designer->room == holder) ||
           wr_fail_at(designer->layout->error, WARREN_ERROR_INPUT,
                      wr_get_property_span(designer->element, WR_P_PATTERN),
                      "the stamp '%s' has the stairs '%c', which a graph has once, in the room "
                      "with 'role: %s'",
                      designer->element->style->kind.name, tile, role);
}

/* Designs a room with `display: stamp`. */
[[nodiscard]] static bool design_prefab(const room_designer *designer) {
    wr_layout *layout = designer->layout;
    wr_room_design *design = designer->design;
    wr_sketch pattern;
    if (!wr_load_oriented_pattern(layout, designer->element, &design->stamp, &pattern)) {
        return false;
    }
    size_t area = (size_t)pattern.width * (size_t)pattern.height;
    char *interior = wr_copy_items(&layout->temporary, pattern.tiles, area, 1);
    char *tiles = wr_allocate(&layout->temporary, area, 1);
    design->pattern = design->interior = design->tiles = pattern;
    design->pattern.tiles = wr_copy_items(&layout->temporary, pattern.tiles, area, 1);
    design->interior.tiles = interior;
    design->tiles.tiles = tiles;
    if (!interior || !tiles || !design->pattern.tiles ||
        !wr_consume_budget(layout, designer->element, COST_PER_CELL * (int64_t)area) ||
        !validate_stairs(designer, '<', designer->mission->entrance, "entrance") ||
        !validate_stairs(designer, '>', designer->mission->goal, "goal")) {
        return false;
    }
    remove_outer_doors(&pattern, interior);
    wr_shape floor;
    wr_shape visible;
    bool is_connected = false;
    if (!find_main_floor(layout, &design->interior, 's', &visible, &is_connected) ||
        !find_main_floor(layout, &design->interior, '#', &floor, &is_connected)) {
        return wr_fail_geometry(layout, designer->element);
    }
    if (!is_connected || wr_shape_is_empty(&visible)) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(designer->element, WR_P_PATTERN),
                          "the stamp '%s' is one room of the graph, so its floor must be one "
                          "connected area",
                          designer->element->style->kind.name);
    }
    for (size_t i = 0; i < area; i++) {
        bool is_visible = wr_shape_has_cell(&visible, (int32_t)(i % (size_t)pattern.width),
                                            (int32_t)(i / (size_t)pattern.width));
        tiles[i] = (char)(wr_is_sketch_floor(interior[i]) && !is_visible ? 's' : interior[i]);
    }
    wr_shape walkable;
    if (!wr_find_walkable_part(&floor, designer->corridor_width, &layout->scratch, &layout->scratch,
                               &walkable)) {
        return false;
    }
    for (size_t i = 0; i < area; i++) { /* No door or feature goes where a body cannot. */
        bool is_walkable = wr_shape_has_cell(&walkable, (int32_t)(i % (size_t)pattern.width),
                                             (int32_t)(i / (size_t)pattern.width));
        tiles[i] = (char)(tiles[i] == '.' && !is_walkable ? 's' : tiles[i]);
    }
    return wr_copy_shape(layout->arena, &floor, &design->shape) &&
           choose_footprint(designer, WR_DOORS_ANYWHERE) &&
           validate_slots(designer, WR_P_PATTERN, "add doors or gaps to its outer wall");
}

/* Returns how many locked and secret doors `mission` requires in the walls of `room`. */
static uint32_t count_required_doors(const wr_mission *mission, uint32_t room) {
    const wr_topology *topology = &mission->topology;
    uint32_t count = 0;
    for (uint32_t i = topology->offsets[room]; i < topology->offsets[room + 1]; i++) {
        uint32_t half_edge = topology->outgoing[i];
        wr_required_doors required = wr_get_required_doors(mission, half_edge / 2);
        count += required.count > 1 || (required.count == 1 && required.end == (half_edge & 1));
    }
    return count;
}

bool wr_design_room(wr_layout *layout, const wr_mission *mission, uint32_t room,
                    int32_t corridor_width, wr_room_design *design, wr_footprint *footprint) {
    const wr_element *element = &mission->rooms[room].element;
    room_designer designer = {.layout = layout,
                              .mission = mission,
                              .room = room,
                              .element = element,
                              .corridor_width = corridor_width,
                              .door_count = wr_get_degree(&mission->topology, room),
                              .separates_doors = count_required_doors(mission, room) > 1,
                              .design = design,
                              .footprint = footprint};
    *design = (wr_room_design){};
    int display = wr_get_display_id(element, &wr_level_ops);
    if (display != WR_DISPLAY_ROOM && display != WR_DISPLAY_STAMP) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(element, WR_P_DISPLAY),
                          "'%s' is a room of the graph, so its 'display' must be room or stamp, "
                          "not %s",
                          element->style->kind.name, wr_get_display(element)->info.name);
    }
    wr_arena_mark mark = wr_arena_get_mark(&layout->scratch);
    bool ok = display == WR_DISPLAY_STAMP ? design_prefab(&designer) : design_plain_room(&designer);
    wr_arena_rewind(&layout->scratch, mark);
    return ok;
}
