#include "kinds/level/symmetry/twins.h"

#include "kinds/level/carve/claim.h"
#include "kinds/level/carve/room_count.h"
#include "kinds/level/reroll/state.h"

/* Returns whether `cell` keeps rooms away. */
static bool is_obstacle(const wr_level *level, const wr_cell_masks *masks, wr_cell cell) {
    return level->is_thick
               ? wr_is_cell_set(&level->floor, cell) || wr_is_cell_set(&masks->solid, cell)
               : wr_is_cell_set(&masks->claimed, cell);
}

const wr_mirror *wr_find_twin_mirror(const wr_level_context *context, const wr_cell_masks *masks,
                                     wr_rect rect) {
    const wr_level *level = context->level;
    const wr_mirror *mirror = wr_find_mirror(level, masks, (wr_cell){rect.left, rect.top});
    size_t room_count =
        level->rooms.count + (context->reroll ? context->reroll->kept_room_count : 0);
    wr_rect walled = wr_inflate_rect(rect, level->is_thick);
    if (!mirror || !wr_rect_has_cell(mirror->rect, (wr_cell){rect.right - 1, rect.bottom - 1}) ||
        !wr_rect_is_empty(wr_intersect_rects(walled, wr_reflect_rect(mirror, rect))) ||
        wr_get_requested_room_count(context->element) == room_count + 1) {
        return NULL;
    }
    for (wr_cell cell = {0, walled.top}; cell.y < walled.bottom; cell.y++) {
        for (cell.x = walled.left; cell.x < walled.right; cell.x++) {
            wr_cell twin = wr_reflect_origin(mirror, wr_make_rect_from_cells(cell, cell));
            if (is_obstacle(level, masks, twin) && !is_obstacle(level, masks, cell)) {
                return NULL;
            }
        }
    }
    return mirror;
}

const wr_pending_room *wr_make_twin_room(const wr_level_context *context,
                                         const wr_pending_room *room) {
    wr_pending_room twin = {
        wr_reseed_element(&room->element, WR_DERIVE_NAMED_SEED(room->element.seed, "twin")),
        WR_NO_REGION, room->is_prefab};
    return wr_copy_items(context->arena, &twin, 1, sizeof twin);
}

bool wr_carve_twin_room(const wr_level_context *context, wr_cell_masks *masks,
                        wr_room_elements *elements, const wr_mirror *mirror,
                        const wr_pending_room *room, size_t first_feature) {
    wr_level *level = context->level;
    wr_room original = level->rooms.items[level->rooms.count - 1];
    wr_room_outline outline = original.is_cave    ? WR_OUTLINE_CAVE
                              : original.is_round ? WR_OUTLINE_ROUND
                                                  : WR_OUTLINE_RECTANGLE;
    const wr_pending_room *twin = wr_make_twin_room(context, room);
    wr_shape shape;
    if (!twin || !wr_reflect_shape(mirror, &original.shape, context->layout->arena, &shape)) {
        return false;
    }
    wr_carve_shape(level, &shape);
    bool ok = (level->is_thick || wr_mark_as_walled(context, masks, &shape)) &&
              wr_add_room(context, elements, twin, &shape, outline);
    for (size_t i = first_feature, end = level->features.count; ok && i < end; i++) {
        wr_feature pillar = level->features.items[i];
        pillar.cell = wr_reflect_origin(mirror, wr_make_rect_from_cells(pillar.cell, pillar.cell));
        ok =
            wr_is_cell_set(&masks->features, pillar.cell) || wr_add_feature(context, masks, pillar);
    }
    return ok;
}
