/* The names of a level's streets, written along them. */
#ifndef WR_KINDS_LEVEL_DRAW_STREET_LABELS_H
#define WR_KINDS_LEVEL_DRAW_STREET_LABELS_H

#include "kinds/level/level.h"
#include "render/draw_context.h"

/* Draws the name of each street of `level`, where no feature or longer street's name is. */
void wr_draw_street_labels(wr_draw_context *context, const wr_level *level);

#endif
