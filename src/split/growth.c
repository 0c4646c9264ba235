/* The growth splitter, after Jamis Buck: seeds spread randomly through the cells until they
 * meet. With many seeds it is the method of Lenna's Inception. A polygon is covered with a grid
 * of cells, and cut along the smoothed borders that grow there. */
#include "split/growth.h"

#include "base/bit_rank.h"
#include "base/limits.h"
#include "split/growth_grid.h"
#include "split/two_seed_growth.h"

/* The resolution of the grid over a polygon. */
constexpr double MIN_POLYGON_CELL_COUNT = 400;
constexpr double CELLS_PER_SEED = 100;

constexpr int MAX_SAMPLES_PER_SEED = 32;

/* Smaller shapes are grown one cell at a time, which gives a maze its texture. */
constexpr double MIN_KERNEL_CELL_COUNT = 40;

/* Budget units. The cost of a seed is the memory that cutting a polygon along its borders takes. */
constexpr double CELL_COST = 3;
constexpr int64_t KERNEL_CELL_COST = 1;
constexpr int64_t SEED_COST = 3000;

/* Allocates a `grid` of `width` by `height` cells, all WR_GROWTH_OUTSIDE. Returns false if
 * memory or the budget runs out. */
[[nodiscard]] static bool init_growth_grid(const wr_split *split, double width, double height,
                                           wr_growth_grid *grid) {
    double size = (width + 2) * (height + 2);
    /* Cell indices have 32 bits, so a larger grid exhausts any budget. */
    int64_t cost = size > INT32_MAX ? 2 * WR_MAX_BUDGET : (int64_t)(size * CELL_COST);
    if (!wr_workspace_consume_budget(&split->workspace, cost) || size > INT32_MAX) {
        return false;
    }
    *grid = (wr_growth_grid){
        .cells = WR_NEW_ZEROED(split->workspace.scratch, uint32_t, (size_t)size),
        .width = (uint32_t)width,
        .height = (uint32_t)height,
        .stride = (uint32_t)width + 2,
        .frontier = WR_NEW(split->workspace.scratch, uint32_t, (size_t)(width * height) + 1),
        .random_state = WR_DERIVE_NAMED_SEED(split->seed, "growth")};
    return grid->cells && grid->frontier;
}

/* Marks the cells from `left` to `right` - 1 of row `y` as unclaimed. */
static void mark_run_unclaimed(wr_growth_grid *grid, uint32_t y, uint32_t left, uint32_t right) {
    for (uint32_t x = left; x < right; x++) {
        grid->cells[wr_get_growth_cell_index(grid, x, y)] = WR_GROWTH_UNCLAIMED;
    }
}

/* Makes `cell` the next seed and adds it to the frontier. */
static void add_seed(wr_growth_grid *grid, uint32_t cell) {
    grid->cells[cell] = WR_GROWTH_FIRST_SEED + grid->frontier_count;
    grid->frontier[grid->frontier_count++] = cell;
}

/* Until the frontier is empty, lets a random frontier cell claim a random unclaimed neighbor. A
 * cell leaves the frontier when it claims its last such neighbor or has none. */
static void grow_seeds(wr_growth_grid *grid) {
    /* For each mask of unclaimed sides, their count followed by their indices. */
    static const uint8_t SIDES_BY_MASK[16][5] = {
        {0},       {1, 0},       {1, 1},       {2, 0, 1},      {1, 2},    {2, 0, 2},
        {2, 1, 2}, {3, 0, 1, 2}, {1, 3},       {2, 0, 3},      {2, 1, 3}, {3, 0, 1, 3},
        {2, 2, 3}, {3, 0, 2, 3}, {3, 1, 2, 3}, {4, 0, 1, 2, 3}};
    const uint32_t steps[] = {UINT32_MAX, 1, 0 - grid->stride, grid->stride};
    uint32_t *cells = grid->cells;
    uint32_t *frontier = grid->frontier;
    wr_seed random_state = grid->random_state;
    for (uint32_t count = grid->frontier_count; count > 0;) {
        wr_seed seed = wr_advance_seed(&random_state);
        uint32_t index = wr_random_index(seed, count);
        uint32_t cell = frontier[index];
        unsigned unclaimed_mask = 0;
        for (unsigned side = 0; side < 4; side++) {
            unclaimed_mask |= (unsigned)(cells[cell + steps[side]] == WR_GROWTH_UNCLAIMED) << side;
        }
        const uint8_t *sides = SIDES_BY_MASK[unclaimed_mask];
        /* To avoid a branch, a cell with no unclaimed neighbor claims itself. */
        uint32_t step = steps[sides[1 + wr_random_index(seed << 32, sides[0])]];
        uint32_t claimed = cell + (sides[0] > 0 ? step : 0);
        cells[claimed] = cells[cell];
        frontier[count] = claimed;
        count += sides[0] > 0;
        uint32_t is_exhausted = sides[0] < 2;
        count -= is_exhausted;
        frontier[index] = is_exhausted ? frontier[count] : cell;
    }
}

/* Returns the requested number of seeds, limited by the minimum size, and at least 2. */
static double count_seeds(const wr_split *split) {
    wr_element element = wr_get_split_element(split);
    double seeds = wr_has_value(&element, WR_P_SEEDS) ? wr_get_requested_seed_count(split)
                                                      : split->target_count;
    const double *min_size = split->settings->min_size;
    double max_count = wr_get_shape_area(&split->shape) / (min_size[WR_X] * min_size[WR_Y]);
    return floor(WR_MAX(WR_MIN(seeds, max_count), 2));
}

/* Adds `count` seeds at a uniformly random subset of the unclaimed cells, by a partial Fisher-
 * Yates shuffle. */
static void add_random_seeds(wr_growth_grid *grid, uint32_t count) {
    uint32_t *pool = grid->frontier;
    uint32_t pool_count = 0;
    for (uint32_t cell = grid->stride; cell < (grid->height + 1) * grid->stride; cell++) {
        pool[pool_count] = cell;
        pool_count += grid->cells[cell] == WR_GROWTH_UNCLAIMED;
    }
    for (uint32_t i = 0; i < count && i < pool_count; i++) {
        uint32_t index = i + wr_random_index(wr_advance_seed(&grid->random_state), pool_count - i);
        uint32_t cell = pool[index];
        pool[index] = pool[i];
        add_seed(grid, cell);
    }
}

/* Appends to `runs` the claimed cells of `grid`, labelled with their seed's index. */
[[nodiscard]] static bool append_labelled_runs(const wr_split *split, const wr_growth_grid *grid,
                                               wr_runs *runs) {
    int32_t left = (int32_t)split->shape.box.left;
    int32_t top = (int32_t)split->shape.box.top;
    for (int32_t y = 0; y < (int32_t)grid->height; y++) {
        const uint32_t *row = grid->cells + wr_get_growth_cell_index(grid, 0, (uint32_t)y);
        for (int32_t x = 0, end = 0; x < (int32_t)grid->width; x = end) {
            while (end < (int32_t)grid->width && row[end] == row[x]) {
                end++;
            }
            wr_run run = {top + y, left + x, left + end, row[x] - WR_GROWTH_FIRST_SEED};
            if (row[x] != WR_GROWTH_OUTSIDE && !WR_PUSH(split->workspace.scratch, runs, run)) {
                return false;
            }
        }
    }
    return true;
}

/* Allocates two empty `sides` of the same size as `cells`. */
[[nodiscard]] static bool init_side_bitmaps(wr_arena *scratch, const wr_bitmap *cells,
                                            wr_bitmap sides[2]) {
    return wr_bitmap_init(&sides[0], scratch, cells->width, cells->height) &&
           wr_bitmap_init(&sides[1], scratch, cells->width, cells->height);
}

/* Allocates `cells` with every bit set. */
[[nodiscard]] static bool init_full_bitmap(wr_arena *scratch, int32_t width, int32_t height,
                                           wr_bitmap *cells) {
    if (!wr_bitmap_init(cells, scratch, width, height)) {
        return false;
    }
    wr_bitmap_fill_rect(cells, 0, 0, width, height, true);
    return true;
}

/* Sets in `side` the set bit of `cells` that has `rank` set bits before it. */
static void set_nth_cell(const wr_bitmap *cells, uint32_t rank, wr_bitmap *side) {
    size_t word_index = 0;
    for (uint32_t bit_count = 0;
         rank >= (bit_count = (uint32_t)wr_count_bits(cells->words[word_index])); word_index++) {
        rank -= bit_count;
    }
    side->words[word_index] |= (uint64_t)1 << wr_find_nth_bit(cells->words[word_index], rank);
}

/* Divides a shape of `area` cells in two with the two-seed kernel. */
[[nodiscard]] static bool grow_two_in_cells(wr_split *split, uint32_t area) {
    wr_arena *scratch = split->workspace.scratch;
    wr_box box = split->shape.box;
    wr_bitmap cells = split->shape.cells ? *split->shape.cells : (wr_bitmap){0};
    wr_bitmap sides[2];
    if (!wr_workspace_consume_budget(&split->workspace,
                                     (int64_t)wr_get_box_area(box) * KERNEL_CELL_COST) ||
        (!cells.words && !init_full_bitmap(scratch, (int32_t)wr_get_box_width(box),
                                           (int32_t)wr_get_box_depth(box), &cells)) ||
        !init_side_bitmaps(scratch, &cells, sides)) {
        return false;
    }
    wr_seed seed = WR_DERIVE_NAMED_SEED(split->seed, "growth");
    uint32_t first = wr_random_index(seed, area);
    set_nth_cell(&cells, first, &sides[0]);
    set_nth_cell(&cells, (first + 1 + wr_random_index(seed << 32, area - 1)) % area, &sides[1]);
    bool ok = wr_grow_two_seeds(scratch, &cells, seed, sides);
    for (size_t i = 0; ok && i < 2; i++) {
        ok = wr_make_shape_from_bitmap(split->workspace.arena, &sides[i], (int32_t)box.left,
                                       (int32_t)box.top,
                                       &split->pieces.items[split->pieces.count++]);
    }
    return ok;
}

/* Divides a shape on the lattice, whose own cells are the grid. */
[[nodiscard]] static bool grow_in_cells(wr_split *split) {
    wr_box box = split->shape.box;
    double area = wr_get_shape_area(&split->shape);
    if (!wr_reserve_tiles(split, count_seeds(split), false)) {
        return false;
    }
    if (split->tile_count == 2 && area >= MIN_KERNEL_CELL_COUNT) {
        return grow_two_in_cells(split, (uint32_t)area);
    }
    wr_growth_grid grid;
    wr_runs runs = {0};
    if (!init_growth_grid(split, wr_get_box_width(box), wr_get_box_depth(box), &grid) ||
        !wr_append_shape_runs(split->workspace.scratch, &split->shape, &runs)) {
        return false;
    }
    for (const wr_run *run = runs.items; run < runs.items + runs.count; run++) {
        mark_run_unclaimed(&grid, (uint32_t)(run->y - box.top), (uint32_t)(run->left - box.left),
                           (uint32_t)(run->right - box.left));
    }
    add_random_seeds(&grid, (uint32_t)split->tile_count);
    grow_seeds(&grid);
    runs.count = 0;
    split->pieces.count = grid.frontier_count;
    return append_labelled_runs(split, &grid, &runs) &&
           wr_make_shapes_from_runs(split->workspace.arena, &runs, split->pieces.items,
                                    split->pieces.count);
}

/* Adds one seed for each tile, inside the shape if rejection sampling finds such a cell, so that
 * each seed yields a piece. */
static void add_seeds_inside_shape(const wr_split *split, wr_growth_grid *grid,
                                   wr_oriented_box frame) {
    for (size_t seed = 0; seed < split->tile_count; seed++) {
        for (int attempt = 1; attempt <= MAX_SAMPLES_PER_SEED; attempt++) {
            uint32_t x = wr_random_index(wr_advance_seed(&grid->random_state), grid->width);
            uint32_t y = wr_random_index(wr_advance_seed(&grid->random_state), grid->height);
            wr_point center =
                wr_growth_grid_to_map(split, grid, frame, (wr_point){x + 0.5, y + 0.5});
            if (grid->cells[wr_get_growth_cell_index(grid, x, y)] == WR_GROWTH_UNCLAIMED &&
                (attempt == MAX_SAMPLES_PER_SEED || wr_shape_contains(&split->shape, center))) {
                add_seed(grid, wr_get_growth_cell_index(grid, x, y));
                break;
            }
        }
    }
}

/* Like grow_seeds for a fully unclaimed `grid` with two seeds, using the kernel. Returns false
 * if out of memory. */
[[nodiscard]] static bool grow_two_seeds_in_grid(wr_arena *scratch, wr_growth_grid *grid) {
    wr_bitmap cells;
    wr_bitmap sides[2];
    if (!init_full_bitmap(scratch, (int32_t)grid->width, (int32_t)grid->height, &cells) ||
        !init_side_bitmaps(scratch, &cells, sides)) {
        return false;
    }
    for (size_t i = 0; i < 2; i++) {
        wr_bitmap_set_bit(&sides[i], (int32_t)(grid->frontier[i] % grid->stride) - 1,
                          (int32_t)(grid->frontier[i] / grid->stride) - 1);
    }
    bool ok = wr_grow_two_seeds(scratch, &cells, grid->random_state, sides);
    for (uint32_t y = 0; y < grid->height; y++) {
        uint32_t *row = grid->cells + wr_get_growth_cell_index(grid, 0, y);
        for (uint32_t x = 0; x < grid->width; x++) {
            row[x] = WR_GROWTH_FIRST_SEED + wr_bitmap_get_bit(&sides[1], (int32_t)x, (int32_t)y);
        }
    }
    return ok;
}

/* Divides a box or polygon by growing seeds in a grid over its oriented box. */
[[nodiscard]] static bool grow_in_polygon(wr_split *split) {
    wr_oriented_box frame = wr_find_oriented_box(&split->shape);
    double seeds = count_seeds(split);
    double cells = WR_MAX(MIN_POLYGON_CELL_COUNT, CELLS_PER_SEED * seeds);
    double aspect = wr_get_box_width(frame.box) / wr_get_box_depth(frame.box);
    double columns = wr_clamp(round(sqrt(cells * aspect)), 1, cells);
    int64_t edges = split->shape.polygon ? (int64_t)wr_count_edges(split->shape.polygon) : 4;
    wr_growth_grid grid;
    if (!wr_reserve_tiles(split, seeds, false) ||
        !wr_workspace_consume_budget(&split->workspace,
                                     (int64_t)seeds * edges + (int64_t)(seeds - 2) * SEED_COST) ||
        !init_growth_grid(split, columns, ceil(cells / columns), &grid)) {
        return false;
    }
    for (uint32_t y = 0; y < grid.height; y++) {
        mark_run_unclaimed(&grid, y, 0, grid.width);
    }
    add_seeds_inside_shape(split, &grid, frame);
    if (grid.frontier_count != 2) {
        grow_seeds(&grid);
    } else if (!grow_two_seeds_in_grid(split->workspace.scratch, &grid)) {
        return false;
    }
    return wr_cut_by_growth_grid(split, &grid, frame) &&
           (split->pieces.count <= split->tile_count || wr_flag_fragments(split, NULL, NULL));
}

/* Divides the shape where growing seeds meet; see wr_splitter.split. */
[[nodiscard]] static bool split_growth(wr_split *split) {
    return split->settings->on_lattice ? grow_in_cells(split) : grow_in_polygon(split);
}

bool wr_is_unconstrained_growth(const wr_split_settings *settings) {
    return settings->splitter->split == split_growth &&
           !wr_has_value(&settings->element, WR_P_SEEDS) && !settings->has_minimum &&
           settings->padding == 0 && wr_get_min_area_fraction(settings) <= 0;
}

static const wr_property OWN_PROPERTIES[] = {WR_P_SEEDS};

const wr_splitter wr_growth_splitter = {
    .split = split_growth,
    .fallback = &wr_bsp_splitter,
    .can_be_unbalanced = true,
    .reads_seeds = true,
    .bounds = {.region_cost = 1950,
               .regions_per_leaf = 2,
               .branching_factor = 2,
               .leaves_per_max_box = 4.4,
               .lattice_leaf_cost = 12000,
               .properties = OWN_PROPERTIES,
               .property_count = WR_COUNT_OF(OWN_PROPERTIES)},
};
