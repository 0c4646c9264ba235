/* A splitter in a scene. It divides the lot in local coordinates, so the frame may have any
 * rotation. */
#include "geometry/measure.h"
#include "kinds/scene/builder.h"
#include "layout/divide.h"

typedef struct split_state {
    wr_scene_builder *builder;
    const wr_local_frame *frame;
    wr_layout_node node;
    wr_leaves leaves;
    wr_shape *shapes; /* The shape of each leaf, in local coordinates. */
} split_state;

static wr_region *get_leaf_region(const split_state *state, size_t index) {
    return &state->builder->layout->map->tree.items[state->leaves.items[index].region];
}

/* Flags the leaf nearest the lot's centroid as the centre, unless a leaf has that flag already.
 * Twice a leaf's thickness is subtracted from its distance, so that a sliver does not win. */
static void mark_center_leaf(const split_state *state) {
    wr_point centroid = wr_get_shape_centroid(&state->frame->lot);
    wr_region *nearest = NULL;
    double min_distance = INFINITY;
    for (size_t i = 0; i < state->leaves.count; i++) {
        wr_region *leaf = get_leaf_region(state, i);
        if (leaf->flags & WR_REGION_CENTER) {
            return;
        }
        const wr_shape *shape = &state->shapes[i];
        double thickness = 4 * wr_get_shape_area(shape) / wr_get_shape_perimeter(shape);
        double distance = wr_get_distance(wr_get_shape_centroid(shape), centroid) - 2 * thickness;
        if (distance < min_distance && !(leaf->flags & WR_REGION_EMPTY)) {
            min_distance = distance;
            nearest = leaf;
        }
    }
    if (nearest) {
        nearest->flags |= WR_REGION_CENTER;
    }
}

/* Pads leaf `index` and builds its body there, or marks the leaf as empty if it has no body or no
 * area left. */
[[nodiscard]] static bool build_leaf(const split_state *state, size_t index) {
    wr_scene_builder *builder = state->builder;
    wr_leaf leaf = state->leaves.items[index];
    wr_local_frame container = *state->frame;
    container.element.seed = leaf.seed;
    wr_slot slot = wr_make_slot(&container, WR_P_JUSTIFY);
    if (!wr_pad_slot(builder, &slot, &container.element, &state->shapes[index])) {
        return false;
    }
    if (wr_shape_is_empty(&slot.frame.lot) ||
        !wr_make_leaf_body(builder->layout, &state->node, &state->leaves, index,
                           &slot.frame.element)) {
        get_leaf_region(state, index)->flags |= WR_REGION_EMPTY;
        return true;
    }
    slot.frame.region = wr_add_regions(builder->layout, &slot.frame.element, leaf.region, 1);
    return slot.frame.region != WR_NO_REGION && wr_build_slot_body(builder, slot);
}

/* Converts the shapes of the regions from index `first` on from local to map coordinates. */
[[nodiscard]] static bool convert_regions_to_map(const split_state *state, size_t first) {
    const wr_tree *tree = &state->builder->layout->map->tree;
    for (size_t i = first; i < tree->count; i++) {
        wr_shape shape = wr_get_region_shape(&tree->items[i]);
        if (!wr_set_region_from_frame(state->builder, state->frame, (uint32_t)i, &shape)) {
            return false;
        }
    }
    return true;
}

/* Runs the splitter on the lot. Fills `state->leaves` and `state->shapes` in scratch memory, and
 * leaves the new regions in map coordinates. */
[[nodiscard]] static bool divide_lot(split_state *state) {
    wr_layout *layout = state->builder->layout;
    const wr_local_frame *frame = state->frame;
    size_t first = layout->map->tree.count;
    /* The splitter's own region is in local coordinates too while it is being divided. */
    wr_region *region = &layout->map->tree.items[frame->region];
    if (!wr_set_region_shape(region, &frame->lot, &layout->scratch) ||
        !wr_divide_region(layout, &state->node, &state->leaves)) {
        return false;
    }
    state->shapes = WR_NEW(&layout->scratch, wr_shape, state->leaves.count);
    for (size_t i = 0; state->shapes && i < state->leaves.count; i++) {
        state->shapes[i] = wr_get_region_shape(get_leaf_region(state, i));
    }
    return state->shapes &&
           wr_set_region_from_frame(state->builder, frame, frame->region, &frame->lot) &&
           convert_regions_to_map(state, first);
}

bool wr_build_splitter(wr_scene_builder *builder, const wr_local_frame *frame) {
    if (wr_shape_is_empty(&frame->lot)) {
        return true;
    }
    wr_arena_mark mark = wr_arena_get_mark(&builder->layout->scratch);
    split_state state = {
        .builder = builder, .frame = frame, .node = {frame->element, frame->region, frame->lot}};
    bool ok = divide_lot(&state);
    if (ok) {
        mark_center_leaf(&state);
    }
    for (size_t i = 0; ok && i < state.leaves.count; i++) {
        wr_arena_mark leaf_mark = wr_arena_get_mark(builder->workspace.arena);
        ok = build_leaf(&state, i);
        wr_arena_rewind(builder->workspace.arena, leaf_mark);
    }
    wr_arena_rewind(&builder->layout->scratch, mark);
    return ok;
}
