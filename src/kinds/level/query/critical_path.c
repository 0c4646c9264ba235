/* The walk that completes a level. Searches from the entrance collect keys in rounds, each opening
 * more doors, until one reaches the goal. Tracing back from the goal, and from each key that it
 * needs, then shows which of those keys the walk must visit. */
#include "base/error.h"
#include "kinds/level/output/solution.h"
#include "kinds/level/query/walk.h"
#include "kinds/level/roles.h"

/* A key that can be reached. */
typedef struct waypoint {
    warren_cell cell;
    size_t prior_key_count; /* The number of keys of earlier rounds. */
    bool is_needed;
} waypoint;

typedef struct critical_search {
    wr_walker walker;
    warren_walk_options options; /* Its `keys` are the array `locks`. */
    warren_cell entrance;
    /* In the order of their rounds. The goal follows the keys in `waypoints`. */
    waypoint *waypoints;
    uint32_t *locks;
    size_t key_count;
} critical_search;

/* Replaces `*goal`, which is the entrance, with the cell where the level of `grid` ends, if it has
 * one. Returns false if allocation fails. */
[[nodiscard]] static bool find_goal(const warren_grid *grid, wr_arena *scratch, warren_cell *goal) {
    wr_cell cell;
    /* An upper floor of a building is entered by its stairs down. */
    if (wr_find_feature(grid->level, WR_STAIRS_DOWN, &cell) &&
        !wr_are_cells_equal(cell, wr_from_public_cell(*goal))) {
        *goal = wr_to_public_cell(cell);
        return true;
    }
    const wr_room_roles *roles = wr_get_room_roles(grid->map, grid->level, NULL, scratch);
    for (size_t i = 0; roles && i < grid->level->rooms.count; i++) {
        if (roles[i].mask & WARREN_ROLE_GOAL && warren_grid_find_room_center(grid, i, goal)) {
            return true;
        }
    }
    wr_path solution;
    if (!roles || !wr_solve_level(grid->level, scratch, &solution)) {
        return false;
    }
    *goal = solution.count > 0 ? wr_to_public_cell(solution.cells[solution.count - 1]) : *goal;
    return true;
}

/* Searches from the entrance with the first `key_count` keys. */
static void search_with_keys(critical_search *search, size_t key_count) {
    search->options.key_count = key_count;
    wr_search_grid(&search->walker, &search->entrance, 1, &search->options, NULL);
}

/* Returns the index of the collected key for `lock`, or the number of keys if there is none. */
static size_t find_key(const critical_search *search, uint32_t lock) {
    size_t index = 0;
    while (index < search->key_count && search->locks[index] != lock) {
        index++;
    }
    return index;
}

/* Collects keys until `goal` is reached, and then appends it to the waypoints. Returns false if it
 * cannot be reached. */
static bool collect_keys(critical_search *search, warren_cell goal) {
    const wr_level *level = search->walker.grid->level;
    search->key_count = 0;
    size_t prior_key_count = 0;
    do {
        prior_key_count = search->key_count;
        search_with_keys(search, prior_key_count);
        if (wr_get_walk_distance(&search->walker, goal) != WARREN_NONE) {
            search->waypoints[search->key_count] = (waypoint){goal, prior_key_count, true};
            return true;
        }
        for (size_t i = 0; i < level->features.count; i++) {
            const wr_feature *key = &level->features.items[i];
            warren_cell cell = wr_to_public_cell(key->cell);
            if (key->kind == WR_KEY && wr_get_walk_distance(&search->walker, cell) != WARREN_NONE &&
                find_key(search, key->lock) == search->key_count) {
                search->locks[search->key_count] = key->lock;
                search->waypoints[search->key_count++] = (waypoint){cell, prior_key_count};
            }
        }
    } while (search->key_count > prior_key_count);
    return false;
}

/* Finds whether a traced path takes any of the steps that are visited. */
typedef struct step_test {
    const uint8_t *taken_steps; /* By cell index: a bit for each direction. */
    bool is_taken;
} step_test;

static void test_step(void *user, uint32_t cell_index, wr_direction direction) {
    step_test *test = user;
    test->is_taken |= test->taken_steps[cell_index] >> direction & 1;
}

/* Flags the keys of the doors on the way to the waypoint at `index`. `taken_steps` accumulates the
 * steps of the paths. */
static void flag_needed_keys(critical_search *search, size_t index, uint8_t *taken_steps) {
    const wr_level *level = search->walker.grid->level;
    const waypoint *target = &search->waypoints[index];
    search_with_keys(search, target->prior_key_count);
    wr_cell cell = wr_from_public_cell(target->cell);
    for (uint32_t rest = wr_get_walk_distance(&search->walker, target->cell); rest > 0; rest--) {
        wr_direction direction = wr_get_descent(&search->walker, cell);
        taken_steps[wr_get_cell_index(level, cell)] |= (uint8_t)(1U << direction);
        cell = wr_step_cell(cell, direction, 1);
    }
    for (size_t i = 0; i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        step_test test = {taken_steps};
        if (door->lock > 0) {
            wr_visit_door_steps(level, door, test_step, &test);
        }
        if (test.is_taken) {
            search->waypoints[find_key(search, door->lock)].is_needed = true;
        }
    }
}

/* Appends to `builder` the walk from the entrance through the needed waypoints. Returns false if
 * allocation fails. */
[[nodiscard]] static bool append_walk(critical_search *search, wr_path_builder *builder) {
    uint8_t *taken_steps =
        WR_NEW_ZEROED(&search->walker.scratch, uint8_t, search->walker.grid->cell_count);
    bool ok = taken_steps != NULL;
    for (size_t i = search->key_count + 1; ok && i-- > 0;) {
        if (search->waypoints[i].is_needed && search->waypoints[i].prior_key_count > 0) {
            flag_needed_keys(search, i, taken_steps);
        }
    }
    warren_cell position = search->entrance;
    search->options.key_count = 0;
    for (size_t i = 0; ok && i <= search->key_count; i++) {
        if (search->waypoints[i].is_needed) {
            ok = wr_append_shortest_path(&search->walker, position, search->waypoints[i].cell,
                                         &search->options, builder);
            position = search->waypoints[i].cell;
            search->locks[search->options.key_count++] = search->locks[i];
        }
    }
    return ok;
}

/* Appends the critical path, if there is one, to `builder`. Returns false if allocation fails. */
[[nodiscard]] static bool find_critical_path(critical_search *search, wr_path_builder *builder) {
    const warren_grid *grid = search->walker.grid;
    wr_arena *scratch = &search->walker.scratch;
    wr_cell entrance;
    if (!wr_find_entrance(grid->level, &entrance)) {
        return true;
    }
    search->entrance = wr_to_public_cell(entrance);
    search->waypoints = WR_NEW(scratch, waypoint, grid->level->features.count + 1);
    search->locks = WR_NEW_ZEROED(scratch, uint32_t, grid->level->features.count + 1);
    warren_cell goal = search->entrance;
    if (!search->waypoints || !search->locks || !find_goal(grid, scratch, &goal)) {
        return false;
    }
    search->options = (warren_walk_options){
        .avoids_secret_doors = true, .avoids_locked_doors = true, .keys = search->locks};
    bool is_reached = collect_keys(search, goal);
    search->options.avoids_secret_doors = is_reached;
    return !(is_reached || collect_keys(search, goal)) || append_walk(search, builder);
}

warren_path *warren_grid_find_critical_path(const warren_grid *grid, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    wr_path_builder builder = {.arena = wr_make_arena(&grid->arena.allocator)};
    critical_search search = {};
    bool ok = wr_init_walker(&search.walker, grid, NULL) && find_critical_path(&search, &builder);
    wr_arena_free(&search.walker.scratch);
    return wr_finish_path(&builder, ok, error);
}
