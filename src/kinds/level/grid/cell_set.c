#include "kinds/level/grid/cell_set.h"

void wr_set_shape_cells(wr_bitmap *bitmap, const wr_shape *shape) {
    wr_rect rect = wr_box_to_rect(shape->box);
    if (!shape->cells) {
        wr_set_rect_cells(bitmap, rect);
        return;
    }

    for (int32_t y = rect.top; y < rect.bottom; y++) {
        const uint64_t *row = wr_bitmap_get_row(shape->cells, y - rect.top);

        for (size_t word = 0; word * 64 < (size_t)(rect.right - rect.left); word++) {
            wr_bitmap_or_word(bitmap, rect.left + (int32_t)word * 64, y, row[word]);
        }
    }
}

void wr_label_shape_cells(const wr_level *level, const wr_shape *shape, uint32_t label,
                          uint32_t *labels) {
    wr_rect rect = wr_box_to_rect(shape->box);
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        uint32_t *row = labels + wr_get_cell_index(level, (wr_cell){0, y});
        for (int32_t x = rect.left; x < rect.right; x++) {
            if (!shape->cells || wr_bitmap_get_bit(shape->cells, x - rect.left, y - rect.top)) {
                row[x] = label;
            }
        }
    }
}

bool wr_is_any_cell_set(const wr_bitmap *bitmap, wr_rect rect) {
    rect = wr_intersect_rects(rect, (wr_rect){0, 0, bitmap->width, bitmap->height});
    for (int32_t x = rect.left; x < rect.right; x = (x | 63) + 1) {
        uint64_t columns = 0;
        for (int32_t y = rect.top; y < rect.bottom; y++) {
            columns |= wr_bitmap_get_row(bitmap, y)[x >> 6];
        }
        if (rect.right <= (x | 63)) {
            columns &= ~(UINT64_MAX << (rect.right & 63));
        }
        if (columns >> (x & 63)) {
            return true;
        }
    }
    return false;
}

bool wr_extract_component(wr_bitmap *bitmap, wr_cell start, wr_arena *arena,
                          wr_cell_list *component) {
    component->count = 0;
    wr_bitmap_clear_bit(bitmap, start.x, start.y);
    bool ok = WR_PUSH(arena, component, start);
    for (size_t i = 0; ok && i < component->count; i++) {
        for (wr_direction direction = 0; ok && direction < 4; direction++) {
            wr_cell next = wr_step_cell(component->items[i], direction, 1);
            if (wr_is_cell_set(bitmap, next)) {
                wr_bitmap_clear_bit(bitmap, next.x, next.y);
                ok = WR_PUSH(arena, component, next);
            }
        }
    }
    return ok;
}
