/* Draws the layers of a level in order, starting with the rock. */
#ifndef WR_KINDS_LEVEL_DRAW_LAYERS_H
#define WR_KINDS_LEVEL_DRAW_LAYERS_H

#include "kinds/level/draw/banks.h"
#include "kinds/level/draw/room_labels.h"
#include "render/drawable.h"

/* The minimum scale, in pixels per cell, at which each detail is drawn. */
constexpr int WR_MIN_SYMBOL_SCALE = 4;
constexpr int WR_MIN_OUTLINE_SCALE = 6;
constexpr int WR_MIN_GRID_SCALE = 8;
constexpr int WR_MIN_NUMBER_SCALE = 8;
constexpr int WR_MIN_HATCH_SCALE = 12;

/* The data that is computed once for a drawing and read each time a window of it is drawn. */
typedef struct wr_level_draw_data {
    wr_wall_geometry geometry;
    const wr_room_label *labels; /* One for each room, or NULL if room numbers are not drawn. */
    wr_bitmap solid;   /* The rock cells next to floor. It has no words if walls are lines. */
    wr_bitmap streets; /* The floor outside rooms. It has no words if that is not tinted. */
    wr_terrain_bodies terrain;
    const struct wr_storey_geometry *storey; /* NULL unless the level is a floor of a building. */
    /* On a tabletop, `geometry` is that of the player view, and this is the floor behind secret
     * doors. NULL otherwise, or if there is no secret door. */
    const struct wr_level_draw_data *hidden;
} wr_level_draw_data;

/* The `draw` callback of a drawable whose `state` is a wr_level_draw_data. It allocates nothing and
 * always returns true. */
bool wr_draw_level(wr_draw_context *context, const wr_drawable *drawable);

#endif
