#include "kinds/level/props/clearance.h"

#include "base/sort.h"
#include "base/union_find.h"
#include "kinds/level/grid/clearance.h"

static constexpr int64_t COST_PER_CELL = 12;

/* The positions of a body that overlap a site. The arrays are by anchor, in `window`. */
typedef struct body_grid {
    const wr_site *site;
    wr_arena *scratch;
    int32_t width; /* Of the body. */
    wr_rect window;
    uint32_t anchor_count;
    bool *is_blocked; /* By cell. */
    bool *fits;
    wr_union_find sets; /* The anchors between which the body can walk. */
    wr_cell_list terminals;
} body_grid;

static uint32_t get_index(const body_grid *grid, wr_cell cell) {
    return (uint32_t)((cell.y - grid->window.top) * (grid->window.right - grid->window.left) +
                      cell.x - grid->window.left);
}

static wr_cell get_position(const body_grid *grid, uint32_t index) {
    int32_t column_count = grid->window.right - grid->window.left;
    return (wr_cell){grid->window.left + (int32_t)index % column_count,
                     grid->window.top + (int32_t)index / column_count};
}

static bool does_fit(const body_grid *grid, wr_cell anchor) {
    return wr_rect_has_cell(grid->window, anchor) && grid->fits[get_index(grid, anchor)];
}

/* Returns the number of cells of the body at `anchor` that have any of `uses`. */
static int32_t count_uses(const body_grid *grid, wr_cell anchor, unsigned uses) {
    int32_t count = 0;
    for (int32_t y = 0; y < grid->width; y++) {
        for (int32_t x = 0; x < grid->width; x++) {
            count += (wr_get_site_cell(grid->site, (wr_cell){anchor.x + x, anchor.y + y}).uses &
                      uses) != 0;
        }
    }
    return count;
}

/* Computes `fits` and `sets` from `is_blocked`. Returns false after reporting an error. */
[[nodiscard]] static bool connect_anchors(body_grid *grid) {
    const wr_level_context *context = grid->site->context;
    grid->fits = wr_find_body_anchors(context->level, grid->window, grid->is_blocked, grid->width,
                                      grid->scratch);
    if (!grid->fits || !wr_union_find_init(&grid->sets, grid->scratch, grid->anchor_count)) {
        return false;
    }
    for (uint32_t i = 0; i < grid->anchor_count; i++) {
        wr_cell anchor = get_position(grid, i);
        grid->fits[i] =
            grid->fits[i] && count_uses(grid, anchor, WR_USE_OUTSIDE) < grid->width * grid->width;
        for (wr_direction direction = 0; grid->fits[i] && direction < 2; direction++) {
            wr_cell next = wr_step_cell(anchor, direction, 1);
            if (does_fit(grid, next)) {
                wr_unite_sets(&grid->sets, i, get_index(grid, next));
            }
        }
    }
    return wr_consume_level_budget(context, COST_PER_CELL * grid->anchor_count);
}

/* Returns whether the body fits at `anchor` or one step from it with a part outside the site. */
static bool is_at_portal(const body_grid *grid, wr_cell anchor) {
    bool is_found = count_uses(grid, anchor, WR_USE_OUTSIDE) > 0;
    for (wr_direction direction = 0; !is_found && direction < 4; direction++) {
        wr_cell next = wr_step_cell(anchor, direction, 1);
        is_found = does_fit(grid, next) && count_uses(grid, next, WR_USE_OUTSIDE) > 0;
    }
    return is_found;
}

/* Appends to the terminals a position of the body that covers `cell`, in the largest set that has
 * one. Returns false if allocation fails. */
[[nodiscard]] static bool add_feature_terminal(body_grid *grid, wr_cell cell) {
    size_t max_size = 0;
    wr_cell best = {};
    for (int32_t i = 0; i < grid->width * grid->width; i++) {
        wr_cell anchor = {cell.x - i % grid->width, cell.y - i / grid->width};
        size_t size =
            does_fit(grid, anchor) ? wr_get_set_size(&grid->sets, get_index(grid, anchor)) : 0;
        best = size > max_size ? anchor : best;
        max_size = WR_MAX(max_size, size);
    }
    return max_size == 0 || WR_PUSH(grid->scratch, &grid->terminals, best);
}

/* Initializes `*grid` in scratch memory for `site` as it is. Returns false after reporting an
 * error. */
[[nodiscard]] static bool init_body_grid(body_grid *grid, const wr_site *site) {
    const wr_level_context *context = site->context;
    const wr_level *level = context->level;
    wr_rect window = wr_intersect_rects(wr_inflate_rect(site->rect, context->extra_corridor_width),
                                        (wr_rect){0, 0, level->width, level->height});
    *grid = (body_grid){site, wr_get_pass_scratch(context), wr_get_corridor_width(context), window,
                        (uint32_t)((window.right - window.left) * (window.bottom - window.top))};
    grid->is_blocked = WR_NEW(grid->scratch, bool, grid->anchor_count);
    for (uint32_t i = 0; grid->is_blocked && i < grid->anchor_count; i++) {
        grid->is_blocked[i] =
            site->plan->uses[wr_get_cell_index(level, get_position(grid, i))] & WR_USE_BLOCKED;
    }
    bool ok = grid->is_blocked && connect_anchors(grid);
    for (uint32_t i = 0; ok && i < grid->anchor_count; i++) {
        wr_cell cell = get_position(grid, i);
        ok = (!grid->fits[i] || !is_at_portal(grid, cell) ||
              WR_PUSH(grid->scratch, &grid->terminals, cell)) &&
             (!(wr_get_site_cell(site, cell).uses & WR_USE_FEATURE) ||
              add_feature_terminal(grid, cell));
    }
    return ok;
}

/* Stores in `*count` the number of sets that have a terminal, or SIZE_MAX if a terminal is blocked.
 * Returns false if allocation fails. */
[[nodiscard]] static bool count_terminal_sets(body_grid *grid, size_t *count) {
    bool *is_counted = WR_NEW_ZEROED(grid->scratch, bool, grid->anchor_count);
    *count = 0;
    for (size_t i = 0; is_counted && i < grid->terminals.count && *count != SIZE_MAX; i++) {
        uint32_t index = get_index(grid, grid->terminals.items[i]);
        uint32_t set = wr_find_set(&grid->sets, index);
        *count = grid->fits[index] ? *count + !is_counted[set] : SIZE_MAX;
        is_counted[set] = true;
    }
    return is_counted != NULL;
}

bool wr_test_clearance(const wr_site *site, wr_rect rect, bool *is_safe) {
    wr_arena *scratch = wr_get_pass_scratch(site->context);
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    body_grid grid;
    size_t previous_count = 0, count = 0;
    bool ok = init_body_grid(&grid, site) && count_terminal_sets(&grid, &previous_count);
    for (uint32_t i = 0; ok && i < grid.anchor_count; i++) {
        grid.is_blocked[i] |= wr_rect_has_cell(rect, get_position(&grid, i));
    }
    ok = ok && connect_anchors(&grid) && count_terminal_sets(&grid, &count);
    *is_safe &= count <= previous_count;
    wr_arena_rewind(scratch, mark);
    return ok;
}

/* Clears the cells of `rect` that are in the site of `grid` in `is_covered`. Returns whether any
 * was set. */
static bool uncover_rect(const body_grid *grid, bool *is_covered, wr_rect rect) {
    bool was_covered = false;
    rect = wr_intersect_rects(rect, grid->site->rect);
    for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            bool *flag = &is_covered[wr_get_site_index(grid->site, cell)];
            was_covered |= *flag;
            *flag = false;
        }
    }
    return was_covered;
}

/* A straight way over terrain between two anchors at which the body fits. */
typedef struct wide_span {
    wr_cell from, to;
    wr_bridge bridge;
} wide_span;

/* Stores in `*span` the span from `anchor` along `axis`. Returns false if there is none, or if its
 * deck would leave the site or cover anything but the new terrain and free floor. */
[[nodiscard]] static bool find_wide_span(const body_grid *grid, wr_cell anchor, wr_axis axis,
                                         wide_span *span) {
    constexpr unsigned TAKEN_USES = WR_USE_OUTSIDE | WR_USE_PROP | WR_USE_TERRAIN | WR_USE_BRIDGE |
                                    WR_USE_PILLAR | WR_USE_FEATURE;
    wr_direction direction = axis == WR_X ? WR_TO_EAST : WR_TO_SOUTH;
    wr_cell to = wr_step_cell(anchor, direction, 1);
    while (wr_rect_has_cell(grid->window, to) && !does_fit(grid, to)) {
        to = wr_step_cell(to, direction, 1);
    }
    wr_cell first = wr_step_cell(anchor, direction, grid->width);
    wr_rect deck = {first.x, first.y, axis == WR_X ? to.x : to.x + grid->width,
                    axis == WR_Y ? to.y : to.y + grid->width};
    *span = (wide_span){anchor, to, {deck, axis}};
    if (!does_fit(grid, to) || wr_rect_is_empty(deck)) {
        return false;
    }
    unsigned uses = 0;
    for (wr_cell cell = {0, deck.top}; cell.y < deck.bottom; cell.y++) {
        for (cell.x = deck.left; cell.x < deck.right; cell.x++) {
            uses |= wr_get_site_cell(grid->site, cell).uses;
        }
    }
    return !(uses & TAKEN_USES) &&
           wr_is_rect_open(grid->site->context->level, wr_get_swept_rect(anchor, to, grid->width));
}

/* Returns the sort key of `span`. The best is short, and near the middle of the site. */
static uint64_t rate_wide_span(const body_grid *grid, wide_span span) {
    wr_rect deck = span.bridge.rect, site = grid->site->rect;
    int32_t offset = span.bridge.axis == WR_X ? deck.top + deck.bottom - site.top - site.bottom
                                              : deck.left + deck.right - site.left - site.right;
    return (uint64_t)(span.to.x - span.from.x + span.to.y - span.from.y) << 32 |
           (uint32_t)WR_MAX(offset, -offset);
}

/* Joins the sets of `grid` by the best spans that cross no other, and appends them to `*bridges`.
 * Returns false if allocation fails. */
[[nodiscard]] static bool join_banks(body_grid *grid, wr_bridge_list *bridges) {
    WR_ARRAY(wide_span) spans = {};
    WR_ARRAY(wr_sort_entry) order = {};
    bool ok = true;
    for (uint32_t i = 0; ok && i < 2 * grid->anchor_count; i++) {
        wide_span span;
        ok = !grid->fits[i / 2] ||
             !find_wide_span(grid, get_position(grid, i / 2), (wr_axis)(i % 2), &span) ||
             (WR_PUSH(grid->scratch, &order,
                      (wr_sort_entry){rate_wide_span(grid, span), (uint32_t)spans.count}) &&
              WR_PUSH(grid->scratch, &spans, span));
    }
    ok = ok && wr_sort_entries(order.items, order.count, grid->scratch);
    for (size_t i = 0; ok && i < spans.count; i++) {
        wide_span span = spans.items[order.items[i].index];
        bool is_crossed = false;
        for (size_t j = 0; j < bridges->count; j++) {
            is_crossed |=
                !wr_rect_is_empty(wr_intersect_rects(bridges->items[j].rect, span.bridge.rect));
        }
        ok = is_crossed ||
             !wr_unite_sets(&grid->sets, get_index(grid, span.from), get_index(grid, span.to)) ||
             WR_PUSH(grid->scratch, bridges, span.bridge);
    }
    return ok;
}

bool wr_build_wide_bridges(const wr_site *site, bool *is_covered, wr_bridge_list *bridges,
                           bool *is_passable) {
    body_grid grid;
    size_t previous_count = 0, count = 0;
    if (!init_body_grid(&grid, site) || !count_terminal_sets(&grid, &previous_count)) {
        return false;
    }
    bool marks_secret = false;
    for (size_t i = 0; i < grid.terminals.count; i++) {
        wr_cell anchor = grid.terminals.items[i];
        marks_secret |= uncover_rect(&grid, is_covered, wr_get_body_rect(anchor, grid.width)) &&
                        count_uses(&grid, anchor, WR_USE_SECRET_PORTAL) > 0;
    }
    for (uint32_t i = 0; i < site->cell_count; i++) {
        grid.is_blocked[get_index(&grid, wr_get_site_position(site, i))] |= is_covered[i];
    }
    if (!connect_anchors(&grid) || !join_banks(&grid, bridges) ||
        !count_terminal_sets(&grid, &count)) {
        return false;
    }
    for (size_t i = 0; i < bridges->count; i++) {
        uncover_rect(&grid, is_covered, bridges->items[i].rect);
    }
    *is_passable = !marks_secret && count <= previous_count;
    return true;
}
