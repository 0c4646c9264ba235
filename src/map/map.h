/* A map: everything that generation makes, and all that drawing and writing may read. */
#ifndef WR_MAP_MAP_H
#define WR_MAP_MAP_H

#include <warren/map.h>

#include "base/error.h"
#include "map/kind_ops.h"
#include "map/tree.h"
#include "recipe/origin.h"

struct warren_map {
    wr_arena arena;
    /* Retained for the texts and files that the map points into. NULL in a loaded map.
     */
    warren_recipe *recipe;

    const wr_map_kind_ops *ops; /* NULL only during layout, until an element sets the kind. */
    const char *seed;           /* NULL in a player's map. */
    const wr_origin *origin;    /* NULL in a player's map. */
    WR_ARRAY(const char *) passes;
    WR_ARRAY(const char *) notices; /* See warren_map_notice_at. They are not saved. */

    const char *hook;        /* The premise, or NULL. */
    const char *player_hook; /* What a player's view has in place of `hook`, or NULL. */

    wr_box bounds;
    const wr_element_kind *element_kinds;
    size_t element_kind_count;
    wr_tree tree;
    WR_ARRAY(warren_color) colors;                    /* By region; may be shorter than the tree. */
    WR_ARRAY(const warren_custom_data *) region_data; /* As `colors`; see map/custom_data.h. */
    const struct wr_projection *projection;           /* To the boundary's coordinates, or NULL. */
    const struct wr_appearance *appearance; /* Title, style and colours; NULL for the defaults. */

    void *data;         /* What the map's kind adds to the tree; its type is the kind's own. */
    size_t level_count; /* Levels that the write options can select; 0 if the kind has none. */
};

/* Returns an empty map in its own arena, or NULL if allocation fails. */
[[nodiscard]] warren_map *wr_create_map(const warren_allocator *allocator);

/* Returns the colour that the recipe gave `region` of a partition, or 0 if it gave none. */
static inline warren_color wr_get_region_color(const warren_map *map, uint32_t region) {
    return region < map->colors.count ? map->colors.items[region] : 0;
}

/* Sets the colour of `region`. Returns false if allocation fails. */
[[nodiscard]] bool wr_set_region_color(warren_map *map, uint32_t region, warren_color color);

/* Appends a notice with a printf-style message to `map`. Returns false if allocation fails. */
[[nodiscard]] bool wr_add_map_notice(warren_map *map, const char *format, ...) WR_PRINTF(2, 3);

#endif
