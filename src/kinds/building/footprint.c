#include "kinds/building/footprint.h"

#include "kinds/level/storey.h"

/* The keywords of `ground-plan`, in order. */
typedef enum ground_plan {
    RECTANGLE,
    ELL,
    TEE,
    COURT,
    CROSS,
    ROUND,
    TURRETED,
    TWIN_TOWERED
} ground_plan;

/* A wing is at least this wide, and projects at least WR_MIN_ROOM_SIDE + 1 cells. */
static constexpr int32_t MIN_WING_WIDTH = 3;

static void add_wing(wr_footprint *footprint, wr_rect rect, bool is_round) {
    WR_ASSERT(footprint->wing_count < WR_MAX_WING_COUNT);
    footprint->wings[footprint->wing_count++] = (wr_footprint_wing){rect, is_round};
}

/* Returns a random fraction from `low` to `high` of `length`, rounded, and at least `minimum`. */
static int32_t sample_length(wr_seed *stream, int32_t length, double low, double high,
                             int32_t minimum) {
    double fraction = wr_lerp(low, high, wr_random_unit(wr_advance_seed(stream)));
    return WR_MAX((int32_t)round(fraction * length), minimum);
}

/* Adds a main wing across the full width of `bounds`, and one or two wings at right angles to it.
 * They are at the back, except that those of a court, and some ells, are at the front. */
static void add_winged_plan(wr_footprint *footprint, ground_plan plan, wr_rect bounds,
                            wr_seed stream) {
    int32_t width = bounds.right;
    int32_t projection = sample_length(&stream, bounds.bottom, 0.3, 0.42, MIN_WING_WIDTH);
    int32_t wing_width = plan == COURT ? sample_length(&stream, width, 0.25, 0.31, MIN_WING_WIDTH)
                                       : sample_length(&stream, width, 0.4, 0.55, MIN_WING_WIDTH);
    bool is_at_front = wr_random_bool(wr_advance_seed(&stream), plan == COURT ? 0.7
                                                                : plan == ELL ? 0.3
                                                                              : 0);
    wr_direction side = is_at_front ? WR_TO_SOUTH : WR_TO_NORTH;
    wr_rect band = wr_slice_rect(bounds, side, projection);
    add_wing(footprint,
             wr_slice_rect(bounds, wr_reverse_direction(side), bounds.bottom - projection), false);
    if (plan == TEE) {
        int32_t margin = WR_MAX((width - wing_width) / 2, WR_MIN_ROOM_SIDE);
        add_wing(footprint, wr_replace_interval(band, WR_X, (wr_interval){margin, width - margin}),
                 false);
        return;
    }
    wr_direction end = wr_random_bool(wr_advance_seed(&stream), 0.5) ? WR_TO_WEST : WR_TO_EAST;
    add_wing(footprint, wr_slice_rect(band, end, wing_width), false);
    if (plan == COURT) {
        add_wing(footprint, wr_slice_rect(band, wr_reverse_direction(end), wing_width), false);
    }
}

/* Adds a nave from the front to the back of `bounds`, and a transept in its rear half. */
static void add_cross_plan(wr_footprint *footprint, wr_rect bounds, wr_seed stream) {
    int32_t arm = sample_length(&stream, bounds.right, 0.2, 0.25, MIN_WING_WIDTH);
    int32_t top = sample_length(&stream, bounds.bottom, 0.22, 0.28, MIN_WING_WIDTH);
    int32_t depth = sample_length(&stream, bounds.bottom, 0.22, 0.28, MIN_WING_WIDTH);
    add_wing(footprint, wr_replace_interval(bounds, WR_X, (wr_interval){arm, bounds.right - arm}),
             false);
    add_wing(footprint, wr_replace_interval(bounds, WR_Y, (wr_interval){top, top + depth}), false);
}

/* Adds a block with a turret centred on each of its four corner cells, or on two of them. Twin
 * towers are at the front. */
static void add_turreted_plan(wr_footprint *footprint, ground_plan plan, wr_rect bounds,
                              wr_seed stream) {
    /* Bit 0 of a corner's index selects the east side, and bit 1 the south. */
    constexpr unsigned FRONT_CORNERS = 0b1100;
    static const unsigned corner_masks[] = {0b1111, 0b1111, 0b1111, FRONT_CORNERS, 0b1001, 0b0110};
    constexpr int32_t LARGE_SIDE = 22;
    int32_t radius = wr_get_shorter_length(bounds) >= LARGE_SIDE ? 3 : 2;
    unsigned corners =
        plan == TWIN_TOWERED
            ? FRONT_CORNERS
            : corner_masks[wr_random_index(wr_advance_seed(&stream), WR_COUNT_OF(corner_masks))];
    wr_rect block = wr_inflate_rect(bounds, -radius);
    block.top = corners & 0b0011 ? block.top : bounds.top;
    add_wing(footprint, block, false);
    for (unsigned corner = 0; corner < 4; corner++) {
        wr_cell center = {corner & 1 ? block.right - 1 : block.left,
                          corner & 2 ? block.bottom - 1 : block.top};
        if (corners >> corner & 1) {
            add_wing(footprint, wr_inflate_rect(wr_make_rect_from_cells(center, center), radius),
                     true);
        }
    }
}

wr_footprint wr_make_footprint(const wr_element *type, wr_cell size) {
    static const wr_cell min_sizes[] = {[ELL] = {6, 7},
                                        [TEE] = {7, 7},
                                        [COURT] = {11, 8},
                                        [CROSS] = {11, 11},
                                        [ROUND] = {WR_MIN_TOWER_DIAMETER, WR_MIN_TOWER_DIAMETER},
                                        [TURRETED] = {13, 12},
                                        [TWIN_TOWERED] = {13, 12}};
    ground_plan plan = (ground_plan)wr_get_keyword(type, WR_P_GROUND_PLAN);
    plan = size.x >= min_sizes[plan].x && size.y >= min_sizes[plan].y ? plan : RECTANGLE;
    wr_footprint footprint = {.front = WR_TO_SOUTH};
    wr_rect bounds = {0, 0, size.x, size.y};
    wr_seed stream = WR_DERIVE_NAMED_SEED(type->seed, "wings");
    int32_t diameter = wr_get_shorter_length(bounds);
    switch (plan) {
    case RECTANGLE:
        add_wing(&footprint, bounds, false);
        break;
    case ROUND:
        add_wing(&footprint, (wr_rect){0, 0, diameter, diameter}, true);
        break;
    case CROSS:
        add_cross_plan(&footprint, bounds, stream);
        break;
    case TURRETED:
    case TWIN_TOWERED:
        add_turreted_plan(&footprint, plan, bounds, stream);
        break;
    case ELL:
    case TEE:
    case COURT:
        add_winged_plan(&footprint, plan, bounds, stream);
        break;
    }
    return footprint;
}

wr_rect wr_get_footprint_bounds(const wr_footprint *footprint) {
    wr_rect bounds = footprint->wings[0].rect;
    for (size_t i = 1; i < footprint->wing_count; i++) {
        bounds = wr_unite_rects(bounds, footprint->wings[i].rect);
    }
    return bounds;
}

void wr_set_wing_cells(wr_bitmap *cells, wr_footprint_wing wing, wr_cell offset) {
    wr_rect rect = wr_translate_rect(wing.rect, offset);
    if (!wing.is_round) {
        wr_set_rect_cells(cells, rect);
        return;
    }
    WR_FOR_EACH_CELL(cell, rect) {
        if (wr_disc_has_cell(rect, cell)) {
            wr_set_cell(cells, cell);
        }
    }
}
