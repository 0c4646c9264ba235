/* Bounds the size of a scene's image from its recipe. The image fits the visible solids, so the
 * size of the root counts only if a solid covers it. */
#include <string.h>

#include "kinds/scene/displays.h"
#include "kinds/scene/render/image.h"
#include "map/summary.h"

/* Returns whether `element` has the display `id` for every seed, and no property that could move or
 * shrink it or its bodies. Its `width` and `depth` are not examined. */
static bool is_untransformed(const wr_element *element, int id) {
    static const wr_property transforms[] = {WR_P_PADDING, WR_P_ROTATE, WR_P_JUSTIFY, WR_P_ALIGN};
    for (size_t i = 0; i < WR_COUNT_OF(transforms); i++) {
        if (wr_is_declared(element, transforms[i])) {
            return false;
        }
    }
    return wr_is_constant(element, WR_P_DISPLAY) && wr_get_display_id(element, &wr_scene_ops) == id;
}

/* Stores in `*child` the first element in `property` of `parent`. Returns false if there is none,
 * or if it can vary. */
static bool find_constant_child(const wr_element *parent, wr_property property, wr_element *child) {
    return wr_get_item(parent, property, 0)->kind == WR_VALUE_ELEMENT &&
           !wr_needs_position(parent, property) &&
           wr_make_child(parent, property, 0, parent->seed, NULL, child);
}

/* Returns whether `root` is a stack whose first body is a cube that fills it and has a coloured
 * roof. */
static bool has_visible_ground(const wr_element *root) {
    wr_element ground;
    wr_element roof;
    return is_untransformed(root, WR_SCENE_Z_SERIES) &&
           find_constant_child(root, WR_P_BODY, &ground) &&
           is_untransformed(&ground, WR_SCENE_CUBE) && !wr_has_value(&ground, WR_P_WIDTH) &&
           !wr_has_value(&ground, WR_P_DEPTH) && find_constant_child(&ground, WR_P_ROOF, &roof) &&
           wr_has_value(&roof, WR_P_COLOR);
}

bool wr_summarize_scene(const wr_element *root, wr_map_summary *summary) {
    /* The `width` and `height` of a root named `world` can crop the image. */
    if (has_visible_ground(root) && wr_is_constant(root, WR_P_PROJECTION) &&
        strcmp(root->style->kind.name, "world") != 0) {
        wr_scene scene = {.projection = (wr_scene_projection)wr_get_keyword(root, WR_P_PROJECTION)};
        wr_camera camera = wr_get_scene_camera(&scene);
        wr_point size = summary->size;
        summary->pixel_art_size =
            (wr_point){floor(fabs(camera.column.x) * size.x + fabs(camera.column.y) * size.y),
                       floor(fabs(camera.row.x) * size.x + fabs(camera.row.y) * size.y)};
    }
    summary->check_pixel_art_size = wr_check_scene_image_size;
    summary->size = (wr_point){};
    return true;
}
