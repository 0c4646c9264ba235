/* The geometry of pitched roofs on any lot. A roof is the lower envelope of a few slopes. */
#ifndef WR_KINDS_SCENE_SOLIDS_ROOF_H
#define WR_KINDS_SCENE_SOLIDS_ROOF_H

#include "geometry/polygon.h"
#include "render/facet.h"

constexpr int WR_MAX_SLOPE_COUNT = WR_MAX_FACE_CORNER_COUNT;

/* A plane that rises to the left of `eaves`, and reaches the roof's height at the distance `run`.
 */
typedef struct wr_slope {
    wr_segment eaves;
    double run;
} wr_slope;

typedef struct wr_roof {
    double height;
    size_t count;
    wr_slope slopes[WR_MAX_SLOPE_COUNT];
    wr_plane planes[WR_MAX_SLOPE_COUNT]; /* Each is positive below its slope. */
} wr_roof;

/* Initializes `roof` over `bounds` with a ridge along the axis `ridge`, which stops `hip` short of
 * each end. */
void wr_init_ridged_roof(wr_roof *roof, wr_box bounds, wr_axis ridge, double hip, double height);

/* Initializes `roof` with slopes that meet in an apex: one for each edge of `lot` if it is convex
 * and has few edges, and otherwise one for each edge of its bounding box. */
void wr_init_pointed_roof(wr_roof *roof, const wr_shape *lot, double height);

/* Raises the horizontal `piece` onto slope `index`, and clips it to where that slope is the lowest.
 * Its texels then run along the eaves and up the slope. */
void wr_project_onto_slope(const wr_roof *roof, size_t index, wr_facet *piece);

/* Returns the length along the surface of slope `index` for each unit of horizontal distance. */
double wr_get_slope_length_ratio(const wr_roof *roof, size_t index);

#endif
