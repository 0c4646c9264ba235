#include "kinds/level/props/candidates.h"

#include <stdlib.h>

#include "geometry/measure.h"

static constexpr int64_t COST_PER_CELL = 8;

/* The bits of a key in wr_candidates that hold the index. */
static constexpr int POSE_INDEX_BIT_COUNT = 26;

/* How far a centered prop may move to avoid an obstacle, in cells. */
static constexpr int32_t MAX_CENTER_OFFSET = 3;

const wr_placement_traits wr_placements[] = {
    [WR_PLACE_WALL] = {.needs_access = true},
    [WR_PLACE_CENTER] = {.needs_entry = true},
    [WR_PLACE_OPPOSITE] = {.needs_access = true, .needs_entry = true},
    [WR_PLACE_ROWS] = {.may_cover_access = true,
                       .is_patterned = true,
                       .applies_spacing = true,
                       .default_spacing = 1},
    [WR_PLACE_AROUND] = {.may_cover_access = true, .is_patterned = true, .needs_anchor = true},
    [WR_PLACE_SIDES] = {.is_patterned = true,
                        .needs_entry = true,
                        .applies_spacing = true,
                        .default_spacing = 1},
    [WR_PLACE_AXIS] = {.is_patterned = true, .needs_entry = true},
    [WR_PLACE_FACING] = {.may_cover_access = true,
                         .is_patterned = true,
                         .needs_entry = true,
                         .applies_spacing = true},
    [WR_PLACE_BESIDE] = {.may_cover_access = true,
                         .is_patterned = true,
                         .needs_anchor = true,
                         .applies_spacing = true},
    [WR_PLACE_FRONT] = {.may_cover_access = true, .needs_anchor = true, .applies_spacing = true}};

typedef struct candidate_search {
    const wr_site *site;
    const wr_pose_query *query;
    wr_candidates *candidates;
    bool failed; /* An allocation has failed. */
} candidate_search;

bool wr_is_against_wall(const wr_site *site, wr_rect rect, wr_direction direction) {
    wr_rect side = wr_get_rect_side(rect, direction);
    for (wr_cell cell = {0, side.top}; cell.y < side.bottom; cell.y++) {
        for (cell.x = side.left; cell.x < side.right; cell.x++) {
            if (!(wr_get_site_cell(site, cell).walls >> direction & 1)) {
                return false;
            }
        }
    }
    return true;
}

/* Adds `pose`, which is within the site's rectangle. A lower `rank` comes first, and equal ranks
 * are in an order that is random but independent of the other poses. */
static inline void push_candidate(candidate_search *search, wr_pose pose, uint32_t rank) {
    constexpr int RANDOM_BIT_COUNT = 12;
    constexpr uint32_t MAX_RANK = (1U << (64 - RANDOM_BIT_COUNT - POSE_INDEX_BIT_COUNT)) - 1;
    wr_arena *scratch = wr_get_pass_scratch(search->site->context);
    wr_candidates *candidates = search->candidates;
    uint64_t index = wr_get_site_index(search->site, (wr_cell){pose.rect.left, pose.rect.top});
    uint64_t random = wr_derive_seed(search->query->seed, 4 * index + pose.quarter_turns) >>
                      (64 - RANDOM_BIT_COUNT);
    uint64_t key = ((uint64_t)WR_MIN(rank, MAX_RANK) << RANDOM_BIT_COUNT | random)
                       << POSE_INDEX_BIT_COUNT |
                   candidates->poses.count;
    search->failed |= !WR_PUSH(scratch, &candidates->poses, pose) ||
                      !wr_heap_push(&candidates->keys, scratch, key);
}

/* Returns whether `pose` is within the site's rectangle, has a permitted rotation, and does not
 * start on an excluded cell. */
static inline bool is_pose_possible(const wr_site *site, const wr_pose_query *query, wr_pose pose) {
    return pose.rect.left >= site->rect.left && pose.rect.top >= site->rect.top &&
           pose.rect.right <= site->rect.right && pose.rect.bottom <= site->rect.bottom &&
           (query->quarter_turns == WR_ANY_ROTATION ||
            query->quarter_turns == (int)pose.quarter_turns) &&
           !(site->cells[wr_get_site_index(site, (wr_cell){pose.rect.left, pose.rect.top})].uses &
             query->excluded_uses);
}

/* As push_candidate, but only if is_pose_possible holds. */
static void add_candidate(candidate_search *search, wr_pose pose, uint32_t rank) {
    if (is_pose_possible(search->site, search->query, pose)) {
        push_candidate(search, pose, rank);
    }
}

/* Returns the rotation of a prop whose back is in `direction`. */
static unsigned get_quarter_turns(wr_direction direction) {
    return (direction + 4U - WR_TO_NORTH) % 4;
}

/* Returns the offset of the center of `rect` from that of `other`, in half cells. */
static wr_cell get_center_offset(wr_rect rect, wr_rect other) {
    return (wr_cell){rect.left + rect.right - other.left - other.right,
                     rect.top + rect.bottom - other.top - other.bottom};
}

/* Returns whether `a` and `b` have no common divisor above 1. */
static bool are_coprime(uint32_t a, uint32_t b) {
    while (b > 0) {
        uint32_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a == 1;
}

/* Starts a walk of `lap_count` laps through the indices below `count`. A stride of 30% to 45% of a
 * lap spreads the first few indices evenly. */
static void start_walk(candidate_search *search, uint32_t count, uint32_t lap_count) {
    wr_seed seed = search->query->seed;
    uint32_t stride = (uint32_t)(count * (0.3 + 0.15 * wr_random_unit(seed << 32)));
    while (count > 0 && !are_coprime(count, stride)) {
        stride++;
    }
    search->candidates->walk =
        (wr_index_walk){wr_random_index(seed, count), stride, count, lap_count * count};
}

/* Returns the next index of `walk`, which must have a step left. */
static uint32_t advance_walk(wr_index_walk *walk) {
    walk->remaining_step_count--;
    walk->index += walk->stride;
    walk->index -= walk->index >= walk->count ? walk->count : 0;
    return walk->index;
}

static void start_cell_walk(candidate_search *search) {
    start_walk(search, search->site->cell_count, 1);
}

/* The last lap yields the poses in corners, and the one before it the others. */
static void start_wall_walk(candidate_search *search) {
    start_walk(search, search->site->wall_count, search->query->placement == WR_PLACE_WALL ? 2 : 1);
}

/* Stores in `*pose` a pose at the cell `index`. Returns false if it is not possible. */
static bool make_scattered_pose(const wr_site *site, const wr_pose_query *query, uint32_t index,
                                wr_pose *pose) {
    if (site->cells[index].uses & query->excluded_uses) {
        return false;
    }
    unsigned turns = query->quarter_turns == WR_ANY_ROTATION
                         ? wr_random_index(wr_derive_seed(query->seed, index), 4)
                         : (unsigned)query->quarter_turns;
    *pose = wr_make_pose(wr_get_site_position(site, index), query->size, turns);
    return is_pose_possible(site, query, *pose);
}

/* Returns whether `wall` is long enough for `query`, and its cell is not excluded. */
static inline bool is_wall_usable(const wr_site *site, const wr_pose_query *query,
                                  const wr_site_wall *wall) {
    return (wall->run_length >= query->size.x) &
           !(site->cells[wall->index].uses & query->excluded_uses);
}

/* Stores in `*pose` the pose whose back is against the usable `wall` and extends east or south from
 * it. Returns false if it is not possible. */
static inline bool make_wall_pose(const wr_site *site, const wr_pose_query *query,
                                  const wr_site_wall *wall, wr_pose *pose) {
    wr_direction back = wall->direction;
    wr_cell corner = wr_step_cell(wr_get_site_position(site, wall->index), back,
                                  back < WR_TO_EAST ? 0 : 1 - query->size.y);
    *pose = wr_make_pose(corner, query->size, get_quarter_turns(back));
    return is_pose_possible(site, query, *pose);
}

/* As make_wall_pose, but also returns false unless having a side against a wall is `is_corner`. */
static bool make_wall_or_corner_pose(const wr_site *site, const wr_pose_query *query,
                                     const wr_site_wall *wall, bool is_corner, wr_pose *pose) {
    wr_direction forward = wall->direction & 1 ? WR_TO_EAST : WR_TO_SOUTH;
    wr_direction backward = wr_rotate_clockwise(forward, 2);
    bool starts_at_wall = site->cells[wall->index].walls >> backward & 1;
    bool ends_run = wall->run_length == query->size.x;
    /* Most walls are rejected, unpredictably, so this is one branch. */
    return (is_wall_usable(site, query, wall) & (!is_corner | starts_at_wall | ends_run)) &&
           make_wall_pose(site, query, wall, pose) &&
           is_corner == ((starts_at_wall && wr_is_against_wall(site, pose->rect, backward)) ||
                         (ends_run && wr_is_against_wall(site, pose->rect, forward)));
}

/* Returns the rank of `pose`, which is against a wall, for `placement: opposite`. The middle of the
 * far wall comes first, then the middles of the others, and then the rest in the same order. */
static uint32_t rank_opposite_pose(const candidate_search *search, wr_pose pose) {
    const wr_site *site = search->site;
    wr_direction back = wr_get_back_direction(pose.quarter_turns);
    wr_cell offset = get_center_offset(pose.rect, site->rect);
    uint32_t along = (uint32_t)abs(back & 1 ? offset.x : offset.y);
    int32_t outward = (back & 1 ? offset.y : offset.x) * (back < WR_TO_EAST ? -1 : 1);
    uint32_t extent = (uint32_t)(site->width + site->height);
    uint32_t tier = outward < 0 ? 4 : 2U * (along > 1) + (back != search->query->entry.far_side);
    return 3 * extent * tier + along + (uint32_t)((int32_t)extent - outward);
}

/* Adds the poses whose back is against a wall, for `placement: opposite`. */
static void add_opposite(candidate_search *search) {
    for (uint32_t i = 0; i < search->site->wall_count; i++) {
        wr_pose pose;
        const wr_site_wall *wall = &search->site->walls[i];
        if (is_wall_usable(search->site, search->query, wall) &&
            make_wall_pose(search->site, search->query, wall, &pose)) {
            push_candidate(search, pose, rank_opposite_pose(search, pose));
        }
    }
}

/* Returns the centroid of the cells of `site`. */
static wr_point get_site_center(const wr_site *site) {
    return site->area == site->cell_count || site->room == WR_NO_ROOM_INDEX
               ? wr_get_box_center(wr_rect_to_box(site->rect))
               : wr_get_shape_centroid(&site->context->level->rooms.items[site->room].shape);
}

/* Adds the poses at the room's centroid, or if the query `is_widened` near it, nearest first. Among
 * those as near, the prop's longer side follows the room's, and then it faces the entry. */
static void add_centered(candidate_search *search) {
    const wr_site *site = search->site;
    const wr_pose_query *query = search->query;
    wr_point center = get_site_center(site);
    int32_t reach = query->is_widened ? MAX_CENTER_OFFSET : 0;
    unsigned facing_turns = get_quarter_turns(query->entry.far_side);
    bool is_free = query->quarter_turns == WR_ANY_ROTATION;
    /* A half turn covers the same cells, and so does a quarter turn of a square. */
    unsigned turn_count = !is_free || query->size.x == query->size.y ? 1 : 2;
    for (unsigned i = 0; i < turn_count; i++) {
        unsigned turns = is_free ? (facing_turns + i) % 4 : (unsigned)query->quarter_turns;
        wr_rect extent = wr_make_pose((wr_cell){}, query->size, turns).rect;
        bool is_crosswise =
            (int64_t)(extent.right - extent.bottom) * (site->width - site->height) < 0;
        uint32_t penalty = 6U * is_crosswise + i;
        wr_point ideal = {center.x - extent.right / 2.0, center.y - extent.bottom / 2.0};
        wr_cell nearest = {(int32_t)(ideal.x + 0.5), (int32_t)(ideal.y + 0.5)};
        wr_rect corners =
            wr_intersect_rects(site->rect, (wr_rect){nearest.x - reach, nearest.y - reach,
                                                     nearest.x + reach + 1, nearest.y + reach + 1});
        corners.right = WR_MIN(corners.right, site->rect.right - extent.right + 1);
        corners.bottom = WR_MIN(corners.bottom, site->rect.bottom - extent.bottom + 1);
        for (wr_cell corner = {0, corners.top}; corner.y < corners.bottom; corner.y++) {
            for (corner.x = corners.left; corner.x < corners.right; corner.x++) {
                double distance = wr_get_squared_distance(ideal, (wr_point){corner.x, corner.y});
                add_candidate(search, wr_make_pose(corner, query->size, turns),
                              2 * (uint32_t)(8 * distance) + penalty);
            }
        }
    }
}

/* Equal items spread symmetrically along one side of a room, a cell clear of each end. */
typedef struct row_axis {
    int32_t count, pitch;
    int32_t first;      /* The offset of the first item. */
    int32_t middle_gap; /* Added from the middle item on. */
} row_axis;

/* Returns the layout of items of `length` with `gap` between them in `extent` cells. If `has_aisle`
 * and there are several, their count is even and the spare cells are in the middle. */
static row_axis make_row_axis(int32_t extent, int32_t length, int32_t gap, bool has_aisle) {
    int32_t count = WR_MAX(extent - 2 + gap, 0) / (length + gap);
    count -= has_aisle && count > 1 ? count % 2 : 0;
    int32_t spare = extent - 2 + gap - count * (length + gap);
    int32_t middle_gap = count % 2 ? 0 : has_aisle ? spare : spare % 2;
    return (row_axis){count, length + gap, 1 + (spare - middle_gap) / 2, middle_gap};
}

static int32_t get_row_offset(row_axis axis, int32_t index) {
    return axis.first + index * axis.pitch + (2 * index >= axis.count ? axis.middle_gap : 0);
}

/* Adds a lattice of poses. Without a rotation, the rows follow the room's longer side and face a
 * central aisle. The outer rows come first, from their middles outwards. */
static void add_rows(candidate_search *search) {
    const wr_site *site = search->site;
    const wr_pose_query *query = search->query;
    bool has_aisle = query->quarter_turns == WR_ANY_ROTATION;
    bool is_vertical = has_aisle ? site->height > site->width : query->quarter_turns & 1;
    row_axis along = make_row_axis(is_vertical ? site->height : site->width, query->size.x,
                                   query->spacing, false);
    row_axis across = make_row_axis(is_vertical ? site->width : site->height, query->size.y,
                                    WR_MAX(query->spacing, 1), has_aisle);
    for (int32_t row = 0; row < across.count; row++) {
        bool is_far_half = 2 * row >= across.count;
        unsigned turns = !has_aisle    ? (unsigned)query->quarter_turns
                         : is_vertical ? 3U - 2U * is_far_half
                                       : 2U * is_far_half;
        for (int32_t column = 0; column < along.count; column++) {
            wr_cell offset = {get_row_offset(along, column), get_row_offset(across, row)};
            wr_cell corner = {site->rect.left + (is_vertical ? offset.y : offset.x),
                              site->rect.top + (is_vertical ? offset.x : offset.y)};
            int32_t from_middle = abs(4 * column - 2 * along.count + 1);
            int32_t rank = WR_MIN(row, across.count - 1 - row) * 4 * along.count + from_middle;
            add_candidate(search, wr_make_pose(corner, query->size, turns), (uint32_t)rank);
        }
    }
}

/* Adds the poses that touch a side of the anchor and face it, unless they have a rotation. They
 * alternate between the sides, starting at the middles of the longer ones. */
static void add_around(candidate_search *search) {
    const wr_pose_query *query = search->query;
    wr_rect anchor = query->anchor.rect;
    for (unsigned facing = 0; facing < 4; facing++) {
        wr_direction side = wr_get_back_direction(facing);
        unsigned turns =
            query->quarter_turns == WR_ANY_ROTATION ? facing : (unsigned)query->quarter_turns;
        wr_rect extent = wr_make_pose((wr_cell){}, query->size, turns).rect;
        wr_cell anchor_size = {anchor.right - anchor.left, anchor.bottom - anchor.top};
        int32_t spare = side & 1 ? anchor_size.x - extent.right : anchor_size.y - extent.bottom;
        bool is_short_side =
            side & 1 ? anchor_size.x < anchor_size.y : anchor_size.y <= anchor_size.x;
        wr_cell first = {side == WR_TO_WEST   ? anchor.left - extent.right
                         : side == WR_TO_EAST ? anchor.right
                                              : anchor.left,
                         side == WR_TO_NORTH   ? anchor.top - extent.bottom
                         : side == WR_TO_SOUTH ? anchor.bottom
                                               : anchor.top};
        for (int32_t i = WR_MIN(spare / 2, 0); i <= WR_MAX(spare, spare / 2); i++) {
            wr_cell corner = wr_step_cell(first, side & 1 ? WR_TO_EAST : WR_TO_SOUTH, i);
            add_candidate(search, wr_make_pose(corner, query->size, turns),
                          (uint32_t)is_short_side << 25 | (uint32_t)abs(4 * i - 2 * spare + 1));
        }
    }
}

/* Returns the pose of a prop of `size` whose back is on the side `back` of `rect`, moved `inset`
 * cells away from that side and `offset` cells along it from its top or left end. */
static wr_pose make_pose_in_rect(wr_rect rect, wr_cell size, wr_direction back, int32_t offset,
                                 int32_t inset) {
    wr_cell corner = {back == WR_TO_WEST   ? rect.left + inset
                      : back == WR_TO_EAST ? rect.right - inset - size.y
                                           : rect.left + offset,
                      back == WR_TO_NORTH   ? rect.top + inset
                      : back == WR_TO_SOUTH ? rect.bottom - inset - size.y
                                            : rect.top + offset};
    return wr_make_pose(corner, size, get_quarter_turns(back));
}

/* Returns the length of the side of `rect` in `direction`. */
static int32_t get_side_length(wr_rect rect, wr_direction direction) {
    return direction & 1 ? rect.right - rect.left : rect.bottom - rect.top;
}

/* Adds poses against the two longer walls, in facing pairs from the middle outwards. In a square
 * room, those are the walls to the left and right of the entry. */
static void add_sides(candidate_search *search) {
    const wr_site *site = search->site;
    const wr_pose_query *query = search->query;
    wr_direction first = site->width == site->height ? wr_rotate_clockwise(query->entry.far_side, 1)
                         : site->width > site->height ? WR_TO_NORTH
                                                      : WR_TO_WEST;
    int32_t length = get_side_length(site->rect, first);
    int32_t max_inset = WR_MIN(site->width, site->height) / 2 - query->size.y;
    row_axis along = make_row_axis(length + 2, query->size.x, query->spacing, false);
    for (int32_t i = 0; i < 2 * along.count; i++) {
        wr_direction back = wr_rotate_clockwise(first, 2 * ((unsigned)i % 2));
        int32_t offset = get_row_offset(along, i / 2) - 1;
        for (int32_t inset = 0; inset <= WR_MAX(max_inset, 0); inset++) {
            wr_pose pose = make_pose_in_rect(site->rect, query->size, back, offset, inset);
            if (wr_is_against_wall(site, pose.rect, back)) {
                add_candidate(search, pose, (uint32_t)abs(4 * (i / 2) - 2 * along.count + 1));
                break;
            }
        }
    }
}

static bool has_anchor(const wr_pose_query *query) {
    return query->anchor.rect.right > query->anchor.rect.left;
}

/* Returns the side of the room that is behind the anchor, or else across from the entry. */
static wr_direction get_focal_side(const wr_pose_query *query) {
    return has_anchor(query) ? wr_get_back_direction(query->anchor.quarter_turns)
                             : query->entry.far_side;
}

/* Adds a line of poses across the room: to the front of the anchor if there is one, and otherwise
 * from the entry to the far side. */
static void add_axis(candidate_search *search) {
    wr_rect rect = search->site->rect;
    const wr_pose_query *query = search->query;
    wr_rect anchor = query->anchor.rect;
    wr_direction back = get_focal_side(query);
    wr_cell cell = has_anchor(query) ? (wr_cell){(anchor.left + anchor.right) / 2,
                                                 (anchor.top + anchor.bottom) / 2}
                                     : query->entry.cell;
    int32_t offset = back & 1 ? cell.x - rect.left : cell.y - rect.top;
    int32_t depth = get_side_length(rect, wr_rotate_clockwise(back, 1));
    for (int32_t inset = 0; inset + query->size.y <= depth; inset += query->size.y) {
        add_candidate(search,
                      make_pose_in_rect(rect, query->size, back, offset - query->size.x / 2, inset),
                      (uint32_t)abs(inset - 1));
    }
}

/* Adds rows of poses across a central aisle, the front row first. They face the side behind the
 * anchor if there is one, and otherwise the far side, and leave space there for what they face. */
static void add_facing(candidate_search *search) {
    constexpr int32_t FRONT_CLEARANCE = 2;
    wr_rect rect = search->site->rect;
    const wr_pose_query *query = search->query;
    wr_direction back = wr_rotate_clockwise(get_focal_side(query), 2);
    int32_t width = get_side_length(rect, back);
    int32_t depth = get_side_length(rect, wr_rotate_clockwise(back, 1));
    int32_t aisle = 2 - width % 2;
    int32_t half_count = (width - aisle) / 2 / query->size.x;
    int32_t first_inset = depth - FRONT_CLEARANCE - (depth > 6) - query->size.y;
    for (int32_t inset = first_inset; inset >= 1; inset -= query->size.y + query->spacing) {
        for (int32_t i = 0; i < WR_MAX(2 * half_count, 1); i++) {
            int32_t distance = aisle + 2 * query->size.x * (i / 2);
            int32_t offset = half_count == 0 ? (width - query->size.x) / 2
                             : i % 2         ? (width + distance) / 2
                                             : (width - distance) / 2 - query->size.x;
            add_candidate(search, make_pose_in_rect(rect, query->size, back, offset, inset),
                          (uint32_t)(depth - inset));
        }
    }
}

/* Adds the poses to the left and right of the anchor, `spacing` from it and turned like it. */
static void add_beside(candidate_search *search) {
    const wr_pose_query *query = search->query;
    wr_direction back = wr_get_back_direction(query->anchor.quarter_turns);
    const int32_t offsets[] = {-query->spacing - query->size.x,
                               query->spacing + get_side_length(query->anchor.rect, back)};
    for (size_t i = 0; i < WR_COUNT_OF(offsets); i++) {
        add_candidate(search,
                      make_pose_in_rect(query->anchor.rect, query->size, back, offsets[i], 0), 0);
    }
}

/* Adds the poses that face the anchor's front, `spacing` from it, from its middle outwards. */
static void add_front(candidate_search *search) {
    const wr_pose_query *query = search->query;
    wr_direction front = wr_get_back_direction(query->anchor.quarter_turns + 2);
    int32_t spare = get_side_length(query->anchor.rect, front) - query->size.x;
    for (int32_t offset = WR_MIN(spare, 0); offset <= WR_MAX(spare, 0); offset++) {
        add_candidate(search,
                      make_pose_in_rect(query->anchor.rect, query->size, front, offset,
                                        -query->spacing - query->size.y),
                      (uint32_t)abs(2 * offset - spare));
    }
}

bool wr_find_candidates(const wr_site *site, const wr_pose_query *query,
                        wr_candidates *candidates) {
    static void (*const searches[])(candidate_search *) = {[WR_PLACE_SCATTERED] = start_cell_walk,
                                                           [WR_PLACE_WALL] = start_wall_walk,
                                                           [WR_PLACE_CORNER] = start_wall_walk,
                                                           [WR_PLACE_CENTER] = add_centered,
                                                           [WR_PLACE_OPPOSITE] = add_opposite,
                                                           [WR_PLACE_ROWS] = add_rows,
                                                           [WR_PLACE_AROUND] = add_around,
                                                           [WR_PLACE_SIDES] = add_sides,
                                                           [WR_PLACE_AXIS] = add_axis,
                                                           [WR_PLACE_FACING] = add_facing,
                                                           [WR_PLACE_BESIDE] = add_beside,
                                                           [WR_PLACE_FRONT] = add_front};
    static_assert(WR_COUNT_OF(searches) == WR_PLACEMENT_KEYWORD_COUNT);
    WR_ASSERT(query->placement != WR_PLACE_AUTO);
    candidates->poses.count = candidates->keys.count = 0;
    candidates->walk = (wr_index_walk){};
    candidate_search search = {.site = site, .query = query, .candidates = candidates};
    int64_t scanned_count = wr_placements[query->placement].needs_anchor ? 4 : site->cell_count;
    if (!wr_consume_level_budget(site->context, (COST_PER_CELL + query->size.x) * scanned_count)) {
        return false;
    }
    searches[query->placement](&search);
    return !search.failed;
}

bool wr_take_candidate(const wr_site *site, const wr_pose_query *query, wr_candidates *candidates,
                       wr_pose *pose) {
    if (candidates->keys.count > 0) {
        uint64_t key = wr_heap_pop(&candidates->keys);
        *pose = candidates->poses.items[key & ((1U << POSE_INDEX_BIT_COUNT) - 1)];
        return true;
    }
    wr_index_walk walk = candidates->walk;
    bool is_found = false;
    while (!is_found && walk.remaining_step_count > 0) {
        bool is_last_lap = walk.remaining_step_count <= walk.count;
        uint32_t index = advance_walk(&walk);
        is_found =
            query->placement == WR_PLACE_SCATTERED
                ? make_scattered_pose(site, query, index, pose)
                : make_wall_or_corner_pose(site, query, &site->walls[index], is_last_lap, pose);
    }
    candidates->walk = walk;
    return is_found;
}
