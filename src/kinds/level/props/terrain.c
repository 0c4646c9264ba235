/* The pass that places pools and streams. */
#include "geometry/measure.h"
#include "kinds/level/props/bridges.h"
#include "kinds/level/props/furnishings.h"
#include "kinds/level/props/terrain_shape.h"

/* The keywords of `form`, in order. */
typedef enum terrain_form { FORM_POOL, FORM_STREAM } terrain_form;

/* The shapes that are tried in a room, of which the least obstructed is used. */
static constexpr uint32_t ATTEMPT_COUNT = 8;

/* The corridor around a patch of terrain in which its banks are kept connected, in cells. */
static constexpr int32_t CORRIDOR_MARGIN = 3;

/* The penalty for covering a cell that must stay dry, where one that merely should has 1. */
static constexpr uint32_t FIXED_PENALTY = 8;

/* The level's terrain is omitted from a site that it only grazes, with fewer cells than this. */
static constexpr uint32_t MIN_PATCH_AREA = 6;

static constexpr int64_t COST_PER_SAMPLE = 6;

/* Appends `terrain` to the level, unless it is empty. Returns false if allocation fails. */
[[nodiscard]] static bool add_terrain(const wr_level_context *context, wr_terrain terrain) {
    return terrain.cells.count == 0 ||
           WR_PUSH(context->layout->arena, &context->level->terrain, terrain);
}

/* Returns the number of cells of `site` for which `is_covered` is true. */
static uint32_t count_covered_cells(const wr_site *site, const bool *is_covered) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < site->cell_count; i++) {
        count += is_covered[i];
    }
    return count;
}

/* Adds the cells of `site` that `shape` covers to `terrain`, if there are at least `min_area`. */
[[nodiscard]] static bool cover_with_shape(wr_site *site, const wr_terrain_shape *shape,
                                           uint32_t min_area, wr_terrain *terrain) {
    bool *is_covered = WR_NEW_ZEROED(wr_get_pass_scratch(site->context), bool, site->cell_count);
    wr_rect rect = wr_intersect_rects(shape->bounds, site->rect);
    for (wr_cell cell = {0, rect.top}; is_covered && cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            uint32_t i = wr_get_site_index(site, cell);
            is_covered[i] =
                !(site->cells[i].uses & WR_USE_OUTSIDE) && wr_terrain_shape_has_cell(shape, cell);
        }
    }
    return is_covered && (count_covered_cells(site, is_covered) < min_area ||
                          wr_cover_site(site, is_covered, false, shape->seed, terrain));
}

/* Returns the center of a random cell of `site` that has at least `wall_count` walls, or else one
 * with as many as possible. With 0 it is in the middle half of the site if possible. */
static wr_point choose_pool_center(const wr_site *site, int wall_count, wr_seed seed) {
    int32_t margin = WR_MIN(site->width, site->height) / 4;
    wr_rect middle = wr_inflate_rect(site->rect, -margin);
    uint64_t best_score = 0;
    wr_cell best = {site->rect.left, site->rect.top};
    for (uint32_t i = 0; i < site->cell_count; i++) {
        wr_cell cell = wr_get_site_position(site, i);
        int rank = wall_count == 0 ? wr_rect_has_cell(middle, cell)
                                   : WR_MIN(wr_count_bits(site->cells[i].walls), wall_count);
        uint64_t score = (uint64_t)(rank + 1) << 32 | wr_derive_seed(seed, i) >> 32;
        if (!(site->cells[i].uses & WR_USE_OUTSIDE) && score > best_score) {
            best_score = score;
            best = cell;
        }
    }
    return (wr_point){best.x + 0.5, best.y + 0.5};
}

/* Returns a shape for `element` in the room `site`. A stream crosses the room's longer side, or
 * with `placement: axis` runs along it. */
static wr_terrain_shape make_room_shape(const wr_site *site, const wr_element *element) {
    if (wr_get_keyword(element, WR_P_FORM) == FORM_STREAM) {
        double share = (double)site->width / (site->width + site->height);
        wr_seed seed = WR_DERIVE_NAMED_SEED(element->seed, "axis");
        if (wr_get_keyword(element, WR_P_PLACEMENT) == WR_PLACE_AXIS) {
            return wr_make_stream(element, site->rect, site->width < site->height ? WR_Y : WR_X);
        }
        return wr_make_stream(element, site->rect,
                              wr_random_bool(seed, 3 * share - 1) ? WR_Y : WR_X);
    }
    int placement = wr_get_keyword(element, WR_P_PLACEMENT);
    int wall_count = placement == WR_PLACE_CORNER ? 2 : placement == WR_PLACE_WALL;
    wr_point center =
        placement == WR_PLACE_CENTER
            ? wr_get_shape_centroid(&site->context->level->rooms.items[site->room].shape)
            : choose_pool_center(site, wall_count, WR_DERIVE_NAMED_SEED(element->seed, "center"));
    return wr_make_pool(element, center, site->rect, site->rect);
}

/* Returns a penalty for the cells in use that `shape` covers in `site`. */
static uint32_t rate_obstruction(const wr_site *site, const wr_terrain_shape *shape) {
    constexpr unsigned FIXED_USES =
        WR_USE_FEATURE | WR_USE_PORTAL | WR_USE_SECRET_PORTAL | WR_USE_BRIDGE | WR_USE_PROP;
    uint32_t penalty = 0;
    wr_rect rect = wr_intersect_rects(shape->bounds, site->rect);
    for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            unsigned uses = site->cells[wr_get_site_index(site, cell)].uses;
            if (uses & (FIXED_USES | WR_USE_ACCESS | WR_USE_TERRAIN) &&
                wr_terrain_shape_has_cell(shape, cell)) {
                penalty += uses & FIXED_USES ? FIXED_PENALTY : 1;
            }
        }
    }
    return penalty;
}

/* Adds one pool or stream of `element` to the room `site`. */
[[nodiscard]] static bool add_room_terrain(wr_site *site, const wr_element *element) {
    wr_terrain_shape best = {};
    uint32_t best_penalty = UINT32_MAX;
    for (uint32_t i = 0; i < ATTEMPT_COUNT && best_penalty > 0; i++) {
        wr_element attempt = wr_reseed_element(element, wr_derive_seed(element->seed, i));
        wr_terrain_shape shape = make_room_shape(site, &attempt);
        uint32_t penalty = rate_obstruction(site, &shape);
        if (penalty < best_penalty) {
            best_penalty = penalty;
            best = shape;
        }
        if (!wr_consume_budget(site->context->layout, element, site->cell_count)) {
            return false;
        }
    }
    wr_arena *scratch = wr_get_pass_scratch(site->context);
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    wr_terrain terrain = wr_read_terrain(element);
    bool ok = cover_with_shape(site, &best, 1, &terrain) && add_terrain(site->context, terrain);
    wr_arena_rewind(scratch, mark);
    return ok;
}

/* Returns copy `index` of `element`, which has a seed of its own. */
static wr_element make_copy(const wr_element *element, uint32_t index) {
    return wr_reseed_element(element,
                             wr_derive_seed(WR_DERIVE_NAMED_SEED(element->seed, "copy"), index));
}

/* Adds the terrain that the element and the purpose of `room` list. */
[[nodiscard]] static bool place_room_terrain(const wr_level_context *context,
                                             const wr_room_elements *elements, wr_floor_plan *plan,
                                             uint32_t room) {
    wr_site site;
    bool ok = wr_init_room_site(&site, context, plan, room);
    for (size_t owner_index = 0; ok && owner_index < WR_ROOM_OWNER_COUNT; owner_index++) {
        const wr_element *owner = wr_get_room_owner(elements, room, owner_index, WR_P_TERRAIN);
        /* A room from a sketch has the level's element, whose terrain is placed once. */
        if (!owner || owner->style->kind.name == context->element->style->kind.name) {
            continue;
        }
        for (size_t i = 0; ok && i < wr_count_items(owner, WR_P_TERRAIN); i++) {
            wr_element element;
            bool is_listed = wr_make_listed_element(owner, WR_P_TERRAIN, i, &element) &&
                             !wr_is_placed_by_stamp(context->level, room, owner_index, &element);
            uint32_t count = is_listed ? wr_get_copy_count(&element, site.area, 1) : 0;
            ok = wr_consume_level_budget(context, 1);
            for (uint32_t copy_index = 0; ok && copy_index < count; copy_index++) {
                wr_element copy = make_copy(&element, copy_index);
                ok = add_room_terrain(&site, &copy);
            }
        }
    }
    return ok;
}

/* Returns a shape for `element` on the whole level. A pool that is not centered is in the room
 * nearest to a random point. */
static wr_terrain_shape make_level_shape(const wr_level *level, const wr_element *element) {
    wr_rect bounds = {0, 0, level->width, level->height};
    wr_seed seed = WR_DERIVE_NAMED_SEED(element->seed, "center");
    if (wr_get_keyword(element, WR_P_FORM) == FORM_STREAM) {
        return wr_make_stream(element, bounds, wr_random_bool(seed, 0.5) ? WR_X : WR_Y);
    }
    if (wr_get_keyword(element, WR_P_PLACEMENT) == WR_PLACE_CENTER) {
        return wr_make_pool(element, wr_get_box_center(wr_rect_to_box(bounds)), bounds, bounds);
    }
    wr_point target = {level->width * wr_random_unit(wr_derive_seed(seed, 0)),
                       level->height * wr_random_unit(wr_derive_seed(seed, 1))};
    wr_point center = target;
    for (size_t i = 0; i < level->rooms.count; i++) {
        wr_point candidate = wr_get_box_center(level->rooms.items[i].shape.box);
        if (i == 0 ||
            wr_get_squared_distance(candidate, target) < wr_get_squared_distance(center, target)) {
            center = candidate;
        }
    }
    return wr_make_pool(element, center, bounds, bounds);
}

/* The placement of one pool or stream of the level. */
typedef struct level_cover {
    const wr_level_context *context;
    wr_floor_plan *plan;
    wr_terrain_shape shape;
    wr_terrain terrain;
    wr_bitmap in_rooms, in_corridors; /* The floor that `shape` covers. */
} level_cover;

/* Fills the two bitmaps of `cover`. */
[[nodiscard]] static bool rasterize_shape(level_cover *cover) {
    const wr_level *level = cover->context->level;
    wr_arena *scratch = wr_get_pass_scratch(cover->context);
    if (!wr_consume_budget_per_cell(cover->context, COST_PER_SAMPLE) ||
        !wr_bitmap_init(&cover->in_rooms, scratch, level->width, level->height) ||
        !wr_bitmap_init(&cover->in_corridors, scratch, level->width, level->height)) {
        return false;
    }
    wr_rect bounds = cover->shape.bounds;
    for (wr_cell cell = {0, bounds.top}; cell.y < bounds.bottom; cell.y++) {
        for (cell.x = bounds.left; cell.x < bounds.right; cell.x++) {
            if (wr_level_is_floor(level, cell.x, cell.y) &&
                wr_terrain_shape_has_cell(&cover->shape, cell)) {
                bool is_in_room = wr_is_cell_set(&cover->plan->room_cells, cell);
                wr_set_cell(is_in_room ? &cover->in_rooms : &cover->in_corridors, cell);
            }
        }
    }
    return true;
}

/* Covers the rooms that the shape touches, except stamps, which stay as they are drawn. */
[[nodiscard]] static bool cover_rooms(level_cover *cover) {
    const wr_level *level = cover->context->level;
    wr_arena *scratch = wr_get_pass_scratch(cover->context);
    bool ok = true;
    for (uint32_t i = 0; ok && i < level->rooms.count; i++) {
        const wr_room *room = &level->rooms.items[i];
        if (!room->stamp.is_present &&
            wr_is_any_cell_set(&cover->in_rooms, wr_box_to_rect(room->shape.box))) {
            wr_arena_mark mark = wr_arena_get_mark(scratch);
            wr_site site;
            ok = wr_init_room_site(&site, cover->context, cover->plan, i) &&
                 cover_with_shape(&site, &cover->shape, MIN_PATCH_AREA, &cover->terrain);
            wr_arena_rewind(scratch, mark);
        }
    }
    return ok;
}

/* Covers the patch of `in_corridors` that contains `start`, and clears it there. */
[[nodiscard]] static bool cover_corridor_patch(level_cover *cover, wr_cell start) {
    wr_arena *scratch = wr_get_pass_scratch(cover->context);
    wr_cell_list patch = {};
    if (!wr_extract_component(&cover->in_corridors, start, scratch, &patch)) {
        return false;
    }
    wr_rect rect = wr_make_rect_from_cells(start, start);
    for (size_t i = 0; i < patch.count; i++) {
        rect = wr_unite_rects(rect, wr_make_rect_from_cells(start, patch.items[i]));
    }
    wr_site site;
    if (!wr_init_corridor_site(&site, cover->context, cover->plan,
                               wr_inflate_rect(rect, CORRIDOR_MARGIN))) {
        return false;
    }
    bool *is_covered = WR_NEW_ZEROED(scratch, bool, site.cell_count);
    for (size_t i = 0; is_covered && i < patch.count; i++) {
        /* The terrain passes under a corridor that is one cell wide. */
        uint32_t index = wr_get_site_index(&site, patch.items[i]);
        unsigned walls = site.cells[index].walls;
        is_covered[index] = !(walls & walls >> 2);
    }
    return is_covered &&
           (count_covered_cells(&site, is_covered) < MIN_PATCH_AREA ||
            wr_cover_site(&site, is_covered, false, cover->shape.seed, &cover->terrain));
}

[[nodiscard]] static bool cover_corridors(level_cover *cover) {
    wr_arena *scratch = wr_get_pass_scratch(cover->context);
    wr_rect bounds = cover->shape.bounds;
    bool ok = true;
    for (wr_cell cell = {0, bounds.top}; cell.y < bounds.bottom; cell.y++) {
        for (cell.x = bounds.left; ok && cell.x < bounds.right; cell.x++) {
            if (wr_is_cell_set(&cover->in_corridors, cell)) {
                wr_arena_mark mark = wr_arena_get_mark(scratch);
                ok = cover_corridor_patch(cover, cell);
                wr_arena_rewind(scratch, mark);
            }
        }
    }
    return ok;
}

/* Adds the terrain that the level's own element lists. */
[[nodiscard]] static bool place_level_terrain(const wr_level_context *context,
                                              wr_floor_plan *plan) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    double area = (double)wr_get_level_area(context->level);
    bool ok = true;
    for (size_t i = 0; ok && i < wr_count_items(context->element, WR_P_TERRAIN); i++) {
        wr_element element;
        bool is_listed = wr_make_listed_element(context->element, WR_P_TERRAIN, i, &element);
        uint32_t count = is_listed ? wr_get_copy_count(&element, area, 1) : 0;
        for (uint32_t copy_index = 0; ok && copy_index < count; copy_index++) {
            wr_arena_mark mark = wr_arena_get_mark(scratch);
            wr_element copy = make_copy(&element, copy_index);
            level_cover cover = {.context = context,
                                 .plan = plan,
                                 .shape = make_level_shape(context->level, &copy),
                                 .terrain = wr_read_terrain(&copy)};
            ok = rasterize_shape(&cover) && cover_rooms(&cover) && cover_corridors(&cover) &&
                 add_terrain(context, cover.terrain);
            wr_arena_rewind(scratch, mark);
        }
    }
    return ok;
}

bool wr_place_terrain(const wr_level_context *context, const wr_room_elements *elements,
                      wr_furnishings *furnishings) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    bool ok = wr_ensure_floor_plan(context, &furnishings->plan);
    for (uint32_t room = 0; ok && room < context->level->rooms.count; room++) {
        wr_arena_mark mark = wr_arena_get_mark(scratch);
        ok = !wr_does_room_list(elements, room, WR_P_TERRAIN) ||
             place_room_terrain(context, elements, &furnishings->plan, room);
        wr_arena_rewind(scratch, mark);
    }
    /* A stream comes last, so that no lake surrounds its bridge. */
    return ok && place_level_terrain(context, &furnishings->plan);
}
