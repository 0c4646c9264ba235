#include "kinds/level/carve/streets.h"

#include "kinds/level/connect/loops.h"
#include "kinds/level/grid/clearance.h"
#include "kinds/level/grid/components.h"
#include "kinds/level/grid/quarters.h"
#include "kinds/level/routing/routing.h"

static constexpr int64_t COST_PER_CELL = 4;

/* The state of the pass. */
typedef struct street_pass {
    const wr_level_context *context;
    wr_cell_masks *masks;
    wr_rect interior;
    wr_cell_list corners;          /* Of the current street, clockwise. */
    wr_grid_components components; /* Thick levels: those of the floor. */
    wr_bitmap street_edges[2];     /* Thin levels: the edges along closed rings, by side. */
} street_pass;

bool wr_compute_ring_interior(const wr_level_context *context, const wr_shape *ring,
                              wr_shape *interior) {
    const wr_level *level = context->level;
    int32_t inset =
        wr_get_corridor_width(context) + level->is_thick; /* The width of a street and its wall. */
    wr_rect rect = wr_box_to_rect(ring->box);
    rect = (wr_rect){rect.left + inset, rect.top + inset, WR_MIN(rect.right, level->width - inset),
                     WR_MIN(rect.bottom, level->height - inset)};
    *interior = (wr_shape){.box = wr_rect_is_empty(rect) ? (wr_box){} : wr_rect_to_box(rect)};
    wr_workspace workspace = {context->layout->arena, wr_get_pass_scratch(context), NULL};
    return !ring->cells || wr_shape_is_empty(interior) ||
           wr_clip_cells_to_box(&workspace, ring, interior->box, interior);
}

/* Returns whether a step from `corner` in `direction` has one of `cells` on its right. `bounds` is
 * the position of `cells` in the level. */
static bool has_cell_on_right(const wr_bitmap *cells, wr_rect bounds, wr_cell corner,
                              wr_direction direction) {
    static const wr_cell right_offsets[] = {{-1, -1}, {0, -1}, {0, 0}, {-1, 0}};
    wr_cell cell = {corner.x + right_offsets[direction].x, corner.y + right_offsets[direction].y};
    return wr_bitmap_has_bit(cells, cell.x - bounds.left, cell.y - bounds.top);
}

/* Stores in `pass->corners` the corners of the outline of `shape`, clamped to the level's interior.
 */
[[nodiscard]] static bool trace_street(street_pass *pass, const wr_shape *shape) {
    wr_rect rect = wr_box_to_rect(shape->box);
    wr_cell start = {rect.left, rect.top};
    while (shape->cells && !wr_shape_has_cell(shape, start.x, start.y)) {
        start.x++;
    }
    int32_t street_width = wr_get_corridor_width(pass->context);
    pass->corners.count = 0;
    wr_cell corner = start;
    wr_direction direction = WR_TO_EAST;
    do {
        /* The outline of a box advances by a whole side. */
        int32_t length = shape->cells    ? 1
                         : direction & 1 ? rect.bottom - rect.top
                                         : rect.right - rect.left;
        corner = wr_step_cell(corner, direction, length);
        if (!shape->cells || !has_cell_on_right(shape->cells, rect, corner, direction)) {
            direction = wr_rotate_clockwise(direction, 1);
        } else if (has_cell_on_right(shape->cells, rect, corner,
                                     wr_rotate_clockwise(direction, 3))) {
            direction = wr_rotate_clockwise(direction, 3);
        } else {
            continue;
        }
        wr_cell clamped = {WR_MIN(corner.x, pass->interior.right - street_width),
                           WR_MIN(corner.y, pass->interior.bottom - street_width)};
        if (!WR_PUSH(wr_get_pass_scratch(pass->context), &pass->corners, clamped)) {
            return false;
        }
    } while (!wr_are_cells_equal(corner, start));
    return true;
}

/* Carves `cell` of a thick level unless it is solid, would touch floor only diagonally, would
 * complete a 2x2 square, or would close a loop while `may_loop` is false. */
static void carve_street_tile(street_pass *pass, wr_cell cell, bool may_loop) {
    wr_bitmap *floor = &pass->context->level->floor;
    unsigned neighbors = wr_get_neighbor_mask(floor, cell);
    if (wr_is_cell_set(floor, cell) || wr_is_cell_set(&pass->masks->solid, cell) ||
        wr_get_diagonal_contacts(neighbors) || wr_get_completed_squares(neighbors)) {
        return;
    }
    uint32_t adjacent[4];
    size_t adjacent_count = 0;
    for (wr_direction direction = 0; direction < 4; direction++) {
        if (neighbors >> 2 * direction & 1) {
            uint32_t component =
                wr_find_component(&pass->components, wr_step_cell(cell, direction, 1));
            for (size_t i = 0; i < adjacent_count; i++) {
                if (adjacent[i] == component && !may_loop) {
                    return;
                }
            }
            adjacent[adjacent_count++] = component;
        }
    }
    while (adjacent_count > 0) {
        wr_unite_sets(&pass->components.sets, adjacent[--adjacent_count],
                      wr_get_run_index(&pass->components, cell));
    }
    wr_set_cell(floor, cell);
    wr_set_cell(&pass->masks->claimed, cell);
}

/* Carves the straight street between `from` and `to`. In a thin level, claims it and, if the ring
 * `is_closed`, adds its edges to `pass->street_edges`. */
static void carve_street_segment(street_pass *pass, wr_cell from, wr_cell to, bool is_closed) {
    wr_rect segment = wr_make_rect_from_cells(from, to);
    if (wr_is_routed(pass->context, pass->masks)) {
        /* No later pass breaks the loops that the streets of open rings form together. */
        if (is_closed || wr_allows_extra_loops(pass->context)) {
            wr_carve_mirrored_rect(
                pass->context->level, pass->masks,
                wr_get_swept_rect(from, to, wr_get_corridor_width(pass->context)));
        }
        return;
    }
    if (pass->context->level->is_thick) {
        while (!wr_are_cells_equal(from, to)) {
            from.x += (to.x > from.x) - (to.x < from.x);
            from.y += (to.y > from.y) - (to.y < from.y);
            carve_street_tile(pass, from, is_closed);
        }
        return;
    }
    wr_set_rect_cells(&pass->masks->claimed, segment);
    if (is_closed) {
        wr_side side = from.y == to.y ? WR_WEST : WR_NORTH;
        segment.left += side == WR_WEST;
        segment.top += side == WR_NORTH;
        wr_set_rect_cells(&pass->street_edges[side], segment);
    }
}

/* Carves the street around `ring`, which forms a loop only if `is_closed`. */
[[nodiscard]] static bool carve_ring(street_pass *pass, const wr_pending_room *ring,
                                     bool is_closed) {
    const wr_level_context *context = pass->context;
    wr_shape shape = wr_get_level_region_shape(context, ring->region);
    int64_t perimeter = (int64_t)(2 * (wr_get_box_width(shape.box) + wr_get_box_depth(shape.box)));
    if (!trace_street(pass, &shape) ||
        !wr_consume_budget(context->layout, &ring->element,
                           COST_PER_CELL * (perimeter + (int64_t)pass->corners.count))) {
        return false;
    }
    wr_rect off_border = wr_inflate_rect(pass->interior, -1);
    off_border.right -= context->extra_corridor_width;
    off_border.bottom -= context->extra_corridor_width;
    size_t corner_count = pass->corners.count;
    /* In a thick level the first corner determines where an open street has its gap. */
    size_t index = context->level->is_thick
                       ? wr_random_index(WR_DERIVE_NAMED_SEED(ring->element.seed, "street"),
                                         (uint32_t)corner_count)
                       : 0;
    for (size_t i = 0; i < corner_count; i++) {
        wr_cell from = pass->corners.items[index];
        index = index + 1 < corner_count ? index + 1 : 0;
        wr_cell to = pass->corners.items[index];
        /* A segment along the level's border leads nowhere unless it is part of a loop. */
        if (is_closed ||
            !wr_rect_is_empty(wr_intersect_rects(off_border, wr_make_rect_from_cells(from, to)))) {
            carve_street_segment(pass, from, to, is_closed);
        }
    }
    return true;
}

/* Opens `pass->street_edges` in a thin level, except those that border a walled cell. */
static void open_street_edges(const street_pass *pass) {
    wr_level *level = pass->context->level;
    const wr_bitmap *walled = &pass->masks->walled;
    for (int32_t y = 0; y < level->height; y++) {
        for (int32_t x = 0; x < level->width; x += 64) {
            uint64_t unwalled = ~wr_bitmap_get_clipped_word(walled, x, y);
            wr_bitmap_get_row(&level->west, y)[x / 64] |=
                wr_bitmap_get_row(&pass->street_edges[WR_WEST], y)[x / 64] & unwalled &
                ~wr_bitmap_get_clipped_word(walled, x - 1, y);
            wr_bitmap_get_row(&level->north, y)[x / 64] |=
                wr_bitmap_get_row(&pass->street_edges[WR_NORTH], y)[x / 64] & unwalled &
                ~wr_bitmap_get_clipped_word(walled, x, y - 1);
        }
    }
}

static bool is_ring_on_border(const wr_level_context *context, const wr_pending_room *ring) {
    wr_rect rect = wr_box_to_rect(wr_get_level_region_shape(context, ring->region).box);
    wr_rect interior = wr_get_level_interior(context->level);
    return (rect.left <= interior.left) | (rect.top <= interior.top) |
           (rect.right >= interior.right) | (rect.bottom >= interior.bottom);
}

/* Stores the indices of `rings` in `order`, those to close first, and returns how many to close, or
 * -1 if allocation fails. They are spaced evenly through the tree. A street along the border frames
 * the map like a box, so rings there are closed only to reach half of `loop_count`. */
[[nodiscard]] static int64_t choose_closed_rings(const wr_level_context *context,
                                                 const wr_pending_rooms *rings, int64_t loop_count,
                                                 uint32_t *order) {
    bool *is_on_border = WR_NEW(wr_get_pass_scratch(context), bool, rings->count);
    if (!is_on_border) {
        return -1;
    }
    /* `totals`, `quotas` and `accumulators` are indexed by whether a ring is on the border. */
    int64_t totals[2] = {0, 0};
    for (size_t i = 0; i < rings->count; i++) {
        is_on_border[i] = is_ring_on_border(context, &rings->items[i]);
        totals[is_on_border[i]]++;
    }
    int64_t quotas[2] = {WR_MAX(0, WR_MIN(loop_count, totals[0]))};
    quotas[1] = WR_MAX(0, WR_MIN((loop_count + 1) / 2 - quotas[0], totals[1]));
    wr_seed seed = WR_DERIVE_NAMED_SEED(context->element->seed, "rings");
    int64_t accumulators[] = {wr_random_index(seed, (uint32_t)totals[0]),
                              wr_random_index(seed, (uint32_t)totals[1])};
    int64_t next_slots[] = {quotas[0] + quotas[1], 0}; /* For open rings and for closed ones. */
    for (uint32_t i = 0; i < rings->count; i++) {
        int category = is_on_border[i];
        accumulators[category] += quotas[category];
        bool is_closed = accumulators[category] >= totals[category];
        accumulators[category] -= is_closed * totals[category];
        order[next_slots[is_closed]++] = i;
    }
    WR_ASSERT(next_slots[true] == quotas[0] + quotas[1]);
    return next_slots[true];
}

/* Returns whether the street of `ring` can be the loop of the quarter with index `quarter`: its
 * center is well inside, and no forum, maze or sketch interrupts it. */
static bool can_loop_quarter(const street_pass *pass, const wr_pending_room *ring, int quarter) {
    constexpr int32_t MARGIN = 2;
    wr_rect rect = wr_box_to_rect(wr_get_level_region_shape(pass->context, ring->region).box);
    wr_cell center = {(rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2};
    wr_rect street = {rect.left, rect.top, rect.right + 1, rect.bottom + 1};
    return wr_rect_has_cell(
               wr_inflate_rect(wr_get_quarter_rect(pass->context->level, quarter), -MARGIN),
               center) &&
           !wr_is_any_cell_set(&pass->masks->walled, street) &&
           !wr_is_any_cell_set(&pass->masks->solid, street);
}

/* Returns the position in `order`, from `first`, of the ring to close for `quarter`, or the ring
 * count if there is none. One of the first `closed_count` is best, and then one off the border. */
static size_t find_quarter_ring(const street_pass *pass, const wr_pending_rooms *rings,
                                const uint32_t *order, size_t first, int64_t closed_count,
                                int quarter) {
    size_t found = rings->count;
    for (size_t i = first; i < rings->count; i++) {
        const wr_pending_room *ring = &rings->items[order[i]];
        if (can_loop_quarter(pass, ring, quarter)) {
            if ((int64_t)i < closed_count || !is_ring_on_border(pass->context, ring)) {
                return i;
            }
            found = WR_MIN(found, i);
        }
    }
    return found;
}

/* Moves a ring for each quarter to the front of `order`, whose first `*closed_count` rings are to
 * be closed. Adjusts that count so that one of `loop_count` is left for a shortcut in each quarter
 * that has no such ring. Returns the quarters that have one. */
static unsigned close_ring_in_each_quarter(const street_pass *pass, const wr_pending_rooms *rings,
                                           int64_t loop_count, uint32_t *order,
                                           int64_t *closed_count) {
    unsigned quarters = 0;
    size_t count = 0;
    for (int quarter = 0; quarter < WR_QUARTER_COUNT; quarter++) {
        size_t position = find_quarter_ring(pass, rings, order, count, *closed_count, quarter);
        if (position < rings->count) {
            uint32_t ring = order[position];
            order[position] = order[count];
            order[count++] = ring;
            quarters |= 1U << quarter;
        }
    }
    int64_t shortcut_count = WR_QUARTER_COUNT - (int64_t)count;
    *closed_count = WR_MAX((int64_t)count, WR_MIN(*closed_count, loop_count - shortcut_count));
    return quarters;
}

/* Returns the number of districts with a road on every side, each of which is a loop. */
static int64_t count_road_loops(const wr_districts *districts) {
    return WR_MAX((int64_t)districts->roads[WR_X].count - 1, 0) *
           WR_MAX((int64_t)districts->roads[WR_Y].count - 1, 0);
}

/* Initializes `pass->components` for a thick level, or `pass->street_edges` for a thin one. */
[[nodiscard]] static bool init_street_pass(street_pass *pass) {
    wr_arena *scratch = wr_get_pass_scratch(pass->context);
    const wr_level *level = pass->context->level;
    return level->is_thick
               ? wr_find_floor_components(level, scratch, &pass->components, &(size_t){0})
               : wr_bitmap_init(&pass->street_edges[WR_WEST], scratch, level->width,
                                level->height) &&
                     wr_bitmap_init(&pass->street_edges[WR_NORTH], scratch, level->width,
                                    level->height);
}

bool wr_carve_streets(const wr_level_context *context, wr_cell_masks *masks,
                      const wr_districts *districts, unsigned *looped_quarters,
                      bool *may_have_dead_ends) {
    const wr_pending_rooms *rings = &districts->rings;
    street_pass pass = {context, masks, .interior = wr_get_level_interior(context->level)};
    uint32_t *order = WR_NEW(wr_get_pass_scratch(context), uint32_t, rings->count);
    if (!order || !wr_consume_budget_per_cell(context, COST_PER_CELL) ||
        !wr_ensure_mask(context, &masks->claimed) || !init_street_pass(&pass)) {
        return false;
    }
    *may_have_dead_ends = !wr_is_routed(context, masks);
    int64_t loop_count = wr_get_requested_loop_count(context) - count_road_loops(districts);
    int64_t closed_count = choose_closed_rings(context, rings, loop_count, order);
    bool ok = closed_count >= 0;
    if (ok && loop_count >= WR_QUARTER_COUNT) {
        *looped_quarters =
            close_ring_in_each_quarter(&pass, rings, loop_count, order, &closed_count);
    }
    for (size_t i = 0; ok && i < rings->count; i++) {
        ok = carve_ring(&pass, &rings->items[order[i]], (int64_t)i < closed_count);
    }
    if (!context->level->is_thick) {
        open_street_edges(&pass);
    }
    return ok;
}
