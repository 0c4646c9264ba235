/* The state and functions that the drawing of a treemap's tiles and of its labels share. */
#ifndef WR_KINDS_TREEMAP_DRAW_CHART_H
#define WR_KINDS_TREEMAP_DRAW_CHART_H

#include "base/number.h"
#include "kinds/treemap/treemap.h"
#include "render/drawable.h"

constexpr warren_color WR_CHART_WHITE = 0xffffffffU;
constexpr warren_color WR_CHART_BLACK = 0x1c1c1cffU;

/* The buffer size for a number with group separators. */
constexpr size_t WR_FORMATTED_VALUE_SIZE = 2 * (size_t)WR_MAX_NUMBER_LENGTH;

/* What decides the colour and the border of one node. */
typedef struct wr_node_style {
    uint8_t hue; /* An index into the palette; one past its end for grey. */
    uint8_t tint;
    uint8_t depth;
} wr_node_style;

typedef struct wr_chart {
    wr_draw_context *context;
    const warren_map *map;
    const wr_node_style *styles; /* One for each region. */
    double unit;                 /* The map units in one pixel of a chart of the default size. */
} wr_chart;

/* Returns the fill colour of a tile with `style` in `theme`. */
warren_color wr_get_tile_fill(const wr_theme *theme, wr_node_style style);

/* Formats `value` into `text` and returns `text`. Thousands are separated by narrow spaces, which
 * no locale reads as a decimal mark. */
const char *wr_format_tile_value(double value, char text[static WR_FORMATTED_VALUE_SIZE]);

/* Draws the layer "labels": the name of each group with a header, and of each leaf where it fits.
 */
void wr_draw_chart_labels(const wr_chart *chart);

/* Returns true if `shape` is not empty and it or its border reaches the visible window. */
static inline bool wr_is_tile_visible(const wr_chart *chart, const wr_shape *shape) {
    return !wr_shape_is_empty(shape) &&
           wr_is_box_visible(chart->context, wr_inflate_box(shape->box, 2 * chart->unit));
}

#endif
