#include "kinds/building/plan/rooms.h"

#include <stdlib.h>
#include <string.h>

/* A cost of 1 is that of a room with half its area. */
static constexpr double MISSING_ROOM_COST = 9; /* Divided by the room's index in the list. */
static constexpr double WRONG_PARENT_COST = 3;
static constexpr double INDIRECT_ACCESS_COST = 0.6;
static constexpr double INDIRECT_PRIVATE_ACCESS_COST = 2;
static constexpr double ISOLATED_CELL_COST = 0.2;
static constexpr double CLOSET_COST = 0.7;

/* A room is left out rather than given less than this fraction of its area. */
static constexpr double MIN_AREA_FRACTION = 0.5;

/* A room of which a round wall leaves fewer cells is left out, or in a tower becomes a closet. */
static constexpr int32_t MIN_CLIPPED_ROOM_AREA = 9;
static constexpr int32_t MIN_CLIPPED_CLOSET_AREA = 3;

static constexpr size_t MAX_ZONE_ACCESS_COUNT = 12;

/* A rectangle that a room could be cut as. */
typedef struct piece {
    wr_rect rect;
    size_t zone;
    wr_axis axis; /* For wr_cut_zone. */
    wr_access parent;
    double cost;
    bool isolates_zone; /* It is private, and lies before a zone that has no access. */
    double rank;        /* The cost, with that of what the piece leaves of its zone, and noise. */
} piece;

typedef struct piece_search {
    wr_draft *draft;
    const wr_room_brief *brief;
    size_t zone;
    /* The accesses that touch the zone, and the cost of entering the room from each. */
    wr_access accesses[MAX_ZONE_ACCESS_COUNT];
    double access_costs[MAX_ZONE_ACCESS_COUNT];
    size_t access_count;
    /* For a private room: the largest zone without access that touches the zone, or empty. */
    wr_rect isolated_zone;
    piece best;
} piece_search;

/* Returns the cost of entering the room `brief` from the room `parent`. */
static double rate_parent(const wr_draft *draft, const wr_room_brief *brief, uint8_t parent) {
    if (brief->opens_on) {
        const char *name = draft->rooms[parent].brief->element.style->kind.name;
        return strcmp(name, brief->opens_on) == 0 ? 0 : WRONG_PARENT_COST;
    }
    return parent == WR_HUB                       ? 0
           : brief->is_private || brief->is_axial ? INDIRECT_PRIVATE_ACCESS_COST
                                                  : INDIRECT_ACCESS_COST;
}

/* Returns the cost of the parts of the zone that are left beside `rect`. */
static double rate_remainder(const piece_search *search, wr_rect rect, wr_axis axis) {
    wr_rect parts[4];
    size_t part_count = wr_subtract_rect(search->draft->zones[search->zone], rect, axis, parts);
    double cost = 0;
    for (size_t i = 0; i < part_count; i++) {
        bool has_access = !search->brief->is_private;
        for (size_t j = 0; !has_access && j < search->access_count; j++) {
            has_access = wr_get_contact_length(parts[i], search->accesses[j].rect) > 0;
        }
        cost += (has_access ? 0 : 1 + ISOLATED_CELL_COST * wr_count_rect_cells(parts[i])) +
                (wr_get_shorter_length(parts[i]) == WR_MIN_ROOM_SIDE ? 0.4 : 0);
    }
    return cost;
}

/* Returns the cost of `rect` as an axial room: it continues the hub along the hub's axis. */
static double rate_axial_rect(const wr_draft *draft, wr_rect rect) {
    wr_rect hub = draft->rooms[WR_HUB].rect;
    wr_axis across =
        wr_get_other_axis(wr_get_hub_axis(draft, draft->context->outline->blocks.items[0]));
    wr_interval a = wr_get_interval(hub, across), b = wr_get_interval(rect, across);
    return WRONG_PARENT_COST * abs(a.low + a.high - b.low - b.high);
}

static void consider_piece(piece_search *search, wr_rect rect, wr_axis axis) {
    wr_draft *draft = search->draft;
    if (wr_count_rect_cells(rect) < MIN_AREA_FRACTION * search->brief->area) {
        return;
    }
    piece candidate = {.rect = rect, .zone = search->zone, .axis = axis, .cost = INFINITY};
    for (size_t i = 0; i < search->access_count; i++) {
        if (search->access_costs[i] < candidate.cost &&
            wr_get_contact_length(rect, search->accesses[i].rect) > 0) {
            candidate.cost = search->access_costs[i];
            candidate.parent = search->accesses[i];
        }
    }
    if (candidate.cost >= search->best.rank) {
        return;
    }
    candidate.cost += wr_rate_room_rect(draft, search->brief, rect) +
                      (search->brief->is_axial ? rate_axial_rect(draft, rect) : 0);
    if (candidate.cost >= search->best.rank) {
        return;
    }
    candidate.isolates_zone = wr_get_contact_length(rect, search->isolated_zone) > 0;
    candidate.rank =
        candidate.isolates_zone * ISOLATED_CELL_COST * wr_count_rect_cells(search->isolated_zone) +
        candidate.cost + rate_remainder(search, rect, axis) + wr_sample_noise(draft, 0.3);
    if (candidate.rank < search->best.rank) {
        search->best = candidate;
    }
}

/* Returns `length` rounded to a side of a room that leaves nothing of `available`, or enough for
 * another room. */
static int32_t fit_side(double length, int32_t available) {
    int32_t side = WR_MAX((int32_t)round(length), WR_MIN_ROOM_SIDE);
    return available - side < WR_MIN_ROOM_SIDE ? available : side;
}

/* Returns the largest zone that touches `zone` and has no access, or an empty rectangle. */
static wr_rect find_isolated_zone(const wr_draft *draft, wr_rect zone) {
    wr_rect largest = {};
    for (size_t i = 0; i < draft->zone_count; i++) {
        if (wr_get_contact_length(zone, draft->zones[i]) > 0 &&
            wr_count_rect_cells(draft->zones[i]) > wr_count_rect_cells(largest) &&
            !wr_is_zone_accessible(draft, i)) {
            largest = draft->zones[i];
        }
    }
    return largest;
}

/* Considers the zone at `index` as a whole and, unless the room is axial, a slice from each of its
 * sides and a piece in each of its corners. */
static void consider_zone(piece_search *search, size_t index) {
    const wr_draft *draft = search->draft;
    wr_rect zone = draft->zones[index];
    search->zone = index;
    search->access_count = 0;
    for (size_t i = 0; i < draft->access_count && search->access_count < MAX_ZONE_ACCESS_COUNT;
         i++) {
        if (wr_get_contact_length(zone, draft->accesses[i].rect) > 0) {
            search->accesses[search->access_count] = draft->accesses[i];
            search->access_costs[search->access_count++] =
                rate_parent(draft, search->brief, draft->accesses[i].room);
        }
    }
    if (search->access_count == 0) {
        return;
    }
    search->isolated_zone =
        search->brief->is_private ? find_isolated_zone(draft, zone) : (wr_rect){};
    double area = search->brief->area;
    consider_piece(search, zone, WR_X);
    for (wr_direction side = 0;
         side < 4 && wr_count_rect_cells(zone) > area && !search->brief->is_axial; side++) {
        wr_axis axis = wr_get_step_axis(side);
        int32_t length = wr_get_rect_length(zone, axis);
        int32_t breadth = wr_get_rect_length(zone, wr_get_other_axis(axis));
        int32_t depth = fit_side(area / breadth, length);
        /* Rooms of one row are as wide as each other where that costs little. */
        depth = length - depth == WR_MIN_ROOM_SIDE && depth > 3 ? depth - 1 : depth;
        if (depth < length) {
            consider_piece(search, wr_slice_rect(zone, side, depth), axis);
        }
        depth = fit_side(sqrt(area), length);
        int32_t width = fit_side(area / depth, breadth);
        if (depth < length && width < breadth) {
            consider_piece(search,
                           wr_slice_rect(wr_slice_rect(zone, side, depth),
                                         wr_rotate_clockwise(side, 1), width),
                           axis);
        }
    }
}

/* Returns the best piece for `brief` in the zones from `first` to `end` - 1. Its rank is INFINITY
 * if there is none. */
static piece find_piece(wr_draft *draft, const wr_room_brief *brief, size_t first, size_t end) {
    piece_search search = {.draft = draft, .brief = brief, .best.rank = INFINITY};
    for (size_t i = first; i < end && draft->room_count < WR_MAX_STOREY_ROOM_COUNT; i++) {
        consider_zone(&search, i);
    }
    return search.best;
}

/* Cuts `chosen` from its zone, and makes it the room `brief` if it has enough floor and a position
 * for a door. Returns whether it has. */
static bool add_room(wr_draft *draft, const wr_room_brief *brief, piece chosen) {
    uint8_t index = (uint8_t)draft->room_count;
    wr_draft_room *room = &draft->rooms[index];
    *room = (wr_draft_room){.brief = brief, .rect = chosen.rect};
    wr_cut_zone(draft, chosen.zone, chosen.rect, chosen.axis);
    int32_t usable_count = wr_count_usable_cells(draft, room->rect);
    bool is_clipped = usable_count < wr_count_rect_cells(room->rect);
    bool is_cramped = is_clipped && usable_count < MIN_CLIPPED_ROOM_AREA;
    /* A closet beside a turret could become the way into it, so a neighbour takes its cells. */
    if (!draft->context->outline->is_round &&
        (is_cramped || (is_clipped && brief == &draft->context->brief->closet))) {
        return false;
    }
    if (is_cramped) {
        room->brief = &draft->context->brief->closet;
        draft->cost += CLOSET_COST + brief->area / MIN_CLIPPED_ROOM_AREA;
    }
    if (usable_count < MIN_CLIPPED_CLOSET_AREA || !room->brief->element.style) {
        return false;
    }
    double door_cost = wr_find_room_door(draft, room, WR_UNASSIGNED,
                                         (wr_interval){chosen.parent.room, chosen.parent.room + 1},
                                         chosen.parent.rect);
    if (door_cost == INFINITY) {
        return false;
    }
    draft->room_count++;
    wr_assign_cells(draft, room->rect, room->door, index);
    wr_flag_room_door(draft, index);
    draft->cost += chosen.cost + door_cost / 2;
    return true;
}

/* Cuts the next of the spare rooms, or else a closet, from the zone at `index`. `*spare_count` is
 * the number of spare rooms so far. Returns whether the zone has changed. */
static bool fill_zone(wr_draft *draft, size_t index, size_t *spare_count) {
    const wr_storey_brief *brief = draft->context->brief;
    const wr_room_briefs *spares = &brief->spare_rooms;
    if (spares->count > 0) {
        const wr_room_brief *spare = &spares->items[*spare_count % spares->count];
        piece chosen = find_piece(draft, spare, index, index + 1);
        /* The next room that is not private takes its turn, to lead on to the zone behind. */
        for (size_t i = 1; chosen.isolates_zone && i < spares->count; i++) {
            const wr_room_brief *other = &spares->items[(*spare_count + i) % spares->count];
            if (!other->is_private) {
                spare = other;
                chosen = find_piece(draft, spare, index, index + 1);
            }
        }
        if (chosen.rank < INFINITY) {
            /* A bedroom without a window becomes a closet. */
            bool is_closet = spare->is_private && brief->closet.element.style &&
                             wr_lacks_daylight(draft, spare, chosen.rect);
            *spare_count +=
                add_room(draft, is_closet ? &brief->closet : spare, chosen) && !is_closet;
            return true;
        }
    }
    if (!brief->closet.element.style) {
        return false;
    }
    piece chosen = find_piece(draft, &brief->closet, index, index + 1);
    if (chosen.rank < INFINITY) {
        chosen.cost += CLOSET_COST;
        add_room(draft, &brief->closet, chosen);
    }
    return chosen.rank < INFINITY;
}

/* Adds the turret `tower`, with a door to the room that suits it best. */
static void add_turret(wr_draft *draft, wr_rect tower, size_t parent_count) {
    uint8_t index = (uint8_t)draft->room_count++;
    wr_draft_room *room = &draft->rooms[index];
    *room = (wr_draft_room){.brief = &draft->context->brief->turret, .rect = tower};
    WR_FOR_EACH_CELL(cell, tower) {
        if (wr_disc_has_cell(tower, cell)) {
            wr_get_draft_cell(draft, cell)->label = index;
        }
    }
    double cost = wr_find_room_door(draft, room, index, (wr_interval){0, (int32_t)parent_count},
                                    draft->context->outline->bounds);
    draft->cost += cost / 2;
    if (cost < INFINITY) {
        wr_flag_room_door(draft, index);
    }
}

void wr_add_draft_rooms(wr_draft *draft, double max_cost) {
    const wr_storey_outline *outline = draft->context->outline;
    const wr_room_briefs *listed = &draft->context->brief->rooms;
    for (size_t i = 1; i < listed->count && draft->cost < max_cost; i++) {
        piece chosen = find_piece(draft, &listed->items[i], 0, draft->zone_count);
        if (chosen.rank == INFINITY || !add_room(draft, &listed->items[i], chosen)) {
            draft->cost += MISSING_ROOM_COST / (double)i;
        }
    }
    /* A new room can give access to a zone that was passed over, so the scan restarts. */
    size_t spare_count = 0;
    for (size_t zone = 0; zone < draft->zone_count && draft->cost < max_cost;) {
        zone = fill_zone(draft, zone, &spare_count) ? 0 : zone + 1;
    }
    if (draft->cost >= max_cost) {
        return;
    }
    wr_absorb_unassigned_cells(draft);
    size_t parent_count = draft->room_count;
    for (size_t i = 0; !outline->is_round && i < outline->towers.count; i++) {
        add_turret(draft, outline->towers.items[i], parent_count);
    }
}
