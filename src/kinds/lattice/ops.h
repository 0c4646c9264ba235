/* Mazes on lattices as a kind of map. Its data is a wr_lattice_maze. */
#ifndef WR_KINDS_LATTICE_OPS_H
#define WR_KINDS_LATTICE_OPS_H

#include "kinds/lattice/maze.h"

extern const wr_map_kind_ops wr_lattice_ops;

/* The `init_drawable` callback of wr_map_kind_ops, for any map that has a `maze`. */
[[nodiscard]] bool wr_init_lattice_drawable(wr_drawable *drawable, const wr_lattice_maze *maze);

/* Writes the GeoJSON features of `maze`. */
void wr_write_lattice_features(wr_geojson *geojson, const wr_lattice_maze *maze);

/* Appends the statistics of `maze` to `metrics`. Returns false if allocation fails. */
[[nodiscard]] bool wr_compute_lattice_stats(const wr_lattice_maze *maze, wr_arena *scratch,
                                            wr_metrics *metrics);

/* Adds the triangles of `maze` to `model`. Returns false on failure. */
[[nodiscard]] bool wr_build_lattice_model(wr_model *model, const wr_lattice_maze *maze);

/* Writes `maze` as the member "maze" of a saved map. Returns false if allocation fails. */
[[nodiscard]] bool wr_serialize_lattice_maze(wr_json_writer *json, const wr_lattice_maze *maze,
                                             wr_arena *scratch);

/* Reads the member "maze" of a saved map into `*maze`. */
void wr_deserialize_lattice_maze(wr_deserializer *reader, wr_lattice_maze *maze);

/* Returns a lower bound on the size of the member "maze" for `maze`, in bytes. */
uint64_t wr_get_min_serialized_lattice_size(const wr_lattice_maze *maze);

#endif
