#include "kinds/lattice/ops.h"

#include "base/levels_only.h"
#include "export/geojson.h"
#include "map/deserializer.h"
#include "render/drawable.h"

static bool init_drawable(wr_drawable *drawable) {
    return wr_init_lattice_drawable(drawable, drawable->map->data);
}

static void write_geojson(wr_geojson *geojson) {
    wr_write_lattice_features(geojson, geojson->writer->view.map->data);
}

static bool compute_stats(const wr_view *view, wr_arena *scratch, wr_metrics *metrics) {
    return wr_compute_lattice_stats(view->map->data, scratch, metrics);
}

static bool build_mesh(wr_model *model, const wr_view *view) {
    return wr_build_lattice_model(model, view->map->data);
}

static bool set_solution(warren_map *copy, bool is_shown, wr_arena *arena, warren_error *) {
    wr_lattice_maze *maze = copy->data = wr_copy_items(arena, copy->data, 1, sizeof *maze);
    if (maze) {
        maze->shows_solution = is_shown;
    }
    return maze != NULL;
}

/* A player's view hides the solution. */
static bool apply_view(warren_map *copy, const warren_write_options *options, wr_arena *arena) {
    return options->view != WARREN_VIEW_PLAYER || set_solution(copy, false, arena, NULL);
}

static bool serialize(wr_json_writer *json, const wr_writer *writer) {
    return wr_serialize_lattice_maze(json, writer->view.map->data, writer->scratch);
}

static void deserialize(wr_deserializer *reader) {
    reader->map->data = WR_DESERIALIZER_NEW(reader, wr_lattice_maze, 1);
    if (reader->map->data) {
        wr_deserialize_lattice_maze(reader, reader->map->data);
    }
}

static uint64_t get_min_serialized_size(const wr_view *view) {
    return wr_get_min_serialized_lattice_size(view->map->data);
}

/* `display: maze` belongs to kinds/maze, which chooses between a level and this kind. */
static const wr_display no_displays[] = {{}};

const wr_map_kind_ops wr_lattice_ops = {
    .public_kind = WARREN_MAP_MAZE,
    .noun = "maze without square tiles",
    .saved_name = "maze",
    .displays = no_displays,
    .is_puzzle = true,
    .init_drawable = WR_IF_FULL(init_drawable),
    .write_geojson = WR_IF_FULL(write_geojson),
    .compute_stats = compute_stats,
    .build_mesh = WR_IF_FULL(build_mesh),
    .apply_view = apply_view,
    .set_solution = set_solution,
    .serialize_levels = WR_IF_FULL(serialize),
    .deserialize = WR_IF_FULL(deserialize),
    .get_min_serialized_size = WR_IF_FULL(get_min_serialized_size),
};
