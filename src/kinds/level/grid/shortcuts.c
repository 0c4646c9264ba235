#include "kinds/level/grid/shortcuts.h"

#include "kinds/level/grid/detour.h"
#include "kinds/level/grid/quarters.h"
#include "kinds/level/grid/route.h"

constexpr int32_t MAX_PROBE_LENGTH = 64;
constexpr int32_t MAX_BENT_TUNNEL_WIDTH = 3;
constexpr int32_t MAX_BENT_TUNNEL_LENGTH = 12;

/* A shortcut is searched for within this many cells of a sample point. */
constexpr int32_t SEARCH_RADIUS = 4;
static_assert(4 * SEARCH_RADIUS * SEARCH_RADIUS <= 64, "the search square must fit in one word");

/* The number of walls to try around one sample point. */
constexpr int WALL_ATTEMPT_COUNT = 12;

/* After this many consecutive sample points without a shortcut, the limits are relaxed. */
constexpr int MAX_CONSECUTIVE_FAILURES = 25;

/* The most edges that a sweep tries unless it is exhaustive. */
constexpr uint64_t MAX_SAMPLED_EDGE_COUNT = 1 << 16;

/* The conditions under which a shortcut is accepted. */
typedef struct shortcut_limits {
    int32_t min_path_length;  /* The existing path between its ends must be longer than this. */
    int32_t max_probe_length; /* A tunnel extends at most this far to each side of its start. */
} shortcut_limits;

/* Opens `edge` of a thin level if it is a wall between two floor cells that are not both `solid`,
 * meets `limits`, and opening it adds a loop. Returns whether it did. */
static bool try_open_wall(wr_level *level, const wr_bitmap *solid, wr_edge edge,
                          shortcut_limits limits) {
    wr_cell before = wr_get_cell_before_edge(edge);
    if (!wr_level_is_floor(level, before.x, before.y) ||
        wr_is_cell_set(wr_get_edge_bitmap(level, edge.side), edge.cell) ||
        !wr_level_is_floor(level, edge.cell.x, edge.cell.y) ||
        (solid->words && wr_is_cell_set(solid, before) && wr_is_cell_set(solid, edge.cell)) ||
        (limits.min_path_length > 0 &&
         wr_is_reachable_within(level, before, edge.cell, limits.min_path_length))) {
        return false;
    }
    /* Removing the end of a wall only widens the path around it, and adds no loop. */
    wr_open_edge(level, edge);
    if (wr_corner_has_wall(level, edge.cell) &&
        wr_corner_has_wall(level, wr_get_edge_end_corner(edge))) {
        return true;
    }
    wr_close_edge(level, edge);
    return false;
}

/* Digs a straight tunnel through the rock at `start.cell`, perpendicular to `start.side`, if it
 * meets floor at both ends within `limits`. Returns whether it did. */
static bool try_dig_straight_tunnel(wr_level *level, const wr_bitmap *solid, wr_edge start,
                                    shortcut_limits limits) {
    wr_direction backward = (wr_direction)start.side;
    int32_t steps_before =
        wr_probe_for_floor(level, solid, start.cell, backward, limits.max_probe_length);
    int32_t steps_after =
        steps_before ? wr_probe_for_floor(level, solid, start.cell,
                                          wr_rotate_clockwise(backward, 2), limits.max_probe_length)
                     : 0;
    wr_cell from = wr_step_cell(start.cell, backward, steps_before);
    wr_cell to = wr_step_cell(start.cell, backward, -steps_after);
    if (steps_after == 0 || (limits.min_path_length > 0 &&
                             wr_is_reachable_within(level, from, to, limits.min_path_length))) {
        return false;
    }
    wr_set_rect_cells(&level->floor, wr_make_rect_from_cells(from, to));
    return true;
}

/* Digs an L-shaped tunnel, or a U-shaped one that returns to the same wall, with a bend at
 * `start.cell`. Returns false if none fits. */
static bool try_dig_bent_tunnel(wr_level *level, const wr_bitmap *solid, wr_edge start) {
    for (wr_direction direction = (wr_direction)start.side; direction < 4; direction += 2) {
        for (int32_t width = 0; width <= MAX_BENT_TUNNEL_WIDTH; width += width == 0 ? 2 : 1) {
            wr_direction across = wr_rotate_clockwise(direction, 1);
            wr_direction directions[] = {direction, width == 0 ? across : direction};
            wr_route route = {{[1] = start.cell, [2] = wr_step_cell(start.cell, across, width)}};
            if (wr_extend_bend(level, solid, directions, MAX_BENT_TUNNEL_LENGTH, &route)) {
                wr_dig_route(level, &route);
                return true;
            }
        }
    }
    return false;
}

/* Tries the straight shortcut at `edge` that suits the level's walls. Returns whether it was
 * added. */
static bool try_add_shortcut(wr_level *level, const wr_bitmap *solid, wr_edge edge,
                             shortcut_limits limits) {
    return level->is_thick ? try_dig_straight_tunnel(level, solid, edge, limits)
                           : try_open_wall(level, solid, edge, limits);
}

/* Returns point `index` of Roberts's R2 low-discrepancy sequence, scaled to `rect` and offset by
 * `seed`. Any consecutive points cover `rect` evenly. */
static wr_cell get_sample_point(wr_rect rect, wr_seed seed, uint64_t index) {
    /* 2^64 divided by the plastic number and by its square. */
    constexpr uint64_t X_STEP = 0xc13fa9a902a6328fU;
    constexpr uint64_t Y_STEP = 0x91e10da5c79e7b1cU;
    uint32_t x = wr_random_index(seed + index * X_STEP, (uint32_t)(rect.right - rect.left));
    uint32_t y = wr_random_index((seed << 32) + index * Y_STEP, (uint32_t)(rect.bottom - rect.top));
    return (wr_cell){rect.left + (int32_t)x, rect.top + (int32_t)y};
}

/* Sets in `ends[side]` the floor tiles where a straight tunnel from that side could end: a line of
 * rock, with rock on both sides, leads there from one straight wall to another. */
static void find_tunnel_ends(const wr_bitmap *floor, const wr_bitmap ends[2]) {
    size_t stride = floor->stride;
    for (int32_t y = 1; y + 1 < floor->height; y++) {
        const uint64_t *row = wr_bitmap_get_row(floor, y);
        uint64_t carry = 0;
        uint64_t wall_before = 0;
        for (size_t word = 0; word < stride; word++) {
            uint64_t rock = ~((row - stride)[word] | row[word] | row[word + stride]);
            uint64_t wall = (row - stride)[word] & row[word] & row[word + stride];
            /* Adding 1 at the start of a run of rock carries into the tile after the run. */
            uint64_t sum = rock + (rock & (wall << 1 | wall_before >> 63)) + carry;
            wr_bitmap_get_row(&ends[WR_WEST], y)[word] = sum & wall;
            carry = sum < rock;
            wall_before = wall;
        }
    }
    for (size_t word = 0; word < stride; word++) {
        uint64_t open_columns = 0;
        uint64_t wall_above = 0;
        for (int32_t y = 0; y < floor->height; y++) {
            const uint64_t *row = wr_bitmap_get_row(floor, y) + word;
            uint64_t west = *row << 1 | (word > 0 ? row[-1] >> 63 : 0);
            uint64_t east = *row >> 1 | (word + 1 < stride ? row[1] << 63 : 0);
            uint64_t wall = west & *row & east;
            wr_bitmap_get_row(&ends[WR_NORTH], y)[word] = open_columns & wall;
            open_columns = (open_columns | wall_above) & ~(west | *row | east);
            wall_above = wall;
        }
    }
}

/* Returns the bits of `bitmap` in the search square at `corner`, row by row. */
static uint64_t get_search_square(const wr_bitmap *bitmap, wr_cell corner) {
    constexpr int32_t SIDE = 2 * SEARCH_RADIUS;
    uint64_t square = 0;
    bool is_in_one_word = (corner.x & 63) + SIDE <= 64;
    for (int32_t y = corner.y + WR_MIN(SIDE, bitmap->height); y-- > corner.y;) {
        uint64_t row = is_in_one_word
                           ? wr_bitmap_get_row(bitmap, y)[corner.x / 64] >> (corner.x & 63)
                           : wr_bitmap_get_word(bitmap, corner.x, y);
        square = square << SIDE | (row & wr_get_low_bit_mask(SIDE));
    }
    return square;
}

/* The starts at which a tunnel has failed since the level or the limits last changed. A small level
 * has so few that most are sampled repeatedly. */
typedef struct failure_list {
    wr_edge starts[MAX_CONSECUTIVE_FAILURES];
    int count;
} failure_list;

/* Adds `start` to `failures`. Returns false if it is there already. */
static bool add_failure(failure_list *failures, wr_edge start) {
    bool is_new = true;
    for (int i = 0; i < failures->count; i++) {
        is_new &= !wr_are_cells_equal(failures->starts[i].cell, start.cell) |
                  (failures->starts[i].side != start.side);
    }
    WR_ASSERT(failures->count < MAX_CONSECUTIVE_FAILURES);
    failures->starts[failures->count] = start;
    failures->count += is_new;
    return is_new;
}

/* Tries a tunnel to one random tile of `ends` near `point`, and returns whether it was dug. Tunnels
 * dug since `ends` was computed may have invalidated that tile. Skips a start that is in
 * `failures`, and otherwise adds it. */
static bool try_dig_tunnel_near(wr_level *level, const wr_bitmap *solid, const wr_bitmap ends[2],
                                wr_cell point, shortcut_limits limits, wr_seed random_bits,
                                failure_list *failures) {
    wr_cell corner = {
        WR_MAX(point.x - SEARCH_RADIUS, 0),
        WR_MAX(WR_MIN(point.y - SEARCH_RADIUS, level->height - 2 * SEARCH_RADIUS), 0)};
    for (unsigned i = 0; i < 2; i++) {
        wr_side side = (wr_side)((random_bits ^ i) & 1);
        uint64_t candidates = get_search_square(&ends[side], corner);
        if (candidates) {
            int bit = wr_choose_set_bit(candidates, random_bits);
            wr_edge end = {
                {corner.x + bit % (2 * SEARCH_RADIUS), corner.y + bit / (2 * SEARCH_RADIUS)}, side};
            wr_edge start = {wr_get_cell_before_edge(end), side};
            return add_failure(failures, start) &&
                   try_dig_straight_tunnel(level, solid, start, limits);
        }
    }
    return false;
}

/* Tries random edges near `point` until one is opened. Returns whether one was. */
static bool try_open_wall_near(wr_level *level, const wr_bitmap *solid, wr_cell point,
                               shortcut_limits limits, wr_seed stream) {
    for (int i = 0; i < WALL_ATTEMPT_COUNT; i++) {
        wr_seed random_bits = wr_advance_seed(&stream);
        wr_cell cell = {point.x + wr_random_int(random_bits, -SEARCH_RADIUS, SEARCH_RADIUS - 1),
                        point.y +
                            wr_random_int(random_bits << 32, -SEARCH_RADIUS, SEARCH_RADIUS - 1)};
        if (try_open_wall(level, solid, (wr_edge){cell, (wr_side)(random_bits & 1)}, limits)) {
            return true;
        }
    }
    return false;
}

/* The state of one call of wr_add_shortcuts. */
typedef struct shortcut_search {
    wr_level *level;
    const wr_bitmap *solid;
    wr_bitmap ends[2]; /* Thick levels: the result of find_tunnel_ends. */
    wr_seed seed;
    uint64_t point_index; /* Of the next sample point. */
    int64_t missing_count;
} shortcut_search;

/* Adds shortcuts near sample points in `rect`, those with the longest existing path first, until
 * `search->missing_count` falls to `final_count` or no more are found. */
static void sample_shortcuts(shortcut_search *search, wr_rect rect, int64_t final_count) {
    static const shortcut_limits stages[] = {
        {.min_path_length = WR_MAX_DETOUR_LENGTH, .max_probe_length = 8},
        {.min_path_length = 18, .max_probe_length = 12},
        {.min_path_length = 10, .max_probe_length = 18},
    };
    wr_level *level = search->level;
    for (size_t i = 0; i < WR_COUNT_OF(stages); i++) {
        failure_list failures;
        failures.count = 0;
        for (int failure_count = 0;
             search->missing_count > final_count && failure_count < MAX_CONSECUTIVE_FAILURES;
             search->point_index++) {
            wr_cell point = get_sample_point(rect, search->seed, search->point_index);
            wr_seed random_bits = wr_derive_seed(search->seed, search->point_index);
            bool is_added =
                level->is_thick
                    ? try_dig_tunnel_near(level, search->solid, search->ends, point, stages[i],
                                          random_bits, &failures)
                    : try_open_wall_near(level, search->solid, point, stages[i], random_bits);
            search->missing_count -= is_added;
            failure_count = is_added ? 0 : failure_count + 1;
            failures.count = is_added ? 0 : failures.count;
        }
    }
}

/* Tries a straight shortcut, or a bent tunnel if `is_bent`, at `edge`, however short the existing
 * path. Returns whether it was added. Every shortcut has a start close to floor, so other edges are
 * skipped. */
static bool try_any_shortcut(const shortcut_search *search, wr_edge edge, bool is_bent) {
    wr_level *level = search->level;
    wr_cell near = wr_step_cell(edge.cell, (wr_direction)edge.side, 1 + is_bent);
    wr_cell opposite = wr_step_cell(edge.cell, (wr_direction)edge.side, -2);
    if (!wr_level_is_floor(level, near.x, near.y) &&
        !(is_bent && wr_level_is_floor(level, opposite.x, opposite.y))) {
        return false;
    }
    return is_bent ? !wr_get_neighbor_mask(&level->floor, edge.cell) &&
                         try_dig_bent_tunnel(level, search->solid, edge)
                   : try_add_shortcut(level, search->solid, edge,
                                      (shortcut_limits){.max_probe_length = MAX_PROBE_LENGTH});
}

/* Tries up to `max_edge_count` edges of `rect` for a straight shortcut, and then for a bent tunnel,
 * until `search->missing_count` falls to `final_count`. */
static void sweep_for_shortcuts(shortcut_search *search, wr_rect rect, uint64_t max_edge_count,
                                int64_t final_count) {
    uint64_t edge_count = WR_MIN(max_edge_count, 2 * (uint64_t)(rect.right - rect.left) *
                                                     (uint64_t)(rect.bottom - rect.top));
    for (int is_bent = false; is_bent <= search->level->is_thick; is_bent++) {
        for (uint64_t i = 0; i < edge_count && search->missing_count > final_count; i++) {
            search->missing_count -=
                try_any_shortcut(search, wr_get_permuted_edge(rect, search->seed, i), is_bent);
        }
    }
}

/* Sweeps the level until no shortcut is missing or a sweep adds none. In a narrow level each bent
 * tunnel may make space for only one more, so the number of sweeps is limited by the level's area.
 */
static void add_remaining_shortcuts(shortcut_search *search, uint64_t max_edge_count) {
    constexpr int64_t MIN_SWEEP_COUNT = 2;
    constexpr int64_t SWEEP_CELL_BUDGET = 1 << 20;
    const wr_level *level = search->level;
    int64_t sweep_count =
        MIN_SWEEP_COUNT + SWEEP_CELL_BUDGET / ((int64_t)level->width * level->height);
    for (int64_t previous_count = INT64_MAX;
         search->missing_count < previous_count && search->missing_count > 0 && sweep_count > 0;
         sweep_count--) {
        previous_count = search->missing_count;
        sweep_for_shortcuts(search, (wr_rect){0, 0, level->width, level->height}, max_edge_count,
                            0);
    }
}

/* Adds one shortcut in the quarter with `index`, if any fits there. */
static void add_shortcut_in_quarter(shortcut_search *search, int index) {
    wr_rect quarter = wr_get_quarter_rect(search->level, index);
    wr_rect sample_points = wr_inflate_rect(quarter, -SEARCH_RADIUS);
    int64_t final_count = search->missing_count - 1;
    if (!wr_rect_is_empty(sample_points)) {
        sample_shortcuts(search, sample_points, final_count);
    }
    sweep_for_shortcuts(search, quarter, MAX_SAMPLED_EDGE_COUNT, final_count);
}

int64_t wr_add_shortcuts(wr_level *level, const wr_bitmap *solid, wr_shortcut_request request,
                         wr_arena *scratch) {
    shortcut_search search = {
        .level = level, .solid = solid, .seed = request.seed, .missing_count = request.count};
    if (wr_is_single_line(level)) {
        return 0;
    }
    if (level->is_thick) {
        if (!wr_bitmap_init(&search.ends[WR_WEST], scratch, level->width, level->height) ||
            !wr_bitmap_init(&search.ends[WR_NORTH], scratch, level->width, level->height)) {
            return -1;
        }
        find_tunnel_ends(&level->floor, search.ends);
    }
    /* Opposite quarters come first, in case there are fewer loops than quarters. */
    static const int quarter_order[] = {0, 3, 1, 2};
    for (int i = 0; i < WR_QUARTER_COUNT && search.missing_count > 0; i++) {
        int index = quarter_order[i] ^ (int)(request.seed % WR_QUARTER_COUNT);
        if (request.quarters >> index & 1) {
            add_shortcut_in_quarter(&search, index);
        }
    }
    sample_shortcuts(&search, (wr_rect){0, 0, level->width, level->height}, 0);
    add_remaining_shortcuts(&search, request.is_exhaustive ? UINT64_MAX : MAX_SAMPLED_EDGE_COUNT);
    return request.count - search.missing_count;
}
