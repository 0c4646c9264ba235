#include "kinds/level/symmetry/mirror.h"

bool wr_add_mirror(const wr_level_context *context, wr_cell_masks *masks, wr_mirror mirror) {
    if (!masks->mirrors) {
        wr_mirrors mirrors = {
            .numbers = WR_NEW_ZEROED(context->arena, uint32_t, wr_get_level_area(context->level))};
        masks->mirrors =
            mirrors.numbers ? wr_copy_items(context->arena, &mirrors, 1, sizeof mirrors) : NULL;
    }
    if (!masks->mirrors || !WR_PUSH(context->arena, &masks->mirrors->list, mirror)) {
        return false;
    }
    wr_label_shape_cells(context->level, &(wr_shape){.box = wr_rect_to_box(mirror.rect)},
                         (uint32_t)masks->mirrors->list.count, masks->mirrors->numbers);
    return true;
}

wr_rect wr_center_on_mirror(const wr_mirror *mirror, wr_rect rect, int32_t length) {
    int32_t sum = wr_get_doubled_center(mirror);
    int32_t high = (sum + length + 1) / 2;
    return mirror->axis == WR_X ? (wr_rect){sum - high, rect.top, high, rect.bottom}
                                : (wr_rect){rect.left, sum - high, rect.right, high};
}

bool wr_reflect_shape(const wr_mirror *mirror, const wr_shape *shape, wr_arena *arena,
                      wr_shape *twin) {
    const wr_bitmap *cells = shape->cells;
    *twin = (wr_shape){.box = wr_rect_to_box(wr_reflect_rect(mirror, wr_box_to_rect(shape->box)))};
    if (!cells) {
        return true;
    }
    wr_bitmap *reflected = WR_NEW(arena, wr_bitmap, 1);
    if (!reflected || !wr_bitmap_init(reflected, arena, cells->width, cells->height)) {
        return false;
    }
    for (int32_t y = 0; y < cells->height; y++) {
        for (int32_t x = 0; x < cells->width; x++) {
            if (wr_bitmap_get_bit(cells, x, y)) {
                wr_bitmap_set_bit(reflected, mirror->axis == WR_X ? cells->width - 1 - x : x,
                                  mirror->axis == WR_Y ? cells->height - 1 - y : y);
            }
        }
    }
    twin->cells = reflected;
    return true;
}

wr_edge wr_reflect_door_edge(const wr_level *level, const wr_cell_masks *masks, wr_edge edge,
                             int32_t width) {
    const wr_mirror *mirror = wr_find_mirror(level, masks, edge.cell);
    if (!mirror) {
        return edge;
    }
    /* In a thin level the door is a line, with no extent across its wall. */
    wr_cell size = {edge.side == WR_NORTH ? width : level->is_thick,
                    edge.side == WR_WEST ? width : level->is_thick};
    wr_rect rect = {edge.cell.x, edge.cell.y, edge.cell.x + size.x, edge.cell.y + size.y};
    wr_cell twin = wr_reflect_origin(mirror, rect);
    return wr_rect_has_cell(mirror->rect, twin) ? (wr_edge){twin, edge.side} : edge;
}
