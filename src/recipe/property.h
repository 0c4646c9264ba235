/* The property table. It drives checking, error messages, --help, the reference page and the
 * editor's completion. Its rows are in recipe/properties/, a file for each group:
 *
 *     WR_PROPERTY(IDENTIFIER, "name", ARITY, type, "default", TARGET, "Help, as a sentence.")
 *
 * ARITY is ONE, PAIR or LIST, and the types are the macros of property.c. A default of "auto",
 * "none" or "null" makes the property optional (see wr_has_value), unless that is one of its
 * keywords. TARGET, from recipe/targets.h, names the elements that read the property. If other
 * properties can leave it without effect, it also needs a row in analysis/preconditions.c.
 */
#ifndef WR_RECIPE_PROPERTY_H
#define WR_RECIPE_PROPERTY_H

#include <warren/recipe.h>

#include "recipe/role.h"

/* The index of a row of the table. */
typedef enum wr_property {
#define WR_PROPERTY(identifier, ...) WR_P_##identifier,
#include "recipe/properties/all.def"
#undef WR_PROPERTY
    WR_PROPERTY_COUNT
} wr_property;

extern const warren_property wr_properties[WR_PROPERTY_COUNT];

/* For each property, the roles of the elements that read it. */
extern const wr_roles wr_property_roles[WR_PROPERTY_COUNT];

/* Returns whether values of `type` can name elements. */
static inline bool wr_is_element_type(warren_type type) {
    return type == WARREN_TYPE_ELEMENT || type == WARREN_TYPE_TEXTURE;
}

/* The keywords of `justify` and `align`, in the table's order. */
typedef enum wr_alignment { WR_START, WR_CENTER, WR_END, WR_RANDOM, WR_STRETCH } wr_alignment;

#endif
