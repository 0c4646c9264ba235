/* The state and the steps of laying out containers and their bodies.
 *
 * Every element gets a local frame with a lot (its footprint) in it. Sizes flow down from
 * containers, except that a row grows to hold its bodies. Random values are derived from seeds, so
 * an element can be measured any number of times before it is placed.
 *
 * In a recipe with no solid the builder is flat: the containers work in the same way, and pass
 * every other element back to the layout traversal.
 *
 * Functions that return bool return false after an error or an allocation failure. */
#ifndef WR_KINDS_SCENE_BUILDER_H
#define WR_KINDS_SCENE_BUILDER_H

#include "base/assert.h"
#include "geometry/polygon.h"
#include "kinds/scene/scene.h"
#include "layout/layout.h"

/* The third axis, after WR_X and WR_Y. */
constexpr int WR_Z = 2;
constexpr int WR_AXIS_COUNT = 3;

/* The budget units for each element that is measured or placed. */
constexpr int WR_SCENE_ELEMENT_COST = 40;

/* A width, a depth and a height. */
typedef struct wr_size3 {
    double along[WR_AXIS_COUNT];
} wr_size3;

/* An element with its coordinate system, size and footprint. */
typedef struct wr_local_frame {
    wr_element element;
    uint32_t region;
    wr_point origin, axis; /* The first corner and the unit x axis, in scene coordinates. */
    double base_z;
    wr_size3 size;
    wr_size3 available; /* What the bodies' percentages refer to: the size before a row grew. */
    wr_shape lot;       /* In local coordinates: the box of `size`, or a polygon within it. */
} wr_local_frame;

/* The volume of a solid: the shape of its region, extruded from `bottom` to `top`. */
typedef struct wr_bounding_prism {
    uint32_t region;
    double bottom, top;
} wr_bounding_prism;

typedef struct wr_scene_builder {
    wr_layout *layout;
    wr_workspace workspace;              /* For shapes that live until their container is built. */
    wr_scene *scene;                     /* NULL if the builder is flat. */
    struct wr_texture_builder *textures; /* NULL if the builder is flat. */
    bool has_solids;                     /* False if generation stops before the pass "solids". */
    WR_ARRAY(wr_bounding_prism) prisms;
    wr_shape clip_shape; /* If the builder is flat, every region is clipped to this. */
} wr_scene_builder;

/* The part of a container that is assigned to one body. */
typedef struct wr_slot {
    wr_local_frame frame;  /* Its element and region are the body's. */
    wr_size3 default_size; /* For each axis on which the body sets no size. */
    wr_alignment justify[2];
    bool is_slice; /* It is an interval of a row, so the body may not be moved out of it. */
} wr_slot;

/* Converts `point` from the local coordinates of `frame` to scene coordinates. */
static inline wr_point wr_frame_to_scene(const wr_local_frame *frame, wr_point point) {
    return wr_add_points(frame->origin, wr_rotate_point(point, frame->axis));
}

/* Returns the property that sets an element's size along `axis`. */
static inline wr_property wr_get_size_property(int axis) {
    return axis == WR_X ? WR_P_WIDTH : axis == WR_Y ? WR_P_DEPTH : WR_P_HEIGHT;
}

/* Increments the nesting depth and consumes the cost of one element. Fails with an error at
 * `element` if that exceeds the depth limit or the budget. */
[[nodiscard]] static inline bool wr_enter_scene_element(wr_scene_builder *builder,
                                                        const wr_element *element) {
    return wr_enter_element(builder->layout, element) &&
           wr_consume_budget(builder->layout, element, WR_SCENE_ELEMENT_COST);
}

/* Decrements the nesting depth after a successful wr_enter_scene_element, and returns `ok`. */
[[nodiscard]] static inline bool wr_leave_scene_element(wr_scene_builder *builder, bool ok) {
    wr_leave_element(builder->layout);
    return ok;
}

/* Applies the properties `rotate` and `lift` of `frame->element` to `frame`. */
void wr_apply_rotate_and_lift(wr_local_frame *frame);

/* Sets `frame->size` and `frame->available` from `frame->element`. Percentages refer to `parent`,
 * and a size that the element does not set is taken from `default_size`. */
[[nodiscard]] bool wr_measure_frame(wr_scene_builder *builder, wr_local_frame *frame,
                                    wr_size3 parent, wr_size3 default_size);

/* Grows `frame->size` to hold the bodies of `frame->element`, which is a series or a filler. */
[[nodiscard]] bool wr_measure_row(wr_scene_builder *builder, wr_local_frame *frame);

/* Returns the offset of a body in an interval that is `slack` longer than it. `seed` is used only
 * for WR_RANDOM. */
double wr_get_justify_offset(wr_alignment alignment, double slack, wr_seed seed);

/* Returns how far `alignment` moves item `index` of `count` in a row with `slack` unused length. */
double wr_get_align_offset(wr_alignment alignment, double slack, size_t index, size_t count,
                           wr_seed seed);

/* Returns a slot that covers all of `frame`, justified by its element's property `justify`. */
wr_slot wr_make_slot(const wr_local_frame *frame, wr_property justify);

/* Restricts `slot` to `shape`, which is in the slot's local coordinates, and aligns the slot's axes
 * with the oriented bounding box of `shape`. */
[[nodiscard]] bool wr_narrow_slot(wr_scene_builder *builder, wr_slot *slot, const wr_shape *shape);

/* Calls wr_narrow_slot with `shape` inset by the `padding` of `container`. */
[[nodiscard]] bool wr_pad_slot(wr_scene_builder *builder, wr_slot *slot,
                               const wr_element *container, const wr_shape *shape);

/* Measures, justifies and builds the body of `slot`. A body that does not fit leaves its region
 * empty, which is not an error. */
[[nodiscard]] bool wr_build_slot_body(wr_scene_builder *builder, wr_slot slot);

/* Calls wr_build_slot_body for item `index` of `property` of `container`, or marks the region as
 * empty if that item is null. `slot.frame.region` must be set. */
[[nodiscard]] bool wr_build_slot_child(wr_scene_builder *builder, const wr_element *container,
                                       wr_property property, size_t index, wr_seed seed,
                                       const wr_position *position, wr_slot slot);

/* Sets the shape of `frame->region`, and builds `frame->element` according to its display. */
[[nodiscard]] bool wr_build_element(wr_scene_builder *builder, const wr_local_frame *frame);

/* Converts `shape` from the local coordinates of `frame` to map coordinates, and makes it the shape
 * of `region`. An empty result marks the region as empty. */
[[nodiscard]] bool wr_set_region_from_frame(wr_scene_builder *builder, const wr_local_frame *frame,
                                            uint32_t region, const wr_shape *shape);

/* Stores in `*flipped` a copy of `shape`, in `arena`, with each y replaced by `depth` - y. */
[[nodiscard]] bool wr_flip_shape(wr_arena *arena, const wr_shape *shape, double depth,
                                 wr_shape *flipped);

/* Builds a series or a filler: its bodies one after another along an axis. */
[[nodiscard]] bool wr_build_row(wr_scene_builder *builder, const wr_local_frame *frame);

/* Builds a fence: an edge on each side of the lot, a corner at each turn, and a body inside. */
[[nodiscard]] bool wr_build_fence(wr_scene_builder *builder, const wr_local_frame *frame);

/* Builds every body of the element on the same lot. */
[[nodiscard]] bool wr_build_union(wr_scene_builder *builder, const wr_local_frame *frame);

/* Divides the lot with the element's splitter, and builds a body in each leaf. */
[[nodiscard]] bool wr_build_splitter(wr_scene_builder *builder, const wr_local_frame *frame);

/* Adds the faces, the sprites and the bounding prism of a solid. */
[[nodiscard]] bool wr_build_solid(wr_scene_builder *builder, const wr_local_frame *frame);

/* Builds an element whose display is not one of the scene's. Fails if the recipe explicitly gives
 * it a display of another kind of map; one that is only named like such a display, as `room` is,
 * is built as a union. */
[[nodiscard]] bool wr_build_generic_element(wr_scene_builder *builder, const wr_local_frame *frame);

/* Removes each standing sprite whose position is inside a solid. A budget error is reported at
 * `root`. */
[[nodiscard]] bool wr_remove_covered_sprites(wr_scene_builder *builder, const wr_element *root);

/* Generates the scene of a recipe that has a solid, starting from its `root`. */
[[nodiscard]] bool wr_build_scene(wr_layout *layout, const wr_layout_node *root);

/* Lays out a container, and the containers directly within it, in a recipe that has no solid. */
[[nodiscard]] bool wr_lay_out_flat_container(wr_layout *layout, const wr_layout_node *node);

#endif
