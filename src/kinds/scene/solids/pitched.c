/* The solids that are pitched roofs: the triangle and the pyramid. */
#include "kinds/scene/solids/roof.h"
#include "kinds/scene/solids/solid.h"
#include "render/convex_pieces.h"

/* In the order of the keywords of the property `ridge`. */
typedef enum ridge_keyword { RIDGE_Y, RIDGE_X, RIDGE_LONGER } ridge_keyword;

/* Slopes with no height would be coplanar, so that none would be the lowest. */
static constexpr double MIN_PYRAMID_HEIGHT = 1e-4;

typedef struct pitched_solid {
    wr_solid *solid;
    wr_roof roof;
    wr_material materials[WR_MAX_SLOPE_COUNT];
    double overhang;
} pitched_solid;

/* A wr_piece_function that adds the part of `piece` that lies under each slope. `user` is a
 * pitched_solid. */
[[nodiscard]] static bool add_slopes(void *user, wr_facet *piece) {
    pitched_solid *pitched = user;
    for (size_t i = 0; i < pitched->roof.count; i++) {
        wr_facet facet;
        wr_facet_init(&facet, piece->corners, piece->count);
        wr_project_onto_slope(&pitched->roof, i, &facet);
        wr_point texel_offset = {pitched->overhang,
                                 pitched->overhang * wr_get_slope_length_ratio(&pitched->roof, i)};
        for (uint32_t corner = 0; corner < facet.count; corner++) {
            facet.corners[corner].texel = wr_add_points(facet.corners[corner].texel, texel_offset);
        }
        if (!wr_add_facet(pitched->solid, &pitched->materials[i], &facet)) {
            return false;
        }
    }
    return true;
}

/* Adds the slopes, textured by `property`, and a gable wall wherever they pass above the outline of
 * the lot. */
[[nodiscard]] static bool add_pitched_faces(pitched_solid *pitched, wr_property property) {
    wr_solid *solid = pitched->solid;
    const wr_roof *roof = &pitched->roof;
    /* The overhang is limited, because the eaves of a steep slope would reach the ground. */
    pitched->overhang = wr_get_overhang(solid);
    for (size_t i = 0; i < roof->count; i++) {
        pitched->overhang = WR_MIN(pitched->overhang, roof->slopes[i].run / 2);
    }
    wr_shape eaves;
    if (!wr_add_walls(solid, &solid->frame->lot, roof->planes, roof->count) ||
        !wr_outset_lot(solid, pitched->overhang, &eaves)) {
        return false;
    }
    solid->is_open |= pitched->overhang > 0;
    for (size_t i = 0; i < roof->count; i++) {
        const wr_slope *slope = &roof->slopes[i];
        double length = wr_get_segment_length(slope->eaves) + 2 * pitched->overhang;
        double slope_length = (slope->run + pitched->overhang) * wr_get_slope_length_ratio(roof, i);
        if (!wr_make_material(solid, property, i, length, slope_length, &pitched->materials[i])) {
            return false;
        }
    }
    return wr_for_each_convex_piece(&solid->builder->workspace, &eaves, add_slopes, pitched);
}

bool wr_add_triangle(wr_solid *solid) {
    const wr_element *element = &solid->frame->element;
    wr_box bounds = solid->frame->lot.box;
    ridge_keyword keyword = (ridge_keyword)wr_get_keyword(element, WR_P_RIDGE);
    bool is_wide = wr_get_box_width(bounds) > wr_get_box_depth(bounds);
    wr_axis ridge = keyword == RIDGE_X || (keyword == RIDGE_LONGER && is_wide) ? WR_X : WR_Y;
    double length = ridge == WR_X ? wr_get_box_width(bounds) : wr_get_box_depth(bounds);
    pitched_solid pitched = {.solid = solid};
    if (solid->height == 0) {
        return wr_add_flat_roof(solid, &solid->frame->lot);
    }
    wr_init_ridged_roof(&pitched.roof, bounds, ridge, wr_get_length(element, WR_P_HIP, length),
                        solid->height);
    return add_pitched_faces(&pitched, WR_P_ROOF);
}

bool wr_add_pyramid(wr_solid *solid) {
    pitched_solid pitched = {.solid = solid};
    wr_init_pointed_roof(&pitched.roof, &solid->frame->lot,
                         WR_MAX(solid->height, MIN_PYRAMID_HEIGHT));
    return add_pitched_faces(&pitched, wr_select_material_property(solid, WR_P_WALL, WR_P_ROOF));
}
