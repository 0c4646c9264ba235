/* Builds a 3D model of levels, at one unit per cell, with each level below the previous one. */
#include "base/assert.h"
#include "kinds/level/level.h"
#include "kinds/level/storey.h"
#include "kinds/level/types/door_types.h"
#include "kinds/level/types/feature_types.h"
#include "kinds/level/types/materials.h"
#include "render/model.h"

/* In cells. */
static constexpr double LEVEL_SPACING = 4;
static constexpr double THIN_WALL_HALF_THICKNESS = 0.1;
static constexpr double TERRAIN_HEIGHT = 0.02; /* Avoids z-fighting with the floor. */
static constexpr double BRIDGE_HEIGHT = 0.08;
static constexpr double PROP_INSET = 0.1;
static constexpr double FLAT_PROP_HEIGHT = 0.12;
static constexpr double BLOCKING_PROP_HEIGHT = 0.5;

static constexpr size_t FLOOR_VERTEX_COUNT = 4;
static constexpr size_t BLOCK_VERTEX_COUNT = 20;
static constexpr int MAX_VERTICES_PER_CELL = 128;

static constexpr size_t FLOOR_MESH = 0;
static constexpr size_t WALL_MESH = 1;
static constexpr size_t PROP_MESH = 2;
static constexpr size_t HIDDEN_PROP_MESH = 3;
static constexpr size_t BRIDGE_MESH = 4;
static constexpr size_t FIRST_TERRAIN_MESH = 5;
static constexpr size_t MAX_MESH_COUNT =
    FIRST_TERRAIN_MESH + WR_MATERIAL_COUNT + WR_DOOR_KIND_COUNT + WR_FEATURE_KIND_COUNT;

/* The distinct materials of a level, one per mesh, and the mesh index of each type. */
typedef struct material_table {
    wr_mesh_material materials[MAX_MESH_COUNT];
    size_t count;
    size_t door_meshes[WR_DOOR_KIND_COUNT];
    size_t feature_meshes[WR_FEATURE_KIND_COUNT];
} material_table;

typedef struct level_mesher {
    wr_model *model;
    const material_table *table;
    wr_mesh *meshes; /* One for each material, or NULL to only count vertices. */
    const wr_level *level;
    double elevation; /* The z coordinate of the floor. */
} level_mesher;

/* Returns the index in `table` of the material with the name of `material`, appending it if there
 * is none. */
static size_t intern_material(material_table *table, wr_mesh_material material) {
    for (size_t i = 0; i < table->count; i++) {
        if (strcmp(table->materials[i].name, material.name) == 0) {
            return i;
        }
    }
    WR_ASSERT(table->count < MAX_MESH_COUNT);
    table->materials[table->count] = material;
    return table->count++;
}

/* Collects the materials of floors, walls, props, terrain, door types and feature types. */
static material_table make_material_table(void) {
    material_table table = {.materials = {[FLOOR_MESH] = {"floors", 0xd8cdb4ff},
                                          [WALL_MESH] = {"walls", WR_MESH_WALL_COLOR},
                                          [PROP_MESH] = {"props", 0x9c7a52ff},
                                          [HIDDEN_PROP_MESH] = {"hidden props", 0xb0413eff},
                                          [BRIDGE_MESH] = {"bridges", 0xa8672fff}},
                            .count = FIRST_TERRAIN_MESH};
    for (size_t i = 0; i < WR_MATERIAL_COUNT; i++) {
        table.materials[table.count++] =
            (wr_mesh_material){wr_materials[i].name, wr_materials[i].color};
    }
    for (size_t kind = 0; kind < WR_DOOR_KIND_COUNT; kind++) {
        table.door_meshes[kind] = intern_material(&table, wr_door_types[kind].mesh.material);
    }
    for (size_t kind = 0; kind < WR_FEATURE_KIND_COUNT; kind++) {
        table.feature_meshes[kind] = intern_material(&table, wr_feature_types[kind].mesh.material);
    }
    return table;
}

typedef bool cell_predicate(const wr_level *level, int32_t x, int32_t y);

/* Returns true if cell (`x`, `y`) is rock that touches floor at a side or a corner. Other rock
 * cannot be seen. */
static bool is_visible_rock(const wr_level *level, int32_t x, int32_t y) {
    bool is_near_floor = false;
    for (int32_t i = 0; i < 9 && !is_near_floor; i++) {
        is_near_floor = wr_level_is_floor(level, x + i % 3 - 1, y + i / 3 - 1);
    }
    return is_near_floor && !wr_level_is_floor(level, x, y) && x < level->width;
}

/* Returns true if a wall stands on `edge`. The border of a building's plot has none. */
static bool has_wall(const wr_level *level, wr_edge edge) {
    wr_cell before = wr_get_cell_before_edge(edge);
    bool is_border =
        before.x < 0 || before.y < 0 || edge.cell.x == level->width || edge.cell.y == level->height;
    return (wr_level_is_floor(level, edge.cell.x, edge.cell.y) ||
            wr_level_is_floor(level, before.x, before.y)) &&
           !wr_level_is_passable(level, edge.cell.x, edge.cell.y, edge.side) &&
           !(level->storey && is_border);
}

static bool has_north_wall(const wr_level *level, int32_t x, int32_t y) {
    return has_wall(level, (wr_edge){{x, y}, WR_NORTH});
}

/* Returns true if cell (`x`, `y`) has a west wall. The parameters are swapped so that find_next_run
 * scans columns. */
static bool has_west_wall_transposed(const wr_level *level, int32_t y, int32_t x) {
    return has_wall(level, (wr_edge){{x, y}, WR_WEST});
}

/* Advances `run`, initially all zeros, to the next horizontal run of cells that satisfy
 * `predicate`. Returns false if there is none or the model has failed. */
[[nodiscard]] static bool find_next_run(const level_mesher *mesher, cell_predicate *predicate,
                                        int32_t row_length, int32_t row_count, wr_rect *run) {
    int32_t x = run->right;
    for (int32_t y = run->top; y < row_count && !mesher->model->failed; y++, x = 0) {
        while (x < row_length && !predicate(mesher->level, x, y)) {
            x++;
        }
        *run = (wr_rect){x, y, x, y + 1};
        while (run->right < row_length && predicate(mesher->level, run->right, y)) {
            run->right++;
        }
        if (run->right > x) {
            return true;
        }
    }
    return false;
}

/* Adds a block over `box`, between the heights `bottom` and `top`, to the mesh at index `mesh`, or
 * only counts its vertices. */
static void add_raised_block(const level_mesher *mesher, size_t mesh, wr_box box, double bottom,
                             double top) {
    if (mesher->meshes) {
        wr_model_add_block(mesher->model, &mesher->meshes[mesh], box, mesher->elevation + bottom,
                           mesher->elevation + top);
    } else {
        wr_model_count_vertices(mesher->model, BLOCK_VERTEX_COUNT);
    }
}

/* Like add_raised_block, for a block of `height` that stands on the floor. */
static void add_block(const level_mesher *mesher, size_t mesh, wr_box box, double height) {
    add_raised_block(mesher, mesh, box, 0, height);
}

/* Adds a horizontal rectangle at `height` to the mesh at index `mesh`, or only counts its vertices.
 */
static void add_surface(const level_mesher *mesher, size_t mesh, wr_box box, double height) {
    if (mesher->meshes) {
        wr_model_add_floor(mesher->model, &mesher->meshes[mesh], box, mesher->elevation + height);
    } else {
        wr_model_count_vertices(mesher->model, FLOOR_VERTEX_COUNT);
    }
}

/* Adds a block for each straight run of wall. */
static void add_walls(const level_mesher *mesher) {
    int32_t width = mesher->level->width;
    int32_t height = mesher->level->height;
    if (mesher->level->is_thick) {
        for (wr_rect run = {0}; find_next_run(mesher, is_visible_rock, width, height, &run);) {
            add_block(mesher, WALL_MESH, wr_rect_to_box(run), WR_MESH_WALL_HEIGHT);
        }
        return;
    }
    for (wr_rect run = {0}; find_next_run(mesher, has_north_wall, width, height + 1, &run);) {
        wr_box line = {run.left, run.top, run.right, run.top};
        add_block(mesher, WALL_MESH, wr_inflate_box(line, THIN_WALL_HALF_THICKNESS),
                  WR_MESH_WALL_HEIGHT);
    }
    for (wr_rect run = {0};
         find_next_run(mesher, has_west_wall_transposed, height, width + 1, &run);) {
        wr_box line = {run.top, run.left, run.top, run.right};
        add_block(mesher, WALL_MESH, wr_inflate_box(line, THIN_WALL_HALF_THICKNESS),
                  WR_MESH_WALL_HEIGHT);
    }
}

static wr_box get_cell_box(wr_cell cell) {
    return (wr_box){cell.x, cell.y, cell.x + 1, cell.y + 1};
}

/* Adds the block or the bars of `door`. A secret door is as thick as the wall, so it leaves no
 * niche. */
static void add_door(const level_mesher *mesher, const wr_door *door) {
    const wr_door_type *type = wr_get_door_type(door);
    bool is_thick = mesher->level->is_thick;
    double wall_half_thickness = is_thick ? 0.5 : THIN_WALL_HALF_THICKNESS;
    double half_thickness = type->is_secret ? wall_half_thickness : type->mesh.half_thickness;
    double middle = is_thick ? 0.5 : 0;
    double width = wr_get_door_width(door);
    int32_t block_count = WR_MAX(type->mesh.bars_per_cell * wr_get_door_width(door), 1);
    double half_length = type->mesh.bars_per_cell > 0 ? half_thickness : width / 2;
    for (int32_t i = 0; i < block_count; i++) {
        double along = (i + 0.5) * width / block_count;
        wr_point center =
            door->side == WR_WEST ? (wr_point){middle, along} : (wr_point){along, middle};
        wr_point half_size = door->side == WR_WEST ? (wr_point){half_thickness, half_length}
                                                   : (wr_point){half_length, half_thickness};
        center = wr_add_points(center, (wr_point){door->cell.x, door->cell.y});
        add_raised_block(mesher, mesher->table->door_meshes[door->kind],
                         (wr_box){center.x - half_size.x, center.y - half_size.y,
                                  center.x + half_size.x, center.y + half_size.y},
                         type->mesh.bottom, type->mesh.height);
    }
}

/* Adds the blocks that the type of `feature` lists. */
static void add_feature(const level_mesher *mesher, const wr_feature *feature) {
    const wr_mesh_block *blocks = wr_get_feature_type(feature)->mesh.blocks;
    wr_box cell = get_cell_box(feature->cell);
    for (size_t i = 0; i < WR_MAX_FEATURE_BLOCK_COUNT && blocks[i].height > 0; i++) {
        wr_box insets = blocks[i].insets;
        wr_box box = {cell.left + insets.left, cell.top + insets.top, cell.right - insets.right,
                      cell.bottom - insets.bottom};
        add_block(mesher, mesher->table->feature_meshes[feature->kind], box, blocks[i].height);
    }
}

/* Adds a block for `prop`: as high as a wall if it blocks sight, and flat if it blocks nothing. */
static void add_prop(const level_mesher *mesher, const wr_prop *prop) {
    double height = prop->blocks_sight      ? WR_MESH_WALL_HEIGHT
                    : prop->blocks_movement ? BLOCKING_PROP_HEIGHT
                                            : FLAT_PROP_HEIGHT;
    add_block(mesher, prop->is_hidden ? HIDDEN_PROP_MESH : PROP_MESH,
              wr_inflate_box(wr_rect_to_box(prop->rect), -PROP_INSET), height);
}

/* Adds a surface on each cell of `terrain`, and a low block for each of its bridges. */
static void add_terrain(const level_mesher *mesher, const wr_terrain *terrain) {
    for (size_t i = 0; i < terrain->cells.count; i++) {
        add_surface(mesher, FIRST_TERRAIN_MESH + terrain->material,
                    get_cell_box(terrain->cells.items[i]), TERRAIN_HEIGHT);
    }
    for (size_t i = 0; i < terrain->bridges.count; i++) {
        add_block(mesher, BRIDGE_MESH, wr_rect_to_box(terrain->bridges.items[i].rect),
                  BRIDGE_HEIGHT);
    }
}

/* Adds the floor, walls, terrain, props, doors and features of `mesher->level`. */
static void add_level(const level_mesher *mesher) {
    const wr_level *level = mesher->level;
    for (wr_rect run = {0};
         find_next_run(mesher, wr_level_is_floor, level->width, level->height, &run);) {
        add_surface(mesher, FLOOR_MESH, wr_rect_to_box(run), 0);
    }
    add_walls(mesher);
    for (size_t i = 0; i < level->terrain.count; i++) {
        add_terrain(mesher, &level->terrain.items[i]);
    }
    for (size_t i = 0; i < level->props.count; i++) {
        add_prop(mesher, &level->props.items[i]);
    }
    for (size_t i = 0; i < level->doors.count; i++) {
        add_door(mesher, &level->doors.items[i]);
    }
    for (size_t i = 0; i < level->features.count; i++) {
        add_feature(mesher, &level->features.items[i]);
    }
}

/* Reports an error and returns false if the levels of `view` exceed the vertex limit. Counting is
 * much faster than building, so levels that might exceed it are counted before any allocation. */
[[nodiscard]] static bool check_vertex_count(const wr_model *model, const material_table *table,
                                             const wr_view *view) {
    const wr_level *first = &wr_get_levels(view->map)[view->first_level];
    const wr_level *end = &wr_get_levels(view->map)[view->end_level];
    double cell_count = (double)(end - first) * first->width * first->height;
    if (cell_count * MAX_VERTICES_PER_CELL <= WR_MAX_MODEL_VERTEX_COUNT) {
        return true;
    }
    wr_model counter = *model;
    for (const wr_level *level = first; level < end; level++) {
        add_level(&(level_mesher){.model = &counter, .table = table, .level = level});
    }
    return !counter.failed;
}

bool wr_build_level_model(wr_model *model, const wr_view *view) {
    material_table table = make_material_table();
    size_t level_count = view->end_level - view->first_level;
    if (!check_vertex_count(model, &table, view) ||
        !wr_model_allocate_meshes(model, level_count * table.count)) {
        return false;
    }
    for (size_t i = 0; i < level_count; i++) {
        size_t index = view->first_level + i;
        level_mesher mesher = {.model = model,
                               .table = &table,
                               .meshes = &model->meshes[i * table.count],
                               .level = &wr_get_levels(view->map)[index],
                               .elevation =
                                   LEVEL_SPACING *
                                   (double)(wr_get_level_elevation(view->map, index) -
                                            wr_get_level_elevation(view->map, view->first_level))};
        for (size_t mesh = 0; mesh < table.count; mesh++) {
            mesher.meshes[mesh] = (wr_mesh){.name = table.materials[mesh].name,
                                            .number = view->map->level_count > 1 ? index + 1 : 0,
                                            .color = table.materials[mesh].color};
        }
        add_level(&mesher);
    }
    return !model->failed;
}
