/* Derives the frame of a body from the slot that its container assigns to it. */

#include "geometry/clip.h"
#include "geometry/inset.h"
#include "geometry/measure.h"
#include "kinds/scene/displays.h"
#include "kinds/scene/lot.h"
#include "layout/fit.h"

/* In the order of the keywords of the property `footprint`. */
typedef enum footprint_keyword {
    FOOTPRINT_LOT,
    FOOTPRINT_RECTANGLE,
    FOOTPRINT_NEAT
} footprint_keyword;

/* The lots that `footprint: neat` accepts. The fraction is of the lot's bounding box. */
static constexpr int MAX_NEAT_SIDE_COUNT = 6;
static constexpr double MIN_NEAT_AREA_FRACTION = 0.8;

/* Areas and lengths that differ by less than this fraction are treated as equal. */
static constexpr double RELATIVE_TOLERANCE = 1e-6;

/* The budget units for transforming an edge, and for finding an inner rectangle. */
static constexpr int TRANSFORM_EDGE_COST = 4;
static constexpr int INNER_RECTANGLE_COST = 100;
static constexpr int INNER_RECTANGLE_EDGE_COST = 20;

void wr_apply_rotate_and_lift(wr_local_frame *frame) {
    frame->axis = wr_rotate_point(
        frame->axis, wr_degrees_to_direction(wr_get_number(&frame->element, WR_P_ROTATE)));
    frame->base_z += wr_get_number(&frame->element, WR_P_LIFT);
}

/* Returns whether `element` has no content and only occupies the size that it sets. */
static bool is_spacer(const wr_scene_builder *builder, const wr_element *element) {
    return builder->scene && wr_get_scene_capabilities(element)->can_be_spacer &&
           !wr_has_value(element, WR_P_BODY) && !wr_has_value(element, WR_P_CHILD) &&
           !wr_get_display(element)->splitter;
}

/* Returns what the wall of `element`, which sets a size along `axis`, adds to that size. A
 * percentage includes the wall. */
static double get_wall_length(const wr_scene_builder *builder, const wr_element *element,
                              int axis) {
    int32_t thickness = builder->layout->scope.wall_thickness;
    return thickness > 0 && wr_get_display(element)->keeps_fixed_size &&
                   wr_get_quantity_at(element, wr_get_size_property(axis), 0).fraction == 0
               ? thickness
               : 0;
}

bool wr_measure_frame(wr_scene_builder *builder, wr_local_frame *frame, wr_size3 parent,
                      wr_size3 default_size) {
    const wr_element *element = &frame->element;
    bool is_row = wr_get_scene_capabilities(element)->is_row;
    bool shrinks = is_row || is_spacer(builder, element);
    for (int axis = 0; axis < WR_AXIS_COUNT; axis++) {
        double *size = &frame->size.along[axis];
        bool is_given = wr_has_value(element, wr_get_size_property(axis));
        *size = wr_get_length(element, wr_get_size_property(axis), parent.along[axis]);
        *size += is_given && axis != WR_Z ? get_wall_length(builder, element, axis) : 0;
        frame->available.along[axis] = is_given ? *size : default_size.along[axis];
        if (!is_given && axis != WR_Z && !shrinks) {
            *size = default_size.along[axis];
        }
    }
    return !is_row || (wr_enter_scene_element(builder, element) &&
                       wr_leave_scene_element(builder, wr_measure_row(builder, frame)));
}

double wr_get_justify_offset(wr_alignment alignment, double slack, wr_seed seed) {
    switch (alignment) {
    case WR_CENTER:
        return slack / 2;
    case WR_END:
        return slack;
    case WR_RANDOM:
        return slack * wr_random_unit(seed);
    default:
        return 0;
    }
}

double wr_get_align_offset(wr_alignment alignment, double slack, size_t index, size_t count,
                           wr_seed seed) {
    if (alignment == WR_STRETCH && count > 1) {
        return slack * (double)index / (double)(count - 1);
    }
    return wr_get_justify_offset(alignment, slack, WR_DERIVE_NAMED_SEED(seed, "align"));
}

wr_slot wr_make_slot(const wr_local_frame *frame, wr_property justify) {
    wr_slot slot = {.frame = *frame, .default_size = frame->available};
    for (size_t axis = WR_X; axis <= WR_Y; axis++) {
        slot.justify[axis] = (wr_alignment)wr_get_keyword_at(&frame->element, justify, axis);
        if (slot.default_size.along[axis] == 0) {
            slot.default_size.along[axis] = frame->size.along[axis];
        }
    }
    return slot;
}

/* Moves the origin and axes of `frame` to the first corner of `bounds`, and makes `shape` its lot.
 * Both arguments are in the frame's old coordinates. */
[[nodiscard]] static bool move_frame_to_bounds(wr_scene_builder *builder, wr_local_frame *frame,
                                               wr_shape shape, wr_oriented_box bounds) {
    wr_point corner = {bounds.box.left, bounds.box.top};
    double width = wr_get_box_width(bounds.box);
    double depth = wr_get_box_depth(bounds.box);
    frame->origin = wr_frame_to_scene(frame, wr_rotate_point(corner, bounds.axis));
    frame->axis = wr_rotate_point(frame->axis, bounds.axis);
    frame->lot = (wr_shape){.box = {0, 0, width, depth}};
    if (!shape.polygon || wr_get_shape_area(&shape) >= width * depth * (1 - RELATIVE_TOLERANCE)) {
        return true;
    }
    wr_point inverse_axis = {bounds.axis.x, -bounds.axis.y};
    return wr_consume_budget(builder->layout, &frame->element,
                             TRANSFORM_EDGE_COST * (int64_t)wr_count_edges(shape.polygon)) &&
           wr_transform_shape(builder->workspace.arena, &shape, inverse_axis,
                              wr_scale_point(corner, -1), &frame->lot);
}

bool wr_narrow_slot(wr_scene_builder *builder, wr_slot *slot, const wr_shape *shape) {
    wr_local_frame *frame = &slot->frame;
    wr_oriented_box bounds = wr_find_oriented_box(shape);
    frame->size.along[WR_X] = frame->available.along[WR_X] = wr_get_box_width(bounds.box);
    frame->size.along[WR_Y] = frame->available.along[WR_Y] = wr_get_box_depth(bounds.box);
    slot->default_size = frame->available;
    return move_frame_to_bounds(builder, frame, *shape, bounds);
}

bool wr_pad_slot(wr_scene_builder *builder, wr_slot *slot, const wr_element *container,
                 const wr_shape *shape) {
    double padding = wr_get_padding(container, shape->box);
    wr_shape padded = *shape;
    return (padding == 0 || wr_inset_shape(&builder->workspace, shape, padding, &padded)) &&
           wr_narrow_slot(builder, slot, &padded);
}

/* Returns whether `element` sets a size along `axis` that has no percentage in it. */
static bool is_fixed_length(const wr_element *element, int axis) {
    wr_property property = wr_get_size_property(axis);
    return wr_has_value(element, property) &&
           wr_get_quantity_at(element, property, 0).fraction == 0;
}

/* Returns whether `element` explicitly sets `property` to 0. */
static bool has_zero_length(const wr_element *element, wr_property property) {
    return wr_has_value(element, property) && wr_get_length(element, property, 1) == 0;
}

/* Returns whether the polygon `lot` has few sides and nearly fills its bounding box. */
static bool is_neat_lot(const wr_shape *lot) {
    return wr_count_edges(lot->polygon) <= MAX_NEAT_SIDE_COUNT &&
           wr_get_shape_area(lot) >=
               MIN_NEAT_AREA_FRACTION * wr_get_box_width(lot->box) * wr_get_box_depth(lot->box);
}

/* Returns whether `body` keeps its own shape on a polygon lot instead of being clipped to it. */
static bool is_rigid(const wr_local_frame *body) {
    const wr_element *element = &body->element;
    footprint_keyword footprint = (footprint_keyword)wr_get_keyword(element, WR_P_FOOTPRINT);
    return wr_get_scene_capabilities(element)->is_round || footprint == FOOTPRINT_RECTANGLE ||
           (footprint == FOOTPRINT_NEAT && !is_neat_lot(&body->lot)) ||
           (is_fixed_length(element, WR_X) && is_fixed_length(element, WR_Y)) ||
           has_zero_length(element, WR_P_WIDTH) || has_zero_length(element, WR_P_DEPTH);
}

/* Returns whether `outer` contains `inner`, within the tolerance. */
static bool contains_box(wr_box outer, wr_box inner) {
    double tolerance = RELATIVE_TOLERANCE * (wr_get_box_width(outer) + wr_get_box_depth(outer));
    return inner.left >= outer.left - tolerance && inner.right <= outer.right + tolerance &&
           inner.top >= outer.top - tolerance && inner.bottom <= outer.bottom + tolerance;
}

/* Clips `*shape`, the box of a body, to the polygon lot of `slot`, and sets `*fits` to whether any
 * area remains. A rigid body is not clipped, and fits only if all of it is on the lot. */
[[nodiscard]] static bool clip_body_to_lot(wr_scene_builder *builder, const wr_slot *slot,
                                           wr_shape *shape, bool *fits) {
    const wr_shape *lot = &slot->frame.lot;
    wr_box box = shape->box;
    if (wr_shape_is_empty(shape)) {
        *fits = wr_shape_contains(lot, (wr_point){box.left, box.top}) &&
                wr_shape_contains(lot, (wr_point){box.right, box.bottom});
        return true;
    }
    bool keeps_shape = is_rigid(&slot->frame);
    wr_shape intersection = *lot;
    if (!contains_box(box, lot->box) &&
        !wr_intersect_shapes(&builder->workspace, lot, shape, &intersection)) {
        return false;
    }
    double min_area = keeps_shape ? wr_get_shape_area(shape) * (1 - RELATIVE_TOLERANCE) : 0;
    *fits = wr_get_shape_area(&intersection) > min_area;
    *shape = keeps_shape ? *shape : intersection;
    return true;
}

/* Flags `region` as empty. Always returns true, because that is not a failure. */
static bool mark_region_empty(wr_scene_builder *builder, uint32_t region) {
    builder->layout->map->tree.items[region].flags |= WR_REGION_EMPTY;
    return true;
}

/* Returns the box of `body`, justified within `slot`, in the slot's coordinates. */
static wr_box get_justified_box(const wr_slot *slot, const wr_local_frame *body) {
    const double *size = body->size.along;
    double start[2];
    for (size_t axis = WR_X; axis <= WR_Y; axis++) {
        wr_seed seed = wr_derive_seed(WR_DERIVE_NAMED_SEED(body->element.seed, "justify"), axis);
        start[axis] = wr_get_justify_offset(slot->justify[axis],
                                            slot->frame.size.along[axis] - size[axis], seed);
    }
    return (wr_box){start[WR_X], start[WR_Y], start[WR_X] + size[WR_X], start[WR_Y] + size[WR_Y]};
}

/* Returns whether `rectangle` is empty or under the minimum size of `body`. A splitter's minimum
 * applies to its leaves instead. */
static bool is_too_small(const wr_element *body, const wr_shape *rectangle) {
    return wr_shape_is_empty(rectangle) ||
           (!wr_get_display(body)->splitter &&
            (wr_get_box_width(rectangle->box) < wr_get_length(body, WR_P_MIN_WIDTH, 0) ||
             wr_get_box_depth(rectangle->box) < wr_get_length(body, WR_P_MIN_HEIGHT, 0)));
}

/* Implements wr_build_slot_body, leaving temporary shapes in the workspace. A rigid body on a
 * polygon lot is first restricted to a rectangle inside the lot. */
[[nodiscard]] static bool build_slot_body(wr_scene_builder *builder, wr_slot *slot) {
    const wr_shape *lot = &slot->frame.lot;
    if (lot->polygon && !slot->is_slice && is_rigid(&slot->frame)) {
        wr_shape inner = {.box = wr_find_inner_rectangle(lot)};
        int64_t cost = INNER_RECTANGLE_COST +
                       INNER_RECTANGLE_EDGE_COST * (int64_t)wr_count_edges(lot->polygon);
        if (is_too_small(&slot->frame.element, &inner)) {
            return mark_region_empty(builder, slot->frame.region);
        }
        if (!wr_consume_budget(builder->layout, &slot->frame.element, cost) ||
            !wr_narrow_slot(builder, slot, &inner)) {
            return false;
        }
    }
    wr_local_frame frame = slot->frame;
    if (!wr_measure_frame(builder, &frame, slot->frame.available, slot->default_size)) {
        return false;
    }
    wr_box box = get_justified_box(slot, &frame);
    wr_shape shape = {.box = box};
    bool fits = true;
    if (lot->polygon && !clip_body_to_lot(builder, slot, &shape, &fits)) {
        return false;
    }
    if (!fits) {
        return mark_region_empty(builder, frame.region);
    }
    if (lot->polygon && !shape.polygon) {
        /* The clipped lot is a rectangle, which may be smaller than the requested size. */
        box = shape.box;
        frame.size.along[WR_X] = frame.available.along[WR_X] = wr_get_box_width(box);
        frame.size.along[WR_Y] = frame.available.along[WR_Y] = wr_get_box_depth(box);
    }
    if (!move_frame_to_bounds(builder, &frame, shape, (wr_oriented_box){{1, 0}, box})) {
        return false;
    }
    wr_apply_rotate_and_lift(&frame);
    return wr_build_element(builder, &frame);
}

bool wr_build_slot_body(wr_scene_builder *builder, wr_slot slot) {
    wr_arena_mark mark = wr_arena_get_mark(builder->workspace.arena);
    bool ok = build_slot_body(builder, &slot);
    wr_arena_rewind(builder->workspace.arena, mark);
    return ok;
}

bool wr_build_slot_child(wr_scene_builder *builder, const wr_element *container,
                         wr_property property, size_t index, wr_seed seed,
                         const wr_position *position, wr_slot slot) {
    wr_local_frame *frame = &slot.frame;
    if (wr_shape_is_empty(&frame->lot) && !builder->scene) {
        return mark_region_empty(builder, frame->region);
    }
    if (wr_make_child(container, property, index, seed, position, &frame->element)) {
        return wr_build_slot_body(builder, slot);
    }
    mark_region_empty(builder, frame->region);
    return wr_set_region_from_frame(builder, frame, frame->region, &frame->lot);
}
