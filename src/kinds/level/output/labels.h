/* The text and positions that several formats use to label a level. */
#ifndef WR_KINDS_LEVEL_OUTPUT_LABELS_H
#define WR_KINDS_LEVEL_OUTPUT_LABELS_H

#include "kinds/level/level.h"
#include "map/map.h"

/* Indexed by wr_direction or by wr_side. */
extern const char *const wr_direction_names[4];

/* Returns the title from the recipe of `map`, or "Map" if it has none. */
const char *wr_get_map_title(const warren_map *map);

/* Returns the real-world size of one cell of `map` as text, by default "5 ft". */
const char *wr_get_cell_label(const warren_map *map);

/* A cell label parsed into a number and a unit. */
typedef struct wr_cell_size {
    double length;    /* 0 if the label is not a number and a unit. */
    const char *unit; /* Includes any leading space. */
} wr_cell_size;

/* Parses the cell label of `map`. */
wr_cell_size wr_get_cell_size(const warren_map *map);

/* Returns the cell of `room` that is nearest to the center of its bounds. */
wr_cell wr_find_room_center(const wr_room *room);

#endif
