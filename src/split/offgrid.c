/* The offgrid splitter, after Chris Cox: a grid whose lines are broken at every corner. One
 * line, two cells long, passes through each corner, alternately vertical and horizontal, and
 * each line has its own random offset. */
#include "split/tiles.h"

/* The typical variation of a cell's size, as a fraction of `unevenness`. */
constexpr double TYPICAL_VARIATION = 0.7;

typedef struct jittered_grid {
    const wr_split *split;
    wr_box frame;
    wr_point counts;
    wr_point jitter; /* The width of the range of a line's offset, in cells. */
    wr_seed seed;
} jittered_grid;

/* Returns the position of the line through the corner at `column` and `row`. The caller uses x
 * for a vertical line and y for a horizontal one. The outer lines stay on the frame. */
static wr_point get_line_position(const jittered_grid *grid, uint32_t column, uint32_t row) {
    double shift = wr_random_unit(wr_derive_seed(grid->seed, (uint64_t)row << 32 | column)) - 0.5;
    wr_point position = {column +
                             (column > 0 && column < grid->counts.x ? shift * grid->jitter.x : 0),
                         row + (row > 0 && row < grid->counts.y ? shift * grid->jitter.y : 0)};
    return wr_get_grid_point(grid->split, grid->frame, grid->counts, position);
}

/* Returns `unevenness`, reduced so that cells of `cell_size` stay within the size limits of
 * `axis`. */
static double get_max_jitter(const wr_split *split, wr_axis axis, double cell_size,
                             double unevenness) {
    double min_size_slack = 1 - split->settings->min_size[axis] / cell_size;
    double max_size_slack = split->settings->max_size[axis] / cell_size - 1;
    return wr_clamp(max_size_slack > 0 ? WR_MIN(min_size_slack, max_size_slack) : min_size_slack, 0,
                    unevenness);
}

/* Divides the shape by a jittered grid over its oriented box; see wr_splitter.split. */
[[nodiscard]] static bool split_offgrid(wr_split *split) {
    wr_element element = wr_get_split_element(split);
    double unevenness = wr_get_number(&element, WR_P_UNEVENNESS);
    wr_oriented_box frame = wr_find_oriented_box(&split->shape);
    wr_point counts = wr_choose_grid_size(split, frame, 1 + unevenness * TYPICAL_VARIATION);
    if (counts.x * counts.y < 2) {
        return wr_decline_without_retry(split);
    }
    if (!wr_reserve_tiles(split, counts.x * counts.y, false)) {
        return false;
    }
    wr_point jitter = {
        get_max_jitter(split, WR_X, wr_get_box_width(frame.box) / counts.x, unevenness),
        get_max_jitter(split, WR_Y, wr_get_box_depth(frame.box) / counts.y, unevenness)};
    jittered_grid grid = {split, frame.box, counts, jitter,
                          WR_DERIVE_NAMED_SEED(split->seed, "offgrid")};
    uint32_t parity = wr_random_index(grid.seed, 2);
    for (uint32_t row = 0; row < counts.y; row++) {
        for (uint32_t column = 0; column < counts.x; column++) {
            uint32_t odd = (column + row + parity) % 2;
            wr_add_box_tile(split, (wr_box){get_line_position(&grid, column, row + 1 - odd).x,
                                            get_line_position(&grid, column + odd, row).y,
                                            get_line_position(&grid, column + 1, row + odd).x,
                                            get_line_position(&grid, column + 1 - odd, row + 1).y});
        }
    }
    return wr_clip_box_tiles(split, frame);
}

static const wr_property OWN_PROPERTIES[] = {WR_P_COLUMNS, WR_P_ROWS, WR_P_UNEVENNESS};

const wr_splitter wr_offgrid_splitter = {
    .split = split_offgrid,
    .fallback = &wr_bsp_splitter,
    .takes_count = true,
    .bounds = {.region_cost = 116,
               .regions_per_leaf = 1,
               .branching_factor = 2,
               .leaves_per_max_box = 2.3,
               .properties = OWN_PROPERTIES,
               .property_count = WR_COUNT_OF(OWN_PROPERTIES)},
};
