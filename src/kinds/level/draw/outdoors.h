/* Draws what surrounds a floor of a building: grass, paving and roofs. */
#ifndef WR_KINDS_LEVEL_DRAW_OUTDOORS_H
#define WR_KINDS_LEVEL_DRAW_OUTDOORS_H

#include "kinds/level/draw/storey_walls.h"

/* Draws the surroundings of the storey of `geometry`, which must not be a cellar. They are fainter
 * on an upper floor. Textures are drawn only if `has_details`. */
void wr_draw_outdoors(wr_draw_context *context, const wr_storey_geometry *geometry,
                      bool has_details);

#endif
