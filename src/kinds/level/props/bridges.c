/* Kruskal's algorithm joins the dry components by the best straight spans. Any that remain apart
 * are joined by a causeway, which may bend. */
#include "kinds/level/props/bridges.h"

#include "base/sort.h"
#include "base/union_find.h"
#include "kinds/level/props/clearance.h"

static constexpr int64_t COST_PER_CELL = 12;

/* The most cells of a cut-off component that is covered instead of bridged. */
static constexpr uint32_t MAX_POCKET_AREA = 4;

/* The uses of a cell that terrain never covers. */
static constexpr unsigned DRY_USES =
    WR_USE_OUTSIDE | WR_USE_PROP | WR_USE_TERRAIN | WR_USE_BRIDGE | WR_USE_FEATURE | WR_USE_PORTAL;

static constexpr uint32_t NO_COMPONENT = UINT32_MAX;

/* A run of covered cells between two dry ones. */
typedef struct span {
    uint32_t first; /* The site index of its west or north cell. */
    uint32_t length;
    wr_axis axis;
} span;

typedef struct bridge_builder {
    wr_site *site;
    wr_arena *scratch;
    bool *is_covered;
    bool *is_deck;
    uint32_t *components; /* For each dry free cell; NO_COMPONENT for the others. */
    wr_union_find sets;   /* Of the components. */
    uint32_t component_count;
    uint32_t set_count; /* Excludes the covered pockets. */
    WR_ARRAY(span) bridges;
    wr_bridge_list wide_bridges; /* Their cells are not covered. */
    bool reveals_secret;
} bridge_builder;

/* Returns whether the cell `index` is free floor that the new terrain leaves dry. */
static bool is_dry(const bridge_builder *builder, uint32_t index) {
    return !builder->is_covered[index] &
           !(builder->site->cells[index].uses & (WR_USE_OUTSIDE | WR_USE_BLOCKED));
}

/* Labels the dry component of `start` with the next component number. Leaves its cells in the
 * site's queue, and returns their count. */
static uint32_t label_component(bridge_builder *builder, uint32_t start) {
    wr_site *site = builder->site;
    uint32_t component = builder->component_count++;
    uint32_t count = 0;
    builder->set_count++;
    builder->components[start] = component;
    site->queue[count++] = start;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = site->queue[i];
        for (wr_direction direction = 0; direction < 4; direction++) {
            uint32_t next = wr_follow_site_exit(site, index, direction);
            bool is_new = is_dry(builder, next) & (builder->components[next] == NO_COMPONENT);
            builder->components[next] -= is_new * (NO_COMPONENT - component);
            site->queue[count] = next;
            count += is_new;
        }
    }
    return count;
}

/* Covers the component whose `count` cells are in the site's queue, unless it has a use. */
static void cover_pocket(bridge_builder *builder, uint32_t count) {
    const wr_site *site = builder->site;
    unsigned uses = 0;
    for (uint32_t i = 0; i < count; i++) {
        uses |= site->cells[site->queue[i]].uses;
    }
    builder->set_count -= !(uses & DRY_USES);
    for (uint32_t i = 0; !(uses & DRY_USES) && i < count; i++) {
        builder->reveals_secret |= (uses & WR_USE_SECRET_PORTAL) != 0;
        builder->is_covered[site->queue[i]] = true;
        builder->components[site->queue[i]] = NO_COMPONENT;
    }
}

/* Labels every dry component, and covers the pockets if `covers_pockets`. */
static void label_components(bridge_builder *builder, bool covers_pockets) {
    uint32_t cell_count = builder->site->cell_count;
    memset(builder->components, 0xff, cell_count * sizeof *builder->components);
    for (uint32_t i = 0; i < cell_count; i++) {
        if (is_dry(builder, i) & (builder->components[i] == NO_COMPONENT)) {
            uint32_t count = label_component(builder, i);
            if (covers_pockets && count <= MAX_POCKET_AREA) {
                cover_pocket(builder, count);
            }
        }
    }
}

/* Unites the components of the cells `a` and `b`. Returns false if they are united already. */
static bool join_components(bridge_builder *builder, uint32_t a, uint32_t b) {
    bool is_joined = wr_unite_sets(&builder->sets, builder->components[a], builder->components[b]);
    builder->set_count -= is_joined;
    return is_joined;
}

/* Returns the direction in which the cells of a span along `axis` are counted. */
static wr_direction get_forward_direction(wr_axis axis) {
    return axis == WR_X ? WR_TO_EAST : WR_TO_SOUTH;
}

/* Returns the site index of the cell `offset` steps after the first of `run`. The banks are at -1
 * and at its length. */
static uint32_t get_span_cell(const wr_site *site, span run, int64_t offset) {
    return (uint32_t)(run.first + offset * (run.axis == WR_X ? 1 : site->width));
}

/* Returns the span that starts after the dry cell `bank`. Its length is 0 if a wall or a pillar is
 * in the way, or it ends on the same component. */
static span find_span(const bridge_builder *builder, uint32_t bank, wr_axis axis) {
    const wr_site *site = builder->site;
    wr_direction direction = get_forward_direction(axis);
    span run = {wr_step_site_index(site, bank, direction), 0, axis};
    for (uint32_t index = bank; site->cells[index].exits >> direction & 1; run.length++) {
        index = wr_step_site_index(site, index, direction);
        if (site->cells[index].uses & (WR_USE_PILLAR | WR_USE_BLOCKED)) {
            break;
        }
        if (!builder->is_covered[index]) {
            return builder->components[index] != builder->components[bank] ? run : (span){};
        }
    }
    return (span){};
}

/* Returns the sort key of `run`. The best span is short, and has terrain on both of its sides. */
static uint64_t rate_span(const bridge_builder *builder, span run, wr_seed seed) {
    const wr_site *site = builder->site;
    uint64_t cost = 2 * (uint64_t)run.length;
    for (uint32_t i = 0; i < run.length; i++) {
        uint32_t index = get_span_cell(site, run, i);
        for (unsigned turns = 1; turns < 4; turns += 2) {
            wr_direction side = wr_rotate_clockwise(get_forward_direction(run.axis), turns);
            cost += !(site->cells[index].exits >> side & 1)                       ? 5
                    : !builder->is_covered[wr_step_site_index(site, index, side)] ? 3
                                                                                  : 0;
        }
    }
    return cost << 32 | wr_derive_seed(seed, 2 * (uint64_t)run.first + run.axis) >> 32;
}

/* Makes `run` a bridge, unless it crosses one or its banks are connected. */
[[nodiscard]] static bool try_span(bridge_builder *builder, span run) {
    const wr_site *site = builder->site;
    for (uint32_t i = 0; i < run.length; i++) {
        if (builder->is_deck[get_span_cell(site, run, i)]) {
            return true;
        }
    }
    uint32_t near_bank = get_span_cell(site, run, -1);
    if (!join_components(builder, near_bank, get_span_cell(site, run, run.length))) {
        return true;
    }
    for (uint32_t i = 0; i < run.length; i++) {
        builder->is_deck[get_span_cell(site, run, i)] = true;
        builder->components[get_span_cell(site, run, i)] = builder->components[near_bank];
    }
    return WR_PUSH(builder->scratch, &builder->bridges, run);
}

[[nodiscard]] static bool build_bridges(bridge_builder *builder, wr_seed seed) {
    WR_ARRAY(span) spans = {};
    WR_ARRAY(wr_sort_entry) order = {};
    bool ok = true;
    for (uint32_t i = 0; ok && i < builder->site->cell_count; i++) {
        for (wr_axis axis = WR_X; ok && axis <= WR_Y && is_dry(builder, i); axis++) {
            span run = find_span(builder, i, axis);
            ok = run.length == 0 ||
                 (WR_PUSH(builder->scratch, &order,
                          (wr_sort_entry){rate_span(builder, run, seed), (uint32_t)spans.count}) &&
                  WR_PUSH(builder->scratch, &spans, run));
        }
    }
    ok = ok && wr_sort_entries(order.items, order.count, builder->scratch);
    for (size_t i = 0; ok && i < spans.count; i++) {
        ok = try_span(builder, spans.items[order.items[i].index]);
    }
    return ok;
}

/* Uncovers the path from the cell `index` along `sources` to dry floor or a bridge. */
static void uncover_path(bridge_builder *builder, const uint32_t *sources, uint32_t index) {
    for (; builder->is_covered[index] && !builder->is_deck[index]; index = sources[index]) {
        builder->is_covered[index] = false;
    }
}

/* Grows every component into the terrain, and uncovers the paths along which two that are apart
 * meet. */
[[nodiscard]] static bool build_causeways(bridge_builder *builder) {
    wr_site *site = builder->site;
    uint32_t *sources = WR_NEW(builder->scratch, uint32_t, site->cell_count);
    uint32_t count = 0;
    for (uint32_t i = 0; sources && i < site->cell_count; i++) {
        if (builder->components[i] != NO_COMPONENT) {
            site->queue[count++] = i;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = site->queue[i];
        for (wr_direction direction = 0; direction < 4; direction++) {
            uint32_t next = wr_step_site_index(site, index, direction);
            if (!(site->cells[index].exits >> direction & 1) ||
                site->cells[next].uses & WR_USE_BLOCKED) {
                continue;
            }
            if (builder->components[next] == NO_COMPONENT) {
                builder->components[next] = builder->components[index];
                sources[next] = index;
                site->queue[count++] = next;
            } else if (join_components(builder, index, next)) {
                uncover_path(builder, sources, index);
                uncover_path(builder, sources, next);
            }
        }
    }
    return sources != NULL;
}

/* Appends the covered cells to `terrain`, and the bridges too unless there are no such cells. */
[[nodiscard]] static bool commit_terrain(const bridge_builder *builder, wr_terrain *terrain) {
    wr_site *site = builder->site;
    wr_arena *arena = site->context->layout->arena;
    size_t previous_count = terrain->cells.count;
    bool ok = true;
    for (uint32_t i = 0; ok && i < site->cell_count; i++) {
        if (builder->is_covered[i] && !builder->is_deck[i]) {
            wr_add_site_uses(site, i,
                             WR_USE_TERRAIN | (terrain->blocks_movement ? WR_USE_BLOCKED : 0));
            ok = WR_PUSH(arena, &terrain->cells, wr_get_site_position(site, i));
        }
    }
    for (size_t i = 0; ok && terrain->cells.count > previous_count && i < builder->bridges.count;
         i++) {
        span run = builder->bridges.items[i];
        for (int64_t offset = -1; offset <= run.length; offset++) {
            wr_add_site_uses(site, get_span_cell(site, run, offset), WR_USE_BRIDGE);
        }
        wr_cell last = wr_get_site_position(site, get_span_cell(site, run, run.length - 1));
        wr_rect rect = wr_make_rect_from_cells(wr_get_site_position(site, run.first), last);
        ok = WR_PUSH(arena, &terrain->bridges, (wr_bridge){rect, run.axis});
    }
    for (size_t i = 0;
         ok && terrain->cells.count > previous_count && i < builder->wide_bridges.count; i++) {
        wr_bridge bridge = builder->wide_bridges.items[i];
        for (uint32_t index = 0; index < site->cell_count; index++) {
            if (wr_rect_has_cell(bridge.rect, wr_get_site_position(site, index))) {
                wr_add_site_uses(site, index, WR_USE_BRIDGE);
            }
        }
        ok = WR_PUSH(arena, &terrain->bridges, bridge);
    }
    return ok;
}

bool wr_cover_site(wr_site *site, bool *is_covered, bool is_authored, wr_seed seed,
                   wr_terrain *terrain) {
    wr_arena *scratch = wr_get_pass_scratch(site->context);
    bridge_builder builder = {.site = site,
                              .scratch = scratch,
                              .is_covered = is_covered,
                              .is_deck = WR_NEW_ZEROED(scratch, bool, site->cell_count),
                              .components = WR_NEW(scratch, uint32_t, site->cell_count)};
    if (!builder.is_deck || !builder.components ||
        !wr_union_find_init(&builder.sets, scratch, site->cell_count) ||
        !wr_consume_level_budget(site->context, COST_PER_CELL * site->cell_count)) {
        return false;
    }
    bool has_cells = false;
    for (uint32_t i = 0; i < site->cell_count; i++) {
        is_covered[i] &= !(site->cells[i].uses & DRY_USES);
        if (is_covered[i] && terrain->blocks_movement &&
            site->cells[i].uses & WR_USE_SECRET_PORTAL) {
            is_covered[i] = false;
            builder.reveals_secret = !is_authored;
        }
        has_cells |= is_covered[i];
    }
    if (has_cells && terrain->blocks_movement) {
        bool is_passable = true;
        if (site->context->extra_corridor_width > 0 &&
            !wr_build_wide_bridges(site, is_covered, &builder.wide_bridges, &is_passable)) {
            return false;
        }
        if (!is_passable) {
            return true;
        }
        label_components(&builder, !is_authored);
        if ((builder.set_count > 1 && !build_bridges(&builder, seed)) ||
            (builder.set_count > 1 && !build_causeways(&builder))) {
            return false;
        }
    }
    return builder.reveals_secret || commit_terrain(&builder, terrain);
}
