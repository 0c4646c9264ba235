/* The bent splitter, after Oleg Dolya: a cut with one kink, perpendicular to the outline at both
 * ends. The first leg follows the normal of a long edge part of the way across. The second is
 * the perpendicular from there to the edge that needs the smallest turn. */
#include "geometry/clip.h"
#include "split/clip_tiles.h"

constexpr size_t MAX_START_EDGE_COUNT = 4;
constexpr size_t MAX_END_CANDIDATE_COUNT = 6;
constexpr int CUT_SAMPLE_COUNT = 5;
constexpr int CONTAINER_CUT_SAMPLE_COUNT = 12;
constexpr double MIN_LATTICE_AREA = 6;

/* The start along its edge, and the kink along its ray, as fractions of their lengths. */
constexpr wr_range START_RANGE = {0.1, 0.9};
constexpr wr_range KINK_RANGE = {0.4, 0.65};

/* The cosines of the smallest turn that is visible as a kink, and of the largest that is not a
 * spike. */
constexpr double MAX_TURN_COSINE = 0.985;
constexpr double MIN_TURN_COSINE = -0.2;

/* The maximum ratio of the two legs' lengths; beyond it a piece would have a thin arm. */
constexpr double MAX_LEG_RATIO = 3;

/* The minimum distance from the end of a leg to a corner, as a fraction of the leg's length. */
constexpr double MIN_CORNER_CLEARANCE = 0.2;

/* A cut with a higher compute_cut_cost runs along the shape and leaves thin arms. */
constexpr double MAX_CUT_COST = 1.35;

constexpr double DEFAULT_LATTICE_SKEW = 35;

/* A possible end of the second leg. A higher `score` means a smaller turn. */
typedef struct end_candidate {
    wr_hit hit;
    double score;
} end_candidate;

typedef struct bent_cut {
    wr_hit start, end;
    wr_point direction, kink;
    double first_leg_length;
    wr_seed seed;
} bent_cut;

static bool is_same_edge(wr_hit a, wr_hit b) {
    return a.ring == b.ring && a.edge == b.edge;
}

/* Stores in `*candidate` the projection of the kink of `cut` onto the current edge of
 * `iterator`. Returns false if the edge is on another ring, or the turn, leg ratio or corner
 * clearance is out of range. */
[[nodiscard]] static bool project_kink(const bent_cut *cut, const wr_edge_iterator *iterator,
                                       end_candidate *candidate) {
    wr_point edge_vector = wr_subtract_points(iterator->segment.to, iterator->segment.from);
    wr_point offset = wr_subtract_points(cut->kink, iterator->segment.from);
    double squared_length = wr_dot(edge_vector, edge_vector);
    double length = sqrt(squared_length);
    /* These are scaled by the edge's length, and tested without branches because few edges pass. */
    double projection = wr_dot(offset, edge_vector);
    double second_leg_length = wr_cross(edge_vector, offset);
    double cosine = -wr_dot(wr_rotate_left(edge_vector), cut->direction);
    double first_leg_length = cut->first_leg_length * length;
    bool is_valid = (cosine < MAX_TURN_COSINE * length) & (cosine > MIN_TURN_COSINE * length) &
                    (second_leg_length < MAX_LEG_RATIO * first_leg_length) &
                    (first_leg_length < MAX_LEG_RATIO * second_leg_length) &
                    (WR_MIN(projection, squared_length - projection) >
                     MIN_CORNER_CLEARANCE * WR_MIN(second_leg_length, squared_length));
    if (!is_valid || iterator->ring != cut->start.ring) {
        return false;
    }
    wr_point foot = wr_add_scaled(iterator->segment.from, edge_vector, projection / squared_length);
    /* Ties, such as the two sides of a rectangle, are broken randomly. */
    double tie_breaker = wr_random_unit(wr_derive_seed(cut->seed, iterator->edge)) / 64;
    *candidate = (end_candidate){{foot, second_leg_length / length, iterator->ring, iterator->edge},
                                 cosine / length + tie_breaker};
    return true;
}

/* Stores in `best` the ends that need the smallest turn, best first, and returns their count. */
static size_t find_end_candidates(const wr_polygon *polygon, const bent_cut *cut,
                                  end_candidate best[MAX_END_CANDIDATE_COUNT]) {
    size_t count = 0;
    for (wr_edge_iterator iterator = {polygon}; wr_next_edge(&iterator);) {
        end_candidate candidate;
        if (!project_kink(cut, &iterator, &candidate) ||
            (count == MAX_END_CANDIDATE_COUNT && candidate.score <= best[count - 1].score)) {
            continue;
        }
        size_t index = count < MAX_END_CANDIDATE_COUNT ? count++ : count - 1;
        for (; index > 0 && best[index - 1].score < candidate.score; index--) {
            best[index] = best[index - 1];
        }
        best[index] = candidate;
    }
    return count;
}

typedef struct start_edges {
    wr_long_edge items[MAX_START_EDGE_COUNT];
    size_t count;
} start_edges;

/* Returns one of the `longest` edges, with a probability proportional to its squared length. */
static wr_long_edge sample_start_edge(const start_edges *longest, wr_seed seed) {
    const wr_long_edge *edges = longest->items;
    size_t count = longest->count;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += edges[i].squared_length;
    }
    double sample = wr_random_unit(seed) * total;
    size_t chosen = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        sample -= edges[i].squared_length;
        chosen += sample >= 0;
    }
    return edges[chosen];
}

/* Sets the start, direction and kink of `cut` from its seed. Returns false if the leg's ray does
 * not hit the outline. */
[[nodiscard]] static bool sample_first_leg(const wr_shape *shape, const wr_polygon *polygon,
                                           const start_edges *longest, wr_range ratio,
                                           bent_cut *cut) {
    wr_long_edge chosen = sample_start_edge(longest, WR_DERIVE_NAMED_SEED(cut->seed, "edge"));
    wr_segment edge = wr_get_ring_edge(&polygon->rings[chosen.ring], chosen.edge);
    double fraction = wr_clamp(wr_sample_range(ratio, WR_DERIVE_NAMED_SEED(cut->seed, "start")),
                               START_RANGE.low, START_RANGE.high);
    cut->start =
        (wr_hit){wr_lerp_points(edge.from, edge.to, fraction), 0, chosen.ring, chosen.edge};
    cut->direction = wr_rotate_left(wr_get_segment_direction(edge));
    double ray_length = wr_cast_ray(shape, cut->start.point, cut->direction).distance;
    if (ray_length == INFINITY) {
        return false;
    }
    cut->first_leg_length =
        ray_length * wr_sample_range(KINK_RANGE, WR_DERIVE_NAMED_SEED(cut->seed, "kink"));
    cut->kink = wr_add_scaled(cut->start.point, cut->direction, cut->first_leg_length);
    return true;
}

/* Sets the end of `cut` to the best candidate that is visible from the kink. Returns false if
 * there is none. */
[[nodiscard]] static bool find_second_leg(const wr_shape *shape, const wr_polygon *polygon,
                                          bent_cut *cut) {
    end_candidate candidates[MAX_END_CANDIDATE_COUNT];
    size_t count = find_end_candidates(polygon, cut, candidates);
    for (size_t i = 0; i < count; i++) {
        cut->end = candidates[i].hit;
        wr_point direction = wr_normalize_point(wr_subtract_points(cut->end.point, cut->kink));
        if (is_same_edge(wr_cast_ray(shape, cut->kink, direction), cut->end)) {
            return true;
        }
    }
    return false;
}

/* Returns the length of `cut` relative to the area that it separates: 1 for halving a square,
 * more for a longer or less balanced cut, and infinity if a side has at most `min_fraction` of
 * `area`. */
static double compute_cut_cost(const wr_polygon *polygon, const bent_cut *cut, double area,
                               double min_fraction) {
    const wr_ring *ring = &polygon->rings[cut->start.ring];
    wr_point last = wr_subtract_points(cut->start.point, cut->kink);
    double side_area = 0;
    for (uint32_t edge = cut->start.edge; edge != cut->end.edge;) {
        edge = edge + 1 < ring->count ? edge + 1 : 0;
        wr_point next = wr_subtract_points(ring->points[edge], cut->kink);
        side_area += wr_cross(last, next) / 2;
        last = next;
    }
    side_area += wr_cross(last, wr_subtract_points(cut->end.point, cut->kink)) / 2;
    double balance = 4 * side_area * (area - side_area) / area;
    bool is_unbalanced = WR_MIN(side_area, area - side_area) <= min_fraction * area;
    return is_unbalanced ? INFINITY : (cut->first_leg_length + cut->end.distance) / sqrt(balance);
}

/* Returns whether the kink of `cut` is close to an edge, or a leg is close to a reflex vertex. */
static bool has_narrow_gap(const wr_polygon *polygon, const bent_cut *cut) {
    double gap = WR_MIN(cut->first_leg_length, cut->end.distance) / MAX_LEG_RATIO;
    /* Near its foot a leg is close to the outline in any case. */
    wr_segment first = {wr_lerp_points(cut->start.point, cut->kink, 0.5), cut->kink};
    wr_segment second = {wr_lerp_points(cut->end.point, cut->kink, 0.5), cut->kink};
    for (wr_edge_iterator iterator = {polygon}; wr_next_edge(&iterator);) {
        if (wr_is_near_segment(iterator.segment, cut->kink,
                               cut->first_leg_length / MAX_LEG_RATIO) ||
            wr_is_near_segment(first, iterator.segment.from, gap) ||
            wr_is_near_segment(second, iterator.segment.from, gap)) {
            return true;
        }
    }
    return false;
}

/* Samples several cuts of `shape` and makes the one with the lowest cost, if any is acceptable.
 * In the container any finite cost is acceptable. Returns false if memory or the budget runs
 * out. */
[[nodiscard]] static bool cut_with_kink(wr_split *split, const wr_shape *shape) {
    wr_box_outline storage;
    const wr_polygon *polygon = wr_get_outline(shape, &storage);
    double area = wr_get_ring_area(polygon->rings->points, polygon->rings->count);
    double best_cost = split->is_container ? INFINITY : MAX_CUT_COST;
    int sample_count = split->is_container ? CONTAINER_CUT_SAMPLE_COUNT : CUT_SAMPLE_COUNT;
    start_edges longest;
    longest.count = wr_find_longest_edges(polygon, longest.items, MAX_START_EDGE_COUNT);
    bent_cut best = {0};
    for (int attempt = 0; attempt < sample_count; attempt++) {
        bent_cut cut = {
            .seed = wr_derive_seed(WR_DERIVE_NAMED_SEED(split->seed, "bent"), (uint64_t)attempt)};
        if (sample_first_leg(shape, polygon, &longest, split->settings->ratio, &cut) &&
            find_second_leg(shape, polygon, &cut)) {
            double cost =
                compute_cut_cost(polygon, &cut, area, wr_get_min_area_fraction(split->settings));
            if (cost < best_cost && !has_narrow_gap(polygon, &cut)) {
                best = cut;
                best_cost = cost;
            }
        }
    }
    return best.first_leg_length == 0 || wr_cut_by_chord(&split->workspace, shape, best.start,
                                                         &best.kink, best.end, &split->pieces);
}

/* In a box, a bent cut separates a corner: the points p for which wr_dot(p, normals[i]) is less
 * than `offsets[i]` on both axes. */
typedef struct corner_cut {
    wr_point normals[2];
    double offsets[2];
} corner_cut;

/* Samples cuts of the box `frame` by the rules of cut_with_kink, which need no search there, and
 * stores the one with the lowest cost in `*cut`. Returns false if none is acceptable. */
[[nodiscard]] static bool choose_corner_cut(const wr_split *split, wr_oriented_box frame,
                                            corner_cut *cut) {
    const double sizes[] = {wr_get_box_width(frame.box), wr_get_box_depth(frame.box)};
    double area = sizes[WR_X] * sizes[WR_Y];
    double x_chance =
        sizes[WR_X] * sizes[WR_X] / (sizes[WR_X] * sizes[WR_X] + sizes[WR_Y] * sizes[WR_Y]);
    double min_area = wr_get_min_area_fraction(split->settings) * area;
    double best_squared_cost = split->is_container ? INFINITY : MAX_CUT_COST * MAX_CUT_COST;
    double legs[2] = {}; /* The extents of the corner. */
    unsigned corner = 0; /* Bit i is set if it is at the far end of axis i. */
    wr_seed stream = WR_DERIVE_NAMED_SEED(split->seed, "bent");
    for (int i = split->is_container ? CONTAINER_CUT_SAMPLE_COUNT : CUT_SAMPLE_COUNT; i > 0; i--) {
        wr_seed seed = wr_advance_seed(&stream);
        wr_seed start_seed = wr_advance_seed(&stream);
        wr_axis along = wr_random_bool(seed, x_chance) ? WR_X : WR_Y; /* The start edge's axis. */
        double first_leg = sizes[!along] * wr_sample_range(KINK_RANGE, seed << 32);
        double start = sizes[along] * wr_clamp(wr_sample_range(split->settings->ratio, start_seed),
                                               START_RANGE.low, START_RANGE.high);
        /* The second leg turns to either side, unless only one satisfies MAX_LEG_RATIO. */
        const double distances[] = {start, sizes[along] - start};
        unsigned turn = start_seed & 1;
        turn ^= distances[turn] >= MAX_LEG_RATIO * first_leg;
        double second_leg = distances[turn];
        double side_area = first_leg * second_leg;
        double squared_cost = (first_leg + second_leg) * (first_leg + second_leg) * area /
                              (4 * side_area * (area - side_area));
        if ((squared_cost < best_squared_cost) & (second_leg < MAX_LEG_RATIO * first_leg) &
            (first_leg < MAX_LEG_RATIO * WR_MIN(distances[0], distances[1])) &
            (WR_MIN(side_area, area - side_area) > min_area)) {
            best_squared_cost = squared_cost;
            legs[along] = second_leg;
            legs[!along] = first_leg;
            corner = turn << along | (unsigned)(start_seed >> 1 & 1) << !along;
        }
    }
    const wr_point axes[] = {frame.axis, wr_rotate_point((wr_point){0, 1}, frame.axis)};
    const double ends[2][2] = {{frame.box.left, -frame.box.right},
                               {frame.box.top, -frame.box.bottom}};
    for (wr_axis axis = WR_X; axis <= WR_Y; axis++) {
        unsigned is_far = corner >> axis & 1;
        cut->normals[axis] = wr_add_scaled((wr_point){}, axes[axis], 1 - 2.0 * is_far);
        cut->offsets[axis] = ends[axis][is_far] + legs[axis];
    }
    return legs[WR_X] > 0;
}

/* Sets the bits of `region` for the cells of `box` whose centers are in the corner of `cut`. */
static void rasterize_corner(const corner_cut *cut, wr_box box, wr_bitmap *region) {
    /* Each leg bounds a row on one side, at a column that is linear in the row's index. */
    constexpr double MIN_NORMAL_X = 0x1p-30; /* A horizontal leg gets a slope that is finite. */
    double columns[2][2] = {{0, 0}, {region->width, region->width}}; /* By side, then leg. */
    double slopes[2][2] = {};
    for (wr_axis axis = WR_X; axis <= WR_Y; axis++) {
        wr_point normal = cut->normals[axis];
        double distance = cut->offsets[axis] - wr_dot(normal, (wr_point){box.left, box.top + 0.5});
        double scale = 1 / (fabs(normal.x) < MIN_NORMAL_X ? MIN_NORMAL_X : normal.x);
        columns[scale > 0][axis] = distance * scale + 0.5;
        slopes[scale > 0][axis] = -normal.y * scale;
    }
    for (int32_t y = 0; y < region->height; y++) {
        double left = WR_MAX(columns[0][0] + y * slopes[0][0], columns[0][1] + y * slopes[0][1]);
        double right = WR_MIN(columns[1][0] + y * slopes[1][0], columns[1][1] + y * slopes[1][1]);
        int32_t first = (int32_t)wr_clamp(left, 0, region->width);
        int32_t end = (int32_t)wr_clamp(right, 0, region->width);
        for (int32_t x = 0; x < region->width; x += 64) {
            wr_bitmap_get_row(region, y)[x / 64] = wr_get_low_bit_mask(WR_MAX(end - x, 0)) &
                                                   ~wr_get_low_bit_mask(WR_MAX(first - x, 0));
        }
    }
}

/* Divides a set of cells. Its outline has only two directions, so the cut is made in a rotated
 * bounding box. */
[[nodiscard]] static bool split_cells(wr_split *split) {
    wr_box box = split->shape.box;
    if (wr_get_box_area(box) < MIN_LATTICE_AREA || wr_get_shorter_side(box) < 2) {
        return wr_decline_without_retry(split);
    }
    corner_cut cut;
    if (!choose_corner_cut(
            split,
            wr_get_bounds_along_axis(&split->shape, wr_sample_skew(split, DEFAULT_LATTICE_SKEW)),
            &cut)) {
        return true;
    }
    wr_bitmap corner;
    if (!wr_bitmap_init(&corner, split->workspace.scratch, (int32_t)wr_get_box_width(box),
                        (int32_t)wr_get_box_depth(box))) {
        return false;
    }
    rasterize_corner(&cut, box, &corner);
    return wr_cut_cells_by_region(split, &corner);
}

/* Cuts the shape in two with one kink; see wr_splitter.split. */
[[nodiscard]] static bool split_bent(wr_split *split) {
    return split->settings->on_lattice ? split_cells(split) : cut_with_kink(split, &split->shape);
}

static const wr_property OWN_PROPERTIES[] = {WR_P_SKEW};

const wr_splitter wr_bent_splitter = {
    .split = split_bent,
    .fallback = &wr_slice_splitter,
    .can_be_unbalanced = true,
    .has_slanted_cuts = true,
    .bounds = {.region_cost = 200,
               .leaf_count_surcharge = 62,
               .regions_per_leaf = 2,
               .branching_factor = 2,
               .leaves_per_max_box = 4,
               .lattice_leaf_cost = 6100,
               .properties = OWN_PROPERTIES,
               .property_count = WR_COUNT_OF(OWN_PROPERTIES)},
};
