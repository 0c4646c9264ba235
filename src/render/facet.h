/* Facets: small convex polygons in 3D, of which scenes and models are made. x runs to the right,
 * y away from the viewer and z up. */
#ifndef WR_RENDER_FACET_H
#define WR_RENDER_FACET_H

#include "geometry/point.h"

typedef struct wr_vector {
    double x, y, z;
} wr_vector;

/* Returns `a` minus `b`. */
static inline wr_vector wr_subtract_vectors(wr_vector a, wr_vector b) {
    return (wr_vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

/* Returns `from` plus `steps` times `direction`. */
static inline wr_vector wr_add_scaled_vector(wr_vector from, wr_vector direction, double steps) {
    return (wr_vector){from.x + direction.x * steps, from.y + direction.y * steps,
                       from.z + direction.z * steps};
}

/* Returns the dot product of `a` and `b`. */
static inline double wr_vector_dot(wr_vector a, wr_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* Returns the right-handed cross product of `a` and `b`. */
static inline wr_vector wr_vector_cross(wr_vector a, wr_vector b) {
    return (wr_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Returns the Euclidean length of `a`. */
static inline double wr_get_vector_length(wr_vector a) {
    return sqrt(wr_vector_dot(a, a));
}

/* Returns `a` scaled to length 1, or unchanged if it is zero. */
static inline wr_vector wr_normalize_vector(wr_vector a) {
    double length = wr_get_vector_length(a);
    return length > 0 ? (wr_vector){a.x / length, a.y / length, a.z / length} : a;
}

typedef struct wr_vertex {
    wr_vector at;
    wr_point texel; /* Its texture coordinate, with y upwards. */
} wr_vertex;

/* A face of a scene has at most WR_MAX_FACE_CORNER_COUNT. The rest of a facet's capacity is for
 * clipping. */
enum { WR_MAX_FACE_CORNER_COUNT = 12, WR_MAX_FACET_CORNER_COUNT = 32 };

/* Anticlockwise as seen from the front. */
typedef struct wr_facet {
    uint32_t count;
    wr_vertex corners[WR_MAX_FACET_CORNER_COUNT];
} wr_facet;

/* A linear function of a vertex. */
typedef struct wr_plane {
    wr_vector at;
    wr_point texel;
    double constant;
} wr_plane;

/* Returns the value of the linear function `plane` at `vertex`. */
static inline double wr_evaluate_plane(const wr_plane *plane, const wr_vertex *vertex) {
    return wr_vector_dot(plane->at, vertex->at) + wr_dot(plane->texel, vertex->texel) +
           plane->constant;
}

/* Sets `facet` to a copy of `count` `corners`. */
void wr_facet_init(wr_facet *facet, const wr_vertex *corners, uint32_t count);

/* Sets `facet` to a vertical rectangle on `foot` that faces to its right. Its texels start at
 * (`left`, 0). */
void wr_facet_init_wall(wr_facet *facet, wr_segment foot, double height, double left);

/* Translates `facet` up by `height`. */
void wr_facet_raise(wr_facet *facet, double height);

/* Clips `facet` to where `plane` is not negative. Its count becomes 0 if nothing remains. */
void wr_facet_clip(wr_facet *facet, wr_plane plane);

/* Clips `facet` to where its texels are within `box`. */
void wr_facet_clip_texels(wr_facet *facet, wr_box box);

/* Clips `facet` to where its x and y are within `box`. */
void wr_facet_clip_xy(wr_facet *facet, wr_box box);

/* Returns the bounds of the texels of `count` `corners`. */
wr_box wr_get_texel_bounds(const wr_vertex *corners, uint32_t count);

/* Returns the normal of the polygon of `count` `corners`, scaled to its area. */
wr_vector wr_get_area_vector(const wr_vertex *corners, uint32_t count);

#endif
