#include "kinds/level/carve/room_batch.h"

#include "kinds/level/carve/claim.h"
#include "kinds/level/carve/outline.h"
#include "layout/fixed_size.h"

/* Records one word's `columns` of a room, at the word indices of its first row, `top`, and of the
 * row below its last, `bottom`. `first_column` is its leftmost column if that is in this word. */
static inline void toggle_columns(const wr_room_batch *batch, size_t top, size_t bottom,
                                  uint64_t columns, uint64_t first_column) {
    batch->floor_toggles[top] ^= columns;
    batch->floor_toggles[bottom] ^= columns;
    if (batch->first_rows) {
        batch->first_column_toggles[top] ^= first_column;
        batch->first_column_toggles[bottom] ^= first_column;
        batch->first_rows[top] |= columns;
    }
}

/* Records the room `rect` in `batch`. */
static inline void toggle_rect(const wr_room_batch *batch, wr_rect rect) {
    size_t top = (size_t)rect.top * batch->stride;
    size_t bottom = (size_t)rect.bottom * batch->stride;
    size_t word = (size_t)rect.left / 64;
    uint64_t first_column = (uint64_t)1 << (rect.left & 63);
    uint64_t columns = 0 - first_column;
    for (; word < (size_t)rect.right / 64; word++, columns = UINT64_MAX, first_column = 0) {
        toggle_columns(batch, top + word, bottom + word, columns, first_column);
    }
    toggle_columns(batch, top + word, bottom + word, columns & wr_get_low_bit_mask(rect.right & 63),
                   first_column);
}

bool wr_init_room_batch(const wr_level_context *context, wr_cell_masks *masks,
                        wr_room_batch *batch) {
    const wr_level *level = context->level;
    size_t stride = (size_t)level->width / 64 + 1;
    size_t word_count = stride * ((size_t)level->height + 1);
    uint64_t *words = WR_NEW_ZEROED(wr_get_pass_scratch(context), uint64_t,
                                    level->is_thick ? word_count : 3 * word_count);
    *batch = (wr_room_batch){
        .has_obstacles = masks->claimed.words != NULL, .stride = stride, .floor_toggles = words};
    if (!words || level->is_thick) {
        return words != NULL;
    }
    batch->first_column_toggles = words + word_count;
    batch->first_rows = words + 2 * word_count;
    return wr_ensure_mask(context, &masks->claimed) && wr_ensure_mask(context, &masks->walled);
}

void wr_carve_room_batch(const wr_level *level, wr_cell_masks *masks, wr_room_batch batch) {
    const wr_level local = *level; /* A copy, which no store can alias. */
    for (size_t word = 0; word < local.floor.stride; word++) {
        uint64_t rooms = 0;
        uint64_t first_columns = 0;
        for (int32_t y = 0; y < local.height; y++) {
            size_t index = (size_t)y * batch.stride + word;
            rooms ^= batch.floor_toggles[index];
            wr_bitmap_get_row(&local.floor, y)[word] |= rooms;
            if (!local.is_thick) {
                first_columns ^= batch.first_column_toggles[index];
                wr_bitmap_get_row(&local.west, y)[word] |= rooms & ~first_columns;
                wr_bitmap_get_row(&local.north, y)[word] |= rooms & ~batch.first_rows[index];
                wr_bitmap_get_row(&masks->claimed, y)[word] |= rooms;
                wr_bitmap_get_row(&masks->walled, y)[word] |= rooms;
            }
        }
    }
}

const wr_pending_room *wr_batch_rooms(const wr_level_context *context, const wr_cell_masks *masks,
                                      wr_room_elements *elements, const wr_pending_room *first,
                                      const wr_pending_room *end, wr_room_batch batch,
                                      int64_t *cells_left) {
    wr_level *level = context->level;
    size_t room_count = elements->by_room.count;
    const wr_region *regions = context->layout->map->tree.items;
    const wr_rect interior = wr_get_level_interior(level);
    const bool is_thick = level->is_thick;
    bool declares_shape = true;
    int64_t remaining_area = *cells_left;
    const wr_pending_room *room = first;
    for (; room < end && !room->is_prefab; room++) {
        const wr_element *element = &room->element;
        if (room == first || element->style != room[-1].element.style) {
            if (wr_is_declared(element, WR_P_PILLARS) || wr_may_have_fixed_size(element)) {
                break;
            }
            declares_shape = wr_is_declared(element, WR_P_SHAPE);
            wr_record_room_style(elements, element);
        }
        const wr_region *region = &regions[room->region];
        const wr_region *parent = &regions[region->parent];
        if ((region->flags | parent->flags) & WR_REGION_HAS_SHAPE) {
            break;
        }
        wr_rect rect = wr_intersect_rects(
            is_thick ? wr_shift_off_wall(region->rect, parent->rect) : region->rect, interior);
        int64_t area = (int64_t)(rect.right - rect.left) * (rect.bottom - rect.top);
        if (rect.right - rect.left < 2 || rect.bottom - rect.top < 2 || area > remaining_area) {
            continue;
        }
        if ((declares_shape && wr_get_room_outline(element, rect) != WR_OUTLINE_RECTANGLE) ||
            (batch.has_obstacles && !wr_is_rect_free(level, masks, rect))) {
            break;
        }
        remaining_area -= area;
        toggle_rect(&batch, rect);
        wr_set_room(level, elements, room_count++, room, (wr_shape){.box = wr_rect_to_box(rect)});
    }
    level->rooms.count = elements->by_room.count = room_count;
    *cells_left = remaining_area;
    return room;
}
