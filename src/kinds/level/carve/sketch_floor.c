#include "kinds/level/carve/sketch_floor.h"

#include "kinds/level/carve/pattern.h"
#include "kinds/level/carve/sealed.h"

static constexpr int64_t COST_PER_CELL = 16;

/* Sets to `is_solid` the solid bit of each uncarved `?` on either side of a door, its frame. */
static void set_door_frames(const wr_level_context *context, wr_cell_masks *masks, bool is_solid) {
    const wr_level *level = context->level;
    for (size_t i = 0; i < level->doors.count; i++) {
        wr_door door = level->doors.items[i];
        for (wr_direction direction = (wr_direction)!door.side; direction < 4; direction += 2) {
            wr_cell frame = wr_step_cell(door.cell, direction, 1);
            if (!wr_is_fixed_by_sketch(context, frame) && !wr_is_cell_set(&level->floor, frame)) {
                wr_bitmap_fill_rect(&masks->solid, frame.x, frame.y, frame.x + 1, frame.y + 1,
                                    is_solid);
            }
        }
    }
}

/* Stores in `*open_tiles`, in scratch memory, the tiles that are floor or may be carved. */
[[nodiscard]] static bool find_open_tiles(const wr_level_context *context,
                                          const wr_cell_masks *masks, wr_bitmap *open_tiles) {
    const wr_level *level = context->level;
    if (!wr_bitmap_init(open_tiles, wr_get_pass_scratch(context), level->width, level->height)) {
        return false;
    }
    wr_set_rect_cells(open_tiles, wr_get_level_interior(level));
    for (size_t i = 0; i < open_tiles->stride * (size_t)open_tiles->height; i++) {
        open_tiles->words[i] =
            (open_tiles->words[i] & ~masks->solid.words[i]) | level->floor.words[i];
    }
    return true;
}

/* Stores a cell of the largest connected component of open tiles in `*member`, and its number of
 * tiles in `*size`, which must be 0 on entry. */
[[nodiscard]] static bool find_largest_component(const wr_level_context *context,
                                                 const wr_cell_masks *masks, wr_cell *member,
                                                 size_t *size) {
    wr_bitmap open_tiles;
    wr_cell_list component = {};
    if (!find_open_tiles(context, masks, &open_tiles)) {
        return false;
    }
    for (wr_cell cell = {0, 0}; cell.y < open_tiles.height; cell.y++) {
        for (cell.x = 0; cell.x < open_tiles.width; cell.x++) {
            if (wr_is_cell_set(&open_tiles, cell) &&
                !wr_extract_component(&open_tiles, cell, wr_get_pass_scratch(context),
                                      &component)) {
                return false;
            }
            if (component.count > *size) {
                *member = cell;
                *size = component.count;
            }
        }
    }
    return true;
}

/* Stores in `*sealed` the open tiles outside the largest component. Fails if no tile is open. */
[[nodiscard]] static bool find_sealed_tiles(const wr_level_context *context,
                                            const wr_cell_masks *masks, wr_bitmap *sealed) {
    wr_cell member = {0, 0};
    size_t size = 0;
    wr_cell_list component = {};
    if (!wr_consume_budget_per_cell(context, COST_PER_CELL) ||
        !find_largest_component(context, masks, &member, &size)) {
        return false;
    }
    if (size == 0) {
        return wr_fail_in_file(context->layout->error, context->sketch->source.name, 0,
                               "the sketch has no floor; add a '.', or a '?' inside its border");
    }
    return find_open_tiles(context, masks, sealed) &&
           wr_extract_component(sealed, member, wr_get_pass_scratch(context), &component);
}

/* Stores in `*cell` the first authored floor in `sealed`. Returns false if there is none. */
[[nodiscard]] static bool find_sealed_floor(const wr_cell_masks *masks, const wr_bitmap *sealed,
                                            wr_cell *cell) {
    for (size_t i = 0; i < sealed->stride * (size_t)sealed->height; i++) {
        uint64_t floor = sealed->words[i] & masks->authored.words[i];
        if (floor) {
            *cell = (wr_cell){(int32_t)(i % sealed->stride) * 64 + wr_find_lowest_bit(floor),
                              (int32_t)(i / sealed->stride)};
            return true;
        }
    }
    return false;
}

/* Returns whether nearly all of the `?` tiles that may be carved are in `sealed`, with space for a
 * room. The sketch's floor is then cut off from the area that it was meant to join. */
static bool is_fill_area_sealed(const wr_level_context *context, const wr_bitmap *sealed) {
    wr_rect interior = wr_get_level_interior(context->level);
    constexpr int MIN_SEALED_RATIO = 4; /* Sealed tiles for each reachable one. */
    int64_t sealed_surplus = 0;
    bool has_square = false;
    for (wr_cell cell = {0, interior.top}; cell.y < interior.bottom; cell.y++) {
        for (cell.x = interior.left; cell.x < interior.right; cell.x++) {
            if (!wr_is_fixed_by_sketch(context, cell)) {
                bool is_sealed = wr_is_cell_set(sealed, cell);
                sealed_surplus += is_sealed ? 1 : -MIN_SEALED_RATIO;
                has_square =
                    has_square ||
                    (is_sealed && wr_get_completed_squares(wr_get_neighbor_mask(sealed, cell)));
            }
        }
    }
    return has_square && sealed_surplus > 0;
}

/* Reports that the sketch's floor at `cell` is sealed off. Returns false. */
[[nodiscard]] static bool fail_sealed_floor(const wr_level_context *context, wr_cell cell) {
    const char *advice =
        wr_get_sealed_floor_advice(context->sketch, cell, wr_get_pass_scratch(context));
    return advice && wr_fail_at(context->layout->error, WARREN_ERROR_IMPOSSIBLE,
                                wr_get_sketch_span(context->sketch, cell),
                                "this floor is sealed off from the rest of the map; %s", advice);
}

bool wr_carve_sketch(const wr_level_context *context, wr_cell_masks *masks,
                     wr_room_elements *elements) {
    WR_ASSERT(context->level->is_thick);
    wr_pending_room owner = {.element = *context->element, .region = WR_NO_REGION};
    wr_bitmap sealed;
    wr_cell sealed_cell;
    if (!wr_carve_pattern(context, masks, elements, context->sketch, (wr_cell){0, 0}, &owner)) {
        return false;
    }
    /* Doors get solid frames unless the frames would disconnect some floor. */
    for (int has_frames = true; has_frames >= false; has_frames--) {
        set_door_frames(context, masks, has_frames);
        if (!find_sealed_tiles(context, masks, &sealed)) {
            return false;
        }
        bool is_sealed = find_sealed_floor(masks, &sealed, &sealed_cell) ||
                         (is_fill_area_sealed(context, &sealed) &&
                          find_sealed_floor(masks, &masks->authored, &sealed_cell));
        if (!is_sealed) {
            wr_set_shape_cells(
                &masks->solid,
                &(wr_shape){.box = {0, 0, sealed.width, sealed.height}, .cells = &sealed});
            return true;
        }
    }
    return fail_sealed_floor(context, sealed_cell);
}
