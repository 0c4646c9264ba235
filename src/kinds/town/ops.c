/* The town's table of operations. */
#include "kinds/town/ops.h"

#include "export/geojson.h"
#include "kinds/town/serialize.h"
#include "layout/layout.h"

/* Removes the notes of the points of interest from a player's view. */
[[nodiscard]] static bool apply_view(warren_map *copy, const warren_write_options *options,
                                     wr_arena *arena) {
    if (options->view != WARREN_VIEW_PLAYER) {
        return true;
    }
    wr_town *town = copy->data = wr_copy_items(arena, copy->data, 1, sizeof *town);
    if (!town || town->pois.count == 0) {
        return town != NULL;
    }
    town->pois.items = wr_copy_items(arena, town->pois.items, town->pois.count, sizeof(wr_poi));
    for (size_t i = 0; town->pois.items && i < town->pois.count; i++) {
        town->pois.items[i].note = NULL;
    }
    return town->pois.items != NULL;
}

const wr_map_kind_ops wr_town_ops = {
    .public_kind = WARREN_MAP_TOWN,
    .noun = "town",
    .saved_name = "town",
    .displays = wr_town_displays,
    .init_drawable = wr_init_town_drawable,
    .write_geojson = wr_write_town_features,
    .compute_stats = wr_compute_town_stats,
    .build_mesh = wr_build_town_model,
    .apply_view = apply_view,
    .serialize = wr_serialize_town,
    .deserialize = wr_deserialize_town,
};
