#include "kinds/scene/displays.h"

#include "kinds/scene/solids/solid.h"

#define DISPLAY(display_id, name, help, ...)                                                       \
    [display_id] = {                                                                               \
        .info = {name, help, false}, .kind = &wr_scene_ops, .id = (display_id), __VA_ARGS__}
#define CONTAINER(...) DISPLAY(__VA_ARGS__, .lay_out = wr_lay_out_flat_container)
#define SOLID(...)                                                                                 \
    DISPLAY(__VA_ARGS__, .lay_out = wr_lay_out_bodies, .build = wr_build_scene, .is_passive = true)
#define TEXTURE(...) DISPLAY(__VA_ARGS__, .lay_out = wr_lay_out_bodies, .is_passive = true)

const wr_display wr_scene_displays[] = {
    CONTAINER(WR_SCENE_X_SERIES, "x-series", "Its bodies in a row along x. It grows to hold them."),
    CONTAINER(WR_SCENE_Y_SERIES, "y-series", "Its bodies in a row along y. It grows to hold them."),
    CONTAINER(WR_SCENE_Z_SERIES, "z-series", "Its bodies in a stack. It grows to hold them."),
    CONTAINER(WR_SCENE_X_FILLER, "x-filler", "Its body, repeated to fill its width."),
    CONTAINER(WR_SCENE_Y_FILLER, "y-filler", "Its body, repeated to fill its depth."),
    CONTAINER(WR_SCENE_Z_FILLER, "z-filler", "Its body, repeated to fill its height."),
    CONTAINER(WR_SCENE_FENCE, "square-fence", "Corners and edges around a body."),
    CONTAINER(WR_SCENE_UNION, "union", "Its bodies, all in the same place."),
    CONTAINER(WR_SCENE_VOID, "void", "Empty space, which may hold a body."),
    SOLID(WR_SCENE_CUBE, "cube", "A box, or a prism on a polygon lot."),
    SOLID(WR_SCENE_TRIANGLE, "triangle", "A roof with a ridge."),
    SOLID(WR_SCENE_PYRAMID, "pyramid", "A roof that rises to a point."),
    SOLID(WR_SCENE_CYLINDER, "cylinder", "A round wall with a flat top."),
    SOLID(WR_SCENE_CONE, "cone", "A round roof that rises to a point."),
    SOLID(WR_SCENE_DOME, "dome", "Half of an ellipsoid."),
    TEXTURE(WR_SCENE_V_TEX, "v-tex", "A facade from left to right: a start, repeats and an end."),
    TEXTURE(WR_SCENE_H_TEX, "h-tex", "A facade from the bottom up: a start, repeats and an end."),
    TEXTURE(WR_SCENE_V_SERIES_TEX, "v-series-tex", "A list of textures from left to right."),
    TEXTURE(WR_SCENE_H_SERIES_TEX, "h-series-tex", "A list of textures from the bottom up."),
    TEXTURE(WR_SCENE_TILE, "tile", "Textures in courses, such as brickwork."),
    [WR_SCENE_GENERIC] = {}, /* The terminator. */
};

#define ROW(row_axis)                                                                              \
    .build = wr_build_row, .axis = (row_axis), .is_container = true, .is_row = true
#define OVERLAY .build = wr_build_union, .overlays_bodies = true
#define FACES(function) .build = wr_build_solid, .add_faces = (function), .is_solid = true

const wr_scene_capabilities wr_scene_capability_table[] = {
    [WR_SCENE_X_SERIES] = {ROW(WR_X)},
    [WR_SCENE_Y_SERIES] = {ROW(WR_Y)},
    [WR_SCENE_Z_SERIES] = {ROW(WR_Z)},
    [WR_SCENE_X_FILLER] = {ROW(WR_X), .is_filler = true},
    [WR_SCENE_Y_FILLER] = {ROW(WR_Y), .is_filler = true},
    [WR_SCENE_Z_FILLER] = {ROW(WR_Z), .is_filler = true},
    [WR_SCENE_FENCE] = {.build = wr_build_fence, .is_container = true},
    [WR_SCENE_UNION] = {OVERLAY, .is_container = true},
    [WR_SCENE_VOID] = {OVERLAY, .is_container = true, .can_be_spacer = true},
    [WR_SCENE_CUBE] = {FACES(wr_add_cube)},
    [WR_SCENE_TRIANGLE] = {FACES(wr_add_triangle)},
    [WR_SCENE_PYRAMID] = {FACES(wr_add_pyramid)},
    [WR_SCENE_CYLINDER] = {FACES(wr_add_cylinder), .is_round = true},
    [WR_SCENE_CONE] = {FACES(wr_add_cone), .is_round = true},
    [WR_SCENE_DOME] = {FACES(wr_add_dome), .is_round = true},
    [WR_SCENE_V_TEX] = {OVERLAY, .texture_layout = WR_TEXTURE_FACADE, .axis = WR_X},
    [WR_SCENE_H_TEX] = {OVERLAY, .texture_layout = WR_TEXTURE_FACADE, .axis = WR_Y},
    [WR_SCENE_V_SERIES_TEX] = {OVERLAY, .texture_layout = WR_TEXTURE_SERIES, .axis = WR_X},
    [WR_SCENE_H_SERIES_TEX] = {OVERLAY, .texture_layout = WR_TEXTURE_SERIES, .axis = WR_Y},
    [WR_SCENE_TILE] = {OVERLAY, .texture_layout = WR_TEXTURE_TILE},
    [WR_SCENE_GENERIC] = {.build = wr_build_generic_element,
                          .overlays_bodies = true,
                          .can_be_spacer = true},
};

static_assert(WR_COUNT_OF(wr_scene_displays) == WR_SCENE_GENERIC + 1);
static_assert(WR_COUNT_OF(wr_scene_capability_table) == WR_SCENE_GENERIC + 1);
