/* The input and the output of the floorplanner: a graph of rooms, and its orthogonal drawing. */
#ifndef WR_KINDS_LEVEL_FLOORPLAN_DRAWING_H
#define WR_KINDS_LEVEL_FLOORPLAN_DRAWING_H

#include "base/budget.h"
#include "base/math.h"
#include "kinds/level/floorplan/topology.h"
#include "kinds/level/grid/steps.h"

/* In this directory an axis is 0 for x and 1 for y. Returns the axis of `direction`. */
static inline unsigned wr_get_direction_axis(wr_direction direction) {
    return direction & 1;
}

/* Returns whether the coordinate increases in `direction`. */
static inline bool wr_is_ascending(wr_direction direction) {
    return direction >= WR_TO_EAST;
}

/* The offsets from `low` to `high`, inclusive, at which a corridor can meet `side` of a room. An
 * offset is that of the corridor's first column or row from the room's. */
typedef struct wr_door_range {
    wr_direction side;
    int32_t low, high;
} wr_door_range;

/* What the floorplanner knows of a room. */
typedef struct wr_footprint {
    int32_t size[2];             /* Of its bounding box, by axis. */
    const wr_door_range *ranges; /* Disjoint, and sorted by side and offset. */
    uint32_t range_count;
    int32_t extra_door_gap; /* The cells between adjacent doors, beyond the one of their wall. */
} wr_footprint;

typedef struct wr_floorplan_problem {
    const wr_topology *topology; /* Connected and planar. */
    /* By node. Each has at least as many door slots as the node has edges. */
    const wr_footprint *footprints;
    /* By edge: the cells for which its corridor must run straight from the room of its first
     * half-edge. It is at least `wall_width`. */
    const int32_t *min_lengths;
    int32_t corridor_width;
    int32_t wall_width; /* 1 in a thick level and 0 in a thin one. */

    uint32_t entrance;
    /* The preferred position of the entrance, as fractions of the drawing's width and height. */
    double entrance_position[2];
    /* By direction: the preferred maximum distance from that side of the entrance to that of the
     * drawing, if `has_max_margins` is true for the direction's axis. */
    int32_t max_margins[4];
    bool has_max_margins[2];
    unsigned fixed_sides; /* A bit for each direction in which the drawing should not grow. */
    double aspect_ratio;  /* The preferred width divided by the height. */
    bool is_tight;        /* A small drawing matters more than centred doors. */
    wr_seed seed;
} wr_floorplan_problem;

/* One end of a corridor. */
typedef struct wr_corridor_end {
    const wr_door_range *range;
    uint32_t
        next_on_side; /* The half-edge at the next higher offset on the side, or WR_NO_INDEX. */
    bool is_alone;    /* No other corridor meets the side. */
} wr_corridor_end;

/* Alternately horizontal and vertical segments, from the room of an edge's first half-edge to that
 * of its second. A segment's coordinate is its first row if it is horizontal, and otherwise its
 * first column. It extends between the coordinates of its neighbors, or to the side of a room. */
typedef struct wr_corridor {
    int32_t *coordinates;
    uint32_t segment_count;
    wr_corridor_end ends[2];
} wr_corridor;

/* Rooms and corridors are at least `wall_width` apart wherever they do not connect. */
typedef struct wr_floorplan {
    int32_t (*origins)[2];  /* By node and axis: the first column and row of the room's box. */
    wr_corridor *corridors; /* By edge. */
    int32_t size[2];        /* The drawing extends from 0 to this, by axis. */
} wr_floorplan;

/* Returns the axis along which `segment` of `corridor` runs. */
static inline unsigned wr_get_segment_axis(const wr_corridor *corridor, uint32_t segment) {
    return (corridor->ends[0].range->side ^ segment) & 1;
}

/* Returns the segment of `corridor` that meets the room at `end`, which is 0 or 1. */
static inline uint32_t wr_get_end_segment(const wr_corridor *corridor, unsigned end) {
    return end ? corridor->segment_count - 1 : 0;
}

/* A position for a door. Adjacent slots have at least one cell between their corridors. */
typedef struct wr_door_slot {
    const wr_door_range *range;
    int32_t offset;
} wr_door_slot;

/* Returns the number of door slots on `side` of `footprint`, and stores them by ascending offset in
 * `slots` unless that is NULL. */
static inline uint32_t wr_list_door_slots(const wr_footprint *footprint, wr_direction side,
                                          int32_t corridor_width, wr_door_slot *slots) {
    uint32_t count = 0;
    int32_t offset = 0;
    for (uint32_t i = 0; i < footprint->range_count; i++) {
        const wr_door_range *range = &footprint->ranges[i];
        offset = range->side == side ? WR_MAX(offset, range->low) : offset;
        for (; range->side == side && offset <= range->high;
             offset += corridor_width + 1 + footprint->extra_door_gap) {
            if (slots) {
                slots[count] = (wr_door_slot){range, offset};
            }
            count++;
        }
    }
    return count;
}

/* Returns the number of corridors of `corridor_width` that can meet `footprint`. */
static inline uint32_t wr_count_door_slots(const wr_footprint *footprint, int32_t corridor_width) {
    uint32_t count = 0;
    for (wr_direction side = 0; side < 4; side++) {
        count += wr_list_door_slots(footprint, side, corridor_width, NULL);
    }
    return count;
}

#endif
