#include "render/plotter/strokes.h"

#include "base/seed.h"
#include "base/sort.h"
#include "geometry/box_index.h"

/* Smaller differences count as none. The distance is in page units. */
constexpr double SLOPE_TOLERANCE = 1e-6;
constexpr double DISTANCE_TOLERANCE = 0.01;

/* Every stroke is oriented to have a non-negative dot product with this vector. No map has lines
 * perpendicular to it, so rounding cannot orient two parallel strokes oppositely. */
static const wr_point FORWARD = {0.8437, 0.5368};

/* The group of a stroke that is already in a chain. */
constexpr uint32_t CHAINED = UINT32_MAX;

constexpr uint32_t NO_PARTNER = UINT32_MAX;

static wr_box get_exclusion_bounds(const wr_exclusion *exclusion) {
    wr_box bounds = WR_EMPTY_BOX, box = exclusion->box;
    for (int i = 0; i < 4; i++) {
        wr_point corner = {i % 2 ? box.right : box.left, i / 2 ? box.bottom : box.top};
        bounds = wr_extend_box(
            bounds, wr_add_points(exclusion->origin, wr_rotate_point(corner, exclusion->axis)));
    }
    return bounds;
}

/* Narrows the parameter `interval` of a segment to where a coordinate, which runs from `from` to
 * `to`, is between `min` and `max`. */
static void clip_interval(double interval[2], double from, double to, double min, double max) {
    if (from == to) {
        interval[1] = from < min || from > max ? 0 : interval[1];
        return;
    }
    double t_enter = ((to > from ? min : max) - from) / (to - from);
    double t_exit = ((to > from ? max : min) - from) / (to - from);
    interval[0] = WR_MAX(interval[0], t_enter);
    interval[1] = WR_MIN(interval[1], t_exit);
}

/* Shortens the stroke at `index` to its part before `exclusion`, and appends any part after it.
 * Returns false if allocation fails. */
[[nodiscard]] static bool clip_stroke(wr_pen_strokes *strokes, wr_arena *arena, size_t index,
                                      const wr_exclusion *exclusion) {
    wr_pen_stroke stroke = strokes->items[index];
    wr_point inverse_rotation = {exclusion->axis.x, -exclusion->axis.y};
    wr_point from =
        wr_rotate_point(wr_subtract_points(stroke.line.from, exclusion->origin), inverse_rotation);
    wr_point to =
        wr_rotate_point(wr_subtract_points(stroke.line.to, exclusion->origin), inverse_rotation);
    double interval[2] = {0, 1};
    clip_interval(interval, from.x, to.x, exclusion->box.left, exclusion->box.right);
    clip_interval(interval, from.y, to.y, exclusion->box.top, exclusion->box.bottom);
    if (stroke.group >= exclusion->group ||
        (interval[1] - interval[0]) * wr_get_distance(from, to) <= DISTANCE_TOLERANCE) {
        return true;
    }
    strokes->items[index].line.to = wr_lerp_points(stroke.line.from, stroke.line.to, interval[0]);
    stroke.line.from = wr_lerp_points(stroke.line.from, stroke.line.to, interval[1]);
    return interval[1] == 1 || WR_PUSH(arena, strokes, stroke);
}

bool wr_clip_strokes(wr_pen_strokes *strokes, wr_arena *arena, const wr_exclusion *exclusions,
                     size_t count, wr_arena *scratch) {
    wr_box *boxes = WR_NEW(scratch, wr_box, count);
    for (size_t i = 0; boxes && i < count; i++) {
        boxes[i] = get_exclusion_bounds(&exclusions[i]);
    }
    wr_box_index index;
    bool ok = boxes && wr_build_box_index(&index, scratch, boxes, count);
    size_t kept_count = 0;
    for (size_t i = 0; ok && i < strokes->count; i++) {
        wr_box_search search =
            wr_box_search_start(&index, wr_get_segment_bounds(strokes->items[i].line));
        for (uint32_t found = 0; ok && wr_box_search_next(&search, &found);) {
            ok = clip_stroke(strokes, arena, i, &exclusions[found]);
        }
        wr_pen_stroke remainder = strokes->items[i];
        strokes->items[kept_count] = remainder;
        kept_count += wr_get_segment_length(remainder.line) > DISTANCE_TOLERANCE;
    }
    strokes->count = kept_count;
    return ok;
}

typedef struct join_state {
    wr_pen_stroke *strokes;
    double *values; /* Each stroke's latest sort value. */
    wr_arena *scratch;
    WR_ARRAY(wr_pen_stroke) merged;
} join_state;

static wr_point get_stroke_direction(const wr_pen_stroke *stroke) {
    return wr_get_segment_direction(stroke->line);
}

/* Sorts `items` by the position of each stroke's start along `axis`, or by slope if `axis` is
 * NULL. */
[[nodiscard]] static bool sort_strokes(const join_state *state, wr_sort_entry *items, size_t count,
                                       const wr_point *axis) {
    for (size_t i = 0; i < count; i++) {
        const wr_pen_stroke *stroke = &state->strokes[items[i].index];
        wr_point direction = axis ? *axis : get_stroke_direction(stroke);
        double value = axis ? wr_dot(stroke->line.from, direction)
                            : wr_cross(FORWARD, direction) / (1 + wr_dot(FORWARD, direction));
        state->values[items[i].index] = value;
        items[i].key = wr_double_to_sort_key(value);
    }
    return wr_sort_entries(items, count, state->scratch);
}

/* Returns how many of the sorted `items` have a value within `tolerance` of the first. */
static size_t count_equal_prefix(const join_state *state, const wr_sort_entry *items, size_t count,
                                 double tolerance) {
    size_t run_length = 1;
    while (run_length < count &&
           state->values[items[run_length].index] - state->values[items[0].index] <= tolerance) {
        run_length++;
    }
    return run_length;
}

/* Appends `piece` to the merged strokes, or extends the last one if `piece` continues it. The
 * current line's strokes start at index `first_of_line`. */
[[nodiscard]] static bool append_merged(join_state *state, size_t first_of_line,
                                        wr_pen_stroke piece) {
    if (state->merged.count > first_of_line) {
        wr_pen_stroke *last = &state->merged.items[state->merged.count - 1];
        if (last->group == piece.group &&
            wr_get_distance(last->line.to, piece.line.from) <= DISTANCE_TOLERANCE) {
            last->line.to = piece.line.to;
            return true;
        }
    }
    return wr_get_segment_length(piece.line) <= DISTANCE_TOLERANCE ||
           WR_PUSH(state->scratch, &state->merged, piece);
}

/* Among `items` from `*first` to `end` - 1, discards those that end by `position` along
 * `direction`, advancing `*first`. Returns the remaining stroke of the highest group, or NULL. */
static const wr_pen_stroke *find_top_stroke(const join_state *state, wr_sort_entry *items,
                                            size_t *first, size_t end, wr_point direction,
                                            double position) {
    const wr_pen_stroke *best = NULL;
    for (size_t i = *first; i < end; i++) {
        const wr_pen_stroke *stroke = &state->strokes[items[i].index];
        if (wr_dot(stroke->line.to, direction) <= position) {
            items[i] = items[(*first)++];
        } else if (!best || stroke->group > best->group) {
            best = stroke;
        }
    }
    return best;
}

/* Sweeps along collinear strokes, keeping at each position the one in the highest group. */
[[nodiscard]] static bool merge_collinear(join_state *state, wr_sort_entry *items, size_t count,
                                          wr_point direction) {
    bool ok = sort_strokes(state, items, count, &direction);
    size_t first_of_line = state->merged.count;
    wr_point cursor = state->strokes[items[0].index].line.from;
    for (size_t first = 0, next = 1; ok && first < count;) {
        const wr_pen_stroke *top =
            find_top_stroke(state, items, &first, next, direction, wr_dot(cursor, direction));
        wr_point from = cursor;
        if (next < count &&
            (!top || state->values[items[next].index] < wr_dot(top->line.to, direction))) {
            cursor = state->strokes[items[next++].index].line.from;
        } else if (top) {
            cursor = top->line.to;
        }
        ok = !top ||
             append_merged(state, first_of_line, (wr_pen_stroke){{from, cursor}, top->group});
    }
    return ok;
}

/* Groups parallel strokes by line, and merges each line. */
[[nodiscard]] static bool merge_parallels(join_state *state, wr_sort_entry *items, size_t count) {
    wr_point direction = get_stroke_direction(&state->strokes[items[0].index]);
    wr_point normal = wr_rotate_left(direction);
    bool ok = sort_strokes(state, items, count, &normal);
    for (size_t cursor = 0, run_length = 0; ok && cursor < count; cursor += run_length) {
        run_length = count_equal_prefix(state, items + cursor, count - cursor, DISTANCE_TOLERANCE);
        ok = merge_collinear(state, items + cursor, run_length, direction);
    }
    return ok;
}

/* Fills `state->merged` with strokes that cover the same lines without overlap. */
[[nodiscard]] static bool merge_overlaps(join_state *state, wr_sort_entry *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        wr_segment *line = &state->strokes[i].line;
        if (wr_dot(wr_subtract_points(line->to, line->from), FORWARD) < 0) {
            *line = (wr_segment){line->to, line->from};
        }
        items[i].index = (uint32_t)i;
    }
    bool ok = sort_strokes(state, items, count, NULL);
    for (size_t cursor = 0, run_length = 0; ok && cursor < count; cursor += run_length) {
        run_length = count_equal_prefix(state, items + cursor, count - cursor, SLOPE_TOLERANCE);
        ok = merge_parallels(state, items + cursor, run_length);
    }
    return ok;
}

/* Returns the endpoint `end`; stroke n has the endpoints 2n and 2n + 1. */
static wr_point get_endpoint(const join_state *state, uint32_t end) {
    return end % 2 ? state->strokes[end / 2].line.to : state->strokes[end / 2].line.from;
}

/* Returns for each endpoint a coincident one of the same group, or NO_PARTNER. Returns NULL if
 * allocation fails. */
[[nodiscard]] static uint32_t *pair_endpoints(const join_state *state, size_t count) {
    uint32_t *partners = WR_NEW(state->scratch, uint32_t, 2 * count);
    wr_sort_entry *ends = WR_NEW(state->scratch, wr_sort_entry, 2 * count);
    if (!partners || !ends) {
        return NULL;
    }
    for (uint32_t end = 0; end < 2 * count; end++) {
        wr_point point = wr_scale_point(get_endpoint(state, end), 1 / DISTANCE_TOLERANCE);
        wr_seed seed = wr_derive_seed(wr_mix_bits(wr_double_to_sort_key(round(point.x))),
                                      wr_double_to_sort_key(round(point.y)));
        partners[end] = NO_PARTNER;
        ends[end] = (wr_sort_entry){wr_derive_seed(seed, state->strokes[end / 2].group), end};
    }
    if (!wr_sort_entries(ends, 2 * count, state->scratch)) {
        return NULL;
    }
    for (size_t i = 0; i + 1 < 2 * count; i++) {
        if (ends[i].key == ends[i + 1].key) {
            partners[ends[i].index] = ends[i + 1].index;
            partners[ends[i + 1].index] = ends[i].index;
            i++;
        }
    }
    return partners;
}

/* Stores in `points` the chain that contains `stroke`, marks its strokes as CHAINED, and returns
 * the number of points. */
static size_t trace_chain(const join_state *state, const uint32_t *partners, uint32_t stroke,
                          wr_point *points) {
    uint32_t end = 2 * stroke;
    while (partners[end] != NO_PARTNER && partners[end] / 2 != stroke) {
        end = partners[end] ^ 1;
    }
    size_t count = 0;
    points[count++] = get_endpoint(state, end);
    for (; end != NO_PARTNER && state->strokes[end / 2].group != CHAINED; end = partners[end ^ 1]) {
        state->strokes[end / 2].group = CHAINED;
        points[count++] = get_endpoint(state, end ^ 1);
    }
    return count;
}

bool wr_join_strokes(wr_pen_stroke *strokes, size_t count, wr_arena *scratch,
                     wr_polyline_callback *emit, void *user) {
    join_state state = {strokes, WR_NEW(scratch, double, count), scratch};
    wr_sort_entry *items = WR_NEW(scratch, wr_sort_entry, count);
    if (!state.values || !items || !merge_overlaps(&state, items, count)) {
        return false;
    }
    strokes = state.strokes = state.merged.items;
    count = state.merged.count;
    items = WR_NEW(scratch, wr_sort_entry, count);
    wr_point *points = WR_NEW(scratch, wr_point, count + 1);
    if (!items || !points) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        items[i] = (wr_sort_entry){strokes[i].group, (uint32_t)i};
    }
    const uint32_t *partners = pair_endpoints(&state, count);
    bool ok = partners && wr_sort_entries(items, count, scratch);
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t group = strokes[items[i].index].group;
        if (group != CHAINED) {
            ok = emit(user, group, points, trace_chain(&state, partners, items[i].index, points));
        }
    }
    return ok;
}
