#include "kinds/level/props/placer.h"

#include "kinds/level/furnish/entrance_tree.h"
#include "kinds/level/props/clearance.h"

/* The uses of a cell that no prop covers. */
static constexpr unsigned TAKEN_USES =
    WR_USE_OUTSIDE | WR_USE_PROP | WR_USE_TERRAIN | WR_USE_BRIDGE | WR_USE_FEATURE | WR_USE_PILLAR;

bool wr_begin_placing_props(wr_prop_placer *placer, const wr_level_context *context,
                            wr_floor_plan *plan, uint32_t room) {
    constexpr size_t INITIAL_CAPACITY = 64;
    wr_arena *scratch = wr_get_pass_scratch(context);
    placer->candidates = (wr_candidates){};
    placer->has_entry = false;
    return wr_init_room_site(&placer->site, context, plan, room) &&
           wr_list_site_walls(&placer->site) &&
           WR_RESERVE(scratch, &placer->candidates.poses, INITIAL_CAPACITY) &&
           WR_RESERVE(scratch, &placer->candidates.keys, INITIAL_CAPACITY);
}

/* Returns the cell of the nonempty `rect` that follows `cell` in row-major order. After the last it
 * is below `rect`. One flat loop over a prop's few cells is cheaper than two vectorized ones. */
static inline wr_cell get_next_cell(wr_rect rect, wr_cell cell) {
    bool ends_row = cell.x + 1 == rect.right;
    return (wr_cell){ends_row ? rect.left : cell.x + 1, cell.y + ends_row};
}

/* Returns the union of the uses of the cells of `rect` that are in the site's rectangle. */
static unsigned collect_uses(const wr_site *site, wr_rect rect) {
    unsigned uses = 0;
    rect = wr_intersect_rects(rect, site->rect);
    for (wr_cell cell = {rect.left, rect.top}; rect.left < rect.right && cell.y < rect.bottom;
         cell = get_next_cell(rect, cell)) {
        uses |= site->cells[wr_get_site_index(site, cell)].uses;
    }
    return uses;
}

/* Returns whether a wall or a door runs between two cells of `rect`. */
static bool is_divided(const wr_site *site, wr_rect rect) {
    for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            unsigned inner_sides = (unsigned)(cell.x > rect.left) << WR_TO_WEST |
                                   (unsigned)(cell.y > rect.top) << WR_TO_NORTH;
            if (inner_sides & ~(unsigned)wr_get_site_cell(site, cell).exits) {
                return true;
            }
        }
    }
    return false;
}

/* Adds `uses` to the cells of `rect` that are in `site`, and to the floor plan. */
static void add_uses(wr_site *site, wr_rect rect, unsigned uses) {
    rect = wr_intersect_rects(rect, site->rect);
    for (wr_cell cell = {rect.left, rect.top}; rect.left < rect.right && cell.y < rect.bottom;
         cell = get_next_cell(rect, cell)) {
        wr_site_cell *state = &site->cells[wr_get_site_index(site, cell)];
        if (!(state->uses & WR_USE_OUTSIDE)) {
            state->uses |= (uint16_t)uses;
            site->plan->uses[wr_get_cell_index(site->context->level, cell)] |= (uint16_t)uses;
        }
    }
}

/* Returns the number of cells of `rect`. */
static int64_t get_rect_area(wr_rect rect) {
    return (int64_t)(rect.right - rect.left) * (rect.bottom - rect.top);
}

bool wr_try_place_prop(wr_prop_placer *placer, const wr_element *element, wr_pose pose,
                       unsigned excluded_uses, bool *is_placed) {
    wr_site *site = &placer->site;
    const wr_level_context *context = site->context;
    bool blocks = wr_does_prop_block(element);
    excluded_uses |= TAKEN_USES | (blocks ? WR_USE_PORTAL | WR_USE_SECRET_PORTAL : 0);
    *is_placed = !(collect_uses(site, pose.rect) & excluded_uses) &&
                 (get_rect_area(pose.rect) == 1 || !is_divided(site, pose.rect));
    if (!wr_consume_budget(context->layout, element, get_rect_area(pose.rect)) ||
        (*is_placed && blocks && !wr_test_blocking(site, pose.rect, is_placed)) ||
        (*is_placed && blocks && context->extra_corridor_width > 0 &&
         !wr_test_clearance(site, pose.rect, is_placed))) {
        return false;
    }
    if (!*is_placed) {
        return true;
    }
    add_uses(site, pose.rect, WR_USE_PROP | (blocks ? WR_USE_BLOCKED : 0));
    wr_prop prop = {
        .rect = pose.rect, .rotation = (uint16_t)(90 * pose.quarter_turns), .room = site->room};
    return wr_add_prop(context, element, prop) &&
           (!wr_has_value(element, WR_P_PROPS) ||
            WR_PUSH(context->arena, &placer->anchors, (wr_anchor){*element, pose}));
}

/* Returns the side of the room that is across from its entrance cell `index`. */
static wr_direction get_side_across(const wr_site *site, uint32_t index) {
    wr_site_cell state = site->cells[index];
    unsigned doorways = ~(unsigned)(state.exits | state.walls) & 15;
    if (doorways) {
        return wr_rotate_clockwise((wr_direction)wr_find_lowest_bit(doorways), 2);
    }
    wr_cell cell = wr_get_site_position(site, index);
    int32_t distances[] = {cell.x - site->rect.left, cell.y - site->rect.top,
                           site->rect.right - 1 - cell.x, site->rect.bottom - 1 - cell.y};
    wr_direction nearest = WR_TO_WEST;
    for (wr_direction direction = 1; direction < 4; direction++) {
        nearest = distances[direction] < distances[nearest] ? direction : nearest;
    }
    return wr_rotate_clockwise(nearest, 2);
}

/* Returns `entry`, unless it is a door or stairs at the side of a long room of a building, across
 * from a wall. Such a room is furnished along its length, on its centre line, towards the farther
 * end. */
static wr_room_entry_point align_entry(const wr_site *site, wr_room_entry_point entry) {
    const wr_level *level = site->context->level;
    bool is_sideways = entry.far_side & 1 ? 3 * site->width > 4 * site->height
                                          : 3 * site->height > 4 * site->width;
    wr_rect far_wall = wr_get_rect_side(site->rect, entry.far_side);
    wr_cell across = entry.far_side & 1 ? (wr_cell){entry.cell.x, far_wall.top}
                                        : (wr_cell){far_wall.left, entry.cell.y};
    bool faces_opening = wr_get_site_cell(site, across).uses & WR_USE_PORTAL &&
                         !site->plan->doors[wr_get_cell_index(level, across)];
    if (!level->storey || !is_sideways || faces_opening ||
        !(site->plan->doors[wr_get_cell_index(level, entry.cell)] ||
          wr_get_site_cell(site, entry.cell).uses & WR_USE_FEATURE)) {
        return entry;
    }
    wr_cell center = {site->rect.left + site->width / 2, site->rect.top + site->height / 2};
    return (wr_room_entry_point){
        center, entry.far_side & 1 ? (entry.cell.x < center.x ? WR_TO_EAST : WR_TO_WEST)
                                   : (entry.cell.y < center.y ? WR_TO_SOUTH : WR_TO_NORTH)};
}

/* Sets the `entry` of `placer`, unless it has one, to where players first enter the room. A secret
 * door counts only if the room has no other entrance. */
[[nodiscard]] static bool ensure_entry(wr_prop_placer *placer) {
    const wr_site *site = &placer->site;
    wr_room_entry_point *entry = &placer->entry;
    if (placer->has_entry) {
        return true;
    }
    placer->has_entry = true;
    if (!wr_ensure_entrance_tree(site->context, &placer->analysis)) {
        return false;
    }
    uint64_t best_key = UINT64_MAX;
    *entry = (wr_room_entry_point){{site->rect.left + site->width / 2, site->rect.bottom - 1},
                                   WR_TO_NORTH};
    for (uint32_t i = 0; i < site->cell_count; i++) {
        unsigned uses = site->cells[i].uses;
        if (!(uses & (WR_USE_PORTAL | WR_USE_SECRET_PORTAL | WR_USE_FEATURE))) {
            continue;
        }
        uint32_t distance = wr_get_cell_visit(placer->analysis.tree, site->context->level,
                                              wr_get_site_position(site, i))
                                .distance;
        bool is_visible_entrance = uses & WR_USE_PORTAL || distance == 0;
        uint64_t key = (uint64_t)!is_visible_entrance << 32 | distance;
        if (key < best_key) {
            best_key = key;
            *entry = (wr_room_entry_point){wr_get_site_position(site, i), get_side_across(site, i)};
        }
    }
    *entry = align_entry(site, *entry);
    return true;
}

/* Returns the uses of the cells of `site` that no copy of `element` with `placement` covers. */
static unsigned get_excluded_uses(const wr_site *site, const wr_element *element,
                                  wr_prop_placement placement) {
    bool blocks = wr_is_constant(element, WR_P_BLOCKS) && wr_does_prop_block(element);
    /* A line from the entry starts in the doorway, unless it would block that. */
    bool covers_doorway = placement == WR_PLACE_AXIS && !blocks;
    return TAKEN_USES | (blocks ? WR_USE_SECRET_PORTAL | WR_USE_DECOY : 0) |
           (wr_get_keyword(element, WR_P_BLOCKS_SIGHT) ? WR_USE_WINDOW : 0) |
           (covers_doorway ? 0 : WR_USE_PORTAL) |
           (covers_doorway || wr_placements[placement].may_cover_access ? 0 : WR_USE_ACCESS) |
           (placement == WR_PLACE_OPPOSITE && !site->context->level->storey ? 0 : WR_USE_CHAMFERED);
}

/* Completes `query` for the copies of `element` with item `index` of its `placement`. `anchor` is
 * the prop that lists it, or NULL. */
[[nodiscard]] static bool make_query(wr_prop_placer *placer, const wr_element *element,
                                     size_t index, const wr_pose *anchor, wr_pose_query *query) {
    const wr_site *site = &placer->site;
    wr_prop_placement placement =
        (wr_prop_placement)wr_get_keyword_at(element, WR_P_PLACEMENT, index);
    if (wr_placements[placement].needs_anchor && !anchor) {
        return wr_fail_at(site->context->layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(element, WR_P_PLACEMENT),
                          "'%s' has no prop to be around, beside or in front of; list it in the "
                          "'props' of another prop",
                          element->style->kind.name);
    }
    if (placement == WR_PLACE_AUTO) {
        placement = anchor ? WR_PLACE_AROUND : WR_PLACE_SCATTERED;
    }
    if (wr_placements[placement].needs_entry && !ensure_entry(placer)) {
        return false;
    }
    *query = (wr_pose_query){.placement = placement,
                             .size = wr_get_prop_size(element, WR_MIN(site->width, site->height)),
                             .quarter_turns = wr_get_quarter_turns(element),
                             .spacing = wr_has_value(element, WR_P_SPACING)
                                            ? (int32_t)wr_get_integer(element, WR_P_SPACING)
                                            : wr_placements[placement].default_spacing,
                             .excluded_uses = get_excluded_uses(site, element, placement),
                             .seed = WR_DERIVE_NAMED_SEED(element->seed, "pose"),
                             .entry = placer->entry,
                             .anchor = anchor ? *anchor : (wr_pose){}};
    return true;
}

/* Returns the cells that touch the front of `pose`. */
static wr_rect get_front_cells(wr_pose pose) {
    wr_direction front = wr_get_back_direction(pose.quarter_turns + 2);
    return wr_translate_rect(wr_get_rect_side(pose.rect, front),
                             wr_step_cell((wr_cell){}, front, 1));
}

/* Tries to place `copy` at `pose` under the rules of `query`. A prop against a wall needs the cells
 * in front of it, and keeps them clear. */
[[nodiscard]] static bool try_candidate(wr_prop_placer *placer, const wr_pose_query *query,
                                        const wr_element *copy, wr_pose pose, bool *is_placed) {
    wr_site *site = &placer->site;
    const wr_placement_traits *traits = &wr_placements[query->placement];
    bool needs_access = traits->needs_access;
    wr_rect clearance = wr_inflate_rect(pose.rect, query->spacing);
    *is_placed = false;
    if (query->spacing > 0 && !traits->applies_spacing) {
        if (!wr_consume_level_budget(site->context,
                                     get_rect_area(wr_intersect_rects(clearance, site->rect)))) {
            return false;
        }
        if (collect_uses(site, clearance) & WR_USE_PROP) {
            return true;
        }
    }
    if (needs_access && collect_uses(site, get_front_cells(pose)) & WR_USE_BLOCKED) {
        return true;
    }
    if (!wr_try_place_prop(placer, copy, pose, query->excluded_uses, is_placed)) {
        return false;
    }
    if (*is_placed && needs_access && !wr_get_keyword(copy, WR_P_HIDDEN)) {
        add_uses(site, get_front_cells(pose), WR_USE_ACCESS);
    }
    return true;
}

/* Places copies of `element` at the poses of `query` until `*placed_count` reaches `count`. */
[[nodiscard]] static bool fill_candidates(wr_prop_placer *placer, const wr_element *element,
                                          const wr_pose_query *query, uint32_t count,
                                          uint32_t *placed_count) {
    wr_candidates *candidates = &placer->candidates;
    wr_seed seed = WR_DERIVE_NAMED_SEED(element->seed, "copy");
    bool ok = wr_find_candidates(&placer->site, query, candidates);
    wr_pose pose;
    while (ok && *placed_count < count &&
           wr_take_candidate(&placer->site, query, candidates, &pose)) {
        wr_element copy = wr_reseed_element(element, wr_derive_seed(seed, *placed_count));
        bool is_placed = false;
        ok = try_candidate(placer, query, &copy, pose, &is_placed);
        *placed_count += is_placed;
    }
    return ok;
}

/* Places the copies of `element` with the first item of its `placement` that has space for one.
 * After a pattern has failed, a prop without a `count` gets one copy. `anchor` is the prop that
 * lists it, or NULL. */
[[nodiscard]] static bool place_copies(wr_prop_placer *placer, const wr_element *element,
                                       const wr_pose *anchor) {
    const wr_site *site = &placer->site;
    uint32_t placed_count = 0;
    bool ok = true;
    for (size_t i = 0; ok && placed_count == 0 && i < wr_count_items(element, WR_P_PLACEMENT);
         i++) {
        wr_pose_query query;
        if (!make_query(placer, element, i, anchor, &query)) {
            return false;
        }
        uint32_t count = wr_get_copy_count(
            element, site->area, wr_placements[query.placement].is_patterned ? UINT32_MAX : 1);
        if (count == 0 || WR_MAX(query.size.x, query.size.y) > WR_MAX(site->width, site->height)) {
            return true;
        }
        ok = fill_candidates(placer, element, &query, count, &placed_count);
        query.is_widened = query.placement == WR_PLACE_CENTER && placed_count < count;
        ok = ok &&
             (!query.is_widened || fill_candidates(placer, element, &query, count, &placed_count));
        /* A marker in a crowded room may stand even in a doorway. */
        if (ok && placed_count == 0 && query.placement == WR_PLACE_SCATTERED &&
            wr_get_keyword(element, WR_P_HIDDEN)) {
            query.excluded_uses = TAKEN_USES;
            ok = fill_candidates(placer, element, &query, 1, &placed_count);
        }
    }
    return ok;
}

/* Each anchor covers a cell of its own, so the loop ends even if a prop lists itself. */
bool wr_place_anchored_props(wr_prop_placer *placer) {
    bool ok = true;
    for (size_t i = 0; ok && i < placer->anchors.count; i++) {
        wr_anchor anchor = placer->anchors.items[i];
        for (size_t item = 0; ok && item < wr_count_items(&anchor.element, WR_P_PROPS); item++) {
            wr_element element;
            ok = wr_consume_level_budget(placer->site.context, 1) &&
                 (!wr_make_listed_element(&anchor.element, WR_P_PROPS, item, &element) ||
                  place_copies(placer, &element, &anchor.pose));
        }
    }
    placer->anchors.count = 0;
    return ok;
}

bool wr_place_prop_group(wr_prop_placer *placer, const wr_element *element) {
    return place_copies(placer, element, NULL) && wr_place_anchored_props(placer);
}
