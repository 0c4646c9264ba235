/* The outlines of piers and ships, which every output derives from their centre lines. */
#ifndef WR_KINDS_TOWN_HULL_H
#define WR_KINDS_TOWN_HULL_H

#include "kinds/town/town.h"

constexpr int WR_DECK_CORNER_COUNT = 4;
constexpr int WR_HULL_CORNER_COUNT = 9;

/* Returns the point of `path` that is the fraction `along` from its first point to its last, and
 * the fraction `across` of its width to the left. */
static inline wr_point wr_get_deck_point(const wr_town_path *path, double along, double across) {
    wr_segment line = {path->points[0], path->points[path->count - 1]};
    return wr_add_scaled(wr_lerp_points(line.from, line.to, along),
                         wr_rotate_left(wr_get_segment_direction(line)), across * path->width);
}

/* Stores in `corners` the rectangle that `pier` covers, as an outer ring. */
static inline void wr_trace_deck(const wr_town_path *pier, wr_point corners[WR_DECK_CORNER_COUNT]) {
    static const wr_point outline[WR_DECK_CORNER_COUNT] = {
        {0, -0.5}, {1, -0.5}, {1, 0.5}, {0, 0.5}};
    for (int i = 0; i < WR_DECK_CORNER_COUNT; i++) {
        corners[i] = wr_get_deck_point(pier, outline[i].x, outline[i].y);
    }
}

/* Stores in `corners` the convex outline of `ship`, as an outer ring. */
static inline void wr_trace_hull(const wr_town_path *ship, wr_point corners[WR_HULL_CORNER_COUNT]) {
    static const wr_point outline[WR_HULL_CORNER_COUNT] = {
        {0, -0.28},   {0.22, -0.48}, {0.56, -0.5}, {0.82, -0.32}, {1, 0},
        {0.82, 0.32}, {0.56, 0.5},   {0.22, 0.48}, {0, 0.28}};
    for (int i = 0; i < WR_HULL_CORNER_COUNT; i++) {
        corners[i] = wr_get_deck_point(ship, outline[i].x, outline[i].y);
    }
}

/* Returns the number of masts of `ship`, which is 0 for a rowing boat. */
static inline int wr_count_masts(const wr_town_path *ship) {
    return (ship->width > 2.6) + (ship->width > 6);
}

/* Returns where mast `index` of `ship` stands, as a fraction of its length from the stern. */
static inline double wr_get_mast_position(const wr_town_path *ship, int index) {
    return wr_count_masts(ship) == 1 ? 0.52 : 0.38 + 0.29 * index;
}

#endif
