/* The grid splitter, as in Mystery Dungeon: columns and rows. A cell is randomly empty, contains
 * only a passage, or merges with the cell to its right or below it. */
#include "split/tiles.h"

typedef struct grid_builder {
    wr_split *split;
    wr_box frame;
    uint32_t columns, rows;
    bool *is_merged; /* For each column: its next cell is part of an earlier one. */
    double merge_chance, empty_chance, passage_chance;
} grid_builder;

/* Returns the top left corner of the cell at `column` and `row`. */
static wr_point get_corner(const grid_builder *grid, uint32_t column, uint32_t row) {
    return wr_get_grid_point(grid->split, grid->frame, (wr_point){grid->columns, grid->rows},
                             (wr_point){column, row});
}

/* Returns the region flags of a cell: empty, passage or none, by their probabilities. */
static uint16_t sample_cell_flags(const grid_builder *grid, wr_seed seed) {
    double sample = wr_random_unit(WR_DERIVE_NAMED_SEED(seed, "kind"));
    if (sample < grid->empty_chance) {
        return WR_REGION_EMPTY;
    }
    return sample < grid->empty_chance + grid->passage_chance ? WR_REGION_EMPTY | WR_REGION_PASSAGE
                                                              : 0;
}

/* Appends the tile of the cell at `column` and `row`, which may absorb one adjacent cell. */
static void add_cell(grid_builder *grid, uint32_t column, uint32_t row, wr_seed seed) {
    uint16_t flags = sample_cell_flags(grid, seed);
    bool can_widen = column + 1 < grid->columns && !grid->is_merged[column + 1];
    bool can_deepen = row + 1 < grid->rows;
    bool merges = flags == 0 && grid->columns * grid->rows > 2 &&
                  wr_random_bool(WR_DERIVE_NAMED_SEED(seed, "merge"), grid->merge_chance);
    bool widens = merges && can_widen && (!can_deepen || seed >> 63);
    bool deepens = merges && can_deepen && !widens;
    grid->is_merged[column] = deepens;
    grid->is_merged[column + 1] |= widens;
    wr_point first = get_corner(grid, column, row);
    wr_point last = get_corner(grid, column + 1 + widens, row + 1 + deepens);
    grid->split->flags[grid->split->pieces.count] = flags;
    wr_add_box_tile(grid->split, (wr_box){first.x, first.y, last.x, last.y});
}

/* If every piece is empty, clears the flags of a random one. */
static void ensure_nonempty_piece(wr_split *split) {
    for (size_t i = 0; i < split->pieces.count; i++) {
        if (!(split->flags[i] & WR_REGION_EMPTY)) {
            return;
        }
    }
    if (split->pieces.count > 0) {
        split->flags[wr_random_index(WR_DERIVE_NAMED_SEED(split->seed, "keep"),
                                     (uint32_t)split->pieces.count)] = 0;
    }
}

/* Divides the shape by a grid over its oriented box; see wr_splitter.split. */
[[nodiscard]] static bool split_grid(wr_split *split) {
    wr_oriented_box frame = wr_find_oriented_box(&split->shape);
    wr_point counts = wr_choose_grid_size(split, frame, 1);
    if (counts.x * counts.y < 2) {
        return wr_decline_without_retry(split);
    }
    if (!wr_reserve_tiles(split, counts.x * counts.y, true)) {
        return false;
    }
    wr_element element = wr_get_split_element(split);
    grid_builder grid = {.split = split,
                         .frame = frame.box,
                         .columns = (uint32_t)counts.x,
                         .rows = (uint32_t)counts.y,
                         .is_merged =
                             WR_NEW_ZEROED(split->workspace.scratch, bool, (size_t)counts.x + 1),
                         .merge_chance = wr_get_number(&element, WR_P_MERGE_CHANCE),
                         .empty_chance = wr_get_number(&element, WR_P_EMPTY_CHANCE),
                         .passage_chance = wr_get_number(&element, WR_P_PASSAGE_CHANCE)};
    if (!grid.is_merged) {
        return false;
    }
    wr_seed cells_seed = WR_DERIVE_NAMED_SEED(split->seed, "grid");
    for (uint32_t row = 0; row < grid.rows; row++) {
        for (uint32_t column = 0; column < grid.columns; column++) {
            if (grid.is_merged[column]) {
                grid.is_merged[column] = false;
            } else {
                add_cell(&grid, column, row,
                         wr_derive_seed(cells_seed, row * grid.columns + column));
            }
        }
    }
    if (!wr_clip_box_tiles(split, frame)) {
        return false;
    }
    ensure_nonempty_piece(split);
    return true;
}

static const wr_property OWN_PROPERTIES[] = {WR_P_COLUMNS, WR_P_ROWS, WR_P_MERGE_CHANCE,
                                             WR_P_EMPTY_CHANCE, WR_P_PASSAGE_CHANCE};

const wr_splitter wr_grid_splitter = {
    .split = split_grid,
    .fallback = &wr_bsp_splitter,
    .takes_count = true,
    .bounds = {.region_cost = 116,
               .regions_per_leaf = 1,
               .branching_factor = 2,
               .leaves_per_max_box = 1,
               .properties = OWN_PROPERTIES,
               .property_count = WR_COUNT_OF(OWN_PROPERTIES)},
};
