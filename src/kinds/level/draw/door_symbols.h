/* The symbols of the door types. Each is drawn in a wall that runs along the x axis of its frame.
 */
#ifndef WR_KINDS_LEVEL_DRAW_DOOR_SYMBOLS_H
#define WR_KINDS_LEVEL_DRAW_DOOR_SYMBOLS_H

#include "kinds/level/draw/symbol_frame.h"

/* The opening that a door's symbol fills. Lengths are in cells. */
typedef struct wr_door_frame {
    wr_symbol_frame frame;
    double half_width;
    double wall_width; /* Of the stroke that walls are drawn with. */
} wr_door_frame;

/* Draws one leaf. */
void wr_draw_plain_door(wr_door_frame door);

/* Draws a leaf in the accent color, with a keyhole. */
void wr_draw_locked_door(wr_door_frame door);

/* Draws an unbroken wall, and across it a letter S with a halo. */
void wr_draw_secret_door(wr_door_frame door);

/* Draws two piers and the dashed outline of the span between them. */
void wr_draw_arch(wr_door_frame door);

/* Draws two leaves that meet in the middle. */
void wr_draw_double_door(wr_door_frame door);

/* Draws a row of round bars. */
void wr_draw_portcullis(wr_door_frame door);

/* Draws treads across the opening. */
void wr_draw_steps(wr_door_frame door);

#endif
