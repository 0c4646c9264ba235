/* What a level has in addition if it is a floor of a building.
 *
 * Such a level is thin, and its rooms are the building's interior. On the ground floor, the floor
 * outside the rooms is the yard and the street. */
#ifndef WR_KINDS_LEVEL_STOREY_H
#define WR_KINDS_LEVEL_STOREY_H

#include "kinds/level/grid/steps.h"

/* The limit of wr_storey.wall_thickness, in cells. */
constexpr double WR_MAX_OUTER_WALL_THICKNESS = 0.8;

/* A stack on the outside of the wall that lies in `direction` from the cells of `rect`. */
typedef struct wr_chimney {
    wr_rect rect;
    wr_direction direction;
} wr_chimney;

typedef WR_ARRAY(wr_chimney) wr_chimneys;
typedef WR_ARRAY(wr_rect) wr_rects;

typedef struct wr_storey {
    const char *name;   /* NULL if it has none. */
    int32_t elevation;  /* 0 on the ground floor, 1 above it, and -1 in the cellar. */
    wr_cell entrance;   /* The cell inside the front door, or the stairs from the ground floor. */
    wr_direction front; /* From the building to its street. */
    double wall_thickness; /* How far the outer walls are drawn outwards, in cells. */
    wr_shape paving;       /* The cells of the street and of the path to it. May be empty. */
    wr_shape roofs;        /* The cells of lower wings and of adjacent buildings. May be empty. */
    WR_ARRAY(wr_edge) windows; /* Each is on a wall: an edge that is not passable. */
    wr_chimneys chimneys;
    wr_rects towers; /* Squares. The cells of the inscribed disc of each have a round wall. */
} wr_storey;

/* Returns whether the centre of `cell` is in the disc that is inscribed in `square`. */
static inline bool wr_disc_has_cell(wr_rect square, wr_cell cell) {
    int64_t diameter = square.right - square.left;
    int64_t dx = 2 * (int64_t)cell.x + 1 - square.left - square.right;
    int64_t dy = 2 * (int64_t)cell.y + 1 - square.top - square.bottom;
    return dx * dx + dy * dy <= diameter * diameter;
}

/* Returns the tower among `towers` whose round wall `edge` is part of, or NULL. */
static inline const wr_rect *wr_find_tower_at_edge(const wr_rects *towers, wr_edge edge) {
    for (size_t i = 0; i < towers->count; i++) {
        if (wr_disc_has_cell(towers->items[i], edge.cell) !=
            wr_disc_has_cell(towers->items[i], wr_get_cell_before_edge(edge))) {
            return &towers->items[i];
        }
    }
    return NULL;
}

/* Returns the height of the level of `map` at `index`, in levels above the first. */
static inline int64_t wr_get_level_elevation(const warren_map *map, size_t index) {
    const wr_storey *storey = wr_get_levels(map)[index].storey;
    return storey ? storey->elevation : -(int64_t)index;
}

/* Returns the index of the level of `map` that is directly above the one at `index` if `is_above`,
 * and otherwise directly below. The result is out of range if there is none. */
static inline size_t wr_find_adjacent_level(const warren_map *map, size_t index, bool is_above) {
    if (!wr_get_levels(map)[index].storey) {
        return is_above ? index - 1 : index + 1;
    }
    int64_t elevation = wr_get_level_elevation(map, index) + (is_above ? 1 : -1);
    size_t adjacent = 0;
    while (adjacent < map->level_count && wr_get_level_elevation(map, adjacent) != elevation) {
        adjacent++;
    }
    return adjacent;
}

/* Returns the name of `level` if it is a storey that has one, and otherwise NULL. */
static inline const char *wr_get_storey_name(const wr_level *level) {
    return level->storey ? level->storey->name : NULL;
}

#endif
