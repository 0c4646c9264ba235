#include "render/model.h"

#include "render/limits.h"

bool wr_model_allocate_meshes(wr_model *model, size_t mesh_count) {
    model->meshes = WR_NEW_ZEROED(model->arena, wr_mesh, mesh_count);
    model->mesh_count = mesh_count;
    return model->meshes != NULL;
}

void wr_model_count_vertices(wr_model *model, size_t vertices) {
    model->vertex_count += vertices;
    if (model->vertex_count > WR_MAX_MODEL_VERTEX_COUNT) {
        model->failed = !wr_check_vertex_count((double)model->vertex_count, model->error);
    }
}

/* Reserves capacity in `mesh` for a facet of `corners` vertices. Returns false if allocation
 * fails or the model is too large. */
[[nodiscard]] static bool reserve_facet(wr_model *model, wr_mesh *mesh, size_t corners) {
    wr_model_count_vertices(model, corners);
    size_t count = mesh->vertices.count + corners;
    return !model->failed && WR_RESERVE(model->arena, &mesh->fans, mesh->fans.count + 1) &&
           WR_RESERVE(model->arena, &mesh->vertices, count) &&
           (!mesh->pattern || WR_RESERVE(model->arena, &mesh->texels, count));
}

/* Converts `vector` from z up to the y-up axes of glTF. */
static wr_model_vector convert_to_gltf_axes(wr_vector vector) {
    return (wr_model_vector){{(float)vector.x, (float)vector.z, (float)-vector.y}};
}

void wr_model_add_facet(wr_model *model, wr_mesh *mesh, const wr_facet *facet) {
    wr_vector area = wr_get_area_vector(facet->corners, facet->count);
    if (model->failed || wr_get_vector_length(area) < 1e-6) {
        return;
    }
    if (!reserve_facet(model, mesh, facet->count)) {
        model->failed = true;
        return;
    }
    mesh->fans.items[mesh->fans.count++] =
        (wr_model_fan){convert_to_gltf_axes(wr_normalize_vector(area)), facet->count};
    for (uint32_t i = 0; i < facet->count; i++) {
        wr_vertex corner = facet->corners[i];
        mesh->vertices.items[mesh->vertices.count++] = convert_to_gltf_axes(corner.at);
        if (mesh->pattern) {
            mesh->texels.items[mesh->texels.count++] =
                (wr_model_texel){(float)(corner.texel.x / mesh->pattern->width),
                                 (float)(1 - corner.texel.y / mesh->pattern->height)};
        }
    }
}

/* Returns the corner of `box` at `index`, anticlockwise from above, in scene axes. */
static wr_point get_box_corner(wr_box box, int index) {
    return (wr_point){index == 1 || index == 2 ? box.right : box.left,
                      index == 2 || index == 3 ? -box.top : -box.bottom};
}

void wr_model_add_floor(wr_model *model, wr_mesh *mesh, wr_box box, double height) {
    wr_facet facet;
    facet.count = 4;
    for (int i = 0; i < 4; i++) {
        wr_point corner = get_box_corner(box, i);
        facet.corners[i] = (wr_vertex){{corner.x, corner.y, height}, corner};
    }
    wr_model_add_facet(model, mesh, &facet);
}

void wr_model_add_block(wr_model *model, wr_mesh *mesh, wr_box box, double bottom, double top) {
    wr_model_add_floor(model, mesh, box, top);
    for (int i = 0; i < 4; i++) {
        wr_facet facet;
        wr_facet_init_wall(&facet, (wr_segment){get_box_corner(box, i), get_box_corner(box, i + 1)},
                           top - bottom, 0);
        wr_facet_raise(&facet, bottom);
        wr_model_add_facet(model, mesh, &facet);
    }
}
