/* The state and the layers of a town's drawing. */
#ifndef WR_KINDS_TOWN_DRAW_TOWN_H
#define WR_KINDS_TOWN_DRAW_TOWN_H

#include "base/sort.h"
#include "kinds/town/town.h"
#include "render/drawable.h"

constexpr int WR_SEA_CONTOUR_COUNT = 3;

/* The number of a point of interest, in a disc that points at `target`. */
typedef struct wr_poi_marker {
    wr_town_circle disc;
    wr_point target;
    const char *text;
} wr_poi_marker;

typedef struct wr_town_drawing {
    const warren_map *map;
    const wr_town *town;
    const wr_sort_entry *roofs; /* The buildings, sorted by the colour of their roofs. */
    WR_ARRAY(warren_text_mark) labels;
    wr_town_circle compass; /* Its radius is 0 if there is none. */
    WR_ARRAY(wr_poi_marker) markers;
    wr_shape water;                          /* The river and the sea together. */
    wr_shape contours[WR_SEA_CONTOUR_COUNT]; /* Of `water`, ever farther from the shore. */
} wr_town_drawing;

/* Sets the water and the contours of `drawing`. Returns false if out of memory. */
[[nodiscard]] bool wr_prepare_town_water(wr_town_drawing *drawing, wr_arena *arena);

/* Draws the sand along the shore, in the styles that have it. The sea covers its outer half. */
void wr_draw_beaches(wr_draw_context *context, const wr_town_drawing *drawing);

/* Draws the river, the sea, the piers and the ships. */
void wr_draw_town_water(wr_draw_context *context, const wr_town_drawing *drawing);

/* Draws the markers of the points of interest. */
void wr_draw_poi_markers(wr_draw_context *context, const wr_town_drawing *drawing);

/* Draws the land, the streets, the blocks, the lots, the river and the bridges. */
void wr_draw_town_ground(wr_draw_context *context, const wr_town_drawing *drawing);

/* Sets `drawing->roofs` for `theme`. Returns false if out of memory. */
[[nodiscard]] bool wr_sort_roofs(wr_town_drawing *drawing, const wr_theme *theme, wr_arena *arena);

/* Draws the buildings, with as much detail as the style and the scale allow. */
void wr_draw_buildings(wr_draw_context *context, const wr_town_drawing *drawing);

/* Sets the labels, the markers and the compass of `drawing`. Returns false if out of memory. */
[[nodiscard]] bool wr_place_town_labels(wr_town_drawing *drawing, const wr_theme *theme,
                                        wr_arena *arena);

/* Returns the offset of the shadow of a point at `height`. The sun is in the north-west. */
static inline wr_point wr_get_shadow_offset(double height) {
    return (wr_point){0.12 * height, 0.15 * height};
}

/* Returns whether the scale is large enough for roof slopes, furrows and tree crowns. */
static inline bool wr_shows_detail(const wr_draw_context *context) {
    return context->pixel < 1.4;
}

/* Returns whether ridges and fences are at least about a fifth of a device pixel wide. */
static inline bool wr_shows_fine_lines(const wr_draw_context *context) {
    return context->device_pixel < 1.25;
}

/* Returns whether the style of `theme` has tints and shading, beyond outlines and flat fills. */
static inline bool wr_is_painted(const wr_theme *theme) {
    return theme->style == WR_STYLE_INK;
}

/* Returns the ink colour of `theme` with its opacity multiplied by `opacity`. */
static inline warren_color wr_get_translucent_ink(const wr_theme *theme, double opacity) {
    return wr_scale_opacity(theme->colors[WR_INK], opacity);
}

#endif
