#include "split/tiles.h"

#include "base/limits.h"
#include "split/clip_tiles.h"
#include "split/undersized.h"

/* Budget units for each tile. */
constexpr int64_t TILE_COST = 84;

/* A piece below this fraction of the mean area is a fragment, unless it is at least half of its
 * tile. */
constexpr double MAX_FRAGMENT_FRACTION = 0.25;

/* The maximum tile count for each requested piece, which limits the cost of a thin shape. */
constexpr double MAX_FRAME_AREA_RATIO = 16;

bool wr_reserve_tiles(wr_split *split, double count, bool has_flags) {
    if (count > WR_MAX_REGION_COUNT) {
        split->exceeds_region_limit = true;
        return false;
    }
    if (!wr_workspace_consume_budget(&split->workspace, (int64_t)count * TILE_COST)) {
        return false;
    }
    split->tile_count = (size_t)count;
    split->flags =
        has_flags ? WR_NEW_ZEROED(split->workspace.arena, uint16_t, split->tile_count) : NULL;
    return (!has_flags || split->flags) &&
           WR_RESERVE(split->workspace.arena, &split->pieces, split->tile_count);
}

bool wr_flag_fragments(wr_split *split, const uint32_t *tiles, const wr_shape *tile_shapes) {
    size_t count = split->pieces.count;
    if (count <= 2) {
        return true;
    }
    if (!split->flags) {
        split->flags = WR_NEW_ZEROED(split->workspace.arena, uint16_t, count);
    }
    size_t divisor = WR_MIN(count, split->tile_count);
    double max_fragment_area =
        MAX_FRAGMENT_FRACTION * wr_get_shape_area(&split->shape) / (double)divisor;
    size_t retained_count = 0;
    for (size_t i = 0; split->flags && i < count; i++) {
        double area = wr_get_shape_area(&split->pieces.items[i]);
        bool is_fragment = area < max_fragment_area &&
                           (!tiles || 2 * area < wr_get_shape_area(&tile_shapes[tiles[i]]));
        split->flags[i] |= is_fragment ? WR_PIECE_UNDERSIZED : 0;
        retained_count += !is_fragment;
    }
    /* If nearly every piece is a fragment, keep them all rather than decline the split. */
    for (size_t i = 0; split->flags && retained_count < 2 && i < count; i++) {
        split->flags[i] &= (uint16_t)~WR_PIECE_UNDERSIZED;
    }
    return split->flags != NULL;
}

bool wr_clip_tiles(wr_split *split) {
    wr_shapes tiles = split->pieces;
    const uint16_t *tile_flags = split->flags;
    split->pieces = (wr_shapes){0};
    split->flags = NULL;
    uint32_t *tile_indices = NULL;
    bool ok = (split->settings->on_lattice ? wr_clip_tiles_to_cells : wr_clip_tiles_to_polygon)(
        split, &tiles, &tile_indices);
    if (ok && tile_flags) {
        split->flags = WR_NEW(split->workspace.arena, uint16_t, split->pieces.count);
        ok = split->flags != NULL;
        for (size_t i = 0; ok && i < split->pieces.count; i++) {
            split->flags[i] = tile_flags[tile_indices[i]];
        }
    }
    return ok && wr_flag_fragments(split, tile_indices, tiles.items);
}

bool wr_clip_box_tiles(wr_split *split, wr_oriented_box frame) {
    if (wr_shape_is_box(&split->shape)) {
        return true;
    }
    for (size_t i = 0; frame.axis.y != 0 && i < split->pieces.count; i++) {
        wr_shape *tile = &split->pieces.items[i];
        if (!wr_transform_shape(split->workspace.scratch, tile, frame.axis, (wr_point){0, 0},
                                tile)) {
            return false;
        }
    }
    return wr_clip_tiles(split);
}

double wr_get_frame_area_ratio(const wr_split *split, wr_oriented_box frame) {
    double ratio = wr_get_box_area(frame.box) / wr_get_shape_area(&split->shape);
    return wr_clamp(ratio, 1, MAX_FRAME_AREA_RATIO);
}

wr_point wr_choose_grid_size(const wr_split *split, wr_oriented_box frame, double size_variation) {
    const wr_split_settings *settings = split->settings;
    wr_element element = wr_get_split_element(split);
    double target_count = (split->target_count > 0 ? split->target_count : WR_DEFAULT_PIECE_COUNT);
    target_count = wr_clamp(target_count * wr_get_frame_area_ratio(split, frame), 2, 0x1p80);
    /* The shorter side's count is chosen first, and the longer side's completes the target. */
    wr_axis first = wr_get_box_width(frame.box) < wr_get_box_depth(frame.box) ? WR_X : WR_Y;
    if (wr_has_value(&element, WR_P_COLUMNS) != wr_has_value(&element, WR_P_ROWS)) {
        first = wr_has_value(&element, WR_P_COLUMNS) ? WR_X : WR_Y;
    }
    double counts[2];
    for (int step = 0; step < 2; step++) {
        wr_axis axis = step == 0 ? first : !first;
        wr_property count_property = axis == WR_X ? WR_P_COLUMNS : WR_P_ROWS;
        double size = wr_get_box_size(frame.box, axis);
        double aspect = size / wr_get_box_size(frame.box, !axis);
        double count = step == 0 ? sqrt(target_count * aspect) : target_count / counts[first];
        if (step == 1 && wr_has_value(&element, first == WR_X ? WR_P_COLUMNS : WR_P_ROWS)) {
            count = counts[first] * aspect;
        }
        double min_count = size > settings->max_size[axis]
                               ? ceil(size * size_variation / settings->max_size[axis])
                               : 1;
        double max_count = floor(size / settings->min_size[axis]);
        if (wr_has_value(&element, count_property) && !split->only_oversize) {
            count = ceil(wr_get_number(&element, count_property));
        } else {
            count = WR_MAX(round(count), min_count);
            max_count = WR_MAX(floor(size / settings->min_size[axis] / size_variation),
                               WR_MIN(max_count, 2));
        }
        counts[axis] = WR_MAX(WR_MIN(count, max_count), 1);
    }
    return (wr_point){counts[WR_X], counts[WR_Y]};
}

double wr_sample_length(wr_range fractions, double size, double min, double max, bool on_lattice,
                        wr_seed seed) {
    if (size == floor(size) && size <= INT32_MAX) {
        int32_t length =
            wr_sample_integer_length(wr_make_fixed_range(fractions), (int32_t)size,
                                     (int32_t)ceil(min), (int32_t)floor(max), on_lattice, seed);
        if (length > 0) {
            return length;
        }
    }
    wr_range clamped = {wr_clamp(fractions.low * size, min, max),
                        wr_clamp(fractions.high * size, min, max)};
    return wr_sample_range(clamped, seed);
}

wr_point wr_sample_skew(const wr_split *split, double default_skew) {
    wr_element element = wr_get_split_element(split);
    double max =
        wr_has_value(&element, WR_P_SKEW) ? wr_get_number(&element, WR_P_SKEW) : default_skew;
    return wr_degrees_to_direction(
        wr_sample_range((wr_range){-max, max}, WR_DERIVE_NAMED_SEED(split->seed, "skew")));
}
