#include "kinds/level/props/site.h"

#include "kinds/level/types/door_types.h"

static constexpr int64_t COST_PER_CELL = 4;

static constexpr unsigned ALL_SIDES = 15;

/* A site is classified in strips of this many columns, with one byte of a word for each. */
static constexpr int32_t STRIP_WIDTH = 8;
static constexpr uint64_t EVERY_BYTE = 0x0101010101010101U;

/* One in this many cells along a wall has WR_USE_DECOY. */
static constexpr uint32_t DECOY_PERIOD = 12;

/* A corner of an irregular room is cut off if one of its walls has fewer cells than this. */
static constexpr int32_t MIN_SQUARE_WALL_LENGTH = 2;

/* Records that a step from `cell` in `direction` passes `door`. */
static void record_door_step(const wr_level *level, wr_floor_plan *plan, const wr_door *door,
                             wr_cell cell, wr_direction direction) {
    if (wr_level_is_floor(level, cell.x, cell.y)) {
        unsigned bits = 1U | (unsigned)wr_get_door_type(door)->is_secret << WR_SECRET_DOOR_SHIFT;
        plan->doors[wr_get_cell_index(level, cell)] |= (uint8_t)(bits << direction);
    }
}

/* Records the part of `door` that is at `cell`. */
static void record_door_cell(const wr_level *level, wr_floor_plan *plan, const wr_door *door,
                             wr_cell cell) {
    if (!level->is_thick) {
        wr_direction direction = (wr_direction)door->side;
        record_door_step(level, plan, door, cell, direction);
        record_door_step(level, plan, door, wr_step_cell(cell, direction, 1),
                         wr_rotate_clockwise(direction, 2));
        return;
    }
    wr_set_cell(&plan->door_tiles, cell);
    for (wr_direction direction = 0; direction < 4; direction++) {
        record_door_step(level, plan, door, wr_step_cell(cell, direction, -1), direction);
    }
}

bool wr_ensure_floor_plan(const wr_level_context *context, wr_floor_plan *plan) {
    const wr_level *level = context->level;
    if (plan->uses) {
        return true;
    }
    plan->uses = WR_NEW_ZEROED(context->arena, uint16_t, wr_get_level_area(level));
    plan->doors = WR_NEW_ZEROED(context->arena, uint8_t, wr_get_level_area(level) + STRIP_WIDTH);
    if (!plan->uses || !plan->doors || !wr_ensure_mask(context, &plan->room_cells) ||
        (level->is_thick && !wr_ensure_mask(context, &plan->door_tiles))) {
        return false;
    }
    for (size_t i = 0; i < level->rooms.count; i++) {
        wr_set_shape_cells(&plan->room_cells, &level->rooms.items[i].shape);
    }
    for (size_t i = 0; i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        for (int32_t offset = 0; offset < wr_get_door_width(door); offset++) {
            record_door_cell(level, plan, door, wr_get_door_cell(door, offset));
        }
    }
    for (size_t i = 0; i < level->features.count; i++) {
        const wr_feature *feature = &level->features.items[i];
        plan->uses[wr_get_cell_index(level, feature->cell)] |=
            feature->kind == WR_PILLAR ? WR_USE_PILLAR : WR_USE_FEATURE;
    }
    return wr_consume_budget_per_cell(context, 1);
}

/* One row of a strip. Bit 0 is the column west of the strip, and bit 9 the one east of it. */
typedef struct strip_row {
    uint64_t floor;
    uint64_t inside; /* The cells that are in the site. */
} strip_row;

/* Returns the row of a strip of `site` whose first cell is `first`, which may be above or below the
 * site. `room` is the site's room, or NULL. */
static inline strip_row load_strip_row(const wr_site *site, const wr_room *room, wr_cell first) {
    const wr_bitmap *floor = &site->context->level->floor;
    wr_rect rect = site->rect;
    int32_t x = first.x - 1;
    strip_row row = {floor->words ? wr_bitmap_get_clipped_word(floor, x, first.y) : UINT64_MAX};
    if (first.y < rect.top || first.y >= rect.bottom) {
        return row;
    }
    row.inside = row.floor & (wr_get_low_bit_mask(rect.right - x) - (x < rect.left)) &
                 ~wr_bitmap_get_clipped_word(&site->plan->door_tiles, x, first.y);
    if (!room) {
        row.inside &= ~wr_bitmap_get_clipped_word(&site->plan->room_cells, x, first.y);
    } else if (room->shape.cells) {
        row.inside &=
            wr_bitmap_get_clipped_word(room->shape.cells, x - rect.left, first.y - rect.top);
    }
    return row;
}

/* Returns a byte for each of eight cells, with a bit for each direction in which the cell's bit of
 * that argument is set. */
static inline uint64_t pack_sides(uint64_t west, uint64_t north, uint64_t east, uint64_t south) {
    return wr_expand_bits_to_bytes(west) << WR_TO_WEST |
           wr_expand_bits_to_bytes(north) << WR_TO_NORTH |
           wr_expand_bits_to_bytes(east) << WR_TO_EAST |
           wr_expand_bits_to_bytes(south) << WR_TO_SOUTH;
}

/* Returns a byte for each of eight cells from `first` eastwards, with a bit for each passable side.
 * `rows` are their row and those above and below it, from the top. */
static inline uint64_t get_passable_sides(const wr_level *level, wr_cell first,
                                          const strip_row rows[3]) {
    if (level->is_thick) {
        return pack_sides(rows[1].floor, rows[0].floor >> 1, rows[1].floor >> 2,
                          rows[2].floor >> 1);
    }
    uint64_t west = wr_bitmap_get_word(&level->west, first.x, first.y);
    return pack_sides(west, wr_bitmap_get_word(&level->north, first.x, first.y), west >> 1,
                      wr_bitmap_get_word(&level->north, first.x, first.y + 1));
}

/* Sets the cells of `site` in the strip that starts at column `x`, and adds them to its `area`.
 * Appends the portals among them to the `portal_count` cell indices in its queue, and returns the
 * new count. */
static uint32_t classify_strip(wr_site *site, const wr_room *room, int32_t x,
                               uint32_t portal_count) {
    const wr_level *level = site->context->level;
    const wr_rect interior = wr_get_level_interior(level);
    const int32_t column_count = WR_MIN(site->rect.right - x, STRIP_WIDTH);
    wr_cell first = {x, site->rect.top};
    strip_row rows[3] = {[1] = load_strip_row(site, room, (wr_cell){x, first.y - 1}),
                         [2] = load_strip_row(site, room, first)};
    for (; first.y < site->rect.bottom; first.y++) {
        rows[0] = rows[1];
        rows[1] = rows[2];
        rows[2] = load_strip_row(site, room, (wr_cell){x, first.y + 1});
        uint32_t index = wr_get_site_index(site, first);
        wr_site_cell *restrict cells = &site->cells[index];
        const uint16_t *uses = &site->plan->uses[wr_get_cell_index(level, first)];

        /* Each of these words has a byte for each cell. */
        uint64_t inside = wr_expand_bits_to_bytes(rows[1].inside >> 1);
        uint64_t sides = inside * ALL_SIDES;
        uint64_t doors = wr_load_le64(&site->plan->doors[wr_get_cell_index(level, first)]);
        uint64_t secret_sides = doors >> WR_SECRET_DOOR_SHIFT & sides;
        uint64_t passable = get_passable_sides(level, first, rows) & sides;
        uint64_t walls = (sides ^ passable) | secret_sides;
        uint64_t exits = passable & ~doors &
                         pack_sides(rows[1].inside, rows[0].inside >> 1, rows[1].inside >> 2,
                                    rows[2].inside >> 1);
        uint64_t ways_out = sides ^ (walls | exits);
        site->area += (uint32_t)(inside * EVERY_BYTE >> 56);

        for (int32_t i = 0; i < column_count; i++, inside >>= 8, exits >>= 8, walls >>= 8) {
            cells[i] = (wr_site_cell){inside & 1 ? uses[i] : WR_USE_OUTSIDE, (uint8_t)exits,
                                      (uint8_t)walls};
        }
        for (; secret_sides; secret_sides &= secret_sides - 1) {
            cells[wr_find_lowest_bit(secret_sides) / 8].uses |= WR_USE_SECRET_PORTAL;
        }
        uint64_t portals = (ways_out + ALL_SIDES * EVERY_BYTE) >> 4 & EVERY_BYTE;
        /* Floor on the border of a thick level leads out of it. */
        uint64_t border = first.y < interior.top || first.y >= interior.bottom
                              ? UINT64_MAX
                              : (x < interior.left) | ~wr_get_low_bit_mask(interior.right - x);
        if (border & 0xff) {
            portals |= wr_expand_bits_to_bytes(border & rows[1].inside >> 1);
        }
        for (; portals; portals &= portals - 1) {
            site->queue[portal_count++] = index + (uint32_t)wr_find_lowest_bit(portals) / 8;
        }
    }
    return portal_count;
}

/* Sets WR_USE_PORTAL on the cell `index` of `site`, and in a room WR_USE_ACCESS behind it. */
static void mark_portal(wr_site *site, uint32_t index) {
    const wr_level *level = site->context->level;
    wr_site_cell *state = &site->cells[index];
    state->uses |= WR_USE_PORTAL;
    unsigned ways_out = ALL_SIDES & ~(unsigned)(state->walls | state->exits);
    /* In a building, a side without a door is open along its length, and needs no approach. */
    if (level->storey) {
        ways_out &= site->plan->doors[wr_get_cell_index(level, wr_get_site_position(site, index))];
    }
    for (; ways_out && site->room != WR_NO_ROOM_INDEX; ways_out &= ways_out - 1) {
        wr_direction inward = wr_rotate_clockwise((wr_direction)wr_find_lowest_bit(ways_out), 2);
        if (state->exits >> inward & 1) {
            site->cells[wr_step_site_index(site, index, inward)].uses |= WR_USE_ACCESS;
        }
    }
}

/* Returns whether `wall` ends in a corner at its cell, and is too short to be drawn square. */
static bool is_short_corner(const wr_site *site, wr_site_wall wall) {
    unsigned walls = site->cells[wall.index].walls;
    wr_cell cell = wr_get_site_position(site, wall.index);
    for (unsigned turns = 1; turns < 4; turns += 2) {
        wr_direction side = wr_rotate_clockwise(wall.direction, turns);
        wr_cell next = wr_step_cell(cell, side, 1 - MIN_SQUARE_WALL_LENGTH);
        if (walls >> side & 1 && wr_get_site_cell(site, next).exits >> wall.direction & 1) {
            return true;
        }
    }
    return false;
}

/* Sets WR_USE_DECOY on random cells along the walls of `site`, which is `room`, and
 * WR_USE_CHAMFERED on the corners of a cave and the steps of a slanted wall. */
static void mark_wall_cells(wr_site *site, const wr_room *room) {
    const wr_level *level = site->context->level;
    wr_seed seed = WR_DERIVE_NAMED_SEED(site->context->element->seed, "decoy") +
                   wr_get_cell_index(level, (wr_cell){site->rect.left, site->rect.top});
    for (uint32_t i = 0; !level->storey && i < site->wall_count; i++) {
        uint32_t index = site->walls[i].index;
        bool is_decoy = wr_random_index(wr_derive_seed(seed, index), DECOY_PERIOD) == 0;
        site->cells[index].uses |= (uint16_t)(is_decoy * WR_USE_DECOY);
    }
    for (uint32_t i = 0; (room->shape.cells || room->is_cave) && i < site->wall_count; i++) {
        wr_site_cell *state = &site->cells[site->walls[i].index];
        if (state->walls & (state->walls - 1) &&
            (room->is_cave || is_short_corner(site, site->walls[i]))) {
            state->uses |= WR_USE_CHAMFERED;
        }
    }
}

/* Completes `site`, whose `context`, `plan`, `room` and `rect` are set. */
[[nodiscard]] static bool init_site(wr_site *site) {
    const wr_level *level = site->context->level;
    const wr_room *room = site->room == WR_NO_ROOM_INDEX ? NULL : &level->rooms.items[site->room];
    wr_arena *scratch = wr_get_pass_scratch(site->context);
    wr_rect rect = site->rect;
    site->width = rect.right - rect.left;
    site->height = rect.bottom - rect.top;
    site->cell_count = (uint32_t)(site->width * site->height);
    site->cells = WR_NEW(scratch, wr_site_cell, site->cell_count);
    site->marks = WR_NEW_ZEROED(scratch, uint32_t, site->cell_count);
    site->queue = WR_NEW(scratch, uint32_t, site->cell_count + 1);
    if (!site->cells || !site->marks || !site->queue ||
        !wr_consume_level_budget(site->context, COST_PER_CELL * site->cell_count)) {
        return false;
    }
    uint32_t portal_count = 0;
    for (int32_t x = rect.left; x < rect.right; x += STRIP_WIDTH) {
        portal_count = classify_strip(site, room, x, portal_count);
    }
    for (uint32_t i = 0; i < portal_count; i++) {
        mark_portal(site, site->queue[i]);
    }
    return true;
}

/* The cells are visited from the last, so that the run east or south of each is known. */
bool wr_list_site_walls(wr_site *site) {
    wr_arena *scratch = wr_get_pass_scratch(site->context);
    const wr_site_cell *cells = site->cells;
    uint32_t *wall_cells = site->queue;
    uint32_t wall_cell_count = 0;
    for (uint32_t index = site->cell_count; index-- > 0;) {
        wall_cells[wall_cell_count] = index;
        wall_cell_count += cells[index].walls != 0;
    }
    site->walls = WR_NEW(scratch, wr_site_wall, 4 * (size_t)wall_cell_count);
    /* By cell index and direction. Only the items for walls are set. */
    int32_t (*run_lengths)[4] = wr_allocate(scratch, site->cell_count, sizeof *run_lengths);
    if (!site->walls || !run_lengths) {
        return false;
    }
    wr_site_wall *end = site->walls;
    for (uint32_t i = 0; i < wall_cell_count; i++) {
        uint32_t index = wall_cells[i];
        wr_site_cell state = cells[index];
        for (unsigned rest = state.walls; rest; rest &= rest - 1) {
            wr_direction side = (wr_direction)wr_find_lowest_bit(rest);
            /* Without a branch: a wall that ends here continues at itself, with a length of 0. */
            uint32_t has_exit = state.exits >> (side & 1 ? WR_TO_EAST : WR_TO_SOUTH) & 1;
            uint32_t next = index + has_exit * (side & 1 ? 1 : (uint32_t)site->width);
            uint32_t continues = cells[next].walls >> side & 1;
            run_lengths[index][side] = 0;
            run_lengths[index][side] = run_lengths[index + continues * (next - index)][side] + 1;
            *end++ = (wr_site_wall){index, side, run_lengths[index][side]};
        }
    }
    site->wall_count = (uint32_t)(end - site->walls);
    if (site->room != WR_NO_ROOM_INDEX) {
        mark_wall_cells(site, &site->context->level->rooms.items[site->room]);
    }
    return true;
}

bool wr_init_room_site(wr_site *site, const wr_level_context *context, wr_floor_plan *plan,
                       uint32_t room) {
    *site = (wr_site){.context = context,
                      .plan = plan,
                      .room = room,
                      .rect = wr_box_to_rect(context->level->rooms.items[room].shape.box)};
    return init_site(site);
}

bool wr_init_corridor_site(wr_site *site, const wr_level_context *context, wr_floor_plan *plan,
                           wr_rect rect) {
    wr_rect bounds = {0, 0, context->level->width, context->level->height};
    *site = (wr_site){.context = context,
                      .plan = plan,
                      .room = WR_NO_ROOM_INDEX,
                      .rect = wr_intersect_rects(rect, bounds)};
    return init_site(site);
}

void wr_add_site_uses(wr_site *site, uint32_t index, unsigned uses) {
    wr_cell cell = wr_get_site_position(site, index);
    site->cells[index].uses |= (uint16_t)uses;
    site->plan->uses[wr_get_cell_index(site->context->level, cell)] |= (uint16_t)uses;
}

/* Marks the cells of `rect` with `closed`, and their free neighbors with `target`. Stores one of
 * those in `site->queue[0]`, and returns their number. */
static uint32_t mark_neighbors(wr_site *site, wr_rect rect, uint32_t closed, uint32_t target) {
    uint32_t target_count = 0;
    for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            uint32_t index = wr_get_site_index(site, cell);
            site->marks[index] = closed;
            for (wr_direction direction = 0; direction < 4; direction++) {
                uint32_t next = wr_step_site_index(site, index, direction);
                if (site->cells[index].exits >> direction & 1 &&
                    !wr_rect_has_cell(rect, wr_step_cell(cell, direction, 1)) &&
                    !(site->cells[next].uses & WR_USE_BLOCKED)) {
                    site->marks[next] = target;
                    site->queue[0] = next;
                    target_count++;
                }
            }
        }
    }
    return target_count;
}

/* Returns whether the cell `index` has a free neighbor, and its free neighbors are joined by the
 * eight cells around it. */
static bool has_local_detour(const wr_site *site, uint32_t index) {
    const wr_site_cell *cells = site->cells;
    uint32_t neighbors[4];
    unsigned free_sides = 0;
    for (wr_direction side = 0; side < 4; side++) {
        neighbors[side] = wr_follow_site_exit(site, index, side);
        free_sides |= (unsigned)!(cells[neighbors[side]].uses & WR_USE_BLOCKED) << side;
    }
    free_sides &= cells[index].exits;
    unsigned gap_count = 0; /* Of the free neighbors that are not joined to the next one. */
    for (wr_direction side = 0; side < 4; side++) {
        wr_direction next_side = wr_rotate_clockwise(side, 1);
        wr_site_cell diagonal = cells[wr_follow_site_exit(site, neighbors[side], next_side)];
        unsigned is_joined = (free_sides & cells[neighbors[side]].exits) >> next_side &
                             diagonal.exits >> wr_rotate_clockwise(side, 2) &
                             !(diagonal.uses & WR_USE_BLOCKED);
        gap_count += free_sides >> side & ~is_joined & 1;
    }
    return free_sides && gap_count <= 1;
}

/* Returns whether the level's `cell` is in `site` and is not blocked. It has no branch. */
static inline bool is_cell_free(const wr_site *site, wr_cell cell) {
    uint32_t x = (uint32_t)(cell.x - site->rect.left), y = (uint32_t)(cell.y - site->rect.top);
    bool is_in_rect = (x < (uint32_t)site->width) & (y < (uint32_t)site->height);
    uint32_t index = is_in_rect * (y * (uint32_t)site->width + x);
    unsigned uses = site->cells[index].uses;
    return is_in_rect & !(uses & (WR_USE_OUTSIDE | WR_USE_BLOCKED));
}

/* Returns whether the free cells around `rect` form one ring, or one arc of several cells. In a
 * thick level, where no wall runs between two cells of a site, that is a way around `rect`. */
static bool has_one_free_arc(const wr_site *site, wr_rect rect) {
    const int32_t lengths[] = {rect.right - rect.left + 1, rect.bottom - rect.top + 1};
    wr_cell cell = {rect.right, rect.bottom};
    bool was_free = is_cell_free(site, cell);
    int32_t free_count = 0;
    int32_t arc_count = 0;
    for (wr_direction direction = 0; direction < 4; direction++) {
        for (int32_t i = 0; i < lengths[direction & 1]; i++) {
            cell = wr_step_cell(cell, direction, 1);
            bool is_free = is_cell_free(site, cell);
            free_count += is_free;
            arc_count += is_free & !was_free;
            was_free = is_free;
        }
    }
    return arc_count <= 1 && free_count > 1;
}

/* Every route through `rect` enters and leaves it at a free neighbor, so it suffices that those
 * reach each other. The breadth-first search usually ends after a lap of the rectangle. */
bool wr_test_blocking(wr_site *site, wr_rect rect, bool *is_safe) {
    *is_safe = rect.right - rect.left == 1 && rect.bottom - rect.top == 1
                   ? has_local_detour(site, wr_get_site_index(site, (wr_cell){rect.left, rect.top}))
                   : site->context->level->is_thick && has_one_free_arc(site, rect);
    if (*is_safe) {
        return true;
    }
    uint32_t target = ++site->last_mark;
    uint32_t closed = ++site->last_mark;
    uint32_t missing_count = mark_neighbors(site, rect, closed, target);
    if (missing_count == 0) {
        return true;
    }
    site->marks[site->queue[0]] = closed;
    missing_count--;
    uint32_t queue_length = 1;
    for (uint32_t i = 0; i < queue_length && missing_count > 0; i++) {
        uint32_t index = site->queue[i];
        for (wr_direction direction = 0; direction < 4; direction++) {
            uint32_t next = wr_follow_site_exit(site, index, direction);
            uint32_t mark = site->marks[next];
            /* A blocked cell is never a target, so it can be closed too. */
            site->marks[next] = closed;
            missing_count -= mark == target;
            site->queue[queue_length] = next;
            queue_length += (mark != closed) & !(site->cells[next].uses & WR_USE_BLOCKED);
        }
    }
    *is_safe = missing_count == 0;
    return wr_consume_level_budget(site->context, queue_length);
}
