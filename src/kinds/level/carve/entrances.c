#include "kinds/level/carve/entrances.h"

#include "kinds/level/contents.h"

/* Makes `cell` of a thick level floor, for an opening or for stairs that arrive from above. */
[[nodiscard]] static bool carve_landing(const wr_level_context *context, wr_cell_masks *masks,
                                        wr_cell cell) {
    wr_bitmap *floor = &context->level->floor;
    if (!wr_ensure_mask(context, &masks->claimed)) {
        return false;
    }
    wr_set_cell(floor, cell);
    wr_set_cell(&masks->claimed, cell);
    /* No tunnel can reach a corner of the level, so stairs there get a neighbor that one can. */
    if (cell.y == 0 || cell.y == floor->height - 1) {
        wr_set_cell(floor, (wr_cell){WR_MAX(WR_MIN(cell.x, floor->width - 2), 1), cell.y});
    }
    /* Floor that touches `cell` only diagonally is joined to it by one more tile. */
    for (wr_cell joint; wr_find_diagonal_joint(context->level, &masks->solid, cell, &joint);) {
        wr_set_cell(floor, joint);
    }
    return true;
}

/* Opens the border at the opening with index `opening`. In a thick level the cell behind the gap
 * becomes floor too, since tunnels avoid the border. */
[[nodiscard]] static bool carve_opening(const wr_level_context *context, wr_cell_masks *masks,
                                        size_t opening) {
    wr_edge edge = context->openings[opening];
    if (!context->level->is_thick) {
        wr_open_edge(context->level, edge);
        return true;
    }
    wr_cell gap = wr_get_opening_cell(context, opening);
    int32_t inward_steps = wr_are_cells_equal(gap, edge.cell) ? -1 : 1;
    wr_set_cell(&context->level->floor, gap);
    return carve_landing(context, masks, wr_step_cell(gap, (wr_direction)edge.side, inward_steps));
}

bool wr_carve_fixed_entrances(const wr_level_context *context, wr_cell_masks *masks) {
    if (!wr_ensure_mask(context, &masks->retained) || !wr_ensure_mask(context, &masks->features)) {
        return false;
    }
    /* Wide corridors get their landings from wr_carve_landings. */
    bool is_narrow = context->extra_corridor_width == 0;
    for (size_t i = 0; i < context->opening_count; i++) {
        wr_set_cell(&masks->retained, wr_get_opening_cell(context, i));
        wr_set_cell(&masks->features, wr_get_opening_cell(context, i));
        if (is_narrow && !carve_opening(context, masks, i)) {
            return false;
        }
    }
    for (size_t i = 0; context->level_above && i < context->level_above->features.count; i++) {
        wr_feature feature = context->level_above->features.items[i];
        if (feature.kind == WR_STAIRS_DOWN &&
            (!wr_add_feature(context, masks,
                             (wr_feature){.cell = feature.cell, .kind = WR_STAIRS_UP}) ||
             (is_narrow && context->level->is_thick &&
              !carve_landing(context, masks, feature.cell)))) {
            return false;
        }
    }
    return true;
}
