/* Recursive division by any splitter. Pieces are split until they have only a few cells, and each
 * split is discarded once its walls are recorded. */
#include "geometry/cells.h"
#include "geometry/measure.h"
#include "kinds/maze/maze.h"
#include "kinds/maze/openings.h"
#include "kinds/maze/small_growth.h"
#include "split/growth.h"

constexpr int MAX_CELL_COUNT = 1 << 21;

/* The minimum area of a piece that is split. Fewer than four cells cannot contain a cycle. A
 * slanted cut is expensive, and is not visible in a piece of only a few more. */
constexpr double MIN_AREA = 4;
constexpr double MIN_AREA_FOR_SLANTED_CUTS = 25;

/* A split consumes one unit of the budget for this many cells of its bounding box. */
constexpr int64_t CELLS_PER_BUDGET_UNIT = 4;

typedef struct pending_piece {
    wr_shape shape;
    wr_seed seed;
    int64_t iteration;  /* The depth of recursion, from 1. */
    wr_arena_mark mark; /* Later allocations in `shapes` are dead when this piece is popped. */
} pending_piece;

typedef struct division_state {
    wr_layout *layout;
    wr_split_settings settings;
    double stop_chance, min_area;
    int64_t last_iteration; /* 0 for no limit. */
    bool uses_small_growth; /* wr_carve_small_growth finishes the pieces that are small enough. */
    wr_level *grid, *barred;
    wr_arena shapes;
    WR_ARRAY(pending_piece) stack;
} division_state;

/* Returns whether `piece` is large enough to split and neither the iteration limit nor the stop
 * chance ends its recursion. */
static bool should_split(const division_state *state, const pending_piece *piece) {
    const wr_shape *shape = &piece->shape;
    return piece->iteration != state->last_iteration && wr_get_box_width(shape->box) > 1 &&
           wr_get_box_depth(shape->box) > 1 && wr_get_shape_area(shape) >= state->min_area &&
           (piece->iteration == 1 ||
            !wr_random_bool(WR_DERIVE_NAMED_SEED(piece->seed, "stop"), state->stop_chance));
}

/* Pushes those of `pieces` that should be split, or finishes them at once. Returns false if
 * allocation fails. */
[[nodiscard]] static bool push_pieces(division_state *state, const wr_shapes *pieces, wr_seed seed,
                                      int64_t iteration) {
    for (size_t i = 0; i < pieces->count; i++) {
        pending_piece piece = {pieces->items[i], wr_derive_seed(seed, i), iteration,
                               wr_arena_get_mark(&state->shapes)};
        if (state->uses_small_growth &&
            wr_get_longer_side(piece.shape.box) <= WR_MAX_SMALL_GROWTH_SIDE) {
            wr_carve_small_growth(&piece.shape, piece.seed, state->grid);
        } else if (should_split(state, &piece) &&
                   !WR_PUSH(&state->layout->scratch, &state->stack, piece)) {
            return false;
        }
    }
    return true;
}

/* Pushes each connected component of `cells` separately, since a splitter requires a connected
 * shape. Returns false if allocation fails. */
[[nodiscard]] static bool push_components(division_state *state, const wr_shape *cells) {
    wr_runs runs = {0};
    wr_shapes components = {0};
    uint32_t *labels = NULL;
    return wr_append_shape_runs(&state->shapes, cells, &runs) &&
           wr_label_run_components(&state->shapes, &runs, &labels, &components.count) &&
           WR_RESERVE(&state->shapes, &components, components.count) &&
           wr_make_shapes_from_runs(&state->shapes, &runs, components.items, components.count) &&
           push_pieces(state, &components, state->settings.element.seed, 1);
}

/* Pops a piece, splits it, connects the results and pushes them. Returns false after an error. */
[[nodiscard]] static bool split_next_piece(division_state *state) {
    wr_layout *layout = state->layout;
    pending_piece next = state->stack.items[--state->stack.count];
    wr_arena_rewind(&state->shapes, next.mark);
    wr_arena_mark mark = wr_arena_get_mark(&layout->scratch);
    wr_split split = {.settings = &state->settings,
                      .workspace = {&state->shapes, &layout->scratch, &layout->budget},
                      .shape = next.shape,
                      .seed = next.seed,
                      .is_container = next.iteration == 1};
    double bounds_area = wr_get_box_area(next.shape.box);
    bool ok = wr_split_once(&split) && wr_connect_pieces(&split, state->grid, state->barred);
    wr_arena_rewind(&layout->scratch, mark);
    /* The budget is checked before `ok`, because that reports a splitter that exhausted it. */
    return wr_consume_budget(layout, &state->settings.element,
                             (int64_t)bounds_area / CELLS_PER_BUDGET_UNIT) &&
           ok && push_pieces(state, &split.pieces, next.seed, next.iteration + 1);
}

/* Divides `cells` until no piece is left to split. Returns false after an error. */
[[nodiscard]] static bool split_all_pieces(division_state *state, const wr_shape *cells) {
    bool ok = push_components(state, cells);
    while (ok && state->stack.count > 0) {
        ok = split_next_piece(state);
    }
    return ok;
}

bool wr_cut_maze(wr_layout *layout, const wr_element *splitter, const wr_shape *cells,
                 wr_level *grid, wr_level *barred) {
    size_t area = (size_t)grid->width * (size_t)grid->height;
    if (area > MAX_CELL_COUNT) {
        return wr_fail_at(layout->error, WARREN_ERROR_LIMIT,
                          wr_get_property_span(splitter, WR_P_DISPLAY),
                          "a maze divided by '%s' with these settings can have at most %d cells, "
                          "such as 2048x1024; got %dx%d",
                          wr_get_display(splitter)->info.name, MAX_CELL_COUNT, (int)grid->width,
                          (int)grid->height);
    }
    division_state state = {.layout = layout,
                            .settings = wr_read_split_settings(wr_get_display(splitter)->splitter,
                                                               splitter, cells->box, true),
                            .stop_chance = wr_get_number(splitter, WR_P_STOP_CHANCE),
                            .min_area = wr_get_display(splitter)->splitter->has_slanted_cuts
                                            ? MIN_AREA_FOR_SLANTED_CUTS
                                            : MIN_AREA,
                            .last_iteration = wr_get_integer(splitter, WR_P_ITERATIONS_COUNT),
                            .grid = grid,
                            .barred = barred,
                            .shapes = wr_make_arena(&layout->scratch.allocator)};
    state.uses_small_growth = wr_is_unconstrained_growth(&state.settings) &&
                              state.stop_chance == 0 && state.last_iteration == 0;
    bool ok = split_all_pieces(&state, cells);
    wr_arena_free(&state.shapes);
    return ok;
}
