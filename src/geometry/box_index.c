#include "geometry/box_index.h"

#include "base/bitmap.h"
#include "base/sort.h"
#include "geometry/polygon.h"

/* Up to this many boxes are indexed in their given order, which costs less than sorting them. */
constexpr size_t MAX_UNSORTED_COUNT = (size_t)WR_INDEX_FAN_OUT * WR_INDEX_FAN_OUT;

constexpr size_t MAX_TOP_LEVEL_COUNT = (size_t)2 * WR_INDEX_FAN_OUT;
static_assert(MAX_TOP_LEVEL_COUNT <= 32, "a search keeps one bit of a uint32_t for each node");

static wr_box get_total_bounds(const wr_box *boxes, size_t count) {
    wr_box bounds = WR_EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        bounds = wr_unite_boxes(bounds, boxes[i]);
    }
    return bounds;
}

/* Replaces level 0 of `index` with a copy in Z-order, so that the boxes of a group are close
 * together. Returns false if allocation fails. */
[[nodiscard]] static bool sort_by_morton_code(wr_box_index *index, wr_arena *arena) {
    size_t count = index->counts[0];
    const wr_box *boxes = index->levels[0];
    wr_box *ordered = WR_NEW(arena, wr_box, count);
    uint32_t *ids = WR_NEW(arena, uint32_t, count);
    wr_arena_mark mark = wr_arena_get_mark(arena);
    wr_sort_entry *entries = WR_NEW(arena, wr_sort_entry, count);
    if (!ordered || !ids || !entries) {
        return false;
    }
    wr_box bounds = get_total_bounds(boxes, count);
    double scale = UINT32_MAX / wr_get_longer_side(bounds);
    for (uint32_t i = 0; i < count; i++) {
        wr_point center = wr_get_box_center(boxes[i]);
        uint32_t x = (uint32_t)wr_clamp((center.x - bounds.left) * scale, 0, UINT32_MAX);
        uint32_t y = (uint32_t)wr_clamp((center.y - bounds.top) * scale, 0, UINT32_MAX);
        entries[i] = (wr_sort_entry){wr_spread_bits(x) | wr_spread_bits(y) << 1, i};
    }
    if (!wr_sort_entries(entries, count, arena)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        ids[i] = entries[i].index;
        ordered[i] = boxes[ids[i]];
    }
    wr_arena_rewind(arena, mark);
    index->levels[0] = ordered;
    index->ids = ids;
    return true;
}

bool wr_build_box_index(wr_box_index *index, wr_arena *arena, const wr_box *boxes, size_t count) {
    *index = (wr_box_index){.levels = {boxes}, .counts = {(uint32_t)count}};
    if (count > MAX_UNSORTED_COUNT && !sort_by_morton_code(index, arena)) {
        return false;
    }
    while (count > MAX_TOP_LEVEL_COUNT) {
        size_t group_count = (count + WR_INDEX_FAN_OUT - 1) / WR_INDEX_FAN_OUT;
        wr_box *level = WR_NEW(arena, wr_box, group_count);
        if (!level) {
            return false;
        }
        for (size_t i = 0; i < group_count; i++) {
            size_t first = i * WR_INDEX_FAN_OUT;
            size_t member_count = WR_MIN(count - first, (size_t)WR_INDEX_FAN_OUT);
            level[i] = get_total_bounds(index->levels[index->top_level] + first, member_count);
        }
        index->top_level++;
        WR_ASSERT(index->top_level < WR_INDEX_MAX_HEIGHT);
        index->levels[index->top_level] = level;
        index->counts[index->top_level] = (uint32_t)group_count;
        count = group_count;
    }
    return true;
}

bool wr_index_shapes(wr_box_index *index, wr_arena *arena, const wr_shape *shapes, size_t count) {
    wr_box *boxes = WR_NEW(arena, wr_box, count);
    for (size_t i = 0; boxes && i < count; i++) {
        boxes[i] = shapes[i].box;
    }
    return boxes && wr_build_box_index(index, arena, boxes, count);
}

bool wr_index_edges(wr_box_index *index, wr_arena *arena, const wr_polygon *polygon,
                    const wr_segment **edges) {
    wr_box *boxes = WR_NEW(arena, wr_box, wr_count_edges(polygon));
    wr_segment *segments = WR_NEW(arena, wr_segment, wr_count_edges(polygon));
    if (!boxes || !segments) {
        return false;
    }
    size_t count = 0;
    for (wr_edge_iterator iterator = {polygon}; wr_next_edge(&iterator); count++) {
        segments[count] = iterator.segment;
        boxes[count] = wr_get_segment_bounds(iterator.segment);
    }
    *edges = segments;
    return wr_build_box_index(index, arena, boxes, count);
}
