/* The data of a scene: faces, their textures, and sprites. It refers to no file and no recipe, so
 * it is all that drawing and serialization need. */
#ifndef WR_KINDS_SCENE_SCENE_H
#define WR_KINDS_SCENE_SCENE_H

#include "base/color.h"
#include "kinds/scene/ops.h"
#include "map/map.h"
#include "render/facet.h"
#include "render/pattern.h"

constexpr uint32_t WR_NO_PATTERN = UINT32_MAX;

/* The maximum distance of any point from the origin, along each axis. */
constexpr int WR_MAX_SCENE_COORDINATE = 1'000'000;

/* The limits on the rendered image, in pixels. */
constexpr int WR_MAX_SCENE_SIDE = 32767;
constexpr int WR_MAX_SCENE_PIXELS = 1 << 27;

/* Returns `color` made opaque, or 0 if it is more than half transparent. A depth buffer cannot
 * blend partial transparency. */
static inline warren_color wr_threshold_alpha(warren_color color) {
    return (color & 0xff) < 0x80 ? 0 : color | 0xff;
}

/* The alpha of an opaque texel that gives light instead of reflecting it. */
constexpr warren_color WR_EMISSIVE_ALPHA = 0xfe;

/* In the order of the keywords of the property `daylight`. */
typedef enum wr_daylight { WR_DAY, WR_DUSK, WR_NIGHT } wr_daylight;

/* A rectangle of a surface, in texels, tiled with a pattern from its bottom left corner. */
typedef struct wr_patch {
    int32_t x, y, width, height;
    uint32_t pattern;
} wr_patch;

/* Returns the texel bounds of `patch`. */
static inline wr_box wr_get_patch_box(const wr_patch *patch) {
    return (wr_box){patch->x, patch->y, patch->x + patch->width, patch->y + patch->height};
}

/* The texture of a face: a base pattern that covers all of it, and a range of the scene's patches
 * in front of that, ordered from front to back. */
typedef struct wr_surface {
    uint32_t base_pattern; /* WR_NO_PATTERN if there is none. */
    uint32_t first_patch, patch_count;
} wr_surface;

/* A textured convex polygon. */
typedef struct wr_face {
    uint32_t first_vertex, vertex_count;
    uint32_t region; /* The region of the solid that the face belongs to. */
    wr_surface surface;
    bool is_two_sided; /* The solid is open, so the back of the face can be seen. */
} wr_face;

/* A billboard: a pattern that is attached to a face and is always seen from the front. */
typedef struct wr_sprite {
    wr_vector position;
    uint32_t pattern, face;
} wr_sprite;

/* In the order of the keywords of the property `projection`. */
typedef enum wr_scene_projection {
    WR_SCENE_OBLIQUE,
    WR_SCENE_ISOMETRIC,
    WR_SCENE_PLAN
} wr_scene_projection;

typedef struct wr_scene {
    wr_scene_projection projection;
    wr_daylight daylight;
    bool has_shadows, has_outlines;
    warren_color background;
    uint32_t image_width, image_height; /* In pixels; 0 to fit the scene. */

    /* The map is seen from above with the front at the bottom: map y = `depth` - scene y. */
    double depth;

    WR_ARRAY(wr_pattern) patterns;
    WR_ARRAY(wr_patch) patches;
    WR_ARRAY(wr_vertex) vertices;
    WR_ARRAY(wr_face) faces; /* Of two coplanar faces, the later is visible. */
    WR_ARRAY(wr_sprite) sprites;
} wr_scene;

/* Returns the `face->vertex_count` vertices of `face`. */
static inline const wr_vertex *wr_get_face_corners(const wr_scene *scene, const wr_face *face) {
    return &scene->vertices.items[face->first_vertex];
}

/* Returns the unit normal that points out of the front of `face`. */
static inline wr_vector wr_get_face_normal(const wr_scene *scene, const wr_face *face) {
    return wr_normalize_vector(
        wr_get_area_vector(wr_get_face_corners(scene, face), face->vertex_count));
}

/* Returns whether an opaque base pattern covers all of `surface`. */
static inline bool wr_is_surface_opaque(const wr_scene *scene, const wr_surface *surface) {
    return surface->base_pattern != WR_NO_PATTERN &&
           scene->patterns.items[surface->base_pattern].is_opaque;
}

/* Returns whether a face with this unit `normal` is horizontal and faces up. A sprite on such a
 * face is anchored at its bottom edge ("standing"), and on any other face at its centre. */
static inline bool wr_is_level_normal(wr_vector normal) {
    return normal.z > 0.999;
}

#endif
