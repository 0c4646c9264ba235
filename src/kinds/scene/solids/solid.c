#include "kinds/scene/solids/solid.h"

#include "base/number.h"
#include "geometry/inset.h"
#include "kinds/scene/displays.h"
#include "kinds/scene/lot.h"
#include "kinds/scene/textures/texture.h"
#include "render/convex_pieces.h"

/* The budget units for a face, and for each of its vertices. An array that doubles holds up to
 * twice the bytes of its items. */
static constexpr int FACE_COST = 100;
static constexpr int VERTEX_COST = 2 * sizeof(wr_vertex);

/* A face with less area than this is dropped. */
static constexpr double MIN_FACE_AREA = 0.01;

/* A length that exceeds an integer by less than this needs no further texel. */
static constexpr double TEXEL_TOLERANCE = 0.001;

/* Returns the number of whole texels that cover `length`, which is at least 1. */
static int32_t count_covering_texels(double length) {
    return (int32_t)wr_clamp(ceil(length - TEXEL_TOLERANCE), 1, WR_MAX_SCENE_COORDINATE);
}

bool wr_make_material(wr_solid *solid, wr_property property, size_t index, double width,
                      double height, wr_material *material) {
    const wr_element *element = &solid->frame->element;
    size_t last = WR_MAX(wr_count_items(element, property), 1) - 1;
    wr_seed seed =
        wr_derive_seed(WR_DERIVE_NAMED_SEED(element->seed, "coat"), property == WR_P_ROOF);
    material->element = *element;
    material->exists =
        (!wr_is_declared(element, WR_P_WALL) && !wr_is_declared(element, WR_P_ROOF)) ||
        (wr_make_child(element, property, WR_MIN(index, last), seed, NULL, &material->element) &&
         !wr_is_display_none(&material->element));
    wr_texel_size size = {{count_covering_texels(width), count_covering_texels(height)}};
    if (material->exists && !wr_build_surface(solid->builder->textures, &material->element,
                                              solid->material_count++, size, &material->surface)) {
        return false;
    }
    solid->is_open |=
        !material->exists || !wr_is_surface_opaque(solid->builder->scene, &material->surface);
    return true;
}

/* Converts `vertex` from local to scene coordinates, quantizes it and appends it to the scene.
 * Fails if a coordinate is out of range. */
[[nodiscard]] static bool add_vertex(wr_solid *solid, wr_vertex vertex) {
    wr_layout *layout = solid->builder->layout;
    const wr_local_frame *frame = solid->frame;
    wr_point point = wr_frame_to_scene(frame, (wr_point){vertex.at.x, vertex.at.y});
    vertex.at = wr_quantize_vector((wr_vector){point.x, point.y, frame->base_z + vertex.at.z});
    vertex.texel = (wr_point){wr_quantize(vertex.texel.x), wr_quantize(vertex.texel.y)};
    const double coordinates[] = {vertex.at.x, vertex.at.y, vertex.at.z, vertex.texel.x,
                                  vertex.texel.y};
    for (size_t i = 0; i < WR_COUNT_OF(coordinates); i++) {
        if (!(fabs(coordinates[i]) <= WR_MAX_SCENE_COORDINATE)) {
            return wr_fail_at(layout->error, WARREN_ERROR_LIMIT, frame->element.style->span,
                              "'%s' has a coordinate of %s, but a scene allows at most %d; make it "
                              "smaller or move it nearer the origin",
                              frame->element.style->kind.name,
                              wr_format_number(coordinates[i]).text, WR_MAX_SCENE_COORDINATE);
        }
    }
    return WR_PUSH(layout->arena, &solid->builder->scene->vertices, vertex);
}

/* Adds a face made of corner 0 of `facet` and the `count` - 1 corners from index `next`, and
 * scatters sprites over it. A degenerate face is dropped. */
[[nodiscard]] static bool add_face(wr_solid *solid, const wr_material *material,
                                   const wr_facet *facet, uint32_t next, uint32_t count) {
    wr_layout *layout = solid->builder->layout;
    wr_scene *scene = solid->builder->scene;
    WR_ASSERT(count >= 3 && count <= WR_MAX_FACE_CORNER_COUNT);
    wr_face face = {.first_vertex = (uint32_t)scene->vertices.count,
                    .vertex_count = count,
                    .region = solid->frame->region,
                    .surface = material->surface};
    int64_t cost = FACE_COST + VERTEX_COST * (int64_t)count + face.surface.patch_count;
    bool ok = wr_consume_budget(layout, &solid->frame->element, cost);
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = add_vertex(solid, facet->corners[i ? next + i - 1 : 0]);
    }
    if (!ok) {
        return false;
    }
    double area =
        wr_get_vector_length(wr_get_area_vector(wr_get_face_corners(scene, &face), count));
    if (area < MIN_FACE_AREA) {
        scene->vertices.count = face.first_vertex;
        return true;
    }
    return WR_PUSH(layout->arena, &scene->faces, face) &&
           wr_scatter_sprites(solid, &material->element, area);
}

bool wr_add_facet(wr_solid *solid, const wr_material *material, const wr_facet *facet) {
    for (uint32_t next = 1; material->exists && next + 1 < facet->count;
         next += WR_MAX_FACE_CORNER_COUNT - 2) {
        if (!add_face(solid, material, facet, next,
                      WR_MIN(facet->count - next + 1, WR_MAX_FACE_CORNER_COUNT))) {
            return false;
        }
    }
    return true;
}

/* Adds the wall that stands on `base`, clipped by `planes`. `side` selects the item of the property
 * `wall`. */
[[nodiscard]] static bool add_wall(wr_solid *solid, wr_segment base, size_t side,
                                   const wr_plane *planes, size_t plane_count) {
    wr_facet facet;
    wr_facet_init_wall(&facet, base, solid->height, 0);
    for (size_t i = 0; i < plane_count; i++) {
        wr_facet_clip(&facet, planes[i]);
    }
    wr_material material;
    return wr_get_vector_length(wr_get_area_vector(facet.corners, facet.count)) < MIN_FACE_AREA ||
           (wr_make_material(solid, WR_P_WALL, side, wr_get_segment_length(base), solid->height,
                             &material) &&
            wr_add_facet(solid, &material, &facet));
}

bool wr_add_walls(wr_solid *solid, const wr_shape *shape, const wr_plane *planes,
                  size_t plane_count) {
    if (wr_shape_is_empty(shape)) {
        /* A solid with no width or no depth is a single two-sided wall. */
        wr_box box = shape->box;
        solid->is_open = true;
        return add_wall(solid, (wr_segment){{box.left, box.top}, {box.right, box.bottom}}, 0,
                        planes, plane_count);
    }
    wr_box_outline outline_storage;
    const wr_polygon *outline = wr_get_outline(shape, &outline_storage);
    size_t side = 0;
    for (uint32_t r = 0; r < outline->ring_count; r++) {
        const wr_ring *ring = &outline->rings[r];
        uint32_t front = wr_find_front_edge(ring);
        for (uint32_t i = 0; i < ring->count; i++) {
            wr_segment base = wr_get_ring_edge(ring, (front + i) % ring->count);
            if (!add_wall(solid, base, side++, planes, plane_count)) {
                return false;
            }
        }
    }
    return true;
}

typedef struct flat_roof {
    wr_solid *solid;
    wr_material material;
    wr_point corner; /* The point that has texel 0, 0. */
} flat_roof;

/* A wr_piece_function that raises `piece` to the solid's height and adds it. `user` is a
 * flat_roof. */
[[nodiscard]] static bool add_flat_roof_piece(void *user, wr_facet *piece) {
    flat_roof *roof = user;
    for (uint32_t i = 0; i < piece->count; i++) {
        piece->corners[i].at.z = roof->solid->height;
        piece->corners[i].texel = wr_subtract_points(piece->corners[i].texel, roof->corner);
    }
    return wr_add_facet(roof->solid, &roof->material, piece);
}

bool wr_add_flat_roof(wr_solid *solid, const wr_shape *shape) {
    flat_roof roof = {.solid = solid, .corner = {shape->box.left, shape->box.top}};
    return wr_make_material(solid, WR_P_ROOF, 0, wr_get_box_width(shape->box),
                            wr_get_box_depth(shape->box), &roof.material) &&
           wr_for_each_convex_piece(&solid->builder->workspace, shape, add_flat_roof_piece, &roof);
}

bool wr_outset_lot(const wr_solid *solid, double margin, wr_shape *shape) {
    *shape = solid->frame->lot;
    return margin == 0 || wr_shape_is_empty(shape) ||
           wr_inset_shape(&solid->builder->workspace, &solid->frame->lot, -margin, shape);
}

bool wr_add_cube(wr_solid *solid) {
    wr_shape shape;
    return wr_outset_lot(solid, wr_get_overhang(solid), &shape) &&
           wr_add_walls(solid, &shape, NULL, 0) && wr_add_flat_roof(solid, &shape);
}

bool wr_build_solid(wr_scene_builder *builder, const wr_local_frame *frame) {
    const wr_scene_capabilities *capabilities = wr_get_scene_capabilities(&frame->element);
    WR_ASSERT(capabilities->is_solid && builder->scene);
    wr_solid solid = {.builder = builder, .frame = frame, .height = frame->size.along[WR_Z]};
    size_t first = builder->scene->faces.count;
    if (builder->has_solids && !capabilities->add_faces(&solid)) {
        return false;
    }
    for (size_t i = first; i < builder->scene->faces.count; i++) {
        builder->scene->faces.items[i].is_two_sided = solid.is_open;
    }
    wr_bounding_prism prism = {frame->region, frame->base_z, frame->base_z + solid.height};
    return WR_PUSH(&builder->layout->temporary, &builder->prisms, prism);
}
