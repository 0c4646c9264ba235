/* What a recipe determines about its maps before any is generated. It is enough to reject an output
 * that must exceed the limits of its format. */
#ifndef WR_MAP_SUMMARY_H
#define WR_MAP_SUMMARY_H

#include "map/map.h"

/* Every member after `level_count` is a lower bound for all seeds, and is 0 if none is known. */
struct wr_map_summary {
    const wr_map_kind_ops *ops;
    size_t level_count; /* As in warren_map. */

    wr_point size;            /* Of the map's bounds, in map units. */
    double min_scale;         /* The pixels per map unit in an image with the default scale. */
    double level_saved_bytes; /* What each level adds to a saved map. */
    double vertex_count;      /* Of the 3D model. */

    /* For a kind that renders its own pixels: the size of that image at scale 1, and a function
     * that checks a size against the renderer's limits. */
    wr_point pixel_art_size;
    bool (*check_pixel_art_size)(wr_point size, warren_error *error);
};

/* Returns the summary of the existing `map`: its kind and level count, and the size of its levels
 * if it has any. */
static inline wr_map_summary wr_summarize_map(const warren_map *map) {
    wr_box box = map->level_count > 0 ? map->bounds : (wr_box){};
    return (wr_map_summary){.ops = map->ops,
                            .level_count = map->level_count,
                            .size = {wr_get_box_width(box), wr_get_box_depth(box)}};
}

/* Returns the number of levels of `summary` that `options` select; 1 for a kind without levels. */
static inline size_t wr_count_selected_levels(const wr_map_summary *summary,
                                              const warren_write_options *options) {
    return options->level > 0 || summary->level_count == 0 ? 1 : summary->level_count;
}

#endif
