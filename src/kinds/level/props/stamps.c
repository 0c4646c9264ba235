/* The pass that places the props and terrain for the characters of stamps. */
#include "kinds/level/props/bridges.h"
#include "kinds/level/props/placer.h"

/* One element of a stamp, and the room of that stamp in which it is being placed. */
typedef struct stamp_item {
    wr_prop_placer *placer;
    const wr_carved_stamp *stamp;
    wr_element element;
    char character;
} stamp_item;

/* Returns whether every cell of `rect` is in the room and has the character of `item`. */
static bool has_character(const stamp_item *item, wr_rect rect) {
    wr_cell origin = item->stamp->origin;
    for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            wr_cell position = {cell.x - origin.x, cell.y - origin.y};
            if (wr_get_site_cell(&item->placer->site, cell).uses & WR_USE_OUTSIDE ||
                wr_get_sketch_tile(&item->stamp->pattern, position) != item->character) {
                return false;
            }
        }
    }
    return true;
}

[[nodiscard]] static bool place_terrain(const stamp_item *item) {
    wr_site *site = &item->placer->site;
    const wr_level_context *context = site->context;
    bool *is_covered = WR_NEW(wr_get_pass_scratch(context), bool, site->cell_count);
    for (uint32_t i = 0; is_covered && i < site->cell_count; i++) {
        wr_cell cell = wr_get_site_position(site, i);
        is_covered[i] = has_character(item, wr_make_rect_from_cells(cell, cell));
    }
    wr_terrain terrain = wr_read_terrain(&item->element);
    return is_covered && wr_cover_site(site, is_covered, true, item->element.seed, &terrain) &&
           (terrain.cells.count == 0 ||
            WR_PUSH(context->layout->arena, &context->level->terrain, terrain));
}

/* Returns the rotation in the level of a prop that has `quarter_turns` in its stamp's pattern. */
static unsigned orient_rotation(wr_stamp_orientation stamp, unsigned quarter_turns) {
    return ((stamp.is_mirrored ? 4 - quarter_turns : quarter_turns) + stamp.rotation / 90U) & 3;
}

/* Stores in `*pose` the pose of `element` whose top left is `corner` and whose cells all have the
 * character. Without a `rotation` it prefers its back to a wall, and then to face as the stamp
 * does. Returns false if there is none. */
static bool find_pose(const stamp_item *item, const wr_element *element, wr_cell corner,
                      wr_pose *pose) {
    const wr_site *site = &item->placer->site;
    wr_stamp_orientation orientation = site->context->level->rooms.items[site->room].stamp;
    wr_cell size = wr_get_prop_size(element, WR_MIN(site->width, site->height));
    int fixed_turns = wr_get_quarter_turns(element);
    int best_score = 0;
    for (int turns = 0; turns < 4; turns++) {
        wr_pose candidate =
            wr_make_pose(corner, size, orient_rotation(orientation, (unsigned)turns));
        if ((fixed_turns != WR_ANY_ROTATION && fixed_turns != turns) ||
            !has_character(item, candidate.rect)) {
            continue;
        }
        int score = 1 + wr_is_against_wall(site, candidate.rect,
                                           wr_get_back_direction(candidate.quarter_turns));
        if (score > best_score) {
            best_score = score;
            *pose = candidate;
        }
    }
    return best_score > 0;
}

/* Tries once to place a prop at each free cell that has the character. Stores in `*has_progress`
 * whether any was placed. */
[[nodiscard]] static bool place_free_props(const stamp_item *item, bool *has_progress) {
    wr_site *site = &item->placer->site;
    *has_progress = false;
    for (uint32_t i = 0; i < site->cell_count; i++) {
        wr_element copy = wr_reseed_element(&item->element, wr_derive_seed(item->element.seed, i));
        wr_pose pose;
        bool is_placed = false;
        if (!(site->cells[i].uses & WR_USE_PROP) &&
            find_pose(item, &copy, wr_get_site_position(site, i), &pose) &&
            !wr_try_place_prop(item->placer, &copy, pose, 0, &is_placed)) {
            return false;
        }
        *has_progress |= is_placed;
    }
    return wr_consume_budget(site->context->layout, &item->element, 4 * (int64_t)site->cell_count);
}

/* Places the terrain or the props that `property` of `owner` maps to characters of `stamp`. Sets
 * `*has_progress` if it places a prop. */
[[nodiscard]] static bool place_items(wr_prop_placer *placer, const wr_carved_stamp *stamp,
                                      const wr_element *owner, wr_property property,
                                      bool *has_progress) {
    wr_arena *scratch = wr_get_pass_scratch(placer->site.context);
    bool ok = true;
    for (size_t i = 0; ok && i < wr_count_items(owner, property); i++) {
        stamp_item item = {.placer = placer, .stamp = stamp};
        const char *character = wr_make_listed_element(owner, property, i, &item.element)
                                    ? wr_get_text_at(&item.element, WR_P_CHARACTER, 0)
                                    : NULL;
        if (character) {
            wr_arena_mark mark = wr_arena_get_mark(scratch);
            bool is_placed = false;
            item.character = character[0];
            ok = property == WR_P_TERRAIN ? place_terrain(&item)
                                          : place_free_props(&item, &is_placed);
            *has_progress |= is_placed;
            wr_arena_rewind(scratch, mark);
        }
    }
    return ok;
}

/* Furnishes the placer's room, which has the element `owner`. Props come before terrain, so that
 * bridges avoid them. A prop that would enclose the cell of another is refused until that one
 * stands, so the props are retried while any is placed. */
[[nodiscard]] static bool furnish_stamp_room(wr_prop_placer *placer, const wr_carved_stamp *stamp,
                                             const wr_element *owner) {
    bool has_progress = true;
    while (has_progress) {
        has_progress = false;
        if (!place_items(placer, stamp, owner, WR_P_PROPS, &has_progress)) {
            return false;
        }
    }
    return place_items(placer, stamp, owner, WR_P_TERRAIN, &has_progress) &&
           wr_place_anchored_props(placer);
}

bool wr_furnish_stamps(const wr_level_context *context, const wr_room_elements *elements,
                       const wr_level_analysis *analysis, wr_furnishings *furnishings) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_prop_placer placer = {.analysis = *analysis};
    bool ok = wr_ensure_floor_plan(context, &furnishings->plan);
    for (size_t i = 0; i < elements->stamps.count; i++) {
        const wr_carved_stamp *stamp = &elements->stamps.items[i];
        for (uint32_t room = stamp->first_room; ok && room < stamp->end_room; room++) {
            wr_arena_mark mark = wr_arena_get_mark(scratch);
            ok = wr_begin_placing_props(&placer, context, &furnishings->plan, room) &&
                 furnish_stamp_room(&placer, stamp, elements->by_room.items[room]);
            wr_arena_rewind(scratch, mark);
        }
    }
    return ok;
}
