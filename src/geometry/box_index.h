/* A static spatial index that finds the boxes intersecting a query box in logarithmic time. */
#ifndef WR_GEOMETRY_BOX_INDEX_H
#define WR_GEOMETRY_BOX_INDEX_H

#include "geometry/point.h"

constexpr int WR_INDEX_FAN_OUT = 8;
constexpr int WR_INDEX_MAX_HEIGHT = 11;

/* A packed R-tree. Level 0 holds the boxes, and each higher box bounds up to WR_INDEX_FAN_OUT boxes
 * of the level below. */
typedef struct wr_box_index {
    const wr_box *levels[WR_INDEX_MAX_HEIGHT];
    uint32_t counts[WR_INDEX_MAX_HEIGHT];
    const uint32_t *ids; /* The caller's index of each box of level 0; NULL if not reordered. */
    int top_level;
} wr_box_index;

/* Builds an `index` of `count` `boxes`, which must outlive it. Returns false if allocation
 * fails. */
[[nodiscard]] bool wr_build_box_index(wr_box_index *index, wr_arena *arena, const wr_box *boxes,
                                      size_t count);

/* Builds an `index` of the bounds of `shapes`. Returns false if allocation fails. */
[[nodiscard]] bool wr_index_shapes(wr_box_index *index, wr_arena *arena, const wr_shape *shapes,
                                   size_t count);

/* Builds an `index` of the edges of `polygon`, and stores in `*edges` the array that its ids refer
 * to. Returns false if allocation fails. */
[[nodiscard]] bool wr_index_edges(wr_box_index *index, wr_arena *arena, const wr_polygon *polygon,
                                  const wr_segment **edges);

/* The state of a query:
 *
 *     wr_box_search search = wr_box_search_start(&index, box);
 *     for (uint32_t found = 0; wr_box_search_next(&search, &found);) {
 *
 * The caller may shrink `box` between results, but may then still get boxes that intersect only
 * the earlier one. */
typedef struct wr_box_search {
    const wr_box_index *index;
    wr_box box;
    int level;
    /* For each level, the current group's first node, and a bit for each node left to visit. */
    uint32_t group_starts[WR_INDEX_MAX_HEIGHT];
    uint32_t pending_masks[WR_INDEX_MAX_HEIGHT];
} wr_box_search;

/* Makes the `count` nodes from `first` the current group of `level`. It tests them all at once,
 * because a branch per node would be mispredicted too often. */
static inline void wr_box_search_enter(wr_box_search *search, int level, uint32_t first,
                                       uint32_t count) {
    const wr_box *boxes = search->index->levels[level] + first;
    wr_box box = search->box;
    uint32_t hit_mask = 0;
    while (count-- > 0) {
        hit_mask = hit_mask << 1 | wr_do_boxes_intersect(boxes[count], box);
    }
    search->level = level;
    search->group_starts[level] = first;
    search->pending_masks[level] = hit_mask;
}

/* Starts a query for the boxes of `index` that overlap or touch `box`. */
static inline wr_box_search wr_box_search_start(const wr_box_index *index, wr_box box) {
    wr_box_search search = {index, box};
    if (index->counts[0] > 0) {
        wr_box_search_enter(&search, index->top_level, 0, index->counts[index->top_level]);
    }
    return search;
}

/* Stores the index of the next matching box in `*id`. Returns false if none is left. */
static inline bool wr_box_search_next(wr_box_search *search, uint32_t *id) {
    const wr_box_index *index = search->index;
    for (;;) {
        int level = search->level;
        while (search->pending_masks[level] == 0) {
            if (level++ == index->top_level) {
                return false;
            }
        }
        uint32_t node = search->group_starts[level] +
                        (uint32_t)wr_find_lowest_bit(search->pending_masks[level]);
        search->pending_masks[level] &= search->pending_masks[level] - 1;
        if (level == 0) {
            *id = index->ids ? index->ids[node] : node;
            return true;
        }
        uint32_t first = node * WR_INDEX_FAN_OUT;
        uint32_t remaining_count = index->counts[level - 1] - first;
        wr_box_search_enter(search, level - 1, first,
                            WR_MIN(remaining_count, (uint32_t)WR_INDEX_FAN_OUT));
    }
}

#endif
