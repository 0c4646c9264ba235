#include "kinds/maze/shaped.h"

#include "base/levels_only.h"
#include "export/writer.h"
#include "kinds/lattice/ops.h"
#include "kinds/level/grid/steps.h"
#include "kinds/maze/squares.h"
#include "kinds/maze/thin_level.h"
#include "map/deserializer.h"
#include "map/stats.h"
#include "render/drawable.h"

/* The `data` of the map. It starts with a level set, so the functions of levels can read it. */
typedef struct shaped_maze {
    wr_level_set level_set;
    wr_lattice_maze maze;
} shaped_maze;

static wr_lattice_maze *get_maze(const warren_map *map) {
    return &((shaped_maze *)map->data)->maze;
}

const wr_lattice_maze *wr_get_lattice_maze(const warren_map *map) {
    return map->ops == &wr_shaped_maze_ops ? get_maze(map)
           : map->ops == &wr_lattice_ops   ? map->data
                                           : NULL;
}

/* Adds a copy of `maze` to `map`, whose data is a level set. Returns false if allocation fails. */
[[nodiscard]] static bool attach_maze(warren_map *map, const wr_lattice_maze *maze,
                                      wr_arena *arena) {
    shaped_maze data = {*wr_get_level_set(map), *maze};
    map->data = wr_copy_items(arena, &data, 1, sizeof data);
    return map->data != NULL;
}

/* Gives `level` the solution of the largest part of `maze`, if the maze shows it. Returns false if
 * allocation fails. */
[[nodiscard]] static bool copy_solution(const wr_lattice_maze *maze, wr_arena *arena,
                                        wr_level *level) {
    level->solution = (wr_path){};
    if (!maze->shows_solution || maze->part_count == 0) {
        return true;
    }
    const wr_cell_path *path = wr_solve_lattice_maze(maze, arena);
    wr_cell *cells = path ? WR_NEW(arena, wr_cell, path->count) : NULL;
    for (uint32_t i = 0; cells && i < path->count; i++) {
        cells[i] = wr_get_square_position(&maze->lattice, path->cells[i]);
    }
    level->solution = (wr_path){cells, cells ? path->count : 0};
    return cells != NULL;
}

/* Adds a feature of `kind` to `level` at `end` if that is open, but not through the level's border,
 * where a gap would show it. Returns false if allocation fails. */
[[nodiscard]] static bool mark_inner_end(const wr_lattice *lattice, wr_maze_end end,
                                         wr_feature_kind kind, wr_arena *arena, wr_level *level) {
    if (!wr_is_end_open(lattice, end)) {
        return true;
    }
    wr_cell cell = wr_get_square_position(lattice, end.cell);
    wr_direction direction = (wr_direction)(end.first_side - lattice->first_sides[end.cell]);
    wr_cell outside = wr_step_cell(cell, direction, 1);
    return !wr_bitmap_is_in_bounds(&level->floor, outside.x, outside.y) ||
           WR_PUSH(arena, &level->features, (wr_feature){cell, kind});
}

bool wr_generate_shaped_maze(wr_layout *layout, const wr_layout_node *node) {
    warren_map *map = layout->map;
    wr_lattice_maze maze;
    wr_level *level = WR_NEW(layout->arena, wr_level, 1);
    if (!level || !wr_set_map_kind(layout, &node->element, &wr_shaped_maze_ops) ||
        !wr_generate_lattice_maze(layout, node, &maze) ||
        !wr_init_thin_level(level, layout->arena, (int32_t)map->bounds.right,
                            (int32_t)map->bounds.bottom) ||
        !wr_bitmap_init(&level->floor, layout->arena, level->width, level->height)) {
        return false;
    }
    for (uint32_t index = 0; index < maze.lattice.cell_count; index++) {
        wr_cell cell = wr_get_square_position(&maze.lattice, index);
        wr_bitmap_set_bit(&level->floor, cell.x, cell.y);
    }
    wr_copy_passages_to_level(&maze.lattice, level);
    bool ok = true;
    for (const wr_maze_part *part = maze.parts; ok && part < maze.parts + maze.part_count; part++) {
        ok = mark_inner_end(&maze.lattice, part->entrance, WR_STAIRS_UP, layout->arena, level) &&
             mark_inner_end(&maze.lattice, part->exit, WR_STAIRS_DOWN, layout->arena, level);
    }
    return ok && copy_solution(&maze, layout->arena, level) && wr_set_levels(map, level, 1) &&
           attach_maze(map, &maze, layout->arena);
}

/* A tabletop's image must match the level's cells exactly, so it is drawn as a level. */
static bool init_drawable(wr_drawable *drawable) {
    return drawable->medium == WARREN_MEDIUM_TABLETOP
               ? wr_init_level_drawable(drawable)
               : wr_init_lattice_drawable(drawable, get_maze(drawable->map));
}

/* Computes the statistics of the level, and replaces those that the lattice also has. */
static bool compute_stats(const wr_view *view, wr_arena *scratch, wr_metrics *metrics) {
    wr_metrics replacements = {};
    if (!wr_compute_level_stats(view, scratch, metrics) ||
        !wr_compute_lattice_stats(get_maze(view->map), scratch, &replacements)) {
        return false;
    }
    for (size_t i = 0; i < metrics->count; i++) {
        for (size_t j = 0; j < replacements.count; j++) {
            if (strcmp(metrics->items[i].name, replacements.items[j].name) == 0) {
                metrics->items[i] = replacements.items[j];
            }
        }
    }
    return true;
}

static bool build_mesh(wr_model *model, const wr_view *view) {
    return wr_build_lattice_model(model, get_maze(view->map));
}

static bool apply_view(warren_map *copy, const warren_write_options *options, wr_arena *arena) {
    wr_lattice_maze maze = *get_maze(copy);
    maze.shows_solution &= options->view != WARREN_VIEW_PLAYER;
    return wr_apply_level_view(copy, options, arena) && attach_maze(copy, &maze, arena);
}

static bool set_solution(warren_map *copy, bool is_shown, wr_arena *arena, warren_error *) {
    get_maze(copy)->shows_solution = is_shown;
    return copy_solution(get_maze(copy), arena, wr_get_levels(copy));
}

static bool serialize(wr_json_writer *json, const wr_writer *writer) {
    return wr_serialize_levels(json, writer) &&
           wr_serialize_lattice_maze(json, get_maze(writer->view.map), writer->scratch);
}

/* Returns whether `lattice` is square and each of its cells is a floor cell of `level`. */
static bool does_lattice_match_level(const wr_lattice *lattice, const wr_level *level) {
    bool matches = lattice->type == WR_LATTICE_SQUARE;
    for (uint32_t index = 0; matches && index < lattice->cell_count; index++) {
        wr_point corner = wr_get_side_start(lattice, lattice->first_sides[index] + WR_NORTH);
        matches = corner.x >= 0 && corner.x < level->width && corner.y >= 0 &&
                  corner.y < level->height &&
                  wr_level_is_floor(level, (int32_t)corner.x, (int32_t)corner.y);
    }
    return matches;
}

static void deserialize(wr_deserializer *reader) {
    warren_map *map = reader->map;
    wr_lattice_maze maze = {};
    wr_deserialize_levels(reader);
    if (!reader->failed) {
        wr_deserialize_lattice_maze(reader, &maze);
    }
    reader->failed =
        reader->failed ||
        !wr_check_member(
            reader,
            map->level_count == 1 && does_lattice_match_level(&maze.lattice, wr_get_levels(map)),
            reader->root, "maze", "must have the square cells of the map's only level") ||
        !attach_maze(map, &maze, reader->arena);
}

static const wr_display no_displays[] = {{}};

const wr_map_kind_ops wr_shaped_maze_ops = {
    .public_kind = WARREN_MAP_LEVELS,
    .noun = "level",
    .saved_name = "levels",
    .saved_discriminator = "maze",
    .displays = no_displays,
    .has_cell_grid = true,
    .is_puzzle = true,
    .init_drawable = WR_IF_FULL(init_drawable),
    .write_geojson = WR_IF_FULL(wr_write_level_features),
    .compute_stats = compute_stats,
    .build_mesh = WR_IF_FULL(build_mesh),
    .apply_view = apply_view,
    .set_solution = set_solution,
    .serialize_levels = WR_IF_FULL(serialize),
    .deserialize = WR_IF_FULL(deserialize),
    .get_min_serialized_size = WR_IF_FULL(wr_get_min_serialized_level_size),
};
