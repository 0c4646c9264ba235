#include "kinds/level/draw/reshape.h"

#include "base/assert.h"

/* In cells. */
static constexpr double MAX_ROUGH_OFFSET = 0.32;
static constexpr double COARSE_NOISE = 0.36;
static constexpr double FINE_NOISE = 0.045;
static constexpr double MAX_DIAGONAL_OFFSET = 0.49;

/* Moves each movable node of `chain` halfway to the midpoint of its neighbors. */
static void smooth_chain(const wr_wall_chain *chain) {
    wr_point *points = chain->moved;
    size_t last = chain->count - 1;
    wr_point previous = points[chain->is_closed ? last - 1 : 0];
    for (size_t i = !chain->is_closed; i < last; i++) {
        wr_point current = points[i];
        points[i] = wr_lerp_points(current, wr_lerp_points(previous, points[i + 1], 0.5), 0.5);
        previous = current;
    }
    if (chain->is_closed) {
        points[last] = points[0];
    }
}

/* Adds noise of up to `amplitude` to each movable node, limiting its total offset to
 * MAX_ROUGH_OFFSET. Each `pass_index` gives different noise. */
static void add_noise(const wr_wall_chain *chain, double amplitude, uint64_t pass_index) {
    size_t fixed = !chain->is_closed;
    for (size_t i = fixed; i < chain->count - fixed; i++) {
        wr_point node = chain->nodes[i];
        wr_seed seed = wr_derive_seed(
            wr_derive_position_seed((int64_t)(2 * node.x), (int64_t)(2 * node.y)), pass_index);
        wr_point offset = wr_add_scaled(wr_subtract_points(chain->moved[i], node),
                                        wr_get_jitter(seed), amplitude);
        chain->moved[i] =
            (wr_point){node.x + wr_clamp(offset.x, -MAX_ROUGH_OFFSET, MAX_ROUGH_OFFSET),
                       node.y + wr_clamp(offset.y, -MAX_ROUGH_OFFSET, MAX_ROUGH_OFFSET)};
    }
}

void wr_roughen_wall(const wr_wall_chain *chain) {
    smooth_chain(chain);
    smooth_chain(chain);
    add_noise(chain, COARSE_NOISE, 0);
    smooth_chain(chain);
    add_noise(chain, FINE_NOISE, 1);
}

/* A straight part of a chain, from node `first` to node `last`. */
typedef struct wall_run {
    size_t first, last;
    wr_point direction;
} wall_run;

typedef struct step_straightener {
    const wr_wall_chain *chain;
    wall_run *runs;
    size_t run_count;
    size_t *anchors; /* The indices of the nodes that one flight's line passes through. */
} step_straightener;

static size_t count_run_edges(wall_run run) {
    return (run.last - run.first) / 2;
}

/* Returns true if run `index` is a step: one edge long, between two runs of the same direction. */
static bool is_step(const step_straightener *straightener, size_t index) {
    return index > 0 && index + 1 < straightener->run_count &&
           count_run_edges(straightener->runs[index]) == 1 &&
           wr_are_points_equal(straightener->runs[index - 1].direction,
                               straightener->runs[index + 1].direction);
}

static size_t get_middle_node(wall_run run) {
    return (run.first + run.last) / 2;
}

/* Returns true if every node between anchors `first` and `last` is within MAX_DIAGONAL_OFFSET of
 * the segment that joins them. */
static bool can_straighten(const step_straightener *straightener, size_t first, size_t last) {
    const wr_point *nodes = straightener->chain->nodes;
    wr_segment line = {nodes[straightener->anchors[first]], nodes[straightener->anchors[last]]};
    for (size_t i = straightener->anchors[first]; i < straightener->anchors[last]; i++) {
        wr_point offset =
            wr_subtract_points(wr_get_nearest_segment_point(line, nodes[i]), nodes[i]);
        if (fabs(offset.x) > MAX_DIAGONAL_OFFSET || fabs(offset.y) > MAX_DIAGONAL_OFFSET) {
            return false;
        }
    }
    return true;
}

/* Projects the nodes onto segments between the first `anchor_count` anchors, greedily choosing the
 * longest segment that fits. */
static void project_onto_lines(const step_straightener *straightener, size_t anchor_count) {
    constexpr size_t MAX_ANCHORS_PER_LINE = 64;
    const wr_point *nodes = straightener->chain->nodes;
    for (size_t first = 0, last = 0; first + 1 < anchor_count; first = last) {
        last = WR_MIN(anchor_count - 1, first + MAX_ANCHORS_PER_LINE);
        while (last > first + 1 && !can_straighten(straightener, first, last)) {
            last--;
        }
        wr_segment line = {nodes[straightener->anchors[first]], nodes[straightener->anchors[last]]};
        for (size_t i = straightener->anchors[first]; i <= straightener->anchors[last]; i++) {
            straightener->chain->moved[i] = wr_get_nearest_segment_point(line, nodes[i]);
        }
    }
}

/* Returns the index of the run that is the next step in the flight of `step`, or 0 if there is
 * none. */
static size_t find_next_step(const step_straightener *straightener, size_t step,
                             int max_tread_length) {
    if (is_step(straightener, step + 1)) {
        return step + 1;
    }
    bool continues = is_step(straightener, step + 2) &&
                     count_run_edges(straightener->runs[step + 1]) <= (size_t)max_tread_length &&
                     wr_are_points_equal(straightener->runs[step].direction,
                                         straightener->runs[step + 2].direction);
    return continues ? step + 2 : 0;
}

/* Returns how many nodes of run `index`, next to a flight, the diagonal includes: `tread` nodes
 * (half a tread), but at most half of the run, or all of a run that ends the chain. */
static size_t get_landing_length(const step_straightener *straightener, size_t index,
                                 size_t tread) {
    bool is_end =
        !straightener->chain->is_closed && (index == 0 || index + 1 == straightener->run_count);
    return WR_MIN(tread, count_run_edges(straightener->runs[index]) * (is_end ? 2 : 1));
}

/* Straightens the flight that starts at run `first` into lines through the midpoints of its steps,
 * if it has at least two. Returns the index of its last step. */
static size_t straighten_flight(const step_straightener *straightener, size_t first,
                                int max_tread_length) {
    size_t count = 1, last = first;
    for (size_t step = first; step > 0;
         step = find_next_step(straightener, step, max_tread_length)) {
        straightener->anchors[count++] = get_middle_node(straightener->runs[step]);
        last = step;
    }
    if (last > first) {
        size_t gap_count = count - 2;
        size_t node_span = straightener->anchors[count - 1] - straightener->anchors[1];
        /* The rounded mean distance between steps, in edges, less the step itself. */
        size_t tread = WR_MAX((node_span + gap_count) / (2 * gap_count), 2) - 1;
        straightener->anchors[0] =
            straightener->runs[first].first - get_landing_length(straightener, first - 1, tread);
        straightener->anchors[count] =
            straightener->runs[last].last + get_landing_length(straightener, last + 1, tread);
        project_onto_lines(straightener, count + 1);
    }
    return last;
}

bool wr_straighten_wall_steps(const wr_wall_chain *chain, int max_tread_length, wr_arena *scratch) {
    WR_ASSERT(chain->count % 2 == 1);
    step_straightener straightener = {.chain = chain,
                                      .runs = WR_NEW(scratch, wall_run, chain->count / 2),
                                      .anchors = WR_NEW(scratch, size_t, chain->count / 2 + 2)};
    if (!straightener.runs || !straightener.anchors) {
        return false;
    }
    for (size_t i = 0; i + 2 < chain->count; i += 2) {
        wr_point direction = wr_subtract_points(chain->nodes[i + 2], chain->nodes[i]);
        if (i == 0 || !wr_are_points_equal(
                          direction, straightener.runs[straightener.run_count - 1].direction)) {
            straightener.runs[straightener.run_count++] = (wall_run){i, i, direction};
        }
        straightener.runs[straightener.run_count - 1].last = i + 2;
    }
    for (size_t i = 1; i + 1 < straightener.run_count; i++) {
        if (is_step(&straightener, i)) {
            i = straighten_flight(&straightener, i, max_tread_length);
        }
    }
    return true;
}
