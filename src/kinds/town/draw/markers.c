/* Draws the numbers of the points of interest. */
#include "kinds/town/draw/town.h"
#include "render/font.h"

/* Draws a wedge from the disc of `marker` to its building. */
static void draw_pointer(wr_draw_context *context, const wr_poi_marker *marker) {
    wr_point center = marker->disc.center;
    wr_point along = wr_normalize_point(wr_subtract_points(marker->target, center));
    wr_point base = wr_add_scaled(center, along, 0.92 * marker->disc.radius);
    wr_point side = wr_scale_point(wr_rotate_left(along), 0.38 * marker->disc.radius);
    const wr_point corners[] = {wr_add_points(base, side), wr_subtract_points(base, side),
                                marker->target};
    wr_draw_ring(context, corners, WR_COUNT_OF(corners));
}

void wr_draw_poi_markers(wr_draw_context *context, const wr_town_drawing *drawing) {
    const warren_color *colors = context->theme->colors;
    const wr_poi_marker *markers = drawing->markers.items;
    size_t count = drawing->markers.count;
    if (count == 0) {
        return;
    }
    wr_begin_layer(context, "points-of-interest");
    wr_set_paint(context,
                 (warren_paint){colors[WR_INK], colors[WR_FLOOR], 0.07 * markers->disc.radius});
    for (size_t i = 0; i < count; i++) {
        draw_pointer(context, &markers[i]);
    }
    wr_set_paint(context,
                 (warren_paint){colors[WR_FLOOR], colors[WR_INK], 0.14 * markers->disc.radius});
    for (size_t i = 0; i < count; i++) {
        wr_draw_circle(context, markers[i].disc.center, markers[i].disc.radius);
    }
    for (size_t i = 0; i < count; i++) {
        wr_town_circle disc = markers[i].disc;
        double size = disc.radius * (i < 9 ? 1.55 : i < 99 ? 1.35 : 0.95);
        wr_draw_text(context, (warren_text_mark){
                                  markers[i].text,
                                  {disc.center.x, disc.center.y + WR_CAPITAL_HEIGHT * size / 2},
                                  .font = {size, .is_bold = true},
                                  .color = colors[WR_INK]});
    }
}
