/* The slice splitter: one straight cut, roughly perpendicular to the long axis. In a concave
 * shape the cut is a single chord. */
#include "base/sort.h"
#include "geometry/clip.h"
#include "split/bsp.h"

/* In degrees. On the lattice a slant must be larger to be visible. */
constexpr double DEFAULT_SKEW = 12;
constexpr double DEFAULT_LATTICE_SKEW = 30;

/* Returns the unit normal of the cut: the axis of the shape's oriented box that the `axis`
 * setting selects, or the other if that one cannot be cut, rotated by a random skew. */
static wr_point sample_cut_normal(const wr_split *split) {
    const wr_split_settings *settings = split->settings;
    wr_oriented_box frame = wr_find_oriented_box(&split->shape);
    bool may_cut[2];
    wr_find_cuttable_axes(split, may_cut);
    wr_axis axis = wr_pick_axis(settings->axis, wr_get_box_width(frame.box),
                                wr_get_box_depth(frame.box), (uint32_t)split->seed);
    if (!may_cut[axis] || wr_get_box_size(frame.box, axis) < 2 * settings->min_size[axis]) {
        axis = may_cut[!axis] ? !axis : axis;
    }
    /* Cells have no slanted edges to follow, so the skew is their only slant. As the fallback of a
     * splitter that has slanted cuts of its own, this one adds none. */
    double default_skew = settings->on_lattice ? DEFAULT_LATTICE_SKEW
                          : split->is_fallback ? 0
                                               : DEFAULT_SKEW;
    return wr_rotate_point(axis == WR_X ? frame.axis : wr_rotate_left(frame.axis),
                           wr_sample_skew(split, default_skew));
}

/* Stores in `ends` the longest interval inside the polygon of the line that passes through
 * `through` with `normal`. Leaves `ends` unchanged if there is none. Returns false if out of
 * memory. */
[[nodiscard]] static bool find_chord(const wr_split *split, wr_point through, wr_point normal,
                                     wr_hit ends[2]) {
    wr_arena *scratch = split->workspace.scratch;
    WR_ARRAY(wr_hit) hits = {0};
    WR_ARRAY(wr_sort_entry) order = {0};
    for (wr_edge_iterator iterator = {split->shape.polygon}; wr_next_edge(&iterator);) {
        double from_distance = wr_dot(wr_subtract_points(iterator.segment.from, through), normal);
        double to_distance = wr_dot(wr_subtract_points(iterator.segment.to, through), normal);
        if ((from_distance > 0) == (to_distance > 0)) {
            continue;
        }
        wr_point point = wr_lerp_points(iterator.segment.from, iterator.segment.to,
                                        from_distance / (from_distance - to_distance));
        wr_hit hit = {point, wr_cross(normal, wr_subtract_points(point, through)), iterator.ring,
                      iterator.edge};
        if (!WR_PUSH(scratch, &order,
                     (wr_sort_entry){wr_double_to_sort_key(hit.distance), (uint32_t)hits.count}) ||
            !WR_PUSH(scratch, &hits, hit)) {
            return false;
        }
    }
    if (!wr_sort_entries(order.items, order.count, scratch)) {
        return false;
    }
    double longest = 0;
    for (size_t i = 1; i < order.count; i += 2) {
        wr_hit entry = hits.items[order.items[i - 1].index];
        wr_hit exit_hit = hits.items[order.items[i].index];
        if (exit_hit.distance - entry.distance > longest) {
            longest = exit_hit.distance - entry.distance;
            ends[0] = entry;
            ends[1] = exit_hit;
        }
    }
    return true;
}

/* Cuts `shape` along the whole line, and appends the components of both sides as pieces. */
[[nodiscard]] static bool cut_by_full_line(wr_split *split, const wr_shape *shape, wr_point through,
                                           wr_point normal) {
    wr_shape sides[2];
    return wr_cut_by_line(&split->workspace, shape, through, normal, sides) &&
           wr_append_components(split->workspace.arena, &sides[0], &split->pieces) &&
           wr_append_components(split->workspace.arena, &sides[1], &split->pieces);
}

/* Cuts a concave shape along the longest chord of the line, if there is one. */
[[nodiscard]] static bool cut_concave(wr_split *split, wr_point through, wr_point normal) {
    wr_hit ends[2] = {{.distance = INFINITY}, {.distance = INFINITY}};
    if (!find_chord(split, through, normal, ends)) {
        return false;
    }
    if (ends[0].distance == INFINITY) {
        return true;
    }
    if (ends[0].ring == ends[1].ring) {
        return wr_cut_by_chord(&split->workspace, &split->shape, ends[0], NULL, ends[1],
                               &split->pieces);
    }
    /* A chord from one ring to another does not disconnect the shape. */
    return cut_by_full_line(split, &split->shape, through, normal) &&
           wr_flag_fragments(split, NULL, NULL);
}

/* Cuts the shape at a position within `ratio`; see wr_splitter.split. */
[[nodiscard]] static bool split_slice(wr_split *split) {
    wr_point normal = sample_cut_normal(split);
    wr_box bounds = wr_get_bounds_along_axis(&split->shape, normal).box;
    double fraction =
        wr_sample_range(split->settings->ratio, WR_DERIVE_NAMED_SEED(split->seed, "position"));
    /* Exclude positions so near an end that the piece there would certainly be too small. */
    double margin = WR_MIN(split->settings->min_size[WR_X], split->settings->min_size[WR_Y]);
    margin = WR_MIN(margin, wr_get_box_width(bounds) / 2);
    double offset =
        wr_clamp(fraction * wr_get_box_width(bounds), margin, wr_get_box_width(bounds) - margin);
    wr_point through =
        wr_rotate_point((wr_point){bounds.left + offset, wr_get_box_center(bounds).y}, normal);
    if (split->settings->on_lattice) {
        return cut_by_full_line(split, &(wr_shape){.box = split->shape.box}, through, normal) &&
               wr_clip_tiles(split);
    }
    return wr_shape_is_convex(&split->shape)
               ? cut_by_full_line(split, &split->shape, through, normal)
               : cut_concave(split, through, normal);
}

static const wr_property OWN_PROPERTIES[] = {WR_P_SKEW};

const wr_splitter wr_slice_splitter = {
    .split = split_slice,
    .fallback = &wr_bsp_splitter,
    .can_be_unbalanced = true,
    .has_slanted_cuts = true,
    .bounds = {.region_cost = 220,
               .regions_per_leaf = 2,
               .branching_factor = 2,
               .leaves_per_max_box = 2.6,
               .lattice_leaf_cost = 2600,
               .properties = OWN_PROPERTIES,
               .property_count = WR_COUNT_OF(OWN_PROPERTIES)},
};
