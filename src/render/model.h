/* A map as triangles, for the 3D formats. Input is in a scene's axes: x to the right, y to the
 * top of the map, z up. */
#ifndef WR_RENDER_MODEL_H
#define WR_RENDER_MODEL_H

#include "map/view.h"
#include "render/facet.h"
#include "render/pattern.h"

constexpr int WR_MAX_MODEL_VERTEX_COUNT = 50000000;

/* In glTF's axes: y up and z towards the viewer, with texture coordinates from the top left. */
typedef struct wr_model_vector {
    float along[3];
} wr_model_vector;

typedef struct wr_model_texel {
    float across, down;
} wr_model_texel;

/* A triangle fan on the next `vertex_count` vertices of its mesh. */
typedef struct wr_model_fan {
    wr_model_vector normal;
    uint32_t vertex_count;
} wr_model_fan;

/* The triangles of one material. */
typedef struct wr_mesh {
    const char *name;
    size_t number;      /* Appended to the name unless it is 0. */
    warren_color color; /* Used if there is no pattern. */
    bool is_two_sided;
    const wr_pattern *pattern; /* NULL for none. */
    WR_ARRAY(wr_model_fan) fans;
    WR_ARRAY(wr_model_vector) vertices;
    WR_ARRAY(wr_model_texel) texels; /* One for each vertex, if there is a pattern. */
} wr_mesh;

/* A failure is sticky and later facets are dropped, so callers need no checks. */
struct wr_model {
    wr_arena *arena;
    warren_error *error;
    bool failed;
    wr_mesh *meshes;
    size_t mesh_count;
    size_t vertex_count;
};

/* Gives `model` `mesh_count` zeroed meshes. Returns false if allocation fails. */
[[nodiscard]] bool wr_model_allocate_meshes(wr_model *model, size_t mesh_count);

/* Adds `vertices` to the model's count, and fails `model` past the limit. wr_model_add_facet
 * calls it. */
void wr_model_count_vertices(wr_model *model, size_t vertices);

/* Adds `facet` to `mesh` unless it has no area. Its texels are measured from the bottom left of
 * the mesh's pattern. */
void wr_model_add_facet(wr_model *model, wr_mesh *mesh, const wr_facet *facet);

/* Adds an upward-facing rectangle at `height`. `box` is in map coordinates. */
void wr_model_add_floor(wr_model *model, wr_mesh *mesh, wr_box box, double height);

/* Adds the top and sides of a cuboid from height `bottom` to `top`. `box` is in map coordinates. */
void wr_model_add_block(wr_model *model, wr_mesh *mesh, wr_box box, double bottom, double top);

#endif
