/* Maps of levels: dungeons and undercities, and the base of mazes and worlds. */
#ifndef WR_KINDS_LEVEL_OPS_H
#define WR_KINDS_LEVEL_OPS_H

#include "base/levels_only.h"
#include "layout/layout.h"
#include "map/map.h"

extern const wr_map_kind_ops wr_level_ops;

/* The `id` of each of wr_level_displays. */
typedef enum wr_level_display : uint8_t {
    WR_DISPLAY_LEVEL,
    WR_DISPLAY_ROOM,
    WR_DISPLAY_STAMP,
    WR_DISPLAY_RING
} wr_level_display;

extern const wr_display wr_level_displays[];

/* The `data` of a map of levels. All of its levels have the size of its bounds. */
typedef struct wr_level_set {
    struct wr_level *levels;                    /* `level_count` of them. */
    const struct warren_world_part *world_part; /* The map's position in a world, or NULL. */
    const struct warren_building *building; /* NULL unless the levels are a building's floors. */
} wr_level_set;

/* Returns whether the data of `map` is a wr_level_set. */
static inline bool wr_has_levels(const warren_map *map) {
    return map->ops && map->ops->public_kind == WARREN_MAP_LEVELS;
}

/* Returns the level set of `map`, for which wr_has_levels must hold. */
static inline wr_level_set *wr_get_level_set(const warren_map *map) {
    return map->data;
}

/* Returns the `level_count` levels of `map`, for which wr_has_levels must hold. */
static inline struct wr_level *wr_get_levels(const warren_map *map) {
    return wr_get_level_set(map)->levels;
}

/* Makes `levels`, which live in the map's arena, the data of `map`. Returns false if allocation
 * fails. */
[[nodiscard]] bool wr_set_levels(warren_map *map, struct wr_level *levels, size_t level_count);

/* Sets `summary` to `level_count` levels of its size, with thin walls if `is_thin`. A size of more
 * than `max_cell_count` cells becomes unknown, so that the generator reports it. */
void wr_set_summary_levels(wr_map_summary *summary, size_t level_count, bool is_thin,
                           double max_cell_count);

/* The following functions are callbacks of wr_map_kind_ops. */

/* Completes `summary` for `root`. Returns false if the level count depends on the seed. */
bool wr_summarize_levels(const wr_element *root, wr_map_summary *summary);

/* Sets the scale, box and draw function of `drawable`. Fails if the pixel scale is too small. */
bool wr_init_level_drawable(wr_drawable *drawable);

/* Writes the floor, rooms, props, terrain, doors and feature points of each level in the view. */
void wr_write_level_features(wr_geojson *geojson);

/* Appends to `metrics` the statistics of all levels of `view` together. */
bool wr_compute_level_stats(const wr_view *view, wr_arena *scratch, wr_metrics *metrics);

/* Adds to `model` one mesh per material for each level of `view`, each level below the last. */
bool wr_build_level_model(wr_model *model, const wr_view *view);

/* Gives `copy` its own level array in `arena`, without secrets if `options` has the player view. */
bool wr_apply_level_view(warren_map *copy, const warren_write_options *options, wr_arena *arena);

/* Sets or clears each level's solution in `copy`. Fails if `is_shown` and no level has one. */
bool wr_set_level_solution(warren_map *copy, bool is_shown, wr_arena *arena, warren_error *error);

/* Writes the member "levels" of a saved map, for the levels in the view of `writer`. */
bool wr_serialize_levels(wr_json_writer *json, const wr_writer *writer);

/* Reads the member "levels" of a saved map into `reader->map`. */
void wr_deserialize_levels(wr_deserializer *reader);

/* Returns a lower bound on the size of the member "levels" for `view`: one byte per tile. */
uint64_t wr_get_min_serialized_level_size(const wr_view *view);

/* The initializers that every kind whose data is a wr_level_set shares. */
#define WR_LEVEL_SET_OPS                                                                           \
    .public_kind = WARREN_MAP_LEVELS, .noun = "level", .saved_name = "levels",                     \
    .duplicate_hint = "; to have several parts, put them in one element with 'display: level'",    \
    .has_cell_grid = true, .init_drawable = WR_IF_FULL(wr_init_level_drawable),                    \
    .write_geojson = WR_IF_FULL(wr_write_level_features), .compute_stats = wr_compute_level_stats, \
    .build_mesh = WR_IF_FULL(wr_build_level_model), .apply_view = wr_apply_level_view,             \
    .set_solution = wr_set_level_solution, .serialize_levels = WR_IF_FULL(wr_serialize_levels),    \
    .get_min_serialized_size = WR_IF_FULL(wr_get_min_serialized_level_size)

#endif
