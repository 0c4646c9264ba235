/* The interface between a kind of map and the code that serves every kind.
 *
 * A kind is one directory of src/kinds/ that defines a wr_map_kind_ops, and one row of
 * src/registry.c. Whatever it adds to the region tree is reached through `warren_map.data`. */
#ifndef WR_MAP_KIND_OPS_H
#define WR_MAP_KIND_OPS_H

#include <warren/write.h>

#include "base/arena.h"

/* Defined by the modules that call the callbacks. */
typedef struct wr_deserializer wr_deserializer;
typedef struct wr_display wr_display;
typedef struct wr_drawable wr_drawable;
typedef struct wr_element wr_element;
typedef struct wr_geojson wr_geojson;
typedef struct wr_json_writer wr_json_writer;
typedef struct wr_map_summary wr_map_summary;
typedef struct wr_metrics wr_metrics;
typedef struct wr_model wr_model;
typedef struct wr_view wr_view;
typedef struct wr_writer wr_writer;

/* A callback that returns false has reported an error, or else has run out of memory. */
typedef struct wr_map_kind_ops {
    warren_map_kind public_kind; /* Several kinds may share one. */
    const char *noun;            /* The kind's name in error messages. */
    const char *saved_name;      /* The value of "kind" in a saved map. */

    /* The member that distinguishes this kind from an earlier one with the same `saved_name`, or
     * NULL. */
    const char *saved_discriminator;

    /* Appended to the error for a recipe that starts two maps of this kind, or NULL. */
    const char *duplicate_hint;

    /* The values of `display` that the kind adds, ending with a row of zeros. */
    const wr_display *displays;

    /* Map units are square cells that a miniature stands on, so battle maps apply. */
    bool has_cell_grid;

    /* A paginated document hides the map's solution, and shows it on its last pages. */
    bool is_puzzle;

    /* The kind draws no random samples of its own, so only a recipe's values can use the seed. */
    bool is_deterministic;

    /* Optional: completes `summary`, whose size is that of `root`, for the maps that start at
     * `root`. Returns false, which is no error, if their level count depends on the seed. */
    bool (*summarize)(const wr_element *root, wr_map_summary *summary);

    /* Required: fills in the output fields of `drawable`. */
    bool (*init_drawable)(wr_drawable *drawable);

    /* Required: writes the features of `geojson->writer->view`. */
    void (*write_geojson)(wr_geojson *geojson);

    /* Required: appends the statistics of `view` to `metrics`. */
    bool (*compute_stats)(const wr_view *view, wr_arena *scratch, wr_metrics *metrics);

    /* Optional: adds the triangles of `view` to `model`. */
    bool (*build_mesh)(wr_model *model, const wr_view *view);

    /* Optional: changes `copy`, a shallow copy of the map, to show only what `options` allow.
     * Replacement data goes in `arena`; the original's data must stay unchanged. */
    bool (*apply_view)(warren_map *copy, const warren_write_options *options, wr_arena *arena);

    /* Optional: shows or hides the solution in `copy`, to which apply_view has been applied. */
    bool (*set_solution)(warren_map *copy, bool is_shown, wr_arena *arena, warren_error *error);

    /* Optional: write the kind's members of a saved map, before and after the member "look". */
    bool (*serialize_levels)(wr_json_writer *json, const wr_writer *writer);
    void (*serialize)(wr_json_writer *json, const warren_map *map);

    /* Optional: reads those members into `reader->map`, whose region tree is already read. */
    void (*deserialize)(wr_deserializer *reader);

    /* Optional: returns a lower bound on the size of those members, in bytes. */
    uint64_t (*get_min_serialized_size)(const wr_view *view);
} wr_map_kind_ops;

#endif
