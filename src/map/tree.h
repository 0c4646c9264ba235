/* The region tree, as a flat array. Region 0 is the root, a region's children are consecutive, and
 * each comes after its parent.
 *
 * A splitter's pieces cover their parent exactly. The body of a splitter's leaf, after padding,
 * sizing and justification, is that leaf's only child.
 */
#ifndef WR_MAP_TREE_H
#define WR_MAP_TREE_H

#include "geometry/shape.h"

constexpr uint32_t WR_NO_REGION = UINT32_MAX;

/* The bits of `wr_region.flags`. */
enum : uint16_t {
    WR_REGION_HAS_SHAPE = 1 << 0, /* `shape` is valid, not `rect`. */
    WR_REGION_PIECE = 1 << 1,     /* The result of a split; its kind is the splitter's. */
    WR_REGION_CENTER = 1 << 2,    /* The centre of a whirl. */
    WR_REGION_EMPTY = 1 << 3,     /* Its body is null, or does not fit. */
    WR_REGION_PASSAGE = 1 << 4    /* A cell of a grid that is only a junction of passages. */
};

/* Cells from `left` to `right` - 1 and from `top` to `bottom` - 1. */
typedef struct wr_rect {
    int32_t left, top, right, bottom;
} wr_rect;

/* A node of the tree. Most regions are rectangles with integer corners, and those need no
 * further storage. */
typedef struct wr_region {
    union {
        wr_rect rect;
        const wr_shape *shape;
    };
    uint32_t parent; /* WR_NO_REGION at the root. */
    uint32_t first_child;
    uint32_t child_count;
    uint16_t kind; /* An index into `warren_map.element_kinds`. */
    uint16_t flags;
} wr_region;

static_assert(sizeof(wr_region) == 32, "the budget charges a region's size on every platform");

typedef WR_ARRAY(wr_region) wr_tree;

/* Converts `rect` to floating-point coordinates, exactly. */
static inline wr_box wr_rect_to_box(wr_rect rect) {
    return (wr_box){rect.left, rect.top, rect.right, rect.bottom};
}

/* Converts `box`, which must have integer corners. */
static inline wr_rect wr_box_to_rect(wr_box box) {
    return (wr_rect){(int32_t)box.left, (int32_t)box.top, (int32_t)box.right, (int32_t)box.bottom};
}

/* Returns the shape of `region`, whether it is stored inline or by pointer. */
static inline wr_shape wr_get_region_shape(const wr_region *region) {
    return region->flags & WR_REGION_HAS_SHAPE ? *region->shape
                                               : (wr_shape){.box = wr_rect_to_box(region->rect)};
}

/* Stores `shape` in `region`, inline if it is a rectangle with integer corners. Its polygon or
 * cells must already live in `arena`. Returns false if allocation fails. */
[[nodiscard]] static inline bool wr_set_region_shape(wr_region *region, const wr_shape *shape,
                                                     wr_arena *arena) {
    wr_box box = shape->box;
    if (wr_shape_is_box(shape) && box.left >= INT32_MIN && box.top >= INT32_MIN &&
        box.right <= INT32_MAX && box.bottom <= INT32_MAX) {
        wr_rect rect = wr_box_to_rect(box);
        if (rect.left == box.left && rect.top == box.top && rect.right == box.right &&
            rect.bottom == box.bottom) {
            region->rect = rect;
            region->flags &= (uint16_t)~WR_REGION_HAS_SHAPE;
            return true;
        }
    }
    region->shape = wr_copy_items(arena, shape, 1, sizeof *shape);
    region->flags |= WR_REGION_HAS_SHAPE;
    return region->shape != NULL;
}

#endif
