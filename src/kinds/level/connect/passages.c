#include "kinds/level/connect/passages.h"

#include "kinds/level/connect/tunnels.h"
#include "kinds/level/grid/crossing.h"
#include "kinds/level/grid/route.h"

/* Attempts at a straight passage. All but the last are strict. */
static constexpr int CROSSING_ATTEMPT_COUNT = 2;
/* Gaps up to 3 cells wider than this, by the seed, get a route that may bend. */
static constexpr int32_t MIN_WIDE_GAP = 4;
static constexpr int32_t ROUTE_ATTEMPT_COUNT = 40;
/* This many of the first attempts at a route must meet a straight wall at both ends. */
static constexpr int32_t STRICT_ROUTE_ATTEMPT_COUNT = 4;
/* How far a route's segments may exceed the gap: initially, and additionally with each attempt. */
static constexpr int32_t INITIAL_LENGTH_SLACK = 7;
static constexpr int32_t LENGTH_SLACK_PER_ATTEMPT = 2;

/* The state of the pass. */
typedef struct passage_pass {
    wr_level *level;
    const wr_cell_masks *masks;
    const wr_region *regions;
    uint32_t first_region; /* The level's first. The next two arrays start at it. */
    wr_rect *floor_bounds; /* The bounds of each region's floor, or zeros if it has none. */
    bool *is_box;          /* Whether each region's floor is one rectangular room. */
    wr_seed seed;
    bool has_only_rooms; /* `masks->claimed` is empty. */
    size_t passage_count;
} passage_pass;

static wr_rect *get_floor_bounds(const passage_pass *pass, uint32_t region) {
    WR_ASSERT(region >= pass->first_region);
    return &pass->floor_bounds[region - pass->first_region];
}

static inline bool is_cell_in_region(const wr_region *region, wr_cell cell) {
    return region->flags & WR_REGION_HAS_SHAPE ? wr_shape_has_cell(region->shape, cell.x, cell.y)
                                               : wr_rect_has_cell(region->rect, cell);
}

/* Returns whether every cell of `route` is in `a` or `b`. */
static bool is_route_within_regions(const wr_route *route, const wr_region *a, const wr_region *b) {
    for (int i = 0; i < 3; i++) {
        wr_rect segment = wr_make_rect_from_cells(route->points[i], route->points[i + 1]);
        for (wr_cell cell = {0, segment.top}; cell.y < segment.bottom; cell.y++) {
            for (cell.x = segment.left; cell.x < segment.right; cell.x++) {
                if (!is_cell_in_region(a, cell) && !is_cell_in_region(b, cell)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* Returns whether `route` joins unclaimed floor of the sibling regions `a` and `b` within them. */
static bool is_route_valid(const passage_pass *pass, const wr_route *route, const wr_region *a,
                           const wr_region *b) {
    const wr_region *parent = &pass->regions[a->parent];
    wr_cell start = route->points[0];
    wr_cell end = route->points[3];
    bool is_union_a_box = parent->child_count == 2 && !(parent->flags & WR_REGION_HAS_SHAPE);
    return (is_cell_in_region(a, start)
                ? is_cell_in_region(b, end)
                : is_cell_in_region(b, start) && is_cell_in_region(a, end)) &&
           !wr_is_cell_set(&pass->masks->claimed, start) &&
           !wr_is_cell_set(&pass->masks->claimed, end) &&
           (is_union_a_box || is_route_within_regions(route, a, b));
}

static bool has_straight_walls_at_ends(const wr_level *level, const wr_route *route) {
    return wr_is_on_straight_wall(level, route->points[0]) &&
           wr_is_on_straight_wall(level, route->points[3]);
}

/* Returns the seed for a passage between the floor bounds `from` and `to`. It depends on position
 * and not on region indices, which change with every region that is added earlier. */
static wr_seed derive_passage_seed(const passage_pass *pass, wr_rect from, wr_rect to) {
    return pass->seed + ((uint64_t)(from.left + to.left) << 40) +
           ((uint64_t)(from.top + to.top) << 16) + (uint64_t)to.right;
}

/* Returns the larger of the horizontal and vertical gaps between `a` and `b`, in cells. */
static int32_t get_rect_gap(wr_rect a, wr_rect b) {
    wr_rect intersection = wr_intersect_rects(a, b);
    return WR_MAX(intersection.left - intersection.right, intersection.top - intersection.bottom);
}

/* Digs a route, which may bend, between the regions `a` and `b`. Returns false if none is found. */
[[nodiscard]] static bool try_dig_route(const passage_pass *pass, uint32_t a, uint32_t b) {
    wr_rect from = *get_floor_bounds(pass, a);
    wr_rect to = *get_floor_bounds(pass, b);
    wr_seed stream = derive_passage_seed(pass, from, to);
    int32_t gap = get_rect_gap(from, to);
    for (int32_t i = 0; i < ROUTE_ATTEMPT_COUNT && gap > 0; i++) {
        int32_t max_length = gap + INITIAL_LENGTH_SLACK + i * LENGTH_SLACK_PER_ATTEMPT;
        wr_route route;
        if (wr_try_route(pass->level, &pass->masks->solid, from, to, max_length,
                         wr_advance_seed(&stream), &route) &&
            is_route_valid(pass, &route, &pass->regions[a], &pass->regions[b]) &&
            (i >= STRICT_ROUTE_ATTEMPT_COUNT || has_straight_walls_at_ends(pass->level, &route))) {
            wr_dig_route(pass->level, &route);
            return true;
        }
    }
    return false;
}

/* Returns whether `passage` crosses no solid rock and touches no claimed cell. */
static inline bool is_unobstructed(const passage_pass *pass, wr_rect passage) {
    return (pass->has_only_rooms ||
            !wr_is_any_cell_set(&pass->masks->claimed, wr_inflate_rect(passage, 1))) &&
           (!pass->masks->solid.words || !wr_is_any_cell_set(&pass->masks->solid, passage));
}

/* Digs a straight passage between `near` and `far`, the floor bounds on the two sides of a cut
 * through a box. `are_boxes` means that each is one rectangular room. Returns false if the gap is
 * wide or no passage is found. */
[[nodiscard]] static inline bool try_dig_crossing(const passage_pass *pass, wr_rect near,
                                                  wr_rect far, bool are_boxes) {
    wr_seed seed = wr_mix_bits(derive_passage_seed(pass, near, far));
    int32_t gap_x = far.left - near.right;
    int32_t gap = WR_MAX(gap_x, far.top - near.bottom);
    if (gap <= 0 || gap >= MIN_WIDE_GAP + (int32_t)(seed & 3)) {
        return false;
    }
    wr_bitmap *floor = &pass->level->floor;
    for (int i = 1; i <= CROSSING_ATTEMPT_COUNT; i++, seed = wr_mix_bits(seed)) {
        bool is_strict = i < CROSSING_ATTEMPT_COUNT;
        wr_rect passage;
        bool is_found =
            are_boxes
                ? wr_find_crossing_between_rects(near, far, gap_x > 0 ? WR_X : WR_Y, seed, &passage)
            : gap_x > 0 ? wr_find_crossing(floor, near, far, WR_X, is_strict, seed, &passage)
                        : wr_find_crossing(floor, near, far, WR_Y, is_strict, seed, &passage);
        if (is_found && is_unobstructed(pass, passage)) {
            wr_set_rect_cells(floor, passage);
            return true;
        }
    }
    return false;
}

/* Returns whether an entry of `floor_bounds` is not empty. */
static bool has_floor(wr_rect bounds) {
    return bounds.right > 0;
}

/* Joins the two children of `parent`, and returns the bounds of their floor. */
static wr_rect join_two_children(passage_pass *pass, const wr_region *parent) {
    uint32_t first = parent->first_child;
    wr_rect near = *get_floor_bounds(pass, first);
    wr_rect far = *get_floor_bounds(pass, first + 1);
    if (!has_floor(near) || !has_floor(far)) {
        return has_floor(near) ? near : far;
    }
    const bool *is_box = pass->is_box + (first - pass->first_region);
    pass->passage_count += (!(parent->flags & WR_REGION_HAS_SHAPE) &&
                            try_dig_crossing(pass, near, far, is_box[0] & is_box[1])) ||
                           try_dig_route(pass, first, first + 1);
    return wr_unite_rects(near, far);
}

/* Joins each child of `parent` to the central one, if any, and returns the bounds of their floor.
 */
static wr_rect join_children_to_center(passage_pass *pass, const wr_region *parent) {
    uint32_t first = parent->first_child;
    uint32_t end = first + parent->child_count;
    uint32_t center = first;
    while (center < end && !(pass->regions[center].flags & WR_REGION_CENTER)) {
        center++;
    }
    wr_rect bounds = {};
    for (uint32_t child = first; child < end; child++) {
        wr_rect child_bounds = *get_floor_bounds(pass, child);
        if (has_floor(child_bounds)) {
            bounds = has_floor(bounds) ? wr_unite_rects(bounds, child_bounds) : child_bounds;
            pass->passage_count += center < end && child != center &&
                                   has_floor(*get_floor_bounds(pass, center)) &&
                                   try_dig_route(pass, center, child);
        }
    }
    return bounds;
}

/* Carves the central tile of `region`, a grid cell that is only a junction, for tunnels to join.
 * Does nothing if that tile is not free. */
[[nodiscard]] static bool dig_junction(const wr_level_context *context, wr_cell_masks *masks,
                                       const wr_region *region, bool *may_have_dead_ends) {
    wr_rect rect = wr_box_to_rect(wr_get_region_shape(region).box);
    wr_cell cell = {(rect.left + rect.right - 1) / 2, (rect.top + rect.bottom - 1) / 2};
    wr_bitmap *floor = &context->level->floor;
    if (!wr_rect_has_cell(wr_get_level_interior(context->level), cell) ||
        wr_get_neighbor_mask(floor, cell) || wr_is_cell_set(&masks->solid, cell)) {
        return true;
    }
    if (!wr_ensure_mask(context, &masks->claimed)) {
        return false;
    }
    wr_set_cell(floor, cell);
    wr_set_cell(&masks->claimed, cell);
    *may_have_dead_ends = true;
    return true;
}

/* Returns whether `region` is the only child of a region of this level. A splitter's piece never
 * is, which is tested first because that needs no second region. */
static inline bool is_only_child(const passage_pass *pass, uint32_t region) {
    uint32_t parent = pass->regions[region].parent;
    return !(pass->regions[region].flags & WR_REGION_PIECE) && parent >= pass->first_region &&
           pass->regions[parent].child_count == 1;
}

/* Records the floor of `region`. An only child shares the entry of its parent. */
static inline void set_floor_bounds(passage_pass *pass, uint32_t region, wr_rect bounds,
                                    bool is_box) {
    while (is_only_child(pass, region)) {
        region = pass->regions[region].parent;
    }
    *get_floor_bounds(pass, region) = bounds;
    pass->is_box[region - pass->first_region] = is_box;
}

/* Stores in `forks` the regions from `first` up to `end` that have several children or are
 * junctions, parents first, and returns their number. The test is unpredictable, so the loop is
 * branchless. */
static uint32_t list_forks(const wr_region *regions, uint32_t first, uint32_t end,
                           uint32_t *forks) {
    uint32_t count = 0;
    for (uint32_t i = first; i < end; i++) {
        forks[count] = i;
        count += (regions[i].child_count >> 1 | (regions[i].flags & WR_REGION_PASSAGE)) != 0;
    }
    return count;
}

/* Joins the children of every region of the level, bottom-up, and carves its junctions. */
[[nodiscard]] static bool join_along_tree(const wr_level_context *context, wr_cell_masks *masks,
                                          passage_pass *pass, bool *may_have_dead_ends) {
    const wr_level *level = context->level;
    wr_arena *scratch = wr_get_pass_scratch(context);
    uint32_t first = pass->first_region;
    uint32_t end = (uint32_t)context->layout->map->tree.count;
    /* The last regions are mostly only children, which need no entries in the arrays. */
    uint32_t stored_end = end;
    while (stored_end > first && is_only_child(pass, stored_end - 1)) {
        stored_end--;
    }
    uint32_t *forks = WR_NEW(scratch, uint32_t, stored_end - first);
    pass->floor_bounds = WR_NEW_ZEROED(scratch, wr_rect, stored_end - first);
    pass->is_box = WR_NEW(scratch, bool, stored_end - first);
    if (!forks || !pass->floor_bounds || !pass->is_box) {
        return false;
    }
    for (size_t i = 0; i < level->rooms.count; i++) {
        const wr_room *room = &level->rooms.items[i];
        if (room->region >= first && room->region < end) {
            set_floor_bounds(pass, room->region, wr_box_to_rect(room->shape.box),
                             !room->shape.cells);
        }
    }
    for (uint32_t i = list_forks(pass->regions, first, stored_end, forks); i-- > 0;) {
        const wr_region *region = &pass->regions[forks[i]];
        if (region->child_count > 1) {
            set_floor_bounds(pass, forks[i],
                             region->child_count == 2 ? join_two_children(pass, region)
                                                      : join_children_to_center(pass, region),
                             false);
        } else if (region->child_count == 0) {
            pass->has_only_rooms = false;
            if (!dig_junction(context, masks, region, may_have_dead_ends)) {
                return false;
            }
        }
    }
    return true;
}

bool wr_dig_passages(const wr_level_context *context, wr_cell_masks *masks,
                     const wr_districts *districts, bool *may_have_dead_ends) {
    wr_rect bounds = {0, 0, context->level->width, context->level->height};
    if (!wr_is_connected_by_maze(context) && !districts->has_overlaps) {
        passage_pass pass = {.level = context->level,
                             .masks = masks,
                             .regions = context->layout->map->tree.items,
                             .first_region = districts->first_region,
                             .seed = WR_DERIVE_NAMED_SEED(context->element->seed, "passages"),
                             .has_only_rooms = !wr_is_any_cell_set(&masks->claimed, bounds)};
        if (!join_along_tree(context, masks, &pass, may_have_dead_ends)) {
            return false;
        }
        /* The passages form a forest, so one fewer than there are rooms connects them all. */
        if (pass.passage_count + 1 == context->level->rooms.count &&
            !wr_is_any_cell_set(&masks->claimed, bounds)) {
            return true;
        }
    }
    return wr_bypass_secret_doors(context, masks) &&
           wr_dig_tunnels(context, masks, &districts->pending_rooms);
}
