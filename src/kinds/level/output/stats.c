/* Computes the statistics of a map of levels, aggregated over the levels in the view. */
#include "map/stats.h"
#include "kinds/level/graph.h"
#include "kinds/level/grid/dig.h"
#include "kinds/level/grid/flood.h"
#include "kinds/level/grid/shortcuts.h"
#include "kinds/level/output/solution.h"
#include "kinds/level/types/door_types.h"

typedef struct level_totals {
    int64_t area, floor, room_floor; /* In cells. */
    int64_t components, loops, rooms;
    int64_t doors, secret_doors, locked_doors;
    int64_t props, lights, terrain_cells, bridges;
    int64_t dead_ends, junctions, straights, turns; /* Cells outside rooms, by their exits. */
    int64_t longest_path, solution;
    double difficulty;
} level_totals;

/* The number of subsets of the four directions. */
static constexpr unsigned EXIT_MASK_COUNT = 16;

/* Returns a bit for each direction in which `cell` can be left, including out of the level. */
static unsigned get_exit_mask(const wr_flood *flood, wr_cell cell) {
    const wr_level *level = flood->level;
    unsigned exits = flood->cells[wr_get_cell_index(level, cell)] & WR_EXIT_BITS;
    if (cell.x == 0 || cell.y == 0 || cell.x == level->width - 1 || cell.y == level->height - 1) {
        for (wr_direction direction = WR_TO_WEST; direction <= WR_TO_SOUTH; direction++) {
            exits |= (unsigned)wr_can_step(level, cell, direction) << direction;
        }
    }
    return exits;
}

/* Adds to `totals` the cells in rooms, and the dead ends, junctions, straights and turns outside
 * them. Returns false if allocation fails. */
[[nodiscard]] static bool classify_cells(level_totals *totals, const wr_flood *flood) {
    const wr_level *level = flood->level;
    wr_bitmap in_room;
    if (!wr_bitmap_init(&in_room, flood->arena, level->width, level->height)) {
        return false;
    }
    for (size_t i = 0; i < level->rooms.count; i++) {
        wr_set_shape_cells(&in_room, &level->rooms.items[i].shape);
    }
    int64_t counts[2][EXIT_MASK_COUNT] = {};
    for (wr_cell cell = {0, 0}; cell.y < level->height; cell.y++) {
        for (cell.x = 0; cell.x < level->width; cell.x++) {
            counts[wr_bitmap_get_bit(&in_room, cell.x, cell.y)][get_exit_mask(flood, cell)]++;
        }
    }
    for (unsigned exits = 0; exits < EXIT_MASK_COUNT; exits++) {
        int count = wr_count_bits(exits);
        bool is_straight = exits == (1 << WR_TO_WEST | 1 << WR_TO_EAST) ||
                           exits == (1 << WR_TO_NORTH | 1 << WR_TO_SOUTH);
        totals->room_floor += counts[true][exits];
        totals->dead_ends += count == 1 ? counts[false][exits] : 0;
        totals->junctions += count > 2 ? counts[false][exits] : 0;
        totals->straights += is_straight ? counts[false][exits] : 0;
        totals->turns += count == 2 && !is_straight ? counts[false][exits] : 0;
    }
    return true;
}

/* Adds to `totals` the connected component of `start`, its longest path, and its solution if
 * `is_entrance`. The longest path takes two searches: in a tree, the cell farthest from any cell is
 * one end of it. Returns false if allocation fails. */
[[nodiscard]] static bool measure_component(level_totals *totals, wr_flood *flood, wr_cell start,
                                            bool is_entrance) {
    totals->components++;
    if (!wr_flood_from(flood, start)) {
        return false;
    }
    wr_cell exit_cell;
    if (is_entrance && wr_find_exit(flood->level, &exit_cell) && wr_was_flooded(flood, exit_cell)) {
        totals->solution += (int64_t)wr_trace_flood_path(flood, exit_cell, NULL);
        if (!wr_add_level_difficulty(flood, exit_cell, &totals->difficulty)) {
            return false;
        }
    }
    if (!wr_flood_from(flood, flood->farthest)) {
        return false;
    }
    totals->longest_path = WR_MAX(totals->longest_path, (int64_t)flood->max_distance);
    return true;
}

/* Measures each connected component of the floor, starting with that of the entrance. Returns false
 * if allocation fails. */
[[nodiscard]] static bool measure_components(level_totals *totals, wr_flood *flood) {
    const wr_level *level = flood->level;
    wr_cell cell;
    if (wr_find_entrance(level, &cell) && !measure_component(totals, flood, cell, true)) {
        return false;
    }
    for (cell.y = 0; cell.y < level->height; cell.y++) {
        for (cell.x = 0; cell.x < level->width; cell.x++) {
            if (!wr_was_flooded(flood, cell) && wr_level_is_floor(level, cell.x, cell.y) &&
                !measure_component(totals, flood, cell, false)) {
                return false;
            }
        }
    }
    return true;
}

/* Adds the props, lights, terrain cells and bridges of `level` to `totals`. */
static void count_props_and_terrain(level_totals *totals, const wr_level *level) {
    totals->props += (int64_t)level->props.count;
    for (size_t i = 0; i < level->props.count; i++) {
        totals->lights += level->props.items[i].light.radius > 0;
    }
    for (size_t i = 0; i < level->terrain.count; i++) {
        totals->terrain_cells += (int64_t)level->terrain.items[i].cells.count;
        totals->bridges += (int64_t)level->terrain.items[i].bridges.count;
    }
}

/* Adds the statistics of `level` to `totals`. Returns false if allocation fails. */
[[nodiscard]] static bool measure_level(level_totals *totals, const wr_level *level,
                                        wr_arena *scratch) {
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    int64_t previous_component_count = totals->components;
    wr_flood flood;
    bool ok = wr_flood_init(&flood, level, scratch) && classify_cells(totals, &flood) &&
              measure_components(totals, &flood);
    wr_level_counts counts = wr_count_level_elements(level);
    totals->area += (int64_t)level->width * level->height;
    totals->floor += counts.cell_count;
    totals->loops += wr_compute_loop_count(counts, totals->components - previous_component_count);
    totals->rooms += (int64_t)level->rooms.count;
    for (size_t i = 0; i < level->doors.count; i++) {
        const wr_door_type *type = wr_get_door_type(&level->doors.items[i]);
        totals->doors++;
        totals->secret_doors += type->is_secret;
        totals->locked_doors += type->has_lock;
    }
    count_props_and_terrain(totals, level);
    wr_arena_rewind(scratch, mark);
    return ok;
}

bool wr_compute_level_stats(const wr_view *view, wr_arena *scratch, wr_metrics *metrics) {
    const wr_level *levels = wr_get_levels(view->map) + view->first_level;
    size_t count = view->end_level - view->first_level;
    level_totals totals = {0};
    for (size_t i = 0; i < count; i++) {
        if (!measure_level(&totals, &levels[i], scratch)) {
            return false;
        }
    }
    double floor = (double)totals.floor;

    wr_add_metric(metrics, "levels", (double)count);
    wr_add_metric(metrics, "floor", floor);
    wr_add_metric(metrics, "floor_share", wr_divide_or_zero(floor, (double)totals.area));
    wr_add_metric(metrics, "parts", (double)totals.components);
    wr_add_metric(metrics, "rooms", (double)totals.rooms);
    wr_add_metric(metrics, "room_share",
                  wr_divide_or_zero((double)totals.room_floor, (double)totals.area));
    wr_add_metric(metrics, "loops", (double)totals.loops);
    wr_add_metric(metrics, "doors", (double)totals.doors);
    wr_add_metric(metrics, "secret_doors", (double)totals.secret_doors);
    wr_add_metric(metrics, "locked_doors", (double)totals.locked_doors);
    wr_add_metric(metrics, "props", (double)totals.props);
    wr_add_metric(metrics, "lights", (double)totals.lights);
    wr_add_metric(metrics, "terrain", (double)totals.terrain_cells);
    wr_add_metric(metrics, "bridges", (double)totals.bridges);
    wr_add_metric(metrics, "dead_ends", (double)totals.dead_ends);
    wr_add_metric(metrics, "dead_end_share", wr_divide_or_zero((double)totals.dead_ends, floor));
    wr_add_metric(metrics, "junctions", (double)totals.junctions);
    wr_add_metric(
        metrics, "turn_share",
        wr_divide_or_zero((double)totals.turns, (double)(totals.turns + totals.straights)));
    wr_add_metric(metrics, "longest_path", (double)totals.longest_path);
    wr_add_metric(metrics, "solution", (double)totals.solution);
    wr_add_metric(metrics, "solution_share", wr_divide_or_zero((double)totals.solution, floor));
    wr_add_metric(metrics, "difficulty", totals.difficulty);
    return true;
}
