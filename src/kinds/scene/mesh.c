/* Converts a scene to a 3D model with one mesh for each pattern. */
#include "kinds/scene/scene.h"
#include "render/model.h"

/* Patches are offset from their face by this range of distances, in order, to avoid z-fighting. */
static constexpr double MIN_PATCH_OFFSET = 0.1;
static constexpr double MAX_PATCH_OFFSET = 0.5;

/* Adds the part of `face` within `texels`, moved `offset` along its normal, to the mesh of
 * `patch.pattern`. */
static void add_layer(wr_model *model, const wr_scene *scene, const wr_face *face, wr_patch patch,
                      wr_box texels, double offset) {
    wr_vector normal = wr_get_face_normal(scene, face);
    wr_facet facet;
    wr_facet_init(&facet, wr_get_face_corners(scene, face), face->vertex_count);
    wr_facet_clip_texels(&facet, texels);
    for (wr_vertex *corner = facet.corners; corner < facet.corners + facet.count; corner++) {
        corner->at = wr_add_scaled_vector(corner->at, normal, offset);
        corner->at.y -= scene->depth;
        corner->texel = wr_subtract_points(corner->texel, (wr_point){patch.x, patch.y});
    }
    wr_mesh *mesh = &model->meshes[patch.pattern];
    mesh->is_two_sided |= face->is_two_sided;
    wr_model_add_facet(model, mesh, &facet);
}

/* Adds one layer for the base pattern of `face` and one for each patch that overlaps it. */
static void add_face(wr_model *model, const wr_scene *scene, const wr_face *face) {
    const wr_surface *surface = &face->surface;
    wr_box texels = wr_get_texel_bounds(wr_get_face_corners(scene, face), face->vertex_count);
    if (surface->base_pattern != WR_NO_PATTERN) {
        add_layer(model, scene, face, (wr_patch){.pattern = surface->base_pattern}, texels, 0);
    }
    for (uint32_t i = 0; i < surface->patch_count && !model->failed; i++) {
        const wr_patch *patch = &scene->patches.items[surface->first_patch + i];
        if (wr_do_boxes_intersect(texels, wr_get_patch_box(patch))) {
            double fraction = (double)(surface->patch_count - i) / surface->patch_count;
            add_layer(model, scene, face, *patch, wr_get_patch_box(patch),
                      wr_lerp(MIN_PATCH_OFFSET, MAX_PATCH_OFFSET, fraction));
        }
    }
}

/* Adds `sprite` as two vertical quads that cross at right angles. */
static void add_sprite(wr_model *model, const wr_scene *scene, const wr_sprite *sprite) {
    const wr_pattern *pattern = &scene->patterns.items[sprite->pattern];
    bool is_standing =
        wr_is_level_normal(wr_get_face_normal(scene, &scene->faces.items[sprite->face]));
    wr_point center = {sprite->position.x, sprite->position.y - scene->depth};
    wr_mesh *mesh = &model->meshes[sprite->pattern];
    mesh->is_two_sided = true;
    for (int quad = 0; quad < 2; quad++) {
        wr_point half = wr_scale_point((wr_point){1 - quad, quad}, pattern->width / 2.0);
        wr_facet facet;
        wr_facet_init_wall(
            &facet, (wr_segment){wr_subtract_points(center, half), wr_add_points(center, half)},
            pattern->height, 0);
        wr_facet_raise(&facet, sprite->position.z - (is_standing ? 0 : pattern->height / 2.0));
        wr_model_add_facet(model, mesh, &facet);
    }
}

bool wr_build_scene_model(wr_model *model, const wr_view *view) {
    const wr_scene *scene = wr_get_scene(view->map);
    if (!wr_model_allocate_meshes(model, scene->patterns.count)) {
        return false;
    }
    for (size_t i = 0; i < scene->patterns.count; i++) {
        const wr_pattern *pattern = &scene->patterns.items[i];
        bool is_solid_color = pattern->width * pattern->height == 1 && pattern->is_opaque;
        model->meshes[i] =
            (wr_mesh){"surface", i + 1, pattern->average, false, is_solid_color ? NULL : pattern};
    }
    for (size_t i = 0; i < scene->faces.count; i++) {
        add_face(model, scene, &scene->faces.items[i]);
    }
    for (size_t i = 0; i < scene->sprites.count; i++) {
        add_sprite(model, scene, &scene->sprites.items[i]);
    }
    return !model->failed;
}
