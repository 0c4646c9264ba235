/* The table of the materials that terrain is made of. */
#ifndef WR_KINDS_LEVEL_TYPES_MATERIALS_H
#define WR_KINDS_LEVEL_TYPES_MATERIALS_H

#include "kinds/level/level.h"

typedef struct wr_material_type {
    const char *name;     /* In recipes and saved maps. */
    warren_color color;   /* For terrain that has none of its own. */
    bool blocks_movement; /* For terrain whose recipe does not say. */
} wr_material_type;

extern const wr_material_type wr_materials[WR_MATERIAL_COUNT];

/* Returns the colour of `terrain`: its own, or else its material's. */
static inline warren_color wr_get_terrain_color(const wr_terrain *terrain) {
    return terrain->color ? terrain->color : wr_materials[terrain->material].color;
}

#endif
