#include "kinds/level/carve/claim.h"

static constexpr int64_t CLIP_COST_PER_CELL = 3;

/* Returns a bit for each of the 64 cells from (`x`, `y`) eastwards that is in `shape`. For a box
 * all bits are set. */
static uint64_t get_shape_word(const wr_shape *shape, int32_t x, int32_t y) {
    wr_rect rect = wr_box_to_rect(shape->box);
    if (shape->cells) {
        return x - rect.left > -64
                   ? wr_bitmap_get_clipped_word(shape->cells, x - rect.left, y - rect.top)
                   : 0;
    }
    return UINT64_MAX;
}

/* Returns a bit for each of the 64 cells from (`x`, `y`) eastwards that wr_is_rect_free rejects. */
static uint64_t get_blocked_word(const wr_level *level, const wr_cell_masks *masks, int32_t x,
                                 int32_t y) {
    if (!level->is_thick) {
        return wr_bitmap_get_clipped_word(&masks->claimed, x, y);
    }
    uint64_t blocked = wr_bitmap_get_clipped_word(&masks->solid, x, y);
    for (int32_t i = 0; i < 3 * 3; i++) {
        blocked |= wr_bitmap_get_clipped_word(&level->floor, x - 1 + i % 3, y - 1 + i / 3);
    }
    return blocked;
}

bool wr_clip_to_free_cells(const wr_level_context *context, const wr_cell_masks *masks,
                           uint32_t region, wr_shape *shape) {
    const wr_level *level = context->level;
    const wr_region *regions = context->layout->map->tree.items;
    wr_shape parent =
        wr_get_region_shape(&regions[region == context->region ? region : regions[region].parent]);
    wr_rect rect = wr_box_to_rect(shape->box);
    if (level->is_thick && !shape->cells && !parent.cells) {
        rect = wr_shift_off_wall(rect, wr_box_to_rect(parent.box));
    }
    rect = wr_intersect_rects(rect, wr_get_level_interior(level));
    bool has_irregular_wall = level->is_thick && parent.cells;
    if (wr_rect_is_empty(rect) ||
        (!shape->cells && !has_irregular_wall && wr_is_rect_free(level, masks, rect))) {
        *shape = (wr_shape){.box = wr_rect_is_empty(rect) ? (wr_box){} : wr_rect_to_box(rect)};
        return true;
    }
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_bitmap cells;
    if (!wr_bitmap_init(&cells, scratch, rect.right - rect.left, rect.bottom - rect.top) ||
        !wr_consume_level_budget(context, CLIP_COST_PER_CELL * cells.width * cells.height)) {
        return false;
    }
    uint64_t *word = cells.words;
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x += 64, word++) {
            *word = get_shape_word(shape, x, y) & ~get_blocked_word(level, masks, x, y) &
                    wr_get_low_bit_mask(rect.right - x);
            if (has_irregular_wall) {
                *word &= get_shape_word(&parent, x + 1, y) & get_shape_word(&parent, x, y + 1) &
                         get_shape_word(&parent, x + 1, y + 1);
            }
        }
    }
    return wr_make_shape_from_bitmap(scratch, &cells, rect.left, rect.top, shape);
}

bool wr_reduce_to_largest_box(const wr_level_context *context, wr_shape *shape) {
    wr_workspace workspace = wr_make_pass_workspace(context);
    wr_shape original = *shape;
    shape->cells = NULL;
    return !original.cells || wr_find_largest_cell_box(&workspace, &original, &shape->box);
}

bool wr_mark_as_walled(const wr_level_context *context, wr_cell_masks *masks,
                       const wr_shape *shape) {
    if (!wr_ensure_mask(context, &masks->claimed) || !wr_ensure_mask(context, &masks->walled)) {
        return false;
    }
    wr_set_shape_cells(&masks->claimed, shape);
    wr_set_shape_cells(&masks->walled, shape);
    return true;
}

bool wr_mark_as_retained(const wr_level_context *context, wr_cell_masks *masks,
                         const wr_shape *shape) {
    if (!wr_ensure_mask(context, &masks->retained)) {
        return false;
    }
    wr_set_shape_cells(&masks->retained, shape);
    return true;
}
