/* The identifiers and the capabilities of the scene's displays. */
#ifndef WR_KINDS_SCENE_DISPLAYS_H
#define WR_KINDS_SCENE_DISPLAYS_H

#include "kinds/scene/builder.h"

/* The `id` of each row of wr_scene_displays. */
typedef enum wr_scene_display_id {
    WR_SCENE_X_SERIES,
    WR_SCENE_Y_SERIES,
    WR_SCENE_Z_SERIES,
    WR_SCENE_X_FILLER,
    WR_SCENE_Y_FILLER,
    WR_SCENE_Z_FILLER,
    WR_SCENE_FENCE,
    WR_SCENE_UNION,
    WR_SCENE_VOID,
    WR_SCENE_CUBE,
    WR_SCENE_TRIANGLE,
    WR_SCENE_PYRAMID,
    WR_SCENE_CYLINDER,
    WR_SCENE_CONE,
    WR_SCENE_DOME,
    WR_SCENE_V_TEX,
    WR_SCENE_H_TEX,
    WR_SCENE_V_SERIES_TEX,
    WR_SCENE_H_SERIES_TEX,
    WR_SCENE_TILE,
    WR_SCENE_GENERIC /* Any display that the scene does not define. */
} wr_scene_display_id;

/* How an element is laid out when it is used as a texture. */
typedef enum wr_texture_layout : uint8_t {
    WR_TEXTURE_PLAIN,  /* A colour, an image or rows of `pixels`. */
    WR_TEXTURE_FACADE, /* A `start`, repeats of `center`, and an `end`. */
    WR_TEXTURE_SERIES, /* Each item of `body` once. */
    WR_TEXTURE_TILE    /* A repeating grid of the items of `body`. */
} wr_texture_layout;

struct wr_solid;

/* What a display does in a scene. */
typedef struct wr_scene_capabilities {
    bool (*build)(wr_scene_builder *builder, const wr_local_frame *frame);
    bool (*add_faces)(struct wr_solid *solid); /* NULL unless `is_solid`. */
    wr_texture_layout texture_layout;
    uint8_t axis;      /* The direction of a row, a facade or a series of textures. */
    bool is_container; /* It lays out its bodies in a flat map too. */
    bool is_row;       /* It is a series or a filler, and grows to hold its bodies. */
    bool is_filler;    /* It repeats its bodies until its length is used. */
    bool is_solid;
    bool is_round;        /* It is a solid that cannot be clipped to a polygon lot. */
    bool overlays_bodies; /* Unless it is a splitter, its bodies share one lot. */
    bool can_be_spacer;   /* With no body, it takes only the size that it sets. */
} wr_scene_capabilities;

/* Indexed by wr_scene_display_id. */
extern const wr_scene_capabilities wr_scene_capability_table[];

/* Returns the capabilities of the display of `element`. */
static inline const wr_scene_capabilities *wr_get_scene_capabilities(const wr_element *element) {
    int id = wr_get_display_id(element, &wr_scene_ops);
    return &wr_scene_capability_table[id < 0 ? WR_SCENE_GENERIC : id];
}

#endif
