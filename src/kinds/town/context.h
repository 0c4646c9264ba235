/* The state and the functions that every pass of the town generator shares. */
#ifndef WR_KINDS_TOWN_CONTEXT_H
#define WR_KINDS_TOWN_CONTEXT_H

#include "base/interner.h"
#include "geometry/polygon.h"
#include "kinds/town/settlement.h"
#include "kinds/town/town.h"
#include "layout/layout.h"

/* The `id` of each display that the town defines. */
typedef enum wr_town_display_id {
    WR_TOWN_DISPLAY_TOWN,
    WR_TOWN_DISPLAY_WARD,
    WR_TOWN_DISPLAY_BLOCK,
    WR_TOWN_DISPLAY_TERRACE,
    WR_TOWN_DISPLAY_BUILDING
} wr_town_display_id;

typedef WR_ARRAY(wr_point) wr_polyline;

/* The town's buildings from index `first` to `end` - 1. */
typedef struct wr_building_range {
    uint32_t first, end;
} wr_building_range;

/* A point of interest that has a building, and as yet no number or text. */
typedef struct wr_pending_poi {
    wr_element element;
    uint32_t building;
    wr_point point; /* The centre of the building's bounds. */
} wr_pending_poi;

typedef struct wr_town_context {
    wr_layout *layout;
    wr_element element; /* The element with `display: town`. */
    wr_settlement settlement;
    wr_town *town;           /* The result. */
    wr_workspace persistent; /* Allocates what the map retains. */
    wr_workspace temporary;  /* Allocates what is freed when generation ends. */
    wr_interner names;       /* The first item of each name that is in use. */

    /* Set by the block pass. The wards are the first `ward_count` of the town's parcels. */
    size_t ward_count;
    wr_building_range *ward_buildings;
    WR_ARRAY(wr_pending_poi) pois;
} wr_town_context;

/* The layout function of `display: town`: generates the town in the root `node`. Returns false
 * after an error, as when `node` is not the root or its size is out of range. */
[[nodiscard]] bool wr_lay_out_town(wr_layout *layout, const wr_layout_node *node);

/* Returns whether `element` has the town's display `id`. */
static inline bool wr_has_town_display(const wr_element *element, wr_town_display_id id) {
    return wr_get_display_id(element, &wr_town_ops) == (int)id;
}

/* Adds a region with `shape` for `element` as the only child of the region `parent`, and stores
 * its node in `*child`. Returns false after an error. */
[[nodiscard]] bool wr_add_only_child(wr_layout *layout, uint32_t parent, const wr_element *element,
                                     const wr_shape *shape, wr_layout_node *child);

/* Stores in `*body` the first item of the `body` list of `element`. Returns false if it has none.
 */
[[nodiscard]] bool wr_make_first_body(const wr_layout *layout, const wr_element *element,
                                      wr_element *body);

/* Stores in `*shape`, in temporary memory, the area inside `outline`, which may cross itself.
 * Returns false if out of memory or budget. */
[[nodiscard]] bool wr_make_outline_shape(const wr_town_context *context, const wr_polyline *outline,
                                         wr_shape *shape);

/* Makes the town's building at index `building` the point of interest `element`. Returns false if
 * out of memory. */
[[nodiscard]] bool wr_add_pending_poi(wr_town_context *context, const wr_element *element,
                                      uint32_t building);

/* Returns the `use` of the building `element`, which by default follows from its name. */
wr_building_use wr_get_building_use(const wr_element *element);

/* Stores in `*name` a sample of `property` of `element` whose first item no other name in the town
 * has, or NULL if a few attempts find none. A text() counts as a whole, not by its first item.
 * Returns false after an error. */
[[nodiscard]] bool wr_sample_unique_name(wr_town_context *context, const wr_element *element,
                                         wr_property property, const char **name);

#endif
