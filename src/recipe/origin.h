/* What a map records about its recipe. A saved map stores these too. */
#ifndef WR_RECIPE_ORIGIN_H
#define WR_RECIPE_ORIGIN_H

#include <warren/recipe.h>

/* The inputs that reproduce a map, apart from its seed. */
typedef struct wr_origin {
    const char *name; /* The built-in name, or the file's name without its directory. */
    const char *text;
    const warren_setting *settings;
    size_t setting_count;
    const char *version; /* The version that generated the map; NULL for the current one. */
} wr_origin;

/* A kind of element. Regions and rooms refer to one by its index in the map's list. */
typedef struct wr_element_kind {
    const char *name;
    const char *classes; /* Separated by spaces. */
    uint32_t line; /* The line of the last matching rule, or else of the value that names it. */
} wr_element_kind;

#endif
