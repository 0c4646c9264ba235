/* Writes a maze on a lattice as GeoJSON features: cells, passages, walls, ends and solutions. */
#include "export/geojson.h"
#include "kinds/lattice/geometry.h"
#include "kinds/lattice/ops.h"

typedef struct feature_writer {
    wr_geojson *geojson;
    const wr_lattice_maze *maze;
    const wr_point *centers;
    wr_arena *scratch;
} feature_writer;

/* Writes the polygon of `cell`. Returns false if allocation fails. */
[[nodiscard]] static bool write_cell(const feature_writer *writer, uint32_t cell) {
    wr_arena_mark mark = wr_arena_get_mark(writer->scratch);
    wr_shape shape;
    if (!wr_make_cell_shape(&writer->maze->lattice, cell, writer->scratch, &shape)) {
        return false;
    }
    wr_geojson_begin_feature(writer->geojson, "cell", WR_NO_REGION);
    wr_json_write_integer(&writer->geojson->json, "id", cell);
    wr_geojson_end_shape(writer->geojson, &shape);
    wr_arena_rewind(writer->scratch, mark);
    return true;
}

/* Writes the passages from `cell` to later cells, and the walls that it owns. */
static void write_cell_sides(const feature_writer *writer, uint32_t cell) {
    const wr_lattice *lattice = &writer->maze->lattice;
    wr_geojson *geojson = writer->geojson;
    for (uint32_t i = lattice->first_sides[cell]; i < wr_get_end_side(lattice, cell); i++) {
        wr_cell_side side = lattice->sides[i];
        if (wr_owns_wall(cell, side)) {
            wr_point points[WR_MAX_SIDE_POINT_COUNT];
            wr_geojson_begin_feature(geojson, "wall", WR_NO_REGION);
            wr_geojson_end_line(geojson, points, wr_flatten_side(lattice, i, points));
        } else if (wr_is_passage(side) && side.neighbor > cell) {
            wr_point points[] = {writer->centers[cell],
                                 wr_get_link_opening(lattice, cell, side.neighbor).position,
                                 writer->centers[side.neighbor]};
            wr_geojson_begin_feature(geojson, "passage", WR_NO_REGION);
            wr_json_write_integer(&geojson->json, "from", cell);
            wr_json_write_integer(&geojson->json, "to", side.neighbor);
            wr_geojson_end_line(geojson, points, WR_COUNT_OF(points));
        }
    }
}

/* Writes `end` of `part` as a point of `kind`, if it is open. */
static void write_end(const feature_writer *writer, const char *kind, size_t part,
                      wr_maze_end end) {
    const wr_lattice *lattice = &writer->maze->lattice;
    if (wr_is_end_open(lattice, end)) {
        wr_geojson_begin_feature(writer->geojson, kind, WR_NO_REGION);
        wr_json_write_integer(&writer->geojson->json, "part", (int64_t)part);
        wr_json_write_integer(&writer->geojson->json, "cell", end.cell);
        wr_geojson_end_point(writer->geojson,
                             wr_get_opening(lattice, end.first_side, end.side_count).position);
    }
}

/* Writes `path`, the solution of `part`, as a line through its centers and passages, unless it is
 * one cell. Returns false if allocation fails. */
[[nodiscard]] static bool write_solution(const feature_writer *writer, size_t part,
                                         wr_cell_path path) {
    size_t count = 2 * (size_t)path.count - 1;
    wr_point *points = WR_NEW(writer->scratch, wr_point, count);
    if (!points || path.count == 1) {
        return points != NULL;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t *cells = path.cells + i / 2;
        points[i] = i % 2 == 0
                        ? writer->centers[cells[0]]
                        : wr_get_link_opening(&writer->maze->lattice, cells[0], cells[1]).position;
    }
    wr_geojson_begin_feature(writer->geojson, "solution", WR_NO_REGION);
    wr_json_write_integer(&writer->geojson->json, "part", (int64_t)part);
    wr_geojson_end_line(writer->geojson, points, count);
    return true;
}

void wr_write_lattice_features(wr_geojson *geojson, const wr_lattice_maze *maze) {
    wr_arena *scratch = geojson->writer->scratch;
    feature_writer writer = {geojson, maze, wr_find_cell_centers(&maze->lattice, scratch), scratch};
    const wr_cell_path *paths = wr_solve_lattice_maze(maze, scratch);
    const wr_stream *out = geojson->json.out;
    bool ok = writer.centers && paths;
    for (uint32_t cell = 0; ok && !out->failed && cell < maze->lattice.cell_count; cell++) {
        ok = write_cell(&writer, cell);
    }
    for (uint32_t cell = 0; ok && !out->failed && cell < maze->lattice.cell_count; cell++) {
        write_cell_sides(&writer, cell);
    }
    for (size_t i = 0; ok && i < maze->part_count; i++) {
        write_end(&writer, "entrance", i, maze->parts[i].entrance);
        write_end(&writer, "exit", i, maze->parts[i].exit);
        ok = !maze->shows_solution || write_solution(&writer, i, paths[i]);
    }
    geojson->out_of_memory |= !ok;
}
