/* The field types that the rows of wr_door_types and wr_feature_types share. */
#ifndef WR_KINDS_LEVEL_TYPES_TYPE_FIELDS_H
#define WR_KINDS_LEVEL_TYPES_TYPE_FIELDS_H

#include "render/draw_context.h"

/* A color from the terminal's own palette, which its user has made readable. */
typedef enum wr_terminal_color : uint8_t {
    WR_TERMINAL_DEFAULT,
    WR_TERMINAL_FAINT,
    WR_TERMINAL_YELLOW,
    WR_TERMINAL_RED,
    WR_TERMINAL_MAGENTA,
    WR_TERMINAL_GREEN,
    WR_TERMINAL_CYAN,
    WR_TERMINAL_COLOR_COUNT
} wr_terminal_color;

/* How a tile is printed on a terminal. */
typedef struct wr_terminal_glyph {
    const char *text; /* UTF-8, one column wide. */
    wr_terminal_color color;
} wr_terminal_glyph;

/* The name and color of a mesh in a 3D model. Types with the same material name share a mesh. */
typedef struct wr_mesh_material {
    const char *name;
    warren_color color;
} wr_mesh_material;

/* The height, in cells, and the color of the walls in a 3D model. */
constexpr double WR_MESH_WALL_HEIGHT = 1.5;
constexpr warren_color WR_MESH_WALL_COLOR = 0x7c7f88ff;

#endif
