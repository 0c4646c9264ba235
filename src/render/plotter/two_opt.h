/* Shortens a plotter's tour with the 2-opt heuristic: reversing a range of the tour replaces the
 * two pen-up moves at its ends, and leaves the length of those inside it unchanged. */
#ifndef WR_RENDER_PLOTTER_TWO_OPT_H
#define WR_RENDER_PLOTTER_TWO_OPT_H

#include "geometry/point.h"

/* One polyline of a tour. The pen goes down at `start` and up at `end`. */
typedef struct wr_tour_step {
    wr_point start, end;
    uint32_t polyline;
    bool is_reversed;
} wr_tour_step;

/* Reorders and reverses the `count` `steps` to reduce the sum of the distances from each end to the
 * next start, in linear time. The first step stays as it is. */
void wr_shorten_tour(wr_tour_step *steps, size_t count);

#endif
