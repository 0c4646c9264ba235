#include "kinds/level/output/tiled/terrain_patches.h"

#include "base/assert.h"
#include "kinds/level/graph.h"
#include "kinds/level/grid/rect.h"
#include "kinds/level/output/tile_rows.h"

/* An owner is a terrain or a bridge. Owner ids count from 1, with the terrains first. */
typedef struct owner_grid {
    const wr_level *level;
    uint32_t *ids;             /* By cell; 0 for none. */
    wr_terrain_patches owners; /* By id minus 1. Their `tiles` are unused. */
} owner_grid;

/* Assigns the cells of `rect` to the last owner of `grid`. */
static void assign_cells(const owner_grid *grid, wr_rect rect) {
    for (wr_cell cell = {.y = rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            grid->ids[wr_get_cell_index(grid->level, cell)] = (uint32_t)grid->owners.count;
        }
    }
}

/* Fills the owners and the zeroed ids of `grid`. Returns false if allocation fails. */
[[nodiscard]] static bool assign_owners(owner_grid *grid, wr_arena *arena) {
    const wr_terrain *first = grid->level->terrain.items;
    const wr_terrain *end = first + grid->level->terrain.count;
    bool ok = true;
    for (const wr_terrain *terrain = first; ok && terrain < end; terrain++) {
        wr_terrain_patch owner = {.terrain = terrain};
        ok = WR_PUSH(arena, &grid->owners, owner);
        for (size_t i = 0; i < terrain->cells.count; i++) {
            wr_cell cell = terrain->cells.items[i];
            assign_cells(grid, wr_make_rect_from_cells(cell, cell));
        }
    }
    for (const wr_terrain *terrain = first; ok && terrain < end; terrain++) {
        for (size_t i = 0; ok && i < terrain->bridges.count; i++) {
            wr_terrain_patch owner = {.terrain = terrain, .bridge = &terrain->bridges.items[i]};
            ok = WR_PUSH(arena, &grid->owners, owner);
            assign_cells(grid, owner.bridge->rect);
        }
    }
    return ok;
}

/* Returns the owner id of the tile (`x`, `y`): the least id of the cells that it touches, or 0 if
 * it is a wall or on a thin level's border. */
static uint32_t get_tile_owner(const owner_grid *grid, int32_t x, int32_t y) {
    const wr_level *level = grid->level;
    if (level->is_thick) {
        return grid->ids[wr_get_cell_index(level, (wr_cell){x, y})];
    }
    if (x == 0 || y == 0 || x == 2 * level->width || y == 2 * level->height) {
        return 0;
    }
    wr_cell first = {(x - 1) / 2, (y - 1) / 2};
    uint32_t id = UINT32_MAX;
    for (wr_cell cell = first; cell.y <= y / 2; cell.y++) {
        for (cell.x = first.x; cell.x <= x / 2; cell.x++) {
            bool is_open =
                (cell.x == first.x || wr_level_is_passable(level, cell.x, cell.y, WR_WEST)) &&
                (cell.y == first.y || wr_level_is_passable(level, cell.x, cell.y, WR_NORTH));
            id = is_open ? WR_MIN(id, grid->ids[wr_get_cell_index(level, cell)]) : 0;
        }
    }
    return id;
}

/* Adds `run`, which is one tile high, to `patches`: to the patch directly above it if that has the
 * same owner and columns, and otherwise as a new one. `*latest` is 1 plus the index of the latest
 * patch that starts in the same column, or 0. Returns false if allocation fails. */
[[nodiscard]] static bool add_run(wr_terrain_patch run, size_t *latest, wr_arena *arena,
                                  wr_terrain_patches *patches) {
    WR_ASSERT(*latest <= patches->count);
    wr_terrain_patch *above = *latest > 0 ? &patches->items[*latest - 1] : NULL;
    if (above && above->terrain == run.terrain && above->bridge == run.bridge &&
        above->tiles.right == run.tiles.right && above->tiles.bottom == run.tiles.top) {
        above->tiles.bottom++;
        return true;
    }
    *latest = patches->count + 1;
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): spare capacity implies `items`. */
    return WR_PUSH(arena, patches, run);
}

bool wr_find_terrain_patches(const wr_level *level, wr_arena *arena, wr_terrain_patches *patches) {
    *patches = (wr_terrain_patches){};
    if (level->terrain.count == 0) {
        return true;
    }
    wr_cell size = wr_get_size_in_tiles(level);
    owner_grid grid = {
        .level = level,
        .ids = WR_NEW_ZEROED(arena, uint32_t, (size_t)level->width *(size_t)level->height)};
    size_t *latest_by_column = WR_NEW_ZEROED(arena, size_t, (size_t)size.x);
    bool ok = grid.ids && latest_by_column && assign_owners(&grid, arena);
    for (int32_t y = 0; ok && y < size.y; y++) {
        for (int32_t left = 0, right = 0; ok && left < size.x; left = right) {
            uint32_t id = get_tile_owner(&grid, left, y);
            do {
                right++;
            } while (right < size.x && get_tile_owner(&grid, right, y) == id);
            if (id > 0) {
                wr_terrain_patch run = grid.owners.items[id - 1];
                run.tiles = (wr_rect){left, y, right, y + 1};
                ok = add_run(run, &latest_by_column[left], arena, patches);
            }
        }
    }
    return ok;
}
