/* Room numbers, each as large and as close to its room's centroid as walls and symbols allow. */
#ifndef WR_KINDS_LEVEL_DRAW_ROOM_LABELS_H
#define WR_KINDS_LEVEL_DRAW_ROOM_LABELS_H

#include "kinds/level/draw/wall_geometry.h"

typedef struct wr_room_label {
    wr_point center;
    double size; /* The font size, in cells. */
} wr_room_label;

/* Returns an array in `arena` with a label for each room of the level, or NULL if allocation
 * fails. */
[[nodiscard]] wr_room_label *wr_place_room_labels(const wr_wall_geometry *geometry,
                                                  wr_arena *arena);

/* Draws the number of each numbered room at its entry in `labels`. */
void wr_draw_room_labels(wr_draw_context *context, const wr_wall_geometry *geometry,
                         const wr_room_label *labels);

#endif
