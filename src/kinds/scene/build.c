/* The two entry points of the builder: the root of a recipe that has a solid, and a container in a
 * recipe that has none. */
#include <string.h>

#include "base/number.h"
#include "geometry/measure.h"
#include "kinds/scene/displays.h"
#include "kinds/scene/textures/texture.h"
#include "layout/boundary.h"
#include "layout/fit.h"
#include "layout/passes.h"

/* Reports an exhausted budget at `element` unless an error is already set, because geometry
 * functions fail without reporting one. Always returns false. */
[[nodiscard]] static bool report_geometry_failure(wr_layout *layout, const wr_element *element) {
    return layout->error->status == WARREN_OK && wr_fail_geometry(layout, element);
}

/* Returns whether `root` is a `world` with no depth and no boundary. Its `width` and `height` then
 * set the size of the image, not of the ground. */
static bool is_image_root(const wr_layout_node *root) {
    const wr_element *element = &root->element;
    return strcmp(element->style->kind.name, "world") == 0 && !wr_has_value(element, WR_P_DEPTH) &&
           !wr_has_value(element, WR_P_BOUNDARY);
}

/* Stores in `*side` the value of `property` of `world` in pixels, or 0 if it is not set. Fails if
 * the value is out of range. */
[[nodiscard]] static bool read_image_side(wr_layout *layout, const wr_element *world,
                                          wr_property property, uint32_t *side) {
    double length = round(wr_get_length(world, property, 0));
    if (wr_has_value(world, property) && (length < 1 || length > WR_MAX_SCENE_SIDE)) {
        return wr_fail_at(
            layout->error, length < 1 ? WARREN_ERROR_INPUT : WARREN_ERROR_LIMIT,
            wr_get_property_span(world, property),
            "'%s' of a world sets the size of its image, and must be from 1 to %d pixels; got %s",
            wr_properties[property].name, WR_MAX_SCENE_SIDE, wr_format_number(length).text);
    }
    *side = (uint32_t)length;
    return true;
}

/* Copies the projection, lighting, background and image size from `root` to `scene`. */
[[nodiscard]] static bool read_render_settings(wr_layout *layout, const wr_layout_node *root,
                                               wr_scene *scene) {
    const wr_element *element = &root->element;
    scene->projection = (wr_scene_projection)wr_get_keyword(element, WR_P_PROJECTION);
    scene->daylight = (wr_daylight)wr_get_keyword(element, WR_P_DAYLIGHT);
    scene->has_shadows = wr_get_keyword(element, WR_P_SHADOWS);
    scene->has_outlines = wr_get_keyword(element, WR_P_OUTLINES);
    scene->background = wr_get_color(element, WR_P_BACKGROUND_COLOR, 0);
    return !is_image_root(root) ||
           (read_image_side(layout, element, WR_P_WIDTH, &scene->image_width) &&
            read_image_side(layout, element, WR_P_HEIGHT, &scene->image_height));
}

/* Grows the width and depth of `frame` to those of the largest bodies of its element. */
[[nodiscard]] static bool grow_to_fit_bodies(wr_scene_builder *builder, wr_local_frame *frame) {
    size_t count = wr_count_items(&frame->element, WR_P_BODY);
    for (size_t i = 0; i < count; i++) {
        wr_position position = {.index = i, .count = count, .on_border = true};
        wr_seed seed = wr_derive_child_seed(builder->layout, frame->element.seed, i);
        wr_local_frame body = {0};
        if (wr_make_child(&frame->element, WR_P_BODY, i, seed, &position, &body.element) &&
            !wr_measure_frame(builder, &body, frame->available, frame->available)) {
            return false;
        }
        for (int axis = WR_X; axis <= WR_Y; axis++) {
            frame->size.along[axis] = WR_MAX(frame->size.along[axis], body.size.along[axis]);
        }
    }
    return true;
}

/* Reports that `root` has no size. Always returns false. */
[[nodiscard]] static bool fail_missing_size(wr_scene_builder *builder, const wr_element *root) {
    return wr_fail_at(builder->layout->error, WARREN_ERROR_INPUT, root->style->span,
                      "'%s' has no width or depth; give it or its body a size, such as "
                      "'size: 200x200'",
                      root->style->kind.name);
}

/* Makes the boundary of `root` the lot of `frame`. A boundary is in metres or in its own units, so
 * it is scaled to fit any `width` or `depth` that is set. */
[[nodiscard]] static bool fit_root_to_boundary(wr_scene_builder *builder,
                                               const wr_layout_node *root, wr_local_frame *frame) {
    const wr_element *element = &root->element;
    wr_shape shape = root->shape;
    const double lengths[] = {wr_get_box_width(shape.box), wr_get_box_depth(shape.box)};
    double factor = INFINITY;
    for (int axis = WR_X; axis <= WR_Y; axis++) {
        double length = wr_get_length(element, wr_get_size_property(axis), lengths[axis]);
        factor = length > 0 ? WR_MIN(factor, length / lengths[axis]) : factor;
    }
    if (factor < INFINITY && !wr_rescale_boundary(builder->layout, factor, &shape)) {
        return false;
    }
    frame->size = frame->available =
        (wr_size3){{wr_get_box_width(shape.box), wr_get_box_depth(shape.box),
                    wr_get_length(element, WR_P_HEIGHT, 0)}};
    builder->scene->depth = shape.box.bottom;
    return wr_flip_shape(builder->workspace.arena, &shape, shape.box.bottom, &frame->lot);
}

/* Sets the size and the rectangular lot of `frame` from `root` or from its bodies. Fails if neither
 * has a size. */
[[nodiscard]] static bool measure_root(wr_scene_builder *builder, const wr_layout_node *root,
                                       wr_local_frame *frame) {
    const wr_element *element = &root->element;
    if (!is_image_root(root) &&
        !wr_measure_frame(builder, frame, frame->available, frame->available)) {
        return false;
    }
    bool overlays_bodies =
        wr_get_scene_capabilities(element)->overlays_bodies && !wr_get_display(element)->splitter;
    if (overlays_bodies && wr_shape_is_empty(&root->shape) && !grow_to_fit_bodies(builder, frame)) {
        return false;
    }
    frame->lot.box = (wr_box){0, 0, frame->size.along[WR_X], frame->size.along[WR_Y]};
    builder->scene->depth = frame->lot.box.bottom;
    return frame->lot.box.right > 0 || frame->lot.box.bottom > 0 ||
           fail_missing_size(builder, element);
}

/* Measures and builds `root` and all that it contains, and sets the bounds of the map. */
[[nodiscard]] static bool build_root(wr_scene_builder *builder, const wr_layout_node *root) {
    wr_layout *layout = builder->layout;
    wr_local_frame frame = {.element = root->element, .region = root->region, .axis = {1, 0}};
    bool has_boundary = wr_get_file(&root->element, WR_P_BOUNDARY) != NULL;
    if (!read_render_settings(layout, root, builder->scene) ||
        !(has_boundary ? fit_root_to_boundary : measure_root)(builder, root, &frame)) {
        return false;
    }
    layout->map->bounds = frame.lot.box;
    double min_cost =
        wr_get_shape_area(&frame.lot) * wr_get_number(&root->element, WR_P_BUDGET_PER_AREA);
    if (!wr_require_budget(layout, &root->element, min_cost)) {
        return false;
    }
    /* `growth` costs nearly three times as much as the other splitters. */
    wr_grant_headroom(layout, 2 * min_cost);
    if (!has_boundary) {
        wr_apply_rotate_and_lift(&frame);
    }
    return wr_build_element(builder, &frame) && wr_remove_covered_sprites(builder, &root->element);
}

/* The state that the passes receive. */
typedef struct scene_generator {
    wr_scene_builder builder;
    const wr_layout_node *root;
} scene_generator;

/* The only pass: builds the regions together with the faces and sprites of their solids. */
[[nodiscard]] static bool run_solids_pass(void *state) {
    scene_generator *generator = state;
    generator->builder.has_solids = true;
    return build_root(&generator->builder, generator->root);
}

bool wr_build_scene(wr_layout *layout, const wr_layout_node *root) {
    static const wr_pass passes[] = {{.name = "solids", .run = run_solids_pass}};
    wr_scene *scene = layout->map->data = WR_NEW_ZEROED(layout->arena, wr_scene, 1);
    if (!scene || !wr_set_map_kind(layout, &root->element, &wr_scene_ops)) {
        return false;
    }
    wr_texture_builder textures = {.seed = WR_DERIVE_NAMED_SEED(root->element.seed, "painter")};
    scene_generator generator = {
        .builder = {.layout = layout,
                    .workspace = {&layout->scratch, &layout->scratch, &layout->budget},
                    .scene = scene,
                    .textures = &textures},
        .root = root,
    };
    textures.builder = &generator.builder;
    /* A caller that stops before the pass still gets the regions. */
    bool ok = wr_run_passes(layout, passes, WR_COUNT_OF(passes), &generator) &&
              (generator.builder.has_solids || build_root(&generator.builder, root));
    return ok || report_geometry_failure(layout, &root->element);
}

/* Sizes a flat root that has no size of its own: a row grows to hold its bodies. Fails if the
 * result is empty. */
[[nodiscard]] static bool measure_flat_root(wr_scene_builder *builder, wr_local_frame *frame) {
    warren_map *map = builder->layout->map;
    if (!wr_measure_frame(builder, frame, frame->available, frame->available)) {
        return false;
    }
    frame->lot.box = map->bounds = (wr_box){0, 0, frame->size.along[WR_X], frame->size.along[WR_Y]};
    builder->clip_shape = frame->lot;
    return wr_shape_is_empty(&frame->lot)
               ? fail_missing_size(builder, &frame->element)
               : wr_set_region_shape(&map->tree.items[0], &frame->lot, builder->layout->arena);
}

/* Builds the container of `node` in a frame whose origin is the first corner of the node's bounding
 * box. */
[[nodiscard]] static bool build_flat_container(wr_scene_builder *builder,
                                               const wr_layout_node *node) {
    wr_box box = node->shape.box;
    wr_local_frame frame = {.element = node->element,
                            .region = node->region,
                            .origin = {box.left, box.top},
                            .axis = {1, 0}};
    frame.size = frame.available = (wr_size3){{wr_get_box_width(box), wr_get_box_depth(box), 0}};
    frame.lot.box = (wr_box){0, 0, wr_get_box_width(box), wr_get_box_depth(box)};
    if (node->shape.polygon &&
        !wr_transform_shape(builder->workspace.arena, &node->shape, frame.axis,
                            wr_scale_point(frame.origin, -1), &frame.lot)) {
        return false;
    }
    return (node->region > 0 || !wr_shape_is_empty(&node->shape) ||
            measure_flat_root(builder, &frame)) &&
           wr_get_scene_capabilities(&node->element)->build(builder, &frame);
}

bool wr_lay_out_flat_container(wr_layout *layout, const wr_layout_node *node) {
    /* The builder has its own arena, because its bodies may retain the layout's scratch memory. */
    wr_arena arena = wr_make_arena(&layout->arena->allocator);
    wr_scene_builder builder = {.layout = layout,
                                .workspace = {&arena, &arena, &layout->budget},
                                .clip_shape = node->shape};
    bool ok = build_flat_container(&builder, node);
    wr_arena_free(&arena);
    return ok || report_geometry_failure(layout, &node->element);
}
