/* The whirl splitter, from the catacombs of Diablo: a center and four arms in a pinwheel, so
 * that no cut crosses the whole shape. */
#include "split/tiles.h"

constexpr size_t PIECE_COUNT = 5;

/* A more elongated piece goes to the fallback, since a whirl in it would consist of slivers. */
constexpr double MAX_ASPECT_RATIO = 4;

/* Stores four coordinates along `axis` in `positions`: `start`, the start and end of the center,
 * and `end`. */
static void sample_cut_positions(const wr_split *split, wr_axis axis, double start, double end,
                                 double positions[4]) {
    const wr_split_settings *settings = split->settings;
    wr_element element = wr_get_split_element(split);
    double min_size = settings->min_size[axis];
    double size = end - start;
    wr_seed seed = wr_derive_seed(WR_DERIVE_NAMED_SEED(split->seed, "whirl"), axis);
    double center = wr_sample_length(wr_get_range(&element, WR_P_CENTER_SIZE, 1), size, min_size,
                                     size - 2 * min_size, settings->on_lattice, seed);
    double total_arm_size = size - center;
    double first_arm_size = wr_sample_length(
        settings->ratio, total_arm_size, min_size, WR_MAX(total_arm_size - min_size, min_size),
        settings->on_lattice, WR_DERIVE_NAMED_SEED(seed, "place"));
    positions[0] = start;
    positions[1] = start + first_arm_size;
    positions[2] = start + first_arm_size + center;
    positions[3] = end;
}

/* Returns whether `frame` is large enough for a whirl, and not too elongated. */
static bool can_fit_whirl(const wr_split *split, wr_box frame) {
    const wr_split_settings *settings = split->settings;
    double width = wr_get_box_width(frame);
    double depth = wr_get_box_depth(frame);
    return width >= 3 * settings->min_size[WR_X] && depth >= 3 * settings->min_size[WR_Y] &&
           (split->is_container || WR_MAX(width, depth) <= MAX_ASPECT_RATIO * WR_MIN(width, depth));
}

/* Divides the shape into a center and four arms; see wr_splitter.split. */
[[nodiscard]] static bool split_whirl(wr_split *split) {
    /* For each chirality, the center and the arms, as indices of their left, top, right and bottom
     * cut positions. */
    static const uint8_t pieces[2][PIECE_COUNT][4] = {
        {{1, 1, 2, 2}, {0, 0, 1, 2}, {1, 0, 3, 1}, {2, 1, 3, 3}, {0, 2, 2, 3}},
        {{1, 1, 2, 2}, {0, 1, 1, 3}, {0, 0, 2, 1}, {2, 0, 3, 2}, {1, 2, 3, 3}}};
    wr_oriented_box frame = wr_find_oriented_box(&split->shape);
    if (!can_fit_whirl(split, frame.box)) {
        return wr_decline_without_retry(split);
    }
    if (!wr_reserve_tiles(split, PIECE_COUNT, true)) {
        return false;
    }
    double x[4];
    double y[4];
    sample_cut_positions(split, WR_X, frame.box.left, frame.box.right, x);
    sample_cut_positions(split, WR_Y, frame.box.top, frame.box.bottom, y);
    uint32_t chirality = wr_random_index(WR_DERIVE_NAMED_SEED(split->seed, "hand"), 2);
    for (size_t i = 0; i < PIECE_COUNT; i++) {
        const uint8_t *indices = pieces[chirality][i];
        wr_add_box_tile(split,
                        (wr_box){x[indices[0]], y[indices[1]], x[indices[2]], y[indices[3]]});
    }
    split->flags[0] = WR_REGION_CENTER;
    return wr_clip_box_tiles(split, frame);
}

static const wr_property OWN_PROPERTIES[] = {WR_P_CENTER_SIZE};

const wr_splitter wr_whirl_splitter = {
    .split = split_whirl,
    .fallback = &wr_bsp_splitter,
    .min_piece_count = 4,
    .has_center = true,
    .bounds = {.region_cost = 85,
               .regions_per_leaf = 1.25,
               .branching_factor = 3.5,
               .leaves_per_max_box = 1,
               .properties = OWN_PROPERTIES,
               .property_count = WR_COUNT_OF(OWN_PROPERTIES)},
};
