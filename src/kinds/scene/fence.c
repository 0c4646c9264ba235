/* The fence: an edge along each side of a lot, a corner at each turn, and a body inside them. */
#include "geometry/inset.h"
#include "geometry/measure.h"
#include "kinds/scene/builder.h"
#include "kinds/scene/lot.h"

/* A turn is measured as the tangent of half its angle. One under 30 degrees gets no corner, and one
 * sharper than MAX_TURN is clamped. */
static constexpr double MIN_CORNER_TURN = 0.268;
static constexpr double MAX_TURN = 8.0;

typedef struct fence_state {
    wr_scene_builder *builder;
    const wr_local_frame *frame;
    double edge_size;
    size_t side_count;
    uint32_t first_region; /* The body's region. An edge's and a corner's follow for each side. */
} fence_state;

/* Returns the unit direction of edge `index` of `ring`. The index wraps around. */
static wr_point get_edge_direction(const wr_ring *ring, uint32_t index) {
    wr_segment edge = wr_get_ring_edge(ring, index % ring->count);
    return wr_get_segment_direction(edge);
}

/* Returns the tangent of half the angle by which `ring` turns into edge `index`. It is negative at
 * a reflex corner. */
static double get_turn(const wr_ring *ring, uint32_t index) {
    wr_point before = get_edge_direction(ring, index + ring->count - 1);
    wr_point after = get_edge_direction(ring, index);
    double sum = 1 + wr_dot(before, after);
    return sum > 0 ? wr_clamp(wr_cross(before, after) / sum, -MAX_TURN, MAX_TURN) : MAX_TURN;
}

/* Returns the distance from a vertex with this `turn` at which an edge starts, so that it overlaps
 * neither the corner nor the adjacent edge. */
static double get_setback(const fence_state *fence, double turn) {
    double fraction = fabs(turn) < MIN_CORNER_TURN ? turn : WR_MAX(turn, (1 + turn) / 2);
    return fence->edge_size * WR_MAX(fraction, 0);
}

/* Returns a slot that starts at `corner`, runs `length` along `axis`, and is `edge-size` deep. */
static wr_slot make_strip_slot(const fence_state *fence, wr_property justify, wr_point corner,
                               wr_point axis, double length) {
    wr_slot slot = wr_make_slot(fence->frame, justify);
    wr_local_frame *frame = &slot.frame;
    frame->origin = wr_frame_to_scene(frame, corner);
    frame->axis = wr_rotate_point(frame->axis, axis);
    frame->available.along[WR_X] = length;
    frame->available.along[WR_Y] = fence->edge_size;
    frame->size = slot.default_size = frame->available;
    frame->lot = (wr_shape){.box = {0, 0, length, fence->edge_size}};
    return slot;
}

/* Builds the item of `property` for `side` in `slot`. `child_index` counts all of the fence's
 * children, and `side` counts its sides from the front. */
[[nodiscard]] static bool place_fence_child(const fence_state *fence, wr_property property,
                                            size_t child_index, size_t side, wr_slot slot) {
    wr_layout *layout = fence->builder->layout;
    const wr_element *element = &fence->frame->element;
    slot.frame.region = fence->first_region + (uint32_t)child_index;
    if (wr_shape_is_empty(&slot.frame.lot)) {
        layout->map->tree.items[slot.frame.region].flags |= WR_REGION_EMPTY;
        return true;
    }
    bool is_body = property == WR_P_BODY;
    wr_position position = {side, is_body ? 1 : fence->side_count,
                            wr_get_shape_area(&slot.frame.lot), is_body, !is_body};
    size_t last = WR_MAX(wr_count_items(element, property), 1) - 1;
    return wr_build_slot_child(fence->builder, element, property, WR_MIN(side, last),
                               wr_derive_child_seed(layout, element->seed, child_index), &position,
                               slot);
}

/* Builds the edge along edge `index` of `ring`, and the corner at its start. */
[[nodiscard]] static bool place_side(const fence_state *fence, const wr_ring *ring, uint32_t index,
                                     size_t side) {
    wr_segment segment = wr_get_ring_edge(ring, index);
    wr_point along = get_edge_direction(ring, index);
    double turn = get_turn(ring, index);
    double start = get_setback(fence, turn);
    double end = wr_get_segment_length(segment) - get_setback(fence, get_turn(ring, index + 1));
    wr_slot edge = make_strip_slot(fence, WR_P_EDGE_JUSTIFY,
                                   wr_add_scaled(segment.from, along, start), along, end - start);
    wr_alignment across = edge.justify[0];
    edge.justify[WR_X] = edge.justify[1];
    edge.justify[WR_Y] = across;

    double half = fence->edge_size / 2;
    wr_point center =
        wr_add_scaled(wr_add_scaled(segment.from, along, half * turn), wr_rotate_left(along), half);
    wr_slot corner = make_strip_slot(
        fence, WR_P_CORNER_JUSTIFY, wr_subtract_points(center, (wr_point){half, half}),
        (wr_point){1, 0}, fabs(turn) < MIN_CORNER_TURN ? 0 : fence->edge_size);
    return place_fence_child(fence, WR_P_EDGE, 1 + 2 * side, side, edge) &&
           place_fence_child(fence, WR_P_CORNER, 2 + 2 * side, side, corner);
}

/* Builds the fence's `body` on the lot inset by `edge-size`. */
[[nodiscard]] static bool place_interior(const fence_state *fence) {
    wr_slot slot = wr_make_slot(fence->frame, WR_P_BODY_JUSTIFY);
    wr_shape inside;
    return wr_inset_shape(&fence->builder->workspace, &fence->frame->lot, fence->edge_size,
                          &inside) &&
           wr_narrow_slot(fence->builder, &slot, &inside) &&
           place_fence_child(fence, WR_P_BODY, 0, 0, slot);
}

bool wr_build_fence(wr_scene_builder *builder, const wr_local_frame *frame) {
    wr_box_outline outline_storage;
    const wr_polygon *outline = wr_get_outline(&frame->lot, &outline_storage);
    double shorter = WR_MIN(frame->size.along[WR_X], frame->size.along[WR_Y]);
    fence_state fence = {builder, frame, wr_get_length(&frame->element, WR_P_EDGE_SIZE, shorter),
                         wr_count_edges(outline)};
    if (!builder->scene) {
        fence.edge_size = WR_MIN(fence.edge_size, shorter / 2);
    }
    fence.first_region =
        wr_add_regions(builder->layout, &frame->element, frame->region, 1 + 2 * fence.side_count);
    bool ok = fence.first_region != WR_NO_REGION && place_interior(&fence);
    size_t side = 0;
    for (uint32_t r = 0; r < outline->ring_count; r++) {
        const wr_ring *ring = &outline->rings[r];
        uint32_t front = wr_find_front_edge(ring);
        for (uint32_t i = 0; ok && i < ring->count; i++) {
            ok = place_side(&fence, ring, (front + i) % ring->count, side++);
        }
    }
    return ok;
}
