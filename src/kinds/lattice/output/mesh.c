/* Builds a 3D model of a maze on a lattice: a floor, and a block for each wall. */
#include "geometry/triangulate.h"
#include "kinds/lattice/geometry.h"
#include "kinds/lattice/ops.h"
#include "render/model.h"

/* In cell sizes. */
constexpr double WALL_HEIGHT = 1;
constexpr double WALL_HALF_THICKNESS = WR_LATTICE_WALL_WIDTH / 2;

constexpr size_t BLOCK_VERTEX_COUNT = 20;

enum : uint8_t { FLOOR_MESH, WALL_MESH, MESH_COUNT };

/* Returns the vertex at `height` above the map position `point`. */
static wr_vertex make_vertex(wr_point point, double height) {
    return (wr_vertex){.at = {point.x, -point.y, height}};
}

/* Adds the floor of `cell`. Returns false if allocation in `scratch` fails. */
[[nodiscard]] static bool add_floor(wr_model *model, const wr_lattice *lattice, uint32_t cell,
                                    wr_arena *scratch) {
    wr_shape shape;
    wr_triangles triangles;
    if (!wr_make_cell_shape(lattice, cell, scratch, &shape) ||
        !wr_triangulate_polygon(&(wr_workspace){scratch, scratch}, shape.polygon, &triangles)) {
        return false;
    }
    const wr_point *points = shape.polygon->rings->points;
    for (size_t i = 0; i < triangles.count; i++) {
        /* Flipping y reverses the winding. */
        const uint32_t *corners = triangles.corners + 3 * i;
        wr_vertex vertices[] = {make_vertex(points[corners[2]], 0),
                                make_vertex(points[corners[1]], 0),
                                make_vertex(points[corners[0]], 0)};
        wr_facet facet;
        wr_facet_init(&facet, vertices, WR_COUNT_OF(vertices));
        wr_model_add_facet(model, &model->meshes[FLOOR_MESH], &facet);
    }
    return true;
}

/* Adds a block along `wall`, a little longer so that it closes the joint with the next. */
static void add_wall_block(wr_model *model, wr_segment wall, double cell_size) {
    wr_point along =
        wr_scale_point(wr_get_segment_direction(wall), WALL_HALF_THICKNESS * cell_size);
    wr_point across = wr_rotate_left(along);
    wr_point from = wr_add_scaled(wall.from, along, -0.5), to = wr_add_scaled(wall.to, along, 0.5);
    const wr_point corners[] = {wr_add_points(from, across), wr_add_points(to, across),
                                wr_subtract_points(to, across), wr_subtract_points(from, across)};
    double height = WALL_HEIGHT * cell_size;
    wr_vertex top[4];
    wr_facet facet;
    for (size_t i = 0; i < 4; i++) {
        wr_point start = corners[i], end = corners[(i + 1) % 4];
        top[i] = make_vertex(start, height);
        wr_facet_init_wall(&facet, (wr_segment){{start.x, -start.y}, {end.x, -end.y}}, height, 0);
        wr_model_add_facet(model, &model->meshes[WALL_MESH], &facet);
    }
    wr_facet_init(&facet, top, WR_COUNT_OF(top));
    wr_model_add_facet(model, &model->meshes[WALL_MESH], &facet);
}

/* Adds the walls that `cell` owns. */
static void add_walls(wr_model *model, const wr_lattice *lattice, uint32_t cell) {
    for (uint32_t side = lattice->first_sides[cell]; side < wr_get_end_side(lattice, cell);
         side++) {
        wr_point points[WR_MAX_SIDE_POINT_COUNT];
        uint32_t count =
            wr_owns_wall(cell, lattice->sides[side]) ? wr_flatten_side(lattice, side, points) : 0;
        for (uint32_t i = 1; i < count; i++) {
            add_wall_block(model, (wr_segment){points[i - 1], points[i]}, lattice->cell_size);
        }
    }
}

/* Reports an error and returns false if a lower bound on the vertex count exceeds the limit. */
[[nodiscard]] static bool check_vertex_count(const wr_model *model, const wr_lattice *lattice) {
    wr_model counter = *model;
    for (uint32_t cell = 0; cell < lattice->cell_count && !counter.failed; cell++) {
        uint32_t first = lattice->first_sides[cell], end = wr_get_end_side(lattice, cell);
        size_t count = 3 * (size_t)(end - first - 2);
        for (uint32_t side = first; side < end; side++) {
            count += wr_owns_wall(cell, lattice->sides[side]) ? BLOCK_VERTEX_COUNT : 0;
        }
        wr_model_count_vertices(&counter, count);
    }
    return !counter.failed;
}

bool wr_build_lattice_model(wr_model *model, const wr_lattice_maze *maze) {
    const wr_lattice *lattice = &maze->lattice;
    if (!check_vertex_count(model, lattice) || !wr_model_allocate_meshes(model, MESH_COUNT)) {
        return false;
    }
    model->meshes[FLOOR_MESH] = (wr_mesh){.name = "floors", .color = 0xd8cdb4ff};
    model->meshes[WALL_MESH] = (wr_mesh){.name = "walls", .color = 0x7c7f88ff};
    wr_arena scratch = wr_make_arena(&model->arena->allocator);
    for (uint32_t cell = 0; cell < lattice->cell_count && !model->failed; cell++) {
        wr_arena_rewind(&scratch, (wr_arena_mark){});
        model->failed |= !add_floor(model, lattice, cell, &scratch);
        add_walls(model, lattice, cell);
    }
    wr_arena_free(&scratch);
    return !model->failed;
}
