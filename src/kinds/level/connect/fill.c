#include "kinds/level/connect/fill.h"

#include "kinds/level/carve/claim.h"
#include "kinds/level/carve/prefabs.h"
#include "kinds/level/connect/loops.h"
#include "kinds/level/kruskal/connect.h"
#include "kinds/level/reroll/boundary.h"

/* The default `straightness` with `connect: passages`. */
static constexpr double PASSAGE_STRAIGHTNESS = 0.8;
static constexpr int64_t COST_PER_CELL = 4;

/* Returns the parameters for connecting the floor of the thin level `grid`. */
static wr_kruskal_options make_kruskal_options(const wr_level_context *context, wr_level *grid) {
    const wr_element *element = context->element;
    double straightness = wr_has_value(element, WR_P_STRAIGHTNESS)
                              ? wr_get_number(element, WR_P_STRAIGHTNESS)
                          : wr_is_connected_by_maze(context) ? 0
                                                             : PASSAGE_STRAIGHTNESS;
    return (wr_kruskal_options){
        .shape = {.box = {0, 0, grid->width, grid->height}, .cells = &grid->floor},
        .west = &grid->west,
        .north = &grid->north,
        .straightness = straightness,
        .seed = WR_DERIVE_NAMED_SEED(element->seed, "fill")};
}

/* Closes or opens the edge of each secret door of a thin level. At this point all are authored. */
static void set_secret_doors_closed(wr_level *level, bool is_closed) {
    for (size_t i = 0; i < level->doors.count; i++) {
        wr_door door = level->doors.items[i];
        if (door.kind == WR_DOOR_SECRET) {
            (is_closed ? wr_close_edge : wr_open_edge)(level, (wr_edge){door.cell, door.side});
        }
    }
}

/* Connects a thin level. Streets are opened first, and corridors are joined to each other before
 * any wall of a room is opened. Otherwise most routes would lead through rooms, and streets would
 * end at their doors. */
[[nodiscard]] static bool fill_thin_level(const wr_level_context *context,
                                          const wr_cell_masks *masks,
                                          const wr_districts *districts) {
    wr_kruskal_options options = make_kruskal_options(context, context->level);
    options.last_resort = masks->walled.words ? &masks->walled : NULL;
    options.preferred = districts->rings.count > 0 ? &masks->claimed : NULL;
    size_t component_count = 0;
    set_secret_doors_closed(context->level, wr_allows_extra_loops(context));
    bool ok = (!context->reroll || wr_confine_fill(context, masks, &options)) &&
              wr_run_kruskal(&options, wr_get_pass_scratch(context), &component_count);
    set_secret_doors_closed(context->level, false);
    return ok && (component_count <= 1 || context->reroll ||
                  wr_fail_sealed_prefab(context, &districts->pending_rooms));
}

/* A thin maze at half scale, whose cells, or nodes, are the odd tiles of a thick level. */
typedef struct node_lattice {
    wr_level maze;
    wr_bitmap blocked_edges[2]; /* By side. */
} node_lattice;

static wr_cell get_node_tile(wr_cell node) {
    return (wr_cell){2 * node.x + 1, 2 * node.y + 1};
}

[[nodiscard]] static bool init_lattice(node_lattice *lattice, int32_t width, int32_t height,
                                       wr_arena *arena) {
    lattice->maze = (wr_level){.width = width, .height = height};
    return wr_bitmap_init(&lattice->maze.floor, arena, width, height) &&
           wr_bitmap_init(&lattice->maze.west, arena, width + 1, height) &&
           wr_bitmap_init(&lattice->maze.north, arena, width, height + 1) &&
           wr_bitmap_init(&lattice->blocked_edges[WR_WEST], arena, width + 1, height) &&
           wr_bitmap_init(&lattice->blocked_edges[WR_NORTH], arena, width, height + 1);
}

/* Adds `node` to the maze if its tile is free, and blocks its edges that cross solid rock. */
static void classify_node(const wr_level *level, const wr_cell_masks *masks, node_lattice *lattice,
                          wr_cell node) {
    wr_cell tile = get_node_tile(node);
    if (wr_is_rect_free(level, masks, wr_make_rect_from_cells(tile, tile))) {
        wr_set_cell(&lattice->maze.floor, node);
    }
    for (wr_side side = WR_WEST; side <= WR_NORTH; side++) {
        if (wr_is_cell_set(&masks->solid, wr_get_cell_before_edge((wr_edge){tile, side}))) {
            wr_set_cell(&lattice->blocked_edges[side], node);
        }
    }
}

/* Carves in `level` the tile of `node`, and the tiles of its west and north edges if they are open.
 */
static void carve_node(wr_level *level, const wr_level *maze, wr_cell node) {
    wr_cell tile = get_node_tile(node);
    for (wr_direction direction = WR_TO_WEST; direction <= WR_TO_NORTH; direction++) {
        wr_set_cell(&level->floor,
                    wr_step_cell(tile, direction, wr_can_step(maze, node, direction)));
    }
    wr_set_cell(&level->floor, tile);
}

/* Carves a maze through the free odd tiles of a thick level. It touches no earlier floor. */
[[nodiscard]] static bool fill_thick_level(const wr_level_context *context,
                                           const wr_cell_masks *masks) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    int32_t width = (context->level->width - 1) / 2;
    int32_t height = (context->level->height - 1) / 2;
    node_lattice lattice;
    if (width == 0 || height == 0) {
        return true;
    }
    if (!init_lattice(&lattice, width, height, scratch)) {
        return false;
    }
    for (int32_t i = 0; i < width * height; i++) {
        classify_node(context->level, masks, &lattice,
                      wr_get_cell_at_index(&lattice.maze, (uint32_t)i));
    }
    wr_kruskal_options options = make_kruskal_options(context, &lattice.maze);
    options.barred_west = &lattice.blocked_edges[WR_WEST];
    options.barred_north = &lattice.blocked_edges[WR_NORTH];
    bool ok = wr_run_kruskal(&options, scratch, &(size_t){0});
    for (int32_t i = 0; ok && i < width * height; i++) {
        wr_cell node = wr_get_cell_at_index(&lattice.maze, (uint32_t)i);
        if (wr_is_cell_set(&lattice.maze.floor, node)) {
            carve_node(context->level, &lattice.maze, node);
        }
    }
    return ok;
}

bool wr_fill_with_maze(const wr_level_context *context, const wr_cell_masks *masks,
                       const wr_districts *districts, bool *may_have_dead_ends) {
    *may_have_dead_ends = true;
    return wr_consume_budget_per_cell(context, COST_PER_CELL) &&
           (context->level->is_thick ? fill_thick_level(context, masks)
                                     : fill_thin_level(context, masks, districts));
}
