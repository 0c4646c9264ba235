#include "kinds/level/routing/wide_passages.h"

#include "kinds/level/furnish/entrance_tree.h"

bool wr_add_wide_passage(const wr_level_context *context, wr_cell_masks *masks,
                         wr_wide_passage passage) {
    const wr_level *level = context->level;
    if (!masks->wide_passages) {
        wr_wide_passages passages = {
            .numbers = WR_NEW_ZEROED(context->arena, uint32_t, 2 * wr_get_level_area(level))};
        masks->wide_passages =
            passages.numbers ? wr_copy_items(context->arena, &passages, 1, sizeof passages) : NULL;
    }
    wr_wide_passages *passages = masks->wide_passages;
    if (!passages || !WR_PUSH(context->arena, &passages->list, passage)) {
        return false;
    }
    for (size_t end = 0; end < 2; end++) {
        wr_edge edge = wr_get_passage_door_edge(level, passage.ends[end]);
        passages->numbers[wr_get_edge_index(level, edge)] = (uint32_t)passages->list.count;
    }
    return true;
}

/* Returns whether the doorway of `width` that begins at `edge` has wall at both ends. */
static bool is_between_walls(const wr_level *level, wr_edge edge, int32_t width) {
    wr_direction backward = (wr_direction)!edge.side;
    wr_cell after = wr_step_cell(edge.cell, backward, -width);
    return level->is_thick
               ? !wr_is_cell_set(&level->floor, wr_step_cell(edge.cell, backward, 1)) &&
                     !wr_is_cell_set(&level->floor, after)
               : wr_corner_has_wall(level, edge.cell) && wr_corner_has_wall(level, after);
}

/* Opens or closes all but the first cell or edge of the doorway of `width` at `edge`. */
static void set_doorway_open(wr_level *level, wr_edge edge, int32_t width, bool is_open) {
    wr_bitmap bitmap = level->is_thick ? level->floor : *wr_get_edge_bitmap(level, edge.side);
    wr_direction backward = (wr_direction)!edge.side;
    wr_rect rect = wr_make_rect_from_cells(wr_step_cell(edge.cell, backward, -1),
                                           wr_step_cell(edge.cell, backward, 1 - width));
    wr_bitmap_fill_rect(&bitmap, rect.left, rect.top, rect.right, rect.bottom, is_open);
}

/* Opens or closes every doorway that `passages->numbers` has. */
static void set_doorways_open(wr_level *level, const wr_wide_passages *passages, bool is_open) {
    for (size_t i = 0; i < 2 * passages->list.count; i++) {
        const wr_wide_passage *passage = &passages->list.items[i / 2];
        wr_edge edge = wr_get_passage_door_edge(level, passage->ends[i % 2]);
        if (passages->numbers[wr_get_edge_index(level, edge)] > 0) {
            set_doorway_open(level, edge, passage->width, is_open);
        }
    }
}

bool wr_narrow_doorways(const wr_level_context *context, wr_cell_masks *masks) {
    wr_level *level = context->level;
    wr_wide_passages *passages = masks->wide_passages;
    for (size_t i = 0; i < 2 * passages->list.count; i++) {
        wr_wide_passage *passage = &passages->list.items[i / 2];
        wr_edge edge = wr_get_passage_door_edge(level, passage->ends[i % 2]);
        if (!is_between_walls(level, edge, passage->width)) {
            passages->numbers[wr_get_edge_index(level, edge)] = 0;
            passage->is_concealable = false;
        }
    }
    if (context->extra_corridor_width > 0 &&
        !wr_find_narrow_gaps(context, &passages->narrow_gaps)) {
        return false;
    }
    set_doorways_open(level, passages, false);
    return true;
}

bool wr_restore_doorways(const wr_level_context *context, const wr_cell_masks *masks,
                         wr_level_analysis *analysis) {
    bool ok = wr_ensure_entrance_tree(context, analysis);
    set_doorways_open(context->level, masks->wide_passages, true);
    analysis->is_narrowed = true;
    return ok;
}
