/* Removes the sprites that are inside a solid. */
#include "geometry/box_index.h"
#include "geometry/measure.h"
#include "kinds/scene/builder.h"

/* A solid whose bottom is at most this far above a sprite stands on the same ground. */
static constexpr double GROUND_TOLERANCE = 0.5;

/* A solid must rise more than this above a sprite to cover it. */
static constexpr double MIN_COVER_HEIGHT = 0.01;

/* Returns whether prism `prism_index` contains the map position `point` at `height`. Adds the
 * budget units of the test to `*cost`. */
static bool is_inside_prism(const wr_scene_builder *builder, uint32_t prism_index, wr_point point,
                            double height, int64_t *cost) {
    const wr_bounding_prism *prism = &builder->prisms.items[prism_index];
    if (prism->bottom > height + GROUND_TOLERANCE || prism->top <= height + MIN_COVER_HEIGHT) {
        return false;
    }
    wr_shape shape = wr_get_region_shape(&builder->layout->map->tree.items[prism->region]);
    *cost += shape.polygon ? (int64_t)wr_count_edges(shape.polygon) : 0;
    return wr_shape_contains(&shape, point);
}

/* Returns whether any prism in `index` contains `sprite`, and adds the budget units to `*cost`.
 * `*hint` is the prism that covered the previous sprite; it is tested first, because one solid
 * often covers most of a face. */
static bool is_sprite_covered(const wr_scene_builder *builder, const wr_box_index *index,
                              const wr_sprite *sprite, uint32_t *hint, int64_t *cost) {
    wr_point point = {sprite->position.x, builder->scene->depth - sprite->position.y};
    if (*hint < builder->prisms.count &&
        is_inside_prism(builder, *hint, point, sprite->position.z, cost)) {
        return true;
    }
    wr_box_search search = wr_box_search_start(index, (wr_box){point.x, point.y, point.x, point.y});
    for (uint32_t found = 0; wr_box_search_next(&search, &found); ++*cost) {
        if (is_inside_prism(builder, found, point, sprite->position.z, cost)) {
            *hint = found;
            return true;
        }
    }
    return false;
}

bool wr_remove_covered_sprites(wr_scene_builder *builder, const wr_element *root) {
    wr_scene *scene = builder->scene;
    if (scene->sprites.count == 0) {
        return true;
    }
    wr_box *boxes = WR_NEW(builder->workspace.arena, wr_box, builder->prisms.count);
    for (size_t i = 0; boxes && i < builder->prisms.count; i++) {
        boxes[i] =
            wr_get_region_shape(&builder->layout->map->tree.items[builder->prisms.items[i].region])
                .box;
    }
    wr_box_index index;
    if (!boxes ||
        !wr_build_box_index(&index, builder->workspace.arena, boxes, builder->prisms.count)) {
        return false;
    }
    size_t retained_count = 0;
    uint32_t face = UINT32_MAX, hint = UINT32_MAX;
    bool is_standing = false;
    for (size_t i = 0; i < scene->sprites.count; i++) {
        wr_sprite sprite = scene->sprites.items[i];
        int64_t cost = 0;
        if (sprite.face != face) {
            face = sprite.face;
            is_standing = wr_is_level_normal(wr_get_face_normal(scene, &scene->faces.items[face]));
        }
        if (!is_standing || !is_sprite_covered(builder, &index, &sprite, &hint, &cost)) {
            scene->sprites.items[retained_count++] = sprite;
        }
        if (!wr_consume_budget(builder->layout, root, cost)) {
            return false;
        }
    }
    scene->sprites.count = retained_count;
    return true;
}
