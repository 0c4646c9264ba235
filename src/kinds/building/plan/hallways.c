#include "kinds/building/plan/hallways.h"

#include <stdlib.h>

static constexpr size_t MAX_BRANCH_COUNT = 24;

/* A zone of up to this many times the area of a room can be one room. */
static constexpr double MAX_SINGLE_ROOM_RATIO = 1.7;

typedef struct branch {
    wr_rect rect;
    size_t zone;
    wr_direction side; /* The side of the zone at which it starts. */
    wr_cell start;
    double cost;
} branch;

typedef struct branch_search {
    wr_draft *draft;
    int32_t width;
    double room_area;
    int32_t room_side;
    /* By zone: whether it is large enough for a room and does not touch the hub. */
    bool is_isolated[WR_MAX_DRAFT_RECT_COUNT];
    branch best;
} branch_search;

double wr_rate_hallway(const wr_draft *draft, wr_rect rect) {
    constexpr double CELL_COST = 0.13;
    constexpr double OUTER_WALL_COST = 0.15; /* It takes the windows from the rooms behind it. */
    wr_axis axis = wr_get_longer_axis(rect);
    double cost =
        CELL_COST * wr_count_rect_cells(rect) / draft->context->brief->rooms.items[0].hallway_width;
    for (wr_direction side = axis == WR_X ? WR_TO_NORTH : WR_TO_WEST; side < 4; side += 2) {
        wr_rect edge = wr_slice_rect(rect, side, 1);
        WR_FOR_EACH_CELL(cell, edge) {
            cost += OUTER_WALL_COST * wr_faces_open_air(draft, cell, side);
        }
    }
    return cost;
}

/* Returns the hull of the coordinates along `side` of `zone` at which it touches the hub. It is
 * inverted if there are none. */
static wr_interval find_hub_contact(const wr_draft *draft, wr_rect zone, wr_direction side) {
    wr_axis along = wr_get_other_axis(wr_get_step_axis(side));
    wr_rect outside = wr_slice_rect(zone, side, -1);
    wr_interval hull = {INT32_MAX / 2, INT32_MIN / 2};
    for (size_t i = 0; i < draft->access_count; i++) {
        wr_rect overlap = wr_intersect_rects(outside, draft->accesses[i].rect);
        if (!wr_rect_is_empty(overlap)) {
            wr_interval contact = wr_get_interval(overlap, along);
            hull = (wr_interval){WR_MIN(hull.low, contact.low), WR_MAX(hull.high, contact.high)};
        }
    }
    return hull;
}

/* Returns whether `zone` can be one room, or a row of rooms that each touch the hub. `contacts` has
 * the result of find_hub_contact for each side. */
static bool is_served(const branch_search *search, wr_rect zone, const wr_interval contacts[4]) {
    bool is_found = wr_count_rect_cells(zone) <= MAX_SINGLE_ROOM_RATIO * search->room_area;
    for (wr_direction side = 0; side < 4; side++) {
        wr_axis axis = wr_get_step_axis(side);
        wr_interval extent = wr_get_interval(zone, wr_get_other_axis(axis));
        is_found |= wr_get_rect_length(zone, axis) <= search->room_side + 2 &&
                    contacts[side].low - extent.low <= search->room_side &&
                    extent.high - contacts[side].high <= search->room_side;
    }
    return is_found;
}

static bool touches_isolated_zone(const branch_search *search, wr_rect rect) {
    const wr_draft *draft = search->draft;
    for (size_t i = 0; i < draft->zone_count; i++) {
        if (search->is_isolated[i] && wr_get_contact_length(rect, draft->zones[i]) > 0) {
            return true;
        }
    }
    return false;
}

/* Returns the cost of a strip of `width` cells between a branch and the side of its zone. */
static double rate_margin(const branch_search *search, int32_t width) {
    return width == 0 ? 0.8
           : width < WR_MIN_ROOM_SIDE
               ? INFINITY
               : 0.35 * abs(width - search->room_side) + (width == WR_MIN_ROOM_SIDE);
}

/* Considers the branch into the zone at `index` from its `side`, at the coordinate `offset`. Unless
 * it `is_needed` for that zone, it must reach an isolated one. */
static void consider_branch(branch_search *search, size_t index, wr_direction side, int32_t offset,
                            bool is_needed) {
    constexpr double ISOLATED_ZONE_BONUS = 3;
    wr_draft *draft = search->draft;
    wr_rect zone = draft->zones[index];
    wr_axis axis = wr_get_step_axis(side);
    wr_axis along = wr_get_other_axis(axis);
    wr_interval extent = wr_get_interval(zone, along);
    if (offset + search->width > extent.high) {
        return;
    }
    wr_rect rect = wr_replace_interval(zone, along, (wr_interval){offset, offset + search->width});
    wr_rect mouth = wr_slice_rect(rect, side, 1);
    wr_cell start = {mouth.left, mouth.top};
    wr_draft_cell source = wr_get_adjacent_cell(draft, start, side);
    if (source.label != WR_HUB || source.flags & WR_CELL_HAS_STAIRS ||
        wr_get_label(draft, start) != WR_UNASSIGNED) {
        return;
    }
    bool reaches_isolated_zone = touches_isolated_zone(search, rect);
    if (!is_needed && !reaches_isolated_zone) {
        return;
    }
    int32_t length = wr_get_rect_length(zone, axis) - search->room_side;
    if (!reaches_isolated_zone && length >= WR_MIN_ROOM_SIDE &&
        (extent.high - extent.low) * search->room_side <=
            MAX_SINGLE_ROOM_RATIO * search->room_area) {
        rect = wr_slice_rect(rect, side, length); /* That leaves one room across its end. */
    }
    double cost = rate_margin(search, offset - extent.low) +
                  rate_margin(search, extent.high - offset - search->width) -
                  ISOLATED_ZONE_BONUS * reaches_isolated_zone + wr_sample_noise(draft, 1.5);
    if (cost < search->best.cost) {
        search->best = (branch){rect, index, side, start, cost};
    }
}

static void consider_zone(branch_search *search, size_t index) {
    wr_rect zone = search->draft->zones[index];
    wr_interval contacts[4];
    for (wr_direction side = 0; side < 4; side++) {
        contacts[side] = find_hub_contact(search->draft, zone, side);
    }
    bool is_needed = !is_served(search, zone, contacts);
    if (!is_needed && !touches_isolated_zone(search, zone)) {
        return;
    }
    for (wr_direction side = 0; side < 4; side++) {
        for (int32_t offset = contacts[side].low; offset < contacts[side].high; offset++) {
            consider_branch(search, index, side, offset, is_needed);
        }
    }
}

static void find_isolated_zones(branch_search *search) {
    const wr_draft *draft = search->draft;
    for (size_t i = 0; i < draft->zone_count; i++) {
        search->is_isolated[i] = wr_count_rect_cells(draft->zones[i]) >= search->room_area / 2 &&
                                 !wr_is_zone_accessible(draft, i);
    }
}

void wr_branch_hallways(wr_draft *draft) {
    constexpr int32_t MAX_BRANCH_WIDTH = 2;
    const wr_storey_brief *brief = draft->context->brief;
    const wr_room_briefs *typical =
        brief->spare_rooms.count > 0 ? &brief->spare_rooms : &brief->rooms;
    double room_area = typical->items[brief->spare_rooms.count > 0 ? 0 : typical->count - 1].area;
    /* A branch is narrower than an entrance hall. */
    branch_search search = {
        .draft = draft,
        .width = (int32_t)wr_clamp(brief->rooms.items[0].hallway_width - 1, 1, MAX_BRANCH_WIDTH),
        .room_area = room_area,
        .room_side = (int32_t)round(sqrt(room_area))};
    for (size_t count = 0; count < MAX_BRANCH_COUNT; count++) {
        search.best.cost = INFINITY;
        find_isolated_zones(&search);
        for (size_t i = 0; i < draft->zone_count; i++) {
            consider_zone(&search, i);
        }
        if (search.best.cost == INFINITY) {
            return;
        }
        wr_assign_cells(draft, search.best.rect, search.best.start, WR_HUB);
        wr_cut_zone(draft, search.best.zone, search.best.rect, wr_get_step_axis(search.best.side));
        draft->cost += wr_rate_hallway(draft, search.best.rect);
    }
}
