#include "kinds/level/reroll/boundary.h"

#include "kinds/level/connect/loops.h"
#include "kinds/level/furnish/entrance_tree.h"
#include "kinds/level/grid/clearance.h"
#include "kinds/level/grid/quarters.h"
#include "kinds/level/grid/shortcuts.h"
#include "kinds/level/reroll/fixed_cells.h"
#include "kinds/level/reroll/zones.h"
#include "kinds/level/routing/routing.h"
#include "kinds/level/routing/wide_passages.h"

static constexpr int64_t SHORTCUT_COST_PER_CELL = 16;

static void clear_bitmap(wr_bitmap *bitmap) {
    wr_bitmap_fill_rect(bitmap, 0, 0, bitmap->width, bitmap->height, false);
}

/* Undoes the passes that have run. */
static void clear_level(wr_level *level, wr_cell_masks *masks, wr_room_elements *elements) {
    level->rooms.count = level->doors.count = level->features.count = 0;
    *masks = (wr_cell_masks){};
    *elements = (wr_room_elements){};
    if (level->is_thick) {
        clear_bitmap(&level->floor);
    } else {
        clear_bitmap(&level->west);
        clear_bitmap(&level->north);
    }
}

/* Masks the fixed cells, and in a thick level the wall around their floor. */
static void mask_fixed_cells(const wr_level_context *context, wr_cell_masks *masks) {
    const wr_reroll *reroll = context->reroll;
    wr_level *level = context->level;
    for (uint32_t i = 0; i < wr_get_level_area(level); i++) {
        wr_cell cell = wr_get_cell_at_index(level, i);
        bool is_fixed = wr_is_cell_set(&reroll->fixed, cell);
        if (level->is_thick) {
            if (is_fixed || wr_is_near_fixed_floor(reroll, cell)) {
                wr_set_cell(&masks->solid, cell);
            }
        } else if (is_fixed || (wr_is_cell_set(&reroll->stubs, cell) &&
                                !wr_is_cell_set(&reroll->previous_rooms, cell))) {
            wr_set_cell(&masks->claimed, cell);
        }
    }
}

/* Returns whether `feature` is in the region but cannot move: stairs that join two levels, that a
 * sketch may have no other position for, or that are spaced from other flights. */
static bool is_anchored(const wr_level_context *context, wr_feature feature) {
    bool is_linked =
        feature.kind == WR_STAIRS_UP ? context->level_above != NULL : context->has_level_below;
    return wr_is_stairs(feature.kind) && wr_is_cell_mutable(context->reroll, feature.cell) &&
           (is_linked || context->sketch || wr_get_integer(context->element, WR_P_STAIR_COUNT) > 1);
}

bool wr_fix_outside(const wr_level_context *context, wr_cell_masks *masks,
                    wr_room_elements *elements) {
    const wr_reroll *reroll = context->reroll;
    wr_level *level = context->level;
    bool keeps_new_roads = reroll->is_whole_level && !context->sketch;
    if (!wr_find_fixed_cells(context, keeps_new_roads ? &(wr_bitmap){} : &masks->claimed)) {
        return false;
    }
    if (!keeps_new_roads) {
        clear_level(level, masks, elements);
    }
    bool ok = wr_ensure_mask(context, &masks->claimed) &&
              wr_ensure_mask(context, &masks->retained) &&
              (!level->is_thick || wr_ensure_mask(context, &masks->solid));
    if (ok) {
        mask_fixed_cells(context, masks);
    }
    for (size_t i = 0; ok && i < reroll->previous->features.count; i++) {
        wr_feature feature = reroll->previous->features.items[i];
        if (is_anchored(context, feature) && level->is_thick) {
            wr_set_cell(&level->floor, feature.cell);
            wr_set_cell(&masks->claimed, feature.cell);
        }
        if (is_anchored(context, feature) || wr_is_cell_set(&reroll->fixed, feature.cell)) {
            ok = wr_add_feature(context, masks, feature);
        }
    }
    return ok;
}

void wr_select_rerolled_rooms(const wr_level_context *context, wr_districts *districts) {
    wr_pending_rooms *rooms = &districts->pending_rooms;
    const wr_shape *shape = &context->reroll->shape;
    size_t count = 0;
    for (size_t i = 0; i < rooms->count; i++) {
        wr_shape region = wr_get_level_region_shape(context, rooms->items[i].region);
        wr_rect rect = wr_box_to_rect(region.box);
        wr_cell cell = {rect.left, (rect.top + rect.bottom) / 2};
        while (cell.x < rect.right && !wr_shape_has_cell(&region, cell.x, cell.y)) {
            cell.x++;
        }
        rooms->items[count] = rooms->items[i];
        count += wr_shape_has_cell(shape, cell.x, cell.y);
    }
    rooms->count = count;
}

/* Returns whether `edge` of a thin level is open once the fixed cells are restored. */
static bool is_edge_open(const wr_level_context *context, wr_edge edge) {
    const wr_reroll *reroll = context->reroll;
    wr_cell outside = edge.cell;
    wr_cell inside = wr_get_cell_before_edge(edge);
    if (wr_is_cell_mutable(reroll, outside)) {
        outside = inside;
        inside = edge.cell;
    }
    bool was_open = wr_is_cell_set(wr_get_edge_bitmap(reroll->previous, edge.side), edge.cell);
    bool is_open = wr_is_cell_set(wr_get_edge_bitmap(context->level, edge.side), edge.cell);
    if (wr_is_cell_mutable(reroll, outside)) {
        return is_open;
    }
    if (!wr_is_cell_mutable(reroll, inside) || !wr_is_cell_set(&reroll->joinable, outside)) {
        return was_open;
    }
    return is_open || (was_open && wr_is_cell_set(&reroll->stubs, inside));
}

/* Copies the fixed floor, edges and doors from the previous level, and masks them against change.
 */
[[nodiscard]] static bool restore_fixed_cells(const wr_level_context *context,
                                              wr_cell_masks *masks) {
    const wr_reroll *reroll = context->reroll;
    wr_level *level = context->level;
    if (!wr_ensure_mask(context, &masks->authored) || !wr_ensure_mask(context, &masks->features)) {
        return false;
    }
    for (size_t i = 0; i < level->floor.stride * (size_t)level->height; i++) {
        uint64_t fixed = reroll->fixed.words[i];
        level->floor.words[i] =
            (level->floor.words[i] & ~fixed) | (reroll->previous->floor.words[i] & fixed);
        masks->authored.words[i] |= fixed;
        masks->features.words[i] |= fixed;
        masks->retained.words[i] |= fixed;
    }
    for (uint32_t i = 0; !level->is_thick && i < 2 * wr_get_level_area(level); i++) {
        wr_edge edge = {wr_get_cell_at_index(level, i / 2), (wr_side)(i % 2)};
        (is_edge_open(context, edge) ? wr_open_edge : wr_close_edge)(level, edge);
    }
    for (size_t i = 0; i < reroll->previous->doors.count; i++) {
        const wr_door *door = &reroll->previous->doors.items[i];
        if (wr_is_door_fixed(reroll, door) && !wr_copy_door(context, masks, door)) {
            return false;
        }
    }
    return true;
}

/* Returns whether the region is connected by itself before the fixed cells are restored. */
static bool is_connected_alone(const wr_level_context *context, const wr_cell_masks *masks) {
    return !wr_is_routed(context, masks) && context->level->is_thick &&
           wr_get_requested_loop_count(context) > 0;
}

void wr_widen_stubs(const wr_level_context *context, wr_cell_masks *masks) {
    const wr_reroll *reroll = context->reroll;
    wr_level *level = context->level;
    for (uint32_t i = 0; i < wr_get_level_area(level); i++) {
        wr_rect body =
            wr_get_body_rect(wr_get_cell_at_index(level, i), wr_get_corridor_width(context));
        if (wr_is_any_cell_set(&reroll->stubs, body) && wr_is_any_cell_set(&reroll->fixed, body) &&
            wr_is_rect_open(reroll->previous, body)) {
            wr_carve_open_rect(level, masks, body);
        }
    }
}

bool wr_carve_stubs(const wr_level_context *context, wr_cell_masks *masks) {
    const wr_reroll *reroll = context->reroll;
    wr_level *level = context->level;
    for (uint32_t i = 0; i < wr_get_level_area(level); i++) {
        wr_cell cell = wr_get_cell_at_index(level, i);
        if (wr_is_cell_set(&reroll->stubs, cell)) {
            wr_set_cell(&level->floor, cell);
            wr_set_cell(&masks->claimed, cell);
            wr_set_cell(&masks->retained, cell);
        }
        /* A passage may run along fixed floor where one did. */
        if (level->is_thick && wr_is_cell_mutable(reroll, cell) &&
            wr_is_cell_set(&reroll->previous->floor, cell) &&
            wr_is_near_fixed_floor(reroll, cell)) {
            wr_bitmap_clear_bit(&masks->solid, cell.x, cell.y);
        }
    }
    return is_connected_alone(context, masks) || restore_fixed_cells(context, masks);
}

/* Returns whether a wall of `cell` of a thin level may be opened towards the region. */
static bool can_join(const wr_reroll *reroll, wr_cell cell) {
    return wr_is_cell_mutable(reroll, cell) || wr_is_cell_set(&reroll->joinable, cell);
}

bool wr_confine_fill(const wr_level_context *context, const wr_cell_masks *masks,
                     wr_kruskal_options *options) {
    const wr_reroll *reroll = context->reroll;
    const wr_level *level = context->level;
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_bitmap passages;
    wr_bitmap *barred = WR_NEW(scratch, wr_bitmap, 2);
    if (!barred || !wr_bitmap_init(&passages, scratch, level->width, level->height) ||
        !wr_bitmap_init(&barred[WR_WEST], scratch, level->width + 1, level->height) ||
        !wr_bitmap_init(&barred[WR_NORTH], scratch, level->width, level->height + 1)) {
        return false;
    }
    for (uint32_t i = 0; i < wr_get_level_area(level); i++) {
        wr_cell cell = wr_get_cell_at_index(level, i);
        if (wr_is_cell_mutable(reroll, cell) && !wr_is_cell_set(&masks->walled, cell)) {
            wr_set_cell(&passages, cell);
        }
        for (wr_side side = WR_WEST; side <= WR_NORTH; side++) {
            wr_cell before = wr_get_cell_before_edge((wr_edge){cell, side});
            if (!(wr_is_cell_mutable(reroll, cell) && can_join(reroll, before)) &&
                !(wr_is_cell_mutable(reroll, before) && can_join(reroll, cell))) {
                wr_set_cell(&barred[side], cell);
            }
        }
    }
    wr_kruskal_options region_options = *options;
    region_options.shape.cells = &passages;
    options->barred_west = &barred[WR_WEST];
    options->barred_north = &barred[WR_NORTH];
    return wr_get_requested_loop_count(context) == 0 ||
           wr_run_kruskal(&region_options, scratch, &(size_t){0});
}

bool wr_find_looped_quarters(const wr_level_context *context, const wr_level *level,
                             unsigned *quarters) {
    wr_grid_components walls;
    *quarters = 0;
    if (wr_is_single_line(level)) {
        return true;
    }
    if (!wr_find_wall_components(level, wr_get_pass_scratch(context), &walls)) {
        return false;
    }
    uint32_t border = wr_find_component(&walls, (wr_cell){0, 0});
    for (int quarter = 0; quarter < WR_QUARTER_COUNT; quarter++) {
        wr_rect rect = wr_get_quarter_rect(level, quarter);
        for (wr_cell corner = {0, rect.top}; corner.y < rect.bottom; corner.y++) {
            for (corner.x = rect.left; corner.x < rect.right && !(*quarters >> quarter & 1);
                 corner.x++) {
                *quarters |= (unsigned)(wr_corner_has_wall(level, corner) &&
                                        wr_find_component(&walls, corner) != border)
                             << quarter;
            }
        }
    }
    return true;
}

/* Adds shortcuts in the region until the level has its loops, in the quarters that had one. */
[[nodiscard]] static bool replace_lost_loops(const wr_level_context *context,
                                             const wr_cell_masks *masks) {
    const wr_reroll *reroll = context->reroll;
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_level level = *context->level;
    int64_t requested_count = wr_get_requested_loop_count(context);
    wr_shortcut_request request = {
        .count = requested_count - wr_compute_loop_count(wr_count_level_elements(&level), 1),
        .seed = wr_derive_seed(WR_DERIVE_NAMED_SEED(context->element->seed, "loops"),
                               wr_bitmap_count_bits(&masks->claimed))};
    unsigned previous_quarters = 0, quarters = 0;
    if (requested_count >= WR_QUARTER_COUNT &&
        (!wr_find_looped_quarters(context, reroll->previous, &previous_quarters) ||
         !wr_find_looped_quarters(context, &level, &quarters))) {
        return false;
    }
    request.quarters = previous_quarters & ~quarters;
    request.count = WR_MAX(request.count, wr_count_bits(request.quarters));
    if (request.count == 0) {
        return true;
    }
    /* A wall of a thin level is opened only between two floor cells that are not both solid. */
    if (!level.is_thick && !wr_bitmap_unshare_words(&level.floor, scratch)) {
        return false;
    }
    for (size_t i = 0; !level.is_thick && i < level.floor.stride * (size_t)level.height; i++) {
        level.floor.words[i] &= ~reroll->fixed.words[i] | reroll->joinable.words[i];
    }
    return wr_consume_budget_per_cell(context, SHORTCUT_COST_PER_CELL) &&
           wr_add_shortcuts(&level, level.is_thick ? &masks->solid : &reroll->fixed, request,
                            scratch) >= 0;
}

/* Returns whether a route has opened a wall of a thin level that must stay. */
static bool has_breached_outside(const wr_level_context *context) {
    const wr_level *level = context->level;
    for (uint32_t i = 0; !level->is_thick && i < 2 * wr_get_level_area(level); i++) {
        wr_edge edge = {wr_get_cell_at_index(level, i / 2), (wr_side)(i % 2)};
        if (wr_is_cell_set(wr_get_edge_bitmap(level, edge.side), edge.cell) &&
            !is_edge_open(context, edge)) {
            return true;
        }
    }
    return false;
}

/* Records the doorways of the wide doors that are fixed. Returns false if allocation fails. */
[[nodiscard]] static bool record_fixed_doorways(const wr_level_context *context,
                                                wr_cell_masks *masks) {
    const wr_level *level = context->level;
    bool ok = true;
    for (size_t i = 0; ok && i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        wr_passage_end end = {wr_get_cell_before_edge((wr_edge){door->cell, door->side}),
                              wr_rotate_clockwise((wr_direction)door->side, 2)};
        ok = door->extra_width == 0 ||
             wr_add_wide_passage(context, masks,
                                 (wr_wide_passage){{end, end}, wr_get_door_width(door)});
    }
    return ok;
}

bool wr_restore_outside(const wr_level_context *context, wr_cell_masks *masks) {
    if (wr_is_routed(context, masks)) { /* The routes have connected it and added its loops. */
        return has_breached_outside(context) ? wr_reject_reroll(context)
                                             : record_fixed_doorways(context, masks);
    }
    wr_zones zones;
    return (!is_connected_alone(context, masks) || restore_fixed_cells(context, masks)) &&
           wr_find_zones(context, context->level, (wr_barriers){}, &zones) &&
           (zones.count == 1 || wr_reject_reroll(context)) && replace_lost_loops(context, masks);
}

bool wr_protect_outside(const wr_level_context *context, wr_level_analysis *analysis) {
    const wr_level *level = context->level;
    if (!wr_ensure_entrance_tree(context, analysis)) {
        return false;
    }
    context->reroll->hidden_cell_count = 0;
    for (uint32_t i = 0; i < wr_get_level_area(level); i++) {
        wr_cell cell = wr_get_cell_at_index(level, i);
        context->reroll->hidden_cell_count +=
            wr_is_cell_set(&level->floor, cell) && wr_is_cell_hidden(analysis, i);
        if (wr_is_cell_set(&level->floor, cell) && wr_is_cell_set(&context->reroll->fixed, cell)) {
            wr_flag_path_to_root(analysis->tree, analysis->tree->bfs.visits[i].branch,
                                 WR_SUBTREE_HAS_FIXED_FLOOR);
        }
    }
    return true;
}
