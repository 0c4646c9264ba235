#include "render/drawable.h"

bool wr_init_drawable(wr_drawable *drawable) {
    drawable->box = drawable->map->bounds;
    drawable->premise = drawable->map->hook;
    drawable->unit_length = drawable->cell_size = 1;
    if (!drawable->map->ops->init_drawable(drawable)) {
        return false;
    }
    if (drawable->image.width > 0) {
        drawable->box = (wr_box){0, 0, drawable->image.width, drawable->image.height};
    }
    return true;
}

const char *wr_get_drawable_title(const wr_drawable *drawable) {
    const wr_appearance *appearance = drawable->theme->appearance;
    const char *title = appearance->title ? appearance->title : drawable->title;
    return title && *title ? title : NULL;
}

void wr_draw_drawable(const wr_drawable *drawable, wr_draw_context *context) {
    if (drawable->image.width > 0) {
        wr_begin_layer(context, "picture");
    }
    if (drawable->image.pixels) {
        wr_draw_image(context, &drawable->image, drawable->box);
    } else if (!drawable->draw(context, drawable)) {
        context->failed = true;
    }
    wr_set_paint(context, (warren_paint){0});
}
