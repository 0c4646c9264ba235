#include "kinds/level/text/streets.h"

#include <string.h>

#include "base/sort.h"
#include "kinds/level/grid/cell_set.h"
#include "kinds/level/grid/rect.h"
#include "layout/text.h"

/* In cells. A name fits along a street of this length. */
static constexpr int32_t MIN_STREET_LENGTH = 7;

static constexpr int64_t COST_PER_CELL = 2;

/* A maximal line of connected cells of one passage. */
typedef struct passage_run {
    wr_cell start;
    int32_t length;
    wr_direction direction; /* East or south. */
} passage_run;

typedef struct street_finder {
    const wr_level *level;
    const wr_room_graph *graph;
    wr_arena *arena;
    WR_ARRAY(passage_run) runs;
    wr_bitmap claimed[2]; /* By `direction & 1`: the cells of the streets along that axis. */
} street_finder;

/* Returns whether `cell`, which is inside `level`, belongs to a passage. */
static inline bool is_passage_cell(const wr_level *level, const wr_room_graph *graph,
                                   wr_cell cell) {
    uint32_t node = graph->cell_nodes[wr_get_cell_index(level, cell)];
    return node != WR_NO_GRAPH_NODE && node >= level->rooms.count;
}

/* Returns whether a step from `cell` in `direction` stays in the same node of `graph`. */
static inline bool can_continue(const wr_level *level, const wr_room_graph *graph, wr_cell cell,
                                wr_direction direction) {
    wr_cell next = wr_step_cell(cell, direction, 1);
    return wr_level_is_floor(level, next.x, next.y) &&
           graph->cell_nodes[wr_get_cell_index(level, next)] ==
               graph->cell_nodes[wr_get_cell_index(level, cell)] &&
           wr_can_step(level, cell, direction);
}

/* Adds the long runs in `direction` of the line of `cell_count` cells that starts at `origin`.
 * Returns false if allocation fails. */
[[nodiscard]] static bool collect_runs(street_finder *finder, wr_cell origin, int32_t cell_count,
                                       wr_direction direction) {
    for (int32_t offset = 0; offset + MIN_STREET_LENGTH <= cell_count;) {
        passage_run run = {wr_step_cell(origin, direction, offset), 1, direction};
        bool is_passage = is_passage_cell(finder->level, finder->graph, run.start);
        while (is_passage &&
               can_continue(finder->level, finder->graph,
                            wr_step_cell(run.start, direction, run.length - 1), direction)) {
            run.length++;
        }
        if (run.length >= MIN_STREET_LENGTH && !WR_PUSH(finder->arena, &finder->runs, run)) {
            return false;
        }
        offset += run.length;
    }
    return true;
}

/* Returns whether no street along the axis of `run` has any of its cells. */
static bool is_unclaimed(const street_finder *finder, passage_run run) {
    for (int32_t i = 0; i < run.length; i++) {
        wr_cell cell = wr_step_cell(run.start, run.direction, i);
        if (wr_bitmap_get_bit(&finder->claimed[run.direction & 1], cell.x, cell.y)) {
            return false;
        }
    }
    return true;
}

/* Returns the farthest line parallel to `run` towards `side` up to which every cell is open and
 * unclaimed. */
static passage_run widen_run(const street_finder *finder, passage_run run, wr_direction side) {
    for (;;) {
        for (int32_t i = 0; i < run.length; i++) {
            wr_cell cell = wr_step_cell(run.start, run.direction, i);
            if (!can_continue(finder->level, finder->graph, cell, side)) {
                return run;
            }
        }
        passage_run next = {wr_step_cell(run.start, side, 1), run.length, run.direction};
        if (!is_unclaimed(finder, next)) {
            return run;
        }
        run = next;
    }
}

/* Claims the street that contains `run`, and returns its cells. */
static wr_rect claim_street(street_finder *finder, passage_run run) {
    passage_run first = widen_run(finder, run, wr_rotate_clockwise(run.direction, 1));
    passage_run last = widen_run(finder, run, wr_rotate_clockwise(run.direction, 3));
    wr_rect rect = wr_make_rect_from_cells(first.start,
                                           wr_step_cell(last.start, run.direction, run.length - 1));
    wr_set_rect_cells(&finder->claimed[run.direction & 1], rect);
    return rect;
}

/* Collects the runs of the level, and returns their order by descending length, or NULL if
 * allocation fails. */
[[nodiscard]] static const wr_sort_entry *find_sorted_runs(street_finder *finder) {
    const wr_level *level = finder->level;
    bool ok = true;
    for (int32_t y = 0; ok && y < level->height; y++) {
        ok = collect_runs(finder, (wr_cell){0, y}, level->width, WR_TO_EAST);
    }
    for (int32_t x = 0; ok && x < level->width; x++) {
        ok = collect_runs(finder, (wr_cell){x, 0}, level->height, WR_TO_SOUTH);
    }
    wr_sort_entry *order = ok ? WR_NEW(finder->arena, wr_sort_entry, finder->runs.count) : NULL;
    for (uint32_t i = 0; order && i < finder->runs.count; i++) {
        order[i] = (wr_sort_entry){(uint64_t)(INT32_MAX - finder->runs.items[i].length), i};
    }
    return order && wr_sort_entries(order, finder->runs.count, finder->arena) ? order : NULL;
}

/* The `get_fact` callback of a street, whose `state` is its width as an int32_t. */
static bool get_street_fact(const void *state, wr_fact fact, wr_fact_value *value) {
    value->number = *(const int32_t *)state;
    return fact.subject == WR_SUBJECT_STREET;
}

/* Sets the name of `street`, which contains `run`. Returns false on error. */
[[nodiscard]] static bool name_street(const wr_level_context *context, passage_run run,
                                      wr_street *street) {
    wr_rect rect = street->rect;
    int32_t width = WR_MIN(rect.right - rect.left, rect.bottom - rect.top);
    wr_seed seed =
        wr_derive_seed(WR_DERIVE_NAMED_SEED(context->element->seed, "street") + run.direction,
                       wr_get_cell_index(context->level, run.start));
    wr_text_subject subject = {seed, get_street_fact, &width};
    wr_element element = wr_reseed_element(context->element, seed);
    return wr_compose_joined_text(context->layout, &subject, &element, &(wr_element){},
                                  WR_P_STREET_NAME, &street->name);
}

bool wr_name_streets(const wr_level_context *context, const wr_room_graph *graph) {
    wr_level *level = context->level;
    street_finder finder = {.level = level, .graph = graph, .arena = wr_get_pass_scratch(context)};
    bool ok = wr_consume_budget_per_cell(context, COST_PER_CELL) &&
              wr_bitmap_init(&finder.claimed[0], finder.arena, level->width, level->height) &&
              wr_bitmap_init(&finder.claimed[1], finder.arena, level->width, level->height);
    const wr_sort_entry *order = ok ? find_sorted_runs(&finder) : NULL;
    ok = order != NULL;
    for (size_t i = 0; ok && i < finder.runs.count; i++) {
        passage_run run = finder.runs.items[order[i].index];
        if (!is_unclaimed(&finder, run)) {
            continue;
        }
        wr_street street = {.rect = claim_street(&finder, run)};
        ok = name_street(context, run, &street) &&
             (!street.name || WR_PUSH(context->layout->arena, &level->streets, street));
    }
    return ok;
}

const uint32_t *wr_find_nearest_streets(const wr_level *level, const wr_room_graph *graph,
                                        wr_arena *arena) {
    uint32_t *streets = WR_NEW(arena, uint32_t, wr_get_level_area(level));
    wr_cell *queue = WR_NEW(arena, wr_cell, wr_get_level_area(level));
    if (!streets || !queue) {
        return NULL;
    }
    memset(streets, 0xff, wr_get_level_area(level) * sizeof *streets);
    size_t count = 0;
    for (uint32_t i = 0; i < level->streets.count; i++) {
        wr_rect rect = level->streets.items[i].rect;
        for (wr_cell cell = {rect.left, rect.top}; cell.y < rect.bottom; cell.y++) {
            for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
                uint32_t *street = &streets[wr_get_cell_index(level, cell)];
                if (*street == WR_NO_STREET && is_passage_cell(level, graph, cell)) {
                    *street = i;
                    queue[count++] = cell;
                }
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        for (wr_direction direction = 0; direction < 4; direction++) {
            wr_cell next = wr_step_cell(queue[i], direction, 1);
            if (can_continue(level, graph, queue[i], direction) &&
                streets[wr_get_cell_index(level, next)] == WR_NO_STREET) {
                streets[wr_get_cell_index(level, next)] =
                    streets[wr_get_cell_index(level, queue[i])];
                queue[count++] = next;
            }
        }
    }
    return streets;
}
