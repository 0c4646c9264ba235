/* Tiling, which adapts a splitter to every kind of shape, and the random sampling that splitters
 * share. A splitter lists tiles as the pieces of its split: simple shapes that cover the shape
 * and may extend beyond it. The functions here clip the tiles to make the actual pieces. */
#ifndef WR_SPLIT_TILES_H
#define WR_SPLIT_TILES_H

#include "base/assert.h"
#include "geometry/cells.h"
#include "geometry/measure.h"
#include "split/split.h"

/* The number of pieces that a splitter with `takes_count` makes if none is requested. */
constexpr int WR_DEFAULT_PIECE_COUNT = 6;

/* Reserves capacity for `count` tiles, and zeroed flags if `has_flags`. Returns false if memory
 * or the budget runs out, or if `count` exceeds the region limit. */
[[nodiscard]] bool wr_reserve_tiles(wr_split *split, double count, bool has_flags);

/* Appends `box` as a tile. The capacity must be reserved. */
static inline void wr_add_box_tile(wr_split *split, wr_box box) {
    WR_ASSERT(split->pieces.count < split->pieces.capacity);
    split->pieces.items[split->pieces.count++] = (wr_shape){.box = box};
}

/* Clips the tiles to the shape, and makes each connected component a piece with its tile's
 * flags. On the lattice a cell belongs to the tile that contains its center. Returns false if
 * memory or the budget runs out. */
[[nodiscard]] bool wr_clip_tiles(wr_split *split);

/* Like wr_clip_tiles, for tiles that are boxes in the coordinates of `frame`. */
[[nodiscard]] bool wr_clip_box_tiles(wr_split *split, wr_oriented_box frame);

/* Sets WR_PIECE_UNDERSIZED on each piece that is far smaller than the mean and is under half of
 * its tile, `tile_shapes[tiles[piece]]`. If `tiles` is NULL, only the first condition applies.
 * Returns false if out of memory. */
[[nodiscard]] bool wr_flag_fragments(wr_split *split, const uint32_t *tiles,
                                     const wr_shape *tile_shapes);

/* Returns the area of `frame` divided by that of the shape, up to a limit. Multiplying a piece
 * count by it gives the number of tiles that cover the frame. */
double wr_get_frame_area_ratio(const wr_split *split, wr_oriented_box frame);

/* Returns the column and row counts of a grid over `frame`, as x and y: those of the recipe, or
 * else enough nearly square cells for the target count. The size limits allow for cells that are
 * `size_variation` times smaller or larger than the mean. */
wr_point wr_choose_grid_size(const wr_split *split, wr_oriented_box frame, double size_variation);

/* Returns the point at `position`, measured in cells, of a grid of `counts` cells over `frame`.
 * On the lattice it is rounded to integers. */
static inline wr_point wr_get_grid_point(const wr_split *split, wr_box frame, wr_point counts,
                                         wr_point position) {
    wr_point offset = {wr_get_box_width(frame) * position.x / counts.x,
                       wr_get_box_depth(frame) * position.y / counts.y};
    if (split->settings->on_lattice) {
        offset = (wr_point){floor(offset.x + 0.5), floor(offset.y + 0.5)};
    }
    return (wr_point){position.x < counts.x ? frame.left + offset.x : frame.right,
                      position.y < counts.y ? frame.top + offset.y : frame.bottom};
}

/* Returns a uniformly distributed number in `range`. */
static inline double wr_sample_range(wr_range range, wr_seed seed) {
    return wr_lerp(range.low, range.high, wr_random_unit(seed));
}

/* A range of fractions in 32.32 fixed point. */
typedef struct wr_fixed_range {
    int64_t low, high;
} wr_fixed_range;

/* Converts `fractions` to fixed point, rounding outwards so that 0.3 of 10 includes 3. */
static inline wr_fixed_range wr_make_fixed_range(wr_range fractions) {
    return (wr_fixed_range){(int64_t)(fractions.low * 0x1p32),
                            (int64_t)ceil(fractions.high * 0x1p32)};
}

/* Returns a random integer within `fractions` of `size`, clamped to [`min`, `max`]. If that
 * range contains no integer, returns an adjacent one if `on_lattice`, and otherwise 0. Also
 * returns 0 if `max` is less than `min`. */
static inline int32_t wr_sample_integer_length(wr_fixed_range fractions, int32_t size, int32_t min,
                                               int32_t max, bool on_lattice, wr_seed seed) {
    int32_t first = (int32_t)((fractions.low * size + UINT32_MAX) >> 32);
    int32_t last = (int32_t)(fractions.high * size >> 32);
    first = WR_MAX(first, min);
    last = WR_MAX(last, min);
    first = WR_MIN(first, max);
    last = WR_MIN(last, max);
    if (first > last || max < min) {
        return on_lattice && max >= min ? wr_random_int(seed, last, first) : 0;
    }
    return wr_random_int(seed, first, last);
}

/* Like wr_sample_integer_length, but returns a fractional length where no integer qualifies. */
double wr_sample_length(wr_range fractions, double size, double min, double max, bool on_lattice,
                        wr_seed seed);

/* Returns a unit vector at a random angle of up to `skew` degrees in either direction, or up to
 * `default_skew` if the recipe does not set that property. */
wr_point wr_sample_skew(const wr_split *split, double default_skew);

/* Returns the splitter's element with the seed of `split`, so that random() in its properties is
 * sampled again for each split. */
static inline wr_element wr_get_split_element(const wr_split *split) {
    return wr_reseed_element(&split->settings->element, split->seed);
}

/* Returns the value of the `seeds` property for `split`. */
static inline double wr_get_requested_seed_count(const wr_split *split) {
    wr_element element = wr_get_split_element(split);
    return wr_get_number(&element, WR_P_SEEDS);
}

#endif
