/* Recursive division of a lattice by any splitter. Each cell is a point, its site. The splitter
 * divides the bounds of a piece's sites, and each site goes to the part that contains it. */
#include "geometry/measure.h"
#include "kinds/lattice/carve/carve.h"
#include "kinds/lattice/geometry.h"
#include "split/split.h"

/* The minimum cell count of a piece that is split. A straight cut does not show in a smaller one,
 * and any other kind of cut needs more cells still. */
constexpr uint32_t MIN_CELL_COUNT = 12;
constexpr uint32_t MIN_CELL_COUNT_FOR_OTHER_CUTS = 25;

/* A split that separates no sites is repeated with another seed, up to this many times in all. */
constexpr int MAX_ATTEMPT_COUNT = 4;

/* The distance from the outermost sites to the sides of the box that is split. */
constexpr double SITE_MARGIN = 0.05;

/* A box with sides of at least this length, and at most this area for each of its cells, is nearly
 * the bounds of their sites, which then need not be measured. */
constexpr double MIN_FILLED_SIDE = 6;
constexpr double MAX_FILLED_AREA_PER_CELL = 1.25;

/* A polar lattice is unrolled to angles and logarithms of radii, so that cuts are arcs and radii
 * and every piece keeps its proportions. Lengths are kept at this fraction of the outer radius. */
constexpr double UNROLLING_RADIUS = 0.6;

constexpr uint32_t CODE_BIT_COUNT = 64;

/* Single precision makes partitioning faster, and is exact on every platform too. */
typedef struct cell_site {
    float position[2]; /* By wr_axis. */
    uint32_t cell;
} cell_site;

typedef struct pending_piece {
    cell_site *sites;
    uint32_t count;
    wr_box box; /* It contains the sites. It is empty unless it is nearly their bounds. */
    uint32_t free_bit_count; /* The low bits of `code` that are not yet used. */
    uint64_t code;
    wr_seed seed;
    int64_t iteration; /* The depth of recursion, from 1. */
} pending_piece;

typedef struct division_state {
    wr_layout *layout;
    wr_split_settings settings;
    double stop_chance, margin;
    int64_t last_iteration; /* 0 for no limit. */
    uint32_t min_cell_count;
    uint64_t *codes;
    wr_arena split_arena;
    WR_ARRAY(pending_piece) stack;
} division_state;

/* Returns the site of `cell`. The cells of a row or ring get the same y, so that no straight cut
 * passes between them. `outer_radius` is that of a polar lattice. */
static wr_point get_site(const wr_lattice *lattice, uint32_t cell, double outer_radius) {
    if (lattice->type != WR_LATTICE_POLAR) {
        return wr_get_box_center(wr_get_cell_bounds(lattice, cell, cell + 1));
    }
    wr_point offset =
        wr_subtract_points(wr_get_regular_cell_center(lattice, cell), lattice->center);
    double ring = floor(sqrt(wr_dot(offset, offset)));
    /* The limit of n (x^(1/n) - 1) is log(x), which has no portable bits. */
    double logarithm = 16 * (sqrt(sqrt(sqrt(sqrt((ring + 1) / outer_radius)))) - 1);
    return wr_scale_point((wr_point){wr_direction_to_degrees(offset) * (WR_PI / 180), logarithm},
                          UNROLLING_RADIUS * outer_radius);
}

/* Returns the bounds of the sites of `piece`. */
static wr_box get_site_bounds(const pending_piece *piece) {
    float left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    for (const cell_site *site = piece->sites; site < piece->sites + piece->count; site++) {
        left = WR_MIN(left, site->position[WR_X]);
        right = WR_MAX(right, site->position[WR_X]);
        top = WR_MIN(top, site->position[WR_Y]);
        bottom = WR_MAX(bottom, site->position[WR_Y]);
    }
    return (wr_box){left, top, right, bottom};
}

/* Moves site `index` to the end of the `inner_count` sites at the front if `is_inner`, and returns
 * their new number. Swapping every site avoids a branch that cannot be predicted. */
static inline size_t move_inner_site(cell_site *sites, size_t index, size_t inner_count,
                                     bool is_inner) {
    cell_site site = sites[index];
    sites[index] = sites[inner_count];
    sites[inner_count] = site;
    return inner_count + is_inner;
}

/* Moves those of the `count` `sites` that are in `shapes->items[index]` to the front, and returns
 * their number. Two boxes share one straight cut, so one comparison decides. */
static uint32_t partition_sites(cell_site *sites, uint32_t count, const wr_shapes *shapes,
                                size_t index) {
    const wr_shape *shape = &shapes->items[index];
    wr_box box = shape->box;
    bool is_box = wr_shape_is_box(shape);
    size_t inner_count = 0;
    if (is_box && shapes->count == 2 && wr_shape_is_box(&shapes->items[!index])) {
        wr_box other = shapes->items[!index].box;
        wr_axis axis = box.left != other.left ? WR_X : WR_Y;
        bool is_after = box.left > other.left || box.top > other.top;
        double cut = axis == WR_X ? WR_MAX(box.left, other.left) : WR_MAX(box.top, other.top);
        for (size_t i = 0; i < count; i++) {
            inner_count =
                move_inner_site(sites, i, inner_count, (sites[i].position[axis] < cut) != is_after);
        }
        return (uint32_t)inner_count;
    }
    for (size_t i = 0; i < count; i++) {
        wr_point point = {sites[i].position[WR_X], sites[i].position[WR_Y]};
        bool is_inside = (point.x >= box.left) & (point.x < box.right) & (point.y >= box.top) &
                         (point.y < box.bottom);
        inner_count =
            move_inner_site(sites, i, inner_count,
                            is_box ? is_inside : is_inside && wr_shape_contains(shape, point));
    }
    return (uint32_t)inner_count;
}

/* Returns whether `piece` is large enough to split and neither the iteration limit nor the stop
 * chance ends its recursion. */
static bool should_split(const division_state *state, const pending_piece *piece) {
    return piece->count >= state->min_cell_count && piece->iteration != state->last_iteration &&
           (piece->iteration == 1 ||
            !wr_random_bool(WR_DERIVE_NAMED_SEED(piece->seed, "stop"), state->stop_chance));
}

/* Gives the cells of `piece` its code. */
static void finish_piece(division_state *state, const pending_piece *piece) {
    for (uint32_t i = 0; i < piece->count; i++) {
        state->codes[piece->sites[i].cell] = piece->code;
    }
}

/* Pushes `piece` if it should be split, and otherwise finishes it. Returns false if allocation
 * fails. */
[[nodiscard]] static bool add_piece(division_state *state, const pending_piece *piece) {
    if (should_split(state, piece)) {
        return WR_PUSH(&state->layout->scratch, &state->stack, *piece);
    }
    finish_piece(state, piece);
    return true;
}

/* Distributes the sites of `parent` among `shapes` and adds the resulting pieces. Stores false in
 * `*is_split`, and adds none, if one shape has every site or the codes have too few bits left. */
[[nodiscard]] static bool add_children(division_state *state, const pending_piece *parent,
                                       const wr_shapes *shapes, bool *is_split) {
    uint32_t bit_count = 0;
    while ((size_t)1 << bit_count < shapes->count) {
        bit_count++;
    }
    *is_split = bit_count > 0 && bit_count <= parent->free_bit_count;
    /* Siblings with adjacent numbers are joined first, so the numbering starts at random. */
    size_t first_number = wr_random_index(parent->seed, (uint32_t)shapes->count);
    pending_piece child = {.sites = parent->sites,
                           .free_bit_count = parent->free_bit_count - bit_count,
                           .iteration = parent->iteration + 1};
    uint32_t remaining_count = parent->count;
    for (size_t i = 0; *is_split && i < shapes->count; i++) {
        size_t number = first_number + i - (first_number + i < shapes->count ? 0 : shapes->count);
        child.count = i + 1 < shapes->count
                          ? partition_sites(child.sites, remaining_count, shapes, i)
                          : remaining_count;
        child.code = parent->code | (uint64_t)number << child.free_bit_count;
        const wr_shape *shape = &shapes->items[i];
        bool is_filled = wr_shape_is_box(shape) &&
                         wr_get_box_area(shape->box) <= MAX_FILLED_AREA_PER_CELL * child.count;
        child.box = is_filled ? shape->box : (wr_box){};
        child.seed = wr_derive_seed(parent->seed, i);
        *is_split = child.count < parent->count;
        if (!wr_consume_budget(state->layout, &state->settings.element, remaining_count / 2) ||
            (*is_split && !add_piece(state, &child))) {
            return false;
        }
        child.sites += child.count;
        remaining_count -= child.count;
    }
    return true;
}

/* Splits `piece` once and adds the results, or finishes it if it cannot be split. */
[[nodiscard]] static bool split_piece(division_state *state, const pending_piece *piece) {
    wr_layout *layout = state->layout;
    wr_box box = piece->box;
    bool is_split = false;
    bool is_corridor = false;
    if (wr_get_shorter_side(box) < MIN_FILLED_SIDE) {
        wr_box bounds = get_site_bounds(piece);
        is_corridor = wr_get_shorter_side(bounds) == 0;
        box = wr_inflate_box(bounds, state->margin);
    }
    for (int attempt = 0; !is_corridor && !is_split && attempt < MAX_ATTEMPT_COUNT; attempt++) {
        wr_arena_rewind(&state->split_arena, (wr_arena_mark){});
        wr_split split = {.settings = &state->settings,
                          .workspace = {&state->split_arena, &state->split_arena, &layout->budget},
                          .shape = {.box = box},
                          .seed = wr_mix_bits(piece->seed + (uint64_t)attempt),
                          .is_container = piece->iteration == 1};
        if (!wr_split_once(&split)) {
            return wr_fail_geometry(layout, &state->settings.element);
        }
        if (!add_children(state, piece, &split.pieces, &is_split)) {
            return false;
        }
    }
    if (!is_split) {
        finish_piece(state, piece);
    }
    return true;
}

bool wr_divide_lattice(wr_layout *layout, const wr_element *splitter, const wr_lattice *lattice,
                       uint64_t *codes) {
    wr_arena_mark mark = wr_arena_get_mark(&layout->scratch);
    pending_piece root = {.sites = WR_NEW(&layout->scratch, cell_site, lattice->cell_count),
                          .count = lattice->cell_count,
                          .free_bit_count = CODE_BIT_COUNT,
                          .seed = splitter->seed,
                          .iteration = 1};
    if (!root.sites) {
        return false;
    }
    double outer_radius = wr_get_longer_side(layout->map->bounds) / 2;
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        wr_point site = get_site(lattice, cell, outer_radius);
        root.sites[cell] = (cell_site){{(float)site.x, (float)site.y}, cell};
    }
    const wr_splitter *definition = wr_get_display(splitter)->splitter;
    division_state state = {
        .layout = layout,
        .settings = wr_read_split_settings(definition, splitter, get_site_bounds(&root), false),
        .stop_chance = wr_get_number(splitter, WR_P_STOP_CHANCE),
        .last_iteration = wr_get_integer(splitter, WR_P_ITERATIONS_COUNT),
        .min_cell_count =
            definition->is_box_bisector ? MIN_CELL_COUNT : MIN_CELL_COUNT_FOR_OTHER_CUTS,
        .codes = codes,
        .split_arena = wr_make_arena(&layout->scratch.allocator)};
    /* A minimum size refers to whole cells, which reach half a cell beyond their sites. */
    state.margin = lattice->cell_size * (state.settings.has_minimum ? 0.5 : SITE_MARGIN);
    bool ok = add_piece(&state, &root);
    while (ok && state.stack.count > 0) {
        pending_piece piece = state.stack.items[--state.stack.count];
        ok = split_piece(&state, &piece);
    }
    wr_arena_free(&state.split_arena);
    wr_arena_rewind(&layout->scratch, mark);
    return ok;
}
