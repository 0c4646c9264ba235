/* What all solids share: materials, and adding textured faces to the scene. Functions that can fail
 * return false after an error or an allocation failure. */
#ifndef WR_KINDS_SCENE_SOLIDS_SOLID_H
#define WR_KINDS_SCENE_SOLIDS_SOLID_H

#include "kinds/scene/builder.h"

/* The state of the solid that is being built. */
typedef struct wr_solid {
    wr_scene_builder *builder;
    const wr_local_frame *frame;
    double height;
    uint32_t material_count, facet_count; /* These give each material and facet its own seed. */
    bool is_open;                         /* The inside is visible, so the faces are two-sided. */
} wr_solid;

/* A `wall` or `roof` element, and its texture laid out for one surface. */
typedef struct wr_material {
    bool exists; /* False for null or `display: none`: no face is added. */
    wr_element element;
    wr_surface surface;
} wr_material;

/* Rounds `value` to thousandths, which keeps a saved map short and is far finer than a pixel. */
static inline double wr_quantize(double value) {
    return wr_round_to_even(value * 1000) / 1000;
}

/* Applies wr_quantize to each component of `vector`. */
static inline wr_vector wr_quantize_vector(wr_vector vector) {
    return (wr_vector){wr_quantize(vector.x), wr_quantize(vector.y), wr_quantize(vector.z)};
}

/* Returns `preferred` if the solid has a value for it, and otherwise `fallback`. It chooses between
 * `wall` and `roof` for a solid that has only one kind of face. */
static inline wr_property wr_select_material_property(const wr_solid *solid, wr_property preferred,
                                                      wr_property fallback) {
    return wr_has_value(&solid->frame->element, preferred) ? preferred : fallback;
}

/* Returns the `overhang` of `solid`. A percentage refers to the width of its lot. */
static inline double wr_get_overhang(const wr_solid *solid) {
    return wr_get_length(&solid->frame->element, WR_P_OVERHANG,
                         wr_get_box_width(solid->frame->lot.box));
}

/* Stores in `*material` item `index` of `property` (`wall` or `roof`), laid out on a surface of
 * `width` by `height`. A solid that sets neither property is its own material. */
[[nodiscard]] bool wr_make_material(wr_solid *solid, wr_property property, size_t index,
                                    double width, double height, wr_material *material);

/* Adds `facet`, which is in local coordinates, as one or more faces, and scatters the sprites of
 * `material` over them. Adds nothing if `material` does not exist. */
[[nodiscard]] bool wr_add_facet(wr_solid *solid, const wr_material *material,
                                const wr_facet *facet);

/* Adds sprites to the scene's last face until they cover the fraction of its `area` that the
 * `points-density` of `material` sets. */
[[nodiscard]] bool wr_scatter_sprites(wr_solid *solid, const wr_element *material, double area);

/* Adds a wall of the solid's height on each edge of `shape`, clipped to below the `plane_count`
 * roof `planes`. */
[[nodiscard]] bool wr_add_walls(wr_solid *solid, const wr_shape *shape, const wr_plane *planes,
                                size_t plane_count);

/* Adds horizontal faces that cover `shape` at the solid's height. */
[[nodiscard]] bool wr_add_flat_roof(wr_solid *solid, const wr_shape *shape);

/* Stores in `*shape` the solid's lot, expanded by `margin` on every side. */
[[nodiscard]] bool wr_outset_lot(const wr_solid *solid, double margin, wr_shape *shape);

/* Adds the faces of a `cube`: a prism on the lot. */
[[nodiscard]] bool wr_add_cube(wr_solid *solid);

/* Adds the faces of a `triangle`: a gabled or hipped roof. */
[[nodiscard]] bool wr_add_triangle(wr_solid *solid);

/* Adds the faces of a `pyramid`: slopes that meet in an apex. */
[[nodiscard]] bool wr_add_pyramid(wr_solid *solid);

/* Adds the faces of a `cylinder`: a round wall and a flat roof. */
[[nodiscard]] bool wr_add_cylinder(wr_solid *solid);

/* Adds the faces of a `cone` whose base is inscribed in the lot's bounding box. */
[[nodiscard]] bool wr_add_cone(wr_solid *solid);

/* Adds the faces of a `dome`: the upper half of an ellipsoid. */
[[nodiscard]] bool wr_add_dome(wr_solid *solid);

#endif
