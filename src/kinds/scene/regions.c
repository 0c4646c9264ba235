/* Converts shapes from local coordinates to the map's regions. */
#include "geometry/cells.h"
#include "geometry/clip.h"
#include "kinds/scene/builder.h"

/* The budget units for a region's shape, and for each edge of its polygon. */
static constexpr int SHAPE_COST = 48;
static constexpr int EDGE_COST = 32;

bool wr_flip_shape(wr_arena *arena, const wr_shape *shape, double depth, wr_shape *flipped) {
    wr_box box = shape->box;
    const wr_polygon *polygon = shape->polygon;
    *flipped = (wr_shape){.box = {box.left, depth - box.bottom, box.right, depth - box.top}};
    if (!polygon) {
        return true;
    }
    wr_ring *rings = wr_copy_items(arena, polygon->rings, polygon->ring_count, sizeof *rings);
    for (uint32_t r = 0; rings && r < polygon->ring_count; r++) {
        uint32_t count = rings[r].count;
        wr_point *points = WR_NEW(arena, wr_point, count);
        if (!points) {
            return false;
        }
        for (uint32_t i = 0; i < count; i++) {
            wr_point point = rings[r].points[count - 1 - i];
            points[i] = (wr_point){point.x, depth - point.y};
        }
        rings[r].points = points;
    }
    return rings && wr_make_shape_from_rings(arena, rings, polygon->ring_count, flipped);
}

/* Returns whether `shape` is a rectangle inside the rectangle `clip`, and is too thick for clipping
 * to drop it as a sliver. */
static bool is_unchanged_by_clip(const wr_shape *shape, const wr_shape *clip) {
    wr_box box = shape->box;
    return !shape->polygon && !clip->polygon && box.left >= clip->box.left &&
           box.top >= clip->box.top && box.right <= clip->box.right &&
           box.bottom <= clip->box.bottom && wr_get_shorter_side(box) > wr_get_tolerance(clip->box);
}

/* Clips `*shape` to the outermost container of a flat builder. On a lattice the shape is first
 * rounded to whole cells. */
[[nodiscard]] static bool clip_flat_shape(wr_scene_builder *builder, wr_shape *shape) {
    wr_box box = shape->box;
    if (!builder->layout->scope.on_lattice) {
        return is_unchanged_by_clip(shape, &builder->clip_shape) ||
               wr_intersect_shapes(&builder->workspace, shape, &builder->clip_shape, shape);
    }
    box = (wr_box){round(box.left), round(box.top), round(box.right), round(box.bottom)};
    *shape = (wr_shape){.box = wr_intersect_boxes(box, builder->clip_shape.box)};
    return wr_shape_is_empty(shape) ||
           wr_clip_cells_to_box(&builder->workspace, &builder->clip_shape, shape->box, shape);
}

/* Stores in `*mapped` a copy of `shape` in map coordinates, allocated in the map's arena. */
[[nodiscard]] static bool convert_shape_to_map(wr_scene_builder *builder,
                                               const wr_local_frame *frame, const wr_shape *shape,
                                               wr_shape *mapped) {
    wr_layout *layout = builder->layout;
    wr_box box = shape->box;
    if (wr_shape_is_empty(shape)) {
        *mapped = (wr_shape){0};
        return true;
    }
    if (!shape->polygon && frame->axis.x * frame->axis.y == 0) {
        wr_segment diagonal = {wr_frame_to_scene(frame, (wr_point){box.left, box.top}),
                               wr_frame_to_scene(frame, (wr_point){box.right, box.bottom})};
        *mapped = (wr_shape){.box = wr_get_segment_bounds(diagonal)};
    } else if (!wr_transform_shape(builder->workspace.arena, shape, frame->axis, frame->origin,
                                   mapped)) {
        return false;
    }
    size_t edge_count = mapped->polygon ? wr_count_edges(mapped->polygon) : 0;
    if (!wr_consume_budget(layout, &frame->element, SHAPE_COST + EDGE_COST * (int64_t)edge_count)) {
        return false;
    }
    return builder->scene
               ? wr_flip_shape(layout->arena, mapped, builder->scene->depth, mapped)
               : clip_flat_shape(builder, mapped) && wr_copy_shape(layout->arena, mapped, mapped);
}

bool wr_set_region_from_frame(wr_scene_builder *builder, const wr_local_frame *frame,
                              uint32_t region, const wr_shape *shape) {
    warren_map *map = builder->layout->map;
    wr_shape mapped;
    if (!convert_shape_to_map(builder, frame, shape, &mapped)) {
        return false;
    }
    if (wr_shape_is_empty(&mapped)) {
        mapped = (wr_shape){0};
        map->tree.items[region].flags |= WR_REGION_EMPTY;
    } else if (builder->scene) {
        map->bounds = wr_unite_boxes(map->bounds, mapped.box);
    }
    return wr_set_region_shape(&map->tree.items[region], &mapped, builder->layout->arena);
}
